"""The typed values that weights are listed by. Each sorts in its own order, and prints as a label.

Yes or no is a `bool`, a number an `int` or a `Fraction`, and a tuple is flat. The rest are `Coded`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Any

from cardodds.cards.game import Game
from cardodds.language import values
from cardodds.language.tree import Expr, Type

Value = Any
"""A `bool`, an `int`, a `Fraction`, a `Coded` or a tuple of these: the question decides which."""

Parts = Sequence[Fraction | int]


@dataclass(frozen=True, order=True)
class Coded:
    """A value that the engine knows by its `code`. A rank's or a suit's is its number in a deck."""

    code: int
    type: Type = field(repr=False)
    game: Game = field(compare=False, repr=False)

    def __str__(self) -> str:
        return values.label(self.code, self.type, self.game)


class Category(Coded):
    """A kind of poker hand."""

    @property
    def name(self) -> str:
        return self.game.poker.order[self.code]


class Strength(Coded):
    """A poker hand, kickers and all. The greater wins."""

    @property
    def category(self) -> Category:
        return Category(self.code // values.CATEGORY_UNIT, Type.CATEGORY, self.game)


class Hand(Coded):
    """The cards of a zone, as in `by hero` and `by turn`."""

    @property
    def cards(self) -> tuple[int, ...]:
        """Highest first."""
        return values.cards_of(self.code, self.game.deck)


_CLASSES = {Type.CATEGORY: Category, Type.STRENGTH: Strength, Type.CARDS: Hand}


def reader(expr: Expr | None, game: Game) -> Callable[[Parts], Value]:
    """A function from the engine's parts of this expression to its value. Of nothing, None."""
    if expr is None:
        return lambda parts: None
    readers = [_part_reader(leaf.type, game) for leaf in expr.leaves()]
    if expr.type != Type.TUPLE:
        return lambda parts: readers[0](parts[0])
    return lambda parts: tuple(read(part) for read, part in zip(readers, parts, strict=True))


def _part_reader(type: Type, game: Game) -> Callable[[Any], Value]:
    if type == Type.BOOL:
        return bool
    if type == Type.NUMBER:
        return lambda number: number
    coded = _CLASSES.get(type, Coded)
    return cache(lambda code: coded(int(code), type, game))


def label(value: Value) -> str:
    """How an answer writes a value.

    >>> label((True, Fraction(1, 2)))
    'true, 1/2'
    """
    if isinstance(value, tuple):
        return ", ".join(map(label, value))
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value)
