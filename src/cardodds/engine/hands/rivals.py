"""How many hands, from the cards that a hand and a board leave, would beat that hand.

They are counted by their ranks, as if nobody could have a flush. Then, for a suit that the board
has enough of, those are added that win only by a flush in it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from cardodds.cards.deck import CardSet
from cardodds.engine.graph.algebra import at_least, linear, lookup, product
from cardodds.engine.graph.measures import Cards
from cardodds.engine.graph.multisets import Sizes, selections
from cardodds.engine.graph.nodes import Array, Node
from cardodds.engine.hands.showdowns import Showdowns
from cardodds.engine.hands.strength import SplitStrength, Strength
from cardodds.errors import LimitError

_MOST_CARDS = 4
_CELLS = 1 << 18


@dataclass(frozen=True)
class Rivals:
    """The hands of `cards` cards that beat a strength by `plain`, or else only by `flush`.

    Its arguments are that strength, the board's key for `plain`, then any for `flush`, and then the
    cards left in each class. A class is a rank; with `flush`, those in its suit and then the rest.
    """

    plain: Strength | SplitStrength
    flush: Strength | SplitStrength | None
    sizes: Sizes
    cards: int

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, comb(sum(self.sizes), self.cards)

    @property
    def cost(self) -> float:
        return 2 * int(self._hands.shape[1]) * (self.plain.cost + self.cards)

    @cached_property
    def _hands(self) -> Array:
        hands = selections(self.sizes, self.cards)
        return hands if self.flush is None else hands[:, self._by_rank(hands)[0].any(axis=0)]

    def _by_rank(self, hands: Array) -> tuple[Array, Array]:
        """The counts of each rank in the suit, and in all."""
        if self.flush is None:
            return hands, hands
        suited, others = np.split(hands, 2)
        return suited, suited + others

    def __call__(self, *args: Array) -> Array:
        shape = np.broadcast_shapes(*(arg.shape for arg in args))
        flat = [np.broadcast_to(arg, shape).ravel() for arg in args]
        width = max(1, _CELLS // self._hands.shape[1])
        blocks = (slice(first, first + width) for first in range(0, len(flat[0]), width))
        counts = [self._count(*(arg[block] for arg in flat)) for block in blocks]
        return np.concatenate([np.zeros(0, np.int64), *counts]).reshape(shape)

    def _count(self, strength: Array, board: Array, *rest: Array) -> Array:
        """Arrays have a row for each hand that a rival could hold, and a column for each deal."""
        suited, by_rank = self._by_rank(self._hands)
        wins = _strengths(self.plain, by_rank, board) > strength
        if self.flush is not None:
            wins = ~wins & (_strengths(self.flush, suited, rest[0]) > strength)
        left = np.maximum(np.array(rest[-len(self.sizes) :], np.int64), 0)
        # The ways to take a class's cards build up a card at a time: n, n(n-1)/2, ...
        ways = wins.astype(np.int64)
        passed = np.cumsum(self._hands, axis=0)
        columns = np.arange(passed.shape[1])
        for place in range(self.cards):
            group = (passed <= place).sum(axis=0)
            before = place - (passed - self._hands)[group, columns]
            ways *= left[group] - before[:, None]
            if before.any():
                repeats = np.flatnonzero(before)
                ways[repeats] //= before[repeats, None] + 1
        total: Array = ways.sum(axis=0)
        return total


def _strengths(table: Strength | SplitStrength, counts: Array, board: Array) -> Array:
    keys = (np.array(table.indexes[0].weights[: len(counts)]) @ counts)[:, None]
    return table(keys, board) if isinstance(table, SplitStrength) else table(keys + board)


def beaten_by(hands: Showdowns, strength: Node, seen: Cards, board: Cards, size: int) -> Node:
    """The hands of `size` cards, from those not `seen` or dead, that are stronger on the board."""
    deck, poker, ranking = hands.deck, hands.poker, hands.poker.rankings[0]
    sizes = [size, hands.most(board)]
    from_board = poker.use[1] if poker.use else ranking.cards - size
    usable = sum(sizes) if poker.use is None else poker.use[0] + sizes[1]
    two_flushes = usable >= 2 * ranking.cards if poker.use is None else sizes[1] >= 2 * from_board
    counts_flushes = ranking.has_flushes and usable >= ranking.cards
    is_plain = not (poker.wild or ranking.unlike or (ranking.low and ranking.has_straights))
    if size > _MOST_CARDS or not is_plain or (counts_flushes and (two_flushes or ranking.low)):
        raise LimitError(
            f"rival hands are counted for hands of up to {_MOST_CARDS} cards with none wild, "
            "where a hand can hold at most one flush, and no low counts straights or flushes"
        )
    ranks = [deck.of_rank[rank] for rank in ranking.rank_line(len(deck.ranks))]
    plain = hands.table(ranking, sizes, one_suit=False)
    flush = hands.table(ranking, sizes, one_suit=True)

    def key(table: Strength | SplitStrength, within: CardSet) -> Node:
        return hands.key(board, ranking, within, table.indexes[-1].weights)

    def rivals(classes: Sequence[CardSet], *suit: CardSet) -> Node:
        supply = tuple(hands.live(cards) for cards in classes)
        pairs = zip(classes, supply, strict=True)
        left = (linear([(-1, hands.count(seen, cards))], live) for cards, live in pairs)
        table = Rivals(plain, flush if suit else None, supply, size)
        keys = [key(plain, deck.everything), *(key(flush, each) for each in suit)]
        return lookup(table, strength, *keys, *left)

    terms = [rivals(ranks)]
    for suit in deck.of_suit if counts_flushes else ():
        classes = [*(rank & suit for rank in ranks), *(rank & ~suit for rank in ranks)]
        is_possible = at_least(hands.count(board, suit), from_board)
        terms.append(product(is_possible, rivals(classes, suit)))
    return linear((1, term) for term in terms)
