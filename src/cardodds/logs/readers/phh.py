"""The open Poker Hand History format: PHH holds one hand in TOML, and PHHS many."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, cycle, islice, takewhile
from typing import Any

from cardodds.logs.deals import STREETS
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block
from cardodds.logs.readers.records import FORMAT, RAW, Record, board_cards, is_hidden, seat_cards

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
# The last bet of each round is kept, which shows how far the betting went.
_CHIPS = re.compile(r"\n\w+ = \[[\d., ]*\]|'p\d+ (?:f|cc|cbr [\d.]+)', (?='p\d+ [fc])")
_BOARD_SIZE = 5


def detect(head: str) -> bool:
    return bool(_VARIANT.search(head))


def read(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    for line, text in _hands(blocks):
        record: Record = {FORMAT: "phh", RAW: text, col.LINE: line}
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
    dealt: dict[str, str] = {}
    shown: dict[str, str] = {}
    drew: set[str] = set()
    boards: list[list[str]] = []
    shared = 0  # The cards on the board at the last bet. Every run of the board starts with them.
    for action in actions:
        match str(action).partition("#")[0].split():
            case ["d", "dh", player, *cards] if player not in drew:  # The dealer deals hole cards.
                dealt[player] = " ".join([*dealt.get(player, "").split(), *_cards(cards)])
            case ["d", "db", *cards]:  # The dealer deals the board.
                boards.append(_cards(cards))
            case [_, "cc" | "cbr" | "f", *_]:
                shared = sum(map(len, boards))
            case [player, "sd", _, *_]:  # A player discards, so later cards are not those dealt.
                drew.add(player)
            case [player, "sm", *cards] if cards and player not in drew:  # A player shows.
                shown[player] = " ".join(_cards(cards))
    names = sorted(dealt, key=lambda player: player.zfill(4))
    known = {player: dealt[player] for player in names if "?" not in dealt[player]}
    shown = known | {player: cards for player, cards in shown.items() if not is_hidden(cards)}
    # One known hand is the writer's own. Of several among unknown ones, any may have been shown.
    hero = next(iter(known)) if len(known) == 1 else None
    logged = known if hero or len(known) == len(names) else {}
    seat_cards(record, names, hero, logged, shown)
    board_cards(record, _streets(boards, shared))


def _cards(words: list[str]) -> list[str]:
    return re.findall(r"10.|..?", "".join(words))


def _streets(boards: list[list[str]], shared: int) -> Iterator[tuple[str, str]]:
    """PHH does not name the streets, so they are told from the number of cards in each dealing."""
    cards = list(takewhile(lambda card: "?" not in card, chain.from_iterable(boards)))
    flops = _flops(boards)
    if flops > 1:
        # Boards dealt side by side: all the flops, then the turns, then the rivers.
        order = [street for street in STREETS for _ in range(flops)]
    elif len(cards) <= _BOARD_SIZE:
        order = list(STREETS)
    else:
        order = [*STREETS, *islice(cycle(_run_again(boards, shared)), len(cards))]
    for street in order:
        size = 3 if street == "flop" else 1
        if cards:
            yield street, " ".join(cards[:size])
        cards = cards[size:]


def _flops(boards: list[list[str]]) -> int:
    """How many flops are dealt before any turn."""
    if not boards or len(boards[0]) % 3:
        return 1
    if len(boards[0]) > 3:
        return len(boards[0]) // 3
    return len(list(takewhile(lambda cards: len(cards) == 3, boards)))


def _run_again(boards: list[list[str]], shared: int) -> tuple[str, ...]:
    """The streets that later runs repeat."""
    dealt = accumulate(map(len, boards))
    later = [cards for cards, total in zip(boards, dealt, strict=True) if total > _BOARD_SIZE]
    if len(later[0]) >= 3:
        return STREETS
    if sum(map(len, later)) % 2 == 0 and shared < _BOARD_SIZE - 1:
        return ("turn", "river")
    return ("river",)
