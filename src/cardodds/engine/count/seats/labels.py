"""Label each hand that an unnamed seat could hold by what it adds to all the counters.

A context is what the named zones leave: its signature (the classes left and their hands' labels)
and the values that the rest of the question still needs.
"""

from collections.abc import Iterator
from functools import cached_property
from math import ceil, prod

import numpy as np

from cardodds.engine.count.budget import check_budget
from cardodds.engine.count.grid import look_up_once
from cardodds.engine.count.moves import MOST_MOVES, Bucket, addition
from cardodds.engine.count.seats import twins
from cardodds.engine.count.states import Columns, States, plus
from cardodds.engine.count.steps import Ending, is_lookup, taken
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.multisets import selection_counts, selections
from cardodds.engine.graph.nodes import UNNAMED, Array, Node, Op, ordered
from cardodds.engine.graph.problem import Problem, class_weights

Context = tuple[bytes, tuple[int, ...]]

_MOST_LABELS = 60_000
_BLOCK = 1 << 18
_CONTEXT_COST = 2000


class Labeller:
    """A label is the counters' bodies as digits, each up to the counter's entry in `caps`."""

    def __init__(self, problem: Problem, ending: Ending, matchings: bool) -> None:
        self._made_from = problem, ending, matchings
        self.counters = ending.counters
        self.seat_size = problem.seat_size
        classes = problem.classes(UNNAMED)
        self._taken = [taken(cards) for cards in classes]
        self.sizes = problem.class_sizes(classes)
        self.is_graph = matchings and self.seat_size == 2 and len(classes) <= twins.MOST_CLASSES
        outputs = [*ending.given, *ending.keys]
        self.caps = _caps(outputs, self.counters)
        bodies = [counter.args[0] for counter in self.counters]
        self.radices = [
            min(body.high, cap) + 1 for body, cap in zip(bodies, self.caps, strict=True)
        ]
        hands = selection_counts(self.sizes, self.seat_size)[self.seat_size]
        check_budget("labels", _MOST_LABELS, prod(self.radices))
        check_budget("hands for a seat", MOST_MOVES, hands)
        # A signature holds both labels and the sizes of classes.
        self.dtype = np.min_scalar_type(max(prod(self.radices), sum(self.sizes)))
        known = ending.known
        nodes = ordered(bodies, known)
        self._adds = {
            view: addition(view, class_weights(view, classes), sum(self.sizes))
            for view in nodes
            if view.op is Op.VIEW and view.zones & UNNAMED
        }
        self._lookups = {found for found in nodes if is_lookup(found, self._adds)}
        self._label = Program(bodies, known | self._lookups)
        self.conditions = len(ending.given)
        self.outcome = Program(outputs, known | set(self.counters))
        self.kept = [n for n in self.outcome.inputs if n not in self.counters]
        self.cost = hands * (self._label.cost + len(self._adds) / 4 + 5) + _CONTEXT_COST

    def __reduce__(self) -> tuple[object, ...]:
        return Labeller, self._made_from

    def reads_as(self, other: "Labeller") -> bool:
        """Whether the two make the same contexts of the same deals."""
        return (self._label.outputs, self.outcome.outputs, self.sizes) == (
            other._label.outputs,
            other.outcome.outputs,
            other.sizes,
        )

    @cached_property
    def hands(self) -> Array:
        return selections(self.sizes, self.seat_size)

    @cached_property
    def _bucket(self) -> Bucket:
        return Bucket(self.sizes, self.hands, self._adds)

    def contexts(self, states: States) -> Iterator[Context]:
        height = max(1, _BLOCK // self.hands.shape[1])
        for top in range(0, states.rows, height):
            rows = states.pick(slice(top, top + height))
            yield from zip(self._signatures(rows), rows.tuples(self.kept), strict=True)

    def _input(self, needed: Node, columns: Columns) -> Array:
        if needed not in self._lookups:
            added = self._bucket.adds.get(needed)
            return plus(columns.get(needed), None if added is None else added[:, None], needed)
        added, places = self._bucket.distinct(needed.args[0])
        table = look_up_once(needed, plus(columns.get(needed.args[0]), None), added)
        return table.take(places, axis=0, mode="clip")

    def _signatures(self, states: States) -> list[bytes]:
        columns = states.columns
        bodies = self._label.run({n: self._input(n, columns) for n in self._label.inputs})
        labels = np.zeros((self.hands.shape[1], states.rows), self.dtype)
        for i, (body, radix) in enumerate(zip(bodies, self.radices, strict=True)):
            digit = body if radix > self._label.outputs[i].high else np.minimum(body, radix - 1)
            labels += digit.astype(self.dtype) * prod(self.radices[:i])
        left = np.empty((len(self.sizes), states.rows), self.dtype)
        for row, size, key in zip(left, self.sizes, self._taken, strict=True):
            row[:] = size - columns[key].astype(np.int16) if key in columns else size
        if self.is_graph:
            label_bits = (prod(self.radices) - 1).bit_length()
            table = twins.signatures(labels, left, self.hands, label_bits)
        else:
            table = np.concatenate([left, labels * self.possible(left)])
        packed = np.ascontiguousarray(table.T, self.dtype)
        # As fixed-width bytes, each row loses its padding of zeros.
        signatures: list[bytes] = packed.view(f"S{packed[0].nbytes}").ravel().tolist()
        return signatures

    def possible(self, left: Array) -> Array:
        """Which hands can still be dealt, for each column of what is left."""
        result = np.ones((self.hands.shape[1], left.shape[1]), bool)
        for wanted, held in zip(self.hands, left, strict=True):
            result &= wanted[:, None] <= held
        return result

    def labels_in(self, signatures: set[bytes]) -> tuple[int, ...]:
        """Every label that the signatures hold, and 0."""
        width = self.dtype.itemsize
        longest = ceil(max(1, *map(len, signatures)) / width)
        padded = np.array(list(signatures), f"S{longest * width}")
        table = padded.view(self.dtype).reshape(-1, longest)
        if self.is_graph:
            size_places = twins.size_places(longest)
        else:
            size_places = list(range(min(longest, len(self.sizes))))
        labels = np.delete(table, size_places, axis=1)
        return tuple(sorted({0, *np.unique(labels).tolist()}))

    def unpack(self, signature: bytes, length: int | None = None) -> Array:
        width = self.dtype.itemsize
        length = length or ceil(len(signature) / width)
        padded = signature.ljust(width * length, b"\0")
        return np.frombuffer(padded, self.dtype).astype(np.int64)


def _caps(outputs: list[Node], counters: list[Node]) -> list[int]:
    """Where each counter can stop, because the question cannot tell higher values apart."""
    nodes = ordered(outputs, set(counters))
    cap = {n: n.low for n in nodes} | {output: output.high for output in outputs}
    for user in reversed(nodes):
        if user in counters:
            continue
        for i, arg in enumerate(user.args):
            cap[arg] = max(cap[arg], min(_needed(user, i, cap[user]), arg.high))
    return [cap[counter] for counter in counters]


def _needed(user: Node, i: int, cap: int) -> int:
    """The value past which argument `i` makes no difference to a node that stops at `cap`."""
    arg = user.args[i]
    if user.op is Op.AT_LEAST:
        return int(user.value)
    if user.op is Op.EQUALS:
        return int(user.value) + 1
    if user.op is Op.SUM and min(user.value[1]) > 0:
        constant, factors = user.value
        terms = zip(factors, user.args, strict=True)
        lowest = constant + sum(factor * term.low for factor, term in terms)
        return int(arg.low - (lowest - cap) // factors[i])
    return arg.high
