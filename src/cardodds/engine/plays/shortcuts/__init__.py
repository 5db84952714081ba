"""Quicker ways to find where some states of a play lead, in the order that they are tried.

Each `expand` returns False where it does not apply, or would not pay.
"""

from cardodds.engine.plays.exploring import Expander
from cardodds.engine.plays.shortcuts import discards, ending, first_deal, last_draw, stretch

EXPANDERS: dict[str, Expander] = {
    "first_deal": first_deal.expand,
    "discards": discards.expand,
    "stretch": stretch.expand,
    "last_draw": last_draw.expand,
    "ending": ending.expand,
}
