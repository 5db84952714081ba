"""Deals in the order dealt, cut into slabs that any worker can tally alone.

A slab carries the deals that came before its own at their tables, so no pair of neighbours is lost
at a cut. The cuts fall at the same deals however many workers there are.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.logs.deals import UNSEEN, Cards, Deals, Layout
from cardodds.logs.shards import Chunk
from cardodds.render.figures import counted

SLAB_ROWS = 2**16
MOST_REMEMBERED = 250_000
TABLE, PLAYERS, GROUP = "#table", "#players", "#group"

Rows = NDArray[np.intp]


def widest(game: Game) -> Layout:
    """Room for any table. In this layout, deals to all table sizes can share one order."""
    return Layout(game, game.seats.most, ())


def group_of(layout: Layout) -> Layout:
    """The layout that deals are judged under. The number of hidden seats changes no chance."""
    logged = tuple(zone for zone in layout.zones if zone in layout.logged)
    players = layout.players if layout.all_seats_logged else layout.game.seats.most
    return Layout(layout.game, players, logged)


def zone_name(game: Game, zone: str) -> str:
    seat = game.seat_index.get(zone)
    return game.seat_name(seat) if seat is not None and game.seats.names else zone


def group_title(group: Layout) -> str:
    game = group.game
    logged = [zone_name(game, zone) for zone in group.logged]
    if not group.all_seats_logged:
        known = "the hero's cards" if logged == ["p1"] else ", ".join(logged) or "the board"
        return f"{game.title}, {known} only"
    size = f", {counted(group.players, 'players')}" * (game.seats.fewest < game.seats.most)
    missing = [zone for zone in group.shown if zone not in group.seats]
    streets = [zone for zone in group.streets if zone not in group.logged]
    title = game.title + size + f", without {', '.join(missing)}" * bool(missing)
    return title + (f", {streets[0]} onward if reached" if streets else "")


@dataclass
class Groups:
    """The groups met so far, numbered, with how many deals each has at each table size."""

    sizes: dict[Layout, Counter[int]] = field(default_factory=dict)

    def merged(self, chunk: Chunk, columns: Collection[str]) -> Iterator[Deals]:
        """A batch for each game, in the order of the file, with only the wanted columns."""
        games: dict[str, list[Deals]] = {}
        for deals in chunk:
            games.setdefault(deals.layout.name, []).append(self._widened(deals, columns))
        for batches in games.values():
            deals = Deals.concat(batches)
            if len(batches) > 1:
                deals = deals.take(np.argsort(deals.labels["record"].to_numpy(), kind="stable"))
            yield deals

    def _widened(self, deals: Deals, columns: Collection[str]) -> Deals:
        """Cards that were shown by choice are dropped here, so that no check can read them."""
        layout, wide, group = deals.layout, widest(deals.game), group_of(deals.layout)
        self.sizes.setdefault(group, Counter())[layout.players] += len(deals)
        cards = deals.cards
        if layout.shown or layout.players < wide.players:
            cards = np.full((len(deals), wide.width), UNSEEN, np.int16)
            for zone in {*layout.logged, *layout.streets}:
                cards[:, wide.zones[zone]] = deals.zone(zone)
        facts = {"table": deals.labels["table"], **deals.facts}
        marks = {PLAYERS: layout.players, GROUP: list(self.sizes).index(group)}
        return replace(
            deals,
            layout=wide,
            cards=cards,
            extra_boards=deals.extra_boards[:, :0],
            labels=deals.labels.select("id", "record"),
            facts={name: facts[name] for name in facts if name in columns}
            | {name: pl.Series(np.full(len(deals), n, np.int16)) for name, n in marks.items()},
        )


@dataclass(frozen=True, eq=False)
class Run:
    """Deals of one game, in its `widest` layout. `facts` has their columns and marks."""

    cards: Cards
    facts: pl.DataFrame

    def __len__(self) -> int:
        return len(self.cards)

    def take(self, rows: Rows | slice) -> "Run":
        return Run(self.cards[rows], self.facts[rows])

    @staticmethod
    def of(deals: Deals, by_table: bool) -> "Run":
        tables = deals.table if by_table else np.zeros_like(deals.table)
        return Run(deals.cards, pl.DataFrame({TABLE: tables, **deals.facts}))

    @staticmethod
    def concat(runs: Sequence["Run"]) -> "Run":
        facts = pl.concat([run.facts for run in runs], how="diagonal", rechunk=True)
        return Run(np.concatenate([run.cards for run in runs]), facts)


@dataclass(frozen=True, eq=False)
class Slab:
    """`previous` is the row of each row's deal before, or -1. Only rows in `groups` are tallied."""

    game: Game
    run: Run
    previous: Rows
    groups: dict[Layout, Rows]


