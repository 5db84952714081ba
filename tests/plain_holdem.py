"""Hold'em worked out one hand at a time, with no engine: showdowns, made hands and draws."""

from collections import Counter
from functools import cache
from itertools import combinations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
ACE = 14
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
GROUPS = {(2,): PAIR, (2, 2): TWO_PAIR, (3,): TRIPS, (3, 2): FULL_HOUSE, (4,): QUADS}


def ranks_of(cards):
    return [RANKS.index(card[0]) + 2 for card in cards]


def straight_top(ranks):
    held = set(ranks) | ({1} if ACE in ranks else set())
    return max((top for top in range(5, 15) if held >= set(range(top - 4, top + 1))), default=0)


def score(cards):
    counts = Counter(ranks_of(cards))
    order = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    is_flush = len(cards) == 5 and len({card[1] for card in cards}) == 1
    if len(counts) == 5 and (top := straight_top(counts)):
        return (STRAIGHT_FLUSH if is_flush else STRAIGHT), [top]
    if is_flush:
        return FLUSH, order
    return GROUPS.get(tuple(counts[rank] for rank in order if counts[rank] > 1), HIGH_CARD), order


def best(cards):
    return _best(tuple(cards))


@cache
def _best(cards):
    return max(map(score, combinations(cards, min(5, len(cards)))))


def own_pairs(hand, board):
    """The ranks of the pairs in the best hand that the board lacks."""
    category, order = best(hand + board)
    pairs = {PAIR: order[:1], TWO_PAIR: order[:2]}.get(category, [])
    return [rank for rank in pairs if ranks_of(board).count(rank) < 2]


def made(hand, board):
    mine, shared = best(hand + board), best(board)
    held = ranks_of(hand)
    five = {STRAIGHT: "straight", FLUSH: "flush", FULL_HOUSE: "full house"}
    five[STRAIGHT_FLUSH] = "straight flush"
    if mine[0] in five and mine > shared:
        return five[mine[0]]
    if mine[0] == QUADS != shared[0]:
        return "quads"
    if mine[0] == TRIPS != shared[0]:
        return "set" if held[0] == held[1] else "trips"
    pairs = own_pairs(hand, board)
    if len(pairs) == 2:
        return "two pair"
    if pairs:
        return one_pair(pairs[0], held, set(ranks_of(board)))
    return "ace high" if ACE in held and mine > shared else "nothing"


def one_pair(rank, held, shown):
    above = min(sum(other > rank for other in shown), 2)
    if held[0] == held[1]:
        return ["overpair", "pocket pair below top pair", "pocket pair below second pair"][above]
    if above:
        return "second pair" if above == 1 else "weak pair"
    better = len(set(range(sum(held) - rank + 1, ACE + 1)) - shown)
    if not better:
        return "top pair, top kicker"
    return "top pair, good kicker" if better <= 3 else "top pair, weak kicker"


def draws(hand, board):
    if len(board) == 5:
        return set()
    category, _ = best(hand + board)
    held, shown = ranks_of(hand), ranks_of(board)
    lengths = Counter(card[1] for card in hand + board)
    suits = Counter(card[1] for card in hand) if category < FLUSH else {}
    four = [suit for suit in suits if lengths[suit] == 4]
    three = [suits[suit] for suit in suits if lengths[suit] == 3 and len(board) == 3]
    nuts = [[card for card in DECK if card[1] == suit and card not in board][-1] for suit in four]
    outs = 0
    if category < STRAIGHT:
        tops = [(straight_top([*held, *shown, r]), straight_top([*shown, r])) for r in range(2, 15)]
        outs = sum(mine > shared for mine, shared in tops)
    has_pair = own_pairs(hand, board)
    tests = {
        "flush draw": four,
        "nut flush draw": set(nuts) & set(hand),
        "open-ended or double gutshot": outs >= 2,
        "gutshot": outs == 1,
        "flush and straight draw": four and outs,
        "pair and flush draw": has_pair and four,
        "pair and straight draw": has_pair and outs,
        "two overcards": min(held) > max(shown) and made(hand, board) in ("ace high", "nothing"),
        "backdoor flush draw, two cards": 2 in three,
        "backdoor flush draw, one card": 1 in three,
    }
    return {name for name, holds in tests.items() if holds}
