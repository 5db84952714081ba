"""Decks and deals given as `land=24, other=36`, and the deck lists of trading-card games."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.errors import GameError, LimitError, OptionError
from cardodds.games.loader import GameText, read_small_file
from cardodds.games.rules import check_name
from cardodds.language.vocabulary import GROUPS, KEYWORDS

# One `name=number`. It ends at a comma or semicolon, or where a space leads on to the next name.
_SIZE_PART = re.compile(r"[^,;\s][^,;]*?[=:]\s*[0-9]+(?=\s+[^\W\d])|[^,;\s][^,;]*")
_SIZE = re.compile(r"\s*([^=:]*?)\s*[=:]\s*([0-9]{1,9})\s*")

# "4 Lightning Bolt" or "4x Lightning Bolt"; then "Lightning Bolt x4" or "Lightning Bolt, 4".
_COUNT_FIRST = re.compile(r"([0-9]{1,9})(?:\s*[x×]\b|×)?[\s,;]+(.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+?)(?:\s[x×]\s?|\s*[,;\t]\s*)([0-9]{1,9})", re.IGNORECASE)
# What exporters add after a name: "(M11) 149", "[Removal]", "*F*", "#tag".
_PRINTING = re.compile(r"\s+(\(\w{2,6}\)|\[|\*\w+\*|#|<|\^).*")
_SET_FIRST = re.compile(r"^\[[\w:]{0,12}\]\s*")
_TAGGED_OUT = re.compile(r"\[(sideboard|maybeboard|commander)\b|\{nodeck\}", re.IGNORECASE)
_TOTAL = re.compile(r"(cards?|total)(_(cards?|total|main|deck))*")
_COPIES_CELL = re.compile(r"([0-9]{1,9})([.,]0)?")  # A spreadsheet may write 4 as 4.0.

_COUNT_COLUMNS = ("count", "quantity", "qty", "copies", "amount")
_NAME_COLUMNS = ("name", "card_name", "card")
_BOARD_COLUMNS = ("board", "section", "sideboard", "sideboarded")
_TITLE_LINES = 10

# "Sideboard", "// Lands (24)", "Creatures: 12".
_HEADING = re.compile(
    r"[/#!\s]*(?P<name>[^\W\d][\w '&/-]*?)\s*:?\s*(?P<size>\([0-9]+\)|[0-9]+)?\s*:?"
)
_LEFT_OUT = re.compile(
    r"side( ?(board|deck))?|maybe ?board|considering|commanders?|companions?|extra( deck)?|tokens?",
    re.IGNORECASE,
)
_MAIN = re.compile(r"deck|main( ?(deck|board))?", re.IGNORECASE)
_TYPES = re.compile(
    r"(creature|land|spell|instant|artifact|enchantment|planeswalker|monster|trap|trainer|other)s?"
    r"|sorcery|sorceries|energy|pok[eé]mon",
    re.IGNORECASE,
)
_COMMENT_MARKS = ("#", "//")

_SMALLEST_MAIN_DECK = 40
_USUAL_DECK = 60
_LARGEST_SIDEBOARD = 15


class _Copies(NamedTuple):
    name: str
    number: int


def read_sizes(source: str | Mapping[str, int], option: str) -> dict[str, int]:
    """`hand=7, draws=3` as a mapping."""
    if isinstance(source, Mapping):
        source = ", ".join(f"{name}={size}" for name, size in source.items())
    if not isinstance(source, str) or not source.strip(" ,;"):
        raise OptionError(f"{option} takes names and numbers, such as hand=7, draws=3")
    sizes: dict[str, int] = {}
    for part in _SIZE_PART.finditer(source):
        match = _SIZE.fullmatch(part[0])
        name, size = (match[1], int(match[2])) if match else ("", 0)
        if name in sizes:
            problem = f"{name} appears twice"
        elif size == 0:
            problem = "write a name, = and a number from 1"
        else:
            spelled = plain_name(name) if " " in name else name
            sizes[check_name(spelled, option)] = size
            continue
        raise OptionError(problem, text=source, start=part.start(), end=part.end(), source=option)
    return sizes


def read_deck(source: str | PathLike[str] | GameText | Mapping[str, int]) -> Deck:
    """A deck from its counts, or from a deck list's path or text."""
    if isinstance(source, GameText):
        return Deck.build(named=read_deck_list(source.text, source.name))
    if isinstance(source, PathLike) or (isinstance(source, str) and "=" not in source):
        return Deck.build(named=read_deck_list(read_small_file(Path(source)), str(source)))
    return Deck.build(named=read_sizes(source, "--deck"))


def plain_name(name: str) -> str:
    """A card's name as a question spells it.

    >>> plain_name("Urza's Saga"), plain_name("Jötun Grunt")
    ('urzas_saga', 'jotun_grunt')
    """
    letters = unicodedata.normalize("NFKD", name)
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    without_apostrophes = re.sub("['’`]", "", unaccented.lower())
    plain = "_".join(re.findall(r"\w+", without_apostrophes))
    if plain[:1].isdigit() or plain in KEYWORDS or plain in GROUPS:
        return f"_{plain}"  # As it is, it would read as a number or a word of the language.
    return plain


def read_deck_list(text: str, source: str) -> dict[str, int]:
    """The main deck of a list of "4 Lightning Bolt" lines."""
    if len(text) > limits.GAME_FILE_BYTES:
        raise LimitError(f"over the limit of {limits.GAME_FILE_BYTES:,} bytes", source=source)
    text = text.lstrip("\ufeff")
    records = _xml_records(text, source) or _table_records(text.splitlines(), source)
    return _read_records(records, source) if records else _read_lines(text, source)


