"""A whole question, lowered for one table: its conditions, and the keys that answer it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial, reduce
from operator import or_

from cardodds.cards.game import Game
from cardodds.engine.graph.algebra import NO, conjuncts, least, linear, most
from cardodds.engine.graph.measures import pile_sizes
from cardodds.engine.graph.nodes import Node, Zones
from cardodds.engine.graph.problem import Posed, pose
from cardodds.engine.lower.lowering import Fault, Faults, Lowering
from cardodds.language.tree import Expr, Fold, Question

Value = tuple[Fraction | int, ...]
"""A value's parts, with nested tuples laid flat: each a number, or a code from `values`."""


@dataclass(frozen=True)
class Query:
    """The keys are a fault's number or 0, then a numerator and a denominator for each part of
    `by`, then of the value."""

    question: Question
    given: tuple[Node, ...]
    by: tuple[Node, ...]
    value: tuple[Node, ...]
    fault: Node
    faults: tuple[Fault, ...]
    sizes: dict[Zones, int]

    @property
    def keys(self) -> tuple[Node, ...]:
        return (self.fault, *self.by, *self.value)

    @property
    def conditioned(self) -> Zones:
        """The zones that `given` or `by` reads."""
        return reduce(or_, (test.zones for test in (*self.given, *self.by)), 0)

    def pose(self) -> Posed:
        game = self.question.game
        return pose(game.deck.copies, game.dead, self.sizes, self.given, self.keys)

    def read(self, keys: Sequence[int]) -> tuple[Value, Value]:
        """The `by` and the value of a tally's key. A deal that makes a mistake raises it."""
        if keys[0]:
            fault = self.faults[keys[0] - 1]
            raise fault.place.error(fault.message, "Rule those deals out with given, if or and.")
        pairs = zip(keys[1::2], keys[2::2], strict=True)
        parts = tuple(top if bottom == 1 else Fraction(top, bottom) for top, bottom in pairs)
        return parts[: len(self.by) // 2], parts[len(self.by) // 2 :]


def lower(question: Question, named: Sequence[int], unnamed: int = 0) -> Query:
    """Raises `NeedsNames` if the question cannot leave seats unnamed."""
    table = question.game, tuple(named), unnamed
    return _query(Lowering(*table), question, partial(_lowered, *table))


def lower_with(lowering: Lowering, question: Question) -> Query:
    """For a caller that needs the lowering's `outside` afterwards."""
    return _query(lowering, question, partial(_parts, lowering))


def _parts(lowering: Lowering, expr: Expr | None) -> tuple[tuple[Node, ...], Faults]:
    ratios, faults = lowering.apart(lambda: lowering.ratios(expr) if expr else [])
    return tuple(half for ratio in ratios for half in ratio), faults


@lru_cache(maxsize=32)
def _lowered(
    game: Game, named: tuple[int, ...], unnamed: int, expr: Expr | None
) -> tuple[tuple[Node, ...], Faults]:
    """One value is often asked under many conditions, and its graph is the same for all."""
    return _parts(Lowering(game, named, unnamed), expr)


def _query(
    lowering: Lowering,
    question: Question,
    parts: Callable[[Expr | None], tuple[tuple[Node, ...], Faults]],
) -> Query:
    given: list[Node] = []
    passed: list[Node] = []
    faults: list[tuple[Fault, Node]] = []

    def note(found: Faults) -> None:
        faults.extend((fault, least([*passed, test])) for fault, test in found)

    for condition in _conditions(question.given):
        test, found = lowering.apart(lambda: lowering.whole(condition))  # noqa: B023
        note(found)
        # A deal that makes a mistake in a condition must get through, to report it.
        given += conjuncts(most([test, *(mistake for _, mistake in faults)]))
        passed.append(test)
    if not faults:
        passed.clear()
    (by, in_by), (value, in_value) = parts(question.by), parts(question.value)
    note(in_by + in_value)
    sites = list(dict.fromkeys(fault for fault, test in faults if test is not NO))
    fault = most(linear([(sites.index(f) + 1, test)]) for f, test in faults if test is not NO)
    conditions = tuple(dict.fromkeys(given))
    return Query(question, conditions, by, value, fault, tuple(sites), pile_sizes(question.game))


def _conditions(test: Expr) -> list[Expr]:
    return [c for part in test.args for c in _conditions(part)] if test.op == "and" else [test]


def _over_seats(question: Question) -> list[Fold]:
    wholes = filter(None, (question.value, question.given, question.by))
    return [expr.value for whole in wholes for expr in whole.walk() if expr.op == "seats"]


def named_seats(question: Question) -> list[int]:
    """The seats that the question names, and the hero if `opponents` leaves that seat out."""
    return sorted({*question.seats, *(0 for fold in _over_seats(question) if fold.first)})


def reads_table(question: Question) -> bool:
    """Whether the answer can depend on the number of players."""
    return bool(_over_seats(question))
