"""Estimate a play that has no choices, by playing it out on random deals."""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import numpy as np

from cardodds import limits
from cardodds.engine.count.budget import WORK_PER_SECOND, NoSampleMet, check_rows, overrun
from cardodds.engine.graph.nodes import Array
from cardodds.engine.graph.problem import Tally
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.exploring import sieved_takes
from cardodds.engine.plays.rows import Rows, join
from cardodds.engine.plays.running import Runner
from cardodds.engine.plays.taking import random_take, these_takes
from cardodds.engine.sample.observing import tally_of
from cardodds.workers import OutOfTime, Workers

_BLOCK = 20_000
_FIRST_BLOCK = 200
_SEARCH_WORK = 5e9
_STOP_WORK, _COLUMN_WORK = 3e5, 8


class _Played(NamedTuple):
    tally: Tally
    work: float


def sample_play(runner: Runner, deals: int, seed: int, budget: float, workers: Workers) -> Tally:
    """The first `deals` that meet the conditions, or as many as `budget` finds."""
    tally: Tally = Counter()
    work = 0.0
    tried = 0
    with suppress(OutOfTime), workers.within(overrun(budget / WORK_PER_SECOND)):
        for block in count():
            # A small first block finds a loop that never ends without playing it 20,000 times.
            tries = _BLOCK if block else _FIRST_BLOCK
            random = np.random.default_rng([block, abs(seed), seed < 0])
            played = _play(runner, tries, deals - tally.total(), random, workers)
            tally.update(played.tally)
            check_rows(len(tally))
            tried += tries
            work += played.work
            workers.tick("sampling", max(tally.total() / deals, min(1, work / budget)))
            if tally.total() == deals or work > (budget if tally else _SEARCH_WORK):
                break
    if not tally:
        raise NoSampleMet(tried)
    return tally


def _play(
    runner: Runner, tries: int, most: int, random: np.random.Generator, workers: Workers
) -> _Played:
    script = runner.script
    waiting: dict[int, list[Rows]] = defaultdict(list)

    def go(number: int, rows: Rows) -> None:
        for stop in runner.run(number, rows):
            layout = runner.layouts.at(stop.number)
            waiting[stop.number].append(stop.rows.laid_out(layout, script.stock))

    go(0, runner.first_row().pick(np.zeros(tries, np.intp)))
    turns: Counter[int] = Counter()
    work = 0.0
    while waiting:
        number = min(waiting)
        operation, rows = script.operations[number], join(waiting.pop(number))
        width = sum(values[0].size for values in rows.columns.values() if values.ndim > 1) + 10
        work += _STOP_WORK + _COLUMN_WORK * width * rows.size
        if isinstance(operation, ops.Finish):
            return _Played(_tally(runner, operation, rows, most, random), work)
        turns[number] += 1
        if turns[number] > limits.PLAY_TURNS:
            message = f"this loop has not ended within the limit of {limits.PLAY_TURNS:,} turns"
            raise operation.place.error(message)
        if turns[number] % 100 == 0:
            workers.tick("sampling")
        if isinstance(operation, ops.Reveal | ops.Move):
            rows = runner.moved(operation, rows, _take(runner, operation, rows, number, random))
        go(operation.after[0], rows)
    return _Played(Counter(), work)


def _take(
    runner: Runner,
    operation: ops.Reveal | ops.Move,
    rows: Rows,
    number: int,
    random: np.random.Generator,
) -> Array:
    supply = runner.supply(operation, rows)
    wanted = runner.wanted(operation, rows, supply)
    # Only the first pile can be dealt straight from its range: for a later one that is biased.
    listed = sieved_takes(operation, rows, supply, int(wanted[0])) if number == 0 else None
    if listed is None or not len(listed):
        return random_take(supply, wanted, random)
    takes = these_takes(supply[:1], listed)
    chances = (takes.ways / takes.ways.sum()).astype(float)
    cards: Array = takes.cards[random.choice(len(chances), rows.size, p=chances)]
    return cards


def _tally(
    runner: Runner, finish: ops.Finish, rows: Rows, most: int, random: np.random.Generator
) -> Tally:
    weight, *keys = runner.read(rows, [finish.weight, *finish.keys])
    kept = np.flatnonzero(random.random(rows.size) * float(finish.weight.high) < weight)
    # The rows come in the order that they ended, so the first would be the quickest deals.
    counted = np.zeros(rows.size, bool)
    counted[random.permutation(kept)[:most]] = True
    return tally_of(keys, counted)
