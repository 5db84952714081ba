"""What the audit counts, against plain loops over the same log."""

from collections import Counter
from itertools import combinations
from math import comb

import polars as pl
import pytest
from audits import at_tables, audited, hits, named, neighbours, written
from log_reading import saved
from pytest import approx

import cardodds
from cardodds.fairness.checks import slabs
from cardodds.games.loader import GameText
from cardodds.logs import shards

SEATS = ["p1", "p2", "p3", "p4", "p5"]
BLITZ = "any(blitz(p) for p in players)"


def blitz(hand):
    return {"Qc", "Qs"} <= set(hand.split()) or {"Qh", "Qd"} <= set(hand.split())


def any_blitz(row):
    return any(blitz(row[seat]) for seat in SEATS)


def count(events):
    events = list(events)
    return len(events), sum(events)


@pytest.fixture(scope="module")
def frame():
    stakes = pl.when(pl.col("table") > 4).then(pl.lit("high")).otherwise(pl.lit("low"))
    return at_tables(1_500, 7).with_columns(lounge=stakes, rake=pl.col("table") / 2)


@pytest.fixture(scope="module")
def log(frame, tmp_path_factory):
    return written(frame, tmp_path_factory.mktemp("log"))


@pytest.fixture
def small_slabs(monkeypatch):
    monkeypatch.setattr(slabs, "SLAB_ROWS", 211)
    monkeypatch.setattr(shards, "SHARD_BYTES", 40_000)


@pytest.mark.parametrize("sequence", ["table", "site"])
def test_previous_is_the_deal_before_across_every_cut(frame, log, sequence, small_slabs):
    asked = f"{BLITZ} given previous(all_passed)"
    check = named(cardodds.audit(log, check=asked, sequence=sequence), asked)
    pairs = neighbours(frame.to_dicts(), sequence == "table")
    assert hits(check) == count(any_blitz(now) for now, last in pairs if last["all_passed"])
    assert check.expected == approx(1005 / 3596)


def test_previous_nests_and_may_differ_by_seat(frame, log, small_slabs):
    nested = "blitz(hero) given previous(previous(hero has Jd))"
    same_seat = "any(blitz(p) and previous(p has Jd) for p in players)"
    report = cardodds.audit(log, check=[nested, same_seat])
    last = {now["id"]: last for now, last in neighbours(frame.to_dicts())}
    pairs = list(neighbours(frame.to_dicts()))
    twice = [(now, last[before["id"]]) for now, before in pairs if before["id"] in last]
    assert hits(named(report, nested)) == count(blitz(a["p1"]) for a, b in twice if "Jd" in b["p1"])
    wanted = count(any(blitz(a[s]) and "Jd" in b[s] for s in SEATS) for a, b in pairs)
    assert hits(named(report, same_seat)) == wanted
    partners = sum("Jd" not in before["blind"] for _, before in pairs) / len(pairs)
    one = cardodds.ask("blitz(hero)", game="sheepshead").probability
    assert named(report, same_seat).expected == approx(partners * one)


def test_the_report_is_the_same_however_the_work_is_cut(log, request):
    options = {"check": ["count(hero, trump) by lounge", "mean(card_points(blind))"]}
    whole = cardodds.audit(log, threads=1, **options).to_json()
    request.getfixturevalue("small_slabs")
    assert cardodds.audit(log, threads=3, **options).to_json() == whole


def test_rows_with_times_may_come_in_any_order(frame, log, tmp_path):
    timed = frame.with_columns(time=pl.int_range(pl.len()) + 1_700_000_000)
    shuffled = written(timed.sample(fraction=1, shuffle=True, seed=1), tmp_path)
    assert cardodds.audit(shuffled).checks == cardodds.audit(log).checks


