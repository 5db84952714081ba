"""Choose the form that suits an answer: a headline, a list, a two-way table or the hand grid."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, groupby

from cardodds.prose import counted
from cardodds.render import figures
from cardodds.render.axes import Axis, Square, axes, grid_key, hand_grid
from cardodds.render.blocks import Block, Column, Facts, Lines, Table
from cardodds.solving.results import Result, Row, mean_of

_LONGEST_CELL = 23
_LONGEST_HEADING = 24
_LARGEST_SHOWN_TOTAL = 10**21
_MOST_EMPTY_CELLS = 2_000


def figures_of(result: Result, is_equity: bool = False) -> list[Block]:
    """The figures of an answer, without its reading. `is_equity` marks a mean share of the pot."""
    found = axes(result)
    if not found:
        return [_equity_headline(result) if is_equity else _headline(result)]
    blocks = _tables(result, found)
    if not result.exact:
        blocks.append(_estimate_line(result))
    return blocks


def reading_of(result: Result) -> list[Block]:
    """How the question was read, then any notes."""
    notes = [f"note: {note}" for note in result.notes]
    return [Lines(lines, "aside") for lines in (result.reading, notes) if lines]


def figure_text(result: Result, row: Row, digits: int = 4, sign: str = "%") -> str:
    """A row's chance or mean. A sample with no hits, or no misses, shows only a bound."""
    if result.kind == "mean":
        return figures.number(row.figure, max(digits, 3))
    if row.high is not None and row.decimal == 0:
        return "<" + figures.percent(row.high, 2, sign).lstrip(">")
    if row.low is not None and row.decimal == 1:
        # A bound that is very near 1 comes with its own sign.
        return ">" + figures.percent(row.low, 2, sign).lstrip(">")
    return figures.percent(row.figure, digits, sign)


def cell_text(result: Result, row: Row) -> str:
    """The short form for a table whose caption says that it is in percent."""
    return figure_text(result, row, 2, "")


def interval_text(result: Result, row: Row) -> str:
    if row.low is None or row.high is None:
        return ""
    show = figures.number if result.kind == "mean" else figures.percent
    return f"{show(row.low)} to {show(row.high)}"


def _is_bound(result: Result, row: Row) -> bool:
    """Whether a sample had no hits or no misses, and so gives no odds."""
    return not result.exact and result.kind != "mean" and row.decimal in (0, 1)


def _headline(result: Result) -> Facts:
    row = result.rows[0]
    figure = figure_text(result, row)
    if not result.exact and not _is_bound(result, row):
        figure = f"about {figure}"
    if result.kind == "mean":
        facts = [f"mean {figure}"]
    elif _is_bound(result, row):
        facts = [figure]
    else:
        facts = [figure, figures.one_in(row.figure), figures.odds(row.figure)]
    facts.append("exact" if result.exact else "estimate")
    evidence = _evidence(result, row)
    return Facts([fact for fact in facts if fact], [evidence] if evidence else [], lead=True)


def _equity_headline(result: Result) -> Facts:
    """In percent, as players give it. It is no chance, so it has no odds."""
    as_a_chance = _headline(replace(result, kind="probability"))
    figure, *_, certainty = as_a_chance.facts
    return replace(as_a_chance, facts=[figure, "equity", certainty])


def _evidence(result: Result, row: Row) -> str:
    """What a figure rests on: `2,688 of 19,600 flops = 24/175`, or a sample."""
    if row.fraction is None:
        sample = counted(row.samples or 0, "random deal")
        return f"95% interval {interval_text(result, row)}, from {sample}{_seed(result)}"
    parts = []
    if row.count is not None and row.total and _has_count(result, row):
        parts.append(f"{row.count:,} of {_total_text(result, row)}")
    if row.fraction.denominator > 1:
        parts.append(f"= {figures.fraction(row.fraction)}")
    return " ".join(parts)


def _total_text(result: Result, row: Row) -> str:
    return counted(row.total or 0, result.unit.removesuffix("s"), result.unit)


def _has_count(result: Result, row: Row) -> bool:
    return result.kind != "mean" and row.total is not None and row.total < _LARGEST_SHOWN_TOTAL


