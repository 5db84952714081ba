"""Have glibc keep freed arrays for reuse.

It otherwise hands each back to the system, and faulting the pages in again can take longer than
the arithmetic on them. This changes a whole process, so only those that cardodds starts call it.
"""

import ctypes
import sys
from functools import cache

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
_LARGEST_KEPT = 30 << 20


@cache
def keep_freed_memory() -> None:
    """These are the values that glibc reaches by itself, once it has freed a block so large."""
    tune = getattr(ctypes.CDLL(None), "mallopt", None) if sys.platform == "linux" else None
    if tune:
        tune(_MMAP_THRESHOLD, _LARGEST_KEPT)
        tune(_TRIM_THRESHOLD, 2 * _LARGEST_KEPT)
