"""Derive a chance under a condition, letting one hand stand for all that count alike."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import members
from cardodds.engine.inspection import (
    YES,
    Array,
    Node,
    Pile,
    Zones,
    conjuncts,
    least,
    linear,
    lookup,
    lower,
)
from cardodds.explain import names
from cardodds.explain.cases import COUNTED, MOST_LINES, Case, Factor, Working, burden_of
from cardodds.explain.counts import derive_count, every_deal
from cardodds.explain.effort import Effort, NoDerivation
from cardodds.explain.formulas import Sum, whole
from cardodds.explain.profiles import Coder, Unit, units_of
from cardodds.explain.scene import Known, Scene, opening
from cardodds.language.tree import Question
from cardodds.prose import listed

_MOST_GROUPS = 4
_MOST_IN_A_LINE = 5

# Burdens: the search stops at one of these, and sooner if there are hands to take in groups.
_GOOD_ENOUGH = 1.5
_GOOD_ENOUGH_BY_GROUPS = 3
# Two cases that are joined in one line ask little more of a reader than one does.
_SAVED_BY_JOINING = 0.9

Hand = tuple[int, ...]
"""The cards of the piles dealt first, as the keys of a `Coder`."""


class _Prospects(NamedTuple):
    """After one hand, the deals of the other piles that meet the condition: passing, and not."""

    hits: Fraction
    misses: Fraction


class _Held(NamedTuple):
    unit: Unit
    cards: int


@dataclass(frozen=True)
class _Among:
    """The table of whether a number is one of these."""

    keys: frozenset[int]
    bounds = (0, 1)
    cost = 50.0

    def __call__(self, *args: Array) -> Array:
        found = np.frompyfunc(self.keys.__contains__, 1, 1)(args[0])
        return np.asarray(found).astype(np.int8)


def derive_question(
    question: Question, seats: Sequence[int], effort: Effort, labels: Mapping[Zones, str]
) -> Working:
    """Of a yes-or-no question with no key, at a table of these seats."""
    query = lower(question, seats)
    scene, given = opening(query, effort, labels)
    working = derive_chance(scene, given, query.value[0])
    if not scene.known:
        return working
    holdings = []
    for zones in dict.fromkeys(known.zones for known in scene.known):
        cards = scene.game.deck.spell(sorted(scene.known_in(zones), reverse=True))
        holdings.append(f"{_has(names.pile_name(scene, zones))} {cards}")
    said = f"We know that {', and '.join(holdings)}, which leaves {sum(scene.live)} cards."
    return working.opening_with(said)


def _has(name: str) -> str:
    return names.subject(name, "has", "have")


def derive_chance(scene: Scene, given: Node, test: Node) -> Working:
    """The lightest working that is found for the chance of the test, given the condition."""
    piles = scene.piles(given, test)
    stages: list[_Stage] = []
    for first in _conditioned(piles, given):
        with suppress(NoDerivation):
            stage = _Stage(scene, given, test, first)
            stages.append(stage)
            if len(stage.groups) == 1:
                return stage.by_example()

    attempts: list[Callable[[], Working]] = [stage.by_groups for stage in stages]
    attempts.append(partial(_at_once, scene, given, test, piles))
    if len(piles) == 2:
        attempts += [partial(_pile_by_pile, scene, given, test, pile) for pile in piles]
    enough = _GOOD_ENOUGH_BY_GROUPS if stages else _GOOD_ENOUGH
    found: list[Working] = []
    for attempt in attempts:
        with suppress(NoDerivation):
            found.append(attempt())
            if found[-1].burden <= enough:
                break
    if not found:
        raise NoDerivation("no order of dealing the piles gives a short count")
    return min(found, key=lambda working: working.burden)


def _conditioned(piles: Sequence[Pile], given: Node) -> Iterator[list[Pile]]:
    """Piles to deal first: all that the condition reads, or one with a condition of its own."""
    read = [pile for pile in piles if pile.zones & given.zones]
    if 0 < len(read) < len(piles):
        yield read
    if len(read) < 2:
        return
    for pile in read:
        others = sum(other.zones for other in piles if other != pile)
        if any(test.zones & pile.zones and not test.zones & others for test in conjuncts(given)):
            yield [pile]


def _at_once(scene: Scene, given: Node, test: Node, piles: Sequence[Pile]) -> Working:
    """The deals that meet the condition and pass, over those that meet the condition."""
    count = scene.count(given, piles)
    cases = derive_count(scene, least([given, test]), piles)
    return Working(tuple(cases), _total(scene, given, piles, count))


def _pile_by_pile(scene: Scene, given: Node, test: Node, first: Pile) -> Working:
    """The same, with the deals that pass grouped by what the first pile gets."""
    piles = scene.piles(given, test)
    count = scene.count(given, piles)
    working = _Stage(scene, YES, least([given, test]), [first]).by_groups()
    if given is YES:
        return working
    return replace(working, total=_total(scene, given, piles, count))


def _total(scene: Scene, given: Node, piles: Sequence[Pile], count: int) -> Case:
    """The `count` of deals that meet the condition, as one line."""
    if count == scene.ways(piles):
        return every_deal(scene, piles)
    title = "the deals that meet the condition"
    read = [pile for pile in piles if pile.zones & given.zones]
    unread = [pile for pile in piles if pile not in read]
    free_factors = every_deal(scene, read + unread).factors[len(read) :]
    try:
        line = _one_line(derive_count(scene, given, read), "")
    except NoDerivation:
        return Case(title, (Factor(whole(count), "deals, counted one by one"),), burden=COUNTED)
    if line.title:
        title += f", where {line.title}"
    return replace(line, title=title, factors=line.factors + free_factors)


def _one_line(cases: Sequence[Case], title: str) -> Case:
    """The one case, or a few as one factor with this title."""
    if len(cases) == 1:
        return cases[0]
    if len(cases) > _MOST_IN_A_LINE:
        raise NoDerivation("too many cases to fit in one line")
    parts = []
    for case in cases:
        joint = "plus" if case.sign > 0 else "less"
        parts.append(f"{joint} {int(abs(case.value)):,} [{case.title}]")
    words = " ".join(parts).removeprefix("plus ")
    factor = Factor(Sum(tuple(case.tree for case in cases)), f"deals, which is {words}")
    return Case(title, (factor,), burden=0.5 + burden_of(cases) / 2)


class _Stage:
    """Deal the `first` piles, and group their hands by the prospects that each leaves.

    For `set(hero, flop) given paired(hero)`, every pair leaves the same number of flops that make
    a set. So there is one group, and two aces can stand for it.
    """

    def __init__(self, scene: Scene, given: Node, test: Node, first: Sequence[Pile]) -> None:
        self.scene = scene
        self.test = test
        self.first = first
        self.piles = scene.piles(given, test)
        self.rest = [pile for pile in self.piles if pile not in first]

        # The part of the condition that the first piles settle, and the part that has to wait.
        later = sum(pile.zones for pile in self.rest)
        self.given_first = least(each for each in conjuncts(given) if not each.zones & later)
        self.given_later = least(each for each in conjuncts(given) if each.zones & later)

        classes = scene.classes(sum(pile.zones for pile in self.piles), given, test)
        scene.check_listable(classes, first, scene.count(self.given_first, first))
        self.units = units_of(scene, classes)
        self.coder = Coder(scene, self.units, first)
        self.weights = scene.tally(self.given_first, self.coder.keys, first)

        outcomes = scene.tally(given, [*self.coder.keys, test], self.piles)
        self.groups: dict[_Prospects, list[Hand]] = defaultdict(list)
        for hand, weight in sorted(self.weights.items(), reverse=True):
            hits = Fraction(outcomes[*hand, 1], weight)
            misses = Fraction(outcomes[*hand, 0], weight)
            if hits or misses:
                self.groups[_Prospects(hits, misses)].append(hand)

    def by_example(self) -> Working:
        """With one group, suppose one of its hands, and derive the chance from there."""
        (hands,) = self.groups.values()
        scene, words = self._example(hands)
        working = derive_chance(scene, self.given_later, self.test)
        if len(hands) == 1:
            return working.opening_with(f"We know that {words}.")
        said = f"Say {words}. Anything else that the condition allows gives the same count."
        return working.opening_with(said)

    def by_groups(self) -> Working:
        """For each group, the ways to get such a hand times the ways to go on from its example."""
        if self.given_later is not YES:
            raise NoDerivation("the condition also reads the piles that are dealt later")
        groups = [hands for prospects, hands in self.groups.items() if prospects.hits]
        if not 0 < len(groups) <= _MOST_GROUPS:
            raise NoDerivation("the hands that can pass fall into no groups, or too many")
        cases = [case for hands in groups for case in self._group_cases(hands)]
        if len(cases) > MOST_LINES:
            raise NoDerivation("the groups take too many lines")
        scene = self.scene
        count = self.weights.total() * scene.ways(self.piles) // scene.ways(self.first)
        total = _total(scene, self.given_first, [*self.first, *self.rest], count)
        return Working(tuple(cases), total)

    def _group_cases(self, hands: Sequence[Hand]) -> Iterator[Case]:
        after, example = self._example(hands)
        whose = listed(names.open_pile_name(self.scene, pile.zones) for pile in self.first)
        ways_to_get = derive_count(self.scene, self._among(hands), self.first)
        getting = _one_line(ways_to_get, f"any of a few kinds of deal for {whose}")
        lead = getting.title
        if len(hands) > 1:
            lead += f" (say {example})"
        for going_on in derive_count(after, self.test, self.rest):
            yield replace(
                going_on.times(*getting.factors),
                title=f"{lead}; then {going_on.title}",
                burden=going_on.burden + getting.burden - _SAVED_BY_JOINING,
            )

    def _among(self, hands: Sequence[Hand]) -> Node:
        """The test that the first piles hold one of these hands."""
        # The piles' keys are the digits of one number, which a table can look up.
        radix = max(key.high for key in self.coder.keys) + 1
        code = linear((radix**place, key) for place, key in enumerate(self.coder.keys))
        codes = frozenset(
            sum(digit * radix**place for place, digit in enumerate(hand)) for hand in hands
        )
        return least([self.given_first, lookup(_Among(codes), code)])

    def _example(self, hands: Sequence[Hand]) -> tuple[Scene, str]:
        """The scene with the likeliest of these hands dealt, and words for that hand."""
        likeliest = max(hands, key=lambda hand: self.weights[hand])
        (counts,) = self.coder.counts([likeliest])
        live = list(self.scene.live)
        dealt: list[Known] = []
        parts = []
        for pile, taken in zip(self.first, counts.T.tolist(), strict=True):
            held = [_Held(unit, n) for unit, n in zip(self.units, taken, strict=True) if n]
            held.reverse()  # Highest first, as people say a hand.
            for unit, count in held:
                copies = [card for card in members(unit.cards) for _ in range(live[card])]
                for card in sorted(copies, reverse=True)[:count]:
                    live[card] -= 1
                    dealt.append(Known(pile.zones, card))
            name = names.open_pile_name(self.scene, pile.zones)
            parts.append(f"{_has(name)} {self._hand_words(held)}")
        return self.scene.dealt(dealt), ", and ".join(parts)

    def _hand_words(self, held: Sequence[_Held]) -> str:
        if all(unit.noun == "card" for unit, _ in held):
            cards = [unit.which for unit, count in held for _ in range(count)]
            return self.scene.game.deck.spell(cards)
        # Pools come last, and the vaguest of them last of all.
        held = sorted(held, key=lambda each: each.unit.size if each.unit.noun == "pool" else 0)
        return listed(names.cards_noun(self.scene, unit.cards).counted(n) for unit, n in held)
