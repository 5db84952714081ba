"""Numbers in the graph: a numerator over a positive denominator, divided only at the very end."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import lcm
from operator import floordiv, mod
from typing import NamedTuple

import numpy as np

from cardodds.engine.graph import algebra
from cardodds.engine.graph.algebra import (
    YES,
    Term,
    at_least,
    choose,
    const,
    linear,
    lookup,
    product,
)
from cardodds.engine.graph.nodes import Array, Node, Op

Linear = Callable[[Iterable[Term]], Node]


class Ratio(NamedTuple):
    """Every value but cards and tuples is one; a code or a whole number is over 1."""

    top: Node
    bottom: Node = YES


def common(ratios: Sequence[Ratio]) -> tuple[list[Node], Node]:
    """The numerators over one denominator."""
    bottoms = list(dict.fromkeys(ratio.bottom for ratio in ratios))
    if len(bottoms) == 1:
        return [ratio.top for ratio in ratios], bottoms[0]
    scale = lcm(*(bottom.low for bottom in bottoms if bottom.op is Op.CONST))
    varying = [bottom for bottom in bottoms if bottom.op is not Op.CONST]
    tops = []
    for top, bottom in ratios:
        factor = scale // bottom.low if bottom.op is Op.CONST else scale
        others = (other for other in varying if other is not bottom)
        tops.append(reduce(product, others, linear([(factor, top)])))
    return tops, reduce(product, varying, const(scale))


def add(ratios: Sequence[Ratio], summed: Linear = linear) -> Ratio:
    tops, bottom = common(ratios)
    return Ratio(summed((1, top) for top in tops), bottom)


def multiply(a: Ratio, b: Ratio) -> Ratio:
    return Ratio(product(a.top, b.top), product(a.bottom, b.bottom))


def magnitude(value: Node) -> Node:
    return value if value.low >= 0 else algebra.most([value, linear([(-1, value)])])


def inverse(a: Ratio) -> Ratio:
    """Where `a` is 0 the result is arbitrary, and the caller records a fault."""
    sign = choose(at_least(a.top, 0), YES, const(-1))
    return Ratio(product(sign, a.bottom), algebra.most([magnitude(a.top), YES]))


@dataclass(frozen=True)
class _Division:
    """Python's `//`, or its `%` if `remainder`. Dividing by 0 gives any value."""

    remainder: bool
    bounds: tuple[int, int]
    cost = 4

    def __call__(self, top: Array, bottom: Array) -> Array:
        result: Array = (mod if self.remainder else floordiv)(top, np.where(bottom == 0, 1, bottom))
        return result


def divide_whole(a: Ratio, b: Ratio) -> tuple[Ratio, Ratio]:
    """`a // b` and `a % b`."""
    (top, divisor), bottom = common([a, b])
    largest = max(top.high, -top.low)
    quotients = (-largest, largest)
    if divisor.low > 0:
        corners = [x // y for x in (top.low, top.high) for y in (divisor.low, divisor.high)]
        quotients = (min(corners), max(corners))
    remainders = (min(0, divisor.low + 1), max(0, divisor.high - 1))
    quotient = lookup(_Division(False, quotients), top, divisor)
    return Ratio(quotient), Ratio(lookup(_Division(True, remainders), top, divisor), bottom)


def gap(a: Ratio, b: Ratio, summed: Linear = linear) -> Node:
    """A whole number with the sign of `a - b`."""
    (first, second), _ = common([a, b])
    return summed([(1, first), (-1, second)])


def select(test: Node, then: Ratio, otherwise: Ratio) -> Ratio:
    if otherwise.top is algebra.NO:
        # Keeping the denominator would only split rows that are all zero.
        bottom = then.bottom if then.bottom.op is Op.CONST else choose(test, then.bottom, YES)
        return Ratio(product(test, then.top), bottom)
    if then.bottom.op is otherwise.bottom.op is Op.CONST:
        tops, bottom = common([then, otherwise])
        return Ratio(choose(test, *tops), bottom)
    top = choose(test, then.top, otherwise.top)
    return Ratio(top, choose(test, then.bottom, otherwise.bottom))
