"""Each seat's win, tie and equity, from the joint weights of the named seats' shares."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor

from cardodds.cards.ranges import RANDOM
from cardodds.solving import Weighed
from cardodds.solving.intervals import mean_interval, wilson
from cardodds.solving.values import Value

Share = Fraction | int
Figure = Fraction | float

FIGURES = ("win", "tie", "equity")
HALVES = ("high", "low")


@dataclass(frozen=True)
class Seat:
    """One seat at one table size. `win` is the chance of the whole pot, `tie` that of a part of
    it, and `equity` the mean share. In a split pot, `high` and `low` are the mean shares of the
    halves, and a win is also called a `scoop`.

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
    high: Figure | None = None
    low: Figure | None = None

    @property
    def scoop(self) -> Figure | None:
        return self.win


class Shares:
    """The weights at one table size. The first `known` shares are of the seats that are not random,
    and any others are of random seats."""

    def __init__(self, weighed: Weighed, known: int) -> None:
        self.players = weighed.players or 0
        self._known = known
        self._exact = weighed.exact
        self._weights: dict[tuple[Share, ...], int] = {}
        for value, weight in weighed.weights[None].items():
            shares = value if isinstance(value, tuple) else (value,)
            self._weights[shares] = weight

    def known_seat(self, index: int, number: int, hand: str) -> Seat:
        own = [(shares[index : index + 1], weight) for shares, weight in self._weights.items()]
        return self._seat(number, hand, own)

    def random_seat(self) -> Seat:
        """Any one of the random seats, with no number."""
        weights = self._weights.items()
        named = len(next(iter(self._weights)))
        if named > self._known:
            own = [(shares[self._known :], weight) for shares, weight in weights]
            return self._seat(0, RANDOM, own)
        # Random seats are alike, so each expects an equal part of what the others leave.
        alike = self.players - self._known
        own = [((Fraction(1 - sum(shares), alike),), weight) for shares, weight in weights]
        seat = self._seat(0, RANDOM, own)
        if alike == 1:
            return seat
        # How that part is made up of wins and ties is unknown.
        return replace(seat, win=None, tie=None)

    def _seat(self, number: int, hand: str, own: list[tuple[tuple[Share, ...], int]]) -> Seat:
        """The mean figures of one or more like seats. `own` has their shares, with a weight."""
        wins: Counter[Share] = Counter()
        ties: Counter[Share] = Counter()
        pots: Counter[Share] = Counter()
        for shares, weight in own:
            wins[shares.count(1)] += weight
            ties[sum(0 < share < 1 for share in shares)] += weight
            pots[sum(shares)] += weight
        first_shares, _ = own[0]
        alike = len(first_shares)
        tallies = dict(zip(FIGURES, (wins, ties, pots), strict=True))
        if self._exact:
            win, tie, equity = (_mean(tally, alike) for tally in tallies.values())
            return Seat(self.players, number, hand, win, tie, equity)
        intervals = {
            "win": _rate_interval(wins, alike),
            "tie": _rate_interval(ties, alike),
            "equity": _share_interval(pots, alike),
        }
        decimals = {name: float(_mean(tally, alike)) for name, tally in tallies.items()}
        return Seat(self.players, number, hand, intervals=intervals, **decimals)


class SplitShares(Shares):
    """Each value has the named seats' shares of the pot, then of the high half, then of the low
    half, and last whether any low qualifies."""

    def __init__(self, weighed: Weighed, known: int) -> None:
        self._values = weighed.weights[None]
        self._named = len(next(iter(self._values))) // 3
        of_the_pot: Counter[Value] = Counter()
        for value, weight in self._values.items():
            of_the_pot[value[: self._named]] += weight
        super().__init__(replace(weighed, weights={None: of_the_pot}), known)

    def known_seat(self, index: int, number: int, hand: str) -> Seat:
        seat = super().known_seat(index, number, hand)
        return self._with_halves(seat, lambda shares, _: shares[index], alike=1)

    def random_seat(self) -> Seat:
        def left_over(shares: Sequence[Share], is_won: bool) -> Share:
            return is_won - sum(shares[: self._known])

        return self._with_halves(super().random_seat(), left_over, self.players - self._known)

    def _with_halves(
        self, seat: Seat, part: Callable[[Sequence[Share], bool], Share], alike: int
    ) -> Seat:
        """`part` is what `alike` seats take of a half, from its shares and whether it is won."""
        named = self._named
        highs: Counter[Share] = Counter()
        lows: Counter[Share] = Counter()
        for (*shares, has_a_low), weight in self._values.items():
            highs[part(shares[named:-named], True)] += weight
            lows[part(shares[-named:], has_a_low)] += weight
        high, low = _mean(highs, alike), _mean(lows, alike)
        if self._exact:
            return replace(seat, high=high, low=low)
        intervals = {
            **seat.intervals,
            "high": _share_interval(highs, alike),
            "low": _share_interval(lows, alike),
        }
        return replace(seat, high=float(high), low=float(low), intervals=intervals)


def _mean(tally: Counter[Share], seats: int) -> Fraction:
    return Fraction(sum(total * weight for total, weight in tally.items()), seats * tally.total())


def _share_interval(pots: Counter[Share], seats: int) -> tuple[float, float]:
    """The seats have between them from none of the pot to all of it."""
    low, high = mean_interval(pots, (Fraction(0), Fraction(1)))
    return float(low / seats), float(high / seats)


def _rate_interval(tally: Counter[Share], seats: int) -> tuple[float, float]:
    samples = tally.total()
    # A mean over several seats may be no whole number of hits, so round outwards.
    hits = _mean(tally, seats) * samples
    low, _ = wilson(floor(hits), samples)
    _, high = wilson(ceil(hits), samples)
    return low, high
