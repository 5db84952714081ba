"""What the server takes on, and how it says no."""

from dataclasses import dataclass
from typing import Any, Self

from cardodds.errors import Error

MEGABYTE = 2**20
_NO_PLACE = {"source": None, "text": None, "start": None, "end": None}


@dataclass(frozen=True)
class Limits:
    """A job starts in one of `quick_jobs` places, and after `quick_seconds` needs one of the
    `long_jobs`. `jobs` counts all those running or waiting. A cancelled job has `grace_seconds`
    to finish before its worker is killed."""

    seconds: float = 300
    memory_bytes: int = 3_072 * MEGABYTE
    jobs: int = 64
    quick_jobs: int = 4
    quick_seconds: float = 0.5
    long_jobs: int = 4
    grace_seconds: float = 0.1
    body_bytes: int = 2 * MEGABYTE
    upload_bytes: int = 512 * MEGABYTE
    upload_files: int = 10_000


class Refusal(Exception):
    """A request that gets no answer: its HTTP status, and the JSON that says why."""

    def __init__(
        self,
        status: int,
        message: str,
        hint: str | None = None,
        place: dict[str, Any] | None = None,
    ) -> None:
        # With all its arguments here, it can be pickled, and so sent back by a worker.
        super().__init__(status, message, hint, place)
        self.status = status
        self.body = {"message": message, "hint": hint, **_NO_PLACE, **(place or {})}

    @classmethod
    def of(cls, error: Error, **more: Any) -> Self:
        place: dict[str, Any] = {"source": error.source, **more}
        if error.text is not None:
            place |= {"text": error.text, "start": error.start, "end": error.end}
        return cls(400, error.message, error.hint, place)


def size_text(size: int) -> str:
    """
    >>> size_text(2 * MEGABYTE), size_text(1_000)
    ('2 MB', '1,000 bytes')
    """
    return f"{size / MEGABYTE:,g} MB" if size >= MEGABYTE else f"{size:,} bytes"
