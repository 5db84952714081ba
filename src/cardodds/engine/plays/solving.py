"""Find each state's value under the best options, and then how likely each state is."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

import numpy as np

from cardodds.engine.graph.nodes import Array
from cardodds.engine.plays.chain import Chain, Index, levels, reached
from cardodds.engine.plays.linear import Terms, solve_linear


class NeverEnds(Exception):
    """Once at one of these states, the play stays among them."""

    def __init__(self, states: Array) -> None:
        self.states = states


class Numbers:
    """A fraction for each state, 0 at first. Those that are set together share a denominator, so
    that whole arrays add as integers."""

    def __init__(self, size: int) -> None:
        self._tops = np.zeros(size, object)
        self._batches = np.zeros(size, np.int32)
        self._bottoms = [1]

    def get(self, states: Array) -> tuple[Array, int]:
        """Their numerators over one denominator."""
        batches, places = np.unique(self._batches[states], return_inverse=True)
        bottoms = [self._bottoms[batch] for batch in batches]
        bottom = lcm(*bottoms)
        if len(bottoms) == 1:
            return self._tops[states], bottom
        scales = np.array([bottom // each for each in bottoms], object)
        return self._tops[states] * scales[places], bottom

    def set(self, states: Array, tops: Array, bottom: int, more: Array | None = None) -> None:
        """Each is its top over `bottom`, and over its own entry of `more`."""
        if more is not None:
            scale = lcm(*set(more.tolist()))
            tops = tops * (scale // more)
            bottom *= scale
        common = gcd(bottom, *tops.tolist())
        self._tops[states] = tops // common if common > 1 else tops
        self._batches[states] = len(self._bottoms)
        self._bottoms.append(bottom // common)

    def set_fractions(self, found: Terms) -> None:
        tops = np.array([each.numerator for each in found.values()], object)
        bottoms = np.array([each.denominator for each in found.values()], object)
        self.set(np.array(list(found)), tops, 1, bottoms)

    def fraction(self, state: int) -> Fraction:
        return Fraction(self._tops[state], self._bottoms[self._batches[state]])


class Policy(NamedTuple):
    """`taken` is whether each edge can happen under the best options. A state is `tied` if an
    option that leads elsewhere is as good as the one taken."""

    values: Numbers
    taken: Array
    tied: Array


class Solver:
    def __init__(self, chain: Chain, budget: float, tick: Callable[[], None]) -> None:
        self._chain = chain
        self._budget = budget
        self._tick = tick
        self._out = Index(chain.sources, chain.size)

    def best(self, endings: Array, tops: Array, bottoms: Array) -> Policy:
        """From the goal at each ending. Of equal options, the first is taken."""
        chain = self._chain
        taken = ~chain.is_choice[chain.sources]
        policy = Policy(Numbers(chain.size), taken, np.zeros(chain.size, bool))
        policy.values.set(endings, tops.astype(object), 1, bottoms.astype(object))
        for states, cycles in levels(chain):
            self._tick()
            states = states[self._out.counts[states] > 0]
            for cycle in cycles:
                self._value_cycle(cycle, policy.values)
            choices = np.concatenate([states, *cycles])
            self._average(states[~chain.is_choice[states]], policy.values)
            self._choose(choices[chain.is_choice[choices]], policy)
        return policy

    def _average(self, states: Array, values: Numbers) -> None:
        if len(states):
            edges, begins = self._out.edges(states)
            tops, bottom = values.get(self._chain.targets[edges])
            sums = np.add.reduceat(tops * self._chain.ways[edges], begins)
            values.set(states, sums, bottom, self._chain.totals[states])

    def _choose(self, states: Array, policy: Policy) -> None:
        if not len(states):
            return
        edges, begins = self._out.edges(states)
        targets = self._chain.targets[edges]
        tops, bottom = policy.values.get(targets)
        owners = np.repeat(np.arange(len(states)), self._out.counts[states])
        greatest = np.maximum.reduceat(tops, begins)
        equal = np.flatnonzero(tops == greatest[owners])
        firsts = equal[np.unique(owners[equal], return_index=True)[1]]
        policy.values.set(states, greatest, bottom)
        policy.taken[edges[firsts]] = True
        elsewhere = equal[targets[equal] != targets[firsts][owners[equal]]]
        policy.tied[states[owners[elsewhere]]] = True

    def _edges_of(self, cycle: Array) -> dict[int, list[tuple[int, Fraction]]]:
        """For each state of a cycle, where it leads and with what chance."""
        chain = self._chain
        edges, _ = self._out.edges(cycle)
        found = defaultdict(list)
        listed = (each[edges].tolist() for each in (chain.sources, chain.targets, chain.ways))
        for source, target, ways in zip(*listed, strict=True):
            found[source].append((target, Fraction(ways, chain.totals[source])))
        if all(target in found for own in found.values() for target, _ in own):
            raise NeverEnds(cycle)
        return found

    def _value_cycle(self, cycle: Array, values: Numbers) -> None:
        """Start with options that are sure to leave, and change one only for a better."""
        edges = self._edges_of(cycle)
        choices = cycle[self._chain.is_choice[cycle]].tolist()
        chosen = _ways_out(edges)
        found: Terms = {}

        def value(state: int) -> Fraction:
            return found[state] if state in edges else values.fraction(state)

        while True:
            self._tick()
            terms: dict[int, Terms] = {state: {} for state in edges}
            constants = dict.fromkeys(edges, Fraction(0))
            for state, own in edges.items():
                is_choice = self._chain.is_choice[state]
                for target, chance in [(chosen[state], Fraction(1))] if is_choice else own:
                    if target in edges:
                        terms[state][target] = terms[state].get(target, 0) + chance
                    else:
                        constants[state] += chance * value(target)
            found = solve_linear(terms, constants, self._budget)
            best = {state: max((to for to, _ in edges[state]), key=value) for state in choices}
            better = {state: to for state, to in best.items() if value(to) > found[state]}
            if not better:
                return values.set_fractions(found)
            chosen |= better

    def visits(self, starts: Array) -> Numbers:
        """How often each state is reached, on average, from each of the starts once.

        The chain must have only the edges that are taken, from the states that are reached.
        """
        chain = self._chain
        visits = Numbers(chain.size)
        visits.set(starts, np.ones(len(starts), object), 1)
        # What leaves a state along each of its ways.
        flows = Numbers(chain.size)
        into = Index(chain.targets, chain.size)
        for states, cycles in reversed(levels(chain)):
            self._tick()
            states = np.concatenate([states, *cycles])
            entered = states[into.counts[states] > 0]
            if len(entered):
                edges, begins = into.edges(entered)
                tops, bottom = flows.get(chain.sources[edges])
                sums = np.add.reduceat(tops * chain.ways[edges], begins)
                started = np.isin(entered, starts).astype(object)
                visits.set(entered, sums + started * bottom, bottom)
            for cycle in cycles:
                self._visit_cycle(cycle, visits)
            left = states[self._out.counts[states] > 0]
            if len(left):
                flows.set(left, *visits.get(left), chain.totals[left])
        return visits

    def _visit_cycle(self, cycle: Array, visits: Numbers) -> None:
        """So far, its states have only the visits that come from outside."""
        edges = self._edges_of(cycle)
        terms: dict[int, Terms] = {state: {} for state in edges}
        for state, own in edges.items():
            for target, chance in own:
                if target in terms:
                    terms[target][state] = terms[target].get(state, 0) + chance
        constants = {state: visits.fraction(state) for state in edges}
        visits.set_fractions(solve_linear(terms, constants, self._budget))


def under_policy(chain: Chain, taken: Array, starts: Array) -> Chain:
    """The edges that are taken, from the states that can then be reached."""
    chain = chain.only(np.flatnonzero(taken))
    is_reached = reached(starts, chain.sources, chain.targets, chain.size)
    return chain.only(np.flatnonzero(is_reached[chain.sources]))


def _ways_out(edges: dict[int, list[tuple[int, Fraction]]]) -> dict[int, int]:
    """For each state of a cycle, a next state that is nearer to leaving it."""
    before = defaultdict(list)
    for state, own in edges.items():
        for target, _ in own:
            before[target].append(state)
    chosen: dict[int, int] = {}
    waiting = [target for target in before if target not in edges]
    for target in waiting:
        for state in before[target]:
            if state not in chosen:
                chosen[state] = target
                waiting.append(state)
    return chosen
