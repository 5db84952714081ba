"""The strength of a hand in each of many deals, straight from the cards.

A card's word holds its weight in the key of the ranks and, above that, a counter for each suit.
Counters start so that a fifth card sets their top bit, and only then is the suit looked at.
"""

import numpy as np

from cardodds.engine.graph.nodes import Array
from cardodds.engine.kernels import kernel

KEY_BITS = 42
COUNTER_BITS = 5
SUITS = 4


@kernel("(uint8[:, ::1], uint64[::1], uint64[::1], uint64[::1])")
def add_cards(cards: Array, rows: Array, words: Array, sums: Array) -> None:
    for row in rows:
        for deal in range(len(sums)):
            sums[deal] += words[cards[row, deal]]


@kernel(
    "(uint8[:, ::1], uint64[::1], uint64[::1], uint64[::1], uint64, uint64[::1], int64[:, ::1],"
    " int64, uint32[::1], uint32[::1], int32[::1], int32[::1], int32[::1])"
)
def look_up(
    cards: Array,
    own_rows: Array,
    rows: Array,
    board: Array,
    start: np.uint64,
    words: Array,
    suit_keys: Array,
    shift: int,
    offsets: Array,
    positions: Array,
    plain: Array,
    flush: Array,
    out: Array,
) -> None:
    """`suit_keys` has each card's weight in each suit's key, then that of the known cards."""
    low, whole = np.uint64((1 << shift) - 1), np.uint64((1 << KEY_BITS) - 1)
    full = np.uint64(0)
    for suit in range(SUITS):
        full |= np.uint64(1 << KEY_BITS + COUNTER_BITS * (suit + 1) - 1)
    # Adding the cards in passes of their own leaves the look-ups free to overlap.
    sums = board[: len(out)] + start
    for row in own_rows:
        held = cards[row]
        for deal in range(len(out)):
            sums[deal] += words[held[deal]]
    for deal in range(len(out)):
        word = sums[deal]
        best = plain[offsets[word & low] + positions[(word & whole) >> np.uint64(shift)]]
        if word & full:
            for suit in range(len(suit_keys)):
                if word >> np.uint64(KEY_BITS + COUNTER_BITS * (suit + 1) - 1) & np.uint64(1):
                    key = suit_keys[suit, -1]
                    for i in range(len(rows)):
                        key += suit_keys[suit, cards[rows[i], deal]]
                    best = max(best, flush[key])
        out[deal] = best
