"""All-in luck on invented PokerStars histories: its speed, and whether its chances are true.

`python benchmarks/luck.py speed` runs the whole command on 10,000 and 100,000 hands.
`python benchmarks/luck.py chances` reads 1,000 fair histories, and then a rigged dealer's.
Each exits with 1 if it misses its mark. Showdowns are judged by the tests' plain evaluator.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from datetime import datetime, timedelta
from itertools import combinations
from pathlib import Path

from reading import DECK, NAMES, STREETS, pokerstars_hand
from timing import duration, header, machine, row

import cardodds
from cardodds.allins.results import Group

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from all_in_hands import RANKS, high

MOST_SECONDS, MOST_BYTES = 20, 2**30
RIGGED = 0.1
LEVEL = 0.05


def strength(hand, board):
    return max(map(high, combinations(hand + board, 5)))


def likes(hand, board):
    """A player goes all in with a pair, or with two high cards."""
    ranks = [card[0] for card in hand]
    pairs = ranks[0] == ranks[1] or any(card[0] in ranks for card in board)
    return pairs or min(map(RANKS.index, ranks)) >= RANKS.index("T")


def deal(rng, seen, rigged):
    """Two hands that their players like, and a board. If `rigged`, the underdog wins if it can."""
    while True:
        deck = rng.sample(DECK, len(DECK))
        hands, board, rest = [deck[:2], deck[2:4]], deck[4:9], deck[4 + seen :]
        if all(likes(hand, board[:seen]) for hand in hands):
            break
    if rigged:
        spelled = ["".join(hand) for hand in hands]
        seats = cardodds.equity(*spelled, board="".join(board[:seen]) or None).seats
        behind, ahead = hands if seats[0].equity < seats[1].equity else hands[::-1]
        for _ in range(300):
            if strength(behind, board) > strength(ahead, board):
                break
            board = board[:seen] + rng.sample(rest, 5 - seen)
    return hands, board


def all_in_hand(number, rng, rigged=False):
    """The blinds get all their chips in, after four folds."""
    seen = rng.choice((0, 0, 0, 3, 3, 4))
    hands, board = deal(rng, seen, rigged)
    stack = 2 * round(5 * 400 ** rng.random())
    players = ["Hero", "Alder"]
    others = [name for name in NAMES if name not in players]
    when = datetime(2024, 1, 1) + timedelta(seconds=40 * number)
    shove = [f"Hero: bets ${stack - 2} and is all-in", f"Alder: calls ${stack - 2} and is all-in"]
    checks = ["Hero: checks", "Alder: checks"]
    lines = [
        f"PokerStars Hand #{9 * 10**11 + number}:  Hold'em No Limit ($1/$2 USD) - "
        f"{when:%Y/%m/%d %H:%M:%S} ET",
        "Table 'Aludra' 6-max Seat #6 is the button",
        *(f"Seat {n}: {name} (${stack} in chips)" for n, name in enumerate(players + others, 1)),
        "Hero: posts small blind $1\nAlder: posts big blind $2\n*** HOLE CARDS ***",
        f"Dealt to Hero [{' '.join(hands[0])}]",
        *(f"{name}: folds" for name in others),
    ]
    if seen:
        lines += ["Hero: calls $1", "Alder: checks"]
    else:
        lines += [f"Hero: raises ${stack - 2} to ${stack} and is all-in", shove[1]]
    before = 0
    for street, size in STREETS:
        groups = [f"[{' '.join(cards)}]" for cards in (board[:before], board[before:size]) if cards]
        lines.append(f"*** {street} *** {' '.join(groups)}")
        if size <= seen:
            lines += shove if size == seen else checks
        before = size
    strengths = [strength(hand, board) for hand in hands]
    winners = [name for name, own in zip(players, strengths, strict=True) if own == max(strengths)]
    lines.append("*** SHOW DOWN ***")
    lines += [
        f"{name}: shows [{' '.join(hand)}]" for name, hand in zip(players, hands, strict=True)
    ]
    lines += [f"{name} collected ${(2 * stack - 2) // len(winners)} from pot" for name in winners]
    lines += ["*** SUMMARY ***", f"Total pot ${2 * stack} | Rake $2"]
    return "\n".join(lines) + "\n\n\n"


def run_command(path):
    """The report, the processor's seconds, and the most bytes held."""
    command = [sys.executable, "-m", "cardodds", "luck", str(path), "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    in_bytes = 1 if sys.platform == "darwin" else 1024
    return report, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * in_bytes


def speed(path, sizes):
    header("Hands", "All-ins", "Processor time", "Memory")
    times = []
    for size in sizes:
        rng = random.Random(size)
        with path.open("w") as file:
            for number in range(size):
                write = all_in_hand if number % 100 < 3 else pokerstars_hand
                file.write(write(number, rng) + "\n")
        if not times:
            run_command(path)  # To compile the kernels.
        report, seconds, memory = run_command(path)
        (group,) = report["groups"]
        assert (group["hands"], group["all_ins"]) == (size, size * 3 // 100), report["notes"]
        row(f"{size:,}", f"{group['all_ins']:,}", duration(seconds), f"{memory / 2**20:.0f} MB")
        times.append(seconds)
    scales = times[-1] / times[0] <= sizes[-1] / sizes[0]
    return scales and seconds <= MOST_SECONDS * size / 100_000 and memory <= MOST_BYTES


def history(path, rng, all_ins, rigged=0):
    path.write_text("".join(all_in_hand(n, rng, rng.random() < rigged) for n in range(all_ins)))
    (group,) = cardodds.luck(path).groups
    assert len(group.all_ins) == all_ins
    return group


def share_under(chances, level):
    return statistics.fmean(chance < level for chance in chances)


def chances(path, histories):
    rng = random.Random(1)
    fair = [history(path, rng, rng.randint(10, 40)) for _ in range(histories)]
    found = {
        "this badly": [group.chance_this_low for group in fair],
        "this well": [group.chance_this_high for group in fair],
        "the side ahead": [group.leaders.chance_this_low for group in fair],
    }
    levels = (0.01, LEVEL, 0.25, 0.5)
    header("Fair histories", *(f"under {level:.0%}" for level in levels))
    for name, values in found.items():
        row(name, *(f"{share_under(values, level):.1%}" for level in levels))
    margin = 3 * (LEVEL * (1 - LEVEL) / histories) ** 0.5
    is_uniform = abs(share_under(found["this badly"], LEVEL) - LEVEL) < margin

    # All-ins are independent, so histories are drawn from one long one, which is priced once.
    played = history(path, rng, 10 * histories, RIGGED).played
    print()
    header("Rigged all-ins", "the side ahead under 5%", "under 1%", "this badly under 5%")
    for size in (50, 100, 200, 400, 800):
        groups = [Group("USD", rng.sample(played, size), Counter()) for _ in range(100)]
        ahead = [group.leaders.chance_this_low for group in groups]
        own = [group.chance_this_low for group in groups]
        caught = [share_under(ahead, LEVEL), share_under(ahead, 0.01), share_under(own, LEVEL)]
        row(size, *(f"{share:.0%}" for share in caught))
    return is_uniform and caught[0] > 0.9


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("speed", "chances"))
    parser.add_argument("--hands", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--histories", type=int, default=1_000)
    args = parser.parse_args()
    print(machine(), end="\n\n")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        if args.what == "speed":
            return 0 if speed(path, args.hands) else 1
        return 0 if chances(path, args.histories) else 1


if __name__ == "__main__":
    sys.exit(main())
