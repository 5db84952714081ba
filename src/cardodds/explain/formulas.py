"""Formulas: integers, `C(n,k)`, `+ - * / ^` and parentheses. Write them, and work them out."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb

TOKEN = re.compile(r"C\((\d+),(\d+)\)|\d+|\S")
_ATOM = re.compile(r"C\(\d+,\d+\)|\d+")


def choose(n: int, k: int) -> str:
    return str(n) if k == 1 else f"C({n},{k})"


def power(base: str, times: int) -> str:
    if times == 1:
        return base
    return f"{base}^{times}" if _ATOM.fullmatch(base) else f"({base})^{times}"


def product(formulas: Iterable[str]) -> str:
    return " * ".join(formulas) or "1"


def exactly(number: Fraction | int) -> str:
    """A number from 0 up, as a factor."""
    return str(number) if number.denominator == 1 else f"({number})"


def divisor(formula: str) -> str:
    return formula if _ATOM.fullmatch(formula) else f"({formula})"


@lru_cache(maxsize=1024)
def evaluate(formula: str) -> Fraction:
    """The exact value.

    >>> evaluate("C(13,2) * C(4,2)^2 * 44"), evaluate("0 - (4^5 - 4) / 8")
    (Fraction(123552, 1), Fraction(-255, 2))
    """
    reader = _Reader(formula)
    value = reader.sum()
    if reader.tokens:
        raise ValueError(f"{formula} does not end where it should")
    return value


class _Reader:
    def __init__(self, formula: str) -> None:
        self.tokens = list(TOKEN.finditer(formula))[::-1]

    def take(self, signs: str) -> str:
        return self.tokens.pop()[0] if self.tokens and self.tokens[-1][0] in signs else ""

    def sum(self) -> Fraction:
        value = -self.product() if self.take("-") else self.product()
        while sign := self.take("+-"):
            value += self.product() if sign == "+" else -self.product()
        return value

    def product(self) -> Fraction:
        value = self.power()
        while sign := self.take("*/"):
            value *= self.power() if sign == "*" else 1 / self.power()
        return value

    def power(self) -> Fraction:
        base = self.atom()
        return base ** int(self.atom()) if self.take("^") else base

    def atom(self) -> Fraction:
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise ValueError("a bracket is not closed")
            return value
        token = self.tokens.pop()
        return Fraction(comb(int(token[1]), int(token[2])) if token[1] else int(token[0]))
