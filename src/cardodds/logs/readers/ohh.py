"""Open Hand History: a JSON object for each hand, one after another."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from cardodds.logs.deals import STREETS
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block, one_block
from cardodds.logs.readers.records import (
    FORMAT,
    IDENTITY,
    RAW,
    Record,
    board_cards,
    is_hidden,
    poker_game,
    seat_cards,
    site_name,
)

_START = re.compile(r'\{\s*"ohh"\s*:')
# A shorter number may count the hands of one table, and not those of the whole site.
_SITE_WIDE_DIGITS = 7


class _Seats(NamedTuple):
    """Players go by their ids, in the order of their seats."""

    names: list[str]
    hero: str
    dealt: dict[str, str]
    shown: dict[str, str]


def detect(head: str) -> bool:
    return bool(_START.match(head.lstrip("[ \t\n")))


def read(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    hands = list(_hands(one_block(blocks, name).text))
    # Some writers give a hand as dealt once it is shown. Only a file that has them all logs them.
    open_seats = all(len(seats.dealt) >= len(seats.names) for _, seats in hands if seats)
    for record, seats in hands:
        if seats:
            own = {name: cards for name, cards in seats.dealt.items() if name == seats.hero}
            logged = seats.dealt if open_seats else own
            seat_cards(record, seats.names, seats.hero, logged, seats.dealt | seats.shown)
            record[col.PLAYERS] = str(max(2, int(record[col.PLAYERS])))
        yield record


def _hands(text: str) -> Iterator[tuple[Record, _Seats | None]]:
    """Each hand is parsed alone, so that a damaged one spoils only itself."""
    line, done = 1, 0
    for start, stop in pairwise([*(match.start() for match in _START.finditer(text)), len(text)]):
        line += text.count("\n", done, start)
        done = start
        record: Record = {FORMAT: "ohh", RAW: text[start:stop], col.LINE: line}
        seats = None
        try:
            hand = json.JSONDecoder().raw_decode(record[RAW])[0]["ohh"]
            record |= _labels(hand)
            board_cards(record, _streets(hand))
            seats = _seats(hand, record[col.GAME])
        except (ValueError, RecursionError):
            record[col.PROBLEM] = "the hand is not valid JSON"
        except KeyError as error:
            record[col.PROBLEM] = f"the hand has no {error.args[0]}"
        except (TypeError, AttributeError):
            record[col.PROBLEM] = "the hand is not laid out as Open Hand History says"
        yield record, seats


def _labels(hand: dict[str, Any]) -> Record:
    keys = ("game_number", "table_name", "start_date_utc", "site_name")
    number, table, time, site = (str(hand.get(key) or "") for key in keys)
    game = str(hand["game_type"])
    identity = f"{site_name(site)} {number}"
    if len(number) < _SITE_WIDE_DIGITS:
        identity += f" {table} {time}"
    return {
        col.GAME: poker_game(game.replace("HiLo", "")) or game[:40],
        col.ID: number or None,
        col.TABLE: table or None,
        col.TIME: time or None,
        IDENTITY: identity if number else None,
    }


def _streets(hand: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for betting_round in hand["rounds"]:
        street, cards = str(betting_round.get("street")).lower(), betting_round.get("cards")
        if street in STREETS and cards:
            # Some writers repeat the board so far.
            is_whole_board = street != "flop" and len(cards) == 3 + STREETS.index(street)
            yield street, " ".join(cards[-1:] if is_whole_board else cards)


def _seats(hand: dict[str, Any], game: str) -> _Seats:
    players = sorted(hand["players"], key=lambda player: player.get("seat", 0))
    dealt: dict[str, list[str]] = {}
    shown: dict[str, list[str]] = {}
    acted = set()
    for betting_round in hand["rounds"]:
        for action in betting_round.get("actions") or ():
            player, cards = str(action.get("player_id")), action.get("cards") or []
            acted.add(player)
            match action.get("action"):
                case "Dealt Cards" | "Dealt Card" if game != "draw" or player not in dealt:
                    held = dealt.get(player, [])
                    dealt[player] = held + [card for card in cards if card not in held]
                case "Shows Cards" | "Mucks Cards" if cards and game != "draw":
                    shown[player] = cards
    names = [
        str(player["id"])
        for player in players
        if not player.get("is_sitting_out") or str(player["id"]) in acted
    ]
    return _Seats(names, str(hand.get("hero_player_id")), _known(dealt), _known(shown))


def _known(hands: dict[str, list[str]]) -> dict[str, str]:
    spelled = {player: " ".join(cards) for player, cards in hands.items()}
    return {player: cards for player, cards in spelled.items() if not is_hidden(cards)}