def test_the_deal_before_may_have_had_more_players(tmp_path):
    log = cardodds.deal(300, players=3).with_columns(players=2 + pl.int_range(pl.len()) % 2)
    log = log.with_columns(pl.when(pl.col("players") == 3).then("p3"))
    asked = "hero has A given previous(hero has K)"
    checks = [
        c for c in cardodds.audit(written(log, tmp_path), check=asked).checks if c.name == asked
    ]
    wanted = count("A" in a["p1"] for a, b in neighbours(log.to_dicts(), False) if "K" in b["p1"])
    assert tuple(map(sum, zip(*map(hits, checks), strict=True))) == wanted


def test_cards_pairs_and_moves_are_counted_as_by_hand(frame, log, small_slabs):
    report, rows, zones = cardodds.audit(log), frame.to_dicts(), [*SEATS, "blind"]

    def cells(name):
        found = named(report, name).cells
        return Counter(dict(zip(found.names(), found.hits, strict=True)))

    held = Counter(f"{z}, {card}" for row in rows for z in zones for card in row[z].split())
    assert cells("any one card in any one zone") == held
    gaps = [
        held[f"p2, {card}"] - 1500 * 6 / 32 for card in " ".join(map(rows[0].get, zones)).split()
    ]
    statistic = sum(gap**2 for gap in gaps) / (1500 * 6 / 32) * 31 / 26
    assert f"chi-square {statistic:.1f}," in named(report, "cards in p2").detail
    partners = sum({"Jd", "Qc"} <= set(row[seat].split()) for row in rows for seat in SEATS)
    assert cells("any one pair in a hand")["Jd with Qc"] == partners
    moves = Counter(
        (now["id"], f"{a}, from {b}")
        for now, last in neighbours(rows)
        for a in zones
        for b in zones
        for _ in set(now[a].split()) & set(last[b].split())
    )
    assert cells("any one move between zones") == Counter(move for _, move in moves.elements())
    together = sum(comb(cards, 2) for cards in moves.values())
    assert named(report, "pairs together again after last deal").detail.startswith(f"{together:,},")
    droughts = "".join(" " if any_blitz(row) else "x" for row in rows).split()
    streak = named(report, "longest streak without a blitz at the table")
    assert streak.detail == f"{max(map(len, droughts))} in a row"


def test_the_pair_statistic_is_the_published_one(frame, log):
    pairs = Counter(frozenset(row["blind"].split()) for row in frame.to_dicts())
    sums = Counter(card for pair in pairs.elements() for card in pair)
    rests = (
        pairs[frozenset((a, b))] - (sums[a] + sums[b]) / 30 + 2 * 1500 / (31 * 30)
        for a, b in combinations(sums, 2)
    )
    statistic = sum(rest**2 for rest in rests) / (1500 * 2 / (32 * 31))
    detail = named(cardodds.audit(log), "all pairs in the blind").detail
    assert detail == f"chi-square {statistic:.1f}, expected 464"


def test_given_and_by_read_cards_and_columns(frame, log):
    by_table, by_cards = "blitz(hero) by table", "hero has Jd by (lounge, count(blind, trump))"
    given = 'blitz(hero) given lounge == "high" and rake > 2.5 and hero has Qc'
    report, rows = cardodds.audit(log, check=[by_table, by_cards, given]), frame.to_dicts()
    assert hits(named(report, by_table, "3")) == count(
        blitz(r["p1"]) for r in rows if r["table"] == 3
    )
    wanted = count(blitz(r["p1"]) for r in rows if r["table"] > 5 and "Qc" in r["p1"])
    assert hits(named(report, given)) == wanted
    assert named(report, by_cards, "low, 1").expected == approx(13 / 14 * 6 / 30)


