"""The question language by brute force: list every deal, and count those where a thing holds.

Nothing here comes from the package. A card is a `Card`, a pile is a frozenset of them, a rank is
its place in the game's order from 1 (0 for none), and a set of cards is a test of one card.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement, permutations
from typing import NamedTuple

ORDER = (
    *("high_card", "pair", "two_pair", "trips", "straight", "flush", "full_house", "quads"),
    *("straight_flush", "five_of_a_kind"),
)
SHORT_ORDER = (*ORDER[:5], "full_house", "flush", *ORDER[7:])
SUITS = ("clubs", "diamonds", "hearts", "spades")
BY_GROUPS = {
    (): "high_card",
    (2,): "pair",
    (2, 2): "two_pair",
    (3,): "trips",
    (3, 2): "full_house",
    (4,): "quads",
    (5,): "five_of_a_kind",
}


class Impossible(Exception):
    """No deal meets the condition."""


class Undefined(Exception):
    """A division by zero, or the least or greatest of nothing."""


class Card(NamedTuple):
    name: str
    rank: int = 0
    suit: str | None = None
    copy: int = 0


class Rules(NamedTuple):
    """What ranks a poker hand. `wild` holds the names of the wild cards."""

    top: int = 13
    ace_low: bool = True
    order: tuple = ORDER
    use: tuple | None = None
    wild: frozenset = frozenset()


@dataclass
class Table:
    """A deck, and the piles dealt from it. `sets` and `dead` hold cards' names."""

    ranks: str = "23456789TJQKA"
    suits: tuple = SUITS
    copies: int = 1
    named: dict = field(default_factory=dict)
    dead: tuple = ()
    hand: int = 0
    zones: dict = field(default_factory=dict)
    sets: dict = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)

    @cached_property
    def deck(self):
        cards = [
            Card(name + suit[0], rank, suit, copy)
            for rank, name in enumerate(self.ranks, 1)
            for suit in self.suits
            for copy in range(self.copies)
        ]
        cards += [Card(name, copy=copy) for name, n in self.named.items() for copy in range(n)]
        return [card for card in cards if card.copy >= self.dead.count(card.name)]

    def sizes(self, players):
        return {f"p{i + 1}": self.hand for i in range(players)} | self.zones

    def spell(self, ranks):
        return "".join(self.ranks[rank - 1] for rank in ranks if rank) or "-"


def deals(deck, sizes):
    """Every way to deal piles of these sizes, each as a dict of piles."""
    if not sizes:
        yield {}
        return
    (name, size), *rest = sizes.items()
    for pile in map(frozenset, combinations(deck, size)):
        for deal in deals([card for card in deck if card not in pile] if rest else (), dict(rest)):
            yield {name: pile, **deal}


def P(event, space):
    """The share of the deals in which the event holds."""
    outcomes = [bool(event(deal)) for deal in space]
    return Fraction(sum(outcomes), len(outcomes))


def tally(value, space, given=None, by=None):
    """How many deals that meet the condition have each value, for each key."""
    counts = defaultdict(Counter)
    for deal in space:
        if given is None or given(deal):
            counts[by(deal) if by else None][value(deal)] += 1
    if not counts:
        raise Impossible
    return counts


def divide(a, b):
    if b == 0:
        raise Undefined
    return Fraction(a) / b


def extreme(pick, values):
    if not values:
        raise Undefined
    return pick(values)


def count(cards, within):
    return sum(map(within, cards))


def has(cards, items):
    """Whether each item can be matched by a different card."""
    if not items:
        return True
    return any(items[0](card) and has(cards - {card}, items[1:]) for card in cards)


def has_hand(cards, hands):
    """Whether two of the cards are one of the hands, each (high, low, suited or None)."""
    return any(
        (a.rank, b.rank, suited) in hands
        for a, b in permutations(cards, 2)
        for suited in (None, a.suit == b.suit)
    )


@cache
def ranks(cards):
    return tuple(sorted((card.rank for card in cards if card.rank), reverse=True))


def nth(cards, n):
    return ranks(cards)[n - 1] if n <= len(ranks(cards)) else 0


def high(cards):
    return nth(cards, 1)


def low(cards):
    return min(ranks(cards), default=0)


def distinct(cards):
    return len(set(ranks(cards)))


