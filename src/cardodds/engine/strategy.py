"""Weigh a question at each table size: by counting where that fits the time, else by sampling."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb, lcm, prod, sqrt
from typing import NamedTuple

from cardodds import limits
from cardodds.engine.count.accelerators import Accelerators, TooMuchWork
from cardodds.engine.count.counting import Counted, count, too_many_rows
from cardodds.engine.count.parts import rough_size
from cardodds.engine.graph.algebra import conjuncts
from cardodds.engine.graph.nodes import UNNAMED
from cardodds.engine.graph.problem import Tally
from cardodds.engine.lower.quantifiers import NeedsNames
from cardodds.engine.lower.query import Query, lower, named_seats, reads_table
from cardodds.language.tree import Question, Type
from cardodds.workers.pool import Workers

WORK_PER_SECOND = 1e9
"""A unit of work is about a nanosecond of one busy core."""

_FIRST_TRY_WORK = 5e8
_FEW_SEATS = 5
_LONG_COUNT = 1e10
_GLIMPSE = 20_000


class Tallied(NamedTuple):
    """A table size's tally. `deals` is the weight of all deals; None marks a sample."""

    query: Query
    tally: Tally
    deals: int | None


def count_tables(
    question: Question,
    tables: Sequence[int],
    seconds: float,
    workers: Workers,
    accelerators: Accelerators = Accelerators(),  # noqa: B008
) -> list[Tallied]:
    """Raises `TooMuchWork` if no way of counting is predicted to finish in time."""
    named = named_seats(question)

    def weigh(seats: Sequence[int], unnamed: Sequence[int], budget: float) -> list[Tallied]:
        query = lower(question, seats, max(unnamed))
        _check_spread(query, workers)

        def counted(part: Query, share: float) -> list[Counted]:
            deck = question.game.deck
            return count(part.pose(), deck, part.sizes, unnamed, share, workers, accelerators)

        if accelerators.early_exit and _has_early_exit(query):
            bare = replace(query, value=())
            hits = counted(replace(bare, given=(*bare.given, *conjuncts(query.value[0]))), budget)
            found = list(map(_out_of, hits, counted(bare, budget)))
        else:
            found = counted(query, budget)
        return [Tallied(query, *each) for each in found]

    budget = seconds * WORK_PER_SECOND
    if not reads_table(question):
        return weigh(named, [0], budget) * len(tables)
    spare = [players - len(named) for players in tables]
    for leave_unnamed, allowed in _attempts(question, max(spare), budget, accelerators):
        try:
            if leave_unnamed:
                return weigh(named, spare, allowed)
            # The largest table is the likeliest not to fit, so it goes first.
            each = [weigh(range(n), [0], allowed / len(tables)) for n in reversed(tables)]
            return [found for (found,) in reversed(each)]
        except (TooMuchWork, NeedsNames):
            continue
    raise TooMuchWork


def _check_spread(query: Query, workers: Workers) -> None:
    """Refuse at once a long count whose answer would have too many rows.

    Among that many rows or fewer, random deals would repeat a row far more often than this allows.
    """
    keys = query.by if query.question.mean else (*query.by, *query.value)
    if prod(key.high - key.low + 1 for key in keys) <= limits.RESULT_ROWS:
        return
    problem, start, _, _ = replace(query, by=keys, value=()).pose()
    if problem.seat_size or rough_size(replace(problem, given=())) < _LONG_COUNT:
        return
    from cardodds.engine.sample.sampling import sample

    try:
        tally = sample(problem, start, _GLIMPSE, 0, _FIRST_TRY_WORK, workers)
    except TooMuchWork:
        return
    expected = comb(tally.total(), 2) / limits.RESULT_ROWS
    if sum(comb(times, 2) for times in tally.values()) < expected - 6 * sqrt(expected):
        raise too_many_rows()


def _has_early_exit(query: Query) -> bool:
    """Whether the value is an `and` with a part that is settled before the whole deal is.

    The deals where it holds can then be counted as if it were a condition, dropping the rest early.
    """
    if query.question.value.type != Type.BOOL or query.faults:
        return False
    value = query.value[0]
    early = any(test.zones != value.zones and not test.zones & UNNAMED for test in conjuncts(value))
    return early and bool(value.zones & ~query.conditioned)


def _out_of(hits: Counted, all_deals: Counted) -> Counted:
    """The tally of a yes-or-no value, from the deals where it is yes and from all of them."""
    deals = lcm(hits.deals, all_deals.deals)
    tally: Tally = Counter()
    for keys, weight in all_deals.tally.items():
        yes = hits.tally[keys] * (deals // hits.deals)
        tally[*keys, 1, 1], tally[*keys, 0, 1] = yes, weight * (deals // all_deals.deals) - yes
    return Counted(+tally, deals)


def _attempts(
    question: Question, spare: int, budget: float, accelerators: Accelerators
) -> Iterator[tuple[bool, float]]:
    """Whether to leave the seats unnamed, and with what budget, in the order worth trying."""
    sizes = set(question.game.seats.cards)
    if spare and len(sizes) == 1 and accelerators.unnamed_seats:
        few = spare == 1 or (spare <= _FEW_SEATS and max(sizes) > 2)
        if few and accelerators.naming_seats:
            yield False, budget if spare == 1 else min(budget, _FIRST_TRY_WORK)
        yield True, budget
        if spare == 1 and accelerators.naming_seats:
            return
    yield False, budget


def sample_tables(
    question: Question,
    tables: Sequence[int],
    deals: int,
    seed: int,
    seconds: float,
    workers: Workers,
) -> list[Tallied]:
    """Up to `deals` for each table size. Raises `TooMuchWork` if none meets the condition."""
    from cardodds.engine.sample.sampling import sample

    def weigh(players: int, budget: float) -> Tallied:
        query = lower(question, range(players))
        problem, start, _, _ = query.pose()
        return Tallied(query, sample(problem, start, deals, seed, budget, workers), None)

    budget = seconds * WORK_PER_SECOND
    if not reads_table(question):
        return [weigh(tables[0], budget)] * len(tables)
    return [weigh(players, budget / len(tables)) for players in tables]
