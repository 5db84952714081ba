"""The words that the language itself owns, with what `cardodds words` says of them."""

from typing import NamedTuple

KEYWORDS = frozenset(
    {"and", "or", "not", "if", "else", "for", "in", "given", "by", "is", "has", "true", "false"}
)
GROUPS = ("players", "opponents", "suits", "ranks")


class BuiltIn(NamedTuple):
    usage: str
    about: str


_EACH = "for p in players"
_RESERVED = {
    "count(cards, set)": "how many cards, or how many in the set; with for, how many pass",
    "points(cards, A=4, K=3)": "the sum of points by rank or set; other cards score 0",
    "only(cards, set)": "the cards that are in the set",
    "high(cards)": "the highest rank; - with no card",
    "low(cards)": "the lowest rank; - with no card",
    "nth(cards, n)": "the n-th highest rank, duplicates counted; - with too few cards",
    "distinct(cards)": "the number of different ranks",
    "ranks(cards)": "the ranks, highest first: AK, Q93, 88",
    "starting_hand(cards)": "one of the 169 two-card hands: AKs, AKo, 88",
    "pattern(cards)": "the sizes of the rank groups, largest first: 2-2-1",
    "shape(cards)": "the lengths of all suits, longest first: 4-4-3-2",
    "run(cards)": "the most consecutive ranks; in poker the ace is also low",
    "straight_ranks(cards)": "how many ranks would complete a straight; 0 if there is one",
    "open_ended(cards)": "no straight, and four consecutive ranks that either end completes",
    "strength(cards)": "the best hand by the game's ranking, as a value that compares",
    "category(cards)": "the kind of the best poker hand, from high_card to straight_flush",
    "lead(cards)": "the rank that leads the best poker hand",
    "min(a, b)": "the least of several values; with for, of a group",
    "max(a, b)": "the greatest of several values; with for, of a group",
    "abs(a)": "a number without its sign",
    f"any(test {_EACH})": "whether the test holds for at least one",
    f"all(test {_EACH})": "whether the test holds for every one",
    f"sum(number {_EACH})": "the total over a group",
    "mean(number)": "the long-run average, as a whole question",
    "previous(value)": "in an audit, the value in the deal before",
}
# A game file may already have a word of one of these names, so they give way to it.
_YIELDING = {
    "nuts(hand, board)": "no hand from the other cards beats this one on this board",
    "beaten_by(hand, board)": "how many hands from the other cards beat this one on this board",
    "dealt(zone)": "in a play, the zone as it was first dealt",
    "subsets(cards, 15, A=1, K=10)": "how many sets of the cards that score add up to that total",
    "low_strength(cards)": "the best hand for the low half of a split pot; the greater wins",
    "qualifies(cards)": "whether the cards make a low that is good enough to win",
}

BUILT_INS = {
    usage.partition("(")[0]: BuiltIn(usage, about)
    for usage, about in (_RESERVED | _YIELDING).items()
}


def is_reserved(name: str) -> bool:
    """Whether no word may take this name."""
    return name in BUILT_INS and BUILT_INS[name].usage in _RESERVED
