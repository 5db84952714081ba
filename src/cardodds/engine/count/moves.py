"""The moves of one step: each way to take cards from its classes, and in how many ways."""

from collections.abc import Hashable, Mapping
from functools import cached_property, lru_cache
from math import comb
from typing import Any, NamedTuple

import numpy as np

from cardodds.engine.count.states import row_keys
from cardodds.engine.graph.evaluate import Program, all_hold
from cardodds.engine.graph.multisets import (
    Sizes,
    convolve,
    cross,
    selection_counts,
    selections,
    weigh,
)
from cardodds.engine.graph.nodes import BIG, Array, Node, dtype_for

MOST_MOVES = 300_000
_KEPT_WAYS = 4


class Addition(NamedTuple):
    """What one card of each class adds to a column."""

    weights: tuple[int, ...]
    dtype: np.dtype[Any]

    def of(self, counts: Array) -> Array:
        return weigh(counts, self.weights, self.dtype)


def addition(view: Node, weights: tuple[int, ...], cards: int) -> Addition:
    """With negative weights, a partial sum can lie outside the view's own bounds."""
    every = view.value.weights
    if min(every) >= 0:
        return Addition(weights, view.dtype)
    return Addition(weights, dtype_for(cards * max(map(abs, every))))


class Sieve(NamedTuple):
    """Conditions that a move alone decides, and what their views add up."""

    tests: tuple[Node, ...] = ()
    views: tuple[tuple[Node, Addition], ...] = ()

    @property
    def classes(self) -> list[int]:
        return sorted({i for _, adds in self.views for i, w in enumerate(adds.weights) if w})


class Moves:
    """Only the classes that the sieve reads are listed before it is applied."""

    def __init__(self, sizes: Sizes, most: int, sieve: Sieve) -> None:
        self.sizes, self.most, self.sieve = sizes, most, sieve
        self._read = sieve.classes
        self._unread = [i for i in range(len(sizes)) if i not in self._read]
        self._read_sizes = tuple(sizes[i] for i in self._read)
        self._unread_sizes = tuple(sizes[i] for i in self._unread)

    @cached_property
    def is_sieved(self) -> bool:
        """False if there is no sieve, or too many moves to put through it."""
        counts = selection_counts(self._read_sizes, self.most)
        return bool(self.sieve.tests) and sum(counts[t] for t in self._totals) <= MOST_MOVES

    @property
    def _totals(self) -> range:
        # A sieve is only used on a step that fills its pile.
        return range(max(0, self.most - sum(self._unread_sizes)), self.most + 1)

    @cached_property
    def _passed(self) -> dict[int, Array]:
        program = Program(self.sieve.tests)
        passed = {}
        for total in self._totals:
            counts = selections(self._read_sizes, total)
            values = {
                view: weigh(counts, [adds.weights[i] for i in self._read], adds.dtype)
                for view, adds in self.sieve.views
            }
            passed[total] = counts[:, all_hold(program.run(values), counts.shape[1])]
        return passed

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """How many moves take 0, 1, ... `most` cards."""
        if not self.is_sieved:
            return selection_counts(self.sizes, self.most)
        read = [self._passed[t].shape[1] if t in self._passed else 0 for t in range(self.most + 1)]
        return tuple(convolve(read, selection_counts(self._unread_sizes, self.most), self.most))

    def taking(self, total: int) -> Array:
        """The moves of `total` cards: a row for each class, a column for each move."""
        if not self.is_sieved:
            return selections(self.sizes, total)
        parts = [np.zeros((len(self.sizes), 0), np.int8)]
        for cards, read in self._passed.items():
            if read.shape[1]:
                parts.append(cross(read, selections(self._unread_sizes, total - cards)))
        class_order = np.argsort(self._read + self._unread)
        return np.concatenate(parts, axis=1)[class_order]


moves_of = lru_cache(maxsize=64)(Moves)


