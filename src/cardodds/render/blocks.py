"""The few parts that every answer is made of, and each as text, Markdown and HTML."""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardodds.prose import visible
from cardodds.render import pages

_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHORTEST_BAR = 10
_LONGEST_BAR = 30
_SMALLEST_WIDTH = 20
_GAP = 2
_TIGHT_GAP = 1
# The part of a figure before its decimal point, in 1,234.5, <0.01%, 1.2e-9 or 6.29 to 1.
_WHOLE_PART = re.compile(r"[-<>≈]*[\d,]+(?=(\.\d+)?(e-?\d+)?(%| to 1.*)?$)")
_MARKUP = re.compile(
    r"""
    [\\`*\[\]<|$~&]
    | (?<![^\W_])_ | _(?![^\W_])  # An underscore is safe inside a word.
    | ^[#>] | ^[-+](?=[ ])        # These start a heading, a quotation or a list.
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Lines:
    """Sentences, one to a line. The style is for Markdown and HTML: text has none."""

    lines: Sequence[str]
    style: Literal["plain", "lead", "aside", "code"] = "plain"


@dataclass(frozen=True)
class Facts:
    """Short facts side by side, such as `13.71%`, `1 in 7.29` and `exact`, over any sentences.

    With `lead` they are a result's headline.
    """

    facts: Sequence[str]
    below: Sequence[str] = ()
    lead: bool = False

    def as_lines(self, between: str) -> Lines:
        return Lines([between.join(self.facts), *self.below], "lead" if self.lead else "plain")


@dataclass(frozen=True)
class Column:
    """Words are set left, and figures by their decimal point.

    Where text is too wide, columns with a `spare` above 0 are left out, the highest first.
    """

    heading: str
    cells: Sequence[str]
    words: bool = False
    spare: int = 0

    @property
    def side(self) -> Literal["left", "right"]:
        return "left" if self.words else "right"

    def padded(self, on_the_point: bool = True) -> list[str]:
        """The heading, a rule and the cells, all of one width."""
        heading = visible(self.heading)
        cells = [visible(cell) for cell in self.cells]
        if on_the_point and not self.words:
            cells = _on_the_point(cells)
        width = max(len(line) for line in [heading, *cells])
        rule = "─" * width if heading else ""
        pad = str.ljust if self.words else str.rjust
        return [pad(line, width) for line in [heading, rule, *cells]]


@dataclass(frozen=True)
class Table:
    """The first `naming` columns name the rows. `bars` has a length from 0 to 1 for each row."""

    columns: Sequence[Column]
    caption: str = ""
    bars: Sequence[float] = ()
    naming: int = 1

    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(column.cells for column in self.columns), strict=True)


class Drawn(ABC):
    """A block of some other form, which writes itself."""

    @abstractmethod
    def text(self, width: int) -> str: ...

    @abstractmethod
    def markdown(self) -> str: ...

    @abstractmethod
    def html(self) -> str: ...


Block = Lines | Facts | Table | Drawn


def as_text(blocks: Iterable[Block], width: int = 80) -> str:
    """Plain text. A table that is still too wide is continued below, a few columns at a time."""
    width = max(width, _SMALLEST_WIDTH)
    return "\n\n".join(filter(None, (_text(block, width) for block in blocks)))


def _text(block: Block, width: int) -> str:
    if isinstance(block, Facts):
        block = block.as_lines("   ")
    if isinstance(block, Lines):
        return _wrap(block.lines, width, "  ")
    if isinstance(block, Table):
        return _table_text(block, width)
    return block.text(width)


def _wrap(lines: Iterable[str], width: int, indent: str = "") -> str:
    return "\n".join(
        textwrap.fill(visible(line), width, subsequent_indent=indent, break_on_hyphens=False)
        for line in lines
    )


def _on_the_point(cells: Sequence[str]) -> list[str]:
    """Pad figures on the right, so that their points line up once they are set right."""
    tails = [_from_the_point(cell) for cell in cells]
    longest = max(tails, default=0)
    return [cell + " " * (longest - tail) for cell, tail in zip(cells, tails, strict=True)]


def _from_the_point(cell: str) -> int:
    """How many characters follow a figure's whole part."""
    whole = _WHOLE_PART.match(cell)
    return len(cell) - whole.end() if whole else 0


class _Strips(NamedTuple):
    """A table's columns, each as lines of one width, and the spaces between them."""

    columns: list[list[str]]
    gap: int = _GAP

    @property
    def width(self) -> int:
        return sum(len(lines[0]) + self.gap for lines in self.columns) - self.gap

    def text(self) -> str:
        between = " " * self.gap
        return "\n".join(between.join(row).rstrip() for row in zip(*self.columns, strict=True))


def _table_text(table: Table, width: int) -> str:
    strips = _with_bars(table, width) if table.bars else _squeezed(table, width)
    parts = [page.text() for page in _pages(strips, width, table.naming)]
    if table.caption:
        parts.insert(0, _wrap([table.caption], width))
    return "\n\n".join(parts)


def _trimmed(table: Table, width: int) -> _Strips:
    """Leave out spare columns until the rest fit, or none is spare."""
    spares = [column.spare for column in table.columns]
    strips = _Strips([column.padded() for column in table.columns])
    while strips.width > width and any(spares):
        least_needed = spares.index(max(spares))
        del spares[least_needed], strips.columns[least_needed]
    return strips


def _with_bars(table: Table, width: int) -> _Strips:
    strips = _trimmed(table, width - _GAP - _SHORTEST_BAR)
    room = min(width - strips.width - _GAP, _LONGEST_BAR)
    if room >= _SHORTEST_BAR // 2:
        heading = rule = ""
        strips.columns.append([heading, rule, *(_bar(size, room) for size in table.bars)])
    return strips


def _squeezed(table: Table, width: int) -> _Strips:
    """To keep a table whole, narrow its gaps, and then give up lining up the points."""
    roomy = _trimmed(table, width)
    if roomy.width <= width:
        return roomy
    tight = _Strips(roomy.columns, _TIGHT_GAP)
    if tight.width <= width:
        return tight
    ragged = _Strips([column.padded(on_the_point=False) for column in table.columns], _TIGHT_GAP)
    return ragged if ragged.width <= width else roomy


def _pages(strips: _Strips, width: int, naming: int) -> Iterator[_Strips]:
    """As many columns at a time as fit, each time after those that name the rows."""
    names, others = strips.columns[:naming], strips.columns[naming:]
    page = list(names)
    for column in others:
        if len(page) > naming and _Strips([*page, column], strips.gap).width > width:
            yield _Strips(page, strips.gap)
            page = list(names)
        page.append(column)
    yield _Strips(page, strips.gap)


def _bar(size: float, length: int) -> str:
    eighths = round(size * length * 8)
    if size > 0:
        eighths = max(eighths, 1)  # What can happen never looks like what cannot.
    whole, part = divmod(eighths, 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def as_markdown(blocks: Iterable[Block]) -> str:
    """GitHub's Markdown, in which no text from a question or a game file is taken as markup."""
    return "\n\n".join(filter(None, map(_markdown, blocks)))


def _markdown(block: Block) -> str:
    if isinstance(block, Facts):
        block = block.as_lines(" · ")
    if isinstance(block, Lines):
        return _lines_markdown(block)
    if isinstance(block, Table):
        return _table_markdown(block)
    return block.markdown()


def markdown_text(text: str) -> str:
    r"""Text that Markdown shows as it is.

    >>> print(markdown_text("two_pair or *h | <b>"))
    two_pair or \*h \| \<b>
    """
    return _MARKUP.sub(r"\\\g<0>", visible(text))


def _code_markdown(text: str) -> str:
    code = " ".join(visible(text).split())
    if "`" not in code:
        return f"`{code}`"
    # Nothing can be escaped in code, so the fence must be longer than any run of ticks inside.
    fence = max(re.findall("`+", code), key=len) + "`"
    return f"{fence} {code} {fence}"


def _lines_markdown(block: Lines) -> str:
    if block.style == "code":
        return _code_markdown(" ".join(block.lines))
    lines = [markdown_text(line) for line in block.lines]
    if block.style == "aside":
        return "\n".join(f"- {line}" for line in lines)
    if block.style == "lead":
        lines[0] = f"**{lines[0]}**"
    return "  \n".join(lines)


def _table_markdown(table: Table) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [
        line(markdown_text(column.heading) for column in table.columns),
        line(":--" if column.words else "--:" for column in table.columns),
        *(line(map(markdown_text, row)) for row in table.rows()),
    ]
    if table.caption:
        lines = [markdown_text(table.caption), "", *lines]
    return "\n".join(lines)


def as_html(blocks: Iterable[Block]) -> str:
    """A fragment that needs no style sheet, with all text escaped."""
    return pages.call("blocks.html", "fragment", [_html(block) for block in blocks])


def _html(block: Block) -> str:
    if isinstance(block, Facts):
        return pages.call("blocks.html", "facts", block)
    if isinstance(block, Lines):
        return pages.call("blocks.html", "lines", block)
    if isinstance(block, Table):
        return pages.call("blocks.html", "table", block)
    return block.html()
