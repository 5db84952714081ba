"""The small functions that built-ins look their answers up in."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from math import comb

import numpy as np

from cardodds.cards.rankings import straight_windows
from cardodds.engine.graph.multisets import MultisetIndex, Sizes, multiset_index
from cardodds.engine.graph.nodes import Array, dtype_for


@dataclass(frozen=True)
class Listed:
    """The entries of a list."""

    entries: tuple[int, ...]
    cost = 1

    @property
    def bounds(self) -> tuple[int, int]:
        return min(self.entries), max(self.entries)

    def __call__(self, index: Array) -> Array:
        return np.array(self.entries, dtype_for(self.bounds[1])).take(index, mode="clip")


@dataclass(frozen=True)
class Digit:
    """One digit of a code: the code over `unit`, modulo `radix`."""

    unit: int
    radix: int
    bounds: tuple[int, int]
    cost = 1

    def __call__(self, code: Array) -> Array:
        quotient = code.astype(np.int32, copy=False) // self.unit
        # NumPy divides by a constant several times as fast as it takes a remainder.
        return quotient - quotient // self.radix * self.radix


@dataclass(frozen=True)
class InRange:
    """Whether a two-card key is one of a range's. No range can tell one suit from another."""

    keys: frozenset[int]
    bounds = (0, 1)
    cost = 1

    def __call__(self, key: Array) -> Array:
        return _members(self.keys).take(key, mode="clip")


@lru_cache(maxsize=64)
def _members(keys: frozenset[int]) -> Array:
    table = np.zeros(max(keys, default=0) + 2, np.int8)
    table[list(keys)] = 1
    return table


@dataclass(frozen=True)
class Subsets:
    """How many sets of up to `cards` cards add up to `total`, from a digit for each of `worths`."""

    worths: tuple[int, ...]
    sizes: Sizes
    cards: int
    total: int

    @property
    def index(self) -> MultisetIndex:
        return multiset_index(self.sizes, self.cards)

    @property
    def bounds(self) -> tuple[int, int]:
        # No such set is part of another, which by Sperner's theorem limits how many there are.
        return 0, comb(self.cards, self.cards // 2)

    @property
    def cost(self) -> float:
        return 3 if self.index.is_listed else self.total * sum(self.index.sizes)

    def __call__(self, keys: Array) -> Array:
        if not self.index.is_listed:
            return self._count(self.index.decode(keys)).reshape(keys.shape)
        return self._table.take(self.index.rows(keys), mode="clip")

    @cached_property
    def _table(self) -> Array:
        return self.index.table(self._count(self.index.listed()))

    def _count(self, counts: Array) -> Array:
        ways = np.zeros((self.total + 1, counts.shape[1]), dtype_for(self.bounds[1]))
        ways[0] = 1
        for worth, held in zip(self.worths, counts, strict=True):
            for copy in range(held.max(initial=0)):
                ways[worth:] += ways[:-worth] * (held > copy)
        reaching: Array = ways[-1]
        return reaching


class Sequence(IntEnum):
    RUN = 0
    STRAIGHT_RANKS = 1
    OPEN_ENDED = 2


@dataclass(frozen=True)
class OfRanks:
    """A function of which ranks are present, given as a bit for each.

    `straight` is the cards that make one.
    """

    function: Sequence
    ranks: int
    ace_low: bool
    straight: int
    cost = 1

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, 1 if self.function is Sequence.OPEN_ENDED else self.ranks

    def __call__(self, present: Array) -> Array:
        table: Array = _sequence_tables(self.ranks, self.ace_low, self.straight)[self.function]
        return table.take(present, mode="clip")


@lru_cache(maxsize=8)
def _sequence_tables(ranks: int, ace_low: bool, cards: int) -> Array:
    """A row for each `Sequence`, and a column for each set of ranks."""
    present = np.arange(1 << ranks)
    windows = [[1 << (r - 1) for r in window] for window in straight_windows(ranks, ace_low, cards)]
    straight = _holds_any(present, [sum(bits) for bits in windows])
    completing = sum(straight[present | 1 << rank].astype(int) for rank in range(ranks))
    # The top four of a straight are open at both ends, unless it is the highest straight.
    open_ended = _holds_any(present, [sum(bits[1:]) for bits in windows[:-1]])
    run = _longest_run(present, ranks, ace_low)
    return np.array([run, completing * ~straight, open_ended & ~straight], np.int8)


def _holds_any(present: Array, wanted: list[int]) -> Array:
    found = np.zeros(len(present), bool)
    for bits in wanted:
        found |= present & bits == bits
    return found


def _longest_run(present: Array, ranks: int, ace_low: bool) -> Array:
    line = (present << 1) | (present >> (ranks - 1)) if ace_low else present
    run = np.zeros_like(present)
    for _ in range(ranks):
        run += line > 0
        # Each round takes one card off every run.
        line = line & (line >> 1)
    return run
