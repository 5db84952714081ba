"""The `time` column. Polars reads ISO times and clocks, and dateutil each different day."""

import re
import zoneinfo
from collections.abc import Collection
from datetime import datetime, timedelta, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl
from dateutil import parser, tz
from numpy.typing import NDArray

from cardodds.logs.cells import read_numbers
from cardodds.logs.deals import Mask, Times, no_times
from cardodds.logs.readers import stamps

# Sites write CET or EST all the year round, so a name stands for a place and not for an offset.
_ZONE_NAMES = {
    "America/St_Johns": "NT NST NDT",
    "America/Halifax": "AT AST ADT",
    "America/New_York": "ET EST EDT",
    "America/Chicago": "CT CST CDT",
    "America/Denver": "MT MST MDT",
    "America/Los_Angeles": "PT PST PDT",
    "America/Anchorage": "AKT AKST AKDT",
    "Pacific/Honolulu": "HT HST",
    "America/Sao_Paulo": "BRT",
    "America/Argentina/Buenos_Aires": "ART",
    "Europe/London": "WET WEST BST",
    "Europe/Paris": "CET CEST MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Europe/Moscow": "MSK MSD",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWT AWST",
    "Australia/Sydney": "AET AEST AEDT",
    "Pacific/Auckland": "NZT NZST NZDT",
}
ZONES = {name: place for place, names in _ZONE_NAMES.items() for name in names.split()}

_TIME = pl.Datetime("us")
_LONGEST_TIME = 100
_ISO = r"^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:\.\d+)?Z?$"
_ONE_DIGIT = r"(?i):(\d)(\b|[zap])"
_LOOSE_ISO = r"^\d{4}[-/]\d\d?[-/]\d\d?[ T]\d+:\d+:[\d.]+Z?$"
_NUMBER = r"^-?[\d\s.,eE+]+$"
# Stands where a cell's clock was.
_GAP = "\t"
# 01/02/2024 reads two ways. With dots, as in 01.02.2024, the day always comes first.
_TWO_WAY_DATE = re.compile(r"(?:^|[^-/\d:])(\d\d?[-/ ]\d\d?[-/ ](?:\d{4}|\d\d))(?:$|[^\d:])")
_DOTTED_DATE = re.compile(r"(?<![\d.])\d\d?\. ?\d\d?\. ?\d\d")
SURELY_A_DATE = re.compile(r"\b(?:19|20)\d\d(?:\D|$)|\d[-./]\d\d?[-./]\d")
# A clock, perhaps with words and an offset, and no other figure.
TIME_OF_DAY = (
    r"(?i)^\D*\d\d?(?:[:h]\d\d?(?:[:m]\d\d?(?:[.,]\d+)?)?|\s*[ap]\.?m)"
    r"\D*(?:[+-]\d\d?(?::?\d\d)?\D*)?$"
)
_AFTER_THE_CLOCK = re.compile(
    rf"(?i){_GAP} *(?:(?:uhr|uur|h|hs|hrs?|hours|o'clock)\b\.? *)?"
    r"(?:[(\[]?(?P<name>[a-z]+(?:/[\w+-]+)*)[)\]]?)?"
)
# The years 2000 to 2049, as a spreadsheet counts days.
_FIRST_DAY, _LAST_DAY = 36_526, 54_789
_MOST_DAYS_OF_ONE_DEAL = 20


class TimeColumn(NamedTuple):
    """What each cell says. A cell that is no time has neither a moment nor a number.

    moments: dates and times, in UTC where the zone is known.
    is_number: the cells that are bare numbers, and no dates.
    is_clock: the cells that are times of day with no date, and so order nothing.
    stamps: what goes into a deal's key; see `stamps.py`.
    unknown_zones: names of zones that were met and could not be applied.
    """

    moments: Times
    is_number: Mask
    is_clock: Mask
    stamps: Times
    unknown_zones: list[str]


class _Day(NamedTuple):
    """A cell without its clock. `place` is the time zone whose rules are still to be applied."""

    start: datetime | None = None
    place: str | None = None
    unknown_zone: str | None = None


