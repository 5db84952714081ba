"""iPoker's XML sessions.

Patterns pick out the few tags that matter. With no XML parser, no entity is ever expanded or
fetched, and a damaged game spoils only itself.
"""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import NamedTuple

from cardodds.logs.deals import STREETS
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block, one_block
from cardodds.logs.readers.records import (
    FORMAT,
    IDENTITY,
    RAW,
    TITLE,
    Record,
    board_cards,
    card_count,
    is_hidden,
    poker_game,
    seat_cards,
)

_GAME = re.compile(r"<game\s([^<>]*)>")
_ATTRIBUTE = re.compile(r"""\b(\w{1,30})\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_PLAYER = re.compile(r"<player\s([^<>]*)>")
_CARDS = re.compile(r"<cards\s([^<>]*)>([^<>]*)</cards>")
_SUIT_FIRST = re.compile(r"\b([CDHS])(10|[2-9TJQKA])\b", re.IGNORECASE)
_GAME_BY_POCKET = {2: "holdem", 4: "omaha", 5: "omaha5", 6: "omaha6"}


def detect(head: str) -> bool:
    return bool(re.search(r"<session[\s>]", head) and re.search(r"<game\s|<gametype>", head))


def read(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    line = 1
    for session in re.split(r"(?=<session[\s>])", one_block(blocks, name).text):
        general, *games = re.split(r"(?=<game\s)", session)
        hero = content(general, "nickname") or ""
        # Some exports hide even the hero's cards unless they were shown.
        hidden = any(is_hidden(_pockets(game).get(hero, "seen")) for game in games)
        line += general.count("\n")
        for game in games:
            yield _record(game, general, None if hidden else hero, line)
            line += game.count("\n")


def content(text: str, tag: str) -> str | None:
    match = re.search(rf"<{tag}>([^<]*)</{tag}>", text)
    return unescape(match[1]).strip() if match else None


def attributes(text: str) -> dict[str, str]:
    return {key: unescape(double or single) for key, double, single in _ATTRIBUTE.findall(text)}


class _Dealt(NamedTuple):
    """A `cards` tag. `kind` is pocket or a street, and each card has its rank first."""

    kind: str
    player: str
    cards: str


def _dealt(game: str) -> Iterator[_Dealt]:
    for tag, cards in _CARDS.findall(game):
        found = attributes(tag)
        yield _Dealt(
            kind=found.get("type", "").lower(),
            player=found.get("player", ""),
            cards=_SUIT_FIRST.sub(r"\2\1", cards.strip()),
        )


def _pockets(game: str) -> dict[str, str]:
    """Each player's cards as first dealt; in stud, with those of the later streets."""
    pockets: dict[str, str] = {}
    for tag in _dealt(game):
        if tag.kind == "pocket":
            pockets.setdefault(tag.player, tag.cards)
        elif tag.kind.endswith("street") or (tag.kind == "river" and " street" in game.lower()):
            pockets[tag.player] = f"{pockets.get(tag.player, '')} {tag.cards}".lstrip()
    return pockets


def _game(general: str, pockets: dict[str, str]) -> str:
    """The game that the session names, or else the one that deals such pockets."""
    if named := poker_game(content(general, "gametype") or ""):
        return named
    return _GAME_BY_POCKET.get(max(map(card_count, pockets.values()), default=0), "")


def _record(game: str, general: str, hero: str | None, line: int) -> Record:
    tag = _GAME.match(game)
    number = attributes(tag[1]).get("gamecode") if tag else None
    pockets = _pockets(game)
    record: Record = {
        FORMAT: "ipoker",
        RAW: game,
        TITLE: general,
        col.LINE: line,
        col.GAME: _game(general, pockets),
        col.ID: number,
        col.TABLE: content(general, "tablename"),
        col.TIME: content(game, "startdate"),
        IDENTITY: f"ipoker {number}" if number else None,
    }
    players = [attributes(tag) for tag in _PLAYER.findall(game)]
    players.sort(key=lambda player: player.get("seat", "").zfill(4))
    names = [player.get("name", "") for player in players]
    if len(pockets) > 1:
        # This export lists everyone's pocket, so a player with none was not dealt in.
        names = [name for name in (*names, *pockets) if name in pockets]
    seen = {name: cards for name, cards in pockets.items() if not is_hidden(cards)}
    logged = {hero: seen[hero]} if hero in seen else {}
    seat_cards(record, names, hero, logged, shown=seen)
    if record[col.GAME] != "stud":
        board_cards(record, [(tag.kind, tag.cards) for tag in _dealt(game) if tag.kind in STREETS])
    return record
