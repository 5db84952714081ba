import json
import random
from fractions import Fraction
from itertools import permutations

import pytest
from tabletop import category, deck, strength
from terminal import run

import cardodds


def spot(seed, opponents):
    rng = random.Random(seed)
    game = ("holdem", "shortdeck", "omaha")[seed % 3]
    size, shown = 4 if game == "omaha" else 2, 3 + seed % 2
    cards = rng.sample(deck(game), len(deck(game)))
    hands = [cards[i * size : (i + 1) * size] for i in range(1 + opponents)]
    return game, hands, cards[12 : 12 + shown], cards[16:30], cards


def ask(game, hands, board, unseen, cards):
    named = {*board, *unseen, *(card for hand in hands for card in hand)}
    dead = [card for card in cards if card not in named]
    against = ["".join(hand) for hand in hands[1:]]
    return cardodds.outs(hands[0], board, against=against, dead=dead, game=game)


def share(runouts, test):
    return Fraction(sum(map(test, runouts)), len(runouts))


@pytest.mark.parametrize("seed", range(12))
def test_cards_that_put_a_hand_ahead_match_brute_force(seed):
    game, hands, board, unseen, _ = found = spot(seed, 1 + (seed > 7))

    def ahead(more):
        made = [strength(hand, [*board, *more], game) for hand in hands]
        return made[0] > max(made[1:])

    result = ask(*found)
    runouts = list(permutations(unseen, 5 - len(board)))
    assert set(result.cards) == {card for card in unseen if ahead([card])}
    assert result.total.by_river == share(runouts, ahead) == sum(w.by_river for w in result.ways)
    assert result.unseen == len(unseen)
    if len(board) == 3:
        assert result.total.turn == Fraction(len(result.cards), len(unseen))
        both = share(runouts, lambda r: ahead(r) and not ahead(r[:1]) and not ahead(r[1:]))
        assert result.total.runner_runner == both
        missed = [runout for runout in runouts if not ahead(runout[:1])]
        assert result.total.river == (share(missed, ahead) if missed else None)


@pytest.mark.parametrize("seed", range(12))
def test_every_better_category_is_listed_once(seed):
    game, (hand,), board, unseen, _ = found = spot(seed, 0)

    def better(more):
        return strength(hand, [*board, *more], game)[0] > strength(hand, board, game)[0]

    result = ask(*found)
    ways = [*result.ways, *result.others]
    listed = sorted(card for way in ways for card in way.cards)
    assert listed == sorted(card for card in unseen if better([card]))
    runouts = list(permutations(unseen, 5 - len(board)))
    assert sum(way.by_river for way in ways) == share(runouts, better)
    for way in result.ways:
        assert all(category(hand, [*board, card], game) == way.makes for card in way.cards)


@pytest.mark.parametrize(
    ("hand", "board", "counts"),
    [
        ("AhKh", "9h5h2c", {"flush": 9, "pair": 6}),
        ("8s8d", "Kh5c2d", {"trips": 2}),
        ("8s8d", "Kh8c2d", {"quads": 1, "full_house": 6}),
        ("9s8d", "7h6c2d", {"straight": 8, "pair": 6}),
        ("2c2d", "Ah9h7h4h", {"trips": 1, "flush": 0}),
        ("Kh2d", "Ah9c7d7s", {"two_pair": 6}),
    ],
)
def test_outs_are_those_that_players_count(hand, board, counts):
    found = {way.makes: len(way.cards) for way in cardodds.outs(hand, board).ways if way.cards}
    assert found == {name: count for name, count in counts.items() if count}


def test_known_chances():
    flush = json.loads(run("outs", "AhKh", "9h", "5h", "2c", "--format", "json").out)["rows"][0]
    chances = [flush[f"{name}_fraction"] for name in ("turn", "river", "by_river")]
    assert chances == ["9/47", "9/46", "378/1081"]
    assert cardodds.outs("AhKh", "9h5c2d").ways[0].runner_runner == Fraction(45, 1081)
    assert cardodds.outs("8s8d", "Kh8c2d").total.by_river == Fraction(361, 1081)


def test_a_hand_that_leads_is_told_what_beats_it():
    result = cardodds.outs("9s9d", "9h5h2c3d", against="AhKh")
    assert result.standing == "ahead" and len(result.others[0].cards) == 10
    assert "already ahead" in result.to_text()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["AhKh", "9h5h"], "the board: this is 2 cards, not 3 or 4"),
        (["AhKh", "9h5h2c3d4d"], "a card still to come"),
        (["AhKh", "Ah5h2c"], "Ah is also in the hand"),
        (["AKs", "9h5h2c"], "not ranks or a range"),
        (["AhKh", "9h5h2c", "--against", "9h9d"], "--against: 9h is also in the board"),
        (["AhKh", "9h5h2c", "--game", "draw"], "needs a turn and a river"),
    ],
)
def test_errors(args, message):
    status, _, err = run("outs", *args)
    assert status == 2 and message in err


WEAKEST = "all(strength(p, board) >= strength(h, board) for p in players)"
HOUSE_RULES = {
    "lowest wins": f'"best(h)" = "{WEAKEST}"',
    "high and low split": f"""
        "worst(h)" = "{WEAKEST}"
        "share(h)" = "((1 if best(h) else 0) + (1 if worst(h) else 0)) / (2 * splitters(h))"
    """,
    "only the flop plays": """
        "best(h)" = "all(strength(p, flop) <= strength(h, flop) for p in players)"
        "splitters(h)" = "count(strength(p, flop) == strength(h, flop) for p in players)"
    """,
}


def house_game(rules, folder):
    path = folder / "house.toml"
    path.write_text(f'extends = "holdem"\n[words]\n{HOUSE_RULES[rules]}')
    return path


@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize("seed", [0, 3, 6, 9])
def test_the_game_says_who_leads(rules, seed, tmp_path):
    _, hands, board, unseen, cards = spot(seed, 1 + (seed > 3))

    def standing(more):
        shown = board[:3] if rules == "only the flop plays" else [*board, *more]
        mine, *others = (strength(hand, shown) for hand in hands)
        if rules == "high and low split":
            return "tie" if mine >= max(others) or mine <= min(others) else "behind"
        rival = min(others) if rules == "lowest wins" else max(others)
        if mine == rival:
            return "tie"
        return "ahead" if (mine < rival) == (rules == "lowest wins") else "behind"

    result = ask(house_game(rules, tmp_path), hands, board, unseen, cards)
    runouts = list(permutations(unseen, 5 - len(board)))
    assert result.standing == standing([])
    assert set(result.cards) == {card for card in unseen if standing([card]) == "ahead"}
    assert result.total.by_river == share(runouts, lambda more: standing(more) == "ahead")
    tied = sum(way.by_river for way in result.others if way.makes == "tie")
    assert tied == share(runouts, lambda more: standing(more) == "tie")


def test_outs_and_equity_agree_when_the_lowest_hand_wins(tmp_path):
    game = house_game("lowest wins", tmp_path)
    result = cardodds.outs("AhAs", "Kd9s4h", against="7c2d", game=game)
    aces = cardodds.equity("AhAs", "7c2d", board="Kd9s4h", game=game).seats[0]
    assert result.standing == "behind"
    assert result.total.by_river == aces.win > 0
