"""Results in the parts that the page lays out. Each `html` has all its text escaped."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardodds.api import Answer
from cardodds.explain.cases import Working
from cardodds.render import followups, layout
from cardodds.render.axes import axes
from cardodds.render.blocks import Block, Facts, Lines, as_html
from cardodds.render.plots import MOST_MARKS, Spec
from cardodds.render.working import working_of

View = dict[str, Any]
_PADDING = {"left": 8, "top": 8, "right": 18, "bottom": 8}
_WIDEST_PLOT = 700
_NARROWEST_MARKS = 220
_CHARACTER_PIXELS = 6
_POINT_PIXELS = 34
_MOST_AIMS = 12


def of_blocks(blocks: Sequence[Block]) -> View:
    """The page sets the headline and the asides apart, and takes the rest as HTML."""
    view: View = {"headline": [], "evidence": [], "reading": []}
    rest = []
    for block in blocks:
        if isinstance(block, Lines) and block.style == "aside":
            view["reading"] += block.lines
        elif isinstance(block, Facts) and block.lead:
            view["headline"] = list(block.facts)
            view["evidence"] = list(block.below)
        else:
            rest.append(block)
    return view | {"html": as_html(rest) if rest else ""}


def of_answer(answer: Answer) -> View:
    blocks: list[Block]
    if len(answer.rows) > MOST_MARKS:
        blocks = [Lines([f"{len(answer.rows):,} figures are too many to show. The CSV has them."])]
    else:
        blocks = answer.figures()
        if answer.leads_with_repeats:
            # One deal's chance is not what was asked, so it must not be the headline.
            once = [
                replace(each, lead=False) if isinstance(each, Facts) else each for each in blocks
            ]
            repeats = followups.repeats_of(answer, answer.repeats)
            blocks = [*repeats, Lines(["In any one deal:"]), *once]
        elif answer.repeats:
            blocks += followups.repeats_of(answer, answer.repeats)
        if answer.streaks:
            blocks.append(followups.streaks_of(answer, answer.streaks, answer.repeats[0]))
    if answer.strategy:
        blocks += answer.strategy.blocks()
    view = of_blocks([*blocks, *layout.reading_of(answer)])
    if answer.claim:
        lines = followups.verdict_of(answer, answer.claim).lines
        view["claim"] = {"right": answer.claim.right, "lines": list(lines)}
    if aim := _aim(answer):
        view["aim"] = aim
    return view | {"csv": answer.to_csv(), "one_figure": len(answer.rows) == 1}


def _aim(answer: Answer) -> View | None:
    """The chances along the first size, from which the page reads how many are enough."""
    if not answer.rows[0].sizes or answer.kind != "probability" or not answer.exact:
        return None
    size, *others = axes(answer)
    series: dict[str, list[View]] = {}
    for row in answer.rows:
        where = ", ".join(f"{axis.title} {axis.label(row)}" for axis in others)
        text = layout.figure_text(answer, row)
        point = {"size": size.label(row), "percent": float(100 * row.figure), "text": text}
        series.setdefault(where, []).append(point)
    more_helps = any(points[-1]["percent"] > points[0]["percent"] for points in series.values())
    if len(series) > _MOST_AIMS or not more_helps:
        return None
    return {
        "name": size.title,
        "target": answer.english and answer.english.target,
        "series": [{"where": where, "points": points} for where, points in series.items()],
    }


def of_working(working: Working, is_mean: bool) -> str:
    """The page has a heading of its own."""
    first, *rest = working_of(working, is_mean)
    if isinstance(first, Lines):
        first = replace(first, lines=first.lines[1:], style="plain")
    return as_html([first, *rest])


def fitted(spec: Spec, width: int | None) -> Spec:
    """A plot without the title that the page shows already, and narrower on a narrow screen."""
    spec = {key: value for key, value in spec.items() if key != "title"} | {"padding": _PADDING}
    if width and isinstance(spec.get("width"), int):
        spec["width"] = max(min(width, _WIDEST_PLOT), _label_pixels(spec) + _NARROWEST_MARKS)
        spec["autosize"] = {"type": "fit-x", "contains": "padding"}
        if _is_crowded_line(spec):
            spec["layer"] = [layer for layer in spec["layer"] if layer["mark"]["type"] != "text"]
            spec["encoding"]["x"]["axis"] |= {"labelOverlap": "parity", "labelSeparation": 8}
    return spec


def _is_crowded_line(spec: Spec) -> bool:
    """Whether a line's points are too close for each to have its size and its figure."""
    if "layer" not in spec or spec["layer"][0]["mark"]["type"] != "line":
        return False
    return bool(spec["width"] < _POINT_PIXELS * len(spec["encoding"]["x"]["scale"]["domain"]))


def _label_pixels(spec: Spec) -> int:
    """About how much of the width goes to the labels, on an axis or in a legend."""
    labels = (str(datum[field]) for datum in spec["data"]["values"] for field in ("by", "value"))
    return _CHARACTER_PIXELS * max(map(len, labels))
