"""The cards that a user names, with errors that point at what was typed."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from cardodds.cards.game import Game
from cardodds.cards.notation import card_at, read_cards, too_often
from cardodds.cards.ranges import Typed
from cardodds.errors import OptionError, QuestionError
from cardodds.poker.table import streets
from cardodds.prose import counted, listed

Cards = str | Sequence[str]

_RANKS_ALONE = re.compile(r"[\dTJQKA ]+\+?|[\dTJQKA]{2}(?<!10)[so]\+?", re.IGNORECASE)


def typed(value: Cards, source: str) -> Typed:
    """An argument that is text, or a list of texts."""
    if isinstance(value, str):
        return Typed(value, source)
    if not isinstance(value, Sequence) or not all(isinstance(part, str) for part in value):
        raise OptionError(f'this must be text such as "AhKd", not {value!r:.80}', source=source)
    return Typed(" ".join(value), source)


def card_names(cards: Iterable[int], game: Game) -> tuple[str, ...]:
    return tuple(game.deck.cards[card].name for card in cards)


class TakenCards:
    """The cards that are spoken for, so that none is named more often than the deck has it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._left = list(game.live)
        self._holders = dict.fromkeys(game.dead, "--dead")

    @property
    def left(self) -> int:
        return sum(self._left)

    def copies_left(self, cards: Iterable[int]) -> list[int]:
        """Each of the cards, once for every copy that is not spoken for."""
        return [card for card in cards for _ in range(self._left[card])]

    def take(self, cards: Iterable[int], place: Typed) -> None:
        for card in cards:
            if not self._left[card]:
                raise self._taken_already(card, place)
            self._left[card] -= 1
            self._holders[card] = place.source

    def cards(self, place: Typed, sizes: Sequence[int], hint: str | None = None) -> tuple[int, ...]:
        """Read and take a list of cards, of which there must be one of `sizes`."""
        if _RANKS_ALONE.fullmatch(place.text):
            raise place.error("this needs cards, not ranks or a range", "Give each its suit: AhKd.")
        cards = read_cards(place.text, self.game.deck, place.source)
        if len(cards) not in sizes:
            wanted = listed(sizes, last="or")
            raise place.error(f"this is {counted(len(cards), 'card')}, not {wanted}", hint)
        self.take(cards, place)
        return cards

    def board(self, place: Typed, complete: bool = True) -> tuple[int, ...]:
        """The board after a whole number of streets; after the last only if `complete`."""
        sizes = list(accumulate(streets(self.game).values()))
        hint = None
        if not complete:
            sizes = sizes[:-1]
            hint = "Give the board so far, with a card still to come."
        if not sizes:
            raise OptionError(f"{self.game.title} has no board", source=place.source)
        return self.cards(place, sizes, hint)

    def _taken_already(self, card: int, place: Typed) -> QuestionError:
        deck = self.game.deck
        name = deck.cards[card].name
        holder = self._holders[card]
        if holder == place.source:
            message = too_often(name, deck.copies[card] + 1, deck.copies[card])
        else:
            message = f"{name} is also in {holder}"
        # The last mention is the one too many.
        for start in reversed(range(len(place.text))):
            if found := card_at(place.text, start, deck):
                written, end = found
                if written == card:
                    return place.error(message, None, start, end)
        return place.error(message)
