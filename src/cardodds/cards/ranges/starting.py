"""Two-card ranges: `AKs`, `TT+`, `A2s-A5s`, `T9s-54s`."""

import re
from itertools import product
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.cards.notation import deck_hint, read_rank
from cardodds.cards.ranges.items import read_items, read_to
from cardodds.errors import QuestionError

_RANK = r"10|[^\W_]"
_HAND = re.compile(rf"({_RANK})({_RANK})([so]?)", re.IGNORECASE)
_RANGE = re.compile(
    rf"(?P<first>{_HAND.pattern})(?:(?P<plus>\+)|\s*[-–]\s*(?P<last>{_HAND.pattern}))?",
    re.IGNORECASE,
)
_SUITED_SPAN = re.compile(r"([^-–+\s]{4,8})(?:\+|\s*[-–]\s*([^-–+\s]{4,8}))")
_SUITED = {"s": True, "o": False, "": None}
_SUFFIXES = {suited: suffix for suffix, suited in _SUITED.items()}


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
    if not match:
        return None
    first = _Written.of(match["first"])
    is_run = bool(match["plus"] or match["last"])
    # In `10s`, the 1 and the 0 are not two ranks.
    is_one_ten = (first.one, first.other) == ("1", "0")
    if is_one_ten or not (is_run or first.suffix):
        return None
    hands = _hands(first, deck)
    if not is_run:
        return frozenset(hands)
    if "x" in word.lower():
        raise QuestionError(f"{word} has no end: x is already every rank", hint="Write Axs or Ax.")
    if match["plus"]:
        return _and_better(hands[0], word, deck)
    last = _hands(_Written.of(match["last"]), deck)
    return _between(hands[0], last[0], word)


def read_suited_span(word: str, deck: Deck) -> list[tuple[int, int]] | None:
    """The hands of `Ah9h-Ah2h` or `Ah9h+`, or None if the word is not written so."""
    match = _SUITED_SPAN.fullmatch(word)
    if not match:
        return None
    ends = [_in_suits(end, deck) for end in match.groups() if end]
    first, last = ends[0], ends[-1]
    if first is None or last is None:
        return None
    if first.suits != last.suits:
        raise QuestionError(f"the two ends of {word} differ in suit", hint="Write Ah9h-Ah2h.")
    if word.endswith("+"):
        hands = _and_better(first.ranks, word, deck)
    else:
        hands = _between(first.ranks, last.ranks, word)
    high_suit, low_suit = first.suits
    return [(deck.card(hand.high, high_suit), deck.card(hand.low, low_suit)) for hand in hands]


class _InSuits(NamedTuple):
    ranks: StartingHand
    suits: tuple[int, int]


def _in_suits(text: str, deck: Deck) -> _InSuits | None:
    """None unless the text is two cards."""
    items = read_items(text, deck)
    cards = sorted(item.card for item in items if item.card is not None)
    if len(items) != 2 or len(cards) != 2 or read_to(items) < len(text):
        return None
    low, high = (deck.cards[card] for card in cards)
    return _InSuits(StartingHand(high.rank, low.rank, None), (high.suit, low.suit))


class _Written(NamedTuple):
    """One end of a range: two ranks, either of which may be `x`, and `s`, `o` or nothing."""

    one: str
    other: str
    suffix: str

    @staticmethod
    def of(text: str) -> "_Written":
        match = _HAND.fullmatch(text)
        assert match, "the text is a part of a range that matched"
        return _Written(*match.groups())


def _hands(written: _Written, deck: Deck) -> list[StartingHand]:
    suited = _SUITED[written.suffix.lower()]
    pairs = product(_ranks(written.one, deck), _ranks(written.other, deck))
    hands = {StartingHand(max(pair), min(pair), suited) for pair in pairs}
    if written.suffix and all(hand.high == hand.low for hand in hands):
        cause = "a pair cannot be suited" if suited else "a pair takes no o"
        raise QuestionError(cause, hint=f"Write {(written.one + written.other).upper()}.")
    return list(hands)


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
        if len(items := read_items(alone, deck)) == 2 and items[0].card is not None:
            best = f"{best[0]}{items[0].name[1:]}{best[1]}{items[1].name[1:]}"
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
    bottom, top = sorted((one, other), key=lambda hand: (hand.high, hand.low))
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
    return deck.rank_name(hand.high) + deck.rank_name(hand.low) + _SUFFIXES[hand.suited]


def card_pairs(hand: StartingHand, deck: Deck) -> list[tuple[int, int]]:
    """The kinds of card that make the hand, each pair of kinds once."""
    pairs = []
    for high_suit, low_suit in product(range(len(deck.suits)), repeat=2):
        if hand.suited not in (None, high_suit == low_suit):
            continue
        if hand.high == hand.low and high_suit < low_suit:
            continue  # The same pair comes again, the other way round.
        pairs.append((deck.card(hand.high, high_suit), deck.card(hand.low, low_suit)))
    return pairs
