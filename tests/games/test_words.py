"""Every word of every game, on hands that its players would choose, and the forms of a word."""

import random
from itertools import combinations

import pytest
from effort import thorough

from cardodds import Error, ask
from cardodds.games import GameText, configure, game_names, load_game

# For each word: its arguments, = and the value that they give.
WORDS = {
    "holdem": {
        "paired": "7h7d=true; 7h7d7c=true; AhKh=false",
        "longest": "AhKh2c=2",
        "shortest": "AhKh2c=0; AhKd2c3s=1",
        "suited": "AhKh=true; AhKd=false",
        "monotone": "Ah7h2h=true; Ah7h2c=false",
        "rainbow": "Ah7d2c=true; Ah7h2c=false",
        "two_tone": "Ah7h2c=true; Ah7h2h=false; Ah7d2c=false",
        "void": "Ah7d2c=true; Ah7d2c3s=false",
        "gutshot": "AhKdQcJs=true; 9h8d6c5s=true; 9h8d7c6s=false; 9h8d 6c5sKh=true; "
        "AhAd 9h8d6c5s=false; ThKd 5c6s7h8d=true",
        "double_gutshot": "Jh9d8c7s5h=true; 9h8d7c6s=false; Jh9d 8c7s5h=true; Jh2d 9d8c7s5h=false",
        "straight_ranks": "9h8d7c6s=2; 9h8d 7c6s2h=2; 5h6d 7c8sThJd=1; KhKd 5c6s7h8d=0",
        "open_ended": "2h3d4c5s=true; ThJdQcKs=true; Ah2d3c4s=false; 9h2d 8c7s6h=true; "
        "KhKd 5c6s7h8d=false; 5h6d 7c8sThJd=false",
        "run": "Ah2d3c=3; KhAd2c=2",
        "lead": "Ah2d3c4s5h=5; 2h2d2cAsAh=2",
        "royal": "AhKhQhJhTh=true; Ah2h3h4h5h=false; Ah2c KhQhJhTh=true; 9h2c AhKhQhJhTh=false",
        "flush_draw": "AhKh7h2h=true; Ah2c Kh7h3h=true; AcKc Qh9h7h2h=false; AhKh Qh7h2h=false",
        "straight_draw": "9h8d 7c6s2h=true; Ah2d 3c4sKh=true; KhKd 5c6s7h8d=false; "
        "ThKd 5c6s7h8d=true; 3hKd 5c6s7h8d=false; AhKd 3c4s5h6d=false; 9h8d 7c6s5h=false",
        "both_play": "AhKd Ac7s5h3d9c=true; Ah2d AcKsQh9d7c=false; 7h7d 7c7sAhKd2c=true; "
        "2h3h AhKhQhJh9h=false; 9h8h 7c6s5h2d2c=true",
        "set": "7h7d 7c2s2h=true; 7h7d 7c7s2h=false; 7h2d 7c7s3h=false",
        "top_set": "7h7d 7c3s2h=true; 7h7d 7cKs2h=false",
        "top_pair": "AhJd Jc7s2h=true; AhJd Jc7s7h=false; Ah7d Jc7s2h=false",
        "second_pair": "Ah7d Jc7s2h=true; AhKd JcJs2h=false",
        "bottom_pair": "Ah2d Jc7s2h=true; 7h2d Jc7s2h=false",
        "top_two": "Jh7d Jc7s2h=true; Jh2d Jc7s2h=false",
        "hits": "Ah2d Jc7s2h=true; AhAd Jc7s7h=false",
        "overpair": "QhQd Jc7s2h=true; JhJd Jc7s2h=false",
        "underpair": "3h3d Jc7s4h=true; 8h8d Jc7s2h=false",
        "overcards": "AhJd Jc7s2h=1",
        "backdoor_flush_draw": "AhJh 9c7s2h=true; AcJd 9h7h2h=false",
        "backdoor_straight_draw": "QhJd9c4s2h=true; QhJd 9c4s2h=true; Ah2d 5c9sTh=true; "
        "Kh2d 7c8sTh=false; QhJd Tc9s2h=false; KhKd 8c7s2h=false; KhAd 2c7s8h=false",
        "nut_flush_draw": "AhJh 9h7h2c=true; KhQh Ah7h2c=true; QhJh Ah7h2c=false; "
        "Qh2h AhKh2c=true; Jh2c AhKhQh=true; KhQh 9h7h2c=false; AhKh Qh7h2h=false",
        "gap": "9h7d=1; 9h9d=0",
        "connected": "9h8d=true; Ah2d=true; 9h7d=false",
        "suited_connector": "Ah2h=true; 9h8d=false",
        "broadway": "AhTd=true; Ah9d=false",
        "dominates": "AhKd AcQs=true; QhQd JcJs=true; AhKd KcKs=false; AhKd QcJs=false",
    },
    "shortdeck": {
        "category": "Ah6d7c8s9h=straight",
        "straight_draw": "Ah6d 7c8sKh=true",
        "backdoor_straight_draw": "AhAd 6c7s7h=true",
    },
    "omaha": {
        "set": "AhKd7c7s 7h3d2c=true; AhKd7c7s Ad3d2c=false",
        "top_set": "AhKd7c7s 7h3d2c=true; AhKd7c7s 7hQd2c=false",
        "top_pair": "AhKd8c7s Kh3d2c=true; AhKd8c3s Kh3d2c=false",
        "second_pair": "AhQd8c7s Kh8d2c=true; AhKd9c7s Kh8d2c=false",
        "bottom_pair": "AhQd7c2s Kh8d2c=true; AhQd8c2s Kh8d2c=false",
        "overpair": "AhKd9c9s 7h3d2c=true",
        "underpair": "AhKd2h2s 7h3d9c=true; AhKd8h8s 7h3d9c=false",
        "both_play": "2h3d4c7s AhKhQhJhTh=true",
        "category": "AhKd7c7s 2h3h9hJh=pair",
        "flush_draw": "AhKh7c7s Qh2h3c=true; AhKd7c7s Qh2h3h=false; AhKh9h7s Qh2c3c=false",
        "four_flush": "AhKh9h8h Qh2h3c=true",
        "nut_flush_draw": "KhQh7c7s Ah2h3c=true; AhKd7c7s Qh2h3c=false; Qh3h7c7s Ah2h3c=false",
        "backdoor_flush_draw": "AhKh7c7s Qh2d3s=true; AhKd7c6s Qh2h3s=false",
        "straight_cards": "9h8d2c2s 7h6d5c=5; 9hKdKcKs 7h6d5c=2",
        "straight_draw": "9h8d2c2s 7h6dKc=true; 9hKdKc2s 8h7d6c=false; 9h8d7c6s 5hKdKc=false",
        "straight_ranks": "JhTd7c6s 9h8d2c=6; 9h8d2c2s 7h6dKc=2; 9h8d2c2s 7h6d5c=0",
        "gutshot": "9h8d2c2s 6h5dKc=true; 9hKdKc2s 8h6d5c=false; 9h8d7c2s 6h5dKc=false",
        "open_ended": "9h8d2c2s 7h6dKc=true; 9hKdKc2s 8h7d6c=false; 9h8d7cKs 6h2dKc=false; "
        "AhKd2c2s QhJd7c=false; 2h3dKcKs 4h5d9c=true",
        "double_gutshot": "Jh9d2c2s 8h7dKc=false; 9h7d2c2s Jh8d5c=true; 9h8d2c2s 7h6dKc=false",
        "backdoor_straight_draw": "9h8d7c6s 5hKdKc=true; 9h8d2c2s 7h6dKc=false",
        "royal": "AhKh2c2s QhJhTh=true; Ah2d2c2s KhQhJhTh=false; AhKhQh2s JhTh2c=false",
        "double_suited": "AhKhAsKs=true; AhKhQhKs=false; AhKhAsKsAdKd=true",
        "single_suited": "AhKh2c3s=true; AhKhAsKs=false; AhKd2c3s=false",
        "rundown": "9h8d7c6s=true; 9h8d7c5s=false",
        "low_ranks": "Ah2d2c9s=2",
        "eight_low": "Ah2dKcKs 3h4d8c=true; Ah2dKcKs 2h4d8c=false",
    },
    "omaha8": {
        "low_possible": "Ah4d8c=true; Ah4d4c9s=false",
        "low_draw": "Ah2dKcKs 3h8dQc=true; Ah2dKcKs 2h8dQc=false; Ah2dKcKs 3h8d7c=false",
    },
    "draw": {
        "openers": "JhJd7c4s2h=true; ThTdAc4s2h=false; 3h3d2c2s7h=true",
        "pat": "9h7h5h3h2h=true; AhAdAc4s2h=false",
    },
    "stud": {"eight_low": "Ah2d3c4s8hKdKc=true; Ah2d3c4s4hKd9c=false", "low_ranks": "Ah8d9c=2"},
    "stud8": {"low_draw": "Ah2d3c4sKh=true; Ah2d3c3sKh=false", "has_low": "Ah2d3c4s8h=true"},
    "razz": {
        "low_ranks": "Ah8d9c=2",
        "eight_low": "Ah2h3h4h8hKdKc=true",
        "made_low": "Ah2d3c4s7hKd 7=true; Ah2d3c4s8h 7=false; Ah2d3c4s4h K=false",
        "wheel": "Ah2h3h4h5hKdKc=true; 6h2d3c4s5h=false",
    },
    "deuce7": {
        "made_low": "8h6d4c3s2h 8=true; 6h5d4c3s2h 8=false; Ah5d4c3s2h K=false",
        "pat": "9h7d5c3s2h=true; Th7d5c3s2h=false; 9h7h5h3h2h=false; AhKhQhJhTh=false",
        "wheel": "7h5d4c3s2h=true; 7h5h4h3h2h=false; Ah5d4c3s2h=false",
    },
    "badugi": {
        "made_low": "Ah2d3c8s 8=true; Ah2d3c9s 8=false; Ah2d3c4c 8=false",
        "pat": "KhQdJcTs=true; AhAd2c3s=false",
    },
    "threecard": {
        "queen_high": "Qh3d2c=true; JhTd8c=false; 2h2d3c=true; Ah2d3c=true",
        "mini_royal": "AhKhQh=true; Ah2h3h=false",
    },
    "bridge": {
        "hcp": "AhKdQcJs=10",
        "controls": "AhKdQc=3",
        "losers": "AsKsQs2sAh3h2hKd2dQc4c3c2c=5; Ks=1; As=0; Qs2s=2; AsQs=1; KsQs=1; JsTs9s8s=3",
        "balanced": "2s3s4s5s6s2h3h4h2d3d4d2c3c=true; 2s3s4s5s6s2h3h4h5h2d3d2c3c=false",
        "semi_balanced": "2s3s4s5s6s2h3h4h5h2d3d2c3c=true",
        "singleton": "AhKsQs=true; KsQs=false",
        "yarborough": "9h2d=true; Th2d=false",
        "fit": "AhKhQs 2h3h4h=5",
        "major_fit": "AhKhQhJh 2h3h4h5h=true; AdKdQdJd 2d3d4d5d=false",
    },
    "sheepshead": {
        "black_blitz": "QcQs=true; QhQd=false",
        "red_blitz": "QhQd=true",
        "blitz": "QcQs=true; QcQh=false",
        "fail_cards": "QhJhAh7d9c=2",
        "partner": "JdAh=true; JhAd=false",
        "fail": "QhJhAh7h hearts=2; Ad7d diamonds=0",
        "card_points": "AhThKhQhJh9h=30",
    },
    "skat": {
        "with_jacks": "JcJsJd=2; JsJh=0",
        "trumps": "JcJhAhAs hearts=3",
        "card_points": "AhTh9h=21",
    },
    "euchre": {
        "same_colour": "hearts=diamonds; clubs=spades",
        "right_bower": "JhAs hearts=true; JdAh hearts=false",
        "left_bower": "JdAs hearts=true; JhJs hearts=false",
        "trumps": "JhJdAh9dJs hearts=3; JdAd9d diamonds=3",
        "bowers": "JhJdJs hearts=2; JhAd spades=0",
        "farmers_hand": "9h9dThTs9c=true; 9h9dThTsJc=false",
    },
    "doppelkopf": {
        "marriage": "QcQc=true; QcQs=false",
        "re": "QcAh=true; QsQs=false",
        "foxes": "AdAdAh=2",
        "poverty": "QcJhThAh=true; QcJhTh9d=false",
        "card_points": "AhAhJc=24",
    },
    "pinochle": {
        "pinochles": "QsQsJd=1",
        "marriages": "KhKhQhQhKsQd=2",
        "arounds": "AhAdAcAsAs A=1; AhAhAcAs A=0",
        "runs": "AhThKhQhJh hearts=1; AhThKhQhJd hearts=0",
        "roundhouse": "KhQhKdQdKcQcKsQs=true; KhQhKdQdKcQcKsKs=false",
        "kings_around": "KhKdKcKs=true; KhKdKcKc=false",
        "queens_around": "QhQdQcQs=true; QhQdQcKs=false",
        "jacks_around": "JhJdJcJs=true; JhJdJcJc=false",
        "any_run": "AhThKhQhJh=true; AhThKhQhJd=false",
        "aces_around": "AhAdAcAs=true; AhAdAcAc=false",
    },
    "blackjack": {
        "hard_total": "AhKd=11",
        "hard": "Kh6d=true; Ah6d=false",
        "soft": "Ah6d=true; Ah6dKc=false",
        "total": "AhAd9c=21; AhKdQc=21; Ah6d=17",
        "natural": "AhKd=true; Ah5d5c=false",
        "bust": "KhQd2c=true; KhQdAc=false",
        "stiff": "Kh6d=true; Ah5d=false; Kh7d=false",
        "splittable": "8h8d=true; KhTd=true; Kh9d=false",
        "three_in_a_row": "Ah2d3c=true; QhKdAc=true; KhAd2c=false",
        "dealer_draws": "Kh6d=true; Ah6d=false; Ah5d=true; Kh7d=false",
        "may_double_on": "2h2d=true; KhQd=true; 2h3d4c=false",
        "equal_pair": "8h8d=true; KhTd=true; Kh9d=false; 8h8d2c=false",
    },
    "baccarat": {
        "pips": "Kh9dAc=10",
        "value": "7h8d=5; KhTd=0",
        "natural": "Kh8d=true; 9h9d=true; 4h3d=false; 4h3dAc=false",
    },
    "cribbage": {
        "fifteens": "5h5d5cJs5s=8; 2h4d6c8sKh=0",
        "pairs": "5h5d5cJsJh=4",
        "above": "ThJdJc T 1=2; AhKd K 1=0",
        "run_from": "ThJdJcQs T=6; ThJdJcQs J=0",
        "run_points": "4h4d5c5s6h=12; QhKdAc=0; Ah2d3c4s5h=5",
        "rank_points": "4h4d5c5s6h=24",
        "nobs": "Jh2d3c4s 9h=true; Th2d3c4s Jh=false",
        "flush_points": "2h4h6h8h Kh=5; 2h4h6h8h Kd=4; 2h4h6h8d Kh=0",
        "score": "5h5d5cJs 5s=29; 2h4h6h8h Kd=4",
        "crib_score": "2h4h6h8h Kd=0; 2h4h6h8h Kh=5",
    },
    "video_poker": {
        "small_pay": "JhJd2c3s4h=1; ThTd2c3s4h=0; Ah2d3c4s5h=4",
        "jacks_or_better_pay": "AhKhQhJhTh=800; 9h9d9c2s2h=9",
        "bonus_poker_pay": "AhAdAcAs2h=80; 4h4d4c4sAh=40; 5h5d5c5sAh=25",
        "wild_of_a_kind": "2h2d9c9sKh=4",
        "wild_flush": "2c9h5h3hKh=true; 2h9c5h3hKh=false",
        "wild_straight": "Ah2d2c4s5h=true; Ah2d2c4s6h=false",
        "wild_royal": "2cKhQhJhTh=true; 2cKhQhJh9h=false",
        "deuces_wild_pay": "2h2d2c2sKh=200; 2h2d2cKsKh=15; 2h9d9cKsKh=3",
    },
}
# These look at the whole table, and are tested with the showdowns.
OF_THE_TABLE = {"best", "splitters", "wins", "ties", "share", "dominated", "scoops"}
OF_THE_TABLE |= {"high_hand", "low_hand", "has_low", "high_share", "low_share", "makings_of_29"}


