"""Two-card hands are the edges of a graph on the unseen cards. Reduce many graphs at once.

Cards with the same neighbours merge, and the classes are then sorted by properties that no
relabelling changes, so most equal graphs get equal signatures. Arrays have a last axis of graphs.
"""

from functools import lru_cache
from math import isqrt

import numpy as np

from cardodds.engine.graph.nodes import Array

MOST_CLASSES = 64
_BYTE_BITS = (1 << np.arange(8)).astype(np.uint8)
_MIX = np.uint32(0x9E3779B1)


def signatures(labels: Array, left: Array, hands: Array, label_bits: int) -> Array:
    """For each class in turn: its size, then its label with each class up to itself."""
    classes, graphs = left.shape
    matrix = labels[_hand_of_pair(hands)]
    leaders = _leaders(matrix, left, label_bits)
    cells = (leaders.astype(np.intp) * graphs + np.arange(graphs)).ravel()
    sizes = np.zeros(classes * graphs, np.int64)
    np.add.at(sizes, cells, left.ravel().astype(np.int64))
    sizes = sizes.reshape(classes, graphs)
    # Within a merged class, a pair's label is that of a follower with its leader.
    followers = np.flatnonzero((leaders != np.arange(classes)[:, None]) & (left > 0))
    graph, leader = followers % graphs, leaders.ravel()[followers]
    matrix[leader, leader, graph] = matrix[followers // graphs, leader, graph]
    diagonal = np.arange(classes)
    matrix[diagonal, diagonal] *= sizes > 1

    # Dropping the emptied classes first makes the traits cheaper to find.
    empty_last = np.argsort(sizes == 0, axis=0, kind="stable")
    sizes, matrix = _reorder(sizes, matrix, empty_last[: np.count_nonzero(sizes, axis=0).max()])
    by_traits = np.argsort(_traits(sizes, matrix), axis=0, kind="stable")
    sizes, matrix = _reorder(sizes, matrix, by_traits)
    matrix *= (sizes > 0)[:, None]
    rows = [part for i in range(len(sizes)) for part in (sizes[i : i + 1], matrix[i, : i + 1])]
    return np.concatenate(rows, dtype=left.dtype, casting="unsafe")


def _hand_of_pair(hands: Array) -> Array:
    """For each two classes, the number of the hand that has a card of each."""
    first = (hands > 0).argmax(axis=0)
    last = len(hands) - 1 - (hands[::-1] > 0).argmax(axis=0)
    index = np.zeros((len(hands), len(hands)), np.intp)
    index[first, last] = index[last, first] = np.arange(hands.shape[1])
    return index


def _leaders(matrix: Array, left: Array, label_bits: int) -> Array:
    """For each class, the first class whose cards have the same neighbours as its own."""
    classes = len(left)
    word = np.uint32 if classes <= 32 else np.uint64
    bits: Array = (np.uint64(1) << np.arange(classes, dtype=np.uint64)).astype(word)
    present = left > 0
    planes = [_neighbours(matrix, present, plane, word) for plane in range(label_bits)]
    diagonal = np.arange(classes)
    own, single = matrix[diagonal, diagonal], left < 2
    leaders = np.repeat(diagonal.astype(np.uint8)[:, None], left.shape[1], axis=1)
    for b in range(classes - 1):
        later = slice(b + 1, classes)
        between = matrix[b, later]
        alike = (
            present[b]
            & (single[b] | (own[b] == between))
            & (single[later] | (own[later] == between))
        )
        others = ~(bits[later] | bits[b])[:, None]
        for plane in planes:
            alike &= (plane[later] ^ plane[b]) & others == 0
        # This is b where they are alike and 255 elsewhere, several times as fast as `np.where`.
        candidate = ~(alike.view(np.uint8) * ~np.uint8(b))
        np.minimum(leaders[later], candidate, out=leaders[later])
    return leaders


def _neighbours(matrix: Array, present: Array, plane: int, word: type[np.generic]) -> Array:
    """For each class, a bit for each class left with which its label has this bit set."""
    result: Array = np.zeros(present.shape, word)
    for first in range(0, len(present), 8):
        byte = slice(first, first + 8)
        marks = present[byte] * _BYTE_BITS[: len(present[byte]), None]
        bits = (matrix[byte] & (1 << plane) != 0).view(np.uint8) * marks[:, None]
        result |= np.add.reduce(bits, axis=0, dtype=np.uint8).astype(word) << first
    return result


def _reorder(sizes: Array, matrix: Array, order: Array) -> tuple[Array, Array]:
    classes, graphs = sizes.shape
    cells = order * graphs + np.arange(graphs)
    return sizes.take(cells), matrix.take(order[:, None] * (classes * graphs) + cells)


def _traits(sizes: Array, matrix: Array) -> Array:
    """A number for each class that depends on the graph's shape alone; empty classes sort last."""
    labels = matrix.astype(np.uint32) + 1
    diagonal = np.arange(len(sizes))
    traits = sizes.astype(np.uint32) * 65537 + labels[diagonal, diagonal]
    for _ in range(2):
        mixed = (traits * _MIX ^ traits >> 7) * (sizes > 0)
        edges = mixed * labels
        traits = traits * 31 + np.add.reduce(edges ^ edges >> 15, axis=1, dtype=np.uint32)
    return np.where(sizes > 0, traits >> 1, np.uint32(1 << 31))


def size_places(length: int) -> list[int]:
    """Where the classes' sizes lie in a signature."""
    starts = (i * (i + 3) // 2 for i in range(MOST_CLASSES))
    return [start for start in starts if start < length]


@lru_cache(maxsize=MOST_CLASSES)
def _layout(classes: int) -> tuple[Array, Array]:
    starts = np.arange(classes) * (np.arange(classes) + 3) // 2
    lower = np.tril(starts[:, None] + 1 + np.arange(classes))
    return starts, np.maximum(lower, lower.T)


def unpack(signature: Array) -> tuple[Array, Array]:
    """The classes' sizes, and the matrix of their labels."""
    sizes, labels = _layout((isqrt(8 * len(signature) + 1) - 1) // 2)
    padded = np.concatenate([signature, np.zeros(len(sizes), np.int64)])
    return padded[sizes], padded[labels]
