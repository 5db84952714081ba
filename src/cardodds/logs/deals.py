"""A batch of logged deals, column by column. `reading.read_chunks` streams these from files."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.errors import OptionError, check_whole
from cardodds.logs.cells import read_numbers

UNSEEN = -1
STREETS = ("flop", "turn", "river")
LABELS = pl.Schema(
    {
        "id": pl.String,
        "table": pl.String,
        "numeric_time": pl.String,
        "file": pl.String,
        "line": pl.Int64,
        "record": pl.Int64,
        "occasion": pl.String,
        "former_key": pl.UInt64,
    }
)

Cards = NDArray[np.int16]
Keys = NDArray[np.uint64]
Mask = NDArray[np.bool_]
Times = NDArray[np.datetime64]

_ARRAYS = ("cards", "hero", "key", "table", "time")


@dataclass(frozen=True)
class Layout:
    """What the deals of one batch share. Deals of equal layouts can be pooled.

    Zones have the names of `Game.layout`: `p1`, `p2`, ..., then the game's own. The `logged`
    zones are known in every deal, whatever cards they hold. Any other seat is seen only when it
    is shown by choice, and any other street only when the play reaches it.

    The `skipped` streets are those that the log leaves out, though it has a later one.
    """

    game: Game = field(compare=False, repr=False)
    players: int
    logged: tuple[str, ...]
    skipped: tuple[str, ...] = ()
    name: str = field(init=False)

    def __post_init__(self) -> None:
        # Games compare by identity, which does not survive the trip to another process.
        object.__setattr__(self, "name", self.game.name)

    @cached_property
    def zones(self) -> dict[str, slice]:
        """The columns of `Deals.cards` that each zone takes."""
        zones, start = {}, 0
        for zone, size in self.game.layout(self.players).items():
            zones[zone] = slice(start, start + size)
            start += size
        return zones

    @property
    def width(self) -> int:
        return sum(self.game.layout(self.players).values())

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.zones)[: self.players]

    @property
    def streets(self) -> tuple[str, ...]:
        """The zones that are turned up in the course of play, in order."""
        return tuple(zone for zone in STREETS if zone in self.zones)

    @property
    def seen_streets(self) -> tuple[str, ...]:
        """The streets that the log has whenever the play reaches them."""
        return tuple(street for street in self.streets if street not in self.skipped)

    @property
    def shown(self) -> tuple[str, ...]:
        """The zones seen by choice alone: never to be tested, nor used as a condition."""
        return tuple(zone for zone in self.zones if zone not in self.logged + self.seen_streets)

    @property
    def all_seats_logged(self) -> bool:
        return set(self.seats) <= set(self.logged)


@dataclass(frozen=True, eq=False)
class Deals:
    """Every array and frame has one row for each deal.

    cards: indexes into the game's deck, in the order logged. A zone is whole, or all `UNSEEN`.
    extra_boards: (deal, run, card) for hands run twice or more. It holds only the cards that the
        later runs add, each in its place on the board.
    hero: whether `p1` is the log's owner. The owner is always `p1`, as in questions.
    key: the same for a deal and its copy in any other export, and in every run and release.
    table: equal for deals at one table, and 0 where the log names none.
    time: microseconds, in UTC where the zone is known; NaT where the log gives no date.
    labels: `id`, `table`, `file` and a `numeric_time` as text, the `line` in that file, and
        `record`, which numbers the records that were read together. An `occasion` tells apart
        the hands of sites that number each game's from 1. `numeric_time` also holds a time of day
        that has no date. A `former_key` is one that a monitor may have saved in place of `key`.
    facts: the log's other columns as text, named in lower case; null where empty.
    """

    layout: Layout
    cards: Cards
    extra_boards: Cards
    hero: Mask
    key: Keys
    table: Keys
    time: Times
    labels: pl.DataFrame
    facts: dict[str, pl.Series]

    def __len__(self) -> int:
        return len(self.cards)

    @property
    def game(self) -> Game:
        return self.layout.game

    @cached_property
    def order(self) -> NDArray[np.float64]:
        """Numbers that sort the deals by their dates or numeric times; NaN with neither."""
        numbers = read_numbers(self.labels["numeric_time"])
        return np.where(np.isnat(self.time), numbers, self.time.view(np.int64))

    def zone(self, name: str) -> Cards:
        """The cards of a zone by any of its names: `p1`, `hero`, `north`, `flop`, `board`."""
        if name in self.game.unions:
            return np.hstack([self.zone(part) for part in self.game.unions[name]])
        if name in self.game.seat_index:
            name = f"p{self.game.seat_index[name] + 1}"
        return self.cards[:, self.layout.zones[name]]

    def seen(self, name: str) -> Mask:
        """The deals in which all of a zone is known."""
        return np.asarray((self.zone(name) != UNSEEN).all(axis=1))

    def numbers(self, fact: str) -> NDArray[np.float64]:
        """A fact as numbers: yes and true are 1, no and false 0, and blanks or other text NaN."""
        return read_numbers(self.facts[fact]) if fact in self.facts else np.full(len(self), np.nan)

    def take(self, rows: NDArray[Any] | slice) -> "Deals":
        """The deals picked by a slice, a mask or row numbers."""
        if not isinstance(rows, slice) and rows.dtype == np.bool_:
            if rows.all():
                return self
            rows = np.flatnonzero(rows)
        return replace(
            self,
            **{name: getattr(self, name)[rows] for name in (*_ARRAYS, "extra_boards")},
            labels=self.labels[rows],
            facts={name: column[rows] for name, column in self.facts.items()},
        )

    @staticmethod
    def concat(batches: Sequence["Deals"]) -> "Deals":
        """Batches of one layout, end to end."""
        if len(batches) == 1:
            return batches[0]
        runs = max(batch.extra_boards.shape[1] for batch in batches)
        names = dict.fromkeys(name for batch in batches for name in batch.facts)
        arrays: dict[str, Any] = {
            name: np.concatenate([getattr(batch, name) for batch in batches]) for name in _ARRAYS
        }
        boards = [_with_runs(batch.extra_boards, runs) for batch in batches]
        return replace(
            batches[0],
            **arrays,
            extra_boards=np.concatenate(boards),
            labels=pl.concat([batch.labels for batch in batches], rechunk=True),
            facts={name: pl.concat([batch._fact(name) for batch in batches]) for name in names},
        )

    def _fact(self, name: str) -> pl.Series:
        return self.facts.get(name, no_text(len(self))).alias(name)


def table_size(game: Game, players: int | None) -> int:
    """The game's default, or `players` if the game can seat that many."""
    check_whole("--players", players)
    if players is None:
        return game.seats.default
    if not game.seats.fewest <= players <= game.seats.most:
        raise OptionError(f"{seating(game)}, not {players}")
    return players


def seating(game: Game) -> str:
    """How many the game seats, as the start of a sentence."""
    fewest, most = game.seats.fewest, game.seats.most
    span = f"{fewest} to {most}" if fewest < most else most
    return f"{game.title} has {span} players"


def _with_runs(boards: Cards, runs: int) -> Cards:
    return np.pad(boards, ((0, 0), (0, runs - boards.shape[1]), (0, 0)), constant_values=UNSEEN)


def no_text(rows: int) -> pl.Series:
    return pl.Series(dtype=pl.String).extend_constant(None, rows)


def no_times(rows: int) -> Times:
    return np.full(rows, np.datetime64("NaT", "us"))


def no_boards(rows: int, layout: Layout) -> Cards:
    return np.empty((rows, 0, sum(layout.game.zones[zone] for zone in layout.streets)), np.int16)
