"""A fair shuffle and the classic faulty ones, each as many permutations at once."""

from collections.abc import Callable
from math import isqrt

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from cardodds.logs.cells import mix

Orders = NDArray[np.int16]
"""A row for each shuffle: entry i is the old place of the card that ends in place i."""

Shuffler = Callable[[Generator, int, int], Orders]


def _in_order(rows: int, size: int) -> Orders:
    return np.tile(np.arange(size, dtype=np.int16), (rows, 1))


def _swap(orders: Orders, place: int, others: NDArray[np.int64]) -> None:
    rows = np.arange(len(orders))
    orders[:, place], orders[rows, others] = orders[rows, others], orders[:, place].copy()


def fair(rng: Generator, rows: int, size: int) -> Orders:
    return rng.permuted(_in_order(rows, size), axis=1)


def naive(rng: Generator, rows: int, size: int) -> Orders:
    """Swap each card with any position, not only with those still to come."""
    orders = _in_order(rows, size)
    for place in range(size):
        _swap(orders, place, rng.integers(size, size=rows))
    return orders


def sattolo(rng: Generator, rows: int, size: int) -> Orders:
    """Fisher-Yates, off by one: a card is never swapped with itself."""
    orders = _in_order(rows, size)
    for place in range(size - 1, 0, -1):
        _swap(orders, place, rng.integers(place, size=rows))
    return orders


def modulo(rng: Generator, rows: int, size: int) -> Orders:
    """Fisher-Yates, with a random byte modulo n for a number below n."""
    orders = _in_order(rows, size)
    for place in range(size - 1, 0, -1):
        _swap(orders, place, rng.integers(256, size=rows) % (place + 1))
    return orders


def sort(rng: Generator, rows: int, size: int) -> Orders:
    """Sort with a comparator that tosses a coin, as Python and JavaScript sort a short list.

    They take the run that the list starts with, reversed if it descends, and then insert each
    further item by binary search.
    """
    run = np.minimum(1 + rng.geometric(0.5, rows), size)
    descends = rng.random(rows) < 0.5
    places = np.zeros((size, rows), np.int16)
    for card in range(1, size):
        low, high = np.zeros(rows, np.int64), np.full(rows, card)
        for _ in range(card.bit_length()):
            middle = (low + high) // 2
            before = rng.random(rows) < 0.5
            searching = low < high
            high = np.where(searching & before, middle, high)
            low = np.where(searching & ~before, middle + 1, low)
        place_in_run = np.where(descends, 0, card)
        places[card] = np.where(card < run, place_in_run, low)
        # The cards from that place on move up to make room.
        places[:card] += places[:card] >= places[card]
    return _inverse(places.T)


def riffle(times: int) -> Shuffler:
    """Riffles by hand, in the model of Gilbert, Shannon and Reeds."""

    def shuffle(rng: Generator, rows: int, size: int) -> Orders:
        # k riffles are one cut into 2^k packets, with each place drawing its packet at random.
        packets = rng.integers(2**times, size=(rows, size))
        return _inverse(np.argsort(packets, axis=1, kind="stable"))

    return shuffle


def seeds(bits: int) -> Shuffler:
    """A sound shuffle from a generator that is seeded anew each time, with too few bits."""

    def shuffle(rng: Generator, rows: int, size: int) -> Orders:
        seed = mix(rng.integers(2**bits, size=(rows, 1), dtype=np.uint64))
        return np.argsort(mix(seed + np.arange(size, dtype=np.uint64)), axis=1).astype(np.int16)

    return shuffle


def _inverse(orders: NDArray[np.integer]) -> Orders:
    inverse = np.empty(orders.shape, np.int16)
    np.put_along_axis(inverse, orders, np.arange(orders.shape[1], dtype=np.int16), axis=1)
    return inverse


def carry(deck: NDArray[np.int16], orders: Orders) -> NDArray[np.int16]:
    """The deck after each shuffle in turn, each one starting from the order that the last left."""
    # Compose within stretches, all stretches at once, and then pass the deck from one to the next.
    stretch = isqrt(len(orders)) + 1
    decks = orders.copy()
    for step in range(1, stretch):
        later = decks[step::stretch]
        later[:] = np.take_along_axis(decks[step - 1 :: stretch][: len(later)], later, axis=1)
    for start in range(0, len(orders), stretch):
        part = decks[start : start + stretch]
        part[:] = deck[part]
        deck = part[-1]
    return decks
