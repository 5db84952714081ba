"""The hands that the swept seats may hold, and what a graph reads of them on a block of boards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardodds.engine.count.shortcuts.sweep.boards import Boards
from cardodds.engine.count.shortcuts.sweep.shape import Reading, Shape, shape_of
from cardodds.engine.count.states import row_keys
from cardodds.engine.graph.evaluate import Program, all_hold
from cardodds.engine.graph.nodes import Array, Node, Op, Zones, word_for
from cardodds.engine.graph.problem import Problem, Start
from cardodds.engine.graph.suit_orders import cards_of
from cardodds.engine.kernels import sweeping

_FEW_KEYS = 1 << 12
_program = lru_cache(maxsize=256)(Program)


class Numbered(NamedTuple):
    """A number for each cell, equal just where the columns are, and the columns by number."""

    numbers: Array
    columns: list[Array]

    @property
    def size(self) -> int:
        return len(self.columns[0]) if self.columns else 1


def numbered(columns: Sequence[Array], dimensions: int = 1) -> Numbered:
    if not columns:
        return Numbered(np.zeros((1,) * dimensions, np.intp), [])
    if len(columns) == 1:
        distinct, numbers = _distinct(columns[0].ravel())
        return Numbered(numbers.reshape(columns[0].shape), [distinct])
    shape = np.broadcast_shapes(*(column.shape for column in columns))
    flat = [np.broadcast_to(column, shape).ravel() for column in columns]
    keys = row_keys(flat, flat[0].size)
    distinct, numbers = _distinct(keys)
    examples = np.empty(len(distinct), np.intp)
    examples[numbers] = np.arange(len(keys))
    return Numbered(numbers.reshape(shape), [column[examples] for column in flat])


def _distinct(values: Array) -> tuple[Array, Array]:
    """As `np.unique` with its inverse, but with no sorting where the values are small."""
    if values.min() < 0 or values.max() > _FEW_KEYS + len(values):
        return np.unique(values, return_inverse=True)
    places = values.astype(np.intp)
    occurs = np.bincount(places) > 0
    return np.flatnonzero(occurs).astype(values.dtype), (np.cumsum(occurs) - 1).take(places)


@lru_cache(maxsize=256)
def _card_weights(view: Node) -> Array:
    """A part of a sum may wrap round in the view's type, but the whole cannot."""
    weights = view.value.weights
    return np.array(weights, word_for(max(map(abs, weights)))).astype(view.dtype)


def sum_over(view: Node, cards: Array) -> Array:
    sums: Array = _card_weights(view).take(cards).sum(axis=0, dtype=view.dtype)
    return sums


class _Leaf(NamedTuple):
    """A hand's value is the greatest of its leaves. `hands` are those that this one tells apart."""

    program: Program
    hands: Numbered


class Hands:
    """Every hand that some seat may hold, and each seat's weight for each, 0 included."""

    def __init__(self, problem: Problem) -> None:
        shape = shape_of(problem)
        assert shape is not None
        self.shape: Shape = shape
        pairs = np.array(np.tril_indices(len(problem.copies), -1))
        weights = [self._weights(seat.factors, pairs) for seat in shape.seats]
        used = np.flatnonzero(np.any([each != 0 for each in weights], axis=0))
        self.cards = pairs[:, used]
        self.weights = [each[used] for each in weights]
        self.listed = [np.flatnonzero(each).astype(np.uint16) for each in self.weights]
        self.sizes = [len(each) for each in self.listed]
        self.masks = (1 << self.cards).sum(axis=0)
        # The kernels keep a total for each card, so they number only the cards that occur.
        occurring, places = np.unique(self.cards.T, return_inverse=True)
        self.kinds = len(occurring)
        self.places = np.ascontiguousarray(places.reshape(-1, 2), np.uint8)

        parts = shape.value.args if shape.value.op is Op.MAX else (shape.value,)
        self.leaves = [self._leaf(part) for part in parts] if len(used) else []

    @staticmethod
    def _weights(factors: Sequence[Node], pairs: Array) -> Array:
        program = _program(tuple(factors))
        weights = np.ones(pairs.shape[1], object)
        for factor in program.run({view: sum_over(view, pairs) for view in program.inputs}):
            weights = weights * factor.astype(object)
        return weights.astype(word_for(weights.sum()))

    def _leaf(self, part: Node) -> _Leaf:
        program = Program([part])
        zones = self.shape.seats[0].zones
        return _Leaf(program, numbered([self.added(view, zones) for view in program.inputs]))

    def added(self, view: Node, zones: Zones) -> Array:
        """What each hand adds to the view, if it is held in these zones."""
        return sum_over(view, self.cards) if view.zones & zones else np.zeros(1, view.dtype)


