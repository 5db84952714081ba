"""What `--claim` and `--deals` add to an answer."""

from collections.abc import Sequence
from fractions import Fraction

from cardodds.explain.claims import Form, Verdict
from cardodds.explain.repeats import Repeat
from cardodds.render import figures
from cardodds.render.axes import axes
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.render.layout import figure_text, interval_text, label_columns
from cardodds.solving.results import Result


def verdict_of(result: Result, verdict: Verdict) -> Lines:
    claim, row = verdict.claim, result.rows[0]
    said = claim.text
    if claim.form in ("against", "in favour") and not said[-1].isalpha():
        said += f" ({figures.percent(claim.value)})"
    if result.exact:
        digits = max(4, 1 + sum(map(str.isdigit, claim.text.lstrip("0.,"))))
        shown = _in_form(Fraction(row.figure), claim.form, min(digits, 12))
        if claim.form == "in" and claim.value.numerator != 1:
            shown += f", or {figures.fraction(Fraction(row.figure))}"
        truth = f"The answer is {shown}."
    else:
        truth = f"The estimate's 95% interval is {interval_text(result, row)}."
    if verdict.right and not result.exact:
        return Lines([f"The claim {said} agrees with the estimate.", truth], "lead")
    if verdict.right and claim.value == row.figure:
        return Lines([f"The claim {said} is exactly right."], "lead")
    if verdict.right:
        return Lines([f"The claim {said} is right, to the precision given.", truth], "lead")
    slips = [f"{'Or' if i else 'Likely slip'}: {slip}." for i, slip in enumerate(verdict.slips)]
    return Lines([f"The claim {said} is wrong{_how_far(verdict.factor)}.", truth, *slips], "lead")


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
    digits = next((n for n in range(3, 13) if times - 1 > 10 ** (2 - n)), 13)
    return f": too {'high' if factor > 1 else 'low'} by a factor of {figures.number(times, digits)}"


def repeats_of(result: Result, repeats: Sequence[Repeat]) -> list[Block]:
    deals, streak = repeats[0].deals, repeats[0].streak
    names = {
        "expected": "times expected",
        "at_least_once": "at least once",
        "in_a_row": f"{streak or 0:,} in a row",
    }
    exact = all(isinstance(f, Fraction) for repeat in repeats for f in repeat.figures().values())
    kind = "exact" if exact else "rounded" if result.exact else "estimated"
    caption = f"In {figures.counted(deals, 'such deals')}, each freshly shuffled ({kind}):"
    keys = list(repeats[0].figures())
    if found := axes(result):
        columns = label_columns(found, result.rows)
        columns.append(Column("each deal", [figure_text(result, row) for row in result.rows]))
        columns += [Column(names[key], [_cell(r, key) for r in repeats]) for key in keys]
        table: Block = Table(columns, caption)
    else:
        lines = (
            f"  {names[key]}: {_cell(repeats[0], key)}{_odds(repeats[0], key)}" for key in keys
        )
        table = Lines([caption, *lines])
    return [table]


def _cell(repeat: Repeat, key: str) -> str:
    if repeat.low and repeat.high:
        return f"{_cell(repeat.low, key)} to {_cell(repeat.high, key)}"
    value = repeat.figures()[key]
    return figures.number(value) if key == "expected" else figures.percent(value)


def _odds(repeat: Repeat, key: str) -> str:
    value = repeat.figures()[key]
    if repeat.low:
        return " (95% interval)"
    return f" ({figures.one_in(value)})" if key != "expected" and 0 < value < 0.5 else ""
