"""The `chart` command, your own chart files, and carrying on after an interruption."""

import json
from pathlib import Path

import pytest
from terminal import run

import cardodds
from cardodds.charts import compute
from cardodds.errors import LimitError, TooSlowError
from cardodds.workers import COMPILING

SMALL = """
[[chart]]
name = "small"
title = "Equity <b>on a river"
measure = "equity"
players = "2..3"
opponents = true
slow = true
each = ["AA", "72o", "JTs"]
ask = "mean(share(hero)) given hero is {0} and board is Qh9d3c2s2d"

[[chart]]
name = "quick"
title = "<script>"
ask."=1+1" = "paired(hero)"
ask."<i>" = "suited(hero)"
"""
ARGS = "chart", "small", "--file", "mine.toml"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(SMALL)


def spy(monkeypatch, stop_after=None):
    calls = []

    def ask(question, **options):
        if len(calls) == stop_after:
            raise KeyboardInterrupt
        calls.append(options | {"question": question})
        return cardodds.ask(question, **options)

    monkeypatch.setattr(compute, "ask", ask)
    return calls


def test_a_slow_chart_carries_on_where_it_stopped(monkeypatch):
    whole = cardodds.chart("small", file="mine.toml")
    assert whole["72o", 2] == cardodds.equity("72o", board="Qh9d3c2s2d", players=3).seats[0].equity
    assert sorted(path.name for path in Path().iterdir()) == ["mine.toml"]
    spy(monkeypatch, stop_after=2)
    assert run(*ARGS)[:2] == (130, "")
    calls = spy(monkeypatch)
    assert run(*ARGS, "--format", "json").out == whole.to_json() + "\n"
    assert run(*ARGS).out == whole.to_text() + "\n"
    assert ["JTs" in call["question"] for call in calls] == [True]


def test_a_changed_question_is_counted_afresh(monkeypatch):
    run(*ARGS)
    Path("mine.toml").write_text(SMALL.replace("2..3", "2..4"))
    calls = spy(monkeypatch)
    assert run(*ARGS).status == 0 and len(calls) == 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"fraction": "', '"fraction": "1', 1), "damaged"),
        (lambda text: "[1, 2]", "not a chart's saved progress"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "has format 2"),
    ],
)
def test_a_file_that_is_not_sound_progress_is_left_alone(change, message):
    run(*ARGS)
    path = Path("small.progress.json")
    path.write_text(text := change(path.read_text()))
    status, _, err = run(*ARGS)
    assert status == 2 and message in err and path.read_text() == text


@pytest.mark.slow
def test_a_cluster_is_reached_once_and_gives_the_same_figures(monkeypatch):
    distributed = pytest.importorskip("distributed")
    alone = cardodds.chart("small", file="mine.toml").to_json()
    calls = spy(monkeypatch)
    with distributed.LocalCluster(
        n_workers=2, processes=False, protocol="tcp://", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        done = run(*ARGS, "--cluster", cluster.scheduler_address, "--format", "json")
    assert done.out == alone + "\n"
    (client,) = {call["cluster"] for call in calls}
    assert isinstance(client, distributed.Client) and client.status == "closed"


def test_the_book_leaves_slow_charts_out_and_keeps_text_as_text():
    for name in ("b.html", "b.csv", "b.json"):
        assert run("chart", "--all", "--file", "mine.toml", "-o", name).status == 0
    assert [chart["name"] for chart in json.loads(Path("b.json").read_text())["charts"]] == [
        "quick"
    ]
    page = Path("b.html").read_text()
    assert "<script>" not in page and "<i>" not in page and "&lt;i&gt;" in page
    assert ",'=1+1," in Path("b.csv").read_text()


def test_a_plot_names_what_it_shows():
    assert run(*ARGS, "--plot", "p.svg").status == 0
    assert "equity in percent" in (svg := Path("p.svg").read_text()) and "opponents" in svg


def test_the_standard_charts_are_listed():
    assert "set-over-set" in run("chart").out
    assert "set-over-set" in [chart.name for chart in cardodds.list_charts()]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["top-piar"], "Did you mean top-pair?"),
        (["mine.toml"], "no chart called"),
        (["outs", "--all"], "takes no name"),
        (["--all", "--plot", "a.png"], "draws one chart"),
        (["-o", "a.html"], "add --all"),
        (["outs", "-o", "a.pdf"], "what kind of file"),
        (["outs", "-o", "nowhere/a.html"], "no folder"),
        (["outs", "-o", "a.html", "--plot", "a.html"], "a file of their own"),
        ([*ARGS[1:], "--resume", "mine.toml"], "also an input"),
        (["outs", "--threads", "0"], "--threads"),
    ],
)
def test_bad_options(args, message):
    status, out, err = run("chart", *args)
    assert (status, out) == (2, "") and message in err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[[chart]]", "[[chart]", "not valid TOML"),
        ("measure", "mesure", "Did you mean measure?"),
        ("slow = true", 'slow = "yes"', "slow must be true or false"),
        ('name = "small"', "", "chart 1: name is missing"),
        ('"quick"', '"small"', "two charts are called small"),
        ("{0}", "{1}", "nothing to put in {1}"),
        ("share(", "shair(", "mine.toml, small: "),
        ("mean(share(hero))", "share(hero)", "one or two ways"),
    ],
)
def test_bad_files(old, new, message):
    Path("mine.toml").write_text(SMALL.replace(old, new, 1))
    status, _, err = run(*ARGS)
    assert status == 2 and message in err


@pytest.mark.parametrize(("kind", "hinted"), [(TooSlowError, True), (LimitError, False)])
def test_only_a_slow_count_suggests_marking_the_chart_slow(monkeypatch, kind, hinted):
    def ask(question, **options):
        raise kind("an exact count is too much")

    monkeypatch.setattr(compute, "ask", ask)
    assert ("slow = true" in run(*ARGS).err) == hinted


def test_progress_is_the_whole_charts_except_while_compiling(monkeypatch):
    def ask(question, progress, **options):
        progress("compiled loops at work", 0.9)
        progress(COMPILING, None)
        return cardodds.ask(question, **options)

    monkeypatch.setattr(compute, "ask", ask)
    told = []
    cardodds.chart("quick", file="mine.toml", progress=lambda *report: told.append(report))
    assert set(told) == {("counting", 0), ("counting", 0.5), (COMPILING, None)}
