"""From weights to rows: each figure with its labels, and an estimate with its interval."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import sqrt

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.engine.count.budget import too_many_rows
from cardodds.engine.strategy import Tallied
from cardodds.errors import LimitError
from cardodds.language.tree import Expr, Question, Type
from cardodds.solving import values
from cardodds.solving.counts import NaturalCount
from cardodds.solving.results import Kind, Row
from cardodds.solving.values import Parts, Value, reader
from cardodds.solving.weighed import Weighed, mean_of_weights

_Z = 1.959963984540054
"""95% of a normal distribution lies within so many standard deviations of its mean."""


def kind_of(question: Question) -> Kind:
    if question.mean:
        return "mean"
    return "probability" if question.value.type == Type.BOOL else "distribution"


def grouped(tallied: Tallied) -> dict[Value, Counter[Value]]:
    """The weight of each value, for each key, both still as the engine's parts."""
    groups: dict[Value, Counter[Value]] = defaultdict(Counter)
    for keys, weight in tallied.tally.items():
        key, value = tallied.query.read(keys)
        groups[key][value] += weight
    return groups


def label(parts: Parts, expr: Expr, game: Game) -> str:
    """The label of a value that is still as the engine's parts."""
    return values.label(reader(expr, game)(parts))


def rows_of(weighed: Weighed, natural: NaturalCount | None = None) -> list[Row]:
    question = weighed.query.question
    kind = kind_of(question)
    groups = weighed.weights
    wanted = sum(map(len, groups.values())) if kind == "distribution" else len(groups)
    if wanted > limits.RESULT_ROWS:
        raise too_many_rows()
    rows: list[Row] = []
    for key, weights in groups.items():
        by = values.label(key) if question.by else None
        if kind == "mean":
            rows.append(mean_row(weighed.players, by, weights, weighed.exact))
        else:
            rows += _chance_rows(weighed, by, weights, natural)
    return rows


def _chance_rows(
    weighed: Weighed, by: str | None, weights: Counter[Value], natural: NaturalCount | None
) -> Iterator[Row]:
    type = weighed.query.question.value.type
    total = weights.total()
    out_of = natural.total(weights, weighed.deals) if natural and weighed.deals else None
    # Yes has its row even where it never happens.
    for value in [True] if type == Type.BOOL else sorted(weights):
        hits = weights[value]
        number = Fraction(value) if type == Type.NUMBER else None
        row = Row(weighed.players, by, values.label(value), None, hits / total, number=number)
        if weighed.exact:
            count = hits * out_of // total if out_of else None
            yield replace(row, fraction=Fraction(hits, total), count=count, total=out_of)
        else:
            low, high = wilson(hits, total)
            yield replace(row, low=low, high=high, samples=total)


def mean_row(players: int | None, by: str | None, weights: Counter[Value], exact: bool) -> Row:
    mean = mean_of_weights(weights)
    centre = _decimal(mean)
    if exact:
        return Row(players, by, "mean", mean, centre)
    samples = weights.total()
    squares = sum((value - mean) ** 2 * weight for value, weight in weights.items())
    margin = _Z * sqrt(_decimal(Fraction(squares, samples * max(samples - 1, 1))))
    low, high = centre - margin, centre + margin
    return Row(players, by, "mean", None, centre, low=low, high=high, samples=samples)


def _decimal(number: Fraction) -> float:
    try:
        return float(number)
    except OverflowError:
        raise LimitError("the mean is too large to write as a decimal") from None


def wilson(hits: int, samples: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest at rates near 0 and 1."""
    centre = hits + _Z**2 / 2
    spread = _Z * sqrt(hits * (samples - hits) / samples + _Z**2 / 4)
    scale = samples + _Z**2
    low = (centre - spread) / scale if hits else 0.0
    high = (centre + spread) / scale if hits < samples else 1.0
    return low, high
