"""The net and the all-in adjusted net, hand by hand."""

from collections.abc import Sequence

import numpy as np

from cardodds.allins.results import Group
from cardodds.prose import visible
from cardodds.render.plots import BLUE, STYLE, Spec

_MOST_POINTS = 1_000
_COLOURS = {"net": BLUE, "all-in adjusted": "#d9730d"}


def plot_spec(groups: Sequence[Group]) -> Spec:
    """A panel for each unit."""
    return {"vconcat": [_panel(group) for group in groups], **STYLE}


def _panel(group: Group) -> Spec:
    net = np.cumsum([0.0, *(float(each.net) for each in group.played)])
    luck = np.cumsum([0.0, *(each.luck for each in group.played)])
    hands = np.linspace(0, group.hands, min(group.hands, _MOST_POINTS) + 1).round().astype(int)
    values = [
        {"hand": hand, "line": line, "total": round(float(totals[hand]), 4)}
        for line, totals in zip(_COLOURS, (net, net - luck), strict=True)
        for hand in hands.tolist()
    ]
    lines = {"field": "line", "type": "nominal", "title": None, "legend": {"orient": "top"}}
    names = list(_COLOURS)
    return {
        "width": 620,
        "height": 260,
        "data": {"values": values},
        "mark": {"type": "line", "strokeJoin": "round"},
        "encoding": {
            "x": {
                "field": "hand",
                "type": "quantitative",
                "title": "hands played",
                "scale": {"nice": False},
                "axis": {"format": ",d", "tickCount": min(group.hands, 8), "grid": False},
            },
            "y": {"field": "total", "type": "quantitative", "title": visible(group.unit)},
            "color": lines | {"scale": {"domain": names, "range": list(_COLOURS.values())}},
            # Where the lines are one, the net shows on both sides of the other.
            "strokeWidth": lines | {"scale": {"domain": names, "range": [3, 1.5]}, "legend": None},
        },
    }
