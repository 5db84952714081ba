"""A report's charts, as Vega-Lite."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import special

from cardodds.fairness.checks.findings import Cells, Check
from cardodds.fairness.checks.zones import WITH
from cardodds.fairness.report.layout import headline_rates
from cardodds.fairness.report.outcome import Outcome
from cardodds.render.plots import BLUE, STYLE, Spec

_RED, _GREY = "#b42318", "#8a8a8a"
_MOST_GROUPS = 2
_MOST_RATES = 60
_MOST_POINTS = 400
_MOST_SQUARES = 1_500
_MOST_PAIRS = 500
_MOST_BARS = 45
_MOST_DISTRIBUTIONS = 3
# Where the scales end: in standard deviations, as a rise over the expected rate, and as a p-value.
_FAR = 5
_LARGEST_RISE = 3
_LEAST_P = 1e-9
# Long words are wrapped at so many characters, and never cut.
_TITLE_WIDTH = 80
_LABEL_WIDTH = 50
_LINE_PIXELS = 13
# Control characters never reach the renderer, so this symbol marks where a label's line ends.
_BREAK = "\N{SYMBOL FOR NEWLINE}"
_WHOLE_LABELS = {"labelLimit": 0, "labelExpr": f"split(datum.label, '{_BREAK}')"}
_RESULT = {
    "field": "result",
    "type": "nominal",
    "scale": {"domain": ["passed", "failed"], "range": [BLUE, _RED]},
    "legend": {"title": None},
}


def plots_of(report: Outcome) -> Iterator[Spec]:
    asked = [check for check in report.checks if check.kind == "asked"]
    if rates := [c for c in asked if c.observed is not None and c.expected]:
        farthest = sorted(rates, key=lambda check: check.p)[:_MOST_RATES]
        yield _rates([check for check in rates if check in farthest], "Your checks")
    failing = [check.group for check in report.flagged]
    failing_first = list(dict.fromkeys([*failing, *(group.name for group in report.groups)]))
    for name in failing_first[:_MOST_GROUPS]:
        yield from _group_plots(name, [check for check in report.checks if check.group == name])
    if not report.monitor:
        yield _p_values(report.checks)


def _group_plots(name: str, checks: Sequence[Check]) -> Iterator[Spec]:
    if rates := headline_rates([c for c in checks if c.kind != "asked" and c.expected]):
        yield _rates(rates, name)
    spreads = []
    for check in sorted(checks, key=lambda check: (check.kind != "asked", check.p)):
        cells = check.cells
        if not cells:
            continue
        if cells.columns:
            if 1 < len(cells.hits) <= _MOST_SQUARES:
                yield _grid(check, cells)
        elif check.kind == "pairs":
            if len(cells.hits) <= (_MOST_SQUARES if check.flagged else _MOST_PAIRS):
                yield _pairs(check, cells)
        elif 2 < len(cells.labels) <= _MOST_BARS:
            spreads.append(_bars(check, cells))
    yield from spreads[:_MOST_DISTRIBUTIONS]


def _chart(title: str, subtitle: str, values: list[dict[str, Any]], **parts: Any) -> Spec:
    heading = {"text": _lines(title, _TITLE_WIDTH), "subtitle": subtitle}
    return {"title": heading, "data": {"values": values}, **parts, **STYLE}


def _lines(text: str, width: int) -> list[str]:
    return textwrap.wrap("".join(c if c.isprintable() else " " for c in text), width)


def _label(text: str) -> str:
    return _BREAK.join(_lines(text, _LABEL_WIDTH))


def _result(check: Check) -> str:
    return "failed" if check.flagged else "passed"


def _rise(rate: float | None, check: Check) -> float:
    """How far a rate is above the expected one, as a share of that."""
    return min((rate or 0) / (check.expected or 1) - 1, _LARGEST_RISE)


def _rates(checks: Sequence[Check], title: str) -> Spec:
    values, names = [], set()
    for check in checks:
        name = _label(f"{check.title} [{check.detail}]" if check.detail else check.title)
        # Two checks with one name would share a row, so a space of no width tells them apart.
        while name in names:
            name += "\u200b"
        names.add(name)
        values.append(
            {
                "check": name,
                "result": _result(check),
                "low": _rise(check.low, check),
                "rate": _rise(check.observed, check),
                "high": _rise(check.high, check),
            }
        )
    side = {"field": "check", "type": "nominal", "sort": None, "title": None}
    # A label hangs from its first line, so it is raised by half of the rest.
    raised = {"expr": f"(1 - length(split(datum.value, '{_BREAK}'))) * {_LINE_PIXELS / 2}"}
    axis = _WHOLE_LABELS | {"labelLineHeight": _LINE_PIXELS, "labelOffset": raised}
    shared = {"y": side | {"axis": axis}, "color": _RESULT}
    step = 5 + _LINE_PIXELS * max(len(name.split(_BREAK)) for name in names)
    across = {
        "type": "quantitative",
        "title": "observed against expected",
        "axis": {"format": "+%"},
    }
    span = {"x": across | {"field": "low"}, "x2": {"field": "high"}}
    layers = [
        {"mark": {"type": "rule", "color": "#111"}, "encoding": {"x": {"datum": 0}}},
        {"mark": {"type": "rule", "strokeWidth": 2}, "encoding": shared | span},
        {
            "mark": {"type": "circle", "size": 60, "opacity": 1},
            "encoding": shared | {"x": across | {"field": "rate"}},
        },
    ]
    subtitle = "Rates with 95% intervals. With a fair shuffle, 1 in 20 misses the line."
    return _chart(title, subtitle, values, width=400, height={"step": step}, layer=layers)


def _grid(check: Check, cells: Cells) -> Spec:
    title = "Cards by zone" if check.kind == "cards" else "Where cards were last deal"
    places = [(row, column) for row in cells.labels for column in cells.columns]
    step = max(14, min(30, 700 // len(cells.columns)))
    return _squares(f"{title}: {check.group}", places, cells.gaps().tolist(), width=step, height=20)


def _pairs(check: Check, cells: Cells) -> Spec:
    """A card's row is its table of partners."""
    pairs = [tuple(label.split(WITH, 1)) for label in cells.labels]
    gaps = dict(zip(pairs, cells.gaps().tolist(), strict=True))
    cards = list(dict.fromkeys(card for pair in pairs for card in pair))
    places = [(a, b) for a in cards for b in cards]
    found = [gaps.get((a, b), gaps.get((b, a), 0)) for a, b in places]
    title = f"Cards together {check.name.removeprefix('any one pair ')}: {check.group}"
    return _squares(title, places, found, width=13, height=13)


