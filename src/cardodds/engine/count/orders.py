"""The orders of dealing that are worth trying, and what each should cost."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from math import prod

from cardodds.cards.deck import CardSet, members
from cardodds.engine.count.accelerators import Accelerators
from cardodds.engine.count.loop import Opening
from cardodds.engine.count.moves import MOST_MOVES
from cardodds.engine.count.seats.labels import Labeller
from cardodds.engine.count.shortcuts.pruning import Pruner
from cardodds.engine.count.steps import Deal, compile_order, sieved_moves
from cardodds.engine.graph.multisets import convolve, selection_counts
from cardodds.engine.graph.nodes import BIG, UNNAMED, Node, Op, dtype_for, ordered
from cardodds.engine.graph.problem import Pile, Problem

Order = tuple[Deal, ...]

_GROUP_MOVES = 100_000
_FEW_HANDS = 200
_WORTH_PRUNING = 3000
# Units of work are about a nanosecond each.
_CALL, _MERGE, _COLUMN, _PRUNE, _TALLY, _BIG_WEIGHT = 1500, 60, 4, 15, 8, 70


def _hands(problem: Problem, pile: Pile, classes: tuple[CardSet, ...]) -> int:
    return sieved_moves(problem, Deal(pile, classes), True).counts[pile.size]


def _in_turn(problem: Problem, conditions_first: bool) -> list[Pile]:
    """The piles with the fewest hands first, or first those that settle a condition soonest."""
    if len(problem.piles) < 2:
        return list(problem.piles)
    hands = {pile: _hands(problem, pile, problem.classes(pile.zones)) for pile in problem.piles}
    waiting, order = sorted(hands, key=hands.__getitem__), list[Pile]()
    tests = [test.zones for test in problem.given if conditions_first and not test.zones & UNNAMED]
    while needs := [n for zones in tests if (n := [p for p in waiting if p.zones & zones])]:
        order += min(needs, key=lambda piles: prod(hands[pile] for pile in piles))
        waiting = [pile for pile in waiting if pile not in order]
    return order + waiting


def _by_suit(classes: Sequence[CardSet], suits: Sequence[CardSet]) -> list[CardSet]:
    def suit(cards: CardSet) -> int:
        return next((i for i, whole in enumerate(suits) if not cards & ~whole), len(suits))

    return sorted(classes, key=lambda cards: (suit(cards), -next(members(cards))))


@lru_cache(maxsize=64)
def zone_by_zone(problem: Problem, suits: tuple[CardSet, ...], conditions_first: bool) -> Order:
    """Each pile is dealt from the classes that it and the later piles need."""
    piles = _in_turn(problem, conditions_first)
    order: list[Deal] = []
    for i, pile in enumerate(piles):
        classes = problem.classes(UNNAMED + sum(later.zones for later in piles[i:]))
        if _hands(problem, pile, classes) <= MOST_MOVES:
            order.append(Deal(pile, classes))
            continue
        groups: list[tuple[CardSet, ...]] = [()]
        for cards in reversed(_by_suit(classes, suits)):
            sizes = problem.class_sizes((cards, *groups[0]))
            if sum(selection_counts(sizes, pile.size)) > _GROUP_MOVES:
                groups.insert(0, ())
            groups[0] = (cards, *groups[0])
        order += [Deal(pile, group) for group in groups]
    return tuple(order) or (Deal(Pile(0, 0), ()),)


def class_by_class(problem: Problem, suits: tuple[CardSet, ...]) -> list[Order]:
    """A rank at a time, and a suit at a time, after any piles that have few possible hands."""
    finest = problem.classes(UNNAMED + sum(pile.zones for pile in problem.piles))
    first = [p for p in problem.piles if p.size < 3 and _hands(problem, p, finest) <= _FEW_HANDS]
    rest = [pile for pile in problem.piles if pile not in first]
    if not rest:
        first, rest = [], first
    classes = problem.classes(UNNAMED + sum(pile.zones for pile in rest))
    opening = [Deal(pile, finest) for pile in first]
    orders = (
        (*opening, *(Deal(pile, (cards,)) for cards in sequence for pile in rest))
        for sequence in (classes[::-1], _by_suit(classes, suits))
    )
    return list(dict.fromkeys(orders)) if rest else []


class Plan:
    """An order, compiled. For each step, `growth` is the cells that a row makes, and `costs` the
    work of a cell."""

    def __init__(self, problem: Problem, order: Order, accelerators: Accelerators) -> None:
        self.problem, self.order, self.accelerators = problem, order, accelerators
        self.steps, given, ending = compile_order(problem, order)
        fewest_rows = 0 if accelerators.even_when_small else _WORTH_PRUNING
        pruner = Pruner(self.steps, given, ending.keys, fewest_rows)
        for step in self.steps[:-1] if accelerators.pruning else ():
            step.prune = partial(pruner.prune, step)
        self.keys = ending.keys
        read = [n for step in self.steps for n in (*step.program.inputs, *step.gate.inputs)]
        views = [n for n in ordered([*read, *ending.given, *ending.keys]) if n.op is Op.VIEW]
        self.opening = Opening(problem, self.steps, [v for v in views if v.zones & problem.pinned])
        self.labeller = (
            Labeller(problem, ending, accelerators.matchings) if problem.seat_size else None
        )

    def __reduce__(self) -> tuple[object, ...]:
        return plan, (self.problem, self.order, self.accelerators)

    @cached_property
    def growth(self) -> list[float]:
        """Before any rows merge or fail a condition."""
        partial = {pile: [1] for pile, _ in self.order}
        result = []
        for step in self.steps:
            pile = step.deal.pile
            before = sum(partial[pile])
            counts = [n * (total in step.totals) for total, n in enumerate(step.moves.counts)]
            fewest = step.limits[0][1] if step.limits and step.limits[0][2] == pile.size else 0
            reached = convolve(partial[pile], counts, pile.size)
            partial[pile] = [n * (total >= fewest) for total, n in enumerate(reached)]
            result.append(sum(partial[pile]) / before if before else 0.0)
        return result

    @cached_property
    def costs(self) -> list[float]:
        costs, columns = [], set[object]()
        for time, step in enumerate(self.steps):
            columns = {*columns, *step.adds, *step.program.outputs} - step.drops
            tallied = step is self.steps[-1] and not self.labeller
            sums = sum(isinstance(column, Node) for column in columns) * (len(step.sizes) == 1)
            merging = _TALLY if tallied else _MERGE + _COLUMN * len(columns) + _PRUNE * sums
            dealt = {s.deal.pile for s in self.steps[: time + 1]}
            ways = prod(
                sum(self.problem.copies) ** p.size // prod(range(1, p.size + 1)) for p in dealt
            )
            big = _BIG_WEIGHT * (dtype_for(ways) == BIG and not tallied)
            reading = len(step.program.inputs) / 4 + sum(n.value.cost for n in step.lookups) / 2
            costs.append(step.program.cost + reading + merging + big)
        return costs

    def overhead(self, time: int) -> float:
        step = self.steps[time]
        return _CALL * len(step.totals) * (50 + step.program.calls + 4 * len(step.adds))


@lru_cache(maxsize=16)
def plan(problem: Problem, order: Order, accelerators: Accelerators) -> Plan:
    return Plan(problem, order, accelerators)
