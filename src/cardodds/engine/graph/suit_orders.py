"""List hands as masks, a bit for each card, taking one of all that differ only in alike suits."""

from functools import lru_cache
from itertools import combinations
from math import factorial

import numpy as np

from cardodds.cards.deck import CardSet, members
from cardodds.engine.graph.nodes import Array

MOST_KINDS = 62
"""A set of cards is one word."""

Suits = tuple[tuple[CardSet, ...], ...]
"""The live cards of each suit, in groups of suits that the question cannot tell apart."""


def cards_of(masks: Array, size: int) -> Array:
    """A row for each place in a pile, with the card that each mask has there."""
    cards = np.empty((size, len(masks)), np.intp)
    for row in cards:
        lowest = masks & -masks
        row[:] = np.bitwise_count(lowest - 1)
        masks = masks ^ lowest
    return cards


@lru_cache(maxsize=256)
def subsets(cards: CardSet, size: int) -> Array:
    bits = [1 << card for card in members(cards)]
    return np.fromiter(map(sum, combinations(bits, size)), np.int64)


@lru_cache(maxsize=8)
def in_suit_order(suits: Suits, size: int) -> tuple[Array, Array]:
    """Every pile of `size` cards whose alike suits come longest first, and its arrangements."""
    # For each number of cards: the piles so far that have it, and their weights.
    so_far = {0: (np.zeros(1, np.int64), np.ones(1, np.int64))}
    for position, alike in enumerate(suits, 1):
        totals = [size] if position == len(suits) else range(size + 1)
        own = [_of_alike(alike, cards) for cards in range(size + 1)]
        so_far = {
            total: _joined([_crossed(so_far[n], own[total - n]) for n in so_far if n <= total])
            for total in totals
        }
    return so_far[size]


def _crossed(first: tuple[Array, Array], second: tuple[Array, Array]) -> tuple[Array, Array]:
    return np.add.outer(first[0], second[0]).ravel(), np.outer(first[1], second[1]).ravel()


def _joined(parts: list[tuple[Array, Array]]) -> tuple[Array, Array]:
    masks, weights = zip(*parts, strict=True)
    return np.concatenate(masks), np.concatenate(weights)


@lru_cache(maxsize=256)
def _of_alike(alike: tuple[CardSet, ...], size: int) -> tuple[Array, Array]:
    """The piles drawn from suits that are all alike, each suit no better than the one before."""
    if len(alike) == 1:
        masks = subsets(alike[0], size)
        return masks, np.ones(len(masks), np.int64)
    parts = []
    for lengths in _shapes(size, len(alike), size):
        options = [subsets(suit, length) for suit, length in zip(alike, lengths, strict=True)]
        picks = np.indices([len(each) for each in options]).reshape(len(options), -1)
        masks = options[0][picks[0]]
        weights = np.full(len(masks), factorial(len(alike)))
        tied = np.ones(len(masks), np.int64)
        for i in range(1, len(alike)):
            masks = masks + options[i][picks[i]]
            same_length = lengths[i] == lengths[i - 1]
            tied = np.where(same_length & (picks[i] == picks[i - 1]), tied + 1, 1)
            weights = np.where(same_length & (picks[i] > picks[i - 1]), 0, weights // tied)
        parts.append((masks[weights > 0], weights[weights > 0]))
    return _joined(parts)


def _shapes(cards: int, suits: int, longest: int) -> list[tuple[int, ...]]:
    if not suits:
        return [] if cards else [()]
    lengths = range(min(cards, longest) + 1)
    return [(n, *rest) for n in lengths for rest in _shapes(cards - n, suits - 1, n)]
