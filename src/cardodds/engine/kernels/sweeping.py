"""Count the rivals below, level with and above each two-card hand, without listing the pairs.

On one board, `below[r, c]` is the weight of a seat's hands that hold card c and stand lower than r,
and its last column is that of all its hands. The rivals lower than hand xy are then the last
column, less those that hold x, less those that hold y. (The hand xy itself would be taken off
twice, so it is put back wherever it is counted at all.)

A standing is from 1 up, and 0 marks a hand that is not in play. Every sum is kept as two halves,
its low 32 bits and the rest, so that it cannot overflow.
"""

import numpy as np

from cardodds.engine.graph.nodes import Array
from cardodds.engine.kernels import kernel

LOW_BITS = 32
_LOW = (1 << LOW_BITS) - 1
_ABSENT = 1 << 30
_SEATS = "uint16[:, ::1], uint16[::1], int64[::1]"
_BOARDS = (
    "int64[::1], int64[::1], int64[::1], int32[:, ::1], uint8[:, ::1], int64, int64[:, :, ::1]"
)


@kernel(
    "(int64[::1], int64[:, ::1], int64[::1], uint16[:, ::1], int64[::1], int64[::1],"
    " int64[::1], uint16[:, ::1], int64[::1])"
)
def stand(
    values: Array,
    rows: Array,
    widths: Array,
    columns: Array,
    board_masks: Array,
    hand_masks: Array,
    marks: Array,
    standings: Array,
    depths: Array,
) -> None:
    """Write each hand's standing on each board, and one more than each board's highest standing.

    A hand's value is the greatest of an entry from each of a few tables. In table t the board's row
    starts at `values[rows[t, board]]`, and the hand's entry is `columns[t, hand]` further on. A row
    is far shorter than the list of hands, so it is the entries that are sorted. After the entries
    come the row's least and its greatest.

    If there are `marks`, one for each board, a hand stands only below, level with or above that.
    """
    tables, hands = columns.shape
    widest = widths.max()
    entries = np.zeros(tables * widest, np.int64)
    standing_of = np.zeros(tables * widest, np.uint16)
    for board in range(len(board_masks)):
        # Entries up to the floor all stand at 1, and a row of only those is passed over.
        floor = values[rows[0, board] + widths[0]]
        for table in range(1, tables):
            floor = max(floor, values[rows[table, board] + widths[table]])
        if len(marks):
            floor = marks[board] - 1
        size = 0
        for table in range(tables):
            entered, own = values[rows[table, board] :], standing_of[table * widest :]
            if entered[widths[table] + 1] <= floor:
                continue
            if len(marks):
                for column in range(widths[table]):
                    own[column] = 1 + (entered[column] > floor) + (entered[column] > floor + 1)
                continue
            for column in range(widths[table]):
                own[column] = 1
                if entered[column] > floor:
                    # An insertion sort, of each entry with its place in its low bits.
                    entry = (entered[column] << 16) + table * widest + column
                    at = size
                    while at and entries[np.uint64(at - 1)] > entry:
                        entries[np.uint64(at)] = entries[np.uint64(at - 1)]
                        at -= 1
                    entries[at] = entry
                    size += 1
        standing = 1
        last = floor
        for at in range(size):
            standing += entries[at] >> 16 != last
            last = entries[at] >> 16
            standing_of[entries[at] & 0xFFFF] = standing
        depths[board] = standing + 1

        row = standings[board]
        row[:] = 1
        for table in range(tables):
            if values[rows[table, board] + widths[table] + 1] > floor:
                own, places = standing_of[table * widest :], columns[table]
                for hand in range(hands):
                    row[hand] = max(row[hand], own[places[hand]])
        gone = board_masks[board]
        for hand in range(hands):
            row[hand] = 0 if hand_masks[hand] & gone else row[hand]


@kernel(f"({_SEATS}, {_BOARDS})")
def one_seat(
    standings: Array,
    hands: Array,
    weights: Array,
    depths: Array,
    board_weights: Array,
    board_slots: Array,
    hand_slots: Array,
    cards: Array,
    kinds: int,
    sums: Array,
) -> None:
    """As `two_seats`, where the rival is the mark that the hands stand against."""
    # With no labels, all of a board's hands go to one slot, and are added up first.
    run = 1 if hand_slots.any() else len(weights)
    for board in range(len(depths)):
        slots = hand_slots[board if len(hand_slots) > 1 else 0]
        for first in range(0, len(weights), run):
            own, its = standings[board, first : first + run], weights[first : first + run]
            under = up_to = total = 0
            for hand in range(len(own)):
                weight, standing = its[hand], own[hand]
                under += weight if standing > 2 else 0
                up_to += weight if standing > 1 else 0
                total += weight if standing > 0 else 0
            slot = board_slots[board] + slots[first]
            for cell, weight in enumerate((under, up_to, total)):
                sums[slot, cell, 0] += (weight * board_weights[board]) & _LOW
                sums[slot, cell, 1] += (weight * board_weights[board]) >> LOW_BITS


