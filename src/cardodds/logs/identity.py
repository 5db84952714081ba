"""What makes two records the same deal, and not two deals that happen to be alike."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from cardodds.logs.cells import mix, text_keys, zone_keys
from cardodds.logs.deals import Cards, Deals, Keys, Layout, Mask, Times

# With this many cards logged, two fair deals are all but never alike.
_TELLING_CARDS = 10


def card_keys(cards: Cards, layout: Layout) -> Keys:
    """Equal for deals whose zones hold the same cards, in any order."""
    keys = np.zeros(len(cards), np.uint64)
    for zone, columns in layout.zones.items():
        keys += zone_keys(cards[:, columns], zone)
    return keys


def cards_tell(layout: Layout) -> bool:
    """Whether the logged cards alone tell one fair deal from another."""
    logged = [layout.zones[zone] for zone in layout.logged]
    return sum(columns.stop - columns.start for columns in logged) >= _TELLING_CARDS


def deal_keys(cards: Keys, ids: Keys, tables: Keys, stamps: Times) -> Keys:
    """A deal is its cards, its table and its id, or the stamp of its time where it has no id.

    With neither, the key is 0 until `Copies` gives it one.

    Monitors save keys, so they may never change; `readers/stamps.py` has the stamps.
    """
    id_or_stamp = np.where(ids != 0, ids, stamps.view(np.uint64))
    keys = mix(mix(mix(id_or_stamp) + tables) + cards)
    keys[(ids == 0) & np.isnat(stamps)] = 0
    return keys


class KeySet:
    """A growing set of keys at 8 bytes each, kept as a few sorted runs."""

    def __init__(self) -> None:
        self._runs: list[Keys] = []

    def add(self, keys: Keys) -> Mask:
        """Add the keys, and mark those that are met for the first time."""
        distinct, first = np.unique(keys, return_index=True)
        for run in self._runs:
            nearest = np.minimum(np.searchsorted(run, distinct), len(run) - 1)
            unknown = run[nearest] != distinct
            distinct, first = distinct[unknown], first[unknown]
        if len(distinct):
            # Merging keeps each run over twice the size of the next, so that there are few.
            while self._runs and len(self._runs[-1]) <= 2 * len(distinct):
                distinct = np.concatenate([self._runs.pop(), distinct])
                distinct.sort(kind="stable")
            self._runs.append(distinct)
        new = np.zeros(len(keys), np.bool_)
        new[first] = True
        return new


@dataclass
class _Progress:
    """How far one layout of one file has been read. `first` is its first deal's key."""

    first: int
    rows: int = 0
    line: int = 0
    met: KeySet = field(default_factory=KeySet)


class Copies:
    """Drops each deal that it has been given before. Batches must come in the order read."""

    def __init__(self) -> None:
        self._keys = KeySet()
        self._first_occasions: dict[int, int] = {}
        self._file = ""
        self._progress: dict[Layout, _Progress] = {}

    def drop(self, deals: Deals) -> Deals:
        if not deals.key.all():
            deals = replace(deals, key=np.where(deals.key == 0, self._by_place(deals), deals.key))
        if deals.labels["occasion"].count():
            deals = replace(deals, key=self._by_occasion(deals))
        return deals.take(self._keys.add(deals.key))

    def _by_occasion(self, deals: Deals) -> Keys:
        """Keys for hands whose number and cards may recur by chance, in another game.

        The first such hand keeps its key, since monitors have saved it.
        """
        occasions = text_keys(deals.labels["occasion"])
        pairs = zip(deals.key.tolist(), occasions.tolist(), strict=True)
        firsts = [self._first_occasions.setdefault(key, own) if own else own for key, own in pairs]
        is_first = occasions == np.array(firsts, np.uint64)
        return np.where(is_first, deals.key, mix(deals.key + occasions))

    def _by_place(self, deals: Deals) -> Keys:
        """Keys for deals with no id and no time.

        The same cards again in one file are a repeated deal, and in another file a copy. A few
        cards do recur by chance, so those are a copy only at the same place in a file that
        starts alike.
        """
        keys = mix(card_keys(deals.cards, deals.layout) + deals.table)
        lines = deals.labels["line"].to_numpy()
        start = 0
        for length, file in deals.labels["file"].rle().struct.unnest().iter_rows():
            rows = slice(start, start + length)
            keys[rows] = self._in_file(keys[rows], lines[rows], file, deals.layout)
            start += length
        return keys

    def _in_file(self, keys: Keys, lines: NDArray[np.int64], file: str, layout: Layout) -> Keys:
        if file != self._file:
            self._file, self._progress = file, {}
        # Lines that start over mean that the same file is being read again.
        if layout not in self._progress or lines[0] <= self._progress[layout].line:
            self._progress[layout] = _Progress(int(keys[0]))
        progress = self._progress[layout]
        places = np.arange(progress.rows, progress.rows + len(keys), dtype=np.uint64)
        progress.rows += len(keys)
        progress.line = int(lines[-1])
        placed = mix(keys + mix(places + np.uint64(progress.first)))
        if not cards_tell(layout):
            return placed
        return np.where(progress.met.add(keys), keys, placed)
