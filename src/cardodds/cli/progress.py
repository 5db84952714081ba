"""What the user sees during long work, and a Ctrl-C that does not wait for it."""

import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cardodds.cli import terminal
from cardodds.prose import visible
from cardodds.workers import COMPILING, Progress

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_GRACE_SECONDS = 0.5


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A `progress(label, done)` function; `done` runs from 0 to 1, or is None if unknown.

    A bar appears on standard error once the work has taken a second, and is wiped at the end.
    With no terminal there is no bar, and only a label about compiling is printed.
    """
    bar = _Bar()
    with _prompt_interrupt():
        if bar.visible:
            bar.start()
        try:
            yield bar.report
        finally:
            bar.finished.set()
            if bar.visible:
                bar.join()


class _Report(NamedTuple):
    label: str
    done: float | None


class _Bar(threading.Thread):
    """Drawn by its own thread, so that it shows even while the work reports nothing."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.visible = sys.stderr.isatty()
        self.finished = threading.Event()
        self.latest = _Report("working", None)
        self.said_compiling = False

    def report(self, label: str, done: float | None) -> None:
        self.latest = _Report(visible(label), done)
        if label == COMPILING and not self.visible and not self.said_compiling:
            self.said_compiling = True
            terminal.note(label)

    def run(self) -> None:
        if self.finished.wait(_QUIET_SECONDS):
            return
        from rich import progress as rich
        from rich.console import Console

        with rich.Progress(
            rich.TextColumn("{task.description}", markup=False),
            rich.BarColumn(),
            rich.TaskProgressColumn(),
            rich.TimeRemainingColumn(compact=True),
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        ) as bar:
            stage = None
            while not self.finished.wait(_REDRAW_SECONDS):
                label, done = self.latest
                total = None if done is None else 1
                # Each stage gets a new bar, so that its time left is judged from it alone.
                if stage != (label, total):
                    stage = (label, total)
                    for old in bar.task_ids:
                        bar.remove_task(old)
                    task = bar.add_task(label, total=total)
                bar.update(task, completed=done or 0, refresh=True)


@contextmanager
def _prompt_interrupt() -> Iterator[None]:
    """End the process if the work has not stopped of itself soon after Ctrl-C.

    Python raises KeyboardInterrupt only between bytecodes, which a compiled kernel holds off.
    The wake-up socket is written at once, whatever the main thread is doing.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    finished = threading.Event()

    def watch() -> None:
        with reader:
            while signals := reader.recv(64):
                if signal.SIGINT in signals and not finished.wait(_GRACE_SECONDS):
                    terminal.stop_now()

    threading.Thread(target=watch, daemon=True).start()
    previous = signal.set_wakeup_fd(writer.fileno())
    try:
        yield
    finally:
        finished.set()
        signal.set_wakeup_fd(previous)
        writer.close()
