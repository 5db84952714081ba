"""An answer as a Vega-Lite chart: bars, lines by size, or a heat map."""

import sys
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardodds.errors import LimitError, OptionError
from cardodds.files import StrPath, as_path, check_output, write_file
from cardodds.prose import visible
from cardodds.render import pages
from cardodds.render.axes import Axis, Square, axes, grid_key, hand_grid
from cardodds.render.layout import cell_text, figure_text, interval_text
from cardodds.solving.results import Clause, Result, Row

Spec = dict[str, Any]

MOST_MARKS = 2_500
SUFFIXES = (".svg", ".png", ".html", ".htm")

SCHEMA = "https://vega.github.io/schema/vega-lite/v5.json"
BLUE = "#2a7ab0"
_MOST_LINES = 15
_MOST_UPRIGHT_BARS = 20
_LONGEST_UPRIGHT_LABEL = 5
_LONGEST_LEVEL_LABEL = 6
_TITLE_WIDTH = 72
_SUBTITLE_WIDTH = 90
_CHARACTER_PIXELS = 7
_DARK_SHARE = 0.6  # This far up a heat map's scale, its squares need white text.
_RESERVED_GIB = 64
# A viewer draws the text in the first of these that it has. All are as wide as the first, in which
# the renderer measures it, and a wider font would run off the picture.
_FONT = "Liberation Sans, Arial, Helvetica, sans-serif"
_UNCUT = {"labelLimit": 0, "titleLimit": 0}
STYLE = {
    "background": "white",
    "padding": 16,
    "config": {
        "font": _FONT,
        "view": {"stroke": None},
        "title": {"anchor": "start", "fontSize": 14, "offset": 14, "subtitleColor": "#555"},
        "axis": {"labelFontSize": 11, "gridColor": "#e8e8e8", **_UNCUT},
        "legend": {"labelFontSize": 11, **_UNCUT},
        "header": _UNCUT,
    },
}


def chart_spec(result: Result, *, measure: str | None = None, players: str = "players") -> Spec:
    """The chart that suits the answer's shape, with its data inside it. It is plain JSON.

    `measure` is what to call figures in percent, and `players` what to call the table sizes.
    """
    if len(result.rows) > MOST_MARKS:
        message = f"a plot holds at most {MOST_MARKS:,} figures, and this has {len(result.rows):,}"
        raise LimitError(message, hint="Ask for fewer, or use --format csv.")
    found = axes(result)
    seats = Clause(players, "number")
    found = [replace(axis, clause=seats) if axis.field == "players" else axis for axis in found]
    if result.kind == "mean":
        measure = "mean"
    plot = _Plot(result, measure or "chance in percent")
    values = [plot.datum(row, found) for row in result.rows]
    subtitle = [*result.reading[:1], "exact" if result.exact else "estimated by sampling"]

    squares = hand_grid(result, found[0]) if len(found) == 1 else None
    if squares:
        chart = plot.grid(found[0], squares, values)
        subtitle = [plot.measure, *subtitle, grid_key(found[0])]
    elif _suits_lines(found):
        chart = plot.lines(found)
    elif len(found) <= 1:
        chart = plot.bars(found[0] if found else None)
    else:
        chart = plot.heat_maps(found)
        subtitle = [plot.measure, *subtitle]  # Squares have no axis that says what they show.
    title = {
        "text": _wrapped(result.question, _TITLE_WIDTH),
        "subtitle": _wrapped("; ".join(subtitle), _SUBTITLE_WIDTH),
    }
    return {"$schema": SCHEMA, "title": title, "data": {"values": values}, **chart, **STYLE}


def _suits_lines(found: Sequence[Axis]) -> bool:
    """Lines run along the sizes, one for each label of any second axis, if those are few."""
    if len(found) not in (1, 2) or not found[0].is_size:
        return False
    return len(found) == 1 or len(found[1].labels) <= _MOST_LINES


def _suits_upright_bars(axis: Axis) -> bool:
    return (
        axis.clause.type in ("number", "rank")
        and len(axis.labels) <= _MOST_UPRIGHT_BARS
        and max(map(len, axis.labels)) <= _LONGEST_UPRIGHT_LABEL
    )


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(visible(text), width, max_lines=4, placeholder=" ...")


def _title(axis: Axis) -> str | None:
    lines = _wrapped(axis.title, _TITLE_WIDTH)
    return lines[0] if lines else None


