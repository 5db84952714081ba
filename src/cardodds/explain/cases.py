"""What a working holds, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from cardodds.explain.formulas import ONE, Formula, Negative, Quotient, product

MOST_LINES = 12

# A burden is what a case asks of a reader. Of the derivations found, the lightest is shown.
PLAIN = 1.0
"""A product of plain choices."""
NAMED = 1.2
"""Some choices have no formula, but do have a name, such as the ten runs of five ranks."""
LISTED = 1.6
"""Some choices are written out."""
COUNTED = 3.5
"""A number has to be taken on trust."""


class Factor(NamedTuple):
    """One choice: in how many `ways` it can be made, and the words to read after that number."""

    ways: Formula
    words: str

    @property
    def formula(self) -> str:
        return self.ways.text


@dataclass(frozen=True)
class Case:
    """A product of factors, perhaps `over` another. With a `sign` of -1, it is taken away."""

    title: str
    factors: tuple[Factor, ...]
    sign: int = 1
    over: Factor | None = None
    burden: float = field(default=PLAIN, repr=False)

    @property
    def tree(self) -> Formula:
        tree = product(factor.ways for factor in self.factors)
        if self.over:
            tree = Quotient(tree, self.over.ways)
        return tree if self.sign > 0 else Negative(tree)

    @property
    def formula(self) -> str:
        return self.tree.text

    @property
    def value(self) -> Fraction:
        return self.tree.value

    def times(self, *factors: Factor, sign: int = 1) -> "Case":
        """The case with more factors in front."""
        return replace(self, factors=(*factors, *self.factors), sign=self.sign * sign)


class Shortcut(NamedTuple):
    """The `chance` for so many `seats` times the `ways` to pick them, perhaps `taken` from 1."""

    seats: int
    chance: Fraction
    ways: int
    taken: bool

    @property
    def value(self) -> Fraction:
        return self.chance * self.ways


@dataclass(frozen=True)
class Working:
    """The sum of the `cases` over the `total` is the figure in the answer's row number `row`.

    Where `row` is None, the cases cover every row of one distribution, and so add up to the total.
    `before` are sentences to read first, and `shortcut` is the common mistake about seats.
    """

    cases: tuple[Case, ...]
    total: Case
    method: Literal["derivation", "breakdown", "estimate"] = "derivation"
    before: tuple[str, ...] = ()
    shortcut: Shortcut | None = None
    row: int | None = 0

    @property
    def value(self) -> Fraction:
        return sum_of(self.cases) / self.total.value

    @property
    def burden(self) -> float:
        # Every working has a total, so a plain one costs nothing.
        return burden_of(self.cases) + self.total.burden - PLAIN

    def opening_with(self, *sentences: str) -> "Working":
        return replace(self, before=(*sentences, *self.before))


CERTAINTY = Case("each line is already a chance", (Factor(ONE, ""),))
"""The total of cases that are each divided by a total of their own."""


def sum_of(cases: Iterable[Case]) -> Fraction:
    return sum((case.value for case in cases), Fraction(0))


def burden_of(cases: Iterable[Case]) -> float:
    return sum(case.burden for case in cases)
