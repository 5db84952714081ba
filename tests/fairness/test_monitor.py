"""`--monitor`."""

import json
import os

import pytest
from audits import at_tables, named, written
from effort import thorough
from pytest import approx

import cardodds

ASKED = "blitz(hero) given previous(all_passed)"


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state.json"


def test_daily_runs_add_up_to_one_run(tmp_path, state):
    log = at_tables(900, 5)
    for start, stop in ((0, 300), (200, 600), (200, 600), (0, 900)):
        daily = cardodds.audit(written(log[start:stop], tmp_path), monitor=state, check=ASKED)
    whole = cardodds.audit(tmp_path / "log.csv", monitor=tmp_path / "other.json", check=ASKED)
    plain = cardodds.audit(tmp_path / "log.csv", check=ASKED)
    assert (daily.verdict, daily.deals, daily.monitor[:3]) == ("consistent", 900, (3, 300, 600))
    assert daily.monitor.e_value == approx(whole.monitor.e_value)
    for name in (ASKED, "any one move between zones", "a blitz at the table, straight after one"):
        assert named(daily, name).cells.hits.tolist() == named(plain, name).cells.hits.tolist()
    assert named(daily, ASKED).detectable > named(plain, ASKED).detectable


@pytest.mark.parametrize(
    "fault",
    [{"shuffle": "naive"}, thorough({"shuffle": "riffle"}), {"shuffle": "seeds", "seed_bits": 20}],
)
def test_the_alarm_sounds_and_stays_on(tmp_path, state, fault):
    log = at_tables(6_000, 1, **fault)
    for day in log.iter_slices(2_000):
        report = cardodds.audit(written(day, tmp_path), monitor=state)
    assert report.flagged
    assert not cardodds.audit(
        written(at_tables(9_000, 1, seed=2), tmp_path), monitor=state
    ).consistent


def test_the_state_may_be_kept_among_the_logs(tmp_path, state):
    for day in (1, 2):
        written(at_tables(40, 1, seed=day), tmp_path, f"{day}.csv")
        report = cardodds.audit(tmp_path, monitor=state)
    assert (report.deals, report.records, report.ledger.unread) == (80, 80, {})


def test_a_hero_only_board_is_left_out(tmp_path, state):
    log = written(cardodds.deal(2_000, players=6, hero_only=True), tmp_path)
    report = cardodds.audit(log, monitor=state)
    assert report.consistent
    assert "ranks on the flop" in [each.name for each in report.untested]
    assert "<svg" in report.to_html()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text.replace('"runs": 1', '"runs": 7'), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2"),
        (lambda text: "id,p1\n", "not a monitor's state"),
    ],
)
def test_a_state_that_cannot_be_trusted_is_left_alone(tmp_path, state, change, message):
    log = written(at_tables(30, 1), tmp_path)
    cardodds.audit(log, monitor=state)
    state.write_text(changed := change(state.read_text()))
    with pytest.raises(cardodds.Error, match=message):
        cardodds.audit(log, monitor=state)
    assert state.read_text() == changed


def test_a_full_disk_loses_nothing(tmp_path, state, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    log = at_tables(60, 2)
    cardodds.audit(written(log[:30], tmp_path), monitor=state)
    before, path = state.read_bytes(), written(log, tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(cardodds.Error, match="no space"):
            cardodds.audit(path, monitor=state)
    assert state.read_bytes() == before
    assert cardodds.audit(path, monitor=state).deals == 60
    assert json.loads(state.read_text())["version"] == 1


def test_two_runs_at_once_do_not_overwrite_each_other(tmp_path, state):
    first, second = (written(at_tables(30, 1, seed), tmp_path, f"{seed}.csv") for seed in (1, 2))

    def meanwhile(label, done):
        if not state.exists():
            cardodds.audit(second, monitor=state)

    with pytest.raises(cardodds.Error, match="another run"):
        cardodds.audit(first, monitor=state, progress=meanwhile)
    assert cardodds.audit(first, monitor=state).deals == 60
    with pytest.raises(cardodds.Error, match="--sequence table"):
        cardodds.audit(first, monitor=state, sequence="site")


def test_a_check_that_meets_no_new_deal_is_not_passed_in_silence(tmp_path, state):
    log = written(at_tables(100, 2), tmp_path)
    cardodds.audit(log, monitor=state)
    again = cardodds.audit(log, monitor=state, check="blitz(hero)")
    assert "Not tested: blitz(hero), as this run added no deal" in again.to_text(200)
    more = written(at_tables(200, 2), tmp_path)
    for _ in range(2):
        assert not cardodds.audit(more, monitor=state, check=" blitz( hero ) ").untested
