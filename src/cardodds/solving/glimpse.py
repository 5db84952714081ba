"""While a long count goes on, its progress carries a first estimate."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from cardodds.errors import Error
from cardodds.language.tree import Type
from cardodds.solving.method import Method
from cardodds.solving.values import label
from cardodds.solving.weighed import Weighed
from cardodds.workers import COMPILING

_AFTER_SECONDS = 2
_DEALS = 50_000
_SECONDS = 0.25


def with_first_estimate(method: Method, weigh: Callable[[Method], list[Weighed]]) -> Method:
    """The method, with a progress that samples a little once the count has taken some time."""
    progress = method.progress
    if progress is None or method.sample is not None:
        return method
    started = monotonic()
    estimate: str | None = None

    def report(doing: str, done: float | None) -> None:
        nonlocal estimate
        if estimate is None and doing != COMPILING and monotonic() - started > _AFTER_SECONDS:
            quick = Method(method.players, sample=_DEALS, sample_seconds=_SECONDS, threads=1)
            estimate = _estimate(weigh, quick)
        progress(doing if doing == COMPILING or not estimate else f"{doing}; {estimate}", done)

    return replace(method, progress=report)


def _estimate(weigh: Callable[[Method], list[Weighed]], method: Method) -> str:
    """Of the first table size and key. A condition too rare to sample gives nothing."""
    try:
        first, *others = weigh(method)
    except Error:
        return ""
    question = first.query.question
    key, weights = next(iter(first.weights.items()))
    if question.value.type == Type.NUMBER:
        figure = f"a mean of about {float(first.mean(key)):.3g}"
    else:
        value = True if question.value.type == Type.BOOL else weights.most_common(1)[0][0]
        chance = float(first.chance(value, key))
        figure = f"about {100 * chance:.3g}%" if chance else f"none in {weights.total():,} deals"
        if value is not True:
            figure += f" for {label(value)}"
    if question.by:
        figure += f" at {label(key)}"
    if others:
        figure += f" with {first.players} players"
    return f"first estimate: {figure}"
