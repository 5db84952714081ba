"""Give each figure of a chart's answers its row and column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from cardodds.charts.schema import ChartError, Query, Recipe
from cardodds.render.axes import axes
from cardodds.solving.results import Clause, Result, Row, exact_figure


@dataclass(frozen=True)
class Cell:
    """One figure: its place in the chart, and the query and row of `ask` that it came from."""

    row: str
    column: str | None
    query: Query
    source: Row

    @property
    def fraction(self) -> Fraction:
        return exact_figure(self.source)


class Sheet(NamedTuple):
    """The cells in the order shown, and what varies down the side and along the top."""

    cells: list[Cell]
    side: Clause
    top: Clause | None


_PLAYERS = "players", "opponents"


def is_table_size(clause: Clause | None) -> bool:
    return clause is not None and clause.text in _PLAYERS and clause.type == "number"


def arrange(recipe: Recipe, results: Sequence[Result]) -> Sheet:
    """Of `each`, the key, the value, the table size and the label, the first that varies runs down
    the side, and the second along the top."""
    cells: list[Cell] = []
    headings: list[Clause] = []
    for query, result in zip(recipe.queries, results, strict=True):
        for row, place in _places(recipe, query, result):
            if len(place) > 2 or (cells and len(place) != len(headings)):
                message = "a chart's figures must all vary in the same one or two ways"
                hint = "Count each, several questions, by, a distribution and a range of players."
                raise ChartError(message, hint=hint, source=recipe.source)
            headings = [clause for clause, _ in place]
            cells.append(Cell(place[0][1], place[1][1] if place[1:] else None, query, row))
    order = list(dict.fromkeys(cell.row for cell in cells))[:: -1 if recipe.reverse else 1]
    rank = {label: i for i, label in enumerate(order)}
    cells.sort(key=lambda cell: rank[cell.row])
    named = [
        replace(c, text=text or c.text)
        for c, text in zip(headings, (recipe.rows, recipe.columns), strict=False)
    ]
    return Sheet(cells, named[0], named[1] if named[1:] else None)


def _places(
    recipe: Recipe, query: Query, result: Result
) -> Iterator[tuple[Row, list[tuple[Clause, str]]]]:
    found = sorted(axes(result), key=lambda axis: axis.field == "players")
    for row in result.rows:
        place = [] if query.item is None else [(Clause("", "label"), query.item)]
        for axis in found:
            if axis.field == "players":
                size = (row.players or 0) - recipe.opponents
                place.append((Clause(_PLAYERS[recipe.opponents], "number"), str(size)))
            elif axis.clause.type == "tuple":
                place += [(Clause("", "label"), part) for part in axis.label(row).split(", ")]
            else:
                place.append((axis.clause, axis.label(row)))
        if query.label is not None or not place:
            place.append((Clause("", "label"), query.label or recipe.title))
        yield row, place
