"""`cardodds.convert` and `cardodds.deal`: the two ways to make a deal log."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from os import PathLike
from typing import IO

import polars as pl

from cardodds.dealer.dealing import Shuffle, dealt
from cardodds.files import StrPath
from cardodds.games.loader import GameSource
from cardodds.logs.deals import Deals
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.sources import find_sources
from cardodds.logs.reading import Paths, path_list, read_chunks
from cardodds.logs.shards import Chunk
from cardodds.logs.spool import ROWS_IN_MEMORY, Spool
from cardodds.logs.writing import Columns, as_frame, check_log_output, write_log
from cardodds.workers.pool import Progress

_ORDER = "#order"


def convert(
    paths: Paths,
    output: StrPath | IO[str],
    *,
    game: GameSource | None = None,
    players: int | None = None,
    progress: Progress | None = None,
) -> Ledger:
    """Write the deals of any logs, folders and archives as one deal log, each deal once.

    `output` is a name ending in .csv, .jsonl or .parquet, or an open text file for CSV. The result
    counts the `records` found and the `deals` written, and lists what was `skipped`.
    """
    paths = path_list(paths)
    inputs = list(dict.fromkeys([*paths, *(source.path for source in find_sources(paths, {}))]))
    inputs += [game] if isinstance(game, str | PathLike) else []
    check_log_output(output, inputs)
    ledger, columns = Ledger(), Columns()
    # The header depends on the last record as much as on the first.
    with closing(Spool[pl.DataFrame](ROWS_IN_MEMORY)) as spool:
        for chunk in read_chunks(paths, Options.of(game, players, True), ledger, progress):
            frame = _in_order(chunk)
            columns.include(frame)
            spool.add(frame, len(frame))
        if progress:
            progress("writing", None)
        write_log(map(columns.fit, spool.drain()), output, inputs)
    return ledger


def _in_order(chunk: Chunk) -> pl.DataFrame:
    frames = [as_frame(d).with_columns(d.labels["record"].alias(_ORDER)) for d in chunk]
    return pl.concat(frames, how="diagonal").sort(_ORDER).drop(_ORDER)


def deal(
    n: int = 1000,
    output: StrPath | IO[str] | None = None,
    *,
    game: GameSource = "holdem",
    players: int | None = None,
    seed: int = 0,
    shuffle: str = "fair",
    carried: bool | None = None,
    riffles: int | None = None,
    seed_bits: int | None = None,
    rate: float | None = None,
    hero_only: bool = False,
    progress: Progress | None = None,
) -> pl.DataFrame | None:
    """A deal log of `n` deals from a fair or a faulty shuffler. One seed gives one log.

    The log is written to `output`, as by `convert`, or else returned as a Polars frame.

    >>> deal(2, game="skat").columns
    ['id', 'p1', 'p2', 'p3', 'skat']
    """
    shuffler = Shuffle(shuffle, carried, riffles, seed_bits, rate)
    batches = dealt(
        n, game, players=players, seed=seed, shuffle=shuffler, hero_only=bool(hero_only)
    )
    frames = _dealt_frames(batches, n, progress)
    if output is None:
        return pl.concat(frames)
    write_log(frames, output, [game] if isinstance(game, str | PathLike) else [])
    return None


def _dealt_frames(
    batches: Iterable[Deals], n: int, progress: Progress | None
) -> Iterator[pl.DataFrame]:
    done = 0
    for deals in batches:
        # Where every seat has a column, the columns tell the table size.
        frame = as_frame(deals).drop(col.GAME, col.TABLE, col.TIME)
        frame = frame.drop("p1" if deals.hero.any() else col.PLAYERS)
        yield frame.with_columns(pl.col(name) == "true" for name in deals.facts)
        done += len(deals)
        if progress:
            progress("dealing", done / n)
