"""A loop that counts its turns never returns to the same state, unless its counter is tamed.

A counter that nothing reads is left out. One that is only compared, as in `redraws >= 2`, stops
rising where a greater number would make no difference.
"""

from dataclasses import replace

from cardodds.engine.graph.algebra import YES, const, least, linear, substitute
from cardodds.engine.graph.nodes import Node, Op, node, ordered, views_in
from cardodds.engine.graph.rationals import Ratio
from cardodds.engine.plays.operations import Let, Operation, is_choice

_CEILINGS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64)


def tame_counters(operations: list[Operation]) -> list[Operation]:
    operations = _without_idle_counters(operations)
    if any(map(is_choice, operations)):
        return operations  # A strategy shows each variable's own value.
    counters = dict.fromkeys(each.variable for each in operations if isinstance(each, Let))
    for counter in counters:
        if counter.bottom is YES and (ceiling := _ceiling(counter.top, operations)):
            operations = [_held_to(ceiling, counter, each) for each in operations]
    return operations


def _without_idle_counters(operations: list[Operation]) -> list[Operation]:
    """A `let` that reads cards stays, since that may be a mistake to report."""
    lets = (each for each in operations if isinstance(each, Let))
    idle = [each for each in lets if not (each.is_count or each.faults or views_in(each.reads))]
    while True:
        reads = ordered(read for each in operations if each not in idle for read in each.reads)
        needed = {each for each in reads if each.op is Op.INPUT}
        still_idle = [each for each in idle if needed.isdisjoint(each.variable)]
        if len(still_idle) == len(idle):
            return [Operation(each.place) if each in idle else each for each in operations]
        idle = still_idle


def _ceiling(counter: Node, operations: list[Operation]) -> int | None:
    """A value from which on the counter reads the same, wherever it is not just being raised."""
    reads = [
        read
        for each in operations
        for read in each.reads
        if not (_raises(each, counter) and read is each.values[0])
    ]
    for ceiling in _CEILINGS:
        if counter.low <= ceiling < counter.high:
            large = node(Op.INPUT, (), counter.value, ceiling, counter.high)
            if large not in ordered(substitute(reads, {counter: large}.get)):
                return ceiling
    return None


def _raises(operation: Operation, counter: Node) -> bool:
    if not isinstance(operation, Let) or operation.variable.top is not counter:
        return False
    value = operation.value.top
    if value.op is not Op.SUM:
        return False
    constant, factors = value.value
    terms = list(zip(factors, value.args, strict=True))
    step = linear((term for term in terms if term != (1, counter)), constant)
    return (1, counter) in terms and step.low >= 0 and counter not in ordered([step])


def _held_to(ceiling: int, counter: Ratio, operation: Operation) -> Operation:
    if not isinstance(operation, Let) or not _raises(operation, counter.top):
        return operation
    return replace(operation, value=Ratio(least([operation.value.top, const(ceiling)])))
