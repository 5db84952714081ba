"""Take a question apart into what this deal's cards decide, and what was settled before them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from cardodds.language.tree import TRUE, Expr, Question, Type, const, joined
from cardodds.logs.deals import Layout

_PILES = ("zone", "seat", "each")
_NOT_VALUES = (Type.CARDS, Type.SEAT, Type.SET, Type.TUPLE)


def this_deal(expr: Expr) -> Iterator[Expr]:
    """Every distinct subtree outside `previous(...)`."""
    seen, waiting = {expr}, [expr]
    while waiting:
        yield (part := waiting.pop())
        if part.op != "previous":
            waiting += (fresh := [arg for arg in part.args if arg not in seen])
            seen.update(fresh)


def parts_of(question: Question) -> list[Expr]:
    return [question.value, question.given, *([question.by] if question.by else [])]


def reads_cards(expr: Expr) -> bool:
    return any(part.op in _PILES for part in this_deal(expr))


def reads_log(expr: Expr) -> bool:
    return any(part.op in ("column", "previous") for part in expr.walk())


def zones_read(exprs: Sequence[Expr], group: Layout, ever: bool = False) -> set[str]:
    """The zones that are read in this deal, or with `ever` in earlier ones too."""
    zones: set[str] = set()
    for part in (part for expr in exprs for part in (expr.walk() if ever else this_deal(expr))):
        if part.op == "seats":
            zones.update(group.seats[part.value.first :])
        elif part.op in ("zone", "seat"):
            zones.add(part.value if part.op == "zone" else f"p{part.value + 1}")
    return zones


def depth_of(expr: Expr) -> int:
    """How many deals back it looks."""
    if not reads_log(expr):
        return 0
    return (expr.op == "previous") + max(map(depth_of, expr.args), default=0)


def leaves(expr: Expr | None, op: str) -> list[Expr]:
    """The parts of nested tuples, or of nested `and`s."""
    if expr is None:
        return []
    return [leaf for arg in expr.args for leaf in leaves(arg, op)] if expr.op == op else [expr]


@dataclass(frozen=True)
class Parted:
    """`question` keeps only the conditions and keys that read this deal's cards.

    Those left out change no chance. `context` has the rest of what it reads from the log or from
    earlier deals; the chance is counted anew for each value of that.
    """

    question: Question
    context: tuple[Expr, ...]

    @staticmethod
    def of(question: Question) -> "Parted":
        tests = [t for t in leaves(question.given, "and") if reads_cards(t) or not reads_log(t)]
        keys = tuple(key for key in leaves(question.by, "tuple") if reads_cards(key))
        own = replace(
            question,
            given=joined("and", tests or [TRUE]),
            by=Expr("tuple", Type.TUPLE, keys) if keys else None,
            mean=False,
        )
        context = dict.fromkeys(found for part in parts_of(own) for found in _settled(part))
        return Parted(own, tuple(context))

    def at(self, values: Sequence[object]) -> Question:
        """The question that the engine can count, with the context put in as constants."""
        known = {e: const(e.type, value) for e, value in zip(self.context, values, strict=True)}
        if not known:
            return self.question
        value, given, *by = (part.replace(known) for part in parts_of(self.question))
        return replace(self.question, value=value, given=given, by=by[0] if by else None)


def _settled(expr: Expr) -> Iterator[Expr]:
    if not reads_log(expr):
        return
    if expr.type in _NOT_VALUES or reads_cards(expr):
        for arg in expr.args:
            yield from _settled(arg)
    else:
        yield expr


def seats_named(question: Question, players: int) -> Question:
    """With seat quantifiers written out, if any holds a `previous` that may differ by seat."""
    walked = (part for whole in parts_of(question) for part in whole.walk())
    if not any(part.op == "seats" and depth_of(part) for part in walked):
        return question
    value, given, *by = (_written_out(part, players, {}) for part in parts_of(question))
    seats = dict.fromkeys(range(players), question.places["value"])
    return replace(question, value=value, given=given, by=by[0] if by else None, seats=seats)


def _written_out(expr: Expr, players: int, seating: Mapping[int, int]) -> Expr:
    if expr.op == "each":
        return Expr("seat", expr.type, value=seating[expr.value])
    if expr.op != "seats":
        args = tuple(_written_out(arg, players, seating) for arg in expr.args)
        return Expr(expr.op, expr.type, args, expr.value)
    members = (
        _written_out(arg, players, {**seating, expr.value.level: seat})
        for seat in range(expr.value.first, players)
        for arg in expr.args
    )
    return Expr("fold", expr.type, tuple(members), expr.value)
