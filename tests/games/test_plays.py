"""The built-in plays give the published figures, and agree with a plain count."""

import random
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from effort import thorough
from tabletop import category, deck

from cardodds import Error, ask
from cardodds.games import game_names, load_game
from cardodds.solving.playing import prepare_play

LANDS = "land=24, other=36"


def chances(question, **options):
    return {row.value: row.fraction for row in ask(question, exact=True, **options).rows}


@pytest.mark.parametrize("name", game_names())
def test_every_play_is_described_and_can_be_read(name):
    game = load_game(name)
    for play in game.plays.values():
        assert play.about
        assert prepare_play("count(stock)", play.steps, game).play.steps


def test_baccarat_as_the_wizard_of_odds_counts_it():
    coups = 4_998_398_275_503_360
    assert chances("banco_bet", game="baccarat", play="coup") == {
        "19/20": Fraction(2_292_252_566_437_888, coups),
        "-1": Fraction(2_230_518_282_592_256, coups),
        "0": Fraction(475_627_426_473_216, coups),
    }
    tie = ask("mean(tie_bet)", game="baccarat", play="coup").mean
    assert round(float(tie), 6) == -0.143596


@pytest.mark.slow
@pytest.mark.parametrize(
    ("define", "published"),
    [
        ([], 0.995439),
        thorough(["full_house_pays = 8", "flush_pays = 5"], 0.972984),
        thorough(["pay = bonus_poker_pay(hero)"], 0.991660),
        thorough(["pay = deuces_wild_pay(hero)"], 1.007620),
    ],
)
def test_what_video_poker_returns(define, published):
    returned = ask("mean(pay)", game="video_poker", play="hold", define=define).mean
    assert round(float(returned), 6) == published


def test_deuces_wild_pays_as_the_engine_ranks_wild_cards():
    by_category = (
        "by_category(h) = 800 if royal(h) and not h has 2 else 200 if count(h, 2) == 4"
        " else 25 if royal(h) or suited(only(h, plain)) and count(h, [2, T, J, Q, K, A]) == 5"
        " else 15 if category(h) is five_of_a_kind else 9 if category(h) is straight_flush"
        " else 5 if category(h) is quads else 3 if category(h) is full_house"
        " else 2 if category(h) >= straight else 1 if category(h) is trips else 0"
    )
    question = "deuces_wild_pay(hero) == by_category(hero)"
    assert ask(question, game="video_poker", wild="2", define=by_category).probability == 1


def test_holding_four_to_a_royal():
    held, gone = ["Ah", "Kh", "Qh", "Jh"], "9c"
    ends = [category([*held, card]) for card in deck() if card not in (*held, gone)]
    found = chances(
        "category(hero) given dealt(hero) is Ah Kh Qh Jh 9c", game="video_poker", play="hold"
    )
    assert found == {name: Fraction(ends.count(name), 47) for name in ends}


def cribbage_score(hand, starter, is_crib):
    ranks = ["A23456789TJQK".index(card[0]) + 1 for card in (*hand, starter)]
    sets = [some for size in range(2, len(ranks) + 1) for some in combinations(sorted(ranks), size)]
    fifteens = sum(sum(min(rank, 10) for rank in some) == 15 for some in sets)
    pairs = sum(len(some) == 2 and some[0] == some[1] for some in sets)
    runs = [set(s) for s in sets if len(s) > 2 and list(s) == list(range(s[0], s[0] + len(s)))]
    longest = sum(len(run) for run in runs if not any(run < other for other in runs))
    flush = 0
    if len({card[1] for card in hand}) == 1:
        matches = hand[0][1] == starter[1]
        flush = len(hand) + matches if matches or not is_crib else 0
    return 2 * fifteens + 2 * pairs + longest + flush + (f"J{starter[1]}" in hand)


@pytest.mark.parametrize(("seed", "size"), [(0, 4), thorough(1, 4), thorough(2, 6)])
def test_cribbage_scores_as_at_the_table(seed, size):
    ranks = ("456789TJ", "A2345JQK", "A2345678")[seed]
    live = random.Random(seed).sample([c for c in deck() if c[0] in ranks and c[1] in "hs"], 11)
    deals = [(hand, cut) for hand in combinations(live, size) for cut in live if cut not in hand]
    for word, is_crib in (("score", False), ("crib_score", True)):
        scores = [cribbage_score(hand, cut, is_crib) for hand, cut in deals]
        found = chances(
            f"{word}(hand, starter)",
            game="cribbage",
            deal=f"hand={size}, starter=1",
            dead=[card for card in deck() if card not in live],
        )
        assert found == {str(score): Fraction(scores.count(score), len(deals)) for score in scores}


def test_the_london_mulligan_follows_its_rules():
    kept = Fraction(sum(comb(24, n) * comb(36, 7 - n) for n in (3, 4)), comb(60, 7))
    rules = ["fewest_lands = 3", "most_lands = 4", "most_mulligans = 1", "later_draws = 0"]
    found = chances("count(hand)", deck=LANDS, play="london", define=rules)
    assert found == {"7": kept, "6": 1 - kept}


def test_the_london_mulligan_needs_only_a_set_of_lands():
    named = chances("count(hand, land) >= 3", deck=LANDS, play="london")
    listed = {"deck": "forest=20, island=4, bear=30, bolt=6", "sets": "land = forest, island"}
    assert chances("count(hand, land) >= 3", play="london", **listed) == named
    assert named["true"] == Fraction(1579637422352294651, 1775379973922233575)
    with pytest.raises(Error, match="no word land"):
        ask("count(hand)", deck=listed["deck"], play="london")


def test_the_best_mulligan_takes_any_goal():
    rules = ["mulligan_goal = hand has lock key land land land", "most_mulligans = 3"]
    found = ask(
        "mulligan_goal",
        deck="lock=4, key=4, land=22, other=30",
        play="best_mulligan",
        define=[*rules, "later_draws = 3"],
    )
    assert found.probability == Fraction(27074336423076584287559, 72076447641301133311125)


def test_a_lone_pokemon_card_is_prized():
    # It is no basic, so it is in a kept hand a little less often than in any seven cards.
    kept = comb(60, 7) - comb(50, 7)
    outside = Fraction(comb(59, 7) - comb(49, 7), kept)
    found = ask("prizes has star", deck="star=1, basic=10, other=49", play="pokemon")
    assert found.probability == outside * Fraction(6, 53)


def test_a_card_may_have_the_name_of_a_rule():
    assert ask("hand has prize_cards", deck="prize_cards=1, other=9").probability == Fraction(7, 10)


def test_the_picker_buries():
    found = ask("mean(card_points(buried)) given picked", game="sheepshead", play="pick")
    assert found.mean == Fraction(53903107, 4461600)
    fussy = ask("picked", game="sheepshead", play="pick", define="trump_to_pick = 6")
    assert fussy.probability == Fraction(comb(14, 6), comb(32, 6))


def test_the_reading_has_each_rule_that_the_play_turns_on():
    asked = {"game": "blackjack", "play": "dealer"}
    usual = ask("bust(dealer)", **asked).reading
    assert any(line.startswith("hits_soft_17 = false") for line in usual)
    changed = ask("bust(dealer)", define="hits_soft_17 = true", **asked).reading
    assert "hits_soft_17: true" in changed
