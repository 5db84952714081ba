"""Compile an order of dealing into steps: what each adds, evaluates, filters and drops."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from math import comb, prod
from typing import NamedTuple

from cardodds.cards.deck import CardSet
from cardodds.engine.count.moves import Addition, Bucket, Moves, Sieve, addition, buckets, moves_of
from cardodds.engine.count.states import States
from cardodds.engine.graph import algebra
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.multisets import Sizes
from cardodds.engine.graph.nodes import COUNTERS, UNNAMED, Node, Op, Zones, dtype_for, node, ordered
from cardodds.engine.graph.problem import Pile, Problem, class_weights

_GATED_MOVES = 500
_GATE_VALUES = 32
_BEFORE_ALL = -1


class Deal(NamedTuple):
    """One step of an order: a pile takes its cards of some classes."""

    pile: Pile
    classes: tuple[CardSet, ...]


def taken(cards: CardSet) -> Hashable:
    """The column that counts a class's cards dealt so far."""
    return "taken", cards


def filled(zones: Zones) -> Hashable:
    """The column that counts the cards dealt so far to these zones."""
    return "filled", zones


@dataclass(eq=False)
class Step:
    """`limits` bound a column once a move's cards are added to it. The `gate` is conditions that
    treat whole buckets of moves alike; `program` gives the `filters`, then the nodes to keep, and
    takes the `lookups`, tables of one view, as inputs."""

    deal: Deal
    sizes: Sizes
    moves: Moves
    totals: range
    adds: dict[Hashable, Addition] = field(default_factory=dict)
    limits: list[tuple[Hashable, int, int]] = field(default_factory=list)
    gate: Program = field(default_factory=lambda: Program(()))
    program: Program = field(default_factory=lambda: Program(()))
    filters: int = 0
    lookups: set[Node] = field(default_factory=set)
    drops: set[Hashable] = field(default_factory=set)
    prune: Callable[[States], States] = lambda states: states

    @cached_property
    def buckets(self) -> list[Bucket]:
        gate = [self.adds[view] for view in self.gate.inputs if view in self.adds]
        listed = (self.moves.taking(total) for total in self.totals)
        return [b for counts in listed for b in buckets(self.sizes, counts, self.adds, gate)]

    @cached_property
    def most_ways(self) -> int:
        return sum(comb(sum(self.sizes), total) for total in self.totals)


class Ending(NamedTuple):
    """What is left after the steps. The columns are then the `keys`, or the `known` nodes that the
    keys and the conditions in `given` need once the unnamed seats are counted."""

    given: list[Node]
    keys: list[Node]
    counters: list[Node]
    known: set[Node]


def sieved_moves(problem: Problem, deal: Deal, whole: bool) -> Moves:
    """A step that fills its pile lists only the hands that the pile's own conditions allow."""
    tests = problem.conditions_on(deal.pile.zones) if whole else ()
    views = [found for found in ordered(tests) if found.op is Op.VIEW]
    adds = tuple((v, addition(v, class_weights(v, deal.classes), deal.pile.size)) for v in views)
    return moves_of(problem.class_sizes(deal.classes), deal.pile.size, Sieve(tests, adds))


def compile_order(problem: Problem, order: Sequence[Deal]) -> tuple[list[Step], list[Node], Ending]:
    """The steps, the conditions as the steps have them, and what is left to do afterwards."""
    steps = _bare_steps(problem, order)
    sieved = {test for step in steps if step.moves.is_sieved for test in step.moves.sieve.tests}
    given = [test for test in problem.given if test not in sieved]
    times: dict[Node, int] = {}
    for view in (n for n in ordered([*given, *problem.keys]) if n.op is Op.VIEW):
        times[view] = len(steps) if view.zones & UNNAMED else 0
        for time, step in enumerate(steps):
            touches = view.zones & step.deal.pile.zones
            if touches and any(weights := class_weights(view, step.deal.classes)):
                step.adds[view] = addition(view, weights, sum(problem.copies))
                times[view] = max(times[view], time)
    staged = _stage([*given, *problem.keys], times, len(steps) + 1)
    given, keys = [staged[test] for test in given], [staged[key] for key in problem.keys]
    _schedule(steps, given, keys, times)
    _track_classes(problem, steps)
    late = [test for test in given if times[test] >= len(steps)]
    known = {n for step in steps for n in step.program.outputs[step.filters :]}
    return (
        steps,
        given,
        Ending(late, keys, [staged[counter] for counter in problem.counters], known),
    )


