"""Weigh a question at each table size, by counting or by sampling."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb, prod, sqrt
from typing import NamedTuple

from cardodds import limits
from cardodds.engine.count import shortcuts
from cardodds.engine.count.budget import WORK_PER_SECOND, NoSampleMet, OverBudget, too_many_rows
from cardodds.engine.count.counting import count
from cardodds.engine.count.parts import Counted, rough_size
from cardodds.engine.count.switches import Switches
from cardodds.engine.graph.problem import Tally
from cardodds.engine.lower.quantifiers import NeedsNames
from cardodds.engine.lower.query import Query, lower, named_seats, reads_table
from cardodds.language.tree import Question
from cardodds.workers import Workers

_FIRST_TRY_WORK = 5e8
_FEW_SEATS = 5
_LONG_COUNT = 1e10
_GLIMPSE = 20_000


class Tallied(NamedTuple):
    """A table size's tally. `deals` is the weight of all deals; None marks a sample."""

    query: Query
    tally: Tally
    deals: int | None


class _Attempt(NamedTuple):
    """A way to count the seats that the question does not name, and the work allowed for it."""

    leaves_unnamed: bool
    budget: float


def count_tables(
    question: Question,
    tables: Sequence[int],
    seconds: float,
    workers: Workers,
    switches: Switches = Switches(),  # noqa: B008
) -> list[Tallied]:
    """Raises `OverBudget` if no way of counting is predicted to finish in time."""
    named = named_seats(question)

    def weigh(seats: Sequence[int], unnamed: Sequence[int], budget: float) -> list[Tallied]:
        query = lower(question, seats, max(unnamed))
        _check_spread(query, workers)
        found = _count_query(query, unnamed, budget, workers, switches)
        return [Tallied(query, *each) for each in found]

    def attempt(way: _Attempt) -> list[Tallied]:
        if way.leaves_unnamed:
            return weigh(named, spare, way.budget)
        # The largest table is the likeliest not to fit, so it goes first.
        each = [weigh(range(size), [0], way.budget / len(tables)) for size in reversed(tables)]
        return [found for (found,) in reversed(each)]

    budget = seconds * WORK_PER_SECOND
    if not reads_table(question):
        return weigh(named, [0], budget) * len(tables)
    spare = [players - len(named) for players in tables]
    refusals: list[OverBudget] = []
    for way in _attempts(question, max(spare), budget, switches):
        try:
            return attempt(way)
        except OverBudget as refusal:
            refusals.append(refusal)
        except NeedsNames:
            continue
    raise refusals[-1]


def _count_query(
    query: Query, unnamed: Sequence[int], budget: float, workers: Workers, switches: Switches
) -> list[Counted]:
    deck = query.question.game.deck

    def plainly(asked: Query) -> list[Counted]:
        return count(asked.pose(), deck, asked.sizes, unnamed, budget, workers, switches)

    return shortcuts.answer(query, plainly, switches)


def _attempts(
    question: Question, spare: int, budget: float, switches: Switches
) -> Iterator[_Attempt]:
    """In the order worth trying. Naming every seat always works, but each multiplies the deals."""
    named, unnamed = _Attempt(False, budget), _Attempt(True, budget)
    hand_sizes = set(question.game.seats.cards)
    if not spare or len(hand_sizes) > 1 or not switches.allow("unnamed_seats"):
        yield named
    elif not switches.allow("naming_seats"):
        yield from (unnamed, named)
    elif spare == 1:
        yield from (named, unnamed)
    else:
        if spare <= _FEW_SEATS and max(hand_sizes) > 2:
            # Long hands have many labels, so a quick try by name often wins.
            yield _Attempt(False, min(budget, _FIRST_TRY_WORK))
        yield from (unnamed, named)


def _check_spread(query: Query, workers: Workers) -> None:
    """Refuse at once a long count whose answer would have too many rows.

    Among that many rows or fewer, random deals would repeat a row far more often than this allows.
    """
    keys = query.by if query.question.mean else (*query.by, *query.value)
    if prod(key.high - key.low + 1 for key in keys) <= limits.RESULT_ROWS:
        return
    posed = replace(query, by=keys, value=()).pose()
    problem = posed.problem
    if problem.seat_size or rough_size(replace(problem, given=())) < _LONG_COUNT:
        return
    from cardodds.engine.sample.sampling import sample

    try:
        tally = sample(problem, posed.start, _GLIMPSE, 0, _FIRST_TRY_WORK, workers)
    except NoSampleMet:
        return
    repeats = sum(comb(times, 2) for times in tally.values())
    expected = comb(tally.total(), 2) / limits.RESULT_ROWS
    if repeats < expected - 6 * sqrt(expected):
        raise too_many_rows()


def sample_tables(
    question: Question,
    tables: Sequence[int],
    deals: int,
    seed: int,
    seconds: float,
    workers: Workers,
) -> list[Tallied]:
    """Up to `deals` for each table size. Raises `NoSampleMet` if none meets the condition."""
    from cardodds.engine.sample.sampling import sample

    def weigh(players: int, budget: float) -> Tallied:
        query = lower(question, range(players))
        posed = query.pose()
        tally = sample(posed.problem, posed.start, deals, seed, budget, workers)
        return Tallied(query, tally, None)

    budget = seconds * WORK_PER_SECOND
    if not reads_table(question):
        return [weigh(tables[0], budget)] * len(tables)
    return [weigh(players, budget / len(tables)) for players in tables]
