"""What a question's answer holds, as plain data."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any, Literal

from cardodds.errors import QuestionError

Kind = Literal["probability", "distribution", "mean"]


@dataclass(frozen=True)
class Row:
    """One figure: the chance of `value`, or the mean, at one table size and one `by` key.

    An exact row has its `fraction`, and where it is natural the unreduced `count` of `total`.
    An estimate has no fraction, and has a 95% interval from `low` to `high` over `samples` deals.
    `number` is the value itself in a distribution of numbers. `row["by"]` is `row.by`.
    In a table over sizes, `sizes` has the size of each thing that varies, the deck's first.
    """

    players: int | None
    by: str | None
    value: str
    fraction: Fraction | None
    decimal: float
    count: int | None = None
    total: int | None = None
    low: float | None = None
    high: float | None = None
    samples: int | None = None
    number: Fraction | None = None
    sizes: Mapping[str, int] = field(default_factory=dict, hash=False)

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    @property
    def figure(self) -> Fraction | float:
        """The fraction, or the decimal of an estimate."""
        return self.decimal if self.fraction is None else self.fraction


def exact_figure(row: Row) -> Fraction:
    """The fraction of a row that was asked for with `exact=True`."""
    assert row.fraction is not None
    return row.fraction


@dataclass(frozen=True)
class Clause:
    """VALUE or KEY as written, and the name of its type: `yes or no`, `number`, `ranks`, ..."""

    text: str
    type: str


@dataclass(frozen=True)
class Result:
    """Rows run by sizes, then table size, then key, then value, each in its own order.

    `reading` says how the question was read, a line at a time; `notes` are warnings, and why an
    answer is an estimate. `unit` is what a row's `total` counts, such as `flops`. `ranks` are the
    deck's, lowest first.
    """

    question: str
    game: str
    exact: bool
    kind: Kind
    rows: list[Row]
    value: Clause
    by: Clause | None = None
    reading: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    unit: str = "deals"
    ranks: tuple[str, ...] = field(default=(), repr=False)
    seed: int | None = None

    def groups(self) -> Iterator[list[Row]]:
        """The rows of each size, table size and key."""
        runs = groupby(self.rows, lambda row: (row.sizes, row.players, row.by))
        return (list(rows) for _, rows in runs)

    @property
    def probability(self) -> Fraction | float:
        """The chance of a yes-or-no question with one answer: a float only for an estimate."""
        if self.kind != "probability" or len(self.rows) != 1:
            raise QuestionError("this answer is not one probability", hint="Read its rows.")
        return self.rows[0].figure

    @property
    def mean(self) -> Fraction | float:
        """The value of `mean(...)`, or the mean of one distribution of numbers."""
        if self.kind == "mean" and len(self.rows) == 1:
            return self.rows[0].figure
        if self.rows[0].number is None or len(list(self.groups())) != 1:
            raise QuestionError("this answer has no one mean", hint="Read its rows.")
        return mean_of(self.rows)


def mean_of(rows: Iterable[Row]) -> Fraction | float:
    """The mean of one distribution of numbers."""
    return sum((row.number * row.figure for row in rows if row.number is not None), Fraction(0))
