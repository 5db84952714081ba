"""Reach a Dask cluster, and notice when it can no longer finish the work.

Its scheduler reruns the shards of any worker that dies, and would wait for ever for a new one.
"""

import pkgutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from cardodds.errors import OptionError

Outcome = TypeVar("Outcome")

_CONNECT_SECONDS = 4
_ANSWER_SECONDS = 30
_SECONDS_BETWEEN_CHECKS = 1
# Long enough for Dask to restart a worker that died.
_SECONDS_WITHOUT_WORKERS = 15
# Asked for by name, since a machine without cardodds could not unpickle a function of ours.
_RELEASE = "cardodds:__version__"
_OWN_RELEASE = pkgutil.resolve_name(_RELEASE)


class Cluster:
    """A client's cluster. Making one checks that it can do the work."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self._executor = client.get_executor(pure=False)
        self._fit_workers: set[str] = set()
        threads = self._threads()
        if not threads:
            raise OptionError("the cluster has no workers", hint="Start one with `dask worker`.")
        self.width = sum(threads.values())
        self._check_scheduler()
        self._check_workers(set(threads))
        self._checked_at = self._staffed_at = time.monotonic()

    def submit(self, work: Callable[[Any], Any], shard: Any) -> Future[Any]:
        with self._explaining():
            future: Future[Any] = self._executor.submit(work, shard)
        return future

    def result(self, future: Future[Outcome]) -> Outcome:
        with self._explaining():
            return future.result()

    def watch(self) -> None:
        """Call this while waiting. It raises an error if the wait would never end."""
        now = time.monotonic()
        if now - self._checked_at < _SECONDS_BETWEEN_CHECKS:
            return
        # Time in which nobody looked does not count as time without workers.
        looked_lately = now - self._checked_at < _SECONDS_WITHOUT_WORKERS
        workers = set(self._threads())
        self._check_workers(workers - self._fit_workers)
        self._checked_at = time.monotonic()
        if workers or not looked_lately:
            self._staffed_at = self._checked_at
        elif now - self._staffed_at > _SECONDS_WITHOUT_WORKERS:
            raise OptionError(
                "the cluster has no workers left",
                hint="Their logs say why. Start one with `dask worker`, and run this again.",
            )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Tell a failure of the cluster from one of the work, which is passed on."""
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise OptionError(
                "the cluster's workers keep dying on this work",
                hint="Their logs say why. They may need a higher --memory-limit.",
            ) from None
        except CancelledError:
            self._threads()
            raise OptionError("the cluster cancelled the work", hint="Run this again.") from None
        except Exception:
            self._threads()
            raise

    def _threads(self) -> dict[str, int]:
        """The number of threads of each worker, by its address."""
        with _needing_scheduler():
            return dict(self.client.nthreads(callback_timeout=_ANSWER_SECONDS))

    def _check_scheduler(self) -> None:
        """It unpickles the work too."""
        release: object
        with _needing_scheduler():
            try:
                release = self.client.run_on_scheduler(pkgutil.resolve_name, _RELEASE)
            except ImportError as error:
                release = error
        _check_release("the Dask scheduler", release)

    def _check_workers(self, workers: set[str]) -> None:
        if not workers:
            return
        with _needing_scheduler():
            releases = self.client.run(
                pkgutil.resolve_name, _RELEASE, workers=list(workers), on_error="return"
            )
        for address, release in releases.items():
            _check_release(f"the Dask worker at {address}", release)
        self._fit_workers |= workers


def _check_release(machine: str, release: object) -> None:
    """Any other error in place of a release is from a worker that has just died."""
    hint = f"Install cardodds {_OWN_RELEASE} on every machine of the cluster."
    if isinstance(release, ImportError):
        raise OptionError(f"{machine} cannot import cardodds: {release}", hint=hint)
    if isinstance(release, str) and release != _OWN_RELEASE:
        raise OptionError(f"{machine} has cardodds {release}", hint=hint)


@contextmanager
def _needing_scheduler() -> Iterator[None]:
    """A client that has lost its scheduler raises errors of many classes."""
    try:
        yield
    except Exception as error:
        raise OptionError(
            "the Dask scheduler stopped answering",
            hint="Its log says why. Start it with `dask scheduler`, and run this again.",
        ) from error


@contextmanager
def connect(cluster: Any) -> Iterator[Cluster]:
    """The cluster at an address. A client that the caller passes instead is left open."""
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
            stack.callback(_close, client)
        yield Cluster(client)


def _close(client: Any) -> None:
    with suppress(OSError):  # The scheduler has gone, which the caller has heard already.
        client.close()
