"""The parts of a deck list, by their names in each language. The patterns match plain names."""

import re
from collections import Counter
from dataclasses import dataclass, field

from cardodds.errors import GameError
from cardodds.files import TOTAL
from cardodds.games.decklist.names import bare_name, lost_signs, plain_name
from cardodds.prose import counted

MAIN, SIDEBOARD, COMMANDER, COMPANION = "main deck", "sideboard", "commander", "companion"
_PLAYSET = 4

# What each section is called, in the languages of Magic Arena and others.
_SECTIONS = {
    MAIN: "deck, decklist, deck list, main, main deck, maindeck, mainboard, main board, mazo,"
    " mazo principal, mazzo, baralho, deck principal, hauptdeck, колода, デッキ, メインデッキ, 덱,"
    " 套牌, 主牌",
    SIDEBOARD: "side, sideboard, side board, side deck, sidedeck, sb, réserve, reserva, banquillo,"
    " riserva, сайдборд, дополнительная колода, サイドボード, サイドデッキ, 사이드보드, 备牌, 備牌",
    COMMANDER: "commander, commanders, cmdr, commandant, commandants, comandante, comandantes,"
    " kommandeur, командир, 統率者, 사령관, 커맨더, 指挥官, 指揮官, command zone, oathbreaker,"
    " signature spell",
    COMPANION: "companion, companions, cmpn, compagnon, compañero, compagno, companheiro, gefährte,"
    " спутник, 相棒, 단짝, 行侣, 行侶",
    "maybeboard": "maybe, maybeboard, maybe board, considering, nodeck, wishlist, wishboard,"
    " acquireboard, scratchpad",
    "extra deck": "extra, extra deck, extradeck, エクストラデッキ",
    "tokens": "token, tokens",
    "planar deck": "planes, planar, planar deck",
    "schemes": "schemes, scheme deck",
    "attractions": "attractions, attraction deck",
    "contraptions": "contraptions, contraption deck",
    "stickers": "stickers, sticker sheets",
    "conspiracies": "conspiracies",
}
_SECTION_OF = {
    plain_name(name): section for section, names in _SECTIONS.items() for name in names.split(",")
}

_TYPE = (
    r"(creature|land|spell|instant|artifact|enchantment|planeswalker|battle|monster|trap|trainer"
    r"|other|item|supporter|stadium|minion|weapon|terrain|sort|ephemere|rituel|criatura|tierra"
    r"|hechizo|terreno)s?|sorc(ery|eries)?|energy|energies|pokemon|kreaturen|lander|terre"
)
TYPES = re.compile(rf"({_TYPE})(_(and_)?({_TYPE}|cards?))*")
_TOTALS = re.compile(rf"(cards?|{TOTAL})(_(cards?|total|main|deck|maindeck))*")


def is_total(name: str, copies: int | None) -> bool:
    """A few copies of Soma are cards, though the word means "sum" in Portuguese."""
    is_few = copies is not None and copies <= _PLAYSET and not re.search("card|total", name)
    return bool(_TOTALS.fullmatch(name)) and not is_few


def section_called(name: str) -> str | None:
    return _SECTION_OF.get(re.sub("_cards?$", "", plain_name(name)))


@dataclass
class DeckList:
    """The copies of each card in the deck, and how many cards each other section has.

    `ranges` are the copies that vary, in a table over sizes. They are on top of those in `main`.
    `spellings` are the ways in which the list writes each card of the deck.
    """

    main: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    ranges: dict[str, range] = field(default_factory=dict)
    spellings: dict[str, list[str]] = field(default_factory=dict)

    def add(self, section: str, name: str, copies: int) -> None:
        if not copies:
            return
        if section == MAIN:
            self.main[name] += copies
        else:
            self.left_out[section] += copies

    def add_range(self, name: str, copies: range) -> None:
        self.main[name] += 0  # It keeps its place in the deck's order.
        self.ranges[name] = copies

    def note_spelling(self, written: str, source: str) -> None:
        """Two different cards may not get one name."""
        name = plain_name(written)
        known = self.spellings.setdefault(name, [])
        if known and lost_signs(known[0]) != lost_signs(written):
            raise GameError(
                f'"{known[0][:60]}" and "{written[:60]}" would both be called {name[:60]}',
                hint="Add a word to one of them, or spell them alike if they are one card.",
                source=source,
            )
        known.append(written)

    def other_names(self) -> dict[str, str]:
        """Each bare name that can mean only one card, with that card."""
        meanings: dict[str, set[str]] = {}
        for name in self.main:
            for written in self.spellings.get(name, ()):
                meanings.setdefault(bare_name(written), set()).add(name)
        return {
            bare: names.pop()
            for bare, names in meanings.items()
            if bare and len(names) == 1 and bare not in self.main
        }

    def what_is_left_out(self) -> str:
        return ", ".join(f"{name} ({counted(n, 'card')})" for name, n in self.left_out.items())
