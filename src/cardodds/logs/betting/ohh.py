"""The money of Open Hand History."""

import json
from decimal import Decimal
from typing import Any

from cardodds.logs.betting.hand import Hand, is_hi_lo
from cardodds.logs.betting.money import CHIPS, TOURNAMENT_CHIPS, ZERO, MoneyError, number
from cardodds.logs.betting.phrases import Play
from cardodds.logs.betting.settling import settle
from cardodds.logs.betting.table import Table
from cardodds.logs.readers.records import RAW, Record

_PLAYS: dict[str, Play] = {
    "Dealt Cards": Table.sit,
    "Post Ante": Table.ante,
    "Post SB": Table.post_small_blind,
    "Post BB": Table.post_big_blind,
    "Post Dead": Table.post_dead,
    "Post Extra Blind": Table.put,
    "Straddle": Table.put,
    "Bring In": Table.put,
    "Fold": Table.fold,
    "Check": Table.put,
    "Bet": Table.put,
    "Call": Table.put,
}


def read_hand(record: Record) -> Hand:
    hand = json.JSONDecoder(parse_float=Decimal).raw_decode(record[RAW])[0]["ohh"]
    names = {str(each["id"]): str(each.get("name", each["id"])) for each in hand["players"]}
    if len(set(names.values())) < len(names):
        raise MoneyError("two players have the same name")
    # Some writers give a raise as what it adds, and others as its total. The pots tell which.
    try:
        return settle(_replay(hand, names, Table.put), record, names.__getitem__)
    except MoneyError:
        return settle(_replay(hand, names, Table.put_up_to), record, names.__getitem__)


def _replay(hand: dict[str, Any], names: dict[str, str], raising: Play) -> Table:
    table = Table(
        {names[str(each["id"])]: _field(each, "starting_stack") for each in hand["players"]},
        unit=TOURNAMENT_CHIPS if hand.get("tournament") else str(hand.get("currency") or CHIPS),
        hi_lo=is_hi_lo(hand["game_type"]),
        hero=names.get(str(hand.get("hero_player_id"))),
        big_blind=_field(hand, "big_blind_amount"),
    )
    plays = _PLAYS | {"Raise": raising}
    for betting_round in hand["rounds"]:
        table.deal(str(betting_round.get("street")).lower())
        for action in betting_round.get("actions") or ():
            if action.get("action") == "Added To Pot":
                table.added += _field(action, "amount")
            elif play := plays.get(action.get("action")):
                player = names[str(action["player_id"])]
                play(table, player, _field(action, "amount"))
                if action.get("is_allin"):
                    table.all_in.add(player)
    _read_pots(table, hand["pots"], names)
    return table


def _read_pots(table: Table, pots: list[dict[str, Any]], names: dict[str, str]) -> None:
    if any("rake" in pot for pot in pots):
        table.rake = sum((_field(pot, "rake") + _field(pot, "jackpot") for pot in pots), ZERO)
    for index, pot in enumerate(pots):
        for win in pot["player_wins"]:
            player = names[str(win["player_id"])]
            if cashed := _field(win, "cashout_amount"):
                table.receive_aside(player, cashed)
            else:
                table.win(player, _field(win, "win_amount"), index)


def _field(fields: dict[str, Any], key: str) -> Decimal:
    return number(fields.get(key) or 0)
