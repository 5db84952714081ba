"""The one counting loop: extend, evaluate, filter, drop, merge."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np

from cardodds.engine.graph import BIG, UNNAMED, Array, Node, Op, dtype_for
from cardodds.engine.moves import Bucket, addition
from cardodds.engine.problem import Problem, Start
from cardodds.engine.states import Columns, States, join, merge
from cardodds.engine.steps import Step, taken

BLOCK = 1 << 16
_LONG_RUN = 1 << 11
_UNMERGED_ROWS = 1 << 18


class Opening:
    """Makes a plan's first table from the cards that are already placed."""

    def __init__(self, problem: Problem, steps: Sequence[Step], views: Sequence[Node]) -> None:
        classes = {cards for step in steps for cards in step.deal.classes}
        classes.update(problem.classes(UNNAMED) if problem.seat_size else ())
        self._classes = [
            [taken(cards) for cards in sorted(classes) if cards >> card & 1]
            for card in range(len(problem.copies))
        ]
        self._views = views
        cards = sum(problem.copies)
        self._count_type = dtype_for(cards)
        self._types = {view: addition(view, (), cards).dtype for view in views}

    def states(self, starts: Sequence[Start]) -> States:
        rows: Counter[frozenset[tuple[Hashable, int]]] = Counter()
        keys: dict[Hashable, None] = {}
        for start in starts:
            row: dict[Hashable, int] = {}
            for zones, card in start.cards:
                for key in self._classes[card]:
                    row[key] = row.get(key, 0) + 1
                for view in self._views:
                    if view.zones & zones and (weight := view.value.weights[card]):
                        row[view] = row.get(view, 0) + weight
            rows[frozenset(row.items())] += start.weight
            keys.update(dict.fromkeys(row))
        listed = [dict(row) for row in rows]
        columns: Columns = {}
        for key in keys:
            dtype = self._types[key] if isinstance(key, Node) else self._count_type
            columns[key] = np.array([row.get(key, 0) for row in listed], dtype)
        return States(columns, np.array(list(rows.values()), _weight_type(rows.total())))


def _weight_type(total: int) -> np.dtype[np.generic]:
    return BIG if dtype_for(total) == BIG else np.dtype(np.int64)


def advance(
    states: States, step: Step, most_bytes: int, tick: Callable[[], None] = lambda: None
) -> Iterator[States]:
    """The table after the step, in pieces if merging cannot keep it within `most_bytes`."""
    parts: list[States] = []
    rows = size = 0
    for block in _extend(states, step):
        tick()
        if block.rows:
            parts.append(block)
            rows, size = rows + block.rows, size + block.bytes + 32 * block.rows
        if size > most_bytes or (parts and rows > 3 * parts[0].rows + _UNMERGED_ROWS):
            merged = join(parts)
            parts, rows, size = [merged], merged.rows, merged.bytes + 32 * merged.rows
            if 2 * size > most_bytes:
                yield merged
                parts, rows, size = [], 0, 0
    if parts:
        yield join(parts)


def _extend(states: States, step: Step) -> Iterator[States]:
    # The sum of all the new weights is bounded here, so no product or sum below can overflow.
    dtype = _weight_type(int(states.weights.sum()) * step.most_ways)
    states = States(states.columns, states.weights.astype(dtype, copy=False))
    for bucket in step.buckets:
        admitted = _admitted(states, step, bucket)
        width = min(bucket.size, max(BLOCK // max(admitted.rows, 1), _LONG_RUN))
        height = max(1, BLOCK // width)
        for top in range(0, admitted.rows, height):
            rows = admitted.pick(slice(top, top + height)) if admitted.rows > height else admitted
            for left in range(0, bucket.size, width):
                yield _grid(rows, step, bucket, slice(left, min(left + width, bucket.size)))


def _admitted(states: States, step: Step, bucket: Bucket) -> States:
    """The rows that can make the bucket's moves."""
    tests = []
    for key, low, high in step.limits:
        before = states.columns.get(key, _ZERO)
        tests.append((before >= low - bucket.total) & (before <= high - bucket.total))
    if step.gate.outputs:
        firsts = {view: bucket.adds[view][:1] for view in step.gate.inputs if view in bucket.adds}
        values = {n: plus(states.columns.get(n), firsts.get(n), n) for n in step.gate.inputs}
        tests += [test != 0 for test in step.gate.run(values)]
    keep = np.ones(states.rows, bool)
    for test in tests:
        keep &= test
    return states if keep.all() else states.pick(np.flatnonzero(keep))


_ZERO = np.zeros(1, np.int8)


def plus(before: Array | None, added: Array | None, complete: Node | None = None) -> Array:
    """A column's new value, in its node's own type if that is now `complete`."""
    if before is None or added is None:
        values = added if added is not None else _ZERO if before is None else before
    else:
        values = before + added
    return values if complete is None else values.astype(complete.dtype, copy=False)


def _grid(states: States, step: Step, bucket: Bucket, moves: slice) -> States:
    """Every row with every move. NumPy is quickest along the last axis, so the longer goes there."""
    count = moves.stop - moves.start
    rows_last = states.rows > count
    shape = (count, states.rows) if rows_last else (states.rows, count)
    row_axis, move_axis = (
        ((None, ...), (moves, None)) if rows_last else ((..., None), (None, moves))
    )

    def value(key: Hashable, complete: Node | None = None) -> Array:
        before, added = states.columns.get(key), bucket.adds.get(key)
        return plus(
            None if before is None else before[row_axis],
            None if added is None else added[move_axis],
            complete,
        )

    results = step.program.run({n: value(n, n) for n in step.program.inputs})
    keys = [taken(cards) for cards in step.deal.classes]
    ways = bucket.ways(tuple(i for i, key in enumerate(keys) if key in states.columns))
    gone = np.zeros((len(ways.touched), states.rows), np.int16)
    for row, i in zip(gone, ways.touched, strict=True):
        if keys[i] in states.columns:
            row[:] = states.columns[keys[i]]
    factor = ways.of(gone, moves, rows_last)
    for test in results[: step.filters]:
        factor = factor * test
    weights = factor.astype(states.weights.dtype, copy=False) * states.weights[row_axis]
    kept = (key for key in {**states.columns, **bucket.adds} if key not in step.drops)
    done = dict(zip(step.program.outputs[step.filters :], results[step.filters :], strict=True))
    columns = {key: value(key) for key in kept if key not in done} | done
    return merge(columns, weights if weights.shape == shape else np.broadcast_to(weights, shape))


def finish(states: States, steps: Sequence[Step], most_bytes: int) -> Iterator[States]:
    """Take the remaining steps depth first, so that memory stays flat."""
    stack = [iter([states])]
    while stack:
        piece = next(stack[-1], None)
        if piece is None:
            stack.pop()
        elif len(stack) > len(steps):
            yield piece
        else:
            stack.append(advance(piece, steps[len(stack) - 1], most_bytes))


def read_keys(states: States, keys: Sequence[Node]) -> list[tuple[int, ...]]:
    constants: Columns = {k: np.full(states.rows, k.low, k.dtype) for k in keys if k.op is Op.CONST}
    return States(states.columns | constants, states.weights).tuples(keys)
