"""List the deals that pass a test by their profile: what each pile takes from each unit.

A unit is a set of cards that is counted as one thing: a rank, a suit, a card or a pool of cards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from math import prod
from operator import mul
from typing import Literal, NamedTuple

import numpy as np

from cardodds.cards.deck import CardSet, members
from cardodds.engine.inspection import Array, Node, Pile, deals
from cardodds.explain.scene import Scene

_WORD = 1 << 63
_COMPARISON = 15


class Unit(NamedTuple):
    """`which` is the rank, the suit or the card. Units of one `kind` can stand in for another."""

    cards: CardSet
    size: int
    noun: Literal["rank", "suit", "card", "pool"]
    which: int

    @property
    def kind(self) -> tuple[str, int]:
        return self.noun, self.cards if self.noun == "pool" else self.size


def units_of(scene: Scene, classes: Sequence[CardSet]) -> list[Unit]:
    deck, units = scene.game.deck, []
    for cards in classes:
        if not (left := cards & scene.left):
            continue
        first = left.bit_length() - 1
        card, unit = deck.cards[first], Unit(cards, scene.size(cards), "pool", 0)
        if card.rank and left == deck.of_rank[card.rank] & scene.left:
            unit = unit._replace(noun="rank", which=card.rank)
        elif card.rank and left == deck.of_suit[card.suit] & scene.left:
            unit = unit._replace(noun="suit", which=card.suit)
        elif card.rank and left.bit_count() == 1:
            unit = unit._replace(noun="card", which=first)
        units.append(unit)
    return units


class Coder:
    """A key for each pile that tells how many cards it takes from each unit."""

    def __init__(self, scene: Scene, units: Sequence[Unit], piles: Sequence[Pile]) -> None:
        self._radices = [[min(unit.size, pile.size) + 1 for unit in units] for pile in piles]
        self.keys: list[Node] = []
        self._known = []
        for pile, radices in zip(piles, self._radices, strict=True):
            places = zip(units, accumulate(radices, mul, initial=1), strict=False)
            weight = {card: place for unit, place in places for card in members(unit.cards)}
            weights = tuple(weight.get(card, 0) for card in range(len(scene.live)))
            self.keys.append(scene.view(pile.zones, weights))
            self._known.append(sum(weights[card] for card in scene.known_in(pile.zones)))

    def counts(self, keys: Sequence[tuple[int, ...]]) -> Array:
        """The cards taken, by key, unit and pile."""
        counts = np.zeros((len(keys), len(self._radices[0]), len(self.keys)), np.int64)
        for p, (radices, known) in enumerate(zip(self._radices, self._known, strict=True)):
            dtype = np.int64 if prod(radices) < _WORD else object
            codes = np.array([key[p] - known for key in keys], dtype)
            for u, radix in enumerate(radices):
                counts[:, u, p], codes = codes % radix, codes // radix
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
        return max(pile.size for pile in self.piles) + 1

    def taken(self, share: int) -> list[int]:
        return [int(share) // self.base**p % self.base for p in range(len(self.piles))]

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
        ways = np.ones_like(self.hits)
        for unit, shares in zip(self.units, self.held.T, strict=True):
            ways = ways * self.ways_of(unit.size, shares)
        return ways

    @property
    def is_whole(self) -> bool:
        """Whether the profile alone decides the test."""
        return bool((self.hits == self.ways).all())


def profiles_of(
    scene: Scene, test: Node, piles: Sequence[Pile], classes: Sequence[CardSet]
) -> Profiles:
    units = units_of(scene, classes)
    coder = Coder(scene, units, piles)
    rows = sorted(scene.tally(test, coder.keys, piles).items(), reverse=True)
    hits = np.array([weight for _, weight in rows], np.int64 if scene.ways(piles) < _WORD else "O")
    base = max(pile.size for pile in piles) + 1
    held = coder.counts([keys for keys, _ in rows]) @ base ** np.arange(len(piles))
    return Profiles(scene, test, piles, units, held, hits)


def row_groups(rows: Array) -> tuple[Array, Array]:
    """The first of each set of equal rows, and each row's set."""
    rows = np.ascontiguousarray(rows)
    whole = rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()
    _, firsts, groups = np.unique(whole, return_index=True, return_inverse=True)
    return firsts, groups


def pooled(profiles: Profiles) -> Profiles:
    """Unite the units of which only the number of cards taken in all matters."""
    settled = 1
    while settled < len(profiles.units):
        united = (_united(profiles, first, settled) for first in range(settled))
        if found := next(filter(None, united), None):
            profiles = found
        else:
            settled += 1
    return profiles


def _united(profiles: Profiles, a: int, b: int) -> Profiles | None:
    first, second, held = profiles.units[a], profiles.units[b], profiles.held
    profiles.scene.effort.spend(_COMPARISON * len(held))
    # Cards that are alike are taken equally often, which rules out most pairs at once.
    if held[:, a].any() != held[:, b].any():
        return None
    apart = profiles.ways_of(first.size, held[:, a]) * profiles.ways_of(second.size, held[:, b])
    shares = held[:, a] + held[:, b]
    hits = profiles.hits // apart * profiles.ways_of(first.size + second.size, shares)
    held = np.delete(held, b, axis=1)
    held[:, a] = shares
    profiles.scene.effort.spend(_COMPARISON * held.size)
    firsts, _ = row_groups(held)
    if hits[firsts].sum() != profiles.hits.sum():
        return None
    units = [unit for i, unit in enumerate(profiles.units) if i != b]
    (units[a],) = units_of(profiles.scene, [first.cards | second.cards])
    return replace(profiles, units=units, held=held[firsts], hits=hits[firsts])
