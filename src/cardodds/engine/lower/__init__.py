"""From a typed tree to a graph."""
