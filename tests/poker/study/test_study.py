"""A study's equities, and the forms that it is shown in."""

import csv
import io
import json
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product
from math import prod

import plain_holdem as plain
import pytest
from effort import seeds

from cardodds import Error, equity, hand_range
from cardodds.cli import main
from cardodds.games import GameText


def every_deal(ranges, board, live):
    """Each deal's hands, cards to come, shares of the pot and weight."""
    for hands in product(*ranges):
        held = [card for hand in hands for card in hand]
        if len(set(held)) < len(held) or set(held) & set(board):
            continue
        weight = prod(weights[hand] for weights, hand in zip(ranges, hands, strict=True))
        for rest in combinations(sorted(set(live) - {*held, *board}), 5 - len(board)):
            scores = [plain.best(hand + board + rest) for hand in hands]
            winners = scores.count(max(scores))
            yield hands, rest, [Fraction(s == max(scores), winners) for s in scores], weight


@pytest.mark.parametrize("seed", seeds(3, 6))
def test_equities_are_those_of_every_deal(seed):
    chance = random.Random(seed)
    live = chance.sample(plain.DECK[-28:], 14)
    board = tuple(live[: 3 + seed % 3])
    hands = list(combinations(sorted(live[2:], key=plain.DECK.index, reverse=True), 2))
    weights = [1, Fraction(1, 2), Fraction(1, 8)]
    ranges = [
        {hand: chance.choice(weights) for hand in chance.sample(hands, 9)}
        for _ in range(2 + seed % 2)
    ]
    won, staked = defaultdict(Fraction), Counter()
    for held, rest, shares, weight in every_deal(ranges, board, live):
        kinds = [plain.made(held[0], board), *plain.draws(held[0], board)]
        pots = dict.fromkeys([*kinds, *rest], shares[0])
        for seat, hand in enumerate(held):
            pots[seat] = pots[seat, "".join(hand)] = shares[seat]
        for key, share in pots.items():
            won[key] += share * weight
            staked[key] += weight

    texts = [",".join(f"{''.join(h)}:{float(w)}" for h, w in each.items()) for each in ranges]
    dead = [card for card in plain.DECK if card not in live]
    study = hand_range(texts[0], against=texts[1:], board=board, dead=dead)
    found = {name: kind.equity for name, kind in study.kinds.items()} | study.next_cards
    for seat, each in enumerate(study.ranges):
        found[seat] = each.whole.equity
        found |= {(seat, combo.hand): combo.equity for combo in each.combos}
    found = {key: figure for key, figure in found.items() if figure is not None}
    assert found == {key: won[key] / staked[key] for key in staked}


def test_a_wide_flop_has_its_known_answers():
    tight = "22+,A2s+,K8s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"
    blind = "22-JJ,A2s-AQs,K2s+,Q2s+,J2s+,T4s+,95s+,85s+,74s+,63s+,53s+,43s,A2o-AQo,K6o+,Q8o+,J8o+"
    study = hand_range(tight, board="Kh7d2d", against=f"{blind},T8o+,97o+,87o,76o")
    equities = {combo.hand: combo.equity for combo in study.ranges[0].combos}
    assert equities["Ac5c"] == Fraction(222611, 551430)
    assert study.next_cards["Ad"] == Fraction(277837, 444708)
    assert sum(each.whole.equity for each in study.ranges) == 1


def test_before_the_flop_the_equity_is_that_of_the_equity_command():
    study = hand_range("AhKh, QsQd:0.5", against="JcJd")
    assert study.equity == equity("AhKh, QsQd:0.5", "JcJd").seats[0].equity
    assert study.next_cards == {}


def test_a_square_is_as_full_as_the_board_allows():
    study = hand_range("KK, AKs:0.5, AsQs", board="Kh7d2c")
    shares = {square.name: square.share for square in study.squares}
    assert shares == {"KK": 1, "AKs": Fraction(1, 2), "AQs": Fraction(1, 4)}
    assert study.ranges[0].whole.share == Fraction(11, 2) / 1176
    assert all(cell in str(study) for cell in ("KK█", "AKs▒", "AQs░"))


