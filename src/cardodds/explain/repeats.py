"""What a chance comes to over many independent deals: how often, at least once, and in a row."""

from collections import deque
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from itertools import count
from math import comb, log10

from cardodds.errors import LimitError, OptionError, check_whole
from cardodds.solving.results import Result, Row

MOST_DEALS = 10**18
LONGEST_STREAK = 10**6
MOST_ROWS = 2_000
EXACT_DIGITS = 4_000

# The series in `_by_series` cancels up to e**(2 * _CERTAIN), which is 87 of these digits.
_CONTEXT = Context(prec=150, Emin=MIN_EMIN, Emax=MAX_EMAX)
_CERTAIN = 100
_ALL_BUT_CERTAIN = Decimal("0." + "9" * 43)
_NEGLIGIBLE = Decimal("1e-100")

Figure = Fraction | Decimal


@dataclass(frozen=True)
class Repeat:
    """One row of an answer, over `deals` deals. A Fraction is exact, and a Decimal is rounded.

    If the row is an estimate, `low` and `high` are the same figures at the ends of its interval.
    """

    deals: int
    streak: int | None
    expected: Figure
    at_least_once: Figure
    in_a_row: Figure | None
    low: "Repeat | None" = None
    high: "Repeat | None" = None

    def figures(self) -> dict[str, Figure]:
        figures = {"expected": self.expected, "at_least_once": self.at_least_once}
        if self.in_a_row is not None:
            figures["in_a_row"] = self.in_a_row
        return figures


def check_deals(deals: int | None, streak: int | None) -> None:
    """Refuse bad numbers before any counting."""
    _check_count("--deals", deals, MOST_DEALS)
    _check_count("--streak", streak, LONGEST_STREAK)
    if deals and streak and streak > deals:
        raise OptionError(f"a streak of {streak:,} needs at least {streak:,} deals, not {deals:,}")


def _check_count(option: str, value: int | None, most: int) -> None:
    check_whole(option, value)
    if value is None:
        return
    if value < 1:
        raise OptionError(f"{option} takes a whole number from 1, not {value}")
    if value > most:
        raise LimitError(f"{option} is over the limit of {most:,}")


def repeat(result: Result, deals: int | None, streak: int | None) -> tuple[Repeat, ...]:
    """A Repeat for each row. A streak alone is about the very next deals."""
    deals = deals or streak
    if deals is None:
        return ()
    if result.kind == "mean":
        hint = "Ask a yes-or-no question, such as count(hero, A) >= 1."
        raise OptionError("--deals and --streak need a chance, and this is a mean", hint=hint)
    if len(result.rows) > MOST_ROWS:
        raise LimitError(f"--deals takes an answer of at most {MOST_ROWS:,} rows")
    # NumPy's integers would overflow in powers.
    deals = int(deals)
    streak = int(streak) if streak else None
    return tuple(_of_row(row, deals, streak) for row in result.rows)


def _of_row(row: Row, deals: int, streak: int | None) -> Repeat:
    def at(chance: Figure) -> Repeat:
        in_a_row = run_chance(chance, deals, streak) if streak else None
        return Repeat(deals, streak, chance * deals, run_chance(chance, deals, 1), in_a_row)

    if row.fraction is not None:
        return at(row.fraction)
    middle, low, high = (at(Decimal(str(p))) for p in (row.decimal, row.low, row.high))
    return replace(middle, low=low, high=high)


def run_chance(chance: Figure, deals: int, run: int) -> Figure:
    """The chance of at least `run` hits in a row, somewhere in `deals` deals.

    >>> run_chance(Fraction(1, 2), 10, 3)
    Fraction(65, 128)
    >>> round(run_chance(Fraction(1, 221), 10**9, 4), 4)
    Decimal('0.3412')
    """
    if chance in (0, 1):
        return chance
    if isinstance(chance, Fraction) and deals * log10(chance.denominator) < EXACT_DIGITS:
        if run == 1:
            return 1 - (1 - chance) ** deals
        return _by_recurrence(chance, deals, run)
    with localcontext(_CONTEXT):
        hits, total = chance.as_integer_ratio()
        return min(_by_series(Decimal(hits) / total, deals, run), _ALL_BUT_CERTAIN)


def _by_recurrence(chance: Fraction, deals: int, run: int) -> Fraction:
    """A first run ends at a deal when it follows a miss that follows deals with no run."""
    hits, total = chance.as_integer_ratio()
    miss_then_run = (total - hits) * hits**run
    # Of the total**n outcomes of n deals, how many have no run; for the latest few n.
    no_run = deque((total**n for n in range(run)), maxlen=run + 1)
    no_run.append(total**run - hits**run)
    for _ in range(deals - run):
        no_run.append(total * no_run[-1] - miss_then_run * no_run[0])
    return 1 - Fraction(no_run[-1], total**deals)


def _by_series(chance: Decimal, deals: int, run: int) -> Decimal:
    """The same recurrence, solved by inclusion and exclusion over the places where runs start."""
    all_hit = chance**run
    start = (1 - chance) * all_hit
    # Each deal after the first `run` multiplies the chance of no run by 1 - start, or less.
    if (deals - run) * start > _CERTAIN:
        return _ALL_BUT_CERTAIN

    def some_start(length: int) -> Decimal:
        """The chance of a miss and then a run, somewhere in so many deals."""
        total = Decimal(0)
        for runs in count(1):
            term = comb(max(length - runs * run, 0), runs) * (-start) ** runs
            total -= term
            if abs(term) <= all_hit * _NEGLIGIBLE:
                break
        return total

    return all_hit * (1 - some_start(deals - run)) + some_start(deals)
