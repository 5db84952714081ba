"""Give each figure of a chart's answers its row and column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from cardodds.charts.schema import ChartError, Query, Recipe
from cardodds.render.axes import Axis, axes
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


class _Coordinate(NamedTuple):
    """One of the ways in which a chart's figures vary, and where a figure stands in it."""

    clause: Clause
    label: str


_PLAYERS = Clause("players", "number")
_OPPONENTS = Clause("opponents", "number")
_UNNAMED = Clause("", "label")


def is_table_size(clause: Clause | None) -> bool:
    return clause in (_PLAYERS, _OPPONENTS)


def arrange(recipe: Recipe, results: Sequence[Result]) -> Sheet:
    """Of `each`, the key, the value, the table size and the label, the first that varies runs down
    the side, and the second along the top."""
    cells: list[Cell] = []
    clauses: list[Clause] = []
    for query, result in zip(recipe.queries, results, strict=True):
        found = sorted(axes(result), key=lambda axis: axis.field == "players")
        for row in result.rows:
            place = _place(recipe, query, found, row)
            if len(place) > 2 or (cells and len(place) != len(clauses)):
                message = "a chart's figures must all vary in the same one or two ways"
                hint = "Count each, several questions, by, a distribution and a range of players."
                raise ChartError(message, hint=hint, source=recipe.source)
            clauses = [coordinate.clause for coordinate in place]
            column = place[1].label if len(place) == 2 else None
            cells.append(Cell(place[0].label, column, query, row))
    side = _named(clauses[0], recipe.rows)
    top = _named(clauses[1], recipe.columns) if len(clauses) == 2 else None
    return Sheet(_by_row(cells, recipe.reverse), side, top)


def _place(recipe: Recipe, query: Query, found: Sequence[Axis], row: Row) -> list[_Coordinate]:
    place = []
    if query.item is not None:
        place.append(_Coordinate(_UNNAMED, query.item))
    for axis in found:
        if axis.field == "players" and recipe.opponents:
            place.append(_Coordinate(_OPPONENTS, str((row.players or 0) - 1)))
        elif axis.clause.type == "tuple":
            place += [_Coordinate(_UNNAMED, part) for part in axis.label(row).split(", ")]
        else:
            place.append(_Coordinate(axis.clause, axis.label(row)))
    if query.label is not None or not place:
        place.append(_Coordinate(_UNNAMED, query.label or recipe.title))
    return place


def _named(clause: Clause, name: str) -> Clause:
    return replace(clause, text=name or clause.text)


def _by_row(cells: Sequence[Cell], reverse: bool) -> list[Cell]:
    """Each row's cells together, with the rows in the order that they first came."""
    rows: dict[str, list[Cell]] = {}
    for cell in cells:
        rows.setdefault(cell.row, []).append(cell)
    order = reversed(rows) if reverse else rows
    return [cell for label in order for cell in rows[label]]