def value_of(word, arguments, game):
    """Arguments that are cards are dealt as piles. Ranks and suits are passed as they are."""
    piles, names = {}, []
    for argument in arguments:
        if len(argument) == 1 or argument in load_game(game).deck.suits:
            names.append(argument)
        else:
            names.append(f"pile{len(piles)}")
            piles[names[-1]] = [argument[at : at + 2] for at in range(0, len(argument), 2)]
    given = [f"{name} is {' '.join(pile)}" for name, pile in piles.items()]
    deal = {name: len(pile) for name, pile in piles.items()}
    question = f"true by {word}({', '.join(names)}) given {' and '.join(given) or 'true'}"
    (row,) = ask(question, game=game, deal=deal or None).rows
    return row.by


@pytest.mark.parametrize(("game", "word"), [(game, word) for game in WORDS for word in WORDS[game]])
def test_a_word_means_what_it_says(game, word):
    for example in WORDS[game][word].split("; "):
        arguments, value = example.split("=")
        assert value_of(word, arguments.split(), game) == value, example


def test_every_word_has_examples():
    tried = {word for words in WORDS.values() for word in words}
    # A word with no arguments is a rule or a result of a play, and is tested with that play.
    games = map(load_game, game_names())
    defined = {word.name for game in games for word in game.definitions if word.parameters}
    assert defined - tried - OF_THE_TABLE == set()


