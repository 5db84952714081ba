"""A problem may be split into parts, whose tallies add up to its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.multisets import selection_counts
from cardodds.engine.graph.nodes import UNNAMED, Zones
from cardodds.engine.graph.problem import Problem, Start, Tally
from cardodds.engine.lower.query import Query
from cardodds.workers import Workers

Entry = tuple[tuple[int, ...], int]
"""A tally's keys, and their weight."""

Reader = Callable[[tuple[int, ...], int], Iterable[Entry]]
"""Turns a part's keys and weight into those that it stands for in the problem that it came from."""


class Counted(NamedTuple):
    """`deals` is the weight of every deal, whether or not it meets the conditions."""

    tally: Tally
    deals: int


Count = Callable[[Query], list[Counted]]
"""Counts a query, for each number of unnamed seats."""


class Part(NamedTuple):
    """`readers` lead back to the whole problem, the latest split first."""

    problem: Problem
    starts: tuple[Start, ...]
    readers: tuple[Reader, ...] = ()
    is_whole: bool = True

    def add(self, total: Tally, own: Tally) -> None:
        entries: Iterable[Entry] = own.items()
        for reader in self.readers:
            entries = [read for entry in entries for read in reader(*entry)]
        for keys, weight in entries:
            total[keys] += weight


@dataclass(frozen=True)
class Setting:
    """What a shortcut may need besides the problem. `sizes` pairs each pile with its cards.

    `budget` is the units of work that the count may take. Neither it nor the workers change what is
    found, so settings that differ only in those share what is cached.
    """

    deck: Deck
    sizes: tuple[tuple[Zones, int], ...]
    switches: Switches
    budget: float = field(compare=False)
    workers: Workers = field(compare=False)

    def size(self, zones: Zones) -> int:
        return sum(cards for pile, cards in self.sizes if pile & zones)


@lru_cache(maxsize=64)
def rough_size(problem: Problem) -> int:
    """How many deals there are, counting once those that no view of a pile tells apart."""
    piles = [*problem.piles, (UNNAMED, problem.seat_size)]
    return prod(
        selection_counts(problem.class_sizes(problem.classes(zones)), size)[size]
        for zones, size in piles
    )
