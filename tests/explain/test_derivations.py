"""Derivations that any teacher would give, and their length."""

import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import pytest
from effort import thorough

import cardodds

RANKS = "23456789TJQKA"
LANDS = {"deck": "land=24, other=36", "deal": "hand=7"}


def working(question, **options):
    answer = cardodds.ask(question, explain=True, **options)
    if answer.exact and answer.working.row is not None:
        assert answer.working.value == answer.rows[answer.working.row].fraction
    return answer.working


def formulas(found):
    return [case.formula for case in found.cases]


def assert_short(question, **options):
    found = working(question, **options)
    assert found.method == "derivation"
    assert len(found.cases) <= 4, question
    words = [factor.words for case in found.cases for factor in case.factors]
    assert not any("one by one" in each or "exact count" in each for each in words), question


def test_each_five_card_category_takes_one_line():
    found = working("category(hero)", game="draw")
    assert formulas(found) == [
        "(C(13,5) - 10) * (4^5 - 4)",
        "13 * C(4,2) * C(12,3) * 4^3",
        "C(13,2) * C(4,2)^2 * 44",
        "13 * C(4,3) * C(12,2) * 4^2",
        "10 * (4^5 - 4)",
        "(C(13,5) - 10) * 4",
        "13 * C(4,3) * 12 * C(4,2)",
        "13 * C(4,4) * 48",
        "10 * 4",
    ]
    assert (found.total.formula, found.row, found.value) == ("C(52,5)", None, 1)


@pytest.mark.parametrize("lead", "7TA")
def test_a_category_with_one_lead_is_short(lead):
    for row in cardodds.ask("category(hero)", game="draw").rows:
        assert_short(f"category(hero) is {row.value} and lead(hero) is {lead}", game="draw")


def test_top_pair_takes_the_hole_cards_one_at_a_time():
    found = working("top_pair(hero, flop) given hero is JT")
    assert [(case.title, case.value) for case in found.cases] == [
        ("the flop gets a jack and two cards of different ranks (2 to 9)", 1344),
        ("the flop gets a ten and two cards of different ranks (2 to 9)", 1344),
    ]
    assert found.total.formula == "C(50,3)"


@pytest.mark.parametrize("ranks", ["237JKA", thorough(RANKS)])
def test_top_pair_is_short_for_every_hand(ranks):
    for low, high in combinations(ranks, 2):
        assert_short(f"top_pair(hero, flop) given hero is {high}{low}")


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("top_pair(hero, flop)", {}),
        ("top_pair(hero, flop) given not paired(hero)", {}),
        ("top_pair(hero, flop) given hero is Ah9h", {}),
        ("top_pair(hero, flop) given hero is K7s", {}),
        ("top_pair(villain, flop) given flop is Q93", {}),
        ("top_pair(villain, flop) given flop is Ah Kd 2c and hero is AQ", {}),
        ("any(p is AA for p in opponents) given hero is KK", {"players": 10}),
        ("any(black_blitz(p) for p in players)", {"game": "sheepshead"}),
        ("set(hero, flop) and set(villain, flop) given hero is 88 and villain is 66", {}),
        ("count(set(p, flop) for p in players) >= 2", {"players": 10}),
        ("royal(hero + board)", {}),
        ("void(north)", {"game": "bridge"}),
        ("shape(north) is 4432", {"game": "bridge"}),
        ("any(p has Qc Qc for p in players)", {"game": "doppelkopf"}),
        *((f"count(hand, land) {sign} {n}", LANDS) for sign in ("==", ">=") for n in range(1, 8)),
    ],
)
def test_common_questions_are_short(question, options):
    assert_short(question, **options)


def test_one_hand_stands_for_all_that_count_alike():
    found = working("set(hero, flop) given paired(hero)")
    assert found.before[0].startswith("Say hero has two aces.")
    assert (formulas(found), found.total.formula) == (["2 * C(48,2)"], "C(50,3)")


def test_hands_that_count_differently_get_a_case_each():
    found = working("flush_draw(hero + flop) given hero is AK")
    assert [case.value for case in found.cases] == [4 * 55 * 39, 12 * 2 * 220]


def test_a_hand_that_can_block_the_event_does_not_stand_for_the_others():
    question = "any(p has Jd Qc for p in players) given not blind has Jd"
    found = working(question, game="sheepshead")
    assert not any(line.startswith("Say") for line in found.before)


def test_seats_use_inclusion_and_exclusion_and_show_the_shortcut():
    found = working("any(p is AA for p in opponents) given hero is KK", players=10)
    assert formulas(found) == [
        "9 * C(4,2) / C(50,2)",
        "0 - C(9,2) * C(4,2) * C(2,2) / (C(50,2) * C(48,2))",
    ]
    assert found.shortcut.value == Fraction(9 * 6, 1225) > found.value


def test_a_long_count_is_broken_down_by_what_the_question_measures():
    found = working("hcp(north) is 15-17", game="bridge")
    assert found.method == "breakdown"
    assert found.before[0].startswith("No derivation of about a dozen lines")
    assert [case.title[-2:] for case in found.cases] == ["15", "16", "17"]
    assert found.total.formula == "C(52,13)"


def test_a_table_explains_one_row_and_says_which():
    question = "any(p has A for p in opponents) given paired(hero) by high(hero) == A"
    found = working(question, players="2..4")
    assert found.row == 5
    assert "there are 4 players and high(hero) == A is true" in found.before[0]


def test_a_mean_is_counted_card_by_card():
    found = working("mean(hcp(north))", game="bridge")
    assert formulas(found) == ["13 * 4 * 4", "13 * 4 * 3", "13 * 4 * 2", "13 * 4"]


def test_an_estimate_shows_its_sample():
    answer = cardodds.ask("paired(flop)", sample=1000, explain=True)
    assert answer.working.method == "estimate"
    assert float(answer.working.value) == answer.probability
    assert "An estimate" in cardodds.ask("mean(distinct(flop))", sample=9, explain=True).to_text()


def test_a_small_question_does_not_load_numba():
    script = (
        "import sys, cardodds\n"
        "cardodds.ask('category(hero) is straight', game='draw', explain=True)\n"
        "cardodds.ask('any(p is AA for p in players)', players=9, explain=True)\n"
        "print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
