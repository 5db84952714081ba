"""Where files with different columns were joined, the later rows would be read wrongly."""

import polars as pl

from cardodds.errors import LogError
from cardodds.logs.readers.columns import FILE, LINE, RESERVED, column_name, numbered
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.zones import is_nothing

_LIKE_A_HEADING = r"(?i)^\W*(?:id|p\d|\p{L}{3})"


def check_one_header(frame: pl.DataFrame, options: Options) -> None:
    """Refuse a CSV frame in which a row is a header that puts the columns in other places."""
    names = [name for name in frame.columns if not name.startswith("#")]
    zones = [name for name in names if _is_zone(name, options)]
    if not zones:
        return
    # A quick look at two cells leaves few rows to compare in full.
    suspects = frame.filter(pl.any_horizontal(pl.col(zones[:2]).str.contains(_LIKE_A_HEADING)))
    if suspects.is_empty():
        return
    known = {*names, *RESERVED, *options.zone_names}
    as_name = pl.col(names).str.to_lowercase().str.replace_all(r"\W+", "_").str.strip_chars("_")
    suspects = suspects.filter(
        pl.sum_horizontal(as_name.is_in(known)) >= min(2, len(names)),
        pl.any_horizontal(~is_nothing(pl.col(zones[:2]))),
    )
    for row in suspects.iter_rows(named=True):
        headings = {name: column_name(row[name]) for name in names if row[name]}
        is_mostly_known = 2 * sum(new in known for new in headings.values()) > len(headings)
        if not is_mostly_known and not any(headings.get(zone) in known for zone in zones):
            continue
        for old, new in headings.items():
            # A fact under a new name spoils nothing.
            if new != old and (new in known or old in zones):
                raise LogError(
                    f"a second header has {new} where the first has {old}",
                    hint="Save the rows under each header as a file of their own.",
                    source=f"{row[FILE]}, line {row[LINE]}",
                )


def _is_zone(name: str, options: Options) -> bool:
    found = numbered(name)
    return name in options.zone_names or bool(found and found.zone in options.zone_names)
