"""What a working holds, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from cardodds.explain import formulas

MOST_LINES = 12

Method = Literal["derivation", "breakdown", "estimate"]


class Factor(NamedTuple):
    """One choice: in how many ways it can be made, and the words to read after that number."""

    formula: str
    words: str


@dataclass(frozen=True)
class Case:
    """A product of factors, perhaps `over` another. With a `sign` of -1, it is taken away.

    `burden` is what the case asks of a reader: 1 for plain choices, and more where a number has
    to be taken on trust. The derivation with the least is the one shown.
    """

    title: str
    factors: tuple[Factor, ...]
    sign: int = 1
    over: Factor | None = None
    burden: float = field(default=1, repr=False)

    @property
    def formula(self) -> str:
        text = formulas.product(factor.formula for factor in self.factors)
        if self.over:
            text += f" / {formulas.divisor(self.over.formula)}"
        return text if self.sign > 0 else f"0 - {text}"

    @property
    def value(self) -> Fraction:
        return formulas.evaluate(self.formula)

    def times(self, *factors: Factor, sign: int = 1) -> "Case":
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
    method: Method = "derivation"
    before: tuple[str, ...] = ()
    shortcut: Shortcut | None = None
    row: int | None = 0

    @property
    def value(self) -> Fraction:
        return sum_of(self.cases) / self.total.value

    @property
    def burden(self) -> float:
        return burden_of(self.cases) + self.total.burden - 1


CERTAINTY = Case("each line is already a chance", (Factor("1", ""),))
"""The total of cases that are each divided by a total of their own."""


def sum_of(cases: Iterable[Case]) -> Fraction:
    return sum((case.value for case in cases), Fraction(0))


def burden_of(cases: Iterable[Case]) -> float:
    return sum(case.burden for case in cases)
