"""Take some cards from each row's own supply of classes: in every way, or in one at random."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from cardodds.engine.graph.multisets import Sizes, selection_counts, selections
from cardodds.engine.graph.nodes import Array, word_for

_binomial = np.frompyfunc(comb, 2, 1)


class Takes(NamedTuple):
    """For each take: the row that it is of, its cards of each class, and its ways."""

    parents: Array
    cards: Array
    ways: Array


def every_take(supply: Array, count: int) -> Takes:
    """A row's takes are together, with the lowest classes first."""
    rows, classes = supply.shape
    from_here = np.cumsum(supply[:, ::-1], axis=1, dtype=np.int16)[:, ::-1]
    most = int(from_here[:, 0].max())
    parents = np.arange(rows)
    last = np.zeros(rows, np.intp)
    taken = np.zeros_like(supply)
    ways = np.ones(rows, word_for(comb(most, min(count, most // 2)) * max(most, 1)))
    # Cards are taken one at a time, in order of class, so that each take is made once.
    for wanted in range(count, 0, -1):
        free = supply[parents] - taken
        can_finish = from_here[parents] - taken >= wanted
        earlier, last = np.nonzero((free > 0) & (np.arange(classes) >= last[:, None]) & can_finish)
        ways = ways[earlier] * free[earlier, last] // (taken[earlier, last] + 1)
        parents = parents[earlier]
        taken = taken[earlier]
        taken[np.arange(len(last)), last] += 1
    return Takes(parents, taken, ways)


def all_takes(supply: Array, counts: Sequence[int]) -> Takes:
    """The takes of each of these sizes, a row's smallest first."""
    if len(counts) == 1:
        return every_take(supply, counts[0])
    each = [every_take(supply, count) for count in counts]
    parents, cards, ways = map(np.concatenate, zip(*each, strict=True))
    order = parents.argsort(kind="stable")
    return Takes(parents[order], cards[order], ways[order])


def these_takes(supply: Array, cards: Array) -> Takes:
    """Of some takes, those that each row can make."""
    parents, picks = np.nonzero((cards <= supply[:, None]).all(axis=2))
    held, taken = supply[parents], cards[picks]
    ways = np.ones(len(parents), object)
    for have, take in zip(held.T, taken.T, strict=True):
        some = np.flatnonzero((take > 0) & (take < have))  # None or all is one way.
        ways[some] *= _binomial(have[some].astype(object), take[some].astype(object))
    return Takes(parents, taken, ways)


def split_takes(totals: Array, groups: Sequence[Sizes], most: int) -> Array | None:
    """Every way to take such totals from groups of classes, or None if there are over `most`.

    A take is a column, with a row for each group in `totals` and for each class in the result.

    >>> split_takes(np.array([[1], [2]]), [(1, 1), (4,)], 10).T.tolist()
    [[0, 1, 2], [1, 0, 2]]
    """
    parents = np.arange(totals.shape[1])
    takes = np.zeros((0, len(parents)), np.int8)
    for wanted, sizes in zip(totals, groups, strict=True):
        amounts, which = np.unique(wanted[parents], return_inverse=True)
        counts = [selection_counts(sizes, amount)[amount] for amount in amounts.tolist()]
        if np.array(counts, object)[which].sum() > most:
            return None
        listed = [selections(sizes, amount) for amount in amounts.tolist()]
        table = np.concatenate([np.zeros((len(sizes), 0), np.int8), *listed], axis=1)
        # Each take so far is repeated once for each selection of its amount.
        repeats = np.array(counts, np.intp)[which]
        earlier = np.repeat(np.arange(len(parents)), repeats)
        shifts = np.cumsum(counts, dtype=np.intp)[which] - np.cumsum(repeats)
        picks = np.arange(len(earlier)) + shifts[earlier]
        takes = np.concatenate([takes[:, earlier], table[:, picks]])
        parents = parents[earlier]
    return takes


def most_takes(supply: Array, count: int) -> int:
    """No row has more."""
    by_class = selection_counts(tuple(supply.max(axis=0).tolist()), count)[count]
    return min(by_class, comb(int(supply.sum(axis=1).max()), count))


def all_ways(supply: Array, count: int) -> Array:
    """What each row's ways add up to."""
    sizes, numbers = np.unique(supply.sum(axis=1), return_inverse=True)
    return np.array([comb(size, count) for size in sizes.tolist()], object)[numbers]


def random_take(supply: Array, counts: Array, random: np.random.Generator) -> Array:
    """So many cards for each row."""
    left = supply.copy()
    for card in range(counts.max()):
        rows = np.flatnonzero(counts > card)
        running = np.cumsum(left[rows], axis=1, dtype=np.int16)
        places = random.integers(running[:, -1])
        left[rows, (running > places[:, None]).argmax(axis=1)] -= 1
    taken: Array = supply - left
    return taken