def test_a_distribution_and_a_mean_are_each_one_check():
    spread, mean = "category(hero)", "mean(count(hero, A))"
    fair = audited(2_000, "draw", spread, mean, seed=2)
    assert fair.consistent
    assert named(fair, spread).observed is None
    assert named(fair, spread).values[1]["expected"] == approx(2_000 * 1_098_240 / 2_598_960)
    assert named(fair, mean).detail.endswith("expected 0.3846")
    assert named(audited(5_000, "draw", mean, seed=2, shuffle="naive"), mean).flagged


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("blitz(hero) given all_passed", r"Use previous\(all_passed\)"),
        ("blitz(hero) by all_passed", r"Use previous\(all_passed\)"),
        ("previous(all_passed)", "this deal's cards"),
        ("blitz(hero) given previous(al_passed)", "Did you mean all_passed"),
        ("blitz(hero) given hero has Qc and blind has Qc", "no deal meets"),
        ('blitz(hero) given lounge == "middle"', "no deal has middle"),
        ("blitz(hero", r"\^"),
    ],
)
def test_a_check_that_would_mislead_is_refused(log, question, message):
    with pytest.raises(cardodds.Error, match=message):
        cardodds.audit(log, check=question)


def test_a_column_may_be_declared_a_setting(frame, tmp_path):
    log = written(frame.with_columns(odd=pl.int_range(pl.len()) % 2), tmp_path)
    with pytest.raises(cardodds.Error, match="--setting odd"):
        cardodds.audit(log, check="blitz(hero) given odd")
    report = cardodds.audit(log, check="blitz(hero) given odd", setting="Odd")
    assert named(report, "blitz(hero) given odd").n == 750


def test_a_chance_that_cannot_be_counted_is_not_estimated(monkeypatch):
    monkeypatch.setattr("cardodds.fairness.checks.probes.ASKED_SECONDS", 0)
    report = audited(30, "holdem", "wins(hero)", seed=1)
    assert "too long" in next(each.reason for each in report.untested if each.asked)


def test_a_game_file_adds_and_drops_checks(log):
    text = 'extends = "sheepshead"\n[audit]\ntrumps = false\n'
    text += 'mine = ["blind has Jd"]\nace = "seat has A"'
    names = {check.name for check in cardodds.audit(log, game=GameText(text)).checks}
    assert {"blind has Jd", "ace (p5)", "a black blitz"} <= names
    assert "trumps (p1)" not in names


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x = 3", "question in quotes"),
        ('x = { asks = "blitz(hero)" }', "Did you mean ask"),
        ('x = "blits(seat)"', "Did you mean blitz"),
        ('x = { ask = "count(hero, A)", streaks = true }', "yes-or-no"),
        ('x = { ask = "blitz(hero) given all_passed", flags = ["all_passed"] }', "previous"),
        ('reshuffled = "no"', "true or false"),
    ],
)
def test_a_mistake_in_the_audit_table_is_named(log, line, message):
    with pytest.raises(cardodds.Error, match=message) as error:
        cardodds.audit(log, game=GameText(f'extends = "sheepshead"\n[audit]\n{line}'))
    assert "[audit]" in str(error.value)


def test_an_inherited_check_that_no_longer_fits_is_left_out():
    report = audited(50, GameText('extends = "holdem"\n[seats]\ncards = 3\nmax = 9'), seed=1)
    assert "a premium hand" in [each.name for each in report.untested]


def test_totals_allow_for_rounding_and_skip_what_cannot_be_read(tmp_path):
    rows = ["hero is AA,10000000,0.5", "paired(hero),1000000,6.21", "hero is ZZ,5,1"]
    rows += ["suited(hero) given previous(won),1000,23.5"]
    report = cardodds.audit(counts=saved(tmp_path, "\n".join(["question,deals,percent", *rows])))
    assert [check.flagged for check in report.checks] == [False, True, False]
    assert [skip.line for skip in report.skipped] == [4]
    with pytest.raises(cardodds.Error, match="--game"):
        cardodds.audit(counts=saved(tmp_path, "question,deals,hits\nblind has Jd,10,1"))


def test_a_log_of_one_seat_is_counted_where_the_deck_cannot_fill_every_seat(tmp_path):
    game = GameText('extends = "holdem"\n[seats]\nmax = 25')
    log = written(cardodds.deal(100, seed=1).select("p1"), tmp_path)
    report = cardodds.audit(log, game=game, check="paired(hero)")
    assert named(report, "paired(hero)").expected == approx(1 / 17)
