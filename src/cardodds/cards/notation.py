"""Cards as people type them: `Ah`, `10h`, `a♠`, `AhKd`, `Ah,Kd`, `[Ah Kd]`."""

import re
from collections.abc import Mapping

from cardodds.cards.deck import SUITS, CardSet, Deck
from cardodds.errors import QuestionError, suggestion

SUIT_SYMBOLS = dict(zip("♣♦♥♠♧♢♡♤", "cdhscdhs", strict=True))
# Phones add a variation selector after a suit symbol.
VARIATION = "\ufe0e\ufe0f"
_ANY_RANK = "23456789TJQKA"
_WORD = re.compile(r"[^\s,;/\[\]]+")


def rank_at(text: str, at: int, deck: Deck) -> tuple[int, int] | None:
    """The rank written at `text[at]` and where it ends."""
    name, end = ("T", at + 2) if text.startswith("10", at) else (text[at : at + 1].upper(), at + 1)
    return (deck.ranks.index(name) + 1, end) if name in deck.ranks else None


def suit_at(text: str, at: int, deck: Deck) -> tuple[int, int] | None:
    """The suit whose letter or symbol is at `text[at]`, and where it ends."""
    letter = text[at : at + 1].lower()
    letter = SUIT_SYMBOLS.get(letter, letter)
    for suit, name in enumerate(deck.suits):
        if name[0] == letter:
            return suit, at + 1 + (at + 1 < len(text) and text[at + 1] in VARIATION)
    return None


def card_at(text: str, at: int, deck: Deck) -> tuple[int, int] | None:
    rank = rank_at(text, at, deck)
    suit = rank and suit_at(text, rank[1], deck)
    return (deck.card(rank[0], suit[0]), suit[1]) if rank and suit else None


def read_rank(word: str, deck: Deck) -> int | None:
    return _whole(rank_at(word, 0, deck), word)


def read_card(word: str, deck: Deck) -> int | None:
    return _whole(card_at(word, 0, deck), word)


def read_suit(word: str, deck: Deck) -> int | None:
    """The suit of `hearts`, `*h` or `♥`."""
    if word in deck.suits:
        return deck.suits.index(word)
    starred = word.startswith("*")
    return _whole(suit_at(word, starred, deck), word) if starred or not word.isalpha() else None


def _whole(found: tuple[int, int] | None, word: str) -> int | None:
    return found[0] if found and found[1] == len(word) else None


def deck_hint(deck: Deck) -> str:
    """A sentence on how this deck's cards are written."""
    if not deck.ranks:
        names = [card.name for card in deck.cards]
        return f"This deck's cards are {', '.join(names[:12])}{', ...' * (len(names) > 12)}."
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
        at = word.start()
        while at < word.end():
            named = deck.index.get(word[0].lower()) if at == word.start() else None
            found = card_at(text, at, deck) if named is None else (named, word.end())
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
    return f"{name} appears {often}, and the deck has {'only ' * (held > 0)}{held or 'none'}"


def read_set(
    text: str, deck: Deck, sets: Mapping[str, CardSet], source: str | None = None
) -> CardSet:
    """The union of a list of cards, ranks, suits and named sets: `Q, J, diamonds`."""
    union = 0
    for word in _WORD.finditer(text):
        found = sets.get(word[0].lower(), sets.get(word[0]))
        if found is None:
            found = plain_set(word[0], deck) or plain_set(word[0].lower(), deck)
        if found is None:
            try:
                found = sum({1 << card for card in read_cards(word[0], deck)})
            except QuestionError:
                raise QuestionError(
                    f"{word[0][:40]} is not a card, rank, suit or set of this deck",
                    hint=suggestion(word[0], [*sets, *deck.suits]) or deck_hint(deck),
                    text=text,
                    start=word.start(),
                    end=word.end(),
                    source=source,
                ) from None
        union |= found
    if not union:
        raise QuestionError("the set names no card", hint=deck_hint(deck), source=source)
    return union


def plain_set(word: str, deck: Deck) -> CardSet | None:
    """The cards meant by one card, rank or suit."""
    if (card := read_card(word, deck)) is not None:
        return 1 << card
    if (rank := read_rank(word, deck)) is not None:
        return deck.of_rank[rank]
    if (suit := read_suit(word, deck)) is not None:
        return deck.of_suit[suit]
    return None
