"""Weighted ranges in questions, `equity` and `outs`; pot odds; split pots and low games."""

import json
import random
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from tabletop import deck, strength
from terminal import run

import cardodds

CARDS = deck("holdem")


def export(seed):
    rng = random.Random(seed)
    return ",".join(f"{a}{b}: {rng.randrange(1, 10**6) / 10**6}" for a, b in combinations(CARDS, 2))


def test_three_whole_exports_fit_in_a_question():
    seats = " and ".join(f"p{seat} is [{export(seat)}]" for seat in (1, 2, 3))
    answer = cardodds.ask(f"paired(p1) given {seats}", sample=100)
    assert sum("1,326 hands, total weight" in line for line in answer.reading) == 3


def test_a_weight_is_stated_however_many_ranges_come_before_it():
    boards = " or ".join(f"flop has {rank}" for rank in "23456789TJQKA")
    answer = cardodds.ask(f"{boards} given ({boards}) and hero is [QQ:0.5, JJ]", sample=100)
    assert "hero is [QQ:0.5, JJ]: 12 hands, total weight 9" in answer.reading


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("hero is [AA:0.5]", "only after given"),
        ("paired(hero) given not hero is [AA, KK:0.5]", "only after given"),
        ("paired(hero) given hero is [AA, KK:0.5] or hero is QQ", "only after given"),
        ("true given all(p is [AA, KK:0.5] for p in players)", "only after given"),
        ("hero has 15%", "whole hands"),
        ("true given hero is [AA:0.5] and flop is AhAsAd", "no hands left"),
    ],
)
def test_misplaced_ranges(question, message):
    with pytest.raises(cardodds.Error, match=message):
        cardodds.ask(question)


def test_ranges_in_questions():
    assert cardodds.ask("hero is 15%").rows[0].fraction == Fraction(200, 1326)
    assert cardodds.ask("hero is Ah9h-Ah2h").rows[0].fraction == Fraction(8, 1326)
    asked = cardodds.ask("hero is [AxKx, RR] given flop is 2c3c4c", syntax="ppt")
    assert asked.rows[0].fraction == Fraction(4 + 78 - 9, 1176)
    weighted = cardodds.ask("hero is AA given hero is [KK+, KK:0.5]", explain=True)
    assert weighted.rows[0].fraction == weighted.working.value == Fraction(2, 3)
    assert weighted.rows[0].total is None and "6 hands again" in weighted.notes[0]


@pytest.mark.parametrize("sample", [None, 500])
@pytest.mark.parametrize(
    ("villain", "syntax"), [("100: AA, 25: A9s+", None), ("15%!AA", None), ("RR@9,AxKx@90", "ppt")]
)
def test_the_question_of_equity_gives_the_same_figures(villain, syntax, sample):
    result = cardodds.equity(villain, "QQ", board="Jc8d3d", syntax=syntax, sample=sample)
    rows = cardodds.ask(result.question, sample=sample).rows
    wins = sum(row.decimal for row in rows if row.value.strip("()").startswith("1, "))
    assert wins == pytest.approx(float(result.seats[0].win), abs=1e-12)


def test_a_range_in_a_file_and_pot_odds(tmp_path):
    path = tmp_path / "button.txt"
    path.write_text("AA\r\nA9s+:0.25\r\n", encoding="utf-16")
    options = ["--pot", "100", "--call", "50", "--format", "json"]
    data = json.loads(run("equity", "QhQd", f"@{path}", *options).out)
    first = data["rows"][0]
    assert first["needed_fraction"] == "1/3"
    assert Fraction(first["gain_fraction"]) == Fraction(27499655, 71916768) * 150 - 50
    assert data["ranges"] == [{"seat": 2, "hands": 26, "weight": 11, "weight_fraction": "11"}]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["equity", "KK", "AA", "--board", "AhAsAd"], "hand 2: this range has no hands left"),
        (["equity", "KK", "AA", "--pot", "100"], "go together"),
        (["equity", "KK", "AA", "--pot", "1,5", "--call", "1"], "takes an amount"),
        (["equity", "KK", "@missing.txt"], "cannot read missing.txt"),
        (["equity", "KK", "AA", "--syntax", "pio"], "--syntax takes"),
        (["outs", "KhKd", "AhAsAd", "--against", "AA"], "no hands left on the board"),
    ],
)
def test_errors(args, message):
    status, _, err = run(*args)
    assert status == 2 and message in err


def test_the_halves_of_a_split_pot():
    options = {"board": "3h6dTh9d", "game": "omaha8"}
    result = cardodds.equity("Ah2cKdQd", "As2d9h9c", players=3, **options)
    given = "given p1 is Ah2cKdQd and p2 is As2d9h9c and board has 3h6dTh9d"
    for seat in result.seats[1:]:
        for half in ("high", "low"):
            question = f"mean({half}_share(p{seat.seat})) {given}"
            asked = cardodds.ask(question, game="omaha8", players=3)
            assert getattr(seat, half) == asked.rows[0].fraction
    assert "scoop" in result.to_text()


@pytest.mark.parametrize("seed", range(3))
def test_outs_against_a_weighted_range_match_brute_force(seed):
    rng = random.Random(seed)
    cards = rng.sample(CARDS, 52)
    hand, board, unseen = cards[:2], cards[2:5], cards[5:15]
    weights = {pair: rng.randint(1, 100) for pair in rng.sample(list(combinations(unseen, 2)), 6)}
    text = ",".join(f"{a}{b}@{weight}" for (a, b), weight in weights.items())
    result = cardodds.outs(hand, board, against=text, dead=cards[15:])

    def ahead(shown, turn=None):
        deals = [
            (
                weight,
                strength(hand, [*board, *more[:shown]]) > strength(rival, [*board, *more[:shown]]),
            )
            for rival, weight in weights.items()
            for more in permutations(set(unseen) - set(rival), 2)
            if turn in (None, more[0])
        ]
        return Fraction(sum(w * wins for w, wins in deals), sum(w for w, _ in deals))

    assert (result.ahead_now, result.total.turn, result.total.by_river) == (
        ahead(0),
        ahead(1),
        ahead(2),
    )
    assert result.ahead_after == {card: ahead(1, card) for card in unseen}
    assert set(result.cards) == {card for card in unseen if ahead(1, card) > Fraction(1, 2)}


def low_holdem(folder):
    path = folder / "low.toml"
    path.write_text('extends = "holdem"\n[poker]\nranking = "ace_to_five"\n')
    return path


def test_outs_follow_a_low_ranking(tmp_path):
    result = cardodds.outs("Ah2d", "3c4sKd", game=low_holdem(tmp_path))
    assert {card[0] for card in result.cards} == set("56789TJQ")


def test_a_low_is_an_out_in_a_split_pot():
    ways = {way.makes: way.cards for way in cardodds.outs("Ah2hQdJd", "Kh7d5c", game="omaha8").ways}
    assert {card[0] for card in ways["low"]} == set("3468")


@pytest.mark.parametrize("against", [None, "9s9d", "TT+, A9s:0.5"])
@pytest.mark.parametrize("board", ["9h5h2c", "9h5h2c3d"])
@pytest.mark.parametrize("is_low", [False, True])
def test_the_question_of_outs_gives_the_chance_by_the_river(against, board, is_low, tmp_path):
    game = low_holdem(tmp_path) if is_low else "holdem"
    result = cardodds.outs("AhKh", board, against=against, game=game)
    assert cardodds.ask(result.question, game=game).rows[0].fraction == result.total.by_river