hands_of = lru_cache(maxsize=16)(Hands)


class Block:
    """Some boards with all the hands. Arrays have a row for each board, and a column for each
    hand; either axis has length 1 where it makes no difference."""

    def __init__(self, hands: Hands, start: Start, boards: Boards) -> None:
        self._hands = hands
        self._known = start.cards
        sizes = dict(hands.shape.board_piles)
        self._cards = {zones: cards_of(each, sizes[zones]) for zones, each in boards.piles.items()}
        self._masks = np.full(len(boards.weights), sum(1 << card for _, card in start.cards))
        for masks in boards.piles.values():
            self._masks |= masks

    def _on_board(self, view: Node) -> Array:
        weights = view.value.weights
        known = sum(weights[card] for zones, card in self._known if zones & view.zones)
        sums = np.array([known]).astype(view.dtype)
        for zones, cards in self._cards.items():
            if zones & view.zones:
                sums = sums + sum_over(view, cards)
        return sums

    def read(self, reading: Reading, zones: Zones) -> tuple[Array | None, Numbered]:
        """Where the tests hold, if there are any, and the labels, with each hand in these zones."""
        if not reading.tests and not reading.labels:
            return None, numbered([], dimensions=2)
        program = _program((*reading.tests, *reading.labels))
        views = {
            view: self._on_board(view)[:, None] + self._hands.added(view, zones)
            for view in program.inputs
        }
        results = [np.atleast_2d(result) for result in program.run(views)]
        tests, labels = results[: len(reading.tests)], results[len(reading.tests) :]
        shape = np.broadcast_shapes(*(test.shape for test in tests))
        return all_hold(tests, shape) if tests else None, numbered(labels, dimensions=2)

    def standings(self) -> tuple[Array, Array]:
        """Each hand's standing on each board, and each board's depth, as the kernels take them."""
        leaves, hands, boards = self._hands.leaves, len(self._hands.masks), len(self._masks)
        rows = np.empty((len(leaves), boards), np.int64)
        columns = np.empty((len(leaves), hands), np.uint16)
        tables: list[Array] = []
        for i, leaf in enumerate(leaves):
            table, row_numbers = self._table(leaf)
            rows[i] = sum(map(len, tables)) + row_numbers * table.shape[1]
            columns[i] = leaf.hands.numbers
            tables.append(table.ravel())
        widths = np.array([leaf.hands.size for leaf in leaves], np.int64)
        standings = np.empty((boards, hands), np.uint16)
        depths = np.empty(boards, np.int64)
        masks = self._masks, self._hands.masks, self._marks()
        values = np.concatenate(tables)
        sweeping.stand.run(True, values, rows, widths, columns, *masks, standings, depths)
        return standings, depths

    def _marks(self) -> Array:
        mark = self._hands.shape.mark
        if mark is None:
            return np.zeros(0, np.int64)
        program = _program((mark,))
        (marks,) = program.run({view: self._on_board(view) for view in program.inputs})
        return np.zeros(len(self._masks), np.int64) + marks

    def _table(self, leaf: _Leaf) -> tuple[Array, Array]:
        """The leaf's values for the boards and hands that it tells apart, and each board's row."""
        views = leaf.program.inputs
        boards = numbered([self._on_board(view) for view in views])
        sums = zip(views, boards.columns, leaf.hands.columns, strict=True)
        (values,) = leaf.program.run({view: a[:, None] + b for view, a, b in sums})
        table = np.empty((boards.size, leaf.hands.size + 2), np.int64)
        table[:, :-2] = values
        table[:, -2] = values.min(axis=-1)
        table[:, -1] = values.max(axis=-1)
        return table, boards.numbers
