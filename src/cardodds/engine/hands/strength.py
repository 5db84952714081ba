"""Tables of a scorer's strengths, looked up by a key that is a sum over the cards."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from cardodds.engine.graph.multisets import MultisetIndex, multiset_index
from cardodds.engine.graph.nodes import Array
from cardodds.engine.hands.scoring import Scorer, greatest
from cardodds.language.values import CATEGORY_UNIT


def _bounds(scorer: Scorer) -> tuple[int, int]:
    return 0, len(scorer.ranking.categories) * CATEGORY_UNIT - 1


@dataclass(frozen=True)
class Strength:
    """The best hand from up to `cards` cards, from their key."""

    scorer: Scorer
    cards: int

    @property
    def bounds(self) -> tuple[int, int]:
        return _bounds(self.scorer)

    @property
    def indexes(self) -> list[MultisetIndex]:
        return [self.index]

    @property
    def use(self) -> tuple[int]:
        """The cards that make a hand."""
        return (self.scorer.ranking.cards,)

    @property
    def index(self) -> MultisetIndex:
        return multiset_index(self.scorer.sizes, self.cards)

    @property
    def cost(self) -> float:
        if not self.index.is_listed:
            return 300
        return 1 if self.index.is_direct else 3

    def __call__(self, keys: Array) -> Array:
        index = self.index
        if not index.is_listed:
            return self.scorer.strength(index.decode(keys)).reshape(keys.shape)
        return strength_table(self).take(index.rows(keys), mode="clip")


@lru_cache(maxsize=16)
def strength_table(strength: Strength) -> Array:
    strengths = strength.scorer.strength(strength.index.listed())
    return strength.index.table(strengths.astype(np.int32))


@dataclass(frozen=True)
class SplitStrength:
    """The best hand made of `use[0]` cards of a hand and `use[1]` of a board, from their keys."""

    scorer: Scorer
    cards: tuple[int, int]
    use: tuple[int, int]
    cost = 8

    @property
    def bounds(self) -> tuple[int, int]:
        return _bounds(self.scorer)

    @property
    def indexes(self) -> list[MultisetIndex]:
        return [multiset_index(self.scorer.sizes, cards) for cards in self.cards]

    def __call__(self, hand: Array, board: Array) -> Array:
        picks, best = _split_tables(self)
        hands, boards = self.indexes
        hand, board = hands.rows(hand), boards.rows(board)
        options = (best.take(pick.take(hand, mode="clip") + board, mode="clip") for pick in picks)
        return greatest(options)


@lru_cache(maxsize=8)
def _split_tables(split: SplitStrength) -> tuple[Array, Array]:
    """Each hand's possible picks, as offsets into the best strength of each pick on each board."""
    whole = Strength(split.scorer, sum(split.use))
    hands, boards = split.indexes
    hand_keys, picks = _picks(hands, split.use[0], whole.index)
    board_keys, board_picks = _picks(boards, split.use[1], whole.index)
    together = whole(hand_keys[:, None] + board_keys)
    best = boards.table(greatest(together[:, pick] for pick in board_picks))
    return hands.table(picks * best.shape[1]), best.ravel()


def _picks(index: MultisetIndex, use: int, whole: MultisetIndex) -> tuple[Array, Array]:
    """The keys of all picks of `use` cards, and which of them each selection offers."""
    # A selection's n-th card is of the first class at which its running count passes n.
    passed = np.cumsum(index.listed(), axis=0)
    weights = np.array([*whole.weights, 0])
    cards = [weights[(passed <= place).sum(axis=0)] for place in range(max(index.most, 1))]
    offered = np.array([sum(pick) for pick in combinations(cards, min(use, len(cards)))])
    keys, picks = np.unique(offered, return_inverse=True)
    return keys, picks.reshape(offered.shape)
