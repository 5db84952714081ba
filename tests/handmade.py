"""Results built by hand, so that rendering is tested apart from the engine."""

from fractions import Fraction
from math import comb

from cardodds.solving.results import Clause, Result, Row

RANKS = tuple("23456789TJQKA")
YES_OR_NO = Clause("test", "yes or no")


def row(chance, value="true", *, by=None, players=2, **more):
    return Row(players, by, str(value), Fraction(chance), float(Fraction(chance)), **more)


def sampled(decimal, low, high, value="true", *, by=None, players=2, **more):
    return Row(players, by, value, None, decimal, low=low, high=high, samples=1000, **more)


def result(*rows, kind="probability", value=YES_OR_NO, **more):
    exact = rows[0].fraction is not None
    fields = {"reading": ("hold'em, 2 players",), "ranks": RANKS} | more
    return Result("a question", "holdem", exact, kind, list(rows), value, **fields)


def hearts_in(cards, **more):
    total = comb(52, cards)
    counts = {n: comb(13, n) * comb(39, cards - n) for n in range(cards + 1)}
    return [
        row(Fraction(count, total), n, count=count, total=total, number=Fraction(n), **more)
        for n, count in counts.items()
    ]


def shapes():
    """One result of each form that an answer can take."""
    hearts = {"kind": "distribution", "value": Clause("hearts", "number")}
    size = Clause("cards", "number")
    pairs = [(high, low) for high in range(13) for low in range(high + 1)]
    hands = [
        row(Fraction(10 * h + 3 * k + len(s), 200), by=RANKS[h] + RANKS[k] + s)
        for h, k in pairs
        for s in ([""] if h == k else ["s", ""])
    ]
    hands = [r if r.by[2:] or r.by[0] == r.by[1] else row(r.figure, by=r.by + "o") for r in hands]
    seats = range(2, 11)
    return {
        "one": result(row("24/175", count=2688, total=19600), unit="flops"),
        "mean": result(row("-5/4", "mean"), kind="mean"),
        "estimate": result(sampled(0.137, 0.117, 0.16), seed=7),
        "numbers": result(*hearts_in(5), unit="hands", **hearts),
        "keys": result(row("1/3", by="false"), row(0, by="true"), by=Clause("k", "yes or no")),
        "sampled keys": result(
            sampled(0.3, 0.27, 0.33, by="flush"),
            sampled(0.0, 0.0, 0.004, by="quads"),
            by=Clause("category(hero)", "category"),
        ),
        "sizes": result(*(row(Fraction(n, 221), players=n) for n in seats)),
        "sizes and keys": result(
            *(
                row(1 - Fraction(199, 200) ** (n * (12 - i)), players=n, by=rank)
                for n in seats
                for i, rank in enumerate(RANKS)
            ),
            by=Clause("high(hero)", "rank"),
        ),
        "keys and numbers": result(
            *(r for cards in (2, 3, 5) for r in hearts_in(cards, by=str(cards))), by=size, **hearts
        ),
        "three ways": result(
            *(r for n in (2, 3) for c in (2, 3) for r in hearts_in(c, by=str(c), players=n)),
            by=size,
            **hearts,
        ),
        "ranks": result(
            *(row(Fraction(h + k, 50), by=RANKS[h] + RANKS[k]) for h, k in pairs if h != k),
            by=Clause("ranks(hero)", "ranks"),
        ),
        "hands": result(*hands, by=Clause("starting_hand(hero)", "starting hand")),
    }
