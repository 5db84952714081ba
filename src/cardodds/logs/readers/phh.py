"""The open Poker Hand History format: PHH holds one hand in TOML, and PHHS many."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import cycle, takewhile
from typing import Any

from cardodds.logs.deals import STREETS
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block
from cardodds.logs.readers.records import FORMAT, Record, board_cards, seat_cards

_GAMES = {
    "NT": "holdem",
    "FT": "holdem",
    "NS": "shortdeck",
    "PO": "omaha",
    "FO/8": "omaha",
    "F7S": "stud",
    "F7S/8": "stud",
    "FR": "razz",
    "N2L1D": "draw",
    "F2L3D": "draw",
    "FB": "badugi",
}
_SECTION = re.compile(r"""[ \t]*\[[\w"' .-]+\][ \t]*(#.*)?""")
_VARIANT = re.compile(r"""^[ \t]*variant[ \t]*=[ \t]*["']""", re.MULTILINE)
# TOML is slow to parse, and most of a hand is chips and bets.
_CHIPS = re.compile(r"\n\w+ = \[[\d., ]*\]|'p\d+ (?:f|cc|cbr [\d.]+)', ")


def detect(head: str) -> bool:
    return bool(_VARIANT.search(head))


def read(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    for line, text in _hands(blocks):
        record: Record = {FORMAT: "phh", col.LINE: line}
        try:
            hand = tomllib.loads(_CHIPS.sub("", text))
        except (ValueError, RecursionError):
            yield record | {col.PROBLEM: "the hand is not valid TOML"}
            continue
        variant, actions = hand.get("variant"), hand.get("actions")
        if not isinstance(variant, str) or not isinstance(actions, list):
            yield record | {col.PROBLEM: "the hand has no variant or no actions"}
        else:
            record |= {col.GAME: _GAMES.get(variant.upper(), variant[:40]), **_labels(hand)}
            _read_actions(record, actions)
            yield record


def _hands(blocks: Iterable[Block]) -> Iterator[tuple[int, str]]:
    """Each section that has any key, without its heading."""
    start, keyed = 1, False
    lines: list[str] = []
    for block in blocks:
        for number, line in enumerate(block.text.split("\n")[:-1], block.line):
            if _SECTION.fullmatch(line):
                if keyed:
                    yield start, "\n".join(lines)
                start, lines, keyed = number, [], False
            else:
                lines.append(line)
                keyed = keyed or ("=" in line and not line.lstrip().startswith("#"))
    if keyed:
        yield start, "\n".join(lines)


def _labels(hand: dict[str, Any]) -> Record:
    labels = {
        column: str(hand[key])
        for key, column in (("hand", col.ID), ("table", col.TABLE))
        if key in hand
    }
    # A date alone would not order the hands as well as their files do.
    if all(key in hand for key in ("year", "month", "day", "time")):
        labels[col.TIME] = "{year}-{month}-{day} {time}".format_map(hand)
        zone = str(hand.get("time_zone_abbreviation"))
        if re.fullmatch("[A-Z]{2,5}", zone):
            labels[col.TIME] += f" {zone}"
    return labels


def _read_actions(record: Record, actions: list[Any]) -> None:
    dealt, shown, boards = {}, {}, []
    for action in actions:
        match str(action).partition("#")[0].split():
            case ["d", "dh", player, *cards]:  # The dealer deals hole cards.
                dealt[player] = _spaced(cards)
            case ["d", "db", *cards]:  # The dealer deals the board.
                boards.append(_spaced(cards))
            case [player, "sm", *cards] if cards:  # A player shows.
                shown[player] = _spaced(cards)
    names = sorted(dealt, key=lambda player: player.zfill(4))
    known = {player: dealt[player] for player in names if "?" not in dealt[player]}
    shown = known | {player: cards for player, cards in shown.items() if "?" not in cards}
    # One known hand is the writer's own. Of several among unknown ones, any may have been shown.
    hero = next(iter(known)) if len(known) == 1 else None
    logged = known if hero or len(known) == len(names) else {}
    seat_cards(record, names, hero, logged, shown)
    board_cards(record, _streets(boards))


def _spaced(words: list[str]) -> str:
    return " ".join(re.findall(r"10.|..?", "".join(words)))


def _streets(boards: list[str]) -> Iterator[tuple[str, str]]:
    """PHH does not name the streets. Cards past the fifth are the ends of later runs."""
    cards = list(takewhile(lambda card: "?" not in card, " ".join(boards).split()))
    if cards:
        yield from zip(STREETS, [" ".join(cards[:3]), *cards[3:5]], strict=False)
    later = boards[3:] if len(cards) > 5 else []
    if not later:
        return
    run_again: tuple[str, ...]
    if " " in later[0]:  # Only a flop has several cards.
        run_again = STREETS
    elif len(later) % 2 == 0:
        run_again = ("turn", "river")
    else:
        run_again = ("river",)
    yield from zip(cycle(run_again), later)
