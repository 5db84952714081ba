"""`15%` and `10%-20%`: the best starting hands, in the order of scripts/percent_order.py."""

import re
from fractions import Fraction
from functools import cache
from math import comb
from pathlib import Path

from cardodds.cards.deck import Deck
from cardodds.cards.ranges.starting import StartingHand, card_pairs
from cardodds.errors import QuestionError

USUAL_DECK = Deck.build("23456789TJQKA")

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9}"
_PERCENT = re.compile(rf"(?:(?P<first>{_NUMBER})%?-)?(?P<last>{_NUMBER})%")
_SUITED = {"s": True, "o": False, "": None}


def read_percent(word: str, deck: Deck) -> frozenset[StartingHand]:
    match = _PERCENT.fullmatch(word)
    if not match:
        hint = "Write 15% or 10%-20%. ProPokerTools' own orders, such as 15%6h, are not known here."
        raise QuestionError(f"{word[:20]} is not a percentage of hands", hint=hint)
    if deck != USUAL_DECK:
        message = "a percentage means the best two-card hands of the usual 52 cards"
        raise QuestionError(message, hint="With this deck, list the hands.")
    fewer, more = sorted(Fraction(end or 0) for end in match.groups())
    if more > 100:
        raise QuestionError("a percentage of hands is at most 100%")
    if hands := _best(more) - _best(fewer):
        return hands
    raise QuestionError(f"{word} holds no hand", hint="Widen it.")


def _best(percent: Fraction) -> frozenset[StartingHand]:
    """Starting hands are taken whole, until their share is reached."""
    wanted = percent / 100 * comb(USUAL_DECK.size, 2)
    taken = []
    for hand in _order():
        if wanted <= 0:
            break
        taken.append(hand)
        wanted -= sum(one != other for one, other in card_pairs(hand, USUAL_DECK))
    return frozenset(taken)


@cache
def _order() -> list[StartingHand]:
    rank = {name: number for number, name in enumerate(USUAL_DECK.ranks, 1)}
    names = Path(__file__).with_name("order.txt").read_text().split()
    return [StartingHand(rank[name[0]], rank[name[1]], _SUITED[name[2:]]) for name in names]
