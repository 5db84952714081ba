"""The ways in which other programs write weights. The hands themselves are written as ours are."""

import re
from collections.abc import Iterator
from fractions import Fraction

from cardodds.cards.deck import Deck
from cardodds.cards.ranges.dialect import (
    NUMBER,
    Dialect,
    Entry,
    listed_entries,
    percent_weight,
    read_word,
)
from cardodds.cards.ranges.percent import USUAL_DECK
from cardodds.cards.ranges.typed import Typed
from cardodds.cards.ranges.written import FULL_WEIGHT, Term

_TAG = re.compile(rf"\[\s*(?P<closes>/?)\s*(?P<percent>{NUMBER})\s*%?\s*\]")
_OPENING_TAG = re.compile(rf"\[\s*{NUMBER}\s*%?\s*\][^\S\n]*[^\s,;\[\]]")
_UP_TO_ONE = r"(?:0|1|[01]?\.[0-9]+|[0-9.]+[eE]-[0-9]+)(?![\w.])"
_PERCENT_FIRST = re.compile(
    rf"(?<![^\s,;])(?P<percent>{NUMBER})(?P<sign>%?)[^\S\n]*:(?!\s*(?:{_UP_TO_ONE}|{NUMBER}%))"
)
_TWO_RANKS = re.compile("[2-9]{2}")
_BARE_NUMBER = re.compile(rf"\s*{NUMBER}\s*(?:[,;\n]|$)")
_NUMBERS = re.compile(rf"[\s\[]*{_UP_TO_ONE}[\s,;]+[0-9.]+(?:[eE]-[0-9]+)?(?:[\s,;]|$)")
_PIO_ORDER = [
    high.name + low.name
    for at, high in enumerate(USUAL_DECK.cards)
    for low in USUAL_DECK.cards[:at]
]


class Tags(Dialect):
    """GTO+ and Flopzilla: `AA,[75]AQs,KQs[/75]`, in percent."""

    def fits(self, text: str) -> bool:
        # With no closing tag, `[22], AK` is a list in brackets, but `[75]AQs` is a slip.
        return "[" in text and bool(re.search(r"\[\s*/", text) or _OPENING_TAG.search(text))

    def entries(self, typed: Typed) -> Iterator[Entry]:
        at = 0
        tags = _TAG.finditer(typed.text)
        for opening in tags:
            closing = next(tags, None)
            percent = opening["percent"]
            if opening["closes"]:
                raise typed.error("this tag closes nothing", None, *opening.span())
            if closing is None or not closing["closes"]:
                raise typed.error("this tag is never closed", f"Add [/{percent}].", *opening.span())
            if Fraction(closing["percent"]) != Fraction(percent):
                message = f"this tag closes a weight of {percent}"
                raise typed.error(message, f"Write [/{percent}].", *closing.span())
            with typed.errors_at(*opening.span()):
                weight = percent_weight(percent)
            yield from listed_entries(typed, at, opening.start(), FULL_WEIGHT)
            yield from listed_entries(typed, opening.end(), closing.start(), weight)
            at = closing.end()
        yield from listed_entries(typed, at, len(typed.text), FULL_WEIGHT)


class PercentFirst(Dialect):
    """Equilab: `100: AA, 75: AQs, KQs`. A percentage holds until the next."""

    def fits(self, text: str) -> bool:
        return _PERCENT_FIRST.search(text) is not None

    def terms(self, typed: Typed, deck: Deck, hand_size: int) -> Iterator[Term]:
        marks = list(_PERCENT_FIRST.finditer(typed.text))
        are_hands = all(_TWO_RANKS.fullmatch(mark["percent"] + mark["sign"]) for mark in marks)
        numbers_follow = all(_BARE_NUMBER.match(typed.text, mark.end()) for mark in marks)
        # In a hand of two cards, `75` and also `AQs` is nothing, so that has one reading.
        if are_hands and (numbers_follow or hand_size > 2):
            number = marks[0]["percent"]
            raise typed.error(
                f"this has two readings: {number} is a percentage to Equilab, "
                "and a hand to ProPokerTools",
                f"For the first, write {number}%: before the hands. For the second, use "
                f"--syntax ppt. To weigh the hand {number}, write {number}:0.5.",
                *marks[0].span(),
            )
        return super().terms(typed, deck, hand_size)

    def entries(self, typed: Typed) -> Iterator[Entry]:
        marks = list(_PERCENT_FIRST.finditer(typed.text))
        if typed.text[: marks[0].start()].strip():
            message = "in Equilab's form, every hand comes after a percentage, and these do not"
            hint = "Start with 100:, or write a weight from 0 to 1 after its hand: 55:0.5."
            raise typed.error(message, hint, 0, marks[0].start())
        ends = [*(mark.start() for mark in marks[1:]), len(typed.text)]
        for mark, end in zip(marks, ends, strict=True):
            with typed.errors_at(*mark.span()):
                weight = percent_weight(mark["percent"])
            if not typed.text[mark.end() : end].strip(" ,;\n"):
                raise typed.error("no hand follows this percentage", None, *mark.span())
            yield from listed_entries(typed, mark.end(), end, weight)


class Numbers(Dialect):
    """PioSolver's engine: a weight for each of the 1,326 hands, in the order 2d2c 2h2c 2h2d ..."""

    def fits(self, text: str) -> bool:
        return _NUMBERS.match(text) is not None

    def terms(self, typed: Typed, deck: Deck, hand_size: int) -> Iterator[Term]:
        numbers = list(re.finditer(r"[^\s,;\[\]]+", typed.text))
        if len(numbers) != len(_PIO_ORDER):
            raise typed.error(f"this is {len(numbers):,} weights, and PioSolver's list has 1,326")
        weights: dict[str, Fraction] = {}
        for hand, number in zip(_PIO_ORDER, numbers, strict=True):
            if number[0] not in weights:
                weights[number[0]] = _up_to_one(number, typed)
            if weight := weights[number[0]]:
                if hand[:2] not in deck.index or hand[2:] not in deck.index:
                    message = f"this is the weight of {hand}, which is not in this deck"
                    raise typed.error(message, None, *number.span())
                yield read_word(hand, deck).placed(weight, *number.span())


def _up_to_one(number: re.Match[str], typed: Typed) -> Fraction:
    if re.fullmatch(NUMBER, number[0]) and (weight := Fraction(number[0])) <= 1:
        return weight
    raise typed.error("this is not a weight from 0 to 1", None, *number.span())
