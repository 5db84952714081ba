"""Simple players for dealt logs. They matter because what they do depends on their cards."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from cardodds.cards.deck import members
from cardodds.cards.game import Game
from cardodds.logs.deals import UNSEEN, Cards, Layout, Mask

_TRUMP_AND_QUEENS_TO_PICK = 5
_GOOD_HANDS = 0.3
_PLAYS_A_GOOD_HAND = 0.7
_PLAYS_A_POOR_HAND = 0.15
_BIG_BLIND_DEFENDS = 0.5
_STAYS_WITH_NOTHING = 0.35
_STAYS_WITH_A_PAIR = 0.9


def ranks_of(cards: Cards, game: Game) -> Cards:
    return np.array([card.rank for card in game.deck.cards], np.int16)[cards]


def hands_of(decks: Cards, layout: Layout) -> Cards:
    """(deal, seat, card)."""
    size = layout.game.seats.cards[0]
    return decks[:, : layout.players * size].reshape(len(decks), layout.players, size)


def pairs_with(hands: Cards, board: Cards, game: Game) -> Mask:
    """(deal, seat): whether a card of the hand has the rank of one on the board."""
    held, shared = ranks_of(hands, game), ranks_of(board, game)
    return np.asarray((held[..., None] == shared[:, None, None, :]).any(axis=(2, 3)))


def can_all_pass(game: Game) -> bool:
    """Whether this is a game like Sheepshead, where someone picks the blind or nobody does."""
    return "trump" in game.sets and "blind" in game.zones and "Q" in game.deck.ranks


def all_pass(decks: Cards, layout: Layout) -> Mask:
    """The deals in which no hand is worth picking on, a queen counting as two trump."""
    deck = layout.game.deck
    worth = np.zeros(len(deck.cards), np.int8)
    worth[list(members(layout.game.sets["trump"]))] += 1
    worth[list(members(deck.of_rank[deck.ranks.index("Q") + 1]))] += 1
    best = worth[hands_of(decks, layout)].sum(axis=2).max(axis=1)
    return np.asarray(best < _TRUMP_AND_QUEENS_TO_PICK)


def seen_by_hero(rng: Generator, decks: Cards, layout: Layout) -> Cards:
    """The deals as the first seat logs them: its own cards, the streets reached and a showdown."""
    hands = hands_of(decks, layout)
    seen = np.full_like(decks, UNSEEN)
    staying = rng.random(hands.shape[:2]) < _chance_to_play(hands, layout.game)
    # The big blind is in already, and so defends with much more.
    deals = np.arange(len(decks))
    staying[deals, deals % layout.players] |= rng.random(len(decks)) < _BIG_BLIND_DEFENDS
    paired = np.zeros_like(staying)
    for street in layout.streets:
        staying &= _contested(staying)
        columns = layout.zones[street]
        seen[:, columns] = np.where(staying.any(axis=1, keepdims=True), decks[:, columns], UNSEEN)
        paired |= pairs_with(hands, decks[:, columns], layout.game)
        chance = np.where(paired, _STAYS_WITH_A_PAIR, _STAYS_WITH_NOTHING)
        staying &= rng.random(staying.shape) < chance
    staying &= _contested(staying)
    staying[:, 0] = True  # The hero's own cards are seen even when folded.
    shown = np.where(staying[..., None], hands, UNSEEN).reshape(len(decks), -1)
    seen[:, : shown.shape[1]] = shown
    return seen


def _contested(staying: Mask) -> Mask:
    """(deal, 1): whether two players are left. With fewer, the hand is over."""
    return np.asarray(staying.sum(axis=1, keepdims=True) >= 2)


def _chance_to_play(hands: Cards, game: Game) -> NDArray[np.float64]:
    """Pairs and high cards are mostly played, and the rest mostly folded."""
    ranks = np.sort(ranks_of(hands, game), axis=2)
    pair = (np.diff(ranks, axis=2) == 0).any(axis=2)
    # The highest card counts twice.
    worth = ranks.sum(axis=2) + ranks[..., -1] + np.where(pair, len(game.deck.ranks), 0)
    good = worth > np.quantile(worth, 1 - _GOOD_HANDS)
    return np.where(good, _PLAYS_A_GOOD_HAND, _PLAYS_A_POOR_HAND)
