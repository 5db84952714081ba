"""Files as people save them, output that is never left half-written, and spreadsheet-safe cells."""

import codecs
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cardodds.errors import Error, LimitError

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 16 * 2**20

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?%?")
_FORMULA_STARTS = ("=", "+", "-", "@")
_STRAY_BYTES = "cardodds.cp1252"


class FileError(Error):
    """A file that cannot be read or written."""


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_cp1252)


def as_path(name: object) -> Path:
    """The path that a user gave. `Path` alone would take an empty name for the current folder."""
    text = os.fspath(name) if isinstance(name, os.PathLike) else name
    if not isinstance(text, str):
        raise FileError(f"a file is named by text or a Path, not {type(name).__name__}")
    if not text or "\0" in text:
        raise FileError(f"{text!r:.200} is not the name of a file")
    return Path(text)


def wide_encoding(head: bytes) -> str | None:
    """The UTF-16 or UTF-32 codec of a file that starts with `head`; None for any other file."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # With no mark, Latin text in UTF-16 shows itself by a zero in every other byte.
    even, odd = head[0:512:2], head[1:512:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and letters.count(0) <= len(letters) / 10:
            return encoding
    return None


def decode_utf8(data: bytes) -> str:
    """UTF-8 text, with any byte that is not UTF-8 read as cp1252."""
    return data.decode("utf-8", _STRAY_BYTES)


def decode(data: bytes) -> str:
    r"""Text saved as UTF-8, UTF-16 or cp1252, without byte order marks and with plain line ends.

    >>> decode("A♠\r\n".encode("utf-16")), decode("5 €".encode("cp1252"))
    ('A♠\n', '5 €')
    """
    encoding = wide_encoding(data)
    text = data.decode(encoding, "replace") if encoding else decode_utf8(data)
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: StrPath, *, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """The decoded text of a small file. A larger one is refused."""
    try:
        with as_path(path).open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {why(error)}") from None
    if len(data) > max_bytes:
        raise LimitError(f"{path} is larger than the limit of {max_bytes:,} bytes")
    return decode(data)


def why(error: OSError) -> str:
    """The cause of a failed file operation, to end a sentence."""
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse an output that is one of `inputs` or has nowhere to go. Call it before long work."""
    target = as_path(path)
    try:
        if target.is_dir():
            raise FileError(f"cannot write {path}: it is a folder")
        if not target.parent.is_dir():
            raise FileError(f"cannot write {path}: there is no folder {target.parent}")
        if target.exists() and any(Path(i).exists() and target.samefile(i) for i in inputs):
            raise FileError(f"{path} is also an input", hint="Choose another name for the output.")
    except OSError as error:
        raise FileError(f"cannot write {path}: {why(error)}") from None


@contextmanager
def atomic_output(path: StrPath, *, inputs: Iterable[StrPath] = ()) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once it is complete and on the disk."""
    check_output(path, inputs)
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A pipe or a device, such as /dev/stdout, must be written to and not replaced.
            with Path(path).open("wb") as file:
                yield file
        else:
            with _replacing(Path(path).resolve()) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot write {path}: {why(error)}") from None


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    partial = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_file(path: StrPath, content: str | bytes, *, inputs: Iterable[StrPath] = ()) -> None:
    """Write a whole file atomically; text is written as UTF-8."""
    with atomic_output(path, inputs=inputs) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def spreadsheet_text(cell: str) -> str:
    """The cell, with an apostrophe in front if a spreadsheet would run it as a formula.

    >>> spreadsheet_text("=1+1"), spreadsheet_text("-1.5"), spreadsheet_text("AKs")
    ("'=1+1", '-1.5', 'AKs')
    """
    risky = cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if risky and cell != "-" and not _NUMBER.fullmatch(cell) else cell
