"""Fair shuffles pass and faulty ones fail. The benchmarks measure this at length."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest
from audits import audited, named, written
from effort import thorough
from pytest import approx

import cardodds
from cardodds.dealer.dealing import Shuffle
from cardodds.games import game_names

# The totals that a Sheepshead site published from 430,000 deals. The sample sizes are its round
# figures, and that of the partner rows is inferred.
PUBLISHED = Path(__file__).parent / "sheepshead-counts.csv"


@pytest.mark.parametrize(("deals", "logs"), [(50, 40), (1_000, 15), (20_000, 2)])
def test_fair_logs_pass_and_their_p_values_are_not_too_small(deals, logs):
    reports = [audited(deals, "sheepshead", seed=seed) for seed in range(logs)]
    assert sum(not report.consistent for report in reports) <= 1
    p = np.array([check.p for report in reports for check in report.checks])
    assert (p < 0.05).mean() < 0.05 + 2.5 * (0.05 / len(p)) ** 0.5


@pytest.mark.parametrize(
    "game", [thorough(name) if name in ("omaha5", "omaha6") else name for name in game_names()]
)
def test_every_game_has_checks_that_can_all_be_counted(game):
    report = audited(400, game, seed=1)
    assert report.consistent
    assert any(check.kind == "events" for check in report.checks)
    assert {each.name for each in report.untested} <= {
        "all pairs in a hand",
        "all pairs in the flop",
        "all pairs in the blind",
        "all pairs in the skat",
        "one deal against the next",
    }


@pytest.mark.parametrize(
    ("shuffle", "game", "deals", "fault"),
    [
        (Shuffle("naive"), "holdem", 980, "naive"),
        (Shuffle("naive", carried=True), "sheepshead", 2_000, "naive"),
        (Shuffle("sattolo"), "sheepshead", 1_220, "Sattolo"),
        (Shuffle("sattolo", carried=True), "sheepshead", 620, "Sattolo"),
        (Shuffle("sort"), "sheepshead", 600, "comparator"),
        (Shuffle("modulo"), "holdem", 18_200, "modulo"),
        (Shuffle("modulo", carried=True), "holdem", 10_800, "last one's order"),
        (Shuffle("riffle"), "holdem", 104, "last one's order"),
        (Shuffle("riffle", riffles=4), "sheepshead", 4_400, "riffles"),
        (Shuffle("seeds"), "sheepshead", 17_600, "seeds"),
        (Shuffle("premium"), "holdem", 50_000, ""),
        (Shuffle("flops"), "holdem", 30_000, "redrawn"),
        (Shuffle("blitz"), "sheepshead", 124_000, "picked"),
    ],
)
def test_each_fault_is_caught_and_named(shuffle, game, deals, fault):
    report = audited(deals, game, players=6 if game == "holdem" else 5, seed=1, shuffle=shuffle)
    assert report.verdict == "inconsistent"
    assert fault in report.fault


@pytest.mark.thorough
def test_a_deck_with_copies_is_audited_too():
    assert not audited(3_000, "doppelkopf", seed=1, shuffle="naive").consistent


def test_a_fair_hero_only_log_passes_though_its_flops_lack_aces():
    report = audited(100_000, "holdem", players=6, seed=1, hero_only=True)
    assert report.consistent
    assert named(report, "ranks on the flop").cells.gaps()[-1] < -3


@pytest.mark.parametrize("deals", [1_000, thorough(100_000)])
def test_a_check_on_the_flop_of_a_hero_only_log_leaves_room_for_hidden_hands(deals):
    report = audited(deals, "holdem", "flop has A", players=6, seed=1, hero_only=True)
    assert report.consistent
    assert named(report, "flop has A").basis == "loose"


def test_a_hero_only_log_still_fails_by_the_heros_cards_or_a_gross_board(tmp_path):
    assert not audited(
        5_000, "holdem", players=6, seed=1, shuffle="naive", hero_only=True
    ).consistent
    log = cardodds.deal(5_000, players=6, hero_only=True)
    aceless = log.filter(~pl.col("flop").fill_null("").str.contains("A"))
    assert named(cardodds.audit(written(aceless, tmp_path)), "ranks on the flop").flagged


def reached_by_aces(log):
    """Every hand is known, but a flop is dealt only if the first seat has an ace."""
    flop, turn = pl.col("p1").str.contains("A"), pl.col("flop").str.contains("K")
    return log.with_columns(
        pl.when(flop).then("flop"), pl.when(flop & turn).then(pl.col("turn", "river"))
    )


def test_streets_are_judged_given_the_cards_that_led_to_them(tmp_path):
    log = written(reached_by_aces(cardodds.deal(30_000, players=3)), tmp_path)
    report = cardodds.audit(log, check=["flop has A", "board has K"])
    assert report.consistent
    assert named(report, "flop has A").expected == approx(0.166, abs=0.01)
    assert named(report, "board has K").expected == 1
    rigged = reached_by_aces(cardodds.deal(6_000, players=3, shuffle="flops", rate=0.2))
    flagged = cardodds.audit(written(rigged, tmp_path)).flagged
    assert "a flop that pairs two players" in [check.name for check in flagged]


def test_hands_shown_by_choice_are_never_read(tmp_path):
    log = cardodds.deal(3_000, players=2).select("id", "p2", hero="p1")
    pairs = pl.col("p2").str.slice(0, 1) == pl.col("p2").str.slice(3, 1)
    path = written(log.with_columns(pl.when(pairs).then("p2")), tmp_path)
    asked = ["paired(villain)", "paired(hero) given paired(villain)"]
    report = cardodds.audit(path, check=asked)
    assert report.consistent
    assert [each.name for each in report.untested if each.asked] == asked
    assert "Not tested: paired(villain)" in report.to_text()


def test_mixed_tables_are_one_family(tmp_path):
    paths = [
        written(cardodds.deal(300, game=game, players=players, seed=n), tmp_path, f"{n}.csv")
        for n, (game, players) in enumerate([("holdem", 2), ("holdem", 3), ("bridge", 4)])
    ]
    report = cardodds.audit(paths, check="hcp(north) > 10")
    assert [group.deals for group in report.groups] == [300] * 3
    least = min(report.checks, key=lambda check: check.p)
    assert least.p_adjusted == min(1, least.p * len(report.checks))
    assert named(report, "hcp(north) > 10").group == "bridge"


def test_copies_and_one_repeat_are_faults_in_the_data_and_two_repeats_are_not(tmp_path):
    log = cardodds.deal(200, game="skat")

    def again(deals, shift):
        more = log.head(deals).with_columns(pl.col("id").cast(pl.Int64).add(shift).cast(pl.String))
        return cardodds.audit(written(pl.concat([log, more], how="vertical_relaxed"), tmp_path))

    assert again(50, 0).consistent
    assert again(1, 1000).consistent
    assert "twice" in again(1, 1000).notes[0]
    assert [check.name for check in again(2, 1000).flagged] == ["repeated deals"]


def test_the_published_sheepshead_totals_are_consistent():
    report = cardodds.audit(counts=PUBLISHED, game="sheepshead")
    least = min(report.checks, key=lambda check: check.p)
    assert (report.verdict, len(report.checks)) == ("consistent", 56)
    assert (least.name, least.p) == ("blind has Ac", approx(0.0245, abs=2e-4))
