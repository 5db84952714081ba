"""Random expressions, each built twice at once: as text, and as a function of a deal.

A deal maps each pile's name to its cards, `players` to the seats' names, and each bound variable
to its value. A seat's value is its pile.
"""

import operator
from fractions import Fraction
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
            return rank._replace(of=lambda deal: _with_rank(rank.of(deal)))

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
            choices += [(card.name[0], _with_rank(card.rank))] * 2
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
        kind, make = self.random.choice([("rank", _with_rank), ("suit", _with_suit)])
        variable, cards = self.variable(kind), self.cards(depth)
        if variable is None or cards.size[1] < 2:
            return None
        text, test = self.item(self.random.choice(self.table.deck), True)

        def holds(pile, deal):
            return oracle.has(pile, [make(variable.of(deal)), test])

        return matching(cards, "has", f"{variable.text} {text}", holds)


def _with_rank(rank):
    return lambda card: card.rank == rank != 0


def _with_suit(suit):
    return lambda card: card.suit == suit


def _in_any(tests):
    return lambda card: any(test(card) for test in tests)


class Terms(CardTerms):
    """Values of every type. `kinds` are the types that this table's questions can have."""

    def __init__(self, random, table, players):
        super().__init__(random, table, players)
        self.ranked = bool(table.ranks)
        self.kinds = ["bool", "number"] * 2 + ["rank", *LABELS[:3], *POKER] * self.ranked
        self.kinds += ["starting_hand"] * (self.ranked and table.hand == 2)

    def value(self, kind, depth):
        if isinstance(kind, tuple):
            return call("", lambda *parts: parts, *(self.value(part, depth) for part in kind))
        if depth > 0 and self.chance(0.08):
            branches = self.value(kind, depth - 1), self.value(kind, depth - 1)
            return conditional(branches[0], self.bool(depth - 1), branches[1])
        if depth > 0 and kind != "bool" and self.chance(0.12):
            name, pick = self.random.choice([("min", min), ("max", max)])
            if self.chance(0.4):
                return call(name, pick, self.value(kind, depth - 1), self.value(kind, depth - 1))
            return self.quantifier(name, kind, depth) or self.value(kind, depth - 1)
        return self.label(kind, depth) if kind in LABELS else getattr(self, kind)(depth)

    def label(self, kind, depth):
        if kind == "shape":
            return call(kind, lambda c: oracle.shape(c, self.table.suits), self.cards(depth))
        cards = self.seat() if kind == "starting_hand" else self.cards(depth)
        return call(kind, getattr(oracle, kind), cards)

    def poker(self, name, read, depth):
        rules, args = self.table.rules, [self.cards(depth)]
        if self.players and "flop" in self.table.zones and self.chance(0.7):
            args = [self.seat(), self.board()]
        return call(name, lambda *piles: read(oracle.strength(rules, *piles)), *args)

    def strength(self, depth):
        return self.poker("strength", lambda made: made, depth)

    def category(self, depth):
        return self.poker("category", lambda made: made[0], depth)

    def rank(self, depth):
        n = self.random.randint(1, 4)
        return self.pick(
            lambda: self.variable("rank"),
            lambda: call("high", oracle.high, self.cards(depth)),
            lambda: call("high", oracle.high, self.cards(depth)),
            lambda: call("low", oracle.low, self.cards(depth)),
            lambda: call("nth", oracle.nth, self.cards(depth), constant(n, n)),
            lambda: self.poker("lead", oracle.lead, depth),
        )

    def number(self, depth):
        def part():
            return self.value("number", depth - 1) if self.chance(0.7) else self.literal("number")

        def of_cards(name):
            return call(name, lambda c: getattr(oracle, name)(c, rules), self.cards(depth))

        rules = self.table.rules
        plain = [lambda: call("count", oracle.count, self.cards(depth), self.card_set(depth))] * 4
        plain += [lambda: self.points(depth), lambda: call("count", len, self.cards(depth))]
        ranked = [
            lambda: call("distinct", oracle.distinct, self.cards(depth)),
            lambda: of_cards("run"),
            lambda: of_cards("straight_ranks"),
            lambda: self.word("longest", depth),
            lambda: infix(self.rank(depth - 1), "-", self.rank(depth - 1), operator.sub, SUM),
            lambda: self.showdown("share", "splitters"),
        ]
        compound = [
            lambda: infix(part(), "+", part(), operator.add, SUM),
            lambda: infix(part(), "-", part(), operator.sub, SUM),
            lambda: infix(part(), "*", part(), operator.mul, PRODUCT),
            lambda: infix(part(), "/", part(), oracle.divide, PRODUCT),
            lambda: call("abs", abs, infix(part(), "-", part(), operator.sub, SUM)),
            lambda: self.quantifier("sum", "number", depth),
            *[lambda: self.quantifier("count", "bool", depth)] * 3,
        ]
        return self.pick(*plain, *ranked * self.ranked, *compound * (depth > 0))

    def points(self, depth):
        cards = self.cards(depth)
        items = dict(self.item(self.random.choice(self.table.deck)) for _ in range(3))
        scores = [(text, test, self.random.randint(-1, 5)) for text, test in items.items()]
        text = f"points({cards.text}, {', '.join(f'{name}={n}' for name, _, n in scores)})"
        return Term(text, lambda d: sum(n * oracle.count(cards.of(d), t) for _, t, n in scores))

    def literal(self, kind):
        if kind == "number":
            text = self.random.choice(["0", "1", "1", "1", "2", "2", "3", "0.5", "-1"])
            return constant(text, Fraction(text), PRODUCT if text == "-1" else ATOM)
        if kind == "rank":
            rank = self.random.randint(1, len(self.table.ranks))
            return constant(self.table.spell([rank]), rank)
        place = self.random.choice([0, 1, 1, 2, 3, 4, 5, 5, 6, 7, 8])
        return constant(self.table.rules.order[place], place)

    def bool(self, depth):
        rules = self.table.rules
        plain = [lambda: self.comparison(depth)] * 4 + [lambda: self.pattern_test(depth)] * 3
        plain += [lambda: self.one_of(depth), lambda: self.has_variable(depth), self.same]
        ranked = [
            lambda: self.word(self.random.choice(list(WORDS)[1:]), depth),
            lambda: call("open_ended", lambda c: oracle.open_ended(c, rules), self.cards(depth)),
            lambda: self.showdown("best", "wins", "ties"),
            self.label_test,
        ]
        compound = [
            lambda: both(self.bool(depth - 1), self.bool(depth - 1)),
            lambda: either(self.bool(depth - 1), self.bool(depth - 1)),
            lambda: negation(self.bool(depth - 1)),
            *[lambda: self.quantifier(self.random.choice(["any", "all"]), "bool", depth)] * 3,
        ]
        return self.pick(*plain, *ranked * self.ranked, *compound * (depth > 0))

    def comparison(self, depth):
        kind = self.random.choice(self.kinds + ["number"] * 3)
        if kind == "bool":
            kind = ("number", self.random.choice(self.kinds[1::2]))
        a = self.value(kind, depth - 1)
        fixed = kind in ("number", "rank", "category") and self.chance(0.6)
        b = self.literal(kind) if fixed else self.value(kind, depth - 1)
        sign, other = self.random.choices(list(COMPARISONS), k=2)
        first = infix(a, sign, b, COMPARISONS[sign], COMPARE)
        if self.chance(0.9):
            return first
        c = self.value(kind, depth - 1)
        second = infix(b, other, c, COMPARISONS[other], COMPARE)
        return Term(f"{first.text} {other} {c.at(SUM)}", both(first, second).of, COMPARE)

    def same(self):
        """Seats and suits are equal or not."""
        if self.bound["seat"]:
            a, b = self.variable("seat"), self.seat()
        elif self.bound["suit"]:
            a, b = self.variable("suit"), constant(*[self.random.choice(self.table.suits)] * 2)
        else:
            return None
        sign = self.random.choice(["==", "!="])
        return infix(a, sign, b, COMPARISONS[sign], COMPARE)

    def one_of(self, depth):
        kind = self.random.choice(["number", *["rank", "category"] * self.ranked])
        a, b, c = (self.literal(kind) for _ in range(3))
        x, y, z = a.of(None), b.of(None), c.of(None)
        pattern, test = self.random.choice(
            [
                (a.text, lambda v, _: v == x),
                (f"{a.text}+", lambda v, _: v >= x),
                (f"{a.text}-{b.text}", lambda v, _: min(x, y) <= v <= max(x, y)),
                (f"[{a.text}, {b.text}, {c.text}+]", lambda v, _: v in (x, y) or v >= z),
            ]
        )
        verb = self.random.choice(["is", "is", "is not"])
        return matching(self.value(kind, depth - 1), verb, pattern, test)

    def label_test(self):
        """`shape(flop) is 2-1-0-0` and the like, with labels that some cards have."""
        kind = self.random.choice([kind for kind in LABELS if kind in self.kinds])
        pile = self.seat() if kind == "starting_hand" else self.pile()
        ranked = [card for card in self.table.deck if card.rank]
        extra = [self.table.suits] * (kind == "shape")
        subject = call(kind, lambda cards: getattr(oracle, kind)(cards, *extra), pile)
        samples = (frozenset(self.random.sample(ranked, pile.size[0])) for _ in range(2))
        wanted = [getattr(oracle, kind)(cards, *extra) for cards in samples]
        listed = ", ".join(oracle.label(value, kind, self.table) for value in wanted)
        return matching(subject, "is", f"[{listed}]", lambda value, _: value in wanted)

    def word(self, name, depth):
        function = WORDS[name]
        if name in ("set", "top_pair", "overpair"):
            return call(name, function, self.seat(), self.zone()) if self.has_board else None
        return call(name, lambda cards: function(cards, self.table), self.cards(depth))

    @property
    def has_board(self):
        return self.players and "flop" in self.table.zones

    def showdown(self, *names):
        if not self.players:
            return None
        name, seat, rules = self.random.choice(names), self.seat(), self.table.rules
        board = self.board().of if self.has_board else lambda deal: None

        def outcome(deal):
            shared = board(deal)
            own = oracle.strength(rules, seat.of(deal), shared)
            made = [oracle.strength(rules, deal[p], shared) for p in deal["players"]]
            return SHOWDOWN[name](own == max(made), made.count(own))

        return Term(f"{name}({seat.text})", outcome)

    def group(self):
        """What a quantifier runs over: the kind of its members, its text, and their values."""
        table, seats = self.table, [self.seat() for _ in range(2)] if self.players else []
        suits, ranks = table.suits[-2:], range(1, len(table.ranks) + 1)
        groups = [
            *[("seat", "players", lambda deal: [deal[p] for p in deal["players"]])] * 3,
            *[("seat", "opponents", lambda deal: [deal[p] for p in deal["players"][1:]])] * 2,
            ("seat", f"[{', '.join(s.text for s in seats)}]", lambda d: [s.of(d) for s in seats]),
        ] * bool(seats)
        groups += [
            *[("suit", "suits", lambda deal: table.suits)] * 2,
            ("suit", f"[{', '.join(suits)}]", lambda deal: suits),
            ("rank", "ranks", lambda deal: ranks),
        ] * self.ranked
        return self.random.choice(groups) if groups else None

    def quantifier(self, name, kind, depth, group=None):
        group = group or self.group()
        if group is None or sum(map(len, self.bound.values())) >= 2:
            return None
        member, over, members = group
        variable = {"seat": "pw", "suit": "su", "rank": "rv"}[member][len(self.bound[member])]
        self.bound[member].append(variable)
        body = self.value(kind, depth - 1)
        test = self.bool(depth - 2) if self.chance(0.25) else None
        self.bound[member].pop()

        def fold(deal):
            scopes = [{**deal, variable: each} for each in members(deal)]
            return FOLDS[name]([body.of(scope) for scope in scopes if not test or test.of(scope)])

        guard = f" if {test.at(OR)}" if test else ""
        return Term(f"{name}({body.text} for {variable} in {over}{guard})", fold)


