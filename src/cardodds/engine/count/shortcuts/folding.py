"""Suit folding: suits that the question cannot tell apart are counted once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations, pairwise
from math import factorial, prod

from cardodds.cards.deck import Deck
from cardodds.engine.count.moves import MOST_MOVES
from cardodds.engine.count.parts import Entry, Part, Reader
from cardodds.engine.graph.algebra import at_least, least, substitute, with_weights
from cardodds.engine.graph.measures import view
from cardodds.engine.graph.multisets import selection_counts
from cardodds.engine.graph.nodes import Node, Op
from cardodds.engine.graph.problem import Problem, Start
from cardodds.engine.hands.tables import InRange


def fold(part: Part, deck: Deck) -> Part:
    """Deal one pile only with its alike suits in order, and weigh it by their arrangements."""
    problem = part.problem
    piles = [
        pile
        for pile in problem.piles
        if not pile.zones & problem.pinned
        and len(problem.classes(pile.zones)) > len(deck.cards) * 3 // 4
        and selection_counts(problem.copies, pile.size)[pile.size] <= MOST_MOVES
    ]
    alike = max(alike_suits(problem, deck, part.starts), key=len) if piles and deck.suits else []
    if len(alike) < 2:
        return part
    zones, size = max(piles, key=lambda pile: pile.size)
    radix = min(max(deck.copies), size) + 1
    leads = []
    for a, b in pairwise(alike):
        signs = [(card.suit == a) - (card.suit == b) for card in deck.cards]
        weights = (sign * radix**card.rank for sign, card in zip(signs, deck.cards, strict=True))
        leads.append(view(zones, size, tuple(weights), deck.copies))
    given = (*problem.given, *(at_least(lead, 0) for lead in leads))
    keys = (*problem.keys, *(at_least(lead, 1) for lead in leads))
    unfold: Reader = partial(_unfold, len(leads))
    return Part(replace(problem, given=given, keys=keys), part.starts, (unfold, *part.readers))


def _unfold(comparisons: int, keys: tuple[int, ...], weight: int) -> list[Entry]:
    """The last keys tell which suits are strictly ahead of the next; the others are tied."""
    ties = "".join(map(str, keys[-comparisons:])).split("1")
    arrangements = factorial(comparisons + 1) // prod(factorial(len(run) + 1) for run in ties)
    return [(keys[:-comparisons], weight * arrangements)]


def alike_suits(problem: Problem, deck: Deck, starts: Sequence[Start] = ()) -> list[list[int]]:
    """The suits, in groups that neither the graph nor the known cards can tell apart."""
    outputs = [least(problem.given), *problem.keys]
    groups = [[suit] for suit in range(len(deck.suits))]
    for a, b in combinations(range(len(deck.suits)), 2):
        if not groups[a] or not groups[b]:
            continue
        if any(sorted(swap_suits(s, deck, a, b).cards) != sorted(s.cards) for s in starts):
            continue
        if _swap_graph(outputs, _swapped_cards(deck, a, b)) == outputs:
            groups[a] += [groups[b].pop()]
    return [group for group in groups if group]


def swap_suits(start: Start, deck: Deck, a: int, b: int) -> Start:
    if a == b:
        return start
    image = _swapped_cards(deck, a, b)
    return Start(tuple((zones, image[card]) for zones, card in start.cards), start.weight)


@lru_cache(maxsize=256)
def _swapped_cards(deck: Deck, a: int, b: int) -> tuple[int, ...]:
    other = {a: b, b: a}
    return tuple(
        deck.card(card.rank, other[card.suit]) if card.suit in other else i
        for i, card in enumerate(deck.cards)
    )


def _swap_graph(outputs: Sequence[Node], image: tuple[int, ...]) -> list[Node]:
    def change(old: Node) -> Node | None:
        if old.op is Op.VIEW:
            return with_weights(old, tuple(old.value.weights[card] for card in image))
        return old if isinstance(old.value, InRange) else None

    return substitute(outputs, change)
