"""Follow one player through the hands, pricing each all-in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np
import polars as pl

from cardodds.allins.pricing import CannotPrice, price
from cardodds.allins.results import AllIn, Group, Played
from cardodds.logs.betting.hand import BOARD_SIZE, Showdown
from cardodds.logs.betting.money import ZERO
from cardodds.logs.betting.reading import Logged
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.times import read_times

_CENT = Decimal("0.01")


@dataclass
class _Entries:
    """The hands in one unit. They are in columns, which the garbage collector passes over quickly.

    idle: the places and files of the hands with no hero, in which the player paid nothing.
    """

    played: list[Played] = field(default_factory=list)
    times: list[str | None] = field(default_factory=list)
    idle: dict[int, str] = field(default_factory=dict)


@dataclass
class Tally:
    """With no `player`, each hand's own hero is followed.

    followed: the hands of each name that was. `others` counts every name in the other hands.
    folded_unknown: whether any all-in was priced without the cards of a player who had folded.
    """

    player: str | None
    ledger: Ledger
    followed: Counter[str] = field(default_factory=Counter)
    others: Counter[str] = field(default_factory=Counter)
    hands_without: int = 0
    folded_unknown: bool = False
    _entries: dict[str, _Entries] = field(default_factory=lambda: defaultdict(_Entries))
    _not_adjusted: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    _seen: set[object] = field(default_factory=set)
    _heroes: dict[str, str] = field(default_factory=dict)

    def add(self, logged: Logged) -> None:
        hand = logged.hand
        if hand.hero is not None and self.player in (None, hand.hero):
            self._heroes[logged.file] = hand.hero
        player = self.player or self._heroes.get(logged.file)
        if player is None or player not in hand.stakes:
            self.hands_without += 1
            if not self.followed:
                self.others.update(hand.stakes.keys())
        elif logged.key in self._seen:
            self.ledger.copies += 1
        else:
            try:
                played = self._play(logged, player)
            except CannotPrice as error:
                self.ledger.skip(logged.file, logged.line, f"no winner is given, and {error}")
                return
            self._seen.add(logged.key)
            self.followed[player] += 1
            entries = self._entries[hand.unit]
            if hand.hero is None and not hand.stakes[player]:
                entries.idle[len(entries.played)] = logged.file
            entries.played.append(played)
            entries.times.append(logged.time)

    def _play(self, logged: Logged, player: str) -> Played:
        hand, showdown = logged.hand, logged.hand.showdown
        take = hand.takes.get(player, ZERO) if hand.takes else ZERO
        if not showdown or player not in showdown.pots[0].players:
            return Played(hand.net(player, take), hand.big_blind, None)
        if hand.takes is None:
            take = _take_by_the_cards(showdown, player)
        all_in = None
        if showdown.board_seen < BOARD_SIZE:
            try:
                priced = price(showdown, player, showdown.board_seen)
            except CannotPrice as error:
                self._not_adjusted[hand.unit][str(error)] += 1
            else:
                self.folded_unknown |= len(priced.hands) < len(hand.stakes) and not showdown.folded
                all_in = AllIn(
                    id=logged.id,
                    time=logged.time,
                    file=logged.file,
                    line=logged.line,
                    unit=hand.unit,
                    stake=hand.stakes[player],
                    take=take,
                    price=priced,
                    board_seen=showdown.board_seen,
                    run_again=showdown.run_again,
                )
        return Played(hand.net(player, take), hand.big_blind, all_in)

    def groups(self) -> list[Group]:
        """The unit with the most hands comes first."""
        groups = []
        for unit, entries in self._entries.items():
            # A site may fold a hero who has just sat down, and was dealt no cards.
            undealt = {at for at, file in entries.idle.items() if file in self._heroes}
            self.hands_without += len(undealt)
            if dealt := [at for at in range(len(entries.played)) if at not in undealt]:
                played = [entries.played[at] for at in dealt]
                times = [entries.times[at] for at in dealt]
                groups.append(Group(unit, _in_order(played, times), self._not_adjusted[unit]))
        return sorted(groups, key=lambda group: -group.hands)


def _take_by_the_cards(showdown: Showdown, player: str) -> Decimal:
    """The player's share of a showdown whose winner the log does not give."""
    if showdown.run_again:
        raise CannotPrice("it was run more than once")
    take = price(showdown, player, BOARD_SIZE).mean
    exact = Decimal(take.numerator) / take.denominator
    return exact if take.denominator == 1 else exact.quantize(_CENT)


def _in_order(played: list[Played], times: list[str | None]) -> list[Played]:
    """By time if every hand has one, since some sites write the newest first."""
    moments = read_times(pl.Series(times, dtype=pl.String)).moments
    if np.isnat(moments).any():
        return played
    return [played[at] for at in np.argsort(moments, kind="stable").tolist()]
