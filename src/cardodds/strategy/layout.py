"""A choice as blocks: its chart, the exceptions, and the value of each option."""

from collections.abc import Sequence
from itertools import count

from cardodds.prose import counted, listed
from cardodds.render import figures
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.strategy.grids import spoken
from cardodds.strategy.model import Choice, Grid, Option, Rule, Situation
from cardodds.strategy.naming import NOTHING

_MOST_IN_FULL = 3
_MOST_LISTED = 24
_SOME = 10
_MOST_OPTIONS = 32
_LONGEST_FRACTION = 23
_PLACES = 4
_ELSEWHERE = "JSON and CSV have them all"
_NARROW = "To see one, name its cards with given dealt(...) is ..."


def blocks_of(choice: Choice, heading: str) -> list[Block]:
    blocks: list[Block] = [Lines([heading], "lead")]
    if choice.grids:
        blocks += [*_chart(choice), *_exceptions(choice)]
    if len(choice.situations) <= _MOST_IN_FULL:
        blocks += [_ranked(each, choice) for each in choice.situations]
    else:
        blocks.append(_listing(choice))
    notes = []
    if choice.unlisted:
        total = len(choice.situations) + choice.unlisted
        notes.append(
            f"These {total:,} situations are too many to chart. JSON and CSV have "
            f"{len(choice.situations):,} of them. {_NARROW}"
        )
    if choice.is_folded:
        notes.append("Each situation also stands for those with suits or like cards swapped.")
    return [*blocks, Lines(notes)]


def abbreviations(choice: Choice) -> dict[str, str]:
    """The shortest start of each option's name that no earlier one has: S, H, D, Sp."""
    rules = (rule for grid in choice.grids for row in grid.cells for rule in row)
    used = {name: name for rule in rules for name in rule}
    if choice.moves_to:
        return used  # Cards are not cut short.
    short: dict[str, str] = {}
    for name in (name for name in choice.options if name in used):
        starts = (name[:length].capitalize() for length in range(1, len(name) + 1))
        spare = (f"{name}{number}" for number in count(2))
        short[name] = next(s for each in (starts, spare) for s in each if s not in short.values())
    return short


def abbreviated(rule: Rule, short: dict[str, str]) -> str:
    return "/".join(short[name] for name in rule)


def key_to(choice: Choice) -> str:
    short = abbreviations(choice)
    key = ", ".join(f"{letters} {name}" for name, letters in short.items())
    rules = (rule for grid in choice.grids for row in grid.cells for rule in row)
    if example := next((rule for rule in rules if len(rule) > 1), None):
        key += f". {abbreviated(example, short)}: {spoken(example)} if that is not open"
    return f"{key}."


def _chart(choice: Choice) -> list[Block]:
    blocks: list[Block] = []
    for grid in choice.grids:
        blocks.append(_sentences(grid) if grid.sentences else _squares(grid, abbreviations(choice)))
    if not all(grid.sentences for grid in choice.grids):
        blocks.append(Lines([key_to(choice)]))
    return blocks


def _sentences(grid: Grid) -> Lines:
    lines = [f"When {grid.when}:"] if grid.when else []
    return Lines([*lines, *grid.sentences])


def _squares(grid: Grid, short: dict[str, str]) -> Table:
    columns = [Column(grid.side, grid.rows, words=True)]
    for heading, rules in zip(grid.columns, zip(*grid.cells, strict=True), strict=True):
        columns.append(Column(heading, [abbreviated(rule, short) for rule in rules], words=True))
    caption = f"When {grid.when}, by {grid.top}:" if grid.when else f"By {grid.top}:"
    return Table(columns, caption)


def _exceptions(choice: Choice) -> list[Block]:
    exceptions = choice.exceptions
    if not exceptions:
        return [Lines(["That is best in every situation that comes up."])]
    total = sum(float(each.chance) for each in choice.situations)
    share = sum(float(each.chance) for each in exceptions) / total if total else 0
    shown = exceptions[:_SOME]
    caption = f"{counted(len(exceptions), 'exception')}, in {figures.percent(share, 2)} of choices"
    if len(shown) < len(exceptions):
        caption += f". The {len(shown)} that matter most"
    charted = [(each, each.charted) for each in shown if each.charted]
    columns = [
        Column("best", [each.best.name for each in shown], words=True),
        Column("not", [option.name for _, option in charted], words=True),
        Column("gain", [figures.number(each.shortfall(option), 2) for each, option in charted]),
    ]
    seen = _seen(shown, choice)
    return [Table([*seen, *columns], f"{caption}:", naming=len(seen))]


def _seen(shown: Sequence[Situation], choice: Choice) -> list[Column]:
    """A column for each thing seen, unless it never differs, or is empty in all that are shown."""
    columns = []
    for name, first in shown[0].seen.items():
        cells = [each.seen[name] for each in shown]
        if set(cells) != {NOTHING} and any(each.seen[name] != first for each in choice.situations):
            columns.append(Column(name, cells, words=True))
    return columns


def _value(option: Option | None) -> str:
    if option is None:
        return ""
    is_small = 0 < abs(option.value) < 10 ** (1 - _PLACES)
    return figures.number(option.value, 2) if is_small else f"{float(option.value):,.{_PLACES}f}"


def _listing(choice: Choice) -> Table:
    situations = choice.situations
    shown = situations if len(situations) <= _MOST_LISTED else situations[:_SOME]
    if choice.unlisted:
        caption = "The value of the options, in some of the situations:"
    elif len(shown) < len(situations):
        caption = (
            f"The value of the options, in the likeliest of {len(situations):,} situations "
            f"({_ELSEWHERE}):"
        )
    else:
        caption = "The value of the options:"
    best = f"to {choice.moves_to}" if choice.moves_to else "best"
    columns = [Column(best, [each.best.name for each in shown], words=True)]
    if choice.moves_to:
        columns += [
            Column("value", [_value(each.best) for each in shown]),
            Column("next best", [each.options[1].name for each in shown], words=True, spare=2),
            Column("its value", [_value(each.options[1]) for each in shown], spare=3),
        ]
    else:
        by_name = [{option.name: option for option in each.options} for each in shown]
        offered = (name for name in choice.options if any(name in each for each in by_name))
        columns += [Column(name, [_value(o.get(name)) for o in by_name]) for name in offered]
    columns.append(Column("comes up", [figures.percent(s.chance, 2) for s in shown], spare=4))
    seen = _seen(shown, choice)
    return Table([*seen, *columns], caption, naming=len(seen))


def described(situation: Situation) -> str:
    return listed(f"{name} {value}" for name, value in situation.seen.items() if value != NOTHING)


def _ranked(situation: Situation, choice: Choice) -> Table:
    options = situation.options[:_MOST_OPTIONS]
    heading = f"to {choice.moves_to}" if choice.moves_to else "option"
    columns = [Column(heading, [option.name for option in options], words=True)]
    if options[0].keeps:
        columns.append(Column("keeping", [option.keeps or "" for option in options], words=True))
    columns.append(Column("value", [_value(option) for option in options]))
    fractions = [str(option.value) for option in options]
    if max(map(len, fractions)) <= _LONGEST_FRACTION:
        columns.append(Column("fraction", fractions, spare=1))
    caption = f"With {described(situation) or 'nothing seen'}, best first"
    if len(options) < len(situation.options):
        caption += f" ({len(options)} of {len(situation.options):,}; {_ELSEWHERE})"
    return Table(columns, f"{caption}:")
