"""The chance of a run, against listing every way that it could have gone."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from scipy.stats import binom

from cardodds.allins.chance import SMALLEST, Gamble, tails


@pytest.mark.parametrize("seed", range(20))
def test_against_every_outcome(seed):
    rng = random.Random(seed)
    gambles = []
    for _ in range(rng.randint(1, 6)):
        pot = Fraction(rng.choice((2, 5, 40, 200)))
        runouts = {take: rng.randint(1, 40) for take in (0 * pot, pot / 2, pot)}
        gambles.append(Gamble(runouts, rng.choice(list(runouts))))
    seen = sum(gamble.came for gamble in gambles)
    ways = [
        (sum(take for take, _ in way), prod(count for _, count in way))
        for way in product(*(gamble.runouts.items() for gamble in gambles))
    ]
    every = sum(count for _, count in ways)
    low = sum(count for total, count in ways if total <= seen) / every
    high = sum(count for total, count in ways if total >= seen) / every
    assert tails(gambles) == pytest.approx((low, high))


def flips(won, lost, odd=0):
    pots = [Fraction(100) + Fraction(odd * at, 997_001) for at in range(won + lost)]
    return [Gamble({0 * pot: 1, pot: 1}, pot * (at < won)) for at, pot in enumerate(pots)]


def test_far_tails():
    assert tails(flips(400, 600)).this_low == pytest.approx(binom.cdf(400, 1000, 0.5))
    assert tails(flips(0, 500)) == pytest.approx((SMALLEST, 1))
    assert tails(flips(500, 0)) == pytest.approx((1, SMALLEST))


def test_amounts_with_no_common_step_are_rounded():
    low = tails(flips(40, 60, odd=1)).this_low
    assert binom.cdf(39, 100, 0.5) <= low <= binom.cdf(40, 100, 0.5) * 1.0001


def test_drawing_dead_is_no_gamble():
    assert tails([Gamble({Fraction(0): 44}, Fraction(0))]) == (1, 1)
