"""Cover profiles with few templates: so many units from this set, each with this share."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from math import comb, inf, prod
from typing import NamedTuple

import numpy as np

from cardodds.engine.inspection import Array, TooMuchWork, Zones
from cardodds.explain.cases import MOST_LINES
from cardodds.explain.profiles import Profiles, row_groups
from cardodds.explain.runs import run_of, telling_run

MOST_LISTED = 13
_MOST_FILLINGS = 7_000
_MOST_SPLITS = 4
_STEP = 1e6
_FILLING = 3e3
_CELL = 30

NAMED, LISTED, COUNTED = 1.2, 1.6, 3.5
"""The burden of choices that have a name, are written out, or are only counted."""


class Slot(NamedTuple):
    """So many `picks` of these units each have this share. The slots `inside` pick first."""

    share: int
    picks: int
    units: tuple[int, ...]
    inside: tuple["Slot", ...] = ()

    @property
    def free(self) -> int:
        return len(self.units) - sum(slot.picks for slot in self.inside)


class Template(NamedTuple):
    """The `rows` are every way to fill the slots, but for those `without`.

    With no slots they are just a list, or else the same number of arrangements of each of some
    `sets` of units. The rows that are listed or excepted may be just those that make a `run`,
    with the known cards of the `run_zones`.
    """

    rows: Array
    slots: tuple[Slot, ...] = ()
    without: Array | None = None
    sets: "Template | None" = None
    run: int = 0
    run_zones: Zones = 0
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
                with suppress(TooMuchWork):
                    best = min(best, self._each(parts, depth - 1), key=_burden)
        return best if _burden(best) < inf else []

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
        """The one template that is easiest to follow, of rows that no slots hold exactly."""
        options = [Template(rows, burden=self._list_burden(rows))]
        if 0 < _size(slots) <= _MOST_FILLINGS and not any(map(self._is_mixed, slots)):
            self.profiles.scene.effort.spend(_FILLING * _size(slots))
            present = set(map(tuple, rows.tolist()))
            every = _fillings(slots, (0,) * len(self.units))
            without = np.array([row for row in every if row not in present])
            excepted = Template(rows, slots, without, burden=self._list_burden(without))
            options = [self._with_run(options[0], rows, without)]
            if len(without) < len(rows):
                options.insert(0, self._with_run(excepted, without, rows))
        firsts, groups = row_groups(rows > 0)
        if rows.max() > 1 and len(firsts) > 1 and len(set(np.bincount(groups))) == 1:
            sets = (rows[np.sort(firsts)] > 0).astype(rows.dtype)
            hull = self._hull(sets)
            inner = Template(sets, hull) if _size(hull) == len(sets) else self._single(sets, hull)
            pools = "pool" in self.profiles.nouns_in(sets)
            if not pools and not any(map(self._is_mixed, hull)):
                burden = inner.burden + (0.7 if len(rows) <= MOST_LISTED * len(sets) else 2)
                options.insert(0, Template(rows, sets=inner, burden=min(burden, COUNTED)))
        return min(options, key=lambda template: template.burden)

    def _with_run(self, template: Template, having: Array, lacking: Array) -> Template:
        if template.burden <= NAMED:
            return template
        run, zones = telling_run(self.profiles, having, lacking)
        burden = min(template.burden, LISTED + 0.2) if run else template.burden
        return template._replace(run=run, run_zones=zones, burden=burden)

    def _list_burden(self, rows: Array) -> float:
        single_cards = "card" in self.profiles.nouns_in(rows)
        if len(rows) > MOST_LISTED:
            # A bare count of the hands themselves would explain nothing.
            return inf if single_cards else COUNTED
        if len(rows) == 1 or all(run_of(self.profiles, row) for row in rows):
            return NAMED
        return LISTED + 0.3 * single_cards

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
    return slot.picks == sum(profiles.taken(slot.share)) == 1


def _size(slots: Sequence[Slot]) -> int:
    return prod(comb(slot.free, slot.picks) for slot in slots) if slots else 0


def _burden(templates: Sequence[Template]) -> float:
    return sum(template.burden for template in templates) or inf


def _fillings(slots: Sequence[Slot], row: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if not slots:
        yield row
        return
    slot = slots[0]
    for chosen in combinations([unit for unit in slot.units if not row[unit]], slot.picks):
        filled = tuple(slot.share if unit in chosen else share for unit, share in enumerate(row))
        yield from _fillings(slots[1:], filled)
