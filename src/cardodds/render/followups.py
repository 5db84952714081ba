"""What `--claim` and `--deals` add to an answer."""

from collections.abc import Sequence
from fractions import Fraction

from cardodds.explain.claims import Claim, Form, Verdict
from cardodds.explain.repeats import Figure, Repeat
from cardodds.explain.streaks import AnyStreak
from cardodds.prose import counted
from cardodds.render import figures
from cardodds.render.axes import axes
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.render.layout import figure_text, interval_text, label_columns
from cardodds.solving.results import Result

_FEWEST_DIGITS = 4
_MOST_DIGITS = 12


def verdict_of(result: Result, verdict: Verdict) -> Lines:
    """Whether the claim is right, what the answer is, and any slips that would explain it."""
    claim = verdict.claim
    said = claim.text
    # Odds such as 220:1 can be read either way round, so say which way they were read.
    if claim.form in ("against", "in favour") and not said[-1].isalpha():
        said += f" ({figures.percent(claim.value)})"
    truth = _truth(result, claim)
    if not verdict.right:
        lines = [f"The claim {said} is wrong{_how_far(verdict.factor)}.", truth]
        lines += [f"Likely slip: {slip}." for slip in verdict.slips[:1]]
        lines += [f"Or: {slip}." for slip in verdict.slips[1:]]
    elif not result.exact:
        lines = [f"The claim {said} agrees with the estimate.", truth]
    elif claim.value == result.rows[0].figure:
        lines = [f"The claim {said} is exactly right."]
    else:
        lines = [f"The claim {said} is right, to the precision given.", truth]
    return Lines(lines, "lead")


def _truth(result: Result, claim: Claim) -> str:
    """The answer in the claim's own form, with a digit more than the claim has."""
    row = result.rows[0]
    if not result.exact:
        return f"The estimate's 95% interval is {interval_text(result, row)}."
    answer = Fraction(row.figure)
    claimed_digits = sum(c.isdigit() for c in claim.text.lstrip("0.,"))
    digits = min(max(claimed_digits + 1, _FEWEST_DIGITS), _MOST_DIGITS)
    shown = _in_form(answer, claim.form, digits)
    if claim.form == "in" and claim.value.numerator != 1:
        shown += f", or {figures.fraction(answer)}"
    return f"The answer is {shown}."


def _in_form(truth: Fraction, form: Form, digits: int) -> str:
    if form == "decimal" or not 0 < truth < 1:
        return figures.number(truth, digits)
    if form == "percent":
        return figures.percent(truth, digits)
    if form == "in":
        return f"1 in {figures.inverse(truth)}"
    return figures.odds(truth)


def _how_far(factor: float | None) -> str:
    if factor is None or factor <= 0:
        return ""
    times = max(factor, 1 / factor)
    # A factor near 1 needs enough digits to differ from it.
    digits = 3
    while digits <= _MOST_DIGITS and times - 1 <= 10 ** (2 - digits):
        digits += 1
    direction = "high" if factor > 1 else "low"
    return f": too {direction} by a factor of {figures.number(times, digits)}"


def repeats_of(result: Result, repeats: Sequence[Repeat]) -> list[Block]:
    """What to expect over many deals: a few lines for one figure, or a table for several."""
    first = repeats[0]
    headings = {
        "expected": "times expected",
        "at_least_once": "at least once",
        "at_least_times": f"at least {counted(first.times or 0, 'time')}",
        "in_a_row": f"{first.streak or 0:,} in a row",
    }
    deals = counted(first.deals, "such deal")
    caption = f"In {deals}, each freshly shuffled ({_precision(result, repeats)}):"
    found = axes(result)
    if not found:
        lines = [caption]
        for key in first.figures():
            lines.append(f"  {headings[key]}: {_cell(first, key)}{_remark(first, key)}")
        return [Lines(lines)]
    columns = label_columns(found, result.rows)
    columns.append(Column("each deal", [figure_text(result, row) for row in result.rows]))
    for key in first.figures():
        columns.append(Column(headings[key], [_cell(repeat, key) for repeat in repeats]))
    return [Table(columns, caption, naming=len(found))]


def streaks_of(result: Result, streaks: Sequence[AnyStreak], repeat: Repeat) -> Block:
    """The chance that some value comes in a streak: a line, or a table for several keys."""
    is_exact = all(isinstance(streak.chance, Fraction) for streak in streaks)
    deals = counted(repeat.deals, "deal")
    precision = "exact" if is_exact else "rounded"
    caption = f"Any one value {repeat.streak:,} in a row, in {deals} ({precision}):"
    keys = [axis for axis in axes(result) if axis.field != "value"]
    if not keys:
        chance = streaks[0].chance
        return Lines([f"{caption} {figures.percent(chance)}{_how_rare(chance)}"])
    columns = label_columns(keys, [streak.first_row for streak in streaks])
    columns.append(Column("chance", [figures.percent(streak.chance) for streak in streaks]))
    return Table(columns, caption)


def _precision(result: Result, repeats: Sequence[Repeat]) -> str:
    values = (value for repeat in repeats for value in repeat.figures().values())
    if all(isinstance(value, Fraction) for value in values):
        return "exact"
    return "rounded" if result.exact else "estimated"


def _cell(repeat: Repeat, key: str) -> str:
    if repeat.low and repeat.high:
        return f"{_cell(repeat.low, key)} to {_cell(repeat.high, key)}"
    value = repeat.figures()[key]
    return figures.number(value) if key == "expected" else figures.percent(value)


def _remark(repeat: Repeat, key: str) -> str:
    if repeat.low:
        return " (95% interval)"
    return "" if key == "expected" else _how_rare(repeat.figures()[key])


def _how_rare(chance: Figure) -> str:
    return f" ({figures.one_in(chance)})" if 0 < chance < 0.5 else ""
