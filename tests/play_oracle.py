"""Plays by brute force: deal every actual card, and try every option.

Nothing here comes from the package. A `World` says where each card is. A `Node` is a line of the
play with every world that fits what the chooser has seen so far, so one option serves them all.
Expressions are the part of the question language that Python can read too.
"""

import ast
import re
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

import oracle


class Faulty(Exception):
    """The play can run out of cards or of options, or go on for ever."""


class TooLong(Exception):
    """There are more worlds than a test should walk."""


class Pile(frozenset):
    def __add__(self, other):
        return Pile(self | other)


class World(NamedTuple):
    """`places` has the name of each card's pile, now and in `first` as it was dealt."""

    places: tuple
    first: tuple
    variables: frozenset = frozenset()

    def letting(self, name, value):
        return self._replace(variables=frozenset((dict(self.variables) | {name: value}).items()))


class Node(NamedTuple):
    line: int
    chances: frozenset


class Step(NamedTuple):
    """`after` has the lines that may come next."""

    verb: str
    words: tuple = ()
    after: tuple = ()


class Asked(NamedTuple):
    value: str
    mean: bool = False
    given: str = ""
    by: str = ""

    def __str__(self):
        words = [f"mean({self.value})" if self.mean else self.value]
        words += [f"{key} {text}" for key, text in [("given", self.given), ("by", self.by)] if text]
        return " ".join(words)


END = 0


def blocks(lines):
    """Each statement of these lines, with the statements under it."""
    found = []
    while lines:
        first, *lines = lines
        inner = []
        while lines and lines[0].startswith(" "):
            inner.append(lines.pop(0)[4:])
        head, _, rest = first.partition(":")
        found.append((head, blocks([rest.strip()] if rest else inner)))
    return found


class Program:
    """A play as numbered steps, built from its end so that each knows where it leads."""

    def __init__(self, text):
        self.steps = [Step("end")]
        self.seen = set()
        self.goal = "0"
        self.start = self.block(blocks(text.splitlines()), END, None)

    def add(self, verb, words=(), *after):
        self.steps.append(Step(verb, words, after))
        return len(self.steps) - 1

    def block(self, statements, then, way_out):
        otherwise = None
        for head, body in reversed(statements):
            verb, _, rest = head.partition(" ")
            if verb not in ("if", "elif", "else"):
                then = self.statement(verb, rest, body, then, way_out)
                continue
            line = self.block(body, then, way_out)
            if verb != "else":
                line = self.add("if", (rest,), line, then if otherwise is None else otherwise)
            then, otherwise = (line, None) if verb == "if" else (then, line)
        return then

    def statement(self, verb, rest, body, then, way_out):
        match verb:
            case "see":
                self.seen.update(re.findall(r"\w+", rest))
                return then
            case "maximise" | "minimise":
                self.goal = rest if verb == "maximise" else f"-({rest})"
                return then
            case "stop":
                return END
            case "break":
                return way_out
            case "let":
                return self.add("let", tuple(rest.split(" = ", 1)), then)
            case "while" | "repeat":
                return self.loop(verb, rest, body, then)
            case "choose" if body:
                tests = tuple(head.partition(" if ")[2] or "1" for head, _ in body)
                lines = [self.block(inner, then, way_out) for _, inner in body]
                return self.add("options", tests, *lines)
            case "shuffle":
                return self.add("move", (None, None, rest, "stock"), then)
            case "draw":
                rest = rest.replace(" to ", " of stock to ")
        words = re.fullmatch(r"(up to )?(?:(.+) of )?(.+) to (\w+)", rest).groups()
        return self.add("choose" if verb == "choose" else "move", words, then)

    def loop(self, verb, rest, body, then):
        top = self.add("if")
        if verb == "while":
            self.steps[top] = Step("if", (rest,), (self.block(body, top, then), then))
            return top
        left = f"turns_{top}"
        turn = self.add("let", (left, f"{left} - 1"), self.block(body, top, then))
        self.steps[top] = Step("if", (f"{left} > 0",), (turn, then))
        return self.add("let", (left, rest), top)


class ExactDivision(ast.NodeTransformer):
    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            node.left = ast.Call(ast.Name("Fraction", ast.Load()), [node.left], [])
        return node


