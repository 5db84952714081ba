"""The figures of a study: for one hand, and for any group of hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from cardodds.poker.shares import Figure
from cardodds.render.data import figure_data


@dataclass(frozen=True)
class Combo:
    """One hand of a range. Only the first range's hands have kinds, and only on a board.

    `equity` is None with no opponent, and for a hand that no hand of an opponent can meet.
    """

    hand: str
    square: str
    weight: Fraction
    equity: Figure | None
    made: str | None = None
    draws: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "hand": self.hand,
            "square": self.square,
            **figure_data("weight", self.weight),
            **figure_data("equity", self.equity),
            "made": self.made,
            "draws": list(self.draws),
        }


@dataclass(frozen=True)
class Group:
    """Some hands, and their total weight.

    For a kind and for the kept hands, `share` is their part of the range's weight. For a range and
    for a square, it is the weight over the number of hands that are possible there. With no board,
    a kind has only a share: how often it is flopped.
    """

    name: str
    hands: int | None
    weight: Fraction | None
    share: Fraction
    equity: Figure | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "hands": self.hands,
            **figure_data("weight", self.weight),
            **figure_data("share", self.share),
            **figure_data("equity", self.equity),
        }


class Step(NamedTuple):
    """On an equity curve, the best `share` of the range has this `equity` or more."""

    share: float
    equity: float


@dataclass(frozen=True)
class Range:
    """One range: in all, and hand by hand. An estimated equity has a 95% `interval`."""

    whole: Group
    combos: Sequence[Combo]
    interval: tuple[float, float] | None = None

    def curve(self) -> list[Step]:
        """A step for each different equity, from the best to the worst. It is for drawing."""
        weights: dict[float, float] = {}
        for combo in self.combos:
            if combo.equity is not None:
                equity = float(combo.equity)
                weights[equity] = weights.get(equity, 0) + float(combo.weight)
        total = sum(weights.values())
        steps = []
        so_far = 0.0
        for equity in sorted(weights, reverse=True):
            so_far += weights[equity]
            steps.append(Step(min(so_far / total, 1.0), equity))
        return steps

    def to_dict(self) -> dict[str, Any]:
        data = self.whole.to_dict()
        if self.interval:
            data["equity_low"], data["equity_high"] = self.interval
        data["combos"] = [combo.to_dict() for combo in self.combos]
        data["curve"] = [step._asdict() for step in self.curve()]
        return data


@dataclass(frozen=True, repr=False)
class Study:
    """All that is found. The first of `ranges` is the one that the other fields describe.

    squares: those of the grid that hold any of its hands.
    next_cards: its equity after each card that can come next.
    kept, kept_text: the hands that passed `keep`, if it was given, and the same as a range.
    grid: the name of every square of the grid, row by row.
    """

    game: str
    board: tuple[str, ...]
    ranges: Sequence[Range]
    made: Sequence[Group]
    draws: Sequence[Group]
    squares: Sequence[Group]
    next_cards: dict[str, Figure]
    kept: Group | None
    kept_text: str | None
    grid: Sequence[Sequence[str]]
    ranks: Sequence[str]
    suits: Sequence[str]
    next_street: str | None
    reading: tuple[str, ...]
    notes: tuple[str, ...] = ()
    samples: int | None = None
    seed: int | None = None

    @property
    def exact(self) -> bool:
        return self.samples is None

    @property
    def equity(self) -> Figure | None:
        """The first range's, if it has an opponent."""
        return self.ranges[0].whole.equity

    @property
    def kinds(self) -> dict[str, Group]:
        """Each made hand and draw, by its name."""
        return {kind.name: kind for kind in [*self.made, *self.draws]}
