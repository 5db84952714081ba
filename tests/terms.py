"""Random values and tests, built on `card_terms`: as text, and as a function of a deal."""

import operator
from fractions import Fraction

import oracle
from card_terms import (
    ATOM,
    COMPARE,
    COMPARISONS,
    LABELS,
    OR,
    POKER,
    PRODUCT,
    SUM,
    CardTerms,
    Term,
    both,
    call,
    conditional,
    constant,
    either,
    infix,
    matching,
    negation,
    with_rank,
)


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
    return oracle.count(cards, with_rank(rank))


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
