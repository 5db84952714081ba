"""Blackjack's round agrees with published basic strategy, and its rules with their known worth."""

from collections import defaultdict
from fractions import Fraction

import pytest
from effort import thorough
from grids import rule_at

from cardodds import ask

UPCARDS = "23456789TA"
OPTIONS = {"H": "hit", "S": "stand", "D": "double", "d": "double", "P": "split"}
# Four to eight decks, the dealer stands on soft 17, doubling after a split, and no surrender.
# Where doubling is not allowed, D is a hit and d is a stand.
BASIC_STRATEGY = {
    **{f"hard {total}": "HHHHHHHHHH" for total in range(5, 9)},
    "hard 9": "HDDDDHHHHH",
    "hard 10": "DDDDDDDDHH",
    "hard 11": "DDDDDDDDDH",
    "hard 12": "HHSSSHHHHH",
    **{f"hard {total}": "SSSSSHHHHH" for total in range(13, 17)},
    **{f"hard {total}": "SSSSSSSSSS" for total in range(17, 21)},
    "soft 13": "HHHDDHHHHH",
    "soft 14": "HHHDDHHHHH",
    "soft 15": "HHDDDHHHHH",
    "soft 16": "HHDDDHHHHH",
    "soft 17": "HDDDDHHHHH",
    "soft 18": "SddddSSHHH",
    "soft 19": "SSSSSSSSSS",
    "soft 20": "SSSSSSSSSS",
    "22": "PPPPPPHHHH",
    "33": "PPPPPPHHHH",
    "44": "HHHPPHHHHH",
    "55": "DDDDDDDDHH",
    "66": "PPPPPHHHHH",
    "77": "PPPPPPHHHH",
    "88": "PPPPPPPPPP",
    "99": "PPPPPSPPSS",
    "TT": "SSSSSSSSSS",
    "AA": "PPPPPPPPPP",
}


def row_of(hand):
    if len(hand) == 2 and hand[0] == hand[1]:
        return hand
    total = sum("A23456789T".index(card) + 1 for card in hand)
    return f"soft {total + 10}" if "A" in hand and total <= 11 else f"hard {total}"


def by_the_book(hand, upcard):
    letter = BASIC_STRATEGY[row_of(hand)][UPCARDS.index(upcard)]
    if len(hand) > 2:
        letter = {"D": "H", "d": "S"}.get(letter, letter)
    return OPTIONS[letter]


@pytest.fixture(scope="module")
def solved():
    return ask("mean(net)", game="blackjack", play="round", strategy=True)


@pytest.fixture(scope="module")
def unsplit(solved):
    """For each unsplit hand and each upcard: its chance, and the value of each option."""

    def spelled(cards):
        return "".join(sorted(cards.replace("tens", "T").split()))

    (choice,) = solved.strategy.choices
    found = {}
    for situation in choice.situations:
        if situation.seen["hands"] == "1":
            key = spelled(situation.seen["hero"]), spelled(situation.seen["upcard"])
            values = {option.name: option.value for option in situation.options}
            found[key] = situation.chance, values
    return found


@pytest.mark.slow
def test_the_round_is_worth_its_known_answer(solved):
    assert round(float(solved.mean), 11) == -0.00456884645


@pytest.mark.slow
def test_the_strategy_is_drawn_as_the_published_chart(solved):
    (choice,) = solved.strategy.choices
    assert [(grid.when, grid.side, grid.top) for grid in choice.grids] == [
        ("not soft(hero)", "total(hero)", "upcard"),
        ("soft(hero)", "total(hero)", "upcard"),
        ("you may split", "hero", "upcard"),
    ]
    hard, soft, pairs = choice.grids
    for name, letters in BASIC_STRATEGY.items():
        kind, _, total = name.partition(" ")
        if total:
            grid, row = hard if kind == "hard" else soft, int(total)
        else:
            grid, row = pairs, " ".join(name).replace("T", "tens")
        told = [rule_at(grid, row, upcard)[0] for upcard in grid.columns]
        assert told == [OPTIONS[letter] for letter in letters], name
    exceptions = {(e.seen["hero"], e.seen["upcard"], e.best.name) for e in choice.exceptions}
    assert {("tens 2", "4", "hit"), ("7 5 4", "tens", "stand")} <= exceptions


