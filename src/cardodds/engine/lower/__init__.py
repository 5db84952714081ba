"""From a question's typed tree to a graph. Start at `lowering`, then `query`."""
