"""Choose discards and draw as many, where the goal reads only the final hand, as in video poker.

The goal is summed once over the hands that contain each set of cards. That values every way to
discard without following it, and only the best is followed.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, permutations
from math import comb, lcm

import numpy as np

from cardodds.cards.deck import Deck
from cardodds.engine.graph.measures import fixed
from cardodds.engine.graph.nodes import Array, views_in, word_for
from cardodds.engine.graph.suit_orders import MOST_KINDS, cards_of
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.exploring import Explorer, Label, Offer
from cardodds.engine.plays.rows import SIZE, Rows, owed
from cardodds.engine.plays.shortcuts.hands import masks_of
from cardodds.engine.plays.shortcuts.last_draw import final_hands, is_last_draw

_FEWEST_ROWS = 150


def expand(explorer: Explorer, number: int, states: Array, rows: Rows) -> bool:
    runner, deck = explorer.runner, explorer.setting.deck
    pick = runner.script.operations[number]
    is_forced = explorer.setting.switches.even_when_small
    if not isinstance(pick, ops.Pick) or (rows.size < _FEWEST_ROWS and not is_forced):
        return False
    if list(pick.sources.values()) != [fixed(deck.everything)] or pick.count is None:
        return False
    hands = runner.supply(pick, rows)
    size, most = int(hands[0].sum()), runner.wanted(pick, rows, hands)
    unknown = rows.columns.get(runner.script.stock, hands[:, :0]).sum(axis=1)
    is_uniform = (hands.sum(axis=1) == size) & (most == most[0]) & (unknown == deck.size - size)
    counts = range(most[0] + 1) if pick.up_to else range(most[0], most[0] + 1)
    if not is_uniform.all() or not (goal := _final_goal(explorer, number, rows, size, counts)):
        return False

    masks, classes = masks_of(deck), rows.layout.classes
    bits = cards_of(masks.of_counts(hands, classes), size).T
    options = [cards for count in counts for cards in combinations(range(size), count)]
    discarded = np.array([[place in cards for cards in options] for place in range(size)], np.int64)
    values, scale = _values(deck, bits, options, *goal)
    times = _times_chosen(deck, bits, discarded, values, explorer.is_folded)
    explorer.has_broken_ties |= bool(
        ((values == values.max(axis=1)[:, None]).sum(axis=1) > 1).any()
    )
    parents, chosen = np.nonzero(times)
    taken = masks.counts(((1 << bits[parents]) * discarded.T[chosen]).sum(axis=1), classes)
    targets = explorer.reach(pick.after[0], runner.moved(pick, rows.pick(parents), taken))
    explorer.add_chances(
        states, times.sum(axis=1).astype(object), parents, times[times > 0], targets
    )

    def valued(row: int, _: Callable[[int], Fraction]) -> list[tuple[Label, Fraction]]:
        cards = masks.counts((1 << bits[row]) @ discarded, classes)
        # Fewest cards first, then lowest; options that differ only within a class are one.
        order = {(each.sum(), *-each): option for option, each in enumerate(cards)}
        return [(cards[i], Fraction(int(values[row, i]), scale)) for _, i in sorted(order.items())]

    explorer.offers.append(Offer(number, states, rows, valued))
    return True


def _final_goal(
    explorer: Explorer, number: int, rows: Rows, size: int, counts: range
) -> tuple[Array, int] | None:
    """The goal of each listed final hand, over a scale, if the pick has this shortcut's shape."""
    runner = explorer.runner
    pick, draw, reveal, *_ = (*runner.script.operations[number:], None, None)
    assert isinstance(pick, ops.Pick)
    (hand,) = pick.sources
    if not isinstance(draw, ops.Draw) or not isinstance(reveal, ops.Reveal):
        return None
    if (pick.after, draw.pile, reveal.pile) != ((number + 1,), hand, hand):
        return None
    if pick.pile in (hand, runner.script.stock) or not is_last_draw(explorer, number + 2, size):
        return None
    # Nothing but the hand may bear on the goal, and nothing but the sizes of piles on the draw.
    *between, finish = runner.layouts.later(number + 3)
    assert isinstance(finish, ops.Finish)
    read = [*finish.goal, *(each for operation in between for each in operation.reads)]
    if runner.layouts.at(number + 2).variables or any(each.zones & ~hand for each in read):
        return None
    if any(isinstance(each, ops.Move) for each in between):
        return None
    for count in counts:
        cards = np.diff(np.minimum(rows.columns[hand].cumsum(axis=1), count), axis=1, prepend=0)
        moved = runner.moved(pick, rows, cards)
        if not _draws_by_size(draw) or (runner.count(draw, draw.count, moved) != count).any():
            return None
    if rows.columns[owed(hand)].any() or rows.columns[SIZE].min() < counts[-1]:
        return None
    endings = final_hands(explorer, number + 2, rows.pick(np.zeros(1, np.intp)), size)
    if endings is None:
        return None
    tops, bottoms = endings[0].astype(object), endings[1].astype(object)
    scale = lcm(*set(bottoms.tolist()))
    return tops * (scale // bottoms), scale


def _draws_by_size(draw: ops.Draw) -> bool:
    return all(len(set(view.value.weights)) == 1 for view in views_in(draw.reads))


def _values(
    deck: Deck, bits: Array, options: list[tuple[int, ...]], goal: Array, scale: int
) -> tuple[Array, int]:
    """The mean goal of each option of each hand, over a scale."""
    masks, size = masks_of(deck), bits.shape[1]
    draws = [comb(deck.size - size, len(cards)) for cards in options]
    common = lcm(*draws)
    dtype = word_for(abs(goal).max() * common * comb(deck.size, size) << size)
    sums = masks.sums_containing(goal.astype(dtype)[:, None], size)
    # A set of the hand's cards is numbered by a bit for each place.
    containing = np.empty((1 << size, len(bits)), dtype)
    for kept in range(1 << size):
        places = [place for place in range(size) if kept >> place & 1]
        cards = (1 << bits[:, places]).sum(axis=1)
        containing[kept] = sums[len(places)][masks.places(cards, len(places)), 0]
    for place in range(size):
        # Where this card is discarded, take off the hands that contain it.
        halves = containing.reshape(-1, 2, 1 << place, len(bits))
        halves[:, 0] -= halves[:, 1]
    kept_sets = [(1 << size) - 1 - sum(1 << place for place in cards) for cards in options]
    return containing[kept_sets].T * np.array([common // n for n in draws], dtype), common * scale


def _times_chosen(deck: Deck, bits: Array, discarded: Array, values: Array, folded: bool) -> Array:
    """Under how many arrangements of a hand's suits each option is taken.

    Equal options go to the fewest and then the lowest cards, and which are lowest depends on suits.
    """
    is_best = values == values.max(axis=1, keepdims=True)
    sizes = np.where(is_best, discarded.sum(axis=0), len(discarded) + 1)
    is_best = sizes == sizes.min(axis=1, keepdims=True)
    tied = np.flatnonzero(is_best.sum(axis=1) > 1)
    times: Array = is_best.astype(np.int64)
    times[tied] = 0
    suits = range(len(deck.suits))
    for order in permutations(suits) if folded else [suits]:
        cards = [deck.cards[kind] for kind in masks_of(deck).kinds]
        images = [deck.card(card.rank, order[card.suit]) for card in cards if card.rank]
        images += range(len(images), len(cards))
        # Of two sets, the lower has the lowest card that is not in both.
        lowness = (1 << MOST_KINDS - 1 - np.array(images))[bits[tied]] @ discarded
        times[tied, np.where(is_best[tied], lowness, -1).argmax(axis=1)] += 1
    return times
