"""The working of an answer as text, Markdown with LaTeX, HTML and JSON."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import Any, NamedTuple

from cardodds.explain.cases import CERTAINTY, Case, Factor, Shortcut, Working, sum_of
from cardodds.explain.formulas import LATEX, TEXT, Choose, Notation, Product, Whole
from cardodds.render import figures
from cardodds.render.blocks import Block, Drawn, Lines, markdown_text

_INDENT = " " * 6
_LEGEND = "is the number of ways to pick k things from n, ignoring their order."

_PLAIN = TEXT._replace(whole="{:,}".format, ratio=figures.fraction, times=" × ")
_HTML = _PLAIN._replace(power="{}<sup>{}</sup>".format)
_MARKDOWN_SIGNS = {"+": "*plus* ", "-": "*less* ", "": ""}


class _Style(NamedTuple):
    """How a format writes a formula, what it puts around one, and how it escapes words."""

    notation: Notation
    frame: str
    escape: Callable[[str], str]

    def term(self, factor: Factor, bracketed: bool = False) -> str:
        formula = factor.ways.written(self.notation)
        if bracketed:
            formula = self.notation.brackets(formula)
        return f"{self.frame.format(formula)} {self.escape(factor.words)}"

    def terms(self, case: Case) -> Iterator[str]:
        """Each factor of a case with its words, and the sign that joins it to the last."""
        for place, factor in enumerate(case.factors):
            yield f"× {self.term(factor)}" if place else self.term(factor)
        if case.over:
            yield f"/ {self.term(case.over, bracketed=case.over.ways.contains(Product))}"


_AS_TEXT = _Style(_PLAIN, "{}", str)
_AS_MARKDOWN = _Style(LATEX, "${}$", markdown_text)
_AS_HTML = _Style(_HTML, "<b>{}</b>", escape)


def working_of(working: Working, is_mean: bool) -> list[Block]:
    """The blocks that follow an answer's figures."""
    heading = Lines(["Working", *working.before], "lead")
    if not working.cases:
        return [heading]
    after = [_conclusion(working, is_mean)]
    if working.shortcut:
        after.append(_shortcut_words(working.shortcut, working.value))
    blocks: list[Block] = [heading, _Cases(working, is_mean), Lines(after)]
    if any(case.tree.contains(Choose) for case in (*working.cases, working.total)):
        blocks.append(_Legend())
    return blocks


def working_data(working: Working) -> dict[str, Any]:
    """What the JSON holds."""
    data: dict[str, Any] = {
        "method": working.method,
        "row": working.row,
        "notes": list(working.before),
        "cases": [_case_data(case) for case in working.cases],
        "total": _case_data(working.total),
    }
    if shortcut := working.shortcut:
        words = _shortcut_words(shortcut, working.value)
        data["shortcut"] = {"words": words, "formula": f"{shortcut.ways} * {shortcut.chance}"}
    return data


def _case_data(case: Case) -> dict[str, Any]:
    words = case.title
    if case.sign < 0:
        words = f"take away: {words}"
    if case is not CERTAINTY:
        words += ": " + " ".join(_AS_TEXT.terms(case))
    data: dict[str, Any] = {
        "words": words,
        "formula": case.formula,
        "value": str(case.value),
        "factors": [_factor_data(factor) for factor in case.factors],
    }
    if case.over:
        data["over"] = _factor_data(case.over)
    return data


def _factor_data(factor: Factor) -> dict[str, str]:
    return {"formula": factor.formula, "words": factor.words}


def _conclusion(working: Working, is_mean: bool) -> str:
    if working.row is None:
        return "The chance of each [value] is the sum of its lines, divided by the total."
    value, total = working.value, working.total
    steps = []
    if total is not CERTAINTY:
        steps.append(f"{_exact(sum_of(working.cases))} / {_exact(total.value)}")
    reduces = value.denominator not in (1, total.value)
    if working.method != "estimate" and (total is CERTAINTY or reduces):
        steps.append(figures.fraction(value))
    steps.append(_rounded(value, is_mean))
    noun = "mean" if is_mean else "chance"
    # A mean of 2 is the same as a fraction and rounded, and is said once.
    return f"The {noun} is {' = '.join(dict.fromkeys(steps))}."