def test_the_curve_runs_from_the_best_hand_to_the_worst():
    study = hand_range("AsAd, 5s5d:0.25", board="Kh7d2c9s3h", against="QQ")
    assert study.ranges[0].curve() == [(0.8, 1), (1, 0)]


def test_a_hand_that_meets_no_opponent_has_no_equity():
    study = hand_range("AsAd, KsKd", board="Qh7d2c", against="AsKh")
    assert [combo.equity is None for combo in study.ranges[0].combos] == [True, False]
    assert "no deal against these ranges for 1 hand" in study.notes[0]
    assert "AsAd" in str(study)


def test_an_estimate_says_so_in_every_form():
    spot = {"board": "Kh7d2c", "against": "77+"}
    study = hand_range("QQ+, AK", sample=20_000, **spot)
    low, high = study.ranges[0].interval
    assert low < study.equity < high < low + 0.015
    assert abs(study.equity - hand_range("QQ+, AK", **spot).equity) < high - low
    assert study.kinds["set"].share == Fraction(3, 27)
    assert "estimate from 20,000 random deals" in str(study)
    assert study.to_dict()["ranges"][0]["equity_fraction"] is None
    assert {line["exact"] for line in csv.DictReader(io.StringIO(study.to_csv()))} == {"false"}


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        ("KhKs", {"board": "Kh7d2c"}, "the range: this range has no hands left on the board Kh 7d"),
        ("AA", {"board": "Kh7d2c", "against": "7d7c"}, "--against: this range has no hands left"),
        ("AA:0", {}, "this range has no hands"),
        ("AsAd", {"against": "AsKs"}, "AsAd v AsKs cannot be dealt"),
        ("AA", {"board": "Kh7d"}, "this is 2 cards, not 3, 4 or 5"),
        ("AAxx", {"game": "omaha"}, "hands of two cards, and Omaha deals 4"),
        ("AA", {"game": "bridge"}, "needs a poker game"),
        ("AA", {"against": ["random"] * 23}, "seats at most 23"),
        ("AA", {"against": 7}, "must be text"),
    ],
)
def test_a_bad_spot_is_refused(hands, options, message):
    with pytest.raises(Error, match=message):
        hand_range(hands, **options)


SPOT = ["range", "99+, AK:0.5", "--board", "Kh7d2c", "--against", "QQ, KQs", "--kind", "overpair"]


def printed(capsys, *options):
    assert main([*SPOT, *options]) == 0
    return capsys.readouterr().out


def test_the_command_prints_each_format(capsys):
    assert printed(capsys).splitlines()[-1] == "AA"
    assert "| overpair | 6 | 6 |" in printed(capsys, "--format", "markdown")
    data = json.loads(printed(capsys, "--format", "json"))
    assert (data["kept"]["text"], len(data["next_cards"])) == ("AA", 49)
    lines = csv.DictReader(io.StringIO(printed(capsys, "--format", "csv")))
    hands = [line for line in lines if (line["part"], line["range"]) == ("hand", "1")]
    assert [line["equity_fraction"] for line in hands] == [
        combo["equity_fraction"] for combo in data["ranges"][0]["combos"]
    ]


def test_the_command_draws_every_part(capsys, tmp_path):
    printed(capsys, "--plot", str(tmp_path / "spot.svg"))
    picture = (tmp_path / "spot.svg").read_text("utf-8")
    assert all(part in picture for part in ("AKs", "overpair", "Equity curve", "each turn card"))


def test_a_notebook_shades_the_grid_and_escapes_names():
    game = GameText('extends = "holdem"\n[kinds.made]\n"<b>" = "true"')
    study = hand_range("AA:0.5", board="Kh7d2c", game=game, kinds="<b>")
    assert '0.35)">AA</td>' in study._repr_html_()
    assert "<code>AA:0.5</code>" in study._repr_html_()
    assert "&lt;b&gt;" in study._repr_html_()
    assert study.plot().to_dict()["vconcat"]
