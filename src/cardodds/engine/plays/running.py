"""Do a play's operations on a table of states, as far as the next chance, choice or loop."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cardodds import limits
from cardodds.engine.graph.evaluate import all_hold
from cardodds.engine.graph.nodes import Array, Node, Op
from cardodds.engine.graph.rationals import Ratio
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.layouts import Layouts
from cardodds.engine.plays.operations import Operation, Script
from cardodds.engine.plays.rows import SIZE, Rows, first_row, owed
from cardodds.errors import LimitError
from cardodds.prose import counted


class Stop(NamedTuple):
    """Some rows that wait at an operation, and their places among the rows that set out."""

    number: int
    places: Array
    rows: Rows


class Runner:
    """It also stops at any `exits`, and does not do them."""

    def __init__(self, script: Script, layouts: Layouts, exits: Container[int] = ()) -> None:
        self.exits = exits
        self.script = script
        self.layouts = layouts

    def first_row(self) -> Rows:
        script = self.script
        return first_row(self.layouts.at(0), script.game.live, script.owed, script.stock)

    def read(self, rows: Rows, nodes: Sequence[Node]) -> list[Array]:
        return rows.read(nodes, self.script.stock)

    def run(self, number: int, rows: Rows) -> Iterator[Stop]:
        """Rows that a condition rejects reach no stop."""
        waiting = [Stop(number, np.arange(rows.size), rows)]
        while waiting:
            number, places, rows = waiting.pop()
            operation = self.script.operations[number]
            if number in self.exits:
                yield Stop(number, places, rows)
                continue
            self._check_faults(operation, rows)
            if _stops(operation, rows):
                yield Stop(number, places, rows)
            elif isinstance(operation, ops.Branch | ops.Reject):
                holds = all_hold(self.read(rows, operation.values), rows.size)
                for after, goes in zip(operation.after, (holds, ~holds), strict=False):
                    if goes.all():
                        waiting.append(Stop(after, places, rows))
                    elif goes.any():
                        chosen = np.flatnonzero(goes)
                        waiting.append(Stop(after, places[chosen], rows.pick(chosen)))
            else:
                waiting.append(Stop(operation.after[0], places, self._do(operation, rows)))

    def _check_faults(self, operation: Operation, rows: Rows) -> None:
        for fault, test in operation.faults:
            if self.read(rows, [test])[0].any():
                raise fault.place.error(fault.message, "Rule those deals out with if or and.")

    def _do(self, operation: Operation, rows: Rows) -> Rows:
        if isinstance(operation, ops.Draw):
            count = self.count(operation, operation.count, rows)
            _check_supply(operation, "the stock", count, rows.columns[SIZE])
            return rows.added([(SIZE, -count), (owed(operation.pile), count)])
        if isinstance(operation, ops.Move):
            return self.moved(operation, rows, self.supply(operation, rows))
        if isinstance(operation, ops.Let):
            return self._let(operation, rows)
        if isinstance(operation, ops.Forbid) and rows.columns[owed(operation.pile)].any():
            raise operation.place.error(
                "cards cannot go back to the stock before a choice while some zone is unseen",
                "Deal only the zones that matter with --deal, or name the others after see.",
            )
        return rows

    def _let(self, operation: ops.Let, rows: Rows) -> Rows:
        if operation.is_count:
            self.count(operation, operation.value, rows)
        top, bottom = self.read(rows, operation.value)
        if operation.value.bottom.high > 1:
            wide = np.result_type(top, bottom, np.int64)
            common = np.gcd(top.astype(wide), bottom.astype(wide))
            top, bottom = top // common, bottom // common
        if max(int(top.max()), -int(top.min()), int(bottom.max())) > limits.PLAY_NUMBER:
            message = f"a variable may hold numbers up to {limits.PLAY_NUMBER:.0e}"
            raise operation.place.error(message, "Is the loop sure to end?", LimitError)
        halves = zip(operation.variable, (top, bottom), strict=True)
        return rows.changed({n: half.astype(n.dtype) for n, half in halves if n.op is Op.INPUT})

    def count(self, operation: Operation, count: Ratio, rows: Rows) -> Array:
        top, bottom = self.read(rows, count)
        if (top < 0).any() or (top % bottom).any():
            raise operation.place.error("in a possible deal, this is not a whole number from 0")
        whole: Array = top // bottom
        return whole

    def supply(self, operation: ops.Reveal | ops.Move, rows: Rows) -> Array:
        """The cards that may be taken. A move has a column for each source in each class."""
        if isinstance(operation, ops.Reveal):
            return rows.columns[self.script.stock]
        classes = rows.layout.classes
        by_source = []
        for pile, held in operation.sources.items():
            belongs = np.zeros((rows.size, len(classes)), bool)
            tests = self.read(rows, [test for test, _ in held])
            for holds, (_, cards) in zip(tests, held, strict=True):
                within = [i for i, each in enumerate(classes) if each & cards]
                belongs[:, within] = holds[:, None]
            by_source.append(rows.columns[pile] * belongs)
        return np.stack(by_source, axis=2).reshape(rows.size, -1)

    def wanted(self, operation: ops.Reveal | ops.Move, rows: Rows, supply: Array) -> Array:
        """How many cards each row takes, or at most may."""
        if isinstance(operation, ops.Reveal):
            return rows.columns[owed(operation.pile)]
        assert operation.count is not None
        count = self.count(operation, operation.count, rows)
        held = supply.sum(axis=1)
        if isinstance(operation, ops.Pick) and operation.up_to:
            count = np.minimum(count, held)
        _check_supply(operation, "its source", count, held)
        return np.asarray(count, np.int64)

    def moved(self, operation: ops.Reveal | ops.Move, rows: Rows, taken: Array) -> Rows:
        """After these cards are taken from the `supply`."""
        stock = self.script.stock
        if isinstance(operation, ops.Reveal):
            rows = rows.added([(stock, -taken), (owed(operation.pile), -taken.sum(axis=1))])
            return rows.added((pile, taken) for pile in (*operation.changes, "drawn"))
        by_source = taken.reshape(rows.size, -1, len(operation.sources))
        for i, source in enumerate(operation.sources):
            cards = by_source[:, :, i]
            rows = rows.added([(source, -cards), (operation.pile, cards)])
            if (source == stock) != (operation.pile == stock):
                rows = rows.added([(SIZE, cards.sum(axis=1) * (-1 if source == stock else 1))])
        return rows

    def open_options(self, operation: ops.Choose, rows: Rows) -> Array:
        """A row for each state, and a column for each option."""
        is_open: Array = np.column_stack(self.read(rows, operation.tests)) != 0
        if not is_open.any(axis=1).all():
            hint = "Add an option with no condition."
            raise operation.place.error("in a possible deal, no option is open here", hint)
        return is_open


def _stops(operation: Operation, rows: Rows) -> bool:
    if isinstance(operation, ops.Reveal):
        return bool(rows.columns[owed(operation.pile)].any())
    if isinstance(operation, ops.Move):
        return operation.count is not None
    if isinstance(operation, ops.Turn):
        return operation.stops
    return isinstance(operation, ops.Choose | ops.Finish)


def _check_supply(operation: Operation, source: str, count: Array, held: Array) -> None:
    for row in np.flatnonzero(count > held)[:1]:
        wanted = counted(int(count[row]), "card")
        message = f"in a possible deal, this takes {wanted} when {source} has {held[row]}"
        raise operation.place.error(message, "Guard it with count(...), as in: count(stock) > 0.")
