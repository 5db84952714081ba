"""The result of `equity`, and how it is shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from cardodds.cards.ranges import RANDOM
from cardodds.cards.ranges.hands import Extent
from cardodds.poker.pot import PotOdds
from cardodds.poker.shares import FIGURES, HALVES, Seat
from cardodds.prose import counted
from cardodds.render import figures
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.render.data import figure_data
from cardodds.render.printable import Printable

_LONGEST_HAND = 28
_HEADINGS = {name: name for name in FIGURES}
_SPLIT_HEADINGS = {"win": "scoop", "tie": "part", "high": "high", "low": "low", "equity": "equity"}


@dataclass(frozen=True, repr=False)
class Equity(Printable):
    """A `Seat` for each seat of each table size. `question` puts the same to `ask`.

    `ranges` has the hands and total weight of each seat that has a range, by the seat's number.
    """

    seats: Sequence[Seat]
    game: str
    exact: bool
    board: tuple[str, ...]
    question: str
    reading: tuple[str, ...]
    notes: tuple[str, ...] = ()
    samples: int | None = None
    seed: int | None = None
    ranges: Mapping[int, Extent] = field(default_factory=dict)
    pot_odds: PotOdds | None = None

    @property
    def _figures(self) -> tuple[str, ...]:
        return FIGURES if self.seats[0].high is None else (*FIGURES, *HALVES)

    def to_dict(self) -> dict[str, Any]:
        data = {
            "question": self.question,
            "game": self.game,
            "exact": self.exact,
            "board": list(self.board),
            "rows": [self._seat_data(seat) for seat in self.seats],
            "reading": list(self.reading),
            "notes": list(self.notes),
        }
        if self.ranges:
            data["ranges"] = [
                {"seat": seat, "hands": extent.hands, **figure_data("weight", extent.weight)}
                for seat, extent in self.ranges.items()
            ]
        return data if self.exact else data | {"seed": self.seed}

    def _seat_data(self, seat: Seat) -> dict[str, Any]:
        data: dict[str, Any] = {"players": seat.players, "seat": seat.seat, "hand": seat.hand}
        for name in self._figures:
            data |= figure_data(name, getattr(seat, name))
            if name in seat.intervals:
                data[f"{name}_low"], data[f"{name}_high"] = seat.intervals[name]
        if self.pot_odds:
            is_caller = seat.seat == 1
            data |= figure_data("needed", self.pot_odds.needed if is_caller else None)
            data |= figure_data("gain", self.pot_odds.gain(seat.equity) if is_caller else None)
        return data if self.exact else data | {"samples": self.samples}

    def blocks(self) -> list[Block]:
        # Random seats side by side share a row.
        runs = [list(run) for _, run in groupby(self.seats, _row_of)]
        seats = [run[0] for run in runs]
        columns = []
        if seats[0].players != seats[-1].players:
            sizes = [str(seat.players) if seat.seat == 1 else "" for seat in seats]
            columns.append(Column("players", sizes))
        columns.append(Column("seat", [_numbers(run) for run in runs], words=True))
        columns.append(Column("hand", [_hands(run) for run in runs], words=True))
        headings = _HEADINGS if seats[0].high is None else _SPLIT_HEADINGS
        for name, heading in headings.items():
            columns.append(Column(heading, [_cell(seat, name) for seat in seats]))
        if not self.exact:
            intervals = [_equity_interval(seat) for seat in seats]
            columns.append(Column("equity's 95% interval", intervals, words=True))
        notes = [f"note: {note}" for note in self.notes]
        return [
            Table(columns, bars=[float(seat.equity) for seat in seats]),
            Lines([*self._calls(), self._footer()]),
            Lines([*self.reading, *notes], "aside"),
        ]

    def _calls(self) -> Iterator[str]:
        if not (odds := self.pot_odds):
            return
        price = f"To call {figures.number(odds.call)} into a pot of {figures.number(odds.pot)}"
        yield f"{price}, seat 1 needs {figures.percent(odds.needed)} equity."
        callers = [seat for seat in self.seats if seat.seat == 1]
        for seat in callers:
            gain = odds.gain(seat.equity)
            subject = f"With {seat.players} players, the call" if callers[1:] else "The call"
            verb, amount = ("loses", -gain) if gain < 0 else ("wins", gain)
            line = f"{subject} {verb} {figures.number(amount)} on average"
            if not self.exact:
                low, high = map(figures.number, odds.gain_interval(seat))
                line += f" (its gain's 95% interval is {low} to {high})"
            yield f"{line}."

    def _footer(self) -> str:
        if self.exact:
            return "exact"
        deals = counted(self.samples or 0, "random deal")
        return f"Each figure is an estimate from {deals} (seed {self.seed})."


def _row_of(seat: Seat) -> tuple[int, int | None]:
    number = None if seat.hand == RANDOM else seat.seat
    return seat.players, number


def _numbers(run: Sequence[Seat]) -> str:
    if len(run) == 1:
        return str(run[0].seat)
    return f"{run[0].seat}-{run[-1].seat}"


def _hands(run: Sequence[Seat]) -> str:
    hand = brief(run[0].hand)
    return hand if len(run) == 1 else f"{hand}, each"


def brief(hand: str) -> str:
    """A range's label, cut short between two of its terms."""
    if len(hand) <= _LONGEST_HAND:
        return hand
    whole_terms, _, _ = hand[:_LONGEST_HAND].rpartition(" ")
    return f"{whole_terms or hand[:_LONGEST_HAND]} ..."


def _equity_interval(seat: Seat) -> str:
    low, high = seat.intervals["equity"]
    return f"{figures.percent(low)} to {figures.percent(high)}"


def _cell(seat: Seat, name: str) -> str:
    figure = getattr(seat, name)
    if figure is None:
        return "-"
    if name not in seat.intervals or figure not in (0, 1):
        return figures.percent(figure)
    # A sample cannot show that something never happens, or always does.
    low, high = seat.intervals[name]
    sign, bound = (">", low) if figure else ("<", high)
    return sign + figures.percent(bound, 2).lstrip(">")
