"""A ranking's strength of a hand, from how many cards of each rank it has, for whole arrays.

A high hand's strength is the greatest of what its ranks make and what each suit makes alone.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from cardodds.cards.rankings import Ace, Ranking, straight_windows
from cardodds.engine.graph.multisets import Sizes
from cardodds.engine.graph.nodes import Array
from cardodds.language.values import CATEGORY_UNIT, LEAD_UNIT, RANK_BITS


class _Made(NamedTuple):
    """Whether each hand makes some category, and the ranks that then break ties."""

    holds: Array
    kickers: Array


class Scorer(NamedTuple):
    """`sizes` has the most cards of each rank, in the ranking's order, and then of wild cards.

    With `one_suit`, the cards are all of one suit, and score 0 unless they make a flush.
    """

    ranking: Ranking
    sizes: Sizes
    one_suit: bool

    def strength(self, counts: Array) -> Array:
        """The strength of each column of counts."""
        ranks, wilds = counts[:-1], counts[-1]
        if self.ranking.low:
            return self._lowest(ranks, wilds)
        return self._highest(ranks, wilds)

    def _highest(self, ranks: Array, wilds: Array) -> Array:
        codes = []
        for place, category in enumerate(self.ranking.order):
            if made := self._made(category, ranks, wilds):
                codes.append(made.holds * (made.kickers + place * CATEGORY_UNIT))
        return greatest(codes)

    def _made(self, category: str, ranks: Array, wilds: Array) -> _Made | None:
        if category == ("straight_flush" if self.one_suit else "straight"):
            return _straight(ranks, wilds, self.ranking)
        if self.one_suit:
            return _flush(ranks, wilds, self.ranking.cards) if category == "flush" else None
        sizes = self.ranking.group_sizes(category)
        return _groups(ranks, wilds, sizes) if sizes else None

    def _lowest(self, ranks: Array, wilds: Array) -> Array:
        """Score the lowest cards as a high hand, and turn that upside down."""
        ranking = self.ranking
        chosen = _lowest_cards(ranks, wilds, ranking.cards)
        high = self._highest(chosen, np.zeros_like(wilds))
        if not ranking.qualifier:
            return len(ranking.order) * CATEGORY_UNIT - 1 - high
        allowed = ranking.rank_line(len(ranks)).index(ranking.qualifier) + 1
        qualifies = (chosen[:allowed] > 0).sum(axis=0) == ranking.cards
        strength: Array = qualifies * (len(ranking.categories) * CATEGORY_UNIT - 1 - high)
        return strength


def greatest(arrays: Iterable[Array]) -> Array:
    result: Array = reduce(np.maximum, arrays)
    return result


def _straight(ranks: Array, wilds: Array, ranking: Ranking) -> _Made:
    present = (ranks > 0).view(np.int8)
    top = np.zeros(len(wilds), np.int8)
    for window in straight_windows(len(ranks), ranking.ace is Ace.BOTH, ranking.cards):
        held = reduce(np.add, (present[rank - 1] for rank in window))
        np.maximum(top, (held + wilds >= ranking.cards) * np.int8(window[-1]), out=top)
    return _Made(top > 0, top.astype(np.int32) * LEAD_UNIT)


def _groups(ranks: Array, wilds: Array, sizes: tuple[int, ...]) -> _Made:
    """Fill each group from the highest rank that can; a kicker may be missing."""
    numbers = np.arange(1, len(ranks) + 1, dtype=np.int8)[:, None]
    free = np.ones(ranks.shape, bool)
    made = np.ones(len(wilds), bool)
    kickers = np.zeros(len(wilds), np.int32)
    for place, size in enumerate(sizes):
        can_fill = free & (ranks >= size - wilds)
        rank = (can_fill.view(np.int8) * numbers).max(axis=0)
        chosen = numbers == rank
        free &= ~chosen
        if wilds.any():
            wilds = wilds - np.clip(size - (ranks * chosen).max(axis=0), 0, wilds)
        if size > 1:
            made &= rank > 0
        kickers += rank.astype(np.int32) * (LEAD_UNIT >> RANK_BITS * place)
    return _Made(made, kickers)


def _flush(ranks: Array, wilds: Array, cards: int) -> _Made:
    """A wild card stands for the highest card, even one already held."""
    at_or_above = np.cumsum(ranks[::-1], axis=0, dtype=np.int16) + wilds
    places = (
        (at_or_above > place).sum(axis=0, dtype=np.int32) * (LEAD_UNIT >> RANK_BITS * place)
        for place in range(cards)
    )
    return _Made(at_or_above[-1] >= cards, reduce(np.add, places))


def _lowest_cards(ranks: Array, wilds: Array, cards: int) -> Array:
    """One card of each rank from the lowest up, then a second of each, until there are enough."""
    chosen = np.zeros_like(ranks)
    wanted = np.full(len(wilds), cards, np.int8)
    for copy in range(cards):
        for held, taken in zip(ranks, chosen, strict=True):
            # A wild card is best used as the lowest rank that is missing.
            is_wild = (held <= copy) & (wilds > 0)
            takes = ((held > copy) | is_wild) & (wanted > 0)
            wilds = wilds - is_wild
            taken += takes
            wanted -= takes
    return chosen
