"""Run shards of work on threads or on a Dask cluster. Start at `Workers`, in `pool`."""

from cardodds.workers.pool import COMPILING, Progress, Workers

__all__ = ["COMPILING", "Progress", "Workers"]
