"""`cardodds.audit`."""

from collections.abc import Iterable, Iterator
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from cardodds.errors import LimitError, OptionError
from cardodds.fairness.examining import Plan, examine
from cardodds.fairness.monitor import Monitor
from cardodds.fairness.report.report import Report
from cardodds.fairness.totals import audit_totals
from cardodds.files import StrPath, as_path
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.columns import column_name
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.sources import find_sources, is_loose
from cardodds.logs.reading import Paths, path_list, read_chunks
from cardodds.logs.shards import SHARD_BYTES, Chunk, Files, Shard, read_shard
from cardodds.workers.pool import Progress, Workers

MOST_ASKED = 100
# One thread puts the deals in order, and more than this many would only wait for it, using memory.
_DEFAULT_THREADS = 4
_UNPACKS_TO = 4


def audit(
    paths: Paths | None = None,
    *,
    game: GameSource | None = None,
    players: int | None = None,
    check: str | Iterable[str] = (),
    define: str | Iterable[str] = (),
    setting: str | Iterable[str] = (),
    sequence: str = "table",
    counts: StrPath | None = None,
    alpha: float = 0.01,
    monitor: StrPath | None = None,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> Report:
    """Test logs of real deals, or published `counts`, against a fair shuffle.

    `paths` are files, folders and archives. The keywords are the options of `cardodds audit`.
    `cluster` is a Dask scheduler's address or a client, whose workers see the same files.
    """
    paths = [] if paths is None else path_list(paths)
    asked = tuple(dict.fromkeys(_texts(check)))
    _check_options(alpha, sequence, asked)
    if words := _texts(define):
        if game is None:
            raise OptionError("--define adds a word to one game", hint="Name it with --game.")
        game = configure(game=game, define=words)
    if counts is not None:
        if paths or asked or monitor is not None:
            raise OptionError("--counts is an audit of its own, with no logs, --check or --monitor")
        return audit_totals(as_path(counts), game or "holdem", players, float(alpha), progress)
    if not paths:
        raise OptionError("there is nothing to audit", hint="Name a log or a folder, or --counts.")
    options, ledger = Options.of(game, players), Ledger()
    plan = Plan(asked, tuple(map(column_name, _texts(setting))), sequence, float(alpha))
    monitor = None if monitor is None else as_path(monitor)
    watch = None if monitor is None else Monitor.open(monitor, sequence)
    paths = paths if monitor is None else list(_without(paths, monitor.resolve()))
    width = min(Workers().width, _DEFAULT_THREADS) if threads is None else threads
    with Workers(width, cluster, progress) as workers:
        room = SHARD_BYTES * (1 if cluster is None else 16)
        reader = partial(_read, workers=workers, ledger=ledger, room=room)
        chunks = read_chunks(paths, options, ledger, progress, reader)
        return examine(chunks, ledger, plan, workers, watch)


def _texts(given: str | Iterable[str] | None) -> tuple[str, ...]:
    if given is None:
        return ()
    texts = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    for text in texts:
        if not isinstance(text, str):
            raise OptionError(f"a question, word or column is text, not {type(text).__name__}")
    return texts


def _check_options(alpha: float, sequence: str, asked: tuple[str, ...]) -> None:
    if not isinstance(alpha, Real) or not 0 < float(alpha) < 1:
        raise OptionError(f"--alpha is a chance between 0 and 1, such as 0.01, not {alpha!r}")
    if sequence not in ("table", "site"):
        raise OptionError(f"--sequence is table or site, not {sequence!r}")
    if len(asked) > MOST_ASKED:
        raise LimitError(f"an audit takes --check at most {MOST_ASKED} times")


def _without(paths: list[StrPath], state: Path) -> Iterator[StrPath]:
    """A monitor may keep its state in the folder that it watches."""
    for path in paths:
        if state.is_file() and Path(path).resolve() in state.parents:
            files = dict.fromkeys(source.path for source in find_sources([path], {}))
            yield from (file for file in files if Path(file).resolve() != state)
        else:
            yield path


def _read(
    shards: list[Shard], workers: Workers, ledger: Ledger, room: int
) -> Iterator[tuple[Iterable[Chunk], Ledger]]:
    """A worker sends a shard back whole, so one that is larger than `room` is streamed here."""
    small = [_bulk(shard) <= room for shard in shards]
    sent = [shard for shard, fits in zip(shards, small, strict=True) if fits]
    results = workers.map(read_shard, sent, len(sent), "")
    for shard, fits in zip(shards, small, strict=True):
        yield next(results) if fits else (_streamed(shard, ledger), Ledger())


def _bulk(shard: Shard) -> int:
    if not isinstance(shard, Files):
        return 0
    try:
        return shard.size * (
            1 if is_loose(max(shard.sources, key=lambda s: s.size)) else _UNPACKS_TO
        )
    except OSError:
        return shard.size


def _streamed(shard: Shard, ledger: Ledger) -> Iterator[Chunk]:
    own = Ledger()
    yield from shard.read(own)
    ledger.add(own)
