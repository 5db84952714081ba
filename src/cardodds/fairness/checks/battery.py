"""Put a group's probes to a slab's deals, and tally what they come to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

import numpy as np
from numpy.random import Generator

from cardodds.errors import LimitError
from cardodds.fairness.checks.bands import Bands, EveryStreet
from cardodds.fairness.checks.columns import column_values
from cardodds.fairness.checks.pack import kinds_of
from cardodds.fairness.checks.probes import Probe, redeals
from cardodds.fairness.checks.slabs import PLAYERS, Slab, columns_of, widest
from cardodds.fairness.checks.splitting import Parted, subtrees
from cardodds.fairness.checks.streaks import Streak
from cardodds.fairness.checks.streets import seen_before
from cardodds.language.tree import Expr, Question
from cardodds.logs.deals import UNSEEN, Cards, Layout, Mask
from cardodds.solving.observing import Codes, Dealt, Lowered, Observation, Panel

MOST_OUTCOMES = 200_000


@dataclass
class EventTally:
    """One probe's deals, counted by their codes.

    A redealt deal counts once for each value among its streets. Its code ends with three marks:
    how many streets meet the condition and have the real one's `by`, how many of those have the
    value, and whether the real one has. A banded probe also has `bands`, for some deals or all.
    """

    counts: Counter[tuple[int, ...]] = field(default_factory=Counter)
    bands: Bands = field(default_factory=Counter)
    hit_streak: Streak = field(default_factory=Streak)
    miss_streak: Streak = field(default_factory=Streak)

    def add(self, later: "EventTally") -> None:
        self.counts.update(later.counts)
        self.bands.update(later.bands)
        self.hit_streak = self.hit_streak.then(later.hit_streak)
        self.miss_streak = self.miss_streak.then(later.miss_streak)
        if len(self.counts) > MOST_OUTCOMES:
            raise LimitError(f"a check has over the limit of {MOST_OUTCOMES:,} different outcomes")


@dataclass(frozen=True)
class Battery:
    """A group's probes, lowered together so that they share their work."""

    panel: Panel
    lowered: dict[Probe, Lowered]

    @staticmethod
    @lru_cache(maxsize=32)
    def of(probes: tuple[Probe, ...], group: Layout) -> "Battery":
        questions = [(probe.question, _context(probe)) for probe in probes]
        panel = Panel(group.game, group.players, questions)
        return Battery(panel, dict(zip(probes, panel.questions, strict=True)))


def _context(probe: Probe) -> tuple[Expr, ...]:
    """What must be noted in each deal for its chance to be counted. Redeals need none."""
    return () if probe.street and not probe.banded else Parted.of(probe.question).context


