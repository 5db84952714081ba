"""False alarms of a user's own checks, on fair hero-only logs of players who fold by their cards.

Run `python benchmarks/audit_hidden.py [--logs N]`. Only the user's checks share alpha here, which
is stricter than a whole audit. It exits with 1 if they fail more often than alpha allows.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from timing import header, row

import cardodds

ALPHA = 0.01
SIZES = (300, 10_000)
OPPONENTS = 5
NAMES = np.array([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"])
TEN, QUEEN, KING, ACE = 8, 10, 11, 12
KINGS = [4 * KING, 4 * KING + 1]
CHECKS = [
    "flop has A given hero is KK",
    "hits(hero, flop)",
    "paired(flop)",
    "longest(flop)",
    "high(flop) >= T",
    "count(flop, [T, J, Q, K, A]) >= 2",
]


def broadway(low, high, suited):
    return (low >= TEN) | (low == high)


# Which hands stay in, and how many of them must for a flop to be dealt.
PLAYERS = {
    "A pair or two cards ten or higher": (broadway, 1),
    "The same, two callers": (broadway, 2),
    "Only QQ+ or AK": (
        lambda low, high, suited: (low >= KING) | ((low == QUEEN) & (high == QUEEN)),
        1,
    ),
    "Only with an ace": (lambda low, high, suited: high == ACE, 1),
    "Only suited": (lambda low, high, suited: suited, 1),
}


def fair_log(flops, stays, callers, rng):
    """The hero holds kings. One deal in which nobody called shows that flops depend on play."""
    rest = np.delete(np.arange(len(NAMES)), KINGS)
    seen = np.empty((0, 3), int)
    while len(seen) < flops:
        decks = rng.permuted(np.tile(rest, (5 * flops, 1)), axis=1)
        hands = np.sort(decks[:, 3 : 3 + 2 * OPPONENTS].reshape(-1, OPPONENTS, 2))
        low, high = hands[..., 0], hands[..., 1]
        staying = stays(low // 4, high // 4, low % 4 == high % 4).sum(axis=1)
        seen = np.concatenate([seen, decks[staying >= callers, :3]])
    boards = [*map(" ".join, NAMES[seen[:flops]]), None]
    return pl.DataFrame({"id": range(len(boards)), "hero": " ".join(NAMES[KINGS]), "flop": boards})


def alarms(logs, flops, stays, callers, folder):
    rng = np.random.default_rng(flops)
    failed = 0
    for _ in range(logs):
        fair_log(flops, stays, callers, rng).write_csv(folder / "log.csv")
        report = cardodds.audit(folder / "log.csv", game="holdem", players=6, check=CHECKS)
        asked = [check.p for check in report.checks if check.kind == "asked"]
        failed += min(asked) * len(asked) <= ALPHA
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--logs", type=int, default=20, help="how many logs for each figure")
    logs = parser.parse_args().logs
    header(f"False alarms in {logs} logs, by who calls", *(f"{size:,} flops" for size in SIZES))
    failed = 0
    with TemporaryDirectory() as folder:
        for name, (stays, callers) in PLAYERS.items():
            counts = [alarms(logs, size, stays, callers, Path(folder)) for size in SIZES]
            row(name, *counts)
            failed += sum(counts)
    return 0 if failed <= ALPHA * logs * len(PLAYERS) * len(SIZES) else 1


if __name__ == "__main__":
    raise SystemExit(main())
