"""Find in a graph the seats that meet only in comparing one value each."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cardodds.engine.graph.algebra import NO, substitute
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.nodes import FIRST_ZONE, Node, Op, View, Zones, node
from cardodds.engine.graph.problem import Pile, Problem

_SIGN_TESTS = {(Op.AT_LEAST, 0), (Op.AT_LEAST, 1), (Op.EQUALS, 0)}
_LARGEST_VALUE = 1 << 46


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
    so many more `conditions`, and then the keys.
    """

    seats: tuple[Seat, ...]
    value: Node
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
    value, gaps = _comparisons(problem, pairs)
    compared = {zones for between in gaps.values() for zones in between}
    hands = [zones for zones in pairs if zones in compared or zones < 1 << FIRST_ZONE]
    # The seat whose value was found comes first.
    hands.sort(key=lambda zones: not zones & value.zones)
    if not 2 <= len(hands) <= 3 or any(weight.zones not in hands for weight in problem.weights):
        return None

    def seats_in(read: Node) -> tuple[Zones, ...]:
        return tuple(zones for zones in hands if zones & read.zones)

    shared = [test for test in problem.given if len(seats_in(test)) > 1]
    apart = {each for each in problem.nodes if len(seats_in(each)) < 2 and each.op is not Op.CONST}
    rest = Program([*shared, *problem.keys], apart | set(gaps))
    if any(each not in apart and each not in gaps for each in rest.inputs):
        return None

    def reading(*zones: Zones) -> Reading:
        tests = (t for t in problem.given if seats_in(t) == zones and t.zones not in hands)
        return Reading(tuple(tests), tuple(n for n in rest.inputs if seats_in(n) == zones))

    seats = []
    for zones in hands:
        weights = (weight for weight in problem.weights if weight.zones == zones)
        seats.append(Seat(zones, (*problem.conditions_on(zones), *weights), reading(zones)))
    places = {gap: (hands.index(a), hands.index(b)) for gap, (a, b) in gaps.items()}
    board_piles = tuple(pile for pile in problem.piles if pile.zones not in hands)
    return Shape(tuple(seats), value, board_piles, reading(), places, rest, len(shared))


def _comparisons(
    problem: Problem, pairs: list[Zones]
) -> tuple[Node, dict[Node, tuple[Zones, Zones]]]:
    """The first value that two hands are compared by, and every gap between two hands in it."""
    value, home = NO, 0
    gaps = {}
    for gap in _only_signed(problem):
        _, factors = gap.value
        ahead, behind = gap.args if factors == (1, -1) else gap.args[::-1]
        own = [zones for zones in pairs if zones & ahead.zones and not zones & behind.zones]
        other = [zones for zones in pairs if zones & behind.zones and not zones & ahead.zones]
        if len(own) != 1 or len(other) != 1 or max(ahead.high, -ahead.low) > _LARGEST_VALUE:
            continue
        candidate, its_home = (value, home) if gaps else (ahead, own[0])
        if (ahead, behind) == tuple(_moved(candidate, its_home, to) for to in (*own, *other)):
            value, home = candidate, its_home
            gaps[gap] = (own[0], other[0])
    if any(zones & value.zones and zones != home and zones < 1 << FIRST_ZONE for zones in pairs):
        # The value reads a third seat, which would have to be part of the board.
        return NO, {}
    return value, gaps


def _only_signed(problem: Problem) -> Iterable[Node]:
    """The differences of which nothing reads more than the sign."""
    read_whole = {*problem.keys, *problem.given}
    for user in problem.nodes:
        if (user.op, user.value) not in _SIGN_TESTS:
            read_whole.update(user.args)
    for each in problem.nodes:
        is_difference = each.op is Op.SUM and each.value in ((0, (1, -1)), (0, (-1, 1)))
        if is_difference and each not in read_whole:
            yield each


def _moved(value: Node, source: Zones, target: Zones) -> Node:
    """The same function, of another pile."""

    def change(old: Node) -> Node | None:
        if old.op is not Op.VIEW or not old.zones & source:
            return None
        moved = View(old.zones & ~source | target, old.value.weights)
        return node(Op.VIEW, (), moved, old.low, old.high)

    return substitute([value], change)[0]
