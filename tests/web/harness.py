"""A server on a free port of this machine, and tasks that misbehave for the pool's tests."""

import os
import threading
import time
from contextlib import contextmanager

import httpx

# It would sample for about an hour.
ENDLESS = {"question": "category(hero + flop)", "sample": 10**10}


@contextmanager
def serving(**limits):
    from cardodds.web.limits import Limits
    from cardodds.web.server import Server

    ready = threading.Event()
    server = Server(0, Limits(**limits), lambda url: ready.set())
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        assert ready.wait(60)
        with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
            yield client
    finally:
        server.should_exit = True
        thread.join()


def eventually(holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def jobs(client):
    return client.get("/api/status").json()["jobs"]


def own_pid(channel):
    return os.getpid()


def wait_for(path, channel):
    channel.tell(pid=os.getpid())
    eventually(path.exists, 60)
    return "finished"


def hoard(channel):
    held = b"x" * (400 * 2**20)
    time.sleep(60)
    return len(held)


def die(channel):
    os._exit(9)


def slip(channel):
    return 1 / 0
