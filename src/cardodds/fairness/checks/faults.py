"""Name the fault that fits the flagged checks, if one does."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from cardodds.dealer import shufflers
from cardodds.fairness.checks.findings import Cells, Check
from cardodds.fairness.checks.tails import Floats
from cardodds.logs.deals import Layout

_SHUFFLES = 100_000
_LARGEST_DECK = 80
_LEAST_EXPLAINED = 0.5
# In squared standard deviations: a pattern must stand out by five of them.
_CLEAR = 25
_RIFFLES = "too few riffles"
_KNOWN: list[tuple[str, shufflers.Shuffler]] = [
    ("a naive shuffle, which swaps each card with any position", shufflers.naive),
    ("Sattolo's off-by-one shuffle, which never swaps a card with itself", shufflers.sattolo),
    ("sorting with a random comparator", shufflers.sort),
    ("modulo bias, from a random byte modulo the number of cards", shufflers.modulo),
    (_RIFFLES, shufflers.riffle(2)),
    (_RIFFLES, shufflers.riffle(4)),
]


def likely_fault(checks: Sequence[Check], groups: Mapping[str, Layout]) -> str | None:
    flagged = [check for check in checks if check.flagged]
    if not flagged:
        return None
    kinds = {check.kind for check in flagged}
    worst = min(flagged, key=lambda check: check.p)
    group = groups.get(worst.group)
    grids = {
        check.kind: check.cells
        for check in checks
        if check.group == worst.group and check.cells and check.cells.columns
    }
    if "repeats" in kinds:
        return (
            "Whole deals come again, as they do from a generator with too few seeds. First rule "
            "out a log that holds the same deals twice under other ids."
        )
    if "cards" in kinds and group and (known := _match(grids.get("cards"), group, carried=False)):
        return f"The pattern fits {known}, starting each time from a fresh deck."
    if "across" in kinds:
        known = _match(grids.get("across"), group, carried=True) if group else None
        fit = f" The pattern fits {known}." if known else ""
        return f"Each deal keeps some of the last one's order: the deck is not fully mixed.{fit}"
    if "cards" in kinds and group and len(group.logged) == 1:
        return (
            "Some cards come too often. A log that keeps only the hands that were played looks "
            "just like this, so check that it also has every hand that was folded."
        )
    if "cards" in kinds:
        return "Cards favour certain zones, as they do after a biased shuffle or a stacked deck."
    if kinds <= {"events", "asked", "pairs"}:
        return (
            "Single cards fall evenly, and only some combinations are off. That fits deals that "
            "are picked, redrawn or left out of the log, more than a faulty shuffler."
        )
    return None


def _match(cells: Cells | None, group: Layout, carried: bool) -> str | None:
    """The known shuffler that explains most of what is off, if the deck starts in its own order."""
    size = sum(group.game.live)
    if cells is None or size > _LARGEST_DECK:
        return None
    gaps = cells.gaps()
    fits = []
    for known, (name, _) in enumerate(_KNOWN):
        bias = _bias(known, group, carried)
        if len(bias) == len(gaps) > 1:
            pattern = bias / cells.spreads()
            # How much of the gaps' sum of squares lies along this shuffler's pattern.
            along = max(0.0, float(gaps @ pattern))
            fits.append((along**2 / float(pattern @ pattern), name))
    explained, name = max(fits, default=(0.0, ""))
    # A fair shuffle gives each cell a squared gap of about 1.
    excess = float(gaps @ gaps) - len(gaps)
    return name if explained >= max(_CLEAR, _LEAST_EXPLAINED * excess) else None


def _bias(known: int, group: Layout, carried: bool) -> Floats:
    """How a shuffler moves each cell's chance: (zone, card), or if `carried`, (zone, last zone)."""
    size = sum(group.game.live)
    in_zone = np.zeros((len(group.logged), size))
    for row, zone in enumerate(group.logged):
        in_zone[row, group.zones[zone]] = 1
    bias = in_zone @ (_positions(known, size) - 1 / size)
    if carried:
        bias = bias @ in_zone.T
    return bias.ravel()


@lru_cache(maxsize=32)
def _positions(known: int, size: int) -> Floats:
    """The chance that each place gets the card from each old place."""
    orders = _KNOWN[known][1](np.random.default_rng(known), _SHUFFLES, size)
    return np.array([np.bincount(column, minlength=size) for column in orders.T]) / _SHUFFLES
