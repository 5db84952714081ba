"""The flush threshold: count as if no suit were long enough to matter, then correct each suit.

Where only one suit can be that long, the first count tells cards apart by rank alone, and each
correction by rank and by being in that suit or not.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.engine.count.accelerators import Accelerators
from cardodds.engine.count.parts import Entry, Part, Reader, rough_size
from cardodds.engine.count.shortcuts.folding import alike_suits, fold, swap_suits
from cardodds.engine.graph.algebra import NO, at_least, conjuncts, least, most, substitute
from cardodds.engine.graph.measures import indicator, view
from cardodds.engine.graph.nodes import UNNAMED, Node, Op, Zones
from cardodds.engine.graph.problem import Problem
from cardodds.engine.hands.strength import HAND, SplitStrength, Strength

_WORTH_SPLITTING = 20_000
_WORTH_SPLITTING_AGAIN = 30_000_000
_WORTH_FOLDING = 500_000
_SHORTEST_SUIT = 3
_MOST_SPLITS = 3


class _Trigger(NamedTuple):
    """Some nodes are 0 unless these zones hold so many cards of the nodes' suit.

    By Omaha's rule they `also` need so many in a hand.
    """

    cards: int
    zones: Zones
    also: tuple[tuple[int, Zones], ...] = ()


class _Case(NamedTuple):
    """One problem stands for each of several suits, by swapping the known cards' suits."""

    problem: Problem
    readers: tuple[Reader, ...]
    swaps: list[tuple[int, int]]


class _Setting(NamedTuple):
    deck: Deck
    sizes: tuple[tuple[Zones, int], ...]
    switches: Accelerators

    def size(self, zones: Zones) -> int:
        return sum(cards for bit, cards in self.sizes if bit & zones)

    def holds(self, suit: int, cards: int, zones: Zones) -> Node:
        weights = indicator(self.deck.of_suit[suit], len(self.deck.cards))
        return at_least(view(zones, self.size(zones), weights, self.deck.copies), cards)


def split(
    whole: Part, deck: Deck, sizes: dict[Zones, int], switches: Accelerators
) -> Iterator[Part]:
    """The parts that are quickest to count, by the threshold and by folding."""
    return _split(whole, _Setting(deck, tuple(sizes.items()), switches), None, _MOST_SPLITS)


def _split(
    part: Part, setting: _Setting, pending: frozenset[_Trigger] | None, splits: int
) -> Iterator[Part]:
    """Triggers that could hold in different suits at once are split one after another."""
    deck, _, switches = setting
    found = None
    if deck.suits and switches.flush_threshold and splits and pending != frozenset():
        found = _cases(part.problem, setting, pending)
    if found is None:
        large = switches.even_when_small or _rough_size(part.problem) > _WORTH_FOLDING
        # Folding would stop a correction from cancelling the first count's contexts.
        unsplit = pending is None or not part.problem.seat_size
        yield fold(part, deck) if switches.suit_folding and large and unsplit else part
        return
    cases, pending = found
    for problem, readers, swaps in cases:
        starts = tuple(swap_suits(start, deck, *swap) for swap in swaps for start in part.starts)
        yield from _split(
            Part(problem, starts, readers + part.readers), setting, pending, splits - 1
        )


_rough_size = lru_cache(maxsize=64)(rough_size)


