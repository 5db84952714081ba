"""Choose the form that suits an answer: a headline, a list, a two-way table or the hand grid."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate, groupby

from cardodds.render import figures
from cardodds.render.axes import Axis, axes, grid_key, hand_grid
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.solving.results import Result, Row, mean_of

_LONGEST_CELL = 23
_LONGEST_HEADING = 24
_LARGEST_SHOWN_TOTAL = 10**21
_MOST_EMPTY_CELLS = 2_000


def figures_of(result: Result) -> list[Block]:
    """The figures of an answer, without its reading."""
    found = axes(result)
    if not found:
        return [_headline(result)]
    return [*_tables(result, found), *([] if result.exact else [_estimate_line(result)])]


def reading_of(result: Result) -> list[Block]:
    """How the question was read, then any notes."""
    notes = [f"note: {note}" for note in result.notes]
    return [Lines(lines, "aside") for lines in (result.reading, notes) if lines]


def figure_text(result: Result, row: Row, digits: int = 4, sign: str = "%") -> str:
    """A row's chance or mean. A sample with no hits, or no misses, shows only a bound."""
    if result.kind == "mean":
        return figures.number(row.figure, max(digits, 3))
    if row.low is not None and row.high is not None and row.decimal in (0, 1):
        bound = figures.percent(row.low if row.decimal else row.high, 2, sign)
        return f"{'>' if row.decimal else '<'}{bound.lstrip('>')}"
    return figures.percent(row.figure, digits, sign)


def cell_text(result: Result, row: Row) -> str:
    """The short form for a table whose caption says that it is in percent."""
    return figure_text(result, row, 2, "")


def interval_text(result: Result, row: Row) -> str:
    if row.low is None or row.high is None:
        return ""
    show = figures.number if result.kind == "mean" else figures.percent
    return f"{show(row.low)} to {show(row.high)}"


def _headline(result: Result) -> Lines:
    row = result.rows[0]
    first = [figure_text(result, row)]
    if not result.exact and first[0][0] not in "<>":
        first[0] = f"about {first[0]}"
    if result.kind == "mean":
        first[0] = f"mean {first[0]}"
    elif result.exact or 0 < row.decimal < 1:
        first += [figures.one_in(row.figure), figures.odds(row.figure)]
    first.append("exact" if result.exact else "estimate")
    lines = ["   ".join(filter(None, first)), _evidence(result, row)]
    return Lines([line for line in lines if line], "lead")


def _evidence(result: Result, row: Row) -> str:
    if row.fraction is None:
        sample = figures.counted(row.samples or 0, "random deals")
        return f"95% interval {interval_text(result, row)}, from {sample}{_seed(result)}"
    reduced = figures.fraction(row.fraction) if row.fraction.denominator > 1 else ""
    if row.count is None or not row.total or not _has_count(result, row):
        return reduced and f"= {reduced}"
    count = f"{row.count:,} of {figures.counted(row.total, result.unit)}"
    return f"{count} = {reduced}" if reduced else count


def _has_count(result: Result, row: Row) -> bool:
    return result.kind != "mean" and row.total is not None and row.total < _LARGEST_SHOWN_TOTAL


def _seed(result: Result) -> str:
    return "" if result.seed is None else f" (seed {result.seed})"


def _estimate_line(result: Result) -> Lines:
    sizes = [rows[0].samples or 0 for rows in result.groups()]
    deals = figures.counted(max(sizes), "random deals")
    if min(sizes) != max(sizes):
        deals = f"{min(sizes):,} to {deals}"
    return Lines([f"Each figure is an estimate from {deals}{_seed(result)}."])


def _tables(result: Result, found: list[Axis]) -> list[Block]:
    if len(found) == 1:
        places = hand_grid(result, found[0])
        return [_grid(result, found[0], places)] if places else _listing(result, found, result.rows)
    if len(found) == 2:
        return _two_way(result, found[0], found[1], result.rows)
    blocks: list[Block] = []
    for size, rows in groupby(result.rows, lambda row: row.players):
        blocks.append(Lines([figures.counted(size or 0, "players")], "lead"))
        blocks += _two_way(result, found[1], found[2], list(rows))
    return blocks


def label_columns(found: Sequence[Axis], rows: Sequence[Row]) -> list[Column]:
    """The columns that say which row is which."""
    return [_labels(axis, [axis.label(row) for row in rows]) for axis in found]


def _labels(axis: Axis, labels: Sequence[str]) -> Column:
    return Column(_heading(axis), labels, words=axis.clause.type != "number")


def _heading(axis: Axis) -> str:
    short = len(axis.title) <= max(_LONGEST_HEADING, *map(len, axis.labels))
    return axis.title if short else {"by": "key"}.get(axis.field, axis.field)


