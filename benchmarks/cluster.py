"""Time and memory of an audit of 1 and 10 million deals, on a cluster of one and two workers.

The cluster runs on this machine, so the command, the scheduler and the workers share its cores.
It needs 1.2 GB of temporary files.
"""

import os
import resource
import tempfile
from pathlib import Path

from audit_speed import run
from distributed import Client, LocalCluster
from timing import duration, header, machine, row

# Dask sets one of these low, which stops glibc from raising either by itself.
KEEP_FREED_MEMORY = {
    "MALLOC_MMAP_THRESHOLD_": str(30 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(60 << 20),
}


def usage():
    """A worker's processor seconds and peak megabytes."""
    used = resource.getrusage(resource.RUSAGE_SELF)
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main():
    # glibc reads these as a worker starts, which is before a nanny applies its `env` option.
    os.environ.update(KEEP_FREED_MEMORY)
    print(machine(), end="\n\n")
    titles = "Time", "Command's processor time", "Workers'", "Command's memory", "A worker's"
    header("Sheepshead deals", "Workers", *titles)
    options = {"host": "127.0.0.1", "threads_per_worker": 1, "dashboard_address": None}
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "deals.csv")
        for deals in (1_000_000, 10_000_000):
            run("deal", "--game", "sheepshead", "-n", deals, "--seed", 1, "-o", log)
            for workers in (1, 2):
                with (
                    LocalCluster(n_workers=workers, **options) as cluster,
                    Client(cluster) as client,
                ):
                    clock, own, peak = run("audit", log, "--cluster", cluster.scheduler_address)
                    seconds, megabytes = zip(*client.run(usage).values(), strict=True)
                times = map(duration, (clock, own, sum(seconds)))
                row(f"{deals:,}", workers, *times, f"{peak:.0f} MB", f"{max(megabytes):.0f} MB")


if __name__ == "__main__":
    main()
