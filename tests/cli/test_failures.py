"""Only a verdict exits with status 1."""

import errno
import os
import signal
import subprocess
import sys

import psutil
import pytest
from polars.exceptions import PanicException
from terminal import run
from web.harness import eventually

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")


def run_failing(monkeypatch, error):
    def fail(*args):
        raise error

    monkeypatch.setattr("cardodds.cli.games.list_games", fail)
    return run("games")


@pytest.mark.parametrize(
    "error",
    [KeyError("p1"), PanicException("bad index"), EOFError(), SystemExit(1), OSError("no lib")],
    ids=repr,
)
def test_a_crash_is_no_verdict(monkeypatch, error):
    status, _, err = run_failing(monkeypatch, error)
    assert status == 3
    assert f"cardodds failed with {type(error).__name__}" in err
    assert "Traceback" not in err


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
        PanicException("could not spawn threads: WouldBlock"),
        RuntimeError("can't start new thread"),
        ImportError("libopenblas.so: failed to map segment from shared object"),
    ],
    ids=repr,
)
def test_a_lack_of_memory_is_named(monkeypatch, error):
    status, _, err = run_failing(monkeypatch, error)
    assert (status, err) == (2, "error: this needs more memory than the machine has free\n")


def limited(work, *args):
    """The command under `ulimit -v 1048576`, with `work` in place of listing the games."""
    code = (
        "import mmap, os, sys, time, psutil, cardodds.cli.games as games\n"
        f"games.list_games = lambda *args: {work}\n"
        "from cardodds.cli import main\n"
        "sys.exit(main())"
    )
    command = ["sh", "-c", 'ulimit -v 1048576; exec "$@"', "sh", sys.executable, "-c", code, *args]
    return subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@linux
@pytest.mark.parametrize("work", ["bytes(2**30)", "os.abort()", "os._exit(1)"])
def test_a_library_that_gives_up_under_a_limit_is_explained(work):
    process = limited(work, "games")
    assert "more memory than the 1,024 MB that ulimit allows" in process.communicate()[1]
    assert process.returncode == 2


@linux
def test_scipy_is_not_loaded_into_too_little_room():
    hoard = "mmap.mmap(-1, 2**30 - psutil.Process().memory_info().vms - 50 * 2**20)"
    process = limited(f"(__import__('numpy'), {hoard}, __import__('scipy.special'))", "games")
    try:
        assert "needs more memory" in process.communicate(timeout=60)[1]
    finally:
        process.kill()


@linux
@pytest.mark.parametrize(("claim", "status"), [("1/221", 0), ("1/2", 1)])
def test_a_verdict_under_a_limit_keeps_its_status(claim, status):
    process = limited(None, "ask", "hero is AA", "--claim", claim)
    assert "1 in 221" in process.communicate()[0]
    assert process.returncode == status


@linux
@pytest.mark.parametrize(("how", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_work_under_a_limit_ends_with_the_command(how, status):
    process = limited("print(flush=True) or time.sleep(60)", "games")
    process.stdout.readline()
    eventually(psutil.Process(process.pid).children)
    os.kill(process.pid, getattr(signal, how))
    process.communicate(timeout=20)  # The pipes stay open for as long as the work goes on.
    assert process.returncode == status
