"""From a frame of text to batches of deals. Every format's records are judged here, and alike."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.logs.cells import are_rounded, plain_labels, text_keys
from cardodds.logs.deals import (
    LABELS,
    STREETS,
    UNSEEN,
    Cards,
    Deals,
    Keys,
    Layout,
    Mask,
    Times,
    no_boards,
    no_text,
    seating,
)
from cardodds.logs.identity import card_keys, cards_tell, deal_keys
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.grid import Grid, read_grid
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.survey import Habits, Survey, habits_of, row_sizes, split_by_game
from cardodds.logs.readers.times import TimeColumn, read_times
from cardodds.logs.readers.zones import overdealt, parts_of, read_cell

_RECORD = "#record"
_MOST_RUNS = 10


def read_rows(frame: pl.DataFrame, found: Survey, options: Options, ledger: Ledger) -> list[Deals]:
    """The frame's deals, a batch for each layout. All its other rows go in the ledger."""
    frame = frame.with_columns(pl.int_range(pl.len()).alias(_RECORD))
    batches: list[Deals] = []
    problems: dict[int, str] = {}
    for name, rows in split_by_game(frame, found):
        part = frame if len(rows) == len(frame) else frame[rows]
        if game := found.game or options.game_called(name):
            grid = read_grid(part, game)
            batches += _batches(grid, found, options, ledger)
            problems |= {int(rows[row]): reason for row, reason in grid.problems.items()}
        elif name:
            ledger.variants[name[:40]] += len(rows)
        else:
            reasons = part[col.PROBLEM].fill_null("the row names no game")
            problems |= zip(rows.tolist(), reasons, strict=True)
    damaged = sorted(problems)
    places = frame.select(col.FILE, col.LINE)[damaged].iter_rows()
    for row, (file, line) in zip(damaged, places, strict=True):
        ledger.skip(file, line, problems[row])
    return batches


def _batches(grid: Grid, found: Survey, options: Options, ledger: Ledger) -> Iterator[Deals]:
    habits = found.habits.get(grid.game.name) or habits_of(grid, found.sized, options)
    dealt = grid.any_card()
    sizes = _sizes(grid, found, habits, dealt)
    logged = _logged(grid, habits, sizes, dealt)
    if not options.keep_empty:
        ledger.empty += int((grid.sound() & ~dealt).sum())
    wanted = np.flatnonzero(grid.sound() & (dealt | options.keep_empty))
    # One number for each layout: the table size, and then a bit for each zone that is logged.
    kinds = sizes.copy()
    for mask in logged.values():
        kinds = 2 * kinds + mask
    _, firsts = np.unique(kinds[wanted], return_index=True)
    for first in wanted[np.sort(firsts)]:
        zones = tuple(zone for zone, mask in logged.items() if mask[first])
        layout = Layout(grid.game, int(sizes[first]), zones, habits.skipped)
        deals = _deals(grid, wanted[kinds[wanted] == kinds[first]], layout, found, ledger)
        if len(deals):
            yield deals


def _sizes(grid: Grid, found: Survey, habits: Habits, dealt: Mask) -> NDArray[np.int64]:
    """Each row's table size. Rows that the game cannot seat are damaged."""
    seats = grid.game.seats
    stated = row_sizes(grid, found.sized, habits)
    sizes = np.clip(stated, seats.fewest, seats.most).astype(np.int64)
    grid.reject(dealt & (sizes != stated), seating(grid.game))
    for zone, cards in (*grid.zones.items(), *grid.shown.items()):
        if zone in grid.game.seat_index:
            beyond = (cards[:, 0] != UNSEEN) & (grid.game.seat_index[zone] >= sizes)
            grid.reject(beyond, f"{zone} has cards, and the table has no such seat")
    return sizes


