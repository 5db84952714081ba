"""Evaluate a graph on actual deals, whether sampled or logged."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cardodds.engine.count.states import merge
from cardodds.engine.graph.evaluate import Program, Values
from cardodds.engine.graph.nodes import BIG, Array, Node, Op, Zones, dtype_for
from cardodds.engine.graph.problem import Start, Tally

Dealt = Mapping[Zones, Array]
"""Each pile's cards: a row for each place in the pile, a column for each deal."""

_WORD_BYTES = 8


class _Word(NamedTuple):
    """Several views of the same zones, side by side in 64 bits, so that one sum gives them all."""

    zones: Zones
    dtype: np.dtype[Any]
    views: list[Node]
    by_card: Array


class Observer:
    """Reads `outputs` off deals of these piles, with the `start`'s cards added to every deal.

    The caller supplies the values of any `known` nodes, and of inputs, as `outside`.
    """

    def __init__(
        self,
        outputs: Sequence[Node],
        piles: Mapping[Zones, int],
        start: Start | None = None,
        known: Container[Node] = (),
    ) -> None:
        self.program = Program(outputs, known)
        self._views = [n for n in self.program.inputs if n.op is Op.VIEW]
        known_cards = start.cards if start else ()
        self._constants = {}
        alike: dict[tuple[Zones, np.dtype[Any]], list[Node]] = defaultdict(list)
        for view in self._views:
            weights = view.value.weights
            cards = sum(size for zones, size in piles.items() if zones & view.zones)
            # Less its least weight, a view never borrows from the field beside it.
            placed = sum(weights[card] for zones, card in known_cards if zones & view.zones)
            self._constants[view] = placed + cards * min(weights)
            spread = max(1, cards) * (max(weights) - min(weights))
            alike[view.zones, dtype_for(spread + abs(self._constants[view]))].append(view)
        self._words = []
        for (zones, dtype), views in alike.items():
            fields = 1 if dtype == BIG else _WORD_BYTES // dtype.itemsize
            views.sort(key=lambda view: view.value.weights)
            for i in range(0, len(views), fields):
                group = views[i : i + fields]
                self._words.append(_Word(zones, dtype, group, _pack(group, dtype, fields)))

    def run(self, dealt: Dealt, outside: Values | None = None) -> list[Array]:
        """Each output for each deal, or as one value where it is the same for all."""
        values = dict(outside or {})
        sums: dict[tuple[Zones, bytes], Array] = {}
        places = {zones: cards.astype(np.intp) for zones, cards in dealt.items() if self._words}
        for zones, dtype, views, table in self._words:
            word = np.zeros(1, table.dtype)
            for pile, cards in places.items():
                if pile & zones:
                    key = pile, table.tobytes()
                    if key not in sums:
                        sums[key] = table.take(cards, mode="clip").sum(axis=0)
                    word = word + sums[key]
            fields = word[:, None] if dtype == BIG else word[:, None].view(dtype)
            for i, view in enumerate(views):
                constant = self._constants[view]
                field = fields[:, i] + constant if constant else fields[:, i]
                values[view] = field.astype(view.dtype)
        return self.program.run(values)


def _pack(views: list[Node], dtype: np.dtype[Any], fields: int) -> Array:
    """For each card, one word that holds its weight in each view."""
    table = np.zeros((len(views[0].value.weights), fields), dtype)
    for i, view in enumerate(views):
        least = min(view.value.weights)
        table[:, i] = [weight - least for weight in view.value.weights]
    return table.ravel() if dtype == BIG else table.view(np.int64).ravel()


def tally_of(keys: Sequence[Array], counted: Array) -> Tally:
    """How many of the `counted` deals have each value of the keys."""
    merged = merge(dict(enumerate(keys)), counted.astype(np.int64))
    rows = merged.tuples(range(len(keys)))
    return Counter(dict(zip(rows, merged.weights.tolist(), strict=True)))
