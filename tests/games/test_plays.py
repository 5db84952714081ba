"""Plays by text, name and file, through `ask` and chart files."""

from fractions import Fraction
from math import comb

import pytest

import cardodds
from cardodds.cards.game import Word
from cardodds.errors import Error
from cardodds.games import configure
from cardodds.games.loader import GameText
from cardodds.games.plays import typed_play

DRAW = "draw 1 to hand"
GAME = """
[deck]
cards = { land = 4, spell = 6 }
[zones]
hand = 2
[plays.another]
about = "one more card"
steps = "draw 1 to hand"
"""
SOME_LAND = 1 - Fraction(comb(6, 3), comb(10, 3))


def test_a_play_is_its_text_its_name_or_a_path(tmp_path):
    file = tmp_path / "one.play"
    file.write_text(DRAW + "\r\n", "utf-16")
    for play in (DRAW, "another", file):
        answer = cardodds.ask("hand has land", game=GameText(GAME), play=play)
        assert answer.probability == SOME_LAND


def test_the_answer_says_which_play_it_used():
    data = cardodds.ask("hand has land", game=GameText(GAME), play="another").to_dict()
    assert data["play"] == {"name": "another", "about": "one more card", "steps": DRAW}
    assert "play another: one more card" in data["reading"]


def test_plays_are_inherited(tmp_path):
    (tmp_path / "base.toml").write_text(GAME)
    (tmp_path / "own.toml").write_text('extends = "base.toml"\n[plays.none]\nsteps = "stop"')
    assert {"another", "none"} <= set(configure(tmp_path / "own.toml", deal="hand=3").plays)


@pytest.mark.parametrize(
    ("play", "message"),
    [
        ("anohter", "Did you mean another"),
        ("nothing", "no play called nothing"),
        ("one.play", "give a file as a Path"),
        (typed_play("missing.play"), "cannot read missing.play"),
        (" ", "empty"),
        (3, "not int"),
    ],
)
def test_a_play_that_is_not_found_says_why(play, message):
    with pytest.raises(Error, match=message):
        cardodds.ask("hand has land", game=GameText(GAME), play=play)


def test_a_mistake_in_a_game_files_play_names_its_key():
    with pytest.raises(Error, match=r"plays\.another\.steps, line 1"):
        cardodds.ask("true", game=GameText(GAME.replace("draw 1", "drw 1")), play="another")


def test_a_table_over_sizes_with_a_claim_and_no_working():
    table = cardodds.ask("hand has land", deck="land=3..4", deck_size=10, deal="hand=2", play=DRAW)
    assert table.rows[-1].fraction == SOME_LAND
    answer = cardodds.ask(
        "hand has land", game=GameText(GAME), play=DRAW, claim="5/6", deals=6, explain=True
    )
    assert answer.claim.right
    assert "no working" in answer.notes[-1]


def test_a_built_in_word_gives_way_to_a_set_of_its_name():
    game = configure(GameText(GAME))
    game.words["rule"] = Word("rule", (), "true", built_in=True)
    answer = cardodds.ask("hand has rule", game=game, sets="rule = land", play=DRAW)
    assert answer.probability == SOME_LAND


def test_a_chart_keeps_the_lines_of_its_play(tmp_path):
    file = tmp_path / "charts.toml"
    file.write_text("""
        [[chart]]
        name = "more"
        title = "More cards"
        ask = "hand has land"
        deck = "land=4, spell=6"
        deal = "hand=2"
        each = [1, 2]
        play = '''
        repeat {0}:
            draw 1 to hand
        '''
    """)
    for _ in ("counted", "resumed"):
        assert cardodds.chart("more", file=file, resume=tmp_path / "saved")["1"] == SOME_LAND
