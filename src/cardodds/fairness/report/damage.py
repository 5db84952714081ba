"""Damaged records are dropped. If the damage depends on the cards, what is left is no fair deal."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cardodds.fairness.checks.findings import Check
from cardodds.fairness.checks.tails import at_least
from cardodds.logs.ledger import Ledger

SMALL_SHARE = 0.01
# Many a log ends in the middle of a hand.
_ALWAYS_FEW = 1


def heavy_damage(ledger: Ledger) -> int:
    """How many records were damaged, or 0 if they are a small share."""
    damaged = ledger.reasons.total()
    few = max(_ALWAYS_FEW, SMALL_SHARE * (damaged + ledger.deals))
    return damaged if damaged > few else 0


def excused(checks: Sequence[Check], damaged: int, alpha: float) -> list[Check]:
    """The checks, with each flag taken off that so many dropped records could explain."""
    if not damaged:
        return list(checks)
    level = alpha / len(checks)
    return [
        replace(check, flagged=False, excused=True)
        if check.flagged and _p_if_restored(check, damaged) > level
        else check
        for check in checks
    ]


def _p_if_restored(check: Check, damaged: int) -> float:
    """The p-value of its farthest count, had the dropped records all been as kind as could be."""
    cells = check.cells
    if not cells:
        return 1.0
    restored = np.ceil(cells.trials * _growth(check, damaged))
    trials = cells.trials + restored
    low, high = cells.room or (cells.chances, cells.chances)
    too_many = at_least(cells.hits, trials, high)
    too_few = at_least(cells.trials - cells.hits, trials, 1 - low)
    return float(2 * np.minimum(too_many, too_few).min() * len(trials))


def _growth(check: Check, damaged: int) -> float:
    """The share by which the dropped records could have added to the check's trials."""
    share = damaged / check.n
    if check.kind == "repeats":
        # Its trials are all the pairs of deals.
        return (1 + share) ** 2 - 1
    # A deal has a neighbour on each side.
    return 2 * share if check.kind == "across" else share
