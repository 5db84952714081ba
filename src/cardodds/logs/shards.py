"""The work of reading, cut into pieces that any process with the same files can do alone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import polars as pl

from cardodds.files import StrPath, decode, why
from cardodds.logs.deals import Deals
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers import formats, sources, tables
from cardodds.logs.readers.delimited import Header, read_block
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.records import FORMAT, GAMES_READ, Reader, Record, as_frame
from cardodds.logs.readers.rows import read_rows
from cardodds.logs.readers.sources import Block, Opener, Source, UnreadableError
from cardodds.logs.readers.survey import SAMPLE_ROWS, Survey, survey, with_day_order

SHARD_BYTES = 16 * 2**20
SHARD_ROWS = 2**18
_FILES_IN_A_SHARD = 5_000
_RECORDS_IN_A_FRAME = 20_000
_PARQUET = "parquet"

Chunk = list[Deals]
"""Consecutive records, as a batch for each layout among them."""


@dataclass(frozen=True)
class Files:
    """Whole files or zip members, of any formats."""

    sources: tuple[Source, ...]
    options: Options

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)

    def read(self, ledger: Ledger) -> Iterator[Chunk]:
        # Small files are judged together, since each frame has a fixed cost.
        records: list[Record] = []
        with closing(Opener()) as opener:
            for source in self.sources:
                with _noting_failure(source, ledger):
                    kind, chunks = _open(source, opener, self.options)
                    if isinstance(kind, Header | str):
                        yield from self._judge(records, ledger)
                        yield from _Table(source, kind, self.options).read(chunks, ledger)
                        continue
                    for record in kind(sources.blocks(chunks, source.name), source.name, ledger):
                        record[col.FILE] = source.name
                        records.append(record)
                        if len(records) >= _RECORDS_IN_A_FRAME:
                            yield from self._judge(records, ledger)
        yield from self._judge(records, ledger)

    def _judge(self, records: list[Record], ledger: Ledger) -> Iterator[Chunk]:
        if records:
            for name, count in Counter(record[FORMAT] for record in records).items():
                ledger.found(name, count)
            others = Counter(filter(None, map(_other_game, records)))
            ledger.variants.update(others)
            kept = [record for record in records if not _other_game(record)] if others else records
            frame = as_frame(kept) if kept else None
            records.clear()
            if frame is not None:
                yield read_rows(frame, Survey(), replace(self.options, players=None), ledger)


def _other_game(record: Record) -> str | None:
    name: str | None = record.get(col.GAME)
    return None if name in GAMES_READ else name


@dataclass(frozen=True)
class _Table:
    """A deal log. `kind` is its CSV header, or the name of its other format."""

    source: Source
    kind: Header | str
    options: Options

    def frames(self, chunks: Iterable[bytes], line: int = 1) -> Iterator[pl.DataFrame]:
        name = self.source.name
        if self.kind == _PARQUET:
            file = (
                self.source.path if sources.is_loose(self.source) else sources.whole(chunks, name)
            )
            return tables.read_parquet(file, 0, tables.parquet_length(file))
        return map(self._frame, sources.blocks(chunks, name, line))

    def _frame(self, block: Block) -> pl.DataFrame:
        if isinstance(self.kind, Header):
            return read_block(block, self.kind)
        return tables.read_json_block(block)

    def _again(self) -> Iterator[pl.DataFrame]:
        with closing(Opener()) as opener, _noting_failure(self.source, Ledger()):
            yield from self.frames(opener.chunks(self.source))

    def survey(self, frames: Iterator[pl.DataFrame], ledger: Ledger) -> tuple[Survey, pl.DataFrame]:
        """The survey, and the frames that it used up."""
        used: list[pl.DataFrame] = []
        with _noting_failure(self.source, ledger):
            while sum(map(len, used)) < SAMPLE_ROWS and (frame := next(frames, None)) is not None:
                used.append(frame)
        if not sum(map(len, used)):
            raise UnreadableError(
                ledger.unread.get(self.source.name, "it has a header and no rows")
            )
        sample, name = pl.concat(used, how="diagonal"), self.source.name
        found = survey(sample, name, self.options, ledger)
        return with_day_order(found, sample, self._again(), name, ledger), sample

    def read(self, chunks: Iterable[bytes], ledger: Ledger) -> Iterator[Chunk]:
        frames = self.frames(chunks)
        found, sample = self.survey(frames, ledger)
        return self.judge(chain([sample], frames), found, ledger)

    def judge(
        self, frames: Iterable[pl.DataFrame], found: Survey, ledger: Ledger
    ) -> Iterator[Chunk]:
        for frame in frames:
            if len(frame):
                ledger.found("csv" if isinstance(self.kind, Header) else self.kind, len(frame))
                named = frame.with_columns(pl.lit(self.source.name).alias(col.FILE))
                yield read_rows(named, found, self.options, ledger)


@dataclass(frozen=True)
class Stretch:
    """Part of a large deal log: bytes from `start` to `stop`, or rows if it is Parquet."""

    table: _Table
    found: Survey
    start: int
    stop: int
    line: int
    size: int

    def read(self, ledger: Ledger) -> Iterator[Chunk]:
        source = self.table.source
        with _noting_failure(source, ledger):
            if self.table.kind == _PARQUET:
                frames = tables.read_parquet(source.path, self.start, self.stop)
            else:
                frames = self.table.frames(self._chunks(), self.line)
            yield from self.table.judge(frames, self.found, ledger)

    def _chunks(self) -> Iterator[bytes]:
        with Path(self.table.source.path).open("rb") as file:
            file.seek(self.start)
            for at in range(self.start, self.stop, sources.BLOCK_BYTES):
                yield file.read(min(sources.BLOCK_BYTES, self.stop - at))


Shard = Files | Stretch


def plan(paths: Iterable[StrPath], options: Options, ledger: Ledger) -> list[Shard]:
    """The shards of all the logs under `paths`, in order."""
    shards: list[Shard] = []
    waiting: list[Source] = []
    size = 0
    for source in sources.find_sources(paths, ledger.unread):
        stretches = _stretches(source, options, ledger) if source.size > SHARD_BYTES else []
        if waiting and (size + source.size > SHARD_BYTES or len(waiting) >= _FILES_IN_A_SHARD):
            shards.append(Files(tuple(waiting), options))
            waiting, size = [], 0
        shards += stretches
        if not stretches:
            waiting.append(source)
            size += source.size
    return [*shards, Files(tuple(waiting), options)] if waiting else shards


def read_shard(shard: Shard) -> tuple[list[Chunk], Ledger]:
    """All of a shard at once, for a worker to send back."""
    ledger = Ledger()
    return list(shard.read(ledger)), ledger


def _stretches(source: Source, options: Options, ledger: Ledger) -> list[Stretch]:
    """A large file in parts; none if it is not a deal log that can be entered in the middle."""
    with closing(Opener()) as opener, _noting_failure(source, Ledger()):
        if not sources.is_loose(source):
            return []
        kind, chunks = _open(source, opener, options)
        if not isinstance(kind, Header | str):
            return []
        table = _Table(source, kind, options)
        if kind != _PARQUET:
            cuts = sources.cuts(source, SHARD_BYTES)
            found = table.survey(table.frames(chunks), ledger)[0] if cuts else Survey()
            return [Stretch(table, found, a, b, line, b - a) for a, b, line in cuts]
        found, rows = (
            table.survey(table.frames(chunks), ledger)[0],
            tables.parquet_length(source.path),
        )
        spans = [(at, min(at + SHARD_ROWS, rows)) for at in range(0, rows, SHARD_ROWS)]
        return [Stretch(table, found, a, b, a + 1, source.size * (b - a) // rows) for a, b in spans]
    return []


def _open(
    source: Source, opener: Opener, options: Options
) -> tuple[Reader | Header | str, Iterator[bytes]]:
    """What a source is, and its bytes."""
    chunks = opener.chunks(source)
    first = next(chunks, b"")
    if first.startswith(tables.PARQUET_MARK):
        return _PARQUET, chain([first], chunks)
    head = decode(first[: formats.HEAD_BYTES]).replace("\0", "").replace("\xa0", " ")
    if head.isprintable():
        # One endless line is over the limit, whatever format it was meant to be.
        sources.check_lines(first.replace(b"\r", b"\n"), source.name, 1)
    return formats.detect(head, options), chain([first], chunks)


@contextmanager
def _noting_failure(source: Source, ledger: Ledger) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        ledger.unread[source.name] = error.message
    except OSError as error:
        ledger.unread[source.name] = why(error)
