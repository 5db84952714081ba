from fractions import Fraction

import pytest
from handmade import result, row, sampled, shapes
from hypothesis import given, settings
from hypothesis import strategies as st

from cardodds.errors import OptionError
from cardodds.explain.claims import judge, read_claim
from cardodds.render import figures
from cardodds.render.followups import verdict_of


def verdict(claim, chance):
    return judge(read_claim(claim), result(row(chance)))


@pytest.mark.parametrize(
    ("chance", "right", "wrong"),
    [
        ("228/1225", ["18.61%", "18,61 %", "19%", "0.186", ".19", "228/1225"], ["20%", "18.60%"]),
        ("1/221", ["220:1", "220 to 1", "220-1", "1:220", "One in 221"], ["1 in 220", "221:1"]),
        ("176/17296", [".0102", "1/98", "1.02 percent", "1.02e-2", 0.01], ["1/100", ".0101"]),
        ("1/649740", ["1 in 649,740", "1 in 649 740", "1 in 650,000"], ["1 in 600,000"]),
        ("1/2598960", ["1 in 2.598.960", "1 in 2.6 million"], ["1 in a million"]),
        ("1584/2598960", ["1,584 of 2,598,960", "0,061%"], ["1585/2598960"]),
        ("24/175", ["1 in 7,29", "137 in 1000", "6.3 to 1 against"], ["6.3 to 1 on"]),
        ("4/5", ["4:1", "4 to 1 on", "1 to 4 against", "8 out of 10"], ["4 to 1 against"]),
        ("2/7", ["5 to 2"], ["6 to 2"]),
        ("0", ["0", "0%", "0/10"], ["1%", "1 in 1000000"]),
    ],
)
def test_a_claim_is_judged_at_its_own_precision(chance, right, wrong):
    assert [claim for claim in right + wrong if verdict(claim, chance).right] == right


@settings(derandomize=True, max_examples=200)
@given(st.integers(1, 899), st.integers(1000, 10**9))
def test_every_figure_that_we_print_is_a_right_claim(hits, total):
    chance = Fraction(hits, total)
    for show in (figures.percent, figures.one_in, figures.odds, figures.number):
        assert verdict(show(chance), chance).right or show(chance) == "even odds"


@pytest.mark.parametrize(
    ("claim", "chance", "slip"),
    [
        ("86.3%", "24/175", "complement"),
        ("221 to 1", "1/221", '"N to 1" written for'),
        ("1 in 220", "1/221", '"1 in N" written for'),
        ("2.4%", "8/663", "order counted twice"),
        ("0.0045%", "1/221", "not multiplied by 100"),
        ("5.8%", "1/17", "cut off"),
    ],
)
def test_a_slip_is_named(claim, chance, slip):
    assert slip in " ".join(verdict(claim, chance).slips)


def test_no_slip_is_made_up():
    found = verdict("20.27%", "228/1225")
    assert (found.right, found.slips) == (False, ())
    assert found.factor == pytest.approx(1.089, abs=0.001)


def test_a_claim_about_an_estimate_is_held_to_the_interval():
    estimate = result(sampled(0.137, 0.117, 0.16))
    near, far = (judge(read_claim(claim), estimate) for claim in ("15.5%", "17%"))
    assert (near.right, far.right) == (True, False)
    assert "agrees with the estimate" in verdict_of(estimate, near).lines[0]


@pytest.mark.parametrize("claim", ["", "lots", "1/0", "0:0", "1..2%", "16.5", "120%", "-1%", "5/2"])
def test_what_is_not_a_chance_is_refused(claim):
    with pytest.raises(OptionError, match="--claim"):
        verdict(claim, "1/2")


def test_a_table_cannot_be_claimed():
    with pytest.raises(OptionError, match="one figure"):
        judge(read_claim("5%"), shapes()["numbers"])


@settings(derandomize=True, max_examples=400)
@given(
    st.lists(st.sampled_from([*"0159.,:/%- e'", " in ", " to ", "million"]), max_size=8).map(
        "".join
    ),
    st.sampled_from(["0", "1", "1/3", "9/10"]),
)
def test_any_text_gets_a_verdict_or_a_clear_refusal(claim, chance):
    try:
        said = verdict_of(result(row(chance)), verdict(claim, chance)).lines[0]
    except OptionError as error:
        said = str(error)
    assert "claim" in said
