"""Ways to look at cardodds from outside, as a user's program would."""

import csv
import io
import json
import re
import runpy
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import httpx
import pytest

STORED = Path(__file__).parent / "stored"
SNAPSHOTS = Path(__file__).parent / "snapshots"
HAND = "9h 9d Kc 5s 2h"
FLOP = "9h5h2c"


class Run(NamedTuple):
    status: int
    out: str


def run(*args):
    """Run `python -m cardodds` in this process."""
    out = io.StringIO()
    with (
        patch.object(sys, "argv", ["cardodds", *map(str, args)]),
        redirect_stdout(out),
        redirect_stderr(io.StringIO()),
        pytest.raises(SystemExit) as stop,
    ):
        runpy.run_module("cardodds", run_name="__main__")
    return Run(stop.value.code, out.getvalue())


def printed(*args):
    status, out = run(*args)
    assert status in (0, 1), f"cardodds {args} ended with status {status}"
    return out


def json_keys(value, path=""):
    """Each key's path and the type of its value, such as `.rows[].count: int`."""
    if isinstance(value, dict):
        return {key for name in value for key in json_keys(value[name], f"{path}.{name}")}
    if isinstance(value, list):
        return {f"{path}: list"}.union(*(json_keys(each, f"{path}[]") for each in value))
    return {f"{path}: {type(value).__name__}"}


def printed_keys(*args):
    return json_keys(json.loads(printed(*args, "--format", "json")))


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@contextmanager
def serving():
    """A client of `cardodds serve`, on a free port."""
    command = [sys.executable, "-um", "cardodds", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()
