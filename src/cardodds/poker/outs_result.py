"""The result of `outs`, and how it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardodds.poker.equity_result import brief
from cardodds.poker.runouts import Standing
from cardodds.prose import counted
from cardodds.render import figures
from cardodds.render.blocks import Block, Column, Facts, Lines, Table
from cardodds.render.data import figure_data
from cardodds.render.printable import Printable

_HEADINGS = {
    "turn": "turn",
    "river": "river",
    "by_river": "by the river",
    "runner_runner": "runner-runner",
}
_VERBS = {
    Standing.AHEAD: "is already ahead of",
    Standing.TIED: "ties with",
    Standing.BEHIND: "is behind",
}


@dataclass(frozen=True)
class Way:
    """One thing that a hand can become, and the next cards that make it so.

    `turn` is the chance on the turn, and `river` that on the river when the turn was no out.
    `by_river` is the chance of ending so, and `runner_runner` the part of it that needs both
    cards. A chance that does not apply is None.
    """

    makes: str
    cards: tuple[str, ...]
    turn: Fraction | None
    river: Fraction | None
    by_river: Fraction
    runner_runner: Fraction | None


@dataclass(frozen=True, repr=False)
class Outs(Printable):
    """`ways` has the outs by what they make, and `total` all of them together. `others` are worth
    knowing but are no outs: a better category from the board alone, a tie, a lost lead.

    Against a range, `standing` is the likeliest one, `ahead_now` the chance of being ahead, and
    `ahead_after` that chance after each next card. `question` asks for `total.by_river`.
    """

    game: str
    hand: tuple[str, ...]
    board: tuple[str, ...]
    against: tuple[tuple[str, ...], ...]
    now: str
    standing: str | None
    unseen: int
    ways: Sequence[Way]
    total: Way
    others: Sequence[Way]
    question: str
    reading: tuple[str, ...]
    ahead_now: Fraction | None = None
    ahead_after: Mapping[str, Fraction] | None = None

    @property
    def cards(self) -> tuple[str, ...]:
        """Every out."""
        return self.total.cards

    def to_dict(self) -> dict[str, Any]:
        data = {
            "question": self.question,
            "game": self.game,
            "exact": True,
            "hand": list(self.hand),
            "board": list(self.board),
            "against": [list(hand) for hand in self.against],
            "now": self.now,
            "standing": self.standing,
            "unseen": self.unseen,
            "outs": list(self.cards),
            "rows": [_way_data(way) for way in (*self.ways, self.total, *self.others)],
            "reading": list(self.reading),
        }
        if self.ahead_after is None:
            return data
        after = [
            {"card": card, **figure_data("ahead", chance)}
            for card, chance in self.ahead_after.items()
        ]
        return data | figure_data("ahead_now", self.ahead_now) | {"ahead_after": after}

    def blocks(self) -> list[Block]:
        ways = [*self.ways, self.total, *self.others]
        columns = [
            Column("makes", [_words(way.makes) for way in ways], words=True),
            Column("cards", [str(len(way.cards)) for way in ways]),
        ]
        one_card_to_come = self.total.runner_runner is None
        for name in ["river"] if one_card_to_come else _HEADINGS:
            columns.append(Column(_HEADINGS[name], [_cell(getattr(way, name)) for way in ways]))
        listed = (way for way in (*self.ways, *self.others) if way.cards)
        return [
            Facts(self._headline(), [self._position()], lead=True),
            Table(columns),
            Lines([f"{_words(way.makes)}: {self._cards(way)}" for way in listed]),
            Lines(self.reading, "aside"),
        ]

    def _cards(self, way: Way) -> str:
        if self.ahead_after is None or way in self.others:
            return " ".join(way.cards)
        return ", ".join(f"{card} {figures.percent(self.ahead_after[card])}" for card in way.cards)

    def _headline(self) -> list[str]:
        chance = self.total.by_river
        outs = f"{counted(len(self.cards), 'out')} of {self.unseen} cards"
        return [outs, f"{figures.percent(chance)} by the river", figures.one_in(chance), "exact"]

    def _position(self) -> str:
        text = f"{' '.join(self.hand)} on {' '.join(self.board)} has {self.now}"
        if self.standing is None:
            return text
        others = " and ".join(brief(" ".join(hand)) for hand in self.against)
        if self.ahead_now is not None:
            return f"{text}, and is ahead of {others} {figures.percent(self.ahead_now)} of the time"
        return f"{text}, and {_VERBS[Standing(self.standing)]} {others}"


def _cell(chance: Fraction | None) -> str:
    return "-" if chance is None else figures.percent(chance)


def _words(name: str) -> str:
    return name.replace("_", " ")


def _way_data(way: Way) -> dict[str, Any]:
    data: dict[str, Any] = {"makes": way.makes, "count": len(way.cards), "cards": list(way.cards)}
    for name in _HEADINGS:
        data |= figure_data(name, getattr(way, name))
    return data
