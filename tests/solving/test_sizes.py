"""Tables over the sizes of a deck and a deal."""

import csv
import io
import json
import random
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from terminal import run

from cardodds import Error, ask, chart
from cardodds.errors import TooSlowError
from cardodds.games import GameText
from cardodds.games.sizes import configure_sizes
from cardodds.render.plots import chart_spec
from cardodds.solving import Method, solve
from cardodds.solving.sizes import solve_sizes

LANDS = {"deck": "land=22..23", "deck_size": 60, "deal": "hand=9..11"}
FOUR_LANDS = "count(hand, land) >= 4"


def by_sizes(answer):
    return {tuple(row.sizes.values()): row.fraction for row in answer.rows}


@pytest.mark.parametrize("seed", range(12))
def test_each_cell_agrees_with_a_list_of_every_hand(seed):
    rng = random.Random(seed)
    fewest, keys, size = rng.randint(0, 2), rng.randint(1, 3), rng.randint(7, 9)
    deck = {"lock": range(fewest, fewest + 3), "key": keys}
    answer = ask("hand has lock lock key", deck=deck, deck_size=size, deal="hand=3..5")
    assert len(answer.rows) == 9
    for (locks, dealt), fraction in by_sizes(answer).items():
        hands = list(combinations(("L" * locks + "K" * keys).ljust(size), dealt))
        hits = sum(hand.count("L") >= 2 and "K" in hand for hand in hands)
        assert fraction == Fraction(hits, len(hands))


def test_the_decks_size_comes_first_in_every_format():
    answer = ask(FOUR_LANDS, **LANDS)
    assert list(answer.to_dict()["rows"][1]["sizes"].items()) == [("land", 22), ("hand", 10)]
    assert answer.to_csv().startswith("sizes_land,sizes_hand,players,")
    assert list(csv.DictReader(io.StringIO(answer.to_csv())))[-1]["sizes_hand"] == "11"
    assert "| 10 | 53.85 | 58.60 |" in answer.to_markdown()
    assert answer.reading == ("a deck of 60 cards with 22 to 23 land, dealing hand 9 to 11",)
    assert len(set(answer.rows)) == 6


def test_an_answer_with_no_range_has_no_sizes():
    answer = ask(FOUR_LANDS, deck="land=24", deck_size=60)
    assert answer.probability == ask(FOUR_LANDS, deck="land=24, other=36").probability
    assert "sizes" not in answer.to_dict()["rows"][0]


@pytest.mark.parametrize(
    "deck", ["a=1..2 b=1", "a = 1 - 2, b = 1", "a: 1 to 2; b=1", "a=2...1,b=1"]
)
def test_a_range_may_be_written_in_several_ways(deck):
    answer = ask("hand is a", deck=deck, deal="hand=1")
    assert by_sizes(answer) == {(1,): Fraction(1, 2), (2,): Fraction(2, 3)}


def test_the_decks_own_size_may_vary_and_includes_jokers():
    answer = ask("hand is a", deck="a=1", deck_size="4..5", jokers=2, deal="hand=1")
    assert by_sizes(answer) == {(4,): Fraction(1, 4), (5,): Fraction(1, 5)}


def test_a_zone_may_start_from_no_cards():
    answer = ask("hand + draws has A", deal="hand=1, draws=0..1")
    assert by_sizes(answer) == {(0,): Fraction(1, 13), (1,): Fraction(33, 221)}


def test_a_line_of_a_deck_list_may_have_a_range():
    text = "20..21 Mountain\n4 Lightning Bolt\n2 Mountain (M11) 242\n\nSideboard\n3 Mountain\n"
    answer = ask("hand is mountain", deck=GameText(text), deck_size=60, deal="hand=1")
    assert by_sizes(answer) == {(20,): Fraction(22, 60), (21,): Fraction(23, 60)}


def test_table_sizes_may_be_the_second_thing_that_varies():
    question = "any(p has A for p in players)"
    answer = ask(question, decks="1..2", players="2..4")
    assert len(answer.rows) == 6
    for row in answer.rows:
        decks, dealt = row.sizes["decks"], 2 * row.players
        assert row.fraction == 1 - Fraction(comb(48 * decks, dealt), comb(52 * decks, dealt))
    assert answer.reading[0] == "hold'em, 1 to 2 decks, 2 to 4 players"
    with pytest.raises(Error, match="varies decks, board and players"):
        ask(question, decks="1..2", deal="p1=1, p2=1, board=1..2", players="2..3")


