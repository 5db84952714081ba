"""Evaluate a graph on whole arrays, which may be any shapes that broadcast together."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from cardodds.engine.graph.nodes import BIG, Array, Node, Op, dtype_for, ordered

Values = dict[Any, Array]
Operation = Callable[..., Array]
_BIG_COST = 40


class _Instruction(NamedTuple):
    """`spent` are the arguments that nothing reads afterwards."""

    target: Node
    operation: Operation
    spent: list[Node]


class Program:
    """The steps that compute `outputs` from `inputs`: views, counters, and any `known` nodes."""

    def __init__(self, outputs: Sequence[Node], known: Container[object] = ()) -> None:
        self.outputs = tuple(outputs)
        nodes = ordered(outputs, known)
        self.inputs = [n for n in nodes if n in known or n.op in (Op.VIEW, Op.INPUT)]
        given = set(self.inputs)
        computed = [n for n in nodes if n not in given]
        # Dropping an array after its last use keeps the working set in the processor's cache.
        last_use = {arg: user for user in computed for arg in user.args}
        kept = set(outputs)
        self._instructions = []
        for target in computed:
            spent = [arg for arg in set(target.args) - kept if last_use[arg] is target]
            self._instructions.append(_Instruction(target, _operation(target), spent))
        self.calls = sum(max(1, len(n.args)) for n in computed)
        self.cost = sum(map(_cost, computed))

    def run(self, inputs: Values) -> list[Array]:
        """The outputs. `inputs` is used up."""
        for target, operation, spent in self._instructions:
            inputs[target] = operation(*[inputs[arg] for arg in target.args])
            for arg in spent:
                del inputs[arg]
        return [inputs[output] for output in self.outputs]


def _cost(node: Node) -> float:
    """Nanoseconds for one value, roughly."""
    if node.op is Op.LOOKUP:
        return float(node.value.cost)
    return sum(_BIG_COST if arg.dtype == BIG else 0.05 * arg.dtype.itemsize for arg in node.args)


def _operation(node: Node) -> Operation:
    dtype, value = node.dtype, node.value
    match node.op:
        case Op.CONST:
            constant = np.array([value], dtype)
            return lambda: constant
        case Op.SUM:
            return _linear(node, *value)
        case Op.LADDER:
            return _linear(node, 0, (1,) * len(node.args))
        case Op.PRODUCT:
            wide = np.result_type(dtype, *(arg.dtype for arg in node.args))
            return lambda a, b: np.multiply(a, b, dtype=wide).astype(dtype, copy=False)
        case Op.MAX | Op.MIN:
            pairwise = np.maximum if node.op is Op.MAX else np.minimum
            return lambda *args: reduce(pairwise, args).astype(dtype, copy=False)
        case Op.NOT:
            return lambda a: a ^ 1
        case Op.AT_LEAST:
            return lambda a: (a >= value).view(np.int8)
        case Op.EQUALS:
            return lambda a: (a == value).view(np.int8)
        case Op.IF:
            return _choice(node)
        case Op.LOOKUP:
            return lambda *args: value(*args).astype(dtype, copy=False)
    raise AssertionError(f"{node} must be given as an input")


def _choice(node: Node) -> Operation:
    """Arithmetic is several times as quick as `np.where`."""
    wide = dtype_for(node.high - node.low + max(node.high, -node.low))

    def run(test: Array, then: Array, otherwise: Array) -> Array:
        result: Array = np.subtract(then, otherwise, dtype=wide) * test + otherwise
        return result.astype(node.dtype, copy=False)

    return run


def _linear(node: Node, constant: int, factors: tuple[int, ...]) -> Operation:
    """Sum in a type that holds every partial sum, so that nothing can wrap round."""
    terms = zip(factors, node.args, strict=True)
    largest = sum(abs(factor) * max(arg.high, -arg.low, 1) for factor, arg in terms)
    wide = dtype_for(abs(constant) + largest)

    def run(*args: Array) -> Array:
        result = None
        # Small arrays first: they may add up without broadcasting.
        for factor, arg in sorted(zip(factors, args, strict=True), key=_by_size):
            term = arg.astype(wide, copy=False)
            if result is None:
                result = term if factor == 1 else term * factor
                result = result + constant if constant else result
            elif factor == -1:
                result = result - term
            else:
                result = result + (term if factor == 1 else term * factor)
        assert result is not None
        return result.astype(node.dtype, copy=False)

    return run


def _by_size(term: tuple[int, Array]) -> tuple[int, bool]:
    factor, values = term
    return values.size, factor != 1


def all_hold(tests: Iterable[Array], shape: int | tuple[int, ...]) -> Array:
    """Where every one of the evaluated tests is yes."""
    met = np.ones(shape, bool)
    for test in tests:
        met &= test != 0
    return met
