"""Count the ways to deal marked hands, visiting the deck one card at a time.

Each card goes to nobody, opens a new hand, or joins an unfinished one. A state is how many
unfinished hands there are of each kind, and holds a count for each term of the finished ones.
Counts are split into limbs, so that they are exact at any size.

Say that only a pair of aces is marked, and four aces are left. There is one kind of unfinished
hand, "an ace that waits for another", and a state is how many wait. Writing each state's counts by
the number of finished hands:

    after   none waiting   one waiting   two waiting
    ace 1   [1]            [1]
    ace 2   [1, 1]         [2]           [1]
    ace 3   [1, 3]         [3, 3]
    ace 4   [1, 6, 3]

So there are 6 ways to set out one pair of aces, and 3 to set out two. States that the cards left
could not finish are dropped, as "two waiting" is after the third ace. A finished hand counts for
its own label and against the default one, which is all that inclusion and exclusion asks.

Numba compiles one function at a time, and the source must also run as it is, so it is one long one.
"""

from math import ceil

import numpy as np

from cardodds.engine.graph.nodes import BIG, Array
from cardodds.engine.kernels import kernel

# A card adds fewer than 2**23 limbs of 30 bits together, each under 2**6 times, so 63 bits hold it.
_LIMB_BITS = 30
_MOST_VALUES = 1 << 23
_TOP_BITS = 62
_FIELDS = 12
_FIELD_BITS = 5
_FIELD = (1 << _FIELD_BITS) - 1
_STATE_WORK = 12


def limbs_for(bound: int) -> int:
    return 1 + max(0, ceil((bound.bit_length() - _TOP_BITS) / _LIMB_BITS))


def join_limbs(values: Array, limbs: int) -> Array:
    parts = values.reshape(-1, limbs).astype(BIG)
    total: Array = parts[:, 0]
    for limb in range(1, limbs):
        total = total + (parts[:, limb] << _LIMB_BITS * limb)
    return total


