"""The states of a play as a graph, and the order in which their values can be found."""

from typing import NamedTuple

import numpy as np

from cardodds.engine.graph.nodes import Array


class Chain(NamedTuple):
    """An edge leads from one state to another, in `ways` of its source's total.

    From a choice, the edges are its options in their order. An ending has no edges.
    """

    sources: Array
    targets: Array
    ways: Array
    totals: Array
    is_choice: Array

    @property
    def size(self) -> int:
        return len(self.totals)

    def only(self, edges: Array) -> "Chain":
        kept = self.sources[edges], self.targets[edges], self.ways[edges]
        return Chain(*kept, self.totals, self.is_choice)


class Index:
    """Finds the edges that have given states at one end."""

    def __init__(self, ends: Array, size: int) -> None:
        self._order = np.argsort(ends, kind="stable")
        self.counts = np.bincount(ends, minlength=size)
        self._starts = np.cumsum(self.counts) - self.counts

    def edges(self, states: Array) -> tuple[Array, Array]:
        """Their edges, state by state, and where each state's begin."""
        counts = self.counts[states]
        begins = np.cumsum(counts) - counts
        places = np.repeat(self._starts[states] - begins, counts) + np.arange(counts.sum())
        return self._order[places], begins


class Level(NamedTuple):
    """States that lead only to earlier levels. Those of a cycle also lead to each other."""

    states: Array
    cycles: list[Array]


def levels(chain: Chain) -> list[Level]:
    """From the endings back."""
    layers = _peeled(chain.sources, chain.targets, chain.size)
    if sum(map(len, layers)) == chain.size:
        return [Level(layer, []) for layer in layers]
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    links = np.ones(len(chain.sources), bool), (chain.sources, chain.targets)
    count, groups = connected_components(csr_array(links, (chain.size,) * 2), connection="strong")
    sources, targets = groups[chain.sources], groups[chain.targets]
    is_cycle = np.zeros(count, bool)
    is_cycle[sources[sources == targets]] = True
    members = Index(groups, count)
    found = []
    for layer in _peeled(sources[sources != targets], targets[sources != targets], count):
        cycles = [members.edges(group)[0] for group in layer[is_cycle[layer], None]]
        found.append(Level(members.edges(layer[~is_cycle[layer]])[0], cycles))
    return found


def _peeled(sources: Array, targets: Array, size: int) -> list[Array]:
    """Take off the states with no edges left, again and again. Those on cycles stay."""
    left = np.bincount(sources, minlength=size)
    into = Index(targets, size)
    layers = []
    layer = np.flatnonzero(left == 0)
    while len(layer):
        layers.append(layer)
        freed, times = np.unique(sources[into.edges(layer)[0]], return_counts=True)
        left[freed] -= times
        layer = freed[left[freed] == 0]
    return layers


def reached(starts: Array, sources: Array, targets: Array, size: int) -> Array:
    """Whether each state can be reached from one of the starts."""
    out_of = Index(sources, size)
    found = np.zeros(size, bool)
    while len(starts):
        found[starts] = True
        starts = targets[out_of.edges(starts)[0]]
        starts = np.unique(starts[~found[starts]])
    return found
