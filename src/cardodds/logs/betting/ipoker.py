"""The money of iPoker's XML. Each player's tag gives the whole stake and the winnings."""

import re
from decimal import Decimal
from functools import lru_cache

from cardodds.logs.betting.hand import Hand, is_hi_lo
from cardodds.logs.betting.money import CHIPS, TOURNAMENT_CHIPS, ZERO, amount, currency
from cardodds.logs.betting.settling import settle
from cardodds.logs.betting.table import Table
from cardodds.logs.readers.ipoker import attributes, content
from cardodds.logs.readers.records import RAW, TITLE, Record

_PLAYER = re.compile(r"<player\s([^<>]*)>")
_ACTION = re.compile(r"<action\s([^<>]*)>")
_ROUND = re.compile(r"""<round\s[^<>]*?no=["'](\d+)(.*?)(?=<round\s|\Z)""", re.DOTALL)
_STREETS = {"2": "flop", "3": "turn", "4": "river"}
_FOLD, _SMALL_BLIND, _BIG_BLIND, _ALL_IN, _ANTE = "0", "1", "2", "7", "15"
_AWAY = ("8", "9")


def read_hand(record: Record) -> Hand:
    general = record[TITLE]
    players = {tag["name"]: tag for tag in map(attributes, _PLAYER.findall(record[RAW]))}
    table = Table({name: _field(tag, "chips") for name, tag in players.items()})
    table.unit = _unit(general)
    table.hi_lo = is_hi_lo(content(general, "gametype") or "")
    table.hero = content(general, "nickname")
    table.wins_hold_uncalled = content(general, "uncalled_bet_enabled") != "true"
    for number, text in _ROUND.findall(record[RAW]):
        table.deal(_STREETS.get(number, ""))
        actions = map(attributes, _ACTION.findall(text))
        for tag in sorted(actions, key=lambda tag: tag.get("no", "").zfill(4)):
            if tag.get("type") not in _AWAY:
                _act(table, tag)
    for name, tag in players.items():
        # Versions differ on whether an action's sum is a total, so the stake is taken whole.
        if stake := _field(tag, "bet"):
            table.bets[name] = stake - table.antes.get(name, ZERO) - table.dead.get(name, ZERO)
        table.win(name, _field(tag, "win"))
    return settle(table, record)


@lru_cache(maxsize=16)
def _unit(general: str) -> str:
    if re.search(r"<(?:tournamentname|tournamentcode|place)>[^<]", general):
        return TOURNAMENT_CHIPS
    named = (content(general, tag) or "" for tag in ("tablecurrency", "gametype", "currency"))
    return next(filter(None, map(currency, named)), CHIPS)


def _act(table: Table, tag: dict[str, str]) -> None:
    player, kind, size = tag.get("player", ""), tag.get("type"), _field(tag, "sum")
    if kind == _FOLD:
        table.fold(player)
    elif kind == _ANTE:
        table.ante(player, size)
    elif kind == _SMALL_BLIND:
        table.post_small_blind(player, size)
    elif kind == _BIG_BLIND and 0 < table.big_blind < size:
        table.post_missed(player, size)
    elif kind == _BIG_BLIND:
        table.post_big_blind(player, size)
    else:
        table.put(player, size)
    if kind == _ALL_IN:
        table.all_in.add(player)


def _field(tag: dict[str, str], key: str) -> Decimal:
    """A zero may be left out, or be a mark such as DP, for disconnection protection."""
    text = tag.get(key, "")
    return amount(text) if re.search(r"\d", text) else ZERO
