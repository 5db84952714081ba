from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds.render import figures


@pytest.mark.parametrize(
    ("chance", "percent", "one_in", "odds"),
    [
        ("24/175", "13.71%", "1 in 7.29", "6.29 to 1 against"),
        ("35064/22511825", "0.1558%", "1 in 642", "641 to 1 against"),
        ("1/649740", "0.0001539%", "1 in 649,740", "649,739 to 1 against"),
        ("1/2", "50.00%", "1 in 2", "even odds"),
        ("16/17", "94.12%", "all but 1 in 17", "16 to 1 in favour"),
        ("99999/1000000", "10.00%", "1 in 10.0", "9.00 to 1 against"),
        ("1e-30", "1.000e-28%", "1 in 1.00e30", "1.00e30 to 1 against"),
        ("0", "0%", "never", ""),
        ("1", "100%", "always", ""),
    ],
)
def test_known_figures(chance, percent, one_in, odds):
    shown = [show(Fraction(chance)) for show in (figures.percent, figures.one_in, figures.odds)]
    assert shown == [percent, one_in, odds]


@settings(derandomize=True, max_examples=200)
@given(st.integers(1, 999), st.integers(3, 90), st.booleans(), st.sampled_from([2, 4]))
def test_a_percent_is_close_and_never_certain(top, power, near_one, digits):
    small = Fraction(top, 10**power)
    chance = 1 - small if near_one else small
    text = figures.percent(chance, digits, sign="")
    shown = Fraction(text.lstrip(">")) / 100
    assert 0 < shown < 1
    if text.startswith(">"):
        assert shown < chance
    else:
        assert abs(shown - chance) <= min(chance, 1 - chance) / 19


def test_a_chance_below_the_range_of_floats_is_still_shown():
    assert figures.percent(Decimal("1.5e-2000000")) == "1.500e-1999998%"


def test_a_whole_number_is_never_written_with_decimals():
    for n in range(3, 500):
        assert figures.one_in(Fraction(1, n)) == f"1 in {n}"
        assert figures.odds(Fraction(1, n)) == f"{n - 1} to 1 against"
        assert figures.odds(1 - Fraction(1, n)) == f"{n - 1} to 1 in favour"
        assert n < 11 or figures.one_in(1 - Fraction(1, n)) == f"all but 1 in {n}"
