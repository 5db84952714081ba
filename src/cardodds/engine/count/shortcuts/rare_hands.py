"""Rare hands: where few hands count on any board, list those, and keep one board of each kind.

For a bad-beat jackpot, most boards allow no qualifying hand, and the rest allow one or two. Boards
whose qualifying hands overlap in the same way are alike to the unnamed seats, so the loop needs
only a few hundred boards in place of millions.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import members
from cardodds.engine.count.parts import Part, Setting, rough_size
from cardodds.engine.count.shortcuts.sweep.boards import Boards, alike_live_suits, list_boards
from cardodds.engine.count.shortcuts.sweep.table import numbered, sum_over
from cardodds.engine.graph.algebra import at_least
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.multisets import deals, selection_counts
from cardodds.engine.graph.nodes import UNNAMED, Array, Node, Op, Zones, views_in
from cardodds.engine.graph.problem import Problem, Start, partition
from cardodds.engine.graph.suit_orders import MOST_KINDS, cards_of
from cardodds.engine.hands.tables import Digit

_WORTH_LISTING = 300_000_000
_MOST_BOARDS = 3_000_000
_MOST_MARKED = 4_000_000
_TRIAL = 20_000
_BLOCK = 4000

Piles = dict[Zones, Array]
"""Each pile's cards: a row for each place in it, and a column for each deal."""


class _Sieve(NamedTuple):
    """A hand can count only where one of the `tests` holds. `cost` is the work for each cell."""

    cost: float
    tests: frozenset[Node]


def applies(part: Part, setting: Setting) -> bool:
    problem, copies = part.problem, part.problem.copies
    fits = max(copies) == 1 and len(copies) <= MOST_KINDS and len(part.starts) == 1
    if problem.seat_size != 2 or not problem.piles or problem.weights or not fits:
        return False
    if setting.switches.even_when_small:
        return True
    boards = _boards(problem, part.starts[0])
    if boards > _MOST_BOARDS or rough_size(problem) < _WORTH_LISTING:
        return False
    suits = alike_live_suits(problem, part.starts[0], setting)
    boards //= prod(prod(range(1, len(alike) + 1)) for alike in suits)
    cells = boards * len(copies) ** 2 / 2
    trial = _trial(problem, part.starts[0])
    marked = sum(trial.rate(counter.args[0]) for counter in problem.counters) * cells
    return marked < _MOST_MARKED and trial.sieve().cost * cells < setting.budget / 2


def apply(part: Part, setting: Setting) -> list[Part]:
    problem, (start,) = part.problem, part.starts
    boards = list_boards(problem.piles, alike_live_suits(problem, start, setting))
    kinds: dict[tuple[int, ...], int] = {}
    examples: dict[int, int] = {}
    tests = _trial(problem, start).sieve().tests
    for first in range(0, len(boards.weights), _BLOCK):
        setting.workers.tick("listing rare hands", first / len(boards.weights))
        block = boards.pick(slice(first, first + _BLOCK))
        for i, kind in enumerate(_kinds(problem, start, block, tests), first):
            example = kinds.setdefault(kind, i)
            examples[example] = examples.get(example, 0) + int(boards.weights[i])
    starts = []
    for example, weight in examples.items():
        masks = ((zones, int(each[example])) for zones, each in boards.piles.items())
        cards = tuple((zones, card) for zones, mask in masks for card in members(mask))
        starts.append(Start(start.cards + cards, start.weight * weight))
    dealt = replace(problem, piles=(), pinned=problem.pinned | sum(boards.piles))
    return [Part(dealt, tuple(starts), part.readers, is_whole=False)]


def _boards(problem: Problem, start: Start) -> int:
    return deals(len(problem.copies) - len(start.cards), (pile.size for pile in problem.piles))


def _sum(view: Node, start: Start, piles: Piles) -> Array:
    known = sum(view.value.weights[card] for zones, card in start.cards if zones & view.zones)
    total = np.array([known]).astype(view.dtype)
    for zones, cards in piles.items():
        if zones & view.zones:
            total = total + sum_over(view, cards)
    return total


def _evaluate(nodes: list[Node], start: Start, piles: Piles, size: int) -> list[Array]:
    program = Program(nodes)
    results = program.run({view: _sum(view, start, piles) for view in program.inputs})
    return [np.broadcast_to(each, size) for each in results]


