"""A stretch with no choice, such as a dealer's drawing, is played out once for many stocks.

It depends on the earlier cards only through the stock. The chance of drawing some cards in a given
order is a product of what the stock has of each, so all that is needed of the stretch is how many
orders lead to each ending with each set of cards.
"""

from math import lcm, perm

import numpy as np

from cardodds.engine.count.budget import OverBudget
from cardodds.engine.graph.nodes import Array, views_in, word_for
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.chain import Index
from cardodds.engine.plays.exploring import Explorer
from cardodds.engine.plays.rows import RIDERS, SIZE, Rows, distinct, join
from cardodds.engine.plays.solving import NeverEnds, Solver
from cardodds.errors import Error

_FEWEST_ROWS = 200
_STOCKS_PER_GROUP = 4
_CELLS = 1 << 16
_CELL_WORK = 6
_falling = np.frompyfunc(perm, 2, 1)


def expand(explorer: Explorer, number: int, states: Array, rows: Rows) -> bool:
    is_forced = explorer.job.setting.switches.even_when_small
    if (rows.size < _FEWEST_ROWS and not is_forced) or not _is_stretch(explorer, number):
        return False
    stock = explorer.runner.script.stock
    others = (values for key, values in rows.columns.items() if key not in (stock, SIZE))
    firsts, groups = distinct(others, rows.size)
    if rows.size < _STOCKS_PER_GROUP * len(firsts) and not is_forced:
        return False
    members = Index(groups, len(firsts))
    order, begins = members.edges(np.arange(len(firsts)))
    # One stock for each group has as many of every class as any of its rows.
    fullest = np.maximum.reduceat(rows.columns[stock][order], begins)
    changes = {stock: fullest, "group": np.arange(len(firsts)), "drawn": np.zeros_like(fullest)}
    if SIZE in rows.columns:
        changes[SIZE] = np.minimum.reduceat(rows.columns[SIZE][order], begins)
    try:
        endings, orders, scale = _orders(explorer, number, rows.pick(firsts).changed(changes))
    except (Error, OverBudget, NeverEnds):
        # No real stock may go that way, so leave it to the plain count to say.
        return False
    drawn = endings.columns["drawn"]
    if drawn.sum(axis=1).max() > rows.columns[stock].sum(axis=1).min():
        return False
    targets = explorer.end({k: v for k, v in endings.columns.items() if k not in RIDERS})
    of_group = Index(endings.columns["group"], len(firsts))
    for group in np.arange(len(firsts))[:, None]:
        own, ends = members.edges(group)[0], of_group.edges(group)[0]
        explorer.spend(_CELL_WORK * len(own) * len(ends))
        outcomes, places = np.unique(targets[ends], return_inverse=True)
        ways, totals = _ways(rows.columns[stock][own], drawn[ends], orders[ends], places, scale)
        reached, parents = np.nonzero(ways)
        explorer.add_chances(
            states[own], totals, parents, ways[reached, parents], outcomes[reached]
        )
    return True


def _is_stretch(explorer: Explorer, number: int) -> bool:
    """Whether only several draws, and what follows from them, are left."""
    script, layouts = explorer.runner.script, explorer.runner.layouts
    later = layouts.later(number)
    if not isinstance(script.operations[number], ops.Reveal):
        return False
    for each in later:
        moves_stock = isinstance(each, ops.Move) and script.stock in each.changes
        reads_stock = any(view.zones & script.stock for view in views_in(each.reads))
        if ops.is_choice(each) or isinstance(each, ops.Reject) or moves_stock or reads_stock:
            return False
    draws = [
        n for n in layouts.numbers_from(number) if isinstance(script.operations[n], ops.Reveal)
    ]
    same_classes = all(layouts.at(n).classes == layouts.at(number).classes for n in draws)
    return same_classes and (len(draws) > 1 or any(isinstance(each, ops.Turn) for each in later))


def _orders(explorer: Explorer, number: int, rows: Rows) -> tuple[Rows, Array, int]:
    """The endings with their groups and cards, and how many orders lead to each, times a scale."""
    job = explorer.job._replace(budget=explorer.job.budget - explorer.work)
    inner = Explorer(explorer.runner, job)
    try:
        starts = inner.reach(number, rows)
        visits = Solver(inner.explore(), job.budget, job.workers.tick).visits(starts)
    finally:
        explorer.work += inner.work
    states, parts = zip(*inner.endings, strict=True)
    endings = join(parts)
    tops, bottom = visits.get(np.concatenate(states))
    stocks = rows.columns[explorer.runner.script.stock][endings.columns["group"]]
    drawn = endings.columns["drawn"]
    # An ending's chance is its orders, times the ways to draw its cards, over the ways to draw any.
    tops = tops * _falling(stocks.sum(axis=1).astype(object), drawn.sum(axis=1).astype(object))
    bottoms = _falling(stocks.astype(object), drawn.astype(object)).prod(axis=1) * bottom
    uneven = np.flatnonzero(tops % bottoms)
    scale = lcm(*(bottoms[uneven] // np.gcd(tops[uneven], bottoms[uneven])).tolist())
    return endings, tops * scale // bottoms, scale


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
