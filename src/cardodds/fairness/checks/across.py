"""One deal against the next. Only these checks can see a deck reshuffled from its last order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import perm, sqrt

import numpy as np
from numpy.typing import NDArray

from cardodds.fairness.checks.findings import (
    TOO_FEW,
    Cells,
    Check,
    Finding,
    Untested,
    pearson_check,
    times,
)
from cardodds.fairness.checks.pack import THIN_DEALS, Counts, Split
from cardodds.fairness.checks.slabs import zone_name
from cardodds.fairness.checks.tails import Floats, Pearson, Sum
from cardodds.fairness.checks.zones import FEWEST_DEALS, split_of
from cardodds.logs.deals import Cards, Layout

_MOVES = "each card's zone against its last"
_STAYS = "cards in the same zone as last deal"
_REUNIONS = "pairs together again after last deal"
_SIMULATED = 20_000
_FEWEST_SIMULATED_HITS = 20

Origins = NDArray[np.int8]
"""For each place and deal, the zone that its card was in last deal. The stub is the last zone."""


def origins_of(before: Cards, dealt: Cards, split: Split) -> Origins:
    deals = dealt.shape[1]
    # One flat table holds the old zone of each card in each deal, a deck's length to a deal.
    starts = np.arange(deals) * split.size
    zones = np.full(deals * split.size, len(split.sizes), np.int8)
    for zone, places in enumerate(split.places):
        for place in places:
            zones[starts + before[place]] = zone
    return np.array([zones.take(starts + cards) for cards in dealt])


def _stays(origins: Origins, split: Split) -> Counts:
    """For each deal, the cards that kept their zone. The stub is left out, as no log shows it."""
    zones = np.repeat(np.arange(len(split.sizes), dtype=np.int8), split.sizes)
    return np.asarray((origins == zones[:, None]).sum(axis=0))


def _reunions(origins: Origins, split: Split) -> Counts:
    """For each deal, the pairs of cards that share a zone, and shared one last deal too."""
    # Give each place its own stub, so that two cards from the stub do not count.
    own = -1 - np.arange(len(origins), dtype=np.int16)[:, None]
    apart = np.where(origins == len(split.sizes), own, origins)
    counts = np.zeros(origins.shape[1], np.int32)
    for a, b in split.pairs:
        counts += apart[a] == apart[b]
    return counts.astype(np.int64)


@dataclass
class AcrossTally:
    """`moves` is (zone now, zone last deal), without the stub's row."""

    deals: int
    moves: Counts
    reunions: int

    @staticmethod
    def of(before: Cards, dealt: Cards, group: Layout) -> "AcrossTally":
        split = split_of(group)
        origins, zones = origins_of(before, dealt, split), len(split.with_stub)
        moves = [np.bincount(origins[at].ravel(), minlength=zones) for at in split.places]
        reunions = int(_reunions(origins, split).sum())
        return AcrossTally(dealt.shape[1], np.array(moves), reunions)

    def add(self, later: "AcrossTally") -> None:
        self.deals += later.deals
        self.moves += later.moves
        self.reunions += later.reunions

    def findings(self, group: Layout) -> Iterator[Finding]:
        split, n = split_of(group), self.deals
        if len(split.with_stub) < 2:
            return
        if n:
            cells = self._cells(group, split)
            p, detail = cells.farthest()
            yield Check("any one move between zones", "across", n, p, detail=detail, cells=cells)
        if n < FEWEST_DEALS:
            yield Untested("one deal against the next", f"{TOO_FEW} that follow one at their table")
            return
        if len(split.with_stub) > 2:
            statistic = float((_whitened(self.moves, n, split) ** 2).sum()) / n
            curve = _moves_law(split, thin=n < THIN_DEALS)
            yield pearson_check(_MOVES, "across", n, statistic, curve)
        totals = {_STAYS: int(np.trace(self.moves)), _REUNIONS: self.reunions}
        for name, (values, chances) in _laws(split).items():
            law = Sum(values, chances[None], np.array([n]))
            detail = times(totals[name], law.mean)
            yield Check(name, "across", n, law.p(totals[name]), detail=detail)

    def _cells(self, group: Layout, split: Split) -> Cells:
        """The cards of the smaller zone are drawn without replacement for the larger."""
        zones = [zone_name(group.game, zone) for zone in group.logged]
        sizes = np.array(split.sizes)
        trials, larger = np.minimum.outer(sizes, sizes), np.maximum.outer(sizes, sizes)
        hits, sources = self.moves[:, : len(zones)], [f"from {zone}" for zone in zones]
        return Cells.of(zones, self.deals * trials, hits, larger / split.size, sources)


def _whitened(moves: Counts, n: int, split: Split) -> Floats:
    """Moves (..., zone, last zone) of n deals, scaled so that their squares add to n X² (N-1)/N."""
    sizes = split.with_stub
    if len(sizes) > len(split.sizes):
        to_stub = n * sizes - moves.sum(axis=-2, keepdims=True)
        moves = np.concatenate([moves, to_stub], axis=-2)
    cells = np.outer(sizes, sizes)
    return np.asarray((moves - n * cells / split.size) * np.sqrt((split.size - 1) / cells))


@lru_cache(maxsize=16)
def _simulated_origins(split: Split) -> Origins:
    """By symmetry, the last deal may as well have been the deck in order."""
    zones = np.repeat(np.arange(len(split.with_stub), dtype=np.int8), split.with_stub)
    return zones[split.simulated(_SIMULATED)]


@lru_cache(maxsize=64)
def _moves_law(split: Split, thin: bool) -> Pearson:
    zones = np.arange(len(split.with_stub))
    freedom = (len(zones) - 1) ** 2
    if not thin:
        return Pearson(freedom)
    origins = _simulated_origins(split)[:, : _SIMULATED // 4]
    moves = np.stack([(origins[at, :, None] == zones).sum(axis=0) for at in split.places], axis=1)
    vectors = _whitened(moves, 1, split).reshape(len(moves), -1)
    return Pearson.simulated(freedom, vectors)


@lru_cache(maxsize=64)
def _laws(split: Split) -> dict[str, tuple[Floats, Floats]]:
    """One deal's count: its shape from simulation, moved to its exact mean and variance."""
    origins, laws = _simulated_origins(split), {}
    for name, counts, (mean, variance) in (
        (_STAYS, _stays(origins, split), _stay_moments(split)),
        (_REUNIONS, _reunions(origins, split), _reunion_moments(split)),
    ):
        values, tally = np.unique(counts, return_counts=True)
        # A count that hardly ever varies has no shape to measure, and is not checked.
        if _SIMULATED - tally.max() >= _FEWEST_SIMULATED_HITS:
            moved = mean + (values - counts.mean()) * sqrt(variance / counts.var())
            laws[name] = moved, tally / _SIMULATED
    return laws


def _stay_moments(split: Split) -> tuple[float, float]:
    """The mean and variance of one deal's stays."""
    squares = sum(size**2 for size in split.sizes)
    cubes = sum(size**3 for size in split.sizes)
    mean = squares / split.size
    variance = (squares - 2 * cubes / split.size + mean**2) / (split.size - 1)
    return mean, variance


def _reunion_moments(split: Split) -> tuple[float, float]:
    """The mean and variance of one deal's reunions."""
    chance = split.together
    pairs = len(split.pairs)
    # Two pairs of places are the same pair, or have one place in common, or have none.
    touching = sum(perm(size, 3) for size in split.sizes)
    apart = pairs**2 - pairs - touching
    mean = pairs * chance.pair
    mean_square = mean + touching * chance.triple + apart * chance.two_pairs
    return mean, mean_square - mean**2
