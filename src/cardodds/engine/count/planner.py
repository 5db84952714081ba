"""Choose the order by racing the candidates. Work is counted in units, so the choice repeats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cardodds.cards.deck import CardSet
from cardodds.engine.count.loop import advance, cells_of
from cardodds.engine.count.orders import (
    Order,
    Plan,
    class_by_class,
    finest_first,
    plan,
    zone_by_zone,
)
from cardodds.engine.count.parts import Part
from cardodds.engine.count.states import States
from cardodds.engine.count.switches import Switches
from cardodds.engine.hands.strength import SplitStrength, Strength

_QUICK = 4e7
_TABLE_BYTES = 120 << 20
_STEP_CELLS = 12e6
_STEP_WORK = 7e8
_EARLY_STEP_WORK = 5e7
_RIVALS_SHARE = 8
_WORTH_A_TRIAL = 1e9
_TRIAL_CELLS = 400_000
_TRIAL_ROWS = 8
_TRIAL_STEPS = 12


@dataclass(eq=False)
class Run:
    """A plan, taken as far as step `time`. `cost` is the work predicted for the rest."""

    plan: Plan
    states: States
    time: int = 0
    spent: float = 0
    stuck: bool = False
    cost: float = 0

    def __post_init__(self) -> None:
        self._predict()

    def _predict(self) -> None:
        """Assume that past the next step's gate, no rows merge or fail a condition."""
        plan = self.plan
        cells = float(self.states.rows)
        self.cost = 0
        for time in range(self.time, len(plan.steps) if cells else 0):
            cells *= plan.growth[time]
            if time == self.time and plan.steps[time].gate.outputs and cells > _TRIAL_CELLS:
                cells = cells_of(self.states, plan.steps[time])
            self.cost += cells * plan.costs[time] + plan.overhead(time)
        if plan.labeller:
            self.cost += cells * plan.labeller.cost

    @property
    def steps_left(self) -> int:
        return len(self.plan.steps) - self.time

    @property
    def next_cost(self) -> float:
        plan, time = self.plan, self.time
        return self.states.rows * plan.growth[time] * plan.costs[time] + plan.overhead(time)

    @property
    def outlook(self) -> float:
        """The work in all, if the table soon stops growing."""
        return self.spent + self.next_cost * (self.steps_left + 1) / 2

    @property
    def can_advance(self) -> bool:
        """The last step is left to the workers, and so is any that is too big to take whole."""
        # With unnamed seats, their labelling is the last step.
        left_to_workers = 0 if self.plan.labeller else 1
        if self.stuck or not self.states.rows or self.steps_left <= left_to_workers:
            return False
        return self.states.rows * self.plan.growth[self.time] <= _STEP_CELLS

    def can_afford_a_step(self, work: float) -> bool:
        return self.can_advance and self.next_cost <= min(work, _STEP_WORK * self.steps_left)

    def advance(self, tick: Callable[[], None]) -> None:
        self.spent += self.next_cost
        pieces = advance(self.states, self.plan.steps[self.time], _TABLE_BYTES, tick)
        table = next(pieces, self.states.pick(slice(0)))
        # A table that comes in pieces is too big to hold, so the run stays where it was.
        self.stuck = next(pieces, None) is not None
        if not self.stuck:
            self.states = table
            self.time += 1
            self._predict()

    def try_out(self, tick: Callable[[], None]) -> None:
        """Predict the cost from a seeded few rows of each step, which shows what conditions cut."""
        plan, states = self.plan, self.states
        random = np.random.default_rng(0)
        scale = 1.0
        cost = 0.0
        for time, step in enumerate(plan.steps[self.time :], self.time):
            cost += scale * cells_of(states, step) * plan.costs[time] + plan.overhead(time)
            if cost > self.cost or (step is plan.steps[-1] and not plan.labeller):
                break
            affordable = int(_TRIAL_CELLS / max(plan.growth[time], 1))
            rows = min(states.rows, max(_TRIAL_ROWS, affordable))
            scale *= states.rows / rows
            few = states.pick(np.sort(random.choice(states.rows, rows, replace=False)))
            pieces = advance(few, step, _TABLE_BYTES, tick)
            found = next(pieces, None)
            if found is None or next(pieces, None) is not None:
                return
            states = found
        else:
            cost += scale * states.rows * (plan.labeller.cost if plan.labeller else 0)
        self.cost = min(self.cost, cost)


def choose(
    part: Part,
    suits: tuple[CardSet, ...],
    budget: float,
    switches: Switches,
    tick: Callable[[], None],
) -> Run:
    """The run that can finish with the least work, though that may be over the budget."""
    problem = part.problem

    def begin(order: Order, head_start: float = 0) -> Run:
        made = plan(problem, order, switches)
        run = Run(made, made.opening.states(part.starts))
        while run.can_advance and run.next_cost <= min(head_start, budget - run.spent):
            run.advance(tick)
        return run

    if not switches.allow("zone_order") and (orders := class_by_class(problem, suits)):
        return _race([begin(orders[-1])], budget, tick)
    first = zone_by_zone(problem, suits, conditions_first=False)
    runs = [begin(first, _EARLY_STEP_WORK)]
    if runs[0].cost <= _QUICK:
        return runs[0]
    if runs[0].cost > budget / _RIVALS_SHARE:
        second = zone_by_zone(problem, suits, conditions_first=True)
        if second != first:
            runs.append(begin(second, min(_EARLY_STEP_WORK, runs[0].cost / _RIVALS_SHARE)))
    # A poker hand's strength waits for its last card, so by classes hardly any rows would merge.
    if not any(isinstance(n.value, Strength | SplitStrength) for n in problem.nodes):
        runs += map(begin, class_by_class(problem, suits))
        if len({len(problem.classes(pile.zones)) for pile in problem.piles}) > 1:
            runs.append(begin(finest_first(problem, suits)))
    return _race(runs, budget, tick)


def _race(runs: Sequence[Run], budget: float, tick: Callable[[], None]) -> Run:
    """Only taking a step shows how many rows merge, so the runs that might yet win take turns."""
    while True:
        best = min(runs, key=lambda run: run.cost)
        # Another order is worth a small share of what the best so far would cost.
        allowance = best.cost / _RIVALS_SHARE if best.cost <= budget else budget
        left = budget - sum(run.spent for run in runs)
        movable = [run for run in runs if run.can_afford_a_step(left)]
        if hopeful := [run for run in movable if run.outlook <= allowance]:
            min(hopeful, key=lambda run: run.outlook).advance(tick)
        elif best in movable and best.next_cost <= _STEP_WORK and best.outlook <= budget:
            best.advance(tick)
        else:
            break
    if best.cost > budget / _RIVALS_SHARE and min(best.cost, left) > _WORTH_A_TRIAL:
        for run in runs:
            if 0 < run.steps_left <= _TRIAL_STEPS:
                run.try_out(tick)
    return min(runs, key=lambda run: run.cost)
