"""Lower the built-ins that read cards. Each asks for the coarsest views that decide it."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import combinations

from cardodds.cards.deck import CardSet, Deck
from cardodds.cards.ranges import HandRange, StartingHand, card_pairs
from cardodds.engine.graph.algebra import (
    NO,
    at_least,
    ladder,
    least,
    linear,
    lookup,
    most,
    negate,
    total,
)
from cardodds.engine.graph.measures import (
    Cards,
    Membership,
    Weights,
    combine,
    either,
    fixed,
    only,
)
from cardodds.engine.graph.nodes import Node
from cardodds.engine.hands import tables
from cardodds.engine.hands.listed import RangeWeight, pair_weights
from cardodds.engine.hands.showdowns import Showdowns
from cardodds.language import values

_SEQUENCES = {
    "run": tables.Sequence.RUN,
    "straight_ranks": tables.Sequence.STRAIGHT_RANKS,
    "open_ended": tables.Sequence.OPEN_ENDED,
}


class Hands(Showdowns):
    """The built-ins of one game."""

    def read(self, function: str, cards: Cards) -> Node:
        """A built-in that takes cards alone."""
        deck = self.deck
        if function == "ranks":
            return self.measure(cards, _rank_digits(deck))
        if function == "cards":
            return self.measure(cards, _card_digits(deck))
        if function == "starting_hand":
            return self._starting_hand(cards)
        if function in ("pattern", "shape"):
            return self._groups(cards, deck.of_suit if function == "shape" else deck.of_rank[1:])
        present = [at_least(self.count(cards, rank), 1) for rank in deck.of_rank[1:]]
        if function == "distinct":
            return linear(((1, rank) for rank in present), 0, (0, self.most(cards)))
        straight = self.poker.rankings[0].cards
        table = tables.OfRanks(_SEQUENCES[function], len(deck.ranks), self.poker.ace_low, straight)
        return lookup(table, linear((1 << i, rank) for i, rank in enumerate(present)))

    def _starting_hand(self, cards: Cards) -> Node:
        suited = most(at_least(self.count(cards, suit), 2) for suit in self.deck.of_suit)
        if max(self.deck.copies) > 1:
            # Two copies of one card are a pair, and a pair is never called suited.
            suited = least([suited, at_least(self.read("distinct", cards), 2)])
        return linear([(2, self.read("ranks", cards)), (1, suited)])

    def _groups(self, cards: Cards, groups: tuple[CardSet, ...]) -> Node:
        counts = [self.count(cards, group) for group in groups]
        sizes = range(max(count.high for count in counts) + 1)
        table = tables.Listed(tuple(values.groups_code([size], len(groups)) for size in sizes))
        return total(lookup(table, count) for count in counts)

    def nth(self, cards: Cards, n: int) -> Node:
        """The n-th highest rank is at least r if n cards are. An `n` of -1 asks for the lowest."""
        ranks = self.deck.of_rank[1:]
        if n > 0:
            from_each_up = (self.count(cards, sum(ranks[i:])) for i in range(len(ranks)))
            return ladder([at_least(count, n) for count in from_each_up])
        some = at_least(self.count(cards, sum(ranks)), 1)
        below = (at_least(self.count(cards, sum(ranks[:i])), 1) for i in range(len(ranks)))
        return ladder([least([some, negate(lower)]) for lower in below])

    def has(self, cards: Cards, items: Iterable[Membership]) -> Node:
        """By Hall's theorem: every union of items holds as many cards as the items within it."""
        wanted = Counter(items)
        tests = []
        for union, count in _unions(wanted).items():
            held = self.count(only(cards, union), self.deck.everything)
            tests.append(at_least(held, count))
        return least(tests)

    def in_range(self, cards: Cards, hands: frozenset[StartingHand]) -> Node:
        if self.most(cards) == 2 and self.whole_zones(cards):
            weights, table = _range_table(hands, self.deck)
            return lookup(table, self.measure(cards, weights))
        # Among more than two cards, a sum no longer tells which two are held.
        pairs: list[tuple[CardSet, CardSet]] = []
        for hand in hands:
            if hand.suited is None:
                pairs.append((self.deck.of_rank[hand.high], self.deck.of_rank[hand.low]))
            else:
                pairs += [(1 << a, 1 << b) for a, b in card_pairs(hand, self.deck)]
        return most(self.has(cards, map(fixed, pair)) for pair in pairs)

    def subsets(self, cards: Cards, total: int, scores: tuple[tuple[CardSet, int], ...]) -> Node:
        """How many sets of the cards that score add up to the total."""
        kinds = range(len(self.deck.cards))
        worth = [sum(points for scoring, points in scores if scoring >> c & 1) for c in kinds]
        worths = tuple(sorted(set(worth) - {0}))
        sizes = (sum(self.deck.copies[c] for c in kinds if worth[c] == each) for each in worths)
        table = tables.Subsets(worths, tuple(sizes), self.most(cards), total)
        digit_of = dict(zip(worths, table.index.weights, strict=True))
        return lookup(table, self.measure(cards, tuple(digit_of.get(each, 0) for each in worth)))

    def in_list(self, cards: Cards, hands: HandRange, as_test: bool = True) -> Node:
        """Whether a whole hand is in a listed range, or else its weight there."""
        if not len(hands):
            return NO
        table = RangeWeight(hands, self.deck, as_test)
        return lookup(table, self.measure(cards, table.listing.card_weights))


def _unions(wanted: Counter[Membership]) -> dict[Membership, int]:
    """The unions of overlapping items, and how many items each must supply."""
    reach = {item: sum(cards for _, cards in item) for item in wanted}
    sure = {item for item in wanted if item == fixed(reach[item])}
    unions = {}
    found = {reach[item] for item in sure}
    waiting = list(found)
    while waiting:
        cards = waiting.pop()
        unions[fixed(cards)] = sum(wanted[item] for item in sure if not reach[item] & ~cards)
        wider = {cards | reach[item] for item in sure if reach[item] & cards} - found
        found |= wider
        waiting += wider
    if len(sure) == len(wanted):
        return unions
    # An item that depends on the deal may overlap any other, so take every subset.
    for size in range(1, len(wanted) + 1):
        for subset in combinations(wanted, size):
            union = reduce(lambda a, b: combine(a, b, either), subset)
            unions[union] = max(unions.get(union, 0), sum(wanted[item] for item in subset))
    return unions


@lru_cache(maxsize=16)
def _rank_digits(deck: Deck) -> Weights:
    return tuple(values.ranks_code([card.rank], deck) for card in deck.cards)


@lru_cache(maxsize=16)
def _card_digits(deck: Deck) -> Weights:
    return tuple(values.cards_code([card], deck) for card in range(len(deck.cards)))


@lru_cache(maxsize=64)
def _range_table(hands: frozenset[StartingHand], deck: Deck) -> tuple[Weights, tables.InRange]:
    """Weights whose sum tells the classes of two cards, and the sums that are in the range."""
    used = {rank for hand in hands for rank in hand[:2]}
    by_suit = {rank for hand in hands if hand.suited is not None for rank in hand[:2]}
    classes = [
        (card.rank if card.rank in used else 0, card.suit if card.rank in by_suit else 0)
        for card in deck.cards
    ]
    number = {name: i for i, name in enumerate(sorted(set(classes)))}
    weights = pair_weights([number[name] for name in classes])
    keys = {weights[a] + weights[b] for hand in hands for a, b in card_pairs(hand, deck)}
    return weights, tables.InRange(frozenset(keys))
