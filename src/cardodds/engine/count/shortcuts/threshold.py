"""The flush threshold: count as if no suit were long enough to matter, then correct each suit.

Where only one suit can be that long, the first count tells cards apart by rank alone, and each
correction by rank and by being in that suit or not.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.engine.count.parts import Entry, Part, Reader, Setting, rough_size
from cardodds.engine.count.shortcuts.folding import alike_suits, swap_suits
from cardodds.engine.graph.algebra import NO, at_least, conjuncts, least, most, substitute
from cardodds.engine.graph.measures import indicator, view
from cardodds.engine.graph.nodes import UNNAMED, Node, Op, Zones
from cardodds.engine.graph.problem import Problem
from cardodds.engine.hands.strength import SplitStrength, Strength

_WORTH_SPLITTING = 20_000
_WORTH_SPLITTING_AGAIN = 30_000_000
_SHORTEST_SUIT = 3
_MOST_SPLITS = 3


class _Need(NamedTuple):
    """So many cards of one suit, in these zones."""

    cards: int
    zones: Zones


class _Trigger(NamedTuple):
    """Some nodes are 0 unless these zones hold so many cards of the nodes' suit.

    By Omaha's rule they `also` need so many in a hand.
    """

    cards: int
    zones: Zones
    also: tuple[_Need, ...] = ()


class _Case(NamedTuple):
    """One problem stands for each of several suits, by swapping the known cards' suits."""

    problem: Problem
    readers: tuple[Reader, ...]
    swaps: list[tuple[int, int]]


class _Split(NamedTuple):
    """`pending` are the triggers that could hold in another suit at the same time."""

    cases: list[_Case]
    pending: frozenset[_Trigger]


def applies(part: Part, setting: Setting) -> bool:
    return bool(setting.deck.suits) and _split(part.problem, setting, None) is not None


def apply(part: Part, setting: Setting) -> Iterator[Part]:
    return _parts(part, setting, None, _MOST_SPLITS)


def _parts(
    part: Part, setting: Setting, pending: frozenset[_Trigger] | None, splits: int
) -> Iterator[Part]:
    """Triggers that could hold in different suits at once are split one after another."""
    is_done = not splits or pending == frozenset()
    split = None if is_done else _split(part.problem, setting, pending)
    if split is None:
        yield part
        return
    for problem, readers, swaps in split.cases:
        starts = [swap_suits(start, setting.deck, *swap) for swap in swaps for start in part.starts]
        smaller = Part(problem, tuple(starts), readers + part.readers, is_whole=False)
        yield from _parts(smaller, setting, split.pending, splits - 1)


@lru_cache(maxsize=32)
def _split(
    problem: Problem, setting: Setting, pending: frozenset[_Trigger] | None
) -> _Split | None:
    """None if splitting would not pay."""
    deck, switches = setting.deck, setting.switches
    suited = _suited_nodes(problem, deck)
    undealt = sum(pile.zones for pile in problem.piles)
    options = {trigger for trigger, _ in suited.values() if trigger.zones & undealt}
    if pending is not None:
        options &= pending
    triggers = _exclusive(options, setting)
    if not triggers:
        return None

    def only_in(suit: int | None) -> Problem:
        others = (n for n, (trigger, its) in suited.items() if trigger in triggers and its != suit)
        zeros = dict.fromkeys(others, NO)
        given, *keys = substitute([least(problem.given), *problem.keys], zeros.get)
        return replace(problem, given=tuple(conjuncts(given)), keys=tuple(keys))

    plain = only_in(None)
    worth = _WORTH_SPLITTING if pending is None else _WORTH_SPLITTING_AGAIN
    if not switches.even_when_small and rough_size(problem) < max(worth, 2 * rough_size(plain)):
        return None
    if switches.allow("suit_folding"):
        groups = alike_suits(problem, deck)
    else:
        groups = [[suit] for suit in range(len(deck.suits))]
    cases = [_Case(plain, (), [(0, 0)])]
    for alike in groups:
        reached = _reached(problem, triggers, alike[0], setting)
        swaps = [(alike[0], suit) for suit in alike]
        corrections = _corrections(plain, only_in(alike[0]), reached)
        cases += [_Case(each, readers, swaps) for each, readers in corrections]
    return _Split(cases, frozenset(options - set(triggers)))


