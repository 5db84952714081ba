"""Compile an order of dealing into steps: what each adds, evaluates, filters and drops."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import groupby
from math import comb, prod
from operator import or_
from typing import NamedTuple

from cardodds.cards.deck import CardSet
from cardodds.engine.count.moves import Addition, Bucket, Moves, Sieve, addition, buckets, moves_of
from cardodds.engine.count.states import States
from cardodds.engine.graph import algebra
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.multisets import Sizes
from cardodds.engine.graph.nodes import (
    COUNTERS,
    UNNAMED,
    Node,
    Op,
    Zones,
    dtype_for,
    node,
    ordered,
    views_in,
)
from cardodds.engine.graph.problem import Pile, Problem, class_weights

_GATED_MOVES = 500
_GATE_VALUES = 32
_MOST_BUCKETS = 1024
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


class Limit(NamedTuple):
    """Bounds on a column, once a move's cards are added to it."""

    column: Hashable
    low: int
    high: int


@dataclass(eq=False)
class Step:
    """One turn of the loop. Its moves take any of `totals` cards from classes of these `sizes`."""

    deal: Deal
    sizes: Sizes
    moves: Moves
    totals: range
    adds: dict[Hashable, Addition] = field(default_factory=dict)
    limits: list[Limit] = field(default_factory=list)
    # Conditions that treat whole buckets of moves alike, so are tried once for each bucket.
    gate: Program = field(default_factory=lambda: Program(()))
    # It computes the three lists below, and takes the `lookups`, tables of one view, as inputs.
    program: Program = field(default_factory=lambda: Program(()))
    filters: list[Node] = field(default_factory=list)
    weighers: list[Node] = field(default_factory=list)
    keeps: list[Node] = field(default_factory=list)
    lookups: set[Node] = field(default_factory=set)
    drops: set[Hashable] = field(default_factory=set)
    # Shortcuts that make the merged table smaller.
    tidiers: list[Callable[[States], States]] = field(default_factory=list)

    def tidy(self, states: States) -> States:
        for tidier in self.tidiers:
            states = tidier(states) if states.rows else states
        return states

    @cached_property
    def buckets(self) -> list[Bucket]:
        gate = [self.adds[view] for view in self.gate.inputs if view in self.adds]
        listed = (self.moves.taking(total) for total in self.totals)
        return [b for counts in listed for b in buckets(self.sizes, counts, self.adds, gate)]

    @cached_property
    def most_ways(self) -> int:
        """The most that the step can multiply a table's weight by."""
        moves = sum(comb(sum(self.sizes), total) for total in self.totals)
        return moves * prod(weigher.high for weigher in self.weighers)


class Ending(NamedTuple):
    """What is left after the steps. The columns are then the `keys`, or the `known` nodes that the
    keys and the conditions in `given` need once the unnamed seats are counted."""

    given: list[Node]
    keys: list[Node]
    counters: list[Node]
    known: set[Node]


class Compiled(NamedTuple):
    """`given` and `weights` are the problem's, regrouped as the steps evaluate them."""

    problem: Problem
    steps: list[Step]
    given: list[Node]
    weights: list[Node]
    ending: Ending


def sieved_moves(problem: Problem, deal: Deal, whole: bool) -> Moves:
    """A step that fills its pile lists only the hands that the pile's own conditions allow."""
    tests = problem.conditions_on(deal.pile.zones) if whole else ()
    views = views_in(tests)
    adds = tuple((v, addition(v, class_weights(v, deal.classes), deal.pile.size)) for v in views)
    return moves_of(problem.class_sizes(deal.classes), deal.pile.size, Sieve(tests, adds))


def compile_order(problem: Problem, order: Sequence[Deal]) -> Compiled:
    steps = [_bare_step(problem, order, time) for time in range(len(order))]
    sieved = {test for step in steps if step.moves.is_sieved for test in step.moves.sieve.tests}
    unsieved = [test for test in problem.given if test not in sieved]
    outputs = [*unsieved, *problem.weights, *problem.keys]
    times = _add_views(views_in(outputs), steps, sum(problem.copies))
    staged = stage(outputs, times, len(steps) + 1)
    given = [staged[test] for test in unsieved]
    weights = [staged[weight] for weight in problem.weights]
    keys = [staged[key] for key in problem.keys]
    _schedule(steps, given, weights, keys, times)
    _track_classes(problem, steps)
    ending = Ending(
        given=[test for test in given if times[test] >= len(steps)],
        keys=keys,
        counters=[staged[counter] for counter in problem.counters],
        known={kept for step in steps for kept in step.keeps},
    )
    return Compiled(problem, steps, given, weights, ending)