def _logged(grid: Grid, habits: Habits, sizes: NDArray[np.int64], dealt: Mask) -> dict[str, Mask]:
    """For each zone, the rows in which it is logged. Those that lack it are damaged."""
    game, logged = grid.game, {}
    for zone in game.layout(int(sizes.max(initial=0))):
        if habits.logged is None:
            logged[zone] = grid.filled(zone) & (zone not in STREETS)
        elif zone in habits.logged:
            at_the_table = sizes > game.seat_index.get(zone, -1)  # Always, if it is no seat.
            logged[zone] = dealt & at_the_table
            grid.reject(logged[zone] & ~grid.filled(zone), f"{zone} is empty")
        elif zone == "p1":
            logged[zone] = grid.hero
    streets = [zone for zone in STREETS if zone in game.zones and zone not in habits.skipped]
    for earlier, later in pairwise(streets):
        grid.reject(grid.seen(later) & ~grid.seen(earlier), f"there is a {later} and no {earlier}")
    return logged


def _deals(
    grid: Grid, rows: NDArray[np.int64], layout: Layout, found: Survey, ledger: Ledger
) -> Deals:
    """The deals of one layout, less those that the deck could not have dealt."""
    picked = slice(None) if len(rows) == len(grid) else rows
    frame = grid.frame[picked]
    cards = _cards(grid, picked, len(rows), layout)
    extra, problems = _extra_boards(_text(frame, col.EXTRA_BOARDS), cards, layout)
    every = np.hstack([cards, extra.reshape(len(rows), -1)]) if extra.size else cards
    problems |= overdealt(every, layout.game)
    ids, tables = plain_labels(_text(frame, col.ID)), plain_labels(_text(frame, col.TABLE))
    times = read_times(_text(frame, col.TIME), found.day_first, found.counts_days, frame[col.FILE])
    _note_bad_times(frame, times, ledger)
    table = text_keys(tables)
    rounded = are_rounded(ids)
    _note_rounded_ids(frame, rounded, ledger)
    id_keys = text_keys(ids)
    id_keys[rounded] = 0
    key = deal_keys(card_keys(cards, layout), id_keys, table, times.stamps)
    if col.KEY in frame.columns:
        stated = frame[col.KEY].str.strip_chars_start("kK").cast(pl.UInt64, strict=False)
        key = np.where(stated.is_null().to_numpy(), key, stated.fill_null(0).to_numpy())
    written = _text(frame, col.PLAIN_TIME if col.PLAIN_TIME in frame.columns else col.TIME)
    labels = {
        "id": ids,
        "table": tables,
        "numeric_time": written.set(pl.Series(~times.is_number & ~times.is_clock), None),
        "file": frame[col.FILE],
        "line": frame[col.LINE],
        "record": frame[_RECORD],
        "occasion": _text(frame, col.OCCASION),
        "former_key": _former_keys(frame, cards, layout, ids, table, times.stamps, found),
    }
    facts = {
        name: _text(frame, name)
        for name in frame.columns
        if _is_fact(frame[name], layout.game, found)
    }
    deals = Deals(
        layout=layout,
        cards=np.ascontiguousarray(cards),
        extra_boards=extra,
        hero=grid.hero[picked],
        key=key,
        table=table,
        time=times.moments,
        labels=pl.DataFrame(labels, LABELS),
        facts=facts,
    )
    grid.problems |= {int(rows[row]): reason for row, reason in problems.items()}
    return deals.take(grid.sound()[rows])


def _former_keys(
    frame: pl.DataFrame,
    cards: Cards,
    layout: Layout,
    ids: pl.Series,
    table: Keys,
    stamps: Times,
    found: Survey,
) -> pl.Series:
    """Keys as monitors saved them while columns were not joined and rounded ids were trusted."""
    joined = [n.removeprefix(col.JOINED) for n in frame.columns if n.startswith(col.JOINED)]
    rounded = are_rounded(ids)
    if not joined and col.CLOCK not in frame.columns and not rounded.any():
        return no_text(len(frame)).cast(pl.UInt64)
    cards = cards.copy()
    for name in joined:
        for zone in parts_of(name, layout.game).keys() & layout.zones.keys():
            cards[:, layout.zones[zone]] = UNSEEN
    if col.CLOCK in frame.columns:
        stamps = read_times(_text(frame, col.CLOCK), found.day_first, files=frame[col.FILE]).stamps
    keys = deal_keys(card_keys(cards, layout), text_keys(ids), table, stamps)
    # With a rounded id and few cards, such a key would match new deals too.
    is_shared = rounded & (not cards_tell(layout))
    return pl.Series(keys).set(pl.Series(is_shared | (keys == 0)), None)


