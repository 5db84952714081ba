"""Random cards, sets and patterns, each built twice at once: as text, and as a function of a deal.

A deal maps each pile's name to its cards, `players` to the seats' names, and each bound variable
to its value. A seat's value is its pile.
"""

import operator
from typing import NamedTuple

import oracle

IF, OR, AND, NOT, COMPARE, SUM, PRODUCT, ATOM = range(8)
COMPARISONS = {
    **{"==": operator.eq, "=": operator.eq, "!=": operator.ne},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
LABELS = ("ranks", "pattern", "shape", "starting_hand")
POKER = ("category", "strength")


class Term(NamedTuple):
    """`binding` is the precedence of the outermost operator; `size` bounds a number of cards."""

    text: str
    of: object
    binding: int = ATOM
    size: tuple = (0, 0)

    def at(self, binding):
        return self.text if self.binding >= binding else f"({self.text})"


def constant(text, value, binding=ATOM):
    return Term(str(text), lambda deal: value, binding)


def call(name, function, *args):
    text = f"{name}({', '.join(arg.text for arg in args)})"
    return Term(text, lambda deal: function(*(arg.of(deal) for arg in args)))


def infix(a, sign, b, function, binding):
    text = f"{a.at(binding + (binding == COMPARE))} {sign} {b.at(binding + 1)}"
    return Term(text, lambda deal: function(a.of(deal), b.of(deal)), binding)


def both(a, b):
    return Term(f"{a.at(AND)} and {b.at(AND)}", lambda deal: a.of(deal) and b.of(deal), AND)


def either(a, b):
    return Term(f"{a.at(OR)} or {b.at(OR)}", lambda deal: a.of(deal) or b.of(deal), OR)


def negation(a):
    return Term(f"not {a.at(NOT)}", lambda deal: not a.of(deal), NOT)


def conditional(then, test, otherwise):
    text = f"{then.at(OR)} if {test.at(OR)} else {otherwise.text}"
    size = (min(then.size[0], otherwise.size[0]), max(then.size[1], otherwise.size[1]))
    return Term(text, lambda d: then.of(d) if test.of(d) else otherwise.of(d), IF, size)


def matching(subject, verb, pattern, test):
    """`test(value, deal)` decides `subject verb pattern`."""
    denied = verb == "is not"
    text = f"{subject.at(SUM)} {verb} {pattern}"
    return Term(text, lambda deal: bool(test(subject.of(deal), deal)) != denied, COMPARE)


class CardTerms:
    """Piles, sets of cards and patterns. `bound` lists the variables in scope by their kind."""

    def __init__(self, random, table, players):
        self.random, self.table, self.players = random, table, players
        self.bound = {"seat": [], "suit": [], "rank": []}
        self.named_seats = random.choice([0, 1, 1, 2, players])

    def pick(self, *makers):
        """Call one of the makers. A false entry, or a maker that returns None, is passed over."""
        makers = [maker for maker in makers if maker]
        self.random.shuffle(makers)
        return next(term for maker in makers if (term := maker()) is not None)

    def chance(self, probability):
        return self.random.random() < probability

    def variable(self, kind):
        if not self.bound[kind]:
            return None
        name = self.bound[kind][-1] if self.chance(0.8) else self.random.choice(self.bound[kind])
        return Term(name, operator.itemgetter(name), size=(self.table.hand,) * 2)

    def seat(self):
        if not self.players or (self.bound["seat"] and self.chance(0.75)):
            return self.variable("seat")
        seat = self.random.randrange(max(1, min(self.named_seats, self.players)))
        name = self.random.choice([f"p{seat + 1}", *["hero", "villain"][seat : seat + 1]])
        return Term(name, operator.itemgetter(f"p{seat + 1}"), size=(self.table.hand,) * 2)

    def zone(self):
        zones = self.table.zones
        if "flop" in zones and self.chance(0.5):
            return self.board()
        if not zones:
            return None
        name = self.random.choice(list(zones))
        return Term(name, operator.itemgetter(name), size=(zones[name],) * 2)

    def board(self):
        zones = self.table.zones
        size = (sum(zones.values()),) * 2
        return Term("board", lambda deal: frozenset().union(*map(deal.get, zones)), size=size)

    def pile(self):
        """A seat or a zone, whose size is known."""
        return self.pick(self.seat, self.bound["seat"] and self.seat, self.zone)

    def cards(self, depth):
        if depth <= 0 or self.chance(0.5):
            return self.pile()
        return self.pick(
            *[lambda: self.union(self.cards(depth - 1), self.pile())] * 5,
            *[lambda: self.only(self.cards(depth - 1), self.card_set(depth - 1))] * 2,
            lambda: conditional(self.pile(), self.bool(depth - 1), self.pile()),
        )

    def union(self, a, b):
        size = (max(a.size[0], b.size[0]), max(a.size[1], b.size[1]))
        return infix(a, "+", b, operator.or_, SUM)._replace(size=size)

    def only(self, cards, within):
        kept = call("only", lambda pile, test: frozenset(filter(test, pile)), cards, within)
        return kept._replace(size=(0, cards.size[1]))

    def card_set(self, depth):
        def of_rank():
            rank = self.variable("rank") or self.rank(depth - 1)
            return rank._replace(of=lambda deal: with_rank(rank.of(deal)))

        def of_suit():
            suit = self.variable("suit")
            return suit and suit._replace(of=lambda deal: _with_suit(suit.of(deal)))

        def listed():
            parts = [self.card_set(depth - 1) for _ in range(self.random.randint(1, 3))]
            text = f"[{', '.join(part.text for part in parts)}]"
            return Term(text, lambda deal: _in_any([part.of(deal) for part in parts]))

        return self.pick(
            *[lambda: constant(*self.item(self.random.choice(self.table.deck)))] * 3,
            *[of_suit, self.bound["rank"] and of_rank] * 5,
            depth > 0 and self.table.ranks and of_rank,
            depth > 0 and listed,
        )

    def item(self, card, anything=False):
        """The text and the test of some set that holds the card."""
        choices = [(card.name, lambda c: c.name == card.name)]
        choices += [
            (name, lambda c, names=names: c.name in names)
            for name, names in self.table.sets.items()
            if card.name in names
        ]
        if card.rank:
            choices += [(card.name[0], with_rank(card.rank))] * 2
            suit = self.random.choice([card.suit, f"*{card.suit[0]}"])
            choices += [(suit, _with_suit(card.suit))]
        return self.random.choice(choices + [("x", lambda c: True)] * anything)

    def items(self, size):
        """A pattern of so many items, which some cards of the deck match."""
        items = [self.item(card, True) for card in self.random.sample(self.table.deck, size)]
        texts, tests = zip(*items, strict=True)
        together = all(len(text) <= 2 and text[-1] != "s" for text in texts) and self.chance(0.6)
        text = ("" if together else " ").join(texts)
        return text, lambda cards: oracle.has(cards, tests)

    def two_card_range(self):
        top, spell = len(self.table.ranks), self.table.spell
        high, low = sorted(self.random.sample(range(1, top + 1), 2), reverse=True)
        suffix, suited = self.random.choice([("s", True), ("o", False), ("", None)])
        hand, shift = spell([high, low]) + suffix, self.random.randint(0, top - high)
        pairs = [(r, r) for r in range(low, top + 1)]
        text, hands = self.random.choice(
            [
                (hand, [(high, low)]),
                (f"{hand}-{spell([high, 1])}{suffix}", [(high, k) for k in range(1, low + 1)]),
                (
                    f"{hand}-{spell([high + shift, low + shift])}{suffix}",
                    [(high + i, low + i) for i in range(shift + 1)],
                ),
                (f"{spell([low, low])}+", pairs),
                (f"{spell([low, low])}-{spell([high, high])}", pairs[: high - low + 1]),
                *[(f"{hand}+", [(high, k) for k in range(low, high)])] * (high - low > 1),
                *[(f"{spell([high])}xs", [(high, k) for k in range(1, top + 1)])] * bool(suited),
            ]
        )
        hands = {(a, b, suited if text[0] != text[1] else None) for a, b in hands}
        return text, lambda cards: oracle.has_hand(cards, hands)

    def pattern_test(self, depth):
        whole = self.chance(0.4)
        cards = self.pile() if whole and self.chance(0.8) else self.cards(depth)
        if whole and "+" in cards.text:
            return None

        def option():
            size = cards.size[1] if whole else self.random.randint(1, min(3, cards.size[1]))
            is_range = size == 2 and self.table.ranks and not self.table.dead and self.chance(0.6)
            text, test = self.two_card_range() if is_range else self.items(size)
            return text, lambda pile: test(pile) and (not whole or len(pile) == size)

        options = [option() for _ in range(self.random.choice([1, 1, 2, 3]))]
        text = ", ".join(text for text, _ in options)
        verb = self.random.choice(["is", "is", "is not"]) if whole else "has"
        pattern = f"[{text}]" if len(options) > 1 else text
        return matching(cards, verb, pattern, lambda pile, _: any(t(pile) for _, t in options))

    def has_variable(self, depth):
        """A pattern with a bound rank or suit among its items."""
        kind, make = self.random.choice([("rank", with_rank), ("suit", _with_suit)])
        variable, cards = self.variable(kind), self.cards(depth)
        if variable is None or cards.size[1] < 2:
            return None
        text, test = self.item(self.random.choice(self.table.deck), True)

        def holds(pile, deal):
            return oracle.has(pile, [make(variable.of(deal)), test])

        return matching(cards, "has", f"{variable.text} {text}", holds)


def with_rank(rank):
    return lambda card: card.rank == rank != 0


def _with_suit(suit):
    return lambda card: card.suit == suit


def _in_any(tests):
    return lambda card: any(test(card) for test in tests)
