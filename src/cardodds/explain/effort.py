"""The allowance of work for one working, and the exception with which a search gives up."""

from cardodds.cards.deck import CardSet
from cardodds.engine.inspection import OverBudget, Posed, Tally
from cardodds.workers.pool import Progress, Workers

_LABEL = "explaining"
_WORK_PER_BLOCK = 3e6
_FREE_BLOCKS = 100


class NoDerivation(Exception):
    """One way to derive a figure leads to nothing short. The caller tries its next way."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Effort(Workers):
    """The work that is `left`, in the engine's units of about a nanosecond.

    Work is charged from the size of each step, never from a clock, so that a question always gets
    the same working. `tallies` and `nouns` keep what has been paid for once. A tally of None is a
    count that ran over.
    """

    def __init__(self, left: float, progress: Progress | None) -> None:
        super().__init__(1, None, progress)
        self.left = left
        self.tallies: dict[Posed, Tally | None] = {}
        self.nouns: dict[tuple[CardSet, CardSet], tuple[str, str]] = {}
        self._blocks_left = 0.0

    def spend(self, work: float) -> None:
        if self.left <= 0:
            raise NoDerivation("the allowance of work is used up")
        self.left -= work
        self.tick(_LABEL)

    def allow(self, work: float) -> None:
        """Limit the engine's next count. Its planner alone can overrun so small a budget."""
        self._blocks_left = _FREE_BLOCKS + work / _WORK_PER_BLOCK

    def tick(self, label: str = "", done: float | None = None) -> None:
        """The engine calls this with no label after each block of a count."""
        super().tick(_LABEL)
        if label:
            return
        self._blocks_left -= 1
        if self._blocks_left < 0:
            # The engine's own exception, since it is the engine that has to stop.
            raise OverBudget("blocks", 0, -self._blocks_left)
