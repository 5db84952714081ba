"""Questions at the edge of what the planner can count, and the work that it must not start."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest

import cardodds
from cardodds.engine.count import loop
from cardodds.engine.count.switches import Switches
from cardodds.errors import LimitError
from cardodds.games import configure
from cardodds.solving import Method, solve


def rows(question, game="holdem", players=None, off=(), even_when_small=False):
    switches = Switches(frozenset(off), even_when_small)
    found = solve(question, configure(game), Method(players, exact=True, switches=switches))
    return [(row.by, row.value, row.fraction) for row in found.rows]


def test_the_strength_of_a_few_cards_of_a_large_hand():
    quads = Fraction(comb(48, 9), comb(52, 13))
    assert rows("category(only(north, 6)) is quads", "bridge") == [(None, "true", quads)]


def test_a_table_of_no_cards_is_a_constant():
    answer = cardodds.ask("run(only(hero, joker))", jokers=1)
    assert [(row.value, row.fraction) for row in answer.rows] == [("0", 1)]


def test_a_condition_that_few_hands_meet_lists_only_those():
    question = "count(north, 2) + count(north, 3) + count(only(north, hearts), [4, 5, 6, 7, 8, 9])"
    found = rows(f"mean({question}) given hcp(north) == 37 and pattern(north) is 4441", "bridge")
    assert found == [(None, "mean", 0)]


@pytest.mark.parametrize(
    ("question", "game", "players", "switch"),
    [
        ("hcp(south) >= 9 given balanced(north) and hcp(north) is 20-21", "bridge", 4, "pruning"),
        ("hero is AK and top_pair(hero, flop) by suited(hero)", "holdem", 2, "early_exit"),
        ("hero is KK and any(p is AA for p in opponents)", "holdem", "2..6", "early_exit"),
    ],
)
def test_a_shortcut_changes_nothing(question, game, players, switch):
    assert rows(question, game, players, even_when_small=True) == rows(
        question, game, players, off=[switch]
    )


@pytest.mark.parametrize("comparison", ["<", "<=", "==", "!=", ">", ">="])
@pytest.mark.parametrize("extreme", ["min", "max"])
def test_comparing_with_the_best_seat(comparison, extreme):
    question = f"count(hero, [A, K]) {comparison} {extreme}(count(p, [A, Q]) for p in opponents)"
    assert rows(question, players=4) == rows(question, players=4, off=["unnamed_seats"])


def test_two_hands_that_can_hold_different_flushes():
    answer = cardodds.ask("mean(share(hero))", game="draw", exact=True)
    assert answer.mean == Fraction(1, 2)


def test_a_table_too_big_for_its_memory_goes_on_in_pieces(monkeypatch):
    question = "top_pair(hero, flop) by distinct(villain + flop)"
    whole, pieces, advance = rows(question), [], loop.advance

    def in_small_pieces(states, step, most_bytes):
        made = list(advance(states, step, 20_000))
        pieces.append(len(made))
        return iter(made)

    monkeypatch.setattr("cardodds.engine.count.planner._STEP_CELLS", 0)
    monkeypatch.setattr("cardodds.engine.count.grid.BLOCK", 2_000)
    monkeypatch.setattr(loop, "advance", in_small_pieces)
    assert rows(question, off=["suit_folding"]) == whole
    assert max(pieces) > 1


def test_an_answer_with_too_many_rows_is_refused_before_counting(monkeypatch):
    monkeypatch.setattr("cardodds.engine.strategy.count", None)
    with pytest.raises(LimitError, match="100,000 rows"):
        cardodds.ask("(ranks(north), ranks(south))", game="bridge")


def test_numpy_integers_are_numbers():
    plain = {"sample": 300, "seed": 4, "threads": 1, "jokers": 1, "max_seconds": 9}
    from_numpy = {name: np.int64(value) for name, value in plain.items()}
    assert (
        cardodds.ask("paired(hero)", **from_numpy).to_json()
        == cardodds.ask("paired(hero)", **plain).to_json()
    )


def test_two_table_sizes_are_read_out():
    assert cardodds.ask("paired(hero)", players="9..10").reading[0] == "hold'em, 9 and 10 players"
