"""Hands of actual cards, as masks, for the shortcuts that treat every suit alike."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from cardodds.cards.deck import CardSet, Deck, members
from cardodds.engine.count.shortcuts.folding import swapped_cards
from cardodds.engine.graph.nodes import Array
from cardodds.engine.graph.suit_orders import MOST_KINDS, cards_of, in_suit_order
from cardodds.engine.plays.layouts import Layouts


def suits_are_alike(layouts: Layouts, number: int, deck: Deck) -> bool:
    """Whether the deck fits a mask, and from an operation on, no suit differs from another."""
    if len(deck.suits) < 2 or deck.size > MOST_KINDS or deck.copies[0] > 1:
        return False
    swaps = (swapped_cards(deck, a, b) for a, b in pairwise(range(len(deck.suits))))
    return all(layouts.survives(number, layouts.at(number), image) for image in swaps)


class Masks:
    """Each suit has a run of bits, and cards with no suit come last. `kinds` has each bit's."""

    def __init__(self, deck: Deck) -> None:
        self._ranks, self._suits = len(deck.ranks), len(deck.suits)
        self.kinds = [card for suit in deck.of_suit for card in members(suit)]
        for card in members(deck.everything & ~sum(deck.of_suit)):
            self.kinds += [card] * deck.copies[card]

    def _bits(self, cards: CardSet) -> list[int]:
        return [1 << bit for bit, kind in enumerate(self.kinds) if cards >> kind & 1]

    def of_counts(self, counts: Array, classes: tuple[CardSet, ...]) -> Array:
        """Any cards of a class will do, so its first are taken."""
        masks = np.zeros(len(counts), np.int64)
        for held, cards in zip(counts.T, classes, strict=True):
            masks |= np.cumsum([0, *self._bits(cards)])[held]
        return masks

    def counts(self, masks: Array, classes: tuple[CardSet, ...]) -> Array:
        wanted = np.array([sum(self._bits(cards)) for cards in classes])
        counts: Array = np.bitwise_count(masks[:, None] & wanted).view(np.int8)
        return counts

    def sizes(self, classes: tuple[CardSet, ...]) -> Array:
        return np.array([len(self._bits(cards)) for cards in classes])

    def in_order(self, masks: Array) -> Array:
        """The same hands with their suits sorted, so that hands alike but for suits are equal."""
        width = self._ranks
        suits = [
            (masks >> width * i).astype(np.int16) & (1 << width) - 1 for i in range(self._suits)
        ]
        for last in range(self._suits - 1, 0, -1):
            for i in range(last):
                suits[i : i + 2] = np.minimum(*suits[i : i + 2]), np.maximum(*suits[i : i + 2])
        result = masks >> width * self._suits
        for suit in suits:
            result = (result << width) | suit
        return result

    @lru_cache(maxsize=8)  # noqa: B019
    def listed(self, size: int) -> tuple[Array, Array]:
        """Every hand of this size that is `in_order`, sorted, and how many each stands for."""
        run = (1 << self._ranks) - 1
        suits = tuple(run << self._ranks * suit for suit in range(self._suits))
        suitless = (1 << len(self.kinds)) - 1 - sum(suits)
        masks, weights = in_suit_order((suits, (suitless,)), size)
        masks = self.in_order(masks)
        order = masks.argsort()
        return masks[order], weights[order]

    def places(self, masks: Array, size: int) -> Array:
        """Where each hand is `listed`."""
        return np.searchsorted(self.listed(size)[0], self.in_order(masks))

    def sums_containing(self, values: Array, size: int) -> list[Array]:
        """From a row of values for each listed hand of this size: for each listed set of 0, 1, ...
        cards, their sum over all the hands that contain it."""
        sums = [values]
        for smaller in reversed(range(size)):
            masks, weights = self.listed(smaller + 1)
            _, own_weights = self.listed(smaller)
            weighted = sums[0] * weights[:, None]
            total = np.zeros((len(own_weights), values.shape[1]), values.dtype)
            for bit in cards_of(masks, smaller + 1):
                places = self.places(masks ^ (1 << bit), smaller)
                for column, added in zip(total.T, weighted.T, strict=True):
                    np.add.at(column, places, added)
            # A hand is reached through each of its cards that the set lacks.
            sums.insert(0, total // (own_weights[:, None] * (size - smaller)))
        return sums


masks_of = lru_cache(maxsize=2)(Masks)