def pattern(cards):
    return tuple(sorted(Counter(ranks(cards)).values(), reverse=True))


@cache
def shape(cards, suits):
    return tuple(sorted((sum(c.suit == suit for c in cards) for suit in suits), reverse=True))


def starting_hand(cards):
    a, b = cards
    return ranks(cards), distinct(cards) == 2 and a.suit == b.suit


def ladder(rules):
    """The ranks in the order that runs follow."""
    return [rules.top] * rules.ace_low + list(range(1, rules.top + 1))


@cache
def runs(rules, length):
    steps = ladder(rules)
    found = [steps[i : i + length] for i in range(len(steps) - length + 1)]
    return [each for each in found if len(set(each)) == length]


def longest_run(held, rules):
    lengths = range(1, len(held) + 1)
    return max((n for n in lengths if any(held >= set(r) for r in runs(rules, n))), default=0)


@cache
def run(cards, rules):
    return longest_run(set(ranks(cards)), rules)


@cache
def straight_ranks(cards, rules):
    held = set(ranks(cards))
    completing = [r for r in range(1, rules.top + 1) if longest_run(held | {r}, rules) >= 5]
    return 0 if run(cards, rules) >= 5 else len(completing)


def open_ended(cards, rules):
    steps = ladder(rules)
    middles = (steps[i : i + 4] for i in range(1, len(steps) - 4))
    return run(cards, rules) < 5 and any(set(ranks(cards)) >= set(four) for four in middles)


@cache
def five_card_strength(held, one_suit, rules):
    """(place of the category, the ranks that break ties) for five ranks or fewer, highest first."""
    groups = sorted(((n, rank) for rank, n in Counter(held).items()), reverse=True)
    made = {BY_GROUPS[tuple(n for n, _ in groups if n > 1)]: tuple(rank for _, rank in groups)}
    if len(held) == 5 and one_suit:
        made["flush"] = held
    for straight in runs(rules, 5):
        if set(straight) == set(held):
            made["straight_flush" if one_suit else "straight"] = (straight[-1],)
    return max((rules.order.index(name), ties) for name, ties in made.items())


def five_cards(cards, rules):
    """The strength of five cards or fewer, trying every rank for each wild card."""
    plain = [card for card in cards if card.name not in rules.wild]
    one_suit = len({card.suit for card in plain}) <= 1
    held = [card.rank for card in plain]
    return max(
        five_card_strength(tuple(sorted([*held, *stand_ins], reverse=True)), one_suit, rules)
        for stand_ins in combinations_with_replacement(
            range(1, rules.top + 1), len(cards) - len(plain)
        )
    )


@cache
def strength(rules, hand, board=None):
    if board is None or rules.use is None:
        cards = hand | (board or frozenset())
        choices = combinations(cards, min(5, len(cards)))
    else:
        from_hand, from_board = rules.use
        choices = (
            a + b for a in combinations(hand, from_hand) for b in combinations(board, from_board)
        )
    return max(five_cards(five, rules) for five in choices)


def lead(made):
    return made[1][0] if made[1] else 0


def strength_words(made, table):
    name = table.rules.order[made[0]]
    if name.startswith("straight"):
        return f"{name.replace('_', ' ')} to the {table.spell(made[1])}"
    sizes = next((sizes for sizes, known in BY_GROUPS.items() if known == name), ())
    cards = [r for r, n in zip(made[1], (*sizes, 1, 1, 1, 1, 1), strict=False) for _ in range(n)]
    return f"{name.replace('_', ' ')} {table.spell(cards)}"


def label(value, kind, table):
    """How an answer writes a value. A tuple's `kind` is the kinds of its parts."""
    if isinstance(kind, tuple):
        return ", ".join(label(*part, table) for part in zip(value, kind, strict=True))
    if kind == "starting_hand":
        suffix = ("s" if value[1] else "o") if len(set(value[0])) == 2 else ""
        return table.spell(value[0]) + suffix
    return {
        "bool": lambda: str(bool(value)).lower(),
        "number": lambda: str(Fraction(value)),
        "rank": lambda: table.spell([value]),
        "ranks": lambda: table.spell(value),
        "pattern": lambda: "-".join(map(str, value)) or "-",
        "shape": lambda: "-".join(map(str, value)),
        "category": lambda: table.rules.order[value],
        "strength": lambda: strength_words(value, table),
    }[kind]()
