"""The working of an answer as text, Markdown with LaTeX, HTML and JSON."""

import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import Any

from cardodds.explain.cases import CERTAINTY, Case, Factor, Shortcut, Working, sum_of
from cardodds.render import figures
from cardodds.render.blocks import Block, Drawn, Lines, markdown_text

_INDENT = " " * 6
_CHOOSE = re.compile(r"C\((\d+),(\d+)\)")
_LONG_NUMBER = re.compile(r"(?<![\d,])\d{4,}(?!\d*,)")
_LEGEND = "is the number of ways to pick k things from n, ignoring their order."

Show = Callable[[str], str]


def working_of(working: Working, is_mean: bool) -> list[Block]:
    """The blocks that follow an answer's figures."""
    heading = Lines(["Working", *working.before], "lead")
    if not working.cases:
        return [heading]
    after = [_conclusion(working, is_mean)]
    if working.shortcut:
        after.append(_shortcut_words(working.shortcut, working.value))
    chooses = any("C(" in case.formula for case in (*working.cases, working.total))
    return [heading, _Cases(working, is_mean), Lines(after), *[_Legend()] * chooses]


def working_data(working: Working) -> dict[str, Any]:
    """What the JSON holds."""
    notes = list(working.before)
    data = {
        "method": working.method,
        "row": working.row,
        "notes": notes,
        "cases": [_case_data(case) for case in working.cases],
        "total": _case_data(working.total),
    }
    if shortcut := working.shortcut:
        words = _shortcut_words(shortcut, working.value)
        data["shortcut"] = {"words": words, "formula": f"{shortcut.ways} * {shortcut.chance}"}
    return data


def _case_data(case: Case) -> dict[str, Any]:
    words = f"{'take away: ' * (case.sign < 0)}{case.title}"
    if case is not CERTAINTY:
        words += ": " + " ".join(_terms(case, _plain, str))
    return {
        "words": words,
        "formula": case.formula,
        "value": str(case.value),
        "factors": [factor._asdict() for factor in case.factors],
        **({"over": case.over._asdict()} if case.over else {}),
    }


def _terms(case: Case, formula: Show, words: Show) -> Iterator[str]:
    def term(sign: str, factor: Factor) -> str:
        return f"{sign}{formula(factor.formula)} {words(factor.words)}"

    yield from (term("× " * (i > 0), factor) for i, factor in enumerate(case.factors))
    if case.over:
        several = "*" in case.over.formula
        yield term(
            "/ ", case.over._replace(formula=f"({case.over.formula})") if several else case.over
        )


def _plain(formula: str) -> str:
    if re.fullmatch(r"\(\d+/\d+\)", formula):
        return figures.fraction(Fraction(formula[1:-1]))
    return _LONG_NUMBER.sub(lambda digits: f"{int(digits[0]):,}", formula).replace("*", "×")


def _latex(formula: str) -> str:
    text = re.sub(r"\((\d+)/(\d+)\)", r"\\frac{\1}{\2}", _CHOOSE.sub(r"\\binom{\1}{\2}", formula))
    text = re.sub(r"\^(\d+)", r"^{\1}", text).replace("*", r"\times")
    return "$" + text.replace("(", r"\left(").replace(")", r"\right)") + "$"


def _html(formula: str) -> str:
    return "<b>" + re.sub(r"\^(\d+)", r"<sup>\1</sup>", _plain(formula)) + "</b>"


def _conclusion(working: Working, is_mean: bool) -> str:
    if working.row is None:
        return "The chance of each [value] is the sum of its lines, divided by the total."
    value, top = working.value, sum_of(working.cases)
    steps = [] if working.total is CERTAINTY else [f"{_whole(top)} / {_whole(working.total.value)}"]
    reduces = value.denominator not in (1, working.total.value)
    if working.method != "estimate" and (not steps or reduces):
        steps.append(figures.fraction(value))
    steps.append(figures.number(value) if is_mean else figures.percent(value))
    return f"The {'mean' if is_mean else 'chance'} is {' = '.join(dict.fromkeys(steps))}."


def _whole(value: Fraction) -> str:
    return f"{int(value):,}" if value.denominator == 1 else f"({value})"


def _shortcut_words(shortcut: Shortcut, answer: Fraction) -> str:
    seats, chance, ways, taken = shortcut
    name = "One seat's chance times the seats"
    if seats > 1:
        name = f"The chance for {seats} given seats times the ways to pick them"
    sum_words = f"{figures.percent(chance)} × {ways:,} = {figures.percent(shortcut.value)}"
    guess = 1 - shortcut.value if taken else shortcut.value
    if guess == answer:
        return f"{name}, {sum_words}, is right here only because no deal is counted twice."
    sum_words += ", to take from the whole" * taken
    return (
        f"{name} would give {sum_words}. That common shortcut is wrong, because it counts "
        f"a deal again for each further seat that does it."
    )


class _Legend(Drawn):
    def text(self, width: int) -> str:
        return textwrap.fill(f"C(n,k) {_LEGEND}", width)

    def markdown(self) -> str:
        return rf"$\binom{{n}}{{k}}$ {_LEGEND}"

    def html(self) -> str:
        return f"<p><small>C(n,k) {_LEGEND}</small></p>"


@dataclass(frozen=True)
class _Cases(Drawn):
    working: Working
    is_mean: bool

    def _lines(self) -> Iterator[tuple[str, str, Case, str]]:
        """Each line's sign, title, case and value."""
        working = self.working
        for i, case in enumerate(working.cases):
            sign = "-" if case.sign < 0 else "+" if i else ""
            yield sign, case.title[0].upper() + case.title[1:], case, self._value(case)
        if working.total is not CERTAINTY:
            yield "", f"Out of {working.total.title}", working.total, self._value(working.total)

    def _value(self, case: Case) -> str:
        value = abs(case.value)
        if self.working.total is CERTAINTY:
            return f"= {figures.number(value) if self.is_mean else figures.percent(value)}"
        return "" if case.formula.isdigit() else f"= {_whole(value)}"

    def text(self, width: int) -> str:
        lines = []
        for sign, title, case, value in self._lines():
            lines += textwrap.wrap(f"{sign:1} {title}:", width, subsequent_indent="    ")
            line = ""
            for term in filter(None, [*_terms(case, _plain, str), value]):
                if line and len(f"{_INDENT}{line} {term}") > width:
                    lines += _indented(line, width)
                    line = ""
                line = f"{line} {term}".lstrip()
            lines += _indented(line, width)
        return "\n".join(lines)

    def markdown(self) -> str:
        lines = []
        for sign, title, case, value in self._lines():
            lead = {"+": "*plus* ", "-": "*less* ", "": ""}[sign]
            terms = " ".join(_terms(case, _latex, markdown_text))
            lines.append(f"- {lead}{markdown_text(title)}:  \n  {terms} {value}".rstrip())
        return "\n".join(lines)

    def html(self) -> str:
        rows = []
        for sign, title, case, value in self._lines():
            terms = " ".join(_terms(case, _html, escape))
            rows.append(
                f'<tr><td>{sign.replace("-", "&minus;")}</td><td style="text-align:left">'
                f"{escape(title)}<br><small>{terms}</small></td>"
                f'<td style="text-align:right">{value[2:] or _whole(case.value)}</td></tr>'
            )
        return "\n".join(['<table class="working"><tbody>', *rows, "</tbody></table>"])


def _indented(line: str, width: int) -> list[str]:
    return textwrap.TextWrapper(width, _INDENT, _INDENT + "  ", break_long_words=False).wrap(line)
