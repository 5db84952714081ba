"""A table of a play's states, and how a graph is read off it."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import CardSet
from cardodds.engine.count.states import row_keys
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.nodes import Array, Node, Op, Zones, dtype_for, word_for
from cardodds.engine.graph.problem import class_weights
from cardodds.engine.plays.layouts import Layout

Columns = dict[Hashable, Array]

SIZE = "size"
"""The column of the stock's size."""

RIDERS = ("group", "drawn")
"""Columns that a shortcut may add, and that stay with their rows to the end."""


def owed(pile: Zones) -> Hashable:
    """The column of the cards that a pile is owed."""
    return "owed", pile


class Rows(NamedTuple):
    """A pile's column has a count for each class. A variable's or a fact's is under its node."""

    layout: Layout
    columns: Columns
    size: int

    def pick(self, rows: Array) -> "Rows":
        columns = {key: values.take(rows, axis=0) for key, values in self.columns.items()}
        return Rows(self.layout, columns, len(rows))

    def changed(self, columns: Columns) -> "Rows":
        return Rows(self.layout, self.columns | columns, self.size)

    def added(self, amounts: Iterable[tuple[Hashable, Array]]) -> "Rows":
        """With amounts added to any of these columns that it keeps."""
        columns = dict(self.columns)
        for key, amount in amounts:
            if key in columns:
                columns[key] = (columns[key] + amount).astype(columns[key].dtype, copy=False)
        return Rows(self.layout, columns, self.size)

    def read(self, nodes: Sequence[Node], stock: Zones) -> list[Array]:
        program = _program(tuple(nodes), self.layout.facts)
        inputs = {
            each: self.columns[each] if each in self.columns else self._view(each, stock)
            for each in program.inputs
        }
        return [np.broadcast_to(values, self.size) for values in program.run(inputs)]

    def _view(self, view: Node, stock: Zones) -> Array:
        assert view.op is Op.VIEW
        weights, used = _weights(view, self.layout.classes)
        total = np.zeros(self.size, weights.dtype)
        reads_size = view.zones & stock and len(set(view.value.weights)) == 1
        if reads_size:
            total += self.columns[SIZE] * weights[:1]
        for pile in self.layout.piles:
            if pile & view.zones and not (pile == stock and reads_size):
                total += self.columns[pile][:, used] @ weights
        return total.astype(view.dtype)

    def laid_out(self, layout: Layout, stock: Zones) -> "Rows":
        """The same states, with only what a later layout keeps."""
        riders = (key for key in RIDERS if key in self.columns)
        keys = [*map(owed, layout.owed), *layout.variables, *riders]
        columns: Columns = {key: self.columns[key] for key in keys}
        if layout.has_size:
            columns[SIZE] = self.columns[SIZE]
        columns.update(zip(layout.facts, self.read(layout.facts, stock), strict=True))
        for pile in layout.piles:
            columns[pile] = _coarser(self.columns[pile], self.layout.classes, layout.classes)
        for group in layout.alike:
            _sort_classes(columns, layout.piles, list(group))
        return Rows(layout, columns, self.size)


def join(parts: Sequence[Rows]) -> Rows:
    if len(parts) == 1:
        return parts[0]
    columns = {key: np.concatenate([p.columns[key] for p in parts]) for key in parts[0].columns}
    return Rows(parts[0].layout, columns, sum(part.size for part in parts))


def distinct(columns: Iterable[Array], size: int) -> tuple[Array, Array]:
    """One row for each different state, and which of those each row is."""
    flat = [each for values in columns for each in np.atleast_2d(values.T)]
    _, firsts, numbers = np.unique(row_keys(flat, size), return_index=True, return_inverse=True)
    return firsts, numbers


@lru_cache(maxsize=1024)
def _program(nodes: tuple[Node, ...], facts: tuple[Node, ...]) -> Program:
    return Program(nodes, set(facts))


@lru_cache(maxsize=1024)
def _weights(view: Node, classes: tuple[CardSet, ...]) -> tuple[Array, Array | slice]:
    """The weights that are not 0, in a type that holds part sums, and their classes."""
    weights = class_weights(view, classes)
    wide = word_for(view.high - view.low + max(map(abs, weights)))
    used = np.flatnonzero(weights)
    return np.array(weights, wide)[used], slice(None) if len(used) == len(weights) else used


def _coarser(counts: Array, fine: tuple[CardSet, ...], coarse: tuple[CardSet, ...]) -> Array:
    if fine == coarse:
        return counts
    summed = np.zeros((len(counts), len(coarse)), counts.dtype)
    for column, cards in enumerate(fine):
        within = next(i for i, wider in enumerate(coarse) if wider & cards)
        summed[:, within] += counts[:, column]
    return summed


def _sort_classes(columns: Columns, piles: Sequence[Zones], group: list[int]) -> None:
    """States that differ only in which alike class is which become equal."""
    order = np.lexsort([columns[pile][:, group] for pile in piles], axis=1)
    for pile in piles:
        counts = columns[pile].copy()
        counts[:, group] = np.take_along_axis(counts[:, group], order, axis=1)
        columns[pile] = counts


def first_row(layout: Layout, live: Sequence[int], debts: dict[Zones, int], stock: Zones) -> Rows:
    """Before any card is looked at: the whole deck is unknown, and the deal is owed."""
    dtype = dtype_for(sum(live))
    columns: Columns = {pile: np.zeros((1, len(layout.classes)), dtype) for pile in layout.piles}
    if stock in columns:
        for card, copies in enumerate(live):
            columns[stock][0] += [copies * (cards >> card & 1) for cards in layout.classes]
    columns |= {owed(pile): np.array([debts[pile]], dtype) for pile in layout.owed}
    columns[SIZE] = np.array([sum(live) - sum(debts.values())], dtype)
    # A pile that never changes is empty, since dealing to it would be a change.
    for fact in layout.facts:
        program = Program([fact])
        (columns[fact],) = program.run({view: np.zeros(1, view.dtype) for view in program.inputs})
    return Rows(layout, columns, 1)
