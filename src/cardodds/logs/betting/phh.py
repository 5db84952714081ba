"""The money of PHH. Its actions give no amount for a call, so the stacks are followed."""

import tomllib
from decimal import Decimal
from typing import Any

from cardodds.logs.betting.hand import Hand
from cardodds.logs.betting.money import CHIPS, ZERO, MoneyError, currency, number
from cardodds.logs.betting.settling import settle
from cardodds.logs.betting.table import Table
from cardodds.logs.readers.records import HERO_NAME, RAW, Record

_UNKNOWN_STACK = Decimal("Infinity")
_STREET_ENDING_AT = {3: "flop", 4: "turn", 5: "river"}


def read_hand(record: Record) -> Hand:
    hand = tomllib.loads(record[RAW], parse_float=Decimal)
    stacks = [each if each == _UNKNOWN_STACK else number(each) for each in hand["starting_stacks"]]
    seats = [f"p{n}" for n in range(1, len(stacks) + 1)]
    given = hand.get("players") or seats
    names = {seat: str(name or seat) for seat, name in zip(seats, given, strict=True)}
    table = Table(
        dict(zip(names.values(), stacks, strict=True)),
        unit=str(hand.get("currency") or currency(str(hand.get("currency_symbol"))) or CHIPS),
        hi_lo=hand["variant"].endswith("/8"),
        hero=names.get(record.get(HERO_NAME, "")),
    )
    if len(table.stacks) < len(seats):
        raise MoneyError("two players have the same name")
    _post(table, hand)
    _play(table, hand, names)
    _read_winnings(table, hand)
    return settle(table, record, names.__getitem__)


def _left(table: Table, player: str) -> Decimal:
    return table.stacks[player] - table.paid(player)


def _post(table: Table, hand: dict[str, Any]) -> None:
    # Heads-up, the lists start with the button, who is the second player.
    players = list(table.stacks)[::-1] if len(table.stacks) == 2 else list(table.stacks)
    for player, ante in zip(players, hand["antes"], strict=True):
        table.ante(player, min(number(ante), _left(table, player)))
    # A blind that is posted out of turn is written as negative.
    blinds = [number(abs(blind)) for blind in hand.get("blinds_or_straddles", ())]
    for player, blind in zip(players, blinds, strict=False):
        table.put(player, min(blind, _left(table, player)))
    table.big_blind = max(blinds[:2], default=ZERO) or max(blinds, default=ZERO)


def _play(table: Table, hand: dict[str, Any], names: dict[str, str]) -> None:
    board = 0
    betting_began = False
    for action in hand["actions"]:
        match action.partition("#")[0].split():
            case ["d", "db", *cards]:
                board += len("".join(cards).replace("10", "T")) // 2
                is_second_flop = len("".join(cards)) >= 6 and board > 5
                table.deal("flop" if is_second_flop else _STREET_ENDING_AT.get(board, "river"))
                table.street_repeated |= is_second_flop
            case ["d", "dh", *_] | [_, "sd", *_] if betting_began:
                table.deal("draw")
            case [seat, "f"]:
                table.fold(names[seat])
            case [seat, "pb"]:
                table.put(names[seat], min(number(hand["bring_in"]), _left(table, names[seat])))
            case [seat, "cc"]:
                bets = table.this_round
                owed = max(bets.values(), default=ZERO) - bets.get(names[seat], ZERO)
                table.put(names[seat], min(owed, _left(table, names[seat])))
            case [seat, "cbr", total]:
                table.put_up_to(names[seat], number(Decimal(total)))
        betting_began |= action.startswith("p")


def _read_winnings(table: Table, hand: dict[str, Any]) -> None:
    if "finishing_stacks" in hand and _UNKNOWN_STACK not in table.stacks.values():
        table.wins_hold_uncalled = True
        for player, stack in zip(table.stacks, hand["finishing_stacks"], strict=True):
            if (won := number(stack) - _left(table, player)) < 0:
                raise MoneyError("a finishing stack is less than the betting leaves")
            table.win(player, won)
    elif "winnings" in hand:
        for player, won in zip(table.stacks, hand["winnings"], strict=True):
            table.win(player, number(won))
    else:
        table.wins = None
