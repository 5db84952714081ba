"""Plays on which a shortcut must decline, or must take care over equal options."""

from fractions import Fraction

import pytest

import cardodds
from cardodds.engine.count.switches import Switches
from cardodds.games import GameText, load_game
from cardodds.solving import Method
from cardodds.solving.playing import prepare_play

EAGER = Switches(even_when_small=True)
DISCARD = "choose up to {} of hand to discards\ndraw count(discards) to hand"


def weighed(question, play, zones, switches):
    game = GameText(f'[deck]\nranks = "Q K A"\nsuits = "clubs diamonds"\n[zones]\n{zones}')
    ((found, _),) = prepare_play(question, play, load_game(game)).weigh(Method(switches=switches))
    return found


def test_another_known_pile_tells_the_suits_apart():
    asked = "longest(hand + board)", "if longest(hand) == 2: stop", "hand = 2\nboard = 1"
    assert weighed(*asked, EAGER).mean() == Fraction(21, 10)
    goal = "longest(hand + up) + distinct(hand)"
    asked = goal, f"see hand, up\nmaximise {goal}\n{DISCARD.format(2)}", "hand = 2\nup = 1"
    assert weighed(*asked, EAGER).mean() == weighed(*asked, EAGER.without("last_draw")).mean()


def test_equal_discards_go_to_the_lowest_cards_whatever_their_classes():
    play = f"see hand\nmaximise longest(hand)\n{DISCARD.format(1)}"
    found = weighed("count(hand, K)", play, "hand = 2", EAGER)
    assert [found.chance(kings) * 30 for kings in range(3)] == [11, 18, 1]


def test_a_zone_as_dealt_is_not_joined_to_itself():
    with pytest.raises(cardodds.Error, match="cannot be joined"):
        cardodds.ask("count(dealt(hand) + hand)", deck="land=2, elf=3", play="draw 0 to hand")


def test_a_written_repeat_is_sure_to_set_its_variables():
    assert cardodds.ask("mean(n)", play="repeat 3: let n = 5").mean == 5


def test_a_pattern_that_cannot_fit_is_false():
    assert cardodds.ask("kept has A K", play="draw 1 to kept").probability == 0
