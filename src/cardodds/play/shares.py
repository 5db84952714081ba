"""Each seat's win, tie and equity, from the joint distribution of the named seats' shares."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from cardodds.engine.query import Value
from cardodds.results import Row
from cardodds.solving.rows import _mean, _wilson

Shares = tuple[Fraction, ...]
Figure = Fraction | float


@dataclass(frozen=True)
class Seat:
    """One seat at one table size. `win` is the chance of the whole pot, `tie` that of a part of
    it, and `equity` the mean share.

    A figure is a Fraction if exact, a float if estimated, and None if it was not counted. An
    estimate's 95% interval is in `intervals`, under the figure's name.
    """

    players: int
    seat: int
    hand: str
    win: Figure | None
    tie: Figure | None
    equity: Figure
    intervals: Mapping[str, tuple[float, float]] = field(default_factory=dict)


class Showdowns:
    """The rows of one table size. The first `known` shares are of the seats that are not random;
    one more may follow, of a random seat."""

    def __init__(self, rows: Sequence[Row], known: int) -> None:
        self.players = rows[0].players or 0
        self._known, self._samples = known, rows[0].samples
        self._weights = {
            tuple(map(Fraction, row.value.split(", "))): (
                round(row.decimal * (row.samples or 0)) if row.fraction is None else row.fraction
            )
            for row in rows
        }

    def known_seat(self, index: int, seat: int, hand: str) -> Seat:
        def share(shares: Shares) -> Fraction:
            return shares[index]

        return self._seat(seat, hand, share, share)

    def random_seat(self, seat: int, hand: str) -> Seat:
        """Random seats are alike, so each expects an equal part of what the others leave."""
        alike = self.players - self._known

        def part(shares: Shares) -> Fraction:
            return Fraction(1 - sum(shares[: self._known]), alike)

        if len(next(iter(self._weights))) > self._known:
            return self._seat(seat, hand, part, lambda shares: shares[-1])
        return self._seat(seat, hand, part, part if alike == 1 else None)

    def _seat(
        self,
        seat: int,
        hand: str,
        expected: Callable[[Shares], Fraction],
        actual: Callable[[Shares], Fraction] | None,
    ) -> Seat:
        weights = self._weights.items()
        win = tie = None
        if actual:
            win = sum((w for shares, w in weights if actual(shares) == 1), Fraction(0))
            tie = sum((w for shares, w in weights if 0 < actual(shares) < 1), Fraction(0))
        if self._samples is None:
            mean = sum((w * expected(shares) for shares, w in weights), Fraction(0))
            return Seat(self.players, seat, hand, win, tie, mean)
        tally: Counter[Value] = Counter()
        for shares, weight in weights:
            tally[(expected(shares),)] += int(weight)
        row = _mean(None, None, tally, exact=False)
        intervals = {"equity": (max(row.low or 0.0, 0.0), min(row.high or 0.0, 1.0))}
        if row.decimal in (0, 1):
            # A sample with no spread still leaves room for doubt.
            intervals["equity"] = _wilson(int(row.decimal) * self._samples, self._samples)
        rates: list[float | None] = []
        for name, hits in (("win", win), ("tie", tie)):
            rates.append(None if hits is None else int(hits) / self._samples)
            if hits is not None:
                intervals[name] = _wilson(int(hits), self._samples)
        return Seat(self.players, seat, hand, rates[0], rates[1], row.decimal, intervals)