class Reader:
    """Reads one group's deals in one slab."""

    def __init__(self, battery: Battery, slab: Slab, group: Layout) -> None:
        self._lowered = battery.lowered
        self._slab = slab
        self._group = group
        self._spans = widest(group.game).zones
        column = partial(column_values, slab.run.facts)
        dealt = Dealt(slab.run.cards, self._spans, slab.previous, column)
        self._observation = Observation(battery.panel, dealt)

    def tallies(self, singles: Cards, rng: Generator) -> list[EventTally]:
        """A tally for each probe. `singles` are the slab's cards with their copies told apart."""
        by_street: dict[str | None, list[Probe]] = {}
        for probe in self._lowered:
            by_street.setdefault(probe.street, []).append(probe)
        tallies: dict[Probe, EventTally] = {}
        for street, probes in by_street.items():
            if street:
                tallies |= self._redealt(probes, street, singles, rng)
            else:
                tallies |= self._as_dealt(probes)
        return [tallies[probe] for probe in self._lowered]

    def _as_dealt(self, probes: Sequence[Probe]) -> dict[Probe, EventTally]:
        rows = self._slab.groups[self._group]
        found = self._observation.codes([self._lowered[probe] for probe in probes], rows)
        tallies = {}
        for probe, codes in zip(probes, found, strict=True):
            tally = EventTally(codes.tally(codes.met & self._usable(probe)[rows]))
            if probe.streaks:
                hits = codes.value[0] != 0
                tally.hit_streak = Streak.of(hits)
                tally.miss_streak = Streak.of(~hits)
            tallies[probe] = tally
        return tallies

    def _redealt(
        self, probes: Sequence[Probe], street: str, singles: Cards, rng: Generator
    ) -> dict[Probe, EventTally]:
        """Ask each probe of the real street, and again with each other street in its place."""
        span = self._spans[street]
        rows = self._slab.groups[self._group]
        reached = rows[singles[rows, span.start] != UNSEEN]
        if not len(reached):
            return {probe: EventTally() for probe in probes}
        questions = [self._lowered[probe] for probe in probes]
        cards = self._slab.run.cards[reached]
        runs = [self._observation.codes(questions, reached, cards)]
        for other in self._other_streets(singles[reached], street, rng):
            cards[:, span] = other
            runs.append(self._observation.codes(questions, reached, cards))
        every_street = EveryStreet(self._observation, self._slab, singles, self._group, street)
        tallies = {}
        for index, probe in enumerate(probes):
            codes = Codes.stacked([run[index] for run in runs])
            usable = self._usable(probe)[reached]
            tallies[probe] = EventTally(_among_redeals(codes, usable))
            if probe.banded and len(counted := reached[codes.met[0] & usable]):
                tallies[probe].bands = every_street.bands(questions[index], counted)
        return tallies

    def _other_streets(self, singles: Cards, street: str, rng: Generator) -> list[Cards]:
        """Streets that were as likely as the real one, which share no card with it."""
        game = self._group.game
        kinds = kinds_of(game)
        seen = singles[:, columns_of(game, (*seen_before(self._group, street), street))]
        # Sorting by random numbers below 1 shuffles the deck, and a 2 sends a seen card to the end.
        order = rng.random((len(singles), len(kinds)), np.float32)
        np.put_along_axis(order, seen, 2, axis=1)
        count = redeals(self._group, street)
        drawn = np.argsort(order, axis=1, kind="stable")[:, : count * game.zones[street]]
        return np.split(kinds[drawn], count, axis=1)

    def _usable(self, probe: Probe) -> Mask:
        """The deals in which all that the probe reads from the log is known."""
        usable = self._observation.inputs_known(self._lowered[probe].nodes)
        if self._group.all_seats_logged and _reads_earlier_table(probe.question):
            # The probe was lowered for this table size, so the deal before must have it too.
            players = self._slab.run.facts[PLAYERS].to_numpy()
            usable &= players == players[self._slab.previous]
        return usable


def _reads_earlier_table(question: Question) -> bool:
    """Whether it goes over the seats of an earlier deal."""
    earlier = [expr for expr in subtrees(question) if expr.op == "previous"]
    return any(part.op in ("seats", "fold") for expr in earlier for part in expr.walk())


def _among_redeals(codes: Codes, usable: Mask) -> Counter[tuple[int, ...]]:
    """The counts of an `EventTally`. Arrays are (street, deal), with the real street first."""
    # A street is compared if it and the real one both meet the condition, under the same key.
    compared = codes.met & codes.met[0] & usable
    for part in codes.by:
        compared &= part == part[0]
    with_same_value = np.zeros(compared.shape, np.int8)
    first_with_value = compared.copy()
    for street in range(len(compared)):
        parts_agree = [part == part[street] for part in codes.value]
        same = compared[street] & np.logical_and.reduce(parts_agree)
        with_same_value += same
        first_with_value[street + 1 :] &= ~same[street + 1 :]
    streets = np.broadcast_to(compared.sum(axis=0, dtype=np.int8), compared.shape)
    is_real = np.zeros(compared.shape, np.int8)
    is_real[0] = 1
    return codes.tally(first_with_value, streets, with_same_value, is_real)
