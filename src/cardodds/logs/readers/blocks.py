"""A source's bytes as blocks of whole lines. Every reader of text starts from these."""

import codecs
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardodds.errors import LimitError
from cardodds.logs.readers.sources import Source, UnreadableError, whole

MAX_LINE_BYTES = 2**20
MOST_LINES_IN_A_CELL = 50


@dataclass(frozen=True)
class Block:
    """Whole lines of UTF-8 with plain line ends, and the number of the first."""

    data: bytes
    line: int

    @property
    def text(self) -> str:
        return self.data.decode()


def blocks(chunks: Iterable[bytes], encoding: str, name: str, line: int = 1) -> Iterator[Block]:
    """Bytes cut anywhere, as blocks of lines. The first is line `line` of the file `name`."""
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    # Plain ASCII is taken for cp1252, which is slow to decode and would leave it as it is.
    ascii_stands = codecs.lookup(encoding).name == "cp1252"
    rest = b""
    try:
        for chunk in chunks:
            if ascii_stands and chunk.isascii():
                data = rest + chunk.replace(b"\0", b"")
            else:
                data = rest + without_padding(decoder.decode(chunk)).encode()
            # A carriage return at the very end may be half of a line end.
            end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
            data, rest = plain_line_ends(data[:end]), data[end:]
            check_lines(data, name, line)
            if data:
                yield Block(data, line)
            line += _count_lines(data)
            check_lines(rest, name, line)
    except UnreadableError as error:
        raise UnreadableError(f"not read from line {line} on: {error.message}") from None
    # Old Windows programs end a file with Ctrl-Z.
    if rest := plain_line_ends(rest).rstrip(b"\n\x1a"):
        yield Block(rest + b"\n", line)


def one_block(parts: Iterable[Block], name: str) -> Block:
    """All of a file whose format cannot be read piece by piece."""
    return Block(whole((block.data for block in parts), name), 1)


def without_padding(text: str) -> str:
    """Drop the NULs that sites leave and the marks of joined files, and make every space plain."""
    return text.replace("\0", "").replace("\ufeff", "").replace("\xa0", " ")


def plain_line_ends(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def check_lines(data: bytes, name: str, line: int) -> None:
    """Refuse a line that is over the limit."""
    start = 0
    while len(data) - start > MAX_LINE_BYTES:
        end = data.rfind(b"\n", start, start + MAX_LINE_BYTES + 1)
        if end < 0:
            line += data.count(b"\n", 0, start)
            message = f"the line is longer than the limit of {MAX_LINE_BYTES:,} bytes"
            raise LimitError(message, source=f"{name}, line {line}")
        start = end + 1


class Cut(NamedTuple):
    """A part of a file, from byte `start` to byte `stop`, and the number of its first line."""

    start: int
    stop: int
    line: int


def cuts(source: Source, encoding: str, size: int) -> list[Cut]:
    """A loose file in parts of about `size` bytes that end with a row; none if it cannot be cut."""
    if codecs.lookup(encoding).name.startswith(("utf-16", "utf-32")):
        return []  # There, the byte of a line end may be part of another character.
    parts: list[Cut] = []
    start, line = 0, 1
    with Path(source.path).open("rb") as file:
        while data := file.read(size):
            last_line = data[data.rfind(b"\n") + 1 :]
            rest = file.readline(MAX_LINE_BYTES)
            # A quoted cell may run over several lines.
            for _ in range(MOST_LINES_IN_A_CELL):
                if (last_line + rest).count(b'"') % 2 == 0:
                    break
                rest += file.readline(MAX_LINE_BYTES)
            if not rest.endswith(b"\n") and file.tell() < source.size:
                return []
            parts.append(Cut(start, file.tell(), line))
            start = file.tell()
            line += _count_lines(data) + _count_lines(rest)
    return parts


def _count_lines(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
