"""Fill the unnamed seats of every context, counting each distinct signature once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import ceil, comb, factorial, inf
from random import Random
from typing import NamedTuple

import numpy as np

from cardodds.engine import kernels
from cardodds.engine.count.budget import OverBudget, check_budget
from cardodds.engine.count.seats import automata, twins
from cardodds.engine.count.seats.counters import (
    Machine,
    Outcome,
    build_machine,
    by_state,
    terms_for,
)
from cardodds.engine.count.seats.labels import Context, Labeller
from cardodds.engine.graph.nodes import BIG, Array
from cardodds.engine.graph.problem import Tally
from cardodds.engine.kernels import fillings, graphs
from cardodds.workers.pool import Workers

_TRIAL = 12
_SHARD_WORK = 6e7
_CALL_WORK = 1.5e5
_HAND_WORK = 2500
# Run as plain Python, a kernel's unit of work takes about 150 nanoseconds, not one.
_UNCOMPILED_WORK = 3e6
_UNCOMPILED_SIGNATURES = 60
_DEFAULTS_TRIED = 3


class Contexts(NamedTuple):
    labeller: Labeller
    weights: Counter[Context]


class _Job(NamedTuple):
    """A signature, and its weight for each row of outcomes. `labels` are those that the machine
    reads. With no signature, the seats cannot change the outcome."""

    labeller: Labeller
    machine: Machine
    labels: tuple[int, ...]
    signature: bytes | None
    weights: Counter[int]


class _Hands(NamedTuple):
    """`labels` is a matrix over the classes, or one for each of `hands`. They are places in
    `present`, the machine's labels that occur, and `commonest` orders those places."""

    left: Array
    hands: Array | None
    labels: Array
    present: tuple[int, ...]
    commonest: list[int]


class _Shard(NamedTuple):
    jobs: Sequence[_Job]
    seats: int
    seat_size: int
    compiled: bool
    most_work: float


class _Reading(NamedTuple):
    """How counts of terms are to be read. Jobs that share this can add their counts first."""

    machine: Machine
    present: tuple[int, ...]
    default: int
    row: int


_Sums = dict[_Reading, Array]


class _Filled(NamedTuple):
    sums: _Sums
    work: float


def least_work(seats: int) -> float:
    """What even a simple signature costs."""
    return _CALL_WORK * (1 + seats / 4)


def fill_seats(
    families: list[Contexts], unnamed: Sequence[int], left: int, budget: float, workers: Workers
) -> list[list[Tally]]:
    """For each family of contexts, a tally for each number of unnamed seats."""
    seat_size = families[0].labeller.seat_size
    rows: dict[tuple[int, tuple[Outcome, ...]], int] = {}
    jobs: dict[tuple[object, ...], _Job] = {}
    for family, (labeller, weights) in enumerate(families):
        contexts = sorted(context for context, weight in weights.items() if weight)
        if not contexts:
            continue
        labels = labeller.labels_in({signature for signature, _ in contexts})
        kept = list(dict.fromkeys(values for _, values in contexts))
        machine, outcomes = build_machine(labeller, labels, kept)
        outcome_of = dict(zip(kept, outcomes, strict=True))
        row_of = {k: rows.setdefault((family, o), len(rows)) for k, o in outcome_of.items()}
        decided = {values for values, outcome in outcome_of.items() if len(set(outcome)) == 1}
        # Contexts of different families share a setting if their signatures mean the same.
        reader = machine, labels, labeller.dtype, labeller.is_graph or labeller.sizes
        for signature, values in contexts:
            name = None if values in decided else signature
            if (reader, name) not in jobs:
                jobs[reader, name] = _Job(labeller, machine, labels, name, Counter())
            jobs[reader, name].weights[row_of[values]] += weights[signature, values]
        workers.tick()
    everything = _Shard(list(jobs.values()), max(unnamed), seat_size, False, budget)
    sums = _run(everything, workers)
    tallies: list[list[Tally]] = [[Counter() for _ in unnamed] for _ in families]
    listed = list(rows)
    for (machine, present, default, row), counts in sums.items():
        family, outcome = listed[row]
        terms = terms_for(machine, present, max(unnamed))
        for tally, seats in zip(tallies[family], unnamed, strict=True):
            ways = by_state(machine, terms, counts.tolist(), default, [seat_size] * seats, left)
            for keys, weight in zip(outcome, ways, strict=True):
                if keys is not None:
                    tally[keys] += weight
    return tallies