@lru_cache(maxsize=32)
def _cases(
    problem: Problem, setting: _Setting, pending: frozenset[_Trigger] | None
) -> tuple[list[_Case], frozenset[_Trigger]] | None:
    """The cases, and the triggers that they leave; None if splitting would not pay."""
    deck, _, switches = setting
    found = {n: t for n in problem.nodes if (t := _trigger(n, deck, problem.seat_size))}
    undealt = sum(pile.zones for pile in problem.piles)
    options = {t for t, _ in found.values() if t.zones & undealt and t in (pending or {t})}
    triggers: list[_Trigger] = []
    for new in sorted(options, key=lambda t: (-t.cards, t)):
        if all(new.cards + t.cards > setting.size(new.zones | t.zones) for t in (new, *triggers)):
            triggers.append(new)

    def only_in(suit: int | None) -> Problem:
        zeros = {n: NO for n, (t, its) in found.items() if t in triggers and its != suit}
        outputs = substitute([least(problem.given), *problem.keys], zeros.get)
        return replace(problem, given=tuple(conjuncts(outputs[0])), keys=tuple(outputs[1:]))

    if not triggers:
        return None
    plain = only_in(None)
    worth = _WORTH_SPLITTING if pending is None else _WORTH_SPLITTING_AGAIN
    if not switches.even_when_small and rough_size(problem) < max(worth, 2 * rough_size(plain)):
        return None
    cases = [_Case(plain, (), [(0, 0)])]
    every_suit = [[suit] for suit in range(len(deck.suits))]
    for alike in alike_suits(problem, deck) if switches.suit_folding else every_suit:
        reached = _reached(problem, triggers, alike[0], setting)
        swaps = [(alike[0], suit) for suit in alike]
        corrections = _corrections(plain, only_in(alike[0]), reached)
        cases += [_Case(each, readers, swaps) for each, readers in corrections]
    return cases, frozenset(options - set(triggers))


def _reached(
    problem: Problem, triggers: list[_Trigger], suit: int, setting: _Setting
) -> list[Node]:
    """That some trigger holds, and what each pile must then hold, which sieves its hands."""
    holding = (
        least(setting.holds(suit, *need) for need in ((t.cards, t.zones), *t.also))
        for t in triggers
    )
    shares = (
        setting.holds(suit, min(t.cards - setting.size(t.zones & ~zones) for t in triggers), zones)
        for zones, _ in problem.piles
    )
    return conjuncts(least([most(holding), *shares]))


def _corrections(
    plain: Problem, suited: Problem, reached: list[Node]
) -> list[tuple[Problem, tuple[Reader, ...]]]:
    """Where the suit is long enough, count what is true and take back the first count."""
    if plain.seat_size:
        true, first = (replace(each, given=(*reached, *each.given)) for each in (suited, plain))
        return [(true, ()), (first, (take_back,))]
    shared = [test for test in plain.given if test in suited.given]
    keys = [
        key
        for each in (suited, plain)
        for key in (least(test for test in each.given if test not in shared), *each.keys)
    ]
    return [(replace(plain, given=(*reached, *shared), keys=tuple(keys)), (_contrast,))]


def take_back(keys: tuple[int, ...], weight: int) -> list[Entry]:
    return [(keys, -weight)]


def _contrast(keys: tuple[int, ...], weight: int) -> list[Entry]:
    """Two sets of keys, each after its condition: the first counts for, the second against."""
    half = len(keys) // 2
    return [(keys[1:half], weight * keys[0]), (keys[half + 1 :], -weight * keys[half])]


def _trigger(node: Node, deck: Deck, seat_size: int) -> tuple[_Trigger, int] | None:
    """The node's trigger and its suit."""
    table = node.value if node.op is Op.TABLE else None
    if isinstance(table, Strength | SplitStrength) and table.ranking.one_suit:
        needs = (HAND,) if isinstance(table, Strength) else table.use
    elif node.op is Op.AT_LEAST and node.args[0].op is Op.VIEW:
        needs = (node.value,) if set(node.args[0].value.weights) <= {0, 1} else (0,)
    else:
        return None
    if any(arg.op is not Op.VIEW for arg in node.args):
        return None
    read = sum({1 << card for a in node.args for card, w in enumerate(a.value.weights) if w})
    suit = next((i for i, whole in enumerate(deck.of_suit) if not read & ~whole), None)
    *hands, (cards, zones) = (
        (cards - seat_size * bool(arg.zones & UNNAMED), arg.zones & ~UNNAMED)
        for cards, arg in zip(needs, node.args, strict=True)
    )
    if suit is None or cards < _SHORTEST_SUIT:
        return None
    return _Trigger(cards, zones, tuple(hand for hand in hands if hand[0] > 0)), suit
