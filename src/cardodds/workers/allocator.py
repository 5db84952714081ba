"""Counting frees and allocates arrays of a few megabytes, thousands of times a second."""

from functools import cache

import numpy as np

_LARGEST_KEPT = 30 << 20


@cache
def keep_freed_memory() -> None:
    """Allocate and free one large array, without touching it.

    glibc hands each freed array back to the system until it has seen a larger one freed, and
    faulting the pages in again takes longer than the arithmetic. This sets nothing, so a process
    that has configured its allocator keeps its own settings.
    """
    np.empty(_LARGEST_KEPT, np.uint8)
