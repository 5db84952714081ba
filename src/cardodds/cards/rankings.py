"""How hands are ranked at a showdown. A game file states its rankings; these are their fields."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

CATEGORIES = (
    "high_card",
    "pair",
    "two_pair",
    "trips",
    "straight",
    "flush",
    "full_house",
    "quads",
    "straight_flush",
    "five_of_a_kind",
)
MOST_CARDS = 5
UNQUALIFIED = "no_low"

_GROUPS = {
    "high_card": (),
    "pair": (2,),
    "two_pair": (2, 2),
    "trips": (3,),
    "full_house": (3, 2),
    "quads": (4,),
    "five_of_a_kind": (5,),
}


def straight_windows(ranks: int, ace_low: bool, cards: int) -> list[list[int]]:
    """The ranks of each straight, from its lowest card up."""
    line = list(range(1, ranks + 1))
    if ace_low and ranks >= cards:
        line.insert(0, ranks)
    return [line[i : i + cards] for i in range(len(line) - cards + 1)]


class Ace(StrEnum):
    """Where the deck's top rank stands. With `BOTH` it is high, and may also start a straight."""

    HIGH = "high"
    LOW = "low"
    BOTH = "both"


@dataclass(frozen=True)
class Ranking:
    """A hand is the best `cards` cards, by category and then by rank.

    `order` lists the categories from the lowest hand up, and straights and flushes count only if
    they are in it. If `low`, the lowest hand wins, and with a `qualifier` it needs different ranks,
    none above that one. If `unlike`, as in badugi, the most cards that share no rank or suit win,
    and `order` names the hands of one card, two, and so on.
    """

    order: tuple[str, ...] = CATEGORIES
    low: bool = False
    ace: Ace = Ace.HIGH
    cards: int = MOST_CARDS
    qualifier: int | None = None
    unlike: bool = False

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """From the worst to the best."""
        if self.qualifier:
            return (UNQUALIFIED, self.order[0])
        if self.low and not self.unlike:
            return self.order[::-1]
        return self.order

    @property
    def has_flushes(self) -> bool:
        return "flush" in self.order or "straight_flush" in self.order

    @property
    def has_straights(self) -> bool:
        return "straight" in self.order or "straight_flush" in self.order

    def rank_line(self, ranks: int) -> tuple[int, ...]:
        """A deck's ranks, from the lowest here to the highest.

        >>> Ranking(ace=Ace.LOW).rank_line(4)
        (4, 1, 2, 3)
        """
        if self.ace is Ace.LOW:
            return (ranks, *range(1, ranks))
        return tuple(range(1, ranks + 1))

    def group_sizes(self, category: str) -> tuple[int, ...] | None:
        """The cards of each rank in such a hand; None unless it is a matter of equal ranks.

        >>> Ranking().group_sizes("two_pair"), Ranking(cards=3).group_sizes("pair")
        ((2, 2, 1), (2, 1))
        """
        groups = _GROUPS.get(category)
        if groups is None or sum(groups) > self.cards:
            return None
        return groups + (1,) * (self.cards - sum(groups))
