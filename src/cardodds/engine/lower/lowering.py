"""Turn a typed tree into a graph. Counting, sampling and the audit read only the graph.

Take `hero has A and count(hero + flop, hearts) >= 4`. It becomes

    least(
        at_least(view(hero; 1 for an ace), 1),
        at_least(view(hero and flop; 1 for a heart), 4),
    )

The two views tell only four classes of card apart: the ace of hearts, the other aces, the other
hearts, and the rest. The count then deals those four, and never the 52 cards.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.engine.graph import rationals
from cardodds.engine.graph.algebra import (
    NO,
    at_least,
    choose,
    const,
    equals,
    least,
    most,
    negate,
    over_seats,
)
from cardodds.engine.graph.measures import (
    Cards,
    Membership,
    combine,
    combine_cards,
    either,
    fixed,
    only,
    pile_bits,
)
from cardodds.engine.graph.nodes import UNNAMED, Node, Op, node
from cardodds.engine.graph.rationals import Ratio
from cardodds.engine.hands import rivals
from cardodds.engine.hands.built_ins import Hands
from cardodds.engine.lower import quantifiers
from cardodds.engine.lower.quantifiers import Member, NeedsNames
from cardodds.errors import LimitError
from cardodds.language import values
from cardodds.language.place import Place
from cardodds.language.tree import Expr, Fold, Type

Seating = tuple[int, ...]
"""The seat that each enclosing quantifier's variable stands for."""

_ANY_SEAT = UNNAMED.bit_length() - 1
_LOWERING_STEPS = 4 * limits.EXPANDED_SIZE


class Fault(NamedTuple):
    """A mistake that only some deals make: where it is written, and its cause."""

    place: Place
    message: str


Faults = tuple[tuple[Fault, Node], ...]


