"""The orders of dealing that are worth trying, and what each should cost."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import factorial, prod

from cardodds.cards.deck import CardSet, members
from cardodds.engine.count import shortcuts
from cardodds.engine.count.loop import Opening
from cardodds.engine.count.moves import MOST_MOVES
from cardodds.engine.count.seats.labels import Labeller
from cardodds.engine.count.steps import Deal, compile_order, sieved_moves
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.multisets import convolve, selection_counts
from cardodds.engine.graph.nodes import BIG, UNNAMED, Node, dtype_for, views_in
from cardodds.engine.graph.problem import Pile, Problem

Order = tuple[Deal, ...]

_GROUP_MOVES = 100_000
_SUIT_MOVES = 200
_FEW_MOVES = 5000
_FEW_HANDS = 200

# Measured costs, in units of work: of a call to NumPy, and then of each thing done to a cell.
_CALL = 1500
_MERGE = 60
_COLUMN = 4
_PRUNE = 15
_TALLY = 8
_BIG_WEIGHT = 70


def _hands(problem: Problem, pile: Pile, classes: tuple[CardSet, ...]) -> int:
    return sieved_moves(problem, Deal(pile, classes), True).counts[pile.size]


def _in_turn(problem: Problem, conditions_first: bool) -> list[Pile]:
    """The piles with the fewest hands first, or first those that settle a condition soonest."""
    if len(problem.piles) < 2:
        return list(problem.piles)
    hands = {pile: _hands(problem, pile, problem.classes(pile.zones)) for pile in problem.piles}
    waiting = sorted(hands, key=hands.__getitem__)
    if not conditions_first:
        return waiting
    order: list[Pile] = []
    tests = [test for test in problem.given if not test.zones & UNNAMED]
    while True:
        needs = [[pile for pile in waiting if pile.zones & test.zones] for test in tests]
        if not any(needs):
            return order + waiting
        order += min(filter(None, needs), key=lambda piles: prod(hands[pile] for pile in piles))
        waiting = [pile for pile in waiting if pile not in order]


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
        else:
            order += _in_groups(problem, pile, _by_suit(classes, suits), _GROUP_MOVES)
    # With every card known, one empty step still evaluates the graph.
    return tuple(order) or (Deal(Pile(0, 0), ()),)


def _in_groups(problem: Problem, pile: Pile, classes: list[CardSet], most: int) -> list[Deal]:
    """A pile with too many hands to list takes its cards from a few classes at a time."""
    groups: list[tuple[CardSet, ...]] = [()]
    for cards in reversed(classes):
        sizes = problem.class_sizes((cards, *groups[0]))
        if sum(selection_counts(sizes, pile.size)) > most:
            groups.insert(0, ())
        groups[0] = (cards, *groups[0])
    return [Deal(pile, group) for group in groups]


@lru_cache(maxsize=64)
def finest_first(problem: Problem, suits: tuple[CardSet, ...]) -> Order:
    """The piles that tell most cards apart go first, and a suit at a time if they are long.

    A bridge hand's shape is then over with, and the hands that are read only for their points
    need to know only how many honours of each rank are gone.
    """
    piles = sorted(_in_turn(problem, True), key=lambda pile: -len(problem.classes(pile.zones)))
    order: list[Deal] = []
    for i, pile in enumerate(piles):
        classes = problem.classes(UNNAMED + sum(later.zones for later in piles[i:]))
        if _hands(problem, pile, classes) <= _FEW_MOVES:
            order.append(Deal(pile, classes))
        else:
            order += _in_groups(problem, pile, _by_suit(classes, suits), _SUIT_MOVES)
    return tuple(order)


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

    def __init__(self, problem: Problem, order: Order, switches: Switches) -> None:
        self.problem = problem
        self.order = order
        self.switches = switches
        compiled = compile_order(problem, order)
        for shortcut in shortcuts.usable(shortcuts.ON_STEPS, compiled, switches, switches):
            shortcut.apply(compiled, switches)
        self.steps = compiled.steps
        ending = compiled.ending
        self.keys = ending.keys
        read = [n for step in self.steps for n in (*step.program.inputs, *step.gate.inputs)]
        views = views_in([*read, *ending.given, *ending.keys])
        self.opening = Opening(problem, self.steps, [v for v in views if v.zones & problem.pinned])
        self.labeller = None
        if problem.seat_size:
            self.labeller = Labeller(problem, ending, switches.allow("matchings"))

    def __reduce__(self) -> tuple[object, ...]:
        # A worker on another machine compiles the order for itself, once.
        return plan, (self.problem, self.order, self.switches)

    @cached_property
    def growth(self) -> list[float]:
        """Before any rows merge or fail a condition."""
        # For each pile, its part-dealt hands of 0, 1, 2, ... cards.
        hands = {deal.pile: [1] for deal in self.order}
        result = []
        for step in self.steps:
            pile = step.deal.pile
            before = sum(hands[pile])
            moves = [n if total in step.totals else 0 for total, n in enumerate(step.moves.counts)]
            fewest = next((limit.low for limit in step.limits if limit.high == pile.size), 0)
            reached = convolve(hands[pile], moves, pile.size)
            hands[pile] = [n if total >= fewest else 0 for total, n in enumerate(reached)]
            result.append(sum(hands[pile]) / before if before else 0.0)
        return result

    @cached_property
    def costs(self) -> list[float]:
        costs = []
        columns: set[object] = set()
        for time, step in enumerate(self.steps):
            columns = {*columns, *step.adds, *step.program.outputs} - step.drops
            reading = len(step.program.inputs) / 4 + sum(n.value.cost for n in step.lookups) / 2
            costs.append(step.program.cost + reading + self._merging_cost(time, columns))
        return costs

    def _merging_cost(self, time: int, columns: set[object]) -> float:
        step = self.steps[time]
        if step is self.steps[-1] and not self.labeller:
            return _TALLY
        cost = _MERGE + _COLUMN * len(columns)
        if len(step.sizes) == 1:
            cost += _PRUNE * sum(isinstance(column, Node) for column in columns)
        cards = sum(self.problem.copies)
        dealt = {each.deal.pile for each in self.steps[: time + 1]}
        ways = prod(cards**pile.size // factorial(pile.size) for pile in dealt)
        return cost + _BIG_WEIGHT if dtype_for(ways) == BIG else cost

    def overhead(self, time: int) -> float:
        """The work of a step that does not depend on its cells."""
        step = self.steps[time]
        return _CALL * len(step.totals) * (50 + step.program.calls + 4 * len(step.adds))


@lru_cache(maxsize=32)
def plan(problem: Problem, order: Order, switches: Switches) -> Plan:
    return Plan(problem, order, switches)
