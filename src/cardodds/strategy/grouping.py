"""Pick the few features that best decide a choice, and a rule for each cell that they make.

Floats weigh one chart against another here. No figure that is shown comes from them.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.strategy.features import Codes, Feature

Mask = NDArray[np.bool_]
Chosen = tuple[int, ...]
"""The places of some features in a list."""

_MOST_FEATURES = 5
_MOST_VALUES = 60
_MOST_COLUMNS = 30
_MOST_SPLITS = 24
_BEAM = 3
_PATIENCE = 2  # Two features may help where neither does alone.
# What a chart costs its reader, counted as a share of the choices made wrongly.
_ENTRY_COST = 1e-4
_BLANK_COST = 5e-5
_FEATURE_COST = 5e-4
_EXCEPTION_COST = 3e-4
_MOST_EXCEPTIONS_READ = 20


class Evidence(NamedTuple):
    """A row for each situation, and a column for each option. Equal options are all best."""

    chances: NDArray[np.float64]
    is_open: Mask
    is_best: Mask
    shortfalls: NDArray[np.float64]

    def within(self, rows: Codes) -> "Evidence":
        return Evidence(
            self.chances[rows], self.is_open[rows], self.is_best[rows], self.shortfalls[rows]
        )


class Grouping(NamedTuple):
    """Each situation's cell, each cell's options in order up to any -1, and the option `taken`.

    `missed` is the share of the choices, by chance, in which that option is not the best. `burden`
    is what the chart asks of a reader.
    """

    features: tuple[Feature, ...]
    cells: Codes
    rules: Codes
    taken: Codes
    missed: float
    burden: float


def best_grouping(features: Sequence[Feature], evidence: Evidence) -> Grouping:
    """Grow the few best sets a feature at a time, then drop or swap features while that pays."""
    usable = [each for each in features if 1 < len(each.labels) <= _MOST_VALUES]
    places = range(len(usable))

    def grouping(chosen: Chosen) -> Grouping:
        return _grouping(tuple(usable[place] for place in chosen), evidence)

    # A rare option can still be the whole point, as in when to stop, so misses are weighed against
    # those of having no chart at all.
    unaided = 2 * grouping(()).missed or 1

    @cache
    def cost(chosen: Chosen) -> float:
        tried = grouping(chosen)
        return round(tried.missed / unaided + tried.burden, 9)

    def ranked(sets: Iterable[Iterable[int]]) -> list[Chosen]:
        """Of equal charts, the one with the plainer features comes first."""
        different = {tuple(sorted(set(each))) for each in sets}
        fitting = (each for each in different if _fits([usable[place] for place in each]))
        return sorted(fitting, key=lambda each: (cost(each), each))

    beam: list[Chosen] = [()]
    best: Chosen = ()
    while beam and len(beam[0]) < min(_MOST_FEATURES, len(best) + _PATIENCE):
        beam = ranked((*start, new) for start in beam for new in places if new not in start)[:_BEAM]
        best = ranked([best, *beam])[0]
    while True:
        smaller = list(combinations(best, len(best) - 1)) if best else []
        swapped = ((*rest, new) for rest in smaller for new in places)
        better = ranked([best, *smaller, *swapped])[0]
        if better == best:
            return grouping(best)
        best = better


def _fits(features: Sequence[Feature]) -> bool:
    """Whether two of them can be a grid's sides, and the others split it in not too many."""
    _, top, *others = [*sorted((len(each.labels) for each in features), reverse=True), 1, 1]
    return top <= _MOST_COLUMNS and prod(others) <= _MOST_SPLITS


def _split(cells: Codes, feature: Feature) -> Codes:
    pairs = cells * len(feature.labels) + feature.codes
    numbers = np.cumsum(np.bincount(pairs) > 0) - 1
    return np.asarray(numbers[pairs], np.intp)


def _grouping(features: tuple[Feature, ...], evidence: Evidence) -> Grouping:
    cells = reduce(_split, features, np.zeros(len(evidence.chances), np.intp))
    rules, taken = _rules(cells, evidence)
    is_missed = ~evidence.is_best[np.arange(len(cells)), taken]
    missed = float(evidence.chances[is_missed].sum() / evidence.chances.sum())
    blanks = prod(len(feature.labels) for feature in features) - len(rules)
    burden = (
        _ENTRY_COST * np.count_nonzero(rules >= 0)
        + _BLANK_COST * blanks
        + _FEATURE_COST * len(features)
        + _EXCEPTION_COST * min(int(is_missed.sum()), _MOST_EXCEPTIONS_READ)
    )
    return Grouping(features, cells, rules, taken, missed, float(burden))


def _rules(cells: Codes, evidence: Evidence) -> tuple[Codes, Codes]:
    """A cell's next option is the one that loses least, on average, where it is open."""
    shape = (cells.max() + 1, evidence.is_open.shape[1])
    taken = np.full(len(cells), -1)
    rules = []
    waiting = np.arange(len(cells))
    while len(waiting):
        rows, options = np.nonzero(evidence.is_open[waiting])
        rows = waiting[rows]
        places = cells[rows] * shape[1] + options
        chances = evidence.chances[rows]
        wrong = chances * evidence.shortfalls[rows, options]
        reach = np.bincount(places, chances, np.prod(shape)).reshape(shape)
        misses = np.bincount(places, wrong, np.prod(shape)).reshape(shape)
        share = np.divide(misses, reach, out=np.full(shape, np.inf), where=reach > 0)
        chosen = np.where(share == share.min(axis=1, keepdims=True), reach, -1).argmax(axis=1)
        rules.append(np.where(reach.any(axis=1), chosen, -1))
        is_settled = evidence.is_open[waiting, chosen[cells[waiting]]]
        taken[waiting[is_settled]] = chosen[cells[waiting[is_settled]]]
        waiting = waiting[~is_settled]
    return np.stack(rules, axis=1), taken
