"""The options of a count. Their defaults and their checks are here and nowhere else."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import inf
from numbers import Real
from typing import Any

from cardodds import limits
from cardodds.engine.count.switches import Switches
from cardodds.errors import OptionError, check_whole
from cardodds.solving.tables import Players
from cardodds.workers.pool import Progress, Workers, check_workers

FALLBACK_DEALS = 2_000_000
_FALLBACK_SECONDS = 20
_FEWEST_SECONDS = 0.75


@dataclass(frozen=True)
class Method:
    """How to weigh a question. The fields are the options of `cardodds ask` of the same names.

    `sample_seconds` cuts a `sample` short, and `switches` are for tests.
    """

    players: Players = None
    exact: bool = False
    sample: int | None = None
    seed: int = 0
    max_seconds: float = 60
    threads: int | None = None
    cluster: Any = None
    progress: Progress | None = None
    sample_seconds: float = inf
    switches: Switches = field(default_factory=Switches)

    def __post_init__(self) -> None:
        self._check_sampling()
        if not isinstance(self.max_seconds, Real) or not self.max_seconds >= 0:
            raise OptionError(f"--max-seconds takes a number from 0, not {self.max_seconds!r}")
        check_workers(self.threads, self.progress)
        # NumPy's integers would not go into JSON.
        object.__setattr__(self, "sample", self.sample and int(self.sample))
        object.__setattr__(self, "seed", int(self.seed or 0))

    def _check_sampling(self) -> None:
        if self.exact and self.sample is not None:
            message = "--exact and --sample contradict each other"
            raise OptionError(message, hint="Use one of them.")
        check_whole("--sample", self.sample)
        check_whole("--seed", self.seed)
        if self.sample is not None and not 1 <= self.sample <= limits.SAMPLES:
            message = f"--sample takes a number from 1 to {limits.SAMPLES:,}, not {self.sample!r}"
            raise OptionError(message)
        if abs(int(self.seed or 0)) >= 10**limits.NUMBER_DIGITS:
            raise OptionError(f"--seed takes a whole number of up to {limits.NUMBER_DIGITS} digits")

    def estimating(self, deals: int = FALLBACK_DEALS, shares: int = 1) -> "Method":
        """The sample that stands in for a count that did not fit, or one of so many like it."""
        seconds = min(_FALLBACK_SECONDS, max(self.max_seconds / 2, _FEWEST_SECONDS))
        return replace(self, sample=deals, sample_seconds=seconds / shares)

    def workers(self) -> Workers:
        return Workers(self.threads, self.cluster, self.progress)

    @contextmanager
    def connected(self) -> Iterator["Method"]:
        """The same method with its cluster connected, for many questions to share."""
        if self.cluster is None:
            yield self
            return
        with self.workers() as workers:
            yield replace(self, cluster=workers.client)
