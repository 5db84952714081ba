"""A whole question, lowered for one table: its conditions, and the keys that answer it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial, reduce
from operator import or_
from typing import NamedTuple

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
    """`by` and `value` have a numerator and a denominator for each of their parts.

    `fault` is 0 in a deal that makes no mistake, and else a place in `faults`, from 1. `weights`
    has a node for each weighted range.
    """

    question: Question
    given: tuple[Node, ...]
    by: tuple[Node, ...]
    value: tuple[Node, ...]
    fault: Node
    faults: tuple[Fault, ...]
    sizes: dict[Zones, int]
    weights: tuple[Node, ...] = ()

    @property
    def keys(self) -> tuple[Node, ...]:
        return (self.fault, *self.by, *self.value)

    @property
    def conditioned(self) -> Zones:
        """The zones that `given` or `by` reads."""
        return reduce(or_, (test.zones for test in (*self.given, *self.by)), 0)

    def rewritten(self, change: Callable[[Node], Node]) -> "Query":
        """With each condition and each part of a key in another form that means the same."""
        given = (part for test in self.given for part in conjuncts(change(test)))
        by, value = (tuple(map(change, keys)) for keys in (self.by, self.value))
        return replace(self, given=tuple(dict.fromkeys(given)), by=by, value=value)

    def pose(self) -> Posed:
        game = self.question.game
        return pose(game.deck.copies, game.dead, self.sizes, self.given, self.keys, self.weights)

    def read(self, keys: Sequence[int]) -> tuple[Value, Value]:
        """The `by` and the value of a tally's key. A deal that makes a mistake raises it."""
        if keys[0]:
            fault = self.faults[keys[0] - 1]
            raise fault.place.error(fault.message, "Rule those deals out with given, if or and.")
        pairs = zip(keys[1::2], keys[2::2], strict=True)
        parts = tuple(top if bottom == 1 else Fraction(top, bottom) for top, bottom in pairs)
        by_parts = len(self.by) // 2
        return parts[:by_parts], parts[by_parts:]


class _Lowered(NamedTuple):
    """An expression's numerators and denominators, its mistakes, and any weight that it gives."""

    halves: tuple[Node, ...] = ()
    faults: Faults = ()
    weights: tuple[Node, ...] = ()


def lower(question: Question, named: Sequence[int], unnamed: int = 0) -> Query:
    """Raises `NeedsNames` if the question cannot leave seats unnamed."""
    return _query(question, partial(_lower_once, question.game, tuple(named), unnamed))


def lower_with(lowering: Lowering, question: Question) -> Query:
    """For a caller that needs the lowering's `outside` afterwards."""
    return _query(question, partial(_lower, lowering))


def _lower(lowering: Lowering, expr: Expr) -> _Lowered:
    ratios, faults = lowering.apart(lambda: lowering.ratios(expr))
    is_weighted = expr.op == "listed" and expr.value.is_weighted
    weights = (lowering.weight(expr),) if is_weighted else ()
    return _Lowered(tuple(half for ratio in ratios for half in ratio), faults, weights)


@lru_cache(maxsize=512)
def _lower_once(game: Game, named: tuple[int, ...], unnamed: int, expr: Expr) -> _Lowered:
    """One value is often asked under many conditions, and those share most of their terms."""
    return _lower(Lowering(game, named, unnamed), expr)


def _query(question: Question, lowered: Callable[[Expr], _Lowered]) -> Query:
    given: list[Node] = []
    weights: list[Node] = []
    passed: list[Node] = []
    mistakes: list[tuple[Fault, Node]] = []

    def note(faults: Faults) -> None:
        mistakes.extend((fault, least([*passed, test])) for fault, test in faults)

    for condition in map(lowered, _conditions(question.given)):
        test = condition.halves[0]
        note(condition.faults)
        # A deal that makes a mistake in a condition must get through, to report it.
        admitted = most([test, *(made for _, made in mistakes)]) if mistakes else test
        given += conjuncts(admitted)
        weights += condition.weights
        passed.append(test)
    if not mistakes:
        # Then only deals that pass are counted, and later faults need no guard.
        passed.clear()
    by = lowered(question.by) if question.by else _Lowered()
    value = lowered(question.value)
    note(by.faults + value.faults)
    possible = [(fault, test) for fault, test in mistakes if test is not NO]
    faults = list(dict.fromkeys(fault for fault, _ in possible))
    return Query(
        question,
        given=tuple(dict.fromkeys(given)),
        by=by.halves,
        value=value.halves,
        fault=most(linear([(faults.index(fault) + 1, test)]) for fault, test in possible),
        faults=tuple(faults),
        sizes=pile_sizes(question.game),
        weights=tuple(weights),
    )


def _conditions(test: Expr) -> list[Expr]:
    if test.op != "and":
        return [test]
    return [condition for part in test.args for condition in _conditions(part)]


@lru_cache(maxsize=512)
def _folds_in(expr: Expr) -> tuple[Fold, ...]:
    return tuple(part.value for part in expr.walk() if part.op == "seats")


def _over_seats(question: Question) -> list[Fold]:
    parts = filter(None, (question.value, question.by, *_conditions(question.given)))
    return [fold for part in parts for fold in _folds_in(part)]


def named_seats(question: Question) -> list[int]:
    """The seats that the question names, and the hero if `opponents` leaves that seat out."""
    seats = set(question.seats)
    if any(fold.first for fold in _over_seats(question)):
        seats.add(0)
    return sorted(seats)


def reads_table(question: Question) -> bool:
    """Whether the answer can depend on the number of players."""
    return bool(_over_seats(question))
