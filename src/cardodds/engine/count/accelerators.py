"""The shortcuts that counting may take. None changes an answer, which tests check."""

from typing import NamedTuple


class Accelerators(NamedTuple):
    """Without `zone_order` piles are dealt a class at a time; without `unnamed_seats` every seat
    is dealt; without `naming_seats` even one seat is left unnamed where it can be."""

    suit_folding: bool = True
    flush_threshold: bool = True
    matchings: bool = True
    zone_order: bool = True
    unnamed_seats: bool = True
    naming_seats: bool = True
    even_when_small: bool = False
    early_exit: bool = True
    pruning: bool = True


class TooMuchWork(Exception):
    """An exact count would not fit the time or the memory allowed. The message says why."""


OverBudget = TooMuchWork