@kernel(
    "(int64[:, ::1], int64[:, ::1], int64[::1], int64[:, ::1], int64[::1], int64, int64, int64)"
)
def count(
    passing: Array,
    taking: Array,
    kinds: Array,
    after: Array,
    ends: Array,
    default: int,
    limbs: int,
    most_work: int,
) -> tuple[Array, int]:
    """The count for each term, and the work done; -1 if it would pass the limit or the memory."""
    cards, widest = passing.shape
    seats = len(ends) - 1
    words = (widest + _FIELDS - 1) // _FIELDS
    longest = ends[seats] * limbs
    # How many hands of a kind the remaining cards could still serve.
    room = np.zeros((cards + 1, widest), np.int64)
    for card in range(cards - 1, -1, -1):
        for kind in range(1, kinds[card]):
            room[card, kind] = room[card + 1, passing[card, kind]] + (taking[card, kind] != 0)
    word_of, shift_of = np.zeros((2, widest), np.int64)
    for kind in range(widest):
        word_of[kind], shift_of[kind] = kind // _FIELDS, kind % _FIELDS * _FIELD_BITS

    # A state's record is its counts' offset, its unfinished hands, then its key.
    stride = 2 + words
    states, spare_states = np.zeros(stride, np.int64), np.zeros(stride, np.int64)
    values, spare_values = np.zeros(longest, np.int64), np.zeros(longest, np.int64)
    slots = np.zeros(1, np.int32)
    values[0] = 1
    size, work = 1, 0
    base, key = np.zeros((2, words), np.int64)
    mover, movers = np.zeros((2, seats + 2), np.int64)
    for card in range(cards):
        # Make room for the most states that this card could lead to.
        most = size * (min(kinds[card], seats + 1) + 1)
        if work > most_work or most * stride > _MOST_VALUES:
            return values, -1
        if len(spare_states) < most * stride:
            spare_states = np.empty(min(2 * most * stride, _MOST_VALUES), np.int64)
        if len(spare_values) < min(most * longest, _MOST_VALUES):
            spare_values = np.empty(min(2 * most * longest, _MOST_VALUES), np.int64)
        slot_bits = 2
        while 1 << slot_bits < most + most // 4:
            slot_bits += 1
        if len(slots) < 1 << slot_bits:
            slots = np.empty(2 << slot_bits, np.int32)
        slots[: 1 << slot_bits] = -1
        new_size = used = 0
        for at in range(0, size * stride, stride):
            offset, waiting = states[at], states[at + 1]
            length = ends[seats - waiting] * limbs
            # Skip the leading zeros, and the whole state if its counts have cancelled.
            first = 0
            while first < length and values[offset + first] == 0:
                first += 1
            if first == length:
                continue
            first -= first % limbs
            # Carry between limbs, so that the sums below cannot overflow.
            for limb in range(limbs - 1):
                for i in range(offset + first + limb, offset + length, limbs):
                    values[i + 1] += values[i] >> _LIMB_BITS
                    values[i] &= (1 << _LIMB_BITS) - 1

            # Mover -1 is nobody, 0 a new hand, and any other an unfinished hand of that kind.
            options = 2 if waiting < seats and first < ends[seats - waiting - 1] * limbs else 1
            mover[0], mover[1], movers[0], movers[1] = -1, 0, 1, 1
            stranded = must_take = 0
            for word in range(words):
                base[word] = 0
            for kind in range(1, kinds[card]):
                hands = (states[at + 2 + word_of[kind]] >> shift_of[kind]) & _FIELD
                if hands:
                    target = passing[card, kind]
                    base[word_of[target]] += hands << shift_of[target]
                    if hands > room[card + 1, target]:
                        stranded += hands - room[card + 1, target]
                        must_take = options
                    mover[options], movers[options] = kind, hands
                    options += 1
            # One card can rescue only one hand, and then it must.
            if stranded > 1:
                continue
            for option in range(must_take, must_take + 1 if stranded else options):
                kind, times = mover[option], movers[option]
                target = taking[card, kind] if kind >= 0 else 0
                if kind >= 0 and target == 0:
                    continue
                for word in range(words):
                    key[word] = base[word]
                if kind > 0:
                    key[word_of[passing[card, kind]]] -= 1 << shift_of[passing[card, kind]]
                if target > 0:
                    alike = (key[word_of[target]] >> shift_of[target]) & _FIELD
                    if alike >= room[card + 1, target]:
                        continue
                    key[word_of[target]] += 1 << shift_of[target]
                now_waiting = waiting + (target > 0) - (kind > 0)
                new_length = ends[seats - now_waiting] * limbs

                # Find the new state's record in the hash table, or start one.
                mixed = np.uint64(0)
                for word in range(words):
                    mixed = (mixed + np.uint64(key[word])) * np.uint64(0x9E3779B97F4A7C15)
                slot = np.int64(mixed >> np.uint64(64 - slot_bits))
                while True:
                    found = slots[slot]
                    if found < 0:
                        if used + new_length > len(spare_values):
                            return values, -1
                        found = slots[slot] = new_size * stride
                        spare_states[found], spare_states[found + 1] = used, now_waiting
                        for word in range(words):
                            spare_states[found + 2 + word] = key[word]
                        for i in range(used, used + new_length):
                            spare_values[i] = 0
                        new_size, used = new_size + 1, used + new_length
                        break
                    word = 0
                    while word < words and spare_states[found + 2 + word] == key[word]:
                        word += 1
                    if word == words:
                        break
                    slot = (slot + 1) & ((1 << slot_bits) - 1)
                to = spare_states[found]
                work += _STATE_WORK + length - first
                if target >= 0:
                    for i in range(first, min(length, new_length)):
                        spare_values[to + i] += times * values[offset + i]
                    continue
                # The card finished a hand.
                for term in range(first // limbs, ends[seats - now_waiting - 1]):
                    gain, loss = after[-1 - target, term], after[default, term]
                    for limb in range(limbs):
                        amount = times * values[offset + term * limbs + limb]
                        if gain >= 0:
                            spare_values[to + gain * limbs + limb] += amount
                        if loss >= 0:
                            spare_values[to + loss * limbs + limb] -= amount
        states, spare_states, values, spare_values = spare_states, states, spare_values, values
        size = new_size
    # No hand can be unfinished after the last card, so one state is left.
    return values[:longest].copy(), work
