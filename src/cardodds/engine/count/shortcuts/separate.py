"""Separate groups: where each pile is read only for its own few classes, count the groups apart.

In frustration solitaire the first pile is read only for aces, the second only for twos, and so on.
The chance that some given cards lie in some given places depends on nothing but how many they are.
So by inclusion and exclusion, all that one group needs to know of the others is how many cards they
have placed: these are rook polynomials, with the question's values carried along.
"""

from collections import Counter
from functools import lru_cache
from itertools import chain, product
from math import comb, factorial, perm, prod
from operator import mul
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import CardSet
from cardodds.engine.count.budget import check_budget
from cardodds.engine.count.parts import Setting, rough_size
from cardodds.engine.count.states import Columns, States, merge
from cardodds.engine.count.steps import stage
from cardodds.engine.graph.algebra import least
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.multisets import deals
from cardodds.engine.graph.nodes import BIG, Node, ordered
from cardodds.engine.graph.problem import Pile, Posed, Problem, Start, Tally, class_weights

_FEWEST_GROUPS = 3
_WORTH_SEPARATING = 1_000_000
_MOST_PLACINGS = 50_000
_CELL_WORK = 300
_MOST_CELLS = 3_000_000
_PLACED = "placed"


class _Group(NamedTuple):
    """No view outside the group reads its piles, or tells its classes from the other cards."""

    piles: list[Pile]
    classes: list[CardSet]
    views: list[Node]


def applies(posed: Posed, setting: Setting) -> bool:
    problem = posed.problem
    if problem.seat_size or problem.weights or len(problem.piles) < 2:
        return False
    if setting.switches.even_when_small:
        return len(_groups(problem)) > 1
    return len(_groups(problem)) >= _FEWEST_GROUPS and rough_size(problem) > _WORTH_SEPARATING


@lru_cache(maxsize=32)
def _groups(problem: Problem) -> list[_Group]:
    """None at all if one would be too large to list."""
    classes = problem.classes(sum(pile.zones for pile in problem.piles))
    groups: list[_Group] = []
    for view in problem.views:
        piles = [pile for pile in problem.piles if pile.zones & view.zones]
        weights = class_weights(view, classes) if piles else (0,) * len(classes)
        own = _Group(piles, [c for c, w in zip(classes, weights, strict=True) if w], [view])
        met = [g for g in groups if {*g.piles} & {*own.piles} or {*g.classes} & {*own.classes}]
        groups = [group for group in groups if group not in met]
        joined = (list(dict.fromkeys(chain(*parts))) for parts in zip(own, *met, strict=True))
        groups.append(_Group(*joined))
    for piles, own_classes, _ in groups:
        sizes = problem.class_sizes(own_classes)
        if prod(comb(min(p.size, n) + 2, 2) for p in piles for n in sizes) > _MOST_PLACINGS:
            return []
    return groups


def apply(posed: Posed, setting: Setting) -> Tally:
    problem = posed.problem
    groups = _groups(problem)
    times = {view: time for time, group in enumerate(groups) for view in group.views}
    # As one test, the conditions that are settled take one column between them.
    unstaged = [least(problem.given), *problem.keys]
    staged = stage(unstaged, times, len(groups))
    outputs = [staged[each] for each in unstaged]
    states = States({_PLACED: np.zeros(1, np.int16)}, np.ones(1, BIG))
    work = 0
    for time, group in enumerate(groups):
        own = _placings(problem, posed.start, group)
        work += _CELL_WORK * states.rows * own.rows
        check_budget("units of work", setting.budget, work)
        check_budget("rows", _MOST_CELLS, states.rows * own.rows)
        setting.workers.tick("counting", time / len(groups))
        done = {each for each in ordered(outputs) if times[each] <= time and each.zones}
        kept = [each for each in ordered(outputs, done) if each in done]
        states = _crossed(states, own, kept)

    unknown = sum(problem.copies) - len(posed.start.cards)
    program = Program(outputs, states.columns)
    met, *keys = program.run({each: states.columns[each] for each in program.inputs})
    # Each placing goes with every order of the other cards.
    orders = np.array(
        [factorial(max(unknown - n, 0)) for n in states.columns[_PLACED].tolist()], BIG
    )
    found = merge(dict(enumerate(keys)), states.weights * orders * met)
    all_deals = posed.start.weight * deals(unknown, (pile.size for pile in problem.piles))
    weights = found.weights * all_deals // factorial(unknown)
    return Counter(dict(zip(found.tuples(range(len(problem.keys))), weights.tolist(), strict=True)))


def _placings(problem: Problem, start: Start, group: _Group) -> States:
    """The signed ways to place cards of the group's classes in its piles, by their views' values.

    Of the cards placed in a pile, some are counted in its views. The rest are those that inclusion
    and exclusion takes off, and each changes the sign.
    """
    sizes = problem.class_sizes(group.classes)
    supply = [
        size - sum(cards >> card & 1 for _, card in start.cards)
        for cards, size in zip(group.classes, sizes, strict=True)
    ]
    cells = [(pile, i) for pile in group.piles for i in range(len(supply))]
    adds = [
        [
            class_weights(view, group.classes)[i] if view.zones & pile.zones else 0
            for pile, i in cells
        ]
        for view in group.views
    ]
    known = [
        sum(view.value.weights[card] for zones, card in start.cards if zones & view.zones)
        for view in group.views
    ]
    found: Counter[tuple[int, ...]] = Counter()
    for placed in product(*(range(min(pile.size, supply[i]) + 1) for pile, i in cells)):
        grid = np.reshape(placed, (len(group.piles), len(supply)))
        ways = prod(map(perm, (pile.size for pile in group.piles), grid.sum(axis=1).tolist()))
        ways *= prod(map(perm, supply, grid.sum(axis=0).tolist()))
        ways //= prod(map(factorial, placed))
        for counted in product(*(range(n + 1) for n in placed)) if ways else ():
            sums = (
                base + sum(map(mul, own, counted)) for base, own in zip(known, adds, strict=True)
            )
            sign = (-1) ** (sum(placed) - sum(counted))
            found[sum(placed), *sums] += sign * ways * prod(map(comb, placed, counted))
    placed_column, *values = (np.array(column, BIG) for column in zip(*found, strict=True))
    # A sum outside its view's bounds is of no real deal, and its terms cancel.
    columns: Columns = {
        view: np.clip(own, view.low, view.high).astype(view.dtype)
        for view, own in zip(group.views, values, strict=True)
    }
    weights = np.array(list(found.values()), BIG)
    return States({_PLACED: placed_column.astype(np.int16), **columns}, weights)


def _crossed(states: States, own: States, kept: list[Node]) -> States:
    known = {key: values[:, None] for key, values in states.columns.items()}
    known |= {key: values[None, :] for key, values in own.columns.items()}
    program = Program(kept, known)
    results = program.run({each: known[each] for each in program.inputs})
    placed = states.columns[_PLACED][:, None] + own.columns[_PLACED]
    columns: Columns = {_PLACED: placed}
    columns.update(zip(kept, results, strict=True))
    return merge(columns, states.weights[:, None] * own.weights)
