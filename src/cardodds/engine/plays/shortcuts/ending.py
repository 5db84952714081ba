"""Where only dealing is left, a state is an ordinary question with some cards known.

A few states with very many ways to end, such as a board still to come, go to the count of
questions, which has all its own shortcuts.
"""

from collections import Counter
from math import prod

import numpy as np

from cardodds.cards.deck import members
from cardodds.engine.count.counting import count
from cardodds.engine.graph.algebra import const, substitute
from cardodds.engine.graph.multisets import deals
from cardodds.engine.graph.nodes import Array, Node, Zones, views_in
from cardodds.engine.graph.problem import Pile, Posed, Problem, Start
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.exploring import Explorer
from cardodds.engine.plays.rows import Rows, owed
from cardodds.engine.plays.taking import most_takes

_WORTH_A_COUNT = 20_000
_COUNT_WORK = 5e6


def expand(explorer: Explorer, number: int, states: Array, rows: Rows) -> bool:
    script, setting = explorer.runner.script, explorer.setting
    *later, finish = explorer.runner.layouts.later(number)
    reveals = [each for each in later if isinstance(each, ops.Reveal) and not each.also]
    reads_stock = any(view.zones & script.stock for view in views_in(finish.values))
    if len(reveals) < len(later) or finish.faults or reads_stock:
        return False
    piles = list(dict.fromkeys(each.pile for each in reveals))
    supply = rows.columns[script.stock]
    takes = prod(most_takes(supply, int(rows.columns[owed(pile)].max())) for pile in piles)
    if takes < _WORTH_A_COUNT and not setting.switches.even_when_small:
        return False
    explorer.spend(_COUNT_WORK * rows.size)
    share = (setting.budget - explorer.work) / rows.size
    for row in range(rows.size):
        posed, sizes = _posed(explorer, rows, row, piles)
        (found,) = count(posed, setting.deck, sizes, [0], share, setting.workers, setting.switches)
        values = zip(finish.values, zip(*found.tally, strict=True), strict=True)
        targets = explorer.end({i: np.array(own, n.dtype) for i, (n, own) in enumerate(values)})
        ways = np.array(list(found.tally.values()), object)
        totals = np.array([found.deals], object)
        explorer.add_chances(states[row : row + 1], totals, np.zeros_like(targets), ways, targets)
    return True


def _posed(
    explorer: Explorer, rows: Rows, row: int, piles: list[Zones]
) -> tuple[Posed, dict[Zones, int]]:
    """One state as a problem, and the size that each pile ends with."""
    script, layout = explorer.runner.script, rows.layout
    deck = script.game.deck
    known: list[tuple[Zones, int]] = []
    for column, cards in enumerate(layout.classes):
        # Any cards of a class will do, and those that are in no pile are as good as dead.
        spare = [card for card in members(cards) for _ in range(deck.copies[card])]
        del spare[: rows.columns[script.stock][row, column]]
        for pile in layout.piles:
            held = 0 if pile == script.stock else rows.columns[pile][row, column]
            known += [(pile, spare.pop()) for _ in range(held)]
        known += [(0, card) for card in spare]
    settled: dict[Node, Node] = {
        each: const(int(rows.columns[each][row])) for each in (*layout.facts, *layout.variables)
    }
    keys = tuple(substitute(script.operations[-1].values, settled.get))
    debts = {pile: int(rows.columns[owed(pile)][row]) for pile in piles}
    open_piles = tuple(Pile(pile, size) for pile, size in debts.items() if size)
    sizes = Counter(pile for pile, _ in known if pile)
    problem = Problem(deck.copies, open_piles, (), keys, pinned=sum(sizes))
    unknown = deck.size - len(known)
    left = unknown - sum(debts.values())
    sizes.update(debts)
    return Posed(problem, Start(tuple(known)), deals(unknown, debts.values()), left), dict(sizes)
