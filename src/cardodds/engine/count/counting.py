"""Count a problem exactly: plan its parts, share out their shards, and add the tallies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.engine import kernels
from cardodds.engine.count import planner
from cardodds.engine.count.accelerators import Accelerators, TooMuchWork
from cardodds.engine.count.loop import finish, read_keys
from cardodds.engine.count.orders import Plan
from cardodds.engine.count.parts import Part
from cardodds.engine.count.planner import Run
from cardodds.engine.count.seats.filling import Contexts, fill_seats, least_work
from cardodds.engine.count.shortcuts import threshold
from cardodds.engine.count.states import States
from cardodds.engine.graph.multisets import deals
from cardodds.engine.graph.nodes import Zones
from cardodds.engine.graph.problem import Posed, Tally
from cardodds.engine.kernels import tallying
from cardodds.errors import TooManyRowsError
from cardodds.workers.pool import Workers

_SHARD_WORK = 6e7
_WORTH_A_KERNEL = 2e9
_STREAMED_BYTES = 64 << 20
_MOST_TABLE_BYTES = 300 << 20
_MOST_CONTEXT_BYTES = 300 << 20
_SIGNATURE_GROWTH = 0.5
_CONTEXT_BYTES = 250


_Found = Counter[Any]


class Counted(NamedTuple):
    """`deals` is the weight of every deal, whether or not it meets the conditions."""

    tally: Tally
    deals: int


class _Shard(NamedTuple):
    plan: Plan
    time: int
    states: States
    most_bytes: int


def count(
    posed: Posed,
    deck: Deck,
    sizes: dict[Zones, int],
    unnamed: Sequence[int],
    budget: float,
    workers: Workers,
    accelerators: Accelerators,
) -> list[Counted]:
    """One tally for each number of unnamed seats. `budget` is in the planner's units of work."""
    problem = posed.problem
    parts: list[Part] = []
    runs: list[Run] = []
    for part in threshold.split(Part(problem, (posed.start,)), deck, sizes, accelerators):
        parts.append(part)
        runs.append(planner.choose(part, deck.of_suit, budget, accelerators, workers.tick))
        budget -= runs[-1].spent + runs[-1].cost
        if budget < 0 or sum(run.states.bytes for run in runs) > _MOST_TABLE_BYTES:
            raise TooMuchWork
    found = _run_shards(runs, budget / least_work(max(unnamed)), workers)
    if problem.seat_size:
        results = fill_seats(_contexts(parts, runs, found), unnamed, posed.left, budget, workers)
    else:
        results = [[rows] * len(unnamed) for rows in found]
    counted = []
    for i, seats in enumerate(unnamed):
        tally: Tally = Counter()
        for part, by_seats in zip(parts, results, strict=True):
            part.add(tally, by_seats[i])
        total = posed.deals * deals(posed.left, [problem.seat_size] * seats)
        counted.append(Counted(_checked(tally, total, posed), total))
    return counted


def _checked(tally: Tally, total: int, posed: Posed) -> Tally:
    """A count that does not add up is a bug, and must never pass for an answer."""
    conditioned = posed.problem.given or posed.problem.pinned
    weight = tally.total()
    if min(tally.values(), default=0) < 0 or weight > total or not (conditioned or weight == total):
        raise AssertionError(f"the weights add up to {weight}, of {total} deals")
    return +tally


def _run_shards(runs: list[Run], most_signatures: float, workers: Workers) -> list[_Found]:
    """For each run, its weights by key, or by context where there are unnamed seats."""
    pieces = [min(run.states.rows, ceil(run.cost / _SHARD_WORK)) for run in runs]

    def shards() -> Iterator[_Shard]:
        for run, count in zip(runs, pieces, strict=True):
            for i in range(count):
                rows = slice(run.states.rows * i // count, run.states.rows * (i + 1) // count)
                states = run.states.pick(rows) if count > 1 else run.states
                yield _Shard(run.plan, run.time, states, _STREAMED_BYTES // min(workers.width, 16))

    owners = (i for i, count in enumerate(pieces) for _ in range(count))
    cost = sum(run.cost for run in runs)
    if cost > _WORTH_A_KERNEL and workers.width > 1 and not any(run.plan.labeller for run in runs):
        kernels.load([tallying.add_at], workers)
    quick = cost < _SHARD_WORK
    results = workers.map(_count_shard, shards(), sum(pieces), "counting", inline=quick)
    found: list[_Found] = [Counter() for _ in runs]
    size = 0
    signatures: set[bytes] = set()
    for done, (owner, result) in enumerate(zip(owners, results, strict=True), 1):
        if runs[owner].plan.labeller is None:
            check_rows(len(found[owner]))
        else:
            fresh = [signature for signature, _ in result.keys() - found[owner].keys()]
            size += sum(map(len, fresh)) + _CONTEXT_BYTES * len(fresh)
            signatures.update(fresh)
            # New signatures grow rarer as the count goes on.
            expected = len(signatures) * (sum(pieces) / done) ** _SIGNATURE_GROWTH
            if size > _MOST_CONTEXT_BYTES or expected > most_signatures:
                raise TooMuchWork
        found[owner].update(result)
    return found


def check_rows(rows: int) -> None:
    # A correction for one suit may hold pairs of rows, and equal fractions are not yet merged.
    if rows > 5 * limits.RESULT_ROWS:
        raise too_many_rows()


def too_many_rows() -> TooManyRowsError:
    return TooManyRowsError(
        f"the answer would have more than the limit of {limits.RESULT_ROWS:,} rows",
        hint="Ask for a coarser value or key, or narrow the question with given.",
    )


def _count_shard(shard: _Shard) -> _Found:
    plan = shard.plan
    found: _Found = Counter()
    for piece in finish(shard.states, plan.steps[shard.time :], shard.most_bytes):
        check_rows(0 if plan.labeller else piece.rows)
        keys = plan.labeller.contexts(piece) if plan.labeller else read_keys(piece, plan.keys)
        for key, weight in zip(keys, piece.weights.tolist(), strict=True):
            found[key] = found.get(key, 0) + weight
        check_rows(len(found))
    return found


def _contexts(parts: list[Part], runs: list[Run], found: list[_Found]) -> list[Contexts]:
    """A part that takes back some of an earlier one reads the seats alike, so they cancel here."""
    listed: list[Contexts] = []
    for part, run, weights in zip(parts, runs, found, strict=True):
        assert run.plan.labeller is not None
        for other, (labeller, theirs) in zip(parts, listed, strict=False):
            undoes = part.readers == (threshold.take_back, *other.readers)
            if undoes and labeller.reads_as(run.plan.labeller):
                theirs.subtract(weights)
                weights.clear()
        listed.append(Contexts(run.plan.labeller, weights))
    return listed
