"""Take a question apart into what this deal's cards decide, and what was settled before them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from cardodds.language.tree import TRUE, Expr, Question, Type, const, joined
from cardodds.logs.deals import Layout

_PILES = ("zone", "seat", "each")
_NOT_VALUES = (Type.CARDS, Type.SEAT, Type.SET, Type.TUPLE)


def this_deal(expr: Expr) -> Iterator[Expr]:
    """Every distinct subtree outside `previous(...)`."""
    seen = {expr}
    waiting = [expr]
    while waiting:
        part = waiting.pop()
        yield part
        if part.op != "previous":
            fresh = [arg for arg in part.args if arg not in seen]
            waiting += fresh
            seen.update(fresh)


def parts_of(question: Question) -> list[Expr]:
    """Its value, its condition, and its `by` if it has one."""
    parts = [question.value, question.given]
    if question.by:
        parts.append(question.by)
    return parts


def subtrees(question: Question) -> Iterator[Expr]:
    for part in parts_of(question):
        yield from part.walk()


def _rewritten(question: Question, rewrite: Callable[[Expr], Expr]) -> Question:
    by = rewrite(question.by) if question.by else None
    return replace(question, value=rewrite(question.value), given=rewrite(question.given), by=by)


def reads_cards(expr: Expr) -> bool:
    return any(part.op in _PILES for part in this_deal(expr))


def reads_log(expr: Expr) -> bool:
    return any(part.op in ("column", "previous") for part in expr.walk())


def zones_read(question: Question, group: Layout, ever: bool = False) -> set[str]:
    """The zones that are read in this deal, or with `ever` in earlier ones too."""
    zones: set[str] = set()
    for whole in parts_of(question):
        for part in whole.walk() if ever else this_deal(whole):
            if part.op == "seats":
                zones.update(group.seats[part.value.first :])
            elif part.op == "seat":
                zones.add(f"p{part.value + 1}")
            elif part.op == "zone":
                zones.add(part.value)
    return zones


def depth_of(expr: Expr) -> int:
    """How many deals back it looks."""
    if not reads_log(expr):
        return 0
    deepest = max(map(depth_of, expr.args), default=0)
    return deepest + 1 if expr.op == "previous" else deepest


def leaves(expr: Expr | None, op: str) -> list[Expr]:
    """The parts of nested tuples, or of nested `and`s."""
    if expr is None:
        return []
    if expr.op != op:
        return [expr]
    return [leaf for arg in expr.args for leaf in leaves(arg, op)]


@dataclass(frozen=True)
class Parted:
    """`question` keeps only the conditions and keys that read this deal's cards.

    Those left out change no chance. `context` has the rest of what it reads from the log or from
    earlier deals; the chance is counted anew for each value of that.

    In `count(hero, A) > previous(count(hero, A)) by table`, the key `table` is left out, and the
    context is the `previous(...)`: there is one chance after no ace, another after one, and so on.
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
        if not self.context:
            return self.question
        pairs = zip(self.context, values, strict=True)
        constants = {expr: const(expr.type, value) for expr, value in pairs}
        return _rewritten(self.question, lambda part: part.replace(constants))


def _settled(expr: Expr) -> Iterator[Expr]:
    """The largest subtrees that have one value, which is fixed before this deal."""
    if not reads_log(expr):
        return
    if expr.type in _NOT_VALUES or reads_cards(expr):
        for arg in expr.args:
            yield from _settled(arg)
    else:
        yield expr


def seats_named(question: Question, players: int) -> Question:
    """With seat quantifiers written out, if any holds a `previous` that may differ by seat."""
    if not any(part.op == "seats" and depth_of(part) for part in subtrees(question)):
        return question
    written = _rewritten(question, lambda part: _written_out(part, players, {}))
    return replace(written, seats=dict.fromkeys(range(players), question.places["value"]))


def _written_out(expr: Expr, players: int, seating: Mapping[int, int]) -> Expr:
    """`seating` has the seat that each enclosing quantifier stands at, by its level."""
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
