"""Bridge records: PBN and LIN."""

import re
from collections.abc import Iterable, Iterator

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block, one_block
from cardodds.logs.readers.records import FORMAT, IDENTITY, Record
from cardodds.logs.readers.zones import from_suit_by_suit

_SEATS = ("north", "east", "south", "west")
_PBN_TAG = re.compile(
    r'\{[^{}]*\}|^[%;].*|\[[ \t]*(\w+)[ \t]*"([^\n]{0,1000}?)"[ \t]*\]|\[[ \t]*(Deal)[ \t]+"',
    re.MULTILINE | re.IGNORECASE,
)
_PBN_DEAL = re.compile(r"([NESW]):\s*(\S+)\s+(\S+)\s+(\S+)\s+(\S+)", re.IGNORECASE)
_LIN_TAG = re.compile(r"(?<![^|\s])(qx|md|ah)\|([^|]*)", re.IGNORECASE)
_FULL_DECK = {rank + suit for rank in "23456789TJQKA" for suit in "cdhs"}

_Board = tuple[int, str | None, list[str] | str]
"""A line, a board's number, and the hands from North on, or else what is wrong with them."""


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
    for block in blocks:
        text, line, done = block.text, block.line, 0
        for match in _PBN_TAG.finditer(text):
            tag, value = (match[1] or match[3] or "").lower(), match[2]
            # A value of # repeats that of the record before.
            if tag == "board" and value != "#":
                number = value
            elif tag == "deal":
                deal = deal if value == "#" else "cut off" if value is None else value.strip()
                line, done = line + text.count("\n", done, match.start()), match.start()
                yield line, number, _pbn_hands(deal)


def _pbn_hands(deal: str) -> list[str] | str:
    if deal in ("", "?"):
        return [""] * 4
    match = _PBN_DEAL.fullmatch(deal)
    if not match or any(hand != "-" and hand.count(".") != 3 for hand in match.groups()[1:]):
        return "the deal is not four hands of four suits"
    hands = [from_suit_by_suit(hand) for hand in match.groups()[1:]]
    first = "NESW".index(match[1].upper())
    return hands[-first:] + hands[:-first]


def _lin_boards(text: str) -> Iterator[_Board]:
    """A match numbers a board before its deal, and a single table after it."""
    pending: _Board | None = None
    number, line, done = None, 1, 0
    for match in _LIN_TAG.finditer(text):
        tag, digits = match[1].lower(), re.search(r"\d+", match[2])
        if tag == "md":
            if pending:
                yield pending
            line, done = line + text.count("\n", done, match.start()), match.start()
            pending, number = (line, number, _lin_hands(match[2])), None
        elif tag == "qx":
            number = digits[0] if digits else None
        elif pending and digits and not pending[1]:
            pending = (pending[0], digits[0], pending[2])
    if pending:
        yield pending


def _lin_hands(deal: str) -> list[str] | str:
    """After the dealer's digit come South, West, North and East."""
    written = re.sub(r"^\d|[\s-]", "", deal.upper()).replace("10", "T").split(",")
    if any(written[4:]) or any(hand[:1] not in "SHDC" for hand in written):
        return "the deal is not four hands of four suits"
    hands = [
        " ".join(
            rank + suit.lower()
            for suit, ranks in re.findall("([SHDC])([^SHDC]*)", hand)
            for rank in ranks
        )
        for hand in [*written, "", "", ""][:4]
    ]
    return hands[2:] + hands[:2]


def _records(boards: Iterable[_Board], format_name: str, ledger: Ledger) -> Iterator[Record]:
    numbers: dict[str, str | None] = {}
    for line, number, hands in boards:
        record: Record = {
            FORMAT: format_name,
            col.LINE: line,
            col.GAME: "bridge",
            col.ID: number or None,
        }
        if isinstance(hands, str):
            yield record | {col.PROBLEM: hands}
        elif not any(hands):
            yield record
        elif hands.count("") > 1:
            yield record | {col.PROBLEM: "the deal is partial"}
        elif any(len(hand.split()) == 13 and len(set(hand[1::3])) == 1 for hand in hands):
            # Missing boards are stored as whole suits, which chance deals once in 40 billion.
            ledger.found(format_name)
            ledger.placeholders += 1
        else:
            record |= {seat: hand or None for seat, hand in zip(_SEATS, hands, strict=True)}
            # Each deal is recorded once for each table that played it, so its cards name it.
            record[IDENTITY] = identity = _identity(hands)
            if (first := numbers.setdefault(identity, number)) != number and first and number:
                record[col.PROBLEM] = (
                    f"board {number} has the cards of board {first}: taken as miscopied"
                )
            yield record


def _identity(hands: list[str]) -> str:
    rest = _FULL_DECK.difference(*(hand.split() for hand in hands))
    return ",".join("".join(sorted(hand.split() or rest)) for hand in hands)