def previous_rows(tables: NDArray[Any]) -> Rows:
    """For each row, the last earlier row at its table, or -1.

    >>> previous_rows(np.array([7, 8, 7, 7, 8])).tolist()
    [-1, -1, 0, 2, 1]
    """
    order = np.argsort(tables, kind="stable")
    previous = np.full(len(tables), -1, np.intp)
    follows = tables[order[1:]] == tables[order[:-1]]
    previous[order[1:][follows]] = order[:-1][follows]
    return previous


@dataclass
class Cutter:
    """`history` has, for each game, the last `depth` deals at each table."""

    groups: Groups
    by_table: bool
    depth: int
    history: dict[str, Run] = field(default_factory=dict)

    def slabs(self, batches: Iterable[Deals]) -> Iterator[Slab]:
        waiting: dict[str, tuple[Game, list[Run]]] = {}
        for deals in batches:
            game, runs = waiting.setdefault(deals.layout.name, (deals.game, []))
            runs.append(Run.of(deals, self.by_table))
            if sum(map(len, runs)) >= SLAB_ROWS:
                run = Run.concat(runs)
                whole = len(run) - len(run) % SLAB_ROWS
                for start in range(0, whole, SLAB_ROWS):
                    yield self._slab(game, run.take(slice(start, start + SLAB_ROWS)))
                runs[:] = [run.take(slice(whole, None))]
        for game, runs in waiting.values():
            if sum(map(len, runs)):
                yield self._slab(game, Run.concat(runs))

    def _slab(self, game: Game, fresh: Run) -> Slab:
        old = self.history.get(game.name, fresh.take(slice(0)))
        met = np.isin(old.facts[TABLE].to_numpy(), fresh.facts[TABLE].unique().to_numpy())
        run = Run.concat([old.take(np.flatnonzero(met)), fresh])
        previous = previous_rows(run.facts[TABLE].to_numpy())
        kept = Run.concat([old.take(np.flatnonzero(~met)), run.take(self._latest(previous))])
        self.history[game.name] = kept.take(slice(-MOST_REMEMBERED, None))
        codes, known = fresh.facts[GROUP].to_numpy(), list(self.groups.sizes)
        rows = {known[c]: met.sum() + np.flatnonzero(codes == c) for c in np.unique(codes)}
        return Slab(game, run, previous, rows)

    def _latest(self, previous: Rows) -> Rows:
        followed = np.zeros(len(previous), np.bool_)
        followed[previous[previous >= 0]] = True
        layers = [np.flatnonzero(~followed)]
        while len(layers) < self.depth:
            earlier = previous[layers[-1]]
            layers.append(earlier[earlier >= 0])
        return np.sort(np.concatenate(layers))


@lru_cache(maxsize=64)
def columns_of(game: Game, zones: tuple[str, ...]) -> Rows:
    """Where these zones' cards are in a run."""
    spans = widest(game).zones
    return np.array([i for z in zones for i in range(spans[z].start, spans[z].stop)], np.intp)
