"""Order the cards of a graph of two-card hands, and turn it into an automaton."""

import numpy as np

from cardodds.engine.graph.nodes import Array
from cardodds.engine.kernels import kernel


@kernel("(int64[:, ::1], int64[::1], int64, int64)")
def best_order(labels: Array, sizes: Array, default: int, seats: int) -> tuple[float, Array]:
    """An order of the classes that have marked hands, and about how many moves it will make.

    Visited cards that look alike to all unvisited ones share a counter. The order is built from
    the last class back, where a choice shows its cost at once, each time keeping the counters few
    and small. A hash is enough to tell looks apart here.
    """
    classes = len(sizes)
    edges = np.zeros((classes, classes), np.int64)
    order, looks, reach, kinds, rooms, held = np.zeros((6, classes), np.int64)
    active = 0
    for a in range(classes):
        marked = False
        for b in range(classes):
            if labels[a, b] != default and (a != b or sizes[a] > 1):
                mixed = (b * 7919 + labels[a, b] + 1) * 2654435761 % 2147483647
                edges[b, a], marked = mixed * mixed % 2147483629 + 1, True
        order[active] = a
        active += marked
    moves = later_load = 0.0
    for last in range(active - 1, -1, -1):
        least, choice = np.inf, 0
        for place in range(last + 1):
            c, found = order[place], 0
            for i in range(last + 1):
                a = order[i]
                look = looks[a] + edges[c, a]
                if look and a != c:
                    k = 0
                    while k < found and kinds[k] != look:
                        k += 1
                    if k == found:
                        kinds[k], held[k] = look, 0
                        rooms[k] = reach[a] + (sizes[c] if edges[c, a] else 0)
                        found += 1
                    held[k] += sizes[a]
            free, bounded = 1.0, 1.0
            for k in range(found):
                free *= min(held[k], rooms[k], seats) + 1
                bounded *= (seats + k + 1) / (k + 1)
            load = (found + 2) * free * bounded / (free + bounded)
            if load < least:
                least, choice = load, place
        c = order[choice]
        order[choice], order[last] = order[last], c
        moves += sizes[c] * (least + later_load)
        later_load = least
        for a in range(classes):
            looks[a] += edges[c, a]
            reach[a] += sizes[c] if edges[c, a] else 0
    return moves, order[:active].copy()


@kernel("(int64[:, ::1], int64[::1], int64[::1], int64)")
def automaton(
    labels: Array, sizes: Array, order: Array, default: int
) -> tuple[Array, Array, Array]:
    """The parts of an `Automaton`, built from the last card back."""
    cards = 0
    for c in order:
        cards += sizes[c]
    passing = np.zeros((cards, len(order) + 1), np.int64)
    taking = np.zeros((cards, len(order) + 1), np.int64)
    kinds = np.ones(cards, np.int64)
    kind_of = np.zeros(len(order), np.int64)
    card = cards
    for place in range(len(order) - 1, -1, -1):
        c = order[place]
        for seen in range(sizes[c] - 1, -1, -1):
            card -= 1
            taking[card, 0] = kind_of[place]
            for i in range(place + 1 if seen else place):
                label = labels[order[i], c]
                finished = 0 if label == default else -1 - label
                if finished or kind_of[i]:
                    k = 1
                    while k < kinds[card] and (
                        passing[card, k] != kind_of[i] or taking[card, k] != finished
                    ):
                        k += 1
                    passing[card, k], taking[card, k] = kind_of[i], finished
                    kinds[card] = max(kinds[card], k + 1)
                    kind_of[i] = k
    return passing, taking, kinds