@cache
def compiled(text):
    text = re.sub(r"dealt\((\w+)\)", r"dealt_\1", text)
    text = re.sub(r"(\w+) has (\w+) (\w+)", r"has(\1, \2, \3)", text)
    tree = ExactDivision().visit(ast.parse(text, mode="eval"))
    return compile(ast.fix_missing_locations(tree), text, "eval")


def vocabulary(table):
    """A set of cards is a rank's number, a suit's name or a card's name."""
    sets = {name: rank for rank, name in enumerate(table.ranks, 1)}
    sets |= {name: name for name in [*table.suits, *table.named, *(c.name for c in table.deck)]}

    def within(wanted):
        return lambda card: wanted in (card.rank or card.name, card.suit, card.name, None)

    def only(cards, wanted=None):
        return Pile(filter(within(wanted), cards))

    return sets | {
        "Fraction": Fraction,
        "only": only,
        "count": lambda cards, wanted=None: len(only(cards, wanted)),
        "points": lambda cards, **worth: sum(len(only(cards, sets[s])) * worth[s] for s in worth),
        "has": lambda cards, *items: oracle.has(cards, [within(item) for item in items]),
        "longest": lambda cards: oracle.shape(cards, table.suits)[0],
        "high": oracle.high,
        "low": oracle.low,
        "distinct": oracle.distinct,
    }


