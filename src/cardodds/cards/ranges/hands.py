"""What a range is once it is read: listed hands with weights, or patterns of cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb, lcm, prod
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cards.deck import CardSet
from cardodds.cards.ranges.listing import can_be_dealt

_LARGEST_WORD = np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False)
class HandRange:
    """Different hands of one size. Hand i is row i of `hands`, its cards in rising order, and
    weighs `weights[i] / scale`, which is above 0.

    >>> kings = HandRange.of({(44, 45): Fraction(1), (44, 46): Fraction(1, 4)}, size=2)
    >>> len(kings), kings.weights.tolist(), kings.scale, kings.total_weight
    (2, [4, 1], 4, Fraction(5, 4))
    """

    hands: NDArray[np.uint8]
    weights: NDArray[Any]
    scale: int = 1

    @staticmethod
    def of(weights: Mapping[Sequence[int], Fraction], size: int) -> "HandRange":
        """From each hand's cards and its weight. Hands that weigh nothing are left out."""
        kept = {hand: weight for hand, weight in weights.items() if weight}
        whole, scale = whole_numbers(list(kept.values()))
        hands = np.array(list(kept), np.uint8).reshape(len(kept), size)
        return HandRange(np.sort(hands, axis=1), whole, scale)

    @property
    def size(self) -> int:
        """The cards in a hand."""
        return int(self.hands.shape[1])

    @cached_property
    def is_weighted(self) -> bool:
        """Whether some hands are likelier than others."""
        return bool((self.weights != self.weights[:1]).any())

    @cached_property
    def total_weight(self) -> Fraction:
        return Fraction(sum(self.weights.tolist()), self.scale)

    @property
    def has_weights(self) -> bool:
        """Whether some hand weighs other than 1, even if all weigh alike."""
        return bool((self.weights != self.scale).any())

    def has_a_hand_without(self, gone: Iterable[int], supply: Sequence[int]) -> bool:
        """Whether a hand can be dealt from `supply`, the copies of each card, less those `gone`."""
        left = list(supply)
        for card in gone:
            left[card] -= 1
        return bool(can_be_dealt(self.hands, left).any())

    def extent(self, supply: Sequence[int]) -> "Extent":
        """With copies of a card, there are several ways to hold one hand."""
        if max(supply) == 1:
            return Extent(len(self), self.total_weight)
        ways = [
            prod(comb(supply[card], times) for card, times in Counter(hand).items())
            for hand in self.hands.tolist()
        ]
        return Extent(sum(ways), Fraction(sum(map(mul, ways, self.weights.tolist())), self.scale))

    def items(self) -> Iterator[tuple[tuple[int, ...], Fraction]]:
        for hand, weight in zip(self.hands.tolist(), self.weights.tolist(), strict=True):
            yield tuple(hand), Fraction(weight, self.scale)

    def __len__(self) -> int:
        return len(self.hands)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Bytes would hash differently in each process of a cluster.
        return hash((self.scale, int(self.hands.sum()), *self.weights[:100].tolist()))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, HandRange)
            and self.scale == other.scale
            and np.array_equal(self.hands, other.hands)
            and np.array_equal(self.weights, other.weights)
        )


class Extent(NamedTuple):
    """How many hands a range has, and their total weight."""

    hands: int
    weight: Fraction


def whole_numbers(weights: Sequence[Fraction]) -> tuple[NDArray[Any], int]:
    """The weights as numerators, and the denominator that they share."""
    ratios = [weight.as_integer_ratio() for weight in weights]
    scale = lcm(*{below for _, below in ratios})
    whole = [above * (scale // below) for above, below in ratios]
    dtype = np.int64 if max(whole, default=0) <= _LARGEST_WORD else object
    return np.array(whole, dtype), scale


@dataclass(frozen=True)
class Patterns:
    """Hands that need not be listed, such as Omaha's `AAxx`: those that match any of `options`.

    A hand matches an option if it has a different card from each of the option's sets.
    """

    options: tuple[tuple[CardSet, ...], ...]
