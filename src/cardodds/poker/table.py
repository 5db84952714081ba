"""The game and the cards that a user names, with errors that point at what was typed."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.cards.notation import card_at, read_cards, too_often
from cardodds.errors import OptionError, QuestionError
from cardodds.games import game_names, load_game
from cardodds.render.figures import counted

Cards = str | Sequence[str]

_RANKS_ALONE = re.compile(r"[\dTJQKA ]+\+?|[\dTJQKA]{2}(?<!10)[so]\+?", re.IGNORECASE)


class Typed(NamedTuple):
    """Text as the user typed it, and what to call it in a message."""

    text: str
    source: str

    def error(
        self, message: str, hint: str | None = None, start: int = 0, end: int | None = None
    ) -> QuestionError:
        end = len(self.text) if end is None else end
        return QuestionError(
            message, hint=hint, text=self.text, start=start, end=end, source=self.source
        )


def typed(value: Cards, source: str, joiner: str = " ") -> Typed:
    parts = [value] if isinstance(value, str) else value
    if not isinstance(parts, Sequence) or not all(isinstance(part, str) for part in parts):
        raise OptionError(f'this must be text such as "AhKd", not {value!r:.80}', source=source)
    return Typed(joiner.join(parts), source)


def check_poker(game: Game, command: str) -> None:
    if "share" not in game.words or len(set(game.seats.cards)) != 1:
        names = [name for name in game_names() if "share" in load_game(name).words]
        raise OptionError(
            f"{command} needs a poker game, and {game.title} is not one",
            hint=f"The poker games are {', '.join(names)}.",
        )


def streets(game: Game) -> dict[str, int]:
    """The zones of the board in the order dealt, with the size of each."""
    names = game.unions.get("board", ("board",) if "board" in game.zones else ())
    return {name: game.zones[name] for name in names}


class Table:
    """The cards that are spoken for, so that none is named more often than the deck has it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._left = Counter(dict(enumerate(game.live)))
        self._holders = dict.fromkeys(game.dead, "--dead")

    def take(self, cards: Iterable[int], place: Typed) -> None:
        deck = self.game.deck
        for card in cards:
            if not self._left[card]:
                name, holder = deck.cards[card].name, self._holders[card]
                message = f"{name} is also in {holder}"
                if holder == place.source:
                    message = too_often(name, deck.copies[card] + 1, deck.copies[card])
                spans = ((at, card_at(place.text, at, deck)) for at in range(len(place.text)))
                places = [(at, found[1]) for at, found in spans if found and found[0] == card]
                raise place.error(message, None, *(places[-1] if places else (0, None)))
            self._left[card] -= 1
            self._holders[card] = place.source

    def cards(self, place: Typed, sizes: Sequence[int], hint: str | None = None) -> tuple[str, ...]:
        """The names of a list of cards, of which there must be one of `sizes`."""
        if _RANKS_ALONE.fullmatch(place.text):
            raise place.error("this needs cards, not ranks or a range", "Give each its suit: AhKd.")
        cards = read_cards(place.text, self.game.deck, place.source)
        if len(cards) not in sizes:
            wanted = " or ".join(filter(None, [", ".join(map(str, sizes[:-1])), str(sizes[-1])]))
            raise place.error(f"this is {counted(len(cards), 'cards')}, not {wanted}", hint)
        self.take(cards, place)
        return tuple(self.game.deck.cards[card].name for card in cards)

    def board(self, place: Typed, complete: bool = True) -> tuple[str, ...]:
        """The board after a whole number of streets; after the last only if `complete`."""
        sizes = list(accumulate(streets(self.game).values()))
        if len(sizes) < (1 if complete else 2):
            raise OptionError(f"{self.game.title} has no board", source=place.source)
        if complete:
            return self.cards(place, sizes)
        return self.cards(place, sizes[:-1], "Give the board so far, with a card still to come.")


def size_hint(size: int) -> str | None:
    """Name the game whose hands have so many cards."""
    games = (load_game(name) for name in game_names())
    fits = [game for game in games if "share" in game.words and game.seats.cards[0] == size]
    return f"For hands of {size}, use --game {' or '.join(g.name for g in fits)}." if fits else None
