"""Cover profiles with few templates: so many units from this set, each with this share."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import comb, inf, prod
from typing import NamedTuple

import numpy as np

from cardodds.engine.graph import Array
from cardodds.working.cases import MOST_LINES
from cardodds.working.profiles import Profiles, row_groups

MOST_LISTED = 13
_MOST_EXCEPTED = 250
_MOST_SPLITS = 4
_STEP = 3e5
_CELL = 30

NAMED, LISTED, COUNTED = 1.2, 1.6, 3.5
"""The burden of a set of choices that has a name, that is written out, or that is only counted."""


class Slot(NamedTuple):
    """`count` of these units each have this share. Earlier slots have used those `inside`."""

    share: int
    count: int
    units: tuple[int, ...]
    inside: tuple["Slot", ...] = ()

    @property
    def free(self) -> int:
        return len(self.units) - sum(slot.count for slot in self.inside)


class Template(NamedTuple):
    """The `rows` are every way to fill the slots, but for those `without`.

    With no slots, they are just a list; with `orders`, every set of so many units appears in that
    many of them.
    """

    rows: Array
    slots: tuple[Slot, ...] = ()
    without: Array | None = None
    orders: int = 0
    burden: float = 1


class Coverer:
    """With `any_size`, units that differ only in size are alike."""

    def __init__(self, profiles: Profiles, any_size: bool) -> None:
        self.profiles, self.units = profiles, profiles.units
        kinds = [u.noun if any_size and u.noun != "pool" else u.kind for u in self.units]
        self._kinds = np.array([kinds.index(kind) for kind in kinds])

    def cover(self, rows: Array, depth: int = 3) -> list[Template]:
        """Of rows that all have the same shares, in some order. Empty if it takes too many."""
        self.profiles.scene.effort.spend(_STEP + _CELL * rows.size)
        slots = self._hull(rows)
        if slots and _size(slots) == len(rows):
            return [Template(rows, slots)]
        firsts, groups = row_groups(np.sort((rows * len(self.units) + self._kinds) * (rows > 0)))
        if len(firsts) > MOST_LINES:
            return []
        if len(firsts) > 1:
            return self._each([rows[groups == g] for g in groups[np.sort(firsts)]], depth)
        best = [self._single(rows, slots)]
        for parts in self._splits(rows) if depth else ():
            if len(parts) < _burden(best):
                best = min(best, self._each(parts, depth - 1), key=_burden)
        return best

    def _each(self, parts: Sequence[Array], depth: int) -> list[Template]:
        found: list[Template] = []
        for part in parts:
            if not (more := self.cover(part, depth)) or len(found := found + more) > MOST_LINES:
                return []
        return found

    def _splits(self, rows: Array) -> Iterator[list[Array]]:
        """By the unit that has a share, where few can; or take off a part that is a template."""
        for share in np.unique(rows[0][rows[0] > 0]):
            has = rows == share
            used = np.flatnonzero(has.any(axis=0) & ~has.all(axis=0))[::-1]
            if has[0].sum() == 1 and 1 < len(used) <= _MOST_SPLITS:
                yield [rows[has[:, unit]] for unit in used]
            for unit in sorted({*used[:1], *used[-1:]}):
                parts = [rows[has[:, unit]], rows[~has[:, unit]]]
                if any(len(part) > 1 and _size(self._hull(part)) == len(part) for part in parts):
                    yield parts

    def _single(self, rows: Array, slots: tuple[Slot, ...]) -> Template:
        options = [Template(rows, burden=self._list_burden(rows))]
        uniform = all(len(set(self._kinds[list(slot.units)])) == 1 for slot in slots)
        if slots and uniform and (missing := _size(slots) - len(rows)) < len(rows):
            if missing <= _MOST_EXCEPTED:
                self.profiles.scene.effort.spend(_size(slots) * 2e3)
                present = set(map(tuple, rows.tolist()))
                every = _fillings(slots, (0,) * len(self.units))
                without = np.array([row for row in every if row not in present])
                options.insert(0, Template(rows, slots, without, 0, self._list_burden(without)))
        used, count = np.flatnonzero(rows.any(axis=0)), np.count_nonzero(rows[0])
        if len(set(self._kinds[used])) == 1 and len(rows) > MOST_LISTED:
            sets = np.bincount(row_groups(rows > 0)[1])
            if len(sets) == comb(len(used), int(count)) and sets.min() == sets.max():
                slot = Slot(0, int(count), tuple(used.tolist()))
                options.append(Template(rows, (slot,), None, int(sets[0]), 2))
        return min(options, key=lambda template: template.burden)

    def _list_burden(self, rows: Array) -> float:
        if len(rows) > MOST_LISTED:
            return COUNTED
        return NAMED if len(rows) == 1 or all(run_of(self.profiles, r) for r in rows) else LISTED

    def _hull(self, rows: Array) -> tuple[Slot, ...]:
        """The least template that holds the rows, if a product of choices can count it."""
        found = []
        for share in np.unique(rows[0][rows[0] > 0]).tolist():
            has = rows == share
            found += [Slot(share, int(has[0, b].sum()), tuple(b)) for b in self._blocks(has)]
        slots: list[Slot] = []
        for slot in sorted(found, key=self._turn):
            inside = tuple(other for other in slots if set(other.units) & set(slot.units))
            if any(set(other.units) - set(slot.units) or self._is_mixed(other) for other in inside):
                return ()
            if self._is_mixed(slot):
                nouns = {self.units[unit].noun for unit in slot.units}
                if not is_one_card(self.profiles, slot) or (inside and len(nouns) > 1):
                    return ()
            slots.append(slot._replace(inside=inside))
        return tuple(slots)

    def _turn(self, slot: Slot) -> tuple[int, ...]:
        return len(slot.units), -sum(self.profiles.taken(slot.share)), slot.share, -slot.units[0]

    def _is_mixed(self, slot: Slot) -> bool:
        return len(set(self._kinds[list(slot.units)])) > 1

    def _blocks(self, has: Array) -> Iterator[list[int]]:
        """Sets of units of which every row has the same number."""
        always = has.all(axis=0)
        yield from ([unit] for unit in np.flatnonzero(always).tolist())
        used = np.flatnonzero(has.any(axis=0) & ~always)
        used = used[np.argsort(self._kinds[used], kind="stable")]
        sums = has[:, used].cumsum(axis=1)
        ends = np.flatnonzero((sums == sums[0]).all(axis=0)) + 1
        yield from (sorted(used[a:b].tolist()) for a, b in pairwise([0, *ends]))


def is_one_card(profiles: Profiles, slot: Slot) -> bool:
    return slot.count == sum(profiles.taken(slot.share)) == 1


def run_of(profiles: Profiles, row: Array) -> list[int]:
    """The row's ranks, lowest first, if it is single cards in a run. Pools are left aside."""
    game, ranks = profiles.scene.game, []
    for unit, share in zip(profiles.units, row, strict=True):
        if share and unit.noun != "pool":
            if unit.noun == "suit" or share != 1:
                return []
            ranks.append(unit.which if unit.noun == "rank" else game.deck.cards[unit.which].rank)
    ranks.sort()
    top = len(game.deck.ranks)
    low_ace = [0 if rank == top else rank for rank in ranks] if game.poker.ace_low else ranks
    for order in (ranks, sorted(low_ace)):
        if len(order) > 1 and all(b - a == 1 for a, b in pairwise(order)):
            return [rank or top for rank in order]
    return []


def _size(slots: Sequence[Slot]) -> int:
    return prod(comb(slot.free, slot.count) for slot in slots) if slots else 0


def _burden(templates: Sequence[Template]) -> float:
    return sum(template.burden for template in templates) or inf


def _fillings(slots: Sequence[Slot], row: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if not slots:
        yield row
        return
    slot = slots[0]
    for chosen in combinations([unit for unit in slot.units if not row[unit]], slot.count):
        filled = tuple(slot.share if unit in chosen else share for unit, share in enumerate(row))
        yield from _fillings(slots[1:], filled)
