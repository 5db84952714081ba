"""Checks as tables."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from cardodds.fairness.checks.findings import Check
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.render.figures import number, percent

_GAP = 2
_NARROWEST_WORDS = 16
_KINDS = {
    "cards": "cards by zone and seat",
    "pairs": "pairs of cards",
    "streets": "each street, given the cards before",
    "events": "the game's events",
    "across": "one deal against the next",
    "streaks": "longest streaks",
    "repeats": "repeated deals",
    "asked": "your own checks",
}


class _Footnote(NamedTuple):
    mark: str
    text: str


_FOOTNOTES = {
    "redealt": _Footnote(
        "†",
        "The last street that this reads is not always reached, so it is set against others "
        "redealt from the unseen cards. Expected is an estimate, and p allows for that.",
    ),
    "loose": _Footnote(
        "‡",
        "Other hands are hidden, and who stays in changes the board that is seen. This fails only "
        "if it is off by more than that could explain. An expected rate after ~ is an estimate.",
    ),
}


class Style(NamedTuple):
    """How tables of checks are set.

    width: what words are wrapped to fit. With None, they are not wrapped.
    most: past this many checks, only those with the least p are shown.
    name_groups: whether each check says which group it is of.
    """

    width: int | None
    most: int | None = None
    name_groups: bool = False


def summary_table(checks: Sequence[Check]) -> Table:
    """A row for each kind of check."""
    kinds = {}
    for kind, words in _KINDS.items():
        if found := [check for check in checks if check.kind == kind]:
            kinds[words] = found
    least_p = [min(check.p for check in found) for found in kinds.values()]
    return Table(
        [
            Column("", list(kinds), words=True),
            Column("checks", [f"{len(found):,}" for found in kinds.values()]),
            Column("least p", [p_text(p) for p in least_p]),
            Column("", [_standing(found) for found in kinds.values()], words=True),
        ]
    )


def _standing(checks: Sequence[Check]) -> str:
    if failed := sum(check.flagged for check in checks):
        return f"{failed:,} FAILED"
    if excused := sum(check.excused for check in checks):
        return f"{excused:,} in doubt"
    return "passed"


def values_table(check: Check, style: Style) -> Table:
    """A row for each value of one question."""
    values = check.values
    columns = [
        Column("value", [row["value"] for row in values], words=True),
        Column("deals", [f"{row['count']:,}" for row in values]),
        Column("expected", [f"{row['expected']:,.1f}" for row in values]),
    ]
    return Table(columns, _name(check, style))


def check_tables(checks: Sequence[Check], style: Style) -> list[Block]:
    """Rates in one table and the other checks in another, and then their footnotes."""
    by_p = sorted(range(len(checks)), key=lambda i: checks[i].p)
    shown = [checks[i] for i in sorted(by_p[: style.most])]
    tables: list[Block] = []
    if rates := [check for check in shown if check.observed is not None]:
        tables.append(_table(rates, _rate_columns(rates), style))
    if others := [check for check in shown if check.observed is None]:
        found = Column("found", [check.detail for check in others], words=True)
        tables.append(_table(others, [found], style))
    bases = {check.basis for check in shown}
    notes = [f"{note.mark} {note.text}" for basis, note in _FOOTNOTES.items() if basis in bases]
    if more := len(checks) - len(shown):
        notes.append(f"--all lists {more:,} more.")
    return [*tables, Lines(notes, "aside")]


def p_text(p: float) -> str:
    """Two digits.

    >>> p_text(0.02452), p_text(0.996), p_text(3.2e-9), p_text(0)
    ('0.025', '1', '3e-9', '<1e-99')
    """
    if p < 1e-99:
        return "<1e-99"
    if p < 1e-4:
        return f"{p:.0e}".replace("e-0", "e-")
    return "1" if p >= 0.995 else number(p, 2)


def _rate_columns(checks: Sequence[Check]) -> list[Column]:
    spans = [f"{percent(c.low or 0, 3, '')}–{percent(c.high or 0, 3, '')}" for c in checks]
    return [
        Column("observed", [percent(check.observed or 0, 3) for check in checks]),
        Column("95% interval", spans),
        Column("expected", [_expected(check) for check in checks]),
    ]


def _expected(check: Check) -> str:
    rate = percent(check.expected or 0, 3)
    return f"~{rate}" if check.estimated else rate


def _table(checks: Sequence[Check], findings: list[Column], style: Style) -> Table:
    columns = [
        Column("check", [_name(check, style) for check in checks], words=True),
        Column("deals", [f"{check.n:,}" for check in checks]),
        *findings,
        Column("p", [p_text(check.p) for check in checks]),
    ]
    if 0 < sum(check.flagged for check in checks) < len(checks):
        marks = ["FAILED" if check.flagged else "" for check in checks]
        columns.append(Column("", marks, words=True))
    return Table(columns) if style.width is None else _wrapped(columns, style.width)


def _name(check: Check, style: Style) -> str:
    asides = []
    # A table of rates has no column for the detail.
    if check.observed is not None and check.detail:
        asides.append(check.detail)
    if style.name_groups and check.group:
        asides.append(check.group)
    name = check.title
    if asides:
        name += f" [{'; '.join(asides)}]"
    if check.basis in _FOOTNOTES:
        name += f" {_FOOTNOTES[check.basis].mark}"
    return name


def _wrapped(columns: list[Column], width: int) -> Table:
    """Columns of words run on over further lines."""
    room = _room_for_words(columns, width)
    cells: list[list[str]] = [[] for _ in columns]
    for row in Table(columns).rows():
        wrapped = [
            textwrap.wrap(cell, room, subsequent_indent="  ") if _wraps(column) else [cell]
            for column, cell in zip(columns, row, strict=True)
        ]
        height = max(map(len, wrapped))
        for own, lines in zip(cells, wrapped, strict=True):
            own += lines + [""] * (height - len(lines))
    return Table([Column(c.heading, own, c.words) for c, own in zip(columns, cells, strict=True)])


def _wraps(column: Column) -> bool:
    return column.words and bool(column.heading)


def _room_for_words(columns: list[Column], width: int) -> int:
    """The one or two columns of words share what the figures leave."""
    figures = sum(len(column.padded()[0]) + _GAP for column in columns if not _wraps(column))
    needs = [max(map(len, column.cells)) for column in columns if _wraps(column)]
    left = width - figures - _GAP * (len(needs) - 1)
    room = left // len(needs)
    if len(needs) > 1:
        # A column that needs less than its share leaves the rest to the other.
        room = max(room, left - min(needs))
    return max(room, _NARROWEST_WORDS)
