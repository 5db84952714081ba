"""What a fair shuffle gives for a question: counted by the engine, and never estimated."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from cardodds.errors import ImpossibleError, TooSlowError
from cardodds.fairness.checks.splitting import subtrees
from cardodds.language.tree import Question
from cardodds.solving import Method, prepare
from cardodds.solving.values import Value

STANDARD_SECONDS = 1
ASKED_SECONDS = 10

Law = dict[Value, Fraction]
"""The chance of each value."""


@dataclass(frozen=True)
class _Asked:
    """A question that equals any other with its meaning, however each was written."""

    meaning: tuple[object, ...]
    question: Question = field(compare=False)


def laws_of(question: Question, players: int, seconds: float) -> dict[Value, Law] | None:
    """A law for each key; empty if no deal meets the condition. None if it would take too long."""
    if not any(part.op == "seats" for part in subtrees(question)):
        # The seats that it does not read change no chance, and the deck may not fill them all.
        players = max(question.game.seats.fewest, max(question.seats, default=-1) + 1)
    meaning = question.game, question.value, question.given, question.by, frozenset(question.seats)
    return _laws(_Asked(meaning, question), players, seconds)


@lru_cache(maxsize=2048)
def _laws(asked: _Asked, players: int, seconds: float) -> dict[Value, Law] | None:
    method = Method(players=players, exact=True, max_seconds=seconds, threads=1)
    try:
        (weighed,) = prepare(asked.question, asked.question.game).weigh(method=method)
    except TooSlowError:
        return None
    except ImpossibleError:
        return {}
    return {key: _shares(weights) for key, weights in weighed.weights.items()}


def _shares(weights: Counter[Value]) -> Law:
    total = weights.total()
    return {value: Fraction(weights[value], total) for value in sorted(weights)}
