"""Each ranking orders hands as a plain reading of its rules does, and pots split as they should."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from random import Random

import oracle
import pytest
from spots import shares

import cardodds
from cardodds.engine.count.switches import Switches
from cardodds.errors import GameError, LimitError
from cardodds.games import GameText, load_game
from cardodds.solving import Method, prepare

RANKS = "2345678KA"
TOP = len(RANKS)
HIGH = oracle.Rules(top=TOP)
NO_LOW = (-99,)


def ace_low(card):
    return card.rank % TOP + 1


def by_groups(ranks):
    groups = sorted(((n, rank) for rank, n in Counter(ranks).items()), reverse=True)
    return tuple(n for n, _ in groups), tuple(rank for _, rank in groups)


def upside_down(ranks):
    sizes, order = by_groups(ranks)
    return tuple(-n for n in (*sizes, *[0] * (5 - len(sizes)), *order))


def ace_to_five(five):
    """Any wild card is tried as every rank."""
    plain = [ace_low(card) for card in five if card.rank]
    stand_ins = combinations_with_replacement(range(1, TOP + 1), len(five) - len(plain))
    return max(upside_down([*plain, *extra]) for extra in stand_ins)


def eight_or_better(five):
    low = ace_to_five(five)
    return low if low[0] == -1 and -low[5] <= 8 else NO_LOW


def deuce_to_seven(five):
    place, ties = oracle.five_cards(five, HIGH._replace(ace_low=False))
    return -place, tuple(-rank for rank in ties)


def badugi(cards):
    return max(
        (size, sorted(-ace_low(card) for card in hand))
        for size in range(1, 5)
        for hand in combinations(cards, size)
        if len({card.rank for card in hand}) == len({card.suit for card in hand}) == size
    )


def three_card(three):
    sizes, order = by_groups(card.rank for card in three)
    suited = len({card.suit for card in three}) == 1
    wheel = order == (TOP, 2, 1)
    if len(order) == 3 and (order[0] - order[2] == 2 or wheel):
        return 5 if suited else 3, (2,) if wheel else order[:1]
    return {(3,): 4, (2, 1): 1, (1, 1, 1): 2 if suited else 0}[sizes], order


RULES = {
    "ace_to_five": (ace_to_five, 5, 7, 1),
    "eight_or_better": (eight_or_better, 5, 7, 1),
    "deuce_to_seven": (deuce_to_seven, 5, 5, 0),
    "badugi": (badugi, 4, 5, 0),
    "three_card": (three_card, 3, 5, 0),
}


def game(ranking, more="", base="poker", suits=4):
    deck = f'[deck]\nranks = "{" ".join(RANKS)}"\nsuits = "{" ".join(oracle.SUITS[:suits])}"'
    return load_game(
        GameText(f'extends = "{base}"\n{deck}\n{more}\n[poker]\nranking = {ranking!r}')
    )


@pytest.mark.parametrize("name", RULES)
def test_hands_are_in_the_order_of_the_rules(name):
    score, hand, most, jokers = RULES[name]
    random = Random(name)
    for size in {hand, most}:
        rules = game(name, f"jokers = {jokers}\n[zones]\nhand = {size}")
        deck = oracle.Table(RANKS, named={"joker": jokers}).deck
        asked = prepare("strength(hand)", rules)
        pairs = []
        for _ in range(150):
            cards = random.sample(deck if random.random() < 0.5 else deck[-21:], size)
            (weighed,) = asked.weigh({"hand": [rules.deck.index[card.name] for card in cards]})
            (strength,) = weighed.weights[None]
            pairs.append((max(map(score, combinations(cards, hand))), strength.code))
        pairs.sort()
        for (worse, low), (better, high) in zip(pairs, pairs[1:], strict=False):  # noqa: RUF007
            assert low < high if worse < better else low == high


def split_shares(highs, lows):
    def part(hands, seat):
        return Fraction(hands[seat] == max(hands), hands.count(max(hands)))

    if max(lows) == NO_LOW:
        return tuple(part(highs, seat) for seat in range(len(highs)))
    return tuple((part(highs, seat) + part(lows, seat)) / 2 for seat in range(len(highs)))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("base", ["omaha", "holdem"])
def test_split_pots_against_the_oracle(base, seed):
    random, table = Random(seed), oracle.Table(RANKS, oracle.SUITS[:3])
    rules = game(["high", "eight_or_better"], base=base, suits=3)
    size = rules.seats.cards[0]
    dealt = random.sample(table.deck, 3 * size + 3)
    seats = [dealt[i * size : (i + 1) * size] for i in range(3)]
    flop = dealt[-3:]

    def best(score, hand, board):
        if base == "holdem":
            return max(map(score, combinations(hand + board, 5)))
        return max(score(a + b) for a in combinations(hand, 2) for b in combinations(board, 3))

    wanted = Counter()
    for rest in combinations([card for card in table.deck if card not in dealt], 2):
        board = [*flop, *rest]
        highs = [best(lambda five: oracle.five_cards(five, HIGH), hand, board) for hand in seats]
        wanted[split_shares(highs, [best(eight_or_better, hand, board) for hand in seats])] += 1
    piles = dict(zip(["p1", "p2", "p3", "flop"], [*seats, flop], strict=True))
    known = {zone: [rules.deck.index[c.name] for c in cards] for zone, cards in piles.items()}
    method = Method(switches=Switches(even_when_small=seed % 2 == 0))
    (weighed,) = prepare("(share(p1), share(p2), share(p3))", rules).weigh(known, method)
    assert shares(weighed.weights[None]) == shares(wanted)


@pytest.mark.parametrize(
    ("ranking", "hand", "words", "lead"),
    [
        ("ace_to_five", "Ah 2c 3d 4s 5h", "5432A low", "5"),
        ("ace_to_five", "Ah Ac 3d 4s Kh", "pair AAK43", "A"),
        ("eight_or_better", "Ah 2c 3d 4s Kh", "no low", "-"),
        ("deuce_to_seven", "Ah 2c 3d 4s 5h", "A5432 low", "A"),
        ("badugi", "Ah 2c 3d 4d Kd", "three card 32A", "3"),
        ("three_card", "Ah 2c 3d 6s Kh", "straight to the 3", "3"),
    ],
)
def test_a_hand_in_words(ranking, hand, words, lead):
    question = f"(strength(hand), lead(hand)) given hand is {hand}"
    answer = cardodds.ask(question, game=game(ranking, "[zones]\nhand = 5"))
    assert [row.value for row in answer.rows] == [f"{words}, {lead}"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('direction = "low"', "needs an order"),
        ('order = "high_card pair"', "must include"),
        ('order = "high_card pare"', "pare is not a category"),
        ('order = "high_card"\ncards = 1\nqualifier = 8', "only a low"),
        ('order = "high_card"\ncards = 1\nace = "middle"', "one of high, low, both"),
    ],
)
def test_a_bad_ranking_names_its_key(table, cause):
    with pytest.raises(GameError, match=rf"(?s)rankings\.mine.*{cause}"):
        game("mine", f"[zones]\nhand = 5\n[rankings.mine]\n{table}")


def test_a_low_that_counts_flushes_refuses_a_choice_of_cards():
    with pytest.raises(LimitError, match="5 cards at most"):
        cardodds.ask("category(hand)", game=game("deuce_to_seven", "[zones]\nhand = 7"))
