"""Guards: within an `and`, each part may take the others as true.

In `hand has r and high(only(hand, r)) > 9`, the second part is then a constant. So a question that
is worded as a loop with conditions becomes the few clauses that it means.
"""

from collections.abc import Sequence
from functools import lru_cache

from cardodds.engine.count.parts import Count, Counted
from cardodds.engine.graph.algebra import NO, YES, least, negate, rebuilt, substitute
from cardodds.engine.graph.nodes import Node, Op, ordered
from cardodds.engine.lower.query import Query


def applies(query: Query, count: Count) -> bool:
    return not query.faults and any(_has_guards(each) for each in (*query.given, *query.keys))


def apply(query: Query, count: Count) -> list[Counted]:
    return count(query.rewritten(_simplified))


def _has_guards(output: Node) -> bool:
    return _simplified(output) is not output


@lru_cache(maxsize=1024)
def _simplified(output: Node) -> Node:
    new: dict[Node, Node] = {}
    for old in ordered([output]):
        made = rebuilt(old, tuple(new[arg] for arg in old.args))
        is_and = made.op is Op.MIN and all(arg.is_test for arg in made.args)
        new[old] = least(_guarded(made.args)) if is_and else made
    return new[output]


def _guarded(tests: Sequence[Node]) -> list[Node]:
    """A test relies only on tests inside it, so no two can rely on each other."""
    settled: dict[Node, Node] = {}
    for test in tests:
        settled |= {test: YES, negate(test): NO}
    cores = [test.args[0] if test.op is Op.NOT else test for test in tests]
    args = list(dict.fromkeys(arg for core in cores for arg in core.args))
    new = dict(zip(args, substitute(args, settled.get), strict=True))
    simpler = [rebuilt(core, tuple(new[arg] for arg in core.args)) for core in cores]
    return [negate(s) if t.op is Op.NOT else s for s, t in zip(simpler, tests, strict=True)]
