"""Ask random questions about full decks, and show how far any overruns its `max_seconds`.

    python benchmarks/budget.py [QUESTIONS [FIRST_SEED]]

The questions are those of the tests, too large here for their oracle. One thread, warm, by
processor time.
"""

import resource
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from timing import duration, header, machine, row

import cardodds

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from oracle import Rules, Table
from questions import case_at

MAX_SECONDS = 1
BOARD = {"flop": 3, "turn": 1, "river": 1}
TRUMP = {"trump": {"Qc", "Qs", "Qh", "Qd", "Jc", "Js", "Jh", "Jd", "Ad", "Td", "Kd"}}
TABLES = [
    (Table(hand=2, zones=BOARD, sets=TRUMP), 10),
    (Table(hand=2, zones=BOARD, sets=TRUMP), 4),
    (Table(hand=4, zones=BOARD, sets=TRUMP, rules=Rules(use=(2, 3))), 6),
    (Table(hand=7, sets=TRUMP), 7),
    (Table(hand=13, sets=TRUMP), 4),
    (Table("JQKTA", copies=4, hand=20, sets=TRUMP, rules=Rules(top=5)), 4),
]


def outcome(case):
    try:
        options = {"players": case.players, "max_seconds": MAX_SECONDS, "threads": 1}
        return "exact" if cardodds.ask(case.text, **options, **case.options).exact else "estimated"
    except cardodds.Error:
        return "refused"


def main(questions=300, first=0):
    cardodds.ask("wins(hero) given hero is AA", players=4)
    cardodds.ask("wins(hero)", sample=10_000)
    outcomes, times = Counter(), {}
    for seed in range(first, first + questions):
        random = Random(seed)
        table, most = random.choice(TABLES)
        style = random.choice(["general", "general", "seats", "showdown"])
        case = case_at(table, random.randint(2, most), style, random)
        start = time.process_time()
        outcomes[outcome(case)] += 1
        times[seed] = time.process_time() - start
        if times[seed] > 2 * MAX_SECONDS + 3:
            print(f"seed {seed} took {duration(times[seed])}: {case.text}", file=sys.stderr)
    print(machine(), end="\n\n")
    header("Questions", *outcomes, "Slowest", "Peak memory")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    row(questions, *outcomes.values(), duration(max(times.values())), f"{megabytes} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
