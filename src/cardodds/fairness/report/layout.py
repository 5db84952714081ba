"""A report as sections of words and tables, for the terminal and for the page alike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardodds.fairness.checks.findings import Check, Reading, Untested
from cardodds.fairness.checks.tails import CONFIDENCE
from cardodds.fairness.report.outcome import Outcome
from cardodds.fairness.report.sentences import answers
from cardodds.fairness.report.tables import Style, check_tables, summary_table, values_table
from cardodds.prose import counted, plural
from cardodds.render.blocks import Block, Lines
from cardodds.render.figures import inverse, number, percent

_MOST_FLAGGED = 12
_MOST_ASKED = 100
_MOST_VALUES = 40
_MOST_RATES = 14
_MOST_GROUPS = 3
_MOST_UNTESTED = 6
_FEW_DEALS = 1_000
ALL_CHECKED = "What was checked"
_LUCK = (
    "An audit tests the cards, and not who wins with them. To see whether your best hands hold up "
    "as often as they should, run cardodds luck on the same files."
)
_LIMIT = (
    "Logs cannot prove a shuffle unpredictable: a generator whose seed can be guessed, or a player "
    "who sees the cards, passes every check here."
)


class Section(NamedTuple):
    heading: str
    blocks: list[Block]

    def as_blocks(self) -> list[Block]:
        if not self.heading:
            return self.blocks
        return [Lines([self.heading.upper()]), *self.blocks]


def sections(report: Outcome, width: int | None, every_check: bool) -> Iterator[Section]:
    """With no `width`, names are not wrapped."""
    name_groups = len(report.groups) > 1
    yield Section("", _verdict(report))
    if flagged := report.flagged:
        most = None if every_check else _MOST_FLAGGED
        yield Section("What failed", check_tables(flagged, Style(width, most, name_groups)))
    if excused := report.excused:
        style = Style(width, None if every_check else _MOST_FLAGGED, name_groups)
        yield Section("What the damage could explain", check_tables(excused, style))
    if asked := [check for check in report.checks if check.kind == "asked"]:
        most = None if every_check else _MOST_ASKED
        heading = "The totals" if "counts" in report.ledger.formats else "Your checks"
        yield Section(heading, list(_asked(asked, Style(width, most, name_groups))))
    if report.readings:
        yield Section("How your English was read", [_reading(each) for each in report.readings])
    if len(asked) < len(report.checks):
        yield Section(ALL_CHECKED, list(_standard(report, width, every_check)))
    yield Section("How much this shows", [Lines([line]) for line in _reach(report)])
    if untested := _untested(_once_each(report, every_check), every_check):
        yield Section("Not tested", [Lines(untested)])
    if report.own_hands:
        yield Section("Your all-ins", [Lines([_LUCK])])
    yield Section("The data", [Lines(list(_data(report)))])


def _reading(reading: Reading) -> Block:
    notes = [f"Note: {note}." for note in reading.notes]
    read_as = f"Read as: {reading.read_as}"
    return Lines([f"“{reading.asked}”", read_as, *notes, f"Checked as: {reading.name}"])


def _verdict(report: Outcome) -> list[Block]:
    headline = f"{report.verdict.capitalize()} with a fair shuffle."
    if report.verdict == "inconclusive":
        headline = "Inconclusive: the damage could explain what looks unfair."
    blocks: list[Block] = [Lines([headline], "lead"), *(Lines([line]) for line in _reasons(report))]
    return [Lines([_damage(report)]), *blocks] if report.damaged else blocks


def _damage(report: Outcome) -> str:
    records = report.damaged + report.deals
    return (
        f"{report.damaged:,} of {counted(records, 'record')} "
        f"({percent(report.damaged / records, 2)}) were damaged, and left out. If the damage "
        "depends on the cards, the rest are not a fair sample, so nothing that it could explain "
        "counts against the shuffle."
    )


def _reasons(report: Outcome) -> Iterator[str]:
    if report.verdict == "inconclusive":
        yield (
            f"The records that were left out could account for all that is far out, in "
            f"{counted(len(report.excused), 'check')}. Mend them, and run the audit again: the "
            "causes are under The data."
        )
    else:
        yield f"{_how_many_failed(report)} {_false_alarms(report)}"
    yield from answers(report.checks, name_groups=len(report.groups) > 1)
    if report.verdict == "consistent" and report.deals < _FEW_DEALS:
        yield "These are few deals, so only a gross fault could have shown."
    if not report.consistent:
        if report.fault:
            yield f"Likely fault: {report.fault}"
        if not report.damaged and (few := report.ledger.reasons.total()):
            yield (
                f"{counted(few, 'damaged record')} went untested. If the damage depends on "
                "the cards, that alone can fail a fair shuffle."
            )
    if watch := report.monitor:
        yield (
            f"This run added {counted(watch.new_deals, 'deal')}, and left out "
            f"{watch.seen_before:,} seen before. The evidence against the shuffle is "
            f"{_evidence(watch.e_value)}, and has been up to {_evidence(watch.peak_e_value)}; "
            f"the alarm is at {number(1 / report.alpha, 3)}."
        )
    # The verdict must not seem to cover a question of the user's that no group could test.
    missed = {u.name: u.reason for u in _once_each(report, every_check=False) if u.asked}
    for name, reason in missed.items():
        yield f"Not tested: {name}, as {reason}."


def _how_many_failed(report: Outcome) -> str:
    deals = counted(report.deals, "deal")
    checks = counted(len(report.checks), "check")
    if report.consistent:
        return f"In {deals}, none of {checks} is further out than chance allows."
    failed = len(report.flagged)
    verb = plural(failed, "is", "are")
    return f"In {deals}, {failed:,} of {checks} {verb} further out than chance allows."


def _false_alarms(report: Outcome) -> str:
    rate = f"at most 1 in {inverse(report.alpha)}"
    if report.monitor:
        return f"A fair shuffle sets off {rate} monitors, however often they are run."
    return f"A fair shuffle fails {rate} audits like this."


def _evidence(e_value: float) -> str:
    return "over a billion" if e_value > 1e9 else number(e_value, 3)


def _asked(checks: Sequence[Check], style: Style) -> Iterator[Block]:
    """A question with keys has a table of its own, and one with many values lists them."""
    plain = [check for check in checks if check.by is None]
    yield from check_tables(plain, style)
    for name in dict.fromkeys(check.name for check in checks if check.by is not None):
        named_by_key = [replace(c, name=c.by, by=None) for c in checks if c.name == name and c.by]
        yield Lines([name], "code")
        yield from check_tables(named_by_key, style)
    for check in plain:
        if 0 < len(check.values) <= _MOST_VALUES:
            yield values_table(check, style)


def _standard(report: Outcome, width: int | None, every_check: bool) -> Iterator[Block]:
    yield summary_table(report.checks)
    groups = report.groups if every_check else report.groups[:_MOST_GROUPS]
    for group in groups:
        checks = [c for c in report.checks if c.group == group.name and c.kind != "asked"]
        if shown := checks if every_check else headline_rates(checks):
            yield Lines([f"{group.name}: {counted(group.deals, 'deal')}"], "lead")
            yield from check_tables(shown, Style(width))
    if not every_check:
        more = len(report.groups) - len(groups)
        others = f", and {more:,} more kinds of table" if more > 1 else ""
        yield Lines([f"Of seats, the farthest out is shown. --all lists every check{others}."])


def headline_rates(checks: Sequence[Check]) -> list[Check]:
    """Each event that is one rate, at the seat where it is farthest out."""
    families: dict[str, Check] = {}
    for check in checks:
        if check.observed is not None:
            # Without its seat, as in "a blitz (p3)".
            family = re.sub(r" \(\w+\)", "", check.title)
            if family not in families or check.p < families[family].p:
                families[family] = check
    return list(families.values())[:_MOST_RATES]


def _reach(report: Outcome) -> Iterator[str]:
    """What the audit could have seen, and what it could not."""
    outside, rates = report.outside_intervals()
    if rates:
        usual = "." if report.flagged or report.excused else ", so a few are no sign of a fault."
        yield (
            f"{outside:,} of {counted(rates, 'rate')} had the expected value outside the 95% "
            f"interval. A fair shuffle would put about {number(rates * (1 - CONFIDENCE), 2)} "
            f"there{usual}"
        )
    asked = [check for check in report.checks if check.kind == "asked"]
    biases = [_smallest_bias(asked), _smallest_bias(report.checks)]
    if examples := list(dict.fromkeys(filter(None, biases))):
        yield (
            f"The smallest bias that this many deals would catch 9 times in 10: "
            f"{'; or '.join(examples)}. A smaller one could be there unseen."
        )
    elif report.deals < _FEW_DEALS:
        yield "With so few deals, no bias in any one rate would be sure to show."
    yield _LIMIT


def _smallest_bias(checks: Sequence[Check]) -> str | None:
    """The rate that would be caught when raised by the least factor."""
    rates = [(c.title, c.detectable, c.expected) for c in checks if c.detectable and c.expected]
    if not rates:
        return None
    factors = [raised / fair for _, raised, fair in rates]
    title, raised, fair = rates[factors.index(min(factors))]
    return f"{title}, at {percent(raised, 3)} and not {percent(fair, 3)}"


def _once_each(report: Outcome, every_check: bool) -> list[Untested]:
    """Each check with only the reason of its largest group, and none that another group tested."""
    if every_check:
        return report.untested
    tested = {check.name for check in report.checks}
    missed = [each for each in report.untested if each.name not in tested]
    reasons = {each.name: each.reason for each in reversed(missed)}
    return [each for each in missed if each.reason == reasons[each.name]]


def _untested(untested: Sequence[Untested], every_check: bool) -> list[str]:
    """A line for each reason."""
    by_reason: dict[str, list[Untested]] = {}
    for each in untested:
        by_reason.setdefault(each.reason, []).append(each)
    lines = []
    for reason, found in by_reason.items():
        names = list(dict.fromkeys(each.name for each in found))
        if not every_check and len(names) > _MOST_UNTESTED:
            names[_MOST_UNTESTED:] = [f"and {len(names) - _MOST_UNTESTED:,} more"]
        lines.append(f"{reason[0].upper()}{reason[1:]}{_where(found)}: {'; '.join(names)}.")
    return lines


def _where(untested: Sequence[Untested]) -> str:
    groups = {each.group for each in untested}
    if len(groups) > 1:
        return f" ({len(groups)} kinds of table)"
    (group,) = groups
    return f" ({group})" if group else ""


def _data(report: Outcome) -> Iterator[str]:
    ledger = report.ledger
    formats = ", ".join(ledger.formats)
    yield f"{counted(ledger.records, 'record')} found ({formats}), and {ledger.deals:,} used."
    yield from ledger.set_aside()
    yield from report.notes
