"""From a question's text and options to its `Result`."""

from cardodds.solving.solve import solve
from cardodds.workers.pool import Progress

__all__ = ["Progress", "solve"]
