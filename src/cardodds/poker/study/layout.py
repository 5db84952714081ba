"""A study as people read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cardodds.poker.shares import Figure
from cardodds.poker.study.groups import Group, Range, Study
from cardodds.prose import counted
from cardodds.render import figures, pages
from cardodds.render.blocks import Block, Column, Drawn, Lines, Table, as_markdown, as_text

_MOST_HANDS_LISTED = 20
_CURVE_POINTS = (0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
_ROUNDING = 1e-9
_NONE = "·"
_GRID_KEY = "█ all of a hand's weight, ▓ over 2/3, ▒ over 1/3, ░ less"


class Cell(NamedTuple):
    """`shade` runs from 0 to 1. Where there is no colour, `mark` follows the text in its place."""

    text: str = _NONE
    shade: float = 0
    mark: str = ""


@dataclass(frozen=True)
class Map(Drawn):
    """A table that HTML shades. `key` explains the marks of its cells."""

    caption: str
    down: Sequence[str]
    across: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    key: str = ""

    def _table(self) -> Table:
        columns = [Column("", self.down, words=True)]
        for heading, cells in zip(self.across, zip(*self.rows, strict=True), strict=True):
            texts = [cell.text + cell.mark for cell in cells]
            columns.append(Column(heading, texts, words=bool(self.key)))
        return Table(columns, f"{self.caption}: {self.key}" if self.key else self.caption)

    def text(self, width: int) -> str:
        return as_text([self._table()], width)

    def markdown(self) -> str:
        return as_markdown([self._table()])

    def html(self) -> str:
        return pages.call("study.html", "shaded", self)


@dataclass(frozen=True)
class Unbroken(Drawn):
    """Text to be copied, which stays on one line however long it is."""

    line: str

    def text(self, width: int) -> str:
        return self.line

    def markdown(self) -> str:
        return as_markdown([Lines([self.line], "code")])

    def html(self) -> str:
        return pages.call("study.html", "unbroken", self.line)


def blocks(study: Study) -> Iterator[Block]:
    yield _ranges(study)
    yield _weight_grid(study)
    yield from _kinds(study)
    if study.equity is not None:
        yield _equities(study)
        yield _curves(study.ranges)
    if study.next_cards:
        yield _next_cards(study)
    yield Lines([_footer(study)])
    yield Lines([*study.reading, *(f"note: {note}" for note in study.notes)], "aside")
    # The kept range is the last line, where a script can take it from.
    if study.kept:
        yield Lines([_kept(study.kept)])
    if study.kept_text:
        yield Unbroken(study.kept_text)


def _ranges(study: Study) -> Table:
    columns = _columns("range", [each.whole for each in study.ranges])
    if any(each.interval for each in study.ranges):
        intervals = [" to ".join(map(_percent, each.interval or ())) for each in study.ranges]
        columns.append(Column("95% interval", intervals, words=True))
    return Table(columns)


def _columns(heading: str, groups: Sequence[Group]) -> list[Column]:
    columns = [Column(heading, [group.name for group in groups], words=True)]
    if groups[0].weight is not None:
        columns.append(Column("hands", [f"{group.hands:,}" for group in groups]))
        columns.append(Column("weight", [_weight(group.weight) for group in groups]))
    columns.append(Column("share", [_percent(group.share) for group in groups]))
    if any(group.equity is not None for group in groups):
        columns.append(Column("equity", [_percent(group.equity) for group in groups]))
    return columns


def _weight_grid(study: Study) -> Map:
    cells = {
        square.name: Cell(square.name, float(square.share), _shade_mark(square.share))
        for square in study.squares
    }
    return _grid("The range", cells, study, _GRID_KEY)


def _shade_mark(share: Fraction) -> str:
    if share >= 1:
        return "█"
    if share > Fraction(2, 3):
        return "▓"
    return "▒" if share > Fraction(1, 3) else "░"


def _grid(caption: str, cells: dict[str, Cell], study: Study, key: str = "") -> Map:
    rows = [[cells.get(name, Cell()) for name in row] for row in study.grid]
    return Map(caption, study.ranks, study.ranks, rows, key)


def _kinds(study: Study) -> Iterator[Table]:
    when = "" if study.board else f" on the {study.next_street}"
    for heading, kinds in {"made hand": study.made, "draw": study.draws}.items():
        if held := [kind for kind in kinds if kind.share]:
            yield Table(_columns(heading + when, held), bars=[float(kind.share) for kind in held])


def _equities(study: Study) -> Block:
    """Of each hand if they are few, or else of each square."""
    combos = study.ranges[0].combos
    if len(combos) > _MOST_HANDS_LISTED:
        cells = {square.name: _equity_cell(square.equity) for square in study.squares}
        caption = "Equity in percent, with suited hands above the diagonal; CSV has each hand"
        return _grid(caption, cells, study)
    best_first = sorted(combos, key=lambda combo: combo.equity or 0, reverse=True)
    columns = [
        Column("hand", [combo.hand for combo in best_first], words=True),
        Column("weight", [_weight(combo.weight) for combo in best_first]),
        Column("equity", [_percent(combo.equity) for combo in best_first]),
    ]
    if study.board and study.made:
        columns.append(Column("made hand", [combo.made or "" for combo in best_first], words=True))
    return Table(columns)


def _curves(ranges: Sequence[Range]) -> Map:
    across = ["best", *(f"{point}%" for point in _CURVE_POINTS[1:-1]), "worst"]
    down = [f"range {number}" for number in range(1, len(ranges) + 1)]
    caption = "Equity curve: the equity in percent of the hand this far down each range"
    return Map(caption, down, across, [list(_curve_cells(each)) for each in ranges])


def _curve_cells(studied: Range) -> Iterator[Cell]:
    curve = studied.curve()
    for point in _CURVE_POINTS:
        reached = (step for step in curve if step.share >= point / 100 - _ROUNDING)
        yield _equity_cell(next(reached).equity)


def _next_cards(study: Study) -> Map:
    rows = [
        [_equity_cell(study.next_cards.get(rank + suit)) for rank in study.ranks]
        for suit in study.suits
    ]
    caption = f"Equity in percent after each {study.next_street} card"
    return Map(caption, study.suits, study.ranks, rows)


def _equity_cell(equity: Figure | None) -> Cell:
    return Cell() if equity is None else Cell(whole_percent(equity), float(equity))


def whole_percent(equity: Figure) -> str:
    """What is not certain never looks it.

    >>> whole_percent(0.999), whole_percent(1), whole_percent(0.001), whole_percent(0.456)
    ('>99', '100', '<1', '46')
    """
    rounded = round(100 * equity)
    if equity in (0, 1) or 0 < rounded < 100:
        return str(rounded)
    return ">99" if rounded else "<1"


def _kept(kept: Group) -> str:
    if not kept.hands:
        return "No hand is kept."
    facts = [counted(kept.hands, "hand"), f"weight {_weight(kept.weight)}"]
    facts.append(f"{_percent(kept.share)} of the range")
    if kept.equity is not None:
        facts.append(f"equity {_percent(kept.equity)}")
    return f"Kept: {', '.join(facts)}"


def _footer(study: Study) -> str:
    if study.samples is None:
        return "exact"
    deals = counted(study.samples, "random deal")
    return f"Each equity is an estimate from {deals} (seed {study.seed}). The rest is exact."


def _percent(figure: Figure | None) -> str:
    return "-" if figure is None else figures.percent(figure, digits=3)


def _weight(weight: Fraction | None) -> str:
    text = figures.number(weight or 0, digits=5)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text