def _bare_step(problem: Problem, order: Sequence[Deal], time: int) -> Step:
    """A step that can neither overfill its pile nor leave too few cards to finish the deal."""
    deal = order[time]
    zones, size = deal.pile
    earlier, later = order[:time], order[time + 1 :]

    def supply(deals: Iterable[Deal]) -> int:
        cards = reduce(or_, (sum(each.classes) for each in deals), 0)
        return sum(problem.class_sizes([cards]))

    before = supply(other for other in earlier if other.pile == deal.pile)
    after = supply(other for other in later if other.pile == deal.pile)
    is_whole = not before and not after
    totals = range(max(0, size - before - after), min(size, supply([deal])) + 1)
    moves = sieved_moves(problem, deal, is_whole)
    step = Step(deal, problem.class_sizes(deal.classes), moves, totals)

    def must_fill(zones: Zones, cards: int, still_to_come: int) -> None:
        step.limits.append(Limit(filled(zones), cards - still_to_come, cards))
        step.adds[filled(zones)] = Addition(
            (1,) * len(deal.classes), dtype_for(sum(problem.copies))
        )
        if not still_to_come:
            step.drops.add(filled(zones))

    if not is_whole:
        must_fill(zones, size, after)
    piles = problem.piles
    if len(piles) > 1 and len(order) > 2 * len(piles):
        # Each pile alone might be filled from the cards to come, though not all of them at once.
        must_fill(sum(p.zones for p in piles), sum(p.size for p in piles), supply(later))
    return step


def _add_views(views: list[Node], steps: list[Step], cards: int) -> dict[Node, int]:
    """Have each step add to the views that its cards count in, and find when each is complete."""
    times = {}
    for view in views:
        times[view] = len(steps) if view.zones & UNNAMED else 0
        for time, step in enumerate(steps):
            if not view.zones & step.deal.pile.zones:
                continue
            weights = class_weights(view, step.deal.classes)
            if any(weights):
                step.adds[view] = addition(view, weights, cards)
                times[view] = max(times[view], time)
    return times


def stage(outputs: list[Node], times: dict[Node, int], last: int) -> dict[Node, Node]:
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
            by_time = groupby(terms, lambda term: times[term[1]])
            *early, final = (list(group) for _, group in by_time)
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
    steps: list[Step],
    given: list[Node],
    weights: list[Node],
    keys: list[Node],
    times: dict[Node, int],
) -> None:
    """Evaluate each node as soon as it is complete, and keep it until its last reader."""
    nodes = ordered([*given, *weights, *keys])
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
        gate = _gate(tests, step, known)
        step.filters = [test for test in tests if test not in gate]
        step.weighers = [weight for weight in weights if max(times[weight], 0) == time]
        step.keeps = [done for done in completed[time] if needed[done] > time]
        step.gate = Program(gate, known)
        step.lookups = {n for n in completed[time] if is_lookup(n, step.adds)}
        known |= step.lookups
        step.program = Program([*step.filters, *step.weighers, *step.keeps], known)
        step.drops.update(expired[time])
        known.update(completed[time])


def is_lookup(found: Node, views: Container[object]) -> bool:
    return found.op is Op.LOOKUP and len(found.args) == 1 and found.args[0] in views


def _gate(tests: list[Node], step: Step, known: set[Node]) -> list[Node]:
    """For a step with many moves, the tests that together sort them into only a few kinds."""
    if sum(step.moves.counts[total] for total in step.totals) < _GATED_MOVES:
        return []

    def kinds(added: set[tuple[int, ...]]) -> int:
        return prod(step.totals[-1] * (max(each) - min(each)) + 1 for each in added)

    gate = []
    gated: set[tuple[int, ...]] = set()
    for test in tests:
        added = {step.adds[n].weights for n in ordered([test], known) if n in step.adds}
        if kinds(added) <= _GATE_VALUES and kinds(gated | added) <= _MOST_BUCKETS:
            gate.append(test)
            gated |= added
    return gate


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