@kernel(f"({_SEATS}, {_SEATS}, {_BOARDS})")
def two_seats(
    standings: Array,
    hands: Array,
    weights: Array,
    rival_standings: Array,
    rival_hands: Array,
    rival_weights: Array,
    depths: Array,
    board_weights: Array,
    board_slots: Array,
    hand_slots: Array,
    cards: Array,
    kinds: int,
    sums: Array,
) -> None:
    """Add to `sums[slot]` the weight of the rivals that are lower, no higher, and any at all."""
    below = np.zeros((depths.max() + 1, kinds + 1), np.int64)
    for board in range(len(depths)):
        depth, own, rival = depths[board], standings[board], rival_standings[board]
        below[: depth + 1] = 0
        for hand in rival_hands:
            row, weight = rival[hand] + 1, rival_weights[hand]
            below[row, cards[hand, 0]] += weight
            below[row, cards[hand, 1]] += weight
            below[row, kinds] += weight
        # Row 1 took the hands that are not in play.
        below[1] = 0
        for row in range(3, depth + 1):
            this, lower = below[row], below[row - 1]
            for card in range(kinds + 1):
                this[card] += lower[card]

        slots = hand_slots[board if len(hand_slots) > 1 else 0]
        every = below[depth]
        for hand in hands:
            row, x, y = own[hand], cards[hand, 0], cards[hand, 1]
            weight = weights[hand] * board_weights[board] * (row > 0)
            itself = rival_weights[hand] * (rival[hand] > 0)
            under = weight * (below[row, kinds] - below[row, x] - below[row, y])
            up_to = weight * (
                below[row + 1, kinds] - below[row + 1, x] - below[row + 1, y] + itself
            )
            total = weight * (every[kinds] - every[x] - every[y] + itself)
            slot = np.uint64(board_slots[board] + slots[hand])
            sums[slot, 0, 0] += under & _LOW
            sums[slot, 0, 1] += under >> LOW_BITS
            sums[slot, 1, 0] += up_to & _LOW
            sums[slot, 1, 1] += up_to >> LOW_BITS
            sums[slot, 2, 0] += total & _LOW
            sums[slot, 2, 1] += total >> LOW_BITS


@kernel(f"({_SEATS}, {_SEATS}, {_SEATS}, {_BOARDS})")
def three_seats(
    standings: Array,
    hands: Array,
    weights: Array,
    first_standings: Array,
    first_hands: Array,
    first_weights: Array,
    second_standings: Array,
    second_hands: Array,
    second_weights: Array,
    depths: Array,
    board_weights: Array,
    board_slots: Array,
    hand_slots: Array,
    cards: Array,
    kinds: int,
    sums: Array,
) -> None:
    """As `two_seats`, with nine sums: one for each of its three for each of the two rivals.

    The pairs of rivals that share no card are the product of their totals, less the products of
    their totals for each card, plus the hands in both, which that took off twice.
    """
    # The layers are the first rival, the second, and their product for the hands in both.
    below = np.zeros((3, depths.max() + 1, kinds + 1), np.int64)
    pair_weights = np.zeros((2, kinds, kinds), np.int64)
    pair_standings = np.zeros((2, kinds, kinds), np.int64)
    by_card = np.zeros((2, 3, kinds), np.int64)
    totals = np.zeros((3, 3), np.int64)
    for board in range(len(depths)):
        depth = depths[board]
        first, second = first_standings[board], second_standings[board]
        below[:, : depth + 1] = 0
        for layer in range(3):
            for hand in second_hands if layer else first_hands:
                standing = second[hand] if layer else first[hand]
                weight = second_weights[hand] if layer else first_weights[hand]
                x, y = cards[hand, 0], cards[hand, 1]
                if layer == 2:
                    weight *= first_weights[hand] * (first[hand] > 0)
                else:
                    pair_weights[layer, x, y] = pair_weights[layer, y, x] = weight
                    present = standing if standing else _ABSENT
                    pair_standings[layer, x, y] = pair_standings[layer, y, x] = present
                below[layer, standing + 1, x] += weight
                below[layer, standing + 1, y] += weight
                below[layer, standing + 1, kinds] += weight
            below[layer, 1] = 0
            for row in range(3, depth + 1):
                this, lower = below[layer, row], below[layer, row - 1]
                for card in range(kinds + 1):
                    this[card] += lower[card]

        slots = hand_slots[board if len(hand_slots) > 1 else 0]
        for hand in hands:
            standing, x, y = standings[board, hand], cards[hand, 0], cards[hand, 1]
            if not standing:
                continue
            in_first = first_weights[hand] * (first[hand] > 0)
            in_second = second_weights[hand] * (second[hand] > 0)
            for reach in range(3):
                row = depth if reach == 2 else standing + reach
                for layer in range(3):
                    total = below[layer, row, kinds] - below[layer, row, x] - below[layer, row, y]
                    totals[layer, reach] = total
                if reach:
                    totals[0, reach] += in_first
                    totals[1, reach] += in_second
                    totals[2, reach] += in_first * in_second
                for layer in range(2):
                    # Each card's total, without the hands that also hold x or y.
                    for card in range(kinds):
                        with_x = pair_weights[layer, x, card]
                        with_y = pair_weights[layer, y, card]
                        by_card[layer, reach, card] = (
                            below[layer, row, card]
                            - (with_x if pair_standings[layer, x, card] < row else 0)
                            - (with_y if pair_standings[layer, y, card] < row else 0)
                        )
                    by_card[layer, reach, x] = by_card[layer, reach, y] = 0
            slot = np.uint64(board_slots[board] + slots[hand])
            weight = weights[hand] * board_weights[board]
            for i in range(3):
                sharing_0 = sharing_1 = sharing_2 = 0
                for card in range(kinds):
                    sharing_0 += by_card[0, i, card] * by_card[1, 0, card]
                    sharing_1 += by_card[0, i, card] * by_card[1, 1, card]
                    sharing_2 += by_card[0, i, card] * by_card[1, 2, card]
                for j, sharing in enumerate((sharing_0, sharing_1, sharing_2)):
                    pairs = totals[0, i] * totals[1, j] - sharing + totals[2, min(i, j)]
                    sums[slot, 3 * i + j, 0] += (weight * pairs) & _LOW
                    sums[slot, 3 * i + j, 1] += (weight * pairs) >> LOW_BITS


BY_SEATS = {1: one_seat, 2: two_seats, 3: three_seats}
