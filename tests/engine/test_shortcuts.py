"""Questions of each shortcut's own shape, on small decks, against brute force and with it off."""

from collections import Counter
from fractions import Fraction
from itertools import count, permutations

import oracle
import pytest
from spots import shares

import cardodds
from cardodds.engine.count import shortcuts
from cardodds.engine.count.shortcuts import hand_folding
from cardodds.engine.count.switches import Switches
from cardodds.errors import TooSlowError
from cardodds.games import GameText, configure
from cardodds.solving import Method, glimpse, prepare
from cardodds.workers import clock

FORCED = Switches(even_when_small=True)


def small(ranks, suits, more=""):
    deck = f'[deck]\nranks = "{" ".join(ranks)}"\nsuits = "{" ".join(oracle.SUITS[:suits])}"'
    return GameText(f'extends = "holdem"\n{deck}\n{more}')


@pytest.fixture
def used(monkeypatch):
    """The names of the shortcuts that have applied."""
    names, usable = set(), shortcuts.usable

    def watched(*args):
        for each in usable(*args):
            names.add(each.name)
            yield each

    monkeypatch.setattr(shortcuts, "usable", watched)
    return names


def chances(question, game, switches, players=None):
    (weighed,) = prepare(question, game).weigh(method=Method(players, True, switches=switches))
    return {key: shares(weights) for key, weights in weighed.weights.items()}


def test_matches_against_every_order_of_the_deck(used):
    game = configure(small("234", 2, "[zones]\nflop = 1\nturn = 0\nriver = 0\n[seats]\ncards = 1"))
    game = configure(game, deal="a=2, b=2, c=1")
    wanted = Counter(
        ("2" in deck[:2]) + deck[2:4].count("3") + (deck[4] == "4")
        for deck in permutations("223344")
    )
    assert chances("(a has 2) + count(b, 3) + (c has 4)", game, FORCED) == {None: shares(wanted)}
    assert "separate_groups" in used


@pytest.mark.parametrize(
    "question",
    [
        "count(a, 2) - count(b, [3, 4]) by c has 5 given not d has 6",
        "points(a + b, 2=1, 3=-2) * count(c, 4) given d has 6c and count(d, 6) < 3",
        "a has 2 2 or b has 3 or count(c, 4) > count(d, 5)",
    ],
)
def test_separate_groups_on_and_off(question, used):
    game = configure(small("234567", 3), deal="a=3, b=2, c=4, d=3", dead="2d")
    found = chances(question, game, FORCED)
    assert "separate_groups" in used
    assert found == chances(question, game, FORCED.without("separate_groups"))


def test_the_same_pair_against_every_deal():
    table = oracle.Table("QKA", hand=2)
    deals = oracle.deals(table.deck, table.sizes(3))
    wanted = oracle.P(
        lambda deal: _same_pair([oracle.ranks(hand) for hand in deal.values()]), deals
    )
    question = "any(count(count(p, r) == 2 for p in players) == 2 for r in ranks)"
    by_class = FORCED.without("zone_order", "unnamed_seats")
    assert chances(question, configure(small("QKA", 4)), by_class, 3)[None][True] == wanted


def _same_pair(hands):
    return any(a == b and hands.count((a, b)) == 2 for a, b in hands)


@pytest.mark.parametrize(
    "question",
    [
        "count(paired(p) for p in players) by max(count(p, [A, K]) for p in players)",
        "max(points(p, A=3, K=2, Q=1) for p in opponents) - points(hero, A=3, K=2, Q=1)",
        "count(high(p) > high(villain) for p in players) given all(p is not AA for p in players)",
        "count(any(ranks(p) == ranks(q) and p != q for q in players) for p in players)",
    ],
)
def test_pile_folding_on_and_off(question, used):
    game = configure(small("JQKA", 4))
    by_class = FORCED.without("zone_order", "unnamed_seats")
    found = chances(question, game, by_class, 4)
    assert "pile_folding" in used
    assert found == chances(question, game, Switches().without("pile_folding"), 4)


