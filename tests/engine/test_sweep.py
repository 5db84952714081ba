"""The sweep gives the oracle's fractions, and the loop's."""

from fractions import Fraction

import oracle
import pytest
from effort import seeds
from spots import random_spot, shares

import cardodds
from cardodds.engine.count.shortcuts import sweep
from cardodds.engine.count.switches import Switches
from cardodds.errors import ImpossibleError
from cardodds.games import load_game
from cardodds.solving import Method, prepare

FORCED = Switches(even_when_small=True)


@pytest.fixture
def swept(monkeypatch):
    """The shards that have been swept."""
    shards, original = [], sweep.passes.sweep_shard
    monkeypatch.setattr(sweep.passes, "sweep_shard", lambda s: shards.append(s) or original(s))
    return shards


def chances(question, game, known, **options):
    try:
        (weighed,) = prepare(question, game).weigh(known, Method(exact=True, **options))
    except ImpossibleError:
        return {}
    return {key: shares(weights) for key, weights in weighed.weights.items()}


@pytest.mark.parametrize("seed", seeds(4, 6))
@pytest.mark.parametrize("seats", [2, 3])
def test_every_share_against_the_oracle(seats, seed, swept):
    spot = random_spot(seed, seats)
    question = f"({', '.join(f'share({seat})' for seat in spot.ranges)}, paired(p2))"
    wanted = spot.chances(
        lambda deal: (*(spot.share(deal, s) for s in spot.ranges), oracle.distinct(deal["p2"]) == 1)
    )
    game = spot.game
    assert chances(question, game, spot.known(game), switches=FORCED) == wanted
    assert swept


QUESTIONS = [
    "share(p1) by p1",
    "share(p2) by turn",
    "share(p1) by (turn, p2)",
    "wins(p1) and category(p1, board) >= two_pair",
    "category(p2, board) given best(p1) and paired(board) by suited(p1)",
    "count(strength(p, board) < strength(p2, board) for p in players) by hits(p1, turn)",
    "(high(p1) > high(p2), count(p2 + board, clubs) > 2) given not hits(p2, flop)",
    "count(hits(p, board) for p in players)",
]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("seats", [2, 3])
def test_on_and_off(question, seats, swept, monkeypatch):
    monkeypatch.setattr(sweep, "_SHARD_CELLS", 400)
    for seed in range(20, 22):
        spot = random_spot(seed, seats)
        game = spot.game
        asked = question, game, spot.known(game)
        assert chances(*asked, switches=FORCED) == chances(*asked, switches=FORCED.without("sweep"))
    assert swept


@pytest.mark.parametrize("question", QUESTIONS[:-2])
@pytest.mark.parametrize("seats", [2, 3])
def test_one_range_against_known_hands(question, seats, swept):
    for seed in range(30, 32):
        spot = random_spot(seed, seats)
        game = spot.game
        known = spot.known(game)
        for seat in list(spot.ranges)[1:]:
            gone = {card for held in known.values() if isinstance(held, tuple) for card in held}
            known[seat] = tuple(card for card in range(game.deck.size) if card not in gone)[:2]
        asked = question, game, known
        assert chances(*asked, switches=FORCED) == chances(*asked, switches=FORCED.without("sweep"))
    assert swept


def test_values_that_meet_in_more_than_a_comparison_are_left_to_the_loop(swept):
    question = "count(p1 + p2 + flop, A) given p1 is [QQ+] and p2 is AK and high(p1) >= high(p2)"
    assert chances(question, load_game(), None, switches=FORCED)
    assert not swept


def test_wide_ranges_before_the_flop_add_up(swept):
    result = cardodds.equity("66+, A6+, K9+", "66+, A6+, K9+", game="shortdeck")
    assert [seat.equity for seat in result.seats] == [Fraction(1, 2)] * 2
    assert swept
