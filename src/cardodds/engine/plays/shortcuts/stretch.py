"""A stretch with no choice, such as a dealer's drawing, is played out once for many stocks.

It depends on the earlier cards only through the stock. The chance of drawing some cards in a given
order is a product of what the stock has of each, so all that is needed of the stretch is how many
orders lead to each ending with each set of cards.
"""

from dataclasses import replace
from math import lcm, perm
from typing import NamedTuple

import numpy as np

from cardodds.engine.count.budget import OverBudget
from cardodds.engine.graph.nodes import Array, Node, ordered, views_in, word_for
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.chain import Index
from cardodds.engine.plays.exploring import Explorer
from cardodds.engine.plays.layouts import Layout, Layouts
from cardodds.engine.plays.rows import RIDERS, SIZE, Rows, distinct, join
from cardodds.engine.plays.running import Runner
from cardodds.engine.plays.solving import NeverEnds, Solver
from cardodds.errors import Error

_FEWEST_ROWS = 200
_MOST_ALIKE = 4
_STOCKS_PER_GROUP = 4
_CELLS = 1 << 16
_CELL_WORK = 6
_falling = np.frompyfunc(perm, 2, 1)


class _Exit(NamedTuple):
    """The states that leave the stretch at one operation, and how many orders lead to each."""

    number: int
    rows: Rows
    orders: Array


def expand(explorer: Explorer, number: int, states: Array, rows: Rows) -> bool:
    is_forced = explorer.setting.switches.even_when_small
    # A stretch tells all classes apart, so it loses to a count that folds many alike ones.
    folds_well = any(len(alike) > _MOST_ALIKE for alike in rows.layout.alike)
    may_pay = rows.size >= _FEWEST_ROWS and not folds_well
    inside = _stretch(explorer, number) if may_pay or is_forced else None
    if not inside:
        return False
    script = explorer.runner.script
    stock = script.stock
    exits = {after for each in inside for after in script.operations[each].after} - inside
    carried = _unused(rows.layout, [script.operations[each] for each in inside])
    apart = {stock, *carried}
    if not any(explorer.runner.layouts.at(each).has_size for each in exits):
        apart.add(SIZE)
    firsts, groups = distinct((v for key, v in rows.columns.items() if key not in apart), rows.size)
    if rows.size < _STOCKS_PER_GROUP * len(firsts) and not is_forced:
        return False
    members = Index(groups, len(firsts))
    order, begins = members.edges(np.arange(len(firsts)))
    # One stock for each group has as many of every class as any of its rows.
    fullest = np.maximum.reduceat(rows.columns[stock][order], begins)
    changes = {stock: fullest, "group": np.arange(len(firsts)), "drawn": np.zeros_like(fullest)}
    if SIZE in rows.columns:
        changes[SIZE] = np.minimum.reduceat(rows.columns[SIZE][order], begins)
    layouts = Layouts(script, classes=rows.layout.classes, left_out=carried)
    try:
        runner = Runner(script, layouts, exits)
        found, scale = _play_out(explorer, runner, number, rows.pick(firsts).changed(changes))
    except (Error, OverBudget, NeverEnds):
        # No real stock may go that way, so leave it to the plain count to say.
        return False
    longest = max(each.rows.columns["drawn"].sum(axis=1).max() for each in found)
    if longest > rows.columns[stock].sum(axis=1).min():
        return False
    for group in range(len(firsts)):
        own = members.edges(np.array([group]))[0]
        own_exits = [_of_group(each, group) for each in found]
        _add_edges(explorer, states[own], rows.pick(own), carried, own_exits, scale)
    return True


def _stretch(explorer: Explorer, number: int) -> set[int] | None:
    """The operations up to the last draw, if only several draws and their results are left."""
    script, layouts = explorer.runner.script, explorer.runner.layouts
    later = layouts.later(number)
    if not isinstance(script.operations[number], ops.Reveal):
        return None
    for each in later:
        moves_stock = isinstance(each, ops.Move) and script.stock in each.changes
        reads_stock = any(view.zones & script.stock for view in views_in(each.reads))
        if ops.is_choice(each) or isinstance(each, ops.Reject) or moves_stock or reads_stock:
            return None
    draws = {each for each in later if isinstance(each, ops.Reveal)}
    if len(draws) == 1 and not any(isinstance(each, ops.Turn) for each in later):
        return None
    numbers = map(script.operations.index, later)
    return {each for each in numbers if not draws.isdisjoint(layouts.later(each))}


def _unused(layout: Layout, operations: list[ops.Operation]) -> frozenset[Node]:
    """The facts and variables that the operations neither read nor set."""
    used = set(ordered((read for each in operations for read in each.reads), layout.facts))
    used.update(half for each in operations if isinstance(each, ops.Let) for half in each.variable)
    return frozenset((*layout.facts, *layout.variables)) - used


