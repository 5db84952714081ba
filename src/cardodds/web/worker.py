"""A process that runs one task at a time, and that can be killed at any moment."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import psutil

from cardodds.errors import Error
from cardodds.web.limits import Refusal

Event = dict[str, Any]
_PROGRESS_SECONDS = 0.15
# Starting a process also polls every other child, so no two threads may start or poll at once.
_starting = threading.Lock()


class Finished(NamedTuple):
    """A task's last message, after any events: its result, or why it has none."""

    result: Any = None
    refusal: Refusal | None = None


class Channel:
    """How a task speaks to the server before it has finished."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._last = time.monotonic()

    def tell(self, **event: Any) -> None:
        self._pipe.send(event)

    def progress(self, label: str, done: float | None) -> None:
        if time.monotonic() - self._last >= _PROGRESS_SECONDS:
            self._last = time.monotonic()
            self.tell(progress={"label": label, "done": done})


Task = Callable[[Channel], Any]
"""It is pickled, so it is a module's function or a `partial` of one."""


class Worker:
    """The server's end. `pipe` takes a task, and gives events and then a `Finished`."""

    def __init__(self) -> None:
        # Forking from a process that has the engine loaded replaces a killed worker at once.
        context: Any = multiprocessing.get_context(
            "forkserver" if sys.platform == "linux" else "spawn"
        )
        context.set_forkserver_preload(["cardodds.web.preload"])
        self.pipe: Connection
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), name="cardodds worker")
        with _starting, theirs:
            self._process.start()

    def is_alive(self) -> bool:
        with _starting:
            return bool(self._process.is_alive())

    def memory(self) -> int:
        """Bytes in use. Address space would say nothing: the libraries reserve gigabytes of it."""
        with suppress(psutil.Error):
            return int(psutil.Process(self._process.pid).memory_info().rss)
        return 0

    def kill(self) -> None:
        with _starting:
            self._process.kill()
            self._process.join()
        self.pipe.close()


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches every process of the terminal, and the server ends its own workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            pipe.send(_run(task, Channel(pipe)))


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _run(task: Task, channel: Channel) -> Finished:
    try:
        return Finished(task(channel))
    except Refusal as error:
        refusal = error
    except Error as error:
        refusal = Refusal.of(error)
    except MemoryError:
        refusal = Refusal(422, "this needs more memory than the machine has free")
    except Exception as error:
        traceback.print_exc()
        message = f"cardodds failed on this with {type(error).__name__}, which is its own fault"
        refusal = Refusal(500, message, "The server's terminal has the details.")
    return Finished(refusal=refusal)
