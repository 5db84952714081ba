"""Seeded random plays on small decks, each with its answer by brute force.

`general` mixes every statement. Each other family has the shape that one shortcut looks for.
"""

from dataclasses import dataclass
from random import Random

from oracle import SUITS, Table
from play_oracle import Asked, Walk

from cardodds.games import GameText, configure

FAMILIES = ("general", "returning", "dealer", "discards", "last_draw", "ending")


@dataclass
class PlayCase:
    table: Table
    players: int
    joins: dict
    play: str
    asked: Asked

    @property
    def game_text(self):
        table = self.table
        if table.ranks:
            lines = ["[deck]", f'ranks = "{" ".join(table.ranks)}"']
            lines += [f'suits = "{" ".join(table.suits)}"', f"copies = {table.copies}"]
            lines += [f"jokers = {table.named.get('joker', 0)}"]
        else:
            lines = ["[deck.cards]", *(f"{name} = {n}" for name, n in table.named.items())]
        if self.players:
            lines += ["[seats]", f"cards = {table.hand}", "min = 1", f"default = {self.players}"]
        zones = table.zones | self.joins
        return "\n".join([*lines, "[zones]", *(f"{name} = {zones[name]}" for name in zones)])

    @property
    def game(self):
        return configure(GameText(self.game_text))

    def expected(self, most_worlds=20_000):
        walk = Walk(self.play, self.asked, self.table, self.players, self.joins, most_worlds)
        return walk.answer()

    def __str__(self):
        return f"{self.game_text}\n\n{self.play}\n\n{self.asked}"


def random_play(seed, family=None):
    family = family or FAMILIES[seed % len(FAMILIES)]
    random = Random(seed)
    writer = Writer(random)
    # These families deal so many cards that the oracle needs the smallest decks.
    while family in ("dealer", "ending") and len(writer.table.deck) > 6:
        writer = Writer(random)
    return writer.case(family)


def under(head, lines):
    return [f"{head}:", *(f"    {line}" for line in lines)]


