"""A street that is not always reached, given the cards that were seen before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardodds.cards.game import Game
from cardodds.fairness.checks.findings import Cells, Check, Finding, Untested, pearson_check
from cardodds.fairness.checks.pack import Counts, kinds_of
from cardodds.fairness.checks.tails import Floats, Pearson
from cardodds.logs.deals import Cards, Layout

_FEWEST_EXPECTED = 5
# The most that hidden hands are taken to explain. Those who stay in may always hold two more cards
# of a rank or suit than their share; or five opponents, and more at a larger table, may hold none.
_HELD_BY_CHOICE = 2
_FEWEST_OPPONENTS = 5
_MOST_HIDDEN_SHARE = 1 / 3


def open_streets(group: Layout) -> tuple[str, ...]:
    """The streets that some deals reach and others do not."""
    return tuple(street for street in group.streets if street not in group.logged)


def seen_before(group: Layout, street: str) -> tuple[str, ...]:
    streets = open_streets(group)
    return group.logged + streets[: streets.index(street)]


class _Sorting(NamedTuple):
    """The deck sorted into categories: their labels, and the category of each single card."""

    labels: tuple[str, ...]
    categories: Counts


def _sortings(game: Game) -> dict[str, _Sorting]:
    """By rank and by suit, where the deck has more than one."""
    cards = [game.deck.cards[kind] for kind in kinds_of(game)]
    ranks = [game.deck.rank_name(card.rank) for card in cards]
    suits = [game.deck.suits[card.suit] if card.suit >= 0 else "-" for card in cards]
    sortings = {}
    for name, of_each_card in (("ranks", ranks), ("suits", suits)):
        labels = tuple(dict.fromkeys(of_each_card))
        if len(labels) > 1:
            sortings[name] = _Sorting(labels, np.array(list(map(labels.index, of_each_card))))
    return sortings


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
        sums = {name: _Sums.of(before, street, each) for name, each in _sortings(game).items()}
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
        for sorted_by, sorting in _sortings(group.game).items():
            name = f"{sorted_by} on the {street}"
            sums = self.sums[sorted_by]
            unseen = int(sums.unseen.sum()) // n
            cells = Cells.of(sorting.labels, n * drawn, sums.drawn, sums.unseen / (n * unseen))
            if not group.all_seats_logged:
                low, high = _room_for_hidden(group.game, sorting, unseen, most_players)
                p, detail = cells.farthest(low, high)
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
    opponents = max(_FEWEST_OPPONENTS, most_players - 1)
    hidden_share = min(opponents * max(game.seats.cards) / unseen, _MOST_HIDDEN_SHARE)
    low = np.maximum(0, 1 - _HELD_BY_CHOICE / np.bincount(sorting.categories))
    return low, 1 / (1 - hidden_share)
