"""An answer as a Vega-Lite chart: bars, lines by table size, or a heat map."""

import sys
import textwrap
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from cardodds.errors import LimitError, OptionError
from cardodds.files import StrPath, as_path, check_output, write_file
from cardodds.render.axes import Axis, axes, grid_key, hand_grid
from cardodds.render.layout import cell_text, figure_text, interval_text
from cardodds.solving.results import Result, Row

Spec = dict[str, Any]

MOST_MARKS = 2_500
SUFFIXES = (".svg", ".png", ".html", ".htm")

_SCHEMA = "https://vega.github.io/schema/vega-lite/v5.json"
BLUE = "#2a7ab0"
_MOST_LINES = 15
_MOST_UPRIGHT_BARS = 20
_TITLE_WIDTH = 72
_RESERVED_GIB = 64
STYLE = {
    "background": "white",
    "padding": 16,
    "config": {
        "view": {"stroke": None},
        "title": {"anchor": "start", "fontSize": 14, "offset": 14, "subtitleColor": "#555"},
        "axis": {"labelFontSize": 11, "labelLimit": 260, "titleLimit": 420, "gridColor": "#e8e8e8"},
        "legend": {"labelFontSize": 11, "titleLimit": 160},
    },
}
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 15px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 60em; padding: 0 1em }}
svg {{ max-width: 100%; height: auto }}
td, th {{ padding: 0.1em 0.6em; font-variant-numeric: tabular-nums }}
</style>
{svg}
{below}
</html>
"""


def chart_spec(result: Result, title: str | None = None) -> Spec:
    """The chart that suits the answer's shape, with its data inside it. It is plain JSON."""
    if len(result.rows) > MOST_MARKS:
        message = f"a plot holds at most {MOST_MARKS:,} figures, and this has {len(result.rows):,}"
        raise LimitError(message, hint="Ask for fewer, or use --format csv.")
    found = axes(result)
    values = [_datum(result, row) for row in result.rows]
    subtitle = [*result.reading[:1], "exact" if result.exact else "estimated by sampling"]
    if len(found) == 1 and (places := hand_grid(result, found[0])):
        chart = _grid(result, found[0], places, values)
        subtitle.append(grid_key(found[0]))
    else:
        chart = _chart(result, found)
    if "facet" in chart or "rect" in str(chart["layer"][0]["mark"]):
        subtitle.insert(0, _measure(result))
    heading = {
        "text": _lines(title or result.question),
        "subtitle": _lines("; ".join(subtitle), 90),
    }
    return {"$schema": _SCHEMA, "title": heading, "data": {"values": values}, **chart, **STYLE}


def _lines(text: str, width: int = _TITLE_WIDTH) -> list[str]:
    printable = "".join(c if c.isprintable() else " " for c in text)
    return textwrap.wrap(printable, width, max_lines=4, placeholder=" ...")


def _datum(result: Result, row: Row) -> dict[str, Any]:
    scale = 1 if result.kind == "mean" else 100
    datum = {
        "players": str(row.players),
        "by": row.by,
        "value": row.value,
        "figure": row.decimal * scale,
        "end": max(row.decimal if row.high is None else row.high, 0) * scale,
        "label": figure_text(result, row),
        "cell": cell_text(result, row),
    }
    if row.low is not None and row.high is not None:
        interval = interval_text(result, row)
        datum |= {"low": row.low * scale, "high": row.high * scale, "interval": interval}
    return datum


def _chart(result: Result, found: list[Axis]) -> Spec:
    by_size = bool(found) and found[0].field == "players"
    if len(found) == 3:
        facet = {"row": _along(found[0], "sort")}
        return {"facet": facet, "spec": _heat_map(result, found[1], found[2])}
    if by_size and (len(found) == 1 or len(found[1].labels) <= _MOST_LINES):
        return _line_chart(result, found)
    if len(found) == 2:
        return _heat_map(result, *sorted(found, key=lambda axis: -len(axis.labels)))
    return _bars(result, found)


def _measure(result: Result) -> str:
    return "mean" if result.kind == "mean" else "chance in percent"


def _along(axis: Axis, order: str = "scale") -> Spec:
    labels = list(axis.labels)
    ordered = {"scale": {"domain": labels}} if order == "scale" else {"sort": labels}
    return {"field": axis.field, "type": "ordinal", "title": _lines(axis.title)[0], **ordered}


def _amount(result: Result, field: str = "figure") -> Spec:
    return {"field": field, "type": "quantitative", "title": _measure(result)}


def _tooltip(result: Result, found: Sequence[Axis]) -> list[Spec]:
    tips: list[Spec] = [{"field": axis.field, "title": axis.field} for axis in found]
    tips.append({"field": "label", "title": "mean" if result.kind == "mean" else "chance"})
    return tips if result.exact else [*tips, {"field": "interval", "title": "95% interval"}]


def _whiskers(result: Result, channel: str) -> list[Spec]:
    encoding = {channel: _amount(result, "low"), f"{channel}2": {"field": "high"}}
    return [] if result.exact else [{"mark": "rule", "encoding": encoding}]


