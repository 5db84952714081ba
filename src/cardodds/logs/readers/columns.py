"""The columns of the deal log. Every reader hands over its records as a frame of these, in text."""

import re
from collections import Counter
from collections.abc import Sequence

from cardodds.logs.readers.sources import UnreadableError

GAME, PLAYERS, ID, TABLE, TIME, HERO = "game", "players", "id", "table", "time", "hero"
SHOWN, EXTRA_BOARDS, KEY = "shown_cards", "extra_boards", "deal_key"
RESERVED = (ID, TABLE, TIME, SHOWN, EXTRA_BOARDS, KEY)

# Added by the readers. No log's own column can have these names.
FILE, LINE, PROBLEM = "#file", "#line", "#problem"
PLAIN_TIME = "#time"  # The `time` column, with its numbers in the plain style.
OCCASION = "#occasion"
"""Tells hands apart where each game numbers its own from 1; see `identity.Copies`."""

MOST_COLUMNS = 500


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
