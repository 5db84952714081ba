"""What a range is once it is read: listed hands with weights, or patterns of cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.cards.deck import CardSet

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
