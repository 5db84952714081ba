"""cardodds' own notation for a range. Any other dialect overrides only what it does differently."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.cards.notation import deck_hint
from cardodds.cards.ranges.items import Item, check_clear, read_items, read_to
from cardodds.cards.ranges.starting import read_range
from cardodds.cards.ranges.typed import Typed
from cardodds.cards.ranges.written import FULL_WEIGHT, RANDOM, Term
from cardodds.errors import QuestionError, suggestion

_ENTRY = re.compile(r"[^,;\n]+")
# A word runs on through a dash, spaces and all: `QQ - AA`.
_WORD = re.compile(r"[^\s/\[\]{}\-–]+(?:\s*[-–]\s*[^\s/\[\]{}\-–]*)*|[-–]")
_DASH = re.compile(r"\s*[-–]\s*")
_WEIGHT = re.compile(r"[:@]\s*[\d.]+%?|\[/[\d.]+\]|\(\s*[\d.]+%?\s*\)")
_PERCENT = re.compile(r"[\d.]+\s*%")
_LOWER_CASE_MARKS = str.maketrans("SOX", "sox")


class Entry(NamedTuple):
    """Where the hands of one entry of a list are written, and what each of them weighs."""

    start: int
    end: int
    weight: Fraction = FULL_WEIGHT


class Dialect:
    """A text is split into entries, and an entry into words. Each step is a method."""

    def fits(self, text: str) -> bool:
        """Whether the text bears this dialect's marks."""
        return True

    def entries(self, typed: Typed) -> Iterator[Entry]:
        if found := _WEIGHT.search(typed.text):
            hint = "Leave the weights out, or list the suits that you want: AhKh, AsKs."
            raise typed.error("a range cannot have weights", hint, *found.span())
        if found := _PERCENT.search(typed.text):
            message = "calculators disagree on which hands a percentage means"
            hint = 'Paste the hands themselves: "77+, ATs+, AJo+".'
            raise typed.error(message, hint, *found.span())
        for found in _ENTRY.finditer(typed.text):
            yield Entry(*found.span())

    def words(self, typed: Typed, entry: Entry) -> Iterator[re.Match[str]]:
        return _WORD.finditer(typed.text, entry.start, entry.end)

    def read_word(self, word: str, deck: Deck) -> Term:
        """What a word means. The reader adds its place, to the term or to a `QuestionError`."""
        word = _DASH.sub("-", word)
        if starting := read_range(word, deck):
            spelling = word.upper().translate(_LOWER_CASE_MARKS).replace("10", "T")
            return Term(spelling, starting=starting)
        items = read_items(word, deck)
        if read_to(items) < len(word):
            raise QuestionError(f"{word[:20]} is not a hand or a range", hint=_hint(word, deck))
        check_clear(word, items)
        return Term(_spell(items), tuple(items))


def _spell(items: list[Item]) -> str:
    *first, last = (item.name for item in items)
    if first and last.endswith("s") and items[-1].card is not None and max(map(len, first)) == 1:
        # Run together, an ace and the king of spades would read as `AKs`.
        return f"{''.join(first)} {last}"
    return "".join(first) + last


def _hint(word: str, deck: Deck) -> str:
    if word.lower() == RANDOM:
        return f"{RANDOM} stands alone, as it is every hand."
    return suggestion(word, [RANDOM]) or deck_hint(deck)
