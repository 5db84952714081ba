"""The 95% interval of an estimate. docs/answers.md explains the method."""

from collections import Counter
from fractions import Fraction
from math import sqrt

from cardodds.solving.values import Value

Bounds = tuple[Fraction, Fraction]

_Z = 1.959963984540054
"""95% of a normal distribution lies within so many standard deviations of its mean."""

# With up to so many hits, Wilson's lower limit is too high, so half a hit is taken off.
_FEW_HITS = 10
_HALF = Fraction(1, 2)


def wilson(hits: int, samples: int) -> tuple[float, float]:
    """Wilson's interval for a chance, widened where the hits or the misses are few."""
    return _least_chance(hits, samples), 1 - _least_chance(samples - hits, samples)


def _least_chance(hits: float, samples: int) -> float:
    if not hits:
        return 0.0
    if hits <= _FEW_HITS:
        hits -= 0.5
    centre = hits + _Z**2 / 2
    spread = _Z * sqrt(hits * (samples - hits) / samples + _Z**2 / 4)
    return (centre - spread) / (samples + _Z**2)


def mean_interval(weights: Counter[Value], bounds: Bounds) -> Bounds:
    """For the mean of a value that lies within `bounds`, from how often each value was sampled."""
    least, greatest = bounds
    return _limit(weights, least, max(weights)), _limit(weights, greatest, min(weights))


def _limit(weights: Counter[Value], bound: Fraction, farthest: Value) -> Fraction:
    """How far toward `bound` the mean could be, if the sample has missed deals that lie there.

    A share of deals at the bound is mixed in, until the sample's mean is `_Z` standard errors from
    the mixture's. For a value that is 0 or 1, this is Wilson's limit.
    """
    samples = weights.total()
    # One rare value may be all that holds the mean up, so half of one deal is moved to the bound.
    half_gap = _HALF * (farthest - bound)
    gaps = sum((value - bound) * weight for value, weight in weights.items()) - half_gap
    squares = sum((value - bound) ** 2 * weight for value, weight in weights.items())
    squares -= half_gap * (farthest - bound)
    if not gaps:
        return bound
    # The variance, in units of the squared distance from the mean to the bound.
    variance = float(squares * samples / gaps**2 - 1)
    # The share s solves: samples * s² = z² * (1 - s) * (variance + s).
    scale = samples + _Z**2
    centre = _Z**2 * (1 - variance) / 2
    share = (centre + sqrt(centre**2 + scale * _Z**2 * variance)) / scale
    return bound + (1 - Fraction(share)) * Fraction(gaps, samples)
