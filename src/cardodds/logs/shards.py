"""The work of reading, cut into pieces that any process with the same files can do alone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

import polars as pl

from cardodds.files import StrPath, why
from cardodds.logs.deals import Deals
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers import formats, sources, tables
from cardodds.logs.readers.blocks import Block, Cut, blocks, cuts
from cardodds.logs.readers.formats import Format, History, ParquetLog, TextLog
from cardodds.logs.readers.log_languages import in_english, language_of
from cardodds.logs.readers.number_styles import plain_numbers
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.pooling import Pool, is_small
from cardodds.logs.readers.records import FORMAT, GAMES_READ, RAW, STUD_NOTE, Record, as_frame
from cardodds.logs.readers.rows import read_rows
from cardodds.logs.readers.second_headers import check_one_header
from cardodds.logs.readers.sources import Opener, Source, UnreadableError
from cardodds.logs.readers.split_columns import with_whole_columns
from cardodds.logs.readers.survey import SAMPLE_ROWS, Survey, survey, with_styles

SHARD_BYTES = 16 * 2**20
SHARD_ROWS = 2**18
_SMALL_FILE_BYTES = 2**20
_FILES_IN_A_SHARD = 5_000
_RECORDS_IN_A_FRAME = 20_000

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
        pool = Pool(self.options)
        with closing(Opener()) as opener:
            for source in self.sources:
                with noting_failure(source, ledger):
                    kind, chunks = open_source(source, opener, self.options)
                    if not isinstance(kind, History):
                        yield from self._judge(records, ledger)
                        yield from self._read_log(source, kind, chunks, pool, ledger)
                        continue
                    yield from pool.drain(ledger)
                    lines = blocks(chunks, kind.encoding, source.name)
                    for record in kind.read(lines, source.name, ledger):
                        record[col.FILE] = source.name
                        record.pop(RAW, None)  # It is most of a record's size.
                        records.append(record)
                        if len(records) >= _RECORDS_IN_A_FRAME:
                            yield from self._judge(records, ledger)
        yield from self._judge(records, ledger)
        yield from pool.drain(ledger)

    def _read_log(
        self,
        source: Source,
        kind: TextLog | ParquetLog,
        chunks: Iterator[bytes],
        pool: Pool,
        ledger: Ledger,
    ) -> Iterator[Chunk]:
        """A small CSV file waits in the pool, and any other deal log is read at once."""
        log = _DealLog(source, kind, self.options)
        if not isinstance(kind, TextLog) or not kind.header or source.size > _SMALL_FILE_BYTES:
            yield from pool.drain(ledger)
            yield from log.read(log.frames(chunks), ledger)
            return
        parts = blocks(chunks, kind.encoding, source.name)
        held: list[Block] = []
        # A file of one chunk makes one block, and another if its last line has no end.
        with noting_failure(source, ledger):
            held.extend(islice(parts, 3))
        is_whole = source.name not in ledger.unread and len(held) < 3
        data = b"".join(block.data for block in held)
        if not is_whole or not is_small(data):
            yield from pool.drain(ledger)
            yield from log.read(log.frames_of(kind, chain(held, parts)), ledger)
            return
        if not pool.has_room(source.name, kind.header):
            yield from pool.drain(ledger)
        pool.add(source.name, kind.header, data)

    def _judge(self, records: list[Record], ledger: Ledger) -> Iterator[Chunk]:
        """Turn the waiting records into deals, and empty the list."""
        for name, count in Counter(record[FORMAT] for record in records).items():
            ledger.found(name, count)
        kept = []
        for record in records:
            game = record.get(col.GAME)
            if game and game not in GAMES_READ:
                ledger.variants[game] += 1
            else:
                kept.append(record)
        if any(record.get(col.GAME) == "stud" for record in kept):
            ledger.note(STUD_NOTE)
        records.clear()
        if kept:
            # A history states its own table size, whatever the user said of deal logs.
            options = replace(self.options, players=None)
            yield read_rows(as_frame(kept), Survey(), options, ledger)


@dataclass(frozen=True)
class _DealLog:
    """One file with a deal on each row. It is surveyed first, and then judged frame by frame."""

    source: Source
    kind: TextLog | ParquetLog
    options: Options

    def frames(self, chunks: Iterable[bytes], line: int = 1) -> Iterator[pl.DataFrame]:
        source = self.source
        if isinstance(self.kind, TextLog):
            lines = blocks(chunks, self.kind.encoding, source.name, line)
            return self.frames_of(self.kind, lines)
        file = source.path if sources.is_loose(source) else sources.whole(chunks, source.name)
        return self.parquet_frames(file, 0, tables.parquet_length(file))

    def frames_of(self, kind: TextLog, lines: Iterable[Block]) -> Iterator[pl.DataFrame]:
        for frame in map(kind.read, lines):
            if kind.header:
                check_one_header(self._named(frame), self.options)
            yield self._deals_only(frame)

    def parquet_frames(self, file: str | bytes, start: int, stop: int) -> Iterator[pl.DataFrame]:
        return map(self._deals_only, tables.read_parquet(file, start, stop))

    def _deals_only(self, frame: pl.DataFrame) -> pl.DataFrame:
        whole = with_whole_columns(frame, self.options)
        return tables.without_totals(whole, self.options.zone_names)

    def _named(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame.with_columns(pl.lit(self.source.name).alias(col.FILE))

    def _again(self) -> Iterator[pl.DataFrame]:
        with closing(Opener()) as opener, noting_failure(self.source, Ledger()):
            yield from self.frames(opener.chunks(self.source))

    def survey(self, frames: Iterator[pl.DataFrame], ledger: Ledger) -> tuple[Survey, pl.DataFrame]:
        """The survey, and the frames that it used up."""
        name = self.source.name
        used: list[pl.DataFrame] = []
        with noting_failure(self.source, ledger):
            for frame in frames:
                used.append(frame)
                if sum(map(len, used)) >= SAMPLE_ROWS:
                    break
        if not any(map(len, used)):
            raise UnreadableError(ledger.unread.get(name, "it has a header and no rows"))
        sample = pl.concat(used, how="diagonal")
        language = language_of(sample, name, self.options, ledger)
        english = in_english(sample.head(SAMPLE_ROWS), language, self.options)
        found = replace(survey(english, name, self.options, ledger), language=language)
        return with_styles(found, sample, self._again, name, ledger), sample

    def read(self, frames: Iterator[pl.DataFrame], ledger: Ledger) -> Iterator[Chunk]:
        found, sample = self.survey(frames, ledger)
        return self.judge(chain([sample], frames), found, ledger)

    def judge(
        self, frames: Iterable[pl.DataFrame], found: Survey, ledger: Ledger
    ) -> Iterator[Chunk]:
        for frame in frames:
            if len(frame):
                ledger.found(self.kind.name, len(frame))
                named = self._named(in_english(frame, found.language, self.options))
                header = self.kind.header if isinstance(self.kind, TextLog) else None
                plain = plain_numbers(named, found.decimal_marks, header, self.options, ledger)
                yield read_rows(plain, found, self.options, ledger)


@dataclass(frozen=True)
class Stretch:
    """Part of a large deal log. In Parquet, `cut` counts rows and not bytes."""

    log: _DealLog
    found: Survey
    cut: Cut
    size: int

    def read(self, ledger: Ledger) -> Iterator[Chunk]:
        source = self.log.source
        with noting_failure(source, ledger):
            if isinstance(self.log.kind, ParquetLog):
                frames = self.log.parquet_frames(source.path, self.cut.start, self.cut.stop)
            else:
                frames = self.log.frames(self._chunks(), self.cut.line)
            yield from self.log.judge(frames, self.found, ledger)

    def _chunks(self) -> Iterator[bytes]:
        with Path(self.log.source.path).open("rb") as file:
            file.seek(self.cut.start)
            for at in range(self.cut.start, self.cut.stop, sources.BLOCK_BYTES):
                yield file.read(min(sources.BLOCK_BYTES, self.cut.stop - at))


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
    if waiting:
        shards.append(Files(tuple(waiting), options))
    return shards


def read_shard(shard: Shard) -> tuple[list[Chunk], Ledger]:
    """All of a shard at once, for a worker to send back."""
    ledger = Ledger()
    return list(shard.read(ledger)), ledger


def _stretches(source: Source, options: Options, ledger: Ledger) -> list[Stretch]:
    """A large file in parts; none if it is not a deal log that can be entered in the middle."""
    with closing(Opener()) as opener, noting_failure(source, Ledger()):
        if not sources.is_loose(source):
            return []
        kind, chunks = open_source(source, opener, options)
        if isinstance(kind, History):
            return []
        sizes = _cut_sizes(source, kind)
        if not sizes:
            return []
        log = _DealLog(source, kind, options)
        found, _ = log.survey(log.frames(chunks), ledger)
        return [Stretch(log, found, cut, size) for cut, size in sizes.items()]
    return []  # Reading it whole will meet the same failure, and note it.


def _cut_sizes(source: Source, kind: TextLog | ParquetLog) -> dict[Cut, int]:
    """Where to cut a deal log, and about how many bytes each part takes."""
    if isinstance(kind, TextLog):
        return {cut: cut.stop - cut.start for cut in cuts(source, kind.encoding, SHARD_BYTES)}
    rows = tables.parquet_length(source.path)
    sizes = {}
    for start in range(0, rows, SHARD_ROWS):
        stop = min(start + SHARD_ROWS, rows)
        sizes[Cut(start, stop, line=start + 1)] = source.size * (stop - start) // rows
    return sizes


def open_source(source: Source, opener: Opener, options: Options) -> tuple[Format, Iterator[bytes]]:
    """What a source is, and its bytes."""
    chunks = opener.chunks(source)
    first = next(chunks, b"")
    return formats.detect(first, source.name, options), chain([first], chunks)


@contextmanager
def noting_failure(source: Source, ledger: Ledger) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        ledger.unread[source.name] = error.message
    except OSError as error:
        ledger.unread[source.name] = why(error)
