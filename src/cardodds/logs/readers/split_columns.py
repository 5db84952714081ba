"""Columns that a log splits in parts: a card to a column, or the date apart from the time."""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import accumulate, pairwise

import polars as pl

from cardodds.logs.readers import stamps, times
from cardodds.logs.readers.columns import CLOCK, HERO, JOINED, PROBLEM, TIME, numbered
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.zones import is_nothing, parts_of

# In any language.
_ONE_CARD = r"(?i)^\W*(?:10|kn|\w)[\p{L}\p{So}]\ufe0f?\W*$"
_CELLS_TO_TELL = 1_000
_DATE_NAMES = ("date", "day", "datum", "dato", "data", "fecha")
# 23.58, 2358 and 235807.
_CLOCK_IN_FIGURES = r"^(?<hour>[01]\d|2[0-3]|\d\b)\.?(?<minute>[0-5]\d)\.?(?<second>[0-5]\d)?$"
_PART_OF_A_DAY = r"^0(?:[.,]\d+)?$"


def with_whole_columns(frame: pl.DataFrame, options: Options) -> pl.DataFrame:
    """The frame with one column for each zone, and the date in its `time`."""
    for zone, names in _numbered_zones(frame.columns, options).items():
        if _holds_single_cards(frame, names):
            frame = _with_zone(frame, zone, names)
    return _with_dates(frame)


def _numbered_zones(columns: Collection[str], options: Options) -> dict[str, list[str]]:
    """The zones that have no column of their own, but a numbered one for each card."""
    groups: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for name in columns:
        if name not in options.zone_names and (found := numbered(name)):
            groups[found.zone].append((found.number, name))
    if "p1" in columns or "p1" in groups:
        # Beside the seats, `card 1` could be anyone's.
        groups[HERO] = [(number, name) for number, name in groups[HERO] if name.startswith(HERO)]
    zones = {}
    for zone, group in groups.items():
        numbers = sorted(number for number, _ in group)
        runs_on = numbers in (list(range(len(group))), list(range(1, len(group) + 1)))
        if runs_on and zone not in columns and len(group) in _sizes(zone, options):
            zones[zone] = [name for _, name in sorted(group)]
    return zones


def _sizes(zone: str, options: Options) -> set[int]:
    """How many cards a column of this name may hold, in any of the games."""
    parts = (parts_of(zone, game) for game in options.candidates)
    return {size for sizes in parts for size in accumulate(sizes.values())}


def _holds_single_cards(frame: pl.DataFrame, names: list[str]) -> bool:
    """Numbered columns might also hold scores, or whole boards."""
    cells = pl.concat([frame[name].drop_nulls().head(_CELLS_TO_TELL) for name in names])
    cells = cells.filter(~pl.select(is_nothing(pl.lit(cells))).to_series())
    return 2 * cells.str.contains(_ONE_CARD).sum() >= len(cells)


def _with_zone(frame: pl.DataFrame, zone: str, names: list[str]) -> pl.DataFrame:
    frame = frame.with_columns(
        pl.when(~is_nothing(pl.col(name))).then(pl.col(name)).alias(name) for name in names
    )
    # Closing a gap would move a card to an earlier street.
    gaps = [
        pl.when(pl.col(earlier).is_null() & pl.col(later).is_not_null()).then(
            pl.lit(f"there is a {later} and no {earlier}")
        )
        for earlier, later in pairwise(names)
    ]
    cards = pl.concat_str(names, separator=" ", ignore_nulls=True)
    frame = frame.with_columns(
        pl.when(cards != "").then(cards).alias(names[0]),
        pl.coalesce(PROBLEM, *gaps),
        pl.lit(None, pl.String).alias(JOINED + zone),
    )
    return frame.drop(names[1:]).rename({names[0]: zone})


def _with_dates(frame: pl.DataFrame) -> pl.DataFrame:
    """Put the row's date before each time of day. The date's own column stays, as a fact."""
    names = [name for name in frame.columns if _is_date_name(name)]
    if TIME not in frame.columns or not names:
        return frame
    date = pl.coalesce(pl.lit(_dates(frame[name])) for name in names)
    clock = pl.lit(_clocks(frame[TIME]))
    whole = pl.concat_str(date, clock, separator=" ")
    return frame.with_columns(whole.fill_null(pl.col(TIME)).alias(TIME), pl.col(TIME).alias(CLOCK))


def _is_date_name(name: str) -> bool:
    return name in _DATE_NAMES or bool(re.search(r"^date_|^(?:hand|deal|game|start)_date$", name))


def _dates(cells: pl.Series) -> pl.Series:
    """Each cell's date as text, without the midnight that programs add; null if it has none."""
    written = cells.str.replace(stamps.CLOCK + "Z?", "").str.strip_chars()
    is_date = written.str.contains(rf"{times.SURELY_A_DATE.pattern}|^(?:19|20)\d{{6}}$")
    counted = pl.Series(times.spreadsheet_dates(cells)).dt.to_string("%Y-%m-%d")
    return counted.fill_null(written.set(~is_date.fill_null(False), None))


def _clocks(cells: pl.Series) -> pl.Series:
    """Each cell's time of day; null if it is anything else. Numbers count only if all could."""
    if cells.str.contains(_PART_OF_A_DAY).all() and (cells.str.len_bytes() > len("0.58")).any():
        days = pl.Series(times.bare_numbers(cells.str.replace(",", ".")), nan_to_null=True)
        seconds = (days * stamps.SECONDS_IN_A_DAY).round().clip(0, stamps.SECONDS_IN_A_DAY - 1)
        return pl.from_epoch(seconds.cast(pl.Int64)).dt.to_string("%H:%M:%S")
    # A spreadsheet drops the zeros of 0005. Only small numbers are rather a count of deals.
    figures = cells.str.zfill(len("0005"))
    if figures.str.contains(_CLOCK_IN_FIGURES).all() and (cells.str.len_bytes() > 2).any():
        return figures.str.replace(_CLOCK_IN_FIGURES, "$hour:$minute:$second").str.strip_suffix(":")
    return cells.set(~cells.str.contains(times.TIME_OF_DAY).fill_null(False), None)
