"""Dates and times in the many ways that sites and spreadsheets spell them."""

import re
from collections.abc import Iterable
from datetime import date

import numpy as np
import polars as pl

from cardodds.logs.cells import read_numbers
from cardodds.logs.deals import Times, no_times

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = (
    r"(?i)T?(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))?"
    r"(?:\s*(?<half>[ap])\.?m\b\.?)?(?:\s*(?:UTC|GMT)?(?<zone>[+-]\d\d):?(?<zone_minute>\d\d)?)?"
)
_ISO = (
    "%Y-%m-%d %H:%M:%S%.f",
    "%Y-%m-%dT%H:%M:%S%.f",
    "%Y-%m-%dT%H:%M:%S%.fZ",
    "%Y/%m/%d %H:%M:%S",
)
SWAPPABLE = r"(?:^|[^-/\d:])(\d\d?)[-/ ](\d\d?)[-/ ]\d\d"
_EPOCH = date(1970, 1, 1)
_SPREADSHEET_EPOCH = (date(1899, 12, 30) - _EPOCH).days
_DAY = 86_400


def read_times(cells: pl.Series, day_first: bool = True) -> Times:
    """NaT where a cell is no time. `day_first` settles only dates that read both ways."""
    times = no_times(len(cells))
    rows = np.flatnonzero(cells.is_not_null().to_numpy())
    for spelling in _ISO:
        if (
            len(rows)
            and _starts_with_year(cells[int(rows[0])])
            and _parsed(cells[rows[:1]], spelling).count()
        ):
            times[rows] = _parsed(cells[rows], spelling).to_numpy()
            rows = rows[np.isnat(times[rows])]
    if len(rows):
        times[rows] = _from_numbers(cells[rows])
        rows = rows[np.isnat(times[rows])]
    if len(rows):
        times[rows] = _from_parts(cells[rows], day_first)
    return times


def _starts_with_year(cell: str) -> bool:
    return cell[:4].isdigit()


def _parsed(cells: pl.Series, spelling: str) -> pl.Series:
    return cells.str.to_datetime(spelling, time_unit="us", strict=False, cache=False)


def _from_numbers(cells: pl.Series) -> Times:
    """A spreadsheet's count of days, or seconds since 1970, or thousandths of them and finer."""
    numbers = np.full(len(cells), np.nan)
    numeric = cells.str.contains(r"^[\d\s.,eE+]+$").to_numpy()
    numbers[numeric] = read_numbers(cells.filter(numeric))
    known = np.isfinite(numbers) & (np.abs(numbers) < 1e19)
    values = numbers[known]
    if ((values > 30_000) & (values < 80_000)).all() and (values % 1).any():
        values = np.round((values + _SPREADSHEET_EPOCH) * _DAY, 2)
    size = np.abs(values)
    scale = np.select([size < 1e11, size < 1e14, size < 1e17], [1e6, 1e3, 1], 1e-3)
    times = no_times(len(cells))
    times[known] = np.round(values * scale).astype(np.int64).view("datetime64[us]")
    return times


def _from_parts(cells: pl.Series, day_first: bool) -> Times:
    # A log has few different dates, so each is read once, and the clocks all at once.
    dates = date_parts(cells)
    days = {text: _day(text, day_first) for text in dates.unique()}
    clock = cells.str.extract_groups(_CLOCK).struct.unnest()
    clock = clock.with_columns(day=dates.replace_strict(days, return_dtype=pl.Int64))

    def number(name: str) -> pl.Expr:
        return pl.col(name).str.replace(",", ".").cast(pl.Float64, strict=False).fill_null(0)

    half = pl.col("half").str.to_lowercase()
    hour = (
        pl.when(half.is_null())
        .then(number("hour"))
        .otherwise(number("hour") % 12 + 12 * (half == "p"))
    )
    behind = pl.col("zone").str.starts_with("-").fill_null(False)
    offset = number("zone") * 60 + number("zone_minute") * (1 - 2 * behind)
    seconds = (hour * 60 + number("minute") - offset) * 60 + number("second")
    micros = pl.col("day") * (_DAY * 10**6) + (seconds * 1e6).round().cast(pl.Int64)
    sound = (hour <= 24) & (number("minute") < 60) & (number("second") < 61)
    return clock.select(pl.when(sound).then(micros).cast(pl.Datetime("us"))).to_series().to_numpy()


def date_parts(cells: pl.Series) -> pl.Series:
    return cells.str.replace(_CLOCK, " ").str.strip_chars()


def _day(text: str, day_first: bool) -> int | None:
    """Days since 1970; a clock with no date is on the first of them."""
    readings = _readings(text)
    return readings[0 if day_first else -1] if readings else None if text else 0


def _readings(text: str) -> list[int]:
    """The days that a date could mean, that with the day before the month first."""
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,8}", text)]
    words = [word[:3] for word in re.findall(r"[a-z]+", text.lower()) if word[:3] in _MONTHS]
    if words and len(numbers) == 2:
        day, year = sorted(numbers) if numbers[0] > 31 else numbers
        options = [(year, _MONTHS.index(words[0]) + 1, day)]
    elif len(numbers) == 1 and numbers[0] > 10**7:
        options = [(numbers[0] // 10_000, numbers[0] // 100 % 100, numbers[0] % 100)]
    elif len(numbers) == 3:
        a, b, c = numbers
        options = [(a, b, c)] if a > 31 else [(c, b, a)] if "." in text else [(c, b, a), (c, a, b)]
    else:
        return []
    days = []
    for year, month, day in options:
        try:
            century = 0 if year > 99 else 2000 if year < 70 else 1900
            days.append((date(century + year, month, day) - _EPOCH).days)
        except ValueError:
            continue
    return list(dict.fromkeys(days))


def is_ambiguous(dates: Iterable[str]) -> bool:
    """Whether any of the dates reads both ways, as 01/02/2024 does."""
    return any(len(_readings(text)) > 1 for text in dates)


def day_order(dates: Iterable[str]) -> tuple[bool, bool]:
    """Whether the day comes before the month, and whether some date proves it.

    Failing proof, the dates of a log lie close together.
    """
    readings = {text: days for text in dates if (days := _readings(text))}
    for text in readings:
        if parts := re.search(SWAPPABLE, text):
            first, second = int(parts[1]), int(parts[2])
            if max(first, second) > 12:
                return first > 12, True
    spans = [np.ptp([days[pick] for days in readings.values()] or [0]) for pick in (0, -1)]
    return bool(spans[0] <= spans[1]), False