def test_means_keys_and_distributions_have_rows_for_each_cell():
    means = ask("mean(count(hand, land))", **LANDS)
    assert all(mean == Fraction(a * b, 60) for (a, b), mean in by_sizes(means).items())
    both = ask("count(hand, land) by count(hand, land) >= 2", **LANDS)
    assert [sum(row.fraction for row in rows) for rows in both.groups()] == [1] * 12
    assert "land 23, hand 11" in str(both)
    assert set(chart_spec(both)["facet"]) == {"row", "column"}


def test_a_plot_has_a_line_for_each_second_size():
    encoding = chart_spec(ask(FOUR_LANDS, **LANDS))["encoding"]
    assert (encoding["x"]["title"], encoding["color"]["title"]) == ("land", "hand")


def test_the_working_is_that_of_one_cell_which_it_names():
    answer = ask("count(hand, land) == 0", deck="land=1..5", deck_size=10, explain=True)
    assert answer.working.value == answer.rows[answer.working.row].fraction == Fraction(1, 120)
    assert "the row where land is 3" in str(answer)


def test_the_cells_share_one_budget():
    budgets = []

    def solver(game, method):
        budgets.append(method.max_seconds)
        return solve(FOUR_LANDS, game, method)

    solve_sizes(solver, configure_sizes(**LANDS), Method(max_seconds=12))
    assert budgets == [2] * 6


def test_a_table_that_does_not_fit_is_estimated_whole_or_refused():
    options = {"deck": "a=1..2", "deck_size": 8, "deal": "hand=2", "max_seconds": 0}
    answer = ask("hand has a", **options)
    assert not answer.exact
    assert "This is an estimate" in answer.notes[0]
    for row in answer.rows:
        assert row.decimal == pytest.approx(1 - comb(8 - row.sizes["a"], 2) / 28, abs=0.005)
    with pytest.raises(TooSlowError, match="at every size"):
        ask("hand has a", exact=True, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deck": "land=1..2, elf=1..2", "deal": "hand=1..2"}, "varies land, elf and hand"),
        ({"deck": "land=1..30", "deal": "hand=1..30"}, "500 cells, and this has 900"),
        ({"deck": "land=1..999999999"}, "500 cells"),
        ({"deck": "land=1.."}, "or a range such as"),
        ({"deck": "land=8..11", "deck_size": 10}, r"more than --deck-size 10 \(at land=11\)"),
        ({"deck": "land=8, other=1..2", "deck_size": 10}, "decides the number of other"),
        ({"deck": "land=8", "deck_size": "many"}, "--deck-size takes a whole number"),
        ({"deck": "land=8", "deck_size": 10**8}, "the limit is 1,000"),
        ({"deck": "land=0..1"}, "no cards"),
        ({"deck": "land=8", "deal": "hand=8..9"}, r"needs 9 cards.*\(at hand=9\)"),
        ({"deck_size": 60}, "fills up a --deck"),
        ({**LANDS, "claim": "50%"}, "this answer is a table"),
    ],
)
def test_sizes_that_cannot_be_used(options, message):
    with pytest.raises(Error, match=message):
        ask(FOUR_LANDS, **options)


def test_a_chart_has_sizes_and_keeps_them_in_its_saved_progress(tmp_path):
    file, saved = tmp_path / "charts.toml", tmp_path / "saved.json"
    file.write_text(
        f'[[chart]]\nname = "lands"\ntitle = "Lands"\nask = "{FOUR_LANDS}"\n'
        'deck = "land=22..23"\ndeck_size = 60\ndeal = "hand=9..11"\n'
    )
    first, again = (chart("lands", file=file, resume=saved) for _ in range(2))
    assert first["22", "9"] == Fraction(1525724, 3536637)
    assert "--deck-size 60" in str(first)
    assert (str(again), again.plot_spec()) == (str(first), first.plot_spec())


def test_saved_progress_has_no_sizes_where_there_are_none(tmp_path):
    chart("top-pair", resume=tmp_path / "saved.json")
    assert "sizes" not in (tmp_path / "saved.json").read_text()


def test_a_table_that_is_continued_below_keeps_every_label():
    answer = ask(FOUR_LANDS, **LANDS, deals=9, times=3, streak=4)
    headings = [line for line in answer.to_text(50).splitlines() if line.startswith("land")]
    assert len(headings) > 1
    assert all(line.split()[:2] == ["land", "hand"] for line in headings)


def test_the_command_repeats_each_cell_over_many_deals():
    options = ["--deck", "a=1..2", "--deck-size", "4", "--deal", "hand=1", "--format", "json"]
    rows = json.loads(run("ask", "hand is a", *options, "--deals", "3", "--times", "2").out)["rows"]
    assert [row["at_least_times_fraction"] for row in rows] == ["5/32", "1/2"]
