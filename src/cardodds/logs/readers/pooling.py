"""Small CSV files with one header, read as one frame, since a frame has a large fixed cost.

Each file still reads as it would alone. Files that look alike share the survey of the first of
them, and how cards, times and numbers are written is settled for each file.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
import polars as pl

from cardodds.logs.deals import STREETS, Deals
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import tables, times
from cardodds.logs.readers.blocks import Block
from cardodds.logs.readers.columns import FILE, GAME, LINE, PLAYERS, SHOWN, TABLE, TIME
from cardodds.logs.readers.delimited import Header, read_block
from cardodds.logs.readers.log_languages import has_strange_cards, in_english, language_of
from cardodds.logs.readers.number_styles import plain_numbers
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.rows import read_rows
from cardodds.logs.readers.second_headers import check_one_header
from cardodds.logs.readers.sources import BLOCK_BYTES, UnreadableError
from cardodds.logs.readers.split_columns import with_whole_columns
from cardodds.logs.readers.survey import SAMPLE_ROWS, Survey, survey, with_times
from cardodds.logs.readers.zones import is_nothing

_FEW_ROWS = 60
_SHARE_OF_SLIPS = 0.1
_OWN_LINE = "#own line"


class _File(NamedTuple):
    """`rows` are the lines under the header, the first of which is line `line`."""

    rows: bytes
    line: int


class _Part(NamedTuple):
    """A file's place in the pooled frame, and its survey."""

    start: int
    stop: int
    found: Survey


def is_small(data: bytes) -> bool:
    """Whether a file may be pooled. A quotation mark left open would run into the next file."""
    is_short = len(data) < BLOCK_BYTES and data.count(b"\n") < SAMPLE_ROWS
    if not is_short or b'"' not in data:
        return is_short
    return all(line.count(b'"') % 2 == 0 for line in data.split(b"\n"))


class Pool:
    """Files that wait to be read together."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._header = Header((), ",", line=0)
        self._files: dict[str, _File] = {}
        self._bytes = 0
        self._surveys: dict[object, Survey] = {}

    def has_room(self, name: str, header: Header) -> bool:
        is_alike = (header.names, header.separator) == (self._header.names, self._header.separator)
        return is_alike and name not in self._files and self._bytes < BLOCK_BYTES

    def add(self, name: str, header: Header, data: bytes) -> None:
        self._header = Header(header.names, header.separator, line=0)
        self._files[name] = _File(data.split(b"\n", header.line)[-1], header.line + 1)
        self._bytes += len(data)

    def drain(self, ledger: Ledger) -> Iterator[list[Deals]]:
        """The deals of the waiting files, in order."""
        files, self._files, self._bytes = self._files, {}, 0
        if not files:
            return
        frame = self._read(files)
        for name in sorted(files.keys() - set(frame[FILE].unique())):
            ledger.unread[name] = "it has a header and no rows"
        frame = self._in_english(frame, ledger)
        parts = list(self._parts(frame, ledger)) if len(frame) else []
        for found, alike in groupby(parts, key=lambda part: part.found):
            rows = frame[np.concatenate([np.arange(part.start, part.stop) for part in alike])]
            ledger.found("csv", len(rows))
            plain = plain_numbers(rows, {}, self._header, self._options, ledger)
            yield read_rows(plain, found, self._options, ledger)

    def _read(self, files: dict[str, _File]) -> pl.DataFrame:
        """All the rows, each with its own file and line."""
        data = b"".join(file.rows for file in files.values())
        frame = read_block(Block(data or b"\n", 1), self._header)
        starts = np.cumsum([1, *(file.rows.count(b"\n") for file in files.values())])
        first_lines = np.array([file.line for file in files.values()])
        lines = frame[LINE].to_numpy()
        owners = np.searchsorted(starts, lines, side="right") - 1
        frame = frame.with_columns(
            pl.Series(FILE, list(files)).gather(owners),
            pl.Series(_OWN_LINE, lines - starts[owners] + first_lines[owners], pl.Int64),
        )
        check_one_header(_with_own_lines(frame), self._options)
        frame = with_whole_columns(frame, self._options)
        # Totals are dropped by their line, so that must still be the pool's.
        return _with_own_lines(tables.without_totals(frame, self._options.zone_names))

    def _in_english(self, frame: pl.DataFrame, ledger: Ledger) -> pl.DataFrame:
        """Each file's cards from its own language. Files in no sure language go in the ledger."""
        strange = set(frame[FILE].filter(has_strange_cards(frame, self._options)))
        if not strange:
            return frame
        parts = [frame.clear()]
        for (name,), rows in frame.partition_by(FILE, as_dict=True).items():
            try:
                language = None
                if name in strange:
                    language = language_of(rows, name, self._options, ledger)
                parts.append(in_english(rows, language, self._options))
            except UnreadableError as error:
                ledger.unread[name] = error.message
        return pl.concat(parts, rechunk=True)

    def _parts(self, frame: pl.DataFrame, ledger: Ledger) -> Iterator[_Part]:
        """The files that can be read. The others go in the ledger."""
        time = pl.col(TIME) if TIME in frame.columns else pl.lit(None, pl.String)
        frame = frame.with_columns(time.alias("#when"))
        numbers = times.bare_numbers(frame["#when"])
        dates = frame.group_by(FILE, maintain_order=True).agg(
            pl.len(), times.two_way_dates(pl.col("#when")).drop_nulls().unique()
        )
        stop = 0
        looks = _looks(frame, self._options).iter_rows()
        for (name, length, days), look in zip(dates.iter_rows(), looks, strict=True):
            start, stop = stop, stop + length
            kind = (self._header, look)
            try:
                if kind not in self._surveys:
                    self._surveys[kind] = survey(frame[start:stop], name, self._options, ledger)
            except UnreadableError as error:
                ledger.unread[name] = error.message
                continue
            found = with_times(self._surveys[kind], days, numbers[start:stop], name, ledger)
            yield _Part(start, stop, found)


