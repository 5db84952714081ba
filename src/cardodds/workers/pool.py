"""Run shards on threads or on a Dask cluster, and report progress. Results come back in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, TypeVar

from cardodds import limits
from cardodds.errors import OptionError, check_whole
from cardodds.workers.allocator import keep_freed_memory
from cardodds.workers.clock import Clock, OutOfTime

if TYPE_CHECKING:
    from cardodds.workers.cluster import Cluster

Progress = Callable[[str, float | None], None]
"""Called with what is being done, and how much of it from 0 to 1, or None if that is unknown."""

LOADING = "loading"
COMPILING = "compiling the fast loops, on this first run only"
"""The label of progress while Numba compiles."""

Shard = TypeVar("Shard")
Outcome = TypeVar("Outcome")

_POLL_SECONDS = 0.1
_SHARDS_AHEAD = 4
# Each thread holds its own blocks, so past this many the memory limit could not be kept.
_DEFAULT_THREADS = 16


class _Sealed:
    """Dask rebuilds tuples and dicts as plain ones, but pickles this whole."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _run(job: _Sealed) -> _Sealed:
    work, shard = job.content
    return _Sealed(work(shard))


def check_workers(threads: int | None, progress: Progress | None) -> None:
    check_whole("--threads", threads)
    if threads is not None and not 1 <= threads <= limits.THREADS:
        raise OptionError(f"--threads takes a number from 1 to {limits.THREADS}, not {threads}")
    if progress is not None and not callable(progress):
        raise OptionError("progress takes a function of a label and the share done")


class Workers:
    """`cluster` is a Dask scheduler's address or a client. Use it in a `with` block.

    Passing its `client` on as a `cluster` lets many questions share one connection.
    """

    def __init__(
        self, threads: int | None = None, cluster: Any = None, progress: Progress | None = None
    ) -> None:
        check_workers(threads, progress)
        self.width = int(threads or min(_cores(), _DEFAULT_THREADS))
        self._address, self._progress = cluster, progress
        self.client: Any = None
        self._cluster: Cluster | None = None
        self._threads: Executor | None = None
        self._exits = ExitStack()
        self._clock = Clock()

    def __enter__(self) -> Self:
        keep_freed_memory()
        if self._address is not None:
            from cardodds.workers.cluster import connect

            self._cluster = self._exits.enter_context(connect(self._address))
            self.client = self._cluster.client
            self.width = self._cluster.width
        return self

    def __exit__(self, *error: object) -> None:
        self._exits.close()

    def tick(self, label: str = "planning", done: float | None = None) -> None:
        """Report progress. Raises `OutOfTime` once the time given to `within` has passed."""
        self._clock.advance(is_working=label not in (LOADING, COMPILING))
        if self._progress:
            self._progress(label, done)
        if self._clock.seconds > self._clock.deadline and label not in (LOADING, COMPILING):
            raise OutOfTime

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        self._clock.advance()
        outer = self._clock.deadline
        self._clock.deadline = min(outer, self._clock.seconds + seconds)
        try:
            yield
        finally:
            self._clock.deadline = outer

    def map(
        self,
        work: Callable[[Shard], Outcome],
        shards: Iterable[Shard],
        count: int | None,
        label: str,
        inline: bool = False,
    ) -> Iterator[Outcome]:
        """Shards are taken only a few ahead of their results. `inline` is for very quick work.

        With no `label`, the caller reports progress itself.
        """
        if inline:
            yield from map(work, shards)
            return
        waiting = iter(shards)
        running: deque[Future[_Sealed]] = deque()
        finished = 0
        try:
            while True:
                wanted = _SHARDS_AHEAD * self.width - len(running)
                for shard in islice(waiting, wanted):
                    running.append(self._submit(_Sealed((work, shard))))
                if not running:
                    return
                self._wait_for(running[0], label, finished / count if count else None)
                yield self._result(running.popleft()).content
                finished += 1
        finally:
            for future in running:
                # Cancelling sends the scheduler a message, and it may have gone.
                if not self._cluster or self.client.status == "running":
                    future.cancel()

    def _submit(self, job: _Sealed) -> Future[_Sealed]:
        if self._cluster:
            return self._cluster.submit(_run, job)
        if self._threads is None:
            self._threads = ThreadPoolExecutor(self.width, "cardodds")
            self._exits.callback(self._threads.shutdown, wait=False, cancel_futures=True)
        return self._threads.submit(_run, job)

    def _result(self, future: Future[_Sealed]) -> _Sealed:
        return self._cluster.result(future) if self._cluster else future.result()

    def _wait_for(self, future: Future[_Sealed], label: str, done: float | None) -> None:
        """Wait in short spells, so that progress is reported and Ctrl-C is heard."""
        while True:
            if label:
                self.tick(label, done)
            if wait([future], _POLL_SECONDS).done:
                return
            if self._cluster:
                self._cluster.watch()


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
