"""Read an expression off a play's situations, which know cards only by their class."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from cardodds.cards.deck import CardSet, members
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.measures import pile_bits
from cardodds.engine.graph.nodes import Array, Node, Op
from cardodds.engine.lower.lowering import Lowering
from cardodds.language.plays.steps import Piles
from cardodds.language.tree import Expr
from cardodds.solving.values import Value, reader

Counts = NDArray[np.int64]
"""A row for each situation, and a column for each class."""


class Measurer:
    """`zones` are named as a `Situation` names them."""

    def __init__(
        self, piles: Piles, players: int, classes: Sequence[CardSet], zones: Mapping[str, Counts]
    ) -> None:
        self._game = piles.game
        self._lowering = Lowering(piles.game, range(players))
        self._classes = classes
        bits = {piles.names.get(pile): bit for pile, bit in pile_bits(piles.game).items()}
        self._counts = {
            sum(bits[part] for part in name.split(" + ")): counts for name, counts in zones.items()
        }

    def values(self, expr: Expr) -> list[Value] | None:
        """Its value in each situation; None if the situations do not decide it, or it may fail."""
        if any(part.op == "variable" for part in expr.walk()):
            return None
        ratio, faults = self._lowering.apart(lambda: self._lowering.ratio(expr, ()))
        program = Program(ratio)
        if faults or not program.inputs or not all(map(self._is_known, program.inputs)):
            return None
        outputs = program.run({view: self._sum(view) for view in program.inputs})
        halves = list(zip(*(each.tolist() for each in np.broadcast_arrays(*outputs)), strict=True))
        read = reader(expr, self._game)
        found = {(top, under): read([_quotient(top, under)]) for top, under in set(halves)}
        return [found[each] for each in halves]

    def _is_known(self, view: Node) -> bool:
        if view.op is not Op.VIEW:
            return False
        weights = view.value.weights
        is_by_class = all(len({weights[c] for c in members(each)}) == 1 for each in self._classes)
        return is_by_class and view.zones == sum(p for p in self._counts if p & view.zones)

    def _sum(self, view: Node) -> Array:
        weights = [view.value.weights[next(members(cards))] for cards in self._classes]
        counts = sum(counts for pile, counts in self._counts.items() if pile & view.zones)
        total: Array = counts @ np.array(weights, np.result_type(view.dtype, np.int64))
        return total.astype(view.dtype)


def _quotient(top: int, bottom: int) -> Fraction | int:
    return top if bottom == 1 else Fraction(top, bottom)
