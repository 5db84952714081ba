"""Questions about how many seats do something, by inclusion and exclusion over the seats."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import NamedTuple

from cardodds.engine.inspection import NO, Lowering, TooMuchWork, named_seats
from cardodds.explain import formulas, names
from cardodds.explain.cases import CERTAINTY, MOST_LINES, Case, Factor, Method, Shortcut, Working
from cardodds.explain.chances import derive_question
from cardodds.explain.scene import Effort, weigh
from cardodds.explain.templates import COUNTED
from cardodds.language import tree
from cardodds.language.tree import FALSE, TRUE, Expr, Question, Type, joined

_MOST_DERIVED = 4
_FIRST_TERM_LINES, _LATER_TERM_LINES = 6, 3
_MOST_NAMED = 2
_SECONDS = 2


class _Event(NamedTuple):
    """The question holds if `side` does, and `wanted[n]` where n seats of the group `pass`."""

    group: Expr
    passes: Expr
    side: Expr
    wanted: list[bool]

    def at(self, seat: int) -> Expr:
        variables = (expr for expr in self.passes.walk() if expr.op == "each")
        return self.passes.replace({v: Expr("seat", v.type, value=seat) for v in variables})


class _Term(NamedTuple):
    """The `chance` that these `named` seats pass, and so many `unnamed` ones picked beforehand."""

    named: tuple[int, ...]
    unnamed: int
    weight: int
    chance: Fraction


def derive_over_seats(question: Question, players: int, effort: Effort) -> Working:
    """Raises `TooMuchWork` if the question is of another kind, or has too many terms."""
    found = []
    for event in _events(question, players):
        with suppress(TooMuchWork):
            found.append(_Table(question, players, event, effort).working())
    if not found:
        raise TooMuchWork
    return min(found, key=lambda working: working.burden)


def mean_over_seats(question: Question, players: int, effort: Effort) -> Working:
    """The mean number of seats that pass a test, which is one seat's chance times the seats."""
    group = question.value
    if group.op != "seats" or group.value.kind != "sum":
        raise TooMuchWork
    asked = replace(question, value=tree.test("<", tree.number(0), group), mean=False)
    seats = range(group.value.first, players)
    event = next(_events(asked, players), None)
    if event is None or {*named_seats(question)} & {*seats}:
        raise TooMuchWork
    if len({question.game.seats.cards[seat] for seat in seats}) != 1:
        raise TooMuchWork
    one = replace(asked, value=event.at(seats[0]))
    working = derive_question(one, [], effort, {1 << seats[0]: "one player"})
    cases = tuple(case.times(Factor(str(len(seats)), "players")) for case in working.cases)
    said = "For a mean, unlike a chance, one seat's chance times the seats is right."
    return replace(working, cases=cases, before=(*working.before, said))


def _events(question: Question, players: int) -> Iterator[_Event]:
    groups = [expr for expr in question.value.walk() if expr.op == "seats"]
    if len(groups) != 1 or any(expr.op == "seats" for expr in question.given.walk()):
        return
    (group,) = groups
    (test, body), kind = group.args, group.value.kind
    counts = range(players - group.value.first + 1)
    if kind == "sum" and body.type == Type.BOOL:
        readings = [(body, [tree.number(n) for n in counts])]
    elif kind == "any":
        readings = [(body, [TRUE if n else FALSE for n in counts])]
    elif kind == "all":
        readings = [(body, [TRUE if n == counts[-1] else FALSE for n in counts])] * (test == TRUE)
        readings.append((tree.test("not", body), [FALSE if n else TRUE for n in counts]))
    else:
        return
    lowering = Lowering(question.game, [])
    for passes, values in readings:
        sides = [question.value.replace({group: value}) for value in values]
        nodes = [lowering.whole(side) for side in sides]
        if len({*nodes} - {NO}) == 1:
            wanted = [node is not NO for node in nodes]
            yield _Event(group, joined("and", [test, passes]), sides[wanted.index(True)], wanted)


