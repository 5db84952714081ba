"""`cardodds audit` and its reports."""

import json
import re
import subprocess
import sys

import polars as pl
import pytest
from audits import at_tables, written
from effort import thorough
from log_reading import saved
from terminal import run

import cardodds


@pytest.fixture
def log(tmp_path):
    return written(at_tables(300, 3), tmp_path)


def test_json_has_the_promised_keys(log):
    log.write_text(log.read_text() + "999,Qc Qc,,,,,,false,1\n")
    status, out, _ = run("audit", log, "--format", "json", "--check", "blitz(hero)")
    report = json.loads(out)
    assert (status, report["verdict"], report["records"], report["deals"]) == (
        0,
        "consistent",
        301,
        300,
    )
    assert [(skip["file"], skip["line"]) for skip in report["skipped"]] == [(str(log), 302)]
    checks = {check["name"]: check for check in report["checks"]}
    keys = {"name", "n", "observed", "expected", "p", "p_adjusted", "flagged"}
    assert all(keys <= set(check) and 0 <= check["p"] <= 1 for check in checks.values())
    assert checks["cards by zone"]["observed"] is None
    assert checks["blitz(hero)"]["low"] < checks["blitz(hero)"]["observed"]


def test_the_verdict_comes_first_and_sets_the_status(log, tmp_path):
    status, out, _ = run("audit", log)
    assert (status, out.splitlines()[0]) == (0, "Consistent with a fair shuffle.")
    for words in ("95% interval", "smallest bias", "cannot prove a shuffle unpredictable"):
        assert words in " ".join(out.split())
    status, out, _ = run("audit", written(at_tables(600, 1, shuffle="sort"), tmp_path), "--all")
    assert (status, out.splitlines()[0]) == (1, "Inconsistent with a fair shuffle.")
    assert max(map(len, out.splitlines())) <= 80


def test_the_page_stands_alone_and_keeps_text_as_text(tmp_path):
    attack = "<script>alert(1)</script>"
    log = written(at_tables(100, 1).with_columns(room=pl.lit(attack)), tmp_path, "<i>.csv")
    log.write_text(log.read_text() + f"999,{attack},,,,,,false,1,x\n")
    page = tmp_path / "report.html"
    assert run("audit", log, "--html", page, "--check", "blitz(hero) by room").status == 0
    html = page.read_text("utf-8")
    assert html.count("<svg") >= 3
    assert "&lt;script&gt;" in html
    assert not re.search(r"<script|<i>|<link|<img|src=|href=", html)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--alpha", "0"], "--alpha"),
        (["--alpha", "nan"], "--alpha"),
        (["--sequence", "room"], "table or site"),
        (["--threads", "0"], "--threads"),
        (["--counts", "totals.csv"], "of its own"),
        (["--define", "f(x) = 1"], "--game"),
        (["--game", "bridge"], "no usable deal"),
        (["--html", "{log}"], "also an input"),
        (["--monitor", "{log}"], "not a monitor's state"),
        (["--monitor", "{log}.x", "--html", "{log}.x"], "same file"),
    ],
)
def test_a_mistake_gives_status_2_and_changes_nothing(log, options, message):
    before = log.read_bytes()
    status, out, err = run("audit", log, *(option.format(log=log) for option in options))
    assert (status, out, log.read_bytes()) == (2, "", before)
    assert message in err


def test_a_page_never_replaces_a_log_in_a_folder(log):
    assert "also an input" in run("audit", log.parent, "--html", log).err


def test_nothing_to_test_is_never_a_pass(tmp_path):
    assert run("audit").status == 2
    assert run("audit", saved(tmp_path, "hero,flop\n")).status == 2
    shown = saved(tmp_path, "game,hero,flop,shown_cards\nholdem,,,p2:Ah Kd\n")
    assert run("audit", shown).status == 2


@pytest.mark.parametrize(
    "first", [thorough("pass"), "import cardodds.fairness.api, cardodds.dealer.api"]
)
def test_audit_is_callable_whatever_was_imported_first(log, first):
    code = (
        f"import cardodds; {first}; from cardodds import audit; path = {str(log)!r}\n"
        "print(audit(path).verdict, isinstance(cardodds.audit(path), cardodds.Report))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "consistent True\n", done.stderr


def test_a_failed_audit_does_not_call_its_misses_harmless(tmp_path):
    for shuffle, harmless in (("fair", True), ("sort", False)):
        cardodds.deal(1000, tmp_path / "log.csv", game="sheepshead", shuffle=shuffle)
        text = cardodds.audit(tmp_path / "log.csv").to_text(400)
        assert ("no sign of a fault" in text) == harmless
