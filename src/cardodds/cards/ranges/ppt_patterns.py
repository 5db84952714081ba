"""One pattern of ProPokerTools' notation, such as `AxKx`, `RROO`, `[A-Q]$B` or `KQJT-T987`."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from cardodds.cards.deck import CardSet, Deck
from cardodds.cards.notation import deck_hint, rank_at, suit_at
from cardodds.cards.ranges.listing import Slot
from cardodds.cards.ranges.typed import Typed
from cardodds.errors import LimitError, QuestionError

_SUIT_VARIABLES = ("w", "x", "y", "z")
_USUAL_LETTERS = "akqjtcdhs"
_CARD_MACROS = {
    "r": "AKQJT",
    "b": "AKQJ",
    "f": "KQJ",
    "m": "T987",
    "z": "65432",
    "n": "KQJT9",
    "w": "A2345",
}
_CARD_MACRO = re.compile(rf"\$(?!np|nt)([{''.join(_CARD_MACROS)}])", re.IGNORECASE)
_MOST_ALTERNATIVES = 1_000


class Card(NamedTuple):
    """`rank` is set if the card names just one, and `suit` is a named suit's cards."""

    slot: Slot
    rank: int = 0
    suit: CardSet = 0


Pattern = tuple[Card, ...]


class PatternReader:
    """Reads on from `at`. A span or a list stands for several patterns, so steps give lists."""

    def __init__(self, typed: Typed, deck: Deck) -> None:
        self.typed = typed
        self.text = typed.text
        self.deck = deck
        self.at = 0

    def takes(self, mark: str) -> bool:
        """Step over any spaces, and then over the mark if it is next."""
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        found = self.text.startswith(mark, self.at)
        self.at += len(mark) if found else 0
        return found

    def error(self, message: str, start: int, hint: str | None = None) -> QuestionError:
        return self.typed.error(message, hint, start, self.at)

    def span(self, in_brackets: bool = False) -> list[Pattern]:
        """Cards, and any `+`, `-` or other end that follows them. Empty if there are none."""
        start = self.at
        first = self._cards(in_brackets)
        if first == [()]:
            return []
        if self.takes("+"):
            return self._to_the_end(self._only(first, start), 1, start)
        if not self.takes("-"):
            return first
        self.takes("")
        last = self._cards(in_brackets)
        if last == [()]:
            return self._to_the_end(self._only(first, start), -1, start)
        return self._between(self._only(first, start), self._only(last, start), start)

    def _cards(self, in_brackets: bool, unpaired: int = 0) -> list[Pattern]:
        patterns: list[Pattern] = [()]
        start = self.at
        while choices := self._next(in_brackets, unpaired):
            patterns = [pattern + choice for pattern in patterns for choice in choices]
            if len(patterns) > _MOST_ALTERNATIVES or len(patterns[0]) > self.deck.size:
                with self.typed.errors_at(start, self.at):
                    raise LimitError("this pattern has too many cards or spans")
        return patterns

    def _next(self, in_brackets: bool, unpaired: int) -> list[Pattern]:
        start = self.at
        mark = self.text[start : start + 1]
        if mark == "{" and not unpaired and not in_brackets:
            self.at += 1
            choices = self._cards(in_brackets, unpaired=self.at)
            self._close("}", start)
            return choices
        if mark == "[" and not in_brackets:
            choices = self._bracket()
        elif card := self._with_suit(self._rank()):
            choices = [(card,)]
        else:
            return []
        return [tuple(_in_braces(card, unpaired) for card in choice) for choice in choices]

    def _close(self, mark: str, start: int) -> None:
        if not self.takes(mark):
            raise self.typed.error(f"this needs its {mark}", None, start, start + 1)

    def _rank(self) -> Card | None:
        deck, letter = self.deck, self.text[self.at : self.at + 1].lower()
        if found := rank_at(self.text, self.at, deck):
            self.at = found.end
            return Card(Slot(deck.of_rank[found.value]), rank=found.value)
        if macro := _CARD_MACRO.match(self.text, self.at):
            self.at = macro.end()
            names = _CARD_MACROS[macro[1].lower()]
            ranks = [rank for rank, name in enumerate(deck.ranks, 1) if name in names]
            return Card(Slot(sum(deck.of_rank[rank] for rank in ranks)))
        if letter == "*":
            self.at += 1
            return Card(Slot(deck.everything))
        if "a" <= letter <= "z" and letter not in (*_USUAL_LETTERS, *_SUIT_VARIABLES):
            self.at += 1
            return Card(Slot(sum(deck.of_rank), rank_variable=letter))
        if letter.isdigit():
            self.at += 1
            raise self.error(f"{letter} is not a rank of this deck", self.at - 1, deck_hint(deck))
        return None

    def _with_suit(self, card: Card | None) -> Card | None:
        """The card with any suit that follows it. A suit alone is a card too."""
        slot, rank, _ = card or Card(Slot(self.deck.everything))
        letter = self.text[self.at : self.at + 1].lower()
        if letter in _SUIT_VARIABLES:
            self.at += 1
            suited = slot.cards & sum(self.deck.of_suit)
            return Card(slot._replace(cards=suited, suit_variable=letter), rank)
        if found := suit_at(self.text, self.at, self.deck):
            self.at = found.end
            suit = self.deck.of_suit[found.value]
            return Card(slot._replace(cards=slot.cards & suit), rank, suit)
        return card

    def _bracket(self) -> list[Pattern]:
        start = self.at
        self.at += 1
        choices = self._member(start)
        while self.takes(","):
            choices += self._member(start)
        self._close("]", start)
        cards = [choice[0] for choice in choices if len(choice) == 1]
        variables = {card.slot._replace(cards=0) for card in cards}
        if len(cards) < len(choices) or len(variables) > 1:
            return choices
        follows_a_rank = start and rank_at(self.text, start - 1, self.deck)
        if follows_a_rank and all(card.slot.cards == card.suit for card in cards):
            message = "this has two readings: the suits of the card before it, or another card"
            raise self.error(message, start, "Write [As,Ah] for the first, or [s,h]A.")
        slot = cards[0].slot._replace(cards=reduce(or_, (card.slot.cards for card in cards)))
        if slot.suit_variable or any(card.suit for card in cards):
            suits = {card.suit for card in cards}
            return [(Card(slot, suit=suits.pop() if len(suits) == 1 else 0),)]
        return [(self._with_suit(Card(slot)) or Card(slot),)]

    def _member(self, bracket: int) -> list[Pattern]:
        self.takes("")
        choices = self.span(in_brackets=True)
        if not choices or (len(choices) == 1 and len(choices[0]) > 1):
            message = "square brackets hold a span, or single cards with commas between"
            raise self.error(message, bracket, "Write [A-Q] or [A,K,Q].")
        return choices

    def _only(self, patterns: Sequence[Pattern], start: int) -> Pattern:
        if len(patterns) > 1 or not any(card.rank for card in patterns[0]):
            raise self.error("a span runs between named ranks", start, "Write TT+ or KQJT-T987.")
        return patterns[0]

    def _to_the_end(self, pattern: Pattern, way: int, start: int) -> list[Pattern]:
        ranks = {card.rank for card in pattern if card.rank}
        room = len(self.deck.ranks) - max(ranks) if way > 0 else min(ranks) - 1
        if not room and len(ranks) > 1:
            message = (
                "this has two readings: every rank moves, and one cannot; or only the others do"
            )
            raise self.error(message, start, "Write both ends, as in AT-AK.")
        moves = [way if card.rank else 0 for card in pattern]
        return self._steps(pattern, moves, room)

    def _between(self, first: Pattern, last: Pattern, start: int) -> list[Pattern]:
        if list(map(_apart_from_rank, first)) != list(map(_apart_from_rank, last)):
            raise self.error("the two ends of a span must match in all but their ranks", start)
        gaps = [end.rank - card.rank for card, end in zip(first, last, strict=True)]
        if len(set(gaps) - {0}) > 1:
            hint = "The ranks that change must move together, as in KQJT-T987 or A2-A5."
            raise self.error("no run of hands leads from one end to the other", start, hint)
        length = max(map(abs, gaps))
        return self._steps(first, [gap // (length or 1) for gap in gaps], length)

    def _steps(self, pattern: Pattern, moves: Sequence[int], length: int) -> list[Pattern]:
        return [
            tuple(self._moved(card, move * step) for card, move in zip(pattern, moves, strict=True))
            for step in range(length + 1)
        ]

    def _moved(self, card: Card, by: int) -> Card:
        if not by:
            return card
        rank = card.rank + by
        cards = self.deck.of_rank[rank] & (card.suit or self.deck.everything)
        return Card(card.slot._replace(cards=cards), rank, card.suit)


def _in_braces(card: Card, unpaired: int) -> Card:
    return card._replace(slot=card.slot._replace(unpaired=unpaired))


def _apart_from_rank(card: Card) -> Card:
    cards = 0 if card.rank else card.slot.cards
    slot = card.slot._replace(cards=cards, unpaired=min(card.slot.unpaired, 1))
    return Card(slot, min(card.rank, 1), card.suit)


def slots_of(pattern: Pattern, deck: Deck) -> tuple[Slot, ...]:
    """A variable is never a rank or a suit that the pattern names."""
    named_ranks = sum({deck.of_rank[card.rank] for card in pattern})
    named_suits = sum({card.suit for card in pattern})
    slots = []
    for slot, _, _ in pattern:
        cards = slot.cards
        if slot.rank_variable:
            cards &= ~named_ranks
        if slot.suit_variable:
            cards &= ~named_suits
        slots.append(slot._replace(cards=cards))
    return tuple(slots)