def _xml_records(text: str, source: str) -> list[dict[str, str]]:
    """The cards of Magic Online's .dek file."""
    if not re.match(r"\s*<(\?xml|Deck)", text):
        return []
    from xml.etree import ElementTree

    try:
        cards = ElementTree.fromstring(text.lstrip()).iter("Cards")
    except (ElementTree.ParseError, ValueError) as error:
        raise GameError(f"this is not valid XML: {error}", source=source) from None
    return [{plain_name(key): value for key, value in card.items()} for card in cards]


def _table_records(lines: list[str], source: str) -> list[dict[str, str]]:
    """The rows below a header that has a column of names and one of counts."""
    for at, line in enumerate(lines[:_TITLE_LINES]):
        separator = max(",;\t|", key=line.count)
        header = [plain_name(cell) for cell in line.split(separator)]
        if set(header) & set(_COUNT_COLUMNS) and set(header) & set(_NAME_COLUMNS):
            below = (f"{row}\n" for row in lines[at + 1 :] if not row.startswith("```"))
            try:
                rows = list(csv.reader(below, delimiter=separator, skipinitialspace=True))
            except csv.Error as error:
                raise GameError(f"this table cannot be read: {error}", source=source) from None
            return [dict(zip(header, row, strict=False)) for row in rows if "".join(row).strip()]
    return []


def _read_records(records: list[dict[str, str]], source: str) -> dict[str, int]:
    deck: Counter[str] = Counter()
    for record in records:
        count = _cell(record, _COUNT_COLUMNS)
        name = plain_name(_cell(record, _NAME_COLUMNS))
        board = _cell(record, _BOARD_COLUMNS)
        repeats_header = plain_name(count) in _COUNT_COLUMNS
        if repeats_header or _TOTAL.fullmatch(name):
            continue
        copies = _COPIES_CELL.fullmatch(count)
        if not copies or not name:
            row = ", ".join(record.values())[:60]
            raise GameError(f'"{row}" needs a name and a number of copies', source=source)
        # The column either names the card's board, or says whether it is in the sideboard.
        is_left_out = _LEFT_OUT.fullmatch(board) or board.lower() in ("true", "yes")
        if not is_left_out:
            deck[name] += int(copies[1])
    return _main_deck([deck], has_headings=True, source=source)


def _cell(record: dict[str, str], columns: tuple[str, ...]) -> str:
    """The record's value in the first of these columns that it has."""
    return next((record[column].strip() for column in columns if column in record), "")


def _read_lines(text: str, source: str) -> dict[str, int]:
    blocks: list[Counter[str]] = [Counter()]  # The cards that are kept, split at blank lines.
    aside: Counter[str] | None = None  # Under a heading such as Sideboard, the cards left out.
    has_headings = False
    for number, raw in enumerate(text.splitlines(), 1):
        line = _tidied(raw)
        heading = _HEADING.fullmatch(line)
        if not line:
            # A commander listed first ends at a blank line; a sideboard runs to the end.
            if aside and not any(blocks):
                aside = None
            blocks.append(Counter())
        elif line.upper().startswith("SB:") or _TAGGED_OUT.search(line):
            has_headings = True
        elif heading and _MAIN.fullmatch(heading["name"]):
            aside = None
        elif heading and _LEFT_OUT.fullmatch(heading["name"]):
            aside = Counter()
            has_headings = True
        elif line.startswith(_COMMENT_MARKS):
            continue
        elif card := _card_line(line):
            if not _TOTAL.fullmatch(card.name):
                pile = blocks[-1] if aside is None else aside
                pile[card.name] += card.number
        elif not any(blocks):
            continue  # A title, above the first card.
        elif heading and (heading["size"] or line.endswith(":") or _TYPES.fullmatch(line)):
            has_headings = True
        else:
            raise GameError(
                f'"{line[:60]}" has no number of copies',
                hint='Write a card as "4 Lightning Bolt", and start a comment with #.',
                source=f"{source}, line {number}",
            )
    return _main_deck([block for block in blocks if block], has_headings, source)


def _tidied(line: str) -> str:
    """A line without the quotes, tabs and empty cells that a spreadsheet adds."""
    line = line.replace('"', "").replace("\t", ", ")
    return " ".join(line.split()).strip(" ,;")


def _card_line(line: str) -> _Copies | None:
    if match := _COUNT_FIRST.fullmatch(line):
        count, name = match.groups()
    elif match := _COUNT_LAST.fullmatch(line):
        name, count = match.groups()
    else:
        return None
    name = _SET_FIRST.sub("", name)
    name = plain_name(_PRINTING.sub("", name))
    return _Copies(name, int(count)) if name else None


def _main_deck(blocks: list[Counter[str]], has_headings: bool, source: str) -> dict[str, int]:
    """With no headings, exporters put the sideboard and a commander after blank lines."""
    if len(blocks) in (2, 3) and not has_headings:
        main, *rest = (block.total() for block in blocks)
        is_one_deck = main + sum(rest) == _USUAL_DECK
        if main >= _SMALLEST_MAIN_DECK and max(rest) <= _LARGEST_SIDEBOARD and not is_one_deck:
            blocks = blocks[:1]
    deck = sum(blocks, Counter[str]())
    if not deck:
        hint = 'A deck list has lines such as "4 Lightning Bolt".'
        raise GameError("there are no cards in the list", hint=hint, source=source)
    return dict(deck)