def _with_own_lines(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.drop(LINE).rename({_OWN_LINE: LINE})


def _looks(frame: pl.DataFrame, options: Options) -> pl.DataFrame:
    """A row for each file, of what a survey goes by: the games, the cards, and the gaps."""
    zones = [name for name in frame.columns if name in options.zone_names]
    # There may be no zone, if numbered columns turned out to hold no cards.
    cards = pl.concat_str(pl.repeat("", pl.len()), *zones, ignore_nulls=True)
    empty = {f"#no {z}": is_nothing(pl.col(z)) for z in zones}
    # The low ranks tell a short deck from a full one.
    ranks = {f"#has {ranks}": cards.str.contains(f"[{ranks}]") for ranks in ("2-5", "6", "78")}
    frame = frame.with_columns(**{n: e.fill_null(True) for n, e in empty.items()}, **ranks)
    if TABLE in frame.columns:
        frame = frame.sort(pl.col(FILE).rle_id(), TABLE, maintain_order=True)
    traits = [pl.len().clip(upper_bound=_FEW_ROWS)]
    traits += [pl.col(name).mean() > _SHARE_OF_SLIPS for name in ranks]
    for zone in zones:
        is_empty = pl.col(f"#no {zone}")
        if zone not in STREETS and zone != "board":
            traits.append(pl.when(~is_empty).then(pl.col(zone).str.len_bytes()).median().round())
        if SHOWN not in frame.columns:
            traits += _gaps(is_empty, zone, PLAYERS in frame.columns)
    if GAME in frame.columns:
        is_named = pl.col(GAME).str.contains(r"^\D")
        traits.append(pl.col(GAME).filter(is_named).unique().sort().str.join("\n"))
    if PLAYERS in frame.columns:
        traits.append(pl.col(PLAYERS).str.contains(r"^\d").fill_null(False).mean() >= 0.5)
    named = [trait.alias(str(at)) for at, trait in enumerate(traits)]
    return frame.group_by(FILE, maintain_order=True).agg(named).drop(FILE)


def _gaps(is_empty: pl.Expr, zone: str, has_sizes: bool) -> list[pl.Expr]:
    """Whether a zone is ever filled, whether it nearly always is, and whether it seldom changes."""
    is_gap = is_empty
    if has_sizes and zone[0] == "p" and zone[1:].isdecimal():
        is_seated = pl.col(PLAYERS).cast(pl.Float64, strict=False) >= int(zone[1:])
        is_gap = is_empty & is_seated.fill_null(True)
    allowed = pl.when(pl.len() >= 50).then((pl.len() // 100).clip(lower_bound=2)).otherwise(0)
    traits = [is_empty.all(), is_gap.sum() <= allowed]
    if zone not in STREETS and zone != "board":
        changes = 5 * (is_empty != is_empty.shift()).sum()
        traits.append((changes <= is_empty.sum()) & (changes <= (~is_empty).sum()))
    return traits
