import random
import re
from fractions import Fraction
from itertools import combinations

import pytest

import cardodds
from cardodds.cards.ranges import Patterns, Typed, read_written, reader
from cardodds.cards.ranges.dialect import Dialect, Entry
from cardodds.games import configure, load_game

RANKS = "23456789TJQKA"
CARDS = [rank + suit for rank in RANKS for suit in "cdhs"]


def read(text, game="holdem", **options):
    return read_written(Typed(text, "hand 1"), configure(game, **options))


def weights(text, **options):
    deck = load_game("holdem").deck
    return {deck.spell(hand): weight for hand, weight in read(text, **options).hands().items()}


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("AA", 6),
        ("QQ+, AK", 34),
        ("T9s-54s", 24),
        ("22+ ATs+; KQs\nAQo+", 122),
        ("Axs", 48),
        ("Ax", 198),
        ("Ahx", 51),
        ("*h*h", 78),
        ("AK, AKs, AhKh", 16),
    ],
)
def test_sizes_that_players_know(text, size):
    assert read(text).hands().total_weight == size


@pytest.mark.parametrize("seed", range(10))
def test_patterns_list_the_hands_that_brute_force_finds(seed):
    rng = random.Random(seed)
    dead = rng.sample(CARDS, 3)
    items = [*rng.sample(sorted(set(CARDS) - set(dead)), 4), *RANKS[-4:], "*h", "*c", "x"]
    terms = [rng.sample(items, 2) for _ in range(3)]

    def fits(card, item):
        return item in ("x", card, card[0], "*" + card[1])

    expected = {
        f"{a} {b}"
        for a, b in combinations([card for card in CARDS if card not in dead], 2)
        for one, other in terms
        if (fits(a, one) and fits(b, other)) or (fits(b, one) and fits(a, other))
    }
    assert set(weights(", ".join(map(" ".join, terms)), dead=dead)) == expected


def test_big_hands_with_open_cards_are_not_listed():
    written = read("AAxx", "omaha")
    assert isinstance(written.hands(), Patterns)
    assert len(written.listed()) == 6961
    assert len(read("AhAsKhKs, 2c3c4c5c", "omaha").hands()) == 2
    assert read("AhAs", "stud").text == "AhAs xxxxx"


def test_a_suit_symbol_is_one_card_and_not_suited():
    assert set(weights("AK♠")) == {f"Ks A{suit}" for suit in "cdhs"}
    asked = cardodds.ask(f"hero is {read('AK♠').text}")
    assert asked.rows[0].fraction == Fraction(4, 1326)


@pytest.mark.parametrize(
    ("text", "game", "message", "marked"),
    [
        ("QQ+, A2s-K5s", "holdem", "no run of hands", "A2s-K5s"),
        ("AK, AAs", "holdem", "a pair cannot be suited", "AAs"),
        ("AK, QhQh", "holdem", "Qh appears twice", "QhQh"),
        ("AK, 22", "shortdeck", "22 is not a hand", "22"),
        ("AKs xx", "omaha", "a whole pattern", "AKs"),
        ("AAxx, AKQJs", "omaha", "unclear", "AKQJs"),
        ("AAxx, TT+", "omaha", "TT+ is 2 cards", "TT+"),
    ],
)
def test_errors_point_at_their_place(text, game, message, marked):
    with pytest.raises(cardodds.Error, match=re.escape(message)) as caught:
        read(text, game).hands()
    error = caught.value
    assert (error.source, error.text[error.start : error.end]) == ("hand 1", marked)


class Halves(Dialect):
    def fits(self, text):
        return "½" in text

    def entries(self, typed):
        for found in re.finditer(r"(½?)([^,½]+)", typed.text):
            yield Entry(*found.span(2), Fraction(1, 2) if found[1] else Fraction(1))


def test_a_dialect_states_only_its_differences(monkeypatch):
    monkeypatch.setattr(reader, "DIALECTS", (Halves(), *reader.DIALECTS))
    found = weights("KK+,½AA")
    assert (found["Kc Kd"], found["Ac Ad"], len(found)) == (1, Fraction(1, 2), 12)
    assert set(weights("KK+").values()) == {1}
