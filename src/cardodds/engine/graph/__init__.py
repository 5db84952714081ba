"""The graph that a question lowers to."""
