"""From a replayed table to a hand: return the uncalled bet, and see that the chips balance."""

import re
from collections.abc import Callable
from decimal import Decimal

from cardodds.logs.betting.hand import BOARD_SIZE, Hand, Showdown
from cardodds.logs.betting.money import TOURNAMENT_CHIPS, ZERO, MoneyError
from cardodds.logs.betting.pots import MOST_UNSTATED_RAKE, build_pots, total_in
from cardodds.logs.betting.table import Table
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.records import HERO_NAME, NAMES, Record, with_cards

UNBALANCED = "the chips do not balance"
CASHED_OUT = "cashed out or insured"
TWO_BOARDS = "played on two boards"
DAMAGED_CARDS = "the cards are damaged"

_SHOWN = re.compile(r"p(\d+):(.*?)(?= p\d+:|$)")


def settle(table: Table, record: Record, name_of: Callable[[str], str] = str) -> Hand:
    """`name_of` turns a name in the record into the table's name for that player."""
    if len(table.bets) < 2:
        raise MoneyError("the hand has no betting that can be read")
    if min(table.bets.values()) < 0:
        raise MoneyError(UNBALANCED)
    _return_uncalled(table)
    live = _still_in(table)
    paid_out = _paid_out(table, live)
    if table.wins is None and len(live) == 1:
        table.wins = []
        table.win(live[0], paid_out)
    showdown = None
    if len(live) > 1 and (table.board_at_last_action < BOARD_SIZE or table.wins is None):
        showdown = _showdown(table, with_cards(record), name_of, live, paid_out)
    stakes = table.bets
    if table.antes or table.dead:
        stakes = {player: table.paid(player) for player in stakes}
    return Hand(
        unit=table.unit,
        big_blind=table.big_blind or max(table.antes.values(), default=ZERO),
        hero=table.hero,
        stakes=stakes,
        takes=_takes(table),
        side_deals=table.side_deals,
        showdown=showdown,
    )


def _return_uncalled(table: Table) -> None:
    """Give back what the log did not, and take it out of the winnings if it was counted there."""
    called, highest = sorted(table.bets.values())[-2:]
    uncalled = highest - called
    if not uncalled:
        return
    bettor = next(player for player, bet in table.bets.items() if bet == highest)
    table.take_back(bettor, uncalled)
    if not table.wins or not _wins_hold(table, bettor, uncalled):
        return
    # The bet is a win of its own, or else part of the last pot that the bettor won.
    own = [win for win in table.wins if win.player == bettor]
    own.sort(key=lambda win: (win.amount == uncalled, win.pot or 0), reverse=True)
    for win in own:
        part = min(win.amount, uncalled)
        table.wins.remove(win)
        table.win(bettor, win.amount - part, win.pot)
        uncalled -= part


def _wins_hold(table: Table, bettor: str, uncalled: Decimal) -> bool:
    wins = table.wins or []
    own = [win.amount for win in wins if win.player == bettor]
    if sum(own) < uncalled:
        return False
    missing = total_in(table) - sum(win.amount for win in wins)
    if table.side_deals and table.wins_hold_uncalled:
        return True  # The house may have kept a pot, so the amounts cannot tell.
    if table.rake is not None:
        return missing != table.rake and missing + uncalled == table.rake
    if missing < 0 or not _could_be_rake(table, missing + uncalled):
        return missing < 0
    return table.wins_hold_uncalled or (uncalled in own and len(wins) > 1)


def _could_be_rake(table: Table, missing: Decimal) -> bool:
    if table.unit == TOURNAMENT_CHIPS:
        return not missing
    return 0 <= missing <= MOST_UNSTATED_RAKE * total_in(table)


def _still_in(table: Table) -> list[str]:
    """Some sites write no fold for a player who leaves, but that player is short of the bet."""
    unfolded = [player for player in table.bets if player not in table.folded]
    if len(unfolded) < 2:
        return unfolded
    highest = max(table.bets[player] for player in unfolded)
    return [
        player
        for player in unfolded
        if table.bets[player] == highest or (table.paid(player) and table.is_all_in(player))
    ]


def _paid_out(table: Table, live: list[str]) -> Decimal:
    """What the pots hold after the rake. This is where a hand must balance."""
    total = total_in(table)
    if table.wins is None:
        if not live:
            raise MoneyError(UNBALANCED)
        return total
    if total and not table.wins and not table.side_deals:
        raise MoneyError("nobody wins the pot: the hand was cancelled or is cut off")
    won = ZERO
    for win in table.wins:
        if win.player not in table.bets:
            raise MoneyError(UNBALANCED)
        won += win.amount
    missing = total - won
    if table.side_deals:
        # The house keeps the pot of a player who cashed out.
        balances = missing >= (table.rake or 0)
    elif table.rake is None:
        balances = _could_be_rake(table, missing)
    else:
        balances = missing == table.rake
    if not balances:
        raise MoneyError(UNBALANCED)
    return won


def _takes(table: Table) -> dict[str, Decimal] | None:
    if table.wins is None:
        return None
    takes: dict[str, Decimal] = {}
    for win in table.wins:
        takes[win.player] = takes.get(win.player, ZERO) + win.amount
    return takes


def _showdown(
    table: Table, record: Record, name_of: Callable[[str], str], live: list[str], paid_out: Decimal
) -> Showdown:
    names = [name_of(name) for name in record.get(NAMES, ())]
    logged = {name: record[f"p{n}"] for n, name in enumerate(names, 1) if f"p{n}" in record}
    if col.HERO in record and record.get(HERO_NAME) is not None:
        logged[name_of(record[HERO_NAME])] = record[col.HERO]
    shown = {names[int(n) - 1]: cards for n, cards in _SHOWN.findall(record.get(col.SHOWN) or "")}
    folded = [cards for name, cards in logged.items() if name not in live]
    return Showdown(
        game=record.get(col.GAME, ""),
        hi_lo=table.hi_lo,
        pots=build_pots(table, live, paid_out),
        board=record.get("board", ""),
        board_seen=table.board_at_last_action,
        run_again=col.EXTRA_BOARDS in record,
        cards=shown | logged,
        folded=" ".join(folded) if len(logged) == len(names) else "",
        obstacle=_obstacle(table, record),
    )


def _obstacle(table: Table, record: Record) -> str | None:
    if table.side_deals:
        return CASHED_OUT
    if table.two_boards:
        return TWO_BOARDS
    # With no line for any street, the board's cards cannot be placed among the bets.
    return DAMAGED_CARDS if col.PROBLEM in record or not table.board else None
