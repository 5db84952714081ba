"""The longest stretches with and without an event, in the order dealt."""

from collections.abc import Iterator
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
        lengths = np.diff(np.flatnonzero(~hits), prepend=-1, append=len(hits)) - 1
        return Streak(len(hits), int(lengths[0]), int(lengths[-1]), int(lengths.max()))

    def then(self, later: "Streak") -> "Streak":
        """The two, end to end.

        >>> Streak.of(np.array([False, True])).then(Streak.of(np.array([True, False]))).longest
        2
        """
        return Streak(
            self.deals + later.deals,
            self.first + later.first * (self.first == self.deals),
            later.last + self.last * (later.last == later.deals),
            max(self.longest, later.longest, self.last + later.first),
        )


def streak_checks(name: str, streaks: tuple[Streak, Streak], chance: float) -> Iterator[Check]:
    for word, streak, rate in zip(("with", "without"), streaks, (chance, 1 - chance), strict=True):
        length = streak.longest
        p = float(run_chance(Decimal(rate), streak.deals, length)) if length else 1.0
        title = f"longest streak {word} {name}"
        yield Check(title, "streaks", streak.deals, p, detail=f"{length:,} in a row")