def _play_out(
    explorer: Explorer, runner: Runner, number: int, rows: Rows
) -> tuple[list[_Exit], int]:
    """The exits, with their groups and the cards drawn. Their orders are multiplied by a scale."""
    setting = replace(explorer.setting, budget=explorer.setting.budget - explorer.work)
    inner = Explorer(runner, setting)
    try:
        starts = inner.reach(number, rows)
        visits = Solver(inner.explore(), setting.budget, setting.workers.tick).visits(starts)
    finally:
        explorer.work += inner.work
    exits, divisors = [], []
    scale = 1
    for exit_number, batches in inner.exited.items():
        states, parts = zip(*batches, strict=True)
        left = join(parts)
        tops, bottom = visits.get(np.concatenate(states))
        stocks = rows.columns[runner.script.stock][left.columns["group"]].astype(object)
        drawn = left.columns["drawn"].astype(object)
        # A chance is its orders, times the ways to draw its cards, over the ways to draw any.
        tops = tops * _falling(stocks.sum(axis=1), drawn.sum(axis=1))
        bottoms = _falling(stocks, drawn).prod(axis=1) * bottom
        scale = lcm(scale, *set(bottoms // np.gcd(tops, bottoms)))
        exits.append(_Exit(exit_number, left, tops))
        divisors.append(bottoms)
    pairs = zip(exits, divisors, strict=True)
    return [each._replace(orders=each.orders * scale // by) for each, by in pairs], scale


def _of_group(exit: _Exit, group: int) -> _Exit:
    own = np.flatnonzero(exit.rows.columns["group"] == group)
    return _Exit(exit.number, exit.rows.pick(own), exit.orders[own])


def _add_edges(
    explorer: Explorer,
    states: Array,
    rows: Rows,
    carried: frozenset[Node],
    exits: list[_Exit],
    scale: int,
) -> None:
    """For the rows of one group. An outcome is the states at an exit that differ only in cards."""
    firsts, contexts = distinct((rows.columns[each] for each in carried), rows.size)
    outcomes: list[Array] = []
    targets: list[Array] = []
    exits = [each for each in exits if each.rows.size]
    for number, left, _ in exits:
        kept = {key: values for key, values in left.columns.items() if key not in RIDERS}
        examples, numbers = distinct(kept.values(), left.size)
        outcomes.append(numbers + sum(map(len, targets)))
        # Go on from each outcome, with each set of carried values put back.
        facts = (*left.layout.facts, *(each for each in rows.layout.facts if each in carried))
        onward = Rows(left.layout._replace(facts=facts), kept, left.size)
        onward = onward.pick(np.repeat(examples, len(firsts)))
        put_back = np.tile(firsts, len(examples))
        onward = onward.changed({each: rows.columns[each][put_back] for each in carried})
        targets.append(explorer.reach(number, onward).reshape(len(examples), len(firsts)))
    drawn = np.concatenate([each.rows.columns["drawn"] for each in exits])
    orders = np.concatenate([each.orders for each in exits])
    supply = rows.columns[explorer.runner.script.stock]
    examples, stocks = distinct([supply], rows.size)
    explorer.spend(_CELL_WORK * len(examples) * len(drawn))
    ways, totals = _ways(supply[examples], drawn, orders, np.concatenate(outcomes), scale)
    reached, parents = np.nonzero((ways != 0)[:, stocks])
    edge_targets = np.concatenate(targets)[reached, contexts[parents]]
    edge_ways = ways[reached, stocks[parents]]
    explorer.add_chances(states, totals[stocks], parents, edge_ways, edge_targets)


def _ways(
    stocks: Array, drawn: Array, orders: Array, outcomes: Array, scale: int
) -> tuple[Array, Array]:
    """The ways to each outcome from each stock, a row for each outcome, and each stock's total."""
    sizes = stocks.sum(axis=1)
    depths = drawn.sum(axis=1)
    fullest = stocks.max(axis=0)
    ways = np.zeros((outcomes.max() + 1, len(stocks)), np.int64)
    totals = np.full(len(stocks), scale, word_for(scale))
    for depth in range(depths.max() + 1):
        if depth:
            # An ending that needs fewer cards goes with every way to draw the next.
            dtype = word_for(scale * perm(int(sizes.max()), depth))
            ways = ways.astype(dtype, copy=False) * (sizes - depth + 1)
            totals = totals.astype(dtype, copy=False) * (sizes - depth + 1)
        ends = np.flatnonzero(depths == depth)
        if len(ends):
            ends = ends[outcomes[ends].argsort()]
            reached, begins = np.unique(outcomes[ends], return_index=True)
            sums = _sums(stocks, fullest, drawn[ends], orders[ends], begins)
            ways = ways.astype(np.result_type(ways, sums), copy=False)
            ways[reached] += sums
    return ways, totals.astype(object)


def _sums(stocks: Array, fullest: Array, drawn: Array, orders: Array, begins: Array) -> Array:
    """For each run of endings and each stock: the orders times the ways to draw their cards."""
    longest = int(drawn.max())
    # A factor is a class and how many of it are drawn; an ending has few that are not 1.
    classes = np.argsort(drawn == 0, axis=1, kind="stable")[:, : np.count_nonzero(drawn, 1).max()]
    factors = classes * (longest + 1) + np.take_along_axis(drawn, classes, axis=1)
    largest = _table(fullest[None].astype(object), longest)[factors, 0].prod(axis=1) * orders
    dtype = word_for(largest.sum() + orders.max())
    sums = []
    width = max(1, _CELLS // len(drawn))
    for first in range(0, len(stocks), width):
        table = _table(stocks[first : first + width].astype(dtype), longest)
        terms = np.repeat(orders.astype(dtype)[:, None], table.shape[1], axis=1)
        for factor in factors.T:
            terms *= table[factor]
        sums.append(np.add.reduceat(terms, begins))
    return np.concatenate(sums, axis=1)


def _table(stocks: Array, longest: int) -> Array:
    """The ways to draw 0, 1, ... cards of each class in order, with a column for each stock."""
    table = np.ones((stocks.shape[1], longest + 1, len(stocks)), stocks.dtype)
    for cards in range(longest):
        table[:, cards + 1] = table[:, cards] * (stocks.T - cards)
    return table.reshape(-1, len(stocks))
