"""A deck list as lines of text: each is a card, a heading, a blank or a remark."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile

from cardodds.errors import GameError
from cardodds.games.decklist.dialects import in_plain_dialect
from cardodds.games.decklist.names import plain_name, span
from cardodds.games.decklist.records import read_copies
from cardodds.games.decklist.sections import (
    COMMANDER,
    COMPANION,
    MAIN,
    SIDEBOARD,
    TYPES,
    DeckList,
    is_total,
    section_called,
)

_COUNT = r"(?P<count>[0-9]{1,9}(?:[.,]0{1,2})?(?:e\+0[0-9])?)"
# "4 Lightning Bolt" or "4x Lightning Bolt"; then "Lightning Bolt x4" or "Lightning Bolt, 4".
_COUNT_FIRST = re.compile(rf"(?i){_COUNT}(?:\s*[x×]\b|×)?[\s,;]+(?P<name>.+)")
_COUNT_LAST = re.compile(rf"(?i)(?P<name>.+?)(?:\s[x×]\s?|\s?[,;]\s?){_COUNT}")
# A line that can be read either way round: "7 Colored Fish x3", but not "7x Gundam X2".
_BARE_COUNT_FIRST = re.compile(r"[0-9]+ (?![xX×] )")
_TIMES_LAST = re.compile(r" [x×] ?[0-9]+$")
# "20..26 Mountain", for a table over sizes.
_RANGE_FIRST = re.compile(r"(?P<first>[0-9]{1,9}) ?\.{2,3} ?(?P<card>[0-9].*)")
# What exporters add to a name: "(M11) 149", "[M11#149]", "|M11|1", "*F*", "#tag".
_PRINTING = re.compile(
    r"""^\[[^\]]*\]
    | \+?\|.*
    | \s( \(\w{0,6}([-:#\ ]\d+\w?)?\) | \[ | \*\w[^*]*\* | \^
        | \#(?!\d\b)          # but "Mystical Sheep #2" is a name,
        | <(?!\w>\ \w)        # and so is "Maliss <P> Dormouse"
    ).*""",
    re.VERBOSE,
)
# A line may name its own section: "SB:", "*CMDR*", "#!Commander", "[Ramp,Maybeboard{noDeck}]".
_PREFIX = re.compile(r"(?P<section>[^\W\d][\w ]*): ?(?P<card>\S.*)")
_TAG = re.compile(r"(?<=[\[{(*])[^\[\]{}()*]+(?=[\]{})*])|(?<=#)[ !]*\w+")
# "Sideboard", "// Lands (24)", "Creatures: 12", "== Spells [8 cards] ==".
_HEADING = re.compile(
    r"(?i)[-/#!=*~\[ ]*(?P<name>[^\W\d](?:[\w '&/+-]*?\w)?)"
    r"(?P<size>[-:,(\[ ]+[0-9]+(?: cards?)?\)?)?[-:=*~\] ]*"
)
_ANY_SECTION = "Left out: "  # How a dialect names a section that is not the deck.
_COMMENT_MARKS = ("#", "//", "```")

_LONGEST_LINE = 300
_YEARS = range(1990, 2100)
_SMALLEST_MAIN_DECK = 40
_USUAL_DECK = 60
_LARGEST_SIDEBOARD = 15


class _Kind(Enum):
    BLANK = auto()
    REMARK = auto()
    CARD = auto()
    SECTION = auto()  # Deck, Sideboard
    GROUP = auto()  # Lands, Creatures (12)
    UNKNOWN = auto()


@dataclass(frozen=True)
class _Line:
    """`section` is the one that a heading opens, or that a card is tagged with.

    A card whose `copies` are a range has the other end of it in `copies_from`.
    `written` is a card's name as the list has it.
    """

    kind: _Kind
    text: str = ""
    name: str = ""
    copies: int = 0
    section: str | None = None
    copies_from: int | None = None
    written: str = ""


def read_lines(text: str, source: str) -> DeckList:
    texts = in_plain_dialect([_without_cells(line) for line in text.splitlines()])
    texts = [" ".join(line.split()) for line in texts]
    lines = [_read_line(line) for line in texts]
    counts_last = _has_counts_last(lines)
    if counts_last:
        lines = [_read_line(line, counts_last=True) for line in texts]
    lines = _with_counted_headings(_without_title(lines))
    deck = DeckList()
    blocks: list[Counter[str]] = [Counter()]  # The main deck, split at blank lines.
    section, has_cards = MAIN, False
    for number, line in enumerate(lines, 1):
        place = f"{source}, line {number}"
        if line.kind == _Kind.CARD and (line.section or section) == MAIN:
            deck.note_spelling(line.written, place)
            if not counts_last:
                _check_one_count(line.text, place)
        match line.kind:
            case _Kind.SECTION:
                section, has_cards = line.section or MAIN, False
            case _Kind.CARD if line.copies_from is not None and (line.section or section) == MAIN:
                if line.name in deck.ranges:
                    raise GameError(f"{line.name} has two ranges", source=place)
                copies = span(line.copies_from, line.copies)
                deck.add_range(line.name, copies)
                has_cards = True
                blocks[-1][line.name] += copies[-1]
            case _Kind.CARD:
                deck.add(line.section or section, line.name, line.copies)
                has_cards = True
                blocks[-1][line.name] += line.copies
            case _Kind.BLANK | _Kind.GROUP:
                # A sideboard runs to the end, unless it is listed first.
                is_short = section in (COMMANDER, COMPANION)
                if has_cards and (is_short or (not deck.main and line.kind == _Kind.BLANK)):
                    section = MAIN
                blocks.append(Counter())
            case _Kind.UNKNOWN if deck.main:
                raise GameError(
                    f'"{line.text[:60]}" has no number of copies',
                    hint='Write a card as "4 Lightning Bolt", and start a comment with #.',
                    source=place,
                )
    if deck.left_out or any(map(_is_heading, lines)):
        return deck
    shorter = _without_last_blocks([block for block in blocks if block])
    if shorter and deck.ranges:
        hint = "Put the heading Sideboard above them, or take out the blank line."
        raise GameError("the last cards may be a sideboard", hint=hint, source=source)
    return replace(shorter, spellings=deck.spellings) if shorter else deck


def _has_counts_last(lines: list[_Line]) -> bool:
    """Whether most of the cards that can be read only one way have the name first."""
    cards = [line.text for line in lines if line.kind == _Kind.CARD]
    first = sum(bool(_COUNT_FIRST.fullmatch(text)) for text in cards)
    last = sum(bool(_COUNT_LAST.fullmatch(text)) for text in cards)
    return last > first


def _check_one_count(text: str, place: str) -> None:
    if _BARE_COUNT_FIRST.match(text) and _TIMES_LAST.search(text):
        raise GameError(
            f'"{text[:60]}" has a number of copies at each end',
            hint='Put the copies first, with an x: "3x 7 Colored Fish".',
            source=place,
        )


def _is_heading(line: _Line) -> bool:
    """Whether the line shows that its list names the parts, and leaves none to blank lines."""
    if line.kind == _Kind.GROUP:
        return not line.text.startswith(_COMMENT_MARKS) or bool(TYPES.fullmatch(line.name))
    return line.kind == _Kind.SECTION and line.section != MAIN


def _without_cells(line: str) -> str:
    """A line without the quotes, tabs, empty cells and wide letters that a spreadsheet adds."""
    line = unicodedata.normalize("NFKC", line[:_LONGEST_LINE])
    return line.replace('"', "").replace("\t", ", ").strip(" ,;")


def _read_line(text: str, counts_last: bool = False) -> _Line:
    if not text:
        return _Line(_Kind.BLANK)
    if text.startswith(_ANY_SECTION):
        name = text.removeprefix(_ANY_SECTION)
        return _Line(_Kind.SECTION, text, section=section_called(name) or name.lower())
    heading = _HEADING.fullmatch(text)
    if heading and (section := section_called(heading["name"])):
        return _Line(_Kind.SECTION, text, section=section)
    is_comment = text.startswith(_COMMENT_MARKS)
    if not is_comment and (card := _read_card(text, counts_last)):
        return card
    if heading:
        name = plain_name(heading["name"])
        if is_total(name, None):
            return _Line(_Kind.REMARK)
        if is_comment or heading["size"] or text.endswith(":") or TYPES.fullmatch(name):
            return _Line(_Kind.GROUP, text, name)
    is_rule = not plain_name(text)
    return _Line(_Kind.REMARK if is_comment or is_rule else _Kind.UNKNOWN, text)


def _read_card(text: str, counts_last: bool = False) -> _Line | None:
    text = re.sub(r"^[-*•] ", "", text)
    if (ranged := _RANGE_FIRST.fullmatch(text)) and (card := _read_card(ranged["card"])):
        return replace(card, copies_from=int(ranged["first"]))
    prefix = _PREFIX.fullmatch(text)
    section = section_called(prefix["section"]) if prefix else None
    if prefix and section:
        text = prefix["card"]
    match = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    if counts_last and _BARE_COUNT_FIRST.match(text):
        match = _COUNT_LAST.fullmatch(text) or match
    if match is None:
        is_named = section in (COMMANDER, COMPANION)  # "Commander: Orrin the Unbowed"
        return _Line(_Kind.CARD, text, plain_name(text), 1, section) if is_named else None
    written = _PRINTING.sub("", match["name"]).strip()
    name = plain_name(written)
    copies = read_copies(match["count"])
    if is_total(name, copies):
        return _Line(_Kind.REMARK)
    tags = (section_called(part) for tag in _TAG.findall(text) for part in tag.split(","))
    section = next((tag for tag in tags if tag not in (None, MAIN)), section)
    if not name or copies is None:
        return None
    return _Line(_Kind.CARD, text, name, copies, section, written=written)


def _without_title(lines: list[_Line]) -> list[_Line]:
    """A title may pass for a card, as "2024 Burn" does, or "Burn x2" above the heading Deck."""
    cards = [at for at, line in enumerate(lines) if line.kind == _Kind.CARD]
    if len(cards) < 2:
        return lines
    first, second = cards[:2]
    above, below = lines[:first], lines[first + 1 : second]
    if lines[first].section or any(line.kind == _Kind.SECTION for line in above):
        return lines
    if lines[first].copies in _YEARS or any(line.section == MAIN for line in below):
        return [*above, _Line(_Kind.REMARK), *lines[first + 1 :]]
    return lines


def _with_counted_headings(lines: list[_Line]) -> list[_Line]:
    """Tell the heading "20 Lands" from twenty cards called Lands, by the cards next to it."""
    has_lower_case = any(line.kind == _Kind.CARD and not line.text.isupper() for line in lines)
    cards = {at: line for at, line in enumerate(lines) if line.kind == _Kind.CARD}
    sections = {at: section for at, line in cards.items() if (section := section_called(line.name))}
    known = {at for at, line in cards.items() if at in sections or TYPES.fullmatch(line.name)}
    loud = {
        at
        for at, line in cards.items()
        if line.text.endswith(":") or (line.text.isupper() and has_lower_case)
    }

    def as_headings(places: set[int]) -> list[_Line]:
        marked = list(lines)
        for at in places:
            kind = _Kind.SECTION if at in sections else _Kind.GROUP
            marked[at] = replace(lines[at], kind=kind, section=sections.get(at))
        return marked

    supposed = as_headings(known | loud)
    summed = {at: _lines_summed(supposed, at) for at in known | loud}
    sums = {at for at, count in summed.items() if count}
    # One card may have the number of its neighbour by chance.
    if sum(summed[at] for at in sums if at in known or summed[at] > 1) >= 2:
        return as_headings(known | sums)
    return as_headings((known & loud) | (sums & sections.keys()))


def _lines_summed(lines: list[_Line], at: int) -> int:
    """How many cards, just below or else just above, add up to this line's number; or 0."""
    for places in (range(at + 1, len(lines)), range(at - 1, -1, -1)):
        near = (lines[place] for place in places)
        run = takewhile(lambda line: line.kind not in (_Kind.GROUP, _Kind.SECTION), near)
        copies = [line.copies for line in run if line.kind == _Kind.CARD]
        if sum(copies) == lines[at].copies:
            return len(copies)
    return 0


def _without_last_blocks(blocks: list[Counter[str]]) -> DeckList | None:
    """With no headings, exporters put the sideboard and a commander after blank lines."""
    if len(blocks) not in (2, 3):
        return None
    main, *rest = (block.total() for block in blocks)
    is_one_deck = main + sum(rest) == _USUAL_DECK
    if main < _SMALLEST_MAIN_DECK or max(rest) > _LARGEST_SIDEBOARD or is_one_deck:
        return None
    return DeckList(+blocks[0], Counter({f"{SIDEBOARD} or {COMMANDER} at the end": sum(rest)}))
