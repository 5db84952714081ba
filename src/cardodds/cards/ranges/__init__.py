"""Ranges of hands, read in one place for the commands, the page and the question language.

>>> from cardodds.games import load_game
>>> holdem = load_game("holdem")
>>> written = read_written(Typed("qq+; AKs", "hand 1"), holdem)
>>> written.label, len(written.listed())
('QQ+, AKs', 22)

Start at `reader`, which picks a dialect and gives a `WrittenRange`. That becomes one of the two
kinds of range in `hands`, and `spelling` writes one back. A word is a run of `items`, such as
`AhKx`, one of the `starting` ranges, such as `ATs+`, or a `percent`. `exports` has other programs'
ways to write weights, and `ppt` ProPokerTools' whole notation, whose hands `listing` finds.

To add a notation, subclass `dialect.Dialect`, override what differs, and list it in
`reader.DIALECTS`.
"""

from cardodds.cards.ranges.hands import HandRange, Patterns
from cardodds.cards.ranges.reader import SYNTAXES, read_written
from cardodds.cards.ranges.spelling import write_range
from cardodds.cards.ranges.starting import StartingHand, card_pairs, read_range, spell_hand
from cardodds.cards.ranges.typed import Typed
from cardodds.cards.ranges.written import RANDOM, HandSizeError, WrittenRange

__all__ = [
    "RANDOM",
    "SYNTAXES",
    "HandRange",
    "HandSizeError",
    "Patterns",
    "StartingHand",
    "Typed",
    "WrittenRange",
    "card_pairs",
    "read_range",
    "read_written",
    "spell_hand",
    "write_range",
]
