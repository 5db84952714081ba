"""A hand whose chips balance, in the same form whatever site wrote it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from cardodds.logs.betting.money import ZERO
from cardodds.logs.readers.records import BIG_O, poker_game

BOARD_SIZE = 5
_HI_LO = re.compile(r"(?i)hi(?:gh)?[-/ ]?lo|\bH/L\b|LO-?8\b|O/8|8 or better")


def is_hi_lo(title: str) -> bool:
    """Whether the pot is split. Big O is, unless that is only what a tournament is called.

    >>> is_hi_lo("Omaha H/L"), is_hi_lo("Big O Pot Limit"), is_hi_lo("The Big O $5 Omaha")
    (True, True, False)
    """
    is_big_o = bool(BIG_O.search(title)) and poker_game(title) == "omaha5"
    return is_big_o or bool(_HI_LO.search(title))


class Pot(NamedTuple):
    """What a pot pays after its rake, and who can win it."""

    amount: Fraction
    players: frozenset[str]


@dataclass(frozen=True)
class Showdown:
    """Two or more players were still in after the last betting action.

    pots: the main pot first.
    board_seen: how many of the board's cards were out at that action.
    cards: the hands that are known, by player.
    folded: the other hands' cards, if the format always logs them.
    obstacle: why the log does not let the rest of the hand be taken as a pure deal.
    """

    game: str
    hi_lo: bool
    pots: list[Pot]
    board: str
    board_seen: int
    run_again: bool
    cards: dict[str, str]
    folded: str
    obstacle: str | None


@dataclass(slots=True)
class Hand:
    """stakes: what each player who was dealt in paid, less any uncalled bet.
    takes: what each took from the pots; None if the log leaves that to the cards.
    side_deals: what each gained by cashing out or by insurance.
    showdown: given only where the cards matter: some were to come, or `takes` is None.
    """

    unit: str
    big_blind: Decimal
    hero: str | None
    stakes: dict[str, Decimal]
    takes: dict[str, Decimal] | None
    side_deals: dict[str, Decimal]
    showdown: Showdown | None

    def net(self, player: str, take: Decimal) -> Decimal:
        return take - self.stakes[player] + self.side_deals.get(player, ZERO)