def _bare_steps(problem: Problem, order: Sequence[Deal]) -> list[Step]:
    """The steps, each kept from overfilling its pile or leaving too few cards to finish."""
    sizes = [problem.class_sizes(deal.classes) for deal in order]
    count_type = dtype_for(sum(problem.copies))
    every_zone, every_card = sum(p.zones for p in problem.piles), sum(p.size for p in problem.piles)
    steps = []
    for time, deal in enumerate(order):
        zones, size = deal.pile
        supply = [sum(sizes[i]) * (other.pile == deal.pile) for i, other in enumerate(order)]
        before, after = sum(supply[:time]), sum(supply[time + 1 :])
        totals = range(max(0, size - before - after), min(size, supply[time]) + 1)
        step = Step(deal, sizes[time], sieved_moves(problem, deal, not before + after), totals)
        one_each = Addition((1,) * len(deal.classes), count_type)
        if before + after:
            step.limits.append((filled(zones), size - after, size))
            step.adds[filled(zones)] = one_each
            step.drops |= set() if after else {filled(zones)}
        if len(order) > 2 * len(problem.piles) > 2:
            later = 0
            for other in order[time + 1 :]:
                later |= sum(other.classes)
            (supply_left,) = problem.class_sizes([later])
            step.limits.append((filled(every_zone), every_card - supply_left, every_card))
            step.adds[filled(every_zone)] = one_each
            step.drops |= set() if later else {filled(every_zone)}
        steps.append(step)
    return steps


def _stage(outputs: list[Node], times: dict[Node, int], last: int) -> dict[Node, Node]:
    """Regroup sums and extremes by when their parts complete, and note each node's time.

    A partial result then stands in for its finished parts, and more rows merge.
    """
    staged: dict[Node, Node] = {}

    def timed(made: Node) -> Node:
        latest = max((times[arg] for arg in made.args), default=_BEFORE_ALL)
        times.setdefault(made, last if made.op in COUNTERS else latest)
        return made

    for old in ordered(outputs):
        args = tuple(staged[arg] for arg in old.args)
        if old.op in (Op.SUM, Op.LADDER, Op.MAX, Op.MIN):
            constant, factors = old.value if old.op is Op.SUM else (0, (1,) * len(args))
            terms = sorted(zip(factors, args, strict=True), key=lambda term: times[term[1]])
            *early, final = (list(g) for _, g in groupby(terms, lambda term: times[term[1]]))
            carried: list[algebra.Term] = []
            for group in early:
                carried += group
                if len(carried) > 1:
                    carried = [(1, timed(_partial(old.op, carried, 0)))]
            whole = _partial(old.op, carried + final, constant)
            staged[old] = timed(node(whole.op, whole.args, whole.value, old.low, old.high))
        else:
            staged[old] = timed(node(old.op, args, old.value, old.low, old.high))
    return staged


def _partial(op: Op, terms: list[algebra.Term], constant: int) -> Node:
    factors, args = zip(*terms, strict=True)
    if op in (Op.MAX, Op.MIN):
        pick = max if op is Op.MAX else min
        return node(op, args, 0, pick(a.low for a in args), pick(a.high for a in args))
    ends = [sorted((factor * arg.low, factor * arg.high)) for factor, arg in terms]
    low, high = (constant + sum(end) for end in zip(*ends, strict=True))
    return node(Op.SUM, args, (constant, factors), low, high)


def _schedule(
    steps: list[Step], given: list[Node], keys: list[Node], times: dict[Node, int]
) -> None:
    """Evaluate each node as soon as it is complete, and keep it until its last reader."""
    nodes = ordered([*given, *keys])
    needed = {n: times[n] for n in nodes}
    for user in nodes:
        # A counter's body is evaluated on the unnamed seats' hands, a step before the counter.
        time = times[user] - (user.op in COUNTERS)
        needed.update((arg, max(needed[arg], time)) for arg in user.args)
    needed.update((key, len(steps) + 1) for key in keys)
    completed, expired = defaultdict(list), defaultdict(list)
    for n in nodes:
        completed[times[n]].append(n)
        expired[needed[n]].append(n)
    known: set[Node] = set()
    for time, step in enumerate(steps):
        tests = [test for test in given if max(times[test], 0) == time]
        gate = [test for test in tests if _is_gate(test, step, known)]
        filters = [test for test in tests if test not in gate]
        step.gate = Program(gate, known)
        step.lookups = {n for n in completed[time] if is_lookup(n, step.adds)}
        known |= step.lookups
        step.program = Program([*filters, *(n for n in completed[time] if needed[n] > time)], known)
        step.filters = len(filters)
        step.drops.update(expired[time])
        known.update(completed[time])


def is_lookup(found: Node, views: Container[object]) -> bool:
    return found.op is Op.TABLE and len(found.args) == 1 and found.args[0] in views


def _is_gate(test: Node, step: Step, known: set[Node]) -> bool:
    if sum(step.moves.counts[total] for total in step.totals) < _GATED_MOVES:
        return False
    added = {step.adds[n].weights for n in ordered([test], known) if n in step.adds}
    spreads = (step.totals[-1] * (max(weights) - min(weights)) + 1 for weights in added)
    return prod(spreads) <= _GATE_VALUES


def _track_classes(problem: Problem, steps: list[Step]) -> None:
    """Count what is gone from each class for as long as a later step deals from it."""
    count_type = dtype_for(sum(problem.copies))
    later = set(problem.classes(UNNAMED)) if problem.seat_size else set()
    for step in reversed(steps):
        dealt = sum(step.deal.classes)
        for cards in sorted(cards for cards in later if cards & dealt):
            within = tuple(int(bool(part & cards)) for part in step.deal.classes)
            step.adds[taken(cards)] = Addition(within, count_type)
        step.drops.update(taken(cards) for cards in step.deal.classes if cards not in later)
        later.update(step.deal.classes)
