"""A hint leads to the question that was meant, or is not given."""

import pytest

from cardodds import Error, ask
from cardodds.errors import suggestion
from cardodds.language.patterns import alternatives
from cardodds.language.place import Place


def hint(question, **options):
    with pytest.raises(Error) as caught:
        ask(question, **options)
    return caught.value.hint or ""


@pytest.mark.parametrize(
    ("question", "game", "said"),
    [
        ("flush(hero + board)", "holdem", "category(hero + board) is flush"),
        ("flush(villain)", "holdem", "category(villain, board) is flush"),
        ("flush(hero + flop + turn)", "omaha", "category(hero, flop + turn) is flush"),
        ("three_of_a_kind(p3)", "draw", "category(p3) is trips"),
        ("equity(villain)", "holdem", "mean(share(villain))"),
        ("paired(vilian)", "holdem", "Did you mean villain?"),
        ("TopPair(hero, flop)", "holdem", "Did you mean top_pair?"),
        ("blackjack(hero)", "blackjack", "Did you mean natural?"),
        ("flush_draw", "omaha", "flush_draw(c) or flush_draw(h, b)"),
        ("mean(share(hero)) > 5%", "holdem", "5/100"),
    ],
)
def test_a_hint_keeps_the_meaning(question, game, said):
    assert said in hint(question, game=game)


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("hand has land", {"deck": "forest=24, other=36"}),
        ("count(hand, land)", {"deck": "forest=24, other=36"}),
        ("nut_flush(hero, flop)", {}),
        ("top_pair(hero, villain)", {"game": "draw"}),
        ("any(paired(p) for p in seats)", {}),
        ("paired(hero)", {"game": "omaha7"}),
    ],
)
def test_a_word_that_is_only_alike_is_not_suggested(question, options):
    assert "Did you mean" not in hint(question, **options)


def test_every_choice_that_is_as_near_is_named():
    assert suggestion("nuts", ["points"]) is None
    assert suggestion("bolts", ["bolt", "belts", "other"]) == "Did you mean bolt or belts?"


@pytest.mark.parametrize("text", ["[AA][KK]", "[AA] [KK]"])
def test_two_lists_side_by_side_are_not_one(text):
    assert [each.text for each in alternatives(Place(text, 0, len(text), None))] == [text]
