"""The same deal twice: the mark of a generator with too few seeds."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np
from scipy import special

from cardodds.fairness.checks.findings import Check, times
from cardodds.fairness.checks.slabs import widest
from cardodds.fairness.checks.streets import open_streets
from cardodds.logs.cells import zone_keys
from cardodds.logs.deals import UNSEEN, Cards, Keys, Layout

# One deal entered twice is far likelier a slip in the log than a fault in the shuffle.
FORGIVEN = 1
_COMMONEST = 1e-6
_KEY_CLASH = 2.0**-64


def _views(group: Layout) -> dict[str, tuple[tuple[str, ...], float]]:
    """The zones that are compared, and at most the chance that two fair deals agree in them all."""
    views = {"repeated deals": group.logged}
    if streets := open_streets(group):
        views["repeated deals with the whole board"] = group.logged + streets
    chances = {name: (zones, _chance_alike(group, zones)) for name, zones in views.items()}
    return {name: view for name, view in chances.items() if view[1] <= _COMMONEST}


def _chance_alike(group: Layout, zones: tuple[str, ...]) -> float:
    live, sizes = group.game.live, group.game.layout(group.players)
    left, ways = sum(live), 1
    for zone in zones:
        left, ways = left - sizes[zone], ways * comb(left, sizes[zone])
    alike = min(prod(map(factorial, live)), max(live) ** (sum(live) - left), ways)
    return float(alike / ways) + _KEY_CLASH


class Repeats(NamedTuple):
    seen: int
    expected: float
    deals: int


@dataclass
class RepeatTally:
    """A key for each deal. `deals` counts those whose board was not seen too, which errs safe."""

    deals: int
    keys: dict[str, list[Keys]]

    @staticmethod
    def of(cards: Cards, group: Layout) -> "RepeatTally":
        spans, keys = widest(group.game).zones, {}
        for name, (zones, _) in _views(group).items():
            found = np.zeros(len(cards), np.uint64)
            for zone in zones:
                found += zone_keys(cards[:, spans[zone]], zone)
            keys[name] = [found[cards[:, spans[zones[-1]].start] != UNSEEN]]
        return RepeatTally(len(cards), keys)

    def add(self, later: "RepeatTally") -> None:
        self.deals += later.deals
        for name, keys in later.keys.items():
            self.keys[name] += keys

    def chances(self, group: Layout) -> dict[str, float]:
        return {name: chance for name, (_, chance) in _views(group).items()}


def count_repeats(parts: list[Keys], deals: int, chance: float) -> Repeats:
    keys = np.concatenate(parts)
    keys.sort()
    load = deals * chance
    # Once deals have filled much of the space, a repeat has fewer new deals to be a repeat of.
    expected = (deals - 1) * load / 2 if load < 1e-4 else deals + np.expm1(-load) / chance
    return Repeats(int((keys[1:] == keys[:-1]).sum()), float(expected), deals)


def repeat_check(name: str, found: Repeats) -> Check:
    blamed = found.seen - FORGIVEN
    p = float(special.gammainc(blamed, found.expected)) if blamed > 0 else 1.0
    return Check(name, "repeats", found.deals, p, detail=times(found.seen, found.expected))


def all_repeats(tally: RepeatTally, group: Layout) -> Iterator[tuple[str, Repeats]]:
    for name, chance in tally.chances(group).items():
        if sum(map(len, tally.keys[name])) > 1:
            yield name, count_repeats(tally.keys[name], tally.deals, chance)
