"""What the readers of hand histories share: a record is a row of the deal log, in text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import polars as pl

from cardodds.logs.cells import text_keys
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block

Record = dict[str, Any]
Reader = Callable[[Iterable[Block], str, Ledger], Iterator[Record]]
"""Takes a file's blocks and name. A record that it sets aside itself, it also counts."""

FORMAT = "#format"
"""The site or the format that wrote the hand."""
RAW = "#raw"
"""A poker hand as it was written, betting and all. It goes no further than the record."""
TITLE = "#title"
"""What names the game and the stakes, where `RAW` does not start with it."""
NAMES, HERO_NAME = "#names", "#hero"
"""The players in the order of `p1`, `p2`, ..., and the one who is `hero`. See `seat_cards`."""
IDENTITY = "#identity"
"""Text that names the deal wherever it is met, in formats whose ids are good for that."""
CARD_READER = "#card_reader"
"""A function that puts the cards in the record, if they are not there yet. See `with_cards`."""

GAMES_READ = ("holdem", "omaha", "omaha5", "shortdeck", "stud", "draw", "bridge")
STUD_NOTE = (
    "A stud hand is read only if all its seven cards were seen. Players choose which hands get "
    "that far, so they are not tested."
)
BIG_O = re.compile(r"\bbig[ -]?o\b(?:[ (-]+(?:omaha|PLO))?", re.IGNORECASE)
"""Five-card Omaha, played hi-lo."""

_SEATS = [f"p{seat + 1}" for seat in range(100)]
_HAND_SIZES = {"omaha": 4, "omaha5": 5, "omaha6": 6, "courchevel": 5, "draw": 5, "stud": 7}
_MOST_STUD_HANDS = 7
_NOT_TEXT_COLUMNS = {col.LINE, FORMAT, RAW, TITLE, NAMES, HERO_NAME}
_HIDDEN = re.compile(r"(?<![^\s,])(?:[Xx]{1,2}|\?\S?|\S\?|[-*_#]{1,2})(?![^\s,])")
_STREET_ORDER = {"f": 0, "t": 1, "r": 2}
_GAME_WORDS = re.compile(
    r"(?P<holdem>hold.?em|холдем|\b[NP]LHE?\b)|(?P<omaha>omaha|омаха|\b[PNF]LO(?![a-z]))"
    rf"|(?P<omaha5>{BIG_O.pattern})"
    r"|(?P<stud5>\b(?:5|five).card.stud\b)|(?P<stud>\b(?:7?stud|razz|стад|разз)\b)"
    r"|(?P<badugi>\bbadugi\b)|(?P<draw>\b(?:draw|дро)\b)|(?P<courchevel>courchevel)"
    r"|(?P<pineapple>pineapple)|(?P<irish>\birish\b)|(?P<fusion>\bfusion\b)",
    re.IGNORECASE,
)
_SHORT_DECK = re.compile(r"(?<![\d.,$€£])6\+(?![\d$€£])|short.?deck|six.?plus", re.IGNORECASE)
_OMAHA_CARDS = re.compile(r"([56]).?(?:card|cart|kart|карт)|(?:omaha|PLO)-?([56])\b", re.IGNORECASE)


@lru_cache(maxsize=4096)
def poker_game(title: str) -> str:
    """The game that a hand's title names. A tournament's name comes first, so the last wins.

    >>> poker_game("HORSE (Razz Limit)"), poker_game("PLO-5 ($25/$50)"), poker_game("6+ Hold'em")
    ('stud', 'omaha5', 'shortdeck')
    """
    title = re.sub(r'"[^"]*"', "", title)
    names = [match.lastgroup for match in _GAME_WORDS.finditer(title)]
    name = names[-1] if names else None
    if name in (None, "holdem") and _SHORT_DECK.search(title):
        return "shortdeck"
    if name == "omaha" and (cards := _OMAHA_CARDS.search(title)):
        return f"omaha{cards[1] or cards[2]}"
    if "Swap Hold" in title:
        return "swap hold'em"
    return name or ""


def site_name(brand: str) -> str:
    """A brand as reports and keys spell it.

    >>> site_name("Full Tilt"), site_name("PokerBros")
    ('fulltilt', 'pokerbros')
    """
    return "".join(filter(str.isalnum, brand.lower()))