def _exact(value: Fraction) -> str:
    return f"{int(value):,}" if value.denominator == 1 else f"({value})"


def _rounded(value: Fraction, is_mean: bool) -> str:
    return figures.number(value) if is_mean else figures.percent(value)


def _shortcut_words(shortcut: Shortcut, answer: Fraction) -> str:
    if shortcut.seats == 1:
        name = "One seat's chance times the seats"
    else:
        name = f"The chance for {shortcut.seats} given seats times the ways to pick them"
    chance, product = figures.percent(shortcut.chance), figures.percent(shortcut.value)
    sum_words = f"{chance} × {shortcut.ways:,} = {product}"
    guess = 1 - shortcut.value if shortcut.taken else shortcut.value
    if guess == answer:
        return f"{name}, {sum_words}, is right here only because no deal is counted twice."
    if shortcut.taken:
        sum_words += ", to take from the whole"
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


class _Line(NamedTuple):
    """One case as it is shown. There is no `value` where the formula is already a bare number."""

    sign: str
    title: str
    case: Case
    value: str | None

    def terms(self, style: _Style) -> list[str]:
        terms = list(style.terms(self.case))
        if self.value:
            terms.append(f"= {self.value}")
        return terms


@dataclass(frozen=True)
class _Cases(Drawn):
    working: Working
    is_mean: bool

    def _lines(self) -> Iterator[_Line]:
        for place, case in enumerate(self.working.cases):
            sign = "+" if case.sign > 0 else "-"
            if place == 0 and case.sign > 0:
                sign = ""
            title = case.title[0].upper() + case.title[1:]
            yield _Line(sign, title, case, self._value(case))
        total = self.working.total
        if total is not CERTAINTY:
            yield _Line("", f"Out of {total.title}", total, self._value(total))

    def _value(self, case: Case) -> str | None:
        if self.working.total is CERTAINTY:
            return _rounded(abs(case.value), self.is_mean)
        if isinstance(case.tree, Whole):
            return None
        return _exact(abs(case.value))

    def text(self, width: int) -> str:
        rows = []
        for line in self._lines():
            rows += textwrap.wrap(f"{line.sign:1} {line.title}:", width, subsequent_indent="    ")
            rows += _wrapped(line.terms(_AS_TEXT), width)
        return "\n".join(rows)

    def markdown(self) -> str:
        items = []
        for line in self._lines():
            title = _MARKDOWN_SIGNS[line.sign] + markdown_text(line.title)
            terms = " ".join(line.terms(_AS_MARKDOWN))
            items.append(f"- {title}:  \n  {terms}")
        return "\n".join(items)

    def html(self) -> str:
        rows = []
        for line in self._lines():
            sign = line.sign.replace("-", "&minus;")
            terms = " ".join(_AS_HTML.terms(line.case))
            value = line.value or _exact(line.case.value)
            rows.append(
                f'<tr><td>{sign}</td><td style="text-align:left">'
                f"{escape(line.title)}<br><small>{terms}</small></td>"
                f'<td style="text-align:right">{value}</td></tr>'
            )
        return "\n".join(['<table class="working"><tbody>', *rows, "</tbody></table>"])


def _wrapped(terms: list[str], width: int) -> list[str]:
    """Indented rows that break between terms, and inside one only if it is too long alone."""
    rows = []
    row = ""
    for term in terms:
        if row and len(f"{_INDENT}{row} {term}") > width:
            rows += _indented(row, width)
            row = ""
        row = f"{row} {term}".lstrip()
    return rows + _indented(row, width)


def _indented(line: str, width: int) -> list[str]:
    return textwrap.TextWrapper(width, _INDENT, _INDENT + "  ", break_long_words=False).wrap(line)
