"""A computed chart, and how it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardodds.api import Answer
from cardodds.charts.cells import Cell, Sheet, arrange, is_table_size
from cardodds.charts.schema import Query, Recipe
from cardodds.files import StrPath
from cardodds.games.plays import find_play
from cardodds.games.sizes import configure_sizes
from cardodds.language.plays import read_played
from cardodds.language.question import read_question
from cardodds.language.tree import Question
from cardodds.prose import visible
from cardodds.render import blocks, data, figures, layout, plots
from cardodds.render.axes import axes
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.render.printable import Printable
from cardodds.solving.reading import definitions
from cardodds.solving.results import Clause, Kind, Result

if TYPE_CHECKING:
    from cardodds.strategy.result import Strategy

_NOT_OF_THE_GAME = ("players", "play", "strategy")


@dataclass(frozen=True, repr=False)
class Chart(Printable):
    """`answers` are `ask`'s, one for each of the recipe's queries, and `cells` their figures.

    `chart[row]`, or `chart[row, column]`, is a figure as a Fraction.
    """

    recipe: Recipe
    answers: Sequence[Result]

    @property
    def name(self) -> str:
        return self.recipe.name

    @property
    def cells(self) -> Sequence[Cell]:
        return self._sheet.cells

    @property
    def strategies(self) -> dict[str, "Strategy"]:
        """Those that the recipe asks for, by their row and label."""
        return {
            ", ".join(filter(None, [query.item, query.label])) or self.recipe.title: answer.strategy
            for query, answer in zip(self.recipe.queries, self.answers, strict=True)
            if isinstance(answer, Answer) and answer.strategy and answer.strategy.choices
        }

    @cached_property
    def _sheet(self) -> Sheet:
        return arrange(self.recipe, self.answers)

    def __getitem__(self, place: str | int | tuple[str | int, str | int]) -> Fraction:
        wanted = tuple(map(str, place)) if isinstance(place, tuple) else (str(place), None)
        for cell in self.cells:
            if (cell.row, cell.column) == wanted:
                return cell.fraction
        raise KeyError(place)

    def to_dict(self) -> dict[str, Any]:
        strategies = {name: strategy.to_dict() for name, strategy in self.strategies.items()}
        return {
            "name": self.recipe.name,
            "title": self.recipe.title,
            "about": self.recipe.about,
            "section": self.recipe.section,
            "exact": True,
            "questions": [
                {"question": query.question, "options": query.options, "command": query.command}
                for query in self.recipe.queries
            ],
            "rows": [
                {"row": cell.row, "column": cell.column}
                | data.row_data(cell.source)
                | {"question": cell.query.question}
                for cell in self.cells
            ],
            "reading": self.words(),
            **({"strategies": strategies} if strategies else {}),
        }

    def blocks(self) -> list[Block]:
        heading = Lines([self.recipe.title, self.recipe.about], "lead")
        return [heading, *self.tables(), *self.sources()]

    def tables(self) -> list[Block]:
        """The figures, and any strategies."""
        top = self._sheet.top
        parts: list[Block] = [self._two_way(top)] if top else layout.figures_of(self._as_result())
        for name, strategy in self.strategies.items():
            parts += [Lines([f"Strategy: {name}"], "lead"), *strategy.blocks()]
        return parts

    def sources(self) -> list[Block]:
        """The commands behind the figures, and what their words mean."""
        parts: list[Block] = []
        for query in self.examples():
            if query.label is not None:
                parts.append(Lines([f"{query.label}:"]))
            parts.append(Lines([query.command], "code"))
        return [*parts, Lines(self.footnotes(), "aside")]

    def examples(self) -> list[Query]:
        """The queries, but of those that `each` repeats only the first."""
        queries = self.recipe.queries
        return [query for query in queries if query.item == queries[0].item]

    def likewise(self) -> list[str]:
        first = self.recipe.queries[0].item
        if first is None:
            return []
        return [f'That is the row "{first}"; the other rows are asked alike.']

    def footnotes(self) -> list[str]:
        """What goes under the commands."""
        return [*self.likewise(), *self.words()]

    def words(self) -> list[str]:
        """What each word in the questions means."""
        lines: list[str] = []
        for query in self.recipe.queries:
            lines += definitions(_read(query))
        return list(dict.fromkeys(lines))

    def to_text(self, width: int = 80) -> str:
        """A command is never wrapped, so that it can be copied."""
        heading = Lines([self.recipe.title, self.recipe.about])
        parts = [
            blocks.as_text([heading, *self.tables()], width),
            "\n".join(_command_line(query) for query in self.examples()),
            blocks.as_text([Lines(self.footnotes())], width),
        ]
        return "\n\n".join(filter(None, parts))

    def _two_way(self, top: Clause) -> Table:
        side = self._sheet.side
        cell_at = {(cell.row, cell.column): cell for cell in self.cells}
        rows = list(dict.fromkeys(cell.row for cell in self.cells))
        columns = [Column(side.text, [_spaced(row) for row in rows], words=side.type != "number")]
        for label in self._column_labels():
            cells = [cell_at.get((row, label)) for row in rows]
            columns.append(Column(_spaced(label), [self._text(cell) for cell in cells]))
            if self.recipe.show == "odds":
                columns.append(Column("1 in", [_one_in(cell) for cell in cells]))
        return Table(columns, self._caption(top))

    def _caption(self, top: Clause) -> str:
        what = self.recipe.measure.capitalize()
        if self.recipe.show == "count":
            what = f"Number of {self.answers[0].unit}"
        elif self._in_percent:
            what += " in percent"
        if top.text:
            return f"{what}, exact; {top.text} along the top."
        return f"{what}, exact."

    @property
    def _in_percent(self) -> bool:
        """A mean is a share only if the recipe names it."""
        return self.answers[0].kind != "mean" or self.recipe.measure != "chance"

    def _text(self, cell: Cell | None) -> str:
        if cell is None:
            return ""
        if self.recipe.show == "count" and cell.source.count is not None:
            return f"{cell.source.count:,}"
        if not self._in_percent:
            return figures.number(cell.fraction)
        digits = 4 if self.recipe.show == "odds" else 2
        return figures.percent(cell.fraction, digits, sign="")

    def _column_labels(self) -> list[str]:
        found = axes(self._as_result())
        return list(found[-1].labels)

    def _as_result(self) -> Result:
        """The chart as if it were the answer to one question, which render knows how to show."""
        cells, side, top = self._sheet
        first = self.answers[0]
        whole = replace(first, question=self.recipe.title, reading=(), notes=())
        if top is None and len(self.answers) == 1 and first.kind == "distribution":
            rows = [replace(c.source, value=_spaced(c.row), sizes={}) for c in cells]
            return replace(whole, rows=rows, value=side)
        rows = [
            replace(
                c.source, players=None, by=c.row, value=c.column or "true", number=None, sizes={}
            )
            for c in cells
        ]
        if len({answer.unit for answer in self.answers}) > 1:
            # Counts of different things cannot share a column.
            rows = [replace(row, count=None, total=None) for row in rows]
        if top is None:
            kind = "probability" if self._in_percent else first.kind
            return replace(whole, rows=rows, by=side, kind=kind)
        return replace(whole, rows=rows, by=side, value=top, kind="distribution")

    def plot_spec(self) -> dict[str, Any]:
        """The Vega-Lite chart: lines where figures run by a number, else as `ask` would draw."""
        if strategies := self.strategies:
            name = next(iter(strategies))
            return strategies[name].plot_spec(name)
        _, side, top = self._sheet
        if top and is_table_size(top):
            result = self._as_lines(keys=side, along_top=True)
            along = top.text
        elif is_table_size(side) or self._has_numbered_rows():
            result = self._as_lines(keys=top, along_top=False)
            along = side.text
        else:
            result = self._as_result()
            along = "players"
        rows = [replace(r, by=r.by and _spaced(r.by), value=_spaced(r.value)) for r in result.rows]
        measure = f"{self.recipe.measure} in percent" if self._in_percent else "mean times 100"
        return plots.chart_spec(replace(result, rows=rows), measure=measure, players=along)

    def _has_numbered_rows(self) -> bool:
        """Whether `each` gave numbers to the rows of a two-way table."""
        cells, side, top = self._sheet
        return top is not None and side.type == "label" and all(c.row.isdecimal() for c in cells)

    def _as_lines(self, keys: Clause | None, along_top: bool) -> Result:
        """Render draws lines by table size, so the chart's own numbers stand in for that."""
        result = self._as_result()
        rows = []
        for row, cell in zip(result.rows, self.cells, strict=True):
            if along_top:
                rows.append(replace(row, players=int(cell.column or 0), by=cell.row))
            else:
                rows.append(replace(row, players=int(cell.row), by=cell.column))
        rows.sort(key=lambda row: row.players or 0)
        kind: Kind = "probability" if self._in_percent else "mean"
        return replace(result, rows=rows, by=keys and Clause(keys.text, "label"), kind=kind)

    def save_plot(self, path: StrPath) -> None:
        """Write the picture as .svg, .png or .html, with no network."""
        plots.save_plot(self.plot_spec(), path, below=self.to_html())


def _read(query: Query) -> Question:
    options = {key: value for key, value in query.options.items() if key not in _NOT_OF_THE_GAME}
    game = configure_sizes(**options).largest
    if "play" not in query.options:
        return read_question(query.question, game)
    play = find_play(query.options["play"], game)
    return read_played(query.question, play.steps, game).question


def _command_line(query: Query) -> str:
    comment = "" if query.label is None else f"  # {query.label}"
    return visible(query.command + comment).rstrip()


def _one_in(cell: Cell | None) -> str:
    return figures.inverse(cell.fraction) if cell and cell.fraction > 0 else ""


def _spaced(label: str) -> str:
    return label.replace("_", " ")
