"""The typed, immutable tree of a question, with defined words expanded in place.

| op | args | value |
| --- | --- | --- |
| `const` | | a Fraction, a card set, or a code from `values` |
| `zone`, `seat`, `each` | | a zone's name; a seat from 0; the nesting level of a seat variable |
| `union`, `only` | cards...; cards, set | |
| `set` | sets, ranks and suits to unite | |
| `not`, `and`, `or`, `if` | tests; for `if`: test, then, otherwise | |
| `==`, `<` | two values of one type | |
| `add`, `multiply`, `abs` | numbers | |
| `divide`, `quotient`, `remainder` | two numbers | the divisor's place |
| `subsets` | cards | a total, and each set of cards with what one of them scores |
| `variable` | | its name in a play |
| `fold` | test, body, test, body, ... | a `Fold` |
| `seats` | test, body | a `Fold` |
| `count`, `has` | cards, set; cards, sets... | |
| `range` | cards | a set of `StartingHand` |
| `listed` | cards | a `HandRange`, whose weights count only in a term of `given` |
| `cards` | the cards of a `by` | |
| `beaten_by` | a strength; its hand and board; the board | the cards of a rival hand |
| `nth` | cards | n from the top; -1 is the lowest |
| `tuple`, `previous` | values | |
| `column` | | a `Column` |
| other built-ins, by name | cards, or hand and board | |
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from cardodds.cards.game import Game, Word
from cardodds.language.place import Place


class Type(StrEnum):
    BOOL = "yes or no"
    NUMBER = "number"
    RANK = "rank"
    SUIT = "suit"
    CATEGORY = "category"
    STRENGTH = "strength"
    LOW_STRENGTH = "low strength"
    RANKS = "ranks"
    STARTING_HAND = "starting hand"
    PATTERN = "pattern"
    SHAPE = "shape"
    TEXT = "text"
    TUPLE = "tuple"
    CARDS = "cards"
    SEAT = "seat"
    SET = "set of cards"

    @property
    def phrase(self) -> str:
        bare = self in (Type.BOOL, Type.CARDS, Type.RANKS, Type.TEXT)
        return self.value if bare else f"a {self.value}"


class Expr:
    """Equal subtrees compare equal. `size` and `depth` are those of the tree written out."""

    __slots__ = ("_hash", "args", "depth", "op", "size", "type", "value")

    def __init__(self, op: str, type: Type, args: tuple["Expr", ...] = (), value: Any = None):
        self.op, self.type, self.args, self.value = op, type, args, value
        self.size: int = 1 + sum(arg.size for arg in args)
        self.depth: int = 1 + max((arg.depth for arg in args), default=0)
        self._hash = hash((op, type, args, value))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Expr) or self._hash != other._hash:
            return False
        return self.__reduce__() == other.__reduce__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Expr, (self.op, self.type, self.args, self.value)

    def __repr__(self) -> str:
        parts = [repr(arg) for arg in self.args]
        if self.value is not None:
            parts.append(repr(self.value))
        return f"{self.op}({', '.join(parts)})"

    def leaves(self) -> Iterator["Expr"]:
        """The parts of a tuple, however it is nested, or else just this."""
        if self.type == Type.TUPLE:
            for part in self.args:
                yield from part.leaves()
        else:
            yield self

    def walk(self) -> Iterator["Expr"]:
        """Every distinct subtree, this one first."""
        seen = {self}
        waiting = [self]
        while waiting:
            expr = waiting.pop()
            yield expr
            fresh = [arg for arg in expr.args if arg not in seen]
            waiting += fresh
            seen.update(fresh)

    def replace(self, changes: Mapping["Expr", "Expr"]) -> "Expr":
        if self in changes:
            return changes[self]
        args = tuple(arg.replace(changes) for arg in self.args)
        return Expr(self.op, self.type, args, self.value)


class Fold(NamedTuple):
    """`kind` is any, all, sum, min or max. Over seats, `first` is 1 to leave the hero out."""

    kind: str
    place: Place | None = None
    level: int = 0
    first: int = 0


class Column(NamedTuple):
    """A log's column: yes or no, text (an index into `labels`), or a number of 1/`scale`."""

    name: str
    type: Type
    low: int = 0
    high: int = 1
    scale: int = 1
    labels: tuple[str, ...] = ()


class Range(NamedTuple):
    """A pattern that a whole zone is tested against, whose size the answer reports."""

    subject: str
    text: str
    test: Expr


@dataclass(frozen=True)
class Question:
    """`places` has the text of `value`, `given` and `by`; `seats`, where each seat is named."""

    text: str
    game: Game
    value: Expr
    given: Expr
    by: Expr | None = None
    mean: bool = False
    places: Mapping[str, Place] = field(default_factory=dict)
    seats: Mapping[int, Place] = field(default_factory=dict)
    words: tuple[Word, ...] = ()
    ranges: tuple[Range, ...] = ()
    warnings: tuple[str, ...] = ()


def const(type: Type, value: Any) -> Expr:
    return Expr("const", type, value=value)


def number(value: int | Fraction) -> Expr:
    return const(Type.NUMBER, value)


TRUE, FALSE = const(Type.BOOL, 1), const(Type.BOOL, 0)


def test(op: str, *args: Expr, value: Any = None) -> Expr:
    return Expr(op, Type.BOOL, args, value)


def joined(op: str, tests: list[Expr]) -> Expr:
    """The `and` or the `or` of one or more tests."""
    return tests[0] if len(tests) == 1 else test(op, *tests)
