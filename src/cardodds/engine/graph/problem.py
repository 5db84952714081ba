"""What the engine is asked: weigh every deal that meets the conditions, by its keys."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb, prod
from typing import NamedTuple

from cardodds.cards.deck import CardSet, members
from cardodds.engine.graph.multisets import deals
from cardodds.engine.graph.nodes import COUNTERS, UNNAMED, Node, Op, Zones, ordered, views_in

Tally = Counter[tuple[int, ...]]
"""Integer weights by the keys' values. Tallies add."""


class Pile(NamedTuple):
    """Zones that are only ever read together, and the cards still to be dealt to them."""

    zones: Zones
    size: int


class Start(NamedTuple):
    """Cards whose places are known before the deal. A dead card is in no zone."""

    cards: tuple[tuple[Zones, int], ...] = ()
    weight: int = 1


@dataclass(frozen=True)
class Problem:
    """A deal counts if every test in `given` holds, and then as the product of the `weights`.

    The known cards are left out, so one plan serves every hand. `pinned` are their zones.
    `seat_size` is the cards of an unnamed seat, or 0 if the question reads none.
    """

    copies: tuple[int, ...]
    piles: tuple[Pile, ...]
    given: tuple[Node, ...]
    keys: tuple[Node, ...]
    pinned: Zones = 0
    seat_size: int = 0
    weights: tuple[Node, ...] = ()

    @cached_property
    def nodes(self) -> list[Node]:
        return _nodes(self.given + self.weights + self.keys)

    @cached_property
    def views(self) -> list[Node]:
        return [found for found in self.nodes if found.op is Op.VIEW]

    @cached_property
    def counters(self) -> list[Node]:
        found = (n for n in self.nodes if n.op in COUNTERS)
        return sorted(found, key=lambda counter: (counter.op, counter.high, counter.order))

    def classes(self, zones: Zones) -> tuple[CardSet, ...]:
        """The classes of card that the views of these zones tell apart."""
        return _partition(tuple(v for v in self.views if v.zones & zones), len(self.copies))

    def class_sizes(self, classes: Iterable[CardSet]) -> tuple[int, ...]:
        return _class_sizes(tuple(classes), self.copies)

    def conditions_on(self, zones: Zones) -> tuple[Node, ...]:
        """The conditions that read one pile and nothing else."""
        if zones & self.pinned:
            return ()
        return tuple(test for test in self.given if test.zones == zones)


@lru_cache(maxsize=64)
def _nodes(outputs: tuple[Node, ...]) -> list[Node]:
    return ordered(outputs)


def partition(views: Iterable[Node], kinds: int) -> tuple[CardSet, ...]:
    """Cards with equal weights in every view are one class. Classes run from the lowest card."""
    classes: dict[tuple[int, ...], CardSet] = {}
    distinct = {view.value.weights for view in views} or {(0,) * kinds}
    for card, weights in enumerate(zip(*distinct, strict=True)):
        classes[weights] = classes.get(weights, 0) | 1 << card
    return tuple(classes.values())


_partition = lru_cache(maxsize=256)(partition)


@lru_cache(maxsize=1024)
def _class_sizes(classes: tuple[CardSet, ...], copies: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sum(copies[card] for card in members(cards)) for cards in classes)


def class_weights(view: Node, classes: Iterable[CardSet]) -> tuple[int, ...]:
    return tuple(view.value.weights[cards.bit_length() - 1] for cards in classes)


def group_piles(outputs: Sequence[Node], sizes: Mapping[Zones, int]) -> tuple[Pile, ...]:
    """Unite the zones that the same views read, and leave out those that none does."""
    read = frozenset().union(*map(_zones_viewed, outputs))
    return _grouped(read, tuple(sizes.items()))


@lru_cache(maxsize=1024)
def _zones_viewed(output: Node) -> frozenset[Zones]:
    return frozenset(view.zones for view in views_in([output]))


