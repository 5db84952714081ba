"""The chance that some one value of a distribution, no matter which, comes K times running.

A first run ends at a deal when the K deals up to it all have one value, and the deals before those
have no run and do not end in that value. So each value needs a short history of its own. Values
that are equally likely have the same history, and share one.
"""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import count, islice
from math import lcm
from typing import NamedTuple, TypeVar

from cardodds.explain.repeats import ALL_BUT_CERTAIN, CONTEXT, Figure, by_series, fits_exactly
from cardodds.solving.results import Result, Row, exact_figure

MOST_STREAK_TIMES_ROWS = 20_000
_SETTLED = Decimal("1e-60")

Weight = TypeVar("Weight", int, Decimal)


class AnyStreak(NamedTuple):
    """For the distribution that starts at `first_row`. There is one for each size and key."""

    first_row: Row
    chance: Figure


def any_streaks(result: Result, deals: int | None, streak: int | None) -> tuple[AnyStreak, ...]:
    if not streak or result.kind != "distribution" or why_no_streaks(result, streak):
        return ()
    found = []
    for rows in result.groups():
        chances = [exact_figure(row) for row in rows]
        found.append(AnyStreak(rows[0], any_run_chance(chances, int(deals or streak), int(streak))))
    return tuple(found)


def why_no_streaks(result: Result, streak: int | None) -> tuple[str, ...]:
    """A note, if a distribution's streak is left out. Each row's own streak still stands."""
    if not streak or result.kind != "distribution":
        return ()
    left_out = f"The chance of any one value {streak:,} times running is left out"
    if not result.exact:
        return (f"{left_out}: it needs an exact answer.",)
    if streak * len(result.rows) > MOST_STREAK_TIMES_ROWS:
        return (f"{left_out}: the streak times the rows is over {MOST_STREAK_TIMES_ROWS:,}.",)
    return ()


def any_run_chance(chances: Sequence[Fraction], deals: int, run: int) -> Figure:
    """`chances` are those of every value, and add up to 1.

    >>> any_run_chance([Fraction(1, 13)] * 13, 3, 3)
    Fraction(1, 169)
    """
    if run == 1 or 1 in chances:
        return Fraction(1)
    total = lcm(*(chance.denominator for chance in chances))
    ways = Counter(int(chance * total) for chance in chances)
    if fits_exactly(total, deals):
        return _exactly(ways, total, deals, run)
    with localcontext(CONTEXT):
        shares = {Decimal(hits) / total: values for hits, values in ways.items()}
        return min(_rounded(shares, deals, run), ALL_BUT_CERTAIN)


def _exactly(ways: Mapping[int, int], total: int, deals: int, run: int) -> Fraction:
    with_a_run = 0
    for first_runs in islice(_first_runs(ways, total, run), deals):
        with_a_run = total * with_a_run + first_runs
    return Fraction(with_a_run, total**deals)


def _rounded(shares: Mapping[Decimal, int], deals: int, run: int) -> Decimal:
    """The chance that the next deal ends a first run soon settles, and the rest is a power."""
    with_a_run = risk = Decimal(0)
    steady = 0
    for dealt, first_run in enumerate(_first_runs(shares, Decimal(1), run), 1):
        earlier, risk = risk, first_run / (1 - with_a_run)
        with_a_run += first_run
        if dealt == deals or with_a_run > ALL_BUT_CERTAIN:
            return with_a_run
        steady = steady + 1 if abs(risk - earlier) < risk * _SETTLED else 0
        if steady > run:
            break
    return with_a_run + (1 - with_a_run) * by_series(risk, deals - dealt, 1)


def _first_runs(ways: Mapping[Weight, int], total: Weight, run: int) -> Iterator[Weight]:
    """For n = 1, 2, ...: of the total**n outcomes of n deals, those whose first run ends at n.

    `ways` has each weight out of `total`, with the number of values that have it.
    """
    zero, no_run = type(total)(0), type(total)(1)
    whole_run = {hits: hits**run for hits in ways}
    # The outcomes with no run that do not end in the value, for the latest few n.
    open_to = {hits: deque([no_run], maxlen=run) for hits in ways}
    for dealt in count(1):
        ended = {
            hits: whole_run[hits] * open_to[hits][0] if dealt >= run else zero for hits in ways
        }
        first_runs = sum((ended[hits] * values for hits, values in ways.items()), zero)
        before, no_run = no_run, total * no_run - first_runs
        for hits, history in open_to.items():
            ending_in_it = hits * before - ended[hits]
            history.append(no_run - ending_in_it)
        yield first_runs
