"""The log's own columns: what type each is, and whether it is settled before the deal."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil, floor

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cardodds.errors import LimitError
from cardodds.fairness.checks.slabs import previous_rows
from cardodds.language.tree import Column, Type
from cardodds.logs.cells import read_numbers, text_keys
from cardodds.logs.deals import Deals, Mask

MOST_LABELS = 10_000
_LARGEST = 1e12
_MOST_PLACES = 6
_NUMERIC_SHARE = 0.9
# An outcome of the cards changes from deal to deal as if at random. A setting changes this rarely.
_STEADY = 0.02
_FEWEST_CHANGES_EXPECTED = 20


@dataclass
class ColumnSurvey:
    """All that one column has held.

    filled, numeric: how many cells were not blank, and how many were numbers.
    places: the decimal places that its numbers need.
    neighbours, changes: pairs of deals in a row at one table, and those in which it differs.
    """

    name: str
    filled: int = 0
    numeric: int = 0
    low: float = 0
    high: float = 0
    places: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    neighbours: int = 0
    changes: int = 0

    def add(self, deals: Deals) -> None:
        cells = deals.facts.get(self.name)
        if cells is None:
            return
        self.filled += cells.count()
        self._add_numbers(cells)
        self._add_changes(cells, deals)
        if len(self.labels) <= MOST_LABELS:
            counts = cells.drop_nulls().rename("cell").value_counts()
            self.labels.update(dict(counts.iter_rows()))

    def _add_numbers(self, cells: pl.Series) -> None:
        numbers = read_numbers(cells)
        # This also drops what is not a number, which was read as NaN.
        numbers = numbers[np.abs(numbers) <= _LARGEST]
        self.numeric += len(numbers)
        self.low = numbers.min(initial=self.low)
        self.high = numbers.max(initial=self.high)
        while self.places < _MOST_PLACES and (numbers.round(self.places) != numbers).any():
            self.places += 1

    def _add_changes(self, cells: pl.Series, deals: Deals) -> None:
        keys = text_keys(cells)
        filled = keys != 0
        previous = previous_rows(deals.table)
        pairs = (previous >= 0) & filled & filled[previous]
        self.neighbours += int(pairs.sum())
        self.changes += int((pairs & (keys != keys[previous])).sum())

    @property
    def steady(self) -> bool:
        """Whether it stays the same at a table, as stakes do and no outcome of the cards can."""
        total = self.labels.total()
        alike = sum((count / total) ** 2 for count in self.labels.values())
        by_chance = self.neighbours * (1 - alike)
        return by_chance >= _FEWEST_CHANGES_EXPECTED and self.changes <= _STEADY * by_chance

    def column(self) -> Column:
        """Text, yes-or-no or a number, by what most of its cells hold."""
        if self.numeric < _NUMERIC_SHARE * self.filled:
            return self._text_column()
        only_0_and_1 = self.places == 0 and self.low == 0 and self.high <= 1
        if only_0_and_1 and self.name != "table":
            return Column(self.name, Type.BOOL)
        scale = 10**self.places
        low, high = floor(self.low * scale), ceil(self.high * scale)
        return Column(self.name, Type.NUMBER, low, high, scale)

    def _text_column(self) -> Column:
        if len(self.labels) > MOST_LABELS:
            raise LimitError(f"{self.name} has over the limit of {MOST_LABELS:,} different texts")
        labels = tuple(sorted(self.labels))
        return Column(self.name, Type.TEXT, 0, max(1, len(labels) - 1), labels=labels)


def column_values(facts: pl.DataFrame, column: Column) -> tuple[NDArray[np.int64], Mask]:
    """The column as the engine reads it, and the rows in which it is known."""
    if column.name not in facts.columns:
        return np.zeros(len(facts), np.int64), np.zeros(len(facts), np.bool_)
    cells = facts[column.name]
    if column.type == Type.TEXT:
        codes = {label: float(code) for code, label in enumerate(column.labels)}
        numbers = cells.replace_strict(codes, default=None, return_dtype=pl.Float64).to_numpy()
    else:
        numbers = np.rint(read_numbers(cells) * column.scale)
    known = (numbers >= column.low) & (numbers <= column.high)
    return np.where(known, numbers, column.low).astype(np.int64), known
