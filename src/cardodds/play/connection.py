"""One connection to a cluster for all the questions of a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardodds.engine.cluster import connect
from cardodds.engine.workers import Workers


@contextmanager
def connected(threads: int | None, cluster: Any) -> Iterator[Any]:
    """The client to pass to `ask` as `cluster`, or None. Bad options are refused here, once."""
    Workers(threads)
    if cluster is None:
        yield None
        return
    with connect(cluster) as (executor, _):
        yield vars(executor)["_client"]
