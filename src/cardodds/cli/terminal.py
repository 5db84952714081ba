"""Standard output for results, standard error for notes, and the exit statuses.

All printing goes through here, so no text from a file can carry an escape to the terminal.
"""

import codecs
import io
import os
import shutil
import sys
import unicodedata
from contextlib import suppress
from typing import IO, NoReturn

from cardodds.prose import visible_lines

VERDICT = 1
BAD_INPUT = 2
FAULT = 3
INTERRUPTED = 130
PIPE_CLOSED = 141

_WIDTH = 80
_NARROWEST = 40
_NEAREST = "cardodds.nearest"
# One letter for one, so that columns and carets stay in line.
_PLAIN = dict(zip("♣♦♥♠♧♢♡♤█▉▊▋▌▍▎▏─│×·≈…–—’", "cdhscdhs#####...-|x.~.--'", strict=True))


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(map(_plain_letter, lacking)), error.end


def _plain_letter(letter: str) -> str:
    unaccented = unicodedata.normalize("NFKD", letter)[0]
    return unaccented if unaccented.isascii() else _PLAIN.get(unaccented, "?")


codecs.register_error(_NEAREST, _nearest)


def accept_any_text() -> None:
    """Print the nearest plain letter for any that the terminal's encoding lacks."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # The stream was closed before Python started.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_NEAREST)


def data_output() -> IO[str]:
    """Standard output, for a file's contents.

    A file or a pipe gets what `-o` would write: UTF-8, even where Windows would choose cp1252.
    """
    if sys.stdout.isatty():
        return _Screen()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=_NEAREST, newline="\n")
    return sys.stdout


class _Screen(io.StringIO):
    def write(self, text: str) -> int:
        return sys.stdout.write(visible_lines(text))


def show_data(text: str) -> None:
    """Print a result that a program will read, ending in one line break."""
    print(visible_lines(text).rstrip("\n"), file=data_output(), flush=True)


def width() -> int:
    """The columns to lay text out in. A file or a pipe gets the same text on any screen."""
    if not sys.stdout.isatty():
        return _WIDTH
    return max(_NARROWEST, shutil.get_terminal_size().columns)


def show(text: str) -> None:
    """Print a result, ending in one line break."""
    print(visible_lines(text).rstrip("\n"), flush=True)


def note(text: str) -> None:
    """Say something that is not part of the result."""
    with suppress(OSError):
        print(visible_lines(text), file=sys.stderr, flush=True)


def stop_now() -> NoReturn:
    """End the process after Ctrl-C. A normal exit would wait for busy worker threads."""
    if sys.stderr.isatty():
        # Wipe any progress bar, and bring back the cursor that it hid.
        with suppress(OSError):
            print("\r\x1b[2K\x1b[?25hStopped.", file=sys.stderr, flush=True)
    os._exit(INTERRUPTED)
