"""cardodds' own notation for a range. Any other dialect overrides only what it does differently."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.cards.notation import deck_hint
from cardodds.cards.ranges.items import Item, check_clear, read_items, read_to
from cardodds.cards.ranges.listing import key_of
from cardodds.cards.ranges.percent import read_percent
from cardodds.cards.ranges.starting import read_range, read_suited_span
from cardodds.cards.ranges.typed import Typed
from cardodds.cards.ranges.written import FULL_WEIGHT, RANDOM, Term
from cardodds.errors import QuestionError, suggestion

NUMBER = r"(?:[0-9]{1,9}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE]-[0-9]{1,2})?"

_ENTRY = re.compile(r"[^,;\n]+")
_WEIGHED_ENTRY = re.compile(r"([^,;\n:@]*)(?:([:@])[^\S\n]*([^,;\s\]}]*(?:[^\S\n]+%)?))?")
_WEIGHT = re.compile(rf"({NUMBER})\s*(%?)")
_DECIMAL_COMMA = re.compile(r":\s*0,[0-9]+(?=\s*(?:[,;\n]|$))")
_BRACKETED_PART = re.compile(r"[\]}]\s*[:@!]|!\s*[\[{]")
# A word runs on through a dash, spaces and all: `QQ - AA`.
_LETTERS = r"[^\s/\[\]{}!\-–]"
_WORD = re.compile(rf"{_LETTERS}+(?:\s+%)?(?:\s*[-–]\s*{_LETTERS}*)*|[-–!]")
_LOWER_CASE_MARKS = str.maketrans("SOX", "sox")
_BUT_NOT = Term("!", size=0)


class Entry(NamedTuple):
    """Where the hands of one entry of a list are written, and what they weigh.

    A weight that `follows` the hands is the last one's alone, as in `AA KK:0.5`.
    """

    start: int
    end: int
    weight: Fraction = FULL_WEIGHT
    follows: bool = False


class Dialect:
    """A text is split into entries, and an entry into terms. Each step is a method."""

    def fits(self, text: str) -> bool:
        """Whether the text bears this dialect's marks."""
        return True

    def entries(self, typed: Typed) -> Iterator[Entry]:
        """A weight may follow a hand: PioSolver's `AK:0.5`, or ProPokerTools' `AK@50`."""
        if found := _DECIMAL_COMMA.search(typed.text):
            message = "this is either a decimal with a comma, or a weight of 0 and then a hand"
            hint = "Write a decimal with a point, or put a space after the comma."
            raise typed.error(message, hint, *found.span())
        for found in _WEIGHED_ENTRY.finditer(typed.text):
            hands, mark, weight = found.groups()
            if not mark:
                if hands:
                    yield Entry(*found.span())
                continue
            try:
                yield Entry(*found.span(1), _weight_after(mark, weight), follows=True)
            except QuestionError as error:
                raise typed.error(error.message, error.hint, found.start(2), found.end()) from None

    def terms(self, typed: Typed, deck: Deck, hand_size: int) -> Iterator[Term]:
        """Spaces part hands, and commas too, unless what they part is too small to be a hand."""
        if found := _BRACKETED_PART.search(typed.text):
            message = "a weight or a ! goes with one hand or span, and not with a list in brackets"
            raise typed.error(message, "Write KK:0.5, QQ:0.5, or TT+!AA!KK.", *found.span())
        entries = list(self.entries(typed))
        words = [_words(typed, entry, deck) for entry in entries]
        if all(_is_at_most_a_card(*each) for each in zip(entries, words, strict=True)):
            # As in `Ah,Kd`.
            yield from _hands([word for each in words for word in each], typed, hand_size)
            return
        for entry, its_words in zip(entries, words, strict=True):
            if len(its_words) == 1 and its_words[0].size:
                yield its_words[0]
                continue
            terms = _less_removed(its_words, typed, hand_size)
            if entry.follows and not terms:
                raise typed.error("this weight follows no hand", None, entry.end, entry.end + 1)
            for term in terms:
                is_bare = entry.follows and term is not terms[-1]
                yield term._replace(weight=FULL_WEIGHT) if is_bare else term


def listed_entries(typed: Typed, start: int, end: int, weight: Fraction) -> Iterator[Entry]:
    """The entries of a part of the text that all have one weight."""
    if found := re.compile("[:@]").search(typed.text, start, end):
        message = "this range writes its weights in two different ways"
        raise typed.error(message, "Keep to one, such as AA, AQs:0.75.", *found.span())
    for found in _ENTRY.finditer(typed.text, start, end):
        yield Entry(*found.span(), weight)


