"""The strategy's values against a plain walk, and its charts against known ones."""

import csv
import io
import json
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from grids import rule_at
from terminal import run

import cardodds
from cardodds import limits
from cardodds.errors import Error

AHEAD = "count(seen, red) - count(seen, black)"
STOPPING = f"""
see seen
maximise {AHEAD}
while count(stock) > 0:
    choose:
        quit: break
        more: draw 1 to seen
"""
MULLIGAN = """
see hand
maximise {goal}
let mulligans = 0
while mulligans < {most}:
    choose:
        keep: break
        mulligan:
            shuffle hand
            draw 7 to hand
            let mulligans = mulligans + 1
"""
LANDS = {"deck": "land=24, other=36", "strategy": True}
PLAYABLE = "count(hand, land) is 2-5"


def stopping(red, black, play=STOPPING):
    deck = {"red": red, "black": black}
    return cardodds.ask(f"mean({AHEAD})", deck=deck, deal="seen=1", play=play, strategy=True)


@pytest.mark.parametrize(("reds", "blacks"), [(3, 3), (6, 9), (10, 8)])
def test_every_value_and_square_agrees_with_a_plain_walk(reds, blacks):
    @cache
    def options(red, black):
        left = reds - red, blacks - black
        if not sum(left):
            return {"quit": red - black}
        after = [(left[0], (red + 1, black)), (left[1], (red, black + 1))]
        more = sum(n * Fraction(max(options(*then).values())) for n, then in after if n)
        return {"quit": red - black, "more": more / sum(left)}

    (choice,) = stopping(reds, blacks).strategy.choices
    assert len(choice.situations) > reds
    for situation in choice.situations:
        held = {name: int(n) for n, name in map(str.split, situation.seen["seen"].split(", "))}
        values = options(held.get("red", 0), held.get("black", 0))
        assert {option.name: option.value for option in situation.options} == values
        assert situation.best.value == max(values.values())
        (grid,) = choice.grids
        if not grid.sentences:
            row, column = (held.get(side.split()[0], 0) for side in (grid.side, grid.top))
            is_best = values[rule_at(grid, row, column)[0]] == max(values.values())
            assert is_best == (situation.charted is None)


def test_a_goal_to_minimise_puts_the_least_first():
    play = STOPPING.replace("maximise", "minimise")
    (choice,) = stopping(3, 3, play).strategy.choices
    assert all(each.options[0].value <= each.options[1].value for each in choice.situations)


def test_a_mulligan_is_one_sentence():
    answer = cardodds.ask(PLAYABLE, play=MULLIGAN.format(goal=PLAYABLE, most=2), **LANDS)
    assert "keep with 2 to 5 land in hand; otherwise mulligan" in answer.to_text()


def test_cards_that_play_alike_are_still_told_apart():
    goal = "hand has lock key"
    play = MULLIGAN.format(goal=goal, most=1)
    answer = cardodds.ask(goal, deck="lock=2, key=2, other=20", play=play, strategy=True)
    (choice,) = answer.strategy.choices
    assert not choice.is_folded
    assert len(choice.situations) == len(list(product(range(3), repeat=2)))
    assert sum(each.chance for each in choice.situations) == 1


def test_cards_to_put_away_are_told_as_an_order():
    play = "see hand\nmaximise count(hand, land) == 3\nchoose 2 of hand to bottom"
    (choice,) = cardodds.ask("count(hand, land)", play=play, **LANDS).strategy.choices
    order = "Cards go to bottom in this order: other beyond 2; land beyond 3."
    assert choice.grids[0].sentences == [order]
    assert not choice.exceptions


def test_one_dealt_hand_gives_its_discards_in_order():
    question = "mean(score(hero, starter)) given dealt(hero) is 5h 5c 6d Jh Qh 4s"
    answer = cardodds.ask(question, game="cribbage", play="discard", strategy=True)
    ((situation,),) = (choice.situations for choice in answer.strategy.choices)
    assert situation.best == ("Qh Jh", answer.mean, "6d 5h 5c 4s")
    values = [option.value for option in situation.options]
    assert values == sorted(values, reverse=True)
    assert len(values) == 15


def test_each_size_has_its_own_choice():
    play = MULLIGAN.format(goal=PLAYABLE, most=1)
    answer = cardodds.ask(PLAYABLE, deck="land=23..24", deck_size=60, play=play, strategy=True)
    assert [choice.sizes for choice in answer.strategy.choices] == [{"land": 23}, {"land": 24}]
    assert "Land 23, line 6: keep or mulligan" in answer.to_text()


def test_past_the_limit_there_is_no_chart_and_the_answer_says_so(monkeypatch):
    monkeypatch.setattr(limits, "STRATEGY_SITUATIONS", 10)
    monkeypatch.setattr(limits, "STRATEGY_SAMPLE", 5)
    answer = stopping(5, 5)
    (choice,) = answer.strategy.choices
    assert (len(choice.situations), choice.grids) == (5, [])
    assert f"{5 + choice.unlisted} situations are too many" in answer.to_text()


def test_every_format_has_the_strategy(tmp_path):
    play = MULLIGAN.format(goal=PLAYABLE, most=1)
    command = ("ask", PLAYABLE, "--deck", LANDS["deck"], "--play", play, "--strategy")
    (choice,) = json.loads(run(*command, "--format", "json").out)["strategy"]["choices"]
    assert sum(Fraction(each["chance_fraction"]) for each in choice["situations"]) == 1
    lines = list(csv.DictReader(io.StringIO(run(*command, "--format", "csv").out)))
    kept = {e["seen_hand"][0] for e in lines if (e["option"], e["best"]) == ("keep", "true")}
    assert kept == set("2345")
    assert "keep with 2 to 5" in run(*command, "--format", "markdown").out
    assert run(*command, "--plot", tmp_path / "plot.html").status == 0
    page = (tmp_path / "plot.html").read_text("utf-8")
    assert "K: keep" in page
    assert "keep with 2 to 5" in page


def test_a_strategy_needs_a_play_and_says_if_it_has_no_choice():
    with pytest.raises(Error, match="--play"):
        cardodds.ask(PLAYABLE, **LANDS)
    assert "no choice comes up" in cardodds.ask(PLAYABLE, play="draw 1 to hand", **LANDS).to_text()


def test_a_table_of_choices_is_never_sampled():
    play = MULLIGAN.format(goal=PLAYABLE, most=1)
    with pytest.raises(Error, match="would not fit"):
        cardodds.ask(PLAYABLE, deck="land=23..24", deck_size=60, play=play, max_seconds=0)
