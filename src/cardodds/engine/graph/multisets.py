"""The ways to take cards from classes of given sizes: count them, list them, index them."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import comb, prod

import numpy as np

from cardodds.engine.graph.nodes import Array, dtype_for

Sizes = tuple[int, ...]
_DIRECT_KEYS = 1 << 20
_HALF_KEYS = 1 << 21
_LISTED = 700_000
_CACHED_LIST = 20_000


def deals(cards: int, piles: Iterable[int]) -> int:
    """The ways to deal piles of these sizes from so many cards.

    >>> deals(52, [2, 3])
    25989600
    """
    ways = 1
    for size in piles:
        ways *= comb(cards, size)
        cards -= size
    return ways


def convolve(a: Sequence[int], b: Sequence[int], most: int) -> list[int]:
    """The product of two polynomials, up to the power `most`."""
    result = [0] * (most + 1)
    for i, x in enumerate(a[: most + 1]):
        if not x:
            continue
        for j, y in enumerate(b[: most + 1 - i]):
            result[i + j] += x * y
    return result


@lru_cache(maxsize=4096)
def selection_counts(sizes: Sizes, most: int) -> tuple[int, ...]:
    """How many different selections there are of 0, 1, ... `most` cards.

    >>> selection_counts((4,) * 13, 3)  # By ranks alone, there are 455 flops.
    (1, 13, 91, 455)
    """
    counts = [1] + [0] * most
    for size in sizes:
        # This class gives 0 to `size` cards, so each new count sums a window of the old ones.
        window = 0
        spread = []
        for taken, count in enumerate(counts):
            window += count
            if taken > size:
                window -= counts[taken - size - 1]
            spread.append(window)
        counts = spread
    return tuple(counts)


def selections(sizes: Sizes, total: int) -> Array:
    """Every selection of `total` cards: a row for each class, a column for each selection."""
    if selection_counts(sizes, total)[total] <= _CACHED_LIST:
        return _cached_selections(sizes, total)
    return _selections(sizes, total)


def _selections(sizes: Sizes, total: int) -> Array:
    dtype = dtype_for(max(sizes, default=0))
    if total > sum(sizes):
        return np.zeros((len(sizes), 0), dtype)
    if not total or len(sizes) == 1:
        return np.full((len(sizes), 1), total, dtype)
    middle = len(sizes) // 2
    first, second = sizes[:middle], sizes[middle:]
    splits = range(max(0, total - sum(second)), min(total, sum(first)) + 1)
    parts = [cross(selections(first, n), selections(second, total - n)) for n in splits]
    return np.concatenate(parts, axis=1, dtype=dtype)


_cached_selections = lru_cache(maxsize=2048)(_selections)


def cross(first: Array, second: Array) -> Array:
    """Each column of the first above each column of the second."""
    above = np.repeat(first, second.shape[1], axis=1)
    below = np.tile(second, first.shape[1])
    return np.concatenate([above, below])


def weigh(counts: Array, weights: Sequence[int], dtype: np.dtype[np.generic]) -> Array:
    """Each selection's sum of its classes' weights, in a type that holds the partial sums."""
    result = np.zeros(counts.shape[1], dtype)
    for row, weight in zip(counts, weights, strict=True):
        if weight:
            result += row if weight == 1 else row.astype(dtype) * weight
    return result


class MultisetIndex:
    """Additive keys for selections of up to `most` cards, and a small table's row for each key.

    A key has a digit for each class. Where that makes too many keys for a table, the low digits
    give an offset and the high digits a position after it. `is_listed` is false where even the
    selections are too many, and keys can only be decoded.
    """

    def __init__(self, sizes: Sizes, most: int) -> None:
        self.sizes = sizes = tuple(min(size, most) for size in sizes)
        self.most = most
        digits = [size + 1 for size in sizes]
        self.is_direct = prod(digits) <= _DIRECT_KEYS
        self._split = len(sizes) if self.is_direct else (len(sizes) + 1) // 2
        self._shift = (prod(digits[: self._split]) - 1).bit_length()
        low_units = [prod(digits[:i]) for i in range(self._split)]
        high_units = [prod(digits[self._split : i]) for i in range(self._split, len(sizes))]
        self.weights = (*low_units, *(unit << self._shift for unit in high_units))
        fits = max(1 << self._shift, prod(digits[self._split :])) <= _HALF_KEYS
        self.is_listed = fits and sum(selection_counts(sizes, most)) <= _LISTED

    def listed(self) -> Array:
        """Every selection, as `selections` lays them out."""
        low, high = self.sizes[: self._split], self.sizes[self._split :]
        lows = [selections(low, n) for n in range(self.most + 1)]
        highs = np.concatenate([selections(high, n) for n in range(self.most + 1)], axis=1)
        # The highs run from fewest cards to most, so those that fit beside a low come first.
        fitting = np.cumsum(selection_counts(high, self.most))[::-1]
        parts = [cross(some, highs[:, :end]) for some, end in zip(lows, fitting, strict=True)]
        return np.concatenate(parts, axis=1)

    def keys(self, counts: Array) -> Array:
        return weigh(counts, self.weights, np.dtype(np.int64))

    def table(self, values: Array) -> Array:
        """From a value for each listed selection, on the last axis, a table that `rows` indexes."""
        if not self.is_direct:
            return values
        table = np.zeros((*values.shape[:-1], 1 << self._shift), values.dtype)
        table[..., self.keys(self.listed())] = values
        return table

    def rows(self, keys: Array) -> Array:
        if self.is_direct:
            return keys
        shift, offsets, positions = self.halves
        low = np.bitwise_and(keys, (1 << shift) - 1, dtype=np.intp)
        rows: Array = offsets.take(low, mode="clip")
        rows += positions.take(np.right_shift(keys, shift, dtype=np.intp), mode="clip")
        return rows

    @cached_property
    def halves(self) -> tuple[int, Array, Array]:
        """The bits of the low digits, the offset for each value of them, and the positions."""
        if self.is_direct:
            return self._shift, np.arange(1 << self._shift), np.zeros(1, np.intp)
        keys = self.keys(self.listed())
        high, low = np.divmod(keys, 1 << self._shift)
        offsets = np.zeros(1 << self._shift, np.intp)
        offsets[low[high == 0]] = np.flatnonzero(high == 0)
        positions = np.zeros(high.max() + 1, np.intp)
        positions[high[low == 0]] = np.flatnonzero(low == 0)
        return self._shift, offsets, positions

    def decode(self, keys: Array) -> Array:
        """The selections that have these keys."""
        wide = keys.ravel().astype(dtype_for(2 * self.weights[-1] * (self.sizes[-1] + 1)))
        low, high = wide % (1 << self._shift), wide >> self._shift
        digits = []
        for i, (weight, size) in enumerate(zip(self.weights, self.sizes, strict=True)):
            from_here = low // weight if i < self._split else high // (weight >> self._shift)
            digits.append(from_here % (size + 1))
        return np.array(digits, np.int16)


multiset_index = lru_cache(maxsize=32)(MultisetIndex)
