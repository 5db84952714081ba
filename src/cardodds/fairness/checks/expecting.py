"""What a fair shuffle gives for a question: counted by the engine, and never estimated."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from cardodds.cards.game import Game
from cardodds.engine.count.accelerators import TooMuchWork
from cardodds.engine.lower.query import Value
from cardodds.engine.strategy import count_tables
from cardodds.language.tree import Expr, Question
from cardodds.solving.rows import grouped
from cardodds.workers.pool import Workers

STANDARD_SECONDS = 1
ASKED_SECONDS = 10

Law = dict[Value, Fraction]


def laws_of(question: Question, players: int, seconds: float) -> dict[Value, Law] | None:
    """The chance of each value, for each key. None if the count would take too long."""
    parts = question.value, question.given, question.by
    return _laws(question.game, parts, frozenset(question.seats), players, seconds)


@lru_cache(maxsize=2048)
def _laws(
    game: Game,
    parts: tuple[Expr, Expr, Expr | None],
    seats: frozenset[int],
    players: int,
    seconds: float,
) -> dict[Value, Law] | None:
    question = Question("", game, *parts, seats=dict.fromkeys(seats))  # type: ignore[arg-type]
    try:
        with Workers(1) as workers:
            (weighed,) = count_tables(question, [players], seconds, workers)
    except TooMuchWork:
        return None
    return {key: _shares(weights) for key, weights in grouped(weighed).items()}


def _shares(weights: Counter[Value]) -> Law:
    total = weights.total()
    return {value: Fraction(weights[value], total) for value in sorted(weights)}
