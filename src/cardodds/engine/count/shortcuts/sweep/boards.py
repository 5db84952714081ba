"""List the ways to deal the piles that are not swept, with alike suits in order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardodds.engine.count.parts import Setting
from cardodds.engine.count.shortcuts.folding import alike_suits
from cardodds.engine.graph.nodes import Array, Zones
from cardodds.engine.graph.problem import Pile, Problem, Start
from cardodds.engine.graph.suit_orders import Suits, in_suit_order, subsets


class Boards(NamedTuple):
    """Each pile's cards in each board, a bit for each, and how many boards each stands for."""

    piles: dict[Zones, Array]
    weights: Array

    def pick(self, rows: slice | Array) -> "Boards":
        piles = {zones: masks[rows] for zones, masks in self.piles.items()}
        return Boards(piles, self.weights[rows])


def alike_live_suits(problem: Problem, start: Start, setting: Setting) -> Suits:
    deck = setting.deck
    live = deck.everything & ~sum(1 << card for _, card in start.cards)
    groups = [[suit] for suit in range(len(deck.suits))]
    if setting.switches.allow("suit_folding"):
        groups = alike_suits(problem, deck, [start])
    suitless = live & ~sum(deck.of_suit)
    suits = [tuple(deck.of_suit[suit] & live for suit in alike) for alike in groups]
    return (*suits, (suitless,)) if suitless else tuple(suits)


def list_boards(piles: Sequence[Pile], suits: Suits) -> Boards:
    """Only the first pile is put in order, which is enough to stand for every arrangement."""
    if not piles:
        return Boards({}, np.ones(1, np.int64))
    first, *others = piles
    masks, weights = in_suit_order(suits, first.size)
    boards = Boards({first.zones: masks}, weights)
    live = sum(cards for alike in suits for cards in alike)
    for pile in others:
        added = subsets(live, pile.size)
        rows, picks = np.nonzero(masks[:, None] & added == 0)
        boards = boards.pick(rows)
        boards.piles[pile.zones] = added[picks]
        masks = masks[rows] | added[picks]
    return boards
