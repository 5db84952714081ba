"""Find in a graph the seats that meet only in comparing one value each."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cardodds.engine.graph.algebra import NO, substitute
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.gaps import Gap, signed_gaps
from cardodds.engine.graph.nodes import FIRST_ZONE, Node, Op, View, Zones, node
from cardodds.engine.graph.problem import Pile, Problem

_LARGEST_VALUE = 1 << 46
_MARK: Zones = 0


class Reading(NamedTuple):
    """What the question reads of one seat with the board, or of the board alone.

    The `tests` must hold. The `labels` are read, with other seats' or with the comparisons.
    """

    tests: tuple[Node, ...]
    labels: tuple[Node, ...]


class Seat(NamedTuple):
    """The `factors` read the hand alone, and their product is its weight."""

    zones: Zones
    factors: tuple[Node, ...]
    reading: Reading


class Shape(NamedTuple):
    """`value` is of the first seat's hand, and the same function serves every seat.

    Each of `gaps` is one seat's value less another's. From their signs and the labels, `rest` gives
    so many more `conditions`, and then the keys. A lone seat is compared with a `mark`, such as a
    known hand's value, which the gaps call seat 1.
    """

    seats: tuple[Seat, ...]
    value: Node
    mark: Node | None
    board_piles: tuple[Pile, ...]
    board: Reading
    gaps: dict[Node, tuple[int, int]]
    rest: Program
    conditions: int


@lru_cache(maxsize=32)
def shape_of(problem: Problem) -> Shape | None:
    if problem.seat_size or max(problem.copies) > 1:
        return None
    pairs = [p.zones for p in problem.piles if p.size == 2 and not p.zones & problem.pinned]
    seated = [zones for zones in pairs if zones < 1 << FIRST_ZONE]
    value, gaps = _comparisons(problem, pairs)
    mark = None
    if len(seated) == 1 and not gaps:
        value, mark, gaps = _comparisons_with_a_mark(problem, seated[0])
    compared = {zones for between in gaps.values() for zones in between}
    hands = [zones for zones in pairs if zones in compared or zones in seated]
    # The seat whose value was found comes first.
    hands.sort(key=lambda zones: not zones & value.zones)
    is_enough = mark is not None or 2 <= len(hands) <= 3
    if not is_enough or any(weight.zones not in hands for weight in problem.weights):
        return None

    def seats_in(read: Node) -> tuple[Zones, ...]:
        return tuple(zones for zones in hands if zones & read.zones)

    shared = set(gaps)
    for each in problem.nodes:
        if len(seats_in(each)) > 1 or not shared.isdisjoint(each.args):
            shared.add(each)
    conditions = [test for test in problem.given if test in shared]
    apart = {each for each in problem.nodes if each not in shared and each.op is not Op.CONST}
    rest = Program([*conditions, *problem.keys], apart | set(gaps))
    if any(each not in apart and each not in gaps for each in rest.inputs):
        return None

    def reading(*zones: Zones) -> Reading:
        own = {each for each in apart if seats_in(each) == zones}
        tests = (test for test in problem.given if test in own and test.zones not in hands)
        return Reading(tuple(tests), tuple(each for each in rest.inputs if each in own))

    seats = []
    for zones in hands:
        weights = (weight for weight in problem.weights if weight.zones == zones)
        seats.append(Seat(zones, (*problem.conditions_on(zones), *weights), reading(zones)))
    order = [*hands, _MARK]
    places = {gap: (order.index(a), order.index(b)) for gap, (a, b) in gaps.items()}
    board_piles = tuple(pile for pile in problem.piles if pile.zones not in hands)
    return Shape(tuple(seats), value, mark, board_piles, reading(), places, rest, len(conditions))


def _comparisons(
    problem: Problem, pairs: list[Zones]
) -> tuple[Node, dict[Node, tuple[Zones, Zones]]]:
    """The first value that two hands are compared by, and every gap between two hands in it."""
    value, home = NO, 0
    gaps: dict[Node, tuple[Zones, Zones]] = {}
    for gap, ahead, behind in _only_signed(problem):
        own = [zones for zones in pairs if zones & ahead.zones and not zones & behind.zones]
        other = [zones for zones in pairs if zones & behind.zones and not zones & ahead.zones]
        if len(own) != 1 or len(other) != 1:
            continue
        candidate, its_home = (value, home) if gaps else (ahead, own[0])
        if (ahead, behind) == tuple(_moved(candidate, its_home, to) for to in (*own, *other)):
            value, home = candidate, its_home
            gaps[gap] = (own[0], other[0])
    if any(zones & value.zones and zones != home and zones < 1 << FIRST_ZONE for zones in pairs):
        # The value reads a third seat, which would have to be part of the board.
        return NO, {}
    return value, gaps


def _comparisons_with_a_mark(
    problem: Problem, seat: Zones
) -> tuple[Node, Node | None, dict[Node, tuple[Zones, Zones]]]:
    """The seat's first value that is compared with the board's, that mark, and their gaps."""
    found: dict[tuple[Node, Node], dict[Node, tuple[Zones, Zones]]] = {}
    for gap, ahead, behind in _only_signed(problem):
        if ahead.zones & seat and not behind.zones & seat:
            found.setdefault((ahead, behind), {})[gap] = (seat, _MARK)
        elif behind.zones & seat and not ahead.zones & seat:
            found.setdefault((behind, ahead), {})[gap] = (_MARK, seat)
    return next(((*pair, gaps) for pair, gaps in found.items()), (NO, None, {}))


def _only_signed(problem: Problem) -> Iterable[Gap]:
    gaps = signed_gaps([*problem.given, *problem.keys])
    return (gap for gap in gaps if all(max(s.high, -s.low) < _LARGEST_VALUE for s in gap.node.args))


def _moved(value: Node, source: Zones, target: Zones) -> Node:
    """The same function, of another pile."""

    def change(old: Node) -> Node | None:
        if old.op is not Op.VIEW or not old.zones & source:
            return None
        moved = View(old.zones & ~source | target, old.value.weights)
        return node(Op.VIEW, (), moved, old.low, old.high)

    return substitute([value], change)[0]