def percent_weight(number: str) -> Fraction:
    if (weight := Fraction(number) / 100) > 1:
        raise QuestionError("a weight in percent is at most 100")
    return weight


@lru_cache(maxsize=4096)
def _weight_after(mark: str, text: str) -> Fraction:
    match = _WEIGHT.fullmatch(text)
    if not match:
        raise QuestionError(f"a weight must follow {mark}", hint="Write AQs:0.75 or AQs@75.")
    number, percent = match.groups()
    weight = Fraction(number)
    if mark == "@" and not percent and 0 < weight < 1:
        hint = f"Write :{number} for that part of a hand, or @{number}% for so few percent."
        raise QuestionError("a weight after @ is in percent, from 1 to 100", hint=hint)
    if percent or mark == "@":
        return percent_weight(number)
    if weight > 1:
        hint = f"For a percentage, write :{number}%."
        raise QuestionError("a weight after a colon is from 0 to 1", hint=hint)
    return weight


def _is_at_most_a_card(entry: Entry, words: Sequence[Term]) -> bool:
    return [word.size for word in words] in ([], [1]) and not entry.follows and entry.weight == 1


def _words(typed: Typed, entry: Entry, deck: Deck) -> list[Term]:
    words = []
    for found in _WORD.finditer(typed.text, entry.start, entry.end):
        try:
            word = read_word(found[0], deck)
        except QuestionError as error:
            raise typed.error(error.message, error.hint, *found.span()) from None
        words.append(word.placed(entry.weight, *found.span()))
    return words


@lru_cache(maxsize=4096)
def read_word(word: str, deck: Deck) -> Term:
    """What a word means. The caller adds its place, to the term or to a `QuestionError`."""
    if word == _BUT_NOT.text:
        return _BUT_NOT
    word = "".join(word.split()).replace("–", "-")
    if "(" in word or ")" in word:
        hint = "Write a weight as AQs:0.75, and put commas between hands."
        raise QuestionError("round brackets have no meaning in this range", hint=hint)
    if "%" in word:
        return Term(word, 2, starting=read_percent(word, deck), is_plain=False)
    if starting := read_range(word, deck):
        spelling = word.upper().translate(_LOWER_CASE_MARKS).replace("10", "T")
        return Term(spelling, 2, starting=starting)
    if pairs := read_suited_span(word, deck):
        return Term(word, 2, keys=list(map(key_of, pairs)), is_plain=False)
    items = read_items(word, deck)
    if read_to(items) < len(word):
        raise QuestionError(f"{word[:20]} is not a hand or a range", hint=_hint(word, deck))
    check_clear(word, items)
    cards = {item.card for item in items if item.card is not None}
    keys = [key_of(cards)] if len(cards) == len(items) else None
    return Term(_spell(items), len(items), tuple(items), keys=keys)


def _less_removed(words: Sequence[Term], typed: Typed, hand_size: int) -> list[Term]:
    """The terms of one entry. Each `!` takes the hands after it out of the term before it."""
    marks = [at for at, word in enumerate(words) if word.text == _BUT_NOT.text]
    ends = [*marks, len(words)]
    terms = _hands(words[: ends[0]], typed, hand_size)
    for at, end in zip(marks, ends[1:], strict=True):
        removed = _hands(words[at + 1 : end], typed, hand_size)
        if not terms or len(removed) != 1:
            message = "! takes the one hand or range after it out of the one before it"
            hint = "Write TT+!AA or 15%!AA!KK, and a comma before any further hands."
            raise typed.error(message, hint, words[at].start, words[at].end)
        terms[-1] = terms[-1]._replace(
            removed=(*terms[-1].removed, *removed), is_plain=False, end=removed[0].end
        )
    return terms


def _hands(words: Sequence[Term], typed: Typed, hand_size: int) -> list[Term]:
    size = sum(word.size for word in words)
    # Single cards are one hand even if too many, so that the error can count them.
    is_one_hand = size <= hand_size or size == len(words)
    return [_joined(words, typed)] if len(words) > 1 and is_one_hand else list(words)


def _joined(words: Sequence[Term], typed: Typed) -> Term:
    for word in words:
        if not word.items:
            message = f"the range {word.text} is a whole pattern, not a part of one"
            hint = "Put commas between ranges: [QQ+, AKs]. For an ace and the king of spades: A Ks."
            raise typed.error(message, hint, word.start, word.end)
    gap = "" if all(word.is_one_hand for word in words) else " "
    items = tuple(item for word in words for item in word.items)
    text = gap.join(word.text for word in words)
    return words[0]._replace(text=text, size=len(items), items=items, keys=None, end=words[-1].end)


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
