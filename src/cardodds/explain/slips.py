"""Common mistakes in counting, each with the figure that it gives in place of the true one."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import comb, factorial
from typing import NamedTuple

ChanceAt = Callable[[int], Fraction | None]
"""The same question's chance at a table of so many seats; None if it has none."""

_MOST_SEATS_IN_AN_EVENT = 3


class Slip(NamedTuple):
    gives: Fraction
    words: str


def order_slips(truth: Fraction) -> Iterator[Slip]:
    """What comes of counting the cards in order above the line and not below it, or the reverse."""
    yield Slip(truth * 2, "order counted twice: two cards taken both ways round, which doubles it")
    yield Slip(
        truth * 4, "order counted twice, in each of two places, which makes it 4 times too high"
    )
    yield Slip(truth / 2, "only one of two orders counted, which halves it")
    for cards in (3, 4, 5):
        orders = factorial(cards)
        yield Slip(truth * orders, f"all {orders} orders of {cards} cards counted as different")
        yield Slip(truth / orders, f"only one of the {orders} orders of {cards} cards counted")


def seat_slips(truth: Fraction, seats: int | None, chance_at: ChanceAt) -> Iterator[Slip]:
    """What comes of scaling up the chance at the smallest table where the event can happen."""
    if seats is None or seats < 2:
        return
    for few in range(1, min(seats, _MOST_SEATS_IN_AN_EVENT + 1)):
        chance = chance_at(few)
        if chance == truth:
            break
        if chance:
            yield from _from_a_small_table(chance, few, seats)
            return
    # No smaller table has a chance of its own, so it is the true one that was scaled.
    yield Slip(truth * seats, f"multiplied by the {seats} seats, as if it were about any of them")
    if seats > 2:
        yield Slip(truth * (seats - 1), f"multiplied by the {seats - 1} opponents")


def _from_a_small_table(chance: Fraction, few: int, seats: int) -> Iterator[Slip]:
    if few > 1:
        yield from _scaled(chance, few - 1, seats - 1, "opponent")
    yield from _scaled(chance, few, seats, "seat")
    yield Slip(chance, f"this is the chance at a table of {few}, not of {seats}")
    if few > 1:
        words = f"the chance at a table of {few}, multiplied by the {seats} seats"
        yield Slip(chance * seats, words)


def _scaled(chance: Fraction, few: int, many: int, who: str) -> Iterator[Slip]:
    """The `chance` for a `few` given seats, stretched to any few out of `many`."""
    groups = comb(many, few)
    if few == 1:
        whose = f"one {who}'s chance"
        ways = f"{many} {who}s"
    else:
        whose = f"the chance for {few} {who}s"
        ways = f"{groups} ways to choose them"
    again = "a deal where it happens more than once is counted each time"
    yield Slip(chance * groups, f"{whose} multiplied by the {ways}: {again}")
    if few > 1:
        ordered = groups * factorial(few)
        twice = "order counted twice" if few == 2 else "every order counted"
        yield Slip(chance * ordered, f"{twice}: {whose} multiplied by {ordered}, not the {ways}")
    independent = 1 - (1 - chance) ** groups
    yield Slip(independent, f"the {who}s taken as independent, though they share a deck")
