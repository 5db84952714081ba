"""Questions about how many seats do something, by inclusion and exclusion over the seats.

The chance that any of nine opponents has aces is 9 times the chance that one given opponent has,
less C(9,2) times the chance that two given opponents have. Each such term reads only a few piles,
so it is derived like any other chance.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import NamedTuple

from cardodds.engine.inspection import NO, Lowering, Value, Zones, named_seats
from cardodds.explain import names
from cardodds.explain.cases import (
    CERTAINTY,
    COUNTED,
    MOST_LINES,
    Case,
    Factor,
    Shortcut,
    Working,
    burden_of,
)
from cardodds.explain.chances import derive_question
from cardodds.explain.effort import Effort, NoDerivation
from cardodds.explain.formulas import ONE, Sum, choose, exactly, whole
from cardodds.explain.scene import weigh
from cardodds.language import tree
from cardodds.language.tree import FALSE, TRUE, Expr, Question, Type, joined
from cardodds.prose import listed, plural

_MOST_SEATS_DERIVED = 4
_FIRST_TERM_LINES = 6
_LATER_TERM_LINES = 3
_MOST_NAMED = 2
_MOST_TERMS_IN_FULL = 3
_MOST_SEATS_IN_A_LINE = 3
_SECONDS = 2
_GIVEN_PLAYER = names.Noun("given player", "given players")


class _Event(NamedTuple):
    """A question, read as: `side` holds, and the number of seats that pass is a wanted one.

    `group` is the loop over seats, `passes` is its test of one seat, and `wanted[n]` says whether
    n seats passing makes the question true.
    """

    group: Expr
    passes: Expr
    side: Expr
    wanted: list[bool]

    def at(self, seat: int) -> Expr:
        """The test that this seat passes."""
        variables = (expr for expr in self.passes.walk() if expr.op == "each")
        seats = {variable: Expr("seat", variable.type, value=seat) for variable in variables}
        return self.passes.replace(seats)

    def weight(self, size: int) -> int:
        """How often to count each set of so many seats: Newton's difference of `wanted`."""
        return sum((-1) ** (size - n) * comb(size, n) for n in range(size + 1) if self.wanted[n])


class _Term(NamedTuple):
    """The `chance` that these `named` seats pass, and so many `unnamed` ones picked beforehand."""

    named: tuple[int, ...]
    unnamed: int
    weight: int
    chance: Fraction

    @property
    def seats(self) -> int:
        return len(self.named) + self.unnamed

    @property
    def is_certainty(self) -> bool:
        return self.seats == 0 and self.chance == 1


def derive_over_seats(question: Question, players: int, effort: Effort) -> Working:
    """Of a yes-or-no question that turns on how many seats pass a test."""
    found = []
    for event in _events(question, players):
        with suppress(NoDerivation):
            found.append(_InclusionExclusion(question, players, event, effort).working())
    if not found:
        raise NoDerivation("the question is no short sum over sets of seats")
    return min(found, key=lambda working: working.burden)


def mean_over_seats(question: Question, players: int, effort: Effort) -> Working:
    """The mean number of seats that pass a test, which is one seat's chance times the seats."""
    group = question.value
    if group.op != "seats" or group.value.kind != "sum":
        raise NoDerivation("the value is no sum over seats")
    any_passes = replace(question, value=tree.test("<", tree.number(0), group), mean=False)
    event = next(_events(any_passes, players), None)
    if event is None:
        raise NoDerivation("the value does not count the seats that pass one test")
    seats = range(group.value.first, players)
    if any(seat in seats for seat in named_seats(question)):
        raise NoDerivation("the question singles out one of the seats")
    _check_alike(question, seats)
    one_passes = replace(any_passes, value=event.at(seats[0]))
    working = derive_question(one_passes, [], effort, {1 << seats[0]: "one player"})
    cases = tuple(case.times(Factor(whole(len(seats)), "players")) for case in working.cases)
    said = "For a mean, unlike a chance, one seat's chance times the seats is right."
    return replace(working, cases=cases, before=(*working.before, said))


def _check_alike(question: Question, seats: Sequence[int]) -> None:
    sizes = {question.game.seats.cards[seat] for seat in seats}
    if len(sizes) != 1:
        raise NoDerivation("no one seat can stand for the others")


def _events(question: Question, players: int) -> Iterator[_Event]:
    """Each way to read the question as an event. It needs one loop over seats, and no more."""
    groups = [expr for expr in question.value.walk() if expr.op == "seats"]
    if len(groups) != 1 or any(expr.op == "seats" for expr in question.given.walk()):
        return
    (group,) = groups
    seat_filter, _ = group.args
    lowering = Lowering(question.game, [])
    for passes, values in _readings(group, players):
        # What is left of the question, for each number of seats that might pass.
        sides = [question.value.replace({group: value}) for value in values]
        nodes = [lowering.whole(side) for side in sides]
        if len(set(nodes) - {NO}) == 1:
            wanted = [node is not NO for node in nodes]
            side = sides[wanted.index(True)]
            yield _Event(group, joined("and", [seat_filter, passes]), side, wanted)


