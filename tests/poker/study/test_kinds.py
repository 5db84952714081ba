"""The kinds of made hand and draw, and keeping hands."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import plain_holdem as plain
import pytest

from cardodds import Error, hand_range
from cardodds.games import GameText


@pytest.mark.parametrize(
    ("hand", "board", "made"),
    [
        ("AsKs", "Kh7d7c", "top pair, top kicker"),
        ("5s5d", "Kh7d7c", "pocket pair below second pair"),
        ("9s9d", "Kh7d7c", "pocket pair below top pair"),
        ("AsAd", "Kh7d7c", "overpair"),
        ("As7s", "Kh7d7c", "trips"),
        ("AsQs", "Kh7d7c", "ace high"),
        ("Ks2s", "Kh7d7c2d", "top pair, weak kicker"),
        ("KsQs", "KhQd7c7d", "two pair"),
        ("AsQs", "AhKd7c", "top pair, top kicker"),
        ("As7s", "KhKd7c", "second pair"),
        ("5s5d", "KhKdQcQd", "nothing"),
        ("AsKs", "7h7d7c", "ace high"),
        ("9s9d", "5h6d7c8s9h", "nothing"),
        ("Ts2d", "5h6d7c8s9h", "straight"),
        ("2h2d", "AhKh9h7h4h", "nothing"),
        ("3s2d", "7h7d7cKsKh", "nothing"),
    ],
)
def test_made_hands_have_players_meanings(hand, board, made):
    assert hand_range(hand, board=board).ranges[0].combos[0].made == made


AWKWARD = ["Kh7d7c", "7h7d7c", "Ah8h3h", "5h6d7c8s", "5h6h7c9s", "Ah2d3c5s", "KhKdQcQd5s"]
AWKWARD += ["5h6d7c8s9h", "AhKh9h7h4h", "7h7d7cKsKh", "7h7d7c7sKh", "JhQhKhAh"]
RANDOM = ["".join(random.Random(seed).sample(plain.DECK, 3 + seed % 3)) for seed in range(6)]


def split(cards):
    return [cards[i : i + 2] for i in range(0, len(cards), 2)]


@pytest.mark.parametrize("board", AWKWARD + RANDOM)
def test_hands_are_sorted_as_by_hand(board):
    shown = split(board)
    hands = list(combinations([card for card in plain.DECK if card not in shown], 2))
    some = random.Random(board).sample(hands, 250)
    study = hand_range(",".join(map("".join, some)), board=board)
    counts = Counter()
    for combo in study.ranges[0].combos:
        hand = split(combo.hand)
        made, draws = plain.made(hand, shown), plain.draws(hand, shown)
        assert (combo.made, set(combo.draws)) == (made, draws), combo.hand
        counts.update([made, *draws])
    assert {name: kind.hands for name, kind in study.kinds.items() if kind.hands} == counts
    assert sum(kind.share for kind in study.made) == 1


def test_how_often_hands_flop_each_kind_is_as_published():
    pair, suited = hand_range("88").kinds, hand_range("AKs").kinds
    assert pair["set"].share == Fraction(2112, 19600)
    assert pair["quads"].share == Fraction(48, 19600)
    assert suited["flush draw"].share == Fraction(2145, 19600)
    assert suited["two pair"].share == Fraction(396, 19600)


def test_flops_are_weighed_as_by_hand_in_a_small_deck():
    live = split("AhAdKhKsQhJhTc9h7d7c2s")
    dead = [card for card in plain.DECK if card not in live]
    counts = Counter()
    for hand, weight in {"AhKh": 4, "7d7c": 1}.items():
        for flop in combinations([card for card in live if card not in hand], 3):
            cards = split(hand), list(flop)
            counts.update(dict.fromkeys([plain.made(*cards), *plain.draws(*cards)], weight))
    kinds = hand_range("AhKh, 77:0.25", dead=dead).kinds
    assert {name: kind.share * 5 * 84 for name, kind in kinds.items() if kind.share} == counts


def test_short_deck_has_its_own_straights():
    (combo,) = hand_range("As9d", board="6h7c8s", game="shortdeck").ranges[0].combos
    assert combo.made == "straight"


def test_kept_hands_paste_back_with_their_weights():
    keep = "top_pair(hero, board) or flush_draw(hero + board)"
    study = hand_range("QQ+, AQ:0.25, JTs:0.125", board="Qh7h2c", keep=keep)
    again = hand_range(study.kept_text).ranges[0]
    expected = {f"A{a}Q{q}": Fraction(1, 4) for a in "cdhs" for q in "cds"}
    assert {c.hand: c.weight for c in again.combos} == expected | {"JhTh": Fraction(1, 8)}
    assert study.kept.weight == Fraction(25, 8)


def test_a_kept_hand_is_any_of_the_kinds_and_passes_the_test():
    kinds = ["Top Pair", "set"]
    study = hand_range("77, AK, KQs, 99", board="Kh7d2c", kinds=kinds, keep="hero has *s")
    assert study.kept.hands == 2 + 6 + 1
    assert hand_range("99", board="Kh7d2c", kinds="set").kept_text == ""
    assert hand_range("QQ+, AK", keep="paired(hero)").kept_text == "AA-QQ"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"keep": "set(hero, board)"}, "the board is not dealt yet"),
        ({"keep": "hits(hero, turn)", "board": "Kh7d2c"}, "the turn is not dealt yet"),
        ({"keep": "paired(villain)"}, "sees only hero and the board"),
        ({"keep": "wins(hero)", "board": "Kh7d2c"}, "sees only hero and the board"),
        ({"keep": "high(hero)"}, "must be yes or no"),
        ({"keep": "true given suited(hero)"}, "with no given or by"),
        ({"keep": "pared(hero)"}, "Did you mean paired"),
        ({"kinds": "set"}, "no kind until there is a board"),
        ({"kinds": "overpiar", "board": "Kh7d2c"}, "Did you mean overpair"),
    ],
)
def test_a_bad_test_is_refused(options, message):
    with pytest.raises(Error, match=message):
        hand_range("QQ+", **options)


def own_game(kinds):
    return GameText(f'extends = "holdem"\n{kinds}', "mine")


def test_a_game_file_has_its_own_kinds():
    game = own_game('[kinds.made]\nbig = "low(hero) >= K"\n"a pair" = "any_pair"')
    study = hand_range("AA, 99, 54s", board="Qh7d2c", game=game)
    assert {kind.name: kind.hands for kind in study.made} == {"big": 6, "a pair": 6, "other": 4}
    assert "flush draw" in study.kinds


@pytest.mark.parametrize(
    ("kinds", "message"),
    [
        ('[kinds.made]\nbig = "lo(hero) >= K"', "mine, kinds.made.big: .* no word lo"),
        ('[kinds.made]\nbig = "count(hero)"', "mine, kinds.made.big: "),
        ('[kinds.made]\nbig = "wins(hero)"', "mine, kinds.made.big: .*only hero and the board"),
        ("[kinds.made]\nbig = 3", "must be text"),
        ("[kinds.made]", "draws need made hands"),
        ('[kinds.draws]\nset = "true"', "set is a made hand too"),
    ],
)
def test_a_mistake_in_a_kind_names_its_file(kinds, message):
    with pytest.raises(Error, match=message):
        hand_range("AA", board="Qh7d2c", game=own_game(kinds))
