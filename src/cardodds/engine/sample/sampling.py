"""Estimate a problem from random deals. Each block has its own seed, so threads change nothing."""

from collections import Counter
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import count
from math import comb
from typing import Any, NamedTuple

import numpy as np

from cardodds.cards.deck import members
from cardodds.engine import kernels
from cardodds.engine.count.budget import WORK_PER_SECOND, NoSampleMet, check_rows, overrun
from cardodds.engine.count.moves import MOST_MOVES
from cardodds.engine.count.steps import Deal, sieved_moves
from cardodds.engine.graph.evaluate import all_hold
from cardodds.engine.graph.nodes import Array, views_in
from cardodds.engine.graph.problem import Pile, Problem, Start, Tally, partition
from cardodds.engine.kernels import dealing
from cardodds.engine.sample.observing import Observer, tally_of
from cardodds.engine.sample.orders import Orders, reads_only_order
from cardodds.engine.sample.showdown import KERNELS, Showdown
from cardodds.workers import OutOfTime, Workers

# Not a power of two, or a deal's cards would all fall on one line of the processor's cache.
_BLOCK = 40_000
_FIRST_BLOCK = 2000
_BLOCK_VALUES = 1 << 25
_SHARD_WORK = 3e7
_SEARCH_WORK = 5e9
_KERNELS: list[kernels.Kernel[Any]] = [dealing.deal, *KERNELS]


class _Limited(NamedTuple):
    """A pile with conditions of its own: its hands of classes, and each hand's chance."""

    pile: Pile
    classes: list[list[int]]
    hands: Array
    chances: Array


