"""List the states that a play can reach, each once, and the edges between them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from cardodds import limits
from cardodds.engine.count.budget import OverBudget, check_budget
from cardodds.engine.count.moves import MOST_MOVES, Sieve, addition, moves_of
from cardodds.engine.count.parts import Setting
from cardodds.engine.graph.nodes import BIG, Array, views_in
from cardodds.engine.graph.problem import class_weights
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.chain import Chain
from cardodds.engine.plays.rows import Columns, Rows, distinct, join
from cardodds.engine.plays.running import Runner
from cardodds.engine.plays.taking import (
    Takes,
    all_takes,
    all_ways,
    most_takes,
    split_takes,
    these_takes,
)
from cardodds.language.place import Place

_BLOCK_BYTES = 16 << 20
_MOST_TAKES = 2_000_000
_MOST_BYTES = 1200 << 20
# Measured: the work and the memory of an edge and of a state, solving included.
_EDGE_WORK, _COLUMN_WORK, _STATE_WORK, _BLOCK_WORK = 400, 10, 2000, 1e6
_EDGE_BYTES, _STATE_BYTES = 90, 300

Label = int | Array
"""An option: its place among a choice's, or the cards of each class that it picks."""

Options = Callable[[int, Callable[[int], Fraction]], list[tuple[Label, Fraction]]]
"""From a row, and a way to find a state's value, the row's options in order with their values."""


class Offer(NamedTuple):
    """Some states at one choice, kept to tell the strategy."""

    number: int
    states: Array
    rows: Rows
    options: Options


class TooLarge(OverBudget):
    """The states outgrew a limit at this line, where cards fall into so many classes."""

    place: Place
    states: int
    classes: int


Expander = Callable[["Explorer", int, Array, Rows], bool]
"""Adds all the edges of some states at an operation, or returns False."""


