"""Many charts as one document. Its page needs no other file, and no network."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from cardodds.charts.result import Chart
from cardodds.charts.schema import Recipe
from cardodds.render import pages, plots
from cardodds.render.blocks import Block, Column, Lines, Table, as_html, as_text
from cardodds.render.printable import Printable

_PAPER_WIDTH = 84  # In characters.
_TITLE = "Card odds"
_PREFACE = (
    "Every figure is exact: counted over all possible deals, and rounded only for print. "
    "Under each chart are the commands that give its figures."
)


@dataclass(frozen=True, repr=False)
class Book(Printable):
    """`left_out` are the charts that were too slow to include."""

    charts: Sequence[Chart]
    left_out: Sequence[Recipe] = ()

    def __iter__(self) -> Iterator[Chart]:
        return iter(self.charts)

    def to_dict(self) -> dict[str, Any]:
        charts = [chart.to_dict() for chart in self]
        return {"exact": True, "charts": charts, "left_out": [each.name for each in self.left_out]}

    def _omissions(self) -> list[str]:
        return [
            f'"{recipe.title}" is left out, as it is slow. Ask for it by its name, {recipe.name}.'
            for recipe in self.left_out
        ]

    def records(self) -> list[dict[str, Any]]:
        return [{"chart": chart.name, **row} for chart in self for row in chart.records()]

    def blocks(self) -> list[Block]:
        parts: list[Block] = [Lines([_TITLE, _PREFACE, *self._omissions()], "lead")]
        for chart in self:
            parts += chart.blocks()
        return parts

    def to_text(self, width: int = 80) -> str:
        rule = "═" * width
        parts = [chart.to_text(width) for chart in self]
        if self.left_out:
            parts.append(as_text([Lines(self._omissions())], width))
        return f"\n\n{rule}\n\n".join(parts)

    def to_page(self) -> str:
        """A whole HTML page, laid out for the screen and for paper."""
        sections = [
            _Section(heading, [_entry(chart) for chart in charts])
            for heading, charts in groupby(self, lambda chart: chart.recipe.section)
        ]
        alone = len(self.charts) == 1 and not self.left_out
        title = self.charts[0].recipe.title if alone else _TITLE
        preface = " ".join([_PREFACE, *self._omissions()])
        return pages.fill("book.html", title=title, preface=preface, sections=sections, alone=alone)


class _Entry(NamedTuple):
    """A chart, with its tables as HTML and any picture as SVG."""

    chart: Chart
    tables: str
    picture: str | None


class _Section(NamedTuple):
    heading: str
    entries: list[_Entry]


def _entry(chart: Chart) -> _Entry:
    tables = as_html(_fitted(block) for block in chart.tables())
    return _Entry(chart, tables, _picture(chart) if chart.recipe.picture else None)


def _fitted(block: Block) -> Block:
    """Leave out spare columns until the table fits the paper, or the whole book prints smaller."""
    if not isinstance(block, Table):
        return block
    columns = list(block.columns)
    while _width(columns) > _PAPER_WIDTH and any(column.spare for column in columns):
        columns.remove(max(columns, key=lambda column: column.spare))
    return replace(block, columns=columns)


def _width(columns: Sequence[Column]) -> int:
    headings = (column.padded(on_the_point=False)[0] for column in columns)
    return sum(len(heading) + 2 for heading in headings)


def _picture(chart: Chart) -> str:
    spec = chart.plot_spec()
    del spec["title"]
    # Inside a page an SVG needs no namespaces, and without them the book names no address.
    return re.sub(r' xmlns(:\w+)?="[^"]*"', "", plots.as_svg(spec))
