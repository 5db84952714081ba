"""What a strategy holds, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

Rule = tuple[str, ...]
"""Options in order: take the first that is open. A cell that never comes up has none."""


class Option(NamedTuple):
    """`value` is the mean of the goal if this is taken, and the best is taken afterwards.

    An option that moves cards is named by them, and `keeps` the rest of their zone.
    """

    name: str
    value: Fraction
    keeps: str | None = None


@dataclass(frozen=True)
class Situation:
    """`seen` has each zone and variable that still matters. The best option is the first.

    `chance` is how often it comes up in a play, on average. Where the chart falls short of the
    best, `charted` is what the chart says.
    """

    seen: Mapping[str, str]
    chance: Fraction
    options: Sequence[Option]
    charted: Option | None = None

    @property
    def best(self) -> Option:
        return self.options[0]

    def shortfall(self, option: Option) -> Fraction:
        return abs(self.best.value - option.value)


@dataclass(frozen=True)
class Grid:
    """What to do `when` some things hold: `cells[row][column]`.

    Any `sentences` say the same in fewer words, and text shows them in its place.
    """

    when: str
    side: str
    top: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Rule]]
    sentences: Sequence[str] = ()


@dataclass(frozen=True)
class Choice:
    """One line of the play, at one table size and one cell of a table over `sizes`.

    `options` has every option's name. `situations` are the likeliest first, and there are
    `unlisted` more if they are past the limit.
    `moves_to` is the zone that takes the cards, if the options are cards. With `is_folded`, a
    situation also stands for those with suits, or cards that play alike, swapped.
    """

    line: int
    text: str
    options: Sequence[str] = field(repr=False)
    situations: Sequence[Situation] = field(repr=False)
    grids: Sequence[Grid] = field(repr=False)
    moves_to: str | None
    unlisted: int
    is_folded: bool
    players: int | None
    sizes: Mapping[str, int]

    @property
    def exceptions(self) -> list[Situation]:
        """Where the grids fall short of the best, with those that cost most in all first."""
        costs = [
            (each.chance * each.shortfall(each.charted), each)
            for each in self.situations
            if each.charted
        ]
        return [each for _, each in sorted(costs, key=lambda pair: -float(pair[0]))]
