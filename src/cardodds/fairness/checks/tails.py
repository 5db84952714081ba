"""How unlikely a count is under a fair shuffle.

A family of checks looks far into the tails, where the usual normal and chi-square curves are too
thin. So counts are tested exactly, or by curves that are fitted to their true skew.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import exp, log, sinh, sqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Floats = NDArray[np.float64]

CONFIDENCE = 0.95
POWER = 0.9
_KERNEL_ROWS = 100


def at_least(hits: ArrayLike, trials: ArrayLike, chance: ArrayLike) -> Floats:
    """The binomial chance of `hits` or more."""
    k, n = np.asarray(hits, float), np.asarray(trials, float)
    tail = special.betainc(np.maximum(k, 1), np.maximum(n - k + 1, 1), chance)
    return np.where(k <= 0, 1.0, np.where(k > n, 0.0, tail))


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
    k, n, tail = np.asarray(hits, float), np.asarray(trials, float), (1 - CONFIDENCE) / 2
    low = np.where(k > 0, special.betaincinv(np.maximum(k, 1), n - k + 1, tail), 0.0)
    return low, np.where(k < n, special.betaincinv(k + 1, np.maximum(n - k, 1), 1 - tail), 1.0)


def detectable(trials: ArrayLike, too_many: Callable[[Floats], Any]) -> Floats:
    """The least rate that gives `too_many` hits nine times in ten; NaN if none would."""
    n = np.asarray(trials, float)
    unseen, seen = np.zeros_like(n), n + 1
    while (seen - unseen > 1).any():
        middle = np.ceil((unseen + seen) / 2)
        far = too_many(middle)
        unseen, seen = np.where(far, unseen, middle), np.where(far, middle, seen)
    return np.where(seen <= n, special.betaincinv(seen, np.maximum(n - seen + 1, 1), POWER), np.nan)


def holm(p: Sequence[float]) -> list[float]:
    """Each p-value, adjusted for the whole family.

    >>> holm([0.5, 0.01, 0.125])
    [0.5, 0.03, 0.25]
    """
    order, adjusted = np.argsort(p, kind="stable"), np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(np.take(p, order) * np.arange(len(p), 0, -1))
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
        cells, inverses = len(chances), float((1 / chances).sum())
        spread, skew = inverses - cells**2, float((chances * (1 / chances - cells) ** 3).sum())
        return Pearson(cells - 1, spread, skew, spread, inverses - 3 * cells + 2)

    @staticmethod
    def simulated(freedom: int, vectors: NDArray[np.floating]) -> "Pearson":
        """From the vectors of simulated fair deals, one to a row."""
        sizes = np.einsum("ij,ij->i", vectors, vectors, dtype=float)
        sizes -= sizes.mean()
        products = np.einsum("ij,kj->ik", vectors[:_KERNEL_ROWS], vectors[_KERNEL_ROWS:])
        pull = (np.einsum("i,ij->j", sizes, vectors) / len(vectors)) ** 2
        moments = (sizes**2).mean(), (sizes**3).mean(), pull.sum(), (products**3).mean(dtype=float)
        return Pearson(freedom, *(max(0.0, float(moment)) for moment in moments))

    def p(self, statistic: float, n: int) -> float:
        """The upper tail of the gamma curve with the statistic's mean, variance and skew."""
        variance = 2 * self.freedom + self.spread / n
        thin = 4 * self.overlap + 12 * self.spread + 6 * self.pull + self.skew / n
        scale = (8 * self.freedom + max(thin, 0) / n) / (2 * variance)
        shape = variance / scale**2
        return float(special.gammaincc(shape, max(0, shape + (statistic - self.freedom) / scale)))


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
        return self._cumulants(0)[1]

    def p(self, total: float) -> float:
        return min(1.0, 2 * min(self.at_least(total), self.at_most(total)))

    def at_most(self, total: float) -> float:
        return Sum(-self.values, self.chances, self.counts, self.step).at_least(-total)

    def at_least(self, total: float) -> float:
        """By the saddlepoint; by Chernoff's bound where a few rare terms decide the sum."""
        _, mean, variance, third = self._cumulants(0)
        edge = total - self.step / 2
        if edge <= mean + 0.1 * sqrt(variance):
            return 1.0
        tops = np.where(self.chances > 0, self.values, -np.inf).argmax(axis=1)
        beyond = total - (self.counts * self.values[tops]).sum()
        if beyond > -self.step / 2:
            every_top = self.chances[np.arange(len(tops)), tops] ** self.counts
            return float(every_top.prod()) if beyond < self.step / 2 else 0.0
        tilt = self._tilt_to(edge, 1 / sqrt(variance))
        growth, _, spread, _ = self._cumulants(tilt)
        surprise = tilt * edge - growth
        if len(self.values) > 2 and abs(third) > variance**1.5:
            return exp(-surprise)
        half = min(tilt * self.step / 2, 300)
        w, u = sqrt(2 * surprise), tilt * sqrt(spread) * (sinh(half) / half if half else 1)
        return float(special.ndtr(-w - log(u / w) / w))

    def _tilt_to(self, mean: float, guess: float) -> float:
        low, high = 0.0, guess
        while self._cumulants(high)[1] < mean:
            low, high = high, 2 * high
        for _ in range(20):
            middle = (low + high) / 2
            low, high = (middle, high) if self._cumulants(middle)[1] < mean else (low, middle)
        return high

    def _cumulants(self, tilt: float) -> tuple[float, float, float, float]:
        """The cumulant generating function and its first three derivatives."""
        powers = np.where(self.chances > 0, tilt * self.values, -np.inf)
        largest = powers.max(axis=1, keepdims=True)
        weights = self.chances * np.exp(powers - largest)
        totals = weights.sum(axis=1, keepdims=True)
        weights /= totals
        means = (weights * self.values).sum(axis=1, keepdims=True)
        gaps = self.values - means
        parts = (largest + np.log(totals), means, weights * gaps**2, weights * gaps**3)
        a, b, c, d = (float((self.counts * part.sum(axis=1)).sum()) for part in parts)
        return a, b, c, d
