"""What a seat holds: its range as written, and as the engine takes it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import comb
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
from cardodds.cards.ranges.hands import Extent
from cardodds.cards.ranges.spelling import write_extent
from cardodds.errors import ImpossibleError, TooSlowError
from cardodds.language.place import Place
from cardodds.poker.table import poker_games
from cardodds.poker.taken import TakenCards
from cardodds.prose import listed
from cardodds.solving import Holding, Method, prepare

_QUICK_COUNT = Method(exact=True, max_seconds=0.2, threads=1)


class KnownSeat(NamedTuple):
    """A seat that is not random. `number` is its place among the hands given, from 1."""

    number: int
    written: WrittenRange
    holding: Holding


def read_seat(
    number: int, place: Typed, taken: TakenCards, syntax: str | None = None
) -> KnownSeat | None:
    """None for a random hand. Cards that the seat is sure to hold are taken."""
    try:
        written = read_written(place, taken.game, syntax)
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
    return f"For hands of {size}, use --game {listed(names, last='or')}."


def extent_of(holding: Holding, game: Game) -> Extent | None:
    """None for one known hand, and for patterns that are slow to count."""
    if isinstance(holding, HandRange):
        return holding.extent(game.live)
    if isinstance(holding, Patterns) and (hands := _count_matches(holding, game)) is not None:
        return Extent(hands, Fraction(hands))
    return None


def range_line(subject: str, seat: KnownSeat, extent: Extent) -> str:
    text = seat.written.text
    return f"{subject} is {Place(text, 0, len(text)).brief}: {write_extent(extent)}"


def check_hands_left(seats: Iterable[KnownSeat], board: Sequence[int], game: Game) -> None:
    """Name a range that the board leaves empty, once a count has found no deal."""
    beside = replace(game, dead=(*game.dead, *board))
    for seat in seats:
        if isinstance(seat.holding, HandRange):
            is_empty = not seat.holding.has_a_hand_without(board, game.live)
        else:
            is_empty = extent_of(seat.holding, beside) == Extent(0, Fraction(0))
        if board and is_empty:
            typed = seat.written.typed
            raise ImpossibleError(
                f"this range has no hands left on the board {game.deck.spell(board)}",
                hint="Each of its hands needs a card that is on the board, or dead.",
                text=typed.text,
                end=len(typed.text),
                source=typed.source,
            )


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
