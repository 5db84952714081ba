"""The strength of a hand in each of many deals, straight from the cards."""

import numpy as np

from cardodds.engine.graph import Array
from cardodds.engine.kernels import kernel

SUIT_BITS = 16
SUITS = 4


@kernel("(uint8[:, ::1], int64[::1], int64[:, ::1], int64[:, ::1], int64[:, ::1])")
def add_cards(cards: Array, rows: Array, weights: Array, before: Array, out: Array) -> None:
    """Add the two words of the cards in these rows to each deal's two words."""
    for deal in range(len(out)):
        ranks, suits = before[deal, 0], before[deal, 1]
        for row in rows:
            card = cards[np.uint64(row), deal]
            ranks += weights[card, 0]
            suits += weights[card, 1]
        out[deal, 0], out[deal, 1] = ranks, suits


@kernel(
    "(int64[:, ::1], int64, int64, int64, int64[::1], int64[::1], int32[::1], int32[::1], int32[::1])"
)
def look_up(
    words: Array,
    known_ranks: int,
    known_suits: int,
    shift: int,
    offsets: Array,
    positions: Array,
    plain: Array,
    flush: Array,
    out: Array,
) -> None:
    """The first word is the key of the ranks, and the second holds the key of each suit."""
    low, field = np.uint64((1 << shift) - 1), np.uint64((1 << SUIT_BITS) - 1)
    for deal in range(len(out)):
        ranks, suits = (
            np.uint64(words[deal, 0] + known_ranks),
            np.uint64(words[deal, 1] + known_suits),
        )
        best = plain[np.uint64(offsets[ranks & low] + positions[ranks >> np.uint64(shift)])]
        for suit in range(SUITS):
            best = max(best, flush[suits >> np.uint64(suit * SUIT_BITS) & field])
        out[deal] = best
