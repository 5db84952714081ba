"""Weigh a checked question over every deal, or over random or logged ones. Start at `strategy`.

A question is lowered (`lower`, with `hands` for the built-ins) to a `graph` of integer nodes. That
graph is then counted (`count`) or evaluated on actual deals (`sample`). `kernels` has the few loops
that Numba compiles. Only `solving` calls the engine, and `explain` reads it through `inspection`.
"""