def _cards(grid: Grid, picked: NDArray[np.int64] | slice, count: int, layout: Layout) -> Cards:
    """The picked rows' zones side by side. Shown cards fill what the zones' own columns do not."""
    cards = np.full((count, layout.width), UNSEEN, np.int16, order="F")
    for zone, columns in layout.zones.items():
        if zone in grid.zones:
            cards[:, columns] = grid.zones[zone][picked]
        if zone in grid.shown:
            unseen = cards[:, columns] == UNSEEN
            np.copyto(cards[:, columns], grid.shown[zone][picked], where=unseen)
    return cards


def _text(frame: pl.DataFrame, name: str) -> pl.Series:
    """A column, less the apostrophe that kept a cell from being run as a formula."""
    if name not in frame.columns:
        return no_text(len(frame))
    cells = frame[name]
    return cells.str.replace(r"^'([-=+@])", "$1") if cells.str.starts_with("'").any() else cells


def _is_fact(cells: pl.Series, game: Game, found: Survey) -> bool:
    name = cells.name
    if name == col.GAME:
        return found.game is not None  # The column names no games, so it says something else.
    if name == col.PLAYERS:
        return not found.sized
    if name in col.RESERVED or name.startswith("#") or parts_of(name, game):
        return False
    # In a log of several games, the other games' zones are empty.
    return found.game is not None or bool(cells.count())


def _note_rounded_ids(frame: pl.DataFrame, rounded: Mask, ledger: Ledger) -> None:
    if not rounded.any():
        return
    for file in frame[col.FILE].filter(rounded).unique(maintain_order=True):
        ledger.note(
            f"{file}: a spreadsheet has rounded its ids to numbers with E+, so they name no deal. "
            "Those rows were kept, as rows with no id. To keep the ids, format the column as text."
        )


def _note_bad_times(frame: pl.DataFrame, times: TimeColumn, ledger: Ledger) -> None:
    if col.TIME not in frame.columns:
        return
    for zone in times.unknown_zones:
        ledger.note(f"The time zone {zone} is not known, so its times are taken as written.")
    if times.is_clock.any():
        ledger.note(
            f"{frame[col.FILE][int(times.is_clock.argmax())]}: a time of day with no date cannot "
            "put deals in order. Such deals keep their place in the file."
        )
    should_be_dates = frame[col.TIME].is_not_null().to_numpy() & ~times.is_number & ~times.is_clock
    bad = should_be_dates & np.isnat(times.moments)
    if bad.any():
        row = frame.row(int(bad.argmax()), named=True)
        ledger.note(
            f"{row[col.FILE]}, line {row[col.LINE]}: {row[col.TIME][:40]!r} is not a time. "
            "Such deals keep their place in the file."
        )


def _extra_boards(cells: pl.Series, cards: Cards, layout: Layout) -> tuple[Cards, dict[int, str]]:
    """Cells of whole boards with `|` between them, as the cards that each adds to the first."""
    boards, problems = no_boards(len(cells), layout), {}
    if not cells.count() or "board" not in layout.game.unions:
        return boards, {}
    rows = cells.is_not_null().arg_true()
    texts = [text.split("|")[:_MOST_RUNS] for text in cells.gather(rows)]
    boards = np.full((len(cells), max(map(len, texts)), boards.shape[2]), UNSEEN, np.int16)
    for row, runs in zip(rows, texts, strict=True):
        for run, text in enumerate(runs):
            board = read_cell(text, "board", layout.game)
            if isinstance(board, str):
                problems[row] = board
                continue
            for street in layout.streets:
                first = cards[row, layout.zones[street]]
                start = layout.zones[street].start - layout.zones[layout.streets[0]].start
                own = board[start : start + len(first)]
                if set(own) != set(first.tolist()):
                    boards[row, run, start : start + len(own)] = own
    return boards, problems
