"""The main pot and the side pots, each after its own rake."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from cardodds.logs.betting.hand import Pot
from cardodds.logs.betting.money import ZERO
from cardodds.logs.betting.table import Table

MOST_UNSTATED_RAKE = Decimal("0.2")
"""If more of a pot than this is missing, a line is missing."""


def build_pots(table: Table, live: list[str], paid_out: Decimal) -> list[Pot]:
    """`paid_out` is what all the pots hold after the rake. Uncalled bets are back already."""
    claims = {player: _claim(table, player) for player in live}
    levels = sorted(set(claims.values()))
    sizes = [level - below for below, level in zip([ZERO, *levels], levels, strict=False)]
    # Folded players may have put in more than any who stayed.
    sizes[-1] += total_in(table) - levels[-1]
    amounts = _after_rake(table, sizes, paid_out)
    return [
        Pot(amount, frozenset(player for player in live if claims[player] >= level))
        for amount, level in zip(amounts, levels, strict=True)
    ]


def total_in(table: Table) -> Decimal:
    total = sum(table.bets.values(), table.added)
    if table.antes or table.dead:
        total += sum(table.antes.values()) + sum(table.dead.values())
    return total


def _claim(table: Table, player: str) -> Decimal:
    """The most that the player can win. Antes are dead money, unless one could not pay it all."""
    own_bets, own_ante = table.bets[player], table.antes.get(player, ZERO)
    antes = list(table.antes.values())
    if own_ante and not own_bets:
        antes = [min(ante, own_ante) for ante in antes]
    matched = sum(min(bet, own_bets) for bet in table.bets.values())
    return matched + sum(antes) + sum(table.dead.values()) + table.added


def _after_rake(table: Table, sizes: list[Decimal], paid_out: Decimal) -> list[Fraction]:
    """Pots are as the log gives them. Any that it does not share the rest of the rake by size."""
    fitting = (each for each in _logged(table, sizes) if _fits(each, sizes, paid_out))
    logged = next(fitting, {})
    rest = Fraction(paid_out - sum(logged.values()))
    unlogged = Fraction(sum(size for pot, size in enumerate(sizes) if pot not in logged))
    return [
        Fraction(logged[pot]) if pot in logged else rest * Fraction(size) / (unlogged or 1)
        for pot, size in enumerate(sizes)
    ]


def _logged(table: Table, sizes: list[Decimal]) -> Iterator[dict[int, Decimal]]:
    """Each way that the log may give pots' amounts, the plainest first."""
    wins = [win for win in table.wins or () if win.amount]
    if table.listed_pots:
        yield dict(enumerate(table.listed_pots))
    named: dict[int, Decimal] = {}
    for win in wins:
        if win.pot is not None:
            named[win.pot] = named.get(win.pot, ZERO) + win.amount
    if len(named) == len(sizes):
        yield named
    if len(wins) == len(sizes) and not table.street_repeated:
        by_size = Counter(dict(enumerate(sizes))).most_common()
        amounts = sorted((win.amount for win in wins), reverse=True)
        yield {pot: amount for (pot, _), amount in zip(by_size, amounts, strict=True)}
    yield named


def _fits(logged: dict[int, Decimal], sizes: list[Decimal], paid_out: Decimal) -> bool:
    if not all(pot < len(sizes) and amount <= sizes[pot] for pot, amount in logged.items()):
        return False
    unlogged = sum(size for pot, size in enumerate(sizes) if pot not in logged)
    return 0 <= paid_out - sum(logged.values()) <= unlogged
