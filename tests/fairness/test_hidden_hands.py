"""A user's own check on a log that shows only the hero's cards."""

import random
from itertools import combinations
from math import comb

import polars as pl
import pytest
from audits import audited, named, written
from pytest import approx

import cardodds
from cardodds.fairness.checks import bands

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
SUSPICION = "flop has A given hero is KK"


def with_kings(flops, with_ace):
    rng = random.Random(1)
    rows = []
    while len(rows) < flops:
        hero = rng.sample(DECK[-8:-4], 2)
        flop = " ".join(rng.sample([card for card in DECK if card not in hero], 3))
        if ("A" in flop) == (len(rows) < with_ace):
            rows.append({"id": len(rows), "hero": " ".join(hero), "flop": flop})
    rows.append({"id": flops, "hero": "7c 2d", "flop": None})
    return pl.DataFrame(rows)


def audit_of(log, folder, check):
    return cardodds.audit(written(log, folder), game="holdem", players=6, check=check)


def test_aces_on_half_the_flops_to_kings_fail(tmp_path):
    opposite = "not flop has A given hero is KK"
    report = audit_of(with_kings(284, 135), tmp_path, [SUSPICION, opposite])
    check = named(report, SUSPICION)
    assert check.flagged
    assert not check.estimated
    assert check.expected == approx(1 - comb(46, 3) / comb(50, 3))
    assert check.allowed_low == approx(1 - comb(48, 3) / comb(50, 3))
    assert check.allowed_high == approx(1 - comb(36, 3) / comb(40, 3))
    assert named(report, opposite).allowed_low == approx(1 - check.allowed_high)
    text = " ".join(report.to_text().split())
    assert "47.54% of 284 deals" in text
    assert "is 22.55%, and hidden hands could make it from 11.76% to 27.73%" in text


@pytest.mark.parametrize("with_ace", [30, 64, 85])
def test_what_hidden_hands_could_do_passes(tmp_path, with_ace):
    assert not named(audit_of(with_kings(284, with_ace), tmp_path, SUSPICION), SUSPICION).flagged


def test_the_fair_chance_is_that_of_the_hands_that_saw_a_flop(tmp_path):
    log = cardodds.deal(60, players=6, seed=2, hero_only=True)
    check = "count(flop, A) == 1 given not paired(flop)"
    chances = []
    for hero, flop in log.select("hero", "flop").drop_nulls().rows():
        if len(set(flop[::3])) == 3:
            ranks = [card[0] for card in DECK if card not in hero]
            flops = [each for each in combinations(ranks, 3) if len(set(each)) == 3]
            chances.append(sum("A" in each for each in flops) / len(flops))
    found = named(audit_of(log, tmp_path, check), check)
    assert (found.n, found.expected) == (len(chances), approx(sum(chances) / len(chances)))


def test_keys_values_later_streets_and_earlier_deals_are_counted_too():
    checks = ["count(flop, A) by suited(hero)", "turn has A", "high(flop) > previous(high(hero))"]
    report = audited(150, "holdem", *checks, players=6, seed=1, hero_only=True)
    asked = [check for check in report.checks if check.kind == "asked"]
    assert len(asked) == 4
    assert not any(check.estimated or check.flagged for check in asked)


def test_past_the_limit_the_chance_is_an_estimate_and_the_band_is_still_its_own(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(bands, "_MOST_SITUATIONS", 2)
    report = audit_of(with_kings(284, 135), tmp_path, SUSPICION)
    check = named(report, SUSPICION)
    assert check.estimated
    assert check.flagged
    assert check.allowed_high == approx(0.277, abs=0.03)
    assert "an estimated" in " ".join(report.to_text().split())


def test_a_check_is_not_listed_as_untested_for_each_kind_of_table(tmp_path):
    kings = with_kings(40, 9)
    logs = [kings, kings.drop("hero").head(30), cardodds.deal(3, players=2, seed=1)]
    paths = [written(log, tmp_path, f"{n}.csv") for n, log in enumerate(logs)]
    report = cardodds.audit(paths, game="holdem", check=[SUSPICION, "wins(hero) given hero is 32o"])
    untested = report.to_text(1000).split("NOT TESTED")[1]
    assert SUSPICION not in untested
    assert untested.count("wins(hero)") == 1


def test_a_showdown_says_how_it_treats_folded_hands():
    check = "wins(hero) given hero is AA and villain is KK"
    hidden = audited(50, "holdem", check, players=2, seed=1, hero_only=True)
    assert "the folded ones too" in hidden.to_text(1000)
    known = audited(50, "holdem", "any(paired(p) for p in players)", players=2, seed=1)
    assert "counts, folded or not" in known.to_text(1000)
