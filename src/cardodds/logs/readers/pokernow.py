"""PokerNow's CSV logs: an entry a row, the newest first."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block, one_block
from cardodds.logs.readers.delimited import Header, find_header, read_block
from cardodds.logs.readers.records import FORMAT, RAW, Record, board_cards, poker_game, seat_cards
from cardodds.logs.readers.sources import UnreadableError

_START = re.compile(r"-- starting hand #(\d+)([^\"]*)")
_OWN_ID = re.compile(r"\(id: (\w+)\)")
_STACK = re.compile(r'#\d+ "(.{1,200}?)" \(')
_STREET = re.compile(r"(?i)(flop|turn|river)(?: \([\w ]+\))?:[^\[]*\[([^\]]*)\]")
_SHOWS = re.compile(r'"(.{1,200})" shows a (.*)\.$')
_NAMELESS = ""


def _header(text: str) -> Header | None:
    return find_header(text, ("at", "order"), ("entry",))


def detect(head: str) -> bool:
    return " hand #" in head and "entry" in head.lower() and _header(head) is not None


def read(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    block = one_block(blocks, name)
    if (header := _header(block.text)) is None:
        raise UnreadableError("it has no column called entry")
    rows = read_block(block, header).to_dicts()[::-1]
    if all((row.get("order") or "").isdecimal() and len(row["order"]) < 30 for row in rows):
        rows.sort(key=lambda row: int(row["order"]))
    entries = [(row["entry"] or "").removeprefix("'") for row in rows]
    starts = {at: match for at, entry in enumerate(entries) if (match := _START.match(entry))}
    for start, end in pairwise([*starts, len(rows)]):
        number, title = starts[start].groups()
        own_id = _OWN_ID.search(title)
        record: Record = {
            FORMAT: "pokernow",
            RAW: "\n".join(entries[start:end]),
            col.LINE: rows[start][col.LINE],
            col.GAME: poker_game(title) or "holdem",
            col.ID: number,
            col.TIME: rows[start].get("at"),
            col.OCCASION: own_id[1] if own_id else rows[start].get("at"),
        }
        _read_hand(record, entries[start:end])
        yield record


def _read_hand(record: Record, entries: list[str]) -> None:
    names: list[str] = []
    own, streets = None, []
    shown: dict[str, str] = {}
    for entry in entries:
        if entry.startswith("Player stacks:"):
            if names:
                break  # The next hand, whose first entry is missing.
            names = _STACK.findall(entry)
        elif entry.startswith("Your hand is "):
            own = entry.removeprefix("Your hand is ")
        elif match := _STREET.match(entry):
            streets.append((match[1], match[2]))
        elif match := _SHOWS.match(entry):
            shown[match[1]] = match[2]
    # The log never names its owner: it is whoever showed those cards, or one who did not show.
    held = set((own or "").split(", "))
    matching = (name for name, cards in shown.items() if held & set(cards.split(", ")))
    unshown = (name for name in names if name not in shown)
    hero = next(chain(matching, unshown), _NAMELESS)
    seat_cards(record, names, hero, {hero: own} if own else {}, shown)
    record[col.PLAYERS] = str(max(2, int(record[col.PLAYERS])))
    board_cards(record, streets)