def _readings(group: Expr, players: int) -> Iterator[tuple[Expr, list[Expr]]]:
    """A test of one seat, and the loop's value when no seat passes it, when one does, and so on."""
    seat_filter, body = group.args
    seats = players - group.value.first
    kind = group.value.kind
    if kind == "sum" and body.type == Type.BOOL:
        yield body, [tree.number(n) for n in range(seats + 1)]
    elif kind == "any":
        yield body, [FALSE] + [TRUE] * seats
    elif kind == "all":
        if seat_filter == TRUE:
            yield body, [FALSE] * seats + [TRUE]
        yield tree.test("not", body), [TRUE] + [FALSE] * seats


class _InclusionExclusion:
    """Seats that the question names get terms of their own. The `unnamed` ones are all alike."""

    def __init__(self, question: Question, players: int, event: _Event, effort: Effort) -> None:
        self.question = question
        self.players = players
        self.event = event
        self.effort = effort
        seats = range(event.group.value.first, players)
        self.noun = "opponent" if seats.start else "player"
        self.named = [seat for seat in named_seats(question) if seat in seats]
        self.unnamed = [seat for seat in seats if seat not in self.named]
        _check_alike(question, self.unnamed)
        if len(self.named) > _MOST_NAMED:
            raise NoDerivation("the question names too many seats")

    def working(self) -> Working:
        terms = list(self._terms())
        if not 0 < len(terms) <= MOST_LINES:
            raise NoDerivation("the sum over sets of seats has no terms, or too many")
        parts = self._parts(terms)
        if len(terms) > _MOST_TERMS_IN_FULL:
            parts = [self._in_brief(term, part) for term, part in zip(terms, parts, strict=True)]
        before = list(dict.fromkeys(line for part in parts for line in part.before))
        cases = [
            self._line(term, case, part.total)
            for term, part in zip(terms, parts, strict=True)
            for case in part.cases
        ]
        if len(terms) == 1:
            # The lines share a total, which can then have a line of its own.
            cases = [replace(case, over=None) for case in cases]
            total = parts[0].total
        else:
            before.append(self._plan(terms))
            total = CERTAINTY
        working = Working(tuple(cases), total, before=tuple(before), shortcut=self._shortcut(terms))
        if all(part.total is CERTAINTY for part in parts):
            return replace(working, method="breakdown")
        return working

    def _terms(self) -> Iterator[_Term]:
        """Every term that is not zero, from the fewest seats up. One count gives them all."""
        outcomes = self._outcomes()
        for size in range(len(self.event.wanted)):
            weight = self.event.weight(size)
            if not weight:
                continue
            for named_count in range(min(size, len(self.named)) + 1):
                unnamed = size - named_count
                for named in combinations(self.named, named_count):
                    if chance := self._chance(outcomes, named, unnamed):
                        yield _Term(named, unnamed, weight, chance)

    def _outcomes(self) -> Counter[Value]:
        """The deals by whether the side holds, whether each named seat passes, and how many do."""
        event = self.event
        fold = event.group.value._replace(kind="sum")
        passing = Expr("seats", Type.NUMBER, (TRUE, event.passes), fold)
        value = Expr("tuple", Type.TUPLE, (event.side, *map(event.at, self.named), passing))
        asked = replace(self.question, value=value)
        return weigh(asked, self.players, _SECONDS, self.effort)[()]

    def _chance(self, outcomes: Counter[Value], named: Sequence[int], unnamed: int) -> Fraction:
        """That the side holds, and these named seats pass, and so many given unnamed ones."""
        places = [self.named.index(seat) for seat in named]
        ways = 0
        for (side, *named_passes, passing), deals in outcomes.items():
            if side and all(named_passes[place] for place in places):
                unnamed_passing = int(passing - sum(named_passes))
                ways += deals * comb(unnamed_passing, unnamed)
        if not ways:
            return Fraction(0)
        return Fraction(ways, outcomes.total() * comb(len(self.unnamed), unnamed))

    def _parts(self, terms: Sequence[_Term]) -> list[Working]:
        """A working for each term's chance, in the lines that there are."""
        parts: list[Working] = []
        for done, term in enumerate(terms, 1):
            # Each term is harder than the last, so once one is only counted, so are the rest.
            if parts and parts[-1].method != "derivation":
                parts.append(self._counted(term))
                continue
            used = sum(len(part.cases) for part in parts)
            to_come = len(terms) - done
            is_first = all(part.total is CERTAINTY for part in parts)
            most = _FIRST_TERM_LINES if is_first else _LATER_TERM_LINES
            try:
                parts.append(self._derived(term, lines=min(most, MOST_LINES - used - to_come)))
            except NoDerivation:
                parts.append(self._counted(term))
        return parts

    def _derived(self, term: _Term, lines: int) -> Working:
        if term.is_certainty:
            return Working((Case("any deal at all", (Factor(ONE, "for certain"),)),), CERTAINTY)
        if term.unnamed > _MOST_SEATS_DERIVED:
            raise NoDerivation("the term is about too many seats")
        picked = self.unnamed[: term.unnamed]
        tests = [self.event.at(seat) for seat in (*term.named, *picked)]
        asked = replace(self.question, value=joined("and", [self.event.side, *tests]))
        found = derive_question(asked, [], self.effort, self._labels(picked))
        assert found.value == term.chance, f"a term is {found.value}, not {term.chance}"
        if len(found.cases) > lines or found.burden > COUNTED + 2 * len(found.cases):
            raise NoDerivation("the term's own derivation is too long")
        return found

    def _labels(self, picked: Sequence[int]) -> dict[Zones, str]:
        """Names for the seats that stand for any others."""
        if len(picked) != 1:
            return {1 << seat: f"{self.noun} {number}" for number, seat in enumerate(picked, 1)}
        if len(self.unnamed) == 1:
            return {}  # It stands for no other, so it keeps its own name.
        return {1 << picked[0]: f"one {self.noun}"}

    def _title(self, term: _Term) -> str:
        who = [self.question.game.seat_name(seat) for seat in term.named]
        if term.unnamed:
            who.append(_GIVEN_PLAYER.counted(term.unnamed))
        if not who:
            return "whoever passes the test"
        return f"{listed(who)} {plural(term.seats, 'passes', 'pass')} the test"

    def _counted(self, term: _Term) -> Working:
        factor = Factor(exactly(term.chance), "chance of that, by an exact count")
        case = Case(self._title(term), (factor,), burden=COUNTED)
        return Working((case,), CERTAINTY, "breakdown")

    def _in_brief(self, term: _Term, part: Working) -> Working:
        """In a long sum, each number of players above one gets a single line."""
        if term.seats < 2 or part.total is CERTAINTY:
            return part
        if term.seats > _MOST_SEATS_IN_A_LINE:
            return self._counted(term)
        first, *others = (case.tree for case in part.cases)
        ways = Factor(Sum((first, *others)) if others else first, "ways to deal them such hands")
        case = Case(self._title(term), (ways,), burden=burden_of(part.cases))
        return replace(part, cases=(case,))

    def _line(self, term: _Term, case: Case, total: Case) -> Case:
        """One case of a term's chance, times the term's weight and the ways to pick its seats."""
        factors = []
        if abs(term.weight) > 1:
            why = "were counted too often" if term.weight < 0 else "are still missing"
            factors.append(Factor(whole(abs(term.weight)), f"times that such deals {why}"))
        if 0 < term.unnamed < len(self.unnamed):
            if term.unnamed == 1:
                words = f"choices of {self.noun}"
            else:
                words = f"ways to pick the {term.unnamed} {self.noun}s"
            factors.append(Factor(choose(len(self.unnamed), term.unnamed), words))
        line = case.times(*factors, sign=1 if term.weight > 0 else -1)
        if total is CERTAINTY:
            return line
        return replace(line, over=Factor(total.tree, "deals of those cards"))

    def _plan(self, terms: Sequence[_Term]) -> str:
        fewest = min(term.seats for term in terms if term.seats)
        first = "each player" if fewest == 1 else f"each set of {names.number(fewest)} players"
        if terms[0].seats:
            start = f"Add up the chance for {first}, whatever the others hold"
        else:
            start = f"Start from the whole, and take away the chance for {first}"
        return (
            f"{start}. A deal in which more players do it is then counted too often, so the later "
            "lines correct for that in turn (inclusion and exclusion)."
        )

    def _shortcut(self, terms: Sequence[_Term]) -> Shortcut | None:
        """The first term alone is what people commonly give."""
        alike = len(self.unnamed)
        first = next((term for term in terms if term.unnamed), None)
        if first is None or first.unnamed == alike:
            return None
        if any(term.named for term in terms):
            return None
        if any(term.seats == 0 and not term.is_certainty for term in terms):
            return None
        ways = comb(alike, first.unnamed)
        return Shortcut(first.unnamed, first.chance, ways, taken=first.weight < 0)
