"""Derive how many deals pass a test: look at them in a few ways, and keep the shortest."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import CardSet, members
from cardodds.engine.inspection import (
    Array,
    Node,
    Op,
    Pile,
    at_least,
    conjuncts,
    indicator,
    least,
    most,
    negate,
)
from cardodds.explain import names
from cardodds.explain.cases import MOST_LINES, Case, Factor, burden_of, sum_of
from cardodds.explain.effort import NoDerivation
from cardodds.explain.formulas import ONE, choose, whole
from cardodds.explain.phrases import write
from cardodds.explain.profiles import Profiles, pooled, profiles_of, row_groups
from cardodds.explain.scene import Scene
from cardodds.explain.suiting import Odds
from cardodds.explain.templates import Coverer

_CAUTION = 10
_MOST_CLASSES = 30
_MOST_HANDS = 2_500
_MOST_PATTERNS = 400
_MOST_PILES = 6
_FEW_CARDS = 5
_MOST_ALTERNATIVES = 4
_WORK_PER_SWAPPED_CELL = 40

# Burdens at which the search stops, or goes on to a less natural way of counting.
_ONE_LINE = 1.5
_TWO_LINES = 2
_THREE_LINES = 3

Attempt = Callable[[], list[Case]]


def every_deal(scene: Scene, piles: Sequence[Pile]) -> Case:
    """All the ways to deal the piles."""
    left = sum(scene.live)
    factors = []
    for pile in piles:
        name = names.open_pile_name(scene, pile.zones)
        if pile.size == 1:
            words = f"cards that {name} could get"
        elif left < scene.game.deck.size:
            words = f"ways to deal {pile.size} of the {left} cards left to {name}"
        else:
            words = f"ways to deal {pile.size} of the {left} cards to {name}"
        factors.append(Factor(choose(left, pile.size), words))
        left -= pile.size
    if not factors:
        factors.append(Factor(ONE, "deal, as no other card matters"))
    return Case("all the deals", tuple(factors))


def derive_count(
    scene: Scene, test: Node, piles: Sequence[Pile], overlaps: bool = True
) -> list[Case]:
    """A few cases that add up to the deals that pass: directly, or by those that fail.

    With `overlaps`, the alternatives of an `or` may also be counted one at a time.
    """
    hits, ways = scene.count(test, piles), scene.ways(piles)
    if hits == ways:
        return [_any_deal(scene, piles)]
    if not hits:
        return [Case("no deal passes", (Factor(whole(0), "deals"),))]
    if len(piles) > _MOST_PILES:
        raise NoDerivation("the test reads too many piles")

    def by_complement(failing: Attempt) -> list[Case]:
        return [_any_deal(scene, piles), *(case.times(sign=-1) for case in failing())]

    best = _lightest(_attempts(scene, test, piles, hits), _ONE_LINE)
    if not best or burden_of(best) > _TWO_LINES:
        failing = _attempts(scene, negate(test), piles, ways - hits)
        complements = (partial(by_complement, attempt) for attempt in failing)
        best = _lightest(complements, _TWO_LINES, to_beat=best)
    if overlaps and (not best or burden_of(best) > _THREE_LINES):
        directly = partial(_by_overlaps, scene, test, piles)
        from_all = partial(by_complement, partial(_by_overlaps, scene, negate(test), piles))
        best = _lightest([directly, from_all], _TWO_LINES, to_beat=best)
    if not best:
        raise NoDerivation("no way of looking at the deals gives a few cases")
    assert sum_of(best) == hits, f"the cases add up to {sum_of(best)}, not {hits}"
    return best


def _any_deal(scene: Scene, piles: Sequence[Pile]) -> Case:
    return replace(every_deal(scene, piles), title="any deal at all")


def _lightest(
    attempts: Iterable[Attempt], enough: float, to_beat: Sequence[Case] = ()
) -> list[Case]:
    """The best cases found by the time that their burden is light `enough`. There may be none."""
    best = list(to_beat)
    for attempt in attempts:
        with suppress(NoDerivation):
            found = attempt()
            is_lighter = not best or burden_of(found) < burden_of(best)
            if is_lighter and len(found) <= MOST_LINES:
                best = found
        if best and burden_of(best) <= enough:
            break
    return best


def _attempts(scene: Scene, test: Node, piles: Sequence[Pile], hits: int) -> Iterator[Attempt]:
    """By the classes that the test tells apart; by ranks, then suits; by the one long suit."""
    deck = scene.game.deck
    classes = scene.classes(sum(pile.zones for pile in piles), test)
    by_classes = partial(_by_units, scene, test, piles, hits, classes)

    def is_split(group: CardSet) -> bool:
        touched = [cards for cards in classes if cards & group & scene.left]
        return len(touched) > 1

    few_classes = len(classes) <= _MOST_CLASSES
    if few_classes:
        yield by_classes
    reads_ranks_and_suits = any(map(is_split, deck.of_rank)) and any(map(is_split, deck.of_suit))
    if reads_ranks_and_suits:
        unranked = [1 << i for i, card in enumerate(deck.cards) if not card.rank]
        by_ranks = partial(_by_units, scene, test, piles, hits, [*deck.of_rank[1:], *unranked])
        by_suit = partial(_by_long_suit, scene, test, piles, hits)
        # Many cards have many sets of ranks, so the cheaper try comes first.
        if sum(pile.size for pile in piles) > _FEW_CARDS:
            yield from (by_suit, by_ranks)
        else:
            yield from (by_ranks, by_suit)
    if not few_classes and hits <= _MOST_HANDS:
        yield by_classes


def _by_units(
    scene: Scene, test: Node, piles: Sequence[Pile], hits: int, classes: Sequence[CardSet]
) -> list[Case]:
    """List what the piles take from each of these sets of cards, and cover the list."""
    # The profiles of several piles differ so much in weight that there may be far more of them.
    scene.check_listable(classes, piles, hits * min(len(piles) ** 2, _CAUTION))
    profiles = profiles_of(scene, test, piles, classes)
    if not profiles.is_whole:
        if any(unit.noun == "card" for unit in profiles.units):
            raise NoDerivation("the test is not settled even where single cards are named")
        return _cases(profiles)
    coarse = pooled(profiles)
    attempts = [partial(_cases, coarse)]
    # A pool saves cases, but ranks or suits that it swallows can no longer stand in for others.
    if len(coarse.units) < len(profiles.units):
        attempts.append(partial(_cases, profiles))
    best = _lightest(attempts, _TWO_LINES)
    if not best:
        raise NoDerivation("no few products of choices cover the deals")
    if len(best) == 1:
        with suppress(NoDerivation):
            return _rank_by_rank(profiles)
    return best


def _rank_by_rank(profiles: Profiles) -> list[Case]:
    """Where each deal matches just one of two known cards, people take a card at a time."""
    scene, held = profiles.scene, profiles.held
    known_ranks = {scene.game.deck.cards[known.card].rank for known in scene.known}
    matched = [
        column
        for column, unit in enumerate(profiles.units)
        if unit.noun == "rank" and unit.which in known_ranks and held[:, column].any()
    ]
    if len(matched) != 2 or (held[:, matched].sum(axis=1) != 1).any():
        raise NoDerivation("the deals do not each match just one of two known cards")
    if len(held) == 2:
        raise NoDerivation("the two cases would differ in nothing but the rank")
    cases = []
    for column in reversed(matched):
        rows = held[:, column] > 0
        cases += _cases(pooled(replace(profiles, held=held[rows], hits=profiles.hits[rows])))
    if burden_of(cases) != _TWO_LINES:
        raise NoDerivation("a rank at a time takes more than two plain lines")
    return cases


def _check_small(scene: Scene, test: Node, piles: Sequence[Pile]) -> None:
    """Among very many selections, a part of a test can be far harder to count than the whole."""
    scene.check_listable(scene.classes(test.zones, test), piles, hits=0)


def _by_long_suit(scene: Scene, test: Node, piles: Sequence[Pile], hits: int) -> list[Case]:
    """Where every deal that passes has most of its cards in one suit, take a suit at a time."""
    _check_small(scene, test, piles)
    deck, zones = scene.game.deck, test.zones
    cards = sum(pile.size for pile in piles if pile.zones & zones) + len(scene.known_in(zones))
    lengths = [scene.view(zones, indicator(suit, len(deck.cards))) for suit in deck.of_suit]
    # No two suits can each have over half of the cards, so these cases never overlap.
    is_long = [at_least(length, cards // 2 + 1) for length in lengths]
    if scene.count(least([test, most(is_long)]), piles) != hits:
        raise NoDerivation("some deals that pass have no long suit")
    suits_by_count = defaultdict(list)
    for suit in reversed(range(len(is_long))):
        if count := scene.count(least([test, is_long[suit]]), piles):
            suits_by_count[count].append(suit)
    result = []
    for count, suits in suits_by_count.items():
        example = suits[0]
        in_suit = deck.of_suit[example]
        classes = [*(1 << card for card in members(in_suit)), deck.everything & ~in_suit]
        cases = _by_units(scene, least([test, is_long[example]]), piles, count, classes)
        if len(suits) > 1:
            which = "suits" if len(suits) == len(is_long) else "suits that count alike"
            factor = Factor(whole(len(suits)), f"{which} (say {deck.suits[example]})")
            cases = [_repeated(case, factor, " (or the like in another suit)") for case in cases]
        result += cases
    return result


def _by_overlaps(scene: Scene, test: Node, piles: Sequence[Pile]) -> list[Case]:
    """Inclusion and exclusion over the alternatives of an `or`."""
    _check_small(scene, test, piles)
    parts = conjuncts(test)
    choices = [part for part in parts if 0 < len(_alternatives(part)) <= _MOST_ALTERNATIVES]
    if not choices:
        raise NoDerivation("the test has no `or` of a few alternatives")
    alternatives = _alternatives(choices[0])
    required = [part for part in parts if part is not choices[0]]
    result: list[Case] = []
    for size in range(1, len(alternatives) + 1):
        terms = (least([*required, *chosen]) for chosen in combinations(alternatives, size))
        sign = 1 if size % 2 else -1
        remark = ", which is where cases above overlap" if size > 1 else ""
        for case in _derive_each(scene, terms, piles):
            result.append(replace(case.times(sign=sign), title=case.title + remark))
        if len(result) > MOST_LINES:
            raise NoDerivation("the overlaps take too many lines")
    return result


def _derive_each(scene: Scene, tests: Iterable[Node], piles: Sequence[Pile]) -> Iterator[Case]:
    """The cases of all the tests. Of tests with the same formulas, one stands for the others."""
    by_formulas = defaultdict(list)
    for test in tests:
        if scene.count(test, piles):
            cases = derive_count(scene, test, piles, overlaps=False)
            by_formulas[tuple(case.formula for case in cases)].append(cases)
    for alike in by_formulas.values():
        example = min(alike, key=lambda cases: cases[0].title)
        if len(alike) == 1:
            yield from example
        else:
            factor = Factor(whole(len(alike)), "cases like this one")
            yield from (_repeated(case, factor, " (or the like)") for case in example)


def _alternatives(test: Node) -> Sequence[Node]:
    """The parts of an `or`, which the graph holds as a maximum, or as a negated minimum."""
    if test.op is Op.MAX:
        return test.args
    if test.op is Op.NOT and test.args[0].op is Op.MIN:
        return [negate(part) for part in test.args[0].args]
    return ()


def _repeated(case: Case, factor: Factor, remark: str) -> Case:
    return replace(case.times(factor), title=case.title + remark)


class _Pattern(NamedTuple):
    """The `rows` with the same shares, in any order of units. By swapping piles, they stand for
    so many `twins`, themselves included."""

    rows: Array
    twins: int


def _cases(profiles: Profiles) -> list[Case]:
    """Cover the profiles with templates, and write each as a case, the largest first."""
    cases: list[Case] = []
    for pattern in _patterns(profiles):
        for odds, rows in _by_odds(profiles, pattern.rows).items():
            templates = Coverer(profiles, any_size=odds is not None).cover(profiles.held[rows])
            if not templates or len(cases) + len(templates) > MOST_LINES:
                raise NoDerivation("the profiles take too many templates")
            for template in templates:
                case = write(profiles, template, odds)
                if pattern.twins > 1:
                    swaps = Factor(whole(pattern.twins), "ways to decide who gets what")
                    case = _repeated(case, swaps, ", in any order")
                cases.append(case)
    return sorted(cases, key=lambda case: -case.value)


def _by_odds(profiles: Profiles, rows: Array) -> dict[Odds | None, list[int]]:
    """The rows, by how many of their deals pass. Under None are those where all of them do."""
    groups: dict[Odds | None, list[int]] = defaultdict(list)
    for row in rows.tolist():
        odds = Odds(int(profiles.hits[row]), int(profiles.ways[row]))
        groups[odds if odds.misses else None].append(row)
    return groups


def _patterns(profiles: Profiles) -> list[_Pattern]:
    firsts, pattern_of_row = row_groups(np.sort(profiles.held))
    if len(firsts) > _MOST_PATTERNS:
        raise NoDerivation("the profiles have too many patterns to compare")
    swaps = [pattern_of_row[image[firsts]] for image in _symmetries(profiles)]
    found = []
    seen: set[int] = set()
    for pattern in pattern_of_row[np.sort(firsts)].tolist():
        if pattern not in seen:
            twins = _reachable(pattern, swaps)
            seen |= twins
            found.append(_Pattern(np.flatnonzero(pattern_of_row == pattern), len(twins)))
    if len(found) > MOST_LINES:
        raise NoDerivation("the profiles have more patterns than there are lines")
    return found


def _reachable(pattern: int, swaps: Sequence[Array]) -> set[int]:
    """Every pattern that this one becomes, after any number of swaps."""
    reached = {pattern}
    while new := {int(swap[each]) for swap in swaps for each in reached} - reached:
        reached |= new
    return reached


def _symmetries(profiles: Profiles) -> Iterator[Array]:
    """For each swap of two piles that changes nothing, the row that each row becomes."""
    held, piles = profiles.held, profiles.piles
    profiles.scene.effort.spend(_WORK_PER_SWAPPED_CELL * held.size * comb(len(piles), 2))
    for a, b in combinations(range(len(piles)), 2):
        if piles[a].size != piles[b].size:
            continue
        firsts, groups = row_groups(np.concatenate([held, profiles.swapped(a, b)]))
        if len(firsts) > len(held):
            continue  # The swap makes a profile that does not pass.
        image = firsts[groups[len(held) :]]
        if (profiles.hits[image] == profiles.hits).all():
            yield image
