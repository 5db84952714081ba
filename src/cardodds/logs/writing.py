"""Batches of deals as a deal log: CSV, JSON Lines or Parquet."""

import gzip
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, cast

import numpy as np
import polars as pl

from cardodds.cards.deck import Deck
from cardodds.errors import OptionError
from cardodds.files import StrPath, as_path, atomic_output, check_output, spreadsheet_text
from cardodds.logs.cells import text_keys
from cardodds.logs.deals import UNSEEN, Cards, Deals
from cardodds.logs.identity import card_keys, deal_keys
from cardodds.logs.readers import columns as col

_FORMATS = {"": "csv", ".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".parquet": "parquet"}
_TIME_FORMAT = "%Y-%m-%d %H:%M:%S%.f"
_FIRST = (col.ID, col.TABLE, col.TIME, col.GAME, col.PLAYERS, col.HERO)
_LAST = (col.SHOWN, col.EXTRA_BOARDS, col.KEY)


def as_frame(deals: Deals) -> pl.DataFrame:
    """The deals as rows of a deal log that reads back to the same deals."""
    layout, game = deals.layout, deals.game
    columns = {
        col.ID: deals.labels["id"],
        col.TABLE: deals.labels["table"],
        col.TIME: _times(deals),
        col.GAME: pl.repeat(game.name, len(deals), eager=True),
        col.PLAYERS: pl.repeat(layout.players, len(deals), dtype=pl.Int64, eager=True),
    }
    cells = {zone: _spell(deals.zone(zone), game.deck) for zone in layout.zones}
    names = dict(zip(layout.seats, game.seats.names, strict=False))
    for zone in cells:
        if zone == "p1" and deals.hero.any():
            hero = pl.Series(deals.hero)
            columns[col.HERO] = cells[zone].set(~hero, None)
            cells[zone] = cells[zone].set(hero, None)
        if zone not in layout.shown:
            columns[names.get(zone, zone).lower()] = cells[zone]
    columns |= deals.facts
    if len(layout.logged) < len(layout.zones):
        shown = [f"{zone}:" + cells[zone] for zone in layout.shown]
        columns[col.SHOWN] = _joined(shown, " ", len(deals))
    if deals.extra_boards.size:
        columns[col.EXTRA_BOARDS] = _extra_boards(deals)
    # A key is written only where reading the row back would not give it.
    ids = text_keys(columns[col.ID])
    implied = deals.key == deal_keys(card_keys(deals.cards, layout), ids, deals.table, deals.time)
    if not implied.all():
        # The letter keeps a spreadsheet from rounding the number.
        keys = "k" + pl.Series(deals.key).cast(pl.String)
        columns[col.KEY] = keys.set(pl.Series(implied), None)
    return pl.DataFrame(columns)


def _times(deals: Deals) -> pl.Series:
    """Dates, or text if any time has no date: that is written as it was read."""
    dates, numbers = pl.Series(deals.time), deals.labels["numeric_time"]
    if not numbers.count():
        return dates
    return numbers.fill_null(dates.dt.to_string(_TIME_FORMAT))


def _spell(cards: Cards, deck: Deck) -> pl.Series:
    """Each row's cards as text; null if none was seen."""
    # NumPy pads the names with NUL bytes, so deleting those also deletes the unseen cards.
    names = np.array([*(f"{card.name} ".encode() for card in deck.cards), b""])
    text = np.empty((len(cards), cards.shape[1] + 1), names.dtype)
    text[:, :-1] = names.take(cards)
    text[:, -1] = b"\n"
    joined = text.tobytes().translate(None, b"\0").decode()
    lines: pl.Series = pl.Series([joined]).str.split("\n")[0][:-1]
    return lines.str.strip_suffix(" ").set(lines == "", None)


def _joined(parts: list[pl.Series], separator: str, rows: int) -> pl.Series:
    """Each row's parts that are not null; null if that is none."""
    text = pl.concat_str(
        [pl.repeat(None, rows, dtype=pl.String), *parts], separator=separator, ignore_nulls=True
    )
    return pl.select(pl.when(text != "").then(text)).to_series()


def _extra_boards(deals: Deals) -> pl.Series:
    """Whole boards, with the cards that they share with the first."""
    runs = []
    for own in deals.extra_boards.transpose(1, 0, 2):
        # A run reached every place up to its last card of its own.
        reached = np.logical_or.accumulate((own != UNSEEN)[:, ::-1], axis=1)[:, ::-1]
        board = np.where(reached & (own == UNSEEN), deals.zone("board"), own)
        runs.append(_spell(board, deals.game.deck))
    return _joined(runs, "|", len(deals))


@dataclass
class Columns:
    """The columns that a log's frames use, and the type of each."""

    types: dict[str, pl.DataType] = field(default_factory=dict)

    def include(self, frame: pl.DataFrame) -> None:
        for cells in frame.get_columns():
            # Even when empty, `shown_cards` says that the seats' columns hold logged cards only.
            if cells.count() or cells.name == col.SHOWN:
                kind = pl.Boolean() if _is_yes_or_no(cells) else cells.dtype
                if self.types.get(cells.name, kind) != kind:
                    kind = pl.String()  # Frames disagree, and text can hold either.
                self.types[cells.name] = kind

    def fit(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The frame with just these columns, in their order and of their types."""

        def column(name: str) -> pl.Expr:
            if name not in frame.columns:
                return pl.lit(None, self.types[name]).alias(name)
            if self.types[name] == pl.Boolean:
                return pl.col(name) == "true"
            return pl.col(name).cast(self.types[name])

        names = sorted(self.types, key=_place)
        return frame.with_columns(map(column, names)).select(names)


def _is_yes_or_no(cells: pl.Series) -> bool:
    return (
        cells.dtype == pl.String
        and cells.count() > 0
        and cells.drop_nulls().is_in(["true", "false"]).all()
    )


def _place(name: str) -> tuple[int, int]:
    """Sorts the columns: labels, seats, other zones and facts as they came, and `_LAST`."""
    if name in _FIRST:
        return 0, _FIRST.index(name)
    if name[0] == "p" and name[1:].isdecimal():
        return 1, int(name[1:])
    if name not in _LAST:
        return 2, 0
    return 3, _LAST.index(name)


def format_of(path: StrPath) -> str:
    suffix = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    if suffix not in _FORMATS:
        hint = "End the name in .csv, .jsonl or .parquet."
        raise OptionError(f"a deal log cannot be written as {suffix}", hint=hint, source=str(path))
    return _FORMATS[suffix]


def check_log_output(output: StrPath | IO[str], inputs: Sequence[StrPath]) -> None:
    """Refuse an output that `write_log` could not write. Call it before long work."""
    if not hasattr(output, "writelines"):
        path = as_path(output)
        check_output(path, inputs)
        format_of(path)


def write_log(
    frames: Iterable[pl.DataFrame], output: StrPath | IO[str], inputs: Sequence[StrPath] = ()
) -> None:
    """Write frames with the same columns to a path, in the format of its name, or CSV to a file."""
    check_log_output(output, inputs)
    if not isinstance(output, str | os.PathLike):
        output.writelines(_csv(frames))
        return
    writers = {"csv": _write_csv, "jsonl": _write_json_lines, "parquet": _write_parquet}
    write = writers[format_of(output)]
    with atomic_output(output, inputs=inputs) as file:
        if Path(output).suffix.lower() == ".gz":
            # With no name and no date inside, the same deals give the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
                write(frames, cast(IO[bytes], packed))
        else:
            write(frames, file)


def _write_csv(frames: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    for text in _csv(frames):
        file.write(text.encode())


def _csv(frames: Iterable[pl.DataFrame]) -> Iterator[str]:
    for number, frame in enumerate(frames):
        safe = pl.DataFrame([_for_spreadsheets(cells) for cells in _with_text_times(frame)])
        yield safe.write_csv(include_header=number == 0)


def _for_spreadsheets(cells: pl.Series) -> pl.Series:
    if cells.dtype != pl.String:
        return cells
    risky = cells.filter(cells.str.contains(r"^[-=+@\s]")).unique()
    if risky.is_empty():
        return cells
    return cells.replace({cell: spreadsheet_text(cell) for cell in risky})


def _write_json_lines(frames: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    for frame in frames:
        file.write(_with_text_times(frame).write_ndjson().encode())


def _with_text_times(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.with_columns(pl.col(pl.Datetime).dt.to_string(_TIME_FORMAT))


def _write_parquet(frames: Iterable[pl.DataFrame], file: IO[bytes]) -> None:
    # Polars cannot add to a Parquet file, but it can stream many into one.
    with tempfile.TemporaryDirectory() as folder:
        parts: list[Path] = []
        joined = Path(folder, "joined")
        try:
            for frame in frames:
                parts.append(Path(folder, str(len(parts))))
                frame.write_parquet(parts[-1], compression="lz4")
            pl.scan_parquet(parts, glob=False).sink_parquet(joined, row_group_size=2**16)
        except pl.exceptions.ComputeError as error:
            raise OSError(str(error)) from None
        with joined.open("rb") as written:
            shutil.copyfileobj(written, file)
