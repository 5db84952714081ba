"""Logs in, balanced hands out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from cardodds.files import StrPath
from cardodds.logs.betting import ipoker, ohh, phh, pokernow, sites
from cardodds.logs.betting.hand import Hand
from cardodds.logs.betting.money import MoneyError
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers import pokernow as pokernow_cards
from cardodds.logs.readers import site_files
from cardodds.logs.readers.blocks import blocks
from cardodds.logs.readers.formats import History
from cardodds.logs.readers.options import Options
from cardodds.logs.readers.records import FORMAT, IDENTITY, RAW, Record
from cardodds.logs.readers.sources import Opener, Source, UnreadableError, find_sources
from cardodds.logs.shards import noting_failure, open_source
from cardodds.workers.pool import Progress

_Reader = Callable[[Record], Hand]
_STRUCTURED: dict[str, _Reader] = {
    "ipoker": ipoker.read_hand,
    "ohh": ohh.read_hand,
    "phh": phh.read_hand,
}
# What JSON or TOML of the wrong shape raises.
_MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)
_HANDS_BETWEEN_REPORTS = 1_000


class Logged(NamedTuple):
    """A hand and where it stands. `key` is the same for its copies."""

    hand: Hand
    key: object
    id: str
    time: str | None
    file: str
    line: int


def read_hands(
    paths: Iterable[StrPath], ledger: Ledger, progress: Progress | None = None
) -> Iterator[Logged]:
    """Every poker hand that balances, copies too, in the order of the files."""
    sources = list(find_sources(paths, ledger.unread))
    done, total = 0, sum(source.size for source in sources)
    options = Options()
    with closing(Opener()) as opener:
        for source in sources:
            with noting_failure(source, ledger):
                for count, logged in enumerate(_in_file(source, opener, options, ledger)):
                    if progress and count % _HANDS_BETWEEN_REPORTS == 0:
                        progress("reading", done / total if done else None)
                    yield logged
            done += source.size


def _in_file(source: Source, opener: Opener, options: Options, ledger: Ledger) -> Iterator[Logged]:
    kind, chunks = open_source(source, opener, options)
    if not isinstance(kind, History):
        raise UnreadableError("it is a deal log, which has no betting")
    lines = blocks(chunks, kind.encoding, source.name)
    records: Iterable[Record]
    if kind.read is site_files.read:
        records = site_files.skim(lines, ledger)  # The cards matter in few hands.
    else:
        records = kind.read(lines, source.name, ledger)
    read_text: _Reader = partial(sites.read_hand, ledger=ledger)
    if kind.read is pokernow_cards.read:
        records = list(records)
        read_text = partial(pokernow.read_hand, hero=pokernow.owner(records))
    for record in records:
        if RAW not in record:
            raise UnreadableError("it is not a poker hand history")
        ledger.found(record[FORMAT])
        line = record[col.LINE]
        try:
            hand = _read(record, read_text)
        except MoneyError as error:
            ledger.skip(source.name, line, str(error))
        else:
            number = record.get(col.ID) or ""
            yield Logged(hand, _key(record), number, record.get(col.TIME), source.name, line)


def _read(record: Record, read_text: _Reader) -> Hand:
    if not record.get(col.GAME):
        raise MoneyError(record.get(col.PROBLEM, "the hand names no game"))
    if record[FORMAT] not in _STRUCTURED:
        return read_text(record)
    try:
        return _STRUCTURED[record[FORMAT]](record)
    except _MISSHAPEN:
        raise MoneyError("the betting is not laid out as the format says") from None


def _key(record: Record) -> object:
    if identity := record.get(IDENTITY):
        return identity
    if occasion := record.get(col.OCCASION):
        return record[col.ID], occasion
    return hash("".join(record[RAW].split()))
