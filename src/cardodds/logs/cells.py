"""Whole columns of text as bytes, numbers and stable 64-bit keys."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

_YES = ("true", "yes", "y", "t", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "si", "vero")
_NO = ("false", "no", "n", "f", "falsch", "nein", "faux", "non", "falso")
_TRUTH = dict.fromkeys(_YES, "1") | dict.fromkeys(_NO, "0")
_GROUPING = ",.'’ \u202f"
# Thousands set off by one mark, and then perhaps decimals after a different one.
_GROUPED = re.compile(rf"-?[1-9]\d{{0,2}}([{_GROUPING}])\d{{3}}(?:\1\d{{3}})*(?:(?!\1)[.,]\d+)?")
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def read_numbers(cells: pl.Series) -> NDArray[np.float64]:
    """Numbers as spreadsheets write them, and yes or no as 1 or 0; NaN for anything else.

    >>> read_numbers(pl.Series(["0,5", "1,200", "1.200,5", "Yes", "some"])).tolist()
    [0.5, 1200.0, 1200.5, 1.0, nan]
    """
    numbers = cells.cast(pl.Float64, strict=False)
    if others := cells.filter(numbers.is_null()).drop_nulls().unique().to_list():
        spelled = {text: _number(text) for text in others}
        numbers = numbers.fill_null(
            cells.replace_strict(spelled, default=None, return_dtype=pl.Float64)
        )
    return numbers.to_numpy()


def _number(text: str) -> float | None:
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    try:
        return float(_TRUTH.get(text.lower(), text).replace(",", "."))
    except ValueError:
        return None


def plain_labels(cells: pl.Series) -> pl.Series:
    """Ids and table numbers without what a spreadsheet adds: `7.0` is 7, and `1,200` is 1200."""
    dressed = cells.str.contains(
        rf"^(?:\d+[.,]00?|\d{{1,3}}(?:[{_GROUPING}]\d{{3}})+(?:[.,]00?)?)$"
    )
    if not dressed.any():
        return cells
    digits = cells.str.replace(r"[.,]00?$", "").str.replace_all(r"\D", "")
    return digits.zip_with(dressed.fill_null(False), cells)


def are_rounded(ids: pl.Series) -> NDArray[np.bool_]:
    """The ids that a spreadsheet has written with fewer digits than they had.

    >>> are_rounded(pl.Series(["2.51647E+11", "2,5E+11", "1.25E+2", "3e12", None])).tolist()
    [True, True, False, False, False]
    """
    if not ids.str.contains("+", literal=True).any():
        return np.zeros(len(ids), np.bool_)
    parts = ids.str.extract_groups(r"^\d[.,]?(?<decimals>\d*)[eE]\+(?<power>\d{1,3})$").struct
    is_short = parts["decimals"].str.len_bytes() < parts["power"].cast(pl.Int64, strict=False)
    return is_short.fill_null(False).to_numpy()


def joined_bytes(cells: pl.Series) -> NDArray[np.uint8]:
    """The UTF-8 of every cell, end to end."""
    return np.frombuffer(cells.str.join("").cast(pl.Binary).item(), np.uint8)


def mix(values: NDArray[Any]) -> NDArray[np.uint64]:
    """SplitMix64's scrambler.

    Keys are stored by the monitor, so nothing here may change or depend on a library's hash.
    """
    mixed = values + _GOLDEN
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.asarray(mixed ^ (mixed >> np.uint64(31)))


def text_keys(cells: pl.Series) -> NDArray[np.uint64]:
    """A key for each cell's text; 0 for an empty cell."""
    lengths = cells.str.len_bytes().fill_null(0).to_numpy().astype(np.int64)
    keys = np.zeros(len(cells), np.uint64)
    filled = np.flatnonzero(lengths)
    if len(filled):
        data = joined_bytes(cells)
        starts = np.cumsum(lengths) - lengths
        places = np.arange(len(data)) - np.repeat(starts, lengths)
        # Each byte is weighted by an odd number that depends on its place in the cell.
        weights = mix(np.arange(lengths.max(), dtype=np.uint64)) | np.uint64(1)
        keys[filled] = mix(np.add.reduceat(weights[places] * data, starts[filled]))
    return keys


def zone_keys(cards: NDArray[np.int16], zone: str) -> NDArray[np.uint64]:
    """A key for each row's cards in any order; 0 where unseen. Those of a deal's zones add up."""
    codes = _card_codes(zone)
    keys = np.zeros(len(cards), np.uint64)
    for column in cards.T:
        keys += codes.take(column)
    return keys


@lru_cache(maxsize=256)
def _card_codes(zone: str) -> NDArray[np.uint64]:
    codes = mix(text_keys(pl.Series([zone])) + np.arange(256, dtype=np.uint64))
    codes[-1] = 0  # An unseen card is -1, and so picks this.
    return codes
