"""What a seat holds: its range as written, and as the engine takes it."""

from collections import Counter
from dataclasses import replace
from math import comb, prod
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.cards.ranges import (
    HandRange,
    HandSizeError,
    Patterns,
    Typed,
    WrittenRange,
    read_written,
)
from cardodds.errors import ImpossibleError, TooSlowError
from cardodds.poker.table import poker_games
from cardodds.poker.taken import TakenCards
from cardodds.solving import Holding, Method, prepare

_QUICK_COUNT = Method(exact=True, max_seconds=0.2, threads=1)


class KnownSeat(NamedTuple):
    """A seat that is not random. `number` is its place among the hands given, from 1."""

    number: int
    written: WrittenRange
    holding: Holding


def read_seat(number: int, place: Typed, taken: TakenCards) -> KnownSeat | None:
    """None for a random hand. Cards that the seat is sure to hold are taken."""
    try:
        written = read_written(place, taken.game)
    except HandSizeError as error:
        error.hint = error.hint or _games_hint(error.size)
        raise
    if not written.terms:
        return None
    if len(written.terms) == 1:
        taken.take(written.terms[0].cards, place)
    written = written.without_dead()
    if written.is_one_hand:
        return KnownSeat(number, written, written.terms[0].cards)
    return KnownSeat(number, written, written.hands())


def _games_hint(size: int) -> str | None:
    names = [game.name for game in poker_games() if game.seats.cards[0] == size]
    if not names:
        return None
    return f"For hands of {size}, use --game {' or '.join(names)}."


def range_size(holding: Holding, game: Game) -> int | None:
    """The hands in a range. None for one known hand, and for patterns that are slow to count."""
    if isinstance(holding, HandRange):
        if max(game.live) == 1:
            return len(holding)
        return sum(_ways_to_hold(hand, game) for hand, _ in holding.items())
    if isinstance(holding, Patterns):
        return _count_matches(holding, game)
    return None


def _ways_to_hold(hand: tuple[int, ...], game: Game) -> int:
    return prod(comb(game.live[card], times) for card, times in Counter(hand).items())


def _count_matches(patterns: Patterns, game: Game) -> int | None:
    size = game.seats.cards[0]
    one_pile = replace(game, zones={"pile": size}, unions={})
    try:
        (weighed,) = prepare("true", one_pile).weigh({"pile": patterns}, _QUICK_COUNT)
    except TooSlowError:
        return None
    except ImpossibleError:
        return 0
    assert weighed.deals, "the count is exact"
    return weighed.weights[None].total() * comb(sum(game.live), size) // weighed.deals
