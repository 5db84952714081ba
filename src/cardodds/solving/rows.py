"""From weights to rows: each figure with its labels, and an estimate with its interval."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.engine.count.budget import too_many_rows
from cardodds.engine.strategy import Tallied
from cardodds.errors import LimitError
from cardodds.language.tree import Expr, Question, Type
from cardodds.solving import values
from cardodds.solving.counts import NaturalCount
from cardodds.solving.intervals import Bounds, mean_interval, wilson
from cardodds.solving.results import Kind, Row
from cardodds.solving.values import Parts, Value, reader
from cardodds.solving.weighed import Weighed, mean_of_weights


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
            rows.append(_mean_row(weighed, by, weights))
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
        row = partial(Row, weighed.players, by, values.label(value), number=number)
        if weighed.exact:
            count = hits * out_of // total if out_of else None
            yield row(Fraction(hits, total), hits / total, count=count, total=out_of)
        else:
            low, high = wilson(hits, total)
            yield row(None, hits / total, low=low, high=high, samples=total)


def _mean_row(weighed: Weighed, by: str | None, weights: Counter[Value]) -> Row:
    if weighed.exact:
        mean = mean_of_weights(weights)
        return Row(weighed.players, by, "mean", mean, _decimal(mean))
    middle, low, high = _estimated_mean(frozenset(weights.items()), weighed.bounds)
    row = partial(Row, weighed.players, by, "mean", None, middle)
    return row(low=low, high=high, samples=weights.total())


@lru_cache(maxsize=4096)
def _estimated_mean(sample: frozenset[tuple[Value, int]], bounds: Bounds) -> tuple[float, ...]:
    """The mean and its interval. Among many keys, most have the same few samples."""
    weights = Counter(dict(sample))
    return tuple(map(_decimal, (mean_of_weights(weights), *mean_interval(weights, bounds))))


def _decimal(number: Fraction) -> float:
    try:
        return float(number)
    except OverflowError:
        raise LimitError("the mean is too large to write as a decimal") from None
