"""Hot loops. Numba compiles them for large work; small work runs the same source as it is."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

import numpy as np

from cardodds.workers import COMPILING, LOADING, Workers

Returned = TypeVar("Returned")
_loading = threading.Lock()


class Kernel(Generic[Returned]):
    """`signature` is the arguments' types as Numba writes them."""

    def __init__(self, source: Callable[..., Returned], signature: str) -> None:
        self.source, self.signature = source, signature
        self.compiled: Callable[..., Returned] | None = None

    def run(self, compiled: bool, *args: Any) -> Returned:
        if compiled:
            return (self.compiled or self.load())(*args)
        # Hashes and random numbers wrap round on purpose.
        with np.errstate(over="ignore"):
            return self.source(*args)

    def load(self, on_compile: Callable[[], None] = lambda: None) -> Callable[..., Returned]:
        from numba.core import event

        class Notice(event.Listener):
            def on_start(self, event: Any) -> None:
                on_compile()

            def on_end(self, event: Any) -> None:
                pass

        with _loading, event.install_listener("numba:compile", Notice()):
            if self.compiled is None:
                self.compiled = self._compile()
            return self.compiled

    def _compile(self) -> Callable[..., Returned]:
        """The cache only saves time, so no fault in it may stop the work.

        A damaged file can raise an error of any class as it is unpickled.
        """
        import numba

        jit: Any = numba.njit
        with suppress(Exception):
            return self._jit(cache=True)
        with suppress(Exception):
            jit(cache=True)(self.source).recompile()  # This empties the kernel's cache.
            return self._jit(cache=True)
        return self._jit(cache=False)

    def _jit(self, cache: bool) -> Callable[..., Returned]:
        import numba

        jit: Any = numba.njit
        decorate = jit(self.signature, cache=cache, nogil=True)
        compiled: Callable[..., Returned] = decorate(self.source)
        return compiled


def kernel(signature: str) -> Callable[[Callable[..., Returned]], Kernel[Returned]]:
    return lambda source: Kernel(source, signature)


def are_loaded(*kernels: Kernel[Any]) -> bool:
    return all(each.compiled for each in kernels)


def load(kernels: Sequence[Kernel[Any]], workers: Workers) -> None:
    """Load on another thread, so that the caller can report a first compile, or be interrupted."""
    if are_loaded(*kernels):
        return
    compiling = threading.Event()

    def load_all() -> None:
        with suppress(Exception):  # Running a kernel loads it again, and the caller hears then.
            for each in kernels:
                each.load(compiling.set)

    thread = threading.Thread(target=load_all, daemon=True)
    thread.start()
    while thread.is_alive():
        workers.tick(COMPILING if compiling.is_set() else LOADING)
        thread.join(0.1)
