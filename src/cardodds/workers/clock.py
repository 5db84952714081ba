"""Work is budgeted in units, so that a choice repeats. This stops it when a prediction is wrong."""

import time
from math import inf


class OutOfTime(Exception):
    """Some work has run past its time."""


class Clock:
    """Counts the time spent working: not that lost to other programs, or to loading Numba."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.deadline = inf
        self._last = time.monotonic(), time.process_time()

    def advance(self, is_working: bool = True) -> None:
        wall, processor = time.monotonic(), time.process_time()
        if is_working:
            self.seconds += min(wall - self._last[0], processor - self._last[1])
        self._last = wall, processor
