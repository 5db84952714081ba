"""How unlikely a count is under a fair shuffle.

A family of checks looks far into the tails, where the usual normal and chi-square curves are too
thin. So counts are tested exactly, or by curves that are fitted to their true skew.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log, sinh, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Floats = NDArray[np.float64]

CONFIDENCE = 0.95
POWER = 0.9
# Simulated deals that are each paired with all the later ones, to measure `Pearson.overlap`.
_KERNEL_ROWS = 100
_BISECTIONS = 20
# Keeps `sinh` from overflowing.
_LARGEST_HALF_STEP = 300


def at_least(hits: ArrayLike, trials: ArrayLike, chance: ArrayLike) -> Floats:
    """The binomial chance of `hits` or more."""
    k = np.asarray(hits, float)
    n = np.asarray(trials, float)
    # The beta function needs positive arguments. The counts that lack them are settled below.
    tail = special.betainc(np.maximum(k, 1), np.maximum(n - k + 1, 1), chance)
    return np.select([k <= 0, k > n], [1.0, 0.0], tail)


def binomial_p(
    hits: ArrayLike, trials: ArrayLike, low: ArrayLike, high: ArrayLike | None = None
) -> Floats:
    """Twice the smaller exact tail. With `high`, any chance from `low` to `high` counts as fair.

    >>> round(float(binomial_p(9, 10, 0.5)), 5)
    0.02148
    """
    many = at_least(hits, trials, low if high is None else high)
    few = at_least(np.subtract(trials, hits), trials, np.subtract(1, low))
    return np.asarray(np.minimum(1, 2 * np.minimum(many, few)))


def interval(hits: ArrayLike, trials: ArrayLike) -> tuple[Floats, Floats]:
    """Clopper and Pearson's exact interval."""
    k = np.asarray(hits, float)
    n = np.asarray(trials, float)
    tail = (1 - CONFIDENCE) / 2
    low = special.betaincinv(np.maximum(k, 1), n - k + 1, tail)
    high = special.betaincinv(k + 1, np.maximum(n - k, 1), 1 - tail)
    return np.where(k > 0, low, 0.0), np.where(k < n, high, 1.0)


def detectable(trials: ArrayLike, too_many: Callable[[Floats], Any]) -> Floats:
    """The least rate that gives `too_many` hits nine times in ten; NaN if none would."""
    n = np.asarray(trials, float)
    # Bisect for the fewest hits that are too many.
    passing = np.zeros_like(n)
    failing = n + 1
    while (failing - passing > 1).any():
        middle = np.ceil((passing + failing) / 2)
        fails = too_many(middle)
        passing = np.where(fails, passing, middle)
        failing = np.where(fails, middle, failing)
    rate = special.betaincinv(failing, np.maximum(n - failing + 1, 1), POWER)
    return np.where(failing <= n, rate, np.nan)


def holm(p: Sequence[float]) -> list[float]:
    """Each p-value, adjusted for the whole family.

    >>> holm([0.5, 0.01, 0.125])
    [0.5, 0.03, 0.25]
    """
    order = np.argsort(p, kind="stable")
    # The least is multiplied by their number, the next by one less, and so on.
    scaled = np.take(p, order) * np.arange(len(p), 0, -1)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(scaled)
    return [min(1.0, value) for value in adjusted.tolist()]


@dataclass(frozen=True)
class Pearson:
    """The null law of |x1 + ... + xn|² / n, where deal i adds a whitened vector xi.

    It tends to chi-square. With few deals, its variance and skew also depend on these moments of
    a = |x|²: `spread` is Var a, `skew` its third cumulant, `pull` |E[a x]|², and `overlap` is
    E[(x·y)³] for two deals.
    """

    freedom: int
    spread: float = 0
    skew: float = 0
    pull: float = 0
    overlap: float = 0

    @staticmethod
    def of_cells(chances: Floats) -> "Pearson":
        """Each deal falls in one cell."""
        cells = len(chances)
        inverses = float((1 / chances).sum())
        spread = inverses - cells**2
        return Pearson(
            freedom=cells - 1,
            spread=spread,
            skew=float((chances * (1 / chances - cells) ** 3).sum()),
            pull=spread,
            overlap=inverses - 3 * cells + 2,
        )

    @staticmethod
    def simulated(freedom: int, vectors: NDArray[np.floating]) -> "Pearson":
        """From the vectors of simulated fair deals, one to a row."""
        sizes = np.einsum("ij,ij->i", vectors, vectors, dtype=float)
        sizes -= sizes.mean()
        products = np.einsum("ij,kj->ik", vectors[:_KERNEL_ROWS], vectors[_KERNEL_ROWS:])
        pull = (np.einsum("i,ij->j", sizes, vectors) / len(vectors)) ** 2
        return Pearson(
            freedom,
            spread=float((sizes**2).mean()),
            skew=max(0.0, float((sizes**3).mean())),
            pull=float(pull.sum()),
            overlap=max(0.0, float((products**3).mean(dtype=float))),
        )

    def p(self, statistic: float, n: int) -> float:
        """The upper tail of the gamma curve with the statistic's mean, variance and skew."""
        variance = 2 * self.freedom + self.spread / n
        extra_skew = 4 * self.overlap + 12 * self.spread + 6 * self.pull + self.skew / n
        third_cumulant = 8 * self.freedom + max(extra_skew, 0) / n
        scale = third_cumulant / (2 * variance)
        shape = variance / scale**2
        on_curve = shape + (statistic - self.freedom) / scale
        return float(special.gammaincc(shape, max(0, on_curve)))


