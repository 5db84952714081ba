"""Lay a grouping out as grids, or as rows that are each told in a sentence."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np

from cardodds.strategy.features import Feature
from cardodds.strategy.grouping import Grouping
from cardodds.strategy.model import Grid, Rule

_FEWEST_COLUMNS = 5

Cells = dict[tuple[int, ...], Rule]
"""The rules by the codes of some features."""

Row = dict[int, Rule]


def grids_of(grouping: Grouping, options: Sequence[str], when: str, are_short: bool) -> list[Grid]:
    """Only options that `are_short` fit in the squares of a grid."""
    features = sorted(grouping.features, key=lambda each: len(each.labels))
    _, firsts = np.unique(grouping.cells, return_index=True)
    cells: Cells = {}
    for first, rule in zip(firsts, grouping.rules, strict=True):
        codes = tuple(int(feature.codes[first]) for feature in features)
        cells[codes] = tuple(options[option] for option in rule if option >= 0)
    cells = dict(sorted(cells.items()))
    if not features:
        return [Grid(when, "", "", [""], [""], [[cells[()]]], [f"Always {spoken(cells[()])}."])]
    if are_short and len(features) > 1 and len(features[-2].labels) >= _FEWEST_COLUMNS:
        return list(_grids(features, cells, when))
    return [_sentences(features, cells, when, options)]


def spoken(rule: Rule) -> str:
    return ", or else ".join(rule)


def _saying(features: Sequence[Feature], codes: Sequence[int]) -> list[str]:
    return [feature.saying([code]) for feature, code in zip(features, codes, strict=True)]


def _grids(features: Sequence[Feature], cells: Cells, when: str) -> Iterator[Grid]:
    *splits, top, side = features
    for split, keys in groupby(cells, lambda codes: codes[:-2]):
        columns, rows = (sorted(set(codes)) for codes in zip(*(k[-2:] for k in keys), strict=True))
        lines = {row: [cells.get((*split, column, row), ()) for column in columns] for row in rows}
        runs = [run for _, alike in groupby(rows, lines.get) for run in _runs(side, list(alike))]
        yield Grid(
            when=", ".join(filter(None, [when, *_saying(splits, split)])),
            side=side.name,
            top=top.name,
            rows=[side.span(run) for run in runs],
            columns=[top.labels[column] for column in columns],
            cells=[lines[run[0]] for run in runs],
        )


def _runs(feature: Feature, neighbours: list[int]) -> list[list[int]]:
    """Only numbers make a run such as `2 to 5`."""
    return [neighbours] if feature.is_number else [[code] for code in neighbours]


def _sentences(features: Sequence[Feature], cells: Cells, when: str, order: Sequence[str]) -> Grid:
    *splits, top = features
    rows: dict[tuple[int, ...], Row] = defaultdict(dict)
    for codes, rule in cells.items():
        rows[codes[:-1]][codes[-1]] = rule
    named = dict(_merged(splits, rows, lambda row: _sentence(top, row, order)))
    sentences = [": ".join(filter(None, [k, _sentence(top, named[k], order)])) for k in named]
    return Grid(
        when=when,
        side="",
        top=top.name,
        rows=list(named),
        columns=top.labels,
        cells=[[row.get(code, ()) for code in range(len(top.labels))] for row in named.values()],
        sentences=sentences,
    )


def _merged(
    splits: Sequence[Feature], rows: dict[tuple[int, ...], Row], say: Callable[[Row], str]
) -> Iterator[tuple[str, Row]]:
    """Each row with its name. Neighbours that say the same are one row."""
    if not splits:
        yield "", rows[()]
        return
    *outer, last = splits
    for start, keys in groupby(rows, lambda codes: codes[:-1]):
        own = {key[-1]: rows[key] for key in keys}
        said = {code: say(row) for code, row in own.items()}
        alike = [list(codes) for _, codes in groupby(own, said.get)]
        is_idle = len(alike) == 1 and bool(outer)
        for codes in alike:
            clause = [] if is_idle else [last.saying(*_runs(last, codes))]
            row = {column: rule for code in codes for column, rule in own[code].items()}
            yield ", ".join([*_saying(outer, start), *clause]), row


def _sentence(feature: Feature, row: Row, order: Sequence[str]) -> str:
    """`keep with 2 to 5 land in hand; otherwise mulligan`."""
    runs: dict[Rule, list[list[int]]] = defaultdict(list)
    for rule, codes in groupby(row, row.__getitem__):
        runs[rule] += _runs(feature, list(codes))
    *earlier, last = sorted(runs, key=lambda rule: order.index(rule[0]))
    link = "with" if feature.is_of_cards else "if"
    parts = [f"{spoken(rule)} {link} {feature.saying(*runs[rule])}" for rule in earlier]
    return "; ".join([*parts, f"otherwise {spoken(last)}"]) if parts else spoken(last)
