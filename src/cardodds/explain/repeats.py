"""What a chance comes to over many independent deals: how often, K times or more, and in a row."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from itertools import count, islice
from math import comb, log10

from cardodds.errors import LimitError, OptionError, check_whole
from cardodds.solving.results import Result, Row

MOST_DEALS = 10**18
LONGEST_STREAK = 10**6
MOST_TIMES_ROWS = 10**6
MOST_ROWS = 2_000
EXACT_DIGITS = 4_000

# The series in `by_series` cancels up to e**(2 * _CERTAIN), which is 87 of these digits.
CONTEXT = Context(prec=150, Emin=MIN_EMIN, Emax=MAX_EMAX)
_CERTAIN = 100
ALL_BUT_CERTAIN = Decimal("0." + "9" * 43)
_NEGLIGIBLE = Decimal("1e-100")

Figure = Fraction | Decimal


@dataclass(frozen=True)
class Repeat:
    """One row of an answer, over `deals` deals. A Fraction is exact, and a Decimal is rounded.

    If the row is an estimate, `low` and `high` are the same figures at the ends of its interval.
    `at_least_times` is the chance of `times` hits or more.
    """

    deals: int
    streak: int | None
    expected: Figure
    at_least_once: Figure
    in_a_row: Figure | None
    low: "Repeat | None" = None
    high: "Repeat | None" = None
    times: int | None = None
    at_least_times: Figure | None = None

    def figures(self) -> dict[str, Figure]:
        figures = {"expected": self.expected, "at_least_once": self.at_least_once}
        if self.at_least_times is not None:
            figures["at_least_times"] = self.at_least_times
        if self.in_a_row is not None:
            figures["in_a_row"] = self.in_a_row
        return figures


def check_deals(deals: int | None, streak: int | None, times: int | None = None) -> None:
    """Refuse bad numbers before any counting."""
    _check_count("--deals", deals, MOST_DEALS)
    _check_count("--streak", streak, LONGEST_STREAK)
    if deals and streak and streak > deals:
        raise OptionError(f"a streak of {streak:,} needs at least {streak:,} deals, not {deals:,}")
    _check_count("--times", times, MOST_TIMES_ROWS)
    if times and not deals:
        hint = f"Add --deals N, for the chance of {times:,} or more in N deals."
        raise OptionError("--times needs a number of deals", hint=hint)
    if times and deals and times > deals:
        raise OptionError(f"--times {times:,} needs at least {times:,} deals, not {deals:,}")


def _check_count(option: str, value: int | None, most: int) -> None:
    check_whole(option, value)
    if value is None:
        return
    if value < 1:
        raise OptionError(f"{option} takes a whole number from 1, not {value}")
    if value > most:
        raise LimitError(f"{option} is over the limit of {most:,}")


def repeat(
    result: Result, deals: int | None, streak: int | None, times: int | None = None
) -> tuple[Repeat, ...]:
    """A Repeat for each row. A streak alone is about the very next deals."""
    deals = deals or streak
    if deals is None:
        return ()
    if result.kind == "mean":
        hint = "Ask a yes-or-no question, such as count(hero, A) >= 1."
        raise OptionError("--deals and --streak need a chance, and this is a mean", hint=hint)
    if len(result.rows) > MOST_ROWS:
        raise LimitError(f"--deals takes an answer of at most {MOST_ROWS:,} rows")
    if times and int(times) * len(result.rows) > MOST_TIMES_ROWS:
        message = f"--times, multiplied by the answer's rows, is over {MOST_TIMES_ROWS:,}"
        raise LimitError(message, hint="Ask for fewer rows.")
    # NumPy's integers would overflow in powers.
    deals = int(deals)
    streak = int(streak) if streak else None
    times = int(times) if times else None
    return tuple(_of_row(row, deals, streak, times) for row in result.rows)


def over_all_deals(
    result: Result, repeats: tuple[Repeat, ...]
) -> tuple[Result, tuple[Repeat, ...]]:
    """Whoever asks for "aces twice in a row" wants that figure as the answer, not one deal's.

    A row holds only an exact fraction or a sample, so a rounded figure stays among the repeats.
    """
    *_, wanted = repeats[0].figures().values()
    if len(repeats) > 1 or not isinstance(wanted, Fraction):
        return result, repeats
    (once,) = result.rows
    row = replace(once, fraction=wanted, decimal=float(wanted), count=None, total=None)
    note = f"in any one deal the chance is {once.fraction}, and each deal is freshly shuffled"
    return replace(result, rows=[row], notes=(note, *result.notes)), ()


def _of_row(row: Row, deals: int, streak: int | None, times: int | None) -> Repeat:
    def at(chance: Figure) -> Repeat:
        in_a_row = run_chance(chance, deals, streak) if streak else None
        often = times_chance(chance, deals, times) if times else None
        once = run_chance(chance, deals, 1)
        return Repeat(
            deals, streak, chance * deals, once, in_a_row, times=times, at_least_times=often
        )

    if row.fraction is not None:
        return at(row.fraction)
    middle, low, high = (at(Decimal(str(p))) for p in (row.decimal, row.low, row.high))
    return replace(middle, low=low, high=high)


def fits_exactly(outcomes: int, deals: int) -> bool:
    """Whether a fraction over so many deals, each with so many outcomes, is short enough."""
    return deals * log10(outcomes) < EXACT_DIGITS


def times_chance(chance: Figure, deals: int, times: int) -> Figure:
    """The chance of at least `times` hits in `deals` deals.

    >>> times_chance(Fraction(1, 2), 4, 3)
    Fraction(5, 16)
    """
    if chance in (0, 1):
        return chance
    hits, total = chance.as_integer_ratio()
    misses = total - hits
    if isinstance(chance, Fraction) and fits_exactly(total, deals):
        fewer, ways = 0, misses**deals
        for seen in range(times):
            fewer += ways
            ways = ways * (deals - seen) * hits // ((seen + 1) * misses)
        return 1 - Fraction(fewer, total**deals)
    with localcontext(CONTEXT):
        return min(_rounded_tail(hits, misses, deals, times), ALL_BUT_CERTAIN)


def _rounded_tail(hits: int, misses: int, deals: int, times: int) -> Decimal:
    """Add up the side that is away from the mean, so that a small chance keeps its digits."""
    odds = Decimal(hits) / misses

    def chances() -> Iterator[Decimal]:
        """Of exactly 0 hits, 1 hit, and so on."""
        chance = (Decimal(misses) / (hits + misses)) ** deals
        for seen in range(deals + 1):
            yield chance
            chance = chance * odds * (deals - seen) / (seen + 1)

    if times * (hits + misses) <= deals * hits:
        return 1 - sum(islice(chances(), times), Decimal(0))
    tail = Decimal(0)
    for chance in islice(chances(), times, None):
        tail += chance
        if chance <= tail * _NEGLIGIBLE:
            break
    return tail


def run_chance(chance: Figure, deals: int, run: int) -> Figure:
    """The chance of at least `run` hits in a row, somewhere in `deals` deals.

    >>> run_chance(Fraction(1, 2), 10, 3)
    Fraction(65, 128)
    >>> round(run_chance(Fraction(1, 221), 10**9, 4), 4)
    Decimal('0.3412')
    """
    if chance in (0, 1):
        return chance
    if isinstance(chance, Fraction) and fits_exactly(chance.denominator, deals):
        if run == 1:
            return 1 - (1 - chance) ** deals
        return _by_recurrence(chance, deals, run)
    with localcontext(CONTEXT):
        hits, total = chance.as_integer_ratio()
        return min(by_series(Decimal(hits) / total, deals, run), ALL_BUT_CERTAIN)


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


def by_series(chance: Decimal, deals: int, run: int) -> Decimal:
    """The same recurrence, solved by inclusion and exclusion over the places where runs start."""
    all_hit = chance**run
    start = (1 - chance) * all_hit
    # Each deal after the first `run` multiplies the chance of no run by 1 - start, or less.
    if (deals - run) * start > _CERTAIN:
        return ALL_BUT_CERTAIN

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
