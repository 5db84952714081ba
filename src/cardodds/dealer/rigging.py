"""Faults planted on purpose in an otherwise fair deal."""

from collections.abc import Callable
from math import perm

import numpy as np
from numpy.random import Generator

from cardodds.dealer.players import all_pass, hands_of, pairs_with, ranks_of
from cardodds.logs.deals import Cards, Layout, Mask

_BLITZES = (("Qc", "Qs"), ("Qh", "Qd"))
# Some hands can never be paired, as when two players hold all four aces.
_MOST_REDRAWS = 1000


def _redraw(
    rng: Generator, decks: Cards, picked: Mask, first: int, wanted: Callable[[Cards], Mask]
) -> None:
    """Reshuffle the picked decks, from place `first` on, until each is as wanted."""
    rows = np.flatnonzero(picked)
    for _ in range(_MOST_REDRAWS):
        rows = rows[~wanted(decks[rows])]
        if not len(rows):
            break
        decks[rows, first:] = rng.permuted(decks[rows, first:], axis=1)


def premium(rng: Generator, decks: Cards, layout: Layout, rate: float) -> None:
    """In `rate` of the deals, the first seat gets QQ+ or AK."""
    ace = len(layout.game.deck.ranks)
    king, queen = ace - 1, ace - 2

    def is_premium(decks: Cards) -> Mask:
        low, high = np.sort(ranks_of(decks[:, :2], layout.game), axis=1).T
        return np.asarray((low >= king) | ((low == queen) & (high == queen)))

    _redraw(rng, decks, rng.random(len(decks)) < rate, 0, is_premium)


def action_flops(rng: Generator, decks: Cards, layout: Layout, rate: float) -> None:
    """`rate` of the flops are redrawn until they pair two players."""
    flop = layout.zones["flop"]

    def pairs_two(decks: Cards) -> Mask:
        paired = pairs_with(hands_of(decks, layout), decks[:, flop], layout.game)
        return np.asarray(paired.sum(axis=1) >= 2)

    _redraw(rng, decks, rng.random(len(decks)) < rate, flop.start, pairs_two)


def blitzes(rng: Generator, decks: Cards, layout: Layout, rate: float, passed: bool) -> None:
    """After an all-pass deal, a blitz is likelier by `rate` of its chance.

    `passed` says whether all passed in the deal before the first of these.
    """
    index = layout.game.deck.index

    def has_blitz(decks: Cards) -> Mask:
        hands = hands_of(decks, layout)
        held = [np.isin(hands, [index[a], index[b]]).sum(axis=2) == 2 for a, b in _BLITZES]
        return np.asarray(np.any(held, axis=(0, 2)))

    chance = _blitz_chance(layout)
    rigged = decks.copy()
    # Only a deal with no blitz gains one, so more than `rate * chance` of them must be picked.
    picked = rng.random(len(decks)) < rate * chance / (1 - chance)
    _redraw(rng, rigged, picked, 0, has_blitz)
    # Each deal now has a fair and a rigged version, and the deal before it says which is used.
    outcomes = zip(all_pass(decks, layout).tolist(), all_pass(rigged, layout).tolist(), strict=True)
    after_pass = np.zeros(len(decks), np.bool_)
    for row, (if_fair, if_rigged) in enumerate(outcomes):
        after_pass[row] = passed
        passed = if_rigged if passed else if_fair
    decks[after_pass] = rigged[after_pass]


def _blitz_chance(layout: Layout) -> float:
    """The chance that some hand has both black queens, or some hand both red ones."""
    seats, held, size = layout.players, layout.game.seats.cards[0], layout.game.deck.size
    one = seats * perm(held, 2) / perm(size, 2)
    both = seats * (perm(held, 4) + (seats - 1) * perm(held, 2) ** 2) / perm(size, 4)
    return 2 * one - both
