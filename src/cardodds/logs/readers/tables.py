"""The deal log's three containers, each read as frames of text: CSV, JSON Lines and Parquet."""

import io
import json
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl

from cardodds.files import TOTAL
from cardodds.logs.readers.blocks import Block
from cardodds.logs.readers.columns import (
    LINE,
    MOST_COLUMNS,
    PROBLEM,
    SHOWN,
    column_name,
    column_names,
)
from cardodds.logs.readers.delimited import COMMENTS, trimmed
from cardodds.logs.readers.sources import UnreadableError

PARQUET_MARK = b"PAR1"
PARQUET_ROWS = 2**16
_DEEPEST = 64
_SUMMARY = rf"(?i)(?:^|[\W_])(?:{TOTAL}|average|avg|mean|count)(?:$|[\W_])"
_UNIT = r"^[(\[][^\d]*[)\]]$|^-$"
_FIGURE = r"^[-+\d\s.,'%$€£]*$|^[=#]"

_name = lru_cache(maxsize=1024)(column_name)


def without_totals(frame: pl.DataFrame, zone_names: Collection[str]) -> pl.DataFrame:
    """Drop the rows that hold no card, and have a label such as Total or give only units."""
    names = [name for name in frame.columns if not name.startswith("#")]
    suspects = frame
    for name in names:
        if name in zone_names or name == SHOWN:
            cell = pl.col(name)
            suspects = suspects.filter(cell.is_null() | cell.str.contains(f"{_FIGURE}|{_SUMMARY}"))
            if suspects.is_empty():
                return frame
    if not names:
        return frame
    is_total = pl.any_horizontal(pl.col(names).str.contains(_SUMMARY))
    is_units = pl.all_horizontal(pl.col(names).str.contains(_UNIT).fill_null(True))
    totals = suspects.filter(is_total | (is_units & pl.col(PROBLEM).is_null()))
    return frame.filter(~pl.col(LINE).is_in(totals[LINE].to_list()))


def json_object(line: str) -> dict[str, str] | None:
    """The line's keys and values as text, or None if it is not a JSON object."""
    try:
        row = json.loads(line.rstrip().removesuffix(","), parse_int=str, parse_float=str)
        if isinstance(row, dict):
            return {name: _text(value) for key, value in row.items() if (name := _name(key))}
    except (ValueError, RecursionError):
        pass
    return None


def _text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can spell half of a character, which Polars would refuse.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, list):
        return " ".join(map(_text, value))
    return "" if value is None else json.dumps(value)


def read_json_block(block: Block) -> pl.DataFrame:
    frame = _read_sound_json(block.data)
    return _read_json_by_line(block) if frame is None else _as_log(frame, block.line)


def _read_sound_json(data: bytes) -> pl.DataFrame | None:
    """The quick way, for a block in which every line is a shallow object."""
    text = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(text == ord("\n"))
    # A line is nested no deeper than it has opening brackets.
    brackets = np.flatnonzero((text == ord("{")) | (text == ord("[")))
    brackets_by_line = np.bincount(np.searchsorted(ends, brackets), minlength=1)
    if brackets_by_line.max() > _DEEPEST or not (text[ends - 1] == ord("}")).all():
        return None
    try:
        schema = pl.scan_ndjson(data, infer_schema_length=None).collect_schema()
        # Floats would round a long id, and a nested object would lose its spelling.
        inexact = any(kind in (pl.Float64, pl.Struct) for kind in schema.values())
        if inexact or not any(column_names(list(schema))):
            return None
        frame = pl.read_ndjson(data, schema=schema)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, UnreadableError):
        return None
    return frame if len(frame) == len(ends) else None


def _read_json_by_line(block: Block) -> pl.DataFrame:
    rows, lines = [], []
    for number, line in enumerate(block.text.split("\n"), block.line):
        if line.strip() not in ("", "[", "]") and not line.lstrip().startswith(COMMENTS):
            row = json_object(line)
            rows.append({PROBLEM: "the line is not a JSON object"} if row is None else row)
            lines.append(number)
    names = list(dict.fromkeys([PROBLEM, *(name for row in rows for name in row)]))
    if len(names) > MOST_COLUMNS:
        raise UnreadableError(f"it has more than the limit of {MOST_COLUMNS} different keys")
    columns = [pl.Series(name, [row.get(name) for row in rows], pl.String) for name in names]
    return trimmed(pl.DataFrame([*columns, pl.Series(LINE, lines, pl.Int64)]), names)


def _scan(file: str | bytes) -> pl.LazyFrame:
    if isinstance(file, bytes):
        return pl.scan_parquet(io.BytesIO(file))
    return pl.scan_parquet(file, glob=False, hive_partitioning=False)


def parquet_length(file: str | bytes) -> int:
    return int(_collect(_scan(file).select(pl.len())).item())


def read_parquet(file: str | bytes, start: int, stop: int) -> Iterator[pl.DataFrame]:
    """Rows `start` to `stop` of a path or of bytes. A row's number stands in for its line."""
    for at in range(start, stop, PARQUET_ROWS):
        yield _as_log(_collect(_scan(file).slice(at, min(PARQUET_ROWS, stop - at))), at + 1)


def _as_log(frame: pl.DataFrame, line: int) -> pl.DataFrame:
    names = zip(frame.get_columns(), column_names(frame.columns), strict=True)
    frame = pl.DataFrame([_as_text(column).alias(name) for column, name in names if name])
    return trimmed(frame, frame.columns).with_columns(
        pl.int_range(line, line + pl.len()).alias(LINE), pl.lit(None, pl.String).alias(PROBLEM)
    )


def _collect(query: pl.LazyFrame) -> pl.DataFrame:
    try:
        return query.collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise UnreadableError(f"the Parquet file is damaged or cut off ({cause})") from None


def _as_text(column: pl.Series) -> pl.Series:
    try:
        if isinstance(column.dtype, pl.List | pl.Array):
            return column.cast(pl.List(pl.String)).list.join(" ")
        return column.cast(pl.String)
    except pl.exceptions.PolarsError:
        return pl.Series([None if v is None else str(v) for v in column], dtype=pl.String)