class _Cumulants(NamedTuple):
    """A sum's cumulant generating function at some tilt, and its first three derivatives."""

    growth: float
    mean: float
    variance: float
    third: float


@dataclass(frozen=True)
class Sum:
    """A sum of independent terms: `counts[i]` of them take `values` with `chances[i]`.

    The values lie `step` apart, or some multiple of that.
    """

    values: Floats
    chances: Floats
    counts: Floats
    step: float = 1

    @staticmethod
    def of_hits(chances: ArrayLike, counts: ArrayLike) -> "Sum":
        p = np.asarray(chances, float)
        return Sum(np.array([0.0, 1.0]), np.stack([1 - p, p], axis=1), np.asarray(counts, float))

    @property
    def mean(self) -> float:
        return self._cumulants(0).mean

    def p(self, total: float) -> float:
        return min(1.0, 2 * min(self.at_least(total), self.at_most(total)))

    def at_most(self, total: float) -> float:
        return Sum(-self.values, self.chances, self.counts, self.step).at_least(-total)

    def at_least(self, total: float) -> float:
        """The upper tail. Only far tails matter, so one near the middle is just 1."""
        fair = self._cumulants(0)
        # The sum moves in steps, so a smooth curve's tail begins half a step early.
        edge = total - self.step / 2
        if edge <= fair.mean + 0.1 * sqrt(fair.variance):
            return 1.0
        if (extreme := self._at_the_top(total)) is not None:
            return extreme
        tilt = self._tilt_to(edge, guess=1 / sqrt(fair.variance))
        tilted = self._cumulants(tilt)
        surprise = tilt * edge - tilted.growth
        if len(self.values) > 2 and abs(fair.third) > fair.variance**1.5:
            # A few rare terms decide the sum. No smooth curve fits, but Chernoff's bound holds.
            return exp(-surprise)
        # The saddlepoint approximation, with w and u as usual, corrected for a sum in steps.
        half_step = min(tilt * self.step / 2, _LARGEST_HALF_STEP)
        correction = sinh(half_step) / half_step if half_step else 1
        w = sqrt(2 * surprise)
        u = tilt * sqrt(tilted.variance) * correction
        return float(special.ndtr(-w - log(u / w) / w))

    def _at_the_top(self, total: float) -> float | None:
        """The exact tail of a total that is the greatest possible or more. No tilt reaches it."""
        tops = np.where(self.chances > 0, self.values, -np.inf).argmax(axis=1)
        beyond = total - (self.counts * self.values[tops]).sum()
        if beyond <= -self.step / 2:
            return None
        if beyond >= self.step / 2:
            return 0.0
        every_top = self.chances[np.arange(len(tops)), tops] ** self.counts
        return float(every_top.prod())

    def _tilt_to(self, mean: float, guess: float) -> float:
        """The tilt that moves the sum's mean up to `mean`: bracketed by doubling, then bisected."""
        low, high = 0.0, guess
        while self._cumulants(high).mean < mean:
            low, high = high, 2 * high
        for _ in range(_BISECTIONS):
            middle = (low + high) / 2
            if self._cumulants(middle).mean < mean:
                low = middle
            else:
                high = middle
        return high

    def _cumulants(self, tilt: float) -> _Cumulants:
        """Of the sum in which each value's chance is weighted by exp(tilt * value)."""
        powers = np.where(self.chances > 0, tilt * self.values, -np.inf)
        # Taking out the largest power keeps `exp` from overflowing.
        largest = powers.max(axis=1, keepdims=True)
        weights = self.chances * np.exp(powers - largest)
        totals = weights.sum(axis=1, keepdims=True)
        weights /= totals
        means = (weights * self.values).sum(axis=1, keepdims=True)
        gaps = self.values - means
        return _Cumulants(
            growth=self._over_terms(largest + np.log(totals)),
            mean=self._over_terms(means),
            variance=self._over_terms(weights * gaps**2),
            third=self._over_terms(weights * gaps**3),
        )

    def _over_terms(self, parts: Floats) -> float:
        return float((self.counts * parts.sum(axis=1)).sum())
