"""Plays on which a shortcut must decline, or must take care over equal options."""

from fractions import Fraction

import pytest

import cardodds
from cardodds.engine.count.switches import Switches
from cardodds.errors import ImpossibleError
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


def test_a_condition_on_few_kinds_of_card_spares_listing_every_hand():
    # The play tells all 52 cards apart, and the condition only the suits.
    question = "category(hero) given longest(dealt(hero)) == 5"
    play = "move only(hero, As) to gone"
    rows = cardodds.ask(question, game="draw", play=play, exact=True).rows
    # Of 5,148 hands, the 495 with the ace of spades lose it, two straight flushes among them.
    wanted = {"high_card": 495, "flush": 5148 - 495 - 38, "straight_flush": 38}
    assert {row.value: row.fraction * 5148 for row in rows} == wanted


def test_a_large_word_may_be_read_on_many_lines():
    play = "move only(hero, [6, Q]) to crib\nlet n = 0\n"
    play += "let n = n + score(hero, starter)\n" * 4
    question = "mean(n) given dealt(hero) is 5h 5c 5d Js 6h Qh and starter is 5s"
    assert cardodds.ask(question, game="cribbage", play=play).mean == 4 * 29


def test_a_condition_that_no_deal_can_meet_is_refused_before_playing():
    question = "category(hero) given count(dealt(hero), A) == 5"
    with pytest.raises(ImpossibleError):
        cardodds.ask(question, game="draw", play="move only(hero, As) to gone", exact=True)


REDRAW = "let n = 0\nwhile not hand has elf:\n shuffle hand\n draw 1 to hand\n let n = n + {}"


@pytest.mark.parametrize(
    ("question", "step", "chance"),
    [
        ("hand has elf", "1", 1),
        ("hand has elf", "-1", 1),
        ("n >= 2", "1", Fraction(2, 5) ** 2),
        ("n == 6", "2", Fraction(2, 5) ** 3 * Fraction(3, 5)),
        ("min(n, 3) < 3", "count(hand, land)", 1 - Fraction(2, 5) ** 4),
    ],
)
def test_a_loop_returns_in_spite_of_a_counter_that_is_only_compared(question, step, chance):
    options = {"deck": "land=2, elf=3", "deal": "hand=1", "exact": True}
    assert cardodds.ask(question, play=REDRAW.format(step), **options).probability == chance


def test_alike_ranks_stay_folded_through_a_long_run_of_draws():
    play = "let n = 0\nrepeat 12:\n draw 2 to two\n if paired(two): let n = n + 1\n move two to out"
    answer = cardodds.ask("mean(n)", deal="out=2", play=play, exact=True, max_seconds=5)
    assert answer.mean == Fraction(12, 17)
