"""Hand folding: `by hero` tells the suits apart, but hands that differ only in suits fare alike.

Where nothing else in the question tells the suits apart, it is counted by each two-card hand's
ranks and whether they are suited, so that the suits can be folded. Each of the four AKs hands then
takes a quarter of the weight of AKs.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

from cardodds.cards.deck import Deck
from cardodds.engine.count.parts import Count, Counted, rough_size
from cardodds.engine.count.shortcuts.folding import alike_suits
from cardodds.engine.graph.algebra import at_least, most
from cardodds.engine.graph.measures import indicator, view
from cardodds.engine.graph.nodes import Node, Op, Zones
from cardodds.engine.graph.problem import Tally
from cardodds.engine.hands.listed import pair_weights
from cardodds.engine.lower.query import Query

_WORTH_FOLDING = 10_000_000


def applies(query: Query, count: Count) -> bool:
    deck = query.question.game.deck
    if not _is_by_one_hand(query) or query.question.game.varying:
        return False
    if max(deck.copies) > 1 or sum(deck.of_suit) != deck.everything:
        return False
    posed = _by_kind(query).pose()
    if posed.start.cards or rough_size(posed.problem) < _WORTH_FOLDING:
        return False
    return len(alike_suits(posed.problem, deck)[0]) == len(deck.suits)


def apply(query: Query, count: Count) -> list[Counted]:
    deck = query.question.game.deck
    key, denominator = query.by
    ranks = _rank_weights(deck)
    alike: dict[tuple[int, int], list[int]] = defaultdict(list)
    for a, b in combinations(range(len(deck.cards)), 2):
        is_suited = any(suit >> a & suit >> b & 1 for suit in deck.of_suit)
        alike[ranks[a] + ranks[b], is_suited].append(key.value.weights[a] + key.value.weights[b])

    def unfolded(counted: Counted) -> Counted:
        tally: Tally = Counter()
        for (fault, both_ranks, is_suited, *value), weight in counted.tally.items():
            codes = alike[both_ranks, is_suited]
            for code in codes:
                tally[fault, code, denominator.low, *value] += weight // len(codes)
        return Counted(tally, counted.deals)

    return list(map(unfolded, count(_by_kind(query))))


def _is_by_one_hand(query: Query) -> bool:
    if len(query.by) != 2:
        return False
    key, denominator = query.by
    if key.op is not Op.VIEW or denominator.op is not Op.CONST:
        return False
    tells_cards_apart = len(set(key.value.weights)) == len(key.value.weights)
    return tells_cards_apart and query.sizes.get(key.zones) == 2


def _by_kind(query: Query) -> Query:
    deck, zones = query.question.game.deck, query.by[0].zones
    ranks = view(zones, 2, _rank_weights(deck), deck.copies)
    return replace(query, by=(ranks, _suited(zones, deck)))


def _rank_weights(deck: Deck) -> tuple[int, ...]:
    return pair_weights([card.rank for card in deck.cards])


def _suited(zones: Zones, deck: Deck) -> Node:
    suits = (indicator(suit, len(deck.cards)) for suit in deck.of_suit)
    return most(at_least(view(zones, 2, suit, deck.copies), 2) for suit in suits)
