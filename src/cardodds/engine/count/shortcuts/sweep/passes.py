"""Sweep one block of boards, and turn the kernels' sums into a tally.

In a pass, one seat asks how its rivals stand against each of its hands. Its own labels cost
nothing, but each label of a rival takes a pass, so the seat with the most labels asks.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from cardodds.engine.count.shortcuts.sweep.boards import Boards
from cardodds.engine.count.shortcuts.sweep.shape import Shape
from cardodds.engine.count.shortcuts.sweep.table import Block, Numbered, hands_of
from cardodds.engine.count.states import merge
from cardodds.engine.graph.evaluate import Values, all_hold
from cardodds.engine.graph.nodes import Array, word_for
from cardodds.engine.graph.problem import Problem, Start, Tally
from cardodds.engine.kernels import sweeping

_MOST_TERM = 1 << 60


class Outcome(NamedTuple):
    """One of a pass's sums counts, `sign` times, as deals in which the seats have these values."""

    cell: int
    values: tuple[int, ...]
    sign: int = 1


class Round(NamedTuple):
    """The passes in which `seats[0]` asks. An outcome's values are in the order of `seats`."""

    seats: tuple[int, ...]
    outcomes: tuple[Outcome, ...]


_AGAINST_ONE = tuple(Outcome(rival, (1, rival)) for rival in range(3))
# Where both rivals are lower, or both higher, their own order is unknown: take one for now.
_AGAINST_TWO = (
    Outcome(0, (2, 0, 1)),
    *(Outcome(cell, (1, *divmod(cell, 3))) for cell in range(1, 8)),
    Outcome(8, (0, 2, 1)),
)
# The first rival then asks, and moves the deals that had another order.
_CORRECTIONS = (
    *(Outcome(1, (1, 0, 1)), Outcome(1, (2, 0, 1), -1)),
    *(Outcome(2, (1, 0, 2)), Outcome(2, (2, 0, 1), -1)),
    *(Outcome(6, (1, 2, 0)), Outcome(6, (0, 2, 1), -1)),
    *(Outcome(7, (1, 2, 1)), Outcome(7, (0, 2, 1), -1)),
)


def rounds(shape: Shape, hands: Sequence[int]) -> list[Round]:
    """`hands` is how many each seat may hold. Asking is the slower part, so the fewest go first."""
    seats = sorted(range(len(hands)), key=lambda i: (-most_labels(shape, i, hands[i]), hands[i]))
    if len(seats) < 3:
        return [Round(tuple(seats), _AGAINST_ONE)]
    # A seat that is in every comparison learns all that matters by itself.
    for asker in seats:
        is_enough = all(asker in between for between in shape.gaps.values())
        if is_enough and (asker == seats[0] or not shape.seats[seats[0]].reading.labels):
            return [Round((asker, *(seat for seat in seats if seat != asker)), _AGAINST_TWO)]
    a, b, c = seats
    return [Round((a, b, c), _AGAINST_TWO), Round((b, a, c), _CORRECTIONS)]


def most_labels(shape: Shape, seat: int, hands: int) -> int:
    zones, _, reading = shape.seats[seat]
    spread = prod(label.high - label.low + 1 for label in reading.labels)
    return min(spread, hands) if all(label.zones == zones for label in reading.labels) else spread


def limbs(weights: Sequence[Array], asker: int, heaviest: int) -> list[tuple[list[Array], int]]:
    """Smaller weights whose terms fit a word, and the power of two that each set stands for.

    A term is linear in each seat's weights, so their high and low bits can be swept apart.
    """
    sizes = [int(each.sum()) for each in weights]
    if len(weights) > 1:
        sizes[asker] = int(weights[asker].max())
    if heaviest * prod(max(size, 1) for size in sizes) < _MOST_TERM:
        return [([each.astype(np.int64, copy=False) for each in weights], 0)]
    seat = max(range(len(weights)), key=lambda i: weights[i].max())
    bits = int(weights[seat].max()).bit_length() // 2
    found = []
    for part, shift in ((weights[seat] & ((1 << bits) - 1), 0), (weights[seat] >> bits, bits)):
        smaller = [part if i == seat else each for i, each in enumerate(weights)]
        found += [(each, shift + more) for each, more in limbs(smaller, asker, heaviest)]
    return found


class Shard(NamedTuple):
    problem: Problem
    start: Start
    boards: Boards


def sweep_shard(shard: Shard) -> Tally:
    sweeper = _Sweeper(shard)
    tally: Tally = Counter()
    for each in rounds(sweeper.shape, hands_of(shard.problem).sizes):
        for values, weights in sweeper.passes(each):
            tally.update(_tally(sweeper.shape, each, values, weights))
    return tally