class Bucket:
    """Moves that take the same number of cards, and that a step's gate treats alike."""

    def __init__(self, sizes: Sizes, counts: Array, adds: Mapping[Any, Addition]) -> None:
        self.sizes, self.counts = sizes, counts
        self.size: int = counts.shape[1]
        self.total = int(counts[:, 0].sum())
        self.adds = {key: added.of(counts) for key, added in adds.items()}
        self._ways: dict[tuple[int, ...], Ways] = {}
        self._distinct: dict[Hashable, tuple[Array, Array]] = {}

    def distinct(self, key: Hashable) -> tuple[Array, Array]:
        """The different amounts that moves add to a column, and which each move adds."""
        if key not in self._distinct:
            self._distinct[key] = np.unique(self.adds[key], return_inverse=True)
        return self._distinct[key]

    def ways(self, touched: tuple[int, ...]) -> "Ways":
        # Past a few classes, one table that treats them all as touched serves every deal.
        if len(self._ways) >= _KEPT_WAYS:
            touched = tuple(range(len(self.sizes)))
        if touched not in self._ways:
            self._ways[touched] = Ways(self, touched)
        return self._ways[touched]


def buckets(
    sizes: Sizes, counts: Array, adds: Mapping[Hashable, Addition], gate: list[Addition]
) -> list[Bucket]:
    if not counts.shape[1]:
        return []
    if not gate:
        return [Bucket(sizes, counts, adds)]
    keys = row_keys([added.of(counts) for added in gate], counts.shape[1])
    return [Bucket(sizes, counts.compress(keys == key, axis=1), adds) for key in np.unique(keys)]


class Ways:
    """The product of C(left, taken) over the classes, for each row and move.

    The `touched` classes are those that earlier cards may have left. A move takes from few of
    them, so it is a short list of places in a row's table of binomials.
    """

    def __init__(self, bucket: Bucket, touched: tuple[int, ...]) -> None:
        sizes, counts, total = bucket.sizes, bucket.counts, bucket.total
        self.touched = touched
        self._dtype = dtype_for(comb(sum(sizes), total))
        self._sizes = np.array([sizes[i] for i in touched], np.intp)
        self._binomials = _binomials(max(sizes, default=0), total, self._dtype)
        # No card is gone from the other classes, so their product depends on the move alone.
        self.untouched = None
        for i in set(range(len(sizes))) - set(touched):
            if sizes[i] > 1:
                factor = self._binomials[sizes[i]].take(counts[i])
                self.untouched = factor if self.untouched is None else self.untouched * factor
        # A place is a touched class and a number of its cards. Place 0 takes none: a factor of 1.
        places = [(0, 0)]
        for nth, i in enumerate(touched):
            places += [(nth, cards) for cards in range(1, min(sizes[i], total) + 1)]
        self._class, self._taken = np.array(places, np.intp).T
        self.slots = np.zeros((min(total, len(touched)), bucket.size), np.intp)
        used = np.zeros(bucket.size, np.intp)
        first = 0
        for i in touched:
            moves = np.flatnonzero(counts[i])
            self.slots[used[moves], moves] = first + counts[i][moves].astype(np.intp)
            used[moves] += 1
            first += min(sizes[i], total)

    def table(self, gone: Array) -> Array:
        """The binomial for each place and row, from the cards gone from each touched class."""
        if not self.touched:
            return np.ones((1, gone.shape[1]), self._dtype)
        left = np.maximum(self._sizes[:, None] - gone, 0)
        return np.asarray(self._binomials[left[self._class], self._taken[:, None]])


@lru_cache(maxsize=64)
def _binomials(size: int, taken: int, dtype: np.dtype[Any]) -> Array:
    """Entries too big for the type belong to no move, since no move has so many ways."""
    table = np.zeros((size + 1, taken + 1), BIG)
    table[:, 0] = 1
    for n in range(size):
        table[n + 1, 1:] = table[n, 1:] + table[n, :-1]
    if dtype != BIG:
        table[table > np.iinfo(dtype).max] = 0
    return table.astype(dtype)
