"""`--decks`: the number of copies of each card."""

from fractions import Fraction

import pytest
from terminal import run

from cardodds import Error, ask, outs


@pytest.mark.parametrize("game", ["holdem", "blackjack"])
@pytest.mark.parametrize("decks", [1, 2, 8])
def test_it_sets_the_copies_whatever_the_game_had(game, decks):
    answer = ask("paired(hero)", game=game, decks=decks)
    assert answer.probability == Fraction(4 * decks - 1, 52 * decks - 1)
    assert f"{decks} deck" in answer.reading[0]


def test_jokers_and_dead_cards_are_counted_singly():
    answer = ask("top is Ah", deal="top=1", decks=3, jokers=1, dead="Ah Ah")
    assert answer.probability == Fraction(1, 155)


@pytest.mark.parametrize(
    "command",
    [
        ["equity", "AhAh", "KdKc", "--board", "2c7d9h4s"],
        ["outs", "AhAh", "9h5h2c"],
        ["draw", "9h 9h Kc 5s 2h"],
    ],
)
def test_a_hand_may_hold_a_card_twice(command):
    assert run(*command).status == 2
    assert run(*command, "--decks", "2").status == 0


def test_each_unseen_copy_is_an_out():
    found = outs("AhKh", "9h5h2c", against="9s9d", decks=2)
    assert (found.cards.count("Ah"), found.cards.count("Qh")) == (1, 2)
    assert found.total.turn == Fraction(len(found.cards), found.unseen)


def test_a_log_of_two_decks_is_dealt_converted_and_audited(tmp_path):
    log, copy = str(tmp_path / "log.csv"), str(tmp_path / "copy.csv")
    game = ["--game", "skat", "--decks", "2"]
    assert run("deal", "-n", "50", "-o", log, *game).status == 0
    assert "Wrote 50 of 50" in run("convert", log, "-o", copy, *game).err
    assert "Name it with --game" in run("audit", log, "--decks", "2").err
    assert "2 decks" in run("audit", log, *game).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decks": 0}, "from 1"),
        ({"decks": 1.5}, "whole number"),
        ({"decks": 20}, "1,040 cards"),
        ({"decks": 2, "deck": "a=9"}, "ranks and suits"),
    ],
)
def test_decks_that_cannot_be_used(options, message):
    with pytest.raises(Error, match=message):
        ask("paired(hero)", **options)