class Lowering:
    """Lowers expressions for one table: the `named` seats, and up to `unnamed` others.

    `faults` collects, as it goes, the test for each mistake that a deal can make. `outside` has
    each log column and `previous(...)` met, with the input that stands for it.
    """

    def __init__(self, game: Game, named: Sequence[int], unnamed: int = 0) -> None:
        self.game = game
        self.named = named
        self.unnamed = unnamed
        self.hands = Hands(game)
        self.faults: Faults = ()
        self.outside: dict[Node, Any] = {}
        self.variables: dict[str, Ratio] = {}  # A play's.
        self._bits = pile_bits(game)
        self._done: dict[tuple[Expr, Seating], tuple[Any, Faults]] = {}
        self._read: dict[tuple[Any, ...], Node] = {}

    def ratios(self, expr: Expr) -> list[Ratio]:
        """A value's parts, with nested tuples laid flat."""
        if expr.type == Type.TUPLE:
            return [ratio for part in expr.args for ratio in self.ratios(part)]
        return [self.ratio(expr, ())]

    def ratio(self, expr: Expr, seating: Seating) -> Ratio:
        result: Node | Ratio = self._remember(expr, seating, self._value)
        return result if isinstance(result, Ratio) else Ratio(result)

    def whole(self, expr: Expr, seating: Seating = ()) -> Node:
        return self.ratio(expr, seating).top

    def cards(self, expr: Expr) -> Cards:
        return self._cards(expr, ())

    def weight(self, listed: Expr) -> Node:
        """The weight of a hand in the range that `listed` tests it against."""
        return self.hands.in_list(self._cards(listed.args[0], ()), listed.value, as_test=False)

    def _remember(self, expr: Expr, seating: Seating, lower: Callable[[Expr, Seating], Any]) -> Any:
        key = (expr, seating)
        if key not in self._done:
            if len(self._done) > _LOWERING_STEPS:
                raise LimitError(
                    f"at this table, the question has over {_LOWERING_STEPS:,} parts",
                    hint="Nest fewer quantifiers over seats.",
                )
            self._done[key] = self.apart(lambda: lower(expr, seating))
        result, faults = self._done[key]
        self.faults += faults
        return result

    def apart(self, lower: Callable[[], Any]) -> tuple[Any, Faults]:
        """A result and its own faults."""
        before, self.faults = self.faults, ()
        result = lower()
        own: Faults = tuple(dict.fromkeys(self.faults))
        self.faults = before
        return result, own

    def _guarded(self, guards: Iterable[Node], lower: Callable[[], Any]) -> Any:
        """A result whose faults count only where every guard holds."""
        result, faults = self.apart(lower)
        if faults:
            guard = least(guards)
            self.faults += tuple((fault, least([guard, test])) for fault, test in faults)
        return result

    def _fault(self, place: Place, message: str, test: Node) -> None:
        if test is not NO:
            self.faults += ((Fault(place, message), test),)

    def _value(self, expr: Expr, seating: Seating) -> Node | Ratio:
        op, args = expr.op, expr.args
        match op:
            case "const":
                return Ratio(const(expr.value.numerator), const(expr.value.denominator))
            case "seat" | "each":
                return const(_seat(expr, seating))
            case "variable":
                return self.variables[expr.value]
            case "not":
                return negate(self.whole(args[0], seating))
            case "and" | "or":
                return self._connective(op, args, seating)
            case "if":
                test, then, otherwise = self._branches(expr, seating, self.ratio)
                return rationals.select(test, then, otherwise)
            case "fold" | "seats":
                return self._fold(expr.value, self._members(expr, seating))
            case "beaten_by":
                seen, board = (self._cards(arg, seating) for arg in args[1:])
                strength = self.whole(args[0], seating)
                return rivals.beaten_by(self.hands, strength, seen, board, expr.value)
            case "column" | "previous":
                return self._outside(expr, seating)
            case "category":
                return self.hands.category(self.whole(args[0], seating))
            case "lead":
                return self.hands.lead(self.whole(args[0], seating))
            case "==" | "<":
                return self._comparison(expr, seating)
            case "add" | "multiply" | "divide" | "quotient" | "remainder" | "abs":
                return self._arithmetic(expr, [self.ratio(arg, seating) for arg in args])
        return self._of_cards(expr, seating)

    def _comparison(self, expr: Expr, seating: Seating) -> Node:
        if self.unnamed and (simpler := quantifiers.seat_by_seat(expr, self.game)):
            return self.whole(simpler, seating)
        left, right = (self.ratio(arg, seating) for arg in expr.args)
        lead = rationals.gap(right, left, self.hands.linear)
        return equals(lead, 0) if expr.op == "==" else at_least(lead, 1)

    def _arithmetic(self, expr: Expr, args: list[Ratio]) -> Ratio:
        match expr.op:
            case "add":
                return rationals.add(args, self.hands.linear)
            case "multiply":
                return rationals.multiply(*args)
            case "abs":
                return Ratio(rationals.magnitude(args[0].top), args[0].bottom)
        self._fault(expr.value, "this is zero in some deals", equals(args[1].top, 0))
        if expr.op == "divide":
            return rationals.multiply(args[0], rationals.inverse(args[1]))
        quotient, remainder = rationals.divide_whole(*args)
        return quotient if expr.op == "quotient" else remainder

    def _connective(self, op: str, args: Sequence[Expr], seating: Seating) -> Node:
        tests: list[Node] = []
        for arg in args:
            # An operand is reached only if those before it have not settled the answer.
            guards = (test if op == "and" else negate(test) for test in tests)
            tests.append(self._guarded(guards, partial(self.whole, arg, seating)))
        return least(tests) if op == "and" else most(tests)

    def _branches(
        self, expr: Expr, seating: Seating, lower: Callable[[Expr, Seating], Any]
    ) -> tuple[Node, Any, Any]:
        test = self.whole(expr.args[0], seating)
        then = self._guarded([test], lambda: lower(expr.args[1], seating))
        otherwise = self._guarded([negate(test)], lambda: lower(expr.args[2], seating))
        return test, then, otherwise

    def _outside(self, expr: Expr, seating: Seating) -> Ratio:
        if expr.op == "column":
            column = expr.value
            return Ratio(self._input(column, column.low, column.high), const(column.scale))
        earlier = self.ratio(expr.args[0], seating)
        return Ratio(*(self._input(part, part.low, part.high) for part in earlier))

    def _input(self, source: Any, low: int, high: int) -> Node:
        known = [found for found, other in self.outside.items() if other == source]
        made = known[0] if known else node(Op.INPUT, (), len(self.outside), low, high)
        if made.op is Op.INPUT:
            self.outside[made] = source
        return made

    def _of_cards(self, expr: Expr, seating: Seating) -> Node:
        hands, op = self.hands, expr.op
        cards = self._cards(expr.args[0], seating)
        if op == "count":
            within = self._set(expr.args[1], seating)
            return hands.count(only(cards, within), hands.deck.everything)
        if op == "has":
            return hands.has(cards, [self._set(item, seating) for item in expr.args[1:]])
        parts = (cards, *(self._cards(arg, seating) for arg in expr.args[1:]))
        key = (op, expr.type, parts, expr.value)
        if key not in self._read:
            self._read[key] = self._built_in(expr, parts)
        return self._read[key]

    def _built_in(self, expr: Expr, parts: tuple[Cards, ...]) -> Node:
        cards = parts[0]
        match expr.op:
            case "strength":
                return self.hands.strength(values.ranking_of(expr.type, self.game), parts)
            case "nth":
                return self.hands.nth(cards, expr.value)
            case "range":
                return self.hands.in_range(cards, expr.value)
            case "subsets":
                return self.hands.subsets(cards, *expr.value)
            case "listed":
                return self.hands.in_list(cards, expr.value)
        return self.hands.read(expr.op, cards)

    def _cards(self, expr: Expr, seating: Seating) -> Cards:
        if not expr.args:
            pile = self._bits[expr.value] if expr.op == "zone" else 1 << _seat(expr, seating)
            return ((pile, fixed(self.game.deck.everything)),)
        if expr.op == "only":
            return only(self._cards(expr.args[0], seating), self._set(expr.args[1], seating))
        if expr.op == "if":
            test, then, otherwise = self._branches(expr, seating, self._cards)
            return combine_cards(then, otherwise, lambda a, b: choose(test, a, b))
        parts = (self._cards(part, seating) for part in expr.args)
        return reduce(lambda a, b: combine_cards(a, b, either), parts)

    def _set(self, expr: Expr, seating: Seating) -> Membership:
        deck = self.game.deck
        if expr.type != Type.SET:
            code = self.whole(expr, seating)
            groups = deck.of_rank if expr.type == Type.RANK else deck.of_suit
            pieces = [(equals(code, i), cards) for i, cards in enumerate(groups) if cards]
            return tuple((test, cards) for test, cards in pieces if test is not NO)
        if expr.op == "const":
            return fixed(expr.value)
        if expr.op == "if":
            test, then, otherwise = self._branches(expr, seating, self._set)
            return combine(then, otherwise, lambda a, b: choose(test, a, b))
        parts = (self._set(part, seating) for part in expr.args)
        return reduce(lambda a, b: combine(a, b, either), parts)

    def _members(self, expr: Expr, seating: Seating) -> list[Member]:
        if expr.op == "fold":
            pairs = zip(expr.args[::2], expr.args[1::2], strict=True)
            return [self._member(test, body, seating) for test, body in pairs]
        if _ANY_SEAT in seating:
            raise NeedsNames
        # A word's argument may have been checked outside the quantifiers that now enclose it.
        outer = seating[: expr.value.level]
        seats = [seat for seat in self.named if seat >= expr.value.first]
        test, body = expr.args
        members = [self._member(test, body, (*outer, seat)) for seat in seats]
        if self.unnamed:
            # One more member stands for every unnamed seat, and errs if any of them would.
            member, faults = self.apart(lambda: self._member(test, body, (*outer, _ANY_SEAT)))
            self.faults += tuple(
                (fault, over_seats(Op.SEAT_MAX, made, self.unnamed)) for fault, made in faults
            )
            members.append(member._replace(unnamed=self.unnamed))
        return members

    def _member(self, test: Expr, body: Expr, seating: Seating) -> Member:
        passes = self.whole(test, seating)
        return Member(passes, self._guarded([passes], lambda: self.ratio(body, seating)))

    def _fold(self, fold: Fold, members: list[Member]) -> Ratio:
        if fold.place is not None:
            message = f"in some deals this is the {fold.kind} of nothing"
            self._fault(fold.place, message, quantifiers.is_empty(members))
        return quantifiers.fold(fold.kind, members, self.hands.linear)


def _seat(expr: Expr, seating: Seating) -> int:
    """The seat that a name or a quantifier's variable stands for."""
    seat: int = seating[expr.value] if expr.op == "each" else expr.value
    return seat
