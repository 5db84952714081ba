"""A street that is not always reached, given the cards that were seen before it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cardodds.cards.game import Game
from cardodds.fairness.checks.findings import Cells, Check, Finding, Untested, pearson_check
from cardodds.fairness.checks.pack import Counts, kinds_of
from cardodds.fairness.checks.tails import Pearson
from cardodds.logs.deals import Cards, Layout

_FEWEST_EXPECTED = 5
# The most that hidden hands are taken to explain. Those who stay in may always hold two more cards
# of a rank or suit than their share; or five opponents, and more at a larger table, may hold none.
_HELD_BY_CHOICE = 2
_FEWEST_OPPONENTS = 5
_MOST_HIDDEN_SHARE = 1 / 3


def open_streets(group: Layout) -> tuple[str, ...]:
    return tuple(street for street in group.streets if street not in group.logged)


def seen_before(group: Layout, street: str) -> tuple[str, ...]:
    streets = open_streets(group)
    return group.logged + streets[: streets.index(street)]


def _categories(game: Game) -> dict[str, tuple[tuple[str, ...], Counts]]:
    """For ranks and for suits: their names, and each single card's."""
    cards = [game.deck.cards[kind] for kind in kinds_of(game)]
    found = {}
    for name, labels in (
        ("ranks", [game.deck.rank_name(card.rank) for card in cards]),
        ("suits", [game.deck.suits[card.suit] if card.suit >= 0 else "-" for card in cards]),
    ):
        if len(names := tuple(dict.fromkeys(labels))) > 1:
            found[name] = names, np.array([names.index(label) for label in labels])
    return found


@dataclass
class StreetTally:
    """With u a deal's unseen cards by category, each entry has the rows Σx, Σu and Σuuᵀ."""

    deals: int
    sums: dict[str, Counts]

    @staticmethod
    def of(before: Cards, street: Cards, game: Game) -> "StreetTally":
        deals, sums = street.shape[1], {}
        for name, (labels, codes) in _categories(game).items():
            width = len(labels)
            spots = codes[before] + width * np.arange(deals)
            seen = np.bincount(spots.ravel(), minlength=deals * width).reshape(deals, width)
            unseen = np.bincount(codes) - seen
            drawn = np.bincount(codes[street].ravel(), minlength=width)
            sums[name] = np.vstack([drawn, unseen.sum(axis=0), unseen.T @ unseen])
        return StreetTally(deals, sums)

    def add(self, later: "StreetTally") -> None:
        self.deals += later.deals
        for name, sums in later.sums.items():
            self.sums[name] += sums

    def findings(self, group: Layout, street: str, most_players: int) -> Iterator[Finding]:
        n, k = self.deals, group.game.zones[street]
        if not n:
            return
        for category, (labels, codes) in _categories(group.game).items():
            name, sums = f"{category} on the {street}", self.sums[category]
            m = int(sums[1].sum()) // n
            cells = Cells.of(labels, n * k, sums[0], sums[1] / (n * m))
            if not group.all_seats_logged:
                opponents = max(_FEWEST_OPPONENTS, most_players - 1)
                hidden = min(opponents * max(group.game.seats.cards) / m, _MOST_HIDDEN_SHARE)
                low = np.maximum(0, 1 - _HELD_BY_CHOICE / np.bincount(codes))
                p, detail = cells.farthest(low, 1 / (1 - hidden))
                yield Check(name, "streets", n, p, detail=detail, cells=cells, basis="loose")
            elif m == k:
                yield Untested(name, "it takes all the cards that are left")
            elif n * k * cells.chances.min() < _FEWEST_EXPECTED:
                p, detail = cells.farthest()
                yield Check(name, "streets", n, p, detail=detail, cells=cells)
            else:
                gaps = (sums[0] - k * sums[1] / m)[:-1]
                variance = k * (m - k) / (m - 1) * (np.diag(sums[1]) / m - sums[2:] / m**2)
                statistic = float(gaps @ np.linalg.pinv(variance[:-1, :-1]) @ gaps)
                law = Pearson.of_cells(cells.chances)
                yield pearson_check(name, "streets", n, statistic, law, cells)
