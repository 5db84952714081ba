"""What a seat holds, as pasted from another calculator: a hand, a range or `random`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.cards.notation import card_at, deck_hint, rank_at, suit_at
from cardodds.cards.ranges import read_range
from cardodds.errors import LimitError, QuestionError, suggestion
from cardodds.language.question import read_question
from cardodds.poker.table import Table, Typed, size_hint, streets
from cardodds.render.figures import counted

RANDOM = "random"

_ANY_HAND = re.compile(r"\s*(random|any(\s*two(\s*cards)?)?|atc|100\s*%|[*x?]+)\s*", re.IGNORECASE)
_WEIGHT = re.compile(r"[:@]\s*[\d.]+%?|\[/[\d.]+\]|\(\s*[\d.]+%?\s*\)")
_PERCENT = re.compile(r"[\d.]+\s*%")
_PART = re.compile(r"[^,;\n]+")
_WORD = re.compile(r"[^\s/\[\]{}\-–]+(?:\s*[-–]\s*[^\s/\[\]{}\-–]*)*|[-–]")


class _Pattern(NamedTuple):
    """A word, or the words of one hand: where it is, its size and the cards that it names."""

    start: int
    end: int
    text: str
    size: int
    cards: tuple[int, ...] = ()


@dataclass(frozen=True)
class Holding:
    """Any one of `patterns`, in the question language. With none, the hand is random."""

    place: Typed
    label: str
    patterns: tuple[_Pattern, ...] = ()

    def condition(self, seat: str) -> str:
        listed = ", ".join(pattern.text for pattern in self.patterns)
        return f"{seat} is [{listed}]" if len(self.patterns) > 1 else f"{seat} is {listed}"

    def check(self, game: Game) -> None:
        """Raise what the language has against a pattern, at its place in the user's text."""
        for pattern in self.patterns:
            try:
                read_question(f"hero is {pattern.text}", game)
            except QuestionError as error:
                raise self.place.error(error.message, error.hint, *pattern[:2]) from None


def read_holding(place: Typed, table: Table) -> Holding:
    """A seat's hand or range. The cards of a single hand are taken from the `table`."""
    if _ANY_HAND.fullmatch(place.text):
        return Holding(place, RANDOM)
    _check_plain(place)
    game = table.game
    hands = list(_hands(place, game))
    if not hands:
        raise place.error("this names no hand", f"Write a hand, a range or {RANDOM}.")
    label = ", ".join(hand.text for hand in hands)
    hands = [_whole(hand, place, game) for hand in hands]
    if len(hands) == 1:
        table.take(hands[0].cards, place)
    live = tuple(hand for hand in hands if all(game.live[card] for card in hand.cards))
    if not live:
        raise place.error("every hand of this range has a dead card")
    return Holding(place, label, live)


def _check_plain(place: Typed) -> None:
    if len(place.text) > limits.QUESTION_LENGTH:
        message = f"a range may have {limits.QUESTION_LENGTH:,} characters"
        raise LimitError(message, source=place.source)
    if found := _WEIGHT.search(place.text):
        hint = "Leave the weights out, or list the suits that you want: AhKh, AsKs."
        raise place.error("a range cannot have weights", hint, *found.span())
    if found := _PERCENT.search(place.text):
        message = "calculators disagree on which hands a percentage means"
        raise place.error(message, 'Paste the hands themselves: "77+, ATs+, AJo+".', *found.span())


def _hands(place: Typed, game: Game) -> Iterator[_Pattern]:
    """Spaces part hands, and commas too, unless what they part is too small to be a hand."""
    parts = [
        [_word(word, place, game.deck) for word in _WORD.finditer(place.text, *part.span())]
        for part in _PART.finditer(place.text)
    ]
    every = [word for part in parts for word in part]
    loose = all(word.size == 1 for word in every) and all(len(part) < 2 for part in parts)
    for words in [every] if loose else parts:
        size = sum(word.size for word in words)
        if words and size <= max(game.seats.cards[0], len(words)):
            cards = tuple(card for word in words for card in word.cards)
            text = ("" if len(cards) == size else " ").join(word.text for word in words)
            yield _Pattern(words[0].start, words[-1].end, text, size, cards)
        else:
            yield from words


def _word(word: re.Match[str], place: Typed, deck: Deck) -> _Pattern:
    text = re.sub(r"\s*[-–]\s*", "-", word[0])
    try:
        if read_range(text, deck):
            spelt = re.sub("[SOX]", lambda letter: letter[0].lower(), text.upper())
            return _Pattern(*word.span(), spelt.replace("10", "T"), 2)
    except QuestionError as error:
        raise place.error(error.message, error.hint, *word.span()) from None
    items, cards, at = [], [], 0
    while at < len(text):
        if card := card_at(text, at, deck):
            cards.append(card[0])
            name, at = deck.cards[card[0]].name, card[1]
        elif rank := rank_at(text, at, deck):
            name, at = deck.rank_name(rank[0]), rank[1]
        elif text[at] in "xX*" and (suit := suit_at(text, at + 1, deck)):
            name, at = f"*{deck.suits[suit[0]][0]}", suit[1]
        elif text[at] in "xX*":
            name, at = "x", at + 1
        else:
            hint = suggestion(text, [RANDOM]) or deck_hint(deck)
            if text.lower() == RANDOM:
                hint = f"{RANDOM} stands alone, as it is every hand."
            raise place.error(f"{text[:20]} is not a hand or a range", hint, *word.span())
        items.append(name)
    return _Pattern(*word.span(), "".join(items), len(items), tuple(cards))


def _whole(hand: _Pattern, place: Typed, game: Game) -> _Pattern:
    """With no board, the cards that a hand lacks are still to come. With one, that is a slip."""
    size = game.seats.cards[0]
    if hand.size == size:
        return hand
    is_range = read_range(hand.text, game.deck) is not None
    if hand.size < size and not streets(game) and not is_range:
        return hand._replace(text=f"{hand.text} {'x' * (size - hand.size)}")
    hint = size_hint(hand.size)
    if hand.size < size and not is_range:
        padded = hand.text + "x" * (size - hand.size)
        hint = f"Put quotes round a hand with spaces, or write {padded} for cards unknown."
    message = (
        f"{hand.text[:20]} is {counted(hand.size, 'cards')}, and a hand of {game.title} is {size}"
    )
    raise place.error(message, hint, hand.start, hand.end)
