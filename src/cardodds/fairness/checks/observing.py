"""Put the probes to a slab's deals. The engine evaluates them, from the trees that it counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.random import Generator

from cardodds.engine.graph.algebra import least
from cardodds.engine.graph.measures import pile_bits
from cardodds.engine.graph.nodes import Array, Node, Op, ordered
from cardodds.engine.lower.lowering import Lowering
from cardodds.engine.lower.query import Query, lower_with
from cardodds.engine.sample.observing import Observer, tally_of
from cardodds.errors import LimitError
from cardodds.fairness.checks.columns import column_values
from cardodds.fairness.checks.pack import kinds_of
from cardodds.fairness.checks.probes import Probe, redeals
from cardodds.fairness.checks.slabs import PLAYERS, Rows, Slab, columns_of, widest
from cardodds.fairness.checks.splitting import Parted, parts_of
from cardodds.fairness.checks.streaks import Streak
from cardodds.fairness.checks.streets import seen_before
from cardodds.logs.deals import UNSEEN, Cards, Layout, Mask

MOST_OUTCOMES = 200_000


@dataclass
class EventTally:
    """Deals by the query's keys, and then by its context or by how the redeals went.

    A redealt deal counts once for each value among its streets. Its key ends with how many streets
    meet the condition and have the real one's `by`, how many of those have the value, and whether
    the real one has.
    """

    counts: Counter[tuple[int, ...]] = field(default_factory=Counter)
    streaks: tuple[Streak, Streak] = (Streak(), Streak())

    def add(self, later: "EventTally") -> None:
        self.counts.update(later.counts)
        self.streaks = (
            self.streaks[0].then(later.streaks[0]),
            self.streaks[1].then(later.streaks[1]),
        )
        if len(self.counts) > MOST_OUTCOMES:
            raise LimitError(f"a check has over the limit of {MOST_OUTCOMES:,} different outcomes")


@dataclass(frozen=True)
class Lowered:
    """`outputs` are the condition, the query's keys, and the halves of each part of the context."""

    probe: Probe
    query: Query
    outputs: tuple[Node, ...]


@dataclass(frozen=True)
class Battery:
    """A group's probes, lowered together so that they share their work."""

    probes: tuple[Lowered, ...]
    outside: dict[Node, Any]

    @staticmethod
    @lru_cache(maxsize=32)
    def of(probes: tuple[Probe, ...], group: Layout) -> "Battery":
        lowering, lowered = Lowering(group.game, range(group.players)), []
        for probe in probes:
            lowering.faults = ()
            query = lower_with(lowering, probe.question)
            parts = () if probe.street else Parted.of(probe.question).context
            context = [half for part in parts for half in lowering.ratio(part, ())]
            lowered.append(Lowered(probe, query, (least(query.given), *query.keys, *context)))
        return Battery(tuple(lowered), lowering.outside)


