"""Turn a tally into rows. `given`, `by` and `mean` are only arithmetic on its weights."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import sqrt

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.engine.count.counting import too_many_rows
from cardodds.engine.lower.query import Value
from cardodds.engine.strategy import Weighed
from cardodds.errors import LimitError
from cardodds.language import values
from cardodds.language.tree import Expr, Question, Type
from cardodds.solving.counts import NaturalCount
from cardodds.solving.results import Kind, Row

_Z = 1.959963984540054


def kind_of(question: Question) -> Kind:
    if question.mean:
        return "mean"
    return "probability" if question.value.type == Type.BOOL else "distribution"


def grouped(weighed: Weighed) -> dict[Value, Counter[Value]]:
    """The weight of each value, for each key."""
    groups: dict[Value, Counter[Value]] = defaultdict(Counter)
    for keys, weight in weighed.tally.items():
        by, value = weighed.query.read(keys)
        groups[by][value] += weight
    return groups


def rows_of(weighed: Weighed, players: int | None, natural: NaturalCount | None) -> list[Row]:
    question = weighed.query.question
    groups, kind = grouped(weighed), kind_of(question)
    if (
        sum(map(len, groups.values()) if kind == "distribution" else [len(groups)])
        > limits.RESULT_ROWS
    ):
        raise too_many_rows()
    rows = []
    for key in sorted(groups):
        weights, exact = groups[key], weighed.deals is not None
        by = label(key, question.by, question.game) if question.by else None
        if kind == "mean":
            rows.append(mean_row(players, by, weights, exact))
            continue
        total = weights.total()
        shown = natural.total(weights, weighed.deals) if natural and weighed.deals else None
        for value in [(1,)] if kind == "probability" else sorted(weights):
            name = label(value, question.value, question.game)
            number = Fraction(value[0]) if question.value.type == Type.NUMBER else None
            hits = weights[value]
            if exact:
                count = shown and hits * shown // total
                row = Row(
                    players,
                    by,
                    name,
                    Fraction(hits, total),
                    hits / total,
                    count,
                    shown,
                    number=number,
                )
            else:
                low, high = wilson(hits, total)
                row = Row(
                    players, by, name, None, hits / total, None, None, low, high, total, number
                )
            rows.append(row)
    return rows


def label(value: Value, expr: Expr, game: Game) -> str:
    """A tuple's parts are joined by commas."""
    parts = zip(value, _leaves(expr), strict=True)
    return ", ".join(
        str(part) if leaf.type == Type.NUMBER else values.label(int(part), leaf.type, game)
        for part, leaf in parts
    )


def _leaves(expr: Expr) -> Iterator[Expr]:
    if expr.type == Type.TUPLE:
        for part in expr.args:
            yield from _leaves(part)
    else:
        yield expr


def mean_row(players: int | None, by: str | None, weights: Counter[Value], exact: bool) -> Row:
    total = weights.total()
    mean = Fraction(sum(value * weight for (value,), weight in weights.items()), total)
    if exact:
        return Row(players, by, "mean", mean, _decimal(mean))
    squares = sum((value - mean) ** 2 * weight for (value,), weight in weights.items())
    margin = _Z * sqrt(_decimal(Fraction(squares, total * max(total - 1, 1))))
    centre = _decimal(mean)
    low, high = centre - margin, centre + margin
    return Row(players, by, "mean", None, centre, low=low, high=high, samples=total)


def _decimal(number: Fraction) -> float:
    try:
        return float(number)
    except OverflowError:
        raise LimitError("the mean is too large to write as a decimal") from None


def wilson(hits: int, samples: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest at rates near 0 and 1."""
    spread = _Z * sqrt(hits * (samples - hits) / samples + _Z**2 / 4)
    low, high = ((hits + _Z**2 / 2 + side) / (samples + _Z**2) for side in (-spread, spread))
    return (low if hits else 0.0), (high if hits < samples else 1.0)
