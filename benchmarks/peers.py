"""Run cardodds beside pokerfast (OMPEval), poker-equity and icepool, and check that they agree.

    python benchmarks/peers.py [TEXT]     # only the rows whose name contains TEXT

One thread, warm, by processor time. Showdowns go through `cardodds.equity`, each call on another
board, and no answer is kept between calls. A row's time is the mean over its boards.
"""

import ctypes
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random
from typing import NamedTuple

import icepool
import poker_equity
from pokerfast import equity as pokerfast
from timing import best_of, duration, header, machine, row

import cardodds

HONOURS = {14: 4, 13: 3, 12: 2, 11: 1}
SAMPLED_SECONDS = 0.5
SAMPLES = 5_000_000
CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]

# Each range is spelled as the peer can read it too.
OPENER = "22+,A2s+,K8s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"
BUTTON = "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A2o+,K8o+,Q9o+,J9o+,T8o+,98o"
BLIND = (
    "22,33,44,55,66,77,88,99,TT,JJ,A2s,A3s,A4s,A5s,A6s,A7s,A8s,A9s,ATs,AJs,AQs,K2s+,Q2s+,J2s+,"
    "T4s+,95s+,85s+,74s+,63s+,53s+,43s,A2o,A3o,A4o,A5o,A6o,A7o,A8o,A9o,ATo,AJo,AQo,K6o+,Q8o+,J8o+,"
    "T8o+,97o+,87o,76o"
)


class Work(NamedTuple):
    """Each side returns a figure for each of `calls` calls."""

    name: str
    ours: Callable
    peer: str
    theirs: Callable
    calls: int = 1


def boards(size, calls, hands):
    """Seeded boards that leave out the cards of any single hands."""
    random = Random(size)
    free = [card for card in CARDS if not any("," not in hand and card in hand for hand in hands)]
    return ["".join(random.sample(free, size)) for _ in range(calls if size else 1)]


def equities(hands, shown, **options):
    results = (cardodds.equity(*hands, board=board, threads=1, **options) for board in shown)
    return [result.seats[0].equity for result in results]


def holdem(name, *hands, board=0, calls=50):
    shown = boards(board, calls, hands)

    def theirs():
        return [pokerfast.equity(list(hands), board, threads=1)[0] for board in shown]

    return Work(name, partial(equities, hands, shown, exact=True), "pokerfast", theirs, len(shown))


def variant(name, game, their_game, *hands, board=0):
    shown = boards(board, 20, hands)

    def theirs():
        results = (poker_equity.exact_from_text(their_game, list(hands), board) for board in shown)
        return [result["players"][0]["equity"] for result in results]

    ours = partial(equities, hands, shown, exact=True, game=game)
    return Work(f"{name}: {' v '.join(hands)}", ours, "poker-equity", theirs, len(shown))


def weighted(name, *hands, board):
    """Beside the same ranges with no weights, each hand having its own weight as in an export."""
    random = Random(0)

    def export(hand):
        listed = cardodds.ask(f"true by hero given hero is [{hand}]").rows
        return ",".join(f"{row.by}:{random.randint(1, 1000) / 1000}" for row in listed)

    shown = boards(board, 5, hands)
    ours = partial(equities, list(map(export, hands)), shown, exact=True)
    return Work(name, ours, "unweighted", partial(equities, hands, shown, exact=True), len(shown))


class BridgeHand(icepool.MultisetEvaluator):
    """Points and suit lengths, over outcomes of (suit, points). Each call gets a new evaluator."""

    def __init__(self, fold, verdict):
        self.fold, self.verdict = fold, verdict

    def initial_state(self, *_, **__):
        return 0, None, 0, ()

    def next_state(self, state, order, outcome, count):
        points, suit, length, lengths = state
        if outcome[0] != suit:
            length, lengths = 0, self.fold(lengths, suit, length)
        return points + outcome[1] * count, outcome[0], length + count, lengths

    def final_outcome(self, state, *_, **__):
        points, suit, length, lengths = state
        return self.verdict(points, self.fold(lengths, suit, length))


def _icepool(cards, fold, verdict):
    deck = icepool.Deck([(s, HONOURS.get(r, 0)) for s in range(4) for r in range(2, 15)])
    die = BridgeHand(fold, verdict).evaluate(deck.deal(cards))
    return [Fraction(die.quantity(True), die.denominator())]


def bridge(name, question, cards, fold, verdict):
    def ours():
        return [cardodds.ask(question, game="bridge", exact=True, threads=1).probability]

    return Work(f"bridge: {name}", ours, "icepool", partial(_icepool, cards, fold, verdict))


