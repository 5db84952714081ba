"""Many charts as one document. Its page needs no other file, and no network."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from cardodds.charts.result import Chart
from cardodds.render import plots
from cardodds.render.blocks import Block, Lines, Table, as_html
from cardodds.render.printable import Printable

_STYLE = Path(__file__).with_name("book.css")
_WIDTH = 84
_TITLE = "Card odds"
_PREFACE = (
    "Every figure is exact: counted over all possible deals, and rounded only for print. "
    "Under each chart are the commands that give its figures."
)


@dataclass(frozen=True, repr=False)
class Book(Printable):
    charts: Sequence[Chart]

    def __iter__(self) -> Iterator[Chart]:
        return iter(self.charts)

    def to_dict(self) -> dict[str, Any]:
        return {"exact": True, "charts": [chart.to_dict() for chart in self]}

    def records(self) -> list[dict[str, Any]]:
        return [{"chart": chart.name, **row} for chart in self for row in chart.records()]

    def blocks(self) -> list[Block]:
        return [Lines([_TITLE, _PREFACE], "lead"), *(b for chart in self for b in chart.blocks())]

    def to_text(self, width: int = 80) -> str:
        return f"\n\n{'═' * width}\n\n".join(chart.to_text(width) for chart in self)

    def to_page(self) -> str:
        """A whole HTML page, laid out for the screen and for paper."""
        runs = groupby(self, lambda chart: chart.recipe.section)
        sections = [(escape(section), list(charts)) for section, charts in runs]
        title = escape(self.charts[0].recipe.title) if len(self.charts) == 1 else _TITLE
        body = [_article(self.charts[0])]
        if len(self.charts) > 1:
            body = [f"<header><h1>{title}</h1><p>{_PREFACE}</p></header>", _contents(sections)]
            for section, charts in sections:
                body += [f"<section><h2>{section}</h2>", *map(_article, charts), "</section>"]
        head = [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>\n{_STYLE.read_text('utf-8')}</style>",
        ]
        return "\n".join([*head, *body, "</html>\n"])


def _contents(sections: Sequence[tuple[str, Sequence[Chart]]]) -> str:
    def link(chart: Chart) -> str:
        return f'<li><a href="#{escape(chart.name)}">{escape(chart.recipe.title)}</a></li>'

    lists = (
        f"<div><b>{s}</b><ul>{''.join(map(link, charts))}</ul></div>" for s, charts in sections
    )
    return f"<nav>{''.join(lists)}</nav>"


def _article(chart: Chart) -> str:
    recipe = chart.recipe
    commands = (
        f"<li>{'' if query.label is None else escape(query.label) + ': '}"
        f"<code>{escape(query.command)}</code></li>"
        for query in chart.examples()
    )
    notes = (f"<li>{escape(line)}</li>" for line in (*chart.likewise(), *chart.words()))
    return "\n".join(
        [
            f'<article id="{escape(recipe.name)}">',
            f"<h3>{escape(recipe.title)} <code>{escape(recipe.name)}</code></h3>",
            f"<p>{escape(recipe.about)}</p>",
            as_html(map(_fitted, chart.tables())),
            _picture(chart) if recipe.picture else "",
            f'<ul class="sources">{"".join([*commands, *notes])}</ul>',
            "</article>",
        ]
    )


def _fitted(block: Block) -> Block:
    """Leave out spare columns until the table fits the paper, or the whole book prints smaller."""
    while isinstance(block, Table) and any(column.spare for column in block.columns):
        if sum(len(column.padded(on_the_point=False)[0]) + 2 for column in block.columns) <= _WIDTH:
            break
        least = max(block.columns, key=lambda column: column.spare)
        block = replace(block, columns=[c for c in block.columns if c is not least])
    return block


def _picture(chart: Chart) -> str:
    spec = chart.plot_spec()
    del spec["title"]
    # Inside a page an SVG needs no namespaces, and without them the book names no address.
    svg = re.sub(r' xmlns(:\w+)?="[^"]*"', "", plots.as_svg(spec))
    return f"<figure>{svg}</figure>"
