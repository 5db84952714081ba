"""Arguments as programs and shells really pass them."""

import inspect
import json
import subprocess
import sys

import numpy as np
import pytest
from terminal import run

import cardodds


@pytest.fixture(autouse=True)
def folder_with_a_log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cardodds.deal(20, "log.csv")


@pytest.mark.parametrize("name", [5, b"log.csv", "", "a\0.csv", [1]])
@pytest.mark.parametrize(
    "use",
    [
        lambda name: cardodds.audit(name),
        lambda name: cardodds.audit(counts=name),
        lambda name: cardodds.audit("log.csv", monitor=name),
        lambda name: cardodds.convert(name, "out.csv"),
        lambda name: cardodds.convert("log.csv", name),
        lambda name: cardodds.deal(5, name),
        lambda name: cardodds.list_charts(name),
        lambda name: cardodds.chart("top-pair", resume=name),
        lambda name: cardodds.ask("paired(hero)").save_plot(name),
    ],
)
def test_what_cannot_name_a_file_is_refused(use, name):
    with pytest.raises(cardodds.Error, match=r"text or a Path|not the name of a file"):
        use(name)


def test_an_unset_shell_variable_does_not_audit_the_current_folder():
    assert run("audit", "") == (2, "", "error: '' is not the name of a file\n")


@pytest.mark.parametrize("value", ["6", 5.5, True])
@pytest.mark.parametrize(
    "use",
    [
        lambda value: cardodds.audit("log.csv", players=value),
        lambda value: cardodds.convert("log.csv", "out.csv", players=value),
        lambda value: cardodds.deal(value),
        lambda value: cardodds.deal(5, players=value),
        lambda value: cardodds.deal(5, seed=value),
        lambda value: cardodds.deal(5, shuffle="riffle", riffles=value),
        lambda value: cardodds.deal(5, shuffle="seeds", seed_bits=value),
        lambda value: cardodds.ask("paired(hero)", deals=value),
    ],
)
def test_what_is_not_a_whole_number_is_refused(use, value):
    with pytest.raises(cardodds.Error, match="takes a whole number"):
        use(value)


def test_numpy_integers_are_whole_numbers():
    answer = cardodds.ask("paired(hero)", deals=np.int64(170), streak=np.int64(2))
    assert json.loads(answer.to_json())["rows"][0]["expected"] == 10


@pytest.mark.parametrize("typed", ["2000", "2,000", "2 000", "2_000", "2e3"])
def test_a_number_of_deals_as_people_write_it(typed):
    out = run("ask", "paired(hero)", "--sample", typed, "--deals", typed, "--format", "json").out
    assert (json.loads(out)["rows"][0]["samples"], json.loads(out)["deals"]) == (2000, 2000)
    assert run("deal", "-n", typed).out.count("\n") == 2001


@pytest.mark.parametrize("typed", ["2.000", "2,5", "1.25e1", "1e999", "many", ""])
def test_a_doubtful_number_of_deals_is_refused(typed):
    status, _, err = run("deal", "-n", typed)
    assert status == 2
    assert "is not a whole number" in err


def test_audit_shows_its_keywords_once_its_package_is_imported():
    assert "alpha" in inspect.signature(cardodds.audit).parameters


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
def test_a_limit_on_address_space_costs_the_page_and_not_the_verdict():
    command = 'ulimit -v 16000000; exec "$0" -m cardodds audit log.csv --html page.html'
    done = subprocess.run(["sh", "-c", command, sys.executable], capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stdout.startswith("Consistent")
    assert "ulimit -v" in done.stderr
