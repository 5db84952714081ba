"""Narrowing: a test that only asks whether a two-card hand is all from some set becomes a count.

As it is worded, `paired(p) and high(p) == K` reads every rank. It means `count(p, K) == 2`, which
tells apart only kings from other cards. At a full table, that decides whether the count fits.
"""

from functools import lru_cache, partial, reduce
from operator import or_

import numpy as np

from cardodds.engine.count.parts import Count, Counted
from cardodds.engine.graph.algebra import at_least, negate, substitute
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.measures import view
from cardodds.engine.graph.nodes import COUNTERS, FIRST_ZONE, UNNAMED, Node, Op, ordered
from cardodds.engine.lower.query import Query

_SEATS = (1 << FIRST_ZONE) - 1
_FEWEST_SEATS = 3
_MOST_KINDS = 64


def applies(query: Query, count: Count) -> bool:
    game = query.question.game
    if query.faults or len(game.deck.cards) > _MOST_KINDS or set(game.seats.cards) != {2}:
        return False
    outputs = (*query.given, *query.keys)
    read = reduce(or_, (each.zones for each in outputs))
    is_crowded = read & UNNAMED or (read & _SEATS).bit_count() >= _FEWEST_SEATS
    if game.varying or not is_crowded:
        return False
    return any(_narrowed(each, game.deck.copies) is not each for each in outputs)


def apply(query: Query, count: Count) -> list[Counted]:
    narrowed = partial(_narrowed, copies=query.question.game.deck.copies)
    return count(query.rewritten(narrowed))


@lru_cache(maxsize=1024)
def _narrowed(output: Node, copies: tuple[int, ...]) -> Node:
    def change(old: Node) -> Node | None:
        joins_tests = old.op in (Op.MIN, Op.MAX) and old.is_test
        reads_one_seat = old.zones.bit_count() == 1 and old.zones & (_SEATS | UNNAMED)
        return _as_count(old, copies) if joins_tests and reads_one_seat else None

    return substitute([output], change)[0]


def _as_count(test: Node, copies: tuple[int, ...]) -> Node | None:
    if any(each.op in (*COUNTERS, Op.INPUT) for each in ordered([test])):
        return None
    program = Program([test])
    first, second = np.tril_indices(len(copies))
    can_be_dealt = (first != second) | (np.array(copies)[first] > 1)
    first, second = first[can_be_dealt], second[can_be_dealt]
    sums = {}
    for each in program.inputs:
        weights = np.array(each.value.weights, object)
        sums[each] = (weights[first] + weights[second]).astype(each.dtype)
    (holds,) = program.run(sums)
    # The test's opposite may be the count, as that of `p has A` is.
    for wanted in (True, False):
        hands = holds.astype(bool) == wanted
        within = np.isin(range(len(copies)), [first[hands], second[hands]])
        if np.array_equal(within[first] & within[second], hands):
            held = view(test.zones, 2, tuple(map(int, within)), copies)
            both = at_least(held, 2)
            return both if wanted else negate(both)
    return None
