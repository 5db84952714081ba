"""What an answer's rows vary by. Tables and plots both take their form from this."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from cardodds.solving.results import Clause, Result, Row

_PLAYERS = Clause("players", "number")
_SIZE_FIELDS: tuple[Literal["size", "second_size"], ...] = ("size", "second_size")


@dataclass(frozen=True)
class Axis:
    """A field of the rows, the clause behind it, and its labels in order."""

    field: Literal["size", "second_size", "players", "by", "value"]
    clause: Clause
    labels: Sequence[str]

    @property
    def title(self) -> str:
        return " ".join(self.clause.text.split())

    @property
    def is_size(self) -> bool:
        """Whether the options set it, as they do a table size, and the deal does not."""
        return self.field not in ("by", "value")

    def label(self, row: Row) -> str:
        if self.field in _SIZE_FIELDS:
            return str(row.sizes[self.clause.text])
        return str(row[self.field])


class Square(NamedTuple):
    """A place in a two-way table, by its labels."""

    side: str
    top: str


def axes(result: Result) -> list[Axis]:
    """Whichever the answer has of sizes, table size, key and value, in that order."""
    found = []
    for field, name in zip(_SIZE_FIELDS, result.rows[0].sizes, strict=False):
        labels = list(dict.fromkeys(str(row.sizes[name]) for row in result.rows))
        found.append(Axis(field, Clause(name, "number"), labels))
    sizes = list(dict.fromkeys(str(row.players) for row in result.rows))
    if len(sizes) > 1:
        found.append(Axis("players", _PLAYERS, sizes))
    if result.by is not None:
        tables = groupby(result.rows, lambda row: (row.sizes, row.players))
        keys = (dict.fromkeys(str(row.by) for row in rows) for _, rows in tables)
        found.append(Axis("by", result.by, _in_order(keys, result.by, result.ranks)))
    if result.kind == "distribution":
        values = ([row.value for row in rows] for rows in result.groups())
        found.append(Axis("value", result.value, _in_order(values, result.value, result.ranks)))
    return found


def _in_order(runs: Iterable[Iterable[str]], clause: Clause, ranks: Sequence[str]) -> list[str]:
    """One order that agrees with each run, though any run may lack some of the labels."""
    ordered = [list(run) for run in runs]
    labels = list(dict.fromkeys(label for run in ordered for label in run))
    if len(ordered) == 1:
        return labels
    if clause.type == "number":
        return sorted(labels, key=Fraction)
    if clause.type == "rank":
        labels.sort(key=lambda label: ranks.index(label) if label in ranks else -1)
    return _merged(ordered, labels)


def _merged(runs: list[list[str]], labels: list[str]) -> list[str]:
    """A topological sort. Where the runs leave a choice, the order of `labels` decides.

    >>> _merged([["b", "c"], ["a", "b"]], ["b", "c", "a"])
    ['a', 'b', 'c']
    """
    place = {label: i for i, label in enumerate(labels)}
    after = defaultdict(list)
    waiting = [0] * len(labels)  # How many labels must still come before each.
    for first, second in {pair for run in runs for pair in pairwise(run)}:
        after[place[first]].append(place[second])
        waiting[place[second]] += 1
    ready = [i for i, count in enumerate(waiting) if not count]
    merged = []
    while ready:
        earliest = heapq.heappop(ready)
        merged.append(labels[earliest])
        for later in after[earliest]:
            waiting[later] -= 1
            if not waiting[later]:
                heapq.heappush(ready, later)
    return merged


def hand_grid(result: Result, axis: Axis) -> dict[str, Square] | None:
    """The square of each two-card hand, if the axis has enough of them to fill a grid."""
    if axis.clause.type not in ("ranks", "starting hand"):
        return None
    squares = {}
    for label in axis.labels:
        ranks, suits = label[:2], label[2:]
        if len(ranks) < 2 or not set(ranks) <= set(result.ranks) or suits not in ("", "s", "o"):
            return None
        high, low = ranks[0], ranks[1]
        squares[label] = Square(low, high) if suits == "o" else Square(high, low)
    # With copies of a card there are suited pairs, and the grid has no square for those.
    one_each = len(set(squares.values())) == len(squares)
    enough = len(squares) > 2 * len(result.ranks)
    return squares if one_each and enough else None


def grid_key(axis: Axis) -> str:
    if axis.clause.type == "ranks":
        return "the higher rank down the side, the lower along the top"
    return "suited above the diagonal, offsuit below"
