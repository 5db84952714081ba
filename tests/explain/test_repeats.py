import math
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
from handmade import result, row, sampled
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds.errors import Error
from cardodds.explain.repeats import check_deals, repeat, run_chance

chances = st.fractions(0, 1, max_denominator=60)


def by_listing(chance, deals, run):
    outcomes = ("".join(outcome) for outcome in product("hm", repeat=deals))
    return sum(
        chance ** o.count("h") * (1 - chance) ** o.count("m") for o in outcomes if "h" * run in o
    )


@settings(derandomize=True, max_examples=60, deadline=None)
@given(chances, st.integers(1, 8), st.data())
def test_runs_agree_with_listing_every_outcome(chance, deals, data):
    run = data.draw(st.integers(1, deals))
    assert run_chance(chance, deals, run) == by_listing(chance, deals, run)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 999), st.integers(40, 1200), st.integers(1, 40))
def test_rounded_runs_agree_with_exact_ones(thousandths, deals, run):
    exact = run_chance(Fraction(thousandths, 1000), deals, run)
    rounded = run_chance(Decimal(thousandths) / 1000, deals, run)
    assert isinstance(exact, Fraction)
    assert abs(Fraction(rounded) - exact) < exact / 10**40


def test_billions_of_deals_are_rounded_and_never_certain():
    (aces,) = repeat(result(row("1/221")), 5 * 10**9, 4)
    assert aces.expected == Fraction(5 * 10**9, 221)
    assert isinstance(aces.at_least_once, Decimal)
    assert 0.999 < aces.at_least_once < 1
    assert float(aces.in_a_row) == pytest.approx(1 - math.exp(-5e9 * 220 / 221**5), rel=1e-7)


def test_a_streak_alone_is_about_the_next_deals():
    assert repeat(result(row("1/17")), None, 3)[0].in_a_row == Fraction(1, 17**3)


def test_an_estimate_carries_its_interval():
    (found,) = repeat(result(sampled(0.2, 0.1, 0.5)), 2, None)
    ends = [each.at_least_once for each in (found.low, found, found.high)]
    assert ends == [Decimal("0.19"), Decimal("0.36"), Decimal("0.75")]


@pytest.mark.parametrize(
    ("deals", "streak"), [(0, None), (-1, 1), (5, 0), (2, 3), (1.5, None), (10**19, None)]
)
def test_bad_numbers_are_refused(deals, streak):
    with pytest.raises(Error, match=r"deals|streak"):
        check_deals(deals, streak)
