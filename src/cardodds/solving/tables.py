"""The table sizes that a question is asked at."""

import re
from collections.abc import Iterable
from itertools import islice
from operator import index

from cardodds import limits
from cardodds.errors import OptionError
from cardodds.games.rules import check_room
from cardodds.language.tree import Question

Players = int | str | Iterable[int] | None
_SPAN = re.compile(r"\s*([0-9]{1,6})\s*(?:(?:\.{2,3}|[-–:]|to)\s*([0-9]{1,6})\s*)?")


def table_sizes(question: Question, players: Players) -> list[int]:
    """In rising order. A game with no seats has the one size 0."""
    game, seats = question.game, question.game.seats
    needed = max(question.seats, default=-1) + 1
    sizes = [max(seats.default, needed)] if players is None else read_players(players)
    if not seats.fewest <= sizes[0] <= sizes[-1] <= seats.most:
        wrong = sizes[0] if sizes[0] < seats.fewest else sizes[-1]
        span = f"{seats.fewest} to " * (seats.fewest < seats.most)
        raise OptionError(f"{game.title} has {span}{seats.most or 'no'} seats, not {wrong}")
    if needed > sizes[0]:
        place = question.seats[needed - 1]
        hint = f"Use --players {needed} or more."
        raise place.error(f"a table of {sizes[0]} has no seat {place.brief}", hint)
    check_room(game, sizes[-1])
    return sizes


def read_players(players: int | str | Iterable[int]) -> list[int]:
    sizes: set[int] = set()
    try:
        if not isinstance(players, str):
            listed = (
                islice(players, limits.SEATS + 1) if isinstance(players, Iterable) else [players]
            )
            sizes = set(map(index, listed))
        elif all(spans := [_SPAN.fullmatch(part) for part in players.split(",")]):
            for span in filter(None, spans):
                first, last = sorted((int(span[1]), int(span[2] or span[1])))
                sizes |= {*range(first, min(last, limits.SEATS)), last}
    except TypeError:
        pass
    if not sizes:
        raise OptionError(f"--players takes a number or a range such as 2..10, not {players!r}")
    return sorted(sizes)
