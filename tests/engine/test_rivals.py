"""`beaten_by` and `nuts` agree with trying every other hand."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import oracle
import pytest
from spots import shares

import cardodds
from cardodds.engine.count.switches import Switches
from cardodds.errors import LimitError
from cardodds.games import GameText, configure
from cardodds.solving import Method, prepare


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("base", "size", "use"), [("holdem", 2, None), ("omaha", 3, (2, 3))])
def test_against_every_other_hand(base, size, use, seed):
    random = Random(seed)
    table = oracle.Table("89TJQKA", oracle.SUITS[: 2 + seed % 2])
    rules = oracle.Rules(top=7, use=use)
    dead, *dealt = random.sample(table.deck, size + 5)
    hand, shown = frozenset(dealt[:size]), frozenset(dealt[size:])
    left = set(table.deck) - hand - shown - {dead}
    wanted = Counter()
    for river in left:
        board = shown | {river}
        rivals = (frozenset(each) for each in combinations(left - {river}, size))
        own = oracle.strength(rules, hand, board)
        better = sum(oracle.strength(rules, rival, board) > own for rival in rivals)
        wanted[better, not better] += 1
    deck = f'[deck]\nranks = "8 9 T J Q K A"\nsuits = "{" ".join(table.suits)}"'
    game = configure(
        GameText(f'extends = "{base}"\n{deck}\n[seats]\ncards = {size}'), dead=dead.name
    )
    piles = {"hero": hand, "board": shown}
    known = {zone: [game.deck.index[card.name] for card in cards] for zone, cards in piles.items()}
    asked = prepare("(beaten_by(hero, board), nuts(hero, board))", game)
    for switches in (Switches(), Switches(even_when_small=True)):
        (weighed,) = asked.weigh(known, Method(switches=switches))
        assert shares(weighed.weights[None]) == shares(wanted)


def test_known_answers():
    assert cardodds.ask("nuts(hero, board) given hero is AsAd").probability == Fraction(
        2939, 151340
    )
    assert (
        cardodds.ask("mean(beaten_by(hero, flop)) given hero is KsQs and flop is Kh9h4c").mean == 42
    )


def test_wild_cards_are_refused():
    with pytest.raises(LimitError, match="none wild"):
        cardodds.ask("nuts(hero, flop)", wild="2")


def test_a_word_of_the_same_name_comes_first():
    assert cardodds.ask("nuts(hero)", define="nuts(h) = h is AA").probability == Fraction(1, 221)
