"""Read a question once, then weigh it: by counting if that fits the time, else by sampling."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from cardodds.cards.game import Game
from cardodds.engine.count.budget import NoSampleMet, OverBudget, overrun
from cardodds.engine.strategy import Tallied, count_tables, sample_tables
from cardodds.errors import Error, ImpossibleError, TooRareError, TooSlowError
from cardodds.language.question import check_definition, read_question
from cardodds.language.tree import Column, Question
from cardodds.solving.glimpse import with_first_estimate
from cardodds.solving.known import Known, given_known
from cardodds.solving.method import Method
from cardodds.solving.observing import Dealt, observe
from cardodds.solving.tables import table_sizes
from cardodds.solving.values import Value
from cardodds.solving.weighed import Weighed
from cardodds.workers import OutOfTime, Workers

ASKED_FOR = "a sample was asked for"


def prepare(
    question: str | Question, game: Game, columns: Mapping[str, Column] | None = None
) -> "Prepared":
    """Check a question's text, or take a checked tree. An audit passes its log's `columns`."""
    check_words(game)
    if isinstance(question, Question):
        return Prepared(question)
    return Prepared(read_question(question, game, columns))


def check_words(game: Game) -> None:
    for word in game.definitions:
        if not word.built_in:
            check_definition(word)


@dataclass(frozen=True)
class Prepared:
    """A checked question, to be weighed as often as needed with different cards known."""

    question: Question

    def weigh(self, known: Known | None = None, method: Method | None = None) -> list[Weighed]:
        """One for each table size, smallest first.

        Raises `ImpossibleError` if no deal meets the conditions, `TooRareError` if no sampled deal
        does, and `TooSlowError` if the method is `exact` and a count would not fit.
        """
        method = with_first_estimate(method or Method(), partial(self.weigh, known))
        question = given_known(self.question, known) if known else self.question
        tables = table_sizes(question, method.players)
        with method.workers() as workers:
            tallies, estimate = _tally(question, tables, method, workers)
        return read_tallies(question, tables, tallies, estimate)

    def observe(self, deals: Dealt, players: int | None = None) -> dict[Value, Counter[Value]]:
        """How many real deals had each value, keyed as a `Weighed`'s weights are."""
        (size,) = table_sizes(self.question, players)
        return observe(self.question, size, deals)


def read_tallies(
    question: Question, tables: list[int], tallies: list[Tallied], estimate: str | None
) -> list[Weighed]:
    weighed = []
    for players, tallied in zip(tables, tallies, strict=True):
        if not tallied.tally:
            where = f" at a table of {players}" if len(tables) > 1 else ""
            message = f"no deal{where} meets this condition"
            raise _about_condition(question, message, ImpossibleError)
        weighed.append(Weighed.read(tallied, players or None, estimate))
    return weighed


def too_slow(method: Method) -> str:
    return f"an exact count would not fit in {method.max_seconds:g} seconds and 2 GB"


def too_rare(question: Question) -> Error:
    message = "no sampled deal met this condition: it is impossible, or too rare to estimate"
    return _about_condition(question, message, TooRareError)


def _tally(
    question: Question, tables: list[int], method: Method, workers: Workers
) -> tuple[list[Tallied], str | None]:
    """The tallies, and why they are estimates if they are."""
    if method.sample is not None:
        return _sample(question, tables, method, workers), ASKED_FOR
    seconds = method.max_seconds
    with suppress(OverBudget, OutOfTime), workers.within(overrun(seconds)):
        return count_tables(question, tables, seconds, workers, method.switches), None
    if method.exact:
        hint = "Raise --max-seconds, narrow the question, or allow an estimate."
        raise TooSlowError(too_slow(method), hint=hint)
    return _sample(question, tables, method.estimating(), workers), too_slow(method)


def _sample(
    question: Question, tables: list[int], method: Method, workers: Workers
) -> list[Tallied]:
    assert method.sample is not None
    deals, seconds = method.sample, method.sample_seconds
    try:
        return sample_tables(question, tables, deals, method.seed, seconds, workers)
    except NoSampleMet:
        raise too_rare(question) from None


def _about_condition(question: Question, message: str, kind: type[Error]) -> Error:
    hint = "Look for a card that is in two places, or for parts that rule each other out."
    if place := question.places.get("given"):
        return place.error(message, hint, kind)
    return kind(message, hint=hint)