def _squares(
    title: str, places: list[tuple[str, str]], gaps: list[float], width: int, height: int
) -> Spec:
    """A heat map. `width` and `height` are those of one square."""
    rows = zip(places, gaps, strict=True)
    scale = {"scheme": "redblue", "reverse": True, "domain": [-_FAR, _FAR], "clamp": True}
    axis = {"type": "nominal", "sort": None, "title": None, "axis": {"labelLimit": 0}}
    return _chart(
        title,
        "Standard deviations above (red) or below (blue) expected. Fair deals give pale noise.",
        [{"row": row, "column": column, "gap": round(gap, 2)} for (row, column), gap in rows],
        mark={"type": "rect", "stroke": "white", "aria": False},
        width={"step": width},
        height={"step": height},
        encoding={
            "x": axis | {"field": "column"},
            "y": axis | {"field": "row"},
            "fill": {"field": "gap", "type": "quantitative", "scale": scale, "title": None},
        },
    )


def _bars(check: Check, cells: Cells) -> Spec:
    rows = zip(cells.labels, cells.hits.tolist(), cells.expected.tolist(), strict=True)
    values = [
        {"value": _label(label), "observed": hits, "expected": expected}
        for label, hits, expected in rows
    ]
    upright = max(map(len, cells.labels)) * len(cells.labels) < 90
    side = {"field": "value", "type": "nominal", "sort": None, "title": None}
    amount = {"type": "quantitative", "title": "times"}
    marks = {
        "observed": {"type": "bar", "color": _RED if check.flagged else BLUE},
        "expected": {"type": "tick", "color": "#111", "thickness": 2, "opacity": 1},
    }
    return _chart(
        f"{check.title}: {check.group}",
        "Bars are observed, and black marks expected.",
        values,
        width=600,
        height=160,
        encoding={"x": side | {"axis": _WHOLE_LABELS | {"labelAngle": 0 if upright else -60}}},
        layer=[
            {"mark": mark, "encoding": {"y": amount | {"field": field}}}
            for field, mark in marks.items()
        ],
    )


def _p_values(checks: Sequence[Check]) -> Spec:
    """Each p-value, in order of size, against the one that a fair shuffle gives at that place."""
    total = len(checks)
    ordered = sorted(checks, key=lambda check: check.p)[:_MOST_POINTS]
    ranks = np.arange(1, len(ordered) + 1)
    # The k-th least of many fair p-values follows a beta curve.
    medians = special.betaincinv(ranks, total + 1 - ranks, 0.5).tolist()
    edges = special.betaincinv(ranks, total + 1 - ranks, 0.025).tolist()
    values = [
        {
            "fair": 1 / median,
            "edge": 1 / edge,
            "found": 1 / max(check.p, _LEAST_P),
            "result": _result(check),
        }
        for check, median, edge in zip(ordered, medians, edges, strict=True)
    ]
    scale = {
        "type": "quantitative",
        "scale": {"type": "log"},
        "axis": {"format": ",d", "tickCount": 5},
    }
    up = scale | {"title": "found: as rare as 1 in"}
    band = {"y": up | {"field": "edge"}, "y2": {"datum": 1}}
    return _chart(
        f"All {total:,} checks",
        "A fair shuffle keeps most checks in the grey, and near or below the line.",
        values,
        width=420,
        height=260,
        encoding={"x": scale | {"field": "fair", "title": "by chance alone: 1 in"}},
        layer=[
            {"mark": {"type": "area", "color": "#eee"}, "encoding": band},
            {"mark": {"type": "line", "color": _GREY}, "encoding": {"y": up | {"field": "fair"}}},
            {"mark": "circle", "encoding": {"y": up | {"field": "found"}, "color": _RESULT}},
        ],
    )
