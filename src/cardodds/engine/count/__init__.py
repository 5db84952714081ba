"""Count a graph over every deal."""
