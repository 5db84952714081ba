"""How often the audit is wrong: false alarms on fair logs, and faults that it misses.

Run `python benchmarks/audit_verdicts.py [alarms] [power] [hero]`. Logs are dealt and audited in
memory, from fixed seeds. It exits with 1 if a target is missed.
"""

import argparse

from timing import header, row

from cardodds.dealer.dealing import Shuffle, dealt
from cardodds.fairness.examining import Plan, examine
from cardodds.logs.ledger import Ledger
from cardodds.workers.pool import Workers

MOST_FALSE_ALARMS = 0.02
LEAST_POWER = 0.9
SIZES = (50, 1_000, 20_000)
HOLDEM, SHEEPSHEAD = {"game": "holdem", "players": 6}, {"game": "sheepshead"}
HERO_ONLY = HOLDEM | {"hero_only": True}
TABLES = {"Six-handed hold'em": HOLDEM, "Sheepshead": SHEEPSHEAD, "Hero's cards only": HERO_ONLY}

# Each fault, with the deals of hold'em and of Sheepshead in which it must be caught.
FAULTS = {
    "naive": (Shuffle("naive"), 980, 2_200),
    "naive --carried": (Shuffle("naive", carried=True), 1_160, 2_000),
    "sattolo": (Shuffle("sattolo"), 1_760, 1_220),
    "sattolo --carried": (Shuffle("sattolo", carried=True), 860, 620),
    "sort": (Shuffle("sort"), 660, 600),
    "modulo": (Shuffle("modulo"), 18_200, 74_000),
    "modulo --carried": (Shuffle("modulo", carried=True), 10_800, 126_000),
    "riffle --riffles 3": (Shuffle("riffle", riffles=3), 104, 1_150),
    "riffle --riffles 4": (Shuffle("riffle", riffles=4), 410, 4_400),
    "riffle --riffles 5": (Shuffle("riffle", riffles=5), 1_700, 17_400),
    "seeds --seed-bits 24": (Shuffle("seeds", seed_bits=24), 17_600, 17_600),
    "seeds --seed-bits 32": (Shuffle("seeds", seed_bits=32), 282_000, 282_000),
    "premium": (Shuffle("premium"), 50_000, None),
    "flops": (Shuffle("flops"), 30_000, None),
    "blitz": (Shuffle("blitz"), None, 124_000),
}


def failures(logs, deals, **how):
    """How many of so many logs are called inconsistent."""
    failed = 0
    with Workers(1) as workers:
        for log in range(logs):
            chunks = ([batch] for batch in dealt(deals, seed=deals * 1000 + log, **how))
            failed += not examine(chunks, Ledger(records=deals), Plan(), workers).consistent
    return failed


def alarms(logs):
    header(f"False alarms in {logs} fair logs", *(f"{deals:,} deals" for deals in SIZES))
    met = True
    for name, table in TABLES.items():
        counts = [failures(logs, deals, **table) for deals in SIZES]
        row(name, *counts)
        met &= max(counts) <= MOST_FALSE_ALARMS * logs
    return met


def power(logs):
    header("`deal --shuffle`", "Hold'em deals", "Caught", "Sheepshead deals", "Caught")
    met = True
    for name, (shuffle, *sizes) in FAULTS.items():
        cells = []
        for deals, table in zip(sizes, (HOLDEM, SHEEPSHEAD), strict=True):
            caught = failures(logs, deals, shuffle=shuffle, **table) if deals else logs
            cells += [f"{deals:,}", f"{caught} of {logs}"] if deals else ["", ""]
            met &= caught >= LEAST_POWER * logs
        row(f"`{name}`", *cells)
    return met


def hero(logs):
    failed = failures(logs, 300_000, **HERO_ONLY)
    print(f"Fair hero-only logs of 300,000 hands: {logs - failed} of {logs} pass.")
    return not failed


def main():
    parts = {"alarms": (alarms, 500), "power": (power, 30), "hero": (hero, 10)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--logs", type=int, help="how many logs for each figure")
    options = parser.parse_args()
    met = True
    for name in options.parts or parts:
        measure, logs = parts[name]
        met &= measure(options.logs or logs)
        print()
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
