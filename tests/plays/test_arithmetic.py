"""`%`, `//` and `subsets` agree with brute force, in a plain question and after a play."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from oracle import Table
from play_oracle import Asked
from random_plays import PlayCase

from cardodds.cards.game import PlayText
from cardodds.solving.playing import solve_play
from cardodds.solving.solve import solve

TABLE = Table("JQKA", ("clubs", "hearts"), zones={"hand": 4})
PLAY = "move 1 of hand to pile\ndraw 1 to hand"


def assert_both_ways(question, expected):
    """Swapping a random card leaves the hand as random as it was."""
    game = PlayCase(TABLE, 0, {}, "", Asked("")).game
    for result in solve(question, game), solve_play(question, PlayText(PLAY), game).result:
        assert {(None, row.value): row.fraction for row in result.rows} == expected


@pytest.mark.parametrize("sign", ["%", "//"])
@pytest.mark.parametrize("divisor", ["3", "-2", "(2/3)", "(2 * count(hand, hearts) - 3)"])
@pytest.mark.parametrize("number", ["(points(hand, A=5, K=2) - 6)", "-count(hand, Q) / 2"])
def test_whole_division(number, sign, divisor):
    question = f"{number} {sign} {divisor}"
    assert_both_ways(question, PlayCase(TABLE, 0, {}, "", Asked(question)).expected())


@pytest.mark.parametrize("total", [1, 4, 6])
@pytest.mark.parametrize("worths", [{"J": 1, "Q": 2, "K": 3, "A": 3}, {"A": 2, "hearts": 1}])
def test_subsets(total, worths):
    def ways(hand):
        scores = [worths.get(card.name[0], 0) + worths.get(card.suit, 0) for card in hand]
        scores = [score for score in scores if score]
        return sum(sum(some) == total for n in range(5) for some in combinations(scores, n))

    counts = Counter(map(ways, combinations(TABLE.deck, 4)))
    expected = {(None, str(n)): Fraction(hands, counts.total()) for n, hands in counts.items()}
    written = ", ".join(f"{name}={worth}" for name, worth in worths.items())
    assert_both_ways(f"subsets(hand, {total}, {written})", expected)
