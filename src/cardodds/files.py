"""Files as people save them, output that is never left half-written, and spreadsheet-safe cells."""

import glob
import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cardodds.errors import Error, LimitError

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 16 * 2**20

# cp1251 is left out, since a short list of accented names in cp1252 can pass for it.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BYTES_TO_TELL_THE_ENCODING = 4 * 2**20
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?%?")
TOTAL = (
    r"(?:(?:grand|sub)[-_ ]?)?tot(?:als?|ale|ali|ales|aal|aux|alt)|sums?|summ[ae]|som|somm[ae]|suma"
    r"|soma|(?:ins)?gesamt(?:summe|ergebnis)?|razem|yhteensä|итого|всего|合計|合计|总计|σ|∑"
)
"""A pattern for what people call the row of sums under a table, in lower case."""
_FORMULA_STARTS = ("=", "+", "-", "@")


class FileError(Error):
    """A file that cannot be read or written."""


def as_path(name: object) -> Path:
    """The path that a user gave. `Path` alone would take an empty name for the current folder."""
    text = os.fspath(name) if isinstance(name, os.PathLike) else name
    if not isinstance(text, str):
        raise FileError(f"a file is named by text or a Path, not {type(name).__name__}")
    if not text or "\0" in text:
        raise FileError(f"{text!r:.200} is not the name of a file")
    return Path(text)


def expand_wildcards(names: list[str] | None) -> list[str]:
    """The names, with files in place of any `*.txt`. Windows' shells leave that to the program."""
    return [path for name in names or () for path in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    if os.path.lexists(name):
        return [name]
    pattern = name.replace("[", "[[]")  # On Windows only * and ? are wild.
    return sorted(glob.glob(pattern))  # noqa: PTH207 - Path.glob takes no absolute pattern


def encoding_of(head: bytes) -> str | None:
    """The encoding of a file that starts with `head`, or None if it is not text."""
    import chardet  # Slow to load, and most questions read no user's file.

    found = chardet.detect(
        head, max_bytes=_BYTES_TO_TELL_THE_ENCODING, include_encodings=_ENCODINGS
    )
    return found["encoding"]


def read_text(path: StrPath, *, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """The text of a user's small file, with plain line ends. A larger one is refused."""
    try:
        with as_path(path).open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {why(error)}") from None
    if len(data) > max_bytes:
        raise LimitError(f"{path} is larger than the limit of {max_bytes:,} bytes")
    encoding = encoding_of(data)
    if encoding is None:
        raise FileError(f"cannot read {path}: it is not text")
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()
    # Files that were joined have a byte order mark at each seam.
    return text.replace("\ufeff", "")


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
    partial = target.with_name(_partial_name(target.name[:100], os.urandom(4).hex()))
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


def _partial_name(name: str, tag: str) -> str:
    return f".{name}.{tag}.partial"


def remove_partials(path: StrPath) -> None:
    """Delete what killed runs left of their attempts to write `path`."""
    target = Path(path).resolve()
    for partial in target.parent.glob(_partial_name(glob.escape(target.name[:100]), "?" * 8)):
        with suppress(OSError):
            partial.unlink()


def write_file(path: StrPath, content: str | bytes, *, inputs: Iterable[StrPath] = ()) -> None:
    """Write a whole file atomically; text is written as UTF-8."""
    with atomic_output(path, inputs=inputs) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def spreadsheet_text(cell: str) -> str:
    """The cell, with an apostrophe in front if a spreadsheet would run it as a formula.

    >>> spreadsheet_text("=1+1"), spreadsheet_text("-1.5"), spreadsheet_text("AKs")
    ("'=1+1", '-1.5', 'AKs')
    """
    if cell == "-" or _NUMBER.fullmatch(cell):
        return cell
    if cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r")):
        return f"'{cell}"
    return cell
