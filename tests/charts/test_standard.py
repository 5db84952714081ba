"""The standard charts agree with the known answers, and with a plain count."""

import json
import re
import shlex
from fractions import Fraction
from itertools import combinations
from math import comb
from pathlib import Path

import pytest
from tabletop import deck
from terminal import run

import cardodds
from cardodds.games import load_game
from cardodds.render.plots import as_svg

CASES = {
    case["id"]: case
    for path in (Path(__file__).parent.parent / "cases").glob("*.jsonl")
    for case in map(json.loads, path.read_text("utf-8").splitlines())
}


def known(case, key="true"):
    return Fraction(CASES[case]["expect"][key])


def expected(case):
    return [(key.split(" | "), Fraction(value)) for key, value in CASES[case]["expect"].items()]


@pytest.fixture(scope="module")
def whole():
    return cardodds.book()


@pytest.fixture(scope="module")
def charts(whole):
    return {chart.name: chart for chart in whole}


@pytest.mark.parametrize(
    ("name", "case", "column"),
    [
        ("five-card-hands", "draw-categories", None),
        ("five-card-improving", "draw-three-to-a-pair", "a pair"),
        ("seven-card-hands", "draw-categories", "five cards"),
        ("seven-card-hands", "seven-card-categories", "seven cards"),
        ("flop-improving", "flop-category-AsKh", "AKo"),
        ("flop-improving", "flop-category-JsTs", "JTs"),
        ("flop-improving", "flop-category-8s8h", "any pair"),
        ("no-overcard", "no-overcard-flop", "flop"),
        ("no-overcard", "no-overcard-river", "river"),
        ("top-pair", "top-pair-chart", None),
        ("set-over-set", "set-over-set", None),
        ("sheepshead-trump", "sheepshead-trump", None),
    ],
)
def test_a_column_is_a_known_answer(charts, name, case, column):
    found = {cell.row: cell.fraction for cell in charts[name].cells if cell.column == column}
    assert found == {keys[0]: value for keys, value in expected(case)}


@pytest.mark.parametrize(
    ("name", "row", "column", "case"),
    [
        ("five-card-ranks", "A", "two_pair", "draw-aces-up"),
        ("five-card-draws", "flush draw", "pair", "draw-pair-flush_draw"),
        ("five-card-draws", "gutshot", "pair", "draw-pair-gutshot"),
        ("five-card-draws", "open-ended", "no pair", "draw-high_card-open_ended"),
        ("starting-hands", "one offsuit hand: AKo", None, "start-AKo"),
        ("starting-hands", "both ten or higher", None, "own-word"),
        ("ranges", "QQ+, AK", None, "range-3"),
        ("ranges", "JTs-76s", None, "range-7"),
        ("flop-textures", "three in a row, not one suit", None, "flop-connected"),
        ("flop-hits", "pair: a set", None, "flop-set"),
        ("villain-top-pair", "unseen cards", None, "villain-top-pair-unseen"),
        ("outs", 9, "both", "flush-draw-by-river"),
        ("backdoor-draws", "flush", None, "backdoor-flush"),
        ("backdoor-draws", "straight, no gap: JT9", None, "backdoor-straight"),
        ("two-pairs-flops", "set over set: 86x", None, "both-flop-sets"),
        ("two-pairs-boards", "88 66", "2-2-1", "both-quads"),
        ("two-pairs-boards", "8 6", "2-1-1-1", "both-full"),
        ("sheepshead-blitzes", "someone: either blitz", None, "blitz-any"),
        ("sheepshead-blitzes", "two players: a blitz each", None, "blitz-split"),
        ("sheepshead-blind", "Qs, if it has Qc", None, "blind-pair"),
        ("sheepshead-partner", "the partner has Qc", None, "partner-card"),
    ],
)
def test_a_figure_is_a_known_answer(charts, name, row, column, case):
    assert charts[name][row if column is None else (row, column)] == known(case)


def test_tables_by_opponents(charts):
    for name in ("higher-pair", "better-ace"):
        for (players, hand, _), value in expected(name):
            assert charts[name][hand, int(players) - 1] == value
    for (players, hand, _), one in expected("higher-pair-exactly-one"):
        if players != "2":
            place = hand, int(players) - 1
            assert charts["higher-pairs"][place] == charts["higher-pair"][place] - one
    for (players, pairs), value in expected("pocket-pairs-dealt"):
        if int(pairs) < 4:
            label = ("none", "one", "two", "three")[int(pairs)]
            assert charts["pocket-pairs-dealt"][players, label] == value


