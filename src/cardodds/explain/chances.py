"""Derive a chance under a condition, letting one hand stand for all that count alike."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

import numpy as np

from cardodds.cards.deck import members
from cardodds.engine.inspection import (
    YES,
    Array,
    Node,
    Pile,
    TooMuchWork,
    Zones,
    conjuncts,
    least,
    linear,
    lookup,
    lower,
)
from cardodds.explain import names
from cardodds.explain.cases import MOST_LINES, Case, Factor, Working, burden_of
from cardodds.explain.counts import derive_count, every_deal
from cardodds.explain.profiles import Coder, Unit, units_of
from cardodds.explain.scene import Effort, Scene, opening
from cardodds.explain.templates import COUNTED
from cardodds.language.tree import Question

_MOST_GROUPS = 4
_MOST_IN_A_LINE = 5
_GOOD_ENOUGH, _SHORT = 1.5, 3

Key = tuple[int, ...]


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
    spell = scene.game.deck.spell
    places = dict.fromkeys(zones for zones, _ in scene.known)
    held = (
        f"{_has(names.pile_name(scene, z))} {spell(sorted(scene.known_in(z))[::-1])}"
        for z in places
    )
    said = f"We know that {', and '.join(held)}, which leaves {sum(scene.live)} cards."
    return replace(working, before=(said, *working.before))


def _has(name: str) -> str:
    return names.subject(name, "has", "have")


def derive_chance(scene: Scene, given: Node, test: Node) -> Working:
    """Raises `TooMuchWork` if no short derivation is found."""
    piles = scene.piles(given, test)
    tried: list[_Stage] = []
    for first in _conditioned(piles, given):
        with suppress(TooMuchWork):
            tried.append(stage := _Stage(scene, given, test, first))
            if len(stage.groups) == 1:
                return stage.by_example()
    found: list[Working] = []
    attempts: list[Callable[[], Working]] = [stage.by_groups for stage in tried]
    attempts.append(partial(_at_once, scene, given, test, piles))
    if len(piles) == 2:
        attempts += [partial(_pile_by_pile, scene, given, test, pile) for pile in piles]
    for attempt in attempts:
        if all(working.burden > (_SHORT if tried else _GOOD_ENOUGH) for working in found):
            with suppress(TooMuchWork):
                found.append(attempt())
    if not found:
        raise TooMuchWork
    return min(found, key=lambda working: working.burden)


def _conditioned(piles: Sequence[Pile], given: Node) -> Iterator[list[Pile]]:
    """Piles to deal first: all that the condition reads, or one with a condition of its own."""
    read = [pile for pile in piles if pile.zones & given.zones]
    if 0 < len(read) < len(piles):
        yield read
    for pile in read if len(read) > 1 else ():
        others = sum(other.zones for other in piles if other != pile)
        if any(test.zones & pile.zones and not test.zones & others for test in conjuncts(given)):
            yield [pile]


def _at_once(scene: Scene, given: Node, test: Node, piles: Sequence[Pile]) -> Working:
    count = scene.count(given, piles)
    cases = derive_count(scene, least([given, test]), piles)
    return Working(tuple(cases), _total(scene, given, piles, count))


def _pile_by_pile(scene: Scene, given: Node, test: Node, first: Pile) -> Working:
    piles = scene.piles(given, test)
    count = scene.count(given, piles)
    working = _Stage(scene, YES, least([given, test]), [first]).by_groups()
    return working if given is YES else replace(working, total=_total(scene, given, piles, count))


def _total(scene: Scene, given: Node, piles: Sequence[Pile], count: int) -> Case:
    """The `count` of deals that meet the condition, as one line."""
    if count == scene.ways(piles):
        return every_deal(scene, piles)
    title = "the deals that meet the condition"
    read = [pile for pile in piles if pile.zones & given.zones]
    rest = every_deal(scene, [*read, *(pile for pile in piles if pile not in read)]).factors
    with suppress(TooMuchWork):
        line = _one_line(derive_count(scene, given, read), "")
        title += f", where {line.title}" * bool(line.title)
        return replace(line, title=title, factors=line.factors + rest[len(read) :])
    return Case(title, (Factor(str(count), "deals, counted one by one"),), burden=COUNTED)


def _one_line(cases: Sequence[Case], title: str) -> Case:
    """The one case, or a few as one factor with this title."""
    if len(cases) == 1:
        return cases[0]
    if len(cases) > _MOST_IN_A_LINE:
        raise TooMuchWork
    terms = [("+ " if c.sign > 0 else "- ") + replace(c, sign=1).formula for c in cases]
    parts = ((c.sign > 0, int(abs(c.value)), c.title) for c in cases)
    words = " ".join(f"{'plus' if added else 'less'} {n:,} [{text}]" for added, n, text in parts)
    factor = Factor(f"({' '.join(terms)[2:]})", f"deals, which is {words.removeprefix('plus ')}")
    return Case(title, (factor,), burden=0.5 + burden_of(cases) / 2)


class _Stage:
    """The hands of the `first` piles, grouped by how many deals of the rest meet the condition,
    and how many of those pass the test."""

    def __init__(self, scene: Scene, given: Node, test: Node, first: Sequence[Pile]) -> None:
        self.scene, self.test, self.first = scene, test, first
        self.piles = scene.piles(given, test)
        self.rest = [pile for pile in self.piles if pile not in first]
        later = sum(pile.zones for pile in self.rest)
        self.own = least(each for each in conjuncts(given) if not each.zones & later)
        self.later = least(each for each in conjuncts(given) if each.zones & later)
        classes = scene.classes(sum(pile.zones for pile in self.piles), given, test)
        scene.check_listable(classes, first, scene.count(self.own, first))
        self.units = units_of(scene, classes)
        self.coder = Coder(scene, self.units, first)
        self.weights = scene.tally(self.own, self.coder.keys, first)
        tally = scene.tally(given, [*self.coder.keys, test], self.piles)
        self.groups: dict[tuple[Fraction, Fraction], list[Key]] = defaultdict(list)
        for key, weight in sorted(self.weights.items(), reverse=True):
            hits, misses = tally[(*key, 1)], tally[(*key, 0)]
            if hits or misses:
                self.groups[Fraction(hits, weight), Fraction(misses, weight)].append(key)

    def by_example(self) -> Working:
        (keys,) = self.groups.values()
        scene, words = self._example(keys)
        working = derive_chance(scene, self.later, self.test)
        said = f"Say {words}. Anything else that the condition allows gives the same count."
        said = f"We know that {words}." if len(keys) == 1 else said
        return replace(working, before=(said, *working.before))

    def by_groups(self) -> Working:
        groups = [keys for (hits, _), keys in self.groups.items() if hits]
        if self.later is not YES or not 0 < len(groups) <= _MOST_GROUPS:
            raise TooMuchWork
        whose = names.listed(names.open_pile_name(self.scene, pile.zones) for pile in self.first)
        several = f"any of a few kinds of deal for {whose}"
        cases = []
        for keys in groups:
            scene, words = self._example(keys)
            outer = _one_line(derive_count(self.scene, self._among(keys), self.first), several)
            lead = f"{outer.title} (say {words})" if keys[1:] else outer.title
            for inner in derive_count(scene, self.test, self.rest):
                burden = inner.burden + outer.burden - 0.9
                title = f"{lead}; then {inner.title}"
                cases.append(replace(inner.times(*outer.factors), title=title, burden=burden))
        if len(cases) > MOST_LINES:
            raise TooMuchWork
        count = self.weights.total() * self.scene.ways(self.piles) // self.scene.ways(self.first)
        return Working(tuple(cases), _total(self.scene, self.own, [*self.first, *self.rest], count))

    def _among(self, keys: Sequence[Key]) -> Node:
        radix = max(key.high for key in self.coder.keys) + 1
        code = linear((radix**i, key) for i, key in enumerate(self.coder.keys))
        codes = frozenset(sum(part * radix**i for i, part in enumerate(key)) for key in keys)
        return least([self.own, lookup(_Among(codes), code)])

    def _example(self, keys: Sequence[Key]) -> tuple[Scene, str]:
        """The scene with one of these hands dealt, and words for the hand."""
        (counts,) = self.coder.counts([max(keys, key=self.weights.__getitem__)])
        live = list(self.scene.live)
        dealt: list[tuple[Zones, int]] = []
        parts = []
        for pile, taken in zip(self.first, counts.T.tolist(), strict=True):
            held = [(unit, n) for unit, n in zip(self.units, taken, strict=True) if n][::-1]
            for unit, count in held:
                cards = [card for card in members(unit.cards) for _ in range(live[card])]
                for card in cards[::-1][:count]:
                    live[card] -= 1
                    dealt.append((pile.zones, card))
            name = names.open_pile_name(self.scene, pile.zones)
            parts.append(f"{_has(name)} {self._hand_words(held)}")
        return self.scene.dealt(dealt), ", and ".join(parts)

    def _hand_words(self, held: Sequence[tuple[Unit, int]]) -> str:
        if all(unit.noun == "card" for unit, _ in held):
            return self.scene.game.deck.spell([u.which for u, n in held for _ in range(n)])
        held = sorted(held, key=lambda each: (each[0].noun == "pool") * each[0].size)
        return names.listed(names.cards_noun(self.scene, u.cards).counted(n) for u, n in held)
