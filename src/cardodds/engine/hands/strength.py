"""Poker hand strength, as functions of rank counts, and as tables of those functions.

A hand's strength is the greatest of what its ranks make and what each suit makes alone.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardodds.cards.game import CATEGORIES
from cardodds.engine.graph.multisets import MultisetIndex, Sizes, multiset_index
from cardodds.engine.graph.nodes import Array
from cardodds.language.values import CATEGORY_UNIT, GROUP_SIZES, LEAD_UNIT, RANK_BITS

HAND = 5
_BOUNDS = (0, len(CATEGORIES) * CATEGORY_UNIT - 1)


class Ranking(NamedTuple):
    """`places` orders CATEGORIES. `sizes` has the most cards of each rank, then of wild cards."""

    places: tuple[int, ...]
    ace_low: bool
    sizes: Sizes
    one_suit: bool

    def strength(self, counts: Array) -> Array:
        """The strength of each column of counts. In one suit, 0 unless it makes a flush."""
        ranks, wilds = counts[:-1], counts[-1]
        top = self._straight(ranks, wilds)
        if self.one_suit:
            hands = {"straight_flush": (top > 0, top * LEAD_UNIT), "flush": _flush(ranks, wilds)}
        else:
            hands = {name: _groups(ranks, wilds, sizes) for name, sizes in GROUP_SIZES.items()}
            hands["straight"] = top > 0, top * LEAD_UNIT
        codes = (
            made * (kickers + self.places[CATEGORIES.index(name)] * CATEGORY_UNIT)
            for name, (made, kickers) in hands.items()
        )
        return greatest(codes)

    def _straight(self, ranks: Array, wilds: Array) -> Array:
        present = (ranks > 0).view(np.int8)
        top = np.zeros(len(wilds), np.int8)
        for window, rank in straight_windows(len(ranks), self.ace_low):
            made = reduce(np.add, (present[r - 1] for r in window)) + wilds >= HAND
            np.maximum(top, made * np.int8(rank), out=top)
        return top.astype(np.int32)


def greatest(arrays: Iterable[Array]) -> Array:
    result: Array = reduce(np.maximum, arrays)
    return result


def straight_windows(ranks: int, ace_low: bool) -> list[tuple[list[int], int]]:
    """The ranks of each straight, and its top card."""
    line = [ranks] * (ace_low and ranks >= HAND) + list(range(1, ranks + 1))
    return [(line[i : i + HAND], line[i + HAND - 1]) for i in range(len(line) - HAND + 1)]


def _groups(ranks: Array, wilds: Array, sizes: tuple[int, ...]) -> tuple[Array, Array]:
    """Fill each group from the highest rank that can; a kicker may be missing."""
    numbers = np.arange(1, len(ranks) + 1, dtype=np.int8)[:, None]
    free = np.ones(ranks.shape, bool)
    made, kickers = np.ones(len(wilds), bool), np.zeros(len(wilds), np.int32)
    for place, size in enumerate(sizes):
        rank = ((free & (ranks >= size - wilds)).view(np.int8) * numbers).max(axis=0)
        chosen = numbers == rank
        free &= ~chosen
        if wilds.any():
            wilds = wilds - np.clip(size - (ranks * chosen).max(axis=0), 0, wilds)
        if size > 1:
            made &= rank > 0
        kickers += rank.astype(np.int32) * (LEAD_UNIT >> RANK_BITS * place)
    return made, kickers


def _flush(ranks: Array, wilds: Array) -> tuple[Array, Array]:
    """A wild card stands for the highest card, even one already held."""
    at_or_above = np.cumsum(ranks[::-1], axis=0, dtype=np.int16) + wilds
    places = (
        (at_or_above > place).sum(axis=0, dtype=np.int32) * (LEAD_UNIT >> RANK_BITS * place)
        for place in range(HAND)
    )
    return at_or_above[-1] >= HAND, reduce(np.add, places)


@dataclass(frozen=True)
class Strength:
    """The best five of up to `cards` cards, from their key."""

    ranking: Ranking
    cards: int
    bounds = _BOUNDS

    @property
    def index(self) -> MultisetIndex:
        return multiset_index(self.ranking.sizes, self.cards)

    @property
    def cost(self) -> float:
        return 300 if not self.index.is_listed else 1 if self.index.is_direct else 3

    def __call__(self, keys: Array) -> Array:
        index = self.index
        if not index.is_listed:
            return self.ranking.strength(index.decode(keys)).reshape(keys.shape)
        return strength_table(self).take(index.rows(keys), mode="clip")


@lru_cache(maxsize=16)
def strength_table(strength: Strength) -> Array:
    return strength.index.table(strength.ranking.strength(strength.index.listed()))


@dataclass(frozen=True)
class SplitStrength:
    """The best five made of `use[0]` cards of a hand and `use[1]` of a board, from their keys."""

    ranking: Ranking
    cards: tuple[int, int]
    use: tuple[int, int]
    bounds = _BOUNDS
    cost = 8

    @property
    def indexes(self) -> list[MultisetIndex]:
        return [multiset_index(self.ranking.sizes, cards) for cards in self.cards]

    def __call__(self, hand: Array, board: Array) -> Array:
        picks, best = _split_tables(self)
        hands, boards = self.indexes
        hand, board = hands.rows(hand), boards.rows(board)
        options = (best.take(pick.take(hand, mode="clip") + board, mode="clip") for pick in picks)
        return greatest(options)


@lru_cache(maxsize=8)
def _split_tables(split: SplitStrength) -> tuple[Array, Array]:
    """Each hand's possible picks, as offsets into the best strength of each pick on each board."""
    five = Strength(split.ranking, HAND)
    hands, boards = split.indexes
    hand_keys, picks = _picks(hands, split.use[0], five.index)
    board_keys, board_picks = _picks(boards, split.use[1], five.index)
    together = five(hand_keys[:, None] + board_keys)
    best = boards.table(greatest(together[:, pick] for pick in board_picks))
    return hands.table(picks * best.shape[1]), best.ravel()


def _picks(index: MultisetIndex, use: int, five: MultisetIndex) -> tuple[Array, Array]:
    """The keys of all picks of `use` cards, and which of them each selection offers."""
    passed = np.cumsum(index.listed(), axis=0)
    weights = np.array([*five.weights, 0])
    cards = [weights[(passed <= place).sum(axis=0)] for place in range(max(index.most, 1))]
    offered = np.array([sum(pick) for pick in combinations(cards, min(use, len(cards)))])
    keys, picks = np.unique(offered, return_inverse=True)
    return keys, picks.reshape(offered.shape)
