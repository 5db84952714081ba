"""Whether `50,625` is fifty or fifty thousand: the other numbers in its column tell."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import polars as pl

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.columns import FILE, LINE, PLAIN_TIME, RESERVED, TIME
from cardodds.logs.readers.delimited import Header
from cardodds.logs.readers.options import Options

_TWO_WAY = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
_SPACERS = "'’ \u202f"
_OTHER_MARK = {".": ",", ",": "."}


def _style(mark: str) -> str:
    """A pattern for the numbers whose decimal mark is `mark`."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{_OTHER_MARK[mark]}{_SPACERS}]\d{{3}})+"
    return rf"^[-+]?(?:\d*|{grouped})(?:[{mark}]\d+(?:[eE][-+]?\d+)?)?$"


def _proves(cells: pl.Expr, mark: str) -> pl.Expr:
    return cells.str.contains(_style(mark)) & ~cells.str.contains(_style(_OTHER_MARK[mark]))


def _with_marks(frame: pl.DataFrame) -> list[str]:
    """The columns of facts or times that hold a number with a point or a comma."""
    names = [n for n in frame.columns if n == TIME or not (n in RESERVED or n.startswith("#"))]
    if not names:
        return []
    has_mark = pl.col(names).str.contains(rf"^[-+]?[\d{_SPACERS}]*[.,][\d.,eE+-]+$").any()
    return [name for name, found in frame.select(has_mark).row(0, named=True).items() if found]


@dataclass
class Styles:
    """The decimal marks that each column has proved, and the columns that need one."""

    proved: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    two_way: set[str] = field(default_factory=set)

    def add(self, frame: pl.DataFrame) -> None:
        for name in _with_marks(frame):
            cells = pl.col(name)
            self.proved[name] |= {m for m in ".," if frame.select(_proves(cells, m).any()).item()}
            if frame[name].str.contains(_TWO_WAY).any():
                self.two_way.add(name)

    @property
    def in_doubt(self) -> bool:
        return any(not self.proved[name] for name in self.two_way)

    def marks(self) -> dict[str, str]:
        return {name: min(marks) for name, marks in self.proved.items() if len(marks) == 1}


def plain_numbers(
    frame: pl.DataFrame,
    marks: Mapping[str, str],
    header: Header | None,
    options: Options,
    ledger: Ledger,
) -> pl.DataFrame:
    """The frame with its numbers written as in `1200.5`. Each file's column has its own style.

    `marks` are the decimal marks that are known already.
    """
    # Spreadsheets part cells with semicolons where the comma is taken for decimals.
    usual = "," if header and header.separator == ";" else "."
    for name in _with_marks(frame):
        if name in options.zone_names:
            continue
        cells = pl.col(name)
        point, comma = (_proves(cells, mark).any().over(FILE) for mark in ".,")
        proved = pl.when(point & ~comma).then(pl.lit(".")).when(comma & ~point).then(pl.lit(","))
        known = pl.lit(marks.get(name), pl.String).fill_null(proved)
        column = frame.select(FILE, LINE, cell=cells, mark=known, is_mixed=point & comma)
        _note_doubt(column, name, usual, ledger)
        plain = column.select(_plain(pl.col("cell"), pl.col("mark").fill_null(usual))).to_series()
        # A time as it was written is part of a deal's key.
        frame = frame.with_columns(plain.alias(PLAIN_TIME if name == TIME else name))
    return frame


def _plain(cells: pl.Expr, column_mark: pl.Expr) -> pl.Expr:
    """A cell that reads only one way is read so, whatever the rest of its column does."""
    fits_point, fits_comma = (cells.str.contains(_style(mark)) for mark in ".,")
    from_comma = cells.str.replace_all(f"[.{_SPACERS}]", "").str.replace(",", ".", literal=True)
    from_point = cells.str.replace_all(f"[,{_SPACERS}]", "")
    has_comma = fits_comma & (~fits_point | (column_mark == ","))
    return pl.when(has_comma).then(from_comma).when(fits_point).then(from_point).otherwise(cells)


def _note_doubt(column: pl.DataFrame, name: str, usual: str, ledger: Ledger) -> None:
    doubtful = column.filter(pl.col("mark").is_null() & pl.col("cell").str.contains(_TWO_WAY))
    if usual == ".":
        # With nothing to suggest a decimal comma, 1.125 is what any program writes.
        doubtful = doubtful.filter(pl.col("is_mixed") | pl.col("cell").str.contains(","))
    if doubtful.is_empty():
        return
    row = doubtful.row(0, named=True)
    cell = row["cell"]
    read = cell.replace(_OTHER_MARK[usual], "").replace(",", ".")
    cause = "no other number in the column tells decimals from thousands"
    if row["is_mixed"]:
        cause = "the column has both decimal points and decimal commas"
    ledger.note(
        f"{row[FILE]}, line {row[LINE]}: {cell} under {name} reads two ways, since {cause}. "
        f"It was read as {read}; if that is wrong, save the column with no mark for thousands "
        "and with two or four decimals."
    )
