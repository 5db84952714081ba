"""Cards as people type them: `Ah`, `10h`, `a♠`, `AhKd`, `Ah,Kd`, `[Ah Kd]`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cardodds.cards.deck import SUITS, CardSet, Deck
from cardodds.errors import QuestionError, suggestion

SUIT_SYMBOLS = dict(zip("♣♦♥♠♧♢♡♤", "cdhscdhs", strict=True))
# Phones add a variation selector after a suit symbol.
VARIATION = "\ufe0e\ufe0f"
_ANY_RANK = "23456789TJQKA"
_WORD = re.compile(r"[^\s,;/\[\]]+")
_CARDS_IN_A_HINT = 12


class Found(NamedTuple):
    """A rank, suit or card that was read from a text, and where in the text it ends."""

    value: int
    end: int


def rank_at(text: str, at: int, deck: Deck) -> Found | None:
    """The rank written at `text[at]`."""
    if text.startswith("10", at):
        name, end = "T", at + 2
    else:
        name, end = text[at : at + 1].upper(), at + 1
    if name not in deck.ranks:
        return None
    return Found(deck.ranks.index(name) + 1, end)


def suit_at(text: str, at: int, deck: Deck) -> Found | None:
    """The suit whose letter or symbol is at `text[at]`."""
    end = at + 1
    letter = text[at:end].lower()
    letter = SUIT_SYMBOLS.get(letter, letter)
    if end < len(text) and text[end] in VARIATION:
        end += 1
    for suit, name in enumerate(deck.suits):
        if name[0] == letter:
            return Found(suit, end)
    return None


def card_at(text: str, at: int, deck: Deck) -> Found | None:
    """The card whose rank and suit start at `text[at]`."""
    rank = rank_at(text, at, deck)
    if rank is None:
        return None
    suit = suit_at(text, rank.end, deck)
    if suit is None:
        return None
    return Found(deck.card(rank.value, suit.value), suit.end)


def read_rank(word: str, deck: Deck) -> int | None:
    return _whole(rank_at(word, 0, deck), word)


def read_card(word: str, deck: Deck) -> int | None:
    return _whole(card_at(word, 0, deck), word)


def read_suit(word: str, deck: Deck) -> int | None:
    """The suit of `hearts`, `*h` or `♥`."""
    if word in deck.suits:
        return deck.suits.index(word)
    if word.startswith("*"):
        return _whole(suit_at(word, 1, deck), word)
    if word.isalpha():
        return None  # A bare h is no suit: it may be a variable.
    return _whole(suit_at(word, 0, deck), word)


def _whole(found: Found | None, word: str) -> int | None:
    return found.value if found and found.end == len(word) else None


def deck_hint(deck: Deck) -> str:
    """A sentence on how this deck's cards are written."""
    if not deck.ranks:
        names = [card.name for card in deck.cards[:_CARDS_IN_A_HINT]]
        if len(deck.cards) > _CARDS_IN_A_HINT:
            names.append("...")
        return f"This deck's cards are {', '.join(names)}."
    letters = " ".join(suit[0] for suit in deck.suits)
    return f"This deck's ranks are {' '.join(deck.ranks)}, and its suits {letters}."


def is_foreign_card(word: str) -> bool:
    """Whether the word is a rank or a card of the usual 52, though perhaps not of this deck."""
    usual = Deck.build(_ANY_RANK, SUITS)
    return read_card(word, usual) is not None or read_rank(word, usual) is not None


def read_cards(text: str, deck: Deck, source: str | None = None) -> tuple[int, ...]:
    """A list of cards, in the order written. No card may appear more often than the deck has it.

    >>> deck = Deck.build("23456789TJQKA")
    >>> deck.spell(read_cards("[a♠, 10H]/KdQc", deck))
    'As Th Kd Qc'
    """
    cards: list[int] = []
    for word in _WORD.finditer(text):
        named = deck.index.get(word[0].lower())  # A card with no rank, such as the joker.
        at = word.start()
        while at < word.end():
            found = card_at(text, at, deck) if named is None else Found(named, word.end())
            if found is None:
                raise QuestionError(
                    f"{text[at : word.end()][:20]} is not a card of this deck",
                    hint=deck_hint(deck),
                    text=text,
                    start=at,
                    end=word.end(),
                    source=source,
                )
            card, end = found
            cards.append(card)
            if cards.count(card) > deck.copies[card]:
                message = too_often(deck.cards[card].name, cards.count(card), deck.copies[card])
                raise QuestionError(message, text=text, start=at, end=end, source=source)
            at = end
    return tuple(cards)


def too_often(name: str, times: int, held: int) -> str:
    often = "twice" if times == 2 else f"{times} times"
    supply = f"only {held}" if held else "none"
    return f"{name} appears {often}, and the deck has {supply}"


def read_set(
    text: str, deck: Deck, sets: Mapping[str, CardSet], source: str | None = None
) -> CardSet:
    """The union of a list of cards, ranks, suits and named sets: `Q, J, diamonds`."""
    union = 0
    for word in _WORD.finditer(text):
        found = _set_named(word[0], deck, sets)
        if found is None:
            raise QuestionError(
                f"{word[0][:40]} is not a card, rank, suit or set of this deck",
                hint=suggestion(word[0], [*sets, *deck.suits]) or deck_hint(deck),
                text=text,
                start=word.start(),
                end=word.end(),
                source=source,
            )
        union |= found
    if not union:
        raise QuestionError("the set names no card", hint=deck_hint(deck), source=source)
    return union


def _set_named(word: str, deck: Deck, sets: Mapping[str, CardSet]) -> CardSet | None:
    """The cards of a named set, a card, a rank or a suit, or of cards run together: `AhKd`."""
    for spelling in (word.lower(), word):
        if spelling in sets:
            return sets[spelling]
    if found := _plain_set(word, deck) or _plain_set(word.lower(), deck):
        return found
    try:
        return sum({1 << card for card in read_cards(word, deck)})
    except QuestionError:
        return None


def _plain_set(word: str, deck: Deck) -> CardSet | None:
    """The cards meant by one card, rank or suit."""
    if (card := read_card(word, deck)) is not None:
        return 1 << card
    if (rank := read_rank(word, deck)) is not None:
        return deck.of_rank[rank]
    if (suit := read_suit(word, deck)) is not None:
        return deck.of_suit[suit]
    return None
