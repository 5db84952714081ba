"""A table of states and their integer weights, and how equal rows merge."""

from collections.abc import Hashable, Iterator, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from cardodds.engine.graph.nodes import BIG, Array, Node, dtype_for
from cardodds.engine.kernels import tallying

Columns = dict[Hashable, Array]
_ZERO = np.zeros(1, np.int8)
_WORD = 1 << 62
_FEW_KEYS = 1 << 12
_BIG_BYTES = 48


class States(NamedTuple):
    """An additive column that is absent is all zeros."""

    columns: Columns
    weights: Array

    @property
    def rows(self) -> int:
        return len(self.weights)

    @property
    def bytes(self) -> int:
        arrays = (self.weights, *self.columns.values())
        return self.rows * sum(
            _BIG_BYTES if array.dtype == BIG else array.itemsize for array in arrays
        )

    def pick(self, rows: slice | Array) -> "States":
        columns = {key: values[rows] for key, values in self.columns.items()}
        return States(columns, self.weights[rows])

    def split(self, pieces: int) -> Iterator["States"]:
        """Nearly equal runs of rows."""
        if pieces == 1:
            yield self
            return
        for i in range(pieces):
            yield self.pick(slice(self.rows * i // pieces, self.rows * (i + 1) // pieces))

    def tuples(self, keys: Sequence[Hashable]) -> list[tuple[int, ...]]:
        lists = [self.columns[key].tolist() for key in keys]
        return list(zip(*lists, strict=True)) if lists else [()] * self.rows


def plus(before: Array | None, added: Array | None, complete: Node | None = None) -> Array:
    """An additive column's new value, in its node's own type if that is now `complete`."""
    if before is None:
        values = _ZERO if added is None else added
    elif added is None:
        values = before
    else:
        values = before + added
    return values if complete is None else values.astype(complete.dtype, copy=False)


def join(parts: Sequence[States]) -> States:
    """One merged table from any that have the same columns."""
    columns = {key: np.concatenate([p.columns[key] for p in parts]) for key in parts[0].columns}
    return merge(columns, np.concatenate([part.weights for part in parts]))


def merge(columns: Columns, weights: Array) -> States:
    """Add up equal rows and drop those of no weight. Columns broadcast to the weights' shape.

    The weights' type must hold their sum.
    """
    if not weights.size:
        return States({key: values.ravel()[:0] for key, values in columns.items()}, weights.ravel())
    spans = _spans(columns, _FEW_KEYS + weights.size)
    if spans is not None:
        return _merge_by_counting(columns, weights, spans)
    return _merge_by_sorting(*flatten(columns, weights))


def flatten(columns: Columns, weights: Array) -> States:
    """A row for each cell that has weight."""
    cells = np.flatnonzero(weights)
    places = np.unravel_index(cells, weights.shape)
    flat = {key: _at(values, cells, places) for key, values in columns.items()}
    return States(flat, weights.ravel()[cells])


def _at(values: Array, cells: Array, places: tuple[Array, ...]) -> Array:
    """The values at some cells, without first broadcasting them to every cell."""
    long_axes = [axis for axis in range(-values.ndim, 0) if values.shape[axis] > 1]
    if not long_axes:
        return values.ravel().repeat(len(cells))
    return values.ravel().take(cells if len(long_axes) > 1 else places[long_axes[0]])


def _spans(columns: Columns, most: int) -> list[tuple[int, int]] | None:
    """Each column's least value and width, unless they allow more than `most` different rows."""
    spans = []
    keys = 1
    for values in columns.values():
        low = high = values.item(0)
        if values.size > 1:
            low, high = int(np.minimum.reduce(values, None)), int(np.maximum.reduce(values, None))
        width = high - low + 1
        spans.append((low, width))
        keys *= width
        if keys > most or max(-low, high) >= _WORD:
            return None
    return spans


def _merge_by_counting(columns: Columns, weights: Array, spans: list[tuple[int, int]]) -> States:
    """Each possible row has a place in one array: its columns, read as digits."""
    size = prod(width for _, width in spans)
    dtype = dtype_for(size)
    key = np.zeros(1, dtype)
    for values, (low, width) in zip(columns.values(), spans, strict=True):
        if width > 1:
            digit = np.subtract(values, low, dtype=dtype_for(abs(low) + width), casting="unsafe")
            key = key * width + digit.astype(dtype, copy=False)
    sums = np.zeros(size, weights.dtype)
    fits_kernel = weights.dtype != BIG and weights.flags.writeable
    add_at = tallying.add_at.compiled if fits_kernel else None
    places = np.empty(weights.shape, np.int32 if add_at else np.intp)
    places[...] = key
    (add_at or np.add.at)(sums, places.ravel(), weights.ravel())
    found = np.flatnonzero(sums)
    merged = {}
    unit = size
    for (name, values), (low, width) in zip(columns.items(), spans, strict=True):
        unit //= width
        merged[name] = (found // unit % width + low).astype(values.dtype)
    return States(merged, sums[found])


def _merge_by_sorting(columns: Columns, weights: Array) -> States:
    if len(weights) < 2:
        return States(columns, weights)
    key = row_keys(list(columns.values()), len(weights))
    order = key.argsort()
    key = key[order]
    starts = np.flatnonzero(np.concatenate([[True], key[1:] != key[:-1]]))
    first = order[starts]
    merged = {name: values.take(first) for name, values in columns.items()}
    return States(merged, np.add.reduceat(weights[order], starts))


def row_keys(columns: Sequence[Array], rows: int) -> Array:
    """One integer for each row, equal just where the rows are."""
    key = np.zeros(rows, np.int64)
    size = 1
    for values in columns:
        low, high = int(values.min()), int(values.max())
        width = high - low + 1
        if width == 1:
            continue
        # Before a key would overflow, number just the values that occur.
        if size * width >= _WORD:
            key, size = _renumber(key)
        if size * width >= _WORD or values.dtype == BIG:
            values, width = _renumber(values)
            low = 0
        key *= width
        key += values
        key -= low
        size *= width
    return key


def _renumber(values: Array) -> tuple[Array, int]:
    distinct, numbers = np.unique(values, return_inverse=True)
    return numbers, len(distinct)
