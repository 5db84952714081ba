"""Prune part-finished sums: drop those that must fail, and merge those that must end alike.

With 18 points dealt, "15 to 17" has failed; for "12 or more", 12 and 20 are the same.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from cardodds.engine.count.states import States, merge
from cardodds.engine.count.steps import Compiled, Step
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.evaluate import Program, all_hold
from cardodds.engine.graph.nodes import BIG, COUNTERS, UNNAMED, Array, Node, Op, ordered
from cardodds.engine.hands.tables import Listed

_WORTH_PRUNING = 3000
_MOST_FUTURES = 2000
_MOST_CELLS = 2_000_000


class _Outlook(NamedTuple):
    """A column will have one of `futures` added to make `total`. The `readers` are all that is
    then read of it, the first so many of them conditions."""

    total: Node
    futures: Array
    readers: Program
    conditions: int


def applies(compiled: Compiled, switches: Switches) -> bool:
    """No sum is unfinished after the last step."""
    return len(compiled.steps) > 1


def apply(compiled: Compiled, switches: Switches) -> None:
    pruner = _Pruner(compiled, 0 if switches.even_when_small else _WORTH_PRUNING)
    for step in compiled.steps[:-1]:
        step.tidiers.append(partial(pruner.prune, step))


class _Pruner:
    """For one plan. Tables of under `fewest_rows` are not worth it."""

    def __init__(self, compiled: Compiled, fewest_rows: int) -> None:
        self._steps = compiled.steps
        self._given = set(compiled.given)
        # Every value of a weight matters, just as every value of a key does.
        self._keys = {*compiled.ending.keys, *compiled.weights}
        self._fewest_rows = fewest_rows
        self._readers: dict[Node, tuple[Program, int]] = {}

    @cached_property
    def _nodes(self) -> list[Node]:
        return ordered([*self._given, *self._keys])

    @cached_property
    def _users(self) -> dict[Node, list[Node]]:
        users = defaultdict(list)
        for user in self._nodes:
            for arg in user.args:
                users[arg].append(user)
        return users

    def prune(self, step: Step, states: States) -> States:
        if states.rows <= self._fewest_rows:
            return states
        columns = dict(states.columns)
        weights = states.weights
        changed = False
        for key, values in states.columns.items():
            outlook = self._outlook(key, step) if values.dtype != BIG else None
            if outlook is None:
                continue
            distinct, rows = np.unique(values, return_inverse=True)
            if distinct[0] < 0 or len(distinct) * len(outlook.futures) > _MOST_CELLS:
                continue
            leaders, alive = _judge(distinct, outlook)
            if not alive.all():
                weights = weights * alive[rows]
                changed = True
            if (leaders != distinct).any():
                columns[key] = leaders[rows]
                changed = True
        return merge(columns, weights) if changed else states

    def _outlook(self, column: Hashable, step: Step) -> _Outlook | None:
        if not isinstance(column, Node) or column.zones & UNNAMED:
            return None
        later = [s for s in self._steps[self._steps.index(step) + 1 :] if column in s.adds]
        added = [w * n for s in later for w, n in zip(s.adds[column].weights, s.sizes, strict=True)]
        to_come = min(sum(added), column.high) if later else 0
        if min(added, default=0) < 0 or to_come >= _MOST_FUTURES:
            return None
        total = column
        futures = np.arange(to_come + 1)
        # Follow the column into any larger sums, whose other terms are also still to come.
        while (wider := self._only_sum_of(total)) and wider.dtype != BIG:
            terms = list(zip(wider.value[1], wider.args, strict=True))
            terms.remove((1, total))
            widened = _sums(futures + wider.value[0], terms)
            if widened is None:
                break
            total, futures = wider, widened
        if len(futures) == 1:
            return None
        if total not in self._readers:
            self._readers[total] = self._readers_of(total)
        return _Outlook(total, futures, *self._readers[total])

    def _only_sum_of(self, term: Node) -> Node | None:
        """The sum that the term is added to, if nothing else reads it."""
        users = self._users[term]
        if len(users) != 1 or users[0].op is not Op.SUM or term in self._keys | self._given:
            return None
        (user,) = users
        _, factors = user.value
        return user if factors[user.args.index(term)] == 1 else None

    def _readers_of(self, total: Node) -> tuple[Program, int]:
        """The last nodes that depend on the total alone."""
        alone = {total: None}
        for each in self._nodes:
            inputs = [arg for arg in each.args if arg.op is not Op.CONST]
            if inputs and each.op not in COUNTERS and all(arg in alone for arg in inputs):
                alone[each] = None
        conditions = [each for each in alone if each in self._given]
        others = [
            each
            for each in alone
            if each in self._keys or any(user not in alone for user in self._users[each])
        ]
        return Program([*conditions, *others], {total}), len(conditions)


def _sums(futures: Array, terms: list[tuple[int, Node]]) -> Array | None:
    """Every amount that the terms could add as well; None if too many, or if any is negative."""
    for factor, term in terms:
        listed = isinstance(term.value, Listed)
        if factor < 0 or term.low < 0 or not (listed or term.high - term.low < _MOST_FUTURES):
            return None
        values = np.array(term.value.entries) if listed else np.arange(term.low, term.high + 1)
        futures = np.unique(futures[:, None] + factor * values)
        if len(futures) > _MOST_FUTURES:
            return None
    return futures if futures[0] >= 0 else None


def _judge(values: Array, outlook: _Outlook) -> tuple[Array, Array]:
    """For each value: the least that ends as it does, and whether it can meet the conditions."""
    total = outlook.total
    totals = np.minimum(values[:, None].astype(np.int64) + outlook.futures, total.high)
    results = outlook.readers.run({total: totals.astype(total.dtype)})
    met = all_hold(results[: outlook.conditions], totals.shape)
    endings = np.concatenate([met, *(read * met for read in results[outlook.conditions :])], axis=1)
    first: dict[tuple[int, ...], int] = {}
    leaders = [first.setdefault(tuple(row), i) for i, row in enumerate(endings.tolist())]
    return values[leaders], np.asarray(met.any(axis=1))
