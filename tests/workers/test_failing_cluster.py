"""A cluster that cannot finish the work gives a message, and never a hang."""

import time

import pytest

from cardodds.errors import OptionError
from cardodds.workers import Workers

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setattr("cardodds.workers.cluster._CONNECT_SECONDS", 2)
    monkeypatch.setattr("cardodds.workers.cluster._SECONDS_BETWEEN_CHECKS", 0.1)
    monkeypatch.setattr("cardodds.workers.cluster._SECONDS_WITHOUT_WORKERS", 1)
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(
        host="127.0.0.1", protocol="tcp", processes=False, **options
    ) as cluster:
        yield cluster
        # Closing would wait 30 seconds for a scheduler that has gone.
        with dask.config.set({"distributed.comm.timeouts.connect": "0.5s"}):
            cluster.close()


def work_while(cluster, mishap):
    with Workers(cluster=cluster.scheduler_address) as workers:
        results = workers.map(time.sleep, [0.05] * 1_000, None, "")
        next(results)
        mishap()
        list(results)


def test_the_last_worker_goes(cluster):
    with pytest.raises(OptionError, match="no workers left"):
        work_while(cluster, lambda: cluster.scale(0))


def test_the_scheduler_goes(cluster):
    with pytest.raises(OptionError, match="scheduler stopped answering"):
        work_while(cluster, lambda: cluster.sync(cluster.scheduler.close))


def test_an_error_in_the_work_is_not_blamed_on_the_cluster(cluster):
    with Workers(cluster=cluster.scheduler_address) as workers, pytest.raises(ValueError):
        list(workers.map(int, ["x"], 1, ""))


@pytest.mark.parametrize(
    ("release", "said"),
    [
        (ModuleNotFoundError("No module named 'cardodds'"), "cannot import cardodds"),
        ("0.0.1", "has cardodds 0.0.1"),
    ],
)
def test_a_worker_needs_this_release(cluster, monkeypatch, release, said):
    def run(client, *args, workers, on_error):
        return dict.fromkeys(workers, release)

    monkeypatch.setattr(distributed.Client, "run", run)
    with pytest.raises(OptionError, match=f"worker at .* {said}"):
        work_while(cluster, lambda: None)


def test_the_scheduler_needs_cardodds(cluster, monkeypatch):
    monkeypatch.setattr("cardodds.workers.cluster._RELEASE", "not_installed:__version__")
    with pytest.raises(OptionError, match="scheduler cannot import cardodds"):
        work_while(cluster, lambda: None)