def _exclusive(options: set[_Trigger], setting: Setting) -> list[_Trigger]:
    """Triggers of which no two can hold in different suits, for want of cards."""
    chosen: list[_Trigger] = []
    for new in sorted(options, key=lambda trigger: (-trigger.cards, trigger)):
        if all(new.cards + t.cards > setting.size(new.zones | t.zones) for t in (new, *chosen)):
            chosen.append(new)
    return chosen


def _reached(problem: Problem, triggers: list[_Trigger], suit: int, setting: Setting) -> list[Node]:
    """That some trigger holds, and what each pile must then hold, which sieves its hands."""
    deck = setting.deck
    in_suit = indicator(deck.of_suit[suit], len(deck.cards))

    def holds(cards: int, zones: Zones) -> Node:
        return at_least(view(zones, setting.size(zones), in_suit, deck.copies), cards)

    def fewest_in(zones: Zones) -> int:
        return min(each.cards - setting.size(each.zones & ~zones) for each in triggers)

    holding = (least(holds(*need) for need in ((t.cards, t.zones), *t.also)) for t in triggers)
    shares = (holds(fewest_in(pile.zones), pile.zones) for pile in problem.piles)
    return conjuncts(least([most(holding), *shares]))


def _corrections(
    plain: Problem, suited: Problem, reached: list[Node]
) -> list[tuple[Problem, tuple[Reader, ...]]]:
    """Where the suit is long enough, count what is true and take back the first count."""
    if plain.seat_size:
        true = replace(suited, given=(*reached, *suited.given))
        first = replace(plain, given=(*reached, *plain.given))
        return [(true, ()), (first, (take_back,))]
    # With every seat named, one pass can tally both sets of keys side by side.
    shared = [test for test in plain.given if test in suited.given]
    keys: list[Node] = []
    for each in (suited, plain):
        keys.append(least(test for test in each.given if test not in shared))
        keys += each.keys
    return [(replace(plain, given=(*reached, *shared), keys=tuple(keys)), (_contrast,))]


def take_back(keys: tuple[int, ...], weight: int) -> list[Entry]:
    return [(keys, -weight)]


def _contrast(keys: tuple[int, ...], weight: int) -> list[Entry]:
    """Two sets of keys, each after its condition: the first counts for, the second against."""
    half = len(keys) // 2
    return [(keys[1:half], weight * keys[0]), (keys[half + 1 :], -weight * keys[half])]


def _suited_nodes(problem: Problem, deck: Deck) -> dict[Node, tuple[_Trigger, int]]:
    """The nodes that are 0 without several cards of one suit, with their triggers and suits."""
    found = {}
    for node in problem.nodes:
        wanted = _cards_wanted(node)
        suit = _only_suit(node, deck) if wanted else None
        if suit is None:
            continue
        needs = []
        for cards, seen in zip(wanted, node.args, strict=True):
            # An unnamed seat may supply a whole hand of the suit.
            supplied = problem.seat_size if seen.zones & UNNAMED else 0
            needs.append(_Need(cards - supplied, seen.zones & ~UNNAMED))
        *hands, last = needs
        if last.cards >= _SHORTEST_SUIT:
            also = tuple(hand for hand in hands if hand.cards > 0)
            found[node] = _Trigger(last.cards, last.zones, also), suit
    return found


def _cards_wanted(node: Node) -> tuple[int, ...]:
    """For each view that the node reads, how many cards it must see for the node not to be 0."""
    if not node.args or any(arg.op is not Op.VIEW for arg in node.args):
        return ()
    table = node.value
    if isinstance(table, Strength | SplitStrength) and table.scorer.one_suit:
        return table.use
    if node.op is Op.AT_LEAST and set(node.args[0].value.weights) <= {0, 1}:
        return (node.value,)
    return ()


def _only_suit(node: Node, deck: Deck) -> int | None:
    weights = (enumerate(seen.value.weights) for seen in node.args)
    read = sum({1 << card for each in weights for card, weight in each if weight})
    return next((suit for suit, cards in enumerate(deck.of_suit) if not read & ~cards), None)
