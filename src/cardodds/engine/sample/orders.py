"""Where a question reads only which hands beat which, each order of the hands is judged once."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np

from cardodds.engine.count.states import row_keys
from cardodds.engine.graph.evaluate import Program, Values, all_hold
from cardodds.engine.graph.gaps import signed_gaps
from cardodds.engine.graph.nodes import Node
from cardodds.engine.graph.problem import Tally

_MOST_HANDS = 6


def reads_only_order(outputs: Sequence[Node], strengths: Collection[Node]) -> bool:
    compared = {gap.node for gap in signed_gaps(outputs) if {*gap.node.args} <= {*strengths}}
    return 1 < len(strengths) <= _MOST_HANDS and {*Program(outputs, compared).inputs} <= compared


class Orders:
    """An order's number has a digit for each hand: how many of the others it beats."""

    def __init__(self, given: Sequence[Node], keys: Sequence[Node], strengths: list[Node]) -> None:
        self._strengths = strengths
        hands = len(strengths)
        digits = np.indices([hands] * hands, np.int32).reshape(hands, -1)
        size = digits.shape[1]
        results = Program([*given, *keys], strengths).run(dict(zip(strengths, digits, strict=True)))
        met = all_hold(results[: len(given)], size)
        columns = [met, *(np.broadcast_to(each, size) for each in results[len(given) :])]
        _, firsts, self._outcomes = np.unique(
            row_keys(columns, size), return_index=True, return_inverse=True
        )
        self._rows = list(zip(*(each[firsts].tolist() for each in columns), strict=True))

    def tally(self, values: Values) -> Tally:
        strengths = [values[each] for each in self._strengths]
        beaten = np.zeros((len(strengths), len(strengths[0])), np.uint8)
        for a, b in combinations(range(len(strengths)), 2):
            beaten[a] += (strengths[a] > strengths[b]).view(np.uint8)
            beaten[b] += (strengths[b] > strengths[a]).view(np.uint8)
        numbers = np.zeros(beaten.shape[1], np.uint16)
        for digit in beaten:
            numbers *= len(strengths)
            numbers += digit
        counts = np.bincount(self._outcomes.take(numbers)).tolist()
        found = zip(self._rows, counts, strict=False)
        return Counter({tuple(keys): count for (met, *keys), count in found if met and count})
