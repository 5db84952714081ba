"""All-ins are priced as a plain oracle prices them, whatever site wrote them."""

import json
import random
from fractions import Fraction
from functools import cache
from pathlib import Path

import all_in_hands as invented
import pytest
from all_in_hands import Spot

import cardodds

HERE = Path(__file__).parent


@cache
def spots():
    rng = random.Random(1)
    holdem = [Spot.random(rng) for _ in range(8)]
    omaha = [Spot.random(rng, cards=4, hi_lo=at > 0) for at in range(5)]
    return [*holdem, *omaha, Spot.random(rng, street="flop")]


@cache
def expected(folded_known):
    return [spot.expected(folded_known) / 100 for spot in spots()]


@pytest.mark.parametrize("writer", invented.WRITERS, ids=lambda writer: writer.__name__)
def test_side_pots_antes_and_hi_lo_in_every_format(writer, tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(invented.history(spots(), writer), "utf-8")
    result = cardodds.luck(path, player="Hero" if writer is invented.phh else None)
    assert not result.ledger.reasons
    nets = [Fraction(spot.won[0] - spot.stakes[0], 100) for spot in spots()]
    assert [Fraction(each.net) for each in result.all_ins] == nets
    folded_known = writer in (invented.ignition, invented.phh)
    assert [each.expected for each in result.all_ins] == expected(folded_known)
    assert result.folded_unknown != folded_known or writer is invented.ipoker


def test_five_card_omaha_hi_lo(tmp_path):
    spot = Spot.random(random.Random(2), cards=5, hi_lo=True)
    (tmp_path / "hand.txt").write_text(invented.history([spot], invented.pokerstars))
    assert [each.expected for each in cardodds.luck(tmp_path).all_ins] == [spot.expected() / 100]


def test_known_answers():
    result = cardodds.luck(HERE / "all-ins.txt")
    known = json.loads((HERE / "all-ins.json").read_text())
    assert {each.id: str(each.expected) for each in result.all_ins} == known
    (group,) = result.groups
    assert (group.unit, group.hands, str(group.net)) == ("USD", 15, "246.03")