def read_times(
    cells: pl.Series,
    day_first: bool = True,
    counts_days: bool = False,
    files: pl.Series | None = None,
) -> TimeColumn:
    """Read a column of text.

    day_first: settles only the dates that read both ways.
    counts_days: numbers are a spreadsheet's dates.
    files: the file of each cell, if there are several.
    """
    moments = _read_iso(cells) if cells.count() else no_times(len(cells))
    is_number, is_clock = np.zeros((2, len(cells)), np.bool_)
    column = TimeColumn(moments, is_number, is_clock, moments.copy(), [])
    rows = np.flatnonzero(np.isnat(moments) & cells.is_not_null().to_numpy())
    if not len(rows):
        return column
    numbers = bare_numbers(cells[rows])
    is_number = np.isfinite(numbers)
    number_rows, date_rows, numbers = rows[is_number], rows[~is_number], numbers[is_number]
    if len(number_rows):
        file_numbers = np.zeros(len(cells)) if files is None else files.rle_id().to_numpy()
        column.stamps[number_rows] = stamps.number_stamps(
            numbers, file_numbers[number_rows].astype(np.int64)
        )
        is_day = _could_be_days(numbers) & counts_days
        column.moments[number_rows[is_day]] = _from_days(numbers[is_day])
        column.is_number[number_rows[~is_day]] = True
    if len(date_rows):
        dates = _read_any_dates(cells[date_rows], day_first)
        column.moments[date_rows] = _in_utc(dates)
        column.is_clock[date_rows] = cells[date_rows].str.contains(TIME_OF_DAY).to_numpy()
        column.moments[column.is_clock] = np.datetime64("NaT", "us")
        column.stamps[date_rows] = dates["stamp"].to_numpy()
        column.unknown_zones.extend(dates["unknown_zone"].drop_nulls().unique().sort())
    return column


def _read_iso(cells: pl.Series) -> Times:
    iso = cells.set(~cells.str.contains(_ISO).fill_null(False), None)
    plain = iso.str.replace("T", " ", literal=True).str.strip_suffix("Z")
    times = plain.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", time_unit="us", strict=False, cache=False)
    return times.to_numpy(writable=True)


def bare_numbers(cells: pl.Series) -> NDArray[np.float64]:
    """NaN where a cell is no bare number."""
    return read_numbers(cells.set(~cells.str.contains(_NUMBER).fill_null(False), None))


def spreadsheet_dates(cells: pl.Series) -> Times:
    """NaT where a cell is not a spreadsheet's count of days."""
    numbers = bare_numbers(cells)
    is_day = _could_be_days(numbers)
    dates = no_times(len(cells))
    dates[is_day] = _from_days(numbers[is_day])
    return dates


def _could_be_days(numbers: NDArray[np.float64]) -> Mask:
    return (numbers >= _FIRST_DAY) & (numbers < _LAST_DAY)


def _from_days(days: NDArray[np.float64]) -> Times:
    seconds = np.round((days - stamps.SPREADSHEET_DAY_OF_1970) * stamps.SECONDS_IN_A_DAY, 2)
    return np.round(seconds * 1e6).astype(np.int64).view("datetime64[us]")


def _read_any_dates(cells: pl.Series, day_first: bool) -> pl.DataFrame:
    """As `_read_dates`, though minutes and seconds may have one digit, as in 21:8:6."""
    if not cells.str.contains(_ONE_DIGIT).any():
        return _read_dates(cells, day_first)
    padded = cells.str.replace_all(_ONE_DIGIT, ":0${1}${2}")
    # Saved keys were made with such a clock read only where it follows a plain year, month and day.
    stamped = padded.zip_with(cells.str.contains(_LOOSE_ISO), cells)
    return _read_dates(padded, day_first).with_columns(_read_dates(stamped, day_first)["stamp"])


def _read_dates(cells: pl.Series, day_first: bool) -> pl.DataFrame:
    """For each cell, its `time` as written, its `stamp`, and `_Day`'s zones.

    dateutil is slow, and a log has many deals to the day. So it reads each different day once,
    and the clocks are added to the whole column afterwards.
    """
    texts = cells.str.replace_all(_GAP, " ", literal=True).str.replace(stamps.CLOCK, _GAP)
    days = pl.DataFrame(
        [(t, stamps.day_stamp(t, day_first), *_read_day(t, day_first)) for t in texts.unique()],
        {
            "text": pl.String,
            "stamp": _TIME,
            "time": _TIME,
            "place": pl.String,
            "unknown_zone": pl.String,
        },
        orient="row",
    )
    clocks = stamps.read_clocks(cells).with_columns(text=texts)
    return clocks.join(days, on="text", how="left", maintain_order="left").with_columns(
        pl.col("time", "stamp") + pl.col("clock"),
        # An offset such as +01:00 outranks a name.
        pl.when(~pl.col("has_offset")).then(pl.col("place", "unknown_zone")).name.keep(),
    )