class Sampler:
    """Deals one problem. `cost` is the work of a deal, in the planner's units."""

    def __init__(self, problem: Problem, start: Start) -> None:
        left = list(problem.copies)
        for _, card in start.cards:
            left[card] -= 1
        kinds = np.repeat(np.arange(len(left), dtype=np.uint8), left)
        limited = _worth_limiting(problem, kinds)
        self.is_impossible = any(not each.chances.any() for each in limited)
        met = {test for each in limited for test in problem.conditions_on(each.pile.zones)}
        given = [test for test in problem.given if test not in met]
        first = [each.pile for each in limited]
        self._piles = [*first, *(pile for pile in problem.piles if pile not in first)]
        self._conditions = len(given)
        self._weights = problem.weights
        outputs = [*given, *problem.weights, *problem.keys]
        self._showdown = Showdown(outputs, self._piles, start)
        self._plain = Observer(outputs, dict(self._piles), start)
        self._rest = Observer(outputs, dict(self._piles), start, self._showdown.strengths)
        self._tables = (kinds, *_flatten([] if self.is_impossible else limited))
        self.cards = sum(pile.size for pile in self._piles)
        program = self._rest.program
        hands = len(self._showdown.strengths)
        self.cost = 10 + 3 * self.cards + 6 * hands + program.cost + len(program.inputs)
        self.block = min(_BLOCK, max(_FIRST_BLOCK, _BLOCK_VALUES // (len(program.inputs) + 1)))

    def tally(self, seed: int, tries: int, most: int, compiled: bool) -> Tally:
        """The first `most` deals that meet the conditions, of so many tries."""
        cards = np.empty((self.cards, tries), np.uint8)
        dealt = dealing.deal.run(compiled, np.uint64(seed), *self._tables, cards)
        if compiled and _FIRST_BLOCK < dealt <= most and self._orders:
            return self._orders.tally(self._showdown.evaluate(cards, dealt))
        piles = {}
        row = 0
        for zones, size in self._piles:
            piles[zones] = cards[row : row + size, :dealt]
            row += size
        if compiled:
            results = self._rest.run(piles, self._showdown.evaluate(cards, dealt))
        else:
            results = self._plain.run(piles)
        first_key = self._conditions + len(self._weights)
        met = all_hold(results[: self._conditions], dealt)
        if self._weights:
            # A deal is kept with a chance in proportion to its weight, so all kept count alike.
            random = np.random.default_rng(seed)
            weights = results[self._conditions : first_key]
            for node, weight in zip(self._weights, weights, strict=True):
                met &= random.random(dealt) * float(node.high) < weight
        if most < dealt:
            met &= np.cumsum(met) <= most
        return tally_of(results[first_key:], met)

    @cached_property
    def _orders(self) -> Orders | None:
        outputs, strengths = self._plain.program.outputs, list(self._showdown.strengths)
        if not reads_only_order(outputs, strengths):
            return None
        return Orders(outputs[: self._conditions], outputs[self._conditions :], strengths)


_sampler = lru_cache(maxsize=8)(Sampler)


def _worth_limiting(problem: Problem, kinds: Array) -> list[_Limited]:
    """The piles whose conditions void more deals than their overlaps with other piles would."""
    found = [each for pile in problem.piles if (each := _limited(problem, pile, kinds))]
    chosen: list[_Limited] = []
    for each in sorted(found, key=lambda each: each.chances.sum()):
        size = each.pile.size
        free = len(kinds) - sum(other.pile.size for other in chosen)
        if each.chances.sum() < comb(free, size) / comb(len(kinds), size):
            chosen.append(each)
    return chosen


def _limited(problem: Problem, pile: Pile, kinds: Array) -> _Limited | None:
    classes = partition(views_in(problem.conditions_on(pile.zones)), len(problem.copies))
    moves = sieved_moves(problem, Deal(pile, classes), True)
    if not moves.is_sieved or moves.counts[pile.size] > MOST_MOVES:
        return None
    cards = [np.flatnonzero(np.isin(kinds, list(members(each)))).tolist() for each in classes]
    counts = moves.taking(pile.size)
    chances = np.full(counts.shape[1], 1 / comb(len(kinds), pile.size))
    for row, held in zip(counts, cards, strict=True):
        chances *= np.array([comb(len(held), k) for k in range(pile.size + 1)], float)[row]
    counts = counts[:, chances > 0]
    hands = np.repeat(np.tile(np.arange(len(classes)), counts.shape[1]), counts.T.ravel())
    return _Limited(pile, cards, hands, chances[chances > 0])


def _flatten(limited: list[_Limited]) -> tuple[Array, ...]:
    """The tables that the kernel reads."""
    piles: list[list[int]] = []
    classes: list[list[int]] = []
    cards: list[int] = []
    shares = [np.zeros(0)]
    hands = [np.zeros(0, np.int64)]
    for each in limited:
        first_share, first_hand = sum(map(len, shares)), sum(map(len, hands))
        piles.append([each.pile.size, first_share, len(each.chances), first_hand])
        shares.append(np.cumsum(each.chances) / each.chances.sum())
        hands.append(each.hands + len(classes))
        for held in each.classes:
            classes.append([len(cards), len(held)])
            cards += held
    return (
        np.array(piles, np.int64).reshape(-1, 4),
        np.concatenate(shares),
        np.concatenate(hands),
        np.array(classes, np.int64).reshape(-1, 2),
        np.array(cards, np.int64),
    )


class _Shard(NamedTuple):
    """Blocks, each a number and its tries, that stop once `most` deals have met the conditions."""

    problem: Problem
    start: Start
    seed: int
    blocks: list[tuple[int, int]]
    most: int
    compiled: bool


def _sample_shard(shard: _Shard) -> Tally:
    sampler = _sampler(shard.problem, shard.start)
    tally: Tally = Counter()
    wanted = shard.most
    for block, tries in shard.blocks:
        digest = blake2b(f"{shard.seed} {block}".encode(), digest_size=8).digest()
        found = sampler.tally(int.from_bytes(digest), tries, wanted, shard.compiled)
        tally.update(found)
        wanted -= found.total()
        if not wanted:
            break
    return tally


def sample(
    problem: Problem, start: Start, deals: int, seed: int, budget: float, workers: Workers
) -> Tally:
    """The first `deals` that meet the conditions, or as many as `budget` finds."""
    sampler = _sampler(problem, start)
    if sampler.is_impossible:
        return Counter()
    if deals > _FIRST_BLOCK:
        kernels.load(_KERNELS, workers)
    # A first small block may be enough, and shows how many deals meet the conditions.
    tries = min(2 * deals, _FIRST_BLOCK)
    compiled = kernels.are_loaded(*_KERNELS)
    tally = _sample_shard(_Shard(problem, start, seed, [(0, tries)], deals, compiled))
    if tally.total() == deals:
        return tally
    kernels.load(_KERNELS, workers)
    block_work = sampler.cost * sampler.block
    blocks = max(1, int(_SHARD_WORK / block_work))
    expected_work = deals * sampler.cost * tries / max(tally.total(), 1)

    def shard(number: int, most: int) -> _Shard:
        numbers = range(1 + number * blocks, 1 + (number + 1) * blocks)
        return _Shard(problem, start, seed, [(n, sampler.block) for n in numbers], most, True)

    wanted = deals - tally.total()
    shards = (shard(number, wanted) for number in count())
    results = workers.map(_sample_shard, shards, None, "", inline=expected_work < _SHARD_WORK)
    tried = tries
    with suppress(OutOfTime), workers.within(overrun(budget / WORK_PER_SECOND)):
        for number, found in enumerate(results):
            missing = deals - tally.total()
            if found.total() > missing:
                # Deal it again and stop at the last deal wanted, as one thread would have.
                found = _sample_shard(shard(number, missing))
            tally.update(found)
            check_rows(len(tally))
            tried += blocks * sampler.block
            spent = (number + 1) * blocks * block_work
            ran_out = spent > budget or (not tally and spent > _SEARCH_WORK)
            workers.tick("sampling", max(tally.total() / deals, min(1, spent / budget)))
            if tally.total() == deals or ran_out:
                break
    if not tally:
        raise NoSampleMet(tried)
    return tally
