"""Deck lists with named fields: CSV, and the XML of Magic Online, Cockatrice and OCTGN."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from cardodds.errors import GameError
from cardodds.games.decklist.names import plain_name
from cardodds.games.decklist.sections import MAIN, SIDEBOARD, DeckList, is_total, section_called

Record = dict[str, str]

# Of each, the first that a record has is used.
_COUNT_COLUMNS = ("count", "quantity", "qty", "copies", "amount", "anzahl", "quantite", "cantidad")
_NAME_COLUMNS = (
    "name",
    "card_name",
    "cardname",
    "card",
    "karte",
    "nom",
    "carte",
    "nombre",
    "carta",
)
_SECTION_COLUMNS = ("board", "section", "zone", "category", "categories")
# Columns that say yes or no to a section.
_FLAG_COLUMNS = {"sideboard": SIDEBOARD, "sideboarded": SIDEBOARD, "commander": "commander"}
_YES = ("true", "yes", "y", "1", "x", "wahr", "vrai")
_TITLE_LINES = 10

# A spreadsheet may write 4 as 4.0 or 4E+00.
_COPIES = re.compile(r"[0-9]{1,9}([.,][0-9]{1,2}|[.,][0-9]{4,20})?([eE][-+]?0?[0-9])?")
_NO_NAME = re.compile(r"(?i)[(\[].*[)\]]|[-#\s]*|units?|text|string|n/?a")


def read_records(text: str, source: str) -> DeckList | None:
    """None if the text is neither XML nor a table with a header."""
    is_xml = re.match(r"(?i)\s*<(\?xml|deck|cockatrice)", text)
    records = list(_xml_records(text, source)) if is_xml else _table_records(text, source)
    if not records and not is_xml:
        return None
    deck = DeckList()
    for record in records:
        count = _cell(record, _COUNT_COLUMNS)
        written = _cell(record, _NAME_COLUMNS)
        name = plain_name(written)
        repeats_header = plain_name(count) in _COUNT_COLUMNS
        copies = read_copies(count)
        labels = [name] if name else map(plain_name, record.values())
        if repeats_header or any(is_total(label, copies) for label in labels):
            continue
        if copies is None or not name:
            row = ", ".join(record.values())[:60]
            raise GameError(f'"{row}" needs a name and a number of copies', source=source)
        section = _section(record)
        if section == MAIN:
            deck.note_spelling(written, source)
        deck.add(section, name, copies)
    return deck


def read_copies(cell: str) -> int | None:
    """The whole number in a cell, however a spreadsheet wrote it."""
    text = unicodedata.normalize("NFKC", cell).strip("xX×' ")
    if not _COPIES.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def _section(record: Record) -> str:
    for column, section in _FLAG_COLUMNS.items():
        if record.get(column, "").strip().lower() in _YES:
            return section
    for column in (*_SECTION_COLUMNS, *_FLAG_COLUMNS):
        if named := section_called(record.get(column, "")):
            return named
    return MAIN


def _cell(record: Record, columns: tuple[str, ...]) -> str:
    """The record's value in the first of these columns that it has."""
    return next((record[column].strip() for column in columns if column in record), "")


def _xml_records(text: str, source: str) -> Iterator[Record]:
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise GameError(f"this is not valid XML: {error}", source=source) from None
    for zone in root.iter():
        for card in zone:
            if card.tag.lower() in ("card", "cards") and card.attrib:
                fields = {plain_name(key): value for key, value in card.items()}
                if "number" in fields:
                    fields["count"] = fields["number"]
                yield {"name": card.text or "", "zone": zone.get("name", ""), **fields}


def _table_records(text: str, source: str) -> list[Record]:
    """The rows below a header that has a column of names and one of counts."""
    lines = text.splitlines()
    for at, line in enumerate(lines[:_TITLE_LINES]):
        separator = max(",;\t|", key=line.count)
        header = [plain_name(cell) or f"#{n}" for n, cell in enumerate(line.split(separator))]
        if set(header) & set(_COUNT_COLUMNS) and set(header) & set(_NAME_COLUMNS):
            below = (f"{row}\n" for row in lines[at + 1 :] if not row.startswith(("```", "# ")))
            try:
                rows = list(csv.reader(below, delimiter=separator, skipinitialspace=True))
            except csv.Error as error:
                raise GameError(f"this table cannot be read: {error}", source=source) from None
            records = [dict(zip(header, row, strict=False)) for row in rows if "".join(row).strip()]
            has_units = records and _is_units(records[0])
            return records[1:] if has_units else records
        if _lacks_names(header):
            raise GameError(
                f'the headings "{line.strip()[:60]}" have no column for the names of the cards',
                hint='Head that column "Name".',
                source=f"{source}, line {at + 1}",
            )
    return []


def _lacks_names(header: list[str]) -> bool:
    """Whether these cells head a table's counts and something else, unlike "Count: 60"."""
    headings = [cell for cell in header if not cell.startswith("#")]
    has_counts = any(cell in _COUNT_COLUMNS for cell in headings)
    return has_counts and len(headings) > 1 and not any(map(read_copies, headings))


def _is_units(record: Record) -> bool:
    """Whether a row says what the columns are measured in, as "(text), (cards)" does."""
    count, name = _cell(record, _COUNT_COLUMNS), _cell(record, _NAME_COLUMNS)
    return read_copies(count) is None and bool(_NO_NAME.fullmatch(name))