class Reader:
    """Reads one group's deals in one slab."""

    def __init__(self, battery: Battery, slab: Slab, group: Layout) -> None:
        self._battery, self._slab, self._group = battery, slab, group
        self._bits, self._spans = pile_bits(group.game), widest(group.game).zones
        self._inputs: dict[Node, tuple[Array, Mask]] = {}

    def tallies(self, singles: Cards, rng: Generator) -> list[EventTally]:
        """`singles` are the slab's cards with their copies told apart."""
        probes = self._battery.probes
        tallies: dict[int, EventTally] = {}
        for street in dict.fromkeys(each.probe.street for each in probes):
            picked = {i: each for i, each in enumerate(probes) if each.probe.street == street}
            some = list(picked.values())
            found = self._redealt(some, street, singles, rng) if street else self._counted(some)
            tallies.update(zip(picked, found, strict=True))
        return [tallies[i] for i in range(len(probes))]

    def _counted(self, probes: list[Lowered]) -> list[EventTally]:
        rows, tallies = self._slab.groups[self._group], []
        nodes = _nodes_of(probes)
        values = self._values(self._observer(nodes), self._slab.run.cards[rows], rows)
        for each in probes:
            given, *keys = (values[node] for node in each.outputs)
            tally = EventTally(tally_of(keys, (given != 0) & self._usable(each)[rows]))
            if each.probe.streaks:
                hits = np.broadcast_to(values[each.query.value[0]] != 0, len(rows))
                tally.streaks = Streak.of(hits), Streak.of(~hits)
            tallies.append(tally)
        return tallies

    def _redealt(
        self, probes: list[Lowered], street: str, singles: Cards, rng: Generator
    ) -> list[EventTally]:
        rows, span = self._slab.groups[self._group], self._spans[street]
        rows = rows[singles[rows, span.start] != UNSEEN]
        if not len(rows):
            return [EventTally() for _ in probes]
        cards, observer = self._slab.run.cards[rows], self._observer(_nodes_of(probes))
        runs = [self._values(observer, cards, rows)]
        for other in self._other_streets(singles[rows], street, rng):
            cards[:, span] = other
            runs.append(self._values(observer, cards, rows))
        tallies = []
        for each in probes:
            given, *keys = (
                np.stack([np.broadcast_to(run[node], len(rows)) for run in runs])
                for node in each.outputs
            )
            met = (given != 0) & (given[0] != 0) & self._usable(each)[rows]
            tallies.append(EventTally(_among_redeals(keys, met, 1 + len(each.query.by))))
        return tallies

    def _other_streets(self, singles: Cards, street: str, rng: Generator) -> list[Cards]:
        """Streets that were as likely as the real one, which share no card with it."""
        game, count = self._group.game, redeals(self._group, street)
        kinds, zones = kinds_of(game), (*seen_before(self._group, street), street)
        order = rng.random((len(singles), len(kinds)), np.float32)
        np.put_along_axis(order, singles[:, columns_of(game, zones)], 2, axis=1)
        drawn = np.argsort(order, axis=1, kind="stable")[:, : count * game.zones[street]]
        return np.split(kinds[drawn], count, axis=1)

    def _observer(self, nodes: list[Node]) -> Observer:
        piles = ((self._bits[zone], span.stop - span.start) for zone, span in self._spans.items())
        return _observer(tuple(nodes), tuple(piles))

    def _values(self, observer: Observer, cards: Cards, rows: Rows | slice) -> dict[Node, Array]:
        nodes = observer.program.outputs
        dealt = {self._bits[zone]: cards[:, self._spans[zone]].T for zone in self._zones(nodes)}
        outside = {
            node: self._input(node)[0][rows]
            for node in observer.program.inputs
            if node.op is Op.INPUT
        }
        contiguous = {pile: np.ascontiguousarray(places) for pile, places in dealt.items()}
        return dict(zip(nodes, observer.run(contiguous, outside), strict=True))

    def _zones(self, nodes: Sequence[Node]) -> list[str]:
        return [zone for zone, bit in self._bits.items() if any(n.zones & bit for n in nodes)]

    def _input(self, node: Node) -> tuple[Array, Mask]:
        """A column, or a value in the deal before, for each row; and where it is known."""
        if node not in self._inputs:
            run, source = self._slab.run, self._battery.outside[node]
            if isinstance(source, Node):
                found = self._values(self._observer([source]), run.cards, slice(None))[source]
                known = self._known([source])
                for zone in self._zones([source]):
                    known &= run.cards[:, self._spans[zone].start] != UNSEEN
                previous = self._slab.previous
                known = known[previous] & (previous >= 0)
                values = np.where(known, np.broadcast_to(found, len(run))[previous], node.low)
            else:
                values, known = column_values(run.facts, source)
            self._inputs[node] = values.astype(node.dtype), known
        return self._inputs[node]

    def _known(self, nodes: Sequence[Node]) -> Mask:
        known = np.ones(len(self._slab.run), np.bool_)
        for node in _inputs_of(tuple(nodes)):
            known &= self._input(node)[1]
        return known

    def _usable(self, lowered: Lowered) -> Mask:
        """Where all that it reads from the log is known, and `players` were as many before."""
        usable = self._known(lowered.outputs)
        earlier = (
            e for p in parts_of(lowered.probe.question) for e in p.walk() if e.op == "previous"
        )
        if any(part.op in ("seats", "fold") for expr in earlier for part in expr.walk()):
            players = self._slab.run.facts[PLAYERS].to_numpy()
            usable &= (players == players[self._slab.previous]) | (not self._group.all_seats_logged)
        return usable


@lru_cache(maxsize=256)
def _observer(nodes: tuple[Node, ...], piles: tuple[tuple[int, int], ...]) -> Observer:
    return Observer(nodes, dict(piles))


def _nodes_of(probes: Sequence[Lowered]) -> list[Node]:
    return list(dict.fromkeys(node for each in probes for node in each.outputs))


@lru_cache(maxsize=1024)
def _inputs_of(nodes: tuple[Node, ...]) -> list[Node]:
    return [node for node in ordered(nodes) if node.op is Op.INPUT]


def _among_redeals(keys: list[Array], met: Mask, value_from: int) -> Counter[tuple[int, ...]]:
    """Arrays are (street, deal), the real street first."""
    for key in keys[1:value_from]:
        met = met & (key == key[0])
    hits, first = np.zeros(met.shape, np.int8), met.copy()
    for street in range(len(met)):
        same = met[street] & np.logical_and.reduce(
            [key == key[street] for key in keys[value_from:]]
        )
        hits += same
        first[street + 1 :] &= ~same[street + 1 :]
    sizes = np.broadcast_to(met.sum(axis=0, dtype=np.int8), met.shape)
    real = np.broadcast_to((np.arange(len(met)) == 0).astype(np.int8)[:, None], met.shape)
    return tally_of([array.ravel() for array in (*keys, sizes, hits, real)], first.ravel())
