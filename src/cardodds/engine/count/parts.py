"""A problem may be split into parts, whose tallies add up to its own."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import prod
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.multisets import selection_counts
from cardodds.engine.graph.nodes import UNNAMED, Zones
from cardodds.engine.graph.problem import Problem, Start, Tally
from cardodds.workers import Workers

Entry = tuple[tuple[int, ...], int]
"""A tally's keys, and their weight."""

Reader = Callable[[tuple[int, ...], int], Iterable[Entry]]
"""Turns a part's keys and weight into those that it stands for in the problem that it came from."""


class Counted(NamedTuple):
    """`deals` is the weight of every deal, whether or not it meets the conditions."""

    tally: Tally
    deals: int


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


class Setting(NamedTuple):
    """What a shortcut may need besides the problem. `sizes` pairs each pile with its cards."""

    deck: Deck
    sizes: tuple[tuple[Zones, int], ...]
    switches: Switches

    def size(self, zones: Zones) -> int:
        return sum(cards for pile, cards in self.sizes if pile & zones)


class Job(NamedTuple):
    """A count's setting, the units of work that it may take, and who does them."""

    setting: Setting
    budget: float
    workers: Workers


@lru_cache(maxsize=64)
def rough_size(problem: Problem) -> int:
    """How many deals there are, counting once those that no view of a pile tells apart."""
    piles = [*problem.piles, (UNNAMED, problem.seat_size)]
    return prod(
        selection_counts(problem.class_sizes(problem.classes(zones)), size)[size]
        for zones, size in piles
    )