def _listing(result: Result, found: Sequence[Axis], rows: Sequence[Row]) -> list[Block]:
    name = "mean" if result.kind == "mean" else "chance"
    shown = [figure_text(result, row) for row in rows]
    columns = [*label_columns(found, rows), Column(name if result.exact else "estimate", shown)]
    one_run = len(found) == 1 and rows[0].number is not None
    if one_run:
        columns.append(Column("or more", [figures.percent(p) for p in _or_more(rows)]))
    if not result.exact:
        columns.append(Column("95% interval", [interval_text(result, r) for r in rows], words=True))
    counts, total = _count_columns(result, rows)
    columns += counts
    if result.kind != "mean":
        columns += _odds_columns(result, rows)
    largest = max(row.decimal for row in rows)
    drawable = largest > 0 and min(row.decimal for row in rows) >= 0
    bars = [row.decimal / largest for row in rows] if drawable else []
    named = [f"{_heading(a)}: {a.title}" for a in found if _heading(a) != a.title]
    footer = [_mean_text(mean_of(rows))] if one_run else []
    if result.exact:
        footer.append(f"{total}   exact".lstrip())
    return [Table(columns, "; ".join(named), bars), Lines(["   ".join(footer)] if footer else [])]


def _count_columns(result: Result, rows: Sequence[Row]) -> tuple[list[Column], str]:
    """The counts and fractions that are short enough for a table, and what the counts are of."""
    columns, total = [], ""
    if len({row.total for row in rows}) == 1 and _has_count(result, rows[0]):
        heading = "count" if " " in result.unit else result.unit
        columns.append(Column(heading, [f"{row.count:,}" for row in rows], spare=1))
        total = f"{figures.counted(rows[0].total or 0, result.unit)} in all"
        if result.kind == "probability":
            total = f"each out of {figures.counted(rows[0].total or 0, result.unit)}"
    fractions = [str(row.fraction) for row in rows]
    if result.exact and max(map(len, fractions)) <= _LONGEST_CELL:
        columns.append(Column("fraction", fractions, spare=3 if columns else 1))
    return columns, total


def _odds_columns(result: Result, rows: Sequence[Row]) -> list[Column]:
    def cells(show: Callable[[Fraction | float], str]) -> list[str]:
        known = (result.exact or 0 < row.decimal < 1 for row in rows)
        return [show(row.figure) if sure else "" for row, sure in zip(rows, known, strict=True)]

    return [
        Column("1 in", cells(lambda p: figures.inverse(p) if p else "never"), spare=2),
        Column("odds against", cells(lambda p: figures.odds(p, against="")), spare=4),
    ]


def _or_more(rows: Sequence[Row]) -> list[Fraction | float]:
    """The chance of each value or a greater one, for the rows of one distribution."""
    tails = list(accumulate(Fraction(row.figure) for row in reversed(rows)))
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
    within = figures.number(margin * (1 if result.kind == "mean" else 100), 2)
    return f"{what}, estimated, each within {within} (95% interval); {key}."


def _grid(result: Result, axis: Axis, places: dict[str, tuple[str, str]]) -> Table:
    cells = {places[axis.label(row)]: cell_text(result, row) for row in result.rows}
    ranks = result.ranks[::-1]
    columns = [Column(top, [cells.get((side, top), "") for side in ranks]) for top in ranks]
    caption = _caption(result, result.rows, f"{axis.title} has {grid_key(axis)}")
    return Table([Column("", ranks, words=True), *columns], caption)


def _two_way(result: Result, first: Axis, second: Axis, rows: Sequence[Row]) -> list[Block]:
    if len(first.labels) * len(second.labels) > max(_MOST_EMPTY_CELLS, 4 * len(rows)):
        return _listing(result, [first, second], rows)
    top, side = first, second
    if first.field != "players" and _across(second) < _across(first):
        top, side = second, first

    def table(texts: Sequence[str], caption: str, means: dict[str, str]) -> Table:
        cells = {(side.label(r), top.label(r)): text for r, text in zip(rows, texts, strict=True)}
        sides, tops = list(side.labels), list(top.labels)
        if means:
            (sides if side is second else tops).append("mean")
            cells |= {("mean", k) if side is second else (k, "mean"): m for k, m in means.items()}
        columns = [Column(t, [cells.get((s, t), "") for s in sides]) for t in tops]
        return Table([Column("", sides, words=True), *columns], caption)

    chances = [cell_text(result, row) for row in rows]
    caption = _caption(result, rows, f"{side.title} down the side, {top.title} along the top")
    if rows[0].number is None:
        return [table(chances, caption, {})]
    runs = {label: list(run) for label, run in groupby(rows, first.label)}
    means = {label: figures.number(mean_of(run), 3) for label, run in runs.items()}
    tails = [figures.percent(p, 2, "") for run in runs.values() for p in _or_more(run)]
    return [table(chances, caption, means), table(tails, "That number or more, in percent:", {})]


def _across(axis: Axis) -> int:
    """Roughly the width of a table with this axis along the top."""
    return sum(max(len(label), len("99.99")) + 2 for label in axis.labels)
