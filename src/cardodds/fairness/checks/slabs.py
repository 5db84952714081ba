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
from cardodds.prose import counted

SLAB_ROWS = 2**16
MOST_REMEMBERED = 250_000
# Marks on each deal, kept among the log's own columns. A monitor's state saves them by these names.
TABLE = "#table"
PLAYERS = "#players"
GROUP = "#group"

Rows = NDArray[np.intp]


def widest(game: Game) -> Layout:
    """Room for any table. In this layout, deals to all table sizes can share one order."""
    return Layout(game, game.seats.most, ())


def group_of(layout: Layout) -> Layout:
    """The layout that deals are judged under. The number of hidden seats changes no chance."""
    logged = tuple(zone for zone in layout.zones if zone in layout.logged)
    players = layout.players if layout.all_seats_logged else layout.game.seats.most
    return Layout(layout.game, players, logged, layout.skipped)


def zone_name(game: Game, zone: str) -> str:
    seat = game.seat_index.get(zone)
    return game.seat_name(seat) if seat is not None and game.seats.names else zone


def group_title(group: Layout) -> str:
    """A monitor's state knows its groups by these titles, so their wording must not change."""
    game = group.game
    if not group.all_seats_logged:
        without = f", without {', '.join(group.skipped)}" if group.skipped else ""
        return f"{game.title}, {_known_cards(group)} only{without}"
    parts = [game.title]
    if game.seats.fewest < game.seats.most:
        parts.append(counted(group.players, "player"))
    if missing := [zone for zone in group.shown if zone not in group.seats]:
        parts.append(f"without {', '.join(missing)}")
    if streets := [zone for zone in group.seen_streets if zone not in group.logged]:
        parts.append(f"{streets[0]} onward if reached")
    return ", ".join(parts)


def _known_cards(group: Layout) -> str:
    logged = [zone_name(group.game, zone) for zone in group.logged]
    if logged == ["p1"]:
        return "the hero's cards"
    return ", ".join(logged) or "the board"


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
            for zone in {*layout.logged, *layout.seen_streets}:
                cards[:, wide.zones[zone]] = deals.zone(zone)
        every_fact = {"table": deals.labels["table"], **deals.facts}
        facts = {name: cells for name, cells in every_fact.items() if name in columns}
        facts[PLAYERS] = pl.Series(np.full(len(deals), layout.players, np.int16))
        facts[GROUP] = pl.Series(np.full(len(deals), list(self.sizes).index(group), np.int16))
        return replace(
            deals,
            layout=wide,
            cards=cards,
            extra_boards=deals.extra_boards[:, :0],
            labels=deals.labels.select("id", "record", "numeric_time", "former_key"),
            facts=facts,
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
    """Cuts batches into slabs. `history` has, for each game, each table's last `depth` deals."""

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
        """The fresh deals, led by the history of their tables. The history is then updated."""
        history = self.history.get(game.name, fresh.take(slice(0)))
        tables = fresh.facts[TABLE].unique().to_numpy()
        in_play = np.isin(history.facts[TABLE].to_numpy(), tables)
        lead = history.take(np.flatnonzero(in_play))
        idle = history.take(np.flatnonzero(~in_play))

        run = Run.concat([lead, fresh])
        previous = previous_rows(run.facts[TABLE].to_numpy())
        remembered = Run.concat([idle, run.take(self._latest(previous))])
        self.history[game.name] = remembered.take(slice(-MOST_REMEMBERED, None))

        groups = list(self.groups.sizes)
        numbers = fresh.facts[GROUP].to_numpy()
        rows = {groups[n]: len(lead) + np.flatnonzero(numbers == n) for n in np.unique(numbers)}
        return Slab(game, run, previous, rows)

    def _latest(self, previous: Rows) -> Rows:
        """The rows of the last `depth` deals at each table."""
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
    places = [place for zone in zones for place in range(spans[zone].start, spans[zone].stop)]
    return np.array(places, np.intp)
