"""What a play does, in terms of graph nodes and piles. A pile is named by its zones' bits."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.engine.graph.measures import Membership
from cardodds.engine.graph.nodes import Node, Zones
from cardodds.engine.graph.rationals import Ratio
from cardodds.engine.lower.lowering import Faults
from cardodds.engine.lower.query import Query
from cardodds.language.place import Place


@dataclass(eq=False)
class Operation:
    """By itself, it does nothing. `after` has the numbers of the operations that can come next."""

    place: Place
    faults: Faults = field(default=(), kw_only=True)
    after: tuple[int, ...] = field(default=(), kw_only=True)

    @property
    def values(self) -> tuple[Node, ...]:
        return ()

    @property
    def reads(self) -> tuple[Node, ...]:
        return (*self.values, *(test for _, test in self.faults))

    @property
    def changes(self) -> tuple[Zones, ...]:
        """The piles whose known cards it may change."""
        return ()


@dataclass(eq=False)
class Turn(Operation):
    """The top of a loop. It `stops` to compare states, unless every way round stops elsewhere."""

    stops: bool = True


@dataclass(eq=False)
class Draw(Operation):
    """Take cards off the stock's size, and owe them to a pile."""

    count: Ratio
    pile: Zones

    @property
    def values(self) -> tuple[Node, ...]:
        return self.count


@dataclass(eq=False)
class Reveal(Operation):
    """Deal the cards that a pile is owed. Those of a zone as dealt `also` go to the zone itself.

    The `sieve` is conditions that follow at once, so a hand that fails one need not be listed.
    """

    pile: Zones
    also: Zones = 0
    sieve: tuple[Node, ...] = ()

    @property
    def changes(self) -> tuple[Zones, ...]:
        return (self.pile, self.also) if self.also else (self.pile,)


@dataclass(eq=False)
class Reject(Operation):
    """Drop the deals that fail a condition of the question."""

    tests: tuple[Node, ...]

    @property
    def values(self) -> tuple[Node, ...]:
        return self.tests


@dataclass(eq=False)
class Forbid(Operation):
    """It is an error if the pile is owed any cards here."""

    pile: Zones


@dataclass(eq=False)
class Move(Operation):
    """Move the cards that belong, of each source pile; with a `count`, so many at random."""

    sources: dict[Zones, Membership]
    pile: Zones
    count: Ratio | None

    @property
    def values(self) -> tuple[Node, ...]:
        tests = (test for held in self.sources.values() for test, _ in held)
        return (*tests, *(self.count or ()))

    @property
    def changes(self) -> tuple[Zones, ...]:
        return (*self.sources, self.pile)


@dataclass(eq=False)
class Pick(Move):
    up_to: bool


@dataclass(eq=False)
class Let(Operation):
    variable: Ratio
    value: Ratio
    is_count: bool

    @property
    def values(self) -> tuple[Node, ...]:
        return self.value


@dataclass(eq=False)
class Branch(Operation):
    """Go to the first of `after` if the test holds, and else to the second."""

    test: Node

    @property
    def values(self) -> tuple[Node, ...]:
        return (self.test,)


@dataclass(eq=False)
class Choose(Operation):
    """An option has a name, a test and an entry of `after`."""

    names: tuple[str, ...]
    tests: tuple[Node, ...]

    @property
    def values(self) -> tuple[Node, ...]:
        return self.tests


@dataclass(eq=False)
class Finish(Operation):
    """An ending is the `goal`, which is to be greatest, its `weight` in the tally, and its keys."""

    goal: Ratio
    weight: Node
    keys: tuple[Node, ...]

    @property
    def values(self) -> tuple[Node, ...]:
        return (*self.goal, self.weight, *self.keys)


class Script(NamedTuple):
    """A play for one table size. `owed` has every pile but the stock, and what the deal owes it.

    `seen` has the zones that the chooser sees, with their names, and `variables` has the play's.
    """

    operations: list[Operation]
    game: Game
    query: Query
    stock: Zones
    owed: dict[Zones, int]
    seen: dict[Zones, str]
    variables: dict[str, Ratio]


def is_choice(operation: Operation) -> bool:
    return isinstance(operation, Choose | Pick)