EXACT = [
    holdem("two wide ranges, flop", BUTTON, BLIND, board=3, calls=5),
    holdem("two wide ranges, turn", BUTTON, BLIND, board=4, calls=20),
    holdem("two wide ranges, river", BUTTON, BLIND, board=5),
    holdem("two wide ranges, before the flop", BUTTON, BLIND),
    holdem("a hand v a wide range, flop", "AhQd", BLIND, board=3),
    holdem("narrow ranges, before the flop", "QQ+,AK", "22+,ATs+,KQs,AQo+"),
    holdem("three narrow ranges, before the flop", "QQ+,AK", "99,TT,JJ,AQs", "T9s,98s,87s,76s"),
    holdem("three-way: AK v QQ v JTs", "AK", "QQ", "JTs"),
    holdem("AA v a random hand", "AA", "random"),
    holdem("Jh9h v a random hand", "Jh9h", "random"),
    holdem("hand v hand, before the flop: AhAs v KdKc", "AhAs", "KdKc"),
    holdem("hand v hand, before the flop: AhKh v QsJs", "AhKh", "QsJs"),
    holdem("hand v hand, before the flop: AcKd v 8h8c", "AcKd", "8h8c"),
    holdem("hand v hand, flop", "AhKh", "QsJs", board=3),
    variant("Omaha", "omaha", "omaha", "AsAhKsKh", "JdTd9c8c"),
    variant("Omaha hi-lo", "omaha8", "omaha_hi_lo", "Ah2h3dKd", "KsKcQsJc"),
    variant("Omaha hi-lo, flop", "omaha8", "omaha_hi_lo", "Ah2h3dKd", "KsKcQsJc", board=3),
    variant("razz", "razz", "razz", "Ah2c4dKsKd", "3s6h7d9c9h"),
    variant("badugi", "badugi", "badugi", "Ac2d", "4s5c"),
    variant("badugi", "badugi", "badugi", "Ac2d3h", "4s5c"),
    bridge(
        "balanced 15-17",
        "balanced(north) and 15 <= hcp(north) <= 17",
        13,
        lambda lengths, suit, n: lengths if suit is None else tuple(sorted((*lengths, n))),
        lambda hcp, shape: 15 <= hcp <= 17 and shape in ((3, 3, 3, 4), (2, 3, 4, 4), (2, 3, 3, 5)),
    ),
    bridge(
        "25 points and a major fit",
        "hcp(north + south) >= 25 and any(count(north + south, s) >= 8 for s in [hearts, spades])",
        26,
        lambda fit, suit, n: bool(fit) or (suit in (2, 3) and n >= 8),
        lambda hcp, fit: hcp >= 25 and fit,
    ),
]


def report(name, our_time, peer, their_time):
    row(name, duration(our_time), f"{peer} {duration(their_time)}", f"{their_time / our_time:.2f}")


def compare(work, must_agree=True):
    our_answers, our_time = best_of(work.ours)
    their_answers, their_time = best_of(work.theirs)
    for ours, theirs in zip(our_answers, their_answers, strict=True):
        assert not must_agree or abs(ours - theirs) < 1e-9, (work.name, ours, theirs)
    report(work.name, our_time / work.calls, work.peer, their_time / work.calls)


def _sampled_by_pokerfast(hands):
    """Only the peer's C interface says how many deals it made."""
    ranges = (ctypes.c_char_p * len(hands))(*map(str.encode, hands))
    equities, deals = (ctypes.c_double * len(hands))(), ctypes.c_uint64()
    options = (b"", b"", 0, 0.0, 1, SAMPLED_SECONDS)
    pokerfast._load().pf_equity(ranges, len(hands), *options, equities, ctypes.byref(deals))
    return equities[0], deals.value


def sampled():
    hands = ["AhKh", *["random"] * 5]
    (ours,), our_time = best_of(partial(equities, hands, [None], sample=SAMPLES))
    rates = []
    for _ in range(3):
        start = time.process_time()
        theirs, deals = _sampled_by_pokerfast(hands)
        rates.append(deals / (time.process_time() - start))
    assert abs(ours - theirs) < 0.002, (ours, theirs)
    name = f"{SAMPLES:,} sampled six-handed showdowns"
    report(name, our_time, "pokerfast", SAMPLES / max(rates))


def main(only=""):
    print(machine(), end="\n\n")
    header("Work", "cardodds", "Peer", "Times as fast")
    for work in EXACT:
        if only in work.name:
            compare(work)
    if only in "sampled":
        sampled()
    if only in "weights":
        compare(weighted("weights: two wide ranges, flop", BUTTON, BLIND, board=3), False)
        compare(weighted("weights: three wide ranges, flop", OPENER, BUTTON, BLIND, board=3), False)


if __name__ == "__main__":
    main(*sys.argv[1:])