class _Trial:
    """Some seeded deals, which show how often a test holds."""

    def __init__(self, problem: Problem, start: Start) -> None:
        self._problem, self._start = problem, start
        left = sorted(set(range(len(problem.copies))) - {card for _, card in start.cards})
        decks = np.random.default_rng(0).permuted(np.tile(left, (_TRIAL, 1)), axis=1).T
        sizes = {**dict(problem.piles), UNNAMED: problem.seat_size}
        ends = pairwise(np.cumsum([0, *sizes.values()]))
        self._piles = {zones: decks[a:b] for zones, (a, b) in zip(sizes, ends, strict=True)}
        bodies = [counter.args[0] for counter in problem.counters]
        self._full_cost = Program(bodies).cost + 10 * len(views_in(bodies))
        self._known: dict[Node, _Sieve] = {}

    def rate(self, test: Node) -> float:
        return np.count_nonzero(_evaluate([test], self._start, self._piles, _TRIAL)[0]) / _TRIAL

    def sieve(self) -> _Sieve:
        return _either([self._sieve(counter.args[0]) for counter in self._problem.counters])

    def _sieve(self, test: Node) -> _Sieve:
        """The cheapest tests of which one must hold for this node not to be 0."""
        if test not in self._known:
            options = [self._as_it_is(test)]
            if test.op is Op.MAX and test.is_test:
                options.append(_either([self._sieve(arg) for arg in test.args]))
            elif test.op in (Op.MIN, Op.PRODUCT):
                options += (self._sieve(arg) for arg in test.args if arg.low >= 0)
            elif weaker := _weaker(test):
                options.append(self._sieve(weaker))
            self._known[test] = min(options, key=lambda option: option.cost)
        return self._known[test]

    def _as_it_is(self, test: Node) -> _Sieve:
        """A test is tried once for each board and each hand that it can tell apart."""
        problem, views = self._problem, views_in([test])
        share = 1.0
        for zones, size in (*problem.piles, (UNNAMED, problem.seat_size)):
            classes = partition([view for view in views if view.zones & zones], len(problem.copies))
            apart = selection_counts(problem.class_sizes(classes), size)[size]
            most = selection_counts(problem.copies, size)[size]
            share *= min(1, apart / (most if zones == UNNAMED else min(most, _BLOCK)))
        cost = 0.3 + share * (Program([test]).cost + len(views)) + self.rate(test) * self._full_cost
        return _Sieve(cost, frozenset([test]))


_trial = lru_cache(maxsize=2)(_Trial)


def _either(sieves: list[_Sieve]) -> _Sieve:
    tests = frozenset[Node]().union(*(each.tests for each in sieves))
    return _Sieve(sum(each.cost for each in set(sieves)), tests)


def _weaker(test: Node) -> Node | None:
    """A simpler test that holds wherever this one does."""
    if test.op is Op.EQUALS:
        return at_least(test.args[0], test.value)
    if test.op is Op.AT_LEAST and isinstance(digit := test.args[0].value, Digit):
        return at_least(test.args[0].args[0], test.value * digit.unit)
    return None


def _kinds(
    problem: Problem, start: Start, boards: Boards, tests: frozenset[Node]
) -> Iterator[tuple[int, ...]]:
    """For each board: what is read of it alone, then each hand that counts, with its label."""
    count = len(boards.weights)
    piles = {pile.zones: cards_of(boards.piles[pile.zones], pile.size) for pile in problem.piles}
    pairs = np.array(np.tril_indices(len(problem.copies), -1))
    on_board, hands = np.nonzero(_may_count(start, piles, count, pairs, tests))
    gone = sum(boards.piles.values()) + sum(1 << card for _, card in start.cards)
    is_free = np.asarray(gone)[on_board] & (1 << pairs).sum(axis=0)[hands] == 0
    on_board, hands = on_board[is_free], hands[is_free]

    cells = {zones: cards[:, on_board] for zones, cards in piles.items()} | {
        UNNAMED: pairs[:, hands]
    }
    bodies = _evaluate([counter.args[0] for counter in problem.counters], start, cells, len(hands))
    marked = np.flatnonzero(np.any([body != 0 for body in bodies], axis=0))
    marks = np.column_stack([*pairs[:, hands[marked]], *(each[marked] for each in bodies)]).tolist()
    ends = np.searchsorted(on_board[marked], np.arange(count + 1)).tolist()

    named = {each for each in problem.nodes if not each.zones & UNNAMED}
    read = Program([*problem.given, *problem.keys], named | set(problem.counters)).inputs
    alone = _evaluate([each for each in read if each in named], start, piles, count)
    values = np.column_stack([np.zeros(count, np.int8), *alone]).tolist()
    for kind, (first, last) in zip(values, pairwise(ends), strict=True):
        # Cards are numbered as they are met, so it matters only which hands share one.
        numbers: dict[int, int] = {}
        for a, b, *label in marks[first:last]:
            kind += numbers.setdefault(a, len(numbers)), numbers.setdefault(b, len(numbers)), *label
        yield tuple(kind)


def _may_count(
    start: Start, piles: Piles, count: int, pairs: Array, tests: frozenset[Node]
) -> Array:
    """A row for each board, and a column for each hand."""
    found = np.zeros((count, pairs.shape[1]), bool)
    for test in tests:
        program = Program([test])
        boards = numbered([_sum(view, start, piles) for view in program.inputs])
        hands = numbered([_sum(view, Start(), {UNNAMED: pairs}) for view in program.inputs])
        sums = zip(program.inputs, boards.columns, hands.columns, strict=True)
        (values,) = program.run({view: a[:, None] + b for view, a, b in sums})
        holds = np.broadcast_to(values != 0, (boards.size, hands.size))
        rows = np.broadcast_to(boards.numbers, count)
        some = np.flatnonzero(np.count_nonzero(holds, axis=1)[rows])
        found[some] |= holds[:, hands.numbers][rows[some]]
    return found
