"""Deal at random, without bias, to piles that may be limited to certain hands."""

import numpy as np

from cardodds.engine.graph.nodes import Array
from cardodds.engine.kernels import kernel


@kernel(
    "(uint64, uint8[::1], int64[:, ::1], float64[::1], int64[::1], int64[:, ::1], int64[::1],"
    " uint8[:, ::1])"
)
def deal(
    seed: np.uint64,
    kinds: Array,
    piles: Array,
    shares: Array,
    hands: Array,
    classes: Array,
    members: Array,
    out: Array,
) -> int:
    """Try a deal for each column of `out`, write those that succeed, and return how many did.

    Each limited pile is (size, first share, shares, first entry of `hands`). It draws a hand of
    classes by the running `shares`, then a card of each class (first member, members), all from the
    whole deck; an overlap with another pile voids the deal. Drawing from what the piles before it
    left would be biased. The other rows of `out` then take the cards that remain.
    """
    step = np.uint64(0x9E3779B97F4A7C15)

    def random(counter: np.uint64) -> np.uint64:
        """SplitMix64."""
        z = (counter ^ counter >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        return z ^ z >> np.uint64(31)

    def below(counter: np.uint64, bound: int) -> int:
        return int((random(counter) >> np.uint64(12)) * np.uint64(bound) >> np.uint64(52))

    cards, rows, unlimited, one = len(kinds), len(out), len(piles) == 0, np.uint64(1)
    # Each entry is a card's number, above its kind.
    pool = (np.arange(cards) * 256 + kinds).astype(np.uint32)
    owner = np.zeros(cards, np.int64)
    dealt = stamp = 0
    for _ in range(out.shape[1]):
        row, oldest = 0, stamp + 1
        clash = False
        for pile in range(len(piles)):
            size, first, count = piles[pile, 0], piles[pile, 1], piles[pile, 2]
            stamp += 1
            seed += step
            share = float(random(seed) >> np.uint64(11)) / 2.0**53
            low, high = 0, count - 1
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if shares[first + middle] <= share else (low, middle)
            for nth in range(size):
                group = hands[piles[pile, 3] + low * size + nth]
                while True:
                    seed += step
                    drawn = members[classes[group, 0] + below(seed, classes[group, 1])]
                    if owner[drawn] != stamp:
                        break
                clash = clash or owner[drawn] >= oldest
                owner[drawn] = stamp
                out[row, dealt] = kinds[drawn]
                row += 1
            if clash:
                break
        if clash:
            continue
        place, fraction = np.uint64(0), np.uint64(0)
        # The usual case, with no card to pass over: the same draws as below, two at a time.
        while unlimited and row + 2 <= rows:
            seed += step
            fraction = random(seed) >> np.uint64(12)
            for _ in range(2):
                fraction *= np.uint64(cards) - place
                other = place + (fraction >> np.uint64(52))
                fraction &= np.uint64(2**52 - 1)
                card = pool[other]
                pool[other] = pool[place]
                pool[place] = card
                out[place, np.uint64(dealt)] = card & np.uint32(255)
                place += one
            row += 2
        while row < rows:
            # What one draw leaves of 52 random bits is ample for a second.
            if not place & one:
                seed += step
                fraction = random(seed) >> np.uint64(12)
            fraction *= np.uint64(cards) - place
            other = place + (fraction >> np.uint64(52))
            fraction &= np.uint64(2**52 - 1)
            card = pool[other]
            pool[other] = pool[place]
            pool[place] = card
            place += one
            if unlimited or owner[card >> np.uint32(8)] < oldest:
                out[np.uint64(row), np.uint64(dealt)] = card & np.uint32(255)
                row += 1
        dealt += 1
    return dealt
