"""The chance that any one value comes in a streak."""

import random
from decimal import Decimal
from fractions import Fraction
from itertools import groupby, product
from math import prod

import pytest

from cardodds import ask
from cardodds.explain import streaks
from cardodds.explain.repeats import run_chance
from cardodds.explain.streaks import any_run_chance


def shares(weights):
    return [Fraction(weight, sum(weights)) for weight in weights]


def by_listing(chances, deals, run):
    return sum(
        prod(chances[value] for value in values)
        for values in product(range(len(chances)), repeat=deals)
        if any(len(list(same)) >= run for _, same in groupby(values))
    )


@pytest.mark.parametrize("seed", range(30))
def test_agrees_with_every_sequence_of_values(seed):
    rng = random.Random(seed)
    chances = shares([rng.randint(1, 4) for _ in range(rng.randint(1, 4))])
    deals = rng.randint(2, 6)
    run = rng.randint(1, deals)
    assert any_run_chance(chances, deals, run) == by_listing(chances, deals, run)


@pytest.mark.parametrize("weights", [(1, 1), (1, 2, 3, 3), (97, 2, 1), (50, 50, 1), (1,) * 13])
@pytest.mark.parametrize("run", [2, 3, 12, 150])
def test_rounded_agrees_with_exact(weights, run, monkeypatch):
    exact = any_run_chance(shares(weights), 1200, run)
    monkeypatch.setattr(streaks, "fits_exactly", lambda *_: False)
    rounded = any_run_chance(shares(weights), 1200, run)
    assert (type(exact), type(rounded)) == (Fraction, Decimal)
    assert abs(Fraction(rounded) / exact - 1) < Fraction(1, 10**40)


def test_equally_likely_values_are_a_run_of_matches_over_very_many_deals():
    matches = run_chance(Fraction(1, 13), 10**15 - 1, 14)
    assert abs(any_run_chance(shares([1] * 13), 10**15, 15) - matches) < Decimal("1e-25")


def test_the_same_pair_three_times_running():
    answer = ask("high(hero) given paired(hero)", streak=3)
    assert "Any one value 3 in a row, in 3 deals (exact): 0.5917% (1 in 169)" in str(answer)
    assert {row["any_in_a_row_fraction"] for row in answer.records()} == {"1/169"}


def test_each_size_has_its_own_streak():
    answer = ask("count(hand, a)", deck="a=1..2", deck_size=4, deal="hand=1", streak=2)
    assert [streak.chance for streak in answer.streaks] == [Fraction(5, 8), Fraction(1, 2)]
    assert [row["any_in_a_row"] for row in answer.records()] == [0.625, 0.625, 0.5, 0.5]
    assert "62.50%" in str(answer)


@pytest.mark.parametrize(
    ("options", "why"),
    [({"streak": 2, "sample": 100}, "needs an exact answer"), ({"streak": 7000}, "over 20,000")],
)
def test_a_note_says_why_it_is_left_out(options, why):
    answer = ask("count(hero, A)", **options)
    assert answer.repeats
    assert not answer.streaks
    assert why in answer.notes[-1]
