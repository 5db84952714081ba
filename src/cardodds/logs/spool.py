"""Holding more deals than memory should, and putting them in the order dealt."""

import math
import pickle
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import IO, Generic, NamedTuple, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cardodds.files import FileError, why
from cardodds.logs.deals import Deals

ROWS_IN_MEMORY = 500_000
BATCH_ROWS = 2**16

T = TypeVar("T")


class Spool(Generic[T]):
    """A list that keeps its first `room` rows in memory, and the rest in a temporary file."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._held: list[T] = []
        self._file: IO[bytes] | None = None
        self._stored = 0

    def add(self, item: T, rows: int) -> None:
        self._room -= rows
        if self._room >= 0:
            self._held.append(item)
            return
        try:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
            self._file.flush()
        except OSError as error:
            hint = "TMPDIR names another folder for them."
            raise FileError(f"cannot write temporary files: {why(error)}", hint=hint) from None
        self._stored += 1

    def drain(self) -> Iterator[T]:
        """The items in order, once."""
        while self._held:
            yield self._held.pop(0)
        if self._file:
            self._file.seek(0)
            for _ in range(self._stored):
                yield pickle.load(self._file)

    def close(self) -> None:
        if self._file:
            self._file.close()


class _Placed(NamedTuple):
    deals: Deals
    places: NDArray[np.int64]


class Timeline:
    """Takes batches of one layout in any order, and gives them back by time, then by id."""

    def __init__(self, room: int) -> None:
        self._spool: Spool[Deals] = Spool(room)
        self._times: list[NDArray[np.float64]] = []
        self._ids: list[NDArray[np.int64]] = []

    def add(self, deals: Deals) -> None:
        # A deal with no time stays behind the one before it.
        times = pl.Series(deals.order, nan_to_null=True).forward_fill().backward_fill()
        self._times.append(times.to_numpy())
        self._ids.append(deals.labels["id"].cast(pl.Int64, strict=False).fill_null(0).to_numpy())
        self._spool.add(deals, len(deals))

    def drain(self) -> Iterator[Deals]:
        order = np.lexsort((np.concatenate(self._ids), np.concatenate(self._times)))
        self._times, self._ids = [], []
        if (np.diff(order) == 1).all():
            yield from self._spool.drain()
            return
        places = np.empty_like(order)  # Where each row belongs.
        places[order] = np.arange(len(order))
        del order
        yield from self._placed(places)

    def _placed(self, places: NDArray[np.int64]) -> Iterator[Deals]:
        """Deal the rows out to piles that each fit in memory, and then sort each pile."""
        size = ROWS_IN_MEMORY // 2
        count = math.ceil(len(places) / size)
        room = size if len(places) <= ROWS_IN_MEMORY else 0
        with ExitStack() as stack:
            piles = [stack.enter_context(closing(Spool[_Placed](room))) for _ in range(count)]
            for deals in self._spool.drain():
                own, places = places[: len(deals)], places[len(deals) :]
                for number in np.unique(own // size):
                    rows = own // size == number
                    piles[number].add(_Placed(deals.take(rows), own[rows]), int(rows.sum()))
            for pile in piles:
                parts = list(pile.drain())
                deals = Deals.concat([part.deals for part in parts])
                order = np.argsort(np.concatenate([part.places for part in parts]))
                del parts  # Or the pile would be in memory twice.
                for start in range(0, len(order), BATCH_ROWS):
                    yield deals.take(order[start : start + BATCH_ROWS])

    def close(self) -> None:
        self._spool.close()
