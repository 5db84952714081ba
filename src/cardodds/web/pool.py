"""Run tasks on worker processes, within limits, so that a slow one never holds up a quick one.

Nobody knows beforehand which tasks are slow, so each starts in the quick lane. One that outstays
it moves to the long lane. If that is full, it is stopped, and starts again when there is room.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cardodds.web.limits import MEGABYTE, Limits, Refusal, size_text
from cardodds.web.worker import Event, Finished, Task, Worker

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
    """A job has outstayed the quick lane, and has nowhere to move."""


@dataclass
class _Place:
    """The lane in which a running job holds a place."""

    lane: threading.Semaphore

    def move_to(self, lane: threading.Semaphore) -> None:
        if not lane.acquire(blocking=False):
            raise _LongLaneFull
        self.lane.release()
        self.lane = lane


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
        place = _Place(lane)
        try:
            with self._worker() as worker:
                finished = self._watch(job, worker, place)
        finally:
            place.lane.release()
        # This is raised only now, since a worker that refused is still fit for other jobs.
        if finished.refusal:
            raise finished.refusal
        return finished.result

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

    def _watch(self, job: Job, worker: Worker, place: _Place) -> Finished:
        """Run the job and pass on its events, checking on it many times a second."""
        start = last_wanted = time.monotonic()
        try:
            worker.pipe.send(job.task)
            while True:
                if worker.pipe.poll(_POLL_SECONDS):
                    message = worker.pipe.recv()
                    if isinstance(message, Finished):
                        return message
                    job.listen(message)
                now = time.monotonic()
                if not job.cancelled.is_set():
                    last_wanted = now
                elif now - last_wanted > self.limits.grace_seconds:
                    raise _cancelled()
                self._check_limits(worker, now - start)
                if place.lane is self._quick and now - start > self.limits.quick_seconds:
                    place.move_to(self._long)
        except (EOFError, OSError):
            hint = "The machine may be short of memory. Other questions are not affected."
            raise Refusal(500, "the process that was working on this died", hint) from None

    def _check_limits(self, worker: Worker, seconds: float) -> None:
        self._check_open()
        if seconds > self.limits.seconds:
            message = f"this was stopped at the time limit of {self.limits.seconds:g} seconds"
            raise Refusal(422, message, _USE_THE_COMMAND)
        if worker.memory() > self.limits.memory_bytes:
            limit = size_text(self.limits.memory_bytes)
            raise Refusal(422, f"this was stopped at the memory limit of {limit}", _USE_THE_COMMAND)

    def _check_open(self) -> None:
        if self._closed:
            raise Refusal(503, "the server is stopping")


def _cancelled() -> Refusal:
    return Refusal(499, "this was cancelled")