def _longest(cards, table):
    return oracle.shape(cards, table.suits)[0]


def _paired(cards):
    return oracle.distinct(cards) < len(cards)


def _matches(cards, rank):
    return oracle.count(cards, _with_rank(rank))


FOLDS = {
    **{"any": any, "all": all, "count": sum, "sum": sum},
    "min": lambda values: oracle.extreme(min, values),
    "max": lambda values: oracle.extreme(max, values),
}
SHOWDOWN = {
    "best": lambda best, splitters: best,
    "splitters": lambda best, splitters: splitters,
    "wins": lambda best, splitters: best and splitters == 1,
    "ties": lambda best, splitters: best and splitters > 1,
    "share": lambda best, splitters: Fraction(best, splitters),
}
WORDS = {
    "longest": _longest,
    "paired": lambda c, table: _paired(c),
    "suited": lambda c, table: _longest(c, table) == len(c),
    "rainbow": lambda c, table: _longest(c, table) == 1,
    "two_tone": lambda c, table: len({card.suit for card in c if card.suit}) == 2,
    "flush_draw": lambda c, table: _longest(c, table) == 4,
    "gutshot": lambda c, table: oracle.straight_ranks(c, table.rules) == 1,
    "set": lambda h, b: _paired(h) and _matches(b, oracle.high(h)) == 1,
    "overpair": lambda h, b: _paired(h) and oracle.high(h) > oracle.high(b),
    "top_pair": lambda h, b: (
        oracle.distinct(h | b) == len(h | b) - 1 and _matches(h, oracle.high(b)) == 1
    ),
}