@lru_cache(maxsize=4096)
def is_hidden(cards: str) -> bool:
    """Whether a hand is not given, or has a stand-in for any of its cards.

    >>> is_hidden("XX Qc"), is_hidden("?? ??"), is_hidden("Ah Qc")
    (True, True, False)
    """
    return not cards or bool(_HIDDEN.search(cards))


@lru_cache(maxsize=4096)
def card_count(text: str) -> int:
    return len(text.replace(",", " ").split())


def with_cards(record: Record) -> Record:
    """The record, with any cards that were left to be read when needed."""
    if read_cards := record.pop(CARD_READER, None):
        read_cards(record)
    return record


def seat_cards(
    record: Record,
    names: Sequence[str],
    hero: str | None,
    logged: Mapping[str, str],
    shown: Mapping[str, str],
) -> None:
    """Put the players' cards in the record, with the seats turned so that the hero's is first."""
    names = list(dict.fromkeys([*names, *logged]))[: len(_SEATS)]
    if hero in names and (hero in logged or record[col.GAME] == "stud"):
        at = names.index(hero)
        names = names[at:] + names[:at]
    if record[col.GAME] == "stud":
        # Only those who stay in get seven cards, so no hand is logged whatever it holds.
        logged, shown = {}, {**logged, **shown}
        names = _stud_seats(names, shown)
    record[col.PLAYERS] = str(len(names))
    record[NAMES], record[HERO_NAME] = names, hero
    for name, cards in logged.items():
        if name in names:
            record[col.HERO if name == hero else _SEATS[names.index(name)]] = cards
    if record[col.GAME] == "omaha":
        _settle_omaha(record, logged.values())
    if shown:
        # Part of a hand tells nothing that the audit could use.
        size = _HAND_SIZES.get(record[col.GAME], 2)
        whole = [
            f"{_SEATS[names.index(name)]}:{cards}"
            for name, cards in shown.items()
            if name not in logged and name in names and card_count(cards) == size
        ]
        record[col.SHOWN] = " ".join(whole) or None


def own_cards(record: Record, cards: str) -> None:
    """Put the hero's cards in the record, where no others were seen."""
    record[col.HERO] = cards
    if record[col.GAME] == "omaha":
        _settle_omaha(record, [cards])


def _settle_omaha(record: Record, hands: Iterable[str]) -> None:
    """Sites do not always say which Omaha it is, and then the hands do."""
    sizes = set(map(card_count, hands))
    if sizes in ({5}, {6}):
        record[col.GAME] = f"omaha{sizes.pop()}"


def _stud_seats(names: list[str], shown: Mapping[str, str]) -> list[str]:
    """A table seats eight and the deck fills seven hands, so a seat that has none gives way."""
    unfilled = [name for name in names[1:] if card_count(shown.get(name, "")) < _HAND_SIZES["stud"]]
    spare = unfilled[::-1][: max(0, len(names) - _MOST_STUD_HANDS)]
    return [name for name in names if name not in spare]


def board_cards(record: Record, streets: Iterable[tuple[str, str]]) -> None:
    """Put each (street, new cards) in the record. A street met again starts another run."""
    runs: list[list[str]] = [[]]
    for street, cards in streets:
        place = _STREET_ORDER[street[0].lower()]
        # The first run that is waiting for this street.
        for run in runs:
            if len(run) == place:
                break
        else:
            if place > len(runs[0]):
                record[col.PROBLEM] = f"the {street.lower()} comes before the street it follows"
                return
            run = runs[0][:place]
            runs.append(run)
        run.append(cards)
    if runs[0]:
        record["board"] = " ".join(runs[0])
    if len(runs) > 1:
        record[col.EXTRA_BOARDS] = "|".join(" ".join(run) for run in runs[1:])


def as_frame(records: list[Record]) -> pl.DataFrame:
    """The records as rows of a deal log, where an identity becomes the `deal_key`."""
    names = {col.GAME, col.SHOWN, col.PROBLEM, IDENTITY}.union(*records) - _NOT_TEXT_COLUMNS
    frame = pl.DataFrame(records, dict.fromkeys(sorted(names), pl.String) | {col.LINE: pl.Int64})
    keys = pl.Series(col.KEY, text_keys(frame[IDENTITY])).cast(pl.String)
    return frame.with_columns(pl.when(pl.col(IDENTITY).is_not_null()).then(keys).alias(col.KEY))
