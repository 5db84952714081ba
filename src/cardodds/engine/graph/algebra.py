"""Build nodes, simplifying as far as their bounds allow."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

import numpy as np

from cardodds.engine.graph.nodes import Lookup, Node, Op, View, node, ordered

Term = tuple[int, Node]
"""A factor, and the node that it multiplies."""

Bounds = tuple[int, int]
_ORDER = attrgetter("order")


def const(value: int) -> Node:
    return node(Op.CONST, (), value, value, value)


NO, YES = const(0), const(1)


def unscaled(value: Node) -> tuple[int, int, Node]:
    """An offset, a scale and a node, such that the value is `offset + scale * node`."""
    if value.op is Op.SUM and len(value.args) == 1:
        offset, (scale,) = value.value
        return offset, scale, value.args[0]
    return 0, 1, value


def linear(terms: Iterable[Term], constant: int = 0, within: Bounds | None = None) -> Node:
    """A constant plus multiples of nodes. `within` adds bounds known from the meaning."""
    multiples: dict[Node, int] = {}
    for factor, term in terms:
        offset, scale, term = unscaled(term)
        constant += factor * offset
        factor *= scale
        if term.op is Op.CONST:
            constant += factor * term.low
        else:
            multiples[term] = multiples.get(term, 0) + factor
    args = tuple(sorted((term for term, factor in multiples.items() if factor), key=_ORDER))
    factors = tuple(multiples[arg] for arg in args)
    if factors == (1,) and not constant:
        return args[0]
    low = high = constant
    for factor, arg in zip(factors, args, strict=True):
        low += factor * (arg.low if factor > 0 else arg.high)
        high += factor * (arg.high if factor > 0 else arg.low)
    if within:
        low, high = max(low, within[0]), min(high, within[1])
    return node(Op.SUM, args, (constant, factors), low, high)


def total(terms: Iterable[Node], constant: int = 0) -> Node:
    return linear(((1, term) for term in terms), constant)


def difference(a: Node, b: Node) -> Node:
    return linear([(1, a), (-1, b)])


def ladder(steps: Sequence[Node]) -> Node:
    """How many steps hold, where each implies those before it."""
    low = sum(step.low for step in steps)
    high = sum(step.high for step in steps)
    return node(Op.LADDER, tuple(steps), 0, low, high)


def product(a: Node, b: Node) -> Node:
    if a.op is Op.CONST:
        return linear([(a.low, b)])
    if b.op is Op.CONST:
        return linear([(b.low, a)])
    if a.is_test and b.is_test:
        return least([a, b])
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    return node(Op.PRODUCT, tuple(sorted((a, b), key=_ORDER)), 0, min(corners), max(corners))


def most(args: Iterable[Node]) -> Node:
    """The maximum, which for tests is `or`; of nothing, no."""
    flat = _flatten(args, Op.MAX) or [NO]
    # An argument that can never rise above another's least value has no say.
    floor = max(flat, key=attrgetter("low"))
    kept = {floor, *(arg for arg in flat if arg.high > floor.low)}
    if floor.op is Op.CONST and any(arg.low == floor.low for arg in kept - {floor}):
        kept.remove(floor)
    return _extreme(Op.MAX, kept, floor.low, max(arg.high for arg in kept))


def least(args: Iterable[Node]) -> Node:
    """The minimum, which for tests is `and`; of nothing, yes."""
    flat = _flatten(args, Op.MIN) or [YES]
    if _contradict(flat):
        return NO
    ceiling = min(flat, key=attrgetter("high"))
    kept = {ceiling, *(arg for arg in flat if arg.low < ceiling.high)}
    if ceiling.op is Op.CONST and any(arg.high == ceiling.high for arg in kept - {ceiling}):
        kept.remove(ceiling)
    return _extreme(Op.MIN, kept, min(arg.low for arg in kept), ceiling.high)


def _contradict(args: list[Node]) -> bool:
    """Whether they are tests that want one value both at least and below some bound."""
    floors = {arg.args[0]: arg.value for arg in args if arg.op is Op.AT_LEAST}
    if not floors or not all(arg.is_test for arg in args):
        return False
    for denied in (arg.args[0] for arg in args if arg.op is Op.NOT):
        has_floor = denied.op is Op.AT_LEAST and denied.args[0] in floors
        if has_floor and floors[denied.args[0]] >= denied.value:
            return True
    return False


def _flatten(args: Iterable[Node], op: Op) -> list[Node]:
    flat: list[Node] = []
    for arg in args:
        flat += arg.args if arg.op is op else [arg]
    return flat


def _extreme(op: Op, args: set[Node], low: int, high: int) -> Node:
    if len(args) == 1:
        return args.pop()
    return node(op, tuple(sorted(args, key=_ORDER)), 0, low, high)


def negate(test: Node) -> Node:
    if test.op is Op.NOT:
        return test.args[0]
    return node(Op.NOT, (test,), 0, 1 - test.high, 1 - test.low)


def at_least(value: Node, bound: int) -> Node:
    """The test is pushed down into the value, since its parts may then read coarser views."""
    if bound <= value.low:
        return YES
    if bound > value.high:
        return NO
    if value.is_test:
        return value
    offset, scale, inner = unscaled(value)
    if inner is not value:
        if scale > 0:
            return at_least(inner, -((offset - bound) // scale))
        return negate(at_least(inner, (bound - offset) // scale + 1))
    if value.op is Op.LADDER:
        return value.args[bound - 1]
    if value.op is Op.MAX:
        return most(at_least(arg, bound) for arg in value.args)
    if value.op is Op.MIN:
        return least(at_least(arg, bound) for arg in value.args)
    if value.op is Op.SEAT_MAX:
        return over_seats(Op.SEAT_MAX, at_least(value.args[0], bound), value.value)
    return node(Op.AT_LEAST, (value,), bound, 0, 1)


def equals(value: Node, target: int) -> Node:
    is_at_an_end = not value.low < target < value.high
    if is_at_an_end or value.op in (Op.LADDER, Op.MAX, Op.MIN):
        return least([at_least(value, target), negate(at_least(value, target + 1))])
    offset, scale, inner = unscaled(value)
    if inner is not value:
        quotient, remainder = divmod(target - offset, scale)
        return NO if remainder else equals(inner, quotient)
    return node(Op.EQUALS, (value,), target, 0, 1)


def choose(test: Node, then: Node, otherwise: Node) -> Node:
    if test.op is Op.CONST or then is otherwise:
        return then if test.low else otherwise
    if otherwise is NO:
        return product(test, then)
    if then is NO:
        return product(negate(test), otherwise)
    low, high = min(then.low, otherwise.low), max(then.high, otherwise.high)
    return node(Op.IF, (test, then, otherwise), 0, low, high)


def lookup(table: Lookup, *args: Node) -> Node:
    if all(arg.op is Op.CONST for arg in args):
        arrays = (np.array([arg.low], arg.dtype) for arg in args)
        return const(table(*arrays).item())
    return node(Op.LOOKUP, args, table, *table.bounds)


def over_seats(op: Op, body: Node, seats: int) -> Node:
    """The sum or maximum of a body over up to so many unnamed seats; over none, 0."""
    assert body.low >= 0
    high = body.high * seats if op is Op.SEAT_SUM else body.high
    return node(op, (body,), seats, 0, high)


def conjuncts(test: Node) -> list[Node]:
    """The tests that must all hold."""
    if test.op is Op.MIN and all(arg.is_test for arg in test.args):
        return [part for arg in test.args for part in conjuncts(arg)]
    # "Not a or b" is "not a" and "not b".
    denied = test.args[0] if test.op is Op.NOT else NO
    if denied.op is Op.MAX and all(arg.is_test for arg in denied.args):
        return [part for arg in denied.args for part in conjuncts(negate(arg))]
    return [] if test is YES else [test]


def substitute(outputs: Sequence[Node], change: Callable[[Node], Node | None]) -> list[Node]:
    """The outputs, with each node replaced that `change` returns another for."""
    new: dict[Node, Node] = {}
    for old in ordered(outputs):
        args = tuple(new[arg] for arg in old.args)
        new[old] = change(old) or rebuilt(old, args)
    return [new[output] for output in outputs]


def with_weights(view: Node, weights: tuple[int, ...]) -> Node:
    """The view with its weights rearranged, which leaves its bounds as they are."""
    return node(Op.VIEW, (), View(view.zones, weights), view.low, view.high)


def rebuilt(old: Node, args: tuple[Node, ...]) -> Node:
    """The same operation on other arguments."""
    if args == old.args:
        return old
    match old.op:
        case Op.SUM:
            constant, factors = old.value
            return linear(zip(factors, args, strict=True), constant, (old.low, old.high))
        case Op.LADDER:
            return ladder(args)
        case Op.PRODUCT:
            return product(*args)
        case Op.MAX:
            return most(args)
        case Op.MIN:
            return least(args)
        case Op.NOT:
            return negate(*args)
        case Op.AT_LEAST:
            return at_least(args[0], old.value)
        case Op.EQUALS:
            return equals(args[0], old.value)
        case Op.IF:
            return choose(*args)
        case Op.LOOKUP:
            return lookup(old.value, *args)
    return over_seats(old.op, args[0], old.value)