def _seed(result: Result) -> str:
    return "" if result.seed is None else f" (seed {result.seed})"


def _estimate_line(result: Result) -> Lines:
    sizes = [rows[0].samples or 0 for rows in result.groups()]
    deals = counted(max(sizes), "random deal")
    if min(sizes) != max(sizes):
        deals = f"{min(sizes):,} to {deals}"
    return Lines([f"Each figure is an estimate from {deals}{_seed(result)}."])


def _tables(result: Result, found: list[Axis]) -> list[Block]:
    if len(found) == 1:
        if squares := hand_grid(result, found[0]):
            return [_grid(result, found[0], squares)]
        return _listing(result, found, result.rows)
    if len(found) == 2:
        return _two_way(result, found[0], found[1], result.rows)
    *outer, first, second = found
    blocks: list[Block] = []
    for heading, rows in groupby(result.rows, lambda row: _section(outer, row)):
        blocks.append(Lines([heading], "lead"))
        blocks += _two_way(result, first, second, list(rows))
    return blocks


def _section(outer: Sequence[Axis], row: Row) -> str:
    """The heading of one of several tables: `land 24, 6 players`."""
    players = counted(row.players or 0, "player")
    parts = (players if a.field == "players" else f"{a.title} {a.label(row)}" for a in outer)
    return ", ".join(parts)


def label_columns(found: Sequence[Axis], rows: Sequence[Row]) -> list[Column]:
    """The columns that say which row is which."""
    return [_labels(axis, [axis.label(row) for row in rows]) for axis in found]


def _labels(axis: Axis, labels: Sequence[str]) -> Column:
    return Column(_heading(axis), labels, words=axis.clause.type != "number")


def _heading(axis: Axis) -> str:
    """The clause as written, unless that would make its column much wider."""
    if len(axis.title) <= max(_LONGEST_HEADING, *map(len, axis.labels)):
        return axis.title
    return "key" if axis.field == "by" else axis.field


def _listing(result: Result, found: Sequence[Axis], rows: Sequence[Row]) -> list[Block]:
    """A table with a line for each row, and a footer."""
    of_numbers = len(found) == 1 and rows[0].number is not None
    has_counts = len({row.total for row in rows}) == 1 and _has_count(result, rows[0])

    columns = label_columns(found, rows)
    columns.append(Column(_figure_name(result), [figure_text(result, row) for row in rows]))
    if of_numbers:
        columns.append(Column("or more", [figures.percent(p) for p in _or_more(rows)]))
    if not result.exact:
        columns.append(Column("95% interval", [interval_text(result, r) for r in rows], words=True))
    columns += _count_columns(result, rows, has_counts)
    if result.kind != "mean":
        columns += _odds_columns(result, rows)
    renamed = [axis for axis in found if _heading(axis) != axis.title]
    caption = "; ".join(f"{_heading(axis)}: {axis.title}" for axis in renamed)

    footer = []
    if of_numbers:
        footer.append(_mean_text(mean_of(rows)))
    if result.exact and has_counts:
        total = _total_text(result, rows[0])
        footer.append(f"each out of {total}" if result.kind == "probability" else f"{total} in all")
    if result.exact:
        footer.append("exact")
    table = Table(columns, caption, _bars(rows))
    return [table, Facts(footer)] if footer else [table]


def _figure_name(result: Result) -> str:
    if not result.exact:
        return "estimate"
    return "mean" if result.kind == "mean" else "chance"


def _bars(rows: Sequence[Row]) -> list[float]:
    """Each figure as a share of the largest. A negative mean has no length, so then none has."""
    sizes = [row.decimal for row in rows]
    largest = max(sizes)
    if largest <= 0 or min(sizes) < 0:
        return []
    return [size / largest for size in sizes]


def _count_columns(result: Result, rows: Sequence[Row], has_counts: bool) -> list[Column]:
    """The counts and fractions that are short enough for a table."""
    columns = []
    if has_counts:
        heading = "count" if " " in result.unit else result.unit
        columns.append(Column(heading, [f"{row.count:,}" for row in rows], spare=1))
    fractions = [str(row.fraction) for row in rows]
    if result.exact and max(map(len, fractions)) <= _LONGEST_CELL:
        # Beside the counts, the fractions say little that is new, and so go sooner.
        columns.append(Column("fraction", fractions, spare=3 if has_counts else 1))
    return columns