def best_straight(hand, board, game):
    """The top of the best straight among these ranks, or 0."""
    if game == "omaha":
        fives = [{*a, *b} for a in combinations(hand, 2) for b in combinations(board, 3)]
    else:
        fives = [{*hand, *board}]
    line = "A23456789TJQKA"
    tops = [top for top in range(5, 15) for five in fives if set(line[top - 5 : top]) <= five]
    return max(tops, default=0)


@pytest.mark.parametrize(("game", "held"), [("holdem", 2), ("omaha", 4)])
@pytest.mark.parametrize(("seed", "hands"), [(1, 8), thorough(2, 40)])
def test_straight_draws_match_trying_every_next_card(game, held, seed, hands):
    rng = random.Random(seed)
    deck = [rank + suit for rank in "A23456789T" for suit in "cd"]
    for _ in range(hands):
        cards = rng.sample(deck, held + rng.choice([3, 4]))
        hand, board = "".join(cards[:held]), "".join(cards[held:])
        nexts = [board[::2] + rank for rank in "23456789TJQKA"]
        helps = sum(best_straight(hand[::2], b, game) > best_straight("", b, game) for b in nexts)
        outs = 0 if best_straight(hand[::2], board[::2], game) else helps
        assert value_of("straight_draw", [hand, board], game) == str(outs > 0).lower(), cards
        assert value_of("straight_ranks", [hand, board], game) == str(outs), cards


