"""The same deal twice: the mark of a generator with too few seeds."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np
from scipy import special

from cardodds.fairness.checks.findings import Cells, Check, times
from cardodds.fairness.checks.slabs import widest
from cardodds.fairness.checks.streets import open_streets
from cardodds.logs.cells import zone_keys
from cardodds.logs.deals import UNSEEN, Cards, Keys, Layout

# One deal entered twice is far likelier a slip in the log than a fault in the shuffle.
FORGIVEN = 1
# Where two fair deals agree more often than this, a repeat says nothing of seeds.
_COMMONEST = 1e-6
_KEY_CLASH = 2.0**-64


class _View(NamedTuple):
    """The zones that are compared, and at most the chance that two fair deals agree in them all."""

    zones: tuple[str, ...]
    chance: float


def _views(group: Layout) -> dict[str, _View]:
    compared = {"repeated deals": group.logged}
    if streets := open_streets(group):
        compared["repeated deals with the whole board"] = group.logged + streets
    views = {name: _View(zones, _chance_alike(group, zones)) for name, zones in compared.items()}
    return {name: view for name, view in views.items() if view.chance <= _COMMONEST}


def _chance_alike(group: Layout, zones: tuple[str, ...]) -> float:
    copies = group.game.live
    sizes = group.game.layout(group.players)
    dealt = 0
    ways = 1
    for zone in zones:
        ways *= comb(sum(copies) - dealt, sizes[zone])
        dealt += sizes[zone]
    # Deals that only swap copies of a card look alike. Each of these is a bound on how many do.
    alike = min(prod(map(factorial, copies)), max(copies) ** dealt, ways)
    return float(alike / ways) + _KEY_CLASH


class Repeats(NamedTuple):
    seen: int
    expected: float
    deals: int

    def cells(self) -> Cells:
        """As one count, with a trial for each pair of deals."""
        pairs = max(1, comb(self.deals, 2))
        return Cells.of([""], pairs, [max(0, self.seen - FORGIVEN)], self.expected / pairs)


@dataclass
class RepeatTally:
    """A key for each deal. `deals` counts those whose board was not seen too, which errs safe."""

    deals: int
    keys: dict[str, list[Keys]]

    @staticmethod
    def of(cards: Cards, group: Layout) -> "RepeatTally":
        spans = widest(group.game).zones
        keys = {}
        for name, view in _views(group).items():
            deal_keys = np.zeros(len(cards), np.uint64)
            for zone in view.zones:
                deal_keys += zone_keys(cards[:, spans[zone]], zone)
            reached_last = cards[:, spans[view.zones[-1]].start] != UNSEEN
            keys[name] = [deal_keys[reached_last]]
        return RepeatTally(len(cards), keys)

    def add(self, later: "RepeatTally") -> None:
        self.deals += later.deals
        for name, keys in later.keys.items():
            self.keys[name] += keys

    def chances(self, group: Layout) -> dict[str, float]:
        return {name: view.chance for name, view in _views(group).items()}


def count_repeats(parts: list[Keys], deals: int, chance: float) -> Repeats:
    keys = np.concatenate(parts)
    keys.sort()
    load = deals * chance
    # Once deals have filled much of the space, a repeat has fewer new deals to be a repeat of.
    expected = (deals - 1) * load / 2 if load < 1e-4 else deals + np.expm1(-load) / chance
    seen = int((keys[1:] == keys[:-1]).sum())
    return Repeats(seen, float(expected), deals)


def repeat_check(name: str, found: Repeats) -> Check:
    blamed = found.seen - FORGIVEN
    # This is the Poisson chance of `blamed` or more.
    p = float(special.gammainc(blamed, found.expected)) if blamed > 0 else 1.0
    detail = times(found.seen, found.expected)
    return Check(name, "repeats", found.deals, p, detail=detail, cells=found.cells())


def all_repeats(tally: RepeatTally, group: Layout) -> Iterator[tuple[str, Repeats]]:
    for name, chance in tally.chances(group).items():
        if sum(map(len, tally.keys[name])) > 1:
            yield name, count_repeats(tally.keys[name], tally.deals, chance)
