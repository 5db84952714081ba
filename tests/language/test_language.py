"""The language, a rule at a time: what it accepts, and what it says of a mistake."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import random_case

from cardodds import Error, ask, limits
from cardodds.errors import ImpossibleError, LimitError
from cardodds.games import configure
from cardodds.language.question import read_question
from cardodds.language.vocabulary import BUILT_INS
from cardodds.solving import Method, solve

RANGES = {
    1: ["AhKd", "Ah Kd", "ahkd", "AHKD", "A♥K♦", "a♥\ufe0f k♦\ufe0f", "[Ah Kd]", "10h9h"],
    4: ["AKs", "aks", "KAs", "A10s", "A Ks"],
    6: ["AA", "1010", "A A"],
    12: ["AKo"],
    16: ["AK", "ATs+", "A2s-A5s", "A5s-A2s"],
    24: ["22-55", "55-22", "22 - 55", "T9s-54s", "54s-T9s"],
    30: ["TT+"],
    34: ["[QQ+, AK, AKs]"],
    48: ["K9o+", "Axs"],
    64: ["AT+"],
    78: ["*h*h", "hearts hearts", "♥ ♥"],
    198: ["Ax", "A*", "xA"],
}


@pytest.mark.parametrize(("pattern", "hands"), [(p, n) for n, all in RANGES.items() for p in all])
def test_the_size_of_a_pattern(pattern, hands):
    assert ask(f"hero is {pattern}").probability == Fraction(hands, 1326)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("high(hero) > 9", "high(hero) is T+"),
        ("count(flop, 10)", "count(flop, T)"),
        ("count(flop, *h)", "count(flop, hearts)"),
        ("count(flop, A) = 1", "count(flop, A) == 1"),
        ("count(flop + board, A)", "count(board, A)"),
        ("7 < high(hero) <= T", "high(hero) is 8-T"),
        ("high(flop) is [K, A]", "flop has [K, A]"),
        ("pattern(flop) is 2-1", "pattern(flop) is 21"),
        ("starting_hand(hero) is [TT+, AKs]", "hero is [TT+, AKs]"),
        ("hero is not AA", "not hero is AA"),
        ("p1 has A given p2 is AA", "hero has A given villain is AA"),
        (
            "hero has A by high(hero) given suited(hero)",
            "hero has A given suited(hero) by high(p1)",
        ),
        ("points(hero, A=4, hearts=1)", "4 * count(hero, A) + count(hero, hearts)"),
        ("count(only(flop, hearts), A)", "count(flop, Ah)"),
        ("nth(flop, 3)", "low(flop)"),
        ("nth(hero, 3) < 2", "true"),
        ("any(count(hero, k) == 2 for k in ranks)", "paired(hero)"),
        ("1 / 3 + 1 / 6 + 2 * 3 - 1", "5.5"),
        ("1 / count(hero, A) if hero has A else 0", "1 / 2 if hero is AA else count(hero, A)"),
        ("hero has A and 1 / count(hero, A) < 1", "hero is AA"),
        ("not hero has A or 1 / count(hero, A) == 1", "hero is not AA"),
        ("1 / count(hero, A) given hero is AA", "1 / 2"),
    ],
)
def test_two_ways_to_say_one_thing(one, other):
    first, second = ([(r.by, r.value, r.fraction) for r in ask(q).rows] for q in (one, other))
    assert first == second


@pytest.mark.parametrize(
    ("question", "pointed_at", "said"),
    [
        ("hero is AhAh", "Ah", "appears twice"),
        ("count(hero, AhAh)", "AhAh", "appears twice"),
        ("hero is AAs", "AAs", "Write AA."),
        ("hero is AKQ", "AKQ", "3 cards, but hero holds 2"),
        ("hero is A", "A", "hero has A"),
        ("flop is AKQs", "AKQs", "only two ranks"),
        ("hero is 54s+", "54s+", "54s-AKs"),
        ("hero is AKs-QJo", "AKs-QJo", "differ"),
        ("hero is AK-72", "AK-72", "no run of hands"),
        ("hero is [AA KK]", "AA KK", "[AA, KK]"),
        ("hero is QQ+, AK", "AK", "brackets"),
        ("hero is pair", "pair", "category(...) is pair"),
        ("category(hero) is two pair", "pair", "two_pair"),
        ("hero is AA AND villain is KK", "is", "Write AND as and."),
        ("hero has A is true", "is", "do not chain"),
        ("board has AAAAA", "A", "only 4"),
        ("top_piar(hero, flop)", "top_piar", "Did you mean top_pair?"),
        ("count(flop, Hearts)", "Hearts", "Did you mean hearts?"),
        ("top_pair(hero)", "top_pair(hero)", "top_pair(h, b)"),
        ("p24 has A", "p24", "p1 to p23"),
        ("high(hero) + 1", "high(hero)", "Ranks only compare"),
        ("high(hero) is 11", "11", "not a rank"),
        ("pattern(flop) is 1-2", "1-2", "Write 2-1"),
        ("pattern(flop) is 2-2", "2-2", "adds up to 4"),
        ("shape(flop) is 2-1", "2-1", "2-1-0-0"),
        ("hearts < spades", "hearts < spades", "greater or less"),
        ("1 / count(hero, A)", "count(hero, A)", "zero"),
        ("any(1 / count(p, A) > 0 for p in players) given hero is AA", "count(p, A)", "zero"),
        ("min(1 for p in players if p has A)", "min(1 for p in players if p has A)", "nothing"),
        ("(1, 1 / count(hero, A)) < (2, 0)", "count(hero, A)", "zero"),
        ("paired(hero", "(", "never closed"),
        ("paired(hero) & suited(hero)", "&", "Write and."),
        ("true given true given true", "given", "only one given"),
        ("mean(1) + 1", "mean(1)", "whole value"),
    ],
)
def test_a_mistake_is_pointed_at_and_explained(question, pointed_at, said):
    with pytest.raises(Error) as caught:
        ask(question)
    error = caught.value
    assert question[error.start : error.end] == pointed_at
    assert said in str(error) and "^" in str(error)


def test_a_formula_needs_no_p_round_it():
    # `ask` goes on to read this as English.
    with pytest.raises(Error, match="needs no P") as caught:
        read_question("P(hero is AA)", configure())
    assert (caught.value.start, caught.value.end) == (0, 1)


def test_an_impossible_condition_is_an_error():
    with pytest.raises(ImpossibleError):
        ask("paired(flop) given hero has Ah and villain has Ah")


def test_rows():
    assert [(r.value, r.fraction) for r in ask("count(hero) == 3").rows] == [("true", 0)]
    assert [r.by for r in ask("true by low(hero) given low(hero) >= Q").rows] == ["Q", "K", "A"]
    assert [r.value for r in ask("(paired(hero), 1 / 2, nth(hero, 3))").rows] == [
        "false, 1/2, -",
        "true, 1/2, -",
    ]


def test_naming_a_seat_raises_the_default_table_only():
    assert ask("p5 has A").rows[0].players == 5
    with pytest.raises(Error, match="no seat p5"):
        ask("p5 has A", players=4)


DOUBLING = ["w0(h) = count(h, A)", *(f"w{i + 1}(h) = w{i}(h) + w{i}(h)" for i in range(30))]


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("1" + " + 1" * limits.QUESTION_LENGTH, {}),
        ("(" * (limits.NESTING + 1) + "1" + ")" * (limits.NESTING + 1), {}),
        ("not " * 2000 + "true", {}),
        ("9" * (limits.NUMBER_DIGITS + 1), {}),
        ("w30(hero)", {"define": DOUBLING}),
        ("north has A K Q J T 9 8 7 *c *d *h", {"game": "bridge"}),
        ("true", {"deck": f"land={limits.DECK_CARDS}, bolt=1"}),
        ("true", {"deck": {f"c{i}": 1 for i in range(limits.DECK_KINDS + 1)}}),
        ("true", {"deal": {f"z{i}": 1 for i in range(limits.ZONES + 1)}}),
        ("true", {"deal": {f"p{i + 1}": 1 for i in range(limits.SEATS + 1)}}),
    ],
    ids=range(10),
)
def test_past_a_limit(question, options):
    with pytest.raises(LimitError):
        ask(question, **options)


PIECES = re.findall(
    r"\S+",
    """hero flop board p3 players suits ranks p s is has not and or if else for in given by
    count( any( min( nth( only( points( shape( strength( mean( ranks( set( pair
    ( ) [ ] , + - * / = < A Ah AKs TT+ 22-55 x *h ♠ 10 0 2-1 1.5 ' \x00 ² İ""",
)
QUICKLY = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def read_or_refuse(text, game, count=False):
    try:
        question = read_question(text, game)
        assert not count or solve(question, game, Method(exact=True, max_seconds=0.2)).rows
    except Error as error:
        assert error.message and error.message in str(error)


@QUICKLY
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=10).map(" ".join))
def test_random_text_gives_no_traceback(text):
    for start in ("", "hero has ", "high(hero) is ", "ranks(flop) is "):
        read_or_refuse(start + text, configure())


@QUICKLY
@given(st.integers(0, 10**6), st.integers(0, 999), st.integers(0, 4), st.sampled_from(PIECES))
def test_a_mutated_question_gives_no_traceback(seed, place, cut, piece):
    case = random_case(seed)
    at = place % len(case.text)
    for middle in (piece, f" {piece} ", ""):
        text = case.text[:at] + middle + case.text[at + cut :]
        read_or_refuse(text, configure(**case.options), count=True)


@pytest.mark.parametrize(
    "sentence", ["what's the chance of a flush", "Odds of a set", "How often do I get aces?"]
)
def test_a_sentence_is_answered_with_an_example_that_works(sentence):
    with pytest.raises(Error, match="a formula, not a sentence") as caught:
        read_question(sentence, configure())
    assert ask(caught.value.hint.split('"')[1]).probability == Fraction(4047644, 133784560)


@pytest.mark.parametrize("name", BUILT_INS)
def test_every_listed_built_in_explains_a_call_with_no_arguments(name):
    with pytest.raises(Error) as caught:
        read_question(f"{name}()", configure(), columns={})
    assert caught.value.hint == f"Write {BUILT_INS[name].usage}."