def _odds_columns(result: Result, rows: Sequence[Row]) -> list[Column]:
    one_in, against = [], []
    for row in rows:
        if _is_bound(result, row):
            one_in.append("")
            against.append("")
        else:
            one_in.append(figures.inverse(row.figure) if row.figure else "never")
            against.append(figures.odds(row.figure, against=""))
    return [Column("1 in", one_in, spare=2), Column("odds against", against, spare=4)]


def _or_more(rows: Sequence[Row]) -> list[Fraction | float]:
    """The chance of each value or a greater one, for the rows of one distribution."""
    tails = list(accumulate(Fraction(row.figure) for row in reversed(rows)))
    # An estimate's figures may not add up to exactly 1.
    return [tail / tails[-1] for tail in reversed(tails)]


def _mean_text(mean: Fraction | float) -> str:
    if isinstance(mean, float):
        return f"mean about {figures.number(mean)}"
    exactly = f" = {figures.fraction(mean)}" if mean.denominator > 1 else ""
    return f"mean {figures.number(mean)}{exactly}"


def _caption(result: Result, rows: Sequence[Row], key: str) -> str:
    what = "Mean" if result.kind == "mean" else "Chance in percent"
    if result.exact:
        return f"{what}, exact; {key}."
    margin = max(max((r.high or 0) - r.decimal, r.decimal - (r.low or 0)) for r in rows)
    if result.kind != "mean":
        margin *= 100
    within = figures.number(margin, 2)
    return f"{what}, estimated, each within {within} (95% interval); {key}."


def _grid(result: Result, axis: Axis, squares: dict[str, Square]) -> Table:
    cells = {squares[axis.label(row)]: cell_text(result, row) for row in result.rows}
    ranks = result.ranks[::-1]
    caption = _caption(result, result.rows, f"{axis.title} has {grid_key(axis)}")
    return _crossed(cells, ranks, ranks, caption)


def _crossed(
    cells: dict[Square, str], sides: Sequence[str], tops: Sequence[str], caption: str
) -> Table:
    """A table with these labels down the side and along the top. A missing cell is blank."""
    columns = [Column(top, [cells.get(Square(side, top), "") for side in sides]) for top in tops]
    return Table([Column("", sides, words=True), *columns], caption)


def _two_way(result: Result, first: Axis, second: Axis, rows: Sequence[Row]) -> list[Block]:
    """A distribution of numbers also gets its means, and a second table of "or more"."""
    if len(first.labels) * len(second.labels) > max(_MOST_EMPTY_CELLS, 4 * len(rows)):
        return _listing(result, [first, second], rows)  # A table would be mostly blank.
    top, side = first, second
    if first.field != "players" and _across(second) < _across(first):
        top, side = second, first
    squares = [Square(side.label(row), top.label(row)) for row in rows]
    chances = dict(zip(squares, (cell_text(result, row) for row in rows), strict=True))
    caption = _caption(result, rows, f"{side.title} down the side, {top.title} along the top")
    if rows[0].number is None:
        return [_crossed(chances, side.labels, top.labels, caption)]

    # The numbers are the second axis, and each label of the first has a distribution of them.
    runs = {label: list(run) for label, run in groupby(rows, first.label)}
    means = {label: figures.number(mean_of(run), 3) for label, run in runs.items()}
    if side is second:
        chances |= {Square("mean", label): mean for label, mean in means.items()}
        with_means = _crossed(chances, [*side.labels, "mean"], top.labels, caption)
    else:
        chances |= {Square(label, "mean"): mean for label, mean in means.items()}
        with_means = _crossed(chances, side.labels, [*top.labels, "mean"], caption)
    tails = [figures.percent(p, 2, "") for run in runs.values() for p in _or_more(run)]
    or_more = dict(zip(squares, tails, strict=True))
    caption = "That number or more, in percent:"
    return [with_means, _crossed(or_more, side.labels, top.labels, caption)]


def _across(axis: Axis) -> int:
    """Roughly the width of a table with this axis along the top."""
    return sum(max(len(label), len("99.99")) + 2 for label in axis.labels)
