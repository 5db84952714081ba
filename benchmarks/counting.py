"""Time what no peer does: start-up, the known cases, full tables, and two threads against one.

    python benchmarks/counting.py [startup|cases|warm|tables|every_hand|threads]

Times are by the wall clock, so run it on an idle machine.
"""

import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from timing import best_of, duration, header, machine, row

import cardodds

CASES = Path(__file__).parent.parent / "tests" / "cases"
COMMAND = Path(sys.executable).parent / "cardodds"
wall = partial(best_of, clock=time.perf_counter)


def whole_process(*arguments):
    """The seconds that the command takes, and its peak memory in megabytes."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([COMMAND, *arguments], env=environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 2), arguments
    return time.perf_counter() - start, usage.ru_maxrss >> 10


def startup():
    seconds = min(whole_process("ask", "hero is AA")[0] for _ in range(7))
    row("a small question, whole process", duration(seconds))


def cases():
    for name in ("core", "games", "hard"):
        listed = map(json.loads, (CASES / f"{name}.jsonl").read_text("utf-8").splitlines())
        times = {
            case["id"]: whole_process("ask", case["question"], *case.get("options", []))[0]
            for case in listed
        }
        slowest = max(times, key=times.get)
        work = f"the slowest of {len(times)} {name} cases ({slowest}), whole process"
        row(work, duration(times[slowest]))


def warm():
    for name, question, players in (
        ("categories of all seven-card hands", "category(hero + board)", 2),
        ("set over set, ten-handed", "count(set(p, flop) for p in players) >= 2", 10),
    ):
        _, seconds = wall(partial(cardodds.ask, question, players=players, threads=1))
        row(f"{name}, warm", duration(seconds))


def against_table(hand):
    return f"mean(share(hero)) given hero is {hand}"


def tables():
    for hand in ("AA", "53o"):
        ask = partial(cardodds.ask, against_table(hand), players="2..10", exact=True, threads=1)
        row(f"{hand} v 1 to 9 random hands, one thread, warm", duration(wall(ask)[1]))
    _, megabytes = whole_process("ask", against_table("53o"), "--players", "2..10")
    row("peak memory of the last, whole process", f"{megabytes} MB")


def every_hand():
    """By processor time, since it runs for minutes. It is run only when asked for by name."""
    times = {}
    for hand in (each.value for each in cardodds.ask("starting_hand(hero)").rows):
        start = time.process_time()
        cardodds.ask(against_table(hand), players="2..10", exact=True, threads=1)
        times[hand] = time.process_time() - start
    slowest = max(times, key=times.get)
    row(f"the slowest of the 169 ({slowest}), one thread", duration(times[slowest]))
    row("all 169, one thread", duration(sum(times.values())))


def threads():
    for name, question, options in (
        ("53o v 1 to 9 random hands", against_table("53o"), {"players": "2..10"}),
        ("[66+, AT+, KQ] v a random hand", against_table("[66+, AT+, KQ]"), {}),
        ("40,000,000 sampled showdowns", against_table("AK"), {"players": 6, "sample": 4 * 10**7}),
    ):
        (first, one), (second, two) = (
            wall(partial(cardodds.ask, question, threads=n, **options)) for n in (1, 2)
        )
        assert first.rows == second.rows
        row(f"two threads against one: {name} ({duration(one)})", f"{one / two:.2f} times")


def main(*names):
    print(machine(), end="\n\n")
    header("Work", "Measured")
    for part in (startup, cases, warm, tables, every_hand, threads):
        if part.__name__ in names or not (names or part is every_hand):
            part()


if __name__ == "__main__":
    main(*sys.argv[1:])
