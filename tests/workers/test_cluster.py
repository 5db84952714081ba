"""A real two-worker cluster on loopback gives the same JSON as one machine."""

import os
import signal
import socket
import sys

import pytest
from effort import thorough
from terminal import run

import cardodds

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow

SHOWDOWN = "share(hero) given hero is [QQ+, AK]"
SUSPICION = "any(blitz(p) for p in players) given previous(all_passed)"


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """Three files that overlap, so that copies and neighbouring deals span the shards."""
    folder = tmp_path_factory.mktemp("logs")
    whole = folder.parent / "whole.csv"
    assert run("deal", "--game", "sheepshead", "-n", 90_000, "--seed", 3, "-o", whole).status == 0
    title, *lines = whole.read_text().splitlines(keepends=True)
    for name, first, last in (("a", 0, 40_000), ("b", 30_000, 70_000), ("c", 70_000, None)):
        (folder / f"{name}.csv").write_text("".join([title, *lines[first:last]]))
    return folder, whole


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def killer(client, label):
    """A progress callback that kills one worker, once, when the work has reached `label`."""
    client.wait_for_workers(2, timeout=60)
    victims = [min(client.run(os.getpid).values())]
    before = tasks_run(client)

    def progress(doing, done):
        if victims and doing.startswith(label) and tasks_run(client) > before:
            os.kill(victims.pop(), signal.SIGKILL)

    return progress, victims


@pytest.mark.parametrize(
    "arguments",
    [
        ["ask", SHOWDOWN],
        thorough(["ask", "wins(hero) given hero is AA", "--players", "2..4"]),
        ["ask", "wins(hero) given hero is AK", "--players", "6", "--sample", "1000000"],
        ["equity", "QQ+,AK", "22+,ATs+"],
    ],
    ids=["grid", "seats", "sample", "equity"],
)
def test_an_address_gives_the_same_json(client, arguments):
    alone = run(*arguments, "--format", "json")
    before = tasks_run(client)
    shared = run(*arguments, "--format", "json", "--cluster", client.scheduler.address)
    assert (shared.status, shared.out) == (0, alone.out)
    assert tasks_run(client) > before


def test_an_audit_is_right_across_shards(client, logs):
    folder, whole = logs
    shared = cardodds.audit(folder, check=SUSPICION, cluster=client).to_dict()
    assert shared == cardodds.audit(folder, check=SUSPICION).to_dict()
    assert (shared["records"], shared["deals"]) == (100_000, 90_000)
    assert shared["checks"] == cardodds.audit(whole, check=SUSPICION).to_dict()["checks"]


@pytest.mark.thorough
def test_a_count_survives_a_killed_worker(client):
    progress, spared = killer(client, "counting")
    shared = cardodds.ask(SHOWDOWN, cluster=client, progress=progress)
    assert not spared
    assert shared.to_json() == cardodds.ask(SHOWDOWN).to_json()


@pytest.mark.thorough
def test_an_audit_survives_a_killed_worker(client, logs):
    progress, spared = killer(client, "")
    shared = cardodds.audit(logs[0], cluster=client, progress=progress)
    assert not spared
    assert shared.to_json() == cardodds.audit(logs[0]).to_json()


@pytest.mark.thorough
def test_an_address_that_does_not_answer_is_a_clear_error():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        status, _, err = run("ask", "paired(hero)", "--cluster", address)
    assert status == 2
    assert f"no Dask scheduler answers at {address}" in err


def test_without_dask_the_option_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run("ask", "paired(hero)", "--cluster", "tcp://127.0.0.1:1")
    assert status == 2
    assert "cardodds[cluster]" in err
