"""The graph that a question lowers to: a dozen integer primitives, equal subtrees shared."""

import threading
from collections.abc import Container, Iterable
from enum import IntEnum
from typing import Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from cardodds import limits

Array = NDArray[Any]

Zones = int
"""A set of piles: seats from bit 0, then the game's other zones, then any unnamed seat."""
FIRST_ZONE = limits.SEATS
UNNAMED: Zones = 1 << (limits.SEATS + limits.ZONES)


class Op(IntEnum):
    CONST = 0
    VIEW = 1  # value: a View
    INPUT = 2  # a value from outside the deal; value: its number
    SUM = 3  # value: a constant, and a coefficient for each argument
    LADDER = 4  # a sum of tests, each of which implies those before it
    PRODUCT = 5
    MAX = 6
    MIN = 7
    NOT = 8
    AT_LEAST = 9  # value: the constant to compare with
    EQUALS = 10  # likewise
    IF = 11
    LOOKUP = 12  # value: a Lookup
    SEAT_SUM = 13  # over the unnamed seats, of a body that is never negative; value: most seats
    SEAT_MAX = 14


COUNTERS = (Op.SEAT_SUM, Op.SEAT_MAX)
"""The nodes that stand for all the unnamed seats at once."""


class View(NamedTuple):
    """The sum, over the cards in some piles, of a weight for each kind of card."""

    zones: Zones
    weights: tuple[int, ...]


class Lookup(Protocol):
    """A function of whole arrays. Impossible arguments may give any value, but not an error."""

    @property
    def bounds(self) -> tuple[int, int]: ...

    @property
    def cost(self) -> float:
        """Nanoseconds for one value, roughly."""

    def __call__(self, *args: Any, **unused: Any) -> Array: ...


class Node:
    """An integer from `low` to `high`; yes is 1 and no is 0. Equal nodes are one object."""

    __slots__ = ("__weakref__", "args", "dtype", "high", "low", "op", "order", "value", "zones")

    def __init__(self, op: Op, args: tuple["Node", ...], value: Any, low: int, high: int) -> None:
        self.op = op
        self.args = args
        self.value = value
        self.low = low
        self.high = high
        self.dtype = dtype_for(max(high, -low))
        self.zones: Zones = 0
        if op is Op.VIEW:
            self.zones = value.zones
        elif op in COUNTERS:
            self.zones = UNNAMED
        for arg in args:
            self.zones |= arg.zones
        # Sorts commutative arguments the same way in every process.
        self.order: int = hash((int(op), value, *(arg.order for arg in args)))

    def __reduce__(self) -> tuple[Any, ...]:
        return node, (self.op, self.args, self.value, self.low, self.high)

    def __repr__(self) -> str:
        if self.op is Op.VIEW:
            return f"view({self.zones:#x}, {len(set(self.value.weights))} weights)"
        return f"{self.op.name.lower()}({len(self.args)} args, {self.low}..{self.high})"

    @property
    def is_test(self) -> bool:
        return self.low >= 0 and self.high <= 1


_nodes: WeakValueDictionary[tuple[Any, ...], Node] = WeakValueDictionary()
_making = threading.Lock()


def node(op: Op, args: tuple[Node, ...], value: Any, low: int, high: int) -> Node:
    """The one node with these parts, or a constant if it can take only one value."""
    if low == high:
        op, args, value = Op.CONST, (), low
    key = (op, args, value, low, high)
    found = _nodes.get(key)
    if found is None:
        with _making:
            found = _nodes.setdefault(key, Node(*key))
    return found


_INTEGERS = [(np.iinfo(t).max, np.dtype(t)) for t in (np.int8, np.int16, np.int32, np.int64)]
BIG = np.dtype(object)


def dtype_for(magnitude: int) -> np.dtype[Any]:
    """The narrowest type that holds it. Past 64 bits, arrays hold Python's own integers."""
    for most, dtype in _INTEGERS:
        if magnitude <= most:
            return dtype
    return BIG


def word_for(magnitude: int) -> np.dtype[Any]:
    """64 bits if they hold it, else Python's own integers."""
    return BIG if dtype_for(magnitude) == BIG else np.dtype(np.int64)


def ordered(outputs: Iterable[Node], known: Container[object] = ()) -> list[Node]:
    """Every node that the outputs need, arguments first, looking no further than `known` ones."""
    result: list[Node] = []
    seen: set[Node] = set()
    # A node is met twice: first to push its arguments, then to be listed after them.
    stack = [(output, False) for output in reversed(list(outputs))]
    while stack:
        current, expanded = stack.pop()
        if expanded:
            result.append(current)
        elif current not in seen:
            seen.add(current)
            stack.append((current, True))
            if current not in known:
                stack += [(arg, False) for arg in reversed(current.args)]
    return result


def views_in(outputs: Iterable[Node]) -> list[Node]:
    return [found for found in ordered(outputs) if found.op is Op.VIEW]
