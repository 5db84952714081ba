"""A player's results: each all-in, and the totals in each unit."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from cardodds.allins.chance import Gamble, Tails, tails
from cardodds.allins.pricing import Price

FAVOURITE, COIN_FLIP, UNDERDOG = KINDS = ("favourite", "coin flip", "underdog")
FLIP_MARGIN = Fraction(1, 10)
"""A coin flip has an equity no further than this from a half."""

_STREETS = {0: "preflop", 3: "flop", 4: "turn"}


@dataclass(frozen=True)
class AllIn:
    """A hand that was adjusted. `take` is what the player got from the pots."""

    id: str
    time: str | None
    file: str
    line: int
    unit: str
    stake: Decimal
    take: Decimal
    price: Price
    board_seen: int
    run_again: bool

    @property
    def street(self) -> str:
        return _STREETS[self.board_seen]

    @property
    def net(self) -> Decimal:
        return self.take - self.stake

    @cached_property
    def expected(self) -> Fraction:
        """The mean net."""
        return self.price.mean - Fraction(self.stake)

    @cached_property
    def luck(self) -> Fraction:
        return Fraction(self.net) - self.expected

    @cached_property
    def equity(self) -> Fraction:
        """The mean share of what the player could win."""
        return self.price.mean / (self.price.at_stake or 1)

    @property
    def share_won(self) -> Fraction:
        return Fraction(self.take) / (self.price.at_stake or 1)

    @cached_property
    def kind(self) -> str:
        if abs(self.equity - Fraction(1, 2)) <= FLIP_MARGIN:
            return COIN_FLIP
        return FAVOURITE if self.equity > Fraction(1, 2) else UNDERDOG

    def gamble(self) -> Gamble:
        runouts, came = self.price.runouts, Fraction(self.take)
        if not self.run_again and came not in runouts:
            # An odd chip must not make a split pot count as better or worse than itself.
            came = min(runouts, key=lambda take: abs(take - Fraction(self.take)))
        return Gamble(runouts, came)

    def gamble_of_leader(self) -> Gamble:
        """The share of the pots for the side that was ahead: the player, or else the others."""
        runouts, came = self.gamble()
        is_ahead = self.equity > Fraction(1, len(self.price.hands))

        def share(take: Fraction) -> Fraction:
            own = take / (self.price.at_stake or 1)
            return own if is_ahead else 1 - own

        return Gamble({share(take): count for take, count in runouts.items()}, share(came))


class Played(NamedTuple):
    """Any hand that the player was dealt into. `big_blind` is 0 if the hand has none."""

    net: Decimal
    big_blind: Decimal
    all_in: AllIn | None

    @property
    def luck(self) -> float:
        return float(self.all_in.luck) if self.all_in else 0.0


class Kind(NamedTuple):
    """A split pot counts as the part of it that was won."""

    kind: str
    all_ins: int
    pots_expected: float
    pots_won: float


class Leaders(NamedTuple):
    """How the side that was ahead fared, whoever that was. Every all-in counts as one pot.

    A dealer who helps underdogs gives a player as much as it takes, so only this can show one.
    """

    pots_expected: float
    pots_won: float
    chance_this_low: float


@dataclass(frozen=True)
class Group:
    """The hands in one currency, or in tournament chips, in the order played."""

    unit: str
    played: list[Played]
    not_adjusted: Counter[str]

    @property
    def hands(self) -> int:
        return len(self.played)

    @cached_property
    def all_ins(self) -> list[AllIn]:
        return [each.all_in for each in self.played if each.all_in]

    @cached_property
    def net(self) -> Decimal:
        return sum((each.net for each in self.played), Decimal(0))

    @cached_property
    def luck(self) -> Fraction:
        return sum((each.luck for each in self.all_ins), Fraction(0))

    @property
    def adjusted(self) -> Fraction:
        return Fraction(self.net) - self.luck

    @cached_property
    def net_bb(self) -> float:
        return sum(float(each.net / each.big_blind) for each in self.played if each.big_blind)

    @cached_property
    def luck_bb(self) -> float:
        return sum(each.luck / float(each.big_blind) for each in self.played if each.big_blind)

    @property
    def adjusted_bb(self) -> float:
        return self.net_bb - self.luck_bb

    @cached_property
    def tails(self) -> Tails:
        return tails([each.gamble() for each in self.all_ins])

    @property
    def chance_this_low(self) -> float:
        return self.tails.this_low

    @property
    def chance_this_high(self) -> float:
        return self.tails.this_high

    @cached_property
    def leaders(self) -> Leaders:
        gambles = [each.gamble_of_leader() for each in self.all_ins]
        won = sum(float(gamble.came) for gamble in gambles)
        return Leaders(sum(gamble.mean for gamble in gambles), won, tails(gambles).this_low)

    def kinds(self) -> list[Kind]:
        rows = []
        for kind in KINDS:
            own = [each for each in self.all_ins if each.kind == kind]
            expected = sum(float(each.equity) for each in own)
            rows.append(Kind(kind, len(own), expected, sum(float(each.share_won) for each in own)))
        return rows
