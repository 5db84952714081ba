"""A study as one Vega-Lite chart: the grid and the kinds, then the curves and the next cards."""

from cardodds.poker.study.groups import Study
from cardodds.poker.study.layout import whole_percent
from cardodds.render import figures
from cardodds.render.plots import BLUE, STYLE, Spec

_SQUARE = 34
_WIDE = 13 * _SQUARE
_ON_DARK = {"condition": {"test": "datum.dark", "value": "white"}, "value": "#111"}
_DARK_FROM = 0.6


def chart_spec(study: Study) -> Spec:
    above = [_grid(study)]
    if study.made:
        above.append(_kinds(study))
    below = []
    if study.equity is not None:
        below.append(_curves(study))
    if study.next_cards:
        below.append(_next_cards(study))
    apart = {"resolve": {"scale": {"color": "independent", "fill": "independent"}}, "spacing": 36}
    rows = [{"hconcat": row, **apart} for row in (above, below) if row]
    title = {
        "text": [" v ".join(each.whole.name for each in study.ranges)],
        "subtitle": f"{study.reading[0]}; {'exact' if study.exact else 'equities are estimates'}",
    }
    return {"title": title, "vconcat": rows, **apart, **STYLE}


def _grid(study: Study) -> Spec:
    squares = {square.name: square for square in study.squares}
    values = []
    for down, names in zip(study.ranks, study.grid, strict=True):
        for across, name in zip(study.ranks, names, strict=True):
            share = float(squares[name].share) if name in squares else 0.0
            lines = [name]
            if name in squares and (equity := squares[name].equity) is not None:
                lines.append(whole_percent(equity))
            datum = {"down": down, "across": across, "shade": share, "text": lines}
            values.append(datum | {"dark": share > _DARK_FROM})
    title = "Shaded by weight" if study.equity is None else "Shaded by weight; equity in percent"
    scale = {"domain": [0, 1], "range": ["#f3f5f7", BLUE], "interpolate": "rgb"}
    return _map(title, values, scale, axis=None)


def _next_cards(study: Study) -> Spec:
    """The shade is the change from the equity now, since that is what a card does."""
    now = float(study.equity or 0)
    changes = {card: float(equity) - now for card, equity in study.next_cards.items()}
    most = max(*map(abs, changes.values()), 0.01)
    values = [
        {
            "down": suit,
            "across": rank,
            "shade": changes[card],
            "text": whole_percent(study.next_cards[card]),
            "dark": abs(changes[card]) > _DARK_FROM * most,
        }
        for rank in study.ranks
        for suit in study.suits
        if (card := rank + suit) in changes
    ]
    title = f"Equity in percent after each {study.next_street} card: blue gains, orange loses"
    scale = {
        "domain": [-most, 0, most],
        "range": ["#c55a11", "#f3f5f7", BLUE],
        "interpolate": "rgb",
    }
    spec = _map(title, values, scale, axis={"labelAngle": 0, "ticks": False, "domain": False})
    spec["encoding"]["y"]["sort"] = list(study.suits)
    return spec


def _map(title: str, values: list[Spec], scale: Spec, axis: Spec | None) -> Spec:
    along = {"type": "ordinal", "sort": None, "title": None, "axis": axis}
    fill = {"field": "shade", "type": "quantitative", "scale": scale, "legend": None}
    lift = "isArray(datum.text) ? 5 - 5 * length(datum.text) : 0"
    return {
        "title": title,
        "data": {"values": values},
        "width": {"step": _SQUARE},
        "height": {"step": _SQUARE},
        "encoding": {"x": along | {"field": "across"}, "y": along | {"field": "down"}},
        "layer": [
            {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"fill": fill}},
            {
                "mark": {"type": "text", "fontSize": 10, "dy": {"expr": lift}},
                "encoding": {"text": {"field": "text"}, "color": _ON_DARK},
            },
        ],
    }


def _kinds(study: Study) -> Spec:
    values = [
        {
            "kind": kind.name,
            "part": part,
            "share": 100 * float(kind.share),
            "label": figures.percent(kind.share, digits=3),
        }
        for part, kinds in {"made hand": study.made, "draw": study.draws}.items()
        for kind in kinds
        if kind.share
    ]
    colours = {"domain": ["made hand", "draw"], "range": [BLUE, "#e0a030"]}
    colour = {"field": "part", "scale": colours, "title": None, "legend": {"orient": "bottom"}}
    return {
        "title": "On this board" if study.board else f"On the {study.next_street}",
        "data": {"values": values},
        "width": 260,
        "height": {"step": min(22, _WIDE // len(values))},
        "encoding": {
            "y": {"field": "kind", "type": "nominal", "sort": None, "title": None},
            "x": {"field": "share", "type": "quantitative", "title": "percent of the range"},
        },
        "layer": [
            {"mark": "bar", "encoding": {"color": colour}},
            {
                "mark": {"type": "text", "align": "left", "dx": 4, "fontSize": 10},
                "encoding": {"text": {"field": "label"}},
            },
        ],
    }


def _curves(study: Study) -> Spec:
    values = []
    for number, each in enumerate(study.ranges, 1):
        curve = each.curve()
        for step in [curve[0]._replace(share=0), *curve]:
            name = f"{number}: {each.whole.name}"
            values.append({"range": name, "share": 100 * step.share, "equity": 100 * step.equity})
    percent = {"type": "quantitative", "scale": {"domain": [0, 100]}}
    legend = {"orient": "bottom", "direction": "vertical", "labelLimit": _WIDE}
    return {
        "title": "Equity curve",
        "data": {"values": values},
        "width": _WIDE,
        "height": 240,
        "mark": {"type": "line", "interpolate": "step-before"},
        "encoding": {
            "x": percent | {"field": "share", "title": "percent of the range, best hands first"},
            "y": percent | {"field": "equity", "title": "equity in percent"},
            "color": {"field": "range", "type": "nominal", "title": None, "legend": legend},
        },
    }
