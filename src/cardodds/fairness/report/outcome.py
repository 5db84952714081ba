"""What an audit found, as plain data, and how its checks are judged as one family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from cardodds.fairness.checks import tails
from cardodds.fairness.checks.findings import Check, Reading, Untested
from cardodds.fairness.checks.tails import Floats
from cardodds.logs.ledger import Ledger, Skip


class Group(NamedTuple):
    """Deals that are judged together: one game, at one table size, with the same cards logged."""

    name: str
    game: str
    deals: int


class Watch(NamedTuple):
    """A monitor's standing. The alarm sounds once `e_value` has reached 1/alpha."""

    runs: int
    new_deals: int
    seen_before: int
    e_value: float
    peak_e_value: float


@dataclass(frozen=True, repr=False)
class Outcome:
    """The verdict on some deals, and every check behind it.

    consistent: nothing counts against the shuffle. That is so of an inconclusive audit too.
    damaged: how many damaged records the verdict allows for; 0 if they are a small share.
    own_hands: some deals are from a poker player's own hand histories.
    readings: how the checks that were typed in English were read.
    sources: the files and folders that were named.
    """

    consistent: bool
    alpha: float
    deals: int
    checks: list[Check]
    ledger: Ledger
    untested: list[Untested] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    fault: str | None = None
    notes: tuple[str, ...] = ()
    monitor: Watch | None = None
    damaged: int = 0
    sources: tuple[str, ...] = ()
    own_hands: bool = field(default=False, kw_only=True)
    readings: tuple[Reading, ...] = field(default=(), kw_only=True)
    made: date = field(default_factory=date.today, compare=False)

    @property
    def verdict(self) -> str:
        if not self.consistent:
            return "inconsistent"
        return "inconclusive" if self.excused else "consistent"

    @property
    def excused(self) -> list[Check]:
        """The checks that are far out, but no further than damaged records could explain."""
        return [check for check in self.checks if check.excused]

    @property
    def records(self) -> int:
        return self.ledger.records

    @property
    def skipped(self) -> list[Skip]:
        return self.ledger.skipped

    @property
    def flagged(self) -> list[Check]:
        """The checks that failed, the worst first."""
        return sorted((check for check in self.checks if check.flagged), key=lambda c: c.p)

    def outside_intervals(self) -> tuple[int, int]:
        """How many expected rates lie outside their 95% intervals, and of how many rates."""
        outside = [
            not check.low <= check.expected <= check.high
            for check in self.checks
            if check.low is not None and check.expected is not None and check.high is not None
            if check.basis != "loose"
        ]
        return sum(outside), len(outside)


def as_family(checks: Sequence[Check], alpha: float) -> list[Check]:
    """The checks, flagged so that a fair shuffle has any flag with a chance of at most `alpha`."""
    adjusted = zip(checks, tails.holm([check.p for check in checks]), strict=True)
    judged = [replace(check, p_adjusted=p, flagged=p <= alpha) for check, p in adjusted]
    # The strictest of Holm's levels, halved for one tail.
    level = alpha / len(checks) / 2
    return with_bounds(judged, lambda hits, n, chances: tails.at_least(hits, n, chances) <= level)


def with_bounds(
    checks: Sequence[Check], too_many: Callable[[Floats, Floats, Floats], Any]
) -> list[Check]:
    """Add each rate's interval, and the least rate at which its hits would be `too_many`."""
    n = np.array([check.n for check in checks], float)
    hits = np.rint(n * [check.observed or 0 for check in checks])
    chances = np.array([check.expected or 0 for check in checks], float)
    least = tails.detectable(n, lambda more: too_many(more, n, chances))
    bounds = np.column_stack([*tails.interval(hits, n), least]).tolist()
    bounded = []
    for check, (low, high, rate) in zip(checks, bounds, strict=True):
        if check.observed is not None:
            # A loose check forgives much more than this rate allows for.
            sure = rate < 1 and check.basis != "loose"
            check = replace(check, low=low, high=high, detectable=rate if sure else None)
        bounded.append(check)
    return bounded
