"""Seeded random questions about small games, each with its answer by brute force.

    case = random_case(7)
    cardodds.ask(case.text, players=case.players, **case.options)
    case.expected()  # rows, or raises oracle.Impossible or oracle.Undefined

A few cases have no answer, by design: their condition is impossible, or they divide by zero.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from random import Random

import oracle
from card_terms import COMPARE, COMPARISONS, Term, both, infix
from oracle import Rules, Table
from terms import Terms

from cardodds.games import GameText

STYLES = ("general", "seats", "showdown", "named")
"""Anything; quantifiers over many seats; hands large enough for flushes; cards with names alone."""


@dataclass
class Case:
    """`options` are keywords of `ask` and of `configure`; `players` is None with no seats.

    The question can be asked at any table size from `fewest` to `players`.
    """

    table: Table
    players: int | None
    options: dict
    value: Term
    kind: object
    mean: bool = False
    given: Term | None = None
    by: Term | None = None
    by_kind: object = None
    fewest: int = 0

    @property
    def text(self):
        value = f"mean({self.value.text})" if self.mean else self.value.text
        clauses = [f"{k} {v.text}" for k, v in (("given", self.given), ("by", self.by)) if v]
        return " ".join([value, *clauses[:: -1 if len(value) % 3 == 0 else 1]])

    def __str__(self):
        return f"ask({self.text!r}, players={self.players}, **{self.options})"

    def expected(self, players=None):
        """The answer's rows in order, each (key, value, fraction)."""
        players = players or self.players or 0
        seats = {"players": [f"p{i + 1}" for i in range(players)]}
        space = (d | seats for d in oracle.deals(self.table.deck, self.table.sizes(players)))
        counts = oracle.tally(
            self.value.of, space, self.given and self.given.of, self.by and self.by.of
        )
        return [
            (self.by and oracle.label(key, self.by_kind, self.table), *row)
            for key in sorted(counts)
            for row in self._rows(counts[key])
        ]

    def _rows(self, counts):
        total = counts.total()
        if self.mean:
            return [("mean", Fraction(sum(value * n for value, n in counts.items()), total))]
        return [
            (oracle.label(value, self.kind, self.table), Fraction(counts[value], total))
            for value in ([True] if self.kind == "bool" else sorted(counts))
        ]


def random_case(seed, style=None, most_deals=2_000):
    """A question about a game that has no more than `most_deals` deals."""
    random = Random(seed)
    style = style or random.choices(STYLES, [5, 3, 2, 1])[0]
    table, players = random_table(random, style, most_deals)
    return case_at(table, players, style, random)


def case_at(table, players, style, random):
    """A question of this style about a table of so many players."""
    terms = Terms(random, table, players and random.randint(1, players))
    kind = random.choice(terms.kinds + ["bool"] * 3)
    if terms.chance(0.1):
        kind = (kind, random.choice(terms.kinds))
    if style == "seats":
        kind, value = _about_seats(terms)
    elif style == "showdown":
        kind, value = _about_showdown(terms)
    else:
        value = terms.value(kind, random.randint(1, 3))
    case = Case(table, players or None, game_options(table, players, random), value, kind)
    case.fewest = terms.players
    case.mean = kind == "number" and terms.chance(0.3)
    if terms.chance(0.5):
        case.given = _condition(terms)
    if terms.chance(0.25):
        case.by_kind = random.choice(terms.kinds)
        case.by = terms.value(case.by_kind, random.randint(0, 1))
    return case


def _condition(terms):
    test = terms.pick(lambda: terms.pattern_test(0), lambda: terms.bool(terms.random.randint(0, 2)))
    return both(test, _condition(terms)) if terms.chance(0.25) else test


def _about_seats(terms):
    def fold(name, kind):
        first = terms.random.randint(0, 1)
        over = ("players", "opponents")[first]
        group = ("seat", over, lambda deal: [deal[p] for p in deal["players"][first:]])
        return terms.quantifier(name, kind, terms.random.randint(1, 2), group)

    def at_least():
        sign = terms.random.choice(list(COMPARISONS))
        bound = terms.pick(lambda: terms.literal("number"), lambda: terms.number(0))
        return infix(fold("count", "bool"), sign, bound, COMPARISONS[sign], COMPARE)

    kind = terms.random.choice(terms.kinds[1::2])
    return terms.pick(
        lambda: ("bool", fold(terms.random.choice(["any", "all"]), "bool")),
        lambda: ("bool", at_least()),
        lambda: ("bool", both(fold("any", "bool"), at_least())),
        lambda: ("number", fold("count", "bool")),
        lambda: ("number", fold("sum", "number")),
        lambda: (kind, fold(terms.random.choice(["min", "max"]), kind)),
    )


def _about_showdown(terms):
    kind = terms.random.choice(["category", "strength"])
    return terms.pick(
        lambda: ("number", terms.showdown("share", "share", "splitters")),
        lambda: ("bool", terms.showdown("best", "wins", "ties")),
        lambda: (kind, terms.value(kind, 1)),
        lambda: (kind, terms.quantifier("max", kind, 1)),
    )


