"""List the deals that pass a test by their profile: what each pile takes from each unit.

A unit is a set of cards that is counted as one thing: a rank, a suit, a card or a pool of cards.
With aces, kings and all other cards as the units, `count(flop, A) == 2` has two profiles: two aces
and a king, and two aces and another card. `pooled` then finds that kings need no unit of their own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple

import numpy as np

from cardodds.cards.deck import CardSet, members
from cardodds.engine.inspection import Array, Node, Pile, deals
from cardodds.explain.scene import Scene

_INT64_LIMIT = 1 << 63
_WORK_PER_CELL = 15


class Unit(NamedTuple):
    """`which` is the rank, the suit or the card. Units of one `kind` can stand in for another."""

    cards: CardSet
    size: int
    noun: Literal["rank", "suit", "card", "pool"]
    which: int

    @property
    def kind(self) -> tuple[str, int]:
        if self.noun == "pool":
            return self.noun, self.cards  # No pool is like any other.
        return self.noun, self.size


def units_of(scene: Scene, classes: Sequence[CardSet]) -> list[Unit]:
    return [_unit(scene, cards) for cards in classes if cards & scene.left]


def _unit(scene: Scene, cards: CardSet) -> Unit:
    deck, size = scene.game.deck, scene.size(cards)
    left = cards & scene.left
    highest = left.bit_length() - 1
    card = deck.cards[highest]
    # A wild two is not just another rank: with three aces, two of them are no full house.
    if card.rank and left & ~scene.game.poker.wild:
        if left == deck.of_rank[card.rank] & scene.left:
            return Unit(cards, size, "rank", card.rank)
        if left == deck.of_suit[card.suit] & scene.left:
            return Unit(cards, size, "suit", card.suit)
        if left.bit_count() == 1:
            return Unit(cards, size, "card", highest)
    return Unit(cards, size, "pool", 0)


def _integers(limit: int) -> type:
    """The type of array for numbers up to this: Python's own integers, if NumPy's overflow."""
    return np.int64 if limit < _INT64_LIMIT else object


class Coder:
    """A key for each pile that tells how many cards it takes from each unit.

    The key is a number with a digit for each unit. Giving each card its unit's place value makes
    that a sum over the pile's cards, which the engine can tally like any other.
    """

    def __init__(self, scene: Scene, units: Sequence[Unit], piles: Sequence[Pile]) -> None:
        self._radices = [[min(unit.size, pile.size) + 1 for unit in units] for pile in piles]
        self.keys: list[Node] = []
        self._known = []  # What each pile's known cards add to its key.
        for pile, radices in zip(piles, self._radices, strict=True):
            weights = [0] * len(scene.live)
            place_value = 1
            for unit, radix in zip(units, radices, strict=True):
                for card in members(unit.cards):
                    weights[card] = place_value
                place_value *= radix
            self.keys.append(scene.view(pile.zones, tuple(weights)))
            self._known.append(sum(weights[card] for card in scene.known_in(pile.zones)))

    def counts(self, keys: Sequence[tuple[int, ...]]) -> Array:
        """The cards taken, by key, unit and pile."""
        counts = np.zeros((len(keys), len(self._radices[0]), len(self.keys)), np.int64)
        for pile, radices in enumerate(self._radices):
            known = self._known[pile]
            codes: Array = np.array([key[pile] - known for key in keys], _integers(prod(radices)))
            for unit, radix in enumerate(radices):
                counts[:, unit, pile] = codes % radix
                codes = codes // radix
        return counts


@dataclass(frozen=True, eq=False)
class Profiles:
    """`held[row, unit]` is a share: what each pile takes of the unit, a digit for each pile.

    `hits[row]` is how many of the row's deals pass the test.
    """

    scene: Scene
    test: Node
    piles: Sequence[Pile]
    units: Sequence[Unit]
    held: Array
    hits: Array

    @cached_property
    def base(self) -> int:
        return _base(self.piles)

    def taken(self, share: int) -> list[int]:
        """The digits of a share: the cards that each pile takes."""
        return [int(share) // self.base**pile % self.base for pile in range(len(self.piles))]

    def swapped(self, a: int, b: int) -> Array:
        """`held`, if these two piles changed cards."""
        place_a, place_b = self.base**a, self.base**b
        taken_a = self.held // place_a % self.base
        taken_b = self.held // place_b % self.base
        swapped: Array = self.held + (taken_a - taken_b) * (place_b - place_a)
        return swapped

    def nouns_in(self, rows: Array) -> list[str]:
        """What sort of thing each unit is that the rows take from."""
        return [unit.noun for unit, shares in zip(self.units, rows.T, strict=True) if shares.any()]

    def ways_of(self, size: int, shares: Array) -> Array:
        """The ways to take each of these shares from so many cards."""
        distinct, places = np.unique(shares, return_inverse=True)
        ways = [deals(size, self.taken(share)) for share in distinct]
        return np.array(ways, self.hits.dtype)[places]

    @cached_property
    def ways(self) -> Array:
        """How many deals have each row's profile."""
        ways = np.ones_like(self.hits)
        for unit, shares in zip(self.units, self.held.T, strict=True):
            ways = ways * self.ways_of(unit.size, shares)
        return ways

    @property
    def is_whole(self) -> bool:
        """Whether the profile alone decides the test."""
        return bool((self.hits == self.ways).all())


