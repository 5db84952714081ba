"""The `time` column. Polars reads ISO times, dateutil other dates, and a number is no date."""

import re
from collections.abc import Collection
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

import numpy as np
import polars as pl
from dateutil import parser, tz

from cardodds.logs.cells import read_numbers
from cardodds.logs.deals import Times, no_times
from cardodds.logs.identity import number_stamps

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

_EPOCH = datetime(1970, 1, 1)
_TIME = pl.Datetime("us")
_LONGEST_TIME = 100
_ISO = r"^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:\.\d+)?Z?$"
_NUMBER = r"^-?[\d\s.,eE+]+$"
_CLOCK = (
    r"(?<hour>(?:^|[^-+\d:])\d\d?):(?<minute>[0-5][0-9])"
    r"(?::(?<second>(?:[0-5][0-9]|60)(?:[.,][0-9]+)?))?"
)
# 01/02/2024 reads two ways. With dots, as in 01.02.2024, the day always comes first.
_TWO_WAY_DATE = re.compile(r"(?:^|[^-/\d:])(\d\d?[-/ ]\d\d?[-/ ](?:\d{4}|\d\d))(?:$|[^\d:])")
_BRACKETED_ZONE = re.compile(r"(?<![-+\d:])(\d\d?:\d\d(?: [AP]M)?) \((\w+)\)")
_DOTTED_DATE = re.compile(r"(?<![\d.])\d\d?\. ?\d\d?\. ?\d\d")


class TimeColumn(NamedTuple):
    """What each cell says. A cell that is no time is NaT or null throughout.

    moments: dates and times, in UTC where the zone is known.
    numbers: the cells that are bare numbers, as written.
    stamps: what goes into a deal's key; see `identity.deal_keys`.
    unknown_zones: names of zones that were met and could not be applied.
    """

    moments: Times
    numbers: pl.Series
    stamps: Times
    unknown_zones: list[str]


class _Date(NamedTuple):
    moment: datetime | None = None
    stamp: datetime | None = None
    unknown_zone: str | None = None


def read_times(cells: pl.Series, day_first: bool = True) -> TimeColumn:
    """Read a column of text. `day_first` settles only the dates that read both ways."""
    moments = _read_iso(cells) if cells.count() else no_times(len(cells))
    stamps = moments.copy()
    numbers = cells.clear(len(cells))
    unknown_zones: list[str] = []
    rows = np.flatnonzero(np.isnat(moments) & cells.is_not_null().to_numpy())
    if len(rows):
        is_number = _are_numbers(cells[rows])
        number_rows, date_rows = rows[is_number], rows[~is_number]
        numbers = numbers.scatter(number_rows, cells[number_rows])
        stamps[number_rows] = number_stamps(read_numbers(cells[number_rows]))
        dates = _read_dates(cells[date_rows], day_first)
        moments[date_rows] = dates["moment"].to_numpy()
        stamps[date_rows] = dates["stamp"].to_numpy()
        unknown_zones = dates["unknown_zone"].drop_nulls().unique().sort().to_list()
    return TimeColumn(moments, numbers, stamps, unknown_zones)


def _read_iso(cells: pl.Series) -> Times:
    iso = cells.set(~cells.str.contains(_ISO).fill_null(False), None)
    plain = iso.str.replace("T", " ", literal=True).str.strip_suffix("Z")
    times = plain.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", time_unit="us", strict=False, cache=False)
    return times.to_numpy(writable=True)


def _are_numbers(cells: pl.Series) -> np.typing.NDArray[np.bool_]:
    found = cells.str.contains(_NUMBER).to_numpy(writable=True)
    found[found] = np.isfinite(read_numbers(cells.filter(found)))
    return found


def _read_dates(cells: pl.Series, day_first: bool) -> pl.DataFrame:
    """A row of `_Date`'s fields for each cell.

    dateutil is slow, and a log has many deals to the hour. So it reads each different hour once,
    and the minutes and seconds are added to the whole column afterwards.
    """
    hours = cells.str.replace(_CLOCK, "${hour}:00").alias("hour")
    dates = pl.DataFrame(
        [(hour, *_read_date(hour, day_first)) for hour in hours.unique()],
        {"hour": pl.String, "moment": _TIME, "stamp": _TIME, "unknown_zone": pl.String},
        orient="row",
    )
    clock = cells.str.extract_groups(_CLOCK).struct.unnest()
    minutes = clock["minute"].cast(pl.Float64).fill_null(0)
    seconds = clock["second"].str.replace(",", ".").cast(pl.Float64).fill_null(0)
    past_the_hour = ((60 * minutes + seconds) * 1e6).round().cast(pl.Int64).cast(pl.Duration("us"))
    each = hours.to_frame().join(dates, on="hour", how="left", maintain_order="left")
    return each.with_columns(pl.col("moment", "stamp") + past_the_hour)


def _read_date(text: str, day_first: bool) -> _Date:
    if len(text) > _LONGEST_TIME:
        return _Date()
    # dateutil takes a zone in brackets after an offset, but not straight after the clock.
    text = _BRACKETED_ZONE.sub(r"\1 \2", text.replace("_", " "))
    # dateutil would take UTC+1 for an hour behind UTC, as POSIX does.
    text = re.sub(r"(?:UTC|GMT) ?(?=[+-]\d)", "", text)
    # Told that the day comes first, dateutil would put even 2024-03-04 in April.
    if not _TWO_WAY_DATE.search(text):
        day_first = bool(_DOTTED_DATE.search(text))
    try:
        read = parser.parse(text, dayfirst=day_first, default=_EPOCH, tzinfos=_zone)
        wall_clock = read.replace(tzinfo=None)
        moment = wall_clock - (read.utcoffset() or timedelta())
    except (ValueError, ArithmeticError):
        return _Date()
    if isinstance(read.tzinfo, _UnknownZone):
        return _Date(moment, wall_clock, read.tzname())
    if isinstance(read.tzinfo, tz.tzoffset):
        return _Date(moment, stamp=moment)
    return _Date(moment, stamp=wall_clock)


class _UnknownZone(tz.tzoffset):
    """A name that is not in `ZONES`. Its times are left as written."""


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    """The zone that a time states. An offset such as +01:00 outranks a name."""
    if offset is not None:
        return tz.tzoffset(None, offset)
    if name is None or name == "M":  # dateutil takes the end of P.M. for a zone.
        return None
    return tz.gettz(ZONES[name]) if name in ZONES else _UnknownZone(name, 0)


def two_way_dates(cells: pl.Series) -> set[str]:
    """The different dates, without their clocks, whose spelling does not tell day from month."""
    return set(cells.str.extract(_TWO_WAY_DATE.pattern).drop_nulls().unique())


class DayOrder(NamedTuple):
    """`guessed` means that no date proves the order, and that the order matters."""

    day_first: bool
    proven: bool = False
    guessed: bool = False


def day_order(dates: Collection[str]) -> DayOrder:
    """Whether the day comes first. Failing proof, the dates of a log lie close together."""
    if_day_first, if_month_first = [], []
    for text in sorted(dates):
        one, other = _read_date(text, True).moment, _read_date(text, False).moment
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
