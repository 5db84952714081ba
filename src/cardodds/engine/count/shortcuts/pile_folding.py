"""Pile folding: when dealing a class at a time, piles that the question treats alike are sorted.

"Two seats hold the same pocket pair" is finished a rank at a time. Between ranks, all that matters
of ten seats is how many are empty, half full and full: 66 states, in place of 59,049.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial
from itertools import pairwise

import numpy as np

from cardodds.engine.count.states import States, merge
from cardodds.engine.count.steps import Compiled, filled
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.nodes import BIG, Node, Op, Zones, ordered
from cardodds.engine.graph.problem import Pile

Columns = list[list[Hashable]]
"""For each of some alike piles, its own columns, in matching order."""


def applies(compiled: Compiled, switches: Switches) -> bool:
    piles = [step.deal.pile for step in compiled.steps]
    in_turns = len(piles) > 2 * len(set(piles)) and piles[-1] != piles[-2]
    return in_turns and not compiled.problem.seat_size


def apply(compiled: Compiled, switches: Switches) -> None:
    problem = compiled.problem
    times = Counter(step.deal.pile for step in compiled.steps)
    piles = [pile for pile in times if times[pile] > 1 and not pile.zones & problem.pinned]
    forms = _Forms()

    def outputs(a: Zones, b: Zones) -> tuple[object, ...]:
        given = frozenset(forms.of(problem.given, a, b))
        return given, frozenset(forms.of(problem.weights, a, b)), forms.of(problem.keys, a, b)

    # Finding the groups takes time, and most plans are dropped after a step or two.
    groups = cache(lambda: _alike(piles, lambda a, b: outputs(a, b) == outputs(0, 0)))
    for step, after in pairwise(compiled.steps):
        if step.deal.classes != after.deal.classes and step.deal.pile in piles:
            step.tidiers.append(partial(_fold, groups, forms))


def _alike(piles: list[Pile], can_swap: Callable[[Zones, Zones], bool]) -> list[list[Zones]]:
    groups: list[list[Pile]] = []
    for pile in piles:
        for group in groups:
            if group[0].size == pile.size and can_swap(group[0].zones, pile.zones):
                group.append(pile)
                break
        else:
            groups.append([pile])
    return [[pile.zones for pile in group] for group in groups if len(group) > 1]


def _fold(groups: Callable[[], list[list[Zones]]], forms: "_Forms", states: States) -> States:
    columns = dict(states.columns)
    for group in groups():
        own = _own_columns(group, columns, forms)
        if own is None:
            continue
        stacked = [
            np.column_stack([columns[key] for key in keys]) for keys in zip(*own, strict=True)
        ]
        order = np.lexsort(stacked, axis=1)
        for keys, values in zip(zip(*own, strict=True), stacked, strict=True):
            columns.update(zip(keys, np.take_along_axis(values, order, axis=1).T, strict=True))
    return merge(columns, states.weights) if groups() else states


def _own_columns(group: list[Zones], keys: Iterable[Hashable], forms: "_Forms") -> Columns | None:
    """None if some column would not survive swapping two of the piles."""
    nodes = [key for key in keys if isinstance(key, Node) and key.zones & sum(group)]
    by_form = dict(zip(forms.of(nodes, 0, 0), nodes, strict=True))
    first, *others = group
    shared = [each for each in nodes if sum(bool(each.zones & zones) for zones in group) > 1]
    of_first = [each for each in nodes if each.zones & first and each not in shared]
    own: Columns = [[filled(first), *of_first]]
    for zones in others:
        twins = [by_form.get(form) for form in forms.of(of_first, first, zones)]
        if None in twins or forms.of(shared, first, zones) != forms.of(shared, 0, 0):
            return None
        own.append([filled(zones), *twins])
    is_whole = len(shared) + len(group) * len(of_first) == len(nodes)
    can_sort = all(key in keys for key, *_ in own) and all(n.dtype != BIG for n in of_first)
    return own if is_whole and can_sort else None


class _Forms:
    """Numbers nodes so that equal numbers mean equal functions, however their sums and extremes
    are grouped, and with any two piles swapped."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[tuple[Zones, Zones], dict[Node, tuple[int, Counter[int]]]] = {}

    def of(self, nodes: Iterable[Node], a: Zones, b: Zones) -> list[int]:
        nodes = list(nodes)
        known = self._known.setdefault((a, b), {})
        for each in ordered(nodes, known):
            if each not in known:
                form, parts = self._form(each, known, a, b)
                known[each] = self._numbers.setdefault(form, len(self._numbers)), parts
        return [known[each][0] for each in nodes]

    @staticmethod
    def _form(
        each: Node, known: dict[Node, tuple[int, Counter[int]]], a: Zones, b: Zones
    ) -> tuple[Hashable, Counter[int]]:
        """What tells it from other nodes, and for a sum or an extreme, its terms."""
        parts: Counter[int] = Counter()
        if each.op is Op.VIEW:
            swapped = (b if each.zones & a else 0) | (a if each.zones & b else 0)
            return (each.zones & ~(a | b) | swapped, each.value.weights), parts
        if each.op not in (Op.SUM, Op.MAX, Op.MIN):
            args = [known[arg][0] for arg in each.args]
            return (each.op, each.value, *(sorted(args) if each.op is Op.PRODUCT else args)), parts
        constant, factors = each.value if each.op is Op.SUM else (0, (1,) * len(each.args))
        parts[-1] = constant
        for factor, arg in zip(factors, each.args, strict=True):
            number, terms = known[arg]
            for term, times in terms.items() if arg.op is each.op else [(number, 1)]:
                parts[term] += factor * times
        return (each.op, frozenset(parts.items())), parts
