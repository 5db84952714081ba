"""The counters as one small machine, with no more states than the question can tell apart."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np

from cardodds.engine.count.budget import check_budget
from cardodds.engine.count.seats.labels import Labeller
from cardodds.engine.count.states import row_keys
from cardodds.engine.graph.evaluate import all_hold
from cardodds.engine.graph.multisets import deals
from cardodds.engine.graph.nodes import Array, Op

Outcome = tuple[int, ...] | None
"""The keys' values, or None where a condition fails."""

_MOST_TRANSITIONS = 400_000
_MOST_OUTCOMES = 5_000_000


class Machine(NamedTuple):
    """From state 0, each seat moves to `moves[state][label]`. No label leaves the `sink`."""

    moves: tuple[tuple[int, ...], ...]
    sink: int


def build_machine(
    labeller: Labeller, labels: Sequence[int], kept: Sequence[tuple[int, ...]]
) -> tuple[Machine, list[tuple[Outcome, ...]]]:
    """The machine over these labels, and each state's outcome for each tuple of kept values."""
    states, moves = _explore(labeller, labels)
    check_budget("outcomes", _MOST_OUTCOMES, len(states) * len(kept))
    values = {
        counter: np.array([state[i] for state in states], counter.dtype)
        for i, counter in enumerate(labeller.counters)
    }
    for i, n in enumerate(labeller.kept):
        values[n] = np.array([[row[i]] for row in kept], n.dtype)
    shape = (len(kept), len(states))
    results = [np.broadcast_to(result, shape) for result in labeller.outcome.run(values)]
    met = all_hold(results[: labeller.conditions], shape)
    keys = results[labeller.conditions :]
    # Where a condition fails the keys do not matter, so they are zeroed before they are compared.
    seen = row_keys([(column * met).ravel() for column in (met.view(np.int8), *keys)], met.size)
    groups = _merge_states(_numbered(seen.reshape(shape).T), moves)
    leaders = np.unique(groups, return_index=True)[1]
    table = tuple(map(tuple, groups[moves[leaders]].tolist()))
    sinks = (state for state, row in enumerate(table) if state and set(row) == {state})
    listed = np.stack([met, *keys], axis=-1, dtype=object)[:, leaders].tolist()
    outcomes = [tuple(tuple(rest) if ok else None for ok, *rest in row) for row in listed]
    return Machine(table, next(sinks, -1)), outcomes


def _explore(labeller: Labeller, labels: Sequence[int]) -> tuple[list[tuple[int, ...]], Array]:
    """Every reading of the counters that seats can reach, and where each label leads from each."""
    radices = labeller.radices
    digits = [[label // prod(radices[:i]) % r for i, r in enumerate(radices)] for label in labels]
    adds = [counter.op is Op.SEAT_SUM for counter in labeller.counters]
    states = [(0,) * len(radices)]
    numbers = {states[0]: 0}
    moves = []
    for state in states:
        check_budget("transitions", _MOST_TRANSITIONS, len(states) * len(labels))
        for added in digits:
            parts = zip(state, added, adds, labeller.caps, strict=True)
            after = tuple(min(a + b, cap) if add else max(a, b) for a, b, add, cap in parts)
            if numbers.setdefault(after, len(states)) == len(states):
                states.append(after)
            moves.append(numbers[after])
    return states, np.array(moves).reshape(len(states), len(labels))


def _numbered(rows: Array) -> Array:
    """Equal rows get equal numbers, in order of first appearance."""
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])


def _merge_states(groups: Array, moves: Array) -> Array:
    """Split groups of states with equal outcomes until no further seat can tell them apart."""
    while True:
        finer = _numbered(np.column_stack([groups, groups[moves]]))
        if finer.max() == groups.max():
            return finer
        groups = finer


class Terms(NamedTuple):
    """The terms of inclusion and exclusion: a number of marked seats, and a state.

    Every label but a `default` marks a seat, and counts as itself less the default. `ends[j]` is
    how many terms have up to j marked seats; `after[label, term]` is the next term, or -1 for the
    sink, whose weight is whatever the other states leave.
    """

    pairs: tuple[tuple[int, int], ...]
    ends: Array
    after: Array


@lru_cache(maxsize=256)
def terms_for(machine: Machine, labels: tuple[int, ...], seats: int) -> Terms:
    pairs = [(0, 0)]
    ends = [1]
    for marked in range(1, seats + 1):
        reached = {machine.moves[s][x] for j, s in pairs if j == marked - 1 for x in labels}
        pairs += [(marked, state) for state in sorted(reached - {machine.sink})]
        ends.append(len(pairs))
    place = {pair: i for i, pair in enumerate(pairs)}
    after = [[place.get((j + 1, machine.moves[s][x]), -1) for j, s in pairs] for x in labels]
    return Terms(tuple(pairs), np.array(ends), np.array(after))


def by_state(
    machine: Machine,
    terms: Terms,
    counts: Sequence[int],
    default: int,
    hands: Sequence[int],
    left: int,
) -> list[int]:
    """The ways to deal `hands` (their sizes) from `left` cards, by the state that they end in."""
    seats = len(hands)
    ways = [0] * len(machine.moves)
    # A set of j marked hands can go to any j seats, in any order, and the rest are dealt freely.
    spread = [
        comb(seats, j) * factorial(j) * deals(left - sum(hands[:j]), hands[j:])
        for j in range(seats + 1)
    ]
    for (marked, state), count in zip(terms.pairs, counts, strict=True):
        if count and marked <= seats:
            for _ in range(seats - marked):
                state = machine.moves[state][default]
            ways[state] += count * spread[marked]
    if machine.sink >= 0:
        ways[machine.sink] += counts[0] * spread[0] - sum(ways)
    return ways
