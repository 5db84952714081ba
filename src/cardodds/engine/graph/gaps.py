"""Find the comparisons in a graph: differences of which nothing reads more than the sign."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardodds.engine.graph.nodes import Node, Op, ordered

_SIGN_TESTS = {(Op.AT_LEAST, 0), (Op.AT_LEAST, 1), (Op.EQUALS, 0)}


class Gap(NamedTuple):
    """The `node` is `ahead` less `behind`."""

    node: Node
    ahead: Node
    behind: Node


def signed_gaps(outputs: Sequence[Node]) -> Iterator[Gap]:
    nodes = ordered(outputs)
    read_whole = set(outputs)
    for user in nodes:
        if (user.op, user.value) not in _SIGN_TESTS:
            read_whole.update(user.args)
    for each in nodes:
        if each.op is Op.SUM and each not in read_whole:
            if each.value == (0, (1, -1)):
                yield Gap(each, *each.args)
            elif each.value == (0, (-1, 1)):
                yield Gap(each, *each.args[::-1])
