"""A listed range as a look-up from one view, which tells apart as few cards as the range does.

`[AA, KK:0.5]` needs only three classes: aces, kings and the rest.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from math import gcd

import numpy as np

from cardodds.cards.deck import Deck
from cardodds.cards.ranges import HandRange
from cardodds.engine.graph.measures import Weights
from cardodds.engine.graph.nodes import Array, dtype_for, word_for

# With a prime p, no two pairs of the numbers 2pi + (i² mod p), i < p, have the same sum.
_PRIMES = (5, 17, 53, 127, 251)
_DIRECT_KEYS = 1 << 18
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def pair_weights(classes: list[int]) -> Weights:
    """For each card's class, a small weight. The sum of any two tells both classes."""
    prime = next(p for p in _PRIMES if p > max(classes))
    return tuple(2 * prime * number + number**2 % prime for number in classes)


@dataclass(frozen=True)
class RangeWeight:
    """A hand's whole-number weight in a range, from its key; 0 for a hand outside it.

    With `as_test`, every hand of the range gives 1.
    """

    hands: HandRange
    deck: Deck
    as_test: bool

    @property
    def listing(self) -> "_Listing":
        return _listing(self.hands, self.deck)

    @cached_property
    def _values(self) -> Array:
        weights = self.listing.weights
        return np.ones(len(weights), np.int8) if self.as_test else weights

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, int(self._values.max(initial=0))

    @property
    def cost(self) -> float:
        return 1 if self._direct is not None else 40

    @cached_property
    def _direct(self) -> Array | None:
        keys = self.listing.keys
        if keys[-1] >= _DIRECT_KEYS:
            return None
        table = np.zeros(keys[-1] + 2, self._values.dtype)
        table[keys] = self._values
        return table

    def __call__(self, key: Array) -> Array:
        if self._direct is not None:
            return self._direct.take(key, mode="clip")
        keys = self.listing.keys
        places = np.minimum(np.searchsorted(keys, key), len(keys) - 1)
        weights: Array = self._values[places] * (keys[places] == key)
        return weights


class _Listing:
    """`card_weights` sum to a hand's key. `keys` are the range's, in order, with `weights`."""

    def __init__(self, hands: HandRange, deck: Deck) -> None:
        self._hands, self._deck = hands, deck
        self._by_card = _digits(list(range(len(deck.cards))), deck, hands.size)
        self._masks, first = np.unique(self._keys(self._by_card), return_index=True)
        self._levels = np.unique(hands.weights, return_inverse=True)[1][first]
        self._cards = hands.hands[first]

        classes = self._classes()
        is_pair = hands.size == 2
        self.card_weights = pair_weights(classes) if is_pair else _digits(classes, deck, hands.size)
        self.keys, first = np.unique(self._keys(self.card_weights), return_index=True)
        weights = hands.weights[first] // gcd(*set(hands.weights.tolist()))
        self.weights = weights.astype(dtype_for(int(weights.max())))

    def _keys(self, card_weights: Weights) -> Array:
        table = np.array(card_weights, word_for(max(card_weights) * self._hands.size))
        keys: Array = table[self._hands.hands].sum(axis=1)
        return keys

    def _classes(self) -> list[int]:
        """A number for each card. Two cards share one if swapping them leaves the range alone."""
        kinds = len(self._deck.cards)
        # Cards that can swap are in equally many hands of each weight: a quick first test.
        marks = np.zeros(kinds, np.uint64)
        mixed = (self._levels.astype(np.uint64) + np.uint64(1)) * _MIXER
        np.add.at(marks, self._cards, (mixed ^ mixed >> np.uint64(29))[:, None])
        is_unused = np.bincount(self._cards.ravel(), minlength=kinds) == 0
        # With copies, a hand may hold one card twice, which no swap turns into two cards.
        may_merge = max(self._deck.copies) == 1

        def are_alike(a: int, b: int) -> bool:
            if is_unused[a] or is_unused[b]:
                return bool(is_unused[a] and is_unused[b])
            return may_merge and marks[a] == marks[b] and self._survives({a: b, b: a})

        leaders: list[int] = []
        classes = []
        for card in range(kinds):
            alike = (number for number, leader in enumerate(leaders) if are_alike(leader, card))
            classes.append(next(alike, len(leaders)))
            if classes[-1] == len(leaders):
                leaders.append(card)
        return classes

    def _survives(self, moved: dict[int, int]) -> bool:
        """Whether the range is the same with some cards put in place of others."""
        weights = [self._by_card[moved.get(card, card)] for card in range(len(self._by_card))]
        masks = np.array(weights, self._masks.dtype)[self._cards].sum(axis=1)
        order = masks.argsort()
        same_hands = np.array_equal(masks[order], self._masks)
        return same_hands and np.array_equal(self._levels[order], self._levels)

    @cached_property
    def treats_suits_alike(self) -> bool:
        deck = self._deck
        for a, b in pairwise(range(len(deck.suits))):
            moved: dict[int, int] = {}
            for rank in range(1, len(deck.ranks) + 1):
                first, second = deck.card(rank, a), deck.card(rank, b)
                moved |= {first: second, second: first}
            if not self._survives(moved):
                return False
        return True


_listing = lru_cache(maxsize=32)(_Listing)


def _digits(classes: list[int], deck: Deck, size: int) -> Weights:
    """A digit for each class, holding how many of its cards a hand has."""
    units = [1]
    for number in range(max(classes)):
        supply = sum(n for n, its in zip(deck.copies, classes, strict=True) if its == number)
        units.append(units[-1] * (min(supply, size) + 1))
    return tuple(units[number] for number in classes)
