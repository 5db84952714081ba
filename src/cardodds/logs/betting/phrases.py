"""What follows a player's name in a text history, and the move that it stands for."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from cardodds.logs.betting.money import AMOUNT, ZERO, amount
from cardodds.logs.betting.table import Table

Play = Callable[[Table, str, Decimal], None]


class Phrase(NamedTuple):
    """The groups of `pattern` are amounts, which add up."""

    pattern: re.Pattern[str]
    play: Play


@dataclass(frozen=True, slots=True)
class Move:
    play: Play
    amount: Decimal
    all_in: bool


def phrases(*table: tuple[str, Play]) -> tuple[Phrase, ...]:
    """In a pattern, `$` is an amount that counts and `~` is one that does not."""
    unused = AMOUNT.replace(r"(\d", r"(?:\d", 1)
    return tuple(
        Phrase(re.compile(text.replace("~", unused).replace("$", AMOUNT), re.IGNORECASE), play)
        for text, play in table
    )


# A time-out may be noted in brackets between a verb and its amount.
_HOW = r"(?: chip info)?(?: ?\([a-z -]+\))? *"

COMMON = phrases(
    (r"folds?\b", Table.fold),
    (r"checks?\b", Table.put),
    (r"(?:raises|completes(?: it)?|caps)(?: ~\)?)? to *$", Table.put_up_to),
    (rf"(?:calls?|bets|raises|caps|completes|(?:is |goes )?all[- ]?in){_HOW}$", Table.put),
    (r"brings?[- _]in(?: for| chip)? *$", Table.put),
    (r"(?:posts (?:the |an )?ante(?: of)?|antes?(?: chip)?) *$", Table.ante),
    (r"posts small blind $ out of position", Table.post_dead),
    (
        r"posts (?:a )?(?:dead small|missed|missing small|missed small) blind(?: of)? *$",
        Table.post_dead,
    ),
    (r"posts dead blind $ ?\+ ?$", Table.post_missed),
    (
        r"posts (?:small & big blinds|big blind \+ dead|dead(?: chip| (?:big )?blind)?) *$",
        Table.post_missed,
    ),
    (r"(?:posts (?:the |a )?|has |ante/)?small blind(?: of)? *$", Table.post_small_blind),
    (
        r"(?:posts (?:the |a )?|has )?(?:big|button) blind(?:/bring in| of)? *$",
        Table.post_big_blind,
    ),
    (r"(?:posts (?:the |a )?)?straddles?(?: of)? *$", Table.put_up_to),
    (r"posts(?: chip| a missed big blind of| a bet of)? *$", Table.put),
    (r"return uncalled portion of bet *$", Table.take_back),
    (r"discards|stands pat", Table.draw),
    (r"received (?:a )?card|card dealt to a spot", Table.sit),
    (r"cashed out (?:the hand )?for *$", Table.receive_aside),
    (
        r"(?:receives cashout|(?:gets?|receives?) [a-z -]*(?:compensation|payout)[a-z -]*) *$",
        Table.receive_aside,
    ),
    (r"pays? (?:cashout risk|premium of all-in insurance) *$", Table.pay_aside),
    (r"chooses to EV cashout|gets? an all-in insurance", Table.receive_aside),
    (r"(?:collected|gained) *$", Table.win),
    (r"(?:wins|ties for) (?:the )?(?:[a-z]+ ){0,2}pot(?: #?\d)? *(?=\()$", Table.win),
    (r"wins (?:lo |hi )?$(?: [A-Z]{3}| chips)?\)?(?:\.? *\Z| from| with)", Table.win),
)
"""The first that fits is taken. A site's own phrases come before these."""

_ALL_IN = re.compile(r"(?i)all[- ]?in\b")
_POT_NAME = re.compile(r"(?i)(?P<main>main pot)|side pot[- (#]*(?P<side>\d+)")
# Prizes and bounties are paid beside the pots, and not in the table's chips.
_PRIZE = re.compile(r"(?i)bounty|eliminating|tournament")


def read_move(text: str, known: tuple[Phrase, ...]) -> Move | None:
    for pattern, play in known:
        if found := pattern.match(text):
            if play is Table.win:
                if _PRIZE.search(text):
                    return None
                play = _winning(text)
            total = sum(map(amount, found.groups()), ZERO)
            return Move(play, total, all_in=bool(_ALL_IN.search(text)))
    return None


def _winning(text: str) -> Play:
    named = _POT_NAME.search(text)
    return partial(Table.win, pot=int(named["side"] or 0)) if named else Table.win