def _base(piles: Sequence[Pile]) -> int:
    return max(pile.size for pile in piles) + 1


def profiles_of(
    scene: Scene, test: Node, piles: Sequence[Pile], classes: Sequence[CardSet]
) -> Profiles:
    units = units_of(scene, classes)
    coder = Coder(scene, units, piles)
    rows = sorted(scene.tally(test, coder.keys, piles).items(), reverse=True)
    hits: Array = np.array([weight for _, weight in rows], _integers(scene.ways(piles)))
    counts = coder.counts([keys for keys, _ in rows])
    held = counts @ _base(piles) ** np.arange(len(piles))
    return Profiles(scene, test, piles, units, held, hits)


def row_groups(rows: Array) -> tuple[Array, Array]:
    """The first of each set of equal rows, and each row's set."""
    rows = np.ascontiguousarray(rows)
    # Comparing each row as one string of bytes is much faster than `np.unique(axis=0)`.
    whole = rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()
    _, firsts, groups = np.unique(whole, return_index=True, return_inverse=True)
    return firsts, groups


def pooled(profiles: Profiles) -> Profiles:
    """Unite the units of which only the number of cards taken in all matters."""
    settled = 1  # No two of the first so many units can be united.
    while settled < len(profiles.units):
        for earlier in range(settled):
            if united := _united(profiles, earlier, settled):
                profiles = united
                break
        else:
            settled += 1
    return profiles


def _united(profiles: Profiles, a: int, b: int) -> Profiles | None:
    """The profiles with two units as one, if the same deals then pass."""
    first, second = profiles.units[a], profiles.units[b]
    held, effort = profiles.held, profiles.scene.effort
    effort.spend(_WORK_PER_CELL * len(held))
    # Cards that are alike are taken equally often, which rules out most pairs at once.
    if held[:, a].any() != held[:, b].any():
        return None
    shares = held[:, a] + held[:, b]
    apart = profiles.ways_of(first.size, held[:, a]) * profiles.ways_of(second.size, held[:, b])
    together = profiles.ways_of(first.size + second.size, shares)
    hits = profiles.hits // apart * together
    held = np.delete(held, b, axis=1)
    held[:, a] = shares
    effort.spend(_WORK_PER_CELL * held.size)
    firsts, _ = row_groups(held)
    # The new rows hold every deal of the old ones, so an equal count means the very same deals.
    if hits[firsts].sum() != profiles.hits.sum():
        return None
    units = list(profiles.units)
    units[a] = _unit(profiles.scene, first.cards | second.cards)
    del units[b]
    return replace(profiles, units=units, held=held[firsts], hits=hits[firsts])
