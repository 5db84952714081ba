"""Derive how many deals pass a test: look at them in a few ways, and keep the shortest."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import comb

import numpy as np

from cardodds.cards.deck import CardSet, members
from cardodds.engine.inspection import (
    Array,
    Node,
    Op,
    Pile,
    TooMuchWork,
    at_least,
    conjuncts,
    indicator,
    least,
    most,
    negate,
)
from cardodds.explain import formulas, names
from cardodds.explain.cases import MOST_LINES, Case, Factor, burden_of, sum_of
from cardodds.explain.phrases import write
from cardodds.explain.profiles import Profiles, pooled, profiles_of, row_groups
from cardodds.explain.scene import Scene
from cardodds.explain.templates import Coverer

_CAUTION = 10
_MOST_CLASSES = 30
_MOST_HANDS = 2_500
_MOST_PATTERNS = 400
_MOST_PILES = 6
_FEW_CARDS = 5
_MOST_ALTERNATIVES = 4
_GOOD_ENOUGH = 1.5
_LONG = 3
_OVERLAP = ", which is where cases above overlap"

Attempt = Callable[[], list[Case]]


def every_deal(scene: Scene, piles: Sequence[Pile]) -> Case:
    """All the ways to deal the piles."""
    left, factors = sum(scene.live), []
    for pile in piles:
        name = names.open_pile_name(scene, pile.zones)
        cards = f"the {left} cards" + " left" * (left < scene.game.deck.size)
        words = f"ways to deal {pile.size} of {cards} to {name}"
        if pile.size == 1:
            words = f"cards that {name} could get"
        factors.append(Factor(formulas.choose(left, pile.size), words))
        left -= pile.size
    return Case("all the deals", tuple(factors) or (Factor("1", "deal, as no other card matters"),))


def derive_count(
    scene: Scene, test: Node, piles: Sequence[Pile], overlaps: bool = True
) -> list[Case]:
    """Cases that add up to the count. Raises `TooMuchWork` if no short list of them is found."""
    hits, ways = scene.count(test, piles), scene.ways(piles)
    if hits == ways:
        return [replace(every_deal(scene, piles), title="any deal at all")]
    if not hits:
        return [Case("no deal passes", (Factor("0", "deals"),))]
    if len(piles) > _MOST_PILES:
        raise TooMuchWork

    def by_complement(attempt: Attempt) -> list[Case]:
        whole = replace(every_deal(scene, piles), title="any deal at all")
        return [whole, *(case.times(sign=-1) for case in attempt())]

    best = _shortest(_attempts(scene, test, piles, hits), [], _GOOD_ENOUGH)
    if not best or burden_of(best) > 2:
        misses = _attempts(scene, negate(test), piles, ways - hits)
        best = _shortest((partial(by_complement, attempt) for attempt in misses), best, 2)
    if overlaps and (not best or burden_of(best) > _LONG):
        ors = [partial(_by_overlaps, scene, each, piles) for each in (test, negate(test))]
        best = _shortest(iter([ors[0], partial(by_complement, ors[1])]), best, 2)
    if not best:
        raise TooMuchWork
    assert sum_of(best) == hits, f"the cases add up to {sum_of(best)}, not {hits}"
    return best


def _shortest(attempts: Iterator[Attempt], best: list[Case], enough: float) -> list[Case]:
    for attempt in attempts:
        with suppress(TooMuchWork):
            found = attempt()
            if len(found) <= MOST_LINES and (not best or burden_of(found) < burden_of(best)):
                best = found
        if best and burden_of(best) <= enough:
            break
    return best


def _attempts(scene: Scene, test: Node, piles: Sequence[Pile], hits: int) -> Iterator[Attempt]:
    """By the classes that the test tells apart; by ranks, then suits; by the one long suit."""
    deck = scene.game.deck
    classes = scene.classes(sum(pile.zones for pile in piles), test)
    by_classes = partial(_by_units, scene, test, piles, hits, classes)

    def splits(groups: Sequence[CardSet]) -> bool:
        return any(sum(bool(g & c & scene.left) for c in classes) > 1 for g in groups)

    few = len(classes) <= _MOST_CLASSES
    if few:
        yield by_classes
    if splits(deck.of_rank) and splits(deck.of_suit):
        unranked = [1 << i for i, card in enumerate(deck.cards) if not card.rank]
        by_ranks = partial(_by_units, scene, test, piles, hits, [*deck.of_rank[1:], *unranked])
        by_suit = partial(_by_long_suit, scene, test, piles, hits)
        many = sum(pile.size for pile in piles) > _FEW_CARDS
        yield from (by_suit, by_ranks) if many else (by_ranks, by_suit)
    if not few and hits <= _MOST_HANDS:
        yield by_classes


def _by_units(
    scene: Scene, test: Node, piles: Sequence[Pile], hits: int, classes: Sequence[CardSet]
) -> list[Case]:
    # The profiles of several piles differ so much in weight that there may be far more of them.
    scene.check_listable(classes, piles, hits * min(len(piles) ** 2, _CAUTION))
    profiles = profiles_of(scene, test, piles, classes)
    if not profiles.is_whole:
        if any(unit.noun == "card" for unit in profiles.units):
            raise TooMuchWork
        return _cases(profiles)
    coarse = pooled(profiles)
    # A pool saves cases, but ranks or suits that it swallows can no longer stand in for others.
    views = [coarse, profiles] if len(coarse.units) < len(profiles.units) else [profiles]
    if best := _shortest((partial(_cases, view) for view in views), [], 2):
        return (len(best) == 1 and _rank_by_rank(profiles)) or best
    raise TooMuchWork


def _rank_by_rank(profiles: Profiles) -> list[Case]:
    """Where each deal matches just one of two known cards, people take a card at a time."""
    scene, held = profiles.scene, profiles.held
    known = {scene.game.deck.cards[card].rank for _, card in scene.known}
    matched = [i for i, u in enumerate(profiles.units) if u.noun == "rank" and u.which in known]
    matched = [i for i in matched if held[:, i].any()]
    if len(matched) != 2 or (held[:, matched].sum(axis=1) != 1).any() or len(held) == 2:
        return []
    parts = (held[:, i] > 0 for i in reversed(matched))
    cases = []
    with suppress(TooMuchWork):
        views = (replace(profiles, held=held[rows], hits=profiles.hits[rows]) for rows in parts)
        cases = [case for view in views for case in _cases(pooled(view))]
    return cases if burden_of(cases) == 2 else []


def _check_small(scene: Scene, test: Node, piles: Sequence[Pile]) -> None:
    """Among very many selections, a part of a test can be far harder to count than the whole."""
    scene.check_listable(scene.classes(test.zones, test), piles, 0)


def _by_long_suit(scene: Scene, test: Node, piles: Sequence[Pile], hits: int) -> list[Case]:
    """Where every deal that passes has most of its cards in one suit, take a suit at a time."""
    _check_small(scene, test, piles)
    deck, zones = scene.game.deck, test.zones
    cards = sum(pile.size for pile in piles if pile.zones & zones) + len(scene.known_in(zones))
    views = [scene.view(zones, indicator(suit, len(deck.cards))) for suit in deck.of_suit]
    longs = [at_least(view, cards // 2 + 1) for view in views]
    if scene.count(least([test, most(longs)]), piles) != hits:
        raise TooMuchWork
    alike = defaultdict(list)
    for suit in reversed(range(len(longs))):
        alike[scene.count(least([test, longs[suit]]), piles)].append(suit)
    alike.pop(0, None)
    result = []
    for count, suits in alike.items():
        whole = deck.of_suit[suits[0]]
        classes = [*(1 << card for card in members(whole)), deck.everything & ~whole]
        cases = _by_units(scene, least([test, longs[suits[0]]]), piles, count, classes)
        which = "suits" if len(suits) == len(longs) else "suits that count alike"
        factor = Factor(str(len(suits)), f"{which} (say {deck.suits[suits[0]]})")
        remark = " (or the like in another suit)"
        result += [_repeated(case, factor, remark) for case in cases] if suits[1:] else cases
    return result


def _by_overlaps(scene: Scene, test: Node, piles: Sequence[Pile]) -> list[Case]:
    """Inclusion and exclusion over the alternatives of an `or`."""
    _check_small(scene, test, piles)
    parts = conjuncts(test)
    either = next((p for p in parts if 0 < len(_alternatives(p)) <= _MOST_ALTERNATIVES), None)
    if either is None:
        raise TooMuchWork
    side, alternatives = [part for part in parts if part is not either], _alternatives(either)
    result: list[Case] = []
    for size in range(1, len(alternatives) + 1):
        found = defaultdict(list)
        for chosen in combinations(alternatives, size):
            if scene.count(term := least([*side, *chosen]), piles):
                cases = derive_count(scene, term, piles, overlaps=False)
                found[tuple(case.formula for case in cases)].append(cases)
        for alike in found.values():
            for case in min(alike, key=lambda cases: cases[0].title):
                factor = Factor(str(len(alike)), "cases like this one")
                case = _repeated(case, factor, " (or the like)") if alike[1:] else case
                title = case.title + _OVERLAP * (size > 1)
                result.append(replace(case.times(sign=1 if size % 2 else -1), title=title))
        if len(result) > MOST_LINES:
            raise TooMuchWork
    return result


def _alternatives(test: Node) -> Sequence[Node]:
    if test.op is Op.NOT and test.args[0].op is Op.MIN:
        return [negate(part) for part in test.args[0].args]
    return test.args if test.op is Op.MAX else ()


def _repeated(case: Case, factor: Factor, remark: str) -> Case:
    return replace(case.times(factor), title=case.title + remark)


def _cases(profiles: Profiles) -> list[Case]:
    cases: list[Case] = []
    for rows, twins in _patterns(profiles):
        parts = defaultdict(list)
        for row, hits, ways in zip(rows, profiles.hits[rows], profiles.ways[rows], strict=True):
            parts[None if hits == ways else (int(hits), int(ways))].append(row)
        for part, chosen in parts.items():
            templates = Coverer(profiles, part is not None).cover(profiles.held[chosen])
            if not templates or len(cases) + len(templates) > MOST_LINES:
                raise TooMuchWork
            for template in templates:
                case = write(profiles, template, part)
                swaps = Factor(str(twins), "ways to decide who gets what")
                cases.append(_repeated(case, swaps, ", in any order") if twins > 1 else case)
    return sorted(cases, key=lambda case: -case.value)


def _patterns(profiles: Profiles) -> list[tuple[Array, int]]:
    """The rows of each pattern of shares, and how many patterns like it come of swapping piles."""
    firsts, groups = row_groups(np.sort(profiles.held))
    if len(firsts) > _MOST_PATTERNS:
        raise TooMuchWork
    images = [groups[image[firsts]] for image in _symmetries(profiles)]
    found, seen = [], set()
    for group in groups[np.sort(firsts)].tolist():
        if group not in seen:
            twins = [group]
            for twin in twins:
                twins += {int(image[twin]) for image in images} - set(twins)
            seen.update(twins)
            found.append((np.flatnonzero(groups == group), len(twins)))
    if len(found) > MOST_LINES:
        raise TooMuchWork
    return found


def _symmetries(profiles: Profiles) -> Iterator[Array]:
    """For each swap of two piles that changes nothing, the row that each row becomes."""
    held, base, rows = profiles.held, profiles.base, len(profiles.held)
    profiles.scene.effort.spend(40 * held.size * comb(len(profiles.piles), 2))
    for a, b in combinations(range(len(profiles.piles)), 2):
        if profiles.piles[a].size == profiles.piles[b].size:
            moved = held // base**a % base - held // base**b % base
            firsts, groups = row_groups(np.concatenate([held, held + moved * (base**b - base**a)]))
            if len(firsts) == rows:
                image = firsts[groups[rows:]]
                if (profiles.hits[image] == profiles.hits).all():
                    yield image
