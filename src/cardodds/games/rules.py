"""What every game must satisfy, whether it comes from a file or from options."""

import re

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.errors import GameError, LimitError
from cardodds.language.vocabulary import GROUPS, KEYWORDS, is_reserved

_NAME = r"[^\W\d]\w*"
_HEAD = re.compile(rf"\s*({_NAME})\s*(?:\(([^()]*)\))?\s*")


def check_name(name: str, source: str) -> str:
    """A name that a question can spell."""
    if not re.fullmatch(_NAME, name):
        hint = "A name has letters, digits and _, and starts with a letter."
        raise GameError(f'"{name[:60]}" cannot be a name', hint=hint, source=source)
    if name in KEYWORDS or name in GROUPS:
        raise GameError(f"{name} is a word of the language; choose another name", source=source)
    return name


def read_head(head: str, source: str, built_in: bool = False) -> tuple[str, tuple[str, ...]]:
    """The name and parameters of `top_pair(h, b)`.

    Only a built-in game may give a function of the language another form.
    """
    match = _HEAD.fullmatch(head)
    if not match:
        hint = "Write a name and its parameters, as in big(h) = low(h) >= T."
        raise GameError(f'"{head[:60]}" cannot start a definition', hint=hint, source=source)
    name, bracketed = match.groups(default="")
    if is_reserved(name) and not built_in:
        raise GameError(f"{name} is built in; choose another name", source=source)
    written = bracketed.split(",") if bracketed.strip() else []
    parameters = tuple(check_name(parameter.strip(), source) for parameter in written)
    if len(set(parameters)) < len(parameters):
        raise GameError("two parameters have the same name", source=source)
    return check_name(name, source), parameters


def check_deck_size(deck: Deck, source: str) -> None:
    for count, most, what in (
        (deck.size, limits.DECK_CARDS, "cards"),
        (len(deck.cards), limits.DECK_KINDS, "different cards"),
    ):
        if count > most:
            raise LimitError(f"the deck has {count:,} {what}; the limit is {most:,}", source=source)


def check_names(game: Game, source: str) -> None:
    """No name may mean two things. A built-in word gives way, since a zone or set is read first."""
    if len(game.zones) > limits.ZONES:
        raise LimitError(f"the limit is {limits.ZONES} zones", source=source)
    own_words = [word for word in game.definitions if not word.built_in]
    meanings = {
        "a suit": game.deck.suits,
        "a poker category": game.poker.order if game.deck.ranks else (),
        "a seat": game.seat_index,
        "a zone": [*game.zones, *game.unions],
        "a set of cards": game.sets,
        "a word": [word.name for word in own_words if not word.parameters],
    }
    seen: dict[str, str] = {}
    for meaning, names in meanings.items():
        for name in names:
            if seen.setdefault(name, meaning) != meaning:
                raise GameError(f"{name} is both {seen[name]} and {meaning}", source=source)


def check_room(game: Game, players: int, source: str | None = None) -> None:
    """The live cards must be enough for the deal."""
    needed = sum(game.layout(players).values())
    live = sum(game.live)
    if needed > live:
        dead = " once the dead cards are out" if game.dead else ""
        raise GameError(
            f"the deal needs {needed} cards, and the deck has {live}{dead}",
            hint="Use --deal to name only the piles that matter." if game.dead else None,
            source=source,
        )
