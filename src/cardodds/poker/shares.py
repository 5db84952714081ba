"""Each seat's win, tie and equity, from the joint distribution of the named seats' shares."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor, lcm

from cardodds.solving.results import Row, exact_figure
from cardodds.solving.rows import mean_row, wilson

Shares = tuple[Fraction, ...]
Figure = Fraction | float

FIGURES = ("win", "tie", "equity")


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
    """The rows of one table size. The first `known` shares are of the seats that are not random,
    and any others are of random seats."""

    def __init__(self, rows: Sequence[Row], known: int) -> None:
        self.players = rows[0].players or 0
        self._known, self._samples = known, rows[0].samples
        scale = self._samples or lcm(*(exact_figure(row).denominator for row in rows))
        self._weights = {
            tuple(map(Fraction, row.value.split(", "))): round(row.figure * scale) for row in rows
        }

    def known_seat(self, index: int, seat: int, hand: str) -> Seat:
        return self._seat(seat, hand, lambda shares: shares[index : index + 1])

    def random_seat(self, hand: str) -> Seat:
        """Random seats are alike, so each expects an equal part of what the others leave."""
        alike = self.players - self._known
        if len(next(iter(self._weights))) > self._known:
            return self._seat(0, hand, lambda shares: shares[self._known :])
        seat = self._seat(0, hand, lambda shares: (Fraction(1 - sum(shares), alike),))
        return seat if alike == 1 else replace(seat, win=None, tie=None)

    def _seat(self, seat: int, hand: str, pick: Callable[[Shares], Shares]) -> Seat:
        """The mean figures of the seats whose shares `pick` gives."""
        tallies: dict[str, Counter[Fraction]] = {name: Counter() for name in FIGURES}
        for shares, weight in self._weights.items():
            own = pick(shares)
            sums = own.count(Fraction(1)), sum(0 < share < 1 for share in own), sum(own)
            for name, total in zip(FIGURES, sums, strict=True):
                tallies[name][Fraction(total, len(own))] += weight
        rows = {
            name: mean_row(None, None, tally, not self._samples) for name, tally in tallies.items()
        }
        intervals = {}
        if self._samples:
            intervals = {name: _interval(name, row, self._samples) for name, row in rows.items()}
        win, tie, equity = (row.figure for row in rows.values())
        return Seat(self.players, seat, hand, win, tie, equity, intervals)


def _interval(name: str, row: Row, samples: int) -> tuple[float, float]:
    """Wilson's for a rate, and for a share that never varied from nothing or all."""
    if name == "equity" and 0 < row.decimal < 1:
        return max(row.low or 0.0, 0.0), min(row.high or 0.0, 1.0)
    hits = row.decimal * samples
    return wilson(floor(round(hits, 6)), samples)[0], wilson(ceil(round(hits, 6)), samples)[1]
