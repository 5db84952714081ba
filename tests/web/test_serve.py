import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest
from effort import thorough
from terminal import run

from web.harness import ENDLESS, eventually


@pytest.mark.parametrize("option", ["--port=70000", "--time-limit=0", "--memory-limit=-1"])
def test_a_bad_option(option):
    status, _, err = run("serve", "--no-browser", option)
    assert status == 2
    assert option.partition("=")[0] in err


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert status == 2
    assert "in use" in err


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("how", [thorough("SIGINT"), "SIGKILL"])
def test_no_worker_outlives_the_server(how):
    command = [sys.executable, "-m", "cardodds", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            route = f"{url}api/ask?format=stream"
            with httpx.stream("POST", route, json=ENDLESS, timeout=60, trust_env=False):
                family = psutil.Process(server.pid).children(recursive=True)
                server.send_signal(getattr(signal, how))
                errors = server.communicate(timeout=30)[1]
        finally:
            server.kill()
    assert family
    eventually(lambda: all(map(is_gone, family)))
    assert "Traceback" not in errors
