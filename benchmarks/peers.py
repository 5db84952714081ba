"""Run cardodds beside pokerfast (OMPEval), poker-equity and icepool, and check that they agree.

    python benchmarks/peers.py [TEXT]     # only the rows whose name contains TEXT

One thread, warm, by processor time. Every call parses its question and counts from the start.
"""

import ctypes
import sys
import time
from fractions import Fraction
from functools import partial

import icepool
import poker_equity
from pokerfast import equity as pokerfast
from timing import best_of, duration, header, machine, row

import cardodds

HONOURS = {14: 4, 13: 3, 12: 2, 11: 1}
SAMPLED_SECONDS = 0.5
SAMPLES = 5_000_000


def ask(question, **options):
    answer = cardodds.ask(question, threads=1, **options)
    return answer.mean if answer.kind == "mean" else answer.probability


def showdown(hands, **options):
    known = [f"p{i} is [{hand}]" for i, hand in enumerate(hands, 1) if hand != "random"]
    question = f"mean(share(hero)) given {' and '.join(known)}"
    return partial(ask, question, players=len(hands), **options)


def holdem(name, bar, *hands):
    ours = showdown(hands, exact=True)
    return f"{name}: {' v '.join(hands)}", bar, ours, "pokerfast", partial(_pokerfast, hands)


def _pokerfast(hands):
    return pokerfast.equity(list(hands), threads=1)[0]


def omaha(*hands):
    def theirs():
        return poker_equity.exact_from_text("omaha", list(hands))["players"][0]["equity"]

    ours = showdown(hands, exact=True, game="omaha")
    return f"Omaha: {' v '.join(hands)}", 2, ours, "poker-equity", theirs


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
    return Fraction(die.quantity(True), die.denominator())


def bridge(name, question, cards, fold, verdict):
    ours = partial(ask, question, game="bridge", exact=True)
    return f"bridge: {name}", 5, ours, "icepool", partial(_icepool, cards, fold, verdict)


EXACT = [
    holdem("range v range", 2, "QQ+,AK", "22+,ATs+,KQs,AQo+"),
    holdem("range v range", 2, "77+,AJs+,KQo", "TT+,A9s+,KTs+,QJs,AJo+"),
    holdem("three-way", 1, "AK", "QQ", "JTs"),
    holdem("three-way", 1, "AQs", "88", "KJo"),
    holdem("v one random hand", 3, "AA", "random"),
    holdem("v one random hand", 3, "Jh9h", "random"),
    holdem("v one random hand", 3, "7c2d", "random"),
    holdem("hand v hand", 1 / 3, "AhAs", "KdKc"),
    holdem("hand v hand", 1 / 3, "AhKh", "QsJs"),
    holdem("hand v hand", 1 / 3, "AcKd", "8h8c"),
    omaha("AsAhKsKh", "JdTd9c8c"),
    omaha("AcQd7c6h", "KsKd9s4h"),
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


def report(name, bar, our_time, peer, their_time):
    ratio = their_time / our_time
    times = duration(our_time), f"{peer} {duration(their_time)}"
    row(name, *times, f"{ratio:.2f}", f"{bar:.2g}", "yes" if ratio >= bar else "NO")


def _sampled_by_pokerfast(hands):
    """Only the peer's C interface says how many deals it made."""
    ranges = (ctypes.c_char_p * len(hands))(*map(str.encode, hands))
    equities, deals = (ctypes.c_double * len(hands))(), ctypes.c_uint64()
    options = (b"", b"", 0, 0.0, 1, SAMPLED_SECONDS)
    pokerfast._load().pf_equity(ranges, len(hands), *options, equities, ctypes.byref(deals))
    return equities[0], deals.value


def sampled():
    hands = ["AhKh", *["random"] * 5]
    ours, our_time = best_of(showdown(hands, sample=SAMPLES))
    rates = []
    for _ in range(3):
        start = time.process_time()
        theirs, deals = _sampled_by_pokerfast(hands)
        rates.append(deals / (time.process_time() - start))
    assert abs(ours - theirs) < 0.002, (ours, theirs)
    report(
        f"{SAMPLES:,} sampled six-handed showdowns",
        0.5,
        our_time,
        "pokerfast",
        SAMPLES / max(rates),
    )


def main(only=""):
    print(machine(), end="\n\n")
    header("Work", "cardodds", "Peer", "Times as fast", "Bar", "Met")
    for name, bar, ours, peer, theirs in EXACT:
        if only in name:
            our_answer, our_time = best_of(ours)
            their_answer, their_time = best_of(theirs)
            assert abs(our_answer - their_answer) < 1e-9, (name, our_answer, their_answer)
            report(name, bar, our_time, peer, their_time)
    if only in "sampled":
        sampled()


if __name__ == "__main__":
    main(*sys.argv[1:])
