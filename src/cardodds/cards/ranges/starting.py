"""Two-card ranges: `AKs`, `TT+`, `A2s-A5s`, `T9s-54s`."""

import re
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.cards.notation import deck_hint, read_rank
from cardodds.errors import QuestionError

_HAND = r"(10|[^\W_])(10|[^\W_])([so]?)"
_RANGE = re.compile(rf"{_HAND}(?:(\+)|\s*[-–]\s*{_HAND})?", re.IGNORECASE)


class StartingHand(NamedTuple):
    """Two ranks, the higher first. `suited` is None where either will do."""

    high: int
    low: int
    suited: bool | None


def read_range(word: str, deck: Deck) -> frozenset[StartingHand] | None:
    """The hands of a range, or None if the word is not written as one (`AK`, `AhKh`).

    >>> sorted(hand.low for hand in read_range("ATs+", Deck.build("23456789TJQKA")))
    [9, 10, 11, 12]
    """
    match = _RANGE.fullmatch(word)
    if not match or not any(match.groups()[2:]) or (word[:2] == "10" and match[1] != "10"):
        return None
    first = _hands(match[1], match[2], match[3], deck)
    if not match[4] and not match[5]:
        return frozenset(first)
    if "x" in word.lower():
        raise QuestionError(f"{word} has no end: x is already every rank", hint="Write Axs or Ax.")
    if match[4]:
        return _and_better(first[0], word, deck)
    return _between(first[0], _hands(match[5], match[6], match[7], deck)[0], word)


def _hands(first: str, second: str, suffix: str, deck: Deck) -> list[StartingHand]:
    suited = {"s": True, "o": False, "": None}[suffix.lower()]
    pairs = {(max(a, b), min(a, b)) for a in _ranks(first, deck) for b in _ranks(second, deck)}
    if suffix and len(pairs) == 1 and len(set(*pairs)) == 1:
        pair = (first + second).upper()
        cause = "a pair cannot be suited" if suited else "a pair takes no o"
        raise QuestionError(cause, hint=f"Write {pair}.")
    return [StartingHand(high, low, suited) for high, low in pairs]


def _ranks(text: str, deck: Deck) -> range:
    if text.lower() == "x":
        return range(1, len(deck.ranks) + 1)
    if (rank := read_rank(text, deck)) is None:
        raise QuestionError(f"{text} is not a rank of this deck", hint=deck_hint(deck))
    return range(rank, rank + 1)


def _and_better(hand: StartingHand, word: str, deck: Deck) -> frozenset[StartingHand]:
    top = len(deck.ranks)
    if hand.high == hand.low:
        return frozenset(StartingHand(r, r, None) for r in range(hand.high, top + 1))
    if hand.high - hand.low == 1 and hand.high < top:
        alone = word[:-1]
        best = spell_hand(StartingHand(top, top - 1, hand.suited), deck)
        raise QuestionError(
            f"players read {word} two ways",
            hint=f"Write {alone}-{best} for all the higher connectors, or {alone} alone.",
        )
    return frozenset(hand._replace(low=low) for low in range(hand.low, hand.high))


def _between(one: StartingHand, other: StartingHand, word: str) -> frozenset[StartingHand]:
    if one.suited != other.suited:
        raise QuestionError(
            f"the two ends of {word} differ in being suited", hint="End both in s, o or neither."
        )
    bottom, top = sorted((one, other), key=lambda hand: hand[:2])
    gap = top.high - top.low
    if bottom.high - bottom.low == gap:
        highs = range(bottom.high, top.high + 1)
        return frozenset(StartingHand(high, high - gap, top.suited) for high in highs)
    if bottom.high == top.high and gap:
        return frozenset(top._replace(low=low) for low in range(bottom.low, top.low + 1))
    raise QuestionError(
        f"no run of hands leads from one end of {word} to the other",
        hint="The ends share their top card, as in A2s-A5s, or their gap, as in T9s-54s.",
    )


def spell_hand(hand: StartingHand, deck: Deck) -> str:
    suffix = {True: "s", False: "o", None: ""}[hand.suited]
    return deck.rank_name(hand.high) + deck.rank_name(hand.low) + suffix


def card_pairs(hand: StartingHand, deck: Deck) -> list[tuple[int, int]]:
    """The kinds of card that make the hand, each pair of kinds once."""
    suits = range(len(deck.suits))
    return [
        (deck.card(hand.high, a), deck.card(hand.low, b))
        for a in suits
        for b in suits
        if hand.suited in (None, a == b) and (hand.high != hand.low or a >= b)
    ]
