"""A strategy in Vega-Lite: a colour for each option, or bars for one situation's options."""

import textwrap
from collections.abc import Mapping

from cardodds.errors import LimitError
from cardodds.render import figures
from cardodds.render.plots import BLUE, MOST_MARKS, Spec
from cardodds.strategy.layout import abbreviated, abbreviations, described
from cardodds.strategy.model import Choice, Grid, Situation

# Pale enough for black letters, which say the same for those who cannot tell the colours apart.
_COLOURS = ("#f6d776", "#a9d2f0", "#9fd8a8", "#e7b0da", "#f5ab8c", "#c9c2f0", "#d5d5d5", "#c8b597")
_MOST_BARS = 32
_MOST_SITUATIONS = 3
_LONGEST_LEVEL_LABEL = 6
_CHARACTER_PIXELS = 8
_WIDTH = 60


def panels_of(choices: Mapping[str, Choice]) -> Spec:
    """The choices by their headings, one under another."""
    sections = []
    marks = 0
    for heading, choice in choices.items():
        panels = [_squares(grid, choice) for grid in choice.grids]
        if not panels:
            panels = [_bars(each) for each in choice.situations[:_MOST_SITUATIONS]]
        marks += sum(len(panel["data"]["values"]) for panel in panels)
        title = {"text": textwrap.wrap(heading, _WIDTH), "fontSize": 13}
        sections.append({"title": title, "vconcat": panels, "spacing": 22})
    if marks > MOST_MARKS:
        message = f"a plot holds at most {MOST_MARKS:,} figures, and this strategy has {marks:,}"
        raise LimitError(message, hint="Ask for fewer sizes, or use --format csv.")
    return {"vconcat": sections, "spacing": 34, "resolve": {"scale": {"fill": "independent"}}}


def _title(text: str) -> Spec:
    style = {"fontSize": 12, "fontWeight": 400, "offset": 6}
    return {"title": {"text": textwrap.wrap(text, _WIDTH), **style}} if text else {}


def _squares(grid: Grid, choice: Choice) -> Spec:
    short = abbreviations(choice)
    key = {name: name if name == each else f"{each}: {name}" for name, each in short.items()}
    values = [
        {"row": row, "column": column, "first": key[rule[0]], "cell": abbreviated(rule, short)}
        for row, rules in zip(grid.rows, grid.cells, strict=True)
        for column, rule in zip(grid.columns, rules, strict=True)
        if rule
    ]
    is_level = len(grid.columns) == 1 or max(map(len, grid.columns)) <= _LONGEST_LEVEL_LABEL
    bare = {"ticks": False, "domain": False, "labelPadding": 6, "titleFontWeight": 400}
    bare["titlePadding"] = 12
    across = {"orient": "top", "labelAngle": 0 if is_level else -40}
    colours = [_COLOURS[place % len(_COLOURS)] for place in range(len(key))]
    fill: Spec = {
        "field": "first",
        "title": None,
        "scale": {"domain": [*key.values()], "range": colours},
    }
    if choice.moves_to:
        fill["legend"] = None  # The squares name the cards in full.
    longest = max(len(each["cell"]) for each in values)
    return {
        **_title(f"When {grid.when}" if grid.when else ""),
        "data": {"values": values},
        "width": {"step": max(40, _CHARACTER_PIXELS * longest)},
        "height": {"step": 22},
        "encoding": {
            "x": _axis("column", grid.top, list(grid.columns), bare | across),
            "y": _axis("row", grid.side, list(grid.rows), bare),
        },
        "layer": [
            {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"fill": fill}},
            {"mark": {"type": "text", "fontSize": 11}, "encoding": {"text": {"field": "cell"}}},
        ],
    }


def _axis(field: str, title: str, labels: list[str], axis: Spec) -> Spec:
    scale = {"domain": labels}
    return {"field": field, "type": "ordinal", "title": title or None, "scale": scale, "axis": axis}


def _bars(situation: Situation) -> Spec:
    options = situation.options[:_MOST_BARS]
    values = [
        {
            "option": option.name,
            "value": float(option.value),
            "end": max(float(option.value), 0),
            "label": figures.number(option.value),
        }
        for option in options
    ]
    amount = {"type": "quantitative", "title": "value"}
    label = {
        "mark": {"type": "text", "fontSize": 11, "align": "left", "dx": 5},
        "encoding": {"x": amount | {"field": "end"}, "text": {"field": "label"}},
    }
    bar = {"mark": {"type": "bar", "color": BLUE}, "encoding": {"x": amount | {"field": "value"}}}
    return {
        **_title(f"With {described(situation) or 'nothing seen'}, best first"),
        "data": {"values": values},
        "width": 360,
        "height": {"step": 20},
        "encoding": {"y": _axis("option", "", [option.name for option in options], {})},
        "layer": [bar, label],
    }
