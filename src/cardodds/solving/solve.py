"""From weights to a `Result`: labelled rows, and how the question was read."""

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.engine.count.budget import too_many_rows
from cardodds.language.tree import Expr, Question
from cardodds.solving.counts import natural_count
from cardodds.solving.method import Method
from cardodds.solving.prepared import prepare
from cardodds.solving.reading import reading
from cardodds.solving.results import Clause, Result, Row
from cardodds.solving.rows import kind_of, rows_of
from cardodds.solving.weighed import Weighed


def solve(question: str | Question, game: Game, method: Method | None = None) -> Result:
    method = method or Method()
    prepared = prepare(question, game)
    return result_of(prepared.question, prepared.weigh(method=method), method)


def result_of(
    question: Question, weighed: list[Weighed], method: Method, dealt: Game | None = None
) -> Result:
    """For a play, `dealt` is the game without the play's own piles."""
    exact = weighed[0].exact
    rows: list[Row] = []
    units = set()
    for each in weighed:
        # The deals of a play have no one number, so its rows have no counts.
        is_countable = exact and not (question.mean or dealt)
        natural = natural_count(each.query) if is_countable else None
        if natural:
            units.add(natural.unit)
        rows += rows_of(each, natural)
        if len(rows) > limits.RESULT_ROWS:
            raise too_many_rows()
    notes = list(question.warnings)
    if not exact and method.sample is None:
        notes.append(f"This is an estimate, because {weighed[0].estimate}.")
    return Result(
        question=question.text,
        game=question.game.name,
        exact=exact,
        kind=kind_of(question),
        rows=rows,
        value=_clause(question, "value", question.value),
        by=_clause(question, "by", question.by) if question.by else None,
        reading=reading(question, [each.players or 0 for each in weighed], dealt),
        notes=tuple(notes),
        unit=units.pop() if len(units) == 1 else "deals",
        ranks=question.game.deck.ranks,
        seed=None if exact else method.seed,
    )


def _clause(question: Question, name: str, expr: Expr) -> Clause:
    place = question.places.get(name)
    return Clause(place.text if place else "", str(expr.type))
