"""Published totals: a CSV with `question`, `deals`, and `hits` or `percent`."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from cardodds.errors import LimitError, LogError
from cardodds.files import TOTAL, StrPath, read_text
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.blocks import blocks, one_block
from cardodds.logs.readers.columns import LINE, PROBLEM
from cardodds.logs.readers.delimited import find_header, read_block
from cardodds.logs.readers.sources import UnreadableError

MOST_ROWS = 10_000
MOST_DEALS = 10**15
_FIGURES = ("deals", "hits", "percent")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*")
_DECIMAL = re.compile(r"(\d{1,20}\.?\d{0,20}|\.\d{1,20})([eE][-+]?\d\d?)?")


@dataclass(frozen=True)
class Count:
    """`hits` is the likeliest count. A rounded percentage allows any from `fewest` to `most`."""

    question: str
    deals: int
    hits: int
    fewest: int
    most: int
    note: str
    line: int


def read_counts(path: StrPath, ledger: Ledger | None = None) -> list[Count]:
    """The sound rows of a counts file. The damaged ones go in the ledger."""
    ledger = Ledger() if ledger is None else ledger
    counts = []
    for row in _rows(path):
        ledger.found("counts")
        try:
            counts.append(_count(row))
        except ValueError as error:
            ledger.skip(str(path), row[LINE], str(error))
    if not counts:
        raise LogError("it has no usable row", hint="\n".join(ledger.set_aside()), source=str(path))
    return counts


def _rows(path: StrPath) -> list[dict[str, Any]]:
    block = one_block(blocks([read_text(path).encode()], "utf-8", str(path)), str(path))
    try:
        header = find_header(block.text, _FIGURES, ("question",))
    except UnreadableError as error:
        raise LogError(error.message, source=str(path)) from None
    names = set(header.names if header else ())
    for choices in (["question"], ["deals"], ["hits", "percent"]):
        if names.isdisjoint(choices):
            message = f"no column is called {' or '.join(choices)}"
            hint = "A counts file has the columns question, deals, and hits or percent."
            raise LogError(message, hint=hint, source=str(path))
    assert header is not None
    frame = read_block(block, header)
    if len(frame) > MOST_ROWS:
        raise LimitError(f"it has more than the limit of {MOST_ROWS:,} rows", source=str(path))
    return frame.to_dicts()


def _count(row: dict[str, Any]) -> Count:
    if row[PROBLEM]:
        raise ValueError(f"{row[PROBLEM]}; a cell with a comma needs quotation marks")
    if not row["question"]:
        raise ValueError("question is empty")
    if re.fullmatch(TOTAL, row["question"].lower().strip(" :.")):
        raise ValueError("a row of totals is not a question")
    # East Asian keyboards type wide digits and points.
    row = row | {
        name: unicodedata.normalize("NFKC", row[name]) for name in _FIGURES if row.get(name)
    }
    deals = _whole(row["deals"], "deals")
    if not 0 < deals <= MOST_DEALS:
        raise ValueError(f"deals must be from 1 to {MOST_DEALS:,}")
    if row.get("hits") or "percent" not in row:
        hits = fewest = most = _whole(row["hits"], "hits")
    else:
        hits, fewest, most = _from_percent(row["percent"], deals)
    if hits > deals:
        raise ValueError("there are more hits than deals")
    # An apostrophe may have kept a spreadsheet from running the cell as a formula.
    question = re.sub(r"^'(?=[-=+@])", "", row["question"])
    return Count(question, deals, hits, fewest, most, row.get("note") or "", row[LINE])


def _decimal(text: str | None, column: str) -> Decimal:
    if not text:
        raise ValueError(f"{column} is empty")
    if not _DECIMAL.fullmatch(plain := text.replace(",", ".")):
        raise ValueError(f"{column} is {text[:30]!r}, which is not a number of 0 or more")
    return Decimal(plain)


def _whole(text: str | None, column: str) -> int:
    """Only a separator of thousands can have three digits after it in a whole number."""
    plain = re.sub(r"(?<=\d{3})[.,]00?$", "", text or "")
    digits = re.sub(r"\D", "", plain) if _GROUPED.fullmatch(plain) else text
    number = _decimal(digits, column)
    if number != number.to_integral_value():
        raise ValueError(f"{column} is {text}, which is not a whole number")
    return int(number)


def _from_percent(text: str | None, deals: int) -> tuple[int, int, int]:
    """The likeliest count of hits, and the fewest and the most that round to the percentage."""
    percent = _decimal((text or "").rstrip("% \u202f"), "percent")
    if percent > 100:
        raise ValueError("percent is over 100")
    # Spreadsheets add and drop zeros at the end, so those say nothing about the rounding.
    last_place = min(0, int(percent.normalize().as_tuple().exponent))
    unrounded = percent * deals / 100
    slack = Decimal(10) ** last_place / 2 * deals / 100
    hits = round(unrounded)
    fewest = min(hits, math.ceil(unrounded - slack))
    most = max(hits, math.floor(unrounded + slack))
    return hits, max(0, fewest), min(deals, most)
