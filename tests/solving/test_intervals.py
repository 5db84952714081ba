"""Estimates' intervals hold the truth, however rare or skewed the value."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest
from pytest import approx
from scipy.stats import binom, binomtest

import cardodds
from cardodds.solving.intervals import mean_interval, wilson

UNIT = Fraction(0), Fraction(1)


def as_mean(hits, samples):
    return mean_interval(+Counter({0: samples - hits, 1: hits}), UNIT)


def test_a_true_claim_about_a_value_that_was_never_sampled_is_right():
    answer = cardodds.ask(
        "mean(royal(hero))", game="draw", sample=100_000, seed=1, claim="1/649740"
    )
    (row,) = answer.rows
    assert answer.claim.right
    assert row.low == row.decimal == 0 < row.high < 1e-4


def test_only_a_constant_has_no_width():
    (row,) = cardodds.ask("mean(count(hero, A) * 0 + 3)", sample=50).rows
    assert row.low == row.high == 3
    low, high = mean_interval(Counter({Fraction(1, 2): 100}), UNIT)
    assert 0.47 < low < 0.5 < high < 0.53


@pytest.mark.parametrize("hits", [0, 1, 7, 50, 100])
def test_a_mean_of_zeros_and_ones_has_wilsons_interval_with_the_correction_for_continuity(hits):
    known = binomtest(hits, 100).proportion_ci(method="wilsoncc")
    assert tuple(map(float, as_mean(hits, 100))) == approx(tuple(known))


@pytest.mark.parametrize("interval", [wilson, as_mean])
@pytest.mark.parametrize("expected", [0.01, 0.154, 0.17, 0.5, 1, 3, 8])
def test_rare_events_are_covered(interval, expected):
    samples = 100_000
    chance = expected / samples
    limits = {hits: interval(hits, samples) for hits in range(40)}
    covered = [hits for hits, (low, high) in limits.items() if low <= chance <= high]
    assert binom.pmf(covered, samples, chance).sum() > 0.94


def test_an_ordinary_mean_is_as_tight_as_the_normal_interval():
    low, high = mean_interval(Counter({-1: 5_000, 1: 5_000}), (Fraction(-3), Fraction(3)))
    assert float(high - low) == approx(2 * 1.96 / sqrt(10_000), rel=0.05)
