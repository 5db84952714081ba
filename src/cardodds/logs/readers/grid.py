"""One game's rows of a frame, read into cards but not yet judged."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.logs.cells import read_numbers
from cardodds.logs.deals import UNSEEN, Cards, Mask
from cardodds.logs.readers.columns import HERO, PLAYERS, PROBLEM, SHOWN
from cardodds.logs.readers.zones import Problems, card_counts, parts_of, read_column


@dataclass
class Grid:
    """`zones` has what the zones' own columns hold, and `shown` what `shown_cards` does."""

    game: Game
    frame: pl.DataFrame
    zones: dict[str, Cards]
    shown: dict[str, Cards]
    hero: Mask
    problems: Problems

    def __len__(self) -> int:
        return len(self.frame)

    def filled(self, zone: str) -> Mask:
        if zone not in self.zones:
            return np.zeros(len(self), np.bool_)
        return np.asarray(self.zones[zone][:, 0] != UNSEEN)

    def seen(self, zone: str) -> Mask:
        """The rows that have the zone, in its own column or among the shown cards."""
        if zone not in self.shown:
            return self.filled(zone)
        return np.asarray(self.filled(zone) | (self.shown[zone][:, 0] != UNSEEN))

    def any_card(self) -> Mask:
        found = np.zeros(len(self), np.bool_)
        for cards in (*self.zones.values(), *self.shown.values()):
            found |= cards[:, 0] != UNSEEN
        return found

    def sound(self) -> Mask:
        sound = np.ones(len(self), np.bool_)
        sound[list(self.problems)] = False
        return sound

    def reject(self, rows: Mask, reason: str) -> None:
        for row in np.flatnonzero(rows).tolist():
            self.problems.setdefault(row, reason)

    def last_seat(self) -> NDArray[np.int64]:
        """The highest seat whose column is filled, counting from 1."""
        last = np.zeros(len(self), np.int64)
        for seat in range(1, self.game.seats.most + 1):
            if f"p{seat}" in self.zones:
                last[self.filled(f"p{seat}")] = seat
        return last

    def stated_sizes(self) -> NDArray[np.float64]:
        """The `players` column; NaN where it is empty, and -1 where it is not a number."""
        if PLAYERS not in self.frame.columns:
            return np.full(len(self), np.nan)
        cells = self.frame[PLAYERS]
        sizes = np.nan_to_num(read_numbers(cells), nan=-1)
        return np.where(cells.is_null().to_numpy(), np.nan, sizes)


def read_grid(frame: pl.DataFrame, game: Game) -> Grid:
    damaged = frame[PROBLEM].is_not_null().arg_true()
    problems = dict(zip(damaged, frame[PROBLEM].gather(damaged), strict=True))
    no_hero = np.zeros(len(frame), np.bool_)
    grid = Grid(game, frame, zones={}, shown={}, hero=no_hero, problems=problems)
    for cells in frame.get_columns():
        if parts_of(cells.name, game):
            for zone, cards in read_column(cells, game, problems).items():
                _place(grid, zone, cards, cells.name)
        elif re.fullmatch(r"p[1-9]\d*", cells.name):
            grid.reject(cells.is_not_null().to_numpy(), f"{game.title} has no seat {cells.name}")
    if SHOWN in frame.columns:
        _read_shown(grid, frame[SHOWN])
    _complete(grid)
    return grid


def _place(grid: Grid, zone: str, cards: Cards, column: str) -> None:
    """Two columns may name one zone, as `board` and `flop` do."""
    filled = cards[:, 0] != UNSEEN
    if column == HERO:
        grid.hero = filled
    if zone in grid.zones:
        differ = (np.sort(cards) != np.sort(grid.zones[zone])).any(axis=1)
        grid.reject(
            filled & grid.filled(zone) & differ, f"two columns give different cards for {zone}"
        )
        cards = np.where(filled[:, None], cards, grid.zones[zone])
    grid.zones[zone] = cards


def _read_shown(grid: Grid, cells: pl.Series) -> None:
    """Cells such as `p2:AhKd p5:7c7d`."""
    cells = cells.str.to_lowercase()
    named = cells.str.extract_all(r"\w+:").explode().drop_nulls().unique().sort()
    grid.reject((~cells.str.contains(":")).fill_null(False).to_numpy(), f"{SHOWN} names no zone")
    for name in named.str.strip_suffix(":"):
        # A zone's cards run up to the next zone's name.
        found = cells.str.extract(rf"\b{name}:([^:]*?)(?:\s+\w+:|$)").alias(name)
        if parts_of(name, grid.game):
            grid.shown |= read_column(found, grid.game, grid.problems)
        else:
            grid.reject(found.is_not_null().to_numpy(), f"{SHOWN} names a zone that the game lacks")


def _complete(grid: Grid) -> None:
    """Where the whole deck is dealt, the one zone that a row leaves out holds what is left."""
    game = grid.game
    sizes = game.layout(game.seats.most)
    if game.seats.fewest < game.seats.most or sum(sizes.values()) != sum(game.live):
        return
    one_missing = np.sum([~grid.filled(zone) for zone in sizes], axis=0) == 1
    for zone, size in sizes.items():
        rows = np.flatnonzero(one_missing & ~grid.filled(zone) & grid.sound())
        if len(rows) and len(sizes) > 1:
            known = np.hstack([cards[rows] for cards in grid.zones.values()])
            cards = grid.zones.setdefault(zone, np.full((len(grid), size), UNSEEN, np.int16))
            cards[rows] = _cards_left(known, size, game)


def _cards_left(known: Cards, size: int, game: Game) -> Cards:
    """For each row, the first `size` cards of the deck that it does not hold."""
    copies_left = np.maximum(np.array(game.live) - card_counts(known, game), 0)
    # A row that has a card twice has too many left. It is refused later, for that card.
    running_total = np.minimum(copies_left.cumsum(axis=1), size)
    copies_taken = np.diff(running_total, prepend=0)
    decks = np.tile(np.arange(len(game.live), dtype=np.int16), len(known))
    return np.repeat(decks, copies_taken.ravel()).reshape(len(known), size)
