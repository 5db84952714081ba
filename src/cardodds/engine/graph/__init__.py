"""The graph of integer nodes that every question becomes. Start at `nodes`, then `problem`.

`algebra` and `rationals` build nodes, `measures` builds the views through which they see cards,
`evaluate` runs them on arrays, and `multisets` lists the ways to take cards from classes.
"""
