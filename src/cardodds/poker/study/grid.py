"""The grid of starting hands: pairs on the diagonal, suited hands above it and offsuit below."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from cardodds.cards.deck import Deck
from cardodds.cards.ranges import StartingHand, spell_hand
from cardodds.poker.study.spot import Hand


def square_names(deck: Deck) -> list[list[str]]:
    """Row by row.

    >>> square_names(Deck.build("KA"))
    [['AA', 'AKs'], ['AKo', 'KK']]
    """
    ranks = range(len(deck.ranks), 0, -1)
    return [[_name(row, column, row > column, deck) for column in ranks] for row in ranks]


def by_square(hands: Iterable[Hand], deck: Deck) -> dict[str, list[Hand]]:
    squares = defaultdict(list)
    for hand in hands:
        squares[square_of(hand, deck)].append(hand)
    return squares


@lru_cache(maxsize=4096)
def square_of(hand: Hand, deck: Deck) -> str:
    low, high = (deck.cards[card] for card in hand)
    return _name(high.rank, low.rank, high.suit == low.suit, deck)


def _name(one: int, other: int, suited: bool, deck: Deck) -> str:
    hand = StartingHand(max(one, other), min(one, other), None if one == other else suited)
    return spell_hand(hand, deck)
