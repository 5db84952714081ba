"""Where no suit differs from another, the first hand is dealt only with its suits in order."""

from math import comb, factorial

import numpy as np

from cardodds.engine.graph.nodes import Array
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.exploring import Explorer
from cardodds.engine.plays.rows import Rows, owed
from cardodds.engine.plays.shortcuts.hands import masks_of, suits_are_alike
from cardodds.engine.plays.taking import most_takes

_MOST_HANDS = 1_000_000
_WORTH_FOLDING = 10_000


def expand(explorer: Explorer, number: int, states: Array, rows: Rows) -> bool:
    runner, deck = explorer.runner, explorer.setting.deck
    operation = runner.script.operations[number]
    if not isinstance(operation, ops.Reveal) or len(explorer.numbers) > 1:
        return False
    supply = rows.columns[runner.script.stock]
    size = int(rows.columns[owed(operation.pile)][0])
    hands = comb(deck.size, size) / factorial(len(deck.suits))
    is_forced = explorer.setting.switches.even_when_small
    pays = is_forced or most_takes(supply, size) > max(_WORTH_FOLDING, 2 * hands)
    if not pays or hands > _MOST_HANDS or supply.sum() < deck.size:
        return False
    if not suits_are_alike(runner.layouts, number, deck):
        return False
    explorer.is_folded = True
    masks, ways = masks_of(deck).listed(size)
    parents = np.zeros(len(masks), np.intp)
    taken = masks_of(deck).counts(masks, rows.layout.classes)
    targets = explorer.reach(operation.after[0], runner.moved(operation, rows.pick(parents), taken))
    explorer.add_chances(states, np.array([comb(deck.size, size)], object), parents, ways, targets)
    return True
