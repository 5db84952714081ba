"""Matchups that are alike share one count, and no others do."""

from fractions import Fraction

import pytest

import cardodds
from cardodds.allins import matchups
from cardodds.allins.matchups import Matchup, count_shares
from cardodds.cards.notation import read_cards
from cardodds.games import load_game


def equity(*hands, board="", game="holdem"):
    rules = load_game(game)
    *cards, seen = (read_cards(text, rules.deck) for text in (*hands, board))
    shares = count_shares(rules, Matchup(tuple(cards), seen, ()), (len(hands),))
    total = sum(share * count for (share,), count in shares.items())
    return Fraction(total, sum(shares.values()))


def test_other_suits_and_the_other_side_are_not_counted_again():
    matchups._count.cache_clear()
    first = equity("AhKh", "QhQs")
    assert equity("KcAc", "QdQc") == first
    assert equity("QsQd", "AdKd") == 1 - first
    assert matchups._count.cache_info().misses == 1


@pytest.mark.parametrize(
    ("hands", "board", "game"),
    [
        (("AhKh", "QhQs"), "", "holdem"),
        (("AhKh", "QdQs"), "", "holdem"),
        (("AhKh", "QdQs"), "2h7h9d", "holdem"),
        (("AhKh", "QdQs"), "2d7d9h", "holdem"),
        (("AhKh", "QdQs", "9c8c"), "2h7h9d", "holdem"),
        (("AhKh", "QdQs"), "6h7h9d", "shortdeck"),
        (("Ah2hKdKs", "Ac2d5c9s"), "3h7hQc", "omaha8"),
    ],
)
def test_each_side_has_its_own_equity(hands, board, game):
    for order in (hands, hands[::-1]):
        seats = cardodds.equity(*order, board=board or None, game=game).seats
        assert float(equity(*order, board=board, game=game)) == pytest.approx(seats[0].equity)