class Writer:
    """`zones`, `numbers` and `rank_names` are what the next expression may read."""

    def __init__(self, random):
        self.random = random
        self.pick = lambda *options: random.choice(options)
        self.table = self.deck()
        self.sets = [*self.table.ranks, *self.table.suits, *self.table.named]
        # A play that reads few sets leaves the other cards interchangeable.
        self.sets = random.sample(self.sets, self.pick(1, 2, 3))
        self.reads_ranks = bool(self.table.ranks) and self.chance(0.6)
        self.reads_suits = bool(self.table.ranks) and self.chance(0.4)
        self.players = 0
        self.joins = {}
        self.zones = ["hand"]
        self.numbers = []
        self.rank_names = []
        self.choosing = False

    def chance(self, share):
        return self.random.random() < share

    def deck(self):
        if self.chance(0.25):
            sizes = self.pick((2, 2, 2), (3, 1, 2), (1, 2, 4), (2, 3, 1), (1, 1, 3))
            return Table("", (), named=dict(zip(["land", "bolt", "elf"], sizes, strict=True)))
        ranks, suits, copies = self.pick(
            *[("QKA", 2, 1)] * 3, ("JQKA", 2, 1), ("KA", 3, 1), ("KA", 4, 1), ("KA", 2, 2),
            ("QKA", 1, 2), ("TJQKA", 1, 1),
        )  # fmt: skip
        jokers = {"joker": 1} if self.chance(0.12) else {}
        return Table(ranks, SUITS[:suits], copies, jokers)

    def cards(self):
        zone = self.pick(*self.zones)
        if self.chance(0.2):
            other = self.pick(*self.zones)
            # Only zones of the same moment are joined.
            return zone if "dealt" in zone + other else f"{zone} + {other}"
        return f"only({zone}, {self.pick(*self.sets)})" if self.chance(0.1) else zone

    def rank(self):
        return self.pick(f"high({self.cards()})", f"low({self.cards()})", *self.rank_names)

    def score(self, cards):
        worths = ", ".join(f"{name}={self.pick(1, 2, 3)}" for name in self.sets)
        options = [f"count({cards}, {self.pick(*self.sets)})", f"points({cards}, {worths})"]
        if self.reads_ranks:
            options += [f"distinct({cards})", f"count({cards}, high({cards}))"]
        if self.reads_suits:
            options += [f"longest({cards})"] * 2
        return self.pick(*options)

    def number(self, depth=1):
        if depth == 0 or self.chance(0.4):
            if self.chance(0.15):
                return f"count({self.pick('stock', self.cards())})"
            return self.pick(*[self.score(self.cards())] * 3, *self.numbers)
        a, b = self.number(depth - 1), self.number(depth - 1)
        return self.pick(
            f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"({a} % 2)", f"({a} // 2)",
            f"({a} / 3)", f"max({a}, {b})", f"abs({a} - 2)", f"({a} if {self.test()} else {b})",
        )  # fmt: skip

    def test(self):
        sign = self.pick("<", ">", "==", "!=", ">=")
        if self.reads_ranks and self.chance(0.3):
            return f"{self.rank()} {sign} {self.pick(self.rank(), 'K')}"
        if self.chance(0.15):
            return f"({self.pick(*self.zones)} has {self.pick(*self.sets)} {self.pick(*self.sets)})"
        return f"{self.number(0)} {sign} {self.pick(1, 1, 2, self.number(0))}"

    def goal(self, value=None):
        value = value or self.pick(self.number(), self.number(2), self.test())
        return f"{self.pick('maximise', 'maximise', 'minimise')} {value}"

    def block(self, depth, in_loop=False):
        lines = [s for _ in range(self.pick(1, 1, 2)) for s in self.statement(depth, in_loop)]
        if self.chance(0.15):
            lines += under(f"if {self.test()}", ["break" if in_loop else "stop"])
        return lines

    def statement(self, depth, in_loop):
        if depth == 0 or self.chance(0.4):
            return [self.simple()]

        def body(looping=in_loop):
            return self.block(depth - 1, looping)

        kind = self.pick("if", "repeat", "while", "choose" if self.choosing else "if")
        if kind == "repeat":
            return under(f"repeat {self.pick(2, 'min(2, count(hand))')}", body(True))
        if kind == "while":
            turns = f"turn{depth}"
            head = f"while {turns} < 2 and {self.test()}"
            return [f"let {turns} = 0", *under(head, [f"let {turns} = {turns} + 1", *body(True)])]
        if kind == "choose":
            options = [under(f"one if {self.test()}", body()), under("two", body())]
            options += [under("three", ["break" if in_loop else "stop"])] * self.pick(0, 1)
            self.random.shuffle(options)
            return under("choose", [line for option in options for line in option])
        lines = under(f"if {self.test()}", body())
        if self.chance(0.3):
            lines += under(f"elif {self.test()}", body())
        return lines + (under("else", body()) if self.chance(0.5) else [])

    def simple(self):
        piles = [zone for zone in self.zones if not zone.startswith("dealt")]
        source, zone = self.random.sample(piles, 2)
        some = f"only({source}, {self.pick(*self.sets)})"
        source = self.pick(source, source, source, some, f"{source} + {self.pick(*piles)}")
        options = [
            f"draw min(1, count(stock)) to {zone}",
            f"draw {self.pick(1, 1, 2)} to {self.pick(zone, *self.table.zones)}",
            f"move {source} to {zone}",
            f"move min(1, count({source})) of {source} to {zone}",
            f"let bet = {self.number()}",
            f"shuffle {source}",
        ]
        if self.rank_names:
            options.append(f"let top = {self.rank()}")
        if not self.choosing or len(self.table.zones) == 1:
            fetched = f"only(stock, {self.pick(*self.sets)})"
            options.append(f"move min(1, count({fetched})) of {fetched} to {zone}")
        if self.choosing:
            options.append(f"choose up to {self.pick(1, 2)} of {source} to {zone}")
            options.append(f"choose min(1, count({source})) of {source} to {zone}")
        return self.pick(*options)

    def general(self):
        self.table.zones = {"hand": self.pick(1, 2, 2)}
        hidden = self.pick([], [], ["hole"], ["hole", "both"], ["p1", "p2"])
        if "p1" in hidden:
            self.table.hand, self.players = 1, 2
            self.table.zones["hand"] = 1
        elif hidden:
            self.table.zones["hole"] = 1
            self.joins = {"both": ["hand", "hole"]} if "both" in hidden else {}
        self.zones += ["pile", *["dealt(hand)"] * self.pick(0, 0, 1)]
        lines = ["draw 0 to pile", f"let bet = {self.pick(0, 1, '1/2')}"]
        self.numbers = ["bet"]
        if self.reads_ranks and self.chance(0.4):
            lines.append("let top = high(hand)")
            self.rank_names = ["top"]
        self.choosing = chooses = self.chance(0.7)
        if chooses:
            lines += self.block(2)
        self.choosing = False
        self.zones += hidden
        lines += self.block(1 if chooses else 2)
        return ["see hand", self.goal(), *lines] if chooses else lines

    def returning(self):
        size = self.pick(1, 2, 2)
        self.table.zones = {"hand": size}
        again = ["shuffle hand", f"draw {size} to hand"]
        if self.chance(0.3):
            again = ["move 1 of hand to pile", "draw 1 to hand", "shuffle pile"]
        wanted = f"count(hand, {self.pick(*self.sets)}) == 0"
        self.numbers = ["bet"]
        step = self.pick("min(bet + 1, 2)", "1 - bet", self.score("hand"))
        body = [f"let bet = {step}", *again]
        if self.chance(0.3):
            body += under(f"while count(hand, {self.pick(*self.sets)}) == {size}", again)
        if self.chance(0.6):
            options = [under("again", body), under(f"keep if {self.test()}", ["break"])]
            options += [under("fresh", again)] * self.pick(0, 1)
            self.random.shuffle(options)
            body = under("choose", [line for option in options for line in option])
        lines = ["let bet = 0", *under(f"while {wanted}", body), "draw 1 to prizes"]
        self.zones += ["prizes", *["dealt(hand)"] * self.pick(0, 0, 1)]
        return ["see hand", self.goal(), *lines]

    def dealer(self):
        self.table.zones = {"hand": 1, "up": 1} | self.pick({}, {}, {"hole": 1})
        self.joins = {"dealer": list(self.table.zones)[1:]}
        mine, theirs = self.score("hand"), self.score("dealer")
        options = ["stand: break", "hit: draw 1 to hand"]
        options += under("double", ["let bet = 2", "draw 1 to hand", "break"])
        turn = self.pick(under("choose", options), [f"if {mine} < 2: draw 1 to hand"])
        lines = ["let bet = 1", *under(f"repeat {self.pick(1, 1, 2)}", turn)]
        if self.chance(0.4):
            lines += [f"let net = -bet\nif {mine} > 3: stop"]
        limit = self.pick(2, 3, 4, mine, "bet + 1")
        room = self.pick("count(stock) > 0", "count(stock) > 0", "count(dealer) < 3")
        lines += [f"while {theirs} < {limit} and {room}: draw 1 to dealer"]
        lines += [f"let net = bet if {mine} > {theirs} % 4 else -bet"]
        self.zones = self.pick(["hand"], ["up"], ["dealer"], ["hand", "up", "dealer"])
        self.numbers = ["net"] * 6
        return ["see hand, up", "maximise net", *lines]

    def discards(self):
        size = self.pick(2, 2, 3)
        self.table.zones = {"hand": size} | self.pick({}, {}, {}, {"hole": 1})
        goal = self.goal(self.pick(self.score("hand"), self.test(), None))
        number = self.pick(f"up to {size}", f"up to {size}", "up to 1", "up to 2", "1")
        lines = [f"choose {number} of hand to discards", "draw count(discards) to hand"]
        self.zones += self.pick([], [], ["discards"], ["dealt(hand)"], list(self.table.zones))
        return ["see hand", goal, *lines]

    def last_draw(self):
        self.table.zones = {"hand": self.pick(2, 3)} | self.pick({}, {}, {"hole": 1})
        number = self.pick("1", "2", "up to 1", "up to 2")
        zone = self.pick("hand", "kept")
        drawn = self.pick("1", "2", f"3 - count({zone})")
        lines = [f"choose {number} of hand to kept", f"draw {drawn} to {zone}"]
        self.zones = [zone]
        goal = self.goal()
        self.zones += self.pick([], [], ["hand", "kept"], ["dealt(hand)"], list(self.table.zones))
        return ["see hand", goal, *lines]

    def ending(self):
        self.table.zones = {"hand": 2, "board": self.pick(1, 2)}
        self.zones += ["pile"]
        self.numbers = ["bet"]
        options = ["stay: let bet = 1", "raise: let bet = 2"]
        options += under("swap", ["move 1 of hand to pile", "draw 1 to hand"])
        choice = self.pick(under("choose", options), ["choose up to 1 of hand to pile"])
        self.zones += ["board", "board"]
        if self.chance(0.3):
            self.table.zones["board"], self.table.hand, self.players = 1, 1, self.pick(1, 2)
            self.zones += [f"p{self.players}"]
        goal = self.goal(self.pick(None, f"bet * ({self.score('hand + board')} - 2)"))
        return ["see hand", goal, "draw 0 to pile", "let bet = 1", *choice]

    def case(self, family):
        lines = getattr(self, family)()
        goals = [line[9:] for line in lines if line.startswith(("maximise", "minimise"))]
        value = self.pick(self.number(), self.test(), *goals)
        asked = Asked(
            f"1 * ({value})" if (mean := self.chance(0.3)) else value,
            mean,
            given=self.test() if self.chance(0.25) else "",
            by=self.number(0) if self.chance(0.25) else "",
        )
        return PlayCase(self.table, self.players, self.joins, "\n".join(lines), asked)