class Walk:
    """Every node of a play. `options[node]` lists, by preference, the chances of what follows."""

    def __init__(self, text, asked, table, players=0, joins=None, most_worlds=20_000):
        self.program = Program(text)
        self.asked = asked
        self.words = vocabulary(table)
        self.deck = table.deck
        self.parts = {name: {name, *parts} for name, parts in (joins or {}).items()}
        sizes = table.sizes(players)
        seen = set().union(*(self.parts.get(name, {name}) for name in self.program.seen))
        self.unseen = {"stock", *sizes, *self.parts} - seen
        self.worlds_left = most_worlds
        self.options = {}
        dealt = Counter()
        for deal in oracle.deals(self.deck, sizes):
            place = {card: name for name, pile in deal.items() for card in pile}
            places = tuple(place.get(card, "stock") for card in self.deck)
            first = places if "dealt(" in f"{text} {asked}" else ()
            dealt[self.program.start, World(places, first)] = Fraction(1)
        self.options["deal"] = [self.observe(dealt)]
        waiting = list(self.options["deal"][0])
        while waiting:
            node = waiting.pop()
            if node not in self.options:
                self.options[node] = [self.observe(each) for each in self.follow(node)]
                waiting += [later for option in self.options[node] for later in option]

    def pile(self, name, world):
        places = world.first if name.startswith("dealt_") else world.places
        name = name.removeprefix("dealt_")
        parts = self.parts.get(name, {name})
        return Pile(card for card, at in zip(self.deck, places, strict=True) if at in parts)

    def read(self, text, world):
        code = compiled(text)
        names = dict(world.variables)
        for name in set(code.co_names) - {*self.words, *names, "min", "max", "abs"}:
            names[name] = self.pile(name, world)
        return eval(code, self.words, names)

    def observe(self, weights):
        """Split weighted (line, world) pairs by what the chooser can tell apart."""
        self.worlds_left -= len(weights)
        if self.worlds_left < 0:
            raise TooLong
        groups = defaultdict(dict)
        for (line, world), weight in weights.items():
            shown = tuple(at not in self.unseen and at for at in world.places)
            groups[line, shown, world.variables][world] = weight
        total = sum(weights.values())
        nodes = {}
        for (line, *_), group in groups.items():
            weight = sum(group.values())
            chances = frozenset((world, own / weight) for world, own in group.items())
            nodes[Node(line, chances)] = weight / total
        return nodes

    def follow(self, node):
        step = self.program.steps[node.line]
        options = defaultdict(Counter)
        for world, chance in node.chances:
            for preference, outcomes in self.outcomes(step, world).items():
                for outcome in outcomes:
                    options[preference][outcome] += chance / len(outcomes)
        return [options[preference] for preference in sorted(options)]

    def outcomes(self, step, world):
        """For each option, its equally likely lines and worlds."""
        verb, words, after = step
        if verb == "end":
            return {}
        if verb == "let":
            return {0: [(after[0], world.letting(words[0], self.read(words[1], world)))]}
        if verb == "if":
            return {0: [(after[0] if self.read(words[0], world) else after[1], world)]}
        if verb == "options":
            opened = [i for i, test in enumerate(words) if self.read(test, world)]
            if not opened:
                raise Faulty("no open option")
            return {i: [(after[i], world)] for i in opened}
        moves = {picked: (after[0], moved) for picked, moved in self.moves(world, *words)}
        if verb == "move":
            return {0: list(moves.values())}
        return {self.preference(picked): [move] for picked, move in moves.items()}

    def preference(self, picked):
        faces = [card.name for card in self.deck]
        return len(picked), tuple(faces.index(faces[i]) for i in picked), picked

    def moves(self, world, up_to, number, source, zone):
        cards = sorted(map(self.deck.index, self.read(source, world)))
        most = int(self.read(number, world)) if number else len(cards)
        if most > len(cards) and not up_to:
            raise Faulty("too few cards")
        for size in range(0 if up_to else most, most + 1):
            for picked in combinations(cards, size):
                places = tuple(zone if i in picked else at for i, at in enumerate(world.places))
                yield picked, world._replace(places=places)

    def must_end(self):
        """Refuse a play that some way of choosing keeps going for ever."""
        ending = set()
        order = children_first({n: set().union(*each) for n, each in self.options.items()})
        while len(ending) < len(order):
            before = len(ending)
            for node in order:
                if all(not ending.isdisjoint(option) for option in self.options[node]):
                    ending.add(node)
            if len(ending) == before:
                raise Faulty("may never end")

    def endings(self, picks, result):
        """From each node, the mean of `result(world)`, a dict of numbers, under these picks."""
        leads = {node: self.options[node][pick] for node, pick in picks.items()}
        ends = {node: Counter() for node in self.options if node not in picks}
        for node, mean in ends.items():
            for world, chance in node.chances:
                mean.update({key: chance * n for key, n in result(world).items()})
        return solve_equations(leads | ends)

    def best_picks(self):
        """Improve the picks until each is the first of the best."""
        picks = {node: 0 for node, options in self.options.items() if options}
        goal = cache(lambda world: {"goal": self.read(self.program.goal, world)})
        while any(len(options) > 1 for options in self.options.values()):
            means = self.endings(picks, goal)
            better = {}
            for node in picks:
                worths = [
                    sum(chance * means[later]["goal"] for later, chance in option.items())
                    for option in self.options[node]
                ]
                better[node] = worths.index(max(worths))
            if better == picks:
                break
            picks = better
        return picks

    def result(self, world):
        value, _, given, by = self.asked
        if given and not self.read(given, world):
            return {}
        key = str(self.read(by, world)).lower() if by else None
        return {(key, self.read(value, world)): 1}

    def answer(self):
        """Each key and value as an answer writes them, with its fraction. Zeros are left out."""
        self.must_end()
        chances = self.endings(self.best_picks(), self.result)["deal"]
        if not chances:
            raise oracle.Impossible
        rows = Counter()
        for (key, value), chance in chances.items():
            share = chance / sum(own for (other, _), own in chances.items() if other == key)
            if self.asked.mean:
                rows[key, "mean"] += share * value
            elif value is not False:
                rows[key, str(value).lower()] += share
        return {row: figure for row, figure in rows.items() if figure}


def children_first(leads):
    order, met = [], set()
    path = [(None, iter(leads))]
    while path:
        node = next((n for n in path[-1][1] if n in leads and n not in met), None)
        if node is None:
            order.append(path.pop()[0])
        else:
            met.add(node)
            path.append((node, iter(leads[node])))
    return order[:-1]


def solve_equations(sums):
    """Gaussian elimination. Each unknown is a weighted sum of unknowns and of other keys."""
    solved = {}
    order = children_first(sums)
    for unknown in [*order, *reversed(order)]:
        row = Counter(solved.pop(unknown, sums[unknown]))
        while known := [key for key in row if key in solved]:
            for key in known:
                weight = row.pop(key)
                row.update({other: weight * own for other, own in solved[key].items()})
        leaving = 1 - row.pop(unknown, 0)
        solved[unknown] = {key: weight / leaving for key, weight in row.items()}
    return solved
