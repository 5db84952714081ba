"""Hand strengths are most of a sampled showdown's work, so kernels compute them whole."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardodds.engine.graph.evaluate import Values
from cardodds.engine.graph.nodes import Array, Node, Op, ordered
from cardodds.engine.graph.problem import Pile, Start
from cardodds.engine.hands.strength import Strength, strength_table
from cardodds.engine.kernels import strengths
from cardodds.engine.kernels.strengths import COUNTER_BITS, KEY_BITS, SUITS

KERNELS = (strengths.add_cards, strengths.look_up)
_TOP_BIT = 1 << COUNTER_BITS - 1


class _Hand(NamedTuple):
    """The rows of the deal that it reads, the word of its known cards, and the kernel's tables."""

    rows: frozenset[int]
    start: np.uint64
    words: Array
    tables: tuple[object, ...]


class Showdown:
    """`strengths` are the nodes that it can compute, for deals that have the piles in order."""

    def __init__(self, outputs: Sequence[Node], piles: Sequence[Pile], start: Start) -> None:
        zones_by_row = [zones for zones, size in piles for _ in range(size)]
        nodes = [found for found in ordered(outputs) if _fits_kernel(found)]
        self.strengths = {found: _hand(found, zones_by_row, start) for found in nodes}
        hands = list(self.strengths.values())
        self._board: frozenset[int] = frozenset()
        if len(hands) > 1 and all(np.array_equal(hand.words, hands[0].words) for hand in hands):
            self._board = frozenset.intersection(*(hand.rows for hand in hands))

    def evaluate(self, cards: Array, deals: int) -> Values:
        values: Values = {}
        board = np.zeros(deals, np.uint64)
        for node, (rows, start, words, tables) in self.strengths.items():
            if not values:
                strengths.add_cards.run(True, cards, _listed(self._board), words, board)
            values[node] = out = np.empty(deals, np.int32)
            own = _listed(rows - self._board)
            strengths.look_up.run(
                True, cards, own, _listed(rows), board, start, words, *tables, out
            )
        return values


def _listed(rows: frozenset[int]) -> Array:
    return np.array(sorted(rows), np.uint64)


def _fits_kernel(best: Node) -> bool:
    """Whether the node is one hand's strength, in tables of the shape that the kernel reads."""
    if best.op is not Op.MAX or len(best.args) > 1 + SUITS:
        return False
    if not all(isinstance(arg.value, Strength) and arg.args[0].op is Op.VIEW for arg in best.args):
        return False
    plain, *flushes = sorted(best.args, key=lambda arg: arg.value.scorer.one_suit)
    return (
        all(flush.zones == plain.zones and flush.value.index.is_direct for flush in flushes)
        and [arg.value.scorer.one_suit for arg in (plain, flushes[0])] == [False, True]
        and len({flush.value for flush in flushes}) == 1
        and plain.value.index.is_listed
        and plain.value.cards < _TOP_BIT
    )


def _hand(best: Node, zones_by_row: list[int], start: Start) -> _Hand:
    plain, *flushes = sorted(best.args, key=lambda arg: arg.value.scorer.one_suit)
    suit_keys = np.array(sorted(flush.args[0].value.weights for flush in flushes), np.int64)
    units = 1 << KEY_BITS + COUNTER_BITS * np.arange(len(flushes))
    words = np.array(plain.args[0].value.weights) + units @ (suit_keys > 0)
    known = [card for zones, card in start.cards if zones & best.zones]
    shift, offsets, positions = plain.value.index.halves
    return _Hand(
        frozenset(row for row, zones in enumerate(zones_by_row) if zones & best.zones),
        np.uint64(words[known].sum() + units.sum() * (_TOP_BIT - plain.value.scorer.ranking.cards)),
        words.astype(np.uint64),
        (
            np.column_stack([suit_keys, suit_keys[:, known].sum(axis=1)]),
            shift,
            offsets.astype(np.uint32),
            positions.astype(np.uint32),
            strength_table(plain.value),
            strength_table(flushes[0].value),
        ),
    )
