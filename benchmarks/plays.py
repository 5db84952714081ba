"""Run plays beside icepool and exactbj, and check that they agree.

    python benchmarks/plays.py [TEXT]     # only the rows whose name contains TEXT

One thread, warm, by processor time. exactbj is C, in floating point, for one deck and one set of
rules. It neither doubles nor splits, so the last rows have no peer.
"""

import sys
from fractions import Fraction
from functools import partial

import exactbj
import icepool
from timing import best_of, duration, header, machine, row

import cardodds

# In exactbj's order, with the ace as 1.
VALUES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
ONE_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 16, 4)
HITS_SOFT_17 = "hits_soft_17 = true"


def figures(question, play, **options):
    answer = cardodds.ask(question, play=play, exact=True, threads=1, **options)
    return [each.fraction for each in answer.rows]


def deal_until(counts, is_done, result, most_cards):
    """icepool's die of results. A state is how many cards of each kind have been dealt."""

    def deal_one(dealt):
        if is_done(dealt):
            return dealt
        left = {kind: counts[kind] - n for kind, n in enumerate(dealt) if n < counts[kind]}
        return icepool.Die(left).map(
            lambda kind: (*dealt[:kind], dealt[kind] + 1, *dealt[kind + 1 :])
        )

    # With repeat="inf" icepool solves a linear system, which is far slower than dealing on.
    start = icepool.Die([(0,) * len(counts)])
    ends = icepool.map(deal_one, start, repeat=most_cards, star=False)
    return ends.map(result, star=False)


def cards_until(counts, is_done):
    return [Fraction(deal_until(counts, is_done, sum, sum(counts)).mean())]


def dealer_total(dealt):
    hard = sum(value * n for value, n in zip(VALUES, dealt, strict=True))
    return hard + 10 if dealt[-1] and hard <= 11 else hard


def dealer_by_icepool():
    die = deal_until(
        ONE_DECK,
        is_done=lambda dealt: dealer_total(dealt) >= 17,
        result=lambda dealt: min(dealer_total(dealt), 22),
        most_cards=10,
    )
    return list(die.probabilities())


def busts_by_exactbj():
    shoes = [[n - (kind == up) for kind, n in enumerate(ONE_DECK)] for up in range(len(VALUES))]
    return [exactbj.dealer_outcomes(up, shoe)[-1] for up, shoe in enumerate(shoes)]


def until(condition):
    return partial(
        figures, "mean(count(seen))", f"while {condition}: draw 1 to seen", deal="seen=1"
    )


blackjack = partial(figures, game="blackjack")
ROWS = [
    (
        "cards until the first ace",
        until("count(seen, A) == 0"),
        "icepool",
        partial(cards_until, (4, 48), lambda dealt: dealt[0]),
    ),
    (
        "cards until the fifth heart",
        until("count(seen, hearts) < 5"),
        "icepool",
        partial(cards_until, (13, 39), lambda dealt: dealt[0] == 5),
    ),
    (
        "the dealer's totals, one deck",
        partial(blackjack, "min(total(dealer), 22)", "dealer", decks=1),
        "icepool",
        dealer_by_icepool,
    ),
    (
        "the dealer's busts by upcard, one deck",
        partial(blackjack, "bust(dealer) by total(upcard)", "dealer", decks=1, define=HITS_SOFT_17),
        "exactbj",
        busts_by_exactbj,
    ),
]
ALONE = {
    "blackjack under best play, six decks": partial(blackjack, "mean(net)", "round"),
    "all of Jacks or Better": partial(figures, "mean(pay)", "hold", game="video_poker"),
    "the best mulligan for a combo": partial(
        figures,
        "mulligan_goal",
        "best_mulligan",
        deck="lock=4, key=4, land=22, other=30",
        define="mulligan_goal = hand has lock key land land land",
    ),
}


def main(only=""):
    print(machine(), end="\n\n")
    header("Work", "cardodds", "Peer", "Times as fast")
    for name, ours, peer, theirs in ROWS:
        if only not in name:
            continue
        our_figures, our_time = best_of(ours)
        their_figures, their_time = best_of(theirs)
        for our, their in zip(our_figures, their_figures, strict=True):
            assert abs(our - their) < 1e-9, (name, our, their)
        ratio = f"{their_time / our_time:.3g}"
        row(name, duration(our_time), f"{peer} {duration(their_time)}", ratio)
    for name, ours in ALONE.items():
        if only in name:
            row(name, duration(best_of(ours, fewest=1)[1]), "", "")


if __name__ == "__main__":
    main(*sys.argv[1:])
