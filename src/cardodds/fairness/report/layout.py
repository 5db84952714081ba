"""A report in words and tables, for the terminal and for the page alike."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardodds.fairness.checks.findings import Check, Untested
from cardodds.fairness.checks.tails import CONFIDENCE
from cardodds.fairness.report.outcome import Outcome
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.render.figures import counted, inverse, number, percent

_MOST_FLAGGED = 12
_MOST_ASKED = 100
_MOST_VALUES = 40
_MOST_RATES = 14
_MOST_GROUPS = 3
_MOST_UNTESTED = 6
_FEW_DEALS = 1_000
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
_MARKS = {
    "redealt": (
        "†",
        "The last street that this reads is not always reached, so it is set against others "
        "redealt from the unseen cards. Expected is an estimate, and p allows for that.",
    ),
    "loose": (
        "‡",
        "Other hands are hidden, and who stays in changes the board that is seen. This fails only "
        "if it is off by more than that could explain.",
    ),
}
_LIMIT = (
    "Logs cannot prove a shuffle unpredictable: a generator whose seed can be guessed, or a player "
    "who sees the cards, passes every check here."
)


class Section(NamedTuple):
    heading: str
    blocks: list[Block]

    def as_blocks(self) -> list[Block]:
        return [Lines([self.heading.upper()]), *self.blocks] if self.heading else self.blocks


def sections(report: Outcome, width: int | None, every_check: bool) -> Iterator[Section]:
    """With no `width`, names are not wrapped."""
    several = len(report.groups) > 1
    yield Section("", verdict(report))
    if flagged := report.flagged:
        most = None if every_check else _MOST_FLAGGED
        yield Section("What failed", _tables(flagged, most, width, several))
    if asked := [check for check in report.checks if check.kind == "asked"]:
        most = None if every_check else _MOST_ASKED
        heading = "The totals" if "counts" in report.ledger.formats else "Your checks"
        yield Section(heading, list(_asked(asked, most, width, several)))
    if len(asked) < len(report.checks):
        yield Section("What was checked", list(_standard(report, width, every_check)))
    yield Section("How much this shows", [Lines([line]) for line in _reach(report)])
    if untested := _untested(report.untested, every_check):
        yield Section("Not tested", [Lines(untested)])
    yield Section("The data", [Lines(list(_data(report)))])


def verdict(report: Outcome) -> list[Block]:
    deals, checks = counted(report.deals, "deals"), counted(len(report.checks), "checks")
    rate = f"at most 1 in {inverse(report.alpha)}"
    fair = f"A fair shuffle fails {rate} audits like this."
    if report.monitor:
        fair = f"A fair shuffle sets off {rate} monitors, however often they are run."
    if report.consistent:
        lines = ["Consistent with a fair shuffle."]
        lines.append(f"In {deals}, none of {checks} is further out than chance allows. {fair}")
        if report.deals < _FEW_DEALS:
            lines.append("These are few deals, so only a gross fault could have shown.")
    else:
        failed = (
            f"{len(report.flagged):,} of {checks} {'is' if len(report.flagged) == 1 else 'are'}"
        )
        lines = ["Inconsistent with a fair shuffle."]
        lines.append(f"In {deals}, {failed} further out than chance allows. {fair}")
        lines += [f"Likely fault: {report.fault}"] * bool(report.fault)
        if damaged := report.ledger.reasons.total():
            lines.append(
                f"{counted(damaged, 'damaged records')} went untested. If the damage depends on "
                "the cards, that alone can fail a fair shuffle."
            )
    if watch := report.monitor:
        lines.append(
            f"This run added {counted(watch.new_deals, 'deals')}, and left out "
            f"{watch.seen_before:,} seen before. The evidence against the shuffle is "
            f"{_evidence(watch.e_value)}, and has been up to {_evidence(watch.peak_e_value)}; "
            f"the alarm is at {number(1 / report.alpha, 3)}."
        )
    tested = {check.name for check in report.checks}
    missed = {u.name: u.reason for u in report.untested if u.asked and u.name not in tested}
    lines += [f"Not tested: {name}, as {reason}." for name, reason in missed.items()]
    first, *rest = lines
    return [Lines([first], "lead"), *(Lines([line]) for line in rest)]


def _evidence(e_value: float) -> str:
    return "over a billion" if e_value > 1e9 else number(e_value, 3)


def _asked(
    checks: Sequence[Check], most: int | None, width: int | None, several: bool
) -> Iterator[Block]:
    """A question with keys has a table of its own, and one with many values lists them."""
    yield from _tables([check for check in checks if check.by is None], most, width, several)
    for name in dict.fromkeys(check.name for check in checks if check.by is not None):
        keyed = [replace(c, name=c.by, by=None) for c in checks if c.name == name and c.by]
        yield Lines([name], "code")
        yield from _tables(keyed, most, width, several)
    for check in checks:
        if check.by is None and 0 < len(values := check.values) <= _MOST_VALUES:
            columns = [
                Column("value", [row["value"] for row in values], words=True),
                Column("deals", [f"{row['count']:,}" for row in values]),
                Column("expected", [f"{row['expected']:,.1f}" for row in values]),
            ]
            yield Table(columns, _name(check, several))


def _standard(report: Outcome, width: int | None, every_check: bool) -> Iterator[Block]:
    yield _summary(report.checks)
    groups = report.groups if every_check else report.groups[:_MOST_GROUPS]
    for group in groups:
        checks = [c for c in report.checks if c.group == group.name and c.kind != "asked"]
        if shown := checks if every_check else headline_rates(checks):
            yield Lines([f"{group.name}: {counted(group.deals, 'deals')}"], "lead")
            yield from _tables(shown, None, width, False)
    if not every_check:
        more = len(report.groups) - len(groups)
        others = f", and {counted(more, 'more kinds of table')}" if more > 1 else ""
        yield Lines([f"Of seats, the farthest out is shown. --all lists every check{others}."])


def headline_rates(checks: Sequence[Check]) -> list[Check]:
    """Each event that is one rate, at the seat where it is farthest out."""
    families: dict[str, Check] = {}
    for check in checks:
        if check.observed is not None:
            family = re.sub(r" \(\w+\)", "", check.title)
            if family not in families or check.p < families[family].p:
                families[family] = check
    return list(families.values())[:_MOST_RATES]


def _summary(checks: Sequence[Check]) -> Table:
    kinds = {
        words: found for k, words in _KINDS.items() if (found := [c for c in checks if c.kind == k])
    }
    failed = [sum(check.flagged for check in found) for found in kinds.values()]
    return Table(
        [
            Column("", list(kinds), words=True),
            Column("checks", [f"{len(found):,}" for found in kinds.values()]),
            Column("least p", [p_text(min(c.p for c in found)) for found in kinds.values()]),
            Column("", [f"{n:,} FAILED" if n else "passed" for n in failed], words=True),
        ]
    )


def p_text(p: float) -> str:
    """Two digits.

    >>> p_text(0.02452), p_text(0.996), p_text(3.2e-9), p_text(0)
    ('0.025', '1', '3e-9', '<1e-99')
    """
    if p < 1e-4:
        return f"{p:.0e}".replace("e-0", "e-") if p >= 1e-99 else "<1e-99"
    return "1" if p >= 0.995 else number(p, 2)


def _tables(
    checks: Sequence[Check], most: int | None, width: int | None, several: bool
) -> list[Block]:
    """Rates in one table and the other checks in another; past `most`, those with the least p."""
    kept = set(sorted(range(len(checks)), key=lambda i: checks[i].p)[:most])
    shown = [check for i, check in enumerate(checks) if i in kept]
    parts: list[Block] = []
    if rates := [check for check in shown if check.observed is not None]:
        parts.append(_table(rates, _rate_columns(rates), width, several))
    if others := [check for check in shown if check.observed is None]:
        found = Column("found", [check.detail for check in others], words=True)
        parts.append(_table(others, [_deals_column(others), found], width, several))
    notes = [" ".join(_MARKS[b]) for b in _MARKS if any(check.basis == b for check in shown)]
    notes += [f"--all lists {len(checks) - len(shown):,} more."] * (len(shown) < len(checks))
    return [*parts, Lines(notes, "aside")]


def _deals_column(checks: Sequence[Check]) -> Column:
    return Column("deals", [f"{check.n:,}" for check in checks])


def _rate_columns(checks: Sequence[Check]) -> list[Column]:
    spans = [f"{percent(c.low or 0, 3, '')}–{percent(c.high or 0, 3, '')}" for c in checks]
    return [
        _deals_column(checks),
        Column("observed", [percent(check.observed or 0, 3) for check in checks]),
        Column("95% interval", spans),
        Column("expected", [percent(check.expected or 0, 3) for check in checks]),
    ]


def _table(
    checks: Sequence[Check], columns: list[Column], width: int | None, several: bool
) -> Table:
    columns.append(Column("p", [p_text(check.p) for check in checks]))
    if any(check.flagged for check in checks) and not all(check.flagged for check in checks):
        columns.append(Column("", ["FAILED" * check.flagged for check in checks], words=True))
    names = Column("check", [_name(check, several) for check in checks], words=True)
    return Table([names, *columns]) if width is None else _wrapped([names, *columns], width)


def _name(check: Check, several: bool) -> str:
    note = check.detail if check.observed is not None else ""
    aside = "; ".join(filter(None, [note, check.group * several]))
    mark = f" {_MARKS[check.basis][0]}" if check.basis in _MARKS else ""
    return check.title + f" [{aside}]" * bool(aside) + mark


def _wrapped(columns: list[Column], width: int) -> Table:
    """Columns of words share the room that the figures leave, and run on over further lines."""
    wordy = [column for column in columns if column.words and column.heading]
    figures = sum(len(column.padded()[0]) + 2 for column in columns if column not in wordy)
    left = width - figures - 2 * (len(wordy) - 1)
    # A column that needs less than its share leaves the rest to the other.
    narrowest = min(max(map(len, column.cells)) for column in wordy) * (len(wordy) > 1)
    room = max(16, left // len(wordy), left - narrowest if 2 * narrowest < left else 0)
    cells: list[list[str]] = [[] for _ in columns]
    for row in zip(*(column.cells for column in columns), strict=True):
        parts = [
            textwrap.wrap(cell, room, subsequent_indent="  ") if column in wordy else [cell]
            for column, cell in zip(columns, row, strict=True)
        ]
        for own, lines in zip(cells, parts, strict=True):
            own += lines + [""] * (max(map(len, parts)) - len(lines))
    return Table([Column(c.heading, own, c.words) for c, own in zip(columns, cells, strict=True)])


def _reach(report: Outcome) -> Iterator[str]:
    outside, rates = report.outside_intervals()
    if rates:
        usual = "." if report.flagged else ", so a few are no sign of a fault."
        yield (
            f"{outside:,} of {counted(rates, 'rates')} had the expected value outside the 95% "
            f"interval. A fair shuffle would put about {number(rates * (1 - CONFIDENCE), 2)} "
            f"there{usual}"
        )
    caught = [(c.detectable / c.expected, c) for c in report.checks if c.detectable and c.expected]
    if caught:
        asked = [pair for pair in caught if pair[1].kind == "asked"]
        best = (min(pairs, key=lambda pair: pair[0])[1] for pairs in (asked, caught) if pairs)
        examples = dict.fromkeys(
            f"{c.title}, at {percent(c.detectable or 0, 3)} and not {percent(c.expected or 0, 3)}"
            for c in best
        )
        yield (
            f"The smallest bias that this many deals would catch 9 times in 10: "
            f"{'; or '.join(examples)}. A smaller one could be there unseen."
        )
    elif report.deals < _FEW_DEALS:
        yield "With so few deals, no bias in any one rate would be sure to show."
    yield _LIMIT


def _untested(untested: Sequence[Untested], every_check: bool) -> list[str]:
    reasons: dict[str, dict[str, dict[str, None]]] = {}
    for each in untested:
        reasons.setdefault(each.reason, {}).setdefault(each.group, {})[each.name] = None
    lines = []
    for reason, groups in reasons.items():
        names = list(dict.fromkeys(name for found in groups.values() for name in found))
        kept = names if every_check else names[:_MOST_UNTESTED]
        more = f"; and {len(names) - len(kept):,} more" * (len(kept) < len(names))
        where = next(iter(groups)) if len(groups) == 1 else f"{len(groups)} kinds of table"
        where = where and f" ({where})"
        lines.append(f"{reason[0].upper()}{reason[1:]}{where}: {'; '.join(kept)}{more}.")
    return lines


def _data(report: Outcome) -> Iterator[str]:
    ledger = report.ledger
    formats = ", ".join(ledger.formats)
    yield f"{counted(ledger.records, 'records')} found ({formats}), and {ledger.deals:,} used."
    yield from ledger.set_aside()
    yield from report.notes
