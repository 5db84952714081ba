import csv
import io
import json
from fractions import Fraction

import pytest
from terminal import run

import cardodds

TOP_PAIR = "top_pair(hero, flop) given hero is JT"
SET_OVER_SET = "count(set(p, flop) for p in players) >= 2"


def as_json(*args):
    status, out, err = run("ask", *args, "--format", "json")
    assert status == 0, err
    return json.loads(out)


def test_json_keeps_the_contract():
    answer = as_json(TOP_PAIR)
    assert answer.items() >= {"question": TOP_PAIR, "game": "holdem", "exact": True}.items()
    (row,) = answer["rows"]
    wanted = {"players": 2, "by": None, "value": "true", "fraction": "24/175", "decimal": 24 / 175}
    assert row.items() >= wanted.items()


def test_an_estimate_has_an_interval_and_repeats_with_its_seed():
    args = (TOP_PAIR, "--sample", 5000, "--seed", 3)
    answer = as_json(*args, "--threads", 1)
    (row,) = answer["rows"]
    assert (answer["exact"], row["fraction"], row["samples"]) == (False, None, 5000)
    assert row["low"] < row["decimal"] < row["high"]
    assert as_json(*args, "--threads", 2) == answer


def test_csv_has_the_same_rows_as_json():
    args = ("paired(hero) by suited(hero)", "--players", "2..3")
    rows = list(csv.DictReader(io.StringIO(run("ask", *args, "--format", "CSV").out)))
    assert rows == [{key: str(v) for key, v in row.items()} for row in as_json(*args)["rows"]]


def test_the_command_and_python_print_the_same():
    answer = cardodds.ask(TOP_PAIR)
    assert run("ask", TOP_PAIR).out == f"{answer}\n" == f"{answer!r}\n"
    assert run("ask", TOP_PAIR, "--format", "markdown").out == answer.to_markdown() + "\n"
    assert "<strong>13.71%" in answer._repr_html_()


@pytest.mark.parametrize(
    ("args", "fraction"),
    [
        (["hero is AA", "--dead", "As", "--dead", "Ah"], "1/1225"),
        (["big(hero)", "--define", "big(h) = low(h) >= T"], "95/663"),
        (["hand has land", "--deck", "land=1, other=3", "--deal", "hand=2"], "1/2"),
        (["hero has red red", "--set", "red = hearts, diamonds"], "25/102"),
        (["hero has joker", "--jokers", "1", "--game", "draw"], "5/53"),
        (["category(hero) is five_of_a_kind", "--wild", "2", "--game", "draw"], "2/7735"),
        (["-count(hero, A) == -2", "--seed", "1"], "1/221"),
    ],
)
def test_options_reach_the_question(args, fraction):
    assert as_json(*args)["rows"][0]["fraction"] == fraction


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["top_piar(hero, flop)"], "^^^^^^^^"),
        (["hero has A", "--dead", "Ah", "Kd"], "quotes"),
        (["hero is AA", "--playrs", "3"], "--players"),
        (["hero is AA", "--format", "xml"], "markdown"),
        (["hero is AA", "--claim", "16.5"], "16.5%"),
        (["hero is AA", "--deals", "0"], "--deals"),
        (["mean(count(hero, A))", "--deals", "5"], "mean"),
        (["hero is AA", "--plot", "no/such/folder.svg"], "no folder"),
    ],
)
def test_a_mistake_prints_no_answer(args, said):
    status, out, err = run("ask", *args)
    assert (status, out) == (2, "")
    assert said in err


def test_a_wrong_claim_has_status_1_in_every_format():
    for form in ("text", "json", "csv", "markdown"):
        status, out, _ = run("ask", "hero is AA", "--claim", "1 in 220", "--format", form)
        assert (status, "written for" in out) == (1, True)
    assert as_json("hero is AA", "--claim", "220:1")["claim"]["right"] is True


@pytest.mark.parametrize(
    ("question", "options", "claim", "slip"),
    [
        ("any(paired(p) for p in players)", {"players": 10}, "58.8%", "by the 10 seats"),
        ("any(paired(p) for p in players)", {"players": 10}, "5.88%", "a table of 1"),
        ("any(p is AA for p in opponents) given hero is KK", {"players": 10}, "4.41%", "9 opp"),
        ("any(p is AA for p in opponents) given hero is KK", {"players": 10}, "4.32%", "indep"),
        ("any(blitz(p) for p in players)", {"game": "sheepshead"}, "30.03%", "by the 5 seats"),
        ("hero is AA", {"players": 9}, "4.07%", "by the 9 seats"),
        (SET_OVER_SET, {"players": 10}, "1 in 632", "45 ways"),
        (SET_OVER_SET, {"players": 10}, "1 in 316", "order counted twice"),
    ],
)
def test_slips_with_seats_are_named(question, options, claim, slip):
    assert slip in cardodds.ask(question, claim=claim, **options).claim.slips[0]


def test_deals_and_streak():
    (row,) = as_json("paired(hero)", "--deals", 3, "--streak", 2)["rows"]
    assert row["expected_fraction"] == "3/17"
    assert Fraction(row["at_least_once_fraction"]) == 1 - Fraction(16, 17) ** 3
    assert row["in_a_row_fraction"] == "33/4913"
    assert "(rounded)" in run("ask", "paired(hero)", "--deals", 10**10).out


def test_plot_writes_a_file_beside_the_answer(tmp_path):
    status, out, _ = run("ask", "count(hero, A)", "--plot", tmp_path / "aces.svg")
    assert (status, "or more" in out) == (0, True)
    assert "count(hero, A)" in (tmp_path / "aces.svg").read_text("utf-8")


def test_a_notebook_gets_an_altair_chart():
    chart = cardodds.ask("count(hero, A)").plot().to_dict()
    assert chart["layer"][0]["mark"]["type"] == "bar"
