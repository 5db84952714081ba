r"""Formulas as small trees, so that what is printed and what is worked out are the same thing.

>>> straights = product([whole(10), less(power(whole(4), 5), 4)])
>>> straights.text, straights.value
('10 * (4^5 - 4)', Fraction(10200, 1))
>>> print(straights.latex)
10 \times \left(4^{5} - 4\right)
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple


class Notation(NamedTuple):
    """How each part of a formula is written."""

    whole: Callable[[int], str]
    ratio: Callable[[Fraction], str]
    choose: Callable[[int, int], str]
    power: Callable[[str, int], str]
    brackets: Callable[[str], str]
    times: str


TEXT = Notation(
    whole=str,
    ratio=lambda ratio: f"({ratio})",
    choose=lambda n, k: f"C({n},{k})",
    power=lambda base, exponent: f"{base}^{exponent}",
    brackets=lambda inside: f"({inside})",
    times=" * ",
)
LATEX = Notation(
    whole=str,
    ratio=lambda ratio: rf"\frac{{{ratio.numerator}}}{{{ratio.denominator}}}",
    choose=lambda n, k: rf"\binom{{{n}}}{{{k}}}",
    power=lambda base, exponent: f"{base}^{{{exponent}}}",
    brackets=lambda inside: rf"\left({inside}\right)",
    times=r" \times ",
)


class Formula(ABC):
    @property
    @abstractmethod
    def value(self) -> Fraction: ...

    @abstractmethod
    def written(self, notation: Notation) -> str: ...

    @property
    def parts(self) -> tuple["Formula", ...]:
        return ()

    @property
    def text(self) -> str:
        return self.written(TEXT)

    @property
    def latex(self) -> str:
        return self.written(LATEX)

    def contains(self, kind: type["Formula"]) -> bool:
        return isinstance(self, kind) or any(part.contains(kind) for part in self.parts)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Whole(Formula):
    number: int

    @property
    def value(self) -> Fraction:
        return Fraction(self.number)

    def written(self, notation: Notation) -> str:
        return notation.whole(self.number)


@dataclass(frozen=True)
class Ratio(Formula):
    number: Fraction

    @property
    def value(self) -> Fraction:
        return self.number

    def written(self, notation: Notation) -> str:
        return notation.ratio(self.number)


@dataclass(frozen=True)
class Choose(Formula):
    n: int
    k: int

    @property
    def value(self) -> Fraction:
        return Fraction(comb(self.n, self.k))

    def written(self, notation: Notation) -> str:
        return notation.choose(self.n, self.k)


@dataclass(frozen=True)
class Power(Formula):
    base: Formula
    exponent: int

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.base,)

    @property
    def value(self) -> Fraction:
        return self.base.value**self.exponent

    def written(self, notation: Notation) -> str:
        return notation.power(_enclosed(self.base, notation), self.exponent)


@dataclass(frozen=True)
class Product(Formula):
    factors: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.factors

    @property
    def value(self) -> Fraction:
        return prod((factor.value for factor in self.factors), start=Fraction(1))

    def written(self, notation: Notation) -> str:
        return notation.times.join(factor.written(notation) for factor in self.factors)


@dataclass(frozen=True)
class Quotient(Formula):
    top: Formula
    bottom: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.top, self.bottom

    @property
    def value(self) -> Fraction:
        return self.top.value / self.bottom.value

    def written(self, notation: Notation) -> str:
        return f"{self.top.written(notation)} / {_enclosed(self.bottom, notation)}"


@dataclass(frozen=True)
class Negative(Formula):
    """What is taken away: a whole case, or a term of a `Sum`. It is never a factor."""

    amount: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.amount,)

    @property
    def value(self) -> Fraction:
        return -self.amount.value

    def written(self, notation: Notation) -> str:
        # Programs that read these formulas need no rule for a leading minus.
        return f"0 - {self.amount.written(notation)}"


@dataclass(frozen=True)
class Sum(Formula):
    """It is written in brackets, since it always stands as a factor."""

    terms: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.terms

    @property
    def value(self) -> Fraction:
        return sum((term.value for term in self.terms), Fraction(0))

    def written(self, notation: Notation) -> str:
        first, *rest = self.terms
        text = first.written(notation)
        for term in rest:
            if isinstance(term, Negative):
                text += f" - {term.amount.written(notation)}"
            else:
                text += f" + {term.written(notation)}"
        return notation.brackets(text)


def _enclosed(formula: Formula, notation: Notation) -> str:
    """The formula as a base or a divisor."""
    text = formula.written(notation)
    return text if isinstance(formula, Whole | Choose) else notation.brackets(text)


ONE = Whole(1)


def whole(number: int) -> Formula:
    # Counts often come out of arrays, and NumPy's integers would overflow in a product.
    return Whole(int(number))


def exactly(number: Fraction) -> Formula:
    """A number from 0 up."""
    return whole(number.numerator) if number.denominator == 1 else Ratio(number)


def choose(n: int, k: int) -> Formula:
    return whole(n) if k == 1 else Choose(int(n), int(k))


def power(base: Formula, exponent: int) -> Formula:
    return base if exponent == 1 else Power(base, int(exponent))


def product(factors: Iterable[Formula]) -> Formula:
    factors = tuple(factors)
    if not factors:
        return ONE
    return factors[0] if len(factors) == 1 else Product(factors)


def less(formula: Formula, number: int) -> Formula:
    return Sum((formula, Negative(whole(number))))
