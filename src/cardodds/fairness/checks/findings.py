"""What one check found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cardodds.fairness.checks.tails import Floats, Pearson, binomial_p
from cardodds.prose import counted
from cardodds.render.figures import number

Kind = Literal["cards", "pairs", "streets", "events", "across", "repeats", "streaks", "asked"]
Basis = Literal["exact", "redealt", "loose"]

TOO_FEW = "there are too few deals"


class Cells(NamedTuple):
    """Counts behind a check, each no more variable than a binomial. The monitor bets on these.

    With `columns`, they are a grid, and `labels` names its rows. Where hands are hidden, `room`
    has the least and the greatest chances that count as fair.
    """

    labels: Sequence[str]
    trials: Floats
    hits: Floats
    chances: Floats
    columns: Sequence[str] = ()
    room: tuple[Floats, Floats] | None = None

    @staticmethod
    def of(
        labels: Sequence[str],
        trials: ArrayLike,
        hits: ArrayLike,
        chances: ArrayLike,
        columns: Sequence[str] = (),
    ) -> "Cells":
        """The arrays are broadcast together, so one number may stand for every cell."""
        n, k, p = (a.astype(float).ravel() for a in np.broadcast_arrays(trials, hits, chances))
        return Cells(labels, n, k, p, columns)

    @property
    def expected(self) -> Floats:
        return self.trials * self.chances

    def names(self) -> list[str]:
        if not self.columns:
            return list(self.labels)
        return [f"{row}, {column}" for row in self.labels for column in self.columns]

    def gaps(self) -> Floats:
        """How many standard deviations each count is above its expectation."""
        return (self.hits - self.expected) / self.spreads()

    def spreads(self) -> Floats:
        return np.sqrt(np.maximum(self.expected * (1 - self.chances), 1e-12))

    def farthest(self) -> tuple[float, str]:
        """The p-value of the cell that is farthest out, allowing for all others, and its count."""
        low, high = self.room or (self.chances, self.chances)
        p = binomial_p(self.hits, self.trials, low, high)
        # With room allowed, many cells tie at 1, so the strict p-value breaks ties.
        strict = binomial_p(self.hits, self.trials, self.chances)
        worst = int(np.lexsort((strict, p))[0])
        detail = times(self.hits[worst], self.expected[worst], of=self.names()[worst])
        return min(1.0, float(p[worst]) * len(p)), detail


@dataclass(frozen=True)
class Check:
    """One test of `n` deals. `p_adjusted` allows for all the other checks of the audit.

    observed, expected: None for a check that is not one rate. Then `detail` says what was seen.
    low, high: the 95% interval of the observed rate.
    detectable: the least raised rate that the audit would have flagged nine times in ten.
    group: the game and table whose deals were tested.
    by: the key, in a question that has one.
    basis: `exact`; `redealt`, where the street is set against others dealt from the unseen cards;
        or `loose`, where there is also room for the cards that hidden hands hold.
    allowed_low, allowed_high: for a loose rate, the band that hidden hands could move it within.
    estimated: whether `expected` comes from redealt streets, and not from a count.
    excused: it would have been flagged, but damaged records could explain it.
    note: what a reader must know of how the question was taken.
    """

    name: str
    kind: Kind
    n: int
    p: float
    observed: float | None = None
    expected: float | None = None
    p_adjusted: float = 1.0
    flagged: bool = False
    low: float | None = None
    high: float | None = None
    detectable: float | None = None
    group: str = ""
    by: str | None = None
    question: str | None = None
    detail: str = ""
    basis: Basis = "exact"
    allowed_low: float | None = None
    allowed_high: float | None = None
    estimated: bool = False
    excused: bool = False
    note: str = ""
    cells: Cells | None = field(default=None, repr=False, compare=False)

    def __getitem__(self, key: str) -> Any:
        return getattr(self, key)

    @property
    def values(self) -> list[dict[str, Any]]:
        """For a question with many values: how often each came, and how often it was expected."""
        cells = self.cells
        if not cells or self.observed is not None or not self.question:
            return []
        rows = zip(cells.labels, cells.hits, cells.expected, strict=True)
        return [
            {"value": label, "count": int(hits), "expected": float(expected)}
            for label, hits, expected in rows
        ]

    @property
    def title(self) -> str:
        return self.name if self.by is None else f"{self.name}: {self.by}"


class Reading(NamedTuple):
    """How a check that was `asked` in English was read. `name` is its formula."""

    asked: str
    read_as: str
    name: str
    notes: tuple[str, ...]


class Untested(NamedTuple):
    """A check that could not be made. `asked` marks one of the user's own."""

    name: str
    reason: str
    group: str = ""
    asked: bool = False


Finding = Check | Untested


def times(count: float, expected: float, of: str | None = None) -> str:
    """A count beside its expectation, after the name of the value that it is `of`.

    >>> times(1, 0.25), times(1300, 1234.5, of="2")
    ('1, expected 0.250', '2: 1,300 times, expected 1,235')
    """
    seen = f"{int(count):,}" if of is None else f"{of}: {counted(int(count), 'time')}"
    return f"{seen}, expected {number(expected, 3)}"


def pearson_check(
    name: str, kind: Kind, n: int, statistic: float, law: Pearson, cells: Cells | None = None
) -> Check:
    detail = f"chi-square {statistic:,.1f}, expected {law.freedom:,}"
    return Check(name, kind, n, law.p(statistic, n), detail=detail, cells=cells)