@lru_cache(maxsize=256)
def _grouped(read: frozenset[Zones], sizes: tuple[tuple[Zones, int], ...]) -> tuple[Pile, ...]:
    groups: dict[tuple[bool, ...], Pile] = {}
    for zones, size in sizes:
        readers = tuple(bool(zones & other) for other in read)
        if any(readers) and size and zones != UNNAMED:
            pile = groups.get(readers, Pile(0, 0))
            groups[readers] = Pile(pile.zones | zones, pile.size + size)
    return tuple(groups.values())


class Posed(NamedTuple):
    """A problem with its known cards.

    `deals` is the weight of all deals of the named zones, as if each met the conditions and had the
    greatest weight. `left` is how many cards each leaves.
    """

    problem: Problem
    start: Start
    deals: int
    left: int


def pose(
    copies: tuple[int, ...],
    dead: Sequence[int],
    sizes: Mapping[Zones, int],
    given: Sequence[Node],
    keys: Sequence[Node],
    weights: Sequence[Node] = (),
) -> Posed:
    """Set the problem, first dealing each card that a condition fixes in a pile."""
    piles = group_piles([*given, *weights, *keys], sizes)
    room = dict(piles)
    places = dict.fromkeys(dead, 0)
    known = [(0, card) for card in dead]
    unmet = []
    for test in given:
        card = _fixed_card(test, copies)
        if card is not None and card not in places and room.get(test.zones):
            places[card] = test.zones
            known.append((test.zones, card))
            room[test.zones] -= 1
        else:
            unmet.append(test)
    ways = 1
    for zones in room if max(copies) > 1 else ():
        hand = _whole_hand(unmet, zones, room[zones])
        supply = {
            card: copies[card] - sum(card == c for _, c in known) for card, _ in hand.values()
        }
        if hand and all(wanted <= supply[card] for card, wanted in hand.values()):
            for card, wanted in hand.values():
                ways *= comb(supply[card], wanted)
                known += [(zones, card)] * wanted
            room[zones] = 0
            unmet = [test for test in unmet if test not in hand]
    # With those conditions met, more zones may unite or go unread.
    outputs = (*unmet, *weights, *keys)
    open_piles = group_piles(outputs, room)
    open_sizes = [pile.size for pile in open_piles]
    unknown = sum(copies) - len(known)
    # One deal of the open piles stands for all the ways to fill the piles that they replace.
    stands_for = deals(unknown, room.values()) // deals(unknown, open_sizes)
    has_counters = any(output.zones & UNNAMED for output in outputs)
    problem = Problem(
        copies,
        open_piles,
        tuple(unmet),
        tuple(keys),
        pinned=sum({zones for zones, _ in known}),
        seat_size=sizes[UNNAMED] if has_counters else 0,
        weights=tuple(weights),
    )
    all_deals = deals(sum(copies) - len(dead), (pile.size for pile in piles))
    heaviest = prod(weight.high for weight in weights)
    start = Start(tuple(known), ways * stands_for)
    return Posed(problem, start, all_deals * heaviest, unknown - sum(open_sizes))


def _is_one_card(view: Node) -> bool:
    weights = view.value.weights
    return 1 in weights and weights.count(0) == len(weights) - 1


def _whole_hand(tests: list[Node], zones: Zones, size: int) -> dict[Node, tuple[int, int]]:
    """In a deck with copies: the tests that name a pile's every card, each with its card and how
    many of it. None at all unless they leave the pile no choice."""
    found = {}
    for test in tests:
        view, wanted = (test.args[0], test.value) if test.op is Op.AT_LEAST else (test, 1)
        if view.op is Op.VIEW and view.zones == zones and _is_one_card(view):
            found[test] = view.value.weights.index(1), wanted
    are_different = len({card for card, _ in found.values()}) == len(found)
    return found if are_different and sum(n for _, n in found.values()) == size else {}


def _fixed_card(test: Node, copies: tuple[int, ...]) -> int | None:
    """The card, if the test is that some zones hold one that the deck has only once."""
    if test.op is not Op.VIEW or not _is_one_card(test):
        return None
    card: int = test.value.weights.index(1)
    return card if copies[card] == 1 else None
