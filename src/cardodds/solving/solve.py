"""Read a question, count it or else sample it, and lay out the result."""

from math import inf
from numbers import Real
from typing import Any

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.engine.count.accelerators import Accelerators, TooMuchWork
from cardodds.engine.count.counting import too_many_rows
from cardodds.engine.strategy import Weighed, count_tables, sample_tables
from cardodds.errors import Error, ImpossibleError, LimitError, OptionError, check_whole
from cardodds.language.question import check_definition, read_question
from cardodds.language.tree import Question
from cardodds.solving.counts import natural_count
from cardodds.solving.reading import reading
from cardodds.solving.results import Clause, Result, Row
from cardodds.solving.rows import kind_of, rows_of
from cardodds.solving.tables import Players, table_sizes
from cardodds.workers.pool import Progress, Workers

FALLBACK_DEALS = 2_000_000
_FALLBACK_SECONDS = 20


def solve(
    question: str | Question,
    game: Game,
    *,
    players: Players = None,
    exact: bool = False,
    sample: int | None = None,
    seed: int = 0,
    max_seconds: float = 60,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
    accelerators: Accelerators = Accelerators(),  # noqa: B008
) -> Result:
    _check_options(exact, sample, seed, max_seconds)
    sample, seed = sample and int(sample), int(seed or 0)
    for word in game.words.values():
        if not word.built_in:
            check_definition(word)
    asked = question if isinstance(question, Question) else read_question(question, game)
    tables = table_sizes(asked, players)
    notes = list(asked.warnings)
    with Workers(threads, cluster, progress) as workers:
        if sample is not None:
            weighed = _sample(asked, tables, sample, seed, inf, workers)
        else:
            try:
                weighed = count_tables(asked, tables, max_seconds, workers, accelerators)
            except TooMuchWork:
                reason = f"an exact count would not fit in {max_seconds:g} seconds and 2 GB"
                if exact:
                    hint = "Raise --max-seconds, narrow the question, or allow an estimate."
                    raise LimitError(reason, hint=hint) from None
                notes.append(f"This is an estimate, because {reason}.")
                weighed = _sample(asked, tables, FALLBACK_DEALS, seed, _FALLBACK_SECONDS, workers)
    return _result(asked, tables, weighed, notes, seed)


def _check_options(exact: bool, sample: int | None, seed: int, max_seconds: float) -> None:
    if exact and sample is not None:
        raise OptionError("--exact and --sample contradict each other", hint="Use one of them.")
    check_whole("--sample", sample)
    check_whole("--seed", seed)
    if sample is not None and not 1 <= sample <= limits.SAMPLES:
        raise OptionError(f"--sample takes a number from 1 to {limits.SAMPLES:,}, not {sample!r}")
    if abs(int(seed or 0)) >= 10**limits.NUMBER_DIGITS:
        raise OptionError(f"--seed takes a whole number of up to {limits.NUMBER_DIGITS} digits")
    if not isinstance(max_seconds, Real) or not max_seconds >= 0:
        raise OptionError(f"--max-seconds takes a number from 0, not {max_seconds!r}")


def _sample(
    question: Question, tables: list[int], deals: int, seed: int, seconds: float, workers: Workers
) -> list[Weighed]:
    try:
        return sample_tables(question, tables, deals, seed, seconds, workers)
    except TooMuchWork:
        message = "no sampled deal met this condition: it is impossible, or too rare to estimate"
        raise _about_condition(question, message) from None


def _about_condition(question: Question, message: str) -> Error:
    hint = "Look for a card that is in two places, or for parts that rule each other out."
    if place := question.places.get("given"):
        return place.error(message, hint, ImpossibleError)
    return ImpossibleError(message, hint=hint)


def _result(
    question: Question, tables: list[int], weighed: list[Weighed], notes: list[str], seed: int
) -> Result:
    exact = weighed[0].deals is not None
    rows: list[Row] = []
    units = set()
    for players, each in zip(tables, weighed, strict=True):
        if not each.tally:
            where = f" at a table of {players}" * (len(tables) > 1)
            raise _about_condition(question, f"no deal{where} meets this condition")
        natural = natural_count(each.query) if exact and not question.mean else None
        units |= {natural.unit} if natural else set()
        rows += rows_of(each, players or None, natural)
        if len(rows) > limits.RESULT_ROWS:
            raise too_many_rows()

    def clause(name: str, type: str) -> Clause:
        return Clause(question.places[name].text if name in question.places else "", str(type))

    return Result(
        question=question.text,
        game=question.game.name,
        exact=exact,
        kind=kind_of(question),
        rows=rows,
        value=clause("value", question.value.type),
        by=clause("by", question.by.type) if question.by else None,
        reading=reading(question, tables),
        notes=tuple(notes),
        unit=units.pop() if len(units) == 1 else "deals",
        ranks=question.game.deck.ranks,
        seed=None if exact else seed,
    )
