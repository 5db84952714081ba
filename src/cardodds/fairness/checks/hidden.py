"""How far hidden hands could move a chance on the board.

Whether a street is seen depends on the hands that stay in, so the streets of a fair game are not a
fair sample of the unseen cards. The bounds here say how much of that is forgiven.
"""

from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.fairness.checks.tails import Floats
from cardodds.logs.deals import Mask

# Those who stay in may always hold two more cards of a rank or suit than their share; or five
# opponents, and more at a larger table, may hold none.
HELD_BY_CHOICE = 2
_FEWEST_OPPONENTS = 5
_MOST_HIDDEN_SHARE = 1 / 3
# Hands that stay in are also more often paired or suited, which moves any event's odds a little.
LEAST_ODDS = 1.1
# The factor on the odds of an event for which no band is worked out.
BLANKET_ODDS = 3

Streets = NDArray[np.intp]
"""A row for each street, holding the places of its cards among the unseen ones."""


class Band(NamedTuple):
    """An event's fair chance, and the least and the most that hidden hands could make it."""

    fair: float
    low: float
    high: float

    @staticmethod
    def by_odds(fair: float, down: float, up: float) -> "Band":
        """From the factors by which the odds may be multiplied."""
        if fair in (0, 1):
            return Band(fair, fair, fair)
        low, high = (fair * factor / (fair * factor + 1 - fair) for factor in (down, up))
        return Band(fair, low, high)

    def odds_factors(self) -> tuple[float, float]:
        """The factors that `by_odds` would need to give this band."""
        if not (0 < self.fair < 1 and self.high < 1):
            return 1 / BLANKET_ODDS, BLANKET_ODDS
        fair, low, high = (chance / (1 - chance) for chance in self)
        return low / fair, high / fair


def hidden_share(game: Game, unseen: int, most_players: int) -> float:
    """The share of the unseen cards that may be in hidden hands."""
    opponents = max(_FEWEST_OPPONENTS, most_players - 1)
    return min(opponents * max(game.seats.cards) / unseen, _MOST_HIDDEN_SHARE)


@lru_cache(maxsize=8)
def every_street(unseen: int, size: int) -> Streets:
    return np.array(list(combinations(range(unseen), size)), np.intp)


def band_of(streets: Streets, hit: Mask, kinds: Mask, hidden: int) -> Band:
    """The band of an event that holds on the `hit` ones of all possible `streets`.

    `kinds` has a row for each unseen card, and a column for each rank and suit. Each of those sets,
    and the event's own outs, is in turn made short by two cards, and kept out of `hidden` others.
    """
    fair = float(hit.mean())
    if fair == 1:
        return Band(1, 1, 1)
    unseen, size = len(kinds), streets.shape[1]
    sets = np.column_stack([kinds, _outs(streets, hit, unseen)]).astype(np.uint8)
    # For each set, how many of its cards each street has.
    held = sets.take(streets.T, axis=0).sum(axis=0, dtype=np.uint8)
    possible = _by_number_held(held, size)
    favourable = _by_number_held(held.compress(hit, axis=0), size)
    weights = np.array([_reweighings(int(n), unseen, hidden, size) for n in sets.sum(axis=0)])
    hits = np.einsum("swn,sn->sw", weights, favourable)
    totals = np.einsum("swn,sn->sw", weights, possible)
    chances = hits[totals > 0] / totals[totals > 0]
    least = Band.by_odds(fair, 1 / LEAST_ODDS, LEAST_ODDS)
    low, high = chances.min(initial=least.low), chances.max(initial=least.high)
    return Band(fair, float(low), float(high))


def _outs(streets: Streets, hit: Mask, unseen: int) -> Mask:
    """The cards that make the event likelier, or if they are fewer, those that make it rarer."""
    with_card = np.bincount(streets.ravel(), minlength=unseen)
    hits_with_card = np.bincount(streets.compress(hit, axis=0).ravel(), minlength=unseen)
    lift = hits_with_card * len(hit) - with_card * int(hit.sum())
    sides: list[Mask] = [side for side in (lift > 0, lift < 0) if side.any()]
    return min(sides, key=np.count_nonzero, default=lift > 0)


def _by_number_held(held: NDArray[np.uint8], size: int) -> Floats:
    """For each set, how many streets have none of its cards, one of them, and so on."""
    by_set = np.ascontiguousarray(held.T)
    # For so few values, this is several times as quick as np.bincount.
    counts = [[np.count_nonzero(numbers == n) for n in range(size + 1)] for numbers in by_set]
    return np.array(counts, float)


@lru_cache(maxsize=1024)
def _reweighings(members: int, unseen: int, hidden: int, size: int) -> Floats:
    """What a street weighs, by its number of a set's cards: if the set is short, and if common."""
    others = unseen - members
    missing = min(HELD_BY_CHOICE, members)

    def ways(inside: int, outside: int) -> Floats:
        return np.array([comb(inside, n) * comb(outside, size - n) for n in range(size + 1)], float)

    short = ways(members - missing, others + missing)
    common = ways(members, max(0, others - hidden))
    return np.asarray([short, common] / np.maximum(ways(members, others), 1))
