"""Time a whole `cardodds range` report, as text: python benchmarks/study.py

One thread, warm, by processor time, with a new board for every call. pokerfast finds only the
equity in all. The exit status is 1 if a report on two ranges takes over 0.2 s or 500 MB.
"""

import random
import resource
import sys
from itertools import combinations

from pokerfast import equity as pokerfast
from timing import best_of, duration, header, machine, row

import cardodds

BAR_SECONDS = 0.2
BAR_MEGABYTES = 500
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
TIGHT = "22+,A2s+,K8s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"
BUTTON = "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A2o+,K8o+,Q9o+,J9o+,T8o+,98o"
BLIND = (
    "22+,A2s+,K2s+,Q2s+,J2s+,T4s+,95s+,85s+,74s+,63s+,53s+,43s,A2o+,K6o+,Q8o+,J8o+,T8o+,97o+,87o"
)


def solver_export(seed):
    """Every other hand, each with a weight of its own."""
    chance = random.Random(seed)
    hands = chance.sample(list(combinations(DECK, 2)), 663)
    return ",".join(f"{high}{low}: {chance.randint(1, 1000) / 1000}" for low, high in hands)


def on_new_boards(work, cards):
    chance = random.Random(0)
    _, seconds = best_of(lambda: work("".join(chance.sample(DECK, cards))))
    return seconds


def report(ranges, cards=3):
    def work(board):
        return str(cardodds.hand_range(ranges[0], against=ranges[1:], board=board, threads=1))

    return on_new_boards(work, cards)


def main():
    print(machine(), end="\n\n")
    header("A whole report", "Time", "pokerfast, one figure", "Ratio")
    wide = [BUTTON, BLIND]
    times = {}
    for street, cards in {"flop": 3, "turn": 4}.items():
        ours = times[street] = report(wide, cards)
        theirs = on_new_boards(lambda board: pokerfast.equity(wide, board=board, threads=1), cards)
        row(f"two wide ranges, {street}", duration(ours), duration(theirs), f"{theirs / ours:.2g}")
    times["weighted"] = report([solver_export(1), solver_export(2)])
    row("two solver exports, flop", duration(times["weighted"]), "", "")
    row("three wide ranges, flop", duration(report([TIGHT, *wide])), "", "")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024  # As Linux counts.
    print(f"\nThe most memory in use was {megabytes} MB.")
    return int(max(times.values()) > BAR_SECONDS or megabytes > BAR_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