class Explorer:
    """`endings` has the states at the finish, with what it reads as columns 0, 1, 2, ..."""

    def __init__(
        self, runner: Runner, setting: Setting, shortcuts: Sequence[Expander] = ()
    ) -> None:
        self.runner = runner
        self.setting = setting
        self.work = 0.0
        self.offers: list[Offer] = []
        self.endings: list[tuple[Array, Rows]] = []
        self.exited: dict[int, list[tuple[Array, Rows]]] = defaultdict(list)
        self.numbers: list[int] = []  # Each state's operation.
        self.is_folded = False  # Whether a state also stands for those with its suits swapped.
        self.has_broken_ties = False  # Whether a shortcut chose among equal picks by itself.
        self._shortcuts = shortcuts
        self._bytes = 0
        self._known: dict[int, dict[bytes, int]] = defaultdict(dict)
        self._objects: dict[int, int] = {}
        self._waiting: dict[int, list[tuple[Array, Rows]]] = defaultdict(list)
        self._edges: list[tuple[Array, Array, Array]] = []
        self._totals: list[tuple[Array, Array]] = []
        self._choices: list[Array] = []

    def explore(self) -> Chain:
        """Go on from the states that have been reached, earliest operation first."""
        turns: Counter[int] = Counter()
        while self._waiting:
            number = min(self._waiting)
            states, parts = zip(*self._waiting.pop(number), strict=True)
            turns[number] += 1
            try:
                check_budget("turns of a loop", limits.PLAY_TURNS, turns[number])
                self._expand(number, np.concatenate(states), join(parts))
            except OverBudget as over:
                raise self._too_large(over, number) from None
        size = len(self.numbers)
        totals = np.ones(size, object)
        for states_here, own in self._totals:
            totals[states_here] = own
        is_choice = np.zeros(size, bool)
        is_choice[np.concatenate([np.zeros(0, np.intp), *self._choices])] = True
        no_edges = (np.zeros(0, np.int64),) * 3
        sources, targets, ways = map(np.concatenate, zip(no_edges, *self._edges, strict=True))
        self._edges.clear()
        self._known.clear()
        return Chain(sources, targets, ways, totals, is_choice)

    def _too_large(self, over: OverBudget, number: int) -> TooLarge:
        error = TooLarge(over.resource, over.limit, over.need)
        error.place = self.runner.script.operations[number].place
        error.states = len(self.numbers)
        error.classes = len(self.runner.layouts.at(number).classes)
        return error

    def spend(self, work: float, size: int = 0) -> None:
        self.work += work
        self._bytes += size
        check_budget("units of work", self.setting.budget, self.work)
        check_budget("bytes", _MOST_BYTES, self._bytes)
        self.setting.workers.tick("playing out")

    def reach(self, number: int, rows: Rows) -> Array:
        """The state that each row next stops at, setting out from an operation; -1 if rejected."""
        states = np.full(rows.size, -1)
        for stop in self.runner.run(number, rows):
            operation = self.runner.script.operations[stop.number]
            is_exit = stop.number in self.runner.exits
            if isinstance(operation, ops.Finish) and not is_exit:
                read = self.runner.read(stop.rows, operation.values)
                states[stop.places] = self.end(dict(enumerate(read)))
            else:
                layout = self.runner.layouts.at(stop.number)
                kept = stop.rows.laid_out(layout, self.runner.script.stock)
                fresh = self.exited if is_exit else self._waiting
                states[stop.places] = self._register(stop.number, kept, fresh[stop.number])
                if not fresh[stop.number]:
                    del fresh[stop.number]
        return states

    def end(self, columns: Columns) -> Array:
        """The ending that has each row of the finish's values."""
        finish = len(self.runner.script.operations) - 1
        rows = Rows(self.runner.layouts.at(finish), columns, len(columns[0]))
        return self._register(finish, rows, self.endings)

    def _register(self, number: int, rows: Rows, fresh: list[tuple[Array, Rows]]) -> Array:
        firsts, places = distinct(rows.columns.values(), rows.size)
        rows = rows.pick(firsts)
        known = self._known[number]
        first_new = len(self.numbers)
        offset = first_new - len(known)
        keys = self._keys(rows)
        states = np.array([known.setdefault(key, offset + len(known)) for key in keys])
        new = np.flatnonzero(states >= first_new)
        if len(new):
            self.numbers += [number] * len(new)
            fresh.append((states[new], rows.pick(new)))
        self.spend(_STATE_WORK * len(new), (_STATE_BYTES + 2 * len(keys[0])) * len(new))
        found: Array = states[places]
        return found

    def _keys(self, rows: Rows) -> list[bytes]:
        parts = [np.zeros((rows.size, 1), np.uint8)]
        for values in rows.columns.values():
            if values.dtype == BIG:
                numbers = (self._objects.setdefault(each, len(self._objects)) for each in values)
                values = np.fromiter(numbers, np.int64)
            parts.append(np.ascontiguousarray(values).reshape(rows.size, -1).view(np.uint8))
        packed = np.concatenate(parts, axis=1)
        keys: list[bytes] = packed.view(f"V{packed.shape[1]}").ravel().tolist()
        return keys

    def add_chances(
        self, states: Array, totals: Array, parents: Array, ways: Array, targets: Array
    ) -> None:
        """Each edge leads from its parent among the states to its target, unless that is -1."""
        self._totals.append((states, totals))
        kept = np.flatnonzero(targets >= 0)
        if not len(kept):
            return
        pairs = parents[kept] * len(self.numbers) + targets[kept]
        order = kept[pairs.argsort()]
        sources, targets = states[parents[order]], targets[order]
        is_new = (np.diff(sources, prepend=-1) != 0) | (np.diff(targets, prepend=-1) != 0)
        begins = np.flatnonzero(is_new)
        ways = np.add.reduceat(ways[order], begins)
        self._edges.append((sources[begins], targets[begins], ways))
        self.spend(_EDGE_WORK * len(begins), _EDGE_BYTES * len(begins))

    def _add_options(
        self, number: int, states: Array, rows: Rows, parents: Array, labels: Array, targets: Array
    ) -> None:
        def options(row: int, value: Callable[[int], Fraction]) -> list[tuple[Label, Fraction]]:
            own = range(*np.searchsorted(parents, [row, row + 1]))
            return [(labels[edge], value(targets[edge])) for edge in own]

        self.offers.append(Offer(number, states, rows, options))
        self._choices.append(states)
        self._edges.append((states[parents], targets, np.ones(len(targets), np.int64)))
        self.spend(_EDGE_WORK * len(targets), _EDGE_BYTES * len(targets) + labels.nbytes)

    def _expand(self, number: int, states: Array, rows: Rows) -> None:
        self.spend(_BLOCK_WORK)
        if any(shortcut(self, number, states, rows) for shortcut in self._shortcuts):
            return
        operation = self.runner.script.operations[number]
        if isinstance(operation, ops.Choose):
            parents, labels = np.nonzero(self.runner.open_options(operation, rows))
            targets = np.empty(len(parents), np.int64)
            for label in np.unique(labels):
                edges = np.flatnonzero(labels == label)
                targets[edges] = self.reach(operation.after[label], rows.pick(parents[edges]))
            self._add_options(number, states, rows, parents, labels, targets)
        elif isinstance(operation, ops.Reveal | ops.Move):
            for block, takes, totals in self._takes(operation, rows):
                own = rows.pick(block)
                moved = self.runner.moved(operation, own.pick(takes.parents), takes.cards)
                targets = self.reach(operation.after[0], moved)
                if isinstance(operation, ops.Pick):
                    self._add_options(
                        number, states[block], own, takes.parents, takes.cards, targets
                    )
                else:
                    self.add_chances(states[block], totals, takes.parents, takes.ways, targets)
        else:
            targets = self.reach(operation.after[0], rows)
            self._edges.append((states, targets, np.ones(len(states), np.int64)))

    def _takes(
        self, operation: ops.Reveal | ops.Move, rows: Rows
    ) -> Iterator[tuple[Array, Takes, Array]]:
        """Blocks of the rows, each with its takes and its rows' total ways."""
        supply = self.runner.supply(operation, rows)
        wanted = self.runner.wanted(operation, rows, supply)
        width = sum(values[0].size for values in rows.columns.values() if values.ndim > 1) + 20
        for count in np.unique(wanted).tolist():
            chosen = np.flatnonzero(wanted == count)
            is_open = isinstance(operation, ops.Pick) and operation.up_to
            counts = range(count + 1) if is_open else [count]
            sieved = sieved_takes(operation, rows, supply, count)
            if sieved is None:
                most = sum(most_takes(supply[chosen], each) for each in counts)
            else:
                most = len(sieved)
            check_budget("ways to take the cards", _MOST_TAKES, most)
            # Refuse at once if even a part of that many would not fit.
            work = most * len(chosen) * _COLUMN_WORK * width
            check_budget("units of work", self.setting.budget, self.work + work / 4)
            height = max(1, _BLOCK_BYTES // (width * max(most, 1)))
            for top in range(0, len(chosen) if most else 0, height):
                block = chosen[top : top + height]
                own = supply[block]
                takes = all_takes(own, counts) if sieved is None else these_takes(own, sieved)
                self.spend(len(takes.ways) * _COLUMN_WORK * width)
                if len(takes.ways):
                    yield block, takes, all_ways(own, count)


def sieved_takes(operation: ops.Operation, rows: Rows, supply: Array, count: int) -> Array | None:
    """The takes that pass the operation's sieve, if it has one that is quick to apply."""
    if not isinstance(operation, ops.Reveal) or not operation.sieve:
        return None
    sizes = supply.max(axis=0).tolist()
    views = views_in(operation.sieve)
    weights = [class_weights(view, rows.layout.classes) for view in views]
    # The sieve sees few kinds of card, however many the rest of the play tells apart.
    kinds: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for column in range(len(sizes)):
        kinds[tuple(own[column] for own in weights)].append(column)
    by_kind = zip(views, zip(*kinds, strict=True), strict=True)
    adds = tuple((view, addition(view, own, count)) for view, own in by_kind)
    groups = [tuple(sizes[column] for column in columns) for columns in kinds.values()]
    moves = moves_of(tuple(map(sum, groups)), count, Sieve(operation.sieve, adds))
    if not moves.is_sieved or moves.counts[count] > MOST_MOVES:
        return None
    takes = split_takes(moves.taking(count), groups, MOST_MOVES)
    if takes is None:
        return None
    class_order = np.argsort(np.concatenate(list(kinds.values())))
    return takes[class_order].T.astype(supply.dtype)
