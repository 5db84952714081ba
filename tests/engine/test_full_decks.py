"""Games too large to list: the order of hands, counts past 64 bits, one question two ways."""

from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial
from random import Random

import oracle
import pytest
from oracle import Rules, Table

from cardodds.engine.count.switches import Switches
from cardodds.games import configure
from cardodds.solving import Method, solve

SHORT = Table("6789TJQKA", rules=Rules(9, order=oracle.SHORT_ORDER))
DEUCES = frozenset({"2c", "2d", "2h", "2s"})


def five_card_hands(table):
    """Every strength that five cards can have, weakest first."""
    found = set()
    for held in combinations_with_replacement(range(len(table.ranks), 0, -1), 5):
        suitings = {1: [], 5: [False, True]}.get(len(set(held)), [False])
        found |= {oracle.five_card_strength(held, suited, table.rules) for suited in suitings}
    return [oracle.strength_words(made, table) for made in sorted(found)]


@pytest.mark.parametrize(
    ("game", "table", "distinct"), [("holdem", Table(), 7462), ("shortdeck", SHORT, 1404)]
)
def test_the_whole_order_of_five_card_hands(game, table, distinct):
    listed = [row.value for row in solve("strength(board)", configure(game)).rows]
    assert len(set(listed)) == distinct
    assert listed == five_card_hands(table)


def test_seven_cards_make_4824_of_them_in_the_same_order():
    listed = [row.value for row in solve("strength(hero, board)", configure()).rows]
    made = set(listed)
    assert len(made) == 4824
    assert listed == [hand for hand in five_card_hands(Table()) if hand in made]


@pytest.mark.parametrize(
    ("options", "table"),
    [
        ({}, Table(hand=2)),
        ({"game": "shortdeck"}, Table(SHORT.ranks, hand=2, rules=SHORT.rules)),
        ({"wild": "2"}, Table(hand=2, rules=Rules(wild=DEUCES))),
        ({"jokers": 1}, Table(named={"joker": 1}, hand=2, rules=Rules(wild=frozenset({"joker"})))),
        ({"game": "omaha"}, Table(hand=4, rules=Rules(use=(2, 3)))),
        ({"game": "omaha", "wild": "2"}, Table(hand=4, rules=Rules(use=(2, 3), wild=DEUCES))),
    ],
)
def test_every_river_after_random_cards(options, table):
    random, game = Random(1), configure(**options)
    for _ in range(12):
        suits = random.sample(oracle.SUITS, random.choice([2, 4]))
        known = random.sample([c for c in table.deck if c.suit in (*suits, None)], table.hand + 4)
        hand, shared = frozenset(known[4:]), frozenset(known[:4])
        piles = {"hero": known[4:], "flop": known[:3], "turn": known[3:4]}
        given = " and ".join(f"{k} is {' '.join(c.name for c in v)}" for k, v in piles.items())
        rivers = oracle.deals([card for card in table.deck if card not in known], {"river": 1})
        made = [oracle.strength(table.rules, hand, shared | deal["river"]) for deal in rivers]
        rows = solve(f"strength(hero, board) given {given}", game).rows
        assert [(row.value, row.fraction) for row in rows] == [
            (oracle.strength_words(each, table), Fraction(made.count(each), len(made)))
            for each in sorted(set(made))
        ], given


def test_counts_past_64_bits():
    bridge = configure("bridge")
    deals = factorial(52) // factorial(13) ** 4
    assert solve("all(suited(p) for p in players)", bridge).probability == Fraction(24, deals)
    one_each = Fraction(13**4, comb(52, 4))
    assert solve("all(p has A for p in players)", bridge).probability == one_each
    shoe = configure("blackjack", deal="hand=60")
    assert [row.fraction for row in solve("count(hand, A)", shoe).rows] == [
        Fraction(comb(24, k) * comb(288, 60 - k), comb(312, 60)) for k in range(25)
    ]


def test_a_mean_over_23_seats_is_23_times_one_seats():
    answer = solve("mean(count(suited(p) for p in players))", configure(), Method(players=23))
    assert answer.mean == 23 * Fraction(4, 17)


@pytest.mark.parametrize(
    ("question", "players", "switch"),
    [
        ("category(hero, board) given hero is [AKs, 76s]", 2, "flush_threshold"),
        ("share(hero) given hero is AKs and villain is QQ and flop is Q93", 2, "suit_folding"),
        ("share(hero) given hero is AhKh and flop is Qh9h3c", 2, "flush_threshold"),
        ("share(hero) given hero is AhKh and flop is Qh9h3c", 2, "naming_seats"),
        ("count(paired(p) and high(p) > high(hero) for p in opponents)", 4, "matchings"),
        ("count(p has A for p in players) by count(flop, A)", 6, "unnamed_seats"),
        ("top_pair(hero, flop) and flush_draw(hero + flop) given hero is AK", 2, "zone_order"),
    ],
)
def test_two_ways_to_count_agree(question, players, switch):
    def fractions(*off):
        options = {"players": players, "exact": True, "switches": Switches().without(*off)}
        return [
            (r.by, r.value, r.fraction)
            for r in solve(question, configure(), Method(**options)).rows
        ]

    assert fractions() == fractions(switch)
