"""The result of `draw`, and how it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from typing import Any

from cardodds.prose import counted
from cardodds.render import figures
from cardodds.render.blocks import Block, Column, Facts, Lines, Table
from cardodds.render.data import figure_data
from cardodds.render.printable import Printable

_SHORT = {
    "high_card": "none",
    "two_pair": "2 pair",
    "straight": "str.",
    "full_house": "full",
    "straight_flush": "str.fl.",
    "five_of_a_kind": "five",
}


@dataclass(frozen=True)
class Choice:
    """One way to discard. `value` is the chance of the target, or the mean pay, and `outcomes` has
    the chance of ending in each category."""

    keep: tuple[str, ...]
    discard: tuple[str, ...]
    value: Fraction
    outcomes: Mapping[str, Fraction]


@dataclass(frozen=True, repr=False)
class Draw(Printable):
    """The `choices`, best first. Either `target` or `pay` says what they are ranked by."""

    game: str
    hand: tuple[str, ...]
    now: str
    target: str | None
    pay: Mapping[str, Fraction]
    choices: Sequence[Choice]
    reading: tuple[str, ...]

    @property
    def best(self) -> Choice:
        return self.choices[0]

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "exact": True,
            "hand": list(self.hand),
            "now": self.now,
            "target": self.target,
            "pay": {name: str(amount) for name, amount in self.pay.items()} or None,
            "rows": [self._choice_data(choice) for choice in self.choices],
            "reading": list(self.reading),
        }

    def _choice_data(self, choice: Choice) -> dict[str, Any]:
        return {
            "keep": list(choice.keep),
            "discard": list(choice.discard),
            **figure_data("pay" if self.pay else "chance", choice.value),
            "outcomes": {name: str(chance) for name, chance in choice.outcomes.items()},
        }

    def records(self) -> list[dict[str, Any]]:
        """A flat row has columns for each outcome, in place of the mapping."""
        rows = []
        for row, choice in zip(super().records(), self.choices, strict=True):
            flat = {key: cell for key, cell in row.items() if key != "outcomes"}
            for name, chance in choice.outcomes.items():
                flat |= figure_data(name, chance)
            rows.append(flat)
        return rows

    def blocks(self) -> list[Block]:
        keep = Column("keep", [_spell(choice.keep) for choice in self.choices], words=True)
        outcomes = [self._outcome_column(name) for name in self.best.outcomes]
        return [
            self._headline(),
            Lines(self._risk()),
            self._ranking(keep),
            Table([keep, *outcomes], "How the hand ends, in percent:"),
            Lines(self.reading, "aside"),
        ]

    def _headline(self) -> Facts:
        best = self.best
        if self.pay:
            worth = f"mean pay {figures.number(best.value)}"
        else:
            worth = f"{figures.percent(best.value)} for {self.target}"
        hand = f"{' '.join(self.hand)} is {self.now}"
        if equals := sum(choice.value == best.value for choice in self.choices[1:]):
            hand += f"; {counted(equals, 'other way')} can do as well"
        return Facts([f"keep {_spell(best.keep)}", worth, "exact"], [hand], lead=True)

    def _risk(self) -> list[str]:
        """A target counts only hits, so the best way to it may break up a good hand."""
        pat = next(choice for choice in self.choices if not choice.discard)
        lower = takewhile(lambda name: not pat.outcomes[name], pat.outcomes)
        worse = sum(self.best.outcomes[name] for name in lower)
        if self.pay or not worse:
            return []
        return [
            f"This breaks up the hand: it ends in a lower category {figures.percent(worse)} of the "
            "time. --pay weighs that loss too."
        ]

    def _ranking(self, keep: Column) -> Table:
        show = figures.number if self.pay else figures.percent
        values = [choice.value for choice in self.choices]
        columns = [
            keep,
            Column("discard", [_spell(choice.discard) for choice in self.choices], words=True),
            Column("mean pay" if self.pay else "chance", [show(value) for value in values]),
            Column("fraction", [figures.fraction(value) for value in values], spare=1),
        ]
        best, worst = values[0], values[-1]
        if not 0 <= worst < best:
            return Table(columns)  # Bars cannot show a loss, and equal ones show nothing.
        return Table(columns, bars=[float(value / best) for value in values])

    def _outcome_column(self, name: str) -> Column:
        cells = [_cell(choice.outcomes[name]) for choice in self.choices]
        # In a low game no pair is the aim, and "none" would read as a miss.
        is_a_low = name == "high_card" and name != next(iter(self.best.outcomes))
        return Column("low" if is_a_low else _SHORT.get(name, name).replace("_", " "), cells)


def _spell(cards: Sequence[str]) -> str:
    return " ".join(cards) or "nothing"


def _cell(chance: Fraction) -> str:
    return figures.percent(chance, 1, "") if chance else "-"
