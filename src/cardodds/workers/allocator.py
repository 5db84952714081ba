"""Have glibc keep freed arrays for reuse.

It otherwise hands each back to the system, most of all as Dask sets it up for a worker, and
faulting the pages in again takes several times as long as the arithmetic on them.
"""

import ctypes
import sys
from functools import cache

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
_LARGEST_KEPT = 30 << 20


@cache
def keep_freed_arrays() -> None:
    """These are the values that glibc reaches by itself, once it has freed a block so large."""
    tune = getattr(ctypes.CDLL(None), "mallopt", None) if sys.platform == "linux" else None
    if tune:
        tune(_MMAP_THRESHOLD, _LARGEST_KEPT)
        tune(_TRIM_THRESHOLD, 2 * _LARGEST_KEPT)
