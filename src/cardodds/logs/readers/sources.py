"""Files, folders, zip and gzip as one list of sources, read in blocks within stated limits."""

import codecs
import gzip
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

import numpy as np

from cardodds.errors import LimitError, LogError
from cardodds.files import StrPath, decode_utf8, why, wide_encoding

MAX_LINE_BYTES = 2**20
MAX_UNPACKED_BYTES = 16 * 2**30
MAX_UNPACKED_RATIO = 200
ANY_RATIO_BYTES = 64 * 2**20
MAX_WHOLE_BYTES = 256 * 2**20
BLOCK_BYTES = 4 * 2**20

_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_BROKEN = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)


class UnreadableError(LogError):
    """A file that cannot be read, or read any further. The other files still are."""


@dataclass(frozen=True)
class Source:
    """A file, or a member of a zip file. `size` is what it takes on the disk."""

    path: str
    name: str
    size: int
    member: zipfile.ZipInfo | None = None


def find_sources(paths: Iterable[StrPath], unread: dict[str, str]) -> Iterator[Source]:
    """Every file under the paths, in natural order. Those that cannot be opened go in `unread`."""
    for given in map(Path, paths):
        if not os.path.exists(given):  # noqa: PTH110 - Path.exists raises on too long a name
            raise LogError(f"there is no file or folder called {given}")
        for path in _walk(given, unread) if given.is_dir() else [given]:
            try:
                yield from _sources_in(path)
            except (*_BROKEN, ValueError) as error:
                unread[_printable(path)] = _cause(error)


def _walk(folder: Path, unread: dict[str, str]) -> list[Path]:
    def refused(error: OSError) -> None:
        unread[_printable(error.filename)] = why(error)

    found = (Path(at, name) for at, _, names in os.walk(folder, onerror=refused) for name in names)
    wanted = (p for p in found if not _is_clutter(p.relative_to(folder).as_posix()))
    return sorted(wanted, key=lambda path: _natural(path.as_posix()))


def _sources_in(path: Path) -> list[Source]:
    where, name = str(path.absolute()), _printable(path)
    if not path.is_file():
        raise OSError("it is not a regular file; save it as one first")
    size = path.stat().st_size
    with path.open("rb") as file:
        if not file.read(4).startswith(_ZIP):
            return [Source(where, name, size)]
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not (m.is_dir() or _is_clutter(m.filename))]
    if any(member.filename in ("xl/workbook.xml", "META-INF/manifest.xml") for member in members):
        raise OSError("it is a spreadsheet; save it as CSV")
    _check_unpacked(sum(member.file_size for member in members), size, name)
    members.sort(key=lambda member: _natural(member.filename))
    return [Source(where, f"{name}/{m.filename}", m.compress_size, m) for m in members]


def _printable(path: StrPath) -> str:
    return os.fsencode(path).decode(errors="replace")


def _is_clutter(name: str) -> bool:
    return any(re.match(r"\.[^.]|__MACOSX$", part) for part in name.split("/"))


