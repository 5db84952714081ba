"""The formats of logs, told apart by how a file begins.

To add a format of hand histories, write a module with `detect` and `read`, as `phh.py` has, and
give it a line in `FORMATS`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import polars as pl

from cardodds.files import encoding_of
from cardodds.logs.readers import bridge, delimited, ipoker, ohh, phh, pokernow, site_files, tables
from cardodds.logs.readers.blocks import Block, check_lines, plain_line_ends, without_padding
from cardodds.logs.readers.columns import GAME, PLAYERS, RESERVED, numbered_zones
from cardodds.logs.readers.delimited import Header, find_header
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.records import Reader
from cardodds.logs.readers.sources import UnreadableError

_HEAD_BYTES = 2**16
_LINES_TO_FIND_JSON = 20


@dataclass(frozen=True)
class Head:
    """How a file begins. If it is not text, `encoding` and `text` are empty."""

    data: bytes
    encoding: str
    text: str
    options: Options


@dataclass(frozen=True)
class History:
    """Hand histories or bridge records, which `read` turns into a record for each hand."""

    encoding: str
    read: Reader


@dataclass(frozen=True)
class TextLog:
    """A deal log in text, of which `read` turns each block into a frame. CSV has a `header`."""

    name: str
    encoding: str
    read: Callable[[Block], pl.DataFrame]
    header: Header | None = None


@dataclass(frozen=True)
class ParquetLog:
    """A deal log in Parquet."""

    name: str = "parquet"


Format = History | TextLog | ParquetLog
Recogniser = Callable[[Head], Format | None]


def _parquet(head: Head) -> Format | None:
    return ParquetLog() if head.data.startswith(tables.PARQUET_MARK) else None


def _json_lines(head: Head) -> Format | None:
    for line in head.text.lstrip().split("\n")[:_LINES_TO_FIND_JSON]:
        row = tables.json_object(line) if line.lstrip().startswith("{") else None
        if row and not head.options.zone_names.isdisjoint({*row, *numbered_zones(row)}):
            return TextLog("jsonl", head.encoding, tables.read_json_block)
    return None


def _csv(head: Head) -> Format | None:
    header = find_header(head.text, (*RESERVED, GAME, PLAYERS), head.options.zone_names)
    if header is None:
        return None
    return TextLog("csv", head.encoding, partial(delimited.read_block, header=header), header)


def _csv_without_title(head: Head) -> Format | None:
    first_line = head.text.lstrip().partition("\n")[0]
    return _csv(head) if find_header(first_line, (), head.options.zone_names) else None


def _history(detect: Callable[[str], bool], read: Reader) -> Recogniser:
    return lambda head: History(head.encoding, read) if detect(head.text) else None


# The first to recognise a file reads it. A deal log's cells may quote anything, so a header on the
# first line outranks a history; a header further down might be a line of a history, and does not.
FORMATS: tuple[Recogniser, ...] = (
    _parquet,
    _history(ohh.detect, ohh.read),
    _json_lines,
    _csv_without_title,
    _history(phh.detect, phh.read),
    _history(site_files.detect, site_files.read),
    _history(ipoker.detect, ipoker.read),
    _history(pokernow.detect, pokernow.read),
    _history(bridge.detect_pbn, bridge.read_pbn),
    _history(bridge.detect_lin, bridge.read_lin),
    _csv,
)


def detect(start: bytes, name: str, options: Options) -> Format:
    """The format of the file `name`, from its first chunk."""
    head = _head(start, options)
    if head.text and head.text.isprintable():
        # One endless line is over the limit, whatever format it was meant to be.
        check_lines(plain_line_ends(start), name, 1)
    for recognise in FORMATS:
        if found := recognise(head):
            return found
    raise UnreadableError(_why_not(head))


def _head(start: bytes, options: Options) -> Head:
    encoding = encoding_of(start)
    if encoding is None:
        return Head(start, "", "", options)
    text = without_padding(start[:_HEAD_BYTES].decode(encoding, "replace"))
    return Head(start, encoding, plain_line_ends(text.encode()).decode(), options)


def _why_not(head: Head) -> str:
    if head.data.startswith(b"PK\x03\x04"):
        return "it is an archive inside an archive; unpack it first"
    if b"ustar" in head.data[:300]:
        return "it is a tar archive; unpack it first"
    if not head.encoding:
        return "it is not text, so not a known hand history or deal log"
    if not head.text.strip():
        return "it is empty"
    if re.match(r"\s*(\[\s*)?\{\s*\"", head.text):
        return "it is JSON, but not with one deal on each line under keys such as p1 or hero"
    if find_header(head.text, (), ("question",)):
        return "it holds totals, not deals; give it with --counts"
    game = head.options.game
    zones = ", ".join(game.layout(game.seats.default)) if game else "p1, hero, north or flop"
    return f"it is not a known hand history, nor a deal log with columns such as {zones}"
