"""From a question's text and options to its `Result`."""

from cardodds.engine.workers import Progress
from cardodds.solving.solve import solve

__all__ = ["Progress", "solve"]
