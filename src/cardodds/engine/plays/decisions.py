"""What is best at each choice, for each situation that can come up under the best options."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import CardSet, members
from cardodds.engine.graph.nodes import Array, Op
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.exploring import Label, Offer
from cardodds.engine.plays.operations import Script
from cardodds.engine.plays.rows import Rows
from cardodds.engine.plays.solving import Numbers
from cardodds.language.place import Place

Held = tuple[tuple[CardSet, int], ...]
"""So many cards of each class. The play cannot tell the cards of one class apart."""


class Option(NamedTuple):
    """An option's name, or the cards that it moves, and the mean of the goal if it is taken."""

    choice: str | Held
    value: Fraction


@dataclass(frozen=True)
class Situation:
    """What the chooser knows: the seen `zones` that still matter, the other cards that are `out`
    of the stock, and the `variables` that still matter, each a number or the code of its type.

    `chance` is how often it comes up in a play, on average, out of all deals.
    """

    zones: dict[str, Held]
    out: Held
    variables: dict[str, Fraction]
    chance: Fraction
    _options: Callable[[], list[Option]] = field(repr=False)
    _maximises: bool = field(repr=False)

    def options(self) -> list[Option]:
        """Best first, and equal options in the order that decides between them."""
        return sorted(
            self._options(), key=lambda each: -each.value if self._maximises else each.value
        )


@dataclass(frozen=True)
class Decision:
    """One line of the play. With `is_folded`, a situation also stands for those that differ from it
    only in which suit, or which of some alike classes, is which.

    There are `size` situations, which are made as they are asked for. Two may look the same, where
    they differ in something that the question remembers and the goal does not.
    """

    place: Place
    classes: tuple[CardSet, ...]
    is_folded: bool
    size: int
    situations: Callable[[], Iterator[Situation]] = field(repr=False)


class Teller(NamedTuple):
    """`is_listed` is whether each state comes up in a deal that the question allows."""

    script: Script
    values: Numbers
    visits: Numbers
    is_listed: Array
    maximises: bool

    def decisions(self, offers: list[Offer], is_folded: bool) -> list[Decision]:
        numbers = sorted({offer.number for offer in offers})
        found = (self._decision([o for o in offers if o.number == n], is_folded) for n in numbers)
        return [decision for decision in found if decision.size]

    def _decision(self, offers: list[Offer], is_folded: bool) -> Decision:
        listed = [(offer, np.flatnonzero(self.is_listed[offer.states])) for offer in offers]

        def situations() -> Iterator[Situation]:
            return (self._situation(offer, row) for offer, rows in listed for row in rows.tolist())

        layout = offers[0].rows.layout
        place = self.script.operations[offers[0].number].place
        size = sum(len(rows) for _, rows in listed)
        return Decision(place, layout.classes, is_folded or bool(layout.alike), size, situations)

    def _situation(self, offer: Offer, row: int) -> Situation:
        script, rows = self.script, offer.rows
        classes = rows.layout.classes
        seen = {pile: name for pile, name in script.seen.items() if pile in rows.columns}
        zones = {name: _held(rows.columns[pile][row], classes) for pile, name in seen.items()}
        out: Held = ()
        if script.stock in rows.columns:
            live = [sum(script.game.live[card] for card in members(each)) for each in classes]
            shown = sum(rows.columns[pile][row].astype(int) for pile in (*seen, script.stock))
            out = _held(np.array(live) - shown, classes)

        def options() -> list[Option]:
            sign = 1 if self.maximises else -1
            valued = offer.options(row, self.values.fraction)
            return [Option(self._choice(offer, label), sign * value) for label, value in valued]

        chance = self.visits.fraction(offer.states[row])
        return Situation(zones, out, self._variables(rows, row), chance, options, self.maximises)

    def _variables(self, rows: Rows, row: int) -> dict[str, Fraction]:
        found = {}
        for name, halves in self.script.variables.items():
            inputs = [half for half in halves if half.op is Op.INPUT]
            if inputs and all(half in rows.columns for half in inputs):
                top, bottom = (int(rows.columns[n][row]) if n in inputs else n.low for n in halves)
                found[name] = Fraction(top, bottom)
        return found

    def _choice(self, offer: Offer, label: Label) -> str | Held:
        operation = self.script.operations[offer.number]
        if isinstance(operation, ops.Choose):
            return operation.names[int(label)]
        classes = offer.rows.layout.classes
        return _held(np.reshape(label, (len(classes), -1)).sum(axis=1), classes)


def _held(counts: Array, classes: tuple[CardSet, ...]) -> Held:
    return tuple((classes[i], int(counts[i])) for i in np.flatnonzero(counts))
