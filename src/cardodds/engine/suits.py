"""Two shortcuts that rest on suits: the flush threshold, and folding suits that are alike.

Both turn one problem into parts whose tallies add up to its own.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise
from math import factorial, prod
from typing import NamedTuple

from cardodds.cards.deck import CardSet, Deck
from cardodds.engine.accelerators import Accelerators
from cardodds.engine.algebra import (
    NO,
    at_least,
    conjuncts,
    least,
    most,
    substitute,
    with_weights,
)
from cardodds.engine.graph import UNNAMED, Node, Op, Zones
from cardodds.engine.measures import indicator, view
from cardodds.engine.moves import MOST_MOVES
from cardodds.engine.multisets import selection_counts
from cardodds.engine.poker import HAND, SplitStrength, Strength
from cardodds.engine.problem import Problem, Start, Tally
from cardodds.engine.tables import InRange

_WORTH_SPLITTING = 20_000
_WORTH_FOLDING = 500_000
_SHORTEST_RUN = 3


class Part(NamedTuple):
    """With `contrast`, the keys are two sets, each after its condition: the first counts for and
    the second against. With `folded`, the last keys tell which suits are strictly in order."""

    problem: Problem
    starts: tuple[Start, ...]
    sign: int = 1
    contrast: bool = False
    folded: int = 0

    def add(self, tally: Tally, keys: tuple[int, ...], weight: int) -> None:
        if self.folded:
            keys, weight = keys[: -self.folded], weight * _arrangements(keys[-self.folded :])
        if not self.contrast:
            tally[keys] += self.sign * weight
            return
        half = len(keys) // 2
        tally[keys[1:half]] += weight * keys[0]
        tally[keys[half + 1 :]] -= weight * keys[half]


def _arrangements(falls: tuple[int, ...]) -> int:
    """How many deals one with its suits in order stands for."""
    ties = "".join(map(str, falls)).split("1")
    return factorial(len(falls) + 1) // prod(factorial(len(run) + 1) for run in ties)


def split(
    problem: Problem, start: Start, deck: Deck, sizes: dict[Zones, int], switches: Accelerators
) -> list[Part]:
    eager = switches.even_when_small
    cases = None
    if deck.suits and switches.flush_threshold:
        cases = _cases(problem, deck, tuple(sizes.items()), switches.suit_folding, eager)
    if cases is None:
        wanted = switches.suit_folding and (eager or _rough_size(problem) > _WORTH_FOLDING)
        return [_fold(problem, start, deck) if wanted else Part(problem, (start,))]
    return [
        part._replace(starts=tuple(_swap_start(start, deck, *swap) for swap in swaps))
        for part, swaps in cases
    ]


def _rough_size(problem: Problem) -> int:
    piles = [*problem.piles, (UNNAMED, problem.seat_size)]
    return prod(
        selection_counts(problem.class_sizes(problem.classes(zones)), size)[size]
        for zones, size in piles
    )


class _Trigger(NamedTuple):
    """Some nodes are 0 unless these zones hold so many cards of the nodes' suit."""

    cards: int
    zones: Zones


@lru_cache(maxsize=32)
def _cases(
    problem: Problem, deck: Deck, sizes: tuple[tuple[Zones, int], ...], fold: bool, eager: bool
) -> list[tuple[Part, list[tuple[int, int]]]] | None:
    """Count as if no suit reached its threshold, then correct the deals where one does."""

    def size(zones: Zones) -> int:
        return sum(cards for bit, cards in sizes if bit & zones)

    found = {n: t for n in problem.nodes if (t := _trigger(n, deck, problem.seat_size))}
    triggers: list[_Trigger] = []
    for new in sorted({t for t, _ in found.values()}, key=lambda t: (-t.cards, t.zones)):
        if all(new.cards + t.cards > size(new.zones | t.zones) for t in (new, *triggers)):
            triggers.append(new)

    def only_in(suit: int | None) -> Problem:
        zeros = {n: NO for n, (t, its) in found.items() if t in triggers and its != suit}
        outputs = substitute([least(problem.given), *problem.keys], zeros.get)
        return replace(problem, given=tuple(conjuncts(outputs[0])), keys=tuple(outputs[1:]))

    def reached(suit: int) -> list[Node]:
        def holds(zones: Zones, cards: int) -> Node:
            weights = indicator(deck.of_suit[suit], len(deck.cards))
            return at_least(view(zones, size(zones), weights, deck.copies), cards)

        # What each pile must then hold lets its hands be sieved.
        shares = [
            holds(zones, min(t.cards - size(t.zones & ~zones) for t in triggers))
            for zones, _ in problem.piles
        ]
        return conjuncts(least([most(holds(t.zones, t.cards) for t in triggers), *shares]))

    plain = only_in(None)
    whole = _rough_size(problem)
    if not triggers or (not eager and whole < max(_WORTH_SPLITTING, 2 * _rough_size(plain))):
        return None
    cases = [(Part(plain, ()), [(0, 0)])]
    for alike in _alike_suits(problem, deck) if fold else [[s] for s in range(len(deck.suits))]:
        swaps = [(alike[0], suit) for suit in alike]
        cases += [(p, swaps) for p in _correction(plain, only_in(alike[0]), reached(alike[0]))]
    return cases


