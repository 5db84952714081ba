"""A deck from its counts, or from a deck list in any form."""

from os import PathLike
from pathlib import Path

from cardodds import limits
from cardodds.errors import GameError, LimitError
from cardodds.games.decklist.lines import read_lines
from cardodds.games.decklist.names import Sizes, read_spans
from cardodds.games.decklist.records import read_records
from cardodds.games.decklist.sections import MAIN, DeckList
from cardodds.games.loader import GameText, read_small_file

DeckSource = Sizes | PathLike[str] | GameText | DeckList


def read_deck(source: DeckSource) -> DeckList:
    """`source` is counts, or a deck list's path or text."""
    if isinstance(source, DeckList):
        return source
    if isinstance(source, GameText):
        return _read_list(source.text, source.name)
    if isinstance(source, PathLike) or (isinstance(source, str) and "=" not in source):
        return _read_list(read_small_file(Path(source)), str(source))
    deck = DeckList()
    for name, size in read_spans(source, "--deck").items():
        if isinstance(size, range):
            deck.add_range(name, size)
        else:
            deck.add(MAIN, name, size)
    return deck


def _read_list(text: str, source: str) -> DeckList:
    if len(text) > limits.GAME_FILE_BYTES:
        raise LimitError(f"over the limit of {limits.GAME_FILE_BYTES:,} bytes", source=source)
    text = text.lstrip("\ufeff")
    deck = read_records(text, source) or read_lines(text, source)
    if not deck.main:
        message = "there are no cards in the list"
        if deck.left_out:
            message += f" but those left out: {deck.what_is_left_out()}"
        hint = 'A deck list has lines such as "4 Lightning Bolt".'
        raise GameError(message, hint=hint, source=source)
    return deck
