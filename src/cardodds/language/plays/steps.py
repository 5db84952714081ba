"""A checked play: a flat list of steps, in which blocks have become jumps.

A step's number is its place in the list, and the number after the last is the end of the play.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.language.place import Place
from cardodds.language.tree import TRUE, Expr, Question, Type


@dataclass(frozen=True)
class Step:
    place: Place

    @property
    def reads(self) -> tuple[Expr, ...]:
        return ()

    def after(self, number: int) -> tuple[int, ...]:
        """The steps that can come next, if this one has that number."""
        return (number + 1,)


@dataclass(frozen=True)
class Draw(Step):
    count: Expr
    pile: str

    @property
    def reads(self) -> tuple[Expr, ...]:
        return (self.count,)


@dataclass(frozen=True)
class Move(Step):
    """With a `count`, so many of the cards at random. A shuffle is a move to the stock."""

    cards: Expr
    pile: str
    count: Expr | None = None

    @property
    def reads(self) -> tuple[Expr, ...]:
        return (self.cards, self.count) if self.count else (self.cards,)


@dataclass(frozen=True)
class Pick(Move):
    """A move of the best `count` cards, or of any number `up_to` that."""

    up_to: bool = False


@dataclass(frozen=True)
class Let(Step):
    """A `repeat` keeps its count in a variable, which must be whole."""

    name: str
    value: Expr
    is_count: bool = False

    @property
    def reads(self) -> tuple[Expr, ...]:
        return (self.value,)


@dataclass(frozen=True)
class Branch(Step):
    test: Expr
    otherwise: int

    @property
    def reads(self) -> tuple[Expr, ...]:
        return (self.test,)

    def after(self, number: int) -> tuple[int, ...]:
        return (number + 1,) if self.test == TRUE else (number + 1, self.otherwise)


@dataclass(frozen=True)
class Jump(Step):
    target: int

    def after(self, number: int) -> tuple[int, ...]:
        return (self.target,)


class Option(NamedTuple):
    name: str
    test: Expr
    target: int


@dataclass(frozen=True)
class Choose(Step):
    options: tuple[Option, ...]

    @property
    def reads(self) -> tuple[Expr, ...]:
        return tuple(option.test for option in self.options)

    def after(self, number: int) -> tuple[int, ...]:
        return tuple(option.target for option in self.options)


class Goal(NamedTuple):
    value: Expr
    place: Place
    maximises: bool


class Piles(NamedTuple):
    """The `game` as a play's expressions see it, with a zone for each pile that the play adds.

    `dealt` is the game that it was made from. `names` has what a person calls each pile.
    """

    game: Game
    dealt: Game
    stock: str
    names: Mapping[str, str]


@dataclass(frozen=True)
class Play:
    """`seen` are the piles that the chooser sees."""

    text: str
    piles: Piles
    steps: tuple[Step, ...]
    seen: frozenset[str]
    goal: Goal | None
    variables: Mapping[str, Type]


class Played(NamedTuple):
    """A question about the zones and variables as a play leaves them."""

    question: Question
    play: Play
