"""Suit folding: suits that the question cannot tell apart are counted once.

One pile is dealt only with those suits in order, best first, and each of its hands is weighed by
the arrangements of the suits that it stands for. The 22,100 flops become 1,755.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations, pairwise
from math import factorial

from cardodds.cards.deck import Deck
from cardodds.engine.count.moves import MOST_MOVES
from cardodds.engine.count.parts import Entry, Part, Reader, Setting, rough_size
from cardodds.engine.graph.algebra import at_least, least, substitute, with_weights
from cardodds.engine.graph.measures import view
from cardodds.engine.graph.multisets import selection_counts
from cardodds.engine.graph.nodes import Node, Op
from cardodds.engine.graph.problem import Pile, Problem, Start
from cardodds.engine.hands.listed import RangeWeight
from cardodds.engine.hands.tables import InRange

_WORTH_FOLDING = 500_000


def applies(part: Part, setting: Setting) -> bool:
    problem = part.problem
    if problem.seat_size and not part.is_whole:
        # Folding would stop a correction from cancelling the first count's contexts.
        return False
    is_large = setting.switches.even_when_small or rough_size(problem) > _WORTH_FOLDING
    return is_large and bool(setting.deck.suits and _foldable_piles(problem))


def apply(part: Part, setting: Setting) -> list[Part]:
    problem, deck = part.problem, setting.deck
    alike = max(alike_suits(problem, deck, part.starts), key=len)
    if len(alike) < 2:
        return [part]
    pile = max(_foldable_piles(problem), key=lambda pile: pile.size)
    leads = [_lead(pile, a, b, deck) for a, b in pairwise(alike)]
    given = (*problem.given, *(at_least(lead, 0) for lead in leads))
    keys = (*problem.keys, *(at_least(lead, 1) for lead in leads))
    unfold: Reader = partial(_unfold, len(leads))
    folded = replace(problem, given=given, keys=keys)
    return [part._replace(problem=folded, readers=(unfold, *part.readers))]


def _foldable_piles(problem: Problem) -> list[Pile]:
    """Putting suits in order tells every card apart, so it suits piles that nearly do already."""
    return [
        pile
        for pile in problem.piles
        if not pile.zones & problem.pinned
        and len(problem.classes(pile.zones)) > len(problem.copies) * 3 // 4
        and selection_counts(problem.copies, pile.size)[pile.size] <= MOST_MOVES
    ]


def _lead(pile: Pile, a: int, b: int, deck: Deck) -> Node:
    """How far the pile's cards of suit `a` are ahead of those of `b`, each read as a number."""
    radix = min(max(deck.copies), pile.size) + 1
    signs = {a: 1, b: -1}
    weights = tuple(signs.get(card.suit, 0) * radix**card.rank for card in deck.cards)
    return view(pile.zones, pile.size, weights, deck.copies)


def _unfold(comparisons: int, keys: tuple[int, ...], weight: int) -> list[Entry]:
    """The last keys tell which suits are strictly ahead of the next; the others are tied."""
    arrangements = factorial(comparisons + 1)
    tied = 1
    for is_ahead in keys[-comparisons:]:
        tied = 1 if is_ahead else tied + 1
        arrangements //= tied
    return [(keys[:-comparisons], weight * arrangements)]


def alike_suits(problem: Problem, deck: Deck, starts: Sequence[Start] = ()) -> list[list[int]]:
    """The suits, in groups that neither the graph nor the known cards can tell apart."""
    groups = [[suit] for suit in range(len(deck.suits))]
    for a, b in combinations(range(len(deck.suits)), 2):
        if not groups[a] or not groups[b]:
            continue
        if any(sorted(swap_suits(s, deck, a, b).cards) != sorted(s.cards) for s in starts):
            continue
        if _survives_swap(problem, swapped_cards(deck, a, b)):
            groups[a].append(groups[b].pop())
    return [group for group in groups if group]


def swap_suits(start: Start, deck: Deck, a: int, b: int) -> Start:
    if a == b:
        return start
    image = swapped_cards(deck, a, b)
    return Start(tuple((zones, image[card]) for zones, card in start.cards), start.weight)


@lru_cache(maxsize=256)
def swapped_cards(deck: Deck, a: int, b: int) -> tuple[int, ...]:
    """What each card becomes when two suits change places."""
    other = {a: b, b: a}
    return tuple(
        deck.card(card.rank, other[card.suit]) if card.suit in other else i
        for i, card in enumerate(deck.cards)
    )


@lru_cache(maxsize=256)
def _survives_swap(problem: Problem, image: tuple[int, ...]) -> bool:
    def change(old: Node) -> Node | None:
        if old.op is Op.VIEW:
            return with_weights(old, tuple(old.value.weights[card] for card in image))
        # A range's key changes with the suits, though what is looked up by it may not.
        return old if _ignores_suits(old.value) else None

    outputs = [least(problem.given), *problem.weights, *problem.keys]
    return substitute(outputs, change) == outputs


def _ignores_suits(table: object) -> bool:
    if isinstance(table, RangeWeight):
        return table.listing.treats_suits_alike
    return isinstance(table, InRange)
