"""`np.add.at` holds the interpreter's lock, so threads that tally with it wait for each other."""

from cardodds.engine.graph.nodes import Array
from cardodds.engine.kernels import kernel


@kernel("(int64[::1], int32[::1], int64[::1])")
def add_at(sums: Array, places: Array, weights: Array) -> None:
    for i in range(len(places)):
        sums[places[i]] += weights[i]
