from contextlib import closing, contextmanager
from functools import partial

import psutil
import pytest

from cardodds.web.limits import MEGABYTE, Limits, Refusal
from cardodds.web.pool import Job, Pool
from web.harness import die, eventually, hoard, own_pid, slip, wait_for


def pool_of(**limits):
    return closing(Pool(Limits(**limits)))


@contextmanager
def refusal(status, words):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.status == status
    assert words in caught.value.body["message"]


def start_waiting(pool, path):
    """A job that runs until `path` exists, its future and its events."""
    events = []
    job = Job(partial(wait_for, path), events.append)
    return job, pool.submit(job), events


def pids(events):
    return [event["pid"] for event in events if "pid" in event]


def test_a_worker_is_used_again_and_replaced_if_it_dies_idle():
    with pool_of() as pool:
        first = pool.submit(Job(own_pid)).result()
        assert pool.submit(Job(own_pid)).result() == first
        psutil.Process(first).kill()
        eventually(lambda: not psutil.pid_exists(first))
        assert pool.submit(Job(own_pid)).result() != first


def test_cancelling_ends_the_process(tmp_path):
    with pool_of() as pool:
        job, future, events = start_waiting(pool, tmp_path / "never")
        eventually(lambda: pids(events))
        job.cancelled.set()
        with refusal(499, "cancelled"):
            future.result()
        assert not psutil.pid_exists(pids(events)[0])
        assert pool.jobs == 0


@pytest.mark.thorough
def test_slow_jobs_leave_room_for_a_quick_one_and_all_finish(tmp_path):
    with pool_of(quick_jobs=1, long_jobs=1, quick_seconds=1.5) as pool:
        slow = [start_waiting(pool, tmp_path / "go") for _ in range(2)]
        assert pool.submit(Job(own_pid)).result(30)
        assert not any(future.done() for _, future, _ in slow)
        (tmp_path / "go").touch()
        assert [future.result(30) for _, future, _ in slow] == ["finished"] * 2


def test_a_job_is_put_back_when_the_long_lane_is_full(tmp_path):
    with pool_of(long_jobs=1, quick_seconds=0.1) as pool:
        slow = [start_waiting(pool, tmp_path / "go") for _ in range(2)]
        eventually(lambda: any("waiting" in str(events) for _, _, events in slow))
        (tmp_path / "go").touch()
        assert [future.result(30) for _, future, _ in slow] == ["finished"] * 2


@pytest.mark.parametrize(
    ("task", "status", "words"),
    [(die, 500, "died"), (slip, 500, "ZeroDivisionError"), (hoard, 422, "memory limit of 300 MB")],
)
def test_a_failed_job_is_reported_and_harms_no_other(task, status, words):
    with pool_of(memory_bytes=300 * MEGABYTE) as pool:
        with refusal(status, words):
            pool.submit(Job(task)).result()
        assert pool.submit(Job(own_pid)).result()


def test_the_time_limit(tmp_path):
    with pool_of(seconds=0.2) as pool, refusal(422, "time limit of 0.2 seconds"):
        start_waiting(pool, tmp_path / "never")[1].result()


def test_a_full_queue_refuses_and_closing_stops_everything(tmp_path):
    with pool_of(jobs=1) as pool:
        _, future, events = start_waiting(pool, tmp_path / "never")
        with refusal(503, "limit of 1"):
            pool.submit(Job(own_pid))
        eventually(lambda: pids(events))
    with refusal(503, "stopping"):
        future.result()
    assert not psutil.pid_exists(pids(events)[0])
