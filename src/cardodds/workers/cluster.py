"""Reach a Dask cluster. Its scheduler reruns the shards of any worker that dies."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from cardodds.errors import OptionError

_CONNECT_SECONDS = 4


@contextmanager
def connect(cluster: Any) -> Iterator[Any]:
    """A client for an address. One that the caller passes is left open."""
    try:
        from distributed import Client
    except ImportError:
        raise OptionError(
            "--cluster needs Dask, which is not installed",
            hint='Install the extra cardodds[cluster]: in a clone, pip install ".[cluster]".',
        ) from None
    with ExitStack() as stack:
        client: Any = cluster
        if not isinstance(cluster, Client):
            try:
                client = Client(cluster, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
            except (OSError, ValueError, TypeError):
                raise OptionError(
                    f"no Dask scheduler answers at {cluster}",
                    hint="Start one with `dask scheduler`, and give the address that it prints.",
                ) from None
            stack.callback(client.close)
        if not client.nthreads():
            raise OptionError("the cluster has no workers", hint="Start one with `dask worker`.")
        yield client
