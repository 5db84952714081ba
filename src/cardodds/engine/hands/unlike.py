"""Hands of cards that share no rank or suit, as in badugi: the most cards win, then the lowest."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from cardodds.engine.graph.nodes import Array
from cardodds.language.values import CATEGORY_UNIT, LEAD_UNIT, RANK_BITS

MOST_SUITS = 4


@dataclass(frozen=True)
class Unlike:
    """The strength of up to `cards` cards, from a bit for each card held, lowest rank first.

    Taking each rank that can still be given a suit of its own, from the lowest up, finds the hand
    that is both longest and lowest.
    """

    ranks: int
    suits: int
    cards: int

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, self.cards * CATEGORY_UNIT - 1

    @property
    def cost(self) -> float:
        return 5 * self.ranks

    def __call__(self, held: Array) -> Array:
        after, takes = _choices(self.suits, self.cards)
        state = np.zeros(held.shape, np.intp)
        length = np.zeros(held.shape, np.int32)
        kickers = np.zeros(held.shape, np.int32)
        for rank in range(self.ranks):
            suits = (held >> rank * self.suits) & ((1 << self.suits) - 1)
            move = state + suits.astype(np.intp, copy=False)
            state = after.take(move)
            taken = takes.take(move)
            length += taken
            kickers >>= RANK_BITS * taken
            kickers += taken * ((rank + 1) * LEAD_UNIT)
        strength: Array = np.maximum(length * CATEGORY_UNIT - 1 - kickers, 0)
        return strength


@lru_cache(maxsize=4)
def _choices(suits: int, cards: int) -> tuple[Array, Array]:
    """For each state and each set of suits that a rank is held in: the next state's first place
    in these tables, and whether the rank is taken. A state is the sets of suits that the ranks
    taken so far could be using."""
    states = [frozenset([0])]
    after, takes = [], []
    for state in states:
        has_room = next(iter(state)).bit_count() < cards
        for held in range(1 << suits):
            bits = [1 << suit for suit in range(suits) if held >> suit & 1]
            longer = frozenset(used | bit for used in state for bit in bits if not used & bit)
            is_taken = has_room and bool(longer)
            reached = longer if is_taken else state
            if reached not in states:
                states.append(reached)
            after.append(states.index(reached) << suits)
            takes.append(is_taken)
    return np.array(after, np.intp), np.array(takes, np.int32)
