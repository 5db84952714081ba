"""The table sizes that a question is asked at."""

import re
from collections.abc import Iterable
from itertools import islice
from operator import index

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.errors import OptionError
from cardodds.games.rules import check_room
from cardodds.language.tree import Question

Players = int | str | Iterable[int] | None
_SPAN = re.compile(r"\s*([0-9]{1,6})\s*(?:(?:\.{2,3}|[-–:]|to)\s*([0-9]{1,6})\s*)?")


def table_sizes(question: Question, players: Players) -> list[int]:
    """In rising order. A game with no seats has the one size 0."""
    game = question.game
    needed = max(question.seats, default=-1) + 1
    sizes = [max(game.seats.default, needed)] if players is None else read_players(players)
    _check_seats(game, sizes[0])
    _check_seats(game, sizes[-1])
    if needed > sizes[0]:
        place = question.seats[needed - 1]
        hint = f"Use --players {needed} or more."
        raise place.error(f"a table of {sizes[0]} has no seat {place.brief}", hint)
    check_room(game, sizes[-1])
    return sizes


def _check_seats(game: Game, players: int) -> None:
    seats = game.seats
    if seats.fewest <= players <= seats.most:
        return
    allowed = f"{seats.fewest} to {seats.most}" if seats.fewest < seats.most else seats.most
    raise OptionError(f"{game.title} has {allowed or 'no'} seats, not {players}")


def read_players(players: int | str | Iterable[int]) -> list[int]:
    """Table sizes from a number, from several, or from text.

    >>> read_players("2..4, 9")
    [2, 3, 4, 9]
    """
    sizes = _written_sizes(players) if isinstance(players, str) else _listed_sizes(players)
    if not sizes:
        raise OptionError(f"--players takes a number or a range such as 2..10, not {players!r}")
    return sorted(sizes)


def _written_sizes(text: str) -> set[int]:
    sizes: set[int] = set()
    for part in text.split(","):
        span = _SPAN.fullmatch(part)
        if span is None:
            return set()
        first, last = sorted((int(span[1]), int(span[2] or span[1])))
        # The last is kept even past the limit, for the refusal to name.
        sizes |= {*range(first, min(last, limits.SEATS)), last}
    return sizes


def _listed_sizes(players: int | Iterable[int]) -> set[int]:
    sizes = islice(players, limits.SEATS + 1) if isinstance(players, Iterable) else [players]
    try:
        return set(map(index, sizes))
    except TypeError:
        return set()
