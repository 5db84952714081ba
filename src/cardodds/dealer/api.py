"""`cardodds.deal`: a deal log from a seeded shuffler."""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import IO

import polars as pl

from cardodds.dealer.dealing import Shuffle, dealt
from cardodds.files import StrPath
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.logs.deals import Deals
from cardodds.logs.readers import columns as col
from cardodds.logs.writing import as_frame, write_log
from cardodds.workers.pool import Progress


def deal(
    n: int = 1000,
    output: StrPath | IO[str] | None = None,
    *,
    game: GameSource = "holdem",
    decks: int | None = None,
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
    rules = configure(game, decks=decks)
    batches = dealt(
        n, rules, players=players, seed=seed, shuffle=shuffler, hero_only=bool(hero_only)
    )
    frames = _dealt_frames(batches, n, progress)
    if output is None:
        return pl.concat(frames)
    inputs = [game] if isinstance(game, str | PathLike) else []
    write_log(frames, output, inputs)
    return None


def _dealt_frames(
    batches: Iterable[Deals], n: int, progress: Progress | None
) -> Iterator[pl.DataFrame]:
    done = 0
    for deals in batches:
        # Where every seat has a column, the columns tell the table size.
        frame = as_frame(deals).drop(col.GAME, col.TABLE, col.TIME)
        frame = frame.drop("p1" if deals.hero.any() else col.PLAYERS)
        # The only facts that the dealer logs are true or false.
        yield frame.with_columns(pl.col(name) == "true" for name in deals.facts)
        done += len(deals)
        if progress:
            progress("dealing", done / n)
