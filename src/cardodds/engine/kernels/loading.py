"""Whether some work is worth the time that Numba takes to load."""

from collections.abc import Sequence
from typing import Any

from cardodds.engine.kernels import Kernel, are_loaded

_LOADING_WORK = 6e8
_forgone = 0.0


def is_worth_loading(kernels: Sequence[Kernel[Any]], saving: float) -> bool:
    """One small question never loads it, but a program that asks many soon does.

    It is loaded once the work that it would have saved so far adds up to that of loading it.
    """
    global _forgone
    if saving <= 0:
        return False
    if are_loaded(*kernels):
        return True
    _forgone += saving
    return _forgone > _LOADING_WORK