def test_charts_of_plays(charts):
    totals = {"T": 10, "A": 11}
    for (upcard, _), value in expected("dealer-busts"):
        assert charts["blackjack-dealer"][totals.get(upcard, upcard), 22] == value
    assert charts["mulligans"][24, "three lands by turn three"] == known("london-mulligan")


def test_a_chart_may_show_a_strategy(tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        '[[chart]]\nname = "keep"\ntitle = "Keep"\ndeck = "land=24, other=36"\n'
        'play = "best_mulligan"\nstrategy = true\nask = "mulligan_goal"\n'
    )
    answer = cardodds.ask(
        "mulligan_goal", deck="land=24, other=36", play="best_mulligan", strategy=True
    )
    for _ in range(2):  # The second run finds the saved progress of the first.
        chart = cardodds.chart("keep", file=file, resume=tmp_path / "progress.json")
        assert chart.to_dict()["strategies"] == {"Keep": answer.strategy.to_dict()}
        assert "keep or mulligan" in chart.to_text()
    assert chart.recipe.queries[0].command.endswith("--play best_mulligan --strategy")


@pytest.mark.parametrize("name", ["blackjack-edge", "blackjack-strategy"])
def test_the_slow_blackjack_charts_change_rules_that_exist(name):
    recipe = cardodds.list_charts().find(name)
    rules = {rule.split()[0] for query in recipe.queries for rule in query.options["define"]}
    assert recipe.slow and rules <= set(load_game("blackjack").words)


def test_labels_name_the_right_cases(charts):
    for (hand, _), value in expected("villain-top-pair-by-hero"):
        (cell,) = (cell for cell in charts["villain-top-pair"].cells if cell.row.endswith(hand))
        assert cell.fraction == value
    for (longer,), value in expected("bridge-split"):
        assert charts["bridge-splits"][5, 5 - int(longer)] == value
    for name, case in (("flop-patterns", "flop-flavours"), ("two-pairs-flops", "two-pairs-flops")):
        found = sorted(cell.fraction for cell in charts[name].cells)
        assert found == sorted(value for _, value in expected(case))


@pytest.mark.parametrize(
    "name", ["five-card-ranks", "two-pairs-boards", "bridge-shapes", "bridge-points"]
)
def test_a_chart_of_every_case_adds_up(charts, name):
    assert sum(cell.fraction for cell in charts[name].cells) == 1


def test_against_plain_counts(charts):
    for n in range(1, 22):
        row = [charts["outs"][n, street] for street in ("turn", "river", "both")]
        assert row == [Fraction(n, 47), Fraction(n, 46), 1 - Fraction(comb(47 - n, 2), comb(47, 2))]
    suits = [len({card[1] for card in flop}) for flop in combinations(deck(), 3)]
    for n, label in enumerate(["one suit", "two suits", "rainbow"], 1):
        assert charts["flop-textures"][label] == Fraction(suits.count(n), len(suits))
    assert charts["bridge-points"][37] == Fraction(4, comb(52, 13))


def test_the_commands_shown_give_the_figures(whole):
    for chart in whole:
        query = chart.examples()[-1]
        assert query.command in chart.to_text()
        rows = json.loads(run(*shlex.split(query.command)[1:], "--format", "json").out)["rows"]
        figures = [str(cell.fraction) for cell in chart.cells if cell.query is query]
        assert sorted(row["fraction"] for row in rows) == sorted(figures)


def test_the_book_is_one_page_that_needs_nothing_else(whole):
    page = whole.to_page()
    names = [chart.name for chart in cardodds.list_charts() if not chart.slow]
    assert re.findall(r'<article id="(.*?)"', page) == names == re.findall('href="#(.*?)"', page)
    assert "<svg" in page and "18.61" in page
    header, body = page.split("</header>", 1)
    assert "preflop-equity" in header and "preflop-equity" not in body
    assert not re.search(r"https?:|<script|<link|src=", page)


def test_every_chart_has_every_form(whole):
    for chart in whole:
        assert len(json.loads(chart.to_json())["rows"]) == chart.to_csv().count("\n") - 1
        assert chart.recipe.about and "| --: |" in chart.to_markdown()
        assert len(chart.plot_spec()["data"]["values"]) == len(chart.cells)
    assert "untitled" not in as_svg(whole.charts[1].plot_spec())


def test_preflop_equity_asks_about_each_starting_hand():
    recipe = cardodds.list_charts().find("Preflop_Equity")
    hands = {row.value for row in cardodds.ask("starting_hand(hero)").rows}
    assert recipe.slow and sorted(query.item for query in recipe.queries) == sorted(hands)
    first = recipe.queries[0]
    assert (first.question, first.options) == (
        CASES["AA-v-table"]["question"],
        {"players": "2..10"},
    )
