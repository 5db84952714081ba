"""A deck as single cards, and the zones that they are dealt to."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from math import perm

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.logs.deals import UNSEEN, Cards

Counts = NDArray[np.int64]

# Past this many deals, no cell is thin enough for the skew to matter.
THIN_DEALS = 20_000
_SEED = 0


@dataclass(frozen=True)
class Split:
    """A deck of `size` cards, dealt to zones of these `sizes`. The rest is the stub.

    Deals are arrays with a row for each place, zone after zone, and a column for each deal.
    """

    size: int
    sizes: tuple[int, ...]

    @cached_property
    def places(self) -> list[range]:
        ends = accumulate(self.sizes)
        return [range(end - size, end) for size, end in zip(self.sizes, ends, strict=True)]

    @cached_property
    def with_stub(self) -> Counts:
        stub = self.size - sum(self.sizes)
        return np.array([*self.sizes, *[stub] * bool(stub)])

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The places that share a zone."""
        return [pair for places in self.places for pair in combinations(places, 2)]

    @cached_property
    def together(self) -> tuple[float, float, float]:
        """The chance that two given cards share a zone; that three do; and that two pairs do."""
        two, three, four = (sum(perm(k, j) for k in self.sizes) for j in (2, 3, 4))
        apart = two**2 - sum(perm(k, 2) ** 2 for k in self.sizes)
        a, b, c = (max(1, perm(self.size, j)) for j in (2, 3, 4))
        return two / a, three / b, (four + apart) / c

    def simulated(self, deals: int) -> Cards:
        """Fair deals, the same ones each time."""
        decks = np.tile(np.arange(self.size, dtype=np.int16), (deals, 1))
        shuffled = np.random.default_rng(_SEED).permuted(decks, axis=1)
        return np.ascontiguousarray(shuffled[:, : sum(self.sizes)].T)


def kinds_of(game: Game) -> Cards:
    """The kind of each single card."""
    return np.repeat(np.arange(len(game.live), dtype=np.int16), game.live)


def card_names(game: Game) -> list[str]:
    return [
        f"{card.name} #{copy + 1}" if copies > 1 else card.name
        for card, copies in zip(game.deck.cards, game.live, strict=True)
        for copy in range(copies)
    ]


def single_cards(cards: Cards, game: Game, rng: Generator) -> Cards:
    """Rows of cards, with the copies of each told apart at random.

    A fair deal from a deck with copies is then a fair deal of that many different cards.
    """
    if set(game.live) == {1}:
        return cards
    kinds, rows = kinds_of(game), np.arange(len(cards))
    singles = np.tile(np.arange(len(kinds), dtype=np.int16), (len(cards), 1))
    ends = np.cumsum(game.live)
    for start, end in zip(ends - game.live, ends, strict=True):
        singles[:, start:end] = rng.permuted(singles[:, start:end], axis=1)
    taken = np.tile(np.append(ends - game.live, 0).astype(np.int16), (len(cards), 1))
    told = np.empty_like(cards)
    for place, column in enumerate(cards.T):
        told[:, place] = np.where(column == UNSEEN, UNSEEN, singles[rows, taken[rows, column]])
        taken[rows, column] += column != UNSEEN
    return told
