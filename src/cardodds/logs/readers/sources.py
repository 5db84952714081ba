"""Files, folders, zip and gzip as one list of sources, read as bytes within stated limits."""

import gzip
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, cast

from cardodds.errors import LimitError, LogError
from cardodds.files import StrPath, check_output, why
from cardodds.logs.readers import salvage

MAX_UNPACKED_BYTES = 16 * 2**30
MAX_UNPACKED_RATIO = 200
ANY_RATIO_BYTES = 64 * 2**20
MAX_WHOLE_BYTES = 256 * 2**20
BLOCK_BYTES = 4 * 2**20

_GZIP = b"\x1f\x8b"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ENCRYPTED = 1
_BROKEN = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)


class UnreadableError(LogError):
    """A file that cannot be read, or read any further. The other files still are."""


@dataclass(frozen=True)
class Source:
    """A file, or a member of a zip file. `size` is what it takes on the disk.

    salvaged: the member's zip file is cut off, and has no directory to open it by.
    """

    path: str
    name: str
    size: int
    member: zipfile.ZipInfo | None = None
    salvaged: bool = False


def find_sources(paths: Iterable[StrPath], unread: dict[str, str]) -> Iterator[Source]:
    """Every file under the paths, in natural order. Those that cannot be opened go in `unread`."""
    for given in map(Path, paths):
        if not os.path.exists(given):  # noqa: PTH110 - Path.exists raises on too long a name
            raise LogError(f"there is no file or folder called {given}")
        for path in _walk(given, unread) if given.is_dir() else [given]:
            try:
                yield from _sources_in(path, unread)
            except (*_BROKEN, ValueError) as error:
                unread[_printable(path)] = _cause(error)


def check_report_path(path: str, logs: list[str], title: str, others: Iterable[str] = ()) -> None:
    """Refuse a page that would take an input's place. An earlier one with this title is none."""
    inputs = [*logs, *others]
    if Path(path).is_file():
        with Path(path).open("rb") as file:
            is_report = f"<title>{title}".encode() in file.read(400)
        if not is_report:
            inputs += dict.fromkeys(source.path for source in find_sources(logs, {}))
    check_output(path, inputs)


def _walk(folder: Path, unread: dict[str, str]) -> list[Path]:
    def refused(error: OSError) -> None:
        unread[_printable(error.filename)] = why(error)

    found: list[Path] = []
    walked: set[Path] = set()
    # Links wait their turn, so that a folder which is also linked to goes by its own name.
    tops = [folder]
    for top in tops:
        for at, folders, names in os.walk(top, onerror=refused):
            if (real := Path(at).resolve()) in walked:
                folders.clear()
                continue
            walked.add(real)
            folders[:] = sorted(name for name in folders if not _is_clutter(name))
            tops += [Path(at, name) for name in folders if Path(at, name).is_symlink()]
            found += [Path(at, name) for name in names if not _is_clutter(name)]
    return sorted(found, key=lambda path: _natural(path.as_posix()))


def _sources_in(path: Path, unread: dict[str, str]) -> list[Source]:
    where, name = str(path.absolute()), _printable(path)
    if path.is_symlink() and not path.exists():
        raise OSError("it is a link that leads nowhere")
    if not path.is_file():
        raise OSError("it is not a regular file; save it as one first")
    size = path.stat().st_size
    with path.open("rb") as file:
        if not file.read(4).startswith(_ZIP):
            return [Source(where, name, size)]
    try:
        with zipfile.ZipFile(path) as archive:
            members, salvaged = archive.infolist(), False
    except zipfile.BadZipFile:
        check_size = partial(_check_unpacked, packed=size, name=name)
        members, salvaged = salvage.members(path, check_size), True
        unread[name] = "the archive is damaged or cut off, so files at its end may be missing"
    members = [m for m in members if not (m.is_dir() or _is_clutter(m.filename))]
    if any(member.filename in ("xl/workbook.xml", "META-INF/manifest.xml") for member in members):
        raise OSError("it is a spreadsheet; save it as CSV")
    _check_unpacked(sum(member.file_size for member in members), size, name)
    members.sort(key=lambda member: _natural(member.filename))
    return [Source(where, f"{name}/{m.filename}", m.compress_size, m, salvaged) for m in members]


def _printable(path: StrPath) -> str:
    return os.fsencode(path).decode(errors="replace")


def _is_clutter(name: str) -> bool:
    """Hidden files and folders, and what macOS adds to a zip file."""
    return any(re.match(r"\.[^.]|__MACOSX$", part) for part in name.split("/"))


def _natural(name: str) -> list[str]:
    """Sorts `2.phh` before `10.phh`."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in name.split("/")]


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and not isinstance(error, gzip.BadGzipFile):
        return why(error)
    return f"the archive is damaged or cut off ({error})"


def _check_unpacked(unpacked: int, packed: int, name: str) -> None:
    allowed = max(ANY_RATIO_BYTES, MAX_UNPACKED_RATIO * packed)
    if unpacked > min(allowed, MAX_UNPACKED_BYTES):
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

    def chunks(self, source: Source) -> Iterator[bytes]:
        """The unpacked bytes. All that a damaged archive still holds comes before the error."""
        pieces: list[bytes] = []
        held = 0
        try:
            with self._open(source) as file:
                while piece := file.read1(BLOCK_BYTES):  # type: ignore[attr-defined]
                    pieces.append(piece)
                    held += len(piece)
                    if held >= BLOCK_BYTES:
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
        if source.member.flag_bits & _ENCRYPTED:
            raise OSError("it needs a password")
        if source.member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other methods without bound, so no limit could be enforced.
            raise OSError("it is packed by an unusual method; unpack it first")
        if source.salvaged:
            return salvage.opened(Path(source.path), source.member)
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


def whole(parts: Iterable[bytes], name: str) -> bytes:
    """All of a file whose format cannot be read piece by piece."""
    data = bytearray()
    for part in parts:
        data += part
        if len(data) > MAX_WHOLE_BYTES:
            message = f"the limit for a file of this kind is {MAX_WHOLE_BYTES >> 20} MiB"
            raise LimitError(message, source=name)
    return bytes(data)
