"""Choose the order by racing the candidates. Work is counted in units, so the choice repeats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardodds.cards.deck import CardSet
from cardodds.engine.accelerators import Accelerators
from cardodds.engine.loop import advance
from cardodds.engine.orders import Order, Plan, class_by_class, plan, zone_by_zone
from cardodds.engine.poker import SplitStrength, Strength
from cardodds.engine.problem import Problem, Start
from cardodds.engine.states import States

_QUICK = 4e7
_TABLE_BYTES = 160 << 20
_STEP_CELLS = 12e6
_STEP_WORK = 7e8
_EARLY_STEP_WORK = 5e7
_TRIAL_SHARE = 8


@dataclass
class Run:
    """A plan, taken as far as step `time`."""

    plan: Plan
    states: States
    time: int = 0
    spent: float = 0
    stuck: bool = False

    @property
    def steps_left(self) -> int:
        return len(self.plan.steps) - self.time

    @property
    def next_cost(self) -> float:
        plan, time = self.plan, self.time
        return self.states.rows * plan.growth[time] * plan.costs[time] + plan.overhead(time)

    @property
    def finishing_cost(self) -> float:
        """The work left if no rows merge from here on."""
        plan, cells, cost = self.plan, float(self.states.rows), 0.0
        for time in range(self.time, len(plan.steps) if cells else 0):
            cells *= plan.growth[time]
            cost += cells * plan.costs[time] + plan.overhead(time)
        return cost + (cells * plan.labeller.cost if plan.labeller else 0)

    @property
    def outlook(self) -> float:
        """The work in all, if the table soon stops growing."""
        return self.spent + self.next_cost * (self.steps_left + 1) / 2

    @property
    def can_advance(self) -> bool:
        """The last step is left to the workers, and so is any that is too big to take whole."""
        if self.stuck or not self.states.rows or self.steps_left <= (not self.plan.labeller):
            return False
        return self.states.rows * self.plan.growth[self.time] <= _STEP_CELLS

    def advance(self, tick: Callable[[], None]) -> None:
        self.spent += self.next_cost
        pieces = advance(self.states, self.plan.steps[self.time], _TABLE_BYTES, tick)
        table = next(pieces, self.states.pick(slice(0)))
        self.stuck = next(pieces, None) is not None
        if not self.stuck:
            self.states, self.time = table, self.time + 1


def choose(
    problem: Problem,
    starts: Sequence[Start],
    suits: tuple[CardSet, ...],
    budget: float,
    accelerators: Accelerators,
    tick: Callable[[], None],
) -> Run:
    """The run that can finish with the least work, though that may be over the budget."""

    def begin(*orders: Order) -> list[Run]:
        plans = [plan(problem, order, accelerators.matchings) for order in orders]
        return [Run(each, each.opening.states(starts)) for each in plans]

    if not accelerators.zone_order and (orders := class_by_class(problem, suits)):
        runs = begin(orders[-1])
    else:
        runs = begin(zone_by_zone(problem, suits))
        while runs[0].can_advance and runs[0].next_cost <= _EARLY_STEP_WORK:
            runs[0].advance(tick)
        cost = runs[0].finishing_cost
        # A poker hand's strength waits for its last card, so hardly any rows would merge.
        reads_whole_hands = any(
            isinstance(n.value, Strength | SplitStrength) for n in problem.nodes
        )
        if cost > _QUICK and (cost > budget or not reads_whole_hands):
            runs += begin(*class_by_class(problem, suits))
    while True:
        costs = [run.finishing_cost for run in runs]
        best = runs[costs.index(min(costs))]
        # Another order is worth a small share of what the best so far would cost.
        allowance = min(min(costs) / _TRIAL_SHARE, budget) if min(costs) <= budget else budget
        hopeful = [run for run in runs if run.can_advance and run.outlook <= allowance]
        if hopeful:
            min(hopeful, key=lambda run: run.outlook).advance(tick)
        elif best.can_advance and best.next_cost <= _STEP_WORK and best.outlook <= budget:
            best.advance(tick)
        else:
            return best
