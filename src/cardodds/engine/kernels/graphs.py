"""Order the cards of a graph of two-card hands, and turn it into an automaton."""

import numpy as np

from cardodds.engine.graph import Array
from cardodds.engine.kernels import kernel


@kernel("(int64[:, ::1], int64[::1], int64[::1], int64)")
def best_order(labels: Array, sizes: Array, defaults: Array, seats: int) -> tuple[int, Array]:
    """The default label and the order of classes that should leave the fewest states.

    Visited cards that look alike to all unvisited ones share a counter, so each next class is the
    one that leaves the fewest and smallest counters. A hash is enough to tell them apart here.
    """
    classes = len(sizes)
    best_cost, best_default, best = np.inf, defaults[0], np.zeros(0, np.int64)
    edges = np.zeros((classes, classes), np.int64)
    kinds, rooms, held = np.zeros((3, classes), np.int64)
    for default in defaults:
        looks, reach, order = np.zeros((3, classes), np.int64)
        active = 0
        for a in range(classes):
            for b in range(classes):
                marked = labels[a, b] != default and (a != b or sizes[a] > 1)
                mixed = (b * 7919 + labels[a, b] + 1) * 2654435761 % 2147483647
                edges[a, b] = mixed * mixed % 2147483629 + 1 if marked else 0
                looks[a] += edges[a, b]
                reach[a] += sizes[b] * marked
            if reach[a]:
                order[active] = a
                active += 1
        cost, states = 0.0, 1.0
        for done in range(active):
            least, choice, after = np.inf, done, 1.0
            for place in range(done, active):
                c = order[place]
                found = 0
                for i in range(done + 1):
                    a = order[i] if i < done else c
                    look = looks[a] - edges[a, c]
                    if look:
                        k = 0
                        while k < found and kinds[k] != look:
                            k += 1
                        if k == found:
                            kinds[k], held[k] = look, 0
                            rooms[k] = reach[a] - (sizes[c] if edges[a, c] else 0)
                            found += 1
                        held[k] += sizes[a]
                free, bounded = 1.0, 1.0
                for k in range(found):
                    free *= min(held[k], rooms[k], seats) + 1
                    bounded *= (seats + k + 1) / (k + 1)
                estimate = free * bounded / (free + bounded)
                score = estimate * (1 + reach[c] / 1024)
                if score < least:
                    least, choice, after = score, place, estimate
            c = order[choice]
            order[choice], order[done] = order[done], c
            cost += sizes[c] * (states + after)
            states = after
            for a in range(classes):
                looks[a] -= edges[a, c]
                reach[a] -= sizes[c] if edges[a, c] else 0
        if cost < best_cost:
            best_cost, best_default, best = cost, default, order[:active].copy()
    return best_default, best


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