def _ordinal(axis: Axis) -> Spec:
    return {"field": axis.field, "type": "ordinal", "title": _title(axis)}


def _along(axis: Axis, **labels: object) -> Spec:
    """The channel for an axis, in the axis's own order. `labels` say how to draw them."""
    channel = _ordinal(axis) | {"scale": {"domain": list(axis.labels)}}
    return channel | {"axis": labels} if labels else channel


@dataclass(frozen=True)
class _Plot:
    """A method for each kind of chart, which gives its marks and their encodings."""

    result: Result
    measure: str

    @property
    def scale(self) -> int:
        return 1 if self.result.kind == "mean" else 100

    def datum(self, row: Row, found: Sequence[Axis]) -> Spec:
        """The fields that the encodings name. A bar's label is set at `end`, past any whisker."""
        end = row.decimal if row.high is None else row.high
        datum: Spec = {
            "players": str(row.players),
            "by": row.by,
            "value": row.value,
            "figure": row.decimal * self.scale,
            "end": max(end, 0) * self.scale,
            "label": figure_text(self.result, row),
            "cell": cell_text(self.result, row),
        }
        for axis in found:
            datum[axis.field] = axis.label(row)
        if row.low is not None and row.high is not None:
            datum["low"] = row.low * self.scale
            datum["high"] = row.high * self.scale
            datum["interval"] = interval_text(self.result, row)
        return datum

    def bars(self, axis: Axis | None) -> Spec:
        """A bar for each label of the axis, or one bar for an answer that has none."""
        if axis and _suits_upright_bars(axis):
            return self._upright_bars(axis)
        length = self._amount()
        encoding: Spec = {"tooltip": self._tooltip([axis] if axis else [])}
        if axis:
            encoding["y"] = _along(axis, labelAngle=0)
        elif self.result.kind == "probability":
            length["scale"] = {"domain": [0, 100]}  # A lone bar would otherwise always be full.
        label = {
            "mark": {"type": "text", "fontSize": 11, "align": "left", "dx": 5},
            "encoding": {"x": self._amount("end"), "text": {"field": "label"}},
        }
        bar = {"mark": {"type": "bar", "color": BLUE}, "encoding": {"x": length}}
        return {
            "width": 460,
            "height": {"step": 22} if axis else 36,
            "encoding": encoding,
            "layer": [bar, *self._whiskers("x"), label],
        }

    def _upright_bars(self, axis: Axis) -> Spec:
        label = {
            "mark": {"type": "text", "fontSize": 11, "dy": -8},
            "encoding": {"y": self._amount("end"), "text": {"field": "cell"}},
        }
        bar = {"mark": {"type": "bar", "color": BLUE}, "encoding": {"y": self._amount()}}
        return {
            "width": {"step": max(40, 400 // len(axis.labels))},
            "height": 280,
            "encoding": {"x": _along(axis, labelAngle=0), "tooltip": self._tooltip([axis])},
            "layer": [bar, *self._whiskers("y"), label],
        }

    def lines(self, found: Sequence[Axis]) -> Spec:
        """One line with its figures written on it, or several in colours."""
        sizes = found[0]
        encoding: Spec = {
            "x": _along(sizes, labelAngle=0),
            "y": self._amount(),
            "tooltip": self._tooltip(found),
        }
        layers: list[Spec] = [{"mark": {"type": "line", "point": True}}, *self._whiskers("y")]
        if len(found) == 1:
            falls = self.result.rows[-1].decimal < self.result.rows[0].decimal
            # The figures lean away from the line.
            mark = {"type": "text", "dy": -12, "dx": 10 if falls else -4, "fontSize": 11}
            layers.append({"mark": mark, "encoding": {"text": {"field": "cell"}}})
        else:
            keys = found[1]
            colour = _along(keys)
            colour["type"] = "nominal"
            colour["scale"]["scheme"] = "tableau10" if len(keys.labels) <= 10 else "tableau20"
            encoding["color"] = colour
        width = max(480, 36 * len(sizes.labels))
        return {"width": width, "height": 320, "encoding": encoding, "layer": layers}

    def heat_maps(self, found: Sequence[Axis]) -> Spec:
        """One map, with the longer axis down the side, or a map for each size."""
        if len(found) == 2:
            side, top = sorted(found, key=lambda axis: len(axis.labels), reverse=True)
            return self._heat_map(side, top)
        *outer, side, top = found
        facets = {
            channel: _ordinal(axis) | {"sort": list(axis.labels)}
            for channel, axis in zip(("row", "column"), outer, strict=False)
        }
        return {"facet": facets, "spec": self._heat_map(side, top)}

    def _heat_map(self, side: Axis, top: Axis) -> Spec:
        level = max(map(len, top.labels)) <= _LONGEST_LEVEL_LABEL
        across = _along(top, orient="top", labelAngle=0 if level else -40)
        size = {"width": {"step": max(44, self._cell_pixels())}, "height": {"step": 22}}
        return size | self._squares(across, _along(side), [side, top])

    def grid(self, axis: Axis, squares: Mapping[str, Square], values: list[Spec]) -> Spec:
        """The grid of starting hands. It adds each hand's row and column to `values`."""
        for datum in values:
            datum["row"], datum["column"] = squares[datum[axis.field]]
        highest_first = list(reversed(self.result.ranks))
        ranks = {"type": "ordinal", "title": None, "scale": {"domain": highest_first}}
        bare = {"labelAngle": 0, "ticks": False, "domain": False, "labelPadding": 6}
        across = ranks | {"field": "column", "axis": bare | {"orient": "top"}}
        down = ranks | {"field": "row", "axis": bare}
        chart = self._squares(across, down, [axis])
        _, figure = chart["layer"]
        figure["mark"]["dy"] = 7  # Make room for the hand's name above it.
        hand = {
            "mark": {"type": "text", "dy": -6, "fontSize": 10, "fontWeight": "bold"},
            "encoding": figure["encoding"] | {"text": {"field": axis.field}},
        }
        chart["layer"].append(hand)
        return {"width": {"step": max(42, self._cell_pixels())}, "height": {"step": 36}, **chart}

    def _squares(self, across: Spec, down: Spec, found: Sequence[Axis]) -> Spec:
        amounts = [row.decimal * self.scale for row in self.result.rows]
        dark_from = min(amounts) + _DARK_SHARE * (max(amounts) - min(amounts))
        on_dark = {"test": {"field": "figure", "gt": dark_from}, "value": "white"}
        fill = self._amount() | {"scale": {"scheme": "blues"}, "legend": None}
        square = {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"fill": fill}}
        colour = {"condition": on_dark, "value": "#111"}
        figure = {
            "mark": {"type": "text", "fontSize": 10},
            "encoding": {"text": {"field": "cell"}, "color": colour},
        }
        return {
            "encoding": {"x": across, "y": down, "tooltip": self._tooltip(found)},
            "layer": [square, figure],
        }

    def _cell_pixels(self) -> int:
        longest = max(len(cell_text(self.result, row)) for row in self.result.rows)
        return _CHARACTER_PIXELS * longest

    def _amount(self, field: str = "figure") -> Spec:
        return {"field": field, "type": "quantitative", "title": self.measure}

    def _tooltip(self, found: Sequence[Axis]) -> list[Spec]:
        tips: list[Spec] = []
        for axis in found:
            title = _title(axis) if axis.is_size else axis.field
            tips.append({"field": axis.field, "title": title})
        tips.append({"field": "label", "title": "mean" if self.result.kind == "mean" else "chance"})
        if not self.result.exact:
            tips.append({"field": "interval", "title": "95% interval"})
        return tips

    def _whiskers(self, channel: str) -> list[Spec]:
        """A layer for an estimate's 95% intervals, along `x` or `y`."""
        if self.result.exact:
            return []
        encoding = {channel: self._amount("low"), f"{channel}2": {"field": "high"}}
        return [{"mark": "rule", "encoding": encoding}]


def as_svg(spec: Spec) -> str:
    """The chart as an `<svg>` element, drawn with no network and no browser."""
    import vl_convert

    _check_address_space()
    return vl_convert.vegalite_to_svg(_without_controls(spec), allowed_base_urls=[])


def _without_controls(part: Any) -> Any:
    """A control character in any text of a chart makes the renderer abort the whole process."""
    match part:
        case str():
            return visible(part)
        case dict():
            return {visible(key): _without_controls(value) for key, value in part.items()}
        case list() | tuple():
            return [_without_controls(each) for each in part]
    return part


def _check_address_space() -> None:
    """The renderer reserves far more than it uses, and aborts the whole process if it cannot."""
    if sys.platform == "linux":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_AS)
        if limit != resource.RLIM_INFINITY and limit <= _RESERVED_GIB * 2**30:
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
            title = " ".join(spec.get("title", {}).get("text", ["cardodds"]))
            write_file(path, pages.whole_page(title, svg, below))