class _Sweeper:
    def __init__(self, shard: Shard) -> None:
        self._hands = hands = hands_of(shard.problem)
        self.shape = shape = hands.shape
        block = Block(hands, shard.start, shard.boards)
        standings, self._depths = block.standings()
        passes, self._board = block.read(shape.board, 0)
        self._board_weights = shard.boards.weights
        if passes is not None:
            self._board_weights = self._board_weights * passes[:, 0]
        self._standings: list[Array] = []
        self._labels: list[Numbered] = []
        for seat in shape.seats:
            passes, labels = block.read(seat.reading, seat.zones)
            self._standings.append(standings if passes is None else standings * passes)
            self._labels.append(labels)

    def passes(self, each: Round) -> Iterator[tuple[Values, Array]]:
        """For each pass: the labels of the slots that it fills, and their sums."""
        asker, *rivals = each.seats
        own = self._labels[asker]
        for numbers in product(*(range(self._labels[rival].size) for rival in rivals)):
            chosen = dict(zip(rivals, numbers, strict=True))
            sums = self._sums(each.seats, chosen)
            slots = np.flatnonzero(sums.any(axis=1))
            board_numbers, own_numbers = np.divmod(slots, own.size)
            values = _columns(self.shape.board.labels, self._board, board_numbers)
            by_seat: dict[int, Array | int] = {**chosen, asker: own_numbers}
            for seat, number in by_seat.items():
                values |= _columns(
                    self.shape.seats[seat].reading.labels, self._labels[seat], number
                )
            yield values, sums[slots]

    def _sums(self, seats: tuple[int, ...], chosen: dict[int, int]) -> Array:
        """For each slot, the weight of the deals with each rival lower, level and higher."""
        hands, own = self._hands, self._labels[seats[0]]
        standings = list(self._standings)
        for seat, number in chosen.items():
            if self._labels[seat].size > 1:
                standings[seat] = standings[seat] * (self._labels[seat].numbers == number)
        board_slots = np.zeros(len(self._depths), np.int64) + self._board.numbers[:, 0] * own.size
        hand_slots = np.empty((len(own.numbers), len(hands.masks)), np.int32)
        hand_slots[:] = own.numbers
        boards = self._depths, self._board_weights, board_slots, hand_slots
        kernel = sweeping.BY_SEATS[len(seats)]
        ways = int(self._board_weights.sum()) * prod(int(each.sum()) for each in hands.weights)
        rivals = max(1, len(chosen))
        cells = (self._board.size * own.size, 3**rivals)
        total = np.zeros(cells, word_for(4 * ways))
        for weights, shift in limbs(hands.weights, seats[0], int(self._board_weights.max())):
            halves = np.zeros((*cells, 2), np.int64)
            by_seat = [x for s in seats for x in (standings[s], hands.listed[s], weights[s])]
            kernel.run(True, *by_seat, *boards, hands.places, hands.kinds, halves)
            low, high = halves.astype(total.dtype, copy=False).transpose(2, 0, 1)
            total += (low + (high << sweeping.LOW_BITS)) << shift
        # The kernels' sums run on from one cell to the next.
        running = total.reshape(-1, *[3] * rivals)
        for axis in range(1, running.ndim):
            along = running.swapaxes(0, axis)
            along[1:] = along[1:] - along[:-1]
        return running.reshape(cells)


def _columns(nodes: Sequence[object], labels: Numbered, numbers: Array | int) -> Values:
    listed = zip(nodes, labels.columns, strict=True)
    return {node: np.atleast_1d(column[numbers])[:, None] for node, column in listed}


def _tally(shape: Shape, each: Round, values: Values, sums: Array) -> Tally:
    """Evaluate the rest of the graph, with a row for each slot and a column for each outcome."""
    cells, seat_values, signs = zip(*each.outcomes, strict=True)
    # A lone seat's rival is the mark.
    seats = (0, 1) if shape.mark else each.seats
    by_seat = dict(zip(seats, np.array(seat_values).T, strict=True))
    for gap, (ahead, behind) in shape.gaps.items():
        values[gap] = np.sign(by_seat[ahead] - by_seat[behind]).astype(gap.dtype)
    results = shape.rest.run(values)
    weights = sums[:, cells] * signs
    weights *= all_hold(results[: shape.conditions], weights.shape)
    keys = results[shape.conditions :]
    merged = merge(dict(enumerate(keys)), weights)
    return Counter(dict(zip(merged.tuples(range(len(keys))), merged.weights.tolist(), strict=True)))
