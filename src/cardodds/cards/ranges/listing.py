"""List the hands that match a pattern, by testing every hand of the deck at once.

A hand's key has a byte for each of its cards, lowest first, so sets of hands are arrays of numbers.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds import limits
from cardodds.cards.deck import CardSet, Deck, members
from cardodds.errors import LimitError

Keys = NDArray[np.int64]
Hands = NDArray[np.uint8]
Mask = NDArray[np.bool_]


class Slot(NamedTuple):
    """One card of a pattern, from `cards`.

    Slots with the same variable share that rank or suit, and those with different ones do not.
    Slots with the same `unpaired` number above 0 all differ in rank.
    """

    cards: CardSet
    rank_variable: str = ""
    suit_variable: str = ""
    unpaired: int = 0


def key_of(cards: Iterable[int]) -> int:
    return int.from_bytes(sorted(cards))


def keys_of(hands: Hands) -> Keys:
    keys = np.zeros(len(hands), np.int64)
    for column in hands.T:
        keys = keys << 8 | column
    return keys


def hands_of(keys: Keys, size: int) -> Hands:
    in_bytes = keys.astype(">i8").view(np.uint8).reshape(-1, 8)
    return np.ascontiguousarray(in_bytes[:, -size:])


def can_be_dealt(hands: Hands, supply: Sequence[int]) -> Mask:
    """Which hands hold no card more often than `supply` has it."""
    copies = np.array(supply, np.int16)
    fits = np.ones(len(hands), bool)
    for place, card in enumerate(hands.T):
        times = sum(card == later for later in hands.T[place:])
        fits &= times <= copies[card]
    return fits


def pattern_keys(sets: Sequence[CardSet], deck: Deck) -> Sequence[int] | Keys:
    """The hands with a card from each set. The deck may not have enough cards for some."""
    if len(sets) <= 2 or all(cards.bit_count() == 1 for cards in sets):
        return list({key_of(cards) for cards in product(*map(members, sets))})
    found = matching([Slot(cards) for cards in sets], deck, len(sets))
    return keys_of(every_hand(deck, len(sets))[found])


def check_search(deck: Deck, size: int, patterns: int) -> None:
    """Refuse to test so many patterns against every hand."""
    repeats = size - 1 if max(deck.copies) > 1 else 0
    hands = comb(len(deck.cards) + repeats, size)
    if hands > limits.SEARCHED_HANDS:
        raise LimitError(
            f"this range has to be picked out of all {hands:,} hands of {size} cards, "
            f"and the limit is {limits.SEARCHED_HANDS:,}",
            hint="Write plain patterns such as AAxxxx, with no weights, no ! and no --syntax.",
        )
    most = limits.SEARCHED_HANDS_TIMES_PATTERNS // max(hands, 1)
    if patterns > most:
        raise LimitError(f"a range of {size}-card hands may have {most:,} patterns")


@lru_cache(maxsize=4)
def every_hand(deck: Deck, size: int) -> Hands:
    """A row for each hand, its cards in rising order."""
    cards = np.arange(len(deck.cards), dtype=np.uint8)
    may_follow = np.less_equal if max(deck.copies) > 1 else np.less
    hands = cards[:, None]
    for _ in range(size - 1):
        rows, added = np.nonzero(may_follow(hands[:, -1:], cards))
        hands = np.column_stack([hands[rows], cards[added]])
    return np.asfortranarray(hands)


def matching(slots: Sequence[Slot], deck: Deck, size: int) -> Mask:
    """Which rows of `every_hand` have a different card for each slot."""
    hands = every_hand(deck, size)
    # The narrowest slot goes first, since it leaves the fewest hands for the others.
    wanted = [slot for slot in slots if slot != Slot(deck.everything)]
    wanted.sort(key=lambda slot: (slot.cards.bit_count(), slot))
    search = _Search(wanted, deck, len(hands))
    search.fill(np.arange(len(hands), dtype=np.int32), hands.T, ())
    return search.found


class _Search:
    """Tries each way to give the slots the places of a hand, dropping hands as they fail."""

    def __init__(self, slots: Sequence[Slot], deck: Deck, hands: int) -> None:
        self.found = np.zeros(hands, bool)
        self._slots = slots
        self._suits = len(deck.suits)
        cards = range(len(deck.cards))
        self._allowed = [
            np.array([slot.cards >> card & 1 for card in cards], bool) for slot in slots
        ]

    def fill(self, rows: NDArray[np.int32], columns: Hands, used: tuple[int, ...]) -> None:
        """`used` has the place of each slot so far, and `columns` the cards of these rows."""
        depth = len(used)
        if depth == len(self._slots):
            self.found[rows] = True
            return
        slot = self._slots[depth]
        # Like slots need be tried in one order only.
        first = used[-1] + 1 if used and slot == self._slots[depth - 1] else 0
        for place in range(first, len(columns)):
            if place in used:
                continue
            fits = self._allowed[depth].take(columns[place])
            for earlier, its_place in zip(self._slots, used, strict=False):
                self._relate(fits, slot, columns[place], earlier, columns[its_place])
            kept = np.flatnonzero(fits)
            if len(kept):
                self.fill(rows[kept], columns.take(kept, axis=1), (*used, place))

    def _relate(self, fits: Mask, one: Slot, cards: Hands, other: Slot, others: Hands) -> None:
        """Clear `fits` where two slots' cards break the rule between them."""
        suits = self._suits
        if one.rank_variable and other.rank_variable:
            same_rank = cards // suits == others // suits
            fits &= same_rank == (one.rank_variable == other.rank_variable)
        if one.suit_variable and other.suit_variable:
            same_suit = cards % suits == others % suits
            fits &= same_suit == (one.suit_variable == other.suit_variable)
        if one.unpaired and one.unpaired == other.unpaired:
            fits &= cards // suits != others // suits
