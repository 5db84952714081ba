"""Cross rows with moves, a block at a time, small enough to stay in the processor's cache."""

from collections.abc import Hashable, Iterator
from math import ceil

import numpy as np

from cardodds.engine.count.moves import Bucket
from cardodds.engine.count.states import States, flatten, merge, plus, row_keys
from cardodds.engine.count.steps import Step, taken
from cardodds.engine.graph.nodes import Array, Node

# Much smaller, and threads spend their time handing the interpreter's lock to each other.
BLOCK = 1 << 18
_STRIP_ROWS = 256
_MANY_ROWS = 24
FEW_MOVES = 8
_STILL = "still"
_SPREAD_CELLS = 1 << 21


def blocks(states: States, step: Step, bucket: Bucket) -> Iterator[States]:
    """The merged rows that each block makes."""
    strips = ceil(states.rows / max(_STRIP_ROWS, BLOCK // bucket.size))
    for rows in states.split(strips):
        strip = _Strip(rows, step, bucket)
        width = max(1, BLOCK // rows.rows)
        for first in range(0, bucket.size, width):
            yield strip.block(slice(first, min(first + width, bucket.size)))


def look_up_once(lookup: Node, before: Array, added: Array) -> Array:
    """A table's value for each amount added to its view, and each row's sum so far."""
    distinct, rows = np.unique(before, return_inverse=True)
    values: Array = lookup.value(plus(distinct, added[:, None], lookup.args[0]))
    return values.astype(lookup.dtype, copy=False).take(rows, axis=1, mode="clip")


class _Strip:
    """Some rows, and what all their blocks share.

    With many rows they lie along the last axis, so that a look-up by move copies a whole line.
    """

    def __init__(self, states: States, step: Step, bucket: Bucket) -> None:
        self._states = states
        self._step = step
        self._bucket = bucket
        self._rows_last = states.rows > min(_MANY_ROWS, bucket.size)
        keys = [taken(cards) for cards in step.deal.classes]
        touched = tuple(i for i, key in enumerate(keys) if key in states.columns)
        self._ways = bucket.ways(touched)
        gone = np.zeros((len(self._ways.touched), states.rows), np.int16)
        for row, i in zip(gone, self._ways.touched, strict=True):
            if keys[i] in states.columns:
                row[:] = states.columns[keys[i]]
        self._binomials = self._laid_out(self._ways.table(gone))
        self._tables = {n: self._table(n) for n in step.program.inputs if n in step.lookups}
        columns = {**states.columns, **bucket.adds}
        self._carried = [key for key in columns if key not in step.drops and key not in step.keeps]
        # Columns that no move changes travel as one number, and are looked up after the merge.
        self._still = [key for key in self._carried if key not in bucket.adds]
        if bucket.size < FEW_MOVES or states.rows == 1:
            self._still = []
        if self._still:
            keys_of_rows = row_keys([states.columns[key] for key in self._still], states.rows)
            _, self._firsts, numbers = np.unique(
                keys_of_rows, return_index=True, return_inverse=True
            )
            self._numbers = numbers.astype(np.int32)

    def _laid_out(self, by_move_and_row: Array) -> Array:
        return by_move_and_row if self._rows_last else np.ascontiguousarray(by_move_and_row.T)

    def _pick(self, table: Array, places: Array) -> Array:
        return table.take(places, axis=0 if self._rows_last else 1, mode="clip")

    def _table(self, lookup: Node) -> tuple[Array, Array] | None:
        """Many moves, and many rows, add the same to a view: look each sum up only once."""
        (view,) = lookup.args
        before = self._states.columns.get(view)
        added, places = self._bucket.distinct(view)
        if before is None or len(added) * len(before) > _SPREAD_CELLS:
            return None
        if not self._rows_last:
            return lookup.value(plus(before[:, None], added, view)), places
        return look_up_once(lookup, before, added), places

    def _of_rows(self, values: Array) -> Array:
        return values[None, :] if self._rows_last else values[:, None]

    def _of_moves(self, values: Array, moves: slice) -> Array:
        return values[moves, None] if self._rows_last else values[None, moves]

    def _column(self, key: Hashable, moves: slice, complete: Node | None = None) -> Array:
        before, added = self._states.columns.get(key), self._bucket.adds.get(key)
        return plus(
            None if before is None else self._of_rows(before),
            None if added is None else self._of_moves(added, moves),
            complete,
        )

    def _input(self, needed: Node, moves: slice) -> Array:
        if needed not in self._tables:
            return self._column(needed, moves, needed)
        if found := self._tables[needed]:
            table, places = found
            values = self._pick(table, places[moves])
        else:
            values = needed.value(self._column(needed.args[0], moves, needed.args[0]))
        return values.astype(needed.dtype, copy=False)

    def _weights(self, moves: slice, filters: list[Array], weighers: list[Array]) -> Array:
        """Each cell's weight: its row's, times the ways to make its move, if it passes."""
        factors = [self._pick(self._binomials, slot) for slot in self._ways.slots[:, moves]]
        if self._ways.untouched is not None:
            factors.append(self._of_moves(self._ways.untouched, moves))
        factors += filters
        ways = factors[0] if factors else np.ones(1, np.int8)
        for factor in factors[1:]:
            ways = ways * factor
        weights = self._states.weights
        result: Array = np.multiply(ways, self._of_rows(weights), dtype=weights.dtype)
        for weigher in weighers:
            result = np.multiply(result, weigher, dtype=weights.dtype)
        count = moves.stop - moves.start
        shape = (count, len(weights)) if self._rows_last else (len(weights), count)
        return result if result.shape == shape else np.broadcast_to(result, shape)

    def block(self, moves: slice) -> States:
        step, program = self._step, self._step.program
        inputs = {needed: self._input(needed, moves) for needed in program.inputs}
        results = dict(zip(program.outputs, program.run(inputs), strict=True))
        columns = {key: self._column(key, moves) for key in self._carried if key not in self._still}
        columns.update((kept, results[kept]) for kept in step.keeps)
        filters = [results[test] for test in step.filters]
        weights = self._weights(moves, filters, [results[each] for each in step.weighers])
        if not self._still:
            # A few moves seldom lead to the same state; the whole step's merge is enough.
            gather = flatten if self._bucket.size < FEW_MOVES else merge
            return gather(columns, weights)
        merged = merge(columns | {_STILL: self._of_rows(self._numbers)}, weights)
        rows = self._firsts.take(merged.columns.pop(_STILL))
        merged.columns.update((key, self._states.columns[key].take(rows)) for key in self._still)
        return merged
