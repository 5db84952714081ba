"""Cover profiles with few templates: so many units from this set, each with this share.

Two pair has 858 profiles, and one template covers them. It has two slots: two of the 13 ranks with
two cards each, then one of the 11 other ranks with one card. The method is to find the least slots
that hold all the rows, and count their fillings. If there are as many as rows, they are the rows.
If not, the difference is taken away, or the rows are listed, or split and covered in parts.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, pairwise
from math import comb, inf, prod
from typing import NamedTuple

import numpy as np

from cardodds.engine.inspection import Array
from cardodds.explain.cases import COUNTED, LISTED, MOST_LINES, NAMED, PLAIN
from cardodds.explain.effort import NoDerivation
from cardodds.explain.profiles import Profiles, row_groups
from cardodds.explain.runs import Run, run_of, telling_run

MOST_LISTED = 13
_MOST_FILLINGS = 7_000
_MOST_SPLITS = 4
_DEEPEST_SPLIT = 3

# Work, in the units of `Effort`.
_PER_STEP = 1e6
_PER_FILLING = 3e3
_PER_CELL = 30

# Burdens.
_KNOWN_BY_A_RUN = LISTED + 0.2
_LISTED_CARDS = LISTED + 0.3
_FEW_ARRANGEMENTS = 0.7
_MANY_ARRANGEMENTS = 2


class Slot(NamedTuple):
    """So many `picks` of these units each have this share. The slots `inside` pick first."""

    share: int
    picks: int
    units: tuple[int, ...]
    inside: tuple["Slot", ...] = ()

    @property
    def free(self) -> int:
        """How many units are left to pick from."""
        return len(self.units) - sum(slot.picks for slot in self.inside)


class Template(NamedTuple):
    """The `rows` are every way to fill the slots, but for those `without`.

    With no slots they are just a list, or else the same number of arrangements of each of some
    `sets` of units. The rows that are listed or excepted may be just those that make a `run`.
    """

    rows: Array
    slots: tuple[Slot, ...] = ()
    without: Array | None = None
    sets: "Template | None" = None
    run: Run | None = None
    burden: float = PLAIN


class Coverer:
    """With `any_size`, units that differ only in size are alike."""

    def __init__(self, profiles: Profiles, any_size: bool) -> None:
        self.profiles = profiles
        self.units = profiles.units
        self.effort = profiles.scene.effort
        kinds = [
            unit.noun if any_size and unit.noun != "pool" else unit.kind for unit in self.units
        ]
        self._kinds = np.array([kinds.index(kind) for kind in kinds])

    def cover(self, rows: Array, depth: int = _DEEPEST_SPLIT) -> list[Template]:
        """Of rows that all have the same shares, in some order. Empty if it takes too many."""
        self.effort.spend(_PER_STEP + _PER_CELL * rows.size)
        slots = self._hull(rows)
        if _size(slots) == len(rows):
            return [Template(rows, slots)]
        parts = list(islice(self._by_kinds(rows), MOST_LINES + 1))
        if len(parts) > MOST_LINES:
            return []
        if len(parts) > 1:
            return self._cover_each(parts, depth)
        best = [self._single(rows, slots)]
        if depth:
            for parts in self._splits(rows):
                # Each part takes a line at least, so too many parts cannot win.
                if len(parts) < _burden(best):
                    with suppress(NoDerivation):
                        best = min(best, self._cover_each(parts, depth - 1), key=_burden)
        return best if _burden(best) < inf else []

    def _cover_each(self, parts: Sequence[Array], depth: int) -> list[Template]:
        found: list[Template] = []
        for part in parts:
            templates = self.cover(part, depth)
            found += templates
            if not templates or len(found) > MOST_LINES:
                return []
        return found

    def _by_kinds(self, rows: Array) -> Iterator[Array]:
        """The rows, grouped by which kinds of unit have which shares."""
        share_and_kind = np.where(rows > 0, rows * len(self.units) + self._kinds, 0)
        firsts, groups = row_groups(np.sort(share_and_kind))
        return (rows[groups == group] for group in groups[np.sort(firsts)])

    def _splits(self, rows: Array) -> Iterator[list[Array]]:
        """By the unit that has a share, where few can; or take off a part that is a template."""
        for share in _shares(rows):
            has = rows == share
            sometimes = np.flatnonzero(has.any(axis=0) & ~has.all(axis=0))[::-1]
            if has[0].sum() == 1 and 1 < len(sometimes) <= _MOST_SPLITS:
                yield [rows[has[:, unit]] for unit in sometimes]
            # It is mostly the highest or the lowest rank that is the exception.
            ends = {*sometimes[:1], *sometimes[-1:]}
            for unit in sorted(ends):
                parts = [rows[has[:, unit]], rows[~has[:, unit]]]
                if any(len(part) > 1 and _size(self._hull(part)) == len(part) for part in parts):
                    yield parts

    def _single(self, rows: Array, slots: tuple[Slot, ...]) -> Template:
        """The one template that is easiest to follow, of rows that no slots hold exactly."""
        as_list = Template(rows, burden=self._list_burden(rows))
        excepting = None
        if 0 < _size(slots) <= _MOST_FILLINGS and not any(map(self._is_mixed, slots)):
            missing = self._missing(rows, slots)
            as_list = self._with_run(as_list, having=rows, lacking=missing)
            if len(missing) < len(rows):
                excepting = Template(rows, slots, missing, burden=self._list_burden(missing))
                excepting = self._with_run(excepting, having=missing, lacking=rows)
        # In order of preference, which settles a tie.
        options = [self._arranged(rows), excepting, as_list]
        return min(filter(None, options), key=lambda template: template.burden)

    def _missing(self, rows: Array, slots: Sequence[Slot]) -> Array:
        """The ways to fill the slots that are not among the rows."""
        self.effort.spend(_PER_FILLING * _size(slots))
        present = set(map(tuple, rows.tolist()))
        empty_row = (0,) * len(self.units)
        return np.array([row for row in _fillings(slots, empty_row) if row not in present])

    def _arranged(self, rows: Array) -> Template | None:
        """Choose the set of units, then arrange it, if every set has as many arrangements."""
        firsts, groups = row_groups(rows > 0)
        evenly = len(set(np.bincount(groups))) == 1
        if rows.max() <= 1 or len(firsts) == 1 or not evenly:
            return None
        sets = (rows[np.sort(firsts)] > 0).astype(rows.dtype)
        hull = self._hull(sets)
        inner = Template(sets, hull) if _size(hull) == len(sets) else self._single(sets, hull)
        if "pool" in self.profiles.nouns_in(sets) or any(map(self._is_mixed, hull)):
            return None
        few = len(rows) <= MOST_LISTED * len(sets)
        burden = inner.burden + (_FEW_ARRANGEMENTS if few else _MANY_ARRANGEMENTS)
        return Template(rows, sets=inner, burden=min(burden, COUNTED))

    def _with_run(self, template: Template, having: Array, lacking: Array) -> Template:
        """A long list is easier to believe if it is just the rows that make a run."""
        if template.burden <= NAMED:
            return template
        run = telling_run(self.profiles, having, lacking)
        if run is None:
            return template
        return template._replace(run=run, burden=min(template.burden, _KNOWN_BY_A_RUN))

    def _list_burden(self, rows: Array) -> float:
        single_cards = "card" in self.profiles.nouns_in(rows)
        if len(rows) > MOST_LISTED:
            # A bare count of the hands themselves would explain nothing.
            return inf if single_cards else COUNTED
        if len(rows) == 1 or all(run_of(self.profiles, row) for row in rows):
            return NAMED
        return _LISTED_CARDS if single_cards else LISTED

    def _hull(self, rows: Array) -> tuple[Slot, ...]:
        """The least slots that hold the rows; none if no product of choices can count them."""
        found = []
        for share in _shares(rows):
            has = rows == share
            for block in self._blocks(has):
                picks = int(has[0, block].sum())
                found.append(Slot(share, picks, tuple(block)))
        slots: list[Slot] = []
        for slot in sorted(found, key=self._turn):
            inside = tuple(earlier for earlier in slots if set(earlier.units) & set(slot.units))
            slot = slot._replace(inside=inside)
            if not self._is_countable(slot):
                return ()
            slots.append(slot)
        return tuple(slots)

    def _is_countable(self, slot: Slot) -> bool:
        """Whether the slot has the same number of choices, whatever the slots inside it pick."""
        for earlier in slot.inside:
            if not set(earlier.units) <= set(slot.units) or self._is_mixed(earlier):
                return False
        if not self._is_mixed(slot):
            return True
        # From units of different sizes, only a single card can be picked: the sizes just add up.
        nouns = {self.units[unit].noun for unit in slot.units}
        return is_one_card(self.profiles, slot) and (not slot.inside or len(nouns) == 1)

    def _turn(self, slot: Slot) -> tuple[int, ...]:
        """The narrowest choice picks first, and then the one with the most cards."""
        cards = sum(self.profiles.taken(slot.share))
        return len(slot.units), -cards, slot.share, -slot.units[0]

    def _is_mixed(self, slot: Slot) -> bool:
        return len(set(self._kinds[list(slot.units)])) > 1

    def _blocks(self, has: Array) -> Iterator[list[int]]:
        """Sets of units of which every row has the same number."""
        always = has.all(axis=0)
        yield from ([unit] for unit in np.flatnonzero(always).tolist())
        sometimes = np.flatnonzero(has.any(axis=0) & ~always)
        sometimes = sometimes[np.argsort(self._kinds[sometimes], kind="stable")]
        # A block ends wherever every row has had the same number of units so far.
        so_far = has[:, sometimes].cumsum(axis=1)
        ends = np.flatnonzero((so_far == so_far[0]).all(axis=0)) + 1
        for start, end in pairwise([0, *ends]):
            yield sorted(sometimes[start:end].tolist())


def is_one_card(profiles: Profiles, slot: Slot) -> bool:
    return slot.picks == 1 and sum(profiles.taken(slot.share)) == 1


def _shares(rows: Array) -> list[int]:
    """The shares, but for nothing, that every one of these rows has."""
    return sorted(set(rows[0].tolist()) - {0})


def _size(slots: Sequence[Slot]) -> int:
    """The number of ways to fill the slots."""
    if not slots:
        return 0
    return prod(comb(slot.free, slot.picks) for slot in slots)


def _burden(templates: Sequence[Template]) -> float:
    if not templates:
        return inf
    return sum(template.burden for template in templates)


def _fillings(slots: Sequence[Slot], row: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Every row that comes of filling the slots with units that this row has not used."""
    if not slots:
        yield row
        return
    slot, *rest = slots
    unused = [unit for unit in slot.units if not row[unit]]
    for chosen in combinations(unused, slot.picks):
        filled = tuple(slot.share if unit in chosen else share for unit, share in enumerate(row))
        yield from _fillings(rest, filled)
