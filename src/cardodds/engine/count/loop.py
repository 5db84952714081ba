"""The one counting loop: extend, evaluate, filter, drop, merge.

It keeps a table of states, each with a weight. For `count(hero + flop, A) given hero has A`, the
classes are the 4 aces and the 48 others, and the table starts as one empty row of weight 1.

1. Deal `hero`. The moves take 2, 1 or 0 aces, in 6, 192 and 1,128 ways. The condition is now
   complete, so the last row is filtered out and the condition's column is dropped.
2. Deal `flop`. Each row is crossed with each move, and its weight is multiplied by the ways to take
   those cards from what the row has left: after one ace, one more comes in C(3, 1) C(47, 2) ways.
3. Only the aces in all are still read, so rows that differ in who holds them merge. "Two aces"
   weighs 6 × 17,296 + 192 × 3,243.

What is left after the last step is the tally.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np

from cardodds.engine.count.grid import FEW_MOVES, blocks
from cardodds.engine.count.moves import Bucket, addition
from cardodds.engine.count.states import Columns, States, join, plus
from cardodds.engine.count.steps import Step, taken
from cardodds.engine.graph.evaluate import all_hold
from cardodds.engine.graph.nodes import UNNAMED, Node, Op, Zones, dtype_for, word_for
from cardodds.engine.graph.problem import Problem, Start

_UNMERGED_ROWS = 1 << 18
_SORTING_BYTES = 32


class Opening:
    """Makes a plan's first table from the cards that are already placed."""

    def __init__(self, problem: Problem, steps: Sequence[Step], views: Sequence[Node]) -> None:
        classes = {cards for step in steps for cards in step.deal.classes}
        classes.update(problem.classes(UNNAMED) if problem.seat_size else ())
        self._classes = sorted(classes)
        self._views = views
        self._placed: dict[tuple[Zones, int], dict[Hashable, int]] = {}
        cards = sum(problem.copies)
        self._count_type = dtype_for(cards)
        self._types = {view: addition(view, (), cards).dtype for view in views}

    def _added_by(self, zones: Zones, card: int) -> dict[Hashable, int]:
        """What one card in these zones adds to each column."""
        if (zones, card) not in self._placed:
            added = {taken(cards): 1 for cards in self._classes if cards >> card & 1}
            for view in self._views:
                if view.zones & zones and view.value.weights[card]:
                    added[view] = view.value.weights[card]
            self._placed[zones, card] = added
        return self._placed[zones, card]

    def states(self, starts: Sequence[Start]) -> States:
        rows: Counter[frozenset[tuple[Hashable, int]]] = Counter()
        keys: dict[Hashable, None] = {}
        for start in starts:
            row: dict[Hashable, int] = {}
            for zones, card in start.cards:
                for key, amount in self._added_by(zones, card).items():
                    row[key] = row.get(key, 0) + amount
            rows[frozenset(row.items())] += start.weight
            keys.update(dict.fromkeys(row))
        listed = [dict(row) for row in rows]
        columns: Columns = {}
        for key in keys:
            dtype = self._types[key] if isinstance(key, Node) else self._count_type
            columns[key] = np.array([row.get(key, 0) for row in listed], dtype)
        return States(columns, np.array(list(rows.values()), word_for(rows.total())))


def advance(
    states: States, step: Step, most_bytes: int, tick: Callable[[], None] = lambda: None
) -> Iterator[States]:
    """The table after the step, in pieces if merging cannot keep it within `most_bytes`."""
    parts: list[States] = []
    rows = size = 0
    for block in _extend(states, step):
        tick()
        if not block.rows:
            continue
        parts.append(block)
        rows += block.rows
        size += _bytes_to_merge(block)
        # Merging only once the rows have grown several times over keeps its cost in proportion.
        if size > most_bytes or rows > 3 * parts[0].rows + _UNMERGED_ROWS:
            merged = step.tidy(join(parts))
            parts, rows, size = [merged], merged.rows, _bytes_to_merge(merged)
            if 2 * size > most_bytes:
                yield merged
                parts, rows, size = [], 0, 0
    if parts:
        is_merged = len(parts) == 1 and all(bucket.size >= FEW_MOVES for bucket in step.buckets)
        last = step.tidy(parts[0] if is_merged else join(parts))
        if last.rows:
            yield last


def _bytes_to_merge(states: States) -> int:
    return states.bytes + _SORTING_BYTES * states.rows


def _extend(states: States, step: Step) -> Iterator[States]:
    # The sum of all the new weights is bounded here, so no product or sum below can overflow.
    dtype = word_for(int(states.weights.sum()) * step.most_ways)
    states = States(states.columns, states.weights.astype(dtype, copy=False))
    for bucket in step.buckets:
        yield from blocks(_admitted(states, step, bucket), step, bucket)


def cells_of(states: States, step: Step) -> int:
    """How many pairs of a row and a move the step will look at."""
    return sum(_admitted(states, step, bucket).rows * bucket.size for bucket in step.buckets)


def _admitted(states: States, step: Step, bucket: Bucket) -> States:
    """The rows that can make the bucket's moves."""
    if not step.limits and not step.gate.outputs:
        return states
    tests = []
    for key, low, high in step.limits:
        before = plus(states.columns.get(key), None)
        tests.append((before >= low - bucket.total) & (before <= high - bucket.total))
    if step.gate.outputs:
        # The gate treats all of a bucket's moves alike, so the first speaks for them.
        firsts = {view: bucket.adds[view][:1] for view in step.gate.inputs if view in bucket.adds}
        values = {n: plus(states.columns.get(n), firsts.get(n), n) for n in step.gate.inputs}
        tests += step.gate.run(values)
    keep = all_hold(tests, states.rows)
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
