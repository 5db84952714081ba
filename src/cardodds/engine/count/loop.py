"""The one counting loop: extend, evaluate, filter, drop, merge."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np

from cardodds.engine.count.grid import FEW_MOVES, blocks
from cardodds.engine.count.moves import Bucket, addition
from cardodds.engine.count.states import Columns, States, join, plus
from cardodds.engine.count.steps import Step, taken
from cardodds.engine.graph.nodes import BIG, UNNAMED, Node, Op, dtype_for
from cardodds.engine.graph.problem import Problem, Start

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
            merged = step.prune(join(parts))
            parts, rows, size = [merged], merged.rows, merged.bytes + 32 * merged.rows
            if 2 * size > most_bytes:
                yield merged
                parts, rows, size = [], 0, 0
    if parts:
        is_merged = len(parts) == 1 and all(bucket.size >= FEW_MOVES for bucket in step.buckets)
        if (last := step.prune(parts[0] if is_merged else join(parts))).rows:
            yield last


def _extend(states: States, step: Step) -> Iterator[States]:
    # The sum of all the new weights is bounded here, so no product or sum below can overflow.
    dtype = _weight_type(int(states.weights.sum()) * step.most_ways)
    states = States(states.columns, states.weights.astype(dtype, copy=False))
    for bucket in step.buckets:
        yield from blocks(_admitted(states, step, bucket), step, bucket)


def cells_of(states: States, step: Step) -> int:
    """How many pairs of a row and a move the step will look at."""
    return sum(_admitted(states, step, bucket).rows * bucket.size for bucket in step.buckets)


def _admitted(states: States, step: Step, bucket: Bucket) -> States:
    """The rows that can make the bucket's moves."""
    tests = []
    for key, low, high in step.limits:
        before = plus(states.columns.get(key), None)
        tests.append((before >= low - bucket.total) & (before <= high - bucket.total))
    if step.gate.outputs:
        firsts = {view: bucket.adds[view][:1] for view in step.gate.inputs if view in bucket.adds}
        values = {n: plus(states.columns.get(n), firsts.get(n), n) for n in step.gate.inputs}
        tests += [test != 0 for test in step.gate.run(values)]
    keep = np.ones(states.rows, bool)
    for test in tests:
        keep &= test
    return states if keep.all() else states.pick(np.flatnonzero(keep))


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
