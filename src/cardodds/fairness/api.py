"""`cardodds.audit`: check its options, read the logs, and hand their deals to `examine`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from cardodds.errors import LimitError, OptionError
from cardodds.fairness import defaults
from cardodds.fairness.examining import Plan, examine
from cardodds.fairness.monitor import Monitor
from cardodds.fairness.report.report import Report
from cardodds.fairness.totals import audit_totals
from cardodds.files import StrPath, as_path
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.games.options import named_game
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers.columns import column_name
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.sources import find_sources, is_loose
from cardodds.logs.reading import Paths, path_list, read_chunks
from cardodds.logs.shards import SHARD_BYTES, Chunk, Files, Shard, read_shard
from cardodds.workers.pool import Progress, Workers

MOST_ASKED = 100
# About how many times larger a compressed log is once it is unpacked.
_UNPACKS_TO = 4
# A cluster's workers may send back this many shards' worth at once.
_CLUSTER_SHARDS = 16


def audit(
    paths: Paths | None = None,
    *,
    game: GameSource | None = None,
    decks: int | None = None,
    players: int | None = None,
    check: str | Iterable[str] = (),
    define: str | Iterable[str] = (),
    setting: str | Iterable[str] = (),
    sequence: str = defaults.SEQUENCE,
    counts: StrPath | None = None,
    alpha: float = defaults.ALPHA,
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
    game = named_game(game, decks)
    if words := _texts(define):
        if game is None:
            raise OptionError("--define adds a word to one game", hint="Name it with --game.")
        game = configure(game=game, define=words)
    if counts is not None:
        if paths or asked or monitor is not None:
            raise OptionError("--counts is an audit of its own, with no logs, --check or --monitor")
        report = audit_totals(as_path(counts), game or "holdem", players, float(alpha), progress)
        return replace(report, sources=(str(counts),))
    if not paths:
        raise OptionError("there is nothing to audit", hint="Name a log or a folder, or --counts.")
    options = Options.of(game, players)
    settings = tuple(map(column_name, _texts(setting)))
    plan = Plan(asked, settings, sequence, float(alpha))
    sources = tuple(map(str, paths))
    watch = None
    if monitor is not None:
        state = as_path(monitor)
        watch = Monitor.open(state, sequence)
        paths = list(_without(paths, state.resolve()))
    if threads is None:
        threads = min(Workers().width, defaults.MOST_THREADS)
    ledger = Ledger()
    with Workers(threads, cluster, progress) as workers:
        room = SHARD_BYTES if cluster is None else SHARD_BYTES * _CLUSTER_SHARDS
        reader = partial(_read, workers=workers, ledger=ledger, room=room)
        chunks = read_chunks(paths, options, ledger, progress, reader)
        return replace(examine(chunks, ledger, plan, workers, watch), sources=sources)


def _texts(given: str | Iterable[str] | None) -> tuple[str, ...]:
    if given is None:
        return ()
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    texts = tuple(given)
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
        if fits:
            yield next(results)
        else:
            # Its ledger is not whole until the stream ends, so the stream adds that itself.
            yield _streamed(shard, ledger), Ledger()


def _bulk(shard: Shard) -> int:
    """About how many bytes it unpacks to. A piece of a file was cut to fit, so it counts as 0."""
    if not isinstance(shard, Files):
        return 0
    try:
        loose = is_loose(max(shard.sources, key=lambda source: source.size))
    except OSError:
        # Reading it will report the fault.
        return shard.size
    return shard.size if loose else shard.size * _UNPACKS_TO


def _streamed(shard: Shard, ledger: Ledger) -> Iterator[Chunk]:
    own = Ledger()
    yield from shard.read(own)
    ledger.add(own)
