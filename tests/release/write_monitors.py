"""Write small logs, and the states that the release's monitor keeps of them.

PYTHONPATH=RELEASE/src python tests/release/write_monitors.py
"""

import gzip
import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import polars as pl

import cardodds

HERE = Path(__file__).parent
MONITORS = HERE / "monitors"
DEALS = 3
FIRST_TIME = datetime(2024, 3, 14, 21, 5, 9, 123456)
UNIX_EPOCH = datetime(1970, 1, 1)
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
TIMES = [FIRST_TIME + timedelta(hours=7 * n, seconds=n) for n in range(DEALS)]


def spelled(spelling):
    return [time.strftime(spelling) for time in TIMES]


def counted(**unit):
    return [(time - UNIX_EPOCH) // timedelta(**unit) for time in TIMES]


# Each monitor watches a folder of logs, and each log has these columns beside its cards.
COLUMNS = {
    "ids": {
        "numbers.csv": {"id": [1, 2, 3]},
        "text.csv": {"id": ["a-1", "B-2", "007"], "table": ["Oak", "Elm", "Oak"]},
        "timed.jsonl": {"id": [4, 5, 6], "time": spelled("%Y-%m-%dT%H:%M:%S")},
        "typed.parquet": {"id": [7, 8, 9], "table": [1, 1, 2], "time": TIMES},
        "neither-id-nor-time.csv": {},
    },
    "iso-times": {
        "space.csv": {"time": spelled("%Y-%m-%d %H:%M:%S"), "table": [1, 2, 1]},
        "microseconds.csv": {"time": spelled("%Y-%m-%dT%H:%M:%S.%f")},
        "zulu.jsonl": {"time": spelled("%Y-%m-%dT%H:%M:%SZ")},
        "offset.csv": {"time": spelled("%Y-%m-%dT%H:%M:%S-03:30")},
        "date-only.csv": {"time": spelled("%Y-%m-%d")},
        "typed.parquet": {"time": TIMES},
    },
    "spelled-times": {
        "dots.csv": {"time": spelled("%d.%m.%Y %H:%M")},
        "day-first.csv": {"time": spelled("%d/%m/%Y %H:%M:%S")},
        "month-first.csv": {"time": spelled("%m/%d/%y %I:%M %p")},
        "either-first.csv": {"time": ["03/04/2024 10:00", "03/05/2024 10:00", "03/06/2024 10:00"]},
        "year-first.csv": {"time": spelled("%Y/%m/%d %H:%M:%S")},
        "month-name.csv": {"time": spelled("%d %b %Y")},
        "long.csv": {"time": spelled("%A, %B %d, %Y %I:%M:%S %p")},
        "clock-only.csv": {"time": spelled("%H:%M:%S")},
        "unreadable.csv": {"time": ["morning", "noon", "night"]},
    },
    "named-zones": {
        "utc.csv": {"time": spelled("%Y-%m-%d %H:%M:%S UTC")},
        "gmt-offset.csv": {"time": spelled("%a, %d %b %Y %H:%M:%S GMT+0200")},
        "et.csv": {"time": spelled("%Y/%m/%d %H:%M:%S ET")},
        "cet.csv": {"time": spelled("%d.%m.%Y %H:%M:%S CET")},
        "pst.csv": {"time": spelled("%m/%d/%Y %I:%M:%S %p PST")},
    },
    "odd-times": {
        "midnight.csv": {"time": spelled("%Y-%m-%d 24:00")},
        "uhr.csv": {"time": spelled("%d.%m.%Y %H:%M Uhr")},
        "lower-case.csv": {"time": spelled("%Y/%m/%d %H:%M:%S et")},
        "place.csv": {"time": spelled("%Y-%m-%d %H:%M:%S Europe/Berlin")},
        "no-date.csv": {"time": [f"room 12 table 3 seat {seat}" for seat in range(1, DEALS + 1)]},
        "no-colon.csv": {"time": spelled("%Y%m%dT%H%M%S")},
        "short-offset.csv": {"time": spelled("%Y-%m-%d %H:%M UTC+1")},
        "two-way-numbers.csv": {"time": ["50,625", "60,5", "1.200"]},
    },
    "numeric-times": {
        "counter.csv": {"time": [1, 2, 3]},
        "seconds.csv": {"time": counted(seconds=1)},
        "fractional-seconds.csv": {"time": [n / 1000 for n in counted(milliseconds=1)]},
        "milliseconds.jsonl": {"time": counted(milliseconds=1)},
        "microseconds.csv": {"time": counted(microseconds=1)},
        "nanoseconds.parquet": {"time": [n * 1000 + 789 for n in counted(microseconds=1)]},
        "spreadsheet-days.csv": {
            "time": [(time - SPREADSHEET_EPOCH) / timedelta(days=1) for time in TIMES]
        },
        "whole-spreadsheet-days.csv": {"time": [45365, 45366, 45367]},
        "digits-of-a-date.csv": {"time": spelled("%Y%m%d")},
    },
}
WRITERS = {
    ".csv": pl.DataFrame.write_csv,
    ".jsonl": pl.DataFrame.write_ndjson,
    ".parquet": pl.DataFrame.write_parquet,
}


def write_logs(folder, logs):
    folder.mkdir(parents=True)
    for seed, (name, columns) in enumerate(logs.items()):
        cards = cardodds.deal(DEALS, game="skat", seed=seed).drop("id")
        log = cards.with_columns(pl.Series(column, cells) for column, cells in columns.items())
        WRITERS[Path(name).suffix](log, folder / name)


def watch(folder):
    """Run one monitor over each log in turn, keep its state, and say what it had seen."""
    state = folder.with_suffix(".json")
    deals = {}
    for log in sorted(folder.iterdir()):
        report = cardodds.audit(log, monitor=state).to_dict()
        deals[log.name] = report["monitor"]["new_deals"] + report["monitor"]["seen_before"]
    folder.with_suffix(".json.gz").write_bytes(gzip.compress(state.read_bytes(), mtime=0))
    state.unlink()
    return {
        "logs": deals,
        "deals": report["deals"],
        "monitor": report["monitor"],
        "checks": len(report["checks"]),
        "deals_checked": sum(check["n"] for check in report["checks"]),
    }


def main():
    shutil.rmtree(MONITORS, ignore_errors=True)
    for name, logs in COLUMNS.items():
        write_logs(MONITORS / name, logs)
    release = Path(cardodds.__file__).parents[2]
    shutil.copytree(release / "tests" / "audit" / "histories", MONITORS / "histories")
    seen = {folder.name: watch(folder) for folder in sorted(MONITORS.iterdir())}
    (MONITORS / "seen.json").write_text(json.dumps(seen, indent=1) + "\n")


if __name__ == "__main__":
    main()
