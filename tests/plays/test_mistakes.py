"""A faulty play is an error that names its line, and no text gives a traceback."""

import re
from fractions import Fraction
from random import Random

import pytest
from random_plays import random_play

from cardodds.cards.game import PlayText
from cardodds.errors import Error
from cardodds.games import GameText, configure
from cardodds.solving.method import Method
from cardodds.solving.playing import solve_play

GAME = """
[deck]
ranks = "Q K A"
suits = "clubs diamonds"
[zones]
hand = 2
hole = 1
both = ["hand", "hole"]
"""
AIM = "see hand\nmaximise count(hand, A)\n"
CHOICE = "\nchoose up to 1 of hand to pile"
STRAY_WORDS = [
    *("draw", "move", "shuffle", "let", "if", "elif", "else", "while", "repeat", "break", "stop"),
    *("choose", "up", "to", "of", "see", "maximise", "stock", "dealt(", "hand", "hero", "bet", "A"),
    *(":", "\n", "\n    ", "\t", "#", "=", "(", ")", ",", "+", "%", "//", "0", "-1", "99", "♠", ""),
]


def answer(question, play, game=None, **method):
    game = game or configure(GameText(GAME))
    return solve_play(question, PlayText(play), game, Method(threads=1, **method)).result


@pytest.mark.parametrize(
    ("play", "line", "cause"),
    [
        (AIM + "let n = count(hole, A)" + CHOICE, 3, "not seen"),
        (AIM + "let n = count(both, A)" + CHOICE, 3, "not seen"),
        (AIM + "let n = count(dealt(hole), A)" + CHOICE, 3, "not seen"),
        (AIM + "move hole to pile" + CHOICE, 3, "not seen"),
        (AIM + "let n = count(stock, A)" + CHOICE, 3, "unseen"),
        (AIM + "choose 1 of hole to hand", 3, "not seen"),
        (AIM + "repeat 2:\n    choose 1 of hand to pile\n    move hole to hand", 5, "not seen"),
        ("see hand" + CHOICE, 2, "no goal"),
        (AIM + "choose:\n    only_way if hand has A: stop", 3, "no option"),
        ("let n = 0\nwhile count(hand, A) < 1: let n = 1", 2, "never end"),
        ("let n = 0\nwhile n >= 0: let n = n + 1", 2, "never end"),
        ("let n = 0\nwhile n < 5000: let n = n + 1", 2, "limit of 2,000 turns"),
        ("let n = 0\nif hand has A A: draw 4 to hand", 2, "stock has 3"),
        ("if hand has A: let n = 1\nlet m = n", 2, "not always set"),
        ("let n = 0\nmove 3 of hand to pile", 2, "3 cards"),
        ("let n = 0\ndraw 1/2 to hand", 2, "whole number"),
        ("let n = 0\nbreak", 2, "no loop"),
    ],
)
def test_an_error_names_its_line(play, line, cause):
    with pytest.raises(Error, match=f"line {line}: .*{cause}"):
        answer("count(hand, A)", play, exact=True)


def mutated(seed):
    """A random play with a few words lost, added or changed."""
    random = Random(seed)
    case = random_play(seed)
    words = re.findall(r"\w+|\s+|.", case.play)
    for _ in range(random.choice([1, 1, 1, 2, 20])):
        at = random.randrange(len(words))
        words[at : at + random.randint(0, 1)] = [random.choice(random.choice([STRAY_WORDS, words]))]
    return str(case.asked), "".join(words), case.game


def test_mutated_text_is_answered_or_refused():
    refused = 0
    for seed in range(200):
        try:
            answer(*mutated(seed), exact=True, max_seconds=1)
        except Error:
            refused += 1
    assert 100 < refused < 200


@pytest.mark.parametrize("name", ["stock", "draw", "move"])
def test_a_zone_or_set_may_have_a_statements_name(name):
    with_zone = configure(deck="land=2, elf=3", deal=f"hand=1, {name}=1")
    play = f"draw 1 to {name}\nmove {name} to hand"
    assert answer("mean(count(hand, land))", play, with_zone).mean == Fraction(6, 5)
    with_set = configure(deck="land=2, elf=3", deal="hand=2", sets={name: "land"})
    play = f"move only(hand, {name}) to pile\ndraw 1 to pile"
    assert answer(f"mean(count(pile, {name}))", play, with_set).mean == Fraction(6, 5)


@pytest.mark.parametrize("method", [{"exact": True}, {"sample": 200_000}])
def test_a_progress_callback_that_raises_stops_the_work(method):
    def interrupt(doing, share):
        raise KeyboardInterrupt

    play = "while distinct(hero) < 6: draw 1 to hero"
    with pytest.raises(KeyboardInterrupt):
        answer("count(hero)", play, configure(), progress=interrupt, **method)
