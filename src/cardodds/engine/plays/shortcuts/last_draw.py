"""The last draw to one hand, by inclusion and exclusion.

Each possible final hand is played to its ending once. The draws to some kept cards are then the
final hands that contain them, less those that also contain a card that is gone, plus those that
contain two such cards, and so on.
"""

from itertools import combinations
from math import comb, factorial

import numpy as np

from cardodds.engine.graph.nodes import Array
from cardodds.engine.graph.suit_orders import cards_of
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.exploring import Explorer
from cardodds.engine.plays.rows import SIZE, Columns, Rows, distinct, owed
from cardodds.engine.plays.shortcuts.hands import masks_of, suits_are_alike
from cardodds.engine.plays.taking import all_ways, most_takes
from cardodds.errors import Error

_FEWEST_ROWS = 150
_MOST_HANDS = 150_000
_MOST_GONE = 8
_MOST_ENDINGS = 100
HAND_WORK = 4000
_TAKE_WORK = 1000


def is_last_draw(explorer: Explorer, number: int, size: int) -> bool:
    """Whether nothing is left to chance or choice after it, and hands of the size can be listed."""
    layouts, deck = explorer.runner.layouts, explorer.setting.deck
    operation = explorer.runner.script.operations[number]
    if not isinstance(operation, ops.Reveal) or operation.also:
        return False
    for each in layouts.later(operation.after[0]):
        is_random = isinstance(each, ops.Move) and each.count is not None
        if is_random or isinstance(each, ops.Reveal | ops.Choose | ops.Turn | ops.Reject):
            return False
    keeps_stock = explorer.runner.script.stock in layouts.at(operation.after[0]).piles
    is_listable = comb(deck.size, size) / factorial(len(deck.suits)) < _MOST_HANDS
    # Another pile's known cards would tell the suits apart.
    is_alone = set(layouts.at(number).piles) == {operation.pile, explorer.runner.script.stock}
    return is_alone and is_listable and not keeps_stock and suits_are_alike(layouts, number, deck)


def final_hands(explorer: Explorer, number: int, row: Rows, size: int) -> Columns | None:
    """What the finish reads for each listed final hand, with all else as in this one row.

    None if some hand makes a mistake, which it may be that no real draw does.
    """
    runner, masks = explorer.runner, masks_of(explorer.setting.deck)
    operation, finish = runner.script.operations[number], runner.script.operations[-1]
    assert isinstance(operation, ops.Reveal)
    hands, _ = masks.listed(size)
    explorer.spend(HAND_WORK * len(hands))
    rows = row.pick(np.zeros(len(hands), np.intp))
    rows = rows.changed({operation.pile: masks.counts(hands, row.layout.classes)})
    read = [np.empty(len(hands), each.dtype) for each in finish.values]
    try:
        for stop in runner.run(operation.after[0], rows):
            for column, values in zip(read, runner.read(stop.rows, finish.values), strict=True):
                column[stop.places] = values
    except Error:
        return None
    return dict(enumerate(read))


def expand(explorer: Explorer, number: int, states: Array, rows: Rows) -> bool:
    script, deck = explorer.runner.script, explorer.setting.deck
    operation = script.operations[number]
    is_forced = explorer.setting.switches.even_when_small
    if not isinstance(operation, ops.Reveal) or operation.pile not in rows.columns:
        return False
    supply, wanted = rows.columns[script.stock], rows.columns[owed(operation.pile)]
    kept = rows.columns[operation.pile]
    sizes = kept.sum(axis=1) + wanted
    gone = deck.size - supply.sum(axis=1) - kept.sum(axis=1)
    if (rows.size < _FEWEST_ROWS and not is_forced) or gone.max() > _MOST_GONE:
        return False
    if not is_last_draw(explorer, number, int(sizes.max())):
        return False
    spent = {script.stock, operation.pile, owed(operation.pile)}
    if not explorer.runner.layouts.at(operation.after[0]).has_size:
        spent.add(SIZE)
    context = [values for key, values in rows.columns.items() if key not in spent]
    firsts, groups = distinct([sizes, *context], rows.size)
    hands = sum(len(masks_of(deck).listed(int(size))[0]) for size in sizes[firsts])
    plain = rows.size * most_takes(supply, int(wanted.max()))
    if HAND_WORK * hands > _TAKE_WORK * plain and not is_forced:
        return False
    tables = []
    for first in firsts[:, None]:
        read = final_hands(explorer, number, rows.pick(first), int(sizes[first[0]]))
        if read is None:
            return False
        tables.append(np.unique(explorer.end(read), return_inverse=True))
        if len(tables[-1][0]) > _MOST_ENDINGS:
            return False
    for group, (endings, places) in enumerate(tables):
        size = int(sizes[firsts[group]])
        is_ending = (places[:, None] == np.arange(len(endings))).astype(np.int64)
        sums = masks_of(deck).sums_containing(is_ending, size)
        own = np.flatnonzero(groups == group)
        for like in _alike(wanted[own], gone[own]):
            block = own[like]
            ways = _ways(explorer, rows.pick(block), operation, sums)
            parents, reached = np.nonzero(ways)
            totals = all_ways(supply[block], int(wanted[block[0]]))
            explorer.add_chances(states[block], totals, parents, ways[ways > 0], endings[reached])
    return True


def _alike(*columns: Array) -> list[Array]:
    firsts, numbers = distinct(columns, len(columns[0]))
    return [np.flatnonzero(numbers == number) for number in range(len(firsts))]


def _ways(explorer: Explorer, rows: Rows, operation: ops.Reveal, sums: list[Array]) -> Array:
    """Each row's draws to each ending. The rows keep equally many cards, and have lost as many."""
    masks, classes = masks_of(explorer.setting.deck), rows.layout.classes
    kept = masks.of_counts(rows.columns[operation.pile], classes)
    out = masks.sizes(classes) - rows.columns[explorer.runner.script.stock]
    lost = masks.of_counts(out, classes) ^ kept
    size = int(kept[0]).bit_count()
    gone = 1 << cards_of(lost, int(lost[0]).bit_count())
    ways = np.zeros((rows.size, sums[0].shape[1]), np.int64)
    for extra in range(len(sums) - size):
        for cards in combinations(gone, extra):
            containing = sums[size + extra][masks.places(kept + sum(cards), size + extra)]
            ways += -containing if extra % 2 else containing
    return ways
