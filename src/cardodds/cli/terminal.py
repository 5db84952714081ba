"""Standard output for results, standard error for notes, and the exit statuses."""

import codecs
import io
import os
import shutil
import sys
import unicodedata
from contextlib import suppress
from typing import NoReturn

BAD_INPUT = 2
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


def width() -> int:
    """The columns to lay text out in. A file or a pipe gets the same text on any screen."""
    if not sys.stdout.isatty():
        return _WIDTH
    return max(_NARROWEST, shutil.get_terminal_size().columns)


def show(text: str) -> None:
    """Print a result, ending in one line break."""
    print(text.rstrip("\n"), flush=True)


def note(text: str) -> None:
    """Say something that is not part of the result."""
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)


def stop_now() -> NoReturn:
    """End the process after Ctrl-C. A normal exit would wait for busy worker threads."""
    if sys.stderr.isatty():
        # Wipe any progress bar, and bring back the cursor that it hid.
        note("\r\x1b[2K\x1b[?25hStopped.")
    os._exit(INTERRUPTED)
