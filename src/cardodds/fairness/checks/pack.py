"""A deck as single cards, and the zones that they are dealt to."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from math import perm
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.logs.deals import UNSEEN, Cards

Counts = NDArray[np.int64]

# Past this many deals, no cell is thin enough for the skew to matter.
THIN_DEALS = 20_000
_SEED = 0


class Together(NamedTuple):
    """The chance that two cards share a zone; that three do; and that two pairs each do."""

    pair: float
    triple: float
    two_pairs: float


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
        """The sizes, and then the stub's if any cards are left."""
        stub = self.size - sum(self.sizes)
        return np.array([*self.sizes, stub] if stub else self.sizes)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The places that share a zone."""
        return [pair for places in self.places for pair in combinations(places, 2)]

    @cached_property
    def together(self) -> Together:
        def in_one_zone(cards: int) -> int:
            return sum(perm(size, cards) for size in self.sizes)

        def anywhere(cards: int) -> int:
            return max(1, perm(self.size, cards))

        pairs_in_two_zones = in_one_zone(2) ** 2 - sum(perm(size, 2) ** 2 for size in self.sizes)
        return Together(
            pair=in_one_zone(2) / anywhere(2),
            triple=in_one_zone(3) / anywhere(3),
            two_pairs=(in_one_zone(4) + pairs_in_two_zones) / anywhere(4),
        )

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
    ends = np.cumsum(game.live)
    starts = ends - game.live
    # For each deal, a deck in which the copies of each kind are shuffled among themselves.
    decks = np.tile(np.arange(sum(game.live), dtype=np.int16), (len(cards), 1))
    for start, end in zip(starts, ends, strict=True):
        decks[:, start:end] = rng.permuted(decks[:, start:end], axis=1)
    # Where each kind's next copy lies in that deck. The extra entry is for UNSEEN, which is -1.
    next_copy = np.tile(np.append(starts, 0).astype(np.int16), (len(cards), 1))
    deals = np.arange(len(cards))
    singles = np.empty_like(cards)
    for place, kinds in enumerate(cards.T):
        seen = kinds != UNSEEN
        singles[:, place] = np.where(seen, decks[deals, next_copy[deals, kinds]], UNSEEN)
        next_copy[deals, kinds] += seen
    return singles
