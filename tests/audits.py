"""Auditing dealt logs in memory, and plain Python views of them, for the tests of the audit."""

import random

import polars as pl

import cardodds
from cardodds.dealer.dealing import dealt
from cardodds.fairness.examining import Plan, examine
from cardodds.logs.ledger import Ledger
from cardodds.workers.pool import Workers


def audited(deals, game, *checks, **how):
    chunks = ([batch] for batch in dealt(deals, game, **how))
    with Workers(1) as workers:
        return examine(chunks, Ledger(records=deals), Plan(checks), workers)


def named(report, name, by=None):
    (check,) = (check for check in report.checks if (check.name, check.by) == (name, by))
    return check


def hits(check):
    """How many deals a rate counted, and how many of them had the event."""
    return check.n, round(check.observed * check.n)


def at_tables(deals, tables, seed=1, game="sheepshead", **how):
    """A dealt log, with its deals spread over some tables."""
    rng = random.Random(seed)
    frame = cardodds.deal(deals, game=game, seed=seed, **how)
    return frame.with_columns(table=pl.Series([rng.randint(1, tables) for _ in range(deals)]))


def written(frame, folder, name="log.csv"):
    frame.write_csv(folder / name)
    return folder / name


def neighbours(rows, by_table=True):
    """Each deal that follows another, and that other."""
    last = {}
    for row in rows:
        table = row["table"] if by_table else None
        if table in last:
            yield row, last[table]
        last[table] = row
