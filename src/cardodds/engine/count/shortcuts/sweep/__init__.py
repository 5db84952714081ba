"""The sweep: where two or three seats meet only in comparing one value each, never pair them up.

For each board the hands are sorted by value, and running totals tell each hand how many rivals are
lower. The work is then the sum of the ranges' sizes, not their product. `shape` finds such seats in
a graph, `boards` lists the rest of the deal, `table` reads the hands, and `passes` tallies them.
"""

from collections import Counter
from functools import lru_cache
from math import ceil, factorial, prod
from typing import Any

from cardodds.engine import kernels
from cardodds.engine.count.budget import check_rows
from cardodds.engine.count.parts import Setting
from cardodds.engine.count.shortcuts.sweep import passes
from cardodds.engine.count.shortcuts.sweep.boards import alike_live_suits, list_boards
from cardodds.engine.count.shortcuts.sweep.shape import Shape, shape_of
from cardodds.engine.count.shortcuts.sweep.table import Hands, hands_of
from cardodds.engine.count.steps import Deal, sieved_moves
from cardodds.engine.graph.evaluate import Program
from cardodds.engine.graph.multisets import deals, selection_counts
from cardodds.engine.graph.nodes import Node
from cardodds.engine.graph.problem import Pile, Posed, Problem, Tally
from cardodds.engine.graph.suit_orders import MOST_KINDS
from cardodds.engine.kernels import sweeping
from cardodds.engine.kernels.loading import is_worth_loading

_MOST_BOARDS = 3_000_000
_FEW_BOARDS = 2000
_SHARD_CELLS = 1_000_000
_MOST_SLOTS = 2_000_000

# Measured costs, in units of work.
_CALL = 5e5
_BOARD = 2000
_HAND = 3
_HAND_AND_CARD = 3
_LABEL = 15
_LOOP_PER_BOARD = 15
_LOOP_AT_MOST = 30_000


def applies(posed: Posed, setting: Setting) -> bool:
    problem = posed.problem
    shape = shape_of(problem) if len(problem.copies) <= MOST_KINDS else None
    if shape is None or _boards(posed, shape) > _MOST_BOARDS:
        return False
    hands = hands_of(problem)
    sizes = hands.sizes
    if not all(sizes) or _slots(posed, shape, sizes) > _MOST_SLOTS:
        return False
    boards: float = _boards(posed, shape)
    if boards > _FEW_BOARDS:
        # Boards with ties among their suits fold a little less.
        boards /= (
            prod(
                factorial(len(alike))
                for alike in alike_live_suits(posed.problem, posed.start, setting)
            )
            ** 0.9
        )
    work = _CALL + boards * _work_per_board(hands)
    if work > setting.budget:
        return False
    if setting.switches.even_when_small:
        return True
    return is_worth_loading(_kernels(shape), min(_loop_work(problem), setting.budget) - work)


def apply(posed: Posed, setting: Setting) -> Tally:
    hands = hands_of(posed.problem)
    kernels.load(_kernels(hands.shape), setting.workers)
    boards = list_boards(
        hands.shape.board_piles, alike_live_suits(posed.problem, posed.start, setting)
    )
    count = len(boards.weights)
    pieces = ceil(count * len(hands.masks) / _SHARD_CELLS)
    blocks = (slice(count * i // pieces, count * (i + 1) // pieces) for i in range(pieces))
    shards = (passes.Shard(posed.problem, posed.start, boards.pick(rows)) for rows in blocks)
    tally: Tally = Counter()
    for found in setting.workers.map(passes.sweep_shard, shards, pieces, "counting", pieces == 1):
        tally.update(found)
        check_rows(len(tally))
    return Counter({keys: weight * posed.start.weight for keys, weight in tally.items()})


def _kernels(shape: Shape) -> list[kernels.Kernel[Any]]:
    return [sweeping.stand, sweeping.BY_SEATS[len(shape.seats)]]


def _boards(posed: Posed, shape: Shape) -> int:
    unknown = len(posed.problem.copies) - len(posed.start.cards)
    return deals(unknown, (pile.size for pile in shape.board_piles))


def _spread(labels: tuple[Node, ...]) -> int:
    return prod(label.high - label.low + 1 for label in labels)


def _slots(posed: Posed, shape: Shape, sizes: list[int]) -> int:
    """The most sums that a pass over one shard could need."""
    boards = min(_boards(posed, shape), _SHARD_CELLS // max(sizes))
    labels = max(passes.most_labels(shape, seat, size) for seat, size in enumerate(sizes))
    return min(boards, _spread(shape.board.labels)) * min(labels, boards * max(sizes))


@lru_cache(maxsize=16)
def _work_per_board(hands: Hands) -> float:
    sizes = hands.sizes
    shape = hands.shape
    sorting = 0 if shape.mark else _BOARD
    work: float = sorting + _HAND * len(hands.masks)
    work += sum(leaf.program.cost * leaf.hands.size for leaf in hands.leaves)
    for seat in shape.seats:
        read = [n for n in (*seat.reading.tests, *seat.reading.labels) if n.zones != seat.zones]
        work += len(hands.masks) * (Program(read).cost + _LABEL) if read else 0
    for each in passes.rounds(shape, sizes):
        asker, *rivals = each.seats
        if not rivals:
            break
        times = prod(passes.most_labels(shape, rival, sizes[rival]) for rival in rivals)
        times *= len(passes.limbs(hands.weights, asker, 1))
        asking = _HAND if len(rivals) == 1 else _HAND_AND_CARD * hands.kinds
        work += times * (_BOARD + _HAND * sum(sizes) + asking * sizes[asker])
    return work


@lru_cache(maxsize=32)
def _loop_work(problem: Problem) -> float:
    """Roughly what the loop would take. Its own shortcuts bound the work for a set of hands."""
    shape = hands_of(problem).shape
    classes = problem.classes(sum(pile.zones for pile in problem.piles))
    sizes = problem.class_sizes(classes)
    boards = prod(selection_counts(sizes, pile.size)[pile.size] for pile in shape.board_piles)
    moves = (sieved_moves(problem, Deal(Pile(s.zones, 2), classes), True) for s in shape.seats)
    hands = prod(each.counts[2] for each in moves)
    return hands * min(_LOOP_PER_BOARD * (boards + 3), _LOOP_AT_MOST)
