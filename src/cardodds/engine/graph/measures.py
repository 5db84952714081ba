"""Groups of cards as the graph sees them: only through sums of a weight for each card."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from cardodds.cards.deck import CardSet, members
from cardodds.cards.game import Game
from cardodds.engine.graph import algebra
from cardodds.engine.graph.algebra import NO, YES, Term
from cardodds.engine.graph.nodes import FIRST_ZONE, UNNAMED, Node, Op, View, Zones, node

Membership = tuple[tuple[Node, CardSet], ...]
"""A set of cards that may depend on the deal: disjoint sets, each in it if its test holds."""

Cards = tuple[tuple[Zones, Membership], ...]
"""For each single pile, which of its cards belong."""

Weights = tuple[int, ...]


def fixed(cards: CardSet) -> Membership:
    return ((YES, cards),) if cards else ()


def combine(a: Membership, b: Membership, rule: Callable[[Node, Node], Node]) -> Membership:
    """The cards for which `rule` holds of being in `a` and being in `b`."""
    in_a = sum(cards for _, cards in a)
    in_b = sum(cards for _, cards in b)
    result: dict[Node, CardSet] = {}
    for test_a, cards_a in (*a, (NO, in_b & ~in_a)):
        for test_b, cards_b in (*b, (NO, in_a & ~in_b)):
            shared = cards_a & cards_b
            test = rule(test_a, test_b) if shared else NO
            if test is not NO:
                result[test] = result.get(test, 0) | shared
    return tuple(result.items())


def either(a: Node, b: Node) -> Node:
    # Most sets are fixed, so the usual cases skip the algebra.
    if a is NO:
        return b
    if b is NO:
        return a
    return algebra.most((a, b))


def both(a: Node, b: Node) -> Node:
    if a is YES or b is NO:
        return b
    if b is YES or a is NO:
        return a
    return algebra.least((a, b))


def combine_cards(a: Cards, b: Cards, rule: Callable[[Node, Node], Node]) -> Cards:
    first, second = dict(a), dict(b)
    piles = sorted({*first, *second})
    return tuple((p, combine(first.get(p, ()), second.get(p, ()), rule)) for p in piles)


def only(cards: Cards, within: Membership) -> Cards:
    return tuple((pile, combine(held, within, both)) for pile, held in cards)


def pile_bits(game: Game) -> dict[str, Zones]:
    """The bit of each pile, by the names of `Game.layout`."""
    seats = {f"p{seat + 1}": 1 << seat for seat in range(game.seats.most)}
    return seats | {name: 1 << (FIRST_ZONE + i) for i, name in enumerate(game.zones)}


@lru_cache(maxsize=16)
def pile_sizes(game: Game) -> dict[Zones, int]:
    sizes = {1 << seat: size for seat, size in enumerate(game.seats.cards)}
    sizes |= {1 << (FIRST_ZONE + i): size for i, size in enumerate(game.zones.values())}
    return sizes | {UNNAMED: max(game.seats.cards, default=0)}


@lru_cache(maxsize=4096)
def indicator(cards: CardSet, kinds: int) -> Weights:
    return tuple(cards >> card & 1 for card in range(kinds))


@lru_cache(maxsize=8192)
def view(zones: Zones, size: int, weights: Weights, copies: Weights, varies: bool = False) -> Node:
    """The sum of the weights over piles that hold `size` cards in all, or fewer if it `varies`."""
    values = [0] * size if varies else []
    for weight, count in zip(weights, copies, strict=True):
        values += [weight] * min(count, size)
    values.sort()
    low = sum(values[:size])
    high = sum(values[max(0, len(values) - size) :])
    return node(Op.VIEW, (), View(zones, weights), low, high)


class Ruler:
    """Measures groups of cards in one game."""

    def __init__(self, game: Game) -> None:
        self.deck = game.deck
        self._sizes = pile_sizes(game)
        self._varying = sum(pile_bits(game)[pile] for pile in game.varying)

    def size(self, zones: Zones) -> int:
        return sum(self._sizes[1 << bit] for bit in members(zones))

    def most(self, cards: Cards) -> int:
        return sum(self._sizes[pile] for pile, _ in cards)

    def whole_zones(self, cards: Cards) -> Zones | None:
        """The piles, if the cards are all of their cards, and of a known number."""
        everything = fixed(self.deck.everything)
        if any(held != everything or pile & self._varying for pile, held in cards):
            return None
        return sum(pile for pile, _ in cards)

    def count(self, cards: Cards, within: CardSet) -> Node:
        return self.measure(cards, indicator(within, len(self.deck.cards)))

    def measure(self, cards: Cards, weights: Weights) -> Node:
        """The sum of the cards' weights. Piles that contribute the same cards share one view."""
        pieces: dict[tuple[Node, CardSet], Zones] = {}
        for pile, held in cards:
            for piece in held:
                pieces[piece] = pieces.get(piece, 0) | pile
        sums = []
        for (test, within), zones in pieces.items():
            seen = self._view(zones, weights, within)
            sums.append(seen if test is YES else algebra.product(test, seen))
        if len(sums) == 1:
            return sums[0]
        most = self.most(cards)
        bounds = (most * min(0, *weights), most * max(0, *weights))
        return algebra.linear(((1, each) for each in sums), 0, bounds)

    def _view(self, zones: Zones, weights: Weights, within: CardSet) -> Node:
        if within != self.deck.everything:
            weights = tuple(w if within >> card & 1 else 0 for card, w in enumerate(weights))
        return view(zones, self.size(zones), weights, self.deck.copies, bool(zones & self._varying))

    def linear(self, terms: Iterable[Term]) -> Node:
        """A sum in which views of the same piles become one, which tells fewer cards apart."""
        others: list[Term] = []
        by_zones: dict[Zones, list[Term]] = {}
        constant = 0
        for factor, term in terms:
            offset, scale, term = algebra.unscaled(term)
            constant += factor * offset
            group = by_zones.setdefault(term.zones, []) if term.op is Op.VIEW else others
            group.append((factor * scale, term))
        for zones, group in by_zones.items():
            if len(group) > 1:
                scaled = ([factor * w for w in term.value.weights] for factor, term in group)
                weights = tuple(map(sum, zip(*scaled, strict=True)))
                group = [(1, self._view(zones, weights, self.deck.everything))]
            others += group
        return algebra.linear(others, constant)