def _in_utc(dates: pl.DataFrame) -> Times:
    moments = dates["time"].to_numpy(writable=True)
    hour = timedelta(hours=1)
    for place in dates["place"].drop_nulls().unique():
        is_there = (dates["place"] == place).fill_null(False)
        local = dates["time"].filter(is_there)
        # A clock in the hour that summer time skips has not been put forward yet.
        utc = _placed(local, place).fill_null(_placed(local - hour, place) + hour)
        moments[is_there.to_numpy()] = utc.to_numpy()
    return moments


def _placed(local: pl.Series, place: str) -> pl.Series:
    zoned = local.dt.replace_time_zone(place, ambiguous="earliest", non_existent="null")
    return zoned.dt.convert_time_zone("UTC").dt.replace_time_zone(None)


@lru_cache(maxsize=2**14)
def _read_day(text: str, day_first: bool) -> _Day:
    if len(text) > _LONGEST_TIME:
        return _Day()
    # dateutil would take UTC+1 for an hour behind UTC, as POSIX does.
    text = re.sub(r"(?<!/)(?:UTC|GMT) ?(?=[+-]\d)", "", text)
    text, place, unknown_zone = _without_zone(text)
    # Told that the day comes first, dateutil would put even 2024-03-04 in April.
    if not _TWO_WAY_DATE.search(text):
        day_first = bool(_DOTTED_DATE.search(text))
    at_midnight = text.replace("_", " ").replace(_GAP, " 00:00 ")
    try:
        read = parser.parse(at_midnight, dayfirst=day_first, default=stamps.EPOCH, tzinfos=_zone)
        start = read.replace(tzinfo=None) - (read.utcoffset() or timedelta())
    except (ValueError, ArithmeticError):
        # Among words that dateutil does not know, as in "Montag, 4.3.2024", the figures decide.
        figures = stamps.day_stamp(text, day_first) if SURELY_A_DATE.search(text) else None
        return _Day(figures, place, unknown_zone)
    if name := read.tzname():
        return _Day(start, ZONES.get(name), None if name in ZONES else name)
    return _Day(start) if read.tzinfo else _Day(start, place, unknown_zone)


def _without_zone(text: str) -> tuple[str, str | None, str | None]:
    """The text less a zone's name after its clock, the zone's place, and the name if unknown."""
    after = _AFTER_THE_CLOCK.search(text)
    if after is None:
        return text, None, None
    name = after["name"] or ""
    place = ZONES.get(name.upper())
    if "/" in name:
        place = _places().get(name.lower())
    if place or "/" in name or name.upper() in ("", "Z", "UTC", "GMT"):
        unknown = name if "/" in name and not place else None
        return text.replace(after[0], _GAP), place, unknown
    return text.replace(after[0], f"{_GAP}{name} "), None, None


@cache
def _places() -> dict[str, str]:
    return {place.lower(): place for place in zoneinfo.available_timezones()}


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    """The offset that a time states, or else just the name of its zone."""
    if offset is not None:
        return tz.tzoffset(None, offset)
    if name is None or name == "M":  # dateutil takes the end of P.M. for a zone.
        return None
    return tz.tzoffset(name, 0)


def two_way_dates(cells: pl.Expr) -> pl.Expr:
    """Each cell's date, without its clock, if the spelling does not tell day from month."""
    return cells.str.extract(_TWO_WAY_DATE.pattern)


def are_days(numbers: NDArray[np.float64]) -> bool:
    """Whether a file's numeric times are a spreadsheet's dates, and not a count of its deals."""
    numbers = numbers[np.isfinite(numbers)]
    if not len(numbers) or not _could_be_days(numbers).all():
        return False
    if (numbers % 1).any() or len(np.unique(numbers)) < len(numbers):
        return True
    is_a_run = len(numbers) > 1 and np.ptp(numbers) == len(numbers) - 1
    return len(numbers) <= _MOST_DAYS_OF_ONE_DEAL and not is_a_run


class DayOrder(NamedTuple):
    """`guessed` means that no date proves the order, and that the order matters."""

    day_first: bool
    proven: bool = False
    guessed: bool = False


def day_order(dates: Collection[str]) -> DayOrder:
    """Whether the day comes first. Failing proof, the dates of a log lie close together."""
    if_day_first, if_month_first = [], []
    for text in sorted(dates):
        one, other = _read_day(text, True).start, _read_day(text, False).start
        if one is None or other is None:
            continue
        first, second, _ = map(int, re.split("[-/ ]", text))
        if max(first, second) > 12:
            return DayOrder(day_first=first > 12, proven=True)
        if_day_first.append(one)
        if_month_first.append(other)
    if if_day_first == if_month_first:
        return DayOrder(day_first=True)
    return DayOrder(_span(if_day_first) <= _span(if_month_first), guessed=True)


def _span(days: list[datetime]) -> timedelta:
    return max(days) - min(days)
