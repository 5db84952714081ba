"""Count a problem exactly: plan its parts, share out their shards, and add the tallies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from cardodds.cards.deck import Deck
from cardodds.engine import kernels
from cardodds.engine.count import planner, shortcuts
from cardodds.engine.count.budget import check_budget, check_rows
from cardodds.engine.count.loop import finish, read_keys
from cardodds.engine.count.orders import Plan
from cardodds.engine.count.parts import Counted, Part, Setting
from cardodds.engine.count.planner import Run
from cardodds.engine.count.seats.filling import Contexts, fill_seats, least_work
from cardodds.engine.count.shortcuts.threshold import take_back
from cardodds.engine.count.states import States
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.multisets import deals
from cardodds.engine.graph.nodes import Zones
from cardodds.engine.graph.problem import Posed, Tally
from cardodds.engine.kernels import tallying
from cardodds.workers import Workers

_SHARD_WORK = 6e7
_WORTH_A_KERNEL = 2e9
_STREAMED_BYTES = 64 << 20
_STREAMS = 16
_MOST_TABLE_BYTES = 300 << 20
_MOST_CONTEXT_BYTES = 300 << 20
_SIGNATURE_GROWTH = 0.5
_CONTEXT_BYTES = 250

_Found = Counter[Any]
"""Weights by key, or by context where there are unnamed seats."""


class _Shard(NamedTuple):
    """Some rows, to be taken through the plan's steps from `time` on."""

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
    switches: Switches = Switches(),  # noqa: B008
) -> list[Counted]:
    """One tally for each number of unnamed seats. `budget` is in units of work."""
    problem = posed.problem
    setting = Setting(deck, tuple(sizes.items()), switches, budget, workers)
    for shortcut in shortcuts.usable(shortcuts.ON_PROBLEMS, posed, setting, switches):
        tally = _checked(shortcut.apply(posed, setting), posed.deals, posed)
        return [Counted(tally, posed.deals)] * len(unnamed)
    parts: list[Part] = []
    runs: list[Run] = []
    work = 0.0
    for part in shortcuts.split(Part(problem, (posed.start,)), setting):
        run = planner.choose(part, deck.of_suit, budget - work, switches, workers.tick)
        parts.append(part)
        runs.append(run)
        work += run.spent + run.cost
        check_budget("units of work", budget, work)
        check_budget("bytes", _MOST_TABLE_BYTES, sum(each.states.bytes for each in runs))
    spare = budget - work
    found = _run_shards(runs, spare / least_work(max(unnamed)), workers)
    if problem.seat_size:
        results = fill_seats(_contexts(parts, runs, found), unnamed, posed.left, spare, workers)
    else:
        results = [[rows] * len(unnamed) for rows in found]
    counted = []
    for i, seats in enumerate(unnamed):
        tally = Counter()
        for part, by_seats in zip(parts, results, strict=True):
            part.add(tally, by_seats[i])
        total = posed.deals * deals(posed.left, [problem.seat_size] * seats)
        counted.append(Counted(_checked(tally, total, posed), total))
    return counted


def _checked(tally: Tally, total: int, posed: Posed) -> Tally:
    """A count that does not add up is a bug, and must never pass for an answer."""
    problem = posed.problem
    weight = tally.total()
    is_conditioned = problem.given or problem.pinned or problem.weights
    adds_up = weight <= total if is_conditioned else weight == total
    if not adds_up or min(tally.values(), default=0) < 0:
        raise AssertionError(f"the weights add up to {weight}, of {total} deals")
    return +tally


def _run_shards(runs: list[Run], most_signatures: float, workers: Workers) -> list[_Found]:
    """What each run finds."""
    pieces = [min(run.states.rows, ceil(run.cost / _SHARD_WORK)) for run in runs]
    most_bytes = _STREAMED_BYTES // min(workers.width, _STREAMS)

    def shards() -> Iterator[_Shard]:
        for run, count in zip(runs, pieces, strict=True):
            for states in run.states.split(count):
                yield _Shard(run.plan, run.time, states, most_bytes)

    cost = sum(run.cost for run in runs)
    has_seats = any(run.plan.labeller for run in runs)
    if cost > _WORTH_A_KERNEL and workers.width > 1 and not has_seats:
        kernels.load([tallying.add_at], workers)
    is_quick = cost < _SHARD_WORK
    results = workers.map(_count_shard, shards(), sum(pieces), "counting", inline=is_quick)
    found: list[_Found] = [Counter() for _ in runs]
    owners = (own for own, count in zip(found, pieces, strict=True) for _ in range(count))
    size = 0
    signatures: set[bytes] = set()
    for done, (own, result) in enumerate(zip(owners, results, strict=True), 1):
        if has_seats:
            fresh = [signature for signature, _ in result.keys() - own.keys()]
            size += sum(map(len, fresh)) + _CONTEXT_BYTES * len(fresh)
            check_budget("bytes", _MOST_CONTEXT_BYTES, size)
            signatures.update(fresh)
            # New signatures grow rarer as the count goes on.
            expected = len(signatures) * (sum(pieces) / done) ** _SIGNATURE_GROWTH
            check_budget("signatures", most_signatures, expected)
        else:
            check_rows(len(own))
        own.update(result)
    return found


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
        for earlier, contexts in zip(parts, listed, strict=False):
            undoes = part.readers == (take_back, *earlier.readers)
            if undoes and contexts.labeller.reads_as(run.plan.labeller):
                contexts.weights.subtract(weights)
                weights.clear()
        listed.append(Contexts(run.plan.labeller, weights))
    return listed
