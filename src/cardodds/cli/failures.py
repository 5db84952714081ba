"""Failures that are no mistake in the input: a lack of memory, and faults in cardodds itself.

None may end with status 1, which a script reads as a verdict.
"""

import mmap
import os
import re
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from cardodds.cli import terminal

# How Python, the loader, Polars and LLVM word it, in errors of many classes.
_NO_MEMORY = re.compile(
    r"out ?of ?memory|allocate memory|memory allocation|bad_alloc|failed to map segment"
    r"|can't start new thread|(spawn|create) threads?",
    re.IGNORECASE,
)
# A watched process adds this to its status. No library that gives up exits with such a number.
_FINISHED = 64
_STATUSES = (0, terminal.VERDICT, terminal.BAD_INPUT, terminal.FAULT, terminal.PIPE_CLOSED)
_PR_SET_PDEATHSIG = 1
_OPENBLAS_BYTES = 96 * 2**20


def report(error: BaseException) -> int:
    """Say what went wrong, and return the exit status."""
    if sys.flags.dev_mode:
        traceback.print_exception(error)
    if isinstance(error, MemoryError) or _NO_MEMORY.search(str(error)):
        terminal.note(f"error: this needs more memory than {_allowance()}")
        return terminal.BAD_INPUT
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
    if memory_limit():
        return _report_likely_lack(cause)
    terminal.note(f"error: cardodds failed with {cause}: {error!s:.300}")
    terminal.note("This is its own fault. For the details, run it again with PYTHONDEVMODE=1 set.")
    return terminal.FAULT


def _report_likely_lack(cause: str) -> int:
    terminal.note(f"error: this probably needs more memory than {_allowance()} ({cause})")
    return terminal.BAD_INPUT


def _allowance() -> str:
    if limit := memory_limit():
        return f"the {limit >> 20:,} MB that ulimit allows"
    return "the machine has free"


def memory_limit() -> int | None:
    """The bytes that `ulimit -v` or `ulimit -d` allows. Only Linux enforces them."""
    if sys.platform != "linux":
        return None
    import resource

    limits = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min((limit for limit in limits if limit != resource.RLIM_INFINITY), default=None)


def watched(run: Callable[[], int]) -> int:
    """Run in a child process, and return its status.

    When they are refused memory, Polars and LLVM abort and OpenBLAS exits with status 1. Python
    gets no say, so only another process can explain.
    """
    # cardodds multiplies no large matrices, and each thread of OpenBLAS reserves a buffer.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Polars' allocator would print a line each time that it failed to start a thread.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "background_thread:false")
    child = os.fork()
    if not child:
        _end_with_parent()
        sys.addaudithook(_check_room_for_scipy)
        sys.exit(run() + _FINISHED)
    code = _wait_for(child)
    if code - _FINISHED in _STATUSES:
        return code - _FINISHED
    if code in (terminal.INTERRUPTED, -signal.SIGINT):
        return terminal.INTERRUPTED
    return _report_likely_lack("a library stopped the process")


def _wait_for(child: int) -> int:
    """Ctrl-C reaches the child too, so an interrupt is passed on only if the child outlives it."""
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGINT))
    signal.signal(signal.SIGINT, lambda *_: signal.alarm(1))
    _, ending = os.waitpid(child, 0)
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    return os.waitstatus_to_exitcode(ending)


def _check_room_for_scipy(event: str, args: tuple[object, ...]) -> None:
    """As it loads, SciPy's OpenBLAS asks for a buffer again and again until it gets one."""
    if event == "import" and str(args[0]).startswith("scipy."):
        mmap.mmap(-1, _OPENBLAS_BYTES, access=mmap.ACCESS_COPY).close()


def _end_with_parent() -> None:
    import ctypes

    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
