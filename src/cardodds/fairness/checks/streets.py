"""A street that is not always reached, given the cards that were seen before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardodds.cards.game import Game
from cardodds.fairness.checks.findings import Cells, Check, Finding, Untested, pearson_check
from cardodds.fairness.checks.hidden import HELD_BY_CHOICE, hidden_share
from cardodds.fairness.checks.pack import Counts, kinds_of
from cardodds.fairness.checks.tails import Floats, Pearson
from cardodds.logs.deals import Cards, Layout, Mask

_FEWEST_EXPECTED = 5


def open_streets(group: Layout) -> tuple[str, ...]:
    """The streets that some deals reach and others do not."""
    return tuple(street for street in group.seen_streets if street not in group.logged)


def seen_before(group: Layout, street: str) -> tuple[str, ...]:
    streets = open_streets(group)
    return group.logged + streets[: streets.index(street)]


def follows_hidden_cards(group: Layout, street: str) -> bool:
    """Whether cards that the log lacks may decide if the street is reached."""
    earlier = group.streets[: group.streets.index(street)]
    return not group.all_seats_logged or any(each in group.skipped for each in earlier)


class _Sorting(NamedTuple):
    """The deck sorted into categories: their labels, and the category of each single card."""

    labels: tuple[str, ...]
    categories: Counts

    def members(self) -> Mask:
        """A row for each single card, and a column for each category."""
        return np.eye(len(self.labels), dtype=np.bool_)[self.categories]


@lru_cache(maxsize=64)
def sortings(game: Game) -> dict[str, _Sorting]:
    """By rank and by suit, where the deck has more than one."""
    cards = [game.deck.cards[kind] for kind in kinds_of(game)]
    ranks = [game.deck.rank_name(card.rank) for card in cards]
    suits = [game.deck.suits[card.suit] if card.suit >= 0 else "-" for card in cards]
    found = {}
    for name, of_each_card in (("ranks", ranks), ("suits", suits)):
        labels = tuple(dict.fromkeys(of_each_card))
        if len(labels) > 1:
            found[name] = _Sorting(labels, np.array(list(map(labels.index, of_each_card))))
    return found


@dataclass
class _Sums:
    """By category, summed over deals: the street's cards, and those still unseen before it.

    `products` is (category, category): the two counts of unseen cards, multiplied in each deal.
    """

    drawn: Counts
    unseen: Counts
    products: Counts

    @staticmethod
    def of(before: Cards, street: Cards, sorting: _Sorting) -> "_Sums":
        deals = street.shape[1]
        width = len(sorting.labels)
        # Each deal has `width` bins of its own, so that one call counts them all.
        bins = sorting.categories[before] + width * np.arange(deals)
        seen = np.bincount(bins.ravel(), minlength=deals * width).reshape(deals, width)
        unseen = np.bincount(sorting.categories) - seen
        drawn = np.bincount(sorting.categories[street].ravel(), minlength=width)
        return _Sums(drawn, unseen.sum(axis=0), unseen.T @ unseen)

    def add(self, later: "_Sums") -> None:
        self.drawn += later.drawn
        self.unseen += later.unseen
        self.products += later.products

    def chi_square(self, k: int, m: int) -> float:
        """How far the drawn cards are from their expectation, if each deal draws k of m unseen."""
        gaps = self.drawn - k * self.unseen / m
        covariance = k * (m - k) / (m - 1) * (np.diag(self.unseen) / m - self.products / m**2)
        # The last category is fixed by the others, so it is dropped.
        return float(gaps[:-1] @ np.linalg.pinv(covariance[:-1, :-1]) @ gaps[:-1])


@dataclass
class StreetTally:
    """The deals that reached one street, by rank and by suit."""

    deals: int
    sums: dict[str, _Sums]

    @staticmethod
    def of(before: Cards, street: Cards, game: Game) -> "StreetTally":
        sums = {name: _Sums.of(before, street, each) for name, each in sortings(game).items()}
        return StreetTally(street.shape[1], sums)

    def add(self, later: "StreetTally") -> None:
        self.deals += later.deals
        for name, sums in later.sums.items():
            self.sums[name].add(sums)

    def findings(self, group: Layout, street: str, most_players: int) -> Iterator[Finding]:
        n = self.deals
        if not n:
            return
        drawn = group.game.zones[street]
        for sorted_by, sorting in sortings(group.game).items():
            name = f"{sorted_by} on the {street}"
            sums = self.sums[sorted_by]
            unseen = int(sums.unseen.sum()) // n
            cells = Cells.of(sorting.labels, n * drawn, sums.drawn, sums.unseen / (n * unseen))
            if follows_hidden_cards(group, street):
                low, high = _room_for_hidden(group.game, sorting, unseen, most_players)
                room = cells.chances * low, np.minimum(1, cells.chances * high)
                cells = cells._replace(room=room)
                p, detail = cells.farthest()
                yield Check(name, "streets", n, p, detail=detail, cells=cells, basis="loose")
            elif unseen == drawn:
                yield Untested(name, "it takes all the cards that are left")
            elif cells.expected.min() < _FEWEST_EXPECTED:
                p, detail = cells.farthest()
                yield Check(name, "streets", n, p, detail=detail, cells=cells)
            else:
                law = Pearson.of_cells(cells.chances)
                yield pearson_check(name, "streets", n, sums.chi_square(drawn, unseen), law, cells)


def _room_for_hidden(
    game: Game, sorting: _Sorting, unseen: int, most_players: int
) -> tuple[Floats, float]:
    """The least and the most that hidden hands could multiply each category's chance by."""
    low = np.maximum(0, 1 - HELD_BY_CHOICE / np.bincount(sorting.categories))
    return low, 1 / (1 - hidden_share(game, unseen, most_players))