@pytest.mark.parametrize(
    "question",
    [
        "count(category(p + board) >= quads for p in players)",
        "any(royal(p + board) for p in players) by paired(board)",
        "sum(count(p, A) for p in opponents if hits(p, turn)) given hero is KcKd and flop is QQJ",
        "max(lead(p + board) if category(p + board) is straight else T for p in players)",
    ],
)
def test_rare_hands_on_and_off(question, used):
    game, unnamed = (
        configure(small("TJQKA", 4)),
        FORCED.without("naming_seats"),
    )
    found = chances(question, game, unnamed, 3)
    assert "rare_hands" in used
    assert found == chances(question, game, Switches().without("rare_hands"), 3)


def test_a_guarded_loop_against_every_deal(used):
    table = oracle.Table("JQKA", oracle.SUITS[:3], hand=2, zones={"flop": 3})
    question = "any(high(only(hero, r)) - high(only(flop, q)) == 1 for r in ranks for q in ranks if hero has r and flop has q)"  # noqa: E501
    wanted = oracle.P(
        lambda deal: any(a.rank - b.rank == 1 for a in deal["p1"] for b in deal["flop"]),
        oracle.deals(table.deck, table.sizes(1)),
    )
    assert chances(question, configure(small("JQKA", 3)), Switches())[None][True] == wanted
    assert "guards" in used


@pytest.mark.parametrize(
    "question",
    [
        "any(count(paired(p) and high(p) == r for p in players) == 2 for r in ranks)",
        "count(high(p) == A or p has Kc for p in players) given low(hero) > J and high(hero) < A",
        "count(paired(p) and low(p) == K and high(p) == Q for p in players) by p2 is AA",
    ],
)
@pytest.mark.parametrize("decks", [1, 2])
def test_narrowing_on_and_off(question, decks, used):
    game = configure(small("JQKA", 3), decks=decks)
    found = chances(question, game, Switches(), 3)
    assert "narrowing" in used
    assert found == chances(question, game, Switches().without("narrowing"), 3)


@pytest.mark.parametrize(
    "question",
    [
        "share(hero) by hero given villain is [AA, KQs]",
        "(wins(hero) and paired(flop)) by villain given not paired(hero)",
    ],
)
def test_hand_folding_on_and_off(question, used, monkeypatch):
    monkeypatch.setattr(hand_folding, "_WORTH_FOLDING", 0)
    game = configure(small("TJQKA", 3))
    found = chances(question, game, Switches(), 2)
    assert "hand_folding" in used
    assert found == chances(question, game, Switches().without("hand_folding"), 2)


def test_hands_are_not_folded_where_a_suit_is_named(used, monkeypatch):
    monkeypatch.setattr(hand_folding, "_WORTH_FOLDING", 0)
    chances("count(flop, clubs) by hero", configure(small("JQKA", 4)), Switches())
    assert "hand_folding" not in used


SLOW = "wins(hero) given hero is 53o"


def test_a_count_is_stopped_when_its_prediction_is_wrong(monkeypatch):
    ticks = count()
    monkeypatch.setattr(clock, "time", _Time(lambda: 10 * next(ticks)))
    with pytest.raises(TooSlowError):
        cardodds.ask(SLOW, players=6, exact=True)


class _Time:
    def __init__(self, now):
        self.monotonic = self.process_time = now


def test_a_long_count_reports_a_first_estimate(monkeypatch):
    monkeypatch.setattr(glimpse, "_AFTER_SECONDS", 0)
    labels = []
    question = "paired(hero) and any(p is AA for p in opponents)"
    answer = cardodds.ask(question, players=6, progress=lambda label, _: labels.append(label))
    figure = labels[-1].rpartition("first estimate: about ")[2]
    assert answer.exact
    assert Fraction(figure.rstrip("%")) / 100 == pytest.approx(answer.probability, rel=0.4)