class _Table:
    def __init__(self, question: Question, players: int, event: _Event, effort: Effort) -> None:
        self.question, self.players, self.event, self.effort = question, players, event, effort
        seats = range(event.group.value.first, players)
        self.noun = "opponent" if seats.start else "player"
        self.named = [seat for seat in named_seats(question) if seat in seats]
        self.unnamed = [seat for seat in seats if seat not in self.named]
        sizes = {question.game.seats.cards[seat] for seat in self.unnamed}
        if len(sizes) != 1 or len(self.named) > _MOST_NAMED:
            raise TooMuchWork

    def working(self) -> Working:
        terms = list(self._terms())
        if not 0 < len(terms) <= MOST_LINES:
            raise TooMuchWork
        parts: list[Working] = []
        for i, term in enumerate(terms):
            room = MOST_LINES - sum(len(part.cases) for part in parts) - len(terms[i + 1 :])
            first = all(part.total is CERTAINTY for part in parts)
            room = min(room, _FIRST_TERM_LINES if first else _LATER_TERM_LINES)
            # Each term is harder than the last, so once one is only counted, so are the rest.
            hopeful = not parts or parts[-1].method == "derivation"
            parts.append((hopeful and self._derived(term, room)) or self._counted(term))
        before = [*dict.fromkeys(line for part in parts for line in part.before)]
        pairs = list(zip(terms, parts, strict=True))
        cases = [self._line(term, case, part) for term, part in pairs for case in part.cases]
        total = CERTAINTY
        if len(terms) == 1:
            cases, total = [replace(case, over=None) for case in cases], parts[0].total
        else:
            before.append(self._plan(terms))
        derived = any(part.total is not CERTAINTY for part in parts)
        method: Method = "derivation" if derived else "breakdown"
        return Working(tuple(cases), total, method, tuple(before), self._shortcut(terms))

    def _terms(self) -> Iterator[_Term]:
        """Newton's differences of `wanted` weigh the chances that so many seats pass."""
        event = self.event
        fold = event.group.value._replace(kind="sum")
        passing = Expr("seats", Type.NUMBER, (TRUE, event.passes), fold)
        value = Expr("tuple", Type.TUPLE, (event.side, *map(event.at, self.named), passing))
        asked = replace(self.question, value=value)
        weights = weigh(asked, self.players, _SECONDS, self.effort)[()]
        for size in range(len(event.wanted)):
            weight = sum(
                (-1) ** (size - n) * comb(size, n) * event.wanted[n] for n in range(size + 1)
            )
            for count in range(min(size, len(self.named)) + 1) if weight else ():
                for chosen in combinations(range(len(self.named)), count):
                    ways = sum(
                        deals * comb(int(passed - sum(named)), size - count)
                        for (side, *named, passed), deals in weights.items()
                        if side and all(named[i] for i in chosen)
                    )
                    if ways:
                        total = weights.total() * comb(len(self.unnamed), size - count)
                        seats = tuple(self.named[i] for i in chosen)
                        yield _Term(seats, size - count, weight, Fraction(ways, total))

    def _derived(self, term: _Term, room: int) -> Working | None:
        if term.chance == 1 and not term.named and not term.unnamed:
            return Working((Case("any deal at all", (Factor("1", "for certain"),)),), CERTAINTY)
        if term.unnamed > _MOST_DERIVED:
            return None
        picked = self.unnamed[: term.unnamed]
        labels = {1 << seat: f"{self.noun} {i}" for i, seat in enumerate(picked, 1)}
        if len(picked) == 1:
            labels = {1 << picked[0]: f"one {self.noun}"} if len(self.unnamed) > 1 else {}
        value = joined("and", [self.event.side, *map(self.event.at, (*term.named, *picked))])
        with suppress(TooMuchWork):
            found = derive_question(replace(self.question, value=value), [], self.effort, labels)
            assert found.value == term.chance, f"a term is {found.value}, not {term.chance}"
            if len(found.cases) <= room and found.burden <= COUNTED + 2 * len(found.cases):
                return found
        return None

    def _counted(self, term: _Term) -> Working:
        who = [self.question.game.seat_name(seat) for seat in term.named]
        who += [names.Noun("given player", "given players").counted(term.unnamed)] * (
            term.unnamed > 0
        )
        many = len(term.named) + term.unnamed > 1
        title = f"{names.listed(who)} {'pass' if many else 'passes'}" if who else "whoever passes"
        factor = Factor(formulas.exactly(term.chance), "chance of that, by an exact count")
        return Working(
            (Case(f"{title} the test", (factor,), burden=COUNTED),), CERTAINTY, "breakdown"
        )

    def _line(self, term: _Term, case: Case, part: Working) -> Case:
        factors, seats = [], len(self.unnamed)
        if abs(term.weight) > 1:
            why = "were counted too often" if term.weight < 0 else "are still missing"
            factors.append(Factor(str(abs(term.weight)), f"times that such deals {why}"))
        if 0 < term.unnamed < seats:
            words = (
                f"ways to pick the {term.unnamed} {self.noun}s"
                if term.unnamed > 1
                else f"choices of {self.noun}"
            )
            factors.append(Factor(formulas.choose(seats, term.unnamed), words))
        over = None
        if part.total is not CERTAINTY:
            over = Factor(part.total.formula, "deals of those cards")
        return replace(case.times(*factors, sign=1 if term.weight > 0 else -1), over=over)

    def _plan(self, terms: Sequence[_Term]) -> str:
        fewest = min(size for term in terms if (size := len(term.named) + term.unnamed))
        first = "each player" if fewest == 1 else f"each set of {names.number(fewest)} players"
        start = f"Add up the chance for {first}, whatever the others hold"
        if not terms[0].named and not terms[0].unnamed:
            start = f"Start from the whole, and take away the chance for {first}"
        return (
            f"{start}. A deal in which more players do it is then counted too often, so the later "
            "lines correct for that in turn (inclusion and exclusion)."
        )

    def _shortcut(self, terms: Sequence[_Term]) -> Shortcut | None:
        """The first term alone is what people commonly give."""
        first = next((term for term in terms if term.unnamed), None)
        if first is None or first.unnamed == len(self.unnamed):
            return None
        if any(term.named or (not term.unnamed and term.chance != 1) for term in terms):
            return None
        alike = len(self.unnamed)
        return Shortcut(first.unnamed, first.chance, comb(alike, first.unnamed), first.weight < 0)
