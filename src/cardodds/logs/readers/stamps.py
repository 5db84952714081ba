"""What a time adds to the key of a deal that has no id.

Monitors save keys, so these formulas may never change, even where they make a poor date. They
date no deal: `times.py` does that. A zone's name plays no part, since its rules can be revised.
"""

import re
from contextlib import suppress
from datetime import datetime

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cardodds.logs.deals import Times, no_times

CLOCK = (
    r"(?i)T?(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))?"
    r"(?:\s*(?<half>[ap])\.?m\b\.?)?(?:\s*(?:UTC|GMT)?(?<zone>[+-]\d\d):?(?<zone_minute>\d\d)?)?"
)
EPOCH = datetime(1970, 1, 1)
SPREADSHEET_DAY_OF_1970 = 25_569
SECONDS_IN_A_DAY = 86_400

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def number_stamps(numbers: NDArray[np.float64], files: NDArray[np.int64]) -> Times:
    """A spreadsheet's days, or Unix time in any unit, as microseconds. `files` numbers the file."""
    fits = (numbers >= 0) & (numbers < 1e19)
    values, files = numbers[fits], files[fits]
    has_other_values = np.isin(files, files[(values <= 30_000) | (values >= 80_000)])
    has_fractions = np.isin(files, files[values % 1 != 0])
    seconds = np.round((values - SPREADSHEET_DAY_OF_1970) * SECONDS_IN_A_DAY, 2)
    values = np.where(has_fractions & ~has_other_values, seconds, values)
    scale = np.select([values < 1e11, values < 1e14, values < 1e17], [1e6, 1e3, 1], 1e-3)
    stamps = no_times(len(numbers))
    stamps[fits] = np.round(values * scale).astype(np.int64).view("datetime64[us]")
    return stamps


def read_clocks(cells: pl.Series) -> pl.DataFrame:
    """Each cell's `clock`, less any offset in figures, and whether it `has_offset`.

    The clock is a duration from midnight: 0 if the cell has none, and null if it is impossible.
    """

    def number(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Float64, strict=False).fill_null(0)

    parts = cells.str.extract_groups(CLOCK).struct.unnest()
    parts = parts.with_columns(pl.col("second").str.replace(",", ".", literal=True))
    is_afternoon = pl.col("half").is_in(["p", "P"])
    on_a_dial = number("hour") % 12 + 12 * is_afternoon
    hour = pl.when(pl.col("half").is_null()).then(number("hour")).otherwise(on_a_dial)
    is_behind = pl.col("zone").str.starts_with("-").fill_null(False)
    offset = number("zone") * 60 + number("zone_minute") * (1 - 2 * is_behind)
    seconds = (hour * 60 + number("minute") - offset) * 60 + number("second")
    is_sound = (hour <= 24) & (number("minute") < 60) & (number("second") < 61)
    clock = (seconds * 1e6).round().cast(pl.Int64).cast(pl.Duration("us"))
    return (
        parts.lazy()
        .select(clock=pl.when(is_sound).then(clock), has_offset=pl.col("zone").is_not_null())
        .collect()
    )


def day_stamp(text: str, day_first: bool) -> datetime | None:
    """The day that the figures in a text spell, once its clock is taken out."""
    if not text.strip():
        return EPOCH
    orders = _years_months_days(text)
    for year, month, day in orders if day_first else reversed(orders):
        with suppress(ValueError):
            return datetime(_in_full(year), month, day)
    return None


def _years_months_days(text: str) -> list[tuple[int, int, int]]:
    """What the figures could mean, the reading with the day before the month first."""
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,8}", text)]
    months = [word[:3] for word in re.findall(r"[a-z]+", text.lower()) if word[:3] in _MONTHS]
    match numbers:
        case [first, _] if months:
            day, year = sorted(numbers) if first > 31 else numbers
            return [(year, _MONTHS.index(months[0]) + 1, day)]
        case [digits] if digits > 10**7:
            return [(digits // 10_000, digits // 100 % 100, digits % 100)]
        case [year, month, day] if year > 31:
            return [(year, month, day)]
        case [day, month, year] if "." in text:
            return [(year, month, day)]
        case [first, second, year]:
            return [(year, second, first), (year, first, second)]
    return []


def _in_full(year: int) -> int:
    if year > 99:
        return year
    return year + (2000 if year < 70 else 1900)