def random_table(random, style, most_deals):
    """A table, and how many sit at it."""
    while True:
        table = _named_table(random) if style == "named" else _ranked_table(random, style)
        players = random.randint(*{"seats": (2, 5), "showdown": (1, 4)}.get(style, (1, 3)))
        players *= bool(table.hand)
        left, ways = len(table.deck), 1
        for size in table.sizes(players).values():
            ways, left = ways * comb(max(left, 0), size), left - size
        if most_deals // 30 < ways <= most_deals:
            return table, players


def _named_table(random):
    named = {name: random.randint(1, 5) for name in ["land", "bolt", "elf", "other"]}
    zones = {"hand": random.randint(1, 4), "draws": random.randint(1, 2)}
    table = Table("", (), named=named, zones=zones, sets={"spell": {"bolt", "elf"}})
    return replace(table, hand=random.choice([0, 0, 1, 2]))


def _ranked_table(random, style):
    showdown = style == "showdown"
    ranks = random.choice(["23456A", "789TJQKA", "9JQKTA", "TJQKA", "JQKA", "27K", "KA"])
    suits = random.sample(oracle.SUITS, random.choice([2, 2, 3, 4]))
    table = Table(ranks, tuple(sorted(suits)), random.choice([1, 1, 1, 2]))
    table.hand = random.choice([1, 2, 2, 2, 3] + [5] * showdown + [0] * (style == "general"))
    sizes = random.choice([(3, 1), (3, 1, 1), (3,), (4,), (5,)] if showdown else _BOARDS)
    sizes = () if table.hand == 5 else sizes or (() if table.hand else (3, 2))
    table.zones = dict(zip(["flop", "turn", "river"], sizes, strict=False))
    names = sorted({card.name for card in replace(table).deck})
    table.sets = {"trump": set(random.sample(names, random.randint(1, len(names) // 2)))}
    table.dead = tuple(random.sample(names, random.choice([0, 0, 0, 1, 2])))
    table.named = random.choice([{}] * 8 + [{"joker": 1}, {"joker": 2}])
    wild = random.choice([[]] * 10 + [names[:1], [n for n in names if n[0] == ranks[0]]])
    use = (2, 3) if table.hand >= 2 and sum(sizes) >= 3 and random.random() < 0.3 else None
    order = random.choice([oracle.ORDER, oracle.ORDER, oracle.SHORT_ORDER])
    wild = frozenset([*wild, *table.named])
    table.rules = Rules(len(ranks), random.random() < 0.7, order, use, wild)
    return table


_BOARDS = [(), (), (1,), (2,), (3,), (1, 1), (2, 1), (3, 1), (2, 1, 1)]


def game_options(table, players, random):
    """The table as a game file and options; jokers and wild cards go in either."""
    options = {"dead": " ".join(table.dead)} if table.dead else {}
    needs_jokers = sum(table.sizes(players).values()) > len(table.deck) - table.named.get(
        "joker", 0
    )
    in_file = random.random() < 0.5 or needs_jokers
    lines = _ranked_lines(table, in_file) if table.ranks else _named_lines(table)
    if table.ranks and not in_file:
        wild = " ".join(sorted(table.rules.wild - {"joker"}))
        options |= {"jokers": table.named.get("joker", 0), "wild": wild or None}
    if table.hand:
        lines += ["[seats]", f"cards = {table.hand}", "min = 1", "default = 1"]
    lines += ["[sets]", *(f'{k} = "{" ".join(sorted(v))}"' for k, v in table.sets.items())]
    return {"game": GameText("\n".join(lines)), **options}


def _named_lines(table):
    return [
        "[deck.cards]",
        *(f"{name} = {copies}" for name, copies in table.named.items()),
        "[zones]",
        *(f"{name} = {size}" for name, size in table.zones.items()),
    ]


def _ranked_lines(table, with_wild):
    rules, wild = table.rules, " ".join(sorted(table.rules.wild))
    lines = [
        f'extends = "{"holdem" if table.hand and table.zones else "poker"}"',
        "[deck]",
        f'ranks = "{" ".join(table.ranks)}"',
        f'suits = "{" ".join(table.suits)}"',
        f"copies = {table.copies}",
        f"jokers = {table.named.get('joker', 0) * with_wild}",
        "[poker]",
        f"ace_low = {str(rules.ace_low).lower()}",
        f'order = "{" ".join(rules.order)}"',
        f"use = {list(rules.use or ())}",
        *[f'wild = "{wild}"'] * bool(wild and with_wild),
    ]
    if table.zones:
        sizes = (f"{name} = {table.zones.get(name, 0)}" for name in ("flop", "turn", "river"))
        lines += ["[zones]", *sizes, 'board = ["flop", "turn", "river"]']
    return lines
