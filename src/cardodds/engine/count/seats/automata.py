"""A hand, read one card of the deck at a time, as the layered automaton that the kernel walks."""

from typing import NamedTuple

import numpy as np

from cardodds.engine.graph.nodes import Array

_HALF_WORD = 1 << 31


class Automaton(NamedTuple):
    """For each card and each kind of unfinished hand, what passing or taking the card leads to.

    Kind 0 is the empty hand. A target is a kind at the next card, 0 if the hand can now only get
    the default label, or `-1 - label` if it is finished. `kinds` is how many each card has.
    """

    passing: Array
    taking: Array
    kinds: Array


def of_hands(left: Array, hands: Array, labels: Array) -> Automaton:
    """From the hands, of any size, that do not have the default label."""
    size = int(hands[:, 0].sum())
    used = np.flatnonzero(hands.any(axis=1))
    # Build a tree of the hands' beginnings, a class at a time, then walk it back from its leaves.
    prefixes = np.zeros(hands.shape[1], np.intp)
    children = []
    for c in used:
        child, prefixes = np.unique(prefixes * (size + 1) + hands[c], return_inverse=True)
        children.append(child)
    targets = np.zeros(len(children[-1]), np.int64)
    targets[prefixes] = -1 - labels
    layers = []
    for i in reversed(range(len(used))):
        # One row for each start of a hand, and one column for each count of this class.
        grid = np.zeros((children[i][-1] // (size + 1) + 1, size + 2), np.int64)
        grid[np.divmod(children[i], size + 1)] = targets
        has_empty = not hands[used[:i]].any(axis=0).all()
        for seen in reversed(range(left[used[i]])):
            layers.append(_step_back(grid, min(seen, size) + 1, has_empty))
        targets = grid[:, 0]
    kinds = np.array([len(layer) for layer in reversed(layers)])
    table = np.zeros((2, len(layers), kinds.max()), np.int64)
    for card, layer in enumerate(reversed(layers)):
        table[:, card, : len(layer)] = layer.T
    return Automaton(table[0], table[1], kinds)


def _step_back(grid: Array, counts: int, has_empty: bool) -> Array:
    """Turn the targets after a card into the kinds before it, and return those kinds' moves."""
    passing, taking = grid[:, :counts], grid[:, 1 : counts + 1]
    opening = [[0, grid[0, 1] * has_empty]]
    waiting = (passing >= 0) & ((passing > 0) | (taking != 0))
    waiting[0, 0] &= not has_empty
    # Unfinished hands with the same two targets are one kind. A pair is packed in one word.
    pairs = (passing[waiting] << 32) | (taking[waiting] + _HALF_WORD)
    codes, kinds = np.unique(pairs, return_inverse=True)
    passing[waiting] = kinds + 1
    moves = np.column_stack([codes >> 32, (codes & 0xFFFFFFFF) - _HALF_WORD])
    return np.concatenate([opening, moves])
