"""Write a range back as text, in PioSolver's form, which we read too."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.cards.ranges.hands import Extent, HandRange
from cardodds.cards.ranges.starting import StartingHand, card_pairs, spell_hand
from cardodds.prose import counted

_DECIMALS = Context(prec=2 * limits.NUMBER_DIGITS)

Weights = Mapping[tuple[int, ...], Fraction]


def write_range(hands: HandRange, deck: Deck) -> str:
    """Starting hands that are whole and of one weight go in spans, and other hands one by one.

    >>> kings = HandRange.of({(44, 45): Fraction(1), (44, 46): Fraction(1, 4)}, size=2)
    >>> write_range(kings, Deck.build("23456789TJQKA"))
    'KhKc:0.25,KdKc'
    """
    left = dict(hands.items())
    parts = []
    for line in _lines(deck) if hands.size == 2 else ():
        weights = {square: _one_weight(square_hands(square, deck), left) for square in line}
        for weight, run in groupby(line, weights.get):
            if weight is None:
                continue
            squares = list(run)
            parts.append(with_weight(_span(squares, deck), weight))
            for square in squares:
                for hand in square_hands(square, deck):
                    del left[hand]
    for hand in sorted(left, key=lambda cards: cards[::-1], reverse=True):
        parts.append(with_weight(_cards(hand[::-1], deck), left[hand]))
    return ",".join(parts)


def write_extent(extent: Extent, noun: str = "hand") -> str:
    """Where every hand weighs 1, the total weight is the number of hands."""
    hands = counted(extent.hands, noun)
    if extent.weight == extent.hands:
        return hands
    return f"{hands}, total weight {decimal(extent.weight)}"


def with_weight(text: str, weight: Fraction) -> str:
    written = decimal(weight)
    return text if written == "1" else f"{text}:{written}"


@lru_cache(maxsize=4096)
def _decimal(numerator: int, denominator: int) -> str:
    return f"{_DECIMALS.divide(numerator, denominator):,f}"


def decimal(number: Fraction) -> str:
    """In full, since a weight that was read is a decimal that ends."""
    return _decimal(*number.as_integer_ratio())


def square_hands(square: StartingHand, deck: Deck) -> set[tuple[int, ...]]:
    """The hands of one square of the grid, each with its cards in rising order."""
    pairs = card_pairs(square, deck)
    return {(min(a, b), max(a, b)) for a, b in pairs if a != b or deck.copies[a] > 1}


def _lines(deck: Deck) -> Iterator[list[StartingHand]]:
    """The squares that a span can run along, best first."""
    ranks = range(len(deck.ranks), 0, -1)
    yield [StartingHand(rank, rank, None) for rank in ranks]
    for suited in (True, False):
        for high in ranks:
            yield [StartingHand(high, low, suited) for low in ranks if low < high]


def _one_weight(hands: set[tuple[int, ...]], weights: Weights) -> Fraction | None:
    found = {weights.get(hand) for hand in hands}
    return found.pop() if len(found) == 1 else None


def _span(squares: Sequence[StartingHand], deck: Deck) -> str:
    first, last = spell_hand(squares[0], deck), spell_hand(squares[-1], deck)
    return first if first == last else f"{first}-{last}"


def _cards(hand: Sequence[int], deck: Deck) -> str:
    return "".join(deck.cards[card].name for card in hand)
