"""The few parts that every answer is made of, and each as text, Markdown and HTML."""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHORTEST_BAR = 10
_LONGEST_BAR = 30
_SMALLEST_WIDTH = 20
_NUMBER = re.compile(r"[-<>≈]*[\d,]+(?=(\.\d+)?(e-?\d+)?(%| to 1.*)?$)")


@dataclass(frozen=True)
class Lines:
    """Sentences, one to a line. The style is for Markdown and HTML: text has none."""

    lines: Sequence[str]
    style: Literal["plain", "lead", "aside", "code"] = "plain"


@dataclass(frozen=True)
class Column:
    """Words are set left, and figures by their decimal point.

    Where text is too wide, columns with a `spare` above 0 are left out, the highest first.
    """

    heading: str
    cells: Sequence[str]
    words: bool = False
    spare: int = 0

    def padded(self, on_the_point: bool = True) -> list[str]:
        """The heading, a rule and the cells, all of one width."""
        heading = _printable(self.heading)
        cells = _on_the_point(self.cells) if on_the_point and not self.words else self.cells
        width = max(map(len, [heading, *cells]))
        lines = [heading, "─" * width if heading else "", *cells]
        return [line.ljust(width) if self.words else line.rjust(width) for line in lines]


@dataclass(frozen=True)
class Table:
    """The first column names the rows. `bars` has a length from 0 to 1 for each row, or none."""

    columns: Sequence[Column]
    caption: str = ""
    bars: Sequence[float] = ()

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


Block = Lines | Table | Drawn


def as_text(blocks: Iterable[Block], width: int = 80) -> str:
    """Plain text. A table that is still too wide is continued below, a few columns at a time."""
    width = max(width, _SMALLEST_WIDTH)
    return "\n\n".join(filter(None, (_text(block, width) for block in blocks)))


def _text(block: Block, width: int) -> str:
    if isinstance(block, Lines):
        return _wrap(block.lines, width, "  ")
    return _table_text(block, width) if isinstance(block, Table) else block.text(width)


def _wrap(lines: Iterable[str], width: int, indent: str = "") -> str:
    return "\n".join(
        textwrap.fill(_printable(line), width, subsequent_indent=indent, break_on_hyphens=False)
        for line in lines
    )


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _on_the_point(cells: Sequence[str]) -> list[str]:
    points = [m.end() if (m := _NUMBER.match(cell)) else len(cell) for cell in cells]
    after = max((len(cell) - at for cell, at in zip(cells, points, strict=True)), default=0)
    return [cell.ljust(at + after) for cell, at in zip(cells, points, strict=True)]


def _table_text(table: Table, width: int) -> str:
    kept = [(column.spare, column.padded()) for column in table.columns]
    wanted = width - (_SHORTEST_BAR + 2 if table.bars else 0)
    while _span((cells for _, cells in kept), 2) > wanted and any(spare for spare, _ in kept):
        kept.remove(max(kept, key=lambda column: column[0]))
    columns, gap = [cells for _, cells in kept], 2
    room = width - _span(columns, gap) - gap
    if table.bars and room >= _SHORTEST_BAR // 2:
        columns.append(["", "", *(_bar(size, min(room, _LONGEST_BAR)) for size in table.bars)])
    elif not table.bars and _span(columns, gap) > width:
        squeezed = (columns, [column.padded(on_the_point=False) for column in table.columns])
        columns, gap = next(((c, 1) for c in squeezed if _span(c, 1) <= width), (columns, gap))
    pages = "\n\n".join(
        "\n".join((" " * gap).join(cells).rstrip() for cells in zip(*page, strict=True))
        for page in _pages(columns, width, gap)
    )
    return f"{_wrap([table.caption], width)}\n\n{pages}" if table.caption else pages


def _span(columns: Iterable[list[str]], gap: int) -> int:
    return sum(len(cells[0]) + gap for cells in columns) - gap


def _pages(columns: list[list[str]], width: int, gap: int) -> Iterator[list[list[str]]]:
    page = columns[:1]
    for column in columns[1:]:
        if len(page) > 1 and _span([*page, column], gap) > width:
            yield page
            page = columns[:1]
        page.append(column)
    yield page


def _bar(size: float, length: int) -> str:
    whole, part = divmod(max(round(size * length * 8), size > 0), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def as_markdown(blocks: Iterable[Block]) -> str:
    """GitHub's Markdown, in which no text from a question or a game file is taken as markup."""
    return "\n\n".join(filter(None, map(_markdown, blocks)))


def _markdown(block: Block) -> str:
    if isinstance(block, Lines):
        return _lines_markdown(block)
    return _table_markdown(block) if isinstance(block, Table) else block.markdown()


def markdown_text(text: str) -> str:
    r"""Text that Markdown shows as it is.

    >>> print(markdown_text("two_pair or *h | <b>"))
    two_pair or \*h \| \<b>
    """
    markup = r"[\\`*\[\]<|$~&]|(?<![^\W_])_|_(?![^\W_])|^[#>]|^[-+](?= )"
    return re.sub(markup, r"\\\g<0>", _printable(text))


def _lines_markdown(block: Lines) -> str:
    if block.style == "code":
        code = " ".join(_printable(" ".join(block.lines)).split())
        fence = "`" * (1 + max(map(len, re.findall("`+", code)), default=0))
        return f"{fence} {code} {fence}" if "`" in code else f"`{code}`"
    lines = [markdown_text(line).replace("   ", " · ") for line in block.lines]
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
    return "\n".join([markdown_text(table.caption), "", *lines] if table.caption else lines)


def as_html(blocks: Iterable[Block]) -> str:
    """A fragment that needs no style sheet, with all text escaped."""
    return "\n".join(['<div class="cardodds">', *filter(None, map(_html, blocks)), "</div>"])


def _html(block: Block) -> str:
    if isinstance(block, Lines):
        return _lines_html(block)
    return _table_html(block) if isinstance(block, Table) else block.html()


def _lines_html(block: Lines) -> str:
    lines = [escape(line).replace("   ", " &emsp;") for line in block.lines]
    if block.style == "lead":
        lines[0] = f"<strong>{lines[0]}</strong>"
    text = "<br>".join(lines)
    tag = {"code": "code", "aside": "small"}.get(block.style)
    return text and (f"<p><{tag}>{text}</{tag}></p>" if tag else f"<p>{text}</p>")


def _table_html(table: Table) -> str:
    sides = ["left" if column.words else "right" for column in table.columns]

    def cells(tag: str, texts: Iterable[str]) -> str:
        return "".join(
            f'<{tag} style="text-align:{side}">{escape(text)}</{tag}>'
            for side, text in zip(sides, texts, strict=True)
        )

    rows = [cells("td", row) for row in table.rows()]
    for i, size in enumerate(table.bars):
        style = f"width:{10 * size:.2f}em;height:0.8em;background:#2a7ab0"
        rows[i] += f'<td><div style="{style}"></div></td>'
    head = cells("th", (column.heading for column in table.columns))
    return "\n".join(
        [
            *([f"<p>{escape(table.caption)}</p>"] if table.caption else []),
            f"<table><thead><tr>{head}{'<th></th>' if table.bars else ''}</tr></thead><tbody>",
            *(f"<tr>{row}</tr>" for row in rows),
            "</tbody></table>",
        ]
    )
