"""Run the `cardodds` command in this process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from cardodds.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run(*args, merged=False):
    """With `merged`, `out` and `err` each hold both streams, as a terminal shows them."""
    out = io.StringIO()
    err = out if merged else io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(arg) for arg in args])
    return Run(status, out.getvalue(), err.getvalue())
