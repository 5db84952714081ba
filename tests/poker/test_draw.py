import csv
import io
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from tabletop import category, deck, strength
from terminal import run

import cardodds
from cardodds.games import load_game
from cardodds.poker.payouts import read_pay

PAY = {"royal": 1000, "flush": 6, "trips": 3, "two pair": 2.5, "jacks or better": 1}


def pays(hand, wild):
    place, (lead, *_) = strength(hand, wild=wild)
    name = category(hand, wild=wild).replace("_", " ")
    if name == "straight flush" and lead == 13:
        return 1000
    return Fraction(PAY.get(name, place > 1 or (place == 1 and lead >= 10)))


@pytest.mark.parametrize("seed", range(3))
def test_every_discard_matches_brute_force(seed):
    rng = random.Random(seed)
    live = rng.sample([card for card in deck() if card[0] in "9TJQKA" and card[1] != "c"], 13)
    hand, wild = live[:5], live[4:6] if seed == 2 else []
    dead = [card for card in deck() if card not in live]
    result = cardodds.draw(hand, pay=PAY, dead=dead, wild=wild or None)
    assert len({choice.keep for choice in result.choices}) == 32
    assert [c.value for c in result.choices] == sorted(c.value for c in result.choices)[::-1]
    for choice in result.choices:
        ends = [[*choice.keep, *new] for new in combinations(live[5:], len(choice.discard))]
        assert choice.value == Fraction(sum(pays(end, wild) for end in ends), len(ends))
        made = Counter(category(end, wild=wild) for end in ends)
        assert {name: p * len(ends) for name, p in choice.outcomes.items() if p} == made


def test_three_to_a_pair():
    best = next(csv.DictReader(io.StringIO(run("draw", "9h 9d Kc 5s 2h", "--format", "csv").out)))
    assert (best["keep"], best["chance_fraction"]) == ("9h 9d", "1552/5405")
    assert (best["trips_fraction"], best["quads_fraction"]) == ("618/5405", "3/1081")


def test_a_target_may_be_a_word():
    result = cardodds.draw("AhKhQhJh9h", target="Royal Flush")
    assert (result.best.discard, result.best.value) == (("9h",), Fraction(1, 47))


@pytest.mark.parametrize(
    "text",
    [
        "royal=1000,flush=6,3 of a kind=3,2 pair=2.5,JJ+=1",
        "Royal Flush: 1,000; Flush: 6; Three of a Kind: 3; Two Pair: 5/2; Jacks or Better: 1",
        'Jacks or Better 9/6\n\nHand,Pays\nroyal,"1,000"\nflush,6\nset,3\n2 pair,2.5\nJJ+,1\n,\n',
        "HAND;PAYS\r\nROYAL;1000\r\nFLUSH;6\r\nTRIPS;3\r\nTWO PAIR;2,5\r\nJACKS OR BETTER;1\r\n",
        "# 9/6\nroyal 1000\nflush\t6  # full pay\ntrips = 3\ntwo-pair 2.5\n'jacks or better' = 1",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_pay_tables_as_people_save_them(text, encoding, tmp_path):
    (path := tmp_path / "pay.csv").write_bytes(text.encode(encoding))
    assert read_pay(path, load_game("draw")) == read_pay(PAY, load_game("draw"))


@pytest.mark.parametrize(
    "text",
    ["royal,250,500", "royal,lots\nflush,6", "royl,800\nflush,6", "hand,pays\nroyal,\nflush,6", ""],
)
def test_an_unclear_pay_file_is_refused(text, tmp_path):
    (path := tmp_path / "pay.csv").write_text(text)
    assert run("draw", "9h9dKc5s2h", "--pay", path).status == 2


def test_text_is_never_taken_for_a_path(tmp_path):
    (path := tmp_path / "pay.csv").write_text("flush,6")
    with pytest.raises(cardodds.Error, match="not a hand and one amount"):
        cardodds.draw("9h9dKc5s2h", pay=str(path))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["9h9dKc5s"], "4 cards, not 5"),
        (["9h9hKc5s2h"], "9h appears twice"),
        (["9h9dKc5s2h", "--dead", "Kc"], "Kc is also in --dead"),
        (["9h9dKc5s2h", "--target", "flsh"], "Did you mean flush?"),
        (["9h9dKc5s2h", "--target", "longest"], "not a yes or no"),
        (["9h9dKc5s2h", "--pay", "flush=6, Flush=5"], "paid twice"),
        (["9h9dKc5s2h", "--pay", "flush=6", "--target", "flush"], "Use one of them"),
        (["9h9dKc5s2h", "--pay", "missing.csv"], "cannot read missing.csv"),
        (["9h9dKc5s2h", "--game", "stud"], "five cards"),
    ],
)
def test_errors(args, message):
    status, _, err = run("draw", *args)
    assert status == 2 and message in err


def test_a_discard_that_breaks_a_made_hand_says_so():
    result = cardodds.draw("Ah Jh 8h 5h 2h", target="full house")
    ends = result.best.outcomes
    worse = sum(ends[name] for name in ("high_card", "pair", "two_pair", "trips", "straight"))
    assert f"ends in a lower category {float(worse):.2%} of the time" in result.to_text(200)
    assert "breaks up" not in cardodds.draw("9h 9d Kc 5s 2h").to_text()


@pytest.mark.parametrize(
    ("hand", "options", "discard"),
    [
        ("9h 7h 5h 3h 2h", {}, ""),
        ("9h 8d 7h 6h 5h", {}, ""),
        ("9h 9d 9c 2s 2h", {}, ""),
        ("Kd 7h 4c 3s 2h", {"game": "deuce7"}, "Kd"),
        ("7h 5h 4h 3h 2h", {"game": "deuce7"}, "5h"),
        ("8d 6h 4c 3s 2h", {"game": "deuce7"}, ""),
        ("8d 6h 4c 3s 2h", {"game": "deuce7", "target": "seven low"}, "8d"),
        ("Kh Ac 2d 3h", {"game": "badugi"}, "Kh"),
        ("Ks Ac 2d 3h", {"game": "badugi"}, ""),
        ("Kh 9h 2h", {"game": "threecard"}, ""),
    ],
)
def test_a_made_hand_stands_pat_and_a_low_game_draws_low(hand, options, discard):
    assert cardodds.draw(hand, **options).best.discard == tuple(discard.split())


def test_the_outs_of_a_low():
    fives, sixes_and_eights = Fraction(4, 47), Fraction(8, 47)
    hand = "Kd 7h 4c 3s 2h"
    assert cardodds.draw(hand, game="deuce7", target="8").best.value == fives + sixes_and_eights
    assert cardodds.draw("Kh Ac 2d 3h", game="badugi").best.value == Fraction(10, 48)
    with pytest.raises(cardodds.Error, match="not a kind of poker hand"):
        cardodds.draw(hand, game="deuce7", target="jacks_or_better")
