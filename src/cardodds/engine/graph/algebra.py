"""Build nodes, simplifying as far as their bounds allow."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

import numpy as np

from cardodds.engine.graph.nodes import Node, Op, Table, View, node, ordered

Term = tuple[int, Node]
Bounds = tuple[int, int]
_ORDER = attrgetter("order")


def const(value: int) -> Node:
    return node(Op.CONST, (), value, value, value)


NO, YES = const(0), const(1)


def linear(terms: Iterable[Term], constant: int = 0, within: Bounds | None = None) -> Node:
    """A constant plus multiples of nodes. `within` adds bounds known from the meaning."""
    multiples: dict[Node, int] = {}
    for factor, term in terms:
        if term.op is Op.SUM and len(term.args) == 1:
            constant += factor * term.value[0]
            factor, term = factor * term.value[1][0], term.args[0]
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
    low, high = sum(step.low for step in steps), sum(step.high for step in steps)
    return node(Op.LADDER, tuple(steps), 0, low, high)


def product(a: Node, b: Node) -> Node:
    if a.op is Op.CONST or b.op is Op.CONST:
        return linear([(a.low, b) if a.op is Op.CONST else (b.low, a)])
    if a.is_test and b.is_test:
        return least([a, b])
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    return node(Op.PRODUCT, tuple(sorted((a, b), key=_ORDER)), 0, min(corners), max(corners))


def most(args: Iterable[Node]) -> Node:
    """The maximum, which for tests is `or`; of nothing, no."""
    flat = _flatten(args, Op.MAX) or [NO]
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
    denied = (arg.args[0] for arg in args if floors and arg.op is Op.NOT)
    return any(
        test.op is Op.AT_LEAST and floors.get(test.args[0], test.value - 1) >= test.value
        for test in denied
    ) and all(arg.is_test for arg in args)


def _flatten(args: Iterable[Node], op: Op) -> list[Node]:
    return [part for arg in args for part in (arg.args if arg.op is op else (arg,))]


def _extreme(op: Op, args: set[Node], low: int, high: int) -> Node:
    return args.pop() if len(args) == 1 else node(op, tuple(sorted(args, key=_ORDER)), 0, low, high)


def negate(test: Node) -> Node:
    if test.op is Op.NOT:
        return test.args[0]
    return node(Op.NOT, (test,), 0, 1 - test.high, 1 - test.low)


def at_least(value: Node, bound: int) -> Node:
    if bound <= value.low or bound > value.high:
        return const(int(bound <= value.low))
    if value.is_test:
        return value
    if value.op is Op.SUM and len(value.args) == 1:
        constant, (factor,) = value.value
        if factor > 0:
            return at_least(value.args[0], -((constant - bound) // factor))
        return negate(at_least(value.args[0], (bound - constant) // factor + 1))
    if value.op is Op.LADDER:
        return value.args[bound - 1]
    if value.op in (Op.MAX, Op.MIN):
        return (most if value.op is Op.MAX else least)(at_least(arg, bound) for arg in value.args)
    if value.op is Op.SEAT_MAX:
        return over_seats(Op.SEAT_MAX, at_least(value.args[0], bound), value.value)
    return node(Op.AT_LEAST, (value,), bound, 0, 1)


def equals(value: Node, target: int) -> Node:
    if not value.low < target < value.high or value.op in (Op.LADDER, Op.MAX, Op.MIN):
        return least([at_least(value, target), negate(at_least(value, target + 1))])
    if value.op is Op.SUM and len(value.args) == 1:
        quotient, remainder = divmod(target - value.value[0], value.value[1][0])
        return NO if remainder else equals(value.args[0], quotient)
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


def lookup(table: Table, *args: Node) -> Node:
    if all(arg.op is Op.CONST for arg in args):
        return const(table(*(np.array([arg.low], arg.dtype) for arg in args)).item())
    return node(Op.TABLE, args, table, *table.bounds)


def over_seats(op: Op, body: Node, seats: int) -> Node:
    """The sum or maximum of a body over up to so many unnamed seats; over none, 0."""
    assert body.low >= 0
    return node(op, (body,), seats, 0, body.high * (seats if op is Op.SEAT_SUM else 1))


def conjuncts(test: Node) -> list[Node]:
    """The tests that must all hold."""
    if test.op is Op.MIN and all(arg.is_test for arg in test.args):
        return [part for arg in test.args for part in conjuncts(arg)]
    denied = test.args[0] if test.op is Op.NOT else NO
    if denied.op is Op.MAX and all(arg.is_test for arg in denied.args):
        return [part for arg in denied.args for part in conjuncts(negate(arg))]
    return [] if test is YES else [test]


def substitute(outputs: Sequence[Node], change: Callable[[Node], Node | None]) -> list[Node]:
    """The outputs, with each node replaced that `change` returns another for."""
    new: dict[Node, Node] = {}
    for old in ordered(outputs):
        args = tuple(new[arg] for arg in old.args)
        new[old] = change(old) or (old if args == old.args else _rebuild(old, args))
    return [new[output] for output in outputs]


def with_weights(view: Node, weights: tuple[int, ...]) -> Node:
    """The view with its weights rearranged, which leaves its bounds as they are."""
    return node(Op.VIEW, (), View(view.zones, weights), view.low, view.high)


def _rebuild(old: Node, args: tuple[Node, ...]) -> Node:
    match old.op:
        case Op.SUM:
            return linear(zip(old.value[1], args, strict=True), old.value[0], (old.low, old.high))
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
        case Op.TABLE:
            return lookup(old.value, *args)
    return over_seats(old.op, args[0], old.value)
