"""Logs in, batches of deals out: the one way in for the audit, the monitor and `convert`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from os import PathLike

import numpy as np

from cardodds.errors import LogError
from cardodds.files import StrPath, as_path
from cardodds.logs import spool
from cardodds.logs.deals import UNSEEN, Deals, Layout
from cardodds.logs.identity import Copies
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.options import Options
from cardodds.logs.shards import Chunk, Shard, plan
from cardodds.logs.spool import Timeline
from cardodds.prose import counted
from cardodds.workers.pool import Progress

Paths = StrPath | Iterable[StrPath]
ShardReader = Callable[[list[Shard]], Iterable[tuple[Iterable[Chunk], Ledger]]]
"""Runs `shards.read_shard` on each shard, anywhere, and gives the results in order."""


def in_order_dealt(batches: Iterable[Deals]) -> Iterator[Deals]:
    """Deals with no time as they come, and then each layout's others by time."""
    with ExitStack() as stack:
        timelines: dict[Layout, Timeline] = {}
        for deals in batches:
            if np.isnan(deals.order).all():
                yield deals
                continue
            if deals.layout not in timelines:
                # Halving the room keeps the total bounded, however many layouts there are.
                timeline = Timeline(spool.ROWS_IN_MEMORY >> len(timelines))
                timelines[deals.layout] = stack.enter_context(closing(timeline))
            timelines[deals.layout].add(deals)
        for timeline in timelines.values():
            yield from timeline.drain()


def read_chunks(
    paths: Paths,
    options: Options,
    ledger: Ledger,
    progress: Progress | None = None,
    workers: ShardReader | None = None,
) -> Iterator[Chunk]:
    """The deals in the order of the files, without copies, in bounded memory.

    The ledger is complete when the iterator ends. With no usable deal, it raises `LogError`.
    """
    shards = plan(path_list(paths), options, ledger)
    # Read here, a shard writes straight to the ledger and has no account of its own.
    read_here = ((shard.read(ledger), Ledger()) for shard in shards)
    results = workers(shards) if workers else read_here
    copies = Copies()
    done, total = 0, sum(shard.size for shard in shards)
    any_card = False
    for shard, (chunks, account) in zip(shards, results, strict=True):
        ledger.add(account)
        for chunk in chunks:
            kept = [deals for deals in map(copies.drop, chunk) if len(deals)]
            ledger.copies += sum(map(len, chunk)) - sum(map(len, kept))
            any_card = any_card or any((deals.cards != UNSEEN).any() for deals in kept)
            if progress:
                progress("reading", done / total if done else None)
            if kept:
                yield kept
        done += shard.size
        if progress:
            progress("reading", done / max(total, 1))
    if not any_card:
        raise _nothing_usable(ledger)


def path_list(paths: Paths) -> list[StrPath]:
    """One path or several, as a list."""
    if isinstance(paths, str | bytes | PathLike) or not isinstance(paths, Iterable):
        return [as_path(paths)]
    return [as_path(path) for path in paths]


def _nothing_usable(ledger: Ledger) -> LogError:
    ledger.empty += ledger.deals
    if not ledger.records and len(ledger.unread) == 1:
        [(file, why)] = ledger.unread.items()
        return LogError(f"no usable deal: {why}", source=file)
    if not ledger.records and not ledger.unread:
        return LogError("no usable deal was found: there is no record of any hand to read")
    found = f" among {counted(ledger.records, 'record')}" if ledger.records else ""
    return LogError(f"no usable deal was found{found}", hint="\n".join(ledger.set_aside()) or None)
