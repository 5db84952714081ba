"""Time and memory of `cardodds audit`, from start to finish, on a log and on one ten times as long.

Run `python benchmarks/audit_speed.py` on Linux or macOS. It needs 500 MB of temporary files, and
exits with 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import duration, header, machine, row

SECONDS = 5
MOST_GROWTH = 12
MOST_MEGABYTES = 1_000
CHECK = "any(blitz(p) for p in players) given previous(all_passed)"


def run(*arguments):
    """The command's seconds on the clock and on the processors, and its peak megabytes."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "cardodds", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} did not succeed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=430_000)
    deals = parser.parse_args().deals
    print(machine(), end="\n\n")
    header("Sheepshead deals, from CSV", "Time", "Processor time", "Peak memory")
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "deals.csv")
        for count in (deals, 10 * deals):
            run("deal", "--game", "sheepshead", "-n", count, "--seed", 1, "-o", log)
            for name, more in (("", ()), (", with a `--check`", ("--check", CHECK))):
                clock, used, peak = found[count, name] = run("audit", log, *more)
                row(f"{count:,}{name}", duration(clock), duration(used), f"{peak:,.0f} MB")
    small, large = found[deals, ""][0], found[10 * deals, ""][0]
    peak = max(each[2] for each in found.values())
    return 0 if small <= SECONDS and large <= MOST_GROWTH * small and peak < MOST_MEGABYTES else 1


if __name__ == "__main__":
    raise SystemExit(main())
