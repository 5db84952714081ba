"""The small functions that built-ins look their answers up in."""

from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from cardodds.engine.graph.nodes import Array, dtype_for
from cardodds.engine.hands.strength import straight_windows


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


RUN, STRAIGHT_RANKS, OPEN_ENDED = range(3)


@dataclass(frozen=True)
class OfRanks:
    """A function of which ranks are present, given as a bit for each."""

    function: int
    ranks: int
    ace_low: bool
    cost = 1

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, 1 if self.function == OPEN_ENDED else self.ranks

    def __call__(self, present: Array) -> Array:
        table: Array = _sequence_tables(self.ranks, self.ace_low)[self.function]
        return table.take(present, mode="clip")


@lru_cache(maxsize=8)
def _sequence_tables(ranks: int, ace_low: bool) -> Array:
    present = np.arange(1 << ranks)
    line = present << 1 | present >> (ranks - 1) if ace_low else present
    run = np.zeros_like(present)
    for _ in range(ranks):
        run += line > 0
        line = line & line >> 1
    straights = [[1 << r - 1 for r in window] for window, _ in straight_windows(ranks, ace_low)]
    windows = [sum(bits) for bits in straights]
    never = np.zeros(len(present), bool)
    straight = reduce(np.logical_or, (present & w == w for w in windows), never)
    completing = sum(straight[present | 1 << rank].astype(int) for rank in range(ranks))
    inner = [sum(bits[1:]) for bits in straights[:-1]]
    open_ended = reduce(np.logical_or, (present & four == four for four in inner), never)
    return np.array([run, completing * ~straight, open_ended & ~straight], np.int8)