def test_the_reading_says_when_the_ace_is_never_low():
    assert "A23 is no run" in ask("run(hero + upcard) == 3", game="blackjack").reading[-1]
    assert "no run" not in ask("run(flop) == 3").reading[-1]


def test_a_definition_replaces_only_the_form_with_as_many_arguments():
    mine = "flush_draw(a, b) = suited(a) and not flush_draw(b)"
    assert ask("flush_draw(hero, flop)", define=mine).probability == ask("suited(hero)").probability
    assert configure("holdem", define=mine).words["flush_draw"].head == "flush_draw(a, b)"
    assert load_game("omaha").words["flush_draw"].head == "flush_draw(c)"
    with pytest.raises(Error, match="takes 1 or 2 values, not 3"):
        ask("flush_draw(hero, flop, turn)")


@pytest.mark.parametrize(
    ("own", "question"),
    [
        ('[words]\n"losers(h)" = "count(h, A)"', "losers(north) == 4"),
        ('[words]\nlosers = "count(north, A)"', "losers == 4"),
        ('[sets]\nlosers = "A"', "count(north, losers) == 4"),
        ('[sets]\nstraights = "A"', "count(north, straights) == 4"),
    ],
)
def test_a_built_in_word_gives_way_to_a_users_name(own, question):
    game = GameText(f'extends = "bridge"\n{own}')
    assert ask(question, game=game).probability == ask("north has AAAA", game=game).probability
