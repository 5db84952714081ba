"""A text history cut into hands. No hand is ever given the lines of another."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block
from cardodds.logs.readers.card_languages import with_english_cards
from cardodds.logs.readers.records import FORMAT, RAW, Record, with_cards
from cardodds.logs.readers.site_hands import read_hand
from cardodds.logs.readers.sites import MARKS, SITES, Site

_LONGEST_HAND = 2**20
_LONGEST_HEADER = 4096
_FARTHEST_MARK = 400
_INDENT = re.compile(r"\n[ \t]+")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SEAT = r"\w+ ?\d\d? ?[:-] "
_FIRST_SEAT = re.compile(rf"\n{_SEAT}")
# In any language, a hand starts after a blank line with a number or a time, and then its seats.
_OPENING = re.compile(
    r"\n\n(?!\*{2,3} |-|Total pot)(?=(?:[^\n]+\n){0,2}[^\n]*?(?:\d{6}|\d:\d\d))"
    rf"(?=(?:(?!{_SEAT})[^\n]+\n){{1,8}}{_SEAT})"
)
_SUMMARY = re.compile(r"\n\*\*\*? (?:SUMMARY|Summary)")
_NO_HEADER = "the hand has no header that is known"


class _Header(NamedTuple):
    start: int
    site: Site
    match: re.Match[str]


def detect(head: str) -> bool:
    return bool(_headers(_as_written("\n" + head)))


def read(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    return map(with_cards, skim(blocks, ledger))


def skim(blocks: Iterable[Block], ledger: Ledger) -> Iterator[Record]:
    """As `read`, but a record's cards may be left for `with_cards`."""
    return with_english_cards(_records(blocks), ledger)


def _as_written(text: str) -> str:
    """Undo the indents, colours and dashes that forums, terminals and word processors add."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    return _INDENT.sub("\n", text).replace(" – ", " - ").replace(" — ", " - ")


def _records(blocks: Iterable[Block]) -> Iterator[Record]:
    # Patterns start at the line end before a line, so the text always starts with one.
    text, line = "\n", 1
    for block in blocks:
        text = _as_written(text + block.text)
        headers = _headers(text)
        if headers and len(text) - headers[-1].start <= _LONGEST_HAND:
            end = headers.pop().start  # The last hand may go on in the next block.
        else:
            end = max(len(text) - _LONGEST_HEADER, 1)  # So may a header.
        yield from _hands(text, headers, end, line)
        line += text.count("\n", 1, end)
        text = "\n" + text[end:]
    yield from _hands(text, _headers(text), len(text), line)


def _headers(text: str) -> list[_Header]:
    """Where each hand starts. That may be within a line, if the hand before was cut off."""
    headers = []
    done = 0
    marks = [pattern for hint, pattern in MARKS.items() if hint in text]
    for at in sorted([found.start() for mark in marks for found in mark.finditer(text)]):
        if at < done:
            continue
        earliest = max(done, at - _FARTHEST_MARK)
        start = text.rfind("\n", earliest, at) + 1 or earliest
        for site in SITES:
            if match := site.header.match(text, start, start + _LONGEST_HEADER):
                if ' said, "' not in match["cut"]:
                    headers.append(_Header(match.end("cut"), site, match))
                    done = match.end("id")
                break
    return headers


def _hands(text: str, headers: list[_Header], end: int, line: int) -> Iterator[Record]:
    """The hands of `text` up to `end`. Its first line is number `line`."""
    starts = [*(header.start for header in headers), end]
    lead = "\n" + text[: starts[0]]
    yield from _unknown(lead, _openings(lead, 0), line - 2)
    counted_to = 1
    for (start, site, match), stop in zip(headers, starts[1:], strict=True):
        line += text.count("\n", counted_to, start)
        counted_to = start
        hand = text[start:stop].rstrip()
        dealing = hand.find(site.dealing)
        if others := _other_hands(hand, site, dealing):
            own = hand[: others[0]]
            yield read_hand(own, site, match, line, own.find(site.dealing))
            yield from _unknown(hand, others, line)
        else:
            yield read_hand(hand, site, match, line, dealing)


def _other_hands(text: str, site: Site, dealing: int) -> list[int]:
    """Where further hands start in what follows one header."""
    starts = []
    if "\n\n" in text and (seats := _FIRST_SEAT.search(text)):
        starts = _openings(text, seats.end())
    if dealing < 0:
        return starts
    # With no blank line to go by, cards that are dealt again or after the summary give one away.
    summary = _SUMMARY.search(text, text.find("*") - 1, dealing)
    if not summary and text.find(site.dealing, dealing + 1) < 0:
        return starts
    dealings = [found.start() for found in re.finditer(re.escape(site.dealing), text)]
    if summary:
        dealings.insert(0, summary.start())
    openings = starts.copy()
    for earlier, later in pairwise(dealings):
        if bisect(openings, earlier) == bisect(openings, later):
            gap = text.find("\n\n", earlier, later)
            starts.append(gap + 2 if gap >= 0 else later + 1)
    return sorted(starts)


def _openings(text: str, start: int) -> list[int]:
    return [match.end() for match in _OPENING.finditer(text, start)]


def _unknown(text: str, starts: list[int], line: int) -> Iterator[Record]:
    """A damaged record for each hand at `starts`. The first line of `text` is number `line`."""
    done = 0
    for start, stop in pairwise([*starts, len(text)]):
        line += text.count("\n", done, start)
        done = start
        yield {FORMAT: "unknown", RAW: text[start:stop], col.LINE: line, col.PROBLEM: _NO_HEADER}
