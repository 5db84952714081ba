"""All that is counted in one slab. This is the work that is spread over threads or a cluster."""

from collections.abc import Iterator
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.random import Generator

from cardodds.fairness.checks.across import AcrossTally
from cardodds.fairness.checks.battery import Battery, EventTally, Reader
from cardodds.fairness.checks.events import event_findings
from cardodds.fairness.checks.findings import Finding, Untested
from cardodds.fairness.checks.pack import single_cards
from cardodds.fairness.checks.repeats import RepeatTally
from cardodds.fairness.checks.slabs import Rows, Slab, columns_of
from cardodds.fairness.checks.standard import standard_of
from cardodds.fairness.checks.streets import StreetTally, open_streets, seen_before
from cardodds.fairness.checks.zones import ZoneTally
from cardodds.logs.deals import UNSEEN, Cards, Layout


@dataclass
class Tally:
    """One group's counts, all of them whole numbers. `zones` and `across` need logged zones."""

    zones: ZoneTally | None
    across: AcrossTally | None
    streets: dict[str, StreetTally]
    repeats: RepeatTally
    events: list[EventTally]

    @property
    def deals(self) -> int:
        return self.repeats.deals

    def add(self, later: "Tally") -> None:
        if self.zones and later.zones:
            self.zones.add(later.zones)
        if self.across and later.across:
            self.across.add(later.across)
        for street, tally in later.streets.items():
            self.streets[street].add(tally)
        self.repeats.add(later.repeats)
        for events, more in zip(self.events, later.events, strict=True):
            events.add(more)

    def findings(
        self, group: Layout, battery: Battery, most_players: int, only_asked: bool
    ) -> Iterator[Finding]:
        """Every check but the search for repeats, which a monitor carries from run to run."""
        if self.zones:
            yield from self.zones.findings(group)
        for street, tally in self.streets.items():
            yield from tally.findings(group, street, most_players)
        if self.across:
            yield from self.across.findings(group)
        elif self.zones:
            yield Untested("one deal against the next", "the game is not reshuffled for each deal")
        for (probe, lowered), events in zip(battery.lowered.items(), self.events, strict=True):
            if probe.asked or not only_asked:
                yield from event_findings(probe, lowered, events, group)


def tally_slab(job: tuple[Slab, list[Battery]]) -> list[Tally]:
    """A tally for each of the slab's groups, given a battery for each."""
    slab, batteries = job
    # The cards are the seed, so the same slab gives the same tally on any worker.
    rng = np.random.default_rng(crc32(np.ascontiguousarray(slab.run.cards).data))
    singles = single_cards(slab.run.cards, slab.game, rng)
    pairs = zip(slab.groups, batteries, strict=True)
    return [_tally(slab, group, battery, singles, rng) for group, battery in pairs]


def _tally(slab: Slab, group: Layout, battery: Battery, singles: Cards, rng: Generator) -> Tally:
    game, rows = slab.game, slab.groups[group]

    def dealt(zones: tuple[str, ...], rows: Rows) -> Cards:
        """These zones' cards, with a row for each place and a column for each deal."""
        return singles.take(rows, axis=0).T.take(columns_of(game, zones), axis=0)

    zones = across = None
    if group.logged:
        cards = dealt(group.logged, rows)
        zones = ZoneTally.of(cards, group)
        if standard_of(game).reshuffled:
            before = dealt(group.logged, slab.previous[rows])
            # The deal before may be missing, or of another group that logs fewer zones.
            paired = (slab.previous[rows] >= 0) & (before != UNSEEN).all(axis=0)
            across = AcrossTally.of(
                before.compress(paired, axis=1), cards.compress(paired, axis=1), group
            )
    streets = {}
    for street in open_streets(group):
        reached = rows[dealt((street,), rows)[0] != UNSEEN]
        known = dealt(seen_before(group, street), reached)
        streets[street] = StreetTally.of(known, dealt((street,), reached), game)
    events = Reader(battery, slab, group).tallies(singles, rng)
    repeats = RepeatTally.of(slab.run.cards[rows], group)
    return Tally(zones, across, streets, repeats, events)
