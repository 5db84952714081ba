"""The monitor's file: versioned JSON with a checksum, replaced whole or not at all."""

import base64
import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.errors import LogError
from cardodds.files import FileError, StrPath, check_output, remove_partials, why, write_file

FORMAT = "cardodds monitor"
VERSION = 1


class StateFile:
    """`saved` is what the file held, or None if there is no file yet."""

    def __init__(self, path: StrPath) -> None:
        check_output(path)
        remove_partials(path)
        self._path = Path(path)
        self._stamp = self._stamp_now()
        self.saved = self._read() if self._stamp else None

    def _stamp_now(self) -> tuple[int, int, int] | None:
        """Something that changes whenever the file is replaced."""
        if not self._path.exists():
            return None
        found = self._path.stat()
        return (found.st_ino, found.st_mtime_ns, found.st_size)

    def _read(self) -> dict[str, Any]:
        try:
            with self._path.open("rb") as file:
                # A log that is named by mistake may be huge, so look before reading it all.
                head = file.read(200)
                data = head + file.read() if FORMAT.encode() in head else None
        except OSError as error:
            raise FileError(f"cannot read {self._path}: {why(error)}") from None
        if data is None:
            raise self._refusal(
                "this is not a monitor's state", "Name a file that does not exist yet."
            )
        damaged = self._refusal(
            "this state is damaged", "Restore it, or start one under a new name."
        )
        try:
            whole = json.loads(data)
            version, checksum, state = whole["version"], whole["checksum"], whole["state"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise damaged from None
        if version != VERSION:
            message = (
                f"this state has version {str(version)[:20]}, and this release reads {VERSION}"
            )
            raise self._refusal(message, "Use the release of cardodds that wrote it.")
        if checksum != _checksum(state):
            raise damaged
        return dict(state)

    def _refusal(self, message: str, hint: str) -> LogError:
        return LogError(message, hint=f"It was left as it is. {hint}", source=str(self._path))

    def write(self, state: dict[str, Any]) -> None:
        if self._stamp_now() != self._stamp:
            raise self._refusal("another run changed this state meanwhile", "Run this one again.")
        whole = {"format": FORMAT, "version": VERSION, "checksum": _checksum(state), "state": state}
        write_file(self._path, json.dumps(whole))


def _checksum(state: object) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()


def packed(array: NDArray[Any], dtype: str) -> str:
    return base64.b64encode(array.astype(dtype).tobytes()).decode()


def unpacked(text: str, dtype: str) -> NDArray[Any]:
    return np.frombuffer(base64.b64decode(text), dtype)
