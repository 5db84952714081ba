"""Questions put to real deals, against the counts of every deal and against plain loops."""

from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest

import cardodds
from cardodds.games import load_game
from cardodds.language.tree import Column, Type
from cardodds.solving import Dealt, prepare

HOLDEM = load_game("holdem")
HANDS = list(combinations(range(52), 2))
HERO = {"p1": slice(0, 2)}


def dealt(hands, **more):
    return Dealt(np.array(hands, np.int16), HERO, **more)


def aces(hand):
    return sum(HOLDEM.deck.cards[card].name.startswith("A") for card in hand)


@pytest.mark.parametrize(
    "text",
    [
        "paired(hero)",
        "count(hero, A) / 2 given not paired(hero)",
        "count(hero, hearts) by high(hero), paired(hero)",
    ],
)
def test_every_deal_once_gives_the_counted_chances(text):
    prepared = prepare(text, HOLDEM)
    (weighed,) = prepared.weigh()
    observed = prepared.observe(dealt(HANDS))
    assert list(observed) == list(weighed.weights)
    for key, counts in observed.items():
        for value, deals in counts.items():
            assert weighed.chance(value, key) * counts.total() == deals


def test_a_deal_that_hides_the_cards_is_left_out():
    counts = prepare("paired(hero)", HOLDEM).observe(dealt([*HANDS, (-1, -1)]))
    assert counts == {None: {True: 78, False: 1248}}


def test_previous_reads_the_deal_before():
    prepared = prepare("count(hero, A) - previous(count(hero, A))", HOLDEM, columns={})
    counts = prepared.observe(dealt(HANDS, previous=np.arange(len(HANDS)) - 1))
    assert counts[None] == Counter(aces(now) - aces(before) for before, now in pairwise(HANDS))
    assert prepared.observe(dealt(HANDS)) == {}


def test_a_deal_with_a_blank_column_is_left_out():
    rows = np.arange(len(HANDS))
    prepared = prepare("count(hero, A) given odd", HOLDEM, {"odd": Column("odd", Type.BOOL)})
    counts = prepared.observe(dealt(HANDS, column=lambda _: (rows % 2, rows < 1000)))
    assert counts[None] == Counter(map(aces, HANDS[1:1000:2]))


def test_a_deal_that_divides_by_zero_is_reported():
    with pytest.raises(cardodds.Error, match="zero"):
        prepare("1 / count(hero, A)", HOLDEM).observe(dealt(HANDS))
