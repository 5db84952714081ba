"""The longest stretches with and without an event, in the order dealt."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from cardodds.explain.repeats import run_chance
from cardodds.fairness.checks.findings import Check
from cardodds.logs.deals import Mask


class Streak(NamedTuple):
    """Of some deals: the streaks that they open and close with, and their longest."""

    deals: int = 0
    first: int = 0
    last: int = 0
    longest: int = 0

    @staticmethod
    def of(hits: Mask) -> "Streak":
        misses = np.flatnonzero(~hits)
        lengths = np.diff(misses, prepend=-1, append=len(hits)) - 1
        return Streak(len(hits), int(lengths[0]), int(lengths[-1]), int(lengths.max()))

    def then(self, later: "Streak") -> "Streak":
        """The two, end to end.

        >>> Streak.of(np.array([False, True])).then(Streak.of(np.array([True, False]))).longest
        2
        """
        joined = self.last + later.first
        return Streak(
            deals=self.deals + later.deals,
            # A side with no miss in it carries the other's streak right through.
            first=joined if self.first == self.deals else self.first,
            last=joined if later.last == later.deals else later.last,
            longest=max(self.longest, later.longest, joined),
        )


def streak_check(event: str, streak: Streak, chance: float) -> Check:
    """`chance` is that of one deal carrying the streak on."""
    length = streak.longest
    p = float(run_chance(Decimal(chance), streak.deals, length)) if length else 1.0
    name = f"longest streak {event}"
    return Check(name, "streaks", streak.deals, p, detail=f"{length:,} in a row")
