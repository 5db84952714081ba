"""Lower `any`, `all`, `sum`, `min` and `max`. Over unnamed seats they become counters."""

from collections.abc import Iterable
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.engine.graph import rationals
from cardodds.engine.graph.algebra import NO, YES, least, linear, most, negate, over_seats, product
from cardodds.engine.graph.nodes import Node, Op
from cardodds.engine.graph.rationals import Linear, Ratio
from cardodds.language.tree import TRUE, Expr, test


class NeedsNames(Exception):
    """The question reads two seats at once, so they cannot be left unnamed."""


class Member(NamedTuple):
    """One member of a quantifier's group, or any one of up to so many `unnamed` seats."""

    test: Node
    body: Ratio
    unnamed: int = 0


def fold(kind: str, members: list[Member], summed: Linear) -> Ratio:
    # A counter holds whole numbers, so it cannot add fractions whose denominators vary.
    if any(m.unnamed and m.body.bottom.op is not Op.CONST for m in members):
        raise NeedsNames
    if kind == "any":
        return Ratio(_largest((m, least([m.test, m.body.top])) for m in members))
    if kind == "all":
        exception = _largest((m, least([m.test, negate(m.body.top)])) for m in members)
        return Ratio(negate(exception))
    if kind == "sum":
        return rationals.add([Ratio(NO), *map(_summand, members)], summed)
    return _extreme(kind, members) if members else Ratio(NO)


def is_empty(members: list[Member]) -> Node:
    """That no member passes its test."""
    return negate(_largest((member, member.test) for member in members))


def _largest(bodies: Iterable[tuple[Member, Node]]) -> Node:
    return most(
        over_seats(Op.SEAT_MAX, body, m.unnamed) if m.unnamed else body for m, body in bodies
    )


def _summand(member: Member) -> Ratio:
    top, bottom = rationals.select(member.test, member.body, Ratio(NO))
    if not member.unnamed:
        return Ratio(top, bottom)
    # A counter only goes up, so it counts from the least value, which each seat then adds back.
    floor = min(top.low, 0)
    raised = over_seats(Op.SEAT_SUM, linear([(1, top)], -floor), member.unnamed)
    seats = over_seats(Op.SEAT_SUM, YES, member.unnamed)
    return Ratio(linear([(1, raised), (floor, seats)]), bottom)


def _extreme(kind: str, members: list[Member]) -> Ratio:
    tops, bottom = rationals.common([member.body for member in members])
    if all(member.test is YES and not member.unnamed for member in members):
        return Ratio(most(tops) if kind == "max" else least(tops), bottom)
    # Measured from the far end of the values, an absent member counts 0.
    sign = 1 if kind == "max" else -1
    end = min(top.low for top in tops) if kind == "max" else max(top.high for top in tops)
    distances = (
        (member, product(member.test, linear([(sign, top)], -sign * end)))
        for member, top in zip(members, tops, strict=True)
    )
    return Ratio(linear([(sign, _largest(distances))], end), bottom)


def seat_by_seat(comparison: Expr, game: Game) -> Expr | None:
    """A comparison with the best or worst of the seats, as tests of each: far fewer labels."""
    extreme, other = sorted(comparison.args, key=lambda arg: arg.op != "seats")
    if extreme.op != "seats" or extreme.value.kind not in ("min", "max"):
        return None
    over, (passes, body) = extreme.value, extreme.args
    may_be_empty = passes != TRUE or game.seats.fewest <= over.first
    if may_be_empty or any(part.op == "seats" for part in other.walk()):
        return None

    def some_seat(*, beyond: bool) -> Expr:
        """Some seat passes the other value in the extreme's direction, or at least reaches it."""
        inner, outer = (other, body) if over.kind == "max" else (body, other)
        reaches = test("<", inner, outer) if beyond else test("not", test("<", outer, inner))
        return test("seats", TRUE, reaches, value=over._replace(kind="any"))

    if comparison.op == "==":
        return test("and", some_seat(beyond=False), test("not", some_seat(beyond=True)))
    outer_side = comparison.args[1] if over.kind == "max" else comparison.args[0]
    if outer_side is extreme:
        return some_seat(beyond=True)
    return test("not", some_seat(beyond=False))
