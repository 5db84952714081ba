"""iPoker's XML sessions.

Patterns pick out the few tags that matter. With no XML parser, no entity is ever expanded or
fetched, and a damaged game spoils only itself.
"""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.blocks import Block, one_block
from cardodds.logs.readers.records import (
    FORMAT,
    IDENTITY,
    Record,
    board_cards,
    poker_game,
    seat_cards,
)

_GAME = re.compile(r"<game\s([^<>]*)>")
_ATTRIBUTE = re.compile(r"""\b(\w{1,30})\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_PLAYER = re.compile(r"<player\s([^<>]*)>")
_CARDS = re.compile(r"<cards\s([^<>]*)>([^<>]*)</cards>")
_SUIT_FIRST = re.compile(r"\b([CDHS])(10|[2-9TJQKA])\b", re.IGNORECASE)


def detect(head: str) -> bool:
    return bool(re.search(r"<session[\s>]", head) and re.search(r"<game\s|<gametype>", head))


def read(blocks: Iterable[Block], name: str, ledger: Ledger) -> Iterator[Record]:
    line = 1
    for session in re.split(r"(?=<session[\s>])", one_block(blocks, name).text):
        general, *games = re.split(r"(?=<game\s)", session)
        hero = _content(general, "nickname") or ""
        # Some exports hide even the hero's cards unless they were shown.
        hidden = any(_is_hidden(_pockets(game).get(hero, "seen")) for game in games)
        line += general.count("\n")
        for game in games:
            yield _record(game, general, None if hidden else hero, line)
            line += game.count("\n")


def _content(text: str, tag: str) -> str | None:
    match = re.search(rf"<{tag}>([^<]*)</{tag}>", text)
    return unescape(match[1]).strip() if match else None


def _attributes(text: str) -> dict[str, str]:
    return {key: unescape(double or single) for key, double, single in _ATTRIBUTE.findall(text)}


def _cards(game: str) -> Iterator[tuple[str, str, str]]:
    """Each tag's type, player and cards, with the rank first."""
    for tag, cards in _CARDS.findall(game):
        found = _attributes(tag)
        yield (
            found.get("type", "").lower(),
            found.get("player", ""),
            _SUIT_FIRST.sub(r"\2\1", cards.strip()),
        )


def _pockets(game: str) -> dict[str, str]:
    return {player: cards for kind, player, cards in _cards(game) if kind == "pocket"}


def _is_hidden(cards: str) -> bool:
    return not cards or "X" in cards.upper().split()


def _record(game: str, general: str, hero: str | None, line: int) -> Record:
    tag = _GAME.match(game)
    number = _attributes(tag[1]).get("gamecode") if tag else None
    record: Record = {
        FORMAT: "ipoker",
        col.LINE: line,
        col.GAME: poker_game(_content(general, "gametype") or ""),
        col.ID: number,
        col.TABLE: _content(general, "tablename"),
        col.TIME: _content(game, "startdate"),
        IDENTITY: f"ipoker {number}" if number else None,
    }
    pockets = _pockets(game)
    players = [_attributes(tag) for tag in _PLAYER.findall(game)]
    players.sort(key=lambda player: player.get("seat", "").zfill(4))
    names = [player.get("name", "") for player in players]
    if len(pockets) > 1:
        names = [name for name in (*names, *pockets) if name in pockets]
    seen = {name: cards for name, cards in pockets.items() if not _is_hidden(cards)}
    seat_cards(record, names, hero, {hero: seen[hero]} if hero in seen else {}, seen)
    streets = ("flop", "turn", "river")
    board_cards(record, [(kind, cards) for kind, _, cards in _cards(game) if kind in streets])
    return record
