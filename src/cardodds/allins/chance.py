"""How often a fair deck gives a total as low, or as high, as the one that was seen.

Each all-in's exact distribution is put on one grid of amounts, and they are convolved. What was
seen goes on the same grid, so the chances are true ones for the rounded total.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SMALLEST = 1e-12
"""A smaller chance is given as this."""

_STEPS_IN_A_DEVIATION = 4_000
_NEGLIGIBLE = 1e-22


class Gamble(NamedTuple):
    """The number of runouts that give each amount, and the amount that came."""

    runouts: Mapping[Fraction, int]
    came: Fraction

    @property
    def mean(self) -> float:
        total = sum(float(take) * count for take, count in self.runouts.items())
        return total / sum(self.runouts.values())

    def variance(self) -> float:
        mean = self.mean
        total = sum((float(take) - mean) ** 2 * count for take, count in self.runouts.items())
        return total / sum(self.runouts.values())


class Tails(NamedTuple):
    """Both include the total that was seen."""

    this_low: float
    this_high: float


def tails(gambles: Sequence[Gamble]) -> Tails:
    """
    >>> flip = Gamble({Fraction(0): 1, Fraction(10): 1}, came=Fraction(0))
    >>> tails([flip, flip, flip])
    Tails(this_low=0.125, this_high=1.0)
    """
    gambles = [gamble for gamble in gambles if len(gamble.runouts) > 1]
    if not gambles:
        return Tails(1.0, 1.0)
    variances = [gamble.variance() for gamble in gambles]
    step = _step(gambles, sum(variances))
    chances = np.ones(1)
    seen = 0  # As an index of `chances`.
    # The small ones go first, while the array is short.
    for at in np.argsort(variances, kind="stable"):
        runouts, came = gambles[at]
        least, total = min(runouts), sum(runouts.values())
        moves = [(round((take - least) / step), count / total) for take, count in runouts.items()]
        chances, dropped = _trimmed(_convolved(chances, moves))
        seen += round((came - least) / step) - dropped
    low, high = chances[: max(seen + 1, 0)].sum(), chances[max(seen, 0) :].sum()
    return Tails(*(float(np.clip(tail, SMALLEST, 1)) for tail in (low, high)))


def _step(gambles: Sequence[Gamble], variance: float) -> Fraction:
    """The grid that holds every amount exactly, unless that would be finer than is of any use."""
    finest = Fraction(sqrt(variance) / _STEPS_IN_A_DEVIATION)
    common = Fraction(0)
    for runouts, _ in gambles:
        least = min(runouts)
        for gap in (take - least for take in runouts):
            top, bottom = (
                gcd(common.numerator, gap.numerator),
                lcm(common.denominator, gap.denominator),
            )
            common = Fraction(top, bottom)
        if common < finest:
            return finest
    return common


def _convolved(chances: NDArray[np.float64], moves: list[tuple[int, float]]) -> NDArray[np.float64]:
    after = np.zeros(len(chances) + max(shift for shift, _ in moves))
    for shift, chance in moves:
        after[shift : shift + len(chances)] += chance * chances
    return after


def _trimmed(chances: NDArray[np.float64]) -> tuple[NDArray[np.float64], int]:
    """Without the far tails, and how many places were dropped from the low one."""
    matters = chances > _NEGLIGIBLE
    start, stop = int(matters.argmax()), len(chances) - int(matters[::-1].argmax())
    return chances[start:stop], start
