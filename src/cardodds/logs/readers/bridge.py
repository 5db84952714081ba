"""Bridge records: PBN and LIN."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block, one_block
from cardodds.logs.readers.records import FORMAT, IDENTITY, Record
from cardodds.logs.readers.zones import from_suit_by_suit

_SEATS = ("north", "east", "south", "west")
_PBN_TAG = re.compile(
    r"\{[^{}]*\}|^%.*|;.*"  # Comments, matched so that tags inside them are passed over.
    r'|\[[ \t]*(?P<tag>\w+)[ \t]*"(?P<value>[^\n]{0,1000}?)"[ \t]*\]'
    r"|(?P<blank>^[ \t]*\n)"
    r'|(?P<cut_off>\[[ \t]*Deal[ \t]+")',
    re.MULTILINE | re.IGNORECASE,
)
_PBN_DEAL = re.compile(r"([NESW]):\s*(\S+)\s+(\S+)\s+(\S+)\s+(\S+)", re.IGNORECASE)
_LIN_TAG = re.compile(r"(?<![^|\s])(qx|md|ah)\|([^|]*)", re.IGNORECASE)
_FULL_DECK = {rank + suit for rank in "23456789TJQKA" for suit in "cdhs"}

_NOT_FOUR_HANDS = "the deal is not four hands of four suits"


class _Tag(NamedTuple):
    line: int
    value: str


@dataclass
class _Board:
    """`hands` go from North on, and are None if they could not be read."""

    line: int
    number: str | None
    hands: list[str] | None


def detect_pbn(head: str) -> bool:
    return bool(re.search(r'(?im)\[\s*Deal\s+"|^% PBN', head))


def detect_lin(head: str) -> bool:
    return bool(re.search(r"(?i)(?<![^|\s])md\|\d?[SHDC,]", head))


def read_pbn(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    return _records(_pbn_boards(blocks), "pbn", ledger)


def read_lin(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    return _records(_lin_boards(one_block(blocks, name).text), "lin", ledger)


def _pbn_boards(blocks: Iterable[Block]) -> Iterator[_Board]:
    number, deal = None, ""
    for tags in _pbn_records(blocks):
        # A value of # stands for the value in the record before.
        if "board" in tags and tags["board"].value != "#":
            number = tags["board"].value
        if "deal" in tags:
            if tags["deal"].value != "#":
                deal = tags["deal"].value.strip()
            yield _Board(tags["deal"].line, number, _pbn_hands(deal))


def _pbn_records(blocks: Iterable[Block]) -> Iterator[dict[str, _Tag]]:
    """Each record's Board and Deal tags, which may come in either order."""
    tags: dict[str, _Tag] = {}
    for name, tag in _pbn_tags(blocks):
        # A blank line ends a record, and where that is left out, a tag that comes again does.
        if name in tags or (not name and "deal" in tags):
            yield tags
            tags = {}
        if name:
            tags[name] = tag
    yield tags


def _pbn_tags(blocks: Iterable[Block]) -> Iterator[tuple[str, _Tag]]:
    """The Board and Deal tags by name, and the blank lines with no name."""
    for block in blocks:
        text, line, done = block.text, block.line, 0
        for match in _PBN_TAG.finditer(text):
            name = "deal" if match["cut_off"] else (match["tag"] or "").lower()
            if name in ("board", "deal") or match["blank"]:
                line += text.count("\n", done, match.start())
                done = match.start()
                yield name, _Tag(line, "cut off" if match["cut_off"] else match["value"] or "")


def _pbn_hands(deal: str) -> list[str] | None:
    if deal in ("", "?"):
        return [""] * 4
    match = _PBN_DEAL.fullmatch(deal)
    if not match or any(hand != "-" and hand.count(".") != 3 for hand in match.groups()[1:]):
        return None
    hands = list(map(_pbn_hand, match.groups()[1:]))
    first = "NESW".index(match[1].upper())
    return hands[-first:] + hands[:-first]


def _pbn_hand(hand: str) -> str:
    """Spades come first, unless each suit starts with its letter.

    >>> _pbn_hand("A.K..2"), _pbn_hand("SA.HK.D.C2")
    ('As Kh 2c', 'As Kh 2c')
    """
    if hand[0].upper() in "SHDC":
        return _lin_hand(re.sub("[-.:]", "", hand.upper().replace("10", "T")))
    return from_suit_by_suit(hand)


def _lin_boards(text: str) -> Iterator[_Board]:
    """A match numbers a board before its deal, and a single table after it."""
    pending: _Board | None = None
    number, line, done = None, 1, 0
    for match in _LIN_TAG.finditer(text):
        tag, digits = match[1].lower(), re.search(r"\d+", match[2])
        if tag == "md":
            if pending:
                yield pending
            line += text.count("\n", done, match.start())
            done = match.start()
            pending = _Board(line, number, _lin_hands(match[2]))
            number = None
        elif tag == "qx":
            number = digits[0] if digits else None
        elif pending and digits and not pending.number:
            pending.number = digits[0]
    if pending:
        yield pending


def _lin_hands(deal: str) -> list[str] | None:
    """After the dealer's digit come South, West, North and East."""
    written = re.sub(r"^\d|[\s-]", "", deal.upper()).replace("10", "T").split(",")
    if any(written[4:]) or any(hand[:1] not in "SHDC" for hand in written):
        return None
    south, west, north, east = map(_lin_hand, [*written, "", "", ""][:4])
    return [north, east, south, west]


def _lin_hand(hand: str) -> str:
    """Each suit's letter is followed by its ranks.

    >>> _lin_hand("SAKHD2C")
    'As Ks 2d'
    """
    suits = re.findall("([SHDC])([^SHDC]*)", hand)
    return " ".join(rank + suit.lower() for suit, ranks in suits for rank in ranks)


def _records(boards: Iterable[_Board], format_name: str, ledger: Ledger) -> Iterator[Record]:
    numbers: dict[str, str | None] = {}
    for board in boards:
        number, hands = board.number, board.hands
        record: Record = {
            FORMAT: format_name,
            col.LINE: board.line,
            col.GAME: "bridge",
            col.ID: number or None,
        }
        if hands is None:
            yield record | {col.PROBLEM: _NOT_FOUR_HANDS}
        elif not any(hands):
            yield record
        elif hands.count("") > 1:
            yield record | {col.PROBLEM: "the deal is partial"}
        elif any(map(_is_whole_suit, hands)):
            # Missing boards are stored as whole suits, which chance deals once in 40 billion.
            ledger.found(format_name)
            ledger.placeholders += 1
        else:
            record |= {seat: hand or None for seat, hand in zip(_SEATS, hands, strict=True)}
            # Each deal is recorded once for each table that played it, so its cards name it.
            record[IDENTITY] = identity = _identity(hands)
            first = numbers.setdefault(identity, number)
            if first and number and first != number:
                record[col.PROBLEM] = (
                    f"board {number} has the cards of board {first}: taken as miscopied"
                )
            yield record


def _is_whole_suit(hand: str) -> bool:
    cards = hand.split()
    return len(cards) == 13 and len({card[-1] for card in cards}) == 1


def _identity(hands: list[str]) -> str:
    """The same text for one deal, in any order of cards and with or without its fourth hand."""
    rest = _FULL_DECK.difference(*(hand.split() for hand in hands))
    return ",".join("".join(sorted(hand.split() or rest)) for hand in hands)
