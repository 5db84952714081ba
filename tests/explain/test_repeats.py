import math
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
from handmade import result, row, sampled
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds import ask
from cardodds.errors import Error
from cardodds.explain.repeats import check_deals, repeat, run_chance, times_chance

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


@pytest.mark.parametrize("chance", [Fraction(1, 2), Fraction(2, 7), Fraction(9, 10), 0, 1])
def test_times_agree_with_every_sequence_of_hits(chance):
    deals = 7
    for times in range(1, deals + 1):
        hits = (sum(sequence) for sequence in product((0, 1), repeat=deals))
        expected = sum(chance**n * (1 - chance) ** (deals - n) for n in hits if n >= times)
        assert times_chance(Fraction(chance), deals, times) == expected


@pytest.mark.parametrize("times", [1, 100, 125, 126, 200, 1000])
def test_rounded_times_agree_with_exact_ones(times):
    exact = times_chance(Fraction(1, 8), 1000, times)
    rounded = times_chance(Decimal("0.125"), 1000, times)
    assert abs(Fraction(rounded) / exact - 1) < Fraction(1, 10**40)


def test_times_over_very_many_deals():
    assert float(times_chance(Fraction(1, 10**18), 10**18, 2)) == pytest.approx(1 - 2 / math.e)
    assert 0.999 < times_chance(Fraction(99, 100), 10**18, 5) < 1


def test_the_same_card_turned_up_five_times_in_nineteen_deals():
    answer = ask("up is 9s", game="euchre", deal="up=1", deals=19, times=5)
    assert "at least 5 times: 0.08935%" in str(answer)
    data = answer.to_dict()
    assert data["times"] == 5
    assert Fraction(data["rows"][0]["at_least_times_fraction"]) == answer.repeats[0].at_least_times


def test_times_of_an_estimate_have_an_interval():
    answer = ask("paired(hero)", sample=5000, deals=2, times=2)
    (row,), (found,) = answer.rows, answer.repeats
    assert float(found.low.at_least_times) == pytest.approx(row.low**2)
    assert float(found.high.at_least_times) == pytest.approx(row.high**2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"times": 2}, "--times needs a number of deals"),
        ({"times": 0, "deals": 5}, "from 1"),
        ({"times": 6, "deals": 5}, "needs at least 6 deals"),
        ({"times": 10**6 + 1, "deals": 10**9}, "over the limit"),
        ({"times": 10**6, "deals": 10**9}, "multiplied by the answer's rows"),
    ],
)
def test_times_that_cannot_be_used(options, message):
    with pytest.raises(Error, match=message):
        ask("count(hero, A)", **options)
