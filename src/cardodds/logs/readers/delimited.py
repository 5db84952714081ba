"""CSV with any separator, under any title rows, where a damaged line spoils only itself."""

import csv
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from cardodds.logs.deals import Mask
from cardodds.logs.readers.blocks import MOST_LINES_IN_A_CELL, Block
from cardodds.logs.readers.columns import (
    HAND_WORDS,
    HERO,
    LINE,
    PROBLEM,
    column_name,
    column_names,
    numbered_zones,
)

COMMENTS = ("#", "//", "```")
_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 100
_LONGEST_HEADER = 50_000


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]
    separator: str
    line: int


def find_header(text: str, known: Collection[str], needed: Collection[str]) -> Header | None:
    """Among the first lines with a `needed` heading, the one with the most `known` headings."""
    lines = text.split("\n", _MOST_TITLE_ROWS)[:_MOST_TITLE_ROWS]
    # Splitting lines is slow, so stop at the last that could hold a needed heading.
    top = "\n".join(lines).lower()
    words = (*needed, *HAND_WORDS) if HERO in needed else needed
    last = max(top.rfind(name.strip("_").partition("_")[0]) for name in words)
    best, most = None, 0
    for number, line in enumerate(lines[: top.count("\n", 0, max(last, 0)) + 1], 1):
        for separator in _SEPARATORS:
            # The comma is always tried, since a header of one column has no separator.
            if separator not in line and separator != ",":
                continue
            cells = _split(line[:_LONGEST_HEADER], separator, strict=False) or []
            names = {column_name(cell) for cell in cells}
            names |= numbered_zones(names)
            score = sum(name in known or name in needed for name in names)
            if score > most and any(name in needed for name in names):
                best, most = Header(tuple(cells), separator, number), score
    if best is None:
        return None
    return replace(best, names=tuple(column_names(best.names)))


def _split(line: str, separator: str, strict: bool = True) -> list[str] | None:
    try:
        reader = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=strict)
        return next(reader, [])
    except csv.Error:
        return None


def read_block(block: Block, header: Header) -> pl.DataFrame:
    """The rows under the header as trimmed text, without blank rows or repeats of the header.

    Polars reads the regular lines, which have just the header's cells. The rest go one by one.
    """
    data, first = block.data, block.line
    if first <= header.line:
        *above, data = data.split(b"\n", header.line - first + 1)
        first += len(above)
    if rows := _plain_rows(data, header):
        return _without_filler(_read_regular(data, header, np.arange(first, first + rows)), header)
    lines = pl.Series([data], dtype=pl.Binary).cast(pl.String).str.split("\n")[0][:-1]
    blank = (lines.str.strip_chars() == "").to_numpy()
    regular = ~blank & lines.str.contains(_row_pattern(header)).to_numpy()
    if not regular.all():
        data = ("\n".join(lines.filter(regular)) + "\n").encode()
    frame = _read_regular(data, header, np.flatnonzero(regular) + first)
    if not regular.all():
        odd = np.flatnonzero(~regular & ~blank).tolist()
        if odd:
            others = list(_read_irregular(lines.to_list(), odd, regular, header, first))
            frame = pl.concat([frame, pl.DataFrame(others, frame.schema, orient="row")]).sort(LINE)
    return _without_filler(trimmed(frame, [name for name in header.names if name]), header)


def _plain_rows(data: bytes, header: Header) -> int:
    """The number of lines, if all have the header's cells with no quotes or padding; else 0."""
    width = len(header.names)
    if width == 1 or b'"' in data:
        return 0
    text = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero((text == ord(header.separator)) | (text == ord("\n")))
    line_ends = np.flatnonzero(text[ends] == ord("\n"))
    # Counting the ends of cells, every `width`-th must be the end of a line.
    if not np.array_equal(line_ends, np.arange(width - 1, len(ends), width)):
        return 0
    # The first and last byte of each cell.
    edges = np.concatenate([text[:1], text[ends - 1], text[ends[:-1] + 1]])
    padded = (edges == ord(" ")) | ((edges == ord("\t")) & (header.separator != "\t"))
    return 0 if padded.any() else len(line_ends)


def _row_pattern(header: Header) -> str:
    separator = re.escape(header.separator)
    cell = f'(?:[^"{separator}]*|"(?:[^"]|"")*")'
    cells = len(header.names)
    if cells == 1:
        return f'^[^"{separator}]+$'
    return f"^{cell}(?:{separator}{cell}){{{cells - 1}}}$"


def _read_regular(data: bytes, header: Header, lines: np.typing.NDArray[np.int64]) -> pl.DataFrame:
    schema = {name or f"#{at}": pl.String for at, name in enumerate(header.names)}
    frame = pl.DataFrame(schema=schema)
    if len(lines):
        # The made-up first row keeps a row that starts like a packed file from being unpacked.
        top = header.separator.join(f"c{at}" for at in range(len(schema))).encode() + b"\n"
        frame = pl.read_csv(top + data, separator=header.separator, infer_schema=False)
        frame.columns = list(schema)
    return frame.with_columns(pl.Series(LINE, lines), pl.lit(None, pl.String).alias(PROBLEM))


def _read_irregular(
    lines: list[str], odd: list[int], regular: Mask, header: Header, first: int
) -> Iterator[list[str | int | None]]:
    """Short and long rows, stray quotes, and cells of several lines."""
    width, done = len(header.names), 0
    for at in odd:
        line = lines[at]
        if at < done or line.lstrip().startswith(COMMENTS):
            continue
        cells, done = _split(line, header.separator), at + 1
        if cells is None:
            cells, done = _split_several(lines, regular, at, header.separator)
        problem = None
        if cells is None:
            problem = "a quotation mark is not closed"
        elif any(cell.strip() for cell in cells[width:]):
            problem = f"the row has {len(cells)} cells, and the header {width}"
        kept = (cells or [])[:width]
        missing = [None] * (width - len(kept))
        yield [*kept, *missing, first + at, problem]


def _split_several(
    lines: list[str], regular: Mask, start: int, separator: str
) -> tuple[list[str] | None, int]:
    """The row that starts at a line and the line after it. It never swallows a sound row."""
    if lines[start].count('"') % 2 == 0:
        return _split(lines[start], separator, strict=False), start + 1
    for end in range(start + 1, min(len(lines), start + MOST_LINES_IN_A_CELL)):
        if regular[end]:
            break
        if (cells := _split("\n".join(lines[start : end + 1]), separator)) is not None:
            return cells, end + 1
    return None, start + 1


def _without_filler(frame: pl.DataFrame, header: Header) -> pl.DataFrame:
    """Drop unnamed columns, blank rows, and the header where files were joined."""
    names = [name for name in header.names if name]
    frame = frame.select(*names, LINE, PROBLEM)
    blank = pl.all_horizontal(pl.col(names).is_null()) & pl.col(PROBLEM).is_null()
    frame = frame.filter(~blank)
    # A quick look at the first cell leaves few rows to compare in full.
    first_heading = rf"(?i)^\W*{names[0].replace('_', '.+')}\W*$"
    suspects = frame.filter(pl.col(names[0]).str.contains(first_heading))
    headers = [
        row[LINE]
        for row in suspects.iter_rows(named=True)
        if all(column_name(row[name] or "") == name for name in names)
    ]
    return frame.filter(~pl.col(LINE).is_in(headers)) if headers else frame


def trimmed(frame: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    """Cells without spaces around them, and null where that leaves nothing."""
    frame = frame.with_columns(pl.col(names).str.strip_chars())
    return frame.with_columns(pl.when(pl.col(n) != "").then(pl.col(n)).alias(n) for n in names)
