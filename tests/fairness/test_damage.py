"""Dropping damaged records must not make a fair shuffle look unfair."""

import json
from datetime import date

import polars as pl
import pytest
from audits import written

import cardodds
from cardodds.cli import audit as command


def spoiled(log, where):
    return log.with_columns(p1=pl.when(where).then(pl.lit("Zz Zz")).otherwise("p1"))


def without_queens(deals=1_500, seed=1):
    log = cardodds.deal(deals, game="sheepshead", seed=seed)
    return spoiled(log, pl.col("p1").str.contains("Qc"))


def test_damage_that_depends_on_the_cards_is_said_first_and_gives_no_verdict(tmp_path):
    log = without_queens()
    damaged = (log["p1"] == "Zz Zz").sum()
    path = written(log, tmp_path)
    report = cardodds.audit(path, game="sheepshead")
    assert (report.verdict, report.flagged, report.fault) == ("inconclusive", [], None)
    assert report.to_text().startswith(f"{damaged} of 1,500 records")
    with pytest.raises(command.typer.Exit) as stop:
        command.command([str(path)], game="sheepshead")
    assert stop.value.exit_code == 2


@pytest.mark.parametrize(("shuffle", "verdict"), [("fair", "consistent"), ("sort", "inconsistent")])
@pytest.mark.parametrize("monitor", [False, True])
def test_damage_does_not_hide_what_it_cannot_explain(tmp_path, shuffle, verdict, monitor):
    log = cardodds.deal(5_000, game="sheepshead", seed=1, shuffle=shuffle)
    path = written(spoiled(log, pl.int_range(pl.len()) % 60 == 0), tmp_path)
    state = tmp_path / "state.json" if monitor else None
    report = cardodds.audit(path, game="sheepshead", monitor=state)
    assert (report.verdict, report.damaged) == (verdict, 84)


def test_a_monitor_remembers_damage_and_raises_no_alarm_for_it(tmp_path):
    state = tmp_path / "state.json"

    def run(*logs):
        return cardodds.audit(logs, game="sheepshead", monitor=state)

    first = written(without_queens(), tmp_path, "1.csv")
    clean = written(cardodds.deal(300, game="sheepshead", seed=2), tmp_path, "2.csv")
    reports = [run(first), run(clean), run(first, clean)]
    assert {report.verdict for report in reports} == {"inconclusive"}
    assert len({report.damaged for report in reports}) == 1
    mended = written(cardodds.deal(1_500, game="sheepshead", seed=1), tmp_path, "1.csv")
    assert run(mended, clean).verdict == "consistent"
    assert "damaged" not in json.loads(state.read_text())["state"]


def test_damage_does_not_silence_an_alarm_that_has_sounded(tmp_path):
    state = tmp_path / "state.json"
    rigged = written(cardodds.deal(1_000, game="sheepshead", seed=3, shuffle="sort"), tmp_path)
    assert not cardodds.audit(rigged, monitor=state).consistent
    damaged = written(without_queens(), tmp_path, "2.csv")
    assert not cardodds.audit(damaged, game="sheepshead", monitor=state).consistent


def test_a_monitor_clears_what_a_killed_run_left(tmp_path):
    log = written(cardodds.deal(50, game="skat", seed=1), tmp_path)
    left = tmp_path / ".state[1].json.0a1b2c3d.partial"
    another = tmp_path / ".other.json.0a1b2c3d.partial"
    left.write_text("{")
    another.write_text("{")
    cardodds.audit(log, monitor=tmp_path / "state[1].json")
    assert (left.exists(), another.exists()) == (False, True)


def test_the_page_names_its_files_and_date_and_cuts_no_label(tmp_path):
    log = written(cardodds.deal(50, game="skat", seed=1), tmp_path, "a&b.csv")
    check = " or ".join(f"count(p1, {suit}) >= 5" for suit in ("clubs", "spades", "hearts") * 2)
    page = cardodds.audit(log, check=check).to_html()
    assert "a&amp;b.csv" in page
    assert str(date.today().year) in page.split("<time>")[1][:4]
    assert "…" not in page
