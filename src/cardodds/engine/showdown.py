"""Hand strengths are most of a sampled showdown's work, so kernels compute them whole."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardodds.engine.evaluate import Values
from cardodds.engine.graph import Array, Node, Op, ordered
from cardodds.engine.kernels import strengths
from cardodds.engine.poker import Strength, strength_table
from cardodds.engine.problem import Pile, Start

KERNELS = (strengths.add_cards, strengths.look_up)


class _Hand(NamedTuple):
    """The rows of the deal that it reads, each card's two words, and those of its known cards."""

    rows: frozenset[int]
    weights: Array
    known: Array
    tables: tuple[object, ...]


class Showdown:
    """`strengths` are the nodes that it can compute, for deals that have the piles in order."""

    def __init__(self, outputs: Sequence[Node], piles: Sequence[Pile], start: Start) -> None:
        zones_by_row = [zones for zones, size in piles for _ in range(size)]
        found = {n: _hand(n, zones_by_row, start) for n in ordered(outputs) if n.op is Op.MAX}
        self.strengths = {node: hand for node, hand in found.items() if hand}
        hands = list(self.strengths.values())
        alike = all(np.array_equal(hand.weights, hands[0].weights) for hand in hands)
        self._board = frozenset.intersection(*(h.rows for h in hands)) if hands and alike else None

    def evaluate(self, cards: Array, deals: int) -> Values:
        values: Values = {}
        board, words = np.zeros((2, deals, 2), np.int64)
        for node, hand in self.strengths.items():
            if self._board and not values:
                strengths.add_cards.run(
                    True, cards, _listed(self._board), hand.weights, board, board
                )
            own = _listed(hand.rows - (self._board or frozenset()))
            strengths.add_cards.run(True, cards, own, hand.weights, board, words)
            values[node] = np.empty(deals, np.int32)
            strengths.look_up.run(True, words, *hand.known, *hand.tables, values[node])
        return values


def _listed(rows: frozenset[int]) -> Array:
    return np.array(sorted(rows), np.int64)


def _hand(best: Node, zones_by_row: list[int], start: Start) -> _Hand | None:
    """None unless the node is one hand's strength, in tables of the shape that the kernel reads."""
    if not all(isinstance(a.value, Strength) and a.args[0].op is Op.VIEW for a in best.args):
        return None
    plain, *flushes = sorted(best.args, key=lambda arg: arg.value.ranking.one_suit)
    kinds = {flush.value for flush in flushes}
    index = plain.value.index
    if len(flushes) > strengths.SUITS or len(kinds) != 1 or plain.value.ranking.one_suit:
        return None
    (flush,) = kinds
    if not (index.is_listed and flush.index.is_direct and flush.ranking.one_suit):
        return None
    if (
        len(strength_table(flush)) > 1 << strengths.SUIT_BITS
        or len({a.zones for a in best.args}) > 1
    ):
        return None
    views = np.array([arg.args[0].value.weights for arg in (plain, *flushes)], np.int64)
    suits = sum(
        keys << strengths.SUIT_BITS * i for i, keys in enumerate(sorted(views[1:], key=tuple))
    )
    weights = np.column_stack([views[0], suits])
    known = weights[[card for zones, card in start.cards if zones & best.zones]].sum(axis=0)
    rows = frozenset(row for row, zones in enumerate(zones_by_row) if zones & best.zones)
    tables = (*index.halves, strength_table(plain.value), strength_table(flush))
    return _Hand(rows, weights, known, tables)
