"""Lower `strength`, `category` and `lead`, by whichever ranking the game has picked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from cardodds.cards.deck import CardSet, Deck, members
from cardodds.cards.game import Game
from cardodds.cards.rankings import Ace, Ranking
from cardodds.engine.graph.algebra import at_least, linear, lookup, most
from cardodds.engine.graph.measures import Cards, Ruler, Weights
from cardodds.engine.graph.nodes import Node
from cardodds.engine.hands import tables, unlike
from cardodds.engine.hands.scoring import Scorer
from cardodds.engine.hands.strength import SplitStrength, Strength
from cardodds.errors import LimitError
from cardodds.language import values

_SPLIT_CARDS = 6


class Showdowns(Ruler):
    """`parts` are always cards, or a hand and a board where the game takes so many from each."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.poker = game.poker
        self._live = game.live

    def live(self, cards: CardSet) -> int:
        return sum(self._live[card] for card in members(cards))

    def strength(self, ranking: Ranking, parts: Sequence[Cards]) -> Node:
        """The greater wins, whichever way the ranking runs."""
        if len(parts) == 2 and max(map(self.most, parts)) > _SPLIT_CARDS:
            raise LimitError(f"a hand and a board may have up to {_SPLIT_CARDS} cards each")
        if ranking.unlike:
            return self._unlike(ranking, parts)
        if ranking.low and (ranking.has_straights or ranking.has_flushes):
            return self._worst_high(ranking, parts)
        options = [self._within(ranking, parts, self.deck.everything)]
        if ranking.has_flushes and sum(map(self.most, parts)) >= ranking.cards:
            options += [self._within(ranking, parts, suit, True) for suit in self.deck.of_suit]
        return most(options)

    def table(self, ranking: Ranking, sizes: list[int], one_suit: bool) -> Strength | SplitStrength:
        scorer = _scorer(self.deck, ranking, self.poker.wild, one_suit)
        if len(sizes) == 2 and self.poker.use:
            return SplitStrength(scorer, (sizes[0], sizes[1]), self.poker.use)
        return Strength(scorer, sum(sizes))

    def key(self, cards: Cards, ranking: Ranking, within: CardSet, digits: Weights) -> Node:
        """The cards that are `within` a set, as a digit for each rank."""
        return self.measure(
            cards, _key_weights(self.deck, ranking, self.poker.wild, within, digits)
        )

    def _within(
        self, ranking: Ranking, parts: Sequence[Cards], within: CardSet, one_suit: bool = False
    ) -> Node:
        table = self.table(ranking, [self.most(cards) for cards in parts], one_suit)
        keyed = zip(parts, table.indexes, strict=True)
        keys = (self.key(cards, ranking, within, index.weights) for cards, index in keyed)
        return lookup(table, *keys)

    def _worst_high(self, ranking: Ranking, parts: Sequence[Cards]) -> Node:
        """With a choice of cards, avoiding a flush would need more than any view tells."""
        if len(parts) > 1 or self.most(parts[0]) > ranking.cards or self.poker.wild:
            raise LimitError(
                f"a low in which straights or flushes count is read from {ranking.cards} cards "
                "at most, none of them wild"
            )
        high = self.strength(replace(ranking, low=False), parts)
        return linear([(-1, high)], len(ranking.order) * values.CATEGORY_UNIT - 1)

    def _unlike(self, ranking: Ranking, parts: Sequence[Cards]) -> Node:
        deck = self.deck
        if len(parts) > 1 or self.poker.wild or len(deck.suits) > unlike.MOST_SUITS:
            raise LimitError(
                f"a hand of unlike cards is read from a deck of up to {unlike.MOST_SUITS} suits, "
                "with no wild cards and no rule for the board"
            )
        line = ranking.rank_line(len(deck.ranks))
        in_order = [deck.card(rank, suit) for rank in line for suit in range(len(deck.suits))]
        bits = {card: 1 << place for place, card in enumerate(in_order)}
        if max(deck.copies) == 1:
            held = self.measure(parts[0], tuple(bits.get(c, 0) for c in range(len(deck.cards))))
        else:
            # Two copies of a card would carry into the next bit of a sum.
            held = linear(
                (bit, at_least(self.count(parts[0], 1 << c), 1)) for c, bit in bits.items()
            )
        return lookup(unlike.Unlike(len(line), len(deck.suits), ranking.cards), held)

    def category(self, strength: Node) -> Node:
        kinds = len(self.poker.order)
        return lookup(tables.Digit(values.CATEGORY_UNIT, kinds, (0, kinds - 1)), strength)

    def lead(self, strength: Node) -> Node:
        ranking = self.poker.rankings[0]
        digits = 1 << values.RANK_BITS
        if not ranking.low and ranking.ace is not Ace.LOW:
            bounds = (0, len(self.deck.ranks))
            return lookup(tables.Digit(values.LEAD_UNIT, digits, bounds), strength)
        digit = lookup(tables.Digit(values.LEAD_UNIT, digits, (0, digits - 1)), strength)
        ranks = tuple(values.rank_of(each, ranking, self.deck) for each in range(digits))
        return lookup(tables.Listed(ranks), digit)


@lru_cache(maxsize=32)
def _scorer(deck: Deck, ranking: Ranking, wild: CardSet, one_suit: bool) -> Scorer:
    groups = deck.of_suit if one_suit else (deck.everything,)
    ranks = (deck.of_rank[rank] & ~wild for rank in ranking.rank_line(len(deck.ranks)))
    sizes = [max(deck.count(rank & group) for group in groups) for rank in ranks]
    return Scorer(ranking, (*sizes, deck.count(wild)), one_suit)


@lru_cache(maxsize=128)
def _key_weights(
    deck: Deck, ranking: Ranking, wild: CardSet, within: CardSet, digits: Weights
) -> Weights:
    """A wild card counts in the last digit, in every suit, and as no rank of its own."""
    digit_of = dict(zip(ranking.rank_line(len(deck.ranks)), digits, strict=False))
    weights = [0] * len(deck.cards)
    for card in members(within & sum(deck.of_rank)):
        weights[card] = digit_of[deck.cards[card].rank]
    for card in members(wild):
        weights[card] = digits[-1]
    return tuple(weights)
