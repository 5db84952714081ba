"""A fair log passes whichever of its zones it has."""

from itertools import combinations

import polars as pl
import pytest
from audits import named, written

import cardodds

STREETS = ("flop", "turn", "river")
SOME_STREETS = [streets for count in (1, 2) for streets in combinations(STREETS, count)]


@pytest.fixture(scope="module")
def holdem():
    return cardodds.deal(400, players=2, seed=1).with_columns(hero="p1")


@pytest.mark.parametrize("seats", [(), ("hero",), ("p1", "p2")], ids="-".join)
@pytest.mark.parametrize("streets", SOME_STREETS, ids="-".join)
def test_any_streets_pass(seats, streets, holdem, tmp_path):
    log = written(holdem.select("id", *seats, *streets), tmp_path)
    report = cardodds.audit(log, game="holdem", players=2)
    assert (report.verdict, report.deals) == ("consistent", 400)


@pytest.mark.parametrize(
    ("game", "zones"), [("blackjack", ["hole"]), ("euchre", ["p3", "kitty"]), ("skat", ["skat"])]
)
def test_some_zones_of_other_games_pass(game, zones, tmp_path):
    log = written(cardodds.deal(400, game=game, seed=1).select("id", *zones), tmp_path)
    report = cardodds.audit(log, game=game)
    assert (report.verdict, report.deals) == ("consistent", 400)


def test_a_street_that_is_left_out_is_hidden(holdem, tmp_path):
    turn_if_reached = pl.when(pl.col("flop").str.contains("A")).then("turn")
    log = written(holdem.select("id", "p1", "p2", turn_if_reached), tmp_path)
    report = cardodds.audit(log, game="holdem", players=2, check="board has A")
    assert named(report, "ranks on the turn").basis == "loose"
    assert "board has A" not in [check.name for check in report.checks]


def test_a_rigged_turn_is_caught_without_the_flop(holdem, tmp_path):
    log = written(holdem.select("id", turn="A" + pl.col("turn").str.slice(1)), tmp_path)
    assert named(cardodds.audit(log, game="holdem"), "ranks on the turn").flagged
