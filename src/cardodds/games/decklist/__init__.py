"""Decks given as `land=24, other=36`, and the deck lists of trading-card games.

Start at `reading`. Text goes through `lines`, once `dialects` has rewritten what its program
writes differently; XML and CSV go through `records`. `sections` knows the headings in each
language, and `names` spells a card as a question does.
"""

from cardodds.games.decklist.names import Size, Sizes, plain_name, read_size, read_spans
from cardodds.games.decklist.reading import DeckSource, read_deck

__all__ = ["DeckSource", "Size", "Sizes", "plain_name", "read_deck", "read_size", "read_spans"]