def _natural(name: str) -> list[str]:
    """Sorts `2.phh` before `10.phh`."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in name.split("/")]


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and not isinstance(error, gzip.BadGzipFile):
        return why(error)
    return f"the archive is damaged or cut off ({error})"


def _check_unpacked(unpacked: int, packed: int, name: str) -> None:
    if unpacked > min(MAX_UNPACKED_BYTES, max(ANY_RATIO_BYTES, MAX_UNPACKED_RATIO * packed)):
        raise LimitError(
            f"it unpacks to more than the limit, which is {MAX_UNPACKED_RATIO} times its size "
            f"and at most {MAX_UNPACKED_BYTES >> 30} GiB",
            hint="If you trust the file, unpack it first.",
            source=name,
        )


class Opener:
    """Opens sources, and keeps the last zip file open: its directory is slow to read."""

    def __init__(self) -> None:
        self._archive: zipfile.ZipFile | None = None
        self._unpacked = 0

    def close(self) -> None:
        if self._archive:
            self._archive.close()

    def chunks(self, source: Source, size: int = BLOCK_BYTES) -> Iterator[bytes]:
        """The unpacked bytes. All that a damaged archive still holds comes before the error."""
        pieces: list[bytes] = []
        held = 0
        try:
            with self._open(source) as file:
                while piece := file.read1(size):  # type: ignore[attr-defined]
                    pieces.append(piece)
                    held += len(piece)
                    if held >= size:
                        yield b"".join(pieces)
                        pieces, held = [], 0
        except _BROKEN as error:
            if pieces:
                yield b"".join(pieces)
            raise UnreadableError(_cause(error)) from None
        if pieces:
            yield b"".join(pieces)

    @contextmanager
    def _open(self, source: Source) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            file = stack.enter_context(self._open_packed(source))
            zipped = file.read(2) == _GZIP
            file.seek(0)
            if zipped:
                self._measure(file, source)
                file = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=file)))
            yield file

    def _measure(self, packed: IO[bytes], source: Source) -> None:
        """A gzip file does not state its size, and unpacking is far quicker than reading."""
        archive = Path(source.path).stat().st_size
        with suppress(*_BROKEN), gzip.GzipFile(fileobj=packed) as file:
            while piece := file.read1(BLOCK_BYTES):
                self._unpacked += len(piece)
                size = archive if source.member else packed.tell()
                _check_unpacked(self._unpacked, size, source.name)
        packed.seek(0)

    def _open_packed(self, source: Source) -> IO[bytes]:
        if source.member is None:
            self._unpacked = 0
            return Path(source.path).open("rb")
        if source.member.flag_bits & 1:
            raise OSError("it needs a password")
        if source.member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other methods without bound, so no limit could be enforced.
            raise OSError("it is packed by an unusual method; unpack it first")
        if self._archive is None or self._archive.filename != source.path:
            self.close()
            self._archive, self._unpacked = zipfile.ZipFile(source.path), 0
        return self._archive.open(source.member)


def is_loose(source: Source) -> bool:
    """Whether the source is a file of its own, and not packed."""
    if source.member:
        return False
    with Path(source.path).open("rb") as file:
        return file.read(2) != _GZIP


def cuts(source: Source, size: int) -> list[tuple[int, int, int]]:
    """The start, stop and first line of each part of a loose file; none if it cannot be cut."""
    parts: list[tuple[int, int, int]] = []
    start, line = 0, 1
    with Path(source.path).open("rb") as file:
        while data := file.read(size):
            rest = file.readline(MAX_LINE_BYTES)
            # A quoted cell may run over several lines.
            for _ in range(50):
                if (data[data.rfind(b"\n") + 1 :] + rest).count(b'"') % 2 == 0:
                    break
                rest += file.readline(MAX_LINE_BYTES)
            if wide_encoding(data) or (not rest.endswith(b"\n") and file.tell() < source.size):
                return []
            parts.append((start, file.tell(), line))
            start, line = file.tell(), line + _line_ends(data) + _line_ends(rest)
    return parts


def _line_ends(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


@dataclass(frozen=True)
class Block:
    """Whole lines of UTF-8 with plain line ends, and the number of the first."""

    data: bytes
    line: int

    @property
    def text(self) -> str:
        return self.data.decode()


def blocks(chunks: Iterable[bytes], name: str, line: int = 1) -> Iterator[Block]:
    """Bytes in any encoding that people save, as blocks of lines."""
    rest = b""
    try:
        for chunk in _narrowed(chunks):
            data = rest + chunk
            # A carriage return at the very end may be half of a line end.
            end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
            data, rest = _tidy(data[:end]), data[end:]
            check_lines(data, name, line)
            if data:
                yield Block(data, line)
            line += _line_ends(data)
            check_lines(rest, name, line)
    except UnreadableError as error:
        raise UnreadableError(f"not read from line {line} on: {error.message}") from None
    if rest := _tidy(rest).rstrip(b"\n\x1a"):
        yield Block(rest + b"\n", line)


def _narrowed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    decoder = None
    for number, chunk in enumerate(chunks):
        if number == 0 and (encoding := wide_encoding(chunk)):
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield decoder.decode(chunk).encode() if decoder else chunk


def _tidy(data: bytes) -> bytes:
    if not data.isascii():
        data = decode_utf8(data).replace("\ufeff", "").replace("\xa0", " ").encode()
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.replace(b"\0", b"") if b"\0" in data else data


def check_lines(data: bytes, name: str, line: int) -> None:
    start = 0
    while len(data) - start > MAX_LINE_BYTES:
        end = data.rfind(b"\n", start, start + MAX_LINE_BYTES + 1)
        if end < 0:
            line += data.count(b"\n", 0, start)
            message = f"the line is longer than the limit of {MAX_LINE_BYTES:,} bytes"
            raise LimitError(message, source=f"{name}, line {line}")
        start = end + 1


def whole(parts: Iterable[bytes], name: str) -> bytes:
    """All of a file whose format cannot be read piece by piece."""
    data = bytearray()
    for part in parts:
        data += part
        if len(data) > MAX_WHOLE_BYTES:
            message = f"the limit for a file of this kind is {MAX_WHOLE_BYTES >> 20} MiB"
            raise LimitError(message, source=name)
    return bytes(data)
