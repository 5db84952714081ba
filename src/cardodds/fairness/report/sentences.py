"""The answer to a user's own check, in words."""

from collections.abc import Iterator, Sequence

from cardodds.fairness.checks.findings import Check
from cardodds.prose import counted
from cardodds.render.figures import percent

_MOST_SENTENCES = 6


def answers(checks: Sequence[Check], name_groups: bool) -> Iterator[str]:
    """A sentence for the rates that hidden hands could move, the farthest out first; then notes."""
    banded = [check for check in checks if check.kind == "asked" and check.allowed_high is not None]
    for check in sorted(banded, key=lambda check: check.p)[:_MOST_SENTENCES]:
        where = f" ({check.group})" if name_groups else ""
        yield f"{check.title}{where}: {_figures(check)} {_meaning(check)}"
    for name, note in dict.fromkeys((check.name, check.note) for check in checks if check.note):
        yield f"{name}: {note}"


def _figures(check: Check) -> str:
    fair = percent(check.expected or 0, 4)
    if check.estimated:
        fair = f"an estimated {fair}"
    low, high = (percent(edge or 0, 3) for edge in (check.allowed_low, check.allowed_high))
    return (
        f"this happened in {percent(check.observed or 0, 3)} of {counted(check.n, 'deal')}. The "
        f"fair chance, given the cards seen before, is {fair}, and hidden hands could make it "
        f"from {low} to {high}."
    )


def _meaning(check: Check) -> str:
    observed = check.observed or 0
    if (check.allowed_low or 0) <= observed <= (check.allowed_high or 0):
        return "It is within that band."
    amount = "more" if observed > (check.expected or 0) else "less"
    if check.flagged:
        return f"That is {amount} often than hidden hands and luck can explain."
    if check.excused:
        return f"That is {amount} often, but the damaged records could explain it."
    return "It is outside that band, but by no more than luck can explain."