@pytest.mark.slow
def test_every_cell_of_the_chart_is_as_published(unsplit):
    worth = defaultdict(lambda: defaultdict(Fraction))
    for (hand, upcard), (chance, values) in unsplit.items():
        if len(hand) == 2:
            for option, value in values.items():
                worth[row_of(hand), upcard][option] += chance * value
    best = {cell: max(values, key=values.get) for cell, values in worth.items()}
    published = {
        (row, upcard): OPTIONS[letter]
        for row, letters in BASIC_STRATEGY.items()
        for upcard, letter in zip(UPCARDS, letters, strict=True)
        if row != "hard 20"  # In two cards, that is a pair.
    }
    assert best == published


@pytest.mark.slow
def test_the_hands_that_differ_from_their_total_are_those_in_the_manual(unsplit):
    gains = defaultdict(dict)
    for (hand, upcard), (chance, values) in unsplit.items():
        if gain := max(values.values()) - values[by_the_book(hand, upcard)]:
            gains[row_of(hand), upcard][hand] = chance * gain
    assert set(gains) == {("hard 12", "4"), ("hard 16", "T"), ("soft 18", "A")}
    assert set(gains["hard 12", "4"]) == {"2T"}
    threes = {hand for hand in gains["hard 16", "T"] if len(hand) <= 3}
    assert threes == {"5AT", "24T", "259", "349", "358", "448", "78A", "277", "457", "556"}
    assert min(map(len, gains["soft 18", "A"])) == 4
    assert round(float(sum(sum(cell.values()) for cell in gains.values())), 5) == 0.00003


# Tables of what a rule is worth differ by about this much, with the game that they start from.
@pytest.mark.thorough
@pytest.mark.parametrize(
    ("rules", "published"),
    [
        (["hits_soft_17 = true", "natural_pays = 6/5"], -0.20 - 1.36),
        (["double_after_split = false", "may_surrender = true"], -0.14 + 0.08),
    ],
)
def test_rules_are_worth_what_blackjack_review_says(solved, rules, published):
    changed = ask("mean(net)", game="blackjack", play="round", define=rules)
    assert 100 * float(changed.mean - solved.mean) == pytest.approx(published, abs=0.03)


def mean(value, hand, upcard, *rules):
    question = f"mean({value}) given dealt(hero) is {hand} and upcard is {upcard}"
    return ask(question, game="blackjack", play="round", define=rules).mean


@pytest.mark.parametrize(
    ("hand", "upcard", "rule", "value"),
    [
        ("54", "5", "lowest_double = 10", "stake"),
        thorough("A6", "5", "highest_double = 11", "stake"),
        ("65", "5", "may_double = false", "stake"),
        ("88", "6", "may_split = false", "hands"),
        thorough("44", "5", "double_after_split = false", "hands"),
        ("65", "T", "dealer_peeks = false", "stake"),
        thorough("88", "T", "dealer_peeks = false", "hands"),
    ],
)
def test_a_rule_stops_a_double_or_a_split(hand, upcard, rule, value):
    assert (mean(value, hand, upcard), mean(value, hand, upcard, rule)) == (2, 1)


def test_eleven_is_doubled_against_an_ace_only_if_the_dealer_hits_soft_17():
    assert (mean("stake", "65", "A"), mean("stake", "65", "A", "hits_soft_17 = true")) == (1, 2)


def test_split_aces_get_one_card_unless_the_rules_allow_more():
    assert mean("count(hero)", "AA", "7") == 2
    assert mean("count(hero)", "AA", "7", "hit_split_aces = true") > 2


def test_surrender_comes_after_the_dealer_has_looked():
    ace_in_the_hole = Fraction(24, 309)
    assert mean("net", "T6", "T", "may_surrender = true") == -(1 + ace_in_the_hole) / 2
