"""The text histories of PokerStars, GGPoker, Ignition, Winamax, 888, PartyPoker and Winning.

They differ in their headers and little else. Each pattern for a line starts at the line end
before it, which is quick to search for and keeps out whatever players type in the chat.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block
from cardodds.logs.readers.records import (
    FORMAT,
    IDENTITY,
    Record,
    board_cards,
    poker_game,
    seat_cards,
)

_LONGEST_HAND = 2**20
_LONGEST_HEADER = 4096
_DATE = r"\d{4}[-/]\d\d?[-/]\d\d? \d\d?:\d\d(?::\d\d)?(?: [A-Z]{2,5}\b)?"
_TIME = rf"(?P<time>{_DATE}(?: \[{_DATE})?)"
# The game is all that comes before the time, dashes and all. With no time, it is the `title`.
_TITLE = rf"(?P<game>(?:[^\n-]{{0,300}}+-){{0,9}}?) {_TIME}|(?P<title>[^\n]{{0,300}})"
_QUOTED_TABLE = r"(?:[^\n]*\nTable:? '(?P<table>[^\n]{0,200})' )?"

_SEAT = re.compile(r"\nSeat (\d+): ([^\n]{1,80}) \( ?[^\w\n]{0,3}\d[^()\n]*\)([^\n]*)")
_SEAT_START = re.compile(r"\nSeat \d+:")
_NOT_DEALT_IN = ("out of hand", "will be allowed", "waits for")
_ABSENT = ("sitting out", *_NOT_DEALT_IN)
_DEALT_TO_START = re.compile(r"\nDealt to [^\n\[]*\[(?! *\])")
_DEALT_TO = re.compile(r"\nDealt to ([^\n]{1,80}) \[ *+([^\[\]\n]*[^\[\]\n ]) *\](?! *\[)")
_SPOT = re.compile(r"\n([^\n:]{1,80}?) *: Card dealt to a spot \[([^\]\n]*)\]")
_ONE_CARD = re.compile(r"\nPlayer ([^\n]{1,80}) received card: \[([^\]\n]*)\]")
_STARRED = re.compile(r"\n\*\*\* (?:[A-Z]+ )?(FLOP|TURN|RIVER)(?: \d)? \*\*\*([^\n]*)")
_DEALING = re.compile(r"\n\*\* Dealing (?:\w+ )?((?i:flop|turn|river)) \*\*([^\n]*)")
_BOARD = re.compile(r"\nBoard:? \[([^\]\n]*)\]")
_SHOWS = re.compile(
    r"\[(?:(?<=shows \[)|(?<=showed \[)|(?<=show \[)|(?<=mucks \[)|(?<=mucked \[))([^\]\n]*)\]"
)
_OLD_SHOWS = re.compile(r"\n\*?Player ([^\n]{1,80}) shows: [^\[\n]*\[([^\]\n]*)\]")
_TOURNAMENT = re.compile(r"Tournament #(\d+)")
_INDENT = re.compile(r"\n[ \t]+")
# Russian ranks, and the same bytes of cp1251 as cp1252 reads them.
_RUSSIAN = str.maketrans("ВДКТÂÄÊÒ", "JQKAJQKA")


@dataclass(frozen=True)
class Site:
    """`mark` is text that every header has, and `dealing` text that comes once in each hand."""

    name: str
    mark: str
    header: re.Pattern[str]
    dealing: str = "\n*** HOLE CARDS"
    street: re.Pattern[str] = _STARRED


def _starred(name: str, mark: str, start: str, table: str = _QUOTED_TABLE) -> Site:
    """A site that writes `*** FLOP ***`, as PokerStars does."""
    return Site(name, mark, re.compile(rf"{start}(?:{_TITLE}){table}"))


def _dealing(name: str, mark: str, start: str) -> Site:
    """A site that writes `** Dealing flop **`, as 888 does."""
    header = (
        rf"{start}Hand History [fF]or Game (?P<id>\w+)[^\n]*"
        r"(?:\n+(?P<game>[^\n]{0,300}) - +(?:\*\*\* )?(?P<time>[^\n]*))?"
        r"(?:\n+(?:Table )?(?P<table>[^\n]{0,200}?) \((?:Real|Play|Practice))?"
    )
    return Site(name, mark, re.compile(header), "\n** Dealing down", _DEALING)


_IGNITION_TABLE = re.compile(r"(?:TBL|ID)#(\w+)")
SITES = (
    _starred(
        "pokerstars", "PokerStars ", r"PokerStars (?:[A-Za-z]+ ){0,3}(?:Hand|Game) #(?P<id>\d+):"
    ),
    _starred("ggpoker", "Poker Hand #", r"Poker Hand #(?P<id>[A-Za-z]*\d+):"),
    *(
        _starred("ignition", mark, rf"{brand} Hand #(?P<id>\w+):?", "(?P<table>)")
        for brand, mark in (
            ("Ignition", "Ignition Hand #"),
            ("Bovada", "Bovada Hand #"),
            (r"Bodog[. a-zA-Z]{0,8}", "Bodog"),
        )
    ),
    Site(
        "winamax",
        "Winamax Poker - ",
        re.compile(
            rf"Winamax Poker - [^\n]{{0,300}}?HandId: #(?P<id>[-\d]+)(?:{_TITLE}){_QUOTED_TABLE}"
        ),
        "\n*** PRE-FLOP",
    ),
    _dealing("888", "Hand History ", r"\*\*\*\*\* [\w.]+ (?:[\w.]+ ){0,3}"),
    _dealing("partypoker", "Hand History ", r"\*\*\*\*\* "),
    _starred(
        "winning",
        "Hand #",
        r"Hand #(?:(?<=\nHand #)|(?<=\nGame Hand #))(?P<id>\d+) -",
        r"(?:[^\n]*\n(?P<table>[^\n]{0,200}?) \d+-max)?",
    ),
    Site(
        "winning",
        "Game started at: ",
        re.compile(
            r"Game started at: (?P<time>[^\n]*)\n+Game ID: (?P<id>\d+) \S* ?"
            r"(?P<table>[^\n]{0,200}) (?P<game>\([^()\n]*\))"
        ),
        "\n------ Summary",
    ),
)
_MARKS = {site.mark for site in SITES}


def detect(head: str) -> bool:
    return bool(_headers(_INDENT.sub("\n", "\n" + head)))


class _Header(NamedTuple):
    start: int
    site: Site
    match: re.Match[str]


def _headers(text: str) -> list[_Header]:
    """Where each hand starts. That may be within a line, if the hand before was cut off."""
    marks = {mark for mark in _MARKS if mark in text}
    found = [
        _Header(match.start(), site, match)
        for site in SITES
        if site.mark in marks
        for match in site.header.finditer(text)
        if not _is_chat(text, match.start())
    ]
    return sorted(found, key=lambda header: header.start)


def _is_chat(text: str, at: int) -> bool:
    return text[at - 1] != "\n" and ' said, "' in text[text.rfind("\n", 0, at) : at]


def read(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    # Patterns start at the line end before a line, so the text always starts with one.
    text, line = "\n", 1
    for block in blocks:
        text = _INDENT.sub("\n", text + block.text)
        headers = _headers(text)
        if headers and len(text) - headers[-1].start <= _LONGEST_HAND:
            end = headers.pop().start  # The last hand may go on in the next block.
        else:
            end = max(len(text) - _LONGEST_HEADER, 1)  # So may a header.
        yield from _hands(text, headers, end, line)
        line += text.count("\n", 1, end)
        text = "\n" + text[end:]
    yield from _hands(text, _headers(text), len(text), line)


def _hands(text: str, headers: list[_Header], end: int, line: int) -> Iterator[Record]:
    """The hands of `text` up to `end`. Its first line is number `line`."""
    counted_to = 1
    spans = pairwise([*(header.start for header in headers), end])
    for header, (start, stop) in zip(headers, spans, strict=True):
        line += text.count("\n", counted_to, start)
        counted_to = start
        yield from _records(text[start:stop], header.site, header.match, line)


def _records(hand: str, site: Site, header: re.Match[str], line: int) -> Iterator[Record]:
    """One hand, and then a damaged record for each further hand that has lost its header."""
    dealing = hand.find(site.dealing)
    again = hand.find(site.dealing, dealing + 1) if dealing >= 0 else -1
    if again < 0:
        yield _record(hand, site, header, line, dealing)
        return
    gap = hand.find("\n\n", dealing, again)
    end = gap if gap >= 0 else again
    yield _record(hand[:end], site, header, line, dealing)
    done = 0
    while again >= 0:
        line += hand.count("\n", done, again + 1)
        yield {FORMAT: site.name, col.LINE: line, col.PROBLEM: "the hand has no header"}
        done, again = again + 1, hand.find(site.dealing, again + 1)


def _record(hand: str, site: Site, header: re.Match[str], line: int, dealing: int) -> Record:
    number, title, table, time = header.group("id", "game", "table", "time")
    title = title or header.groupdict().get("title") or ""
    if time and "[" in time:
        # PokerStars may give the player's own zone first. The one in brackets, ET, is always known.
        time = time.partition("[")[2]
    if site.name == "ignition" and (match := _IGNITION_TABLE.search(title)):
        table = match[1]
    tournament = _TOURNAMENT.search(title)
    if tournament and table and tournament[1] not in table:
        table = f"{tournament[1]} {table}"
    record: Record = {
        FORMAT: site.name,
        col.LINE: line,
        col.GAME: poker_game(title),
        col.ID: number,
        col.TABLE: table or None,
        col.TIME: time,
        IDENTITY: f"{site.name} {number}",
    }
    if not record[col.GAME]:
        record[col.PROBLEM] = "the header names no game that is known"
        return record
    if site.street is _DEALING and not hand.isascii():
        hand = hand.translate(_RUSSIAN)
    if site.name == "ignition":
        _read_open_seats(record, hand)
    else:
        _read_seats(record, hand, hand[:dealing], bool(tournament))
    _read_board(record, hand, site)
    return record


def _read_open_seats(record: Record, hand: str) -> None:
    logged = dict(_SPOT.findall(hand))
    if len(logged) < hand.count(": Card dealt to a spot"):
        record[col.PROBLEM] = "a line of dealt cards is damaged or repeated"
    hero = next((name for name in logged if "[ME]" in name), None)
    seat_cards(record, [], hero, logged, shown={})


def _read_seats(record: Record, hand: str, top: str, tournament: bool) -> None:
    """`top` is the part of the hand that lists the seats."""
    dealt = dict(_DEALT_TO.findall(hand))
    shows = list(_SHOWS.finditer(hand, len(top)))
    if len(dealt) == 1 and not shows and not _mentions(top, _ABSENT):
        # Most hands are like this, and need the seats only counted.
        seat_cards(record, [], next(iter(dealt)), dealt, {})
        players = len(_SEAT_START.findall(top))
    else:
        seats = _seats(top, tournament)
        dealt = dealt or _one_by_one(hand)
        shown = _shown(hand, shows, seats)
        if not dealt and _DEALT_TO_START.search(hand):
            record[col.PROBLEM] = "the line with the hero's cards is damaged or cut off"
        hero = next(iter(dealt)) if len(dealt) == 1 else "Hero"
        if 1 < len(dealt) < len(seats):
            # Some hands are given and some are not, so the others were shown by choice.
            shown |= dealt
            dealt = {hero: dealt[hero]} if hero in dealt else {}
        seat_cards(record, list(seats.values()), hero, dealt, shown)
        players = int(record[col.PLAYERS])
    # A hand may have lost its list of seats, but it was not dealt to one player.
    record[col.PLAYERS] = str(max(2, players))


def _seats(top: str, tournament: bool) -> dict[str, str]:
    """The players who were dealt in, by seat. In a tournament that includes those sitting out."""
    absent = _NOT_DEALT_IN if tournament else _ABSENT
    return {
        seat: name
        for seat, name, rest in _SEAT.findall(top)
        if not rest or not _mentions(rest, absent)
    }


def _mentions(text: str, phrases: tuple[str, ...]) -> bool:
    return any(map(text.__contains__, phrases))  # Quicker than a generator, and run for each hand.


def _one_by_one(hand: str) -> dict[str, str]:
    dealt: dict[str, str] = {}
    for name, card in _ONE_CARD.findall(hand):
        dealt[name] = f"{dealt.get(name, '')} {card}".lstrip()
    return dealt


def _shown(hand: str, shows: list[re.Match[str]], seats: dict[str, str]) -> dict[str, str]:
    shown = dict(_OLD_SHOWS.findall(hand)) if hand.startswith("Game started") else {}
    for match in shows:
        at = match.start()
        # The line up to its verb: `Ann:`, `Ann doesn't` or `Seat 3: Ann (button)`.
        who = hand[hand.rfind("\n", 0, at) + 1 : hand.rfind(" ", 0, at - 1)]
        if who.startswith("Seat "):
            who = seats.get(who.removeprefix("Seat ").partition(":")[0], who)
        elif who not in seats.values():
            who = who.removesuffix(":").removesuffix(" doesn't")
        shown[who] = match[1].strip()
    return shown


def _read_board(record: Record, hand: str, site: Site) -> None:
    streets = []
    for street, rest in site.street.findall(hand):
        before, _, last = rest.rpartition("[")
        cards, closed, _ = last.partition("]")
        # A line that was cut off ends in the middle of a street, or after the streets before it.
        is_flop = street.lower() == "flop"
        follows_the_board = "[" in before
        shorter_than_a_flop = len(cards) < len("2c 3d 4h")
        if closed and (is_flop or follows_the_board or shorter_than_a_flop):
            streets.append((street, cards.strip()))
    if streets:
        board_cards(record, streets)
    elif (board := _BOARD.search(hand)) and board[1].strip():
        record["board"] = " ".join(board[1].split())
