"""A game file's `[audit]` table: the events that every audit of that game checks."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from cardodds.cards.game import Game
from cardodds.errors import GameError, LimitError, suggestion
from cardodds.games import game_names, load_game

MOST_CHECKS = 200
SEAT = re.compile(r"\bseat\b")
_KEYS = {"ask": str, "streaks": bool, "flags": list}
_WANTED = {str: "a question in quotes", bool: "true or false", list: "a list of names in quotes"}


@dataclass(frozen=True)
class Event:
    """A check, as a question. The word `seat` in it stands for each logged seat in turn.

    streaks: also check its runs and its longest streaks.
    flags: the log's yes-or-no columns that it reads.
    """

    name: str
    ask: str
    streaks: bool = False
    flags: tuple[str, ...] = ()
    source: str | None = None


@dataclass(frozen=True)
class Standard:
    """All that a game's `[audit]` table says.

    settings: columns that are fixed before a deal, and so may be conditions on it.
    reshuffled: whether each deal is from a whole, newly shuffled deck.
    """

    events: tuple[Event, ...] = ()
    settings: tuple[str, ...] = ()
    reshuffled: bool = True


@lru_cache(maxsize=64)
def standard_of(game: Game) -> Standard:
    standard, events = Standard(), []
    for name, value in game.audit.items():
        source = f"{game.name}, [audit] {name}"
        if name == "settings":
            standard = replace(standard, settings=_checked(value, list, source))
        elif name == "reshuffled":
            standard = replace(standard, reshuffled=_checked(value, bool, source))
        elif isinstance(value, list):
            events += [Event(ask, ask, source=source) for ask in _checked(value, list, source)]
        elif isinstance(value, dict):
            events.append(_event(name, value, source))
        elif value is not False:  # False drops a check that the game inherits.
            events.append(_event(name, {"ask": value}, source))
    if len(events) > MOST_CHECKS:
        raise LimitError(f"[audit] has over the limit of {MOST_CHECKS} checks", source=game.name)
    return replace(standard, events=tuple(events))


def is_built_in(event: Event) -> bool:
    return any(
        known.name == event.name and known.ask == event.ask
        for name in game_names()
        for known in standard_of(load_game(name)).events
    )


def _event(name: str, table: dict[str, Any], source: str) -> Event:
    if unknown := [key for key in table if key not in _KEYS]:
        key = unknown[0]
        hint = suggestion(key, _KEYS) or f"The keys are {', '.join(_KEYS)}."
        raise GameError(f"a check has no key called {key}", hint=hint, source=source)
    if "ask" not in table:
        raise GameError('a check needs its question: ask = "..."', source=source)
    parts = {key: _checked(value, _KEYS[key], source) for key, value in table.items()}
    return Event(name, **parts, source=source)


def _checked(value: Any, wanted: type, source: str) -> Any:
    """The value, if it has the wanted type. A list must be of texts, and becomes a tuple."""
    items = value if isinstance(value, list) else ()
    if not isinstance(value, wanted) or not all(isinstance(item, str) for item in items):
        raise GameError(f"this must be {_WANTED[wanted]}", source=source)
    return tuple(value) if isinstance(value, list) else value