def _bars(result: Result, found: list[Axis]) -> Spec:
    labels = found[0].labels if found else ()
    upright = bool(found) and found[0].clause.type in ("number", "rank")
    upright = upright and len(labels) <= _MOST_UPRIGHT_BARS and max(map(len, labels)) < 6
    side, length = ("x", "y") if upright else ("y", "x")
    amount = _amount(result)
    if not found and result.kind == "probability":
        amount["scale"] = {"domain": [0, 100]}
    place = {"dy": -8} if upright else {"align": "left", "dx": 5}
    text = {length: _amount(result, "end"), "text": {"field": "cell" if upright else "label"}}
    size = {"width": {"step": max(40, 400 // len(labels))}, "height": 280} if upright else None
    return {
        **(size or {"width": 460, "height": {"step": 22} if found else 36}),
        "encoding": {
            **({side: _along(found[0]) | {"axis": {"labelAngle": 0}}} if found else {}),
            "tooltip": _tooltip(result, found),
        },
        "layer": [
            {"mark": {"type": "bar", "color": BLUE}, "encoding": {length: amount}},
            *_whiskers(result, length),
            {"mark": {"type": "text", "fontSize": 11, **place}, "encoding": text},
        ],
    }


def _line_chart(result: Result, found: list[Axis]) -> Spec:
    encoding: Spec = {
        "x": _along(found[0]) | {"axis": {"labelAngle": 0}},
        "y": _amount(result),
        "tooltip": _tooltip(result, found),
    }
    layers: list[Spec] = [{"mark": {"type": "line", "point": True}}, *_whiskers(result, "y")]
    if len(found) == 1:
        mark = {"type": "text", "dy": -12, "dx": -4, "fontSize": 11}
        layers.append({"mark": mark, "encoding": {"text": {"field": "cell"}}})
    else:
        encoding["color"] = _along(found[1]) | {"type": "nominal"}
        few = len(found[1].labels) <= 10
        encoding["color"]["scale"]["scheme"] = "tableau10" if few else "tableau20"
    width = max(480, 36 * len(found[0].labels))
    return {"width": width, "height": 320, "encoding": encoding, "layer": layers}


def _heat_map(result: Result, side: Axis, top: Axis) -> Spec:
    longest = max(len(cell_text(result, row)) for row in result.rows)
    angle = 0 if max(map(len, top.labels)) <= 6 else -40
    across = _along(top) | {"axis": {"orient": "top", "labelAngle": angle}}
    size = {"width": {"step": max(44, 7 * longest)}, "height": {"step": 22}}
    return size | _squares(result, across, _along(side), [side, top])


def _grid(
    result: Result, axis: Axis, places: Mapping[str, tuple[str, str]], values: list[Spec]
) -> Spec:
    for datum in values:
        datum["row"], datum["column"] = places[datum[axis.field]]
    ranks = {"type": "ordinal", "title": None, "scale": {"domain": list(result.ranks[::-1])}}
    bare = {"labelAngle": 0, "ticks": False, "domain": False, "labelPadding": 6}
    across = ranks | {"field": "column", "axis": bare | {"orient": "top"}}
    chart = _squares(result, across, ranks | {"field": "row", "axis": bare}, [axis])
    figure = chart["layer"][1]
    figure["mark"]["dy"] = 7
    hand = {
        "mark": {"type": "text", "dy": -6, "fontSize": 10, "fontWeight": "bold"},
        "encoding": figure["encoding"] | {"text": {"field": axis.field}},
    }
    chart["layer"].append(hand)
    step = max(42, 7 * max(len(datum["cell"]) for datum in values))
    return {"width": {"step": step}, "height": {"step": 36}, **chart}


def _squares(result: Result, across: Spec, down: Spec, found: Sequence[Axis]) -> Spec:
    scale = 1 if result.kind == "mean" else 100
    least, most = (end(row.decimal for row in result.rows) * scale for end in (min, max))
    dark = {"test": {"field": "figure", "gt": least + 0.6 * (most - least)}, "value": "white"}
    fill = _amount(result) | {"scale": {"scheme": "blues"}, "legend": None}
    return {
        "encoding": {"x": across, "y": down, "tooltip": _tooltip(result, found)},
        "layer": [
            {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"fill": fill}},
            {
                "mark": {"type": "text", "fontSize": 10},
                "encoding": {
                    "text": {"field": "cell"},
                    "color": {"condition": dark, "value": "#111"},
                },
            },
        ],
    }


def as_svg(spec: Spec) -> str:
    """The chart as an `<svg>` element, drawn with no network and no browser."""
    import vl_convert

    _check_address_space()
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def _check_address_space() -> None:
    """The renderer reserves far more than it uses, and aborts the whole process if it cannot."""
    if sys.platform == "linux":
        import resource

        if 0 <= resource.getrlimit(resource.RLIMIT_AS)[0] <= _RESERVED_GIB * 2**30:
            message = f"plots need over {_RESERVED_GIB} GiB of address space, and the limit is less"
            raise LimitError(message, hint="Little of it is used. Raise it with ulimit -v.")


def check_plot_path(path: StrPath) -> None:
    """Refuse a file that `save_plot` could not write. Call it before long work."""
    if as_path(path).suffix.lower() not in SUFFIXES:
        hint = "End its name with .svg, .png or .html."
        raise OptionError(f"cannot tell what kind of picture {path} should be", hint=hint)
    check_output(path)


def save_plot(spec: Spec, path: StrPath, below: str = "") -> None:
    """Write SVG, PNG or a self-contained page, by the file's ending. `below` is HTML for a page."""
    import vl_convert

    check_plot_path(path)
    svg = as_svg(spec)
    match Path(path).suffix.lower():
        case ".svg":
            write_file(path, svg)
        case ".png":
            write_file(path, vl_convert.svg_to_png(svg, scale=2))
        case _:
            title = escape(" ".join(spec.get("title", {}).get("text", ["cardodds"])))
            write_file(path, PAGE.format(title=title, svg=svg, below=below))
