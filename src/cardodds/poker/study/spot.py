"""A spot: ranges, and the board so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import NO_RANK, Deck
from cardodds.cards.game import Game
from cardodds.cards.ranges import HandRange, WrittenRange, read_written, write_range
from cardodds.errors import OptionError
from cardodds.language.values import cards_of
from cardodds.poker.equity_result import brief
from cardodds.poker.table import check_poker, streets
from cardodds.poker.taken import Cards, TakenCards, typed
from cardodds.solving import Holding, values

Hand = tuple[int, ...]
"""Its cards in rising order."""

HAND_SIZE = 2


class Side(NamedTuple):
    """One seat's range. `hands` are those that the board leaves.

    The engine is given the range `before_board`, so that it keeps one plan for every board.
    """

    label: str
    hands: HandRange
    before_board: HandRange


@dataclass(frozen=True)
class Spot:
    """The first of `sides` is the range that is studied."""

    game: Game
    board: tuple[int, ...]
    sides: tuple[Side, ...]
    notes: tuple[str, ...] = ()

    @cached_property
    def dealt(self) -> dict[str, Holding]:
        """The cards of each street that is out."""
        dealt: dict[str, Holding] = {}
        rest = self.board
        for street, size in streets(self.game).items():
            if rest:
                dealt[street], rest = rest[:size], rest[size:]
        return dealt

    @property
    def to_come(self) -> list[str]:
        """The streets that are not out."""
        return [street for street in streets(self.game) if street not in self.dealt]

    @cached_property
    def possible(self) -> list[Hand]:
        """Every hand that a seat could hold here."""
        live = (card for card, copies in enumerate(self.game.live) if copies)
        unseen = [card for card in live if card not in self.board]
        return list(combinations(unseen, HAND_SIZE))


def read_spot(
    hands: Cards,
    game: Game,
    against: Sequence[Cards] = (),
    board: Cards | None = None,
    syntax: str | None = None,
) -> Spot:
    _check_game(game, seats=1 + len(against))
    shown = TakenCards(game).board(typed(board, "--board")) if board else ()
    places = [typed(hands, "the range"), *(typed(text, "--against") for text in against)]
    ranges = [read_written(place, game, syntax) for place in places]
    sides = tuple(_side(written, shown) for written in ranges)
    return Spot(game, shown, sides, tuple(note for written in ranges for note in written.notes))


def _check_game(game: Game, seats: int) -> None:
    check_poker(game, "range")
    hint = "`cardodds equity` and `cardodds ask` take the ranges of any game."
    if game.seats.cards[0] != HAND_SIZE:
        message = f"range studies hands of two cards, and {game.title} deals {game.seats.cards[0]}"
        raise OptionError(message, hint=hint)
    if any(card.copies > 1 or card.rank == NO_RANK for card in game.deck.cards):
        raise OptionError("range needs a deck with one of each card, and no jokers", hint=hint)
    if seats > game.seats.most:
        message = f"{game.title} seats at most {game.seats.most}, and {seats} ranges are given"
        raise OptionError(message)


def _side(written: WrittenRange, board: Sequence[int]) -> Side:
    place = written.typed
    hands = written.listed()
    if not len(hands):
        hint = "Each of its hands weighs 0, is taken out, or needs a card that the deck lacks."
        raise place.error("this range has no hands", hint)
    is_left = ~np.isin(hands.hands, board).any(axis=1)
    if not is_left.any():
        shown = written.game.deck.spell(board)
        raise place.error(f"this range has no hands left on the board {shown}")
    left = HandRange(hands.hands[is_left], hands.weights[is_left], hands.scale)
    return Side(brief(written.label), left, before_board=hands)


def as_hand(key: values.Hand) -> Hand:
    """The cards of a key of `by hero` or `by turn`."""
    return _decoded(key.code, key.game.deck)


@lru_cache(maxsize=4096)
def _decoded(code: int, deck: Deck) -> Hand:
    return cards_of(code, deck)[::-1]


def as_text(weights: Mapping[Hand, Fraction], game: Game) -> str:
    """These hands as a range that can be pasted back, here or into a solver."""
    return write_range(HandRange.of(dict(weights.items()), HAND_SIZE), game.deck)
