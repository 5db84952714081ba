"""Run shards of work on threads or on a Dask cluster. Start at `Workers`, in `pool`."""

from cardodds.workers.clock import OutOfTime
from cardodds.workers.pool import COMPILING, LOADING, Progress, Workers

__all__ = ["COMPILING", "LOADING", "OutOfTime", "Progress", "Workers"]
