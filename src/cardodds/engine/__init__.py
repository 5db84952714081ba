"""Lower a question to a graph, then count, sample or observe it."""