def _correction(plain: Problem, suited: Problem, reached: list[Node]) -> list[Part]:
    if plain.seat_size:
        return [
            Part(replace(each, given=(*reached, *each.given)), (), sign)
            for each, sign in ((suited, 1), (plain, -1))
        ]
    shared = [test for test in plain.given if test in suited.given]
    keys = [
        key
        for each in (suited, plain)
        for key in (least(test for test in each.given if test not in shared), *each.keys)
    ]
    return [Part(replace(plain, given=(*reached, *shared), keys=tuple(keys)), (), contrast=True)]


def _trigger(node: Node, deck: Deck, seat_size: int) -> tuple[_Trigger, int] | None:
    """The node's trigger and its suit."""
    table = node.value if node.op is Op.TABLE else None
    if isinstance(table, Strength | SplitStrength) and table.ranking.one_suit:
        read, cards = node.args[-1], HAND if isinstance(table, Strength) else table.use[1]
    elif node.op is Op.AT_LEAST and node.args[0].op is Op.VIEW:
        read, cards = node.args[0], node.value
        if not set(read.value.weights) <= {0, 1}:
            return None
    else:
        return None
    if read.op is not Op.VIEW:
        return None
    support: CardSet = sum(1 << card for card, weight in enumerate(read.value.weights) if weight)
    suit = next((i for i, whole in enumerate(deck.of_suit) if not support & ~whole), None)
    cards -= seat_size if read.zones & UNNAMED else 0
    if suit is None or cards < _SHORTEST_RUN:
        return None
    return _Trigger(cards, read.zones & ~UNNAMED), suit


@lru_cache(maxsize=256)
def _swapped_cards(deck: Deck, a: int, b: int) -> tuple[int, ...]:
    other = {a: b, b: a}
    return tuple(
        deck.card(card.rank, other[card.suit]) if card.suit in other else i
        for i, card in enumerate(deck.cards)
    )


def _swap_start(start: Start, deck: Deck, a: int, b: int) -> Start:
    if a == b:
        return start
    image = _swapped_cards(deck, a, b)
    return Start(tuple((zones, image[card]) for zones, card in start.cards), start.weight)


def _alike_suits(problem: Problem, deck: Deck, start: Start | None = None) -> list[list[int]]:
    """The suits, in groups that the graph, and the known cards if given, cannot tell apart."""
    outputs = [least(problem.given), *problem.keys]
    same = substitute(outputs, lambda _: None)
    groups = [[suit] for suit in range(len(deck.suits))]
    for a, b in combinations(range(len(deck.suits)), 2):
        if not groups[a] or not groups[b]:
            continue
        if start and sorted(_swap_start(start, deck, a, b).cards) != sorted(start.cards):
            continue
        if _swap_graph(outputs, _swapped_cards(deck, a, b)) == same:
            groups[a] += [groups[b].pop()]
    return [group for group in groups if group]


def _swap_graph(outputs: Sequence[Node], image: tuple[int, ...]) -> list[Node]:
    def change(old: Node) -> Node | None:
        if old.op is Op.VIEW:
            return with_weights(old, tuple(old.value.weights[card] for card in image))
        return old if isinstance(old.value, InRange) else None

    return substitute(outputs, change)


def _fold(problem: Problem, start: Start, deck: Deck) -> Part:
    """Deal one pile only with its alike suits in order, and weigh it by their arrangements."""
    piles = [
        pile
        for pile in problem.piles
        if not pile.zones & problem.pinned
        and len(problem.classes(pile.zones)) > len(deck.cards) * 3 // 4
        and selection_counts(problem.copies, pile.size)[pile.size] <= MOST_MOVES
    ]
    alike = max(_alike_suits(problem, deck, start), key=len) if piles and deck.suits else []
    if len(alike) < 2:
        return Part(problem, (start,))
    zones, size = max(piles, key=lambda pile: pile.size)
    radix = min(max(deck.copies), size) + 1
    leads = []
    for a, b in pairwise(alike):
        signs = [(card.suit == a) - (card.suit == b) for card in deck.cards]
        weights = (sign * radix**card.rank for sign, card in zip(signs, deck.cards, strict=True))
        leads.append(view(zones, size, tuple(weights), deck.copies))
    given = (*problem.given, *(at_least(lead, 0) for lead in leads))
    keys = (*problem.keys, *(at_least(lead, 1) for lead in leads))
    return Part(replace(problem, given=given, keys=keys), (start,), folded=len(leads))
