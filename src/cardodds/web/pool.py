"""Run tasks on worker processes, within limits, so that a slow one never holds up a quick one.

Nobody knows beforehand which tasks are slow, so each starts in the quick lane. One that outstays
it moves to the long lane. If that is full, it is stopped, and starts again when there is room.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

from cardodds.web.limits import MEGABYTE, Limits, Refusal, size_text
from cardodds.web.worker import Event, Task, Worker

_POLL_SECONDS = 0.05
_LARGEST_IDLE_BYTES = 700 * MEGABYTE
_WAITING = "waiting for other work to finish"
_USE_THE_COMMAND = "Narrow it, or use the cardodds command, which has no such limit."


@dataclass
class Job:
    """`listen` is called with each event, on one of the pool's threads."""

    task: Task
    listen: Callable[[Event], None] = lambda event: None
    cancelled: threading.Event = field(default_factory=threading.Event)


class _LongLaneFull(Exception):
    pass


class Pool:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._quick = threading.Semaphore(limits.quick_jobs)
        self._long = threading.Semaphore(limits.long_jobs)
        self._threads = ThreadPoolExecutor(limits.jobs, "cardodds job")
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._jobs = 0
        self._closed = False

    @property
    def jobs(self) -> int:
        """How many are running or waiting."""
        return self._jobs

    def check_room(self) -> None:
        self._check_open()
        if self._jobs >= self.limits.jobs:
            message = f"the server is busy: its queue is at the limit of {self.limits.jobs}"
            raise Refusal(503, message, "Try again in a moment, or cancel one.")

    def submit(self, job: Job) -> Future[Any]:
        """The future holds the task's result, or raises a `Refusal`."""
        with self._lock:
            self.check_room()
            self._jobs += 1
            return self._threads.submit(self._run, job)

    def close(self) -> None:
        """Stop every job and every worker."""
        with self._lock:
            self._closed = True
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().kill()

    def _run(self, job: Job) -> Any:
        try:
            try:
                return self._attempt(job, self._quick)
            except _LongLaneFull:
                return self._attempt(job, self._long)
        finally:
            with self._lock:
                self._jobs -= 1

    def _attempt(self, job: Job, lane: threading.Semaphore) -> Any:
        self._queue(job, lane)
        with ExitStack() as place:
            place.callback(lane.release)
            with self._worker() as worker:
                for seconds, outcome in self._watch(job, worker):
                    if outcome:
                        break
                    if lane is self._quick and seconds > self.limits.quick_seconds:
                        if not self._long.acquire(blocking=False):
                            raise _LongLaneFull
                        place.close()
                        lane = self._long
                        place.callback(lane.release)
        assert outcome
        if outcome[0] == "refusal":
            raise outcome[1]
        return outcome[1]

    def _queue(self, job: Job, lane: threading.Semaphore) -> None:
        told = False
        while not lane.acquire(timeout=5 * _POLL_SECONDS):
            self._check_open()
            if job.cancelled.is_set():
                raise _cancelled()
            if not told:
                job.listen({"progress": {"label": _WAITING, "done": None}})
                told = True

    @contextmanager
    def _worker(self) -> Iterator[Worker]:
        """The worker used last, whose caches are warmest. Any exception kills it."""
        worker = self._idle_worker() or Worker()
        try:
            yield worker
        except BaseException:
            worker.kill()
            raise
        if len(self._idle) < self.limits.quick_jobs and worker.memory() < _LARGEST_IDLE_BYTES:
            with self._lock:
                self._idle.append(worker)
        else:
            worker.kill()

    def _idle_worker(self) -> Worker | None:
        with self._lock:
            while self._idle:
                worker = self._idle.pop()
                if worker.is_alive():
                    return worker
                worker.kill()
        return None

    def _watch(self, job: Job, worker: Worker) -> Iterator[tuple[float, tuple[str, Any] | None]]:
        """The seconds that the job has run, many times a second, and at last its outcome."""
        start = wanted = time.monotonic()
        try:
            worker.pipe.send(job.task)
            while True:
                message = worker.pipe.recv() if worker.pipe.poll(_POLL_SECONDS) else None
                now = time.monotonic()
                if message and message[0] != "event":
                    yield now - start, message
                if message:
                    job.listen(message[1])
                if not job.cancelled.is_set():
                    wanted = now
                elif now - wanted > self.limits.grace_seconds:
                    raise _cancelled()
                self._check_limits(worker, now - start)
                yield now - start, None
        except (EOFError, OSError):
            hint = "The machine may be short of memory. Other questions are not affected."
            raise Refusal(500, "the process that was working on this died", hint) from None

    def _check_limits(self, worker: Worker, seconds: float) -> None:
        self._check_open()
        if seconds > self.limits.seconds:
            message = f"this was stopped at the time limit of {self.limits.seconds:g} seconds"
            raise Refusal(422, message, _USE_THE_COMMAND)
        if worker.memory() > self.limits.memory_bytes:
            message = (
                f"this was stopped at the memory limit of {size_text(self.limits.memory_bytes)}"
            )
            raise Refusal(422, message, _USE_THE_COMMAND)

    def _check_open(self) -> None:
        if self._closed:
            raise Refusal(503, "the server is stopping")


def _cancelled() -> Refusal:
    return Refusal(499, "this was cancelled")