def _read(setting: _Job) -> _Hands:
    labeller = setting.labeller
    if setting.signature is None:
        return _Hands(np.zeros(0), None, np.zeros(0), (0,), [0])
    hands = None
    if labeller.is_graph:
        left, labels = twins.unpack(labeller.unpack(setting.signature))
        real = labels[~np.diag(left < 2)]
    else:
        classes = len(labeller.sizes)
        values = labeller.unpack(setting.signature, classes + labeller.hands.shape[1])
        left = values[:classes]
        possible = labeller.possible(left[:, None])[:, 0]
        hands = labeller.hands[:, possible]
        labels = real = values[classes:][possible]
    counts = np.bincount(real)
    found = np.flatnonzero(counts)
    present = tuple(map(setting.labels.index, found.tolist()))
    commonest = np.argsort(-counts[found], kind="stable").tolist()
    return _Hands(left, hands, np.searchsorted(found, labels), present, commonest)


def _run(everything: _Shard, workers: Workers) -> _Sums:
    """Try a seeded few first, to learn whether the rest will fit the budget."""
    jobs, budget = list(everything.jobs), everything.most_work
    if len(jobs) <= _UNCOMPILED_SIGNATURES and not kernels.are_loaded(fillings.count):
        # A small count is over before Numba could load.
        with suppress(OverBudget):
            return _fill_shard(everything._replace(most_work=_UNCOMPILED_WORK)).sums
    elif len(jobs) <= _TRIAL:
        with suppress(OverBudget):
            return _fill_shard(everything._replace(compiled=True, most_work=_SHARD_WORK)).sums
    Random(0).shuffle(jobs)
    kernels.load([graphs.best_order, graphs.automaton, fillings.count], workers)
    tried = min(_TRIAL, len(jobs))
    share = budget * min(1, 4 / len(jobs))
    trials = [
        everything._replace(jobs=[setting], compiled=True, most_work=share)
        for setting in jobs[:tried]
    ]
    results = list(workers.map(_fill_shard, trials, None, "planning"))
    each = sum(work for _, work in results) / tried + _CALL_WORK
    check_budget("units of work", budget, each * len(jobs))
    size = ceil(_SHARD_WORK / each)
    starts = range(tried, len(jobs), size)
    shards = (everything._replace(jobs=jobs[i : i + size], compiled=True) for i in starts)
    sums: _Sums = defaultdict(lambda: np.zeros(1, BIG))
    for source in (results, workers.map(_fill_shard, shards, len(starts), "counting seats")):
        for found, _ in source:
            for key, counts in found.items():
                sums[key] = sums[key] + counts
    return sums


def _fill_shard(shard: _Shard) -> _Filled:
    sums: _Sums = {}
    spent = 0.0
    for setting in shard.jobs:
        machine, hands = setting.machine, _read(setting)
        present = hands.present
        terms = terms_for(machine, present, shard.seats)
        default = 0
        counts = np.zeros(len(terms.pairs), BIG)
        counts[0] = 1
        if len(present) > 1:
            default, automaton, work = _cheapest(hands, hands.commonest[:_DEFAULTS_TRIED], shard)
            limbs = fillings.limbs_for(_most_ways(len(automaton.kinds), shard))
            allowed = int(min(shard.most_work - spent, 2**62))
            found, walked = fillings.count.run(
                shard.compiled, *automaton, terms.after, terms.ends, default, limbs, allowed
            )
            spent += work + walked
            if walked < 0:
                raise OverBudget("units of work", shard.most_work, inf)
            counts = fillings.join_limbs(found, limbs)
        for row, weight in setting.weights.items():
            key = _Reading(machine, present, present[default], row)
            sums[key] = sums[key] + counts * weight if key in sums else counts * weight
    return _Filled(sums, spent)


def _cheapest(
    hands: _Hands, defaults: list[int], shard: _Shard
) -> tuple[int, automata.Automaton, float]:
    """The default label that leaves the least to count, its automaton, and the work to find it."""
    if hands.hands is None:
        graph = shard.compiled, hands.labels, hands.left
        orders = {label: graphs.best_order.run(*graph, label, shard.seats) for label in defaults}
        default = min(orders, key=lambda label: orders[label][0])
        table = graphs.automaton.run(*graph, orders[default][1], default)
        return default, automata.Automaton(*table), len(defaults) * len(hands.left) ** 3
    marked = {default: hands.labels != default for default in defaults}
    built = {
        default: automata.of_hands(hands.left, hands.hands[:, rare], hands.labels[rare])
        for default, rare in marked.items()
    }
    default = min(
        built, key=lambda d: sum(comb(k + shard.seats, k) for k in built[d].kinds.tolist())
    )
    work = _HAND_WORK * len(hands.labels) + 40 * _CALL_WORK * len(defaults)
    return default, built[default], work if shard.compiled else 0


def _most_ways(cards: int, shard: _Shard) -> int:
    """A bound on any sum in the kernel: sets of part-filled hands, each with two signs."""
    hands = sum(comb(cards, size) for size in range(1, shard.seat_size + 1))
    return sum((2 * hands) ** j // factorial(j) + 1 for j in range(shard.seats + 1))
