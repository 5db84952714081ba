"""The items of a pattern, each of which stands for one card: `Ah`, `K`, `*s` and `x`."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardodds.cards.deck import CardSet, Deck, members
from cardodds.cards.notation import card_at, rank_at, suit_at, too_often
from cardodds.errors import QuestionError

ANY_CARD = "x"

_WILDCARDS = "xX*"
_BARE_RANKS_SUITED = re.compile(r"(10|[^\W_s]){3,}[so]", re.IGNORECASE)


class Item(NamedTuple):
    """Any one of `cards`. `name` is its usual spelling, and `card` is set if it names just one."""

    cards: CardSet
    name: str
    start: int
    end: int
    card: int | None = None


def read_items(word: str, deck: Deck) -> list[Item]:
    """The items that are run together in a word, as far as it can be read.

    >>> [item.name for item in read_items("10hkxsX?", Deck.build("23456789TJQKA"))]
    ['Th', 'K', '*s', 'x']
    """
    items = []
    at = 0
    while at < len(word) and (item := _item_at(word, at, deck)):
        items.append(item)
        at = item.end
    return items


def _item_at(word: str, at: int, deck: Deck) -> Item | None:
    if found := card_at(word, at, deck):
        card, end = found
        return Item(1 << card, deck.cards[card].name, at, end, card)
    if found := rank_at(word, at, deck):
        rank, end = found
        return Item(deck.of_rank[rank], deck.rank_name(rank), at, end)
    if word[at] not in _WILDCARDS:
        return None
    if found := suit_at(word, at + 1, deck):
        suit, end = found
        return Item(deck.of_suit[suit], f"*{deck.suits[suit][0]}", at, end)
    return Item(deck.everything, ANY_CARD, at, at + 1)


def read_to(items: Sequence[Item]) -> int:
    """Where in their word the items stop."""
    return items[-1].end if items else 0


def check_clear(word: str, items: Sequence[Item]) -> None:
    """Refuse `AKQs`, which may mean three suited cards, or the queen of spades."""
    if len(items) <= 2 or not _BARE_RANKS_SUITED.fullmatch(word):
        return
    if any(item.card is not None or item.name.startswith("*") for item in items[:-1]):
        return  # Another item has a suit, so the last letter is plainly one too.
    hint = f"Write {word[:-1]} and suited(...), or {word[:-2]} {word[-2:]} for one spade."
    raise QuestionError(f"{word} is unclear: only two ranks can take an s", hint=hint)


def check_supply(name: str, wanted: Sequence[CardSet], supply: Sequence[int]) -> None:
    """Refuse the last of `wanted`, which is written `name`, if the deck has run out of it.

    `supply` is the copies of each card.
    """
    latest = wanted[-1]
    times = Counter(wanted)
    for kind in times:
        if not _is_within(latest, kind):
            continue
        needed = sum(count for cards, count in times.items() if _is_within(cards, kind))
        held = sum(supply[card] for card in members(kind))
        if needed <= held:
            continue
        if kind == latest and needed == times[latest] > 1:
            raise QuestionError(too_often(name, needed, held))
        raise QuestionError(f"this asks for {needed} cards of a kind, and the deck has {held}")


def _is_within(cards: CardSet, others: CardSet) -> bool:
    return not cards & ~others
