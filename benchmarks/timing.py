"""Time work the same way in every benchmark, and print the results as a Markdown table."""

import os
import platform
import time
from pathlib import Path


def best_of(work, seconds=1.5, fewest=3, clock=time.process_time):
    """The result of `work`, and its shortest time after a call to warm it up."""
    start = clock()
    result = work()
    warm_up = clock() - start
    times = []
    while len(times) < (fewest if warm_up < 5 else 1) or sum(times) < seconds:
        start = clock()
        work()
        times.append(clock() - start)
    return result, min(times)


def duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    name = names[0] if names else platform.processor()
    return f"{name}, {os.cpu_count()} cores, Python {platform.python_version()}"


def header(*titles):
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
