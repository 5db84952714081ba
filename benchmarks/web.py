"""Time `cardodds serve` as a client sees it: python benchmarks/web.py

The exit status is 1 if a small question takes over 50 ms, or if any of 20 clients gets an error.
"""

import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles

import httpx
from timing import duration, header, machine, row

import cardodds

BAR_SECONDS = 0.05
CLIENTS, EACH, REPEATS, LONG_JOBS = 20, 10, 100, 6
QUESTIONS = [
    {"question": "top_pair(hero, flop) given hero is JT"},
    {"question": "set(hero, flop) given paired(hero)"},
    {"question": "any(p is AA for p in opponents) given hero is KK", "players": 9},
    {"question": "category(hero)", "game": "draw"},
    {"question": "any(blitz(p) for p in players)", "game": "sheepshead"},
]
LONG = {"question": "category(hero + flop)", "sample": 10**10}


@contextmanager
def serving():
    command = [sys.executable, "-m", "cardodds", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def in_turn(ask, count):
    """Each call's seconds and result, going round the questions."""
    calls = []
    for i in range(count):
        start = time.perf_counter()
        result = ask(QUESTIONS[i % len(QUESTIONS)])
        calls.append((time.perf_counter() - start, result))
    return calls


def report(name, calls):
    times, errors = [seconds for seconds, _ in calls], sum(not right for _, right in calls)
    row(name, len(calls), duration(median(times)), duration(quantiles(times, n=20)[-1]), errors)
    return median(times), errors


def seconds_to_idle(client):
    start = time.perf_counter()
    while client.get("/api/status").json()["jobs"]:
        time.sleep(0.01)
    return time.perf_counter() - start


def main():
    expected = {body["question"]: cardodds.ask(**body).to_dict() for body in QUESTIONS}
    print(machine(), end="\n\n")
    header("Work", "Requests", "Median", "95th percentile", "Errors")
    report("in process, no server", in_turn(lambda body: cardodds.ask(**body).to_json(), REPEATS))
    with serving() as client, ThreadPoolExecutor(CLIENTS) as threads:

        def ask(body):
            return client.post("/api/ask", json=body).json() == expected[body["question"]]

        seconds_to_idle(client)
        in_turn(ask, REPEATS)
        alone, errors = report("one client", in_turn(ask, REPEATS))
        runs = threads.map(in_turn, [ask] * CLIENTS, [EACH] * CLIENTS)
        errors += report(f"{CLIENTS} clients at once", [call for run in runs for call in run])[1]
        with ExitStack() as long_jobs:
            for _ in range(LONG_JOBS):
                long_jobs.enter_context(client.stream("POST", "/api/ask?format=stream", json=LONG))
            errors += report(f"one client, beside {LONG_JOBS} long jobs", in_turn(ask, 40))[1]
        print(f"\nCancelling the long jobs took {duration(seconds_to_idle(client))}.")
    return int(alone > BAR_SECONDS or errors > 0)


if __name__ == "__main__":
    sys.exit(main())
