"""The limits on a count or a sample, and what is raised on passing one."""

from cardodds import limits
from cardodds.errors import TooManyRowsError

WORK_PER_SECOND = 1e9
"""Work is predicted in units, so that a choice repeats. A unit is about a nanosecond of a core."""


def overrun(seconds: float) -> float:
    """The time at which work that was predicted to take so long is stopped."""
    return 1.25 * seconds + 0.5


class OverBudget(Exception):
    """An exact count is predicted to `need` more of some `resource` than its `limit`."""

    def __init__(self, resource: str, limit: float, need: float) -> None:
        super().__init__(resource, limit, need)
        self.resource = resource
        self.limit = limit
        self.need = need

    def __str__(self) -> str:
        return f"the count needs {self.need:.3g} {self.resource}, of {self.limit:.3g} allowed"


class NoSampleMet(Exception):
    """None of the deals that a sample had time to try met the conditions."""

    def __init__(self, tried: int) -> None:
        super().__init__(tried)
        self.tried = tried


def check_budget(resource: str, limit: float, need: float) -> None:
    if need > limit:
        raise OverBudget(resource, limit, need)


def check_rows(rows: int) -> None:
    # A correction for one suit may hold pairs of rows, and equal fractions are not yet merged.
    if rows > 5 * limits.RESULT_ROWS:
        raise too_many_rows()


def too_many_rows() -> TooManyRowsError:
    return TooManyRowsError(
        f"the answer would have more than the limit of {limits.RESULT_ROWS:,} rows",
        hint="Ask for a coarser value or key, or narrow the question with given.",
    )
