"""Exact odds for any question about a deal of cards.

>>> import cardodds
>>> cardodds.ask("hero is AA").probability
Fraction(1, 221)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardodds.allins.api import luck as luck
    from cardodds.api import Answer as Answer
    from cardodds.api import ask as ask
    from cardodds.charts.catalogue import list_charts as list_charts
    from cardodds.charts.compute import book as book
    from cardodds.charts.compute import chart as chart
    from cardodds.dealer.api import deal as deal
    from cardodds.errors import Error as Error
    from cardodds.fairness.api import audit as audit
    from cardodds.fairness.report.report import Report as Report
    from cardodds.logs.api import convert as convert
    from cardodds.poker.draw import draw as draw
    from cardodds.poker.equity import equity as equity
    from cardodds.poker.outs import outs as outs
    from cardodds.poker.study.api import hand_range as hand_range
    from cardodds.solving.results import Row as Row

# Each public name and its module, which is imported at first use to keep start-up short.
_EXPORTS = {
    "Answer": "cardodds.api",
    "Error": "cardodds.errors",
    "Report": "cardodds.fairness.report.report",
    "Row": "cardodds.solving.results",
    "ask": "cardodds.api",
    "audit": "cardodds.fairness.api",
    "book": "cardodds.charts.compute",
    "chart": "cardodds.charts.compute",
    "list_charts": "cardodds.charts.catalogue",
    "convert": "cardodds.logs.api",
    "deal": "cardodds.dealer.api",
    "draw": "cardodds.poker.draw",
    "equity": "cardodds.poker.equity",
    "hand_range": "cardodds.poker.study.api",
    "luck": "cardodds.allins.api",
    "outs": "cardodds.poker.outs",
}
__all__ = list(_EXPORTS)
__version__: str


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("cardodds")
    if name not in _EXPORTS:
        raise AttributeError(f"module 'cardodds' has no attribute {name!r}")
    return getattr(import_module(_EXPORTS[name]), name)


def __dir__() -> list[str]:
    return [*_EXPORTS, "__version__"]
