"""The sentences and tables of a report on luck."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from cardodds.allins.chance import SMALLEST
from cardodds.allins.pricing import UNKNOWN_HAND
from cardodds.allins.results import FLIP_MARGIN, AllIn, Group
from cardodds.logs.betting.money import TOURNAMENT_CHIPS
from cardodds.logs.ledger import Ledger
from cardodds.prose import counted, listed, visible
from cardodds.render.blocks import Block, Column, Facts, Lines, Table

_LISTED = 5
_HALF = Fraction(1, 2)
_MOST_IN_A_BEAT = Fraction(2, 5)  # Half a pot less an odd chip is no beat.
_ORDINARY = 0.05
_UNUSUAL = 0.001


def top(group: Group) -> list[Block]:
    """The headline, and the totals."""
    facts = [group.unit, counted(group.hands, "hand"), counted(len(group.all_ins), "all-in")]
    totals = (group.net, group.adjusted, group.luck)
    in_blinds = (group.net_bb, group.adjusted_bb, group.luck_bb)
    columns = [
        Column("", ["net", "all-in adjusted", "luck"], words=True),
        Column(group.unit, [_money(total, group.unit) for total in totals]),
        Column("big blinds", [f"{total:z,.1f}" for total in in_blinds]),
    ]
    return [Facts(facts, lead=True), Lines([sentence(group)]), Table(columns)]


def sentence(group: Group) -> str:
    """How unusual the luck is, in words that stand alone when quoted."""
    if not group.all_ins:
        return "No all-in could be adjusted, so these hands say nothing of luck."
    over = f"Over {counted(len(group.all_ins), 'all-in')}"
    if not group.luck:
        return f"{over} you won just what your cards were worth."
    if group.luck < 0:
        side, run, chance = "less", "badly or worse", group.chance_this_low
    else:
        side, run, chance = "more", "well or better", group.chance_this_high
    gap = f"{_money(abs(group.luck), group.unit)} {visible(group.unit)} {side}"
    return (
        f"{over} you won {gap} than your cards were worth. With a fair deck, "
        f"the same all-ins go this {run} {_how_often(chance)}. {_judgement(chance)}"
    )


def _how_often(chance: float) -> str:
    if chance <= SMALLEST:
        return f"less than 1 time in {1 / SMALLEST:,.0f}"
    if chance > 1 / 3:
        return f"{_percent(chance)} of the time"
    times = f"about 1 time in {float(f'{1 / chance:.2g}'):,.0f}"
    return f"{_percent(chance)} of the time, {times}" if chance >= _UNUSUAL else times


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if 0.1 <= chance < 0.99 else f"{chance:.1%}"


def _judgement(chance: float) -> str:
    if chance >= _ORDINARY:
        return "That is ordinary."
    if chance >= _UNUSUAL:
        return "That is unusual, but it happens to many players."
    return "That is very rare. See whether it goes on in hands that you have yet to play."


def details(group: Group) -> list[Block]:
    blocks: list[Block] = [_kinds(group), _leaders(group)] if group.all_ins else []
    by_luck = sorted(group.all_ins, key=lambda each: each.luck)
    beats = [each for each in by_luck if each.equity > _HALF and each.share_won < _MOST_IN_A_BEAT]
    draws = [each for each in by_luck[::-1] if each.equity < _HALF < each.share_won]
    for caption, hands in (("The worst beats", beats), ("The best draws-out", draws)):
        if hands:
            blocks.append(_hands(caption, hands[:_LISTED], group.unit))
    if group.not_adjusted:
        reasons = group.not_adjusted.most_common()
        blocks.append(Lines([f"{count:,} not adjusted: {why}" for why, count in reasons]))
    return blocks


def _kinds(group: Group) -> Table:
    low, high = (f"{float(_HALF + margin):.0%}" for margin in (-FLIP_MARGIN, FLIP_MARGIN))
    kinds = group.kinds()
    columns = [
        Column("you were", [kind.kind for kind in kinds], words=True),
        Column("equity", [f"over {high}", f"{low} to {high}", f"under {low}"], words=True),
        Column("all-ins", [f"{kind.all_ins:,}" for kind in kinds]),
        Column("pots expected", [f"{kind.pots_expected:,.1f}" for kind in kinds]),
        Column("pots won", [f"{kind.pots_won:,.1f}" for kind in kinds]),
    ]
    return Table(columns)


def _leaders(group: Group) -> Lines:
    expected, won, chance = group.leaders
    said = (
        f"The side that was ahead, yours or not, won {won:,.1f} pots where {expected:,.1f} were "
        f"expected. A fair deck gives it this few or fewer {_how_often(chance)}."
    )
    return Lines([said])


def _hands(caption: str, hands: list[AllIn], unit: str) -> Table:
    columns = [
        Column("you", [each.price.hands[0] for each in hands], words=True),
        Column("against", [" ".join(each.price.hands[1:]) for each in hands], words=True),
        Column("board | to come", [_board(each) for each in hands], words=True),
        Column("equity", [f"{float(each.equity):.1%}" for each in hands]),
        Column("luck", [_money(each.luck, unit) for each in hands]),
        Column("hand", [each.id for each in hands], words=True, spare=1),
    ]
    return Table(columns, caption)


def _board(all_in: AllIn) -> str:
    board, seen = all_in.price.board, all_in.board_seen
    again = ["(run 1)"] if all_in.run_again else []
    return " ".join([*board[:seen], "|", *board[seen:], *again])


def _money(amount: Decimal | Fraction, unit: str) -> str:
    places = 0 if unit == TOURNAMENT_CHIPS else 2
    return f"{float(amount):z,.{places}f}"


def set_aside(ledger: Ledger, hands_without: int, players: list[str]) -> list[str]:
    lines = ledger.set_aside()
    if hands_without:
        lines.insert(0, f"{hands_without:,} set aside: the player was not dealt in")
    if len(players) > 1:
        names = visible(listed(players))
        lines.append(f"The logs' heroes are taken as one player: {names}. --player picks one.")
    return lines


def biases(groups: Sequence[Group], folded_unknown: bool) -> list[str]:
    if not any(group.all_ins for group in groups):
        return []
    lines = []
    if folded_unknown:
        lines.append(
            "Folded hands are not logged, and they hold few aces. So aces come a little more "
            "often than is counted here: after seven tight folds, AK has about 3 points more "
            "against 77."
        )
    hidden = sum(group.not_adjusted[UNKNOWN_HAND] for group in groups)
    if hidden or folded_unknown:
        here = (
            f"A hand was hidden in {counted(hidden, 'all-in')}."
            if hidden
            else "None was hidden here."
        )
        lines.append(
            "A site that hides beaten hands keeps some of your wins out of the count, which makes "
            f"you look unlucky. {here}"
        )
    if any(each.run_again for group in groups for each in group.all_ins):
        lines.append(
            "A hand that was run more than once is priced as one run, which makes an extreme "
            "result look a little more ordinary than it is."
        )
    lines.append("The chance holds for hands that were not picked for how they went.")
    return lines
