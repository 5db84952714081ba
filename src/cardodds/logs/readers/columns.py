"""The columns of the deal log. Every reader hands over its records as a frame of these, in text."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from cardodds.logs.readers.sources import UnreadableError

GAME, PLAYERS, ID, TABLE, TIME, HERO = "game", "players", "id", "table", "time", "hero"
SHOWN, EXTRA_BOARDS, KEY = "shown_cards", "extra_boards", "deal_key"
RESERVED = (ID, TABLE, TIME, SHOWN, EXTRA_BOARDS, KEY)

# Added by the readers. No log's own column can have these names.
FILE, LINE, PROBLEM = "#file", "#line", "#problem"
PLAIN_TIME = "#time"  # The `time` column, with its numbers in the plain style.
CLOCK = "#clock"  # The `time` column as it was written, before a date was joined to it.
JOINED = "#joined "  # With a zone's name, marks one that was joined from numbered columns.
OCCASION = "#occasion"
"""Tells hands apart where each game numbers its own from 1; see `identity.Copies`."""

MOST_COLUMNS = 500

HAND_WORDS = ("card", "hole", "pocket", "hand", "my")
"""With a number after them, these name the hero's cards."""
_NUMBERED = re.compile(r"(?P<zone>p\d+(?!\d)|\D+?)(?:_?cards?)?_?(?P<number>\d\d?)")


class Numbered(NamedTuple):
    zone: str
    number: int


def numbered(name: str) -> Numbered | None:
    """The zone that a column would hold one card of, going by its name.

    >>> numbered("flop_2"), numbered("hole_card1")
    (Numbered(zone='flop', number=2), Numbered(zone='hero', number=1))
    """
    found = _NUMBERED.fullmatch(name)
    if found is None:
        return None
    zone = HERO if found["zone"] in HAND_WORDS else found["zone"]
    return Numbered(zone, int(found["number"]))


def numbered_zones(names: Collection[str]) -> set[str]:
    """The zones that have both a first and a second column. `Board 1` alone may be a title."""
    found = set(filter(None, map(numbered, names)))
    return {zone for zone, number in found if number == 1 and {(zone, 0), (zone, 2)} & found}


def column_name(heading: str) -> str:
    """A heading as a question would spell it.

    >>> column_name(" All passed? ")
    'all_passed'
    """
    return re.sub(r"\W+", "_", heading.lower()).strip("_")


def column_names(headings: Sequence[str]) -> list[str]:
    """The names of a header's columns; empty for one with no heading."""
    names = [column_name(heading) for heading in headings]
    if len(names) > MOST_COLUMNS:
        raise UnreadableError(f"it has {len(names):,} columns, and the limit is {MOST_COLUMNS}")
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise UnreadableError(f"two columns are called {repeated[0]}")
    return names
