"""What a state must remember at each operation: only what something later may read.

Once a pile can no longer change, its cards give way to the few facts that are read of it. A hand
that has stood at blackjack is then just its total, and hands with equal totals merge.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from cardodds.cards.deck import CardSet, members
from cardodds.engine.graph.algebra import substitute, with_weights
from cardodds.engine.graph.measures import Weights, indicator
from cardodds.engine.graph.nodes import Node, Op, Zones, ordered
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.operations import Operation, Script, is_choice
from cardodds.language.plays.flow import reachable

_MOST_ALIKE = 16


class Layout(NamedTuple):
    """Each of `piles` has a count for each class; the stock's includes the cards that are owed.

    `alike` has groups of classes that the rest of the play cannot tell apart.
    """

    classes: tuple[CardSet, ...]
    piles: tuple[Zones, ...]
    owed: tuple[Zones, ...]
    has_size: bool
    variables: tuple[Node, ...]
    facts: tuple[Node, ...]
    alike: tuple[tuple[int, ...], ...] = ()


class Layouts:
    """With `keeps_order`, no class passes over a card of another, so "lowest" is never in doubt.

    With `folds`, alike classes are found. Any `classes` that are given stay as they are throughout.
    The facts and variables that are `left_out` are a caller's to keep.
    """

    def __init__(
        self,
        script: Script,
        keeps_order: bool = False,
        folds: bool = False,
        classes: tuple[CardSet, ...] = (),
        left_out: frozenset[Node] = frozenset(),
    ) -> None:
        self._left_out = left_out
        self._fixed_classes = classes
        self._script = script
        self._keeps_order = keeps_order
        self._folds = folds
        operations = script.operations
        numbers = reachable([each.after for each in operations])
        self._numbers = [sorted(later) for later in numbers]
        self._variables = _live_variables(operations)
        self.at = cache(self._at)
        self._weights = cache(self._weights_read)

    def later(self, number: int) -> list[Operation]:
        """The operations that can be reached from one, itself included."""
        return [self._script.operations[each] for each in self._numbers[number]]

    def _facts_and_views(self, number: int) -> tuple[list[Node], list[Node]]:
        script, later = self._script, self.later(number)
        changing = {script.stock, *(pile for each in later for pile in each.changes)}
        if any(map(is_choice, later)):
            # A strategy is told in terms of the cards that are seen.
            changing.update(script.seen)
        reads = [read for each in later for read in each.reads]
        unsettled = set(self._left_out)
        for each in ordered(reads):
            is_open = each.op is Op.INPUT or any(each.zones & pile for pile in changing)
            if is_open or not unsettled.isdisjoint(each.args):
                unsettled.add(each)
        settled = {each for each in ordered(reads) if each not in unsettled and each.zones}
        needed = [n for n in ordered(reads, settled | self._left_out) if n not in self._left_out]
        views = [each for each in needed if each.op is Op.VIEW and each in unsettled]
        return [each for each in needed if each in settled], views

    def _weights_read(self, number: int) -> set[Weights]:
        """Two cards are of one class unless one of these tells them apart."""
        kinds = len(self._script.game.deck.cards)
        _, views = self._facts_and_views(number)
        weights = {view.value.weights for view in views}
        for each in self.later(number):
            if isinstance(each, ops.Move):
                sets = (cards for held in each.sources.values() for _, cards in held)
                weights.update(indicator(cards, kinds) for cards in sets)
        return weights | {(0,) * kinds}

    def _classes(self, number: int) -> tuple[CardSet, ...]:
        weights = set(self._weights(number))
        for later in self._numbers[number] if self._keeps_order else ():
            if isinstance(self._script.operations[later], ops.Pick):
                runs = groupby(zip(*self._weights(later), strict=True))
                weights.add(tuple(i for i, (_, run) in enumerate(runs) for _ in run))
        classes: dict[tuple[int, ...], CardSet] = {}
        for card, key in enumerate(zip(*weights, strict=True)):
            classes[key] = classes.get(key, 0) | 1 << card
        return tuple(classes.values())

    def _at(self, number: int) -> Layout:
        script, later = self._script, self.later(number)
        facts, views = self._facts_and_views(number)
        moves = [each for each in later if isinstance(each, ops.Move)]
        sources = {pile for move in moves for pile in move.sources}
        piles = {pile for pile in script.owed if any(view.zones & pile for view in views)} | sources
        of_stock = [view for view in views if view.zones & script.stock]
        reads_stock = any(len(set(view.value.weights)) > 1 for view in of_stock)
        if reads_stock or any(isinstance(each, ops.Reveal) for each in later):
            piles.add(script.stock)
        owed = {each.pile for each in later if isinstance(each, ops.Reveal | ops.Forbid)}
        layout = Layout(
            classes=self._fixed_classes or self._classes(number),
            piles=tuple(sorted(piles)),
            owed=tuple(sorted(owed)),
            has_size=bool(of_stock) or any(isinstance(each, ops.Draw) for each in later),
            variables=tuple(
                sorted(self._variables[number] - self._left_out, key=lambda each: each.value)
            ),
            facts=tuple(facts),
        )
        return layout._replace(alike=self._alike(number, layout)) if self._folds else layout

    def _alike(self, number: int, layout: Layout) -> tuple[tuple[int, ...], ...]:
        classes = layout.classes
        if not layout.piles or len(classes) > _MOST_ALIKE:
            return ()
        kinds = range(len(self._script.game.deck.cards))
        groups: list[list[int]] = []
        for new, cards in enumerate(classes):
            for group in groups:
                other = classes[group[0]]
                swapped = dict.fromkeys(members(cards), next(members(other)))
                swapped |= dict.fromkeys(members(other), next(members(cards)))
                if self.survives(number, layout, [swapped.get(card, card) for card in kinds]):
                    group.append(new)
                    break
            else:
                groups.append([new])
        return tuple(tuple(group) for group in groups if len(group) > 1)

    def survives(self, number: int, layout: Layout, image: Sequence[int]) -> bool:
        """Whether the play from here on is the same when each card acts as its image does."""
        later = self.later(number)
        facts = set(layout.facts)

        def change(old: Node) -> Node | None:
            if old in facts:
                return old
            if old.op is Op.VIEW:
                return with_weights(old, tuple(old.value.weights[card] for card in image))
            return None

        def keeps(sets: Iterable[CardSet]) -> bool:
            return all(s >> a & 1 == s >> b & 1 for s in sets for a, b in enumerate(image))

        helds = (held for op in later if isinstance(op, ops.Move) for held in op.sources.values())
        reads = list(dict.fromkeys(read for each in later for read in each.reads))
        is_kept = keeps(cards for held in helds for _, cards in held)
        return is_kept and all(substitute([read], change) == [read] for read in reads)


def _live_variables(operations: Sequence[Operation]) -> list[set[Node]]:
    """At each operation, the variables that may be read before they are next set."""
    live = [{n for n in ordered(each.reads) if n.op is Op.INPUT} for each in operations]
    is_growing = True
    while is_growing:
        is_growing = False
        for number, operation in reversed(list(enumerate(operations))):
            later = set[Node]().union(*(live[after] for after in operation.after))
            if isinstance(operation, ops.Let):
                later -= set(operation.variable)
            is_growing |= not later <= live[number]
            live[number] |= later
    return live
