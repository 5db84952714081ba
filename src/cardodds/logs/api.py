"""`cardodds.convert`: any logs in, one deal log out."""

from contextlib import closing
from os import PathLike
from typing import IO

import polars as pl

from cardodds.files import StrPath
from cardodds.games.loader import GameSource
from cardodds.games.options import named_game
from cardodds.logs.ledger import Ledger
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
    decks: int | None = None,
    players: int | None = None,
    progress: Progress | None = None,
) -> Ledger:
    """Write the deals of any logs, folders and archives as one deal log, each deal once.

    `output` is a name ending in .csv, .jsonl or .parquet, or an open text file for CSV. The result
    counts the `records` found and the `deals` written, and lists what was `skipped`.
    """
    paths = path_list(paths)
    inputs = [*paths, *(source.path for source in find_sources(paths, {}))]
    if isinstance(game, str | PathLike):
        inputs.append(game)
    inputs = list(dict.fromkeys(inputs))  # The members of a zip file share its path.
    check_log_output(output, inputs)
    options = Options.of(named_game(game, decks), players, keep_empty=True)
    ledger, columns = Ledger(), Columns()
    # The header depends on the last record as much as on the first.
    with closing(Spool[pl.DataFrame](ROWS_IN_MEMORY)) as spool:
        for chunk in read_chunks(paths, options, ledger, progress):
            frame = _in_order(chunk)
            columns.include(frame)
            spool.add(frame, len(frame))
        if progress:
            progress("writing", None)
        write_log(map(columns.fit, spool.drain()), output, inputs)
    return ledger


def _in_order(chunk: Chunk) -> pl.DataFrame:
    """The chunk's batches as one frame, in the order of their records."""
    frames = [as_frame(deals).with_columns(deals.labels["record"].alias(_ORDER)) for deals in chunk]
    return pl.concat(frames, how="diagonal_relaxed").sort(_ORDER).drop(_ORDER)
