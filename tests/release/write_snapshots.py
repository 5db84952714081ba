"""Write the stored logs and chart progress with the release, and then its snapshots.

PYTHONPATH=RELEASE/src:tests python -P tests/release/write_snapshots.py
"""

import json
from pathlib import Path

import polars as pl
from release.observing import SNAPSHOTS, STORED
from release.surfaces import CHARTS, SURFACES

import cardodds

HISTORIES = Path(__file__).parent / "monitors" / "histories"


def write_logs():
    for ending in ("csv", "jsonl", "parquet", "csv.gz"):
        cardodds.deal(4, STORED / f"deals.{ending}", game="sheepshead", seed=1)
    cardodds.deal(6, STORED / "hero.csv", players=6, hero_only=True, seed=1)
    for ending in ("csv", "jsonl", "parquet"):
        cardodds.convert(HISTORIES / "pokerstars.txt", STORED / f"converted.{ending}")
    tricks = cardodds.deal(40, game=STORED / "tricks.toml", seed=1)
    tricks = tricks.with_columns(doubler=pl.int_range(pl.len()) % 2 == 0, stakes=pl.lit("low"))
    tricks.write_csv(STORED / "tricks.csv")
    damaged = cardodds.deal(1, game="sheepshead", seed=2).with_columns(p1="p2")
    damaged.write_csv(STORED / "damaged.csv")


def write_chart_progress():
    progress = STORED / "charts.progress.json"
    progress.unlink(missing_ok=True)
    for name in CHARTS:
        cardodds.chart(name, file=STORED / "charts.toml", resume=progress)


def write_snapshots():
    SNAPSHOTS.mkdir(exist_ok=True)
    for surface in SURFACES:
        text = json.dumps(surface(), indent=1, default=sorted)
        (SNAPSHOTS / f"{surface.__name__}.json").write_text(text + "\n")


if __name__ == "__main__":
    write_logs()
    write_chart_progress()
    write_snapshots()
