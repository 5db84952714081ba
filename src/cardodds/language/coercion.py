"""What may stand where a type is wanted, and how big a group of cards can be."""

from collections.abc import Sequence
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.cards.notation import deck_hint, read_rank
from cardodds.language.place import Place
from cardodds.language.tree import TRUE, Expr, Fold, Type, const, test

_UNORDERED = (Type.SUIT, Type.SEAT, Type.TEXT)
_HINTS = {
    (Type.SET, Type.CARDS): "Cards come from a zone: write given hero is AhKh, then use hero.",
    (Type.CARDS, Type.SET): "A set is a card, a rank, a suit, a named set, or a [list] of these.",
    (Type.RANK, Type.NUMBER): "Ranks only compare, or subtract from each other.",
    (Type.STRENGTH, Type.CATEGORY): "Use category(...) to compare with a kind of hand.",
    (Type.CATEGORY, Type.STRENGTH): "Use category(...) to compare with a kind of hand.",
    (Type.CATEGORY, Type.SET): "Test the kind of hand: category(hero) is pair.",
    (Type.TUPLE, Type.BOOL): "Join tests with and; put alternatives in brackets: [AA, KK].",
}


class Typed(NamedTuple):
    """An expression, and the place to point at if it does not fit."""

    expr: Expr
    place: Place

    @property
    def type(self) -> Type:
        return self.expr.type


def coerce(given: Typed, wanted: Type, game: Game) -> Expr:
    expr = given.expr
    if expr.type == wanted or (expr.type, wanted) == (Type.SEAT, Type.CARDS):
        return expr
    if (expr.type, wanted) == (Type.BOOL, Type.NUMBER):
        return Expr("add", wanted, (expr,))
    if wanted == Type.SET and expr.type in (Type.RANK, Type.SUIT, Type.NUMBER):
        member = coerce(given, Type.RANK, game) if expr.type == Type.NUMBER else expr
        if member.op != "const":
            return Expr("set", wanted, (member,))
        cards = game.deck.of_rank if member.type == Type.RANK else game.deck.of_suit
        return const(wanted, cards[member.value])
    if (expr.type, wanted) == (Type.NUMBER, Type.RANK):
        if expr.op == "if":
            branches = (coerce(Typed(arg, given.place), wanted, game) for arg in expr.args[1:])
            return Expr("if", wanted, (expr.args[0], *branches))
        if expr.op == "const":
            if (rank := read_rank(str(expr.value), game.deck)) is None:
                message = f"{expr.value} is not a rank of this deck"
                raise given.place.error(message, deck_hint(game.deck))
            return const(wanted, rank)
    raise given.place.error(
        f"{given.place.brief} is {expr.type.phrase}, but {wanted.phrase} is needed here",
        _hint(given, wanted),
    )


def _hint(given: Typed, wanted: Type) -> str | None:
    name = given.place.brief
    if hint := _HINTS.get((Type.CARDS if given.type == Type.SEAT else given.type, wanted)):
        return hint
    if given.type in (Type.CARDS, Type.SEAT):
        return f"Say what about them: count({name}), high({name}), {name} has A."
    if wanted == Type.BOOL:
        return f"Compare it with something: {name} {'has' if given.type == Type.SET else 'is'} ..."
    return None


def unify(values: Sequence[Typed], game: Game) -> list[Expr]:
    """The values as one type."""
    types = {value.type for value in values}
    wanted = values[0].type
    if wanted == Type.TUPLE and len(types) == 1:
        columns = [unify(column, game) for column in _columns(values)]
        return [Expr("tuple", wanted, row) for row in zip(*columns, strict=True)]
    for wider, narrower in (
        (Type.CARDS, {Type.SEAT}),
        (Type.NUMBER, {Type.BOOL}),
        (Type.RANK, {Type.NUMBER}),
        (Type.SET, {Type.RANK, Type.SUIT, Type.NUMBER}),
    ):
        if wider in types and types <= {wider, *narrower}:
            wanted = wider
    return [coerce(value, wanted, game) for value in values]


def _columns(tuples: Sequence[Typed]) -> list[list[Typed]]:
    width = len(tuples[0].expr.args)
    for other in tuples:
        if len(other.expr.args) != width:
            raise other.place.error(f"this tuple has {len(other.expr.args)} parts, not {width}")
    return [[Typed(value.expr.args[i], value.place) for value in tuples] for i in range(width)]


def conditional(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    """A tuple is always written out, so a choice of tuples is a tuple of choices."""
    if then.type != Type.TUPLE:
        return Expr("if", then.type, (condition, then, otherwise))
    pairs = zip(then.args, otherwise.args, strict=True)
    return Expr("tuple", Type.TUPLE, tuple(conditional(condition, a, b) for a, b in pairs))


def compare(op: str, left: Typed, right: Typed, game: Game) -> Expr:
    """Any comparison, in terms of `==` and `<`."""
    if Type.TEXT in (left.type, right.type) and op in ("==", "!="):
        left, right = _as_label(left, right), _as_label(right, left)
    a, b = unify([left, right], game)
    where = left.place.through(right.place)
    if op in ("==", "!="):
        return _equal(a, b, where) if op == "==" else test("not", _equal(a, b, where))
    less = _less(*((a, b) if op in ("<", ">=") else (b, a)), where)
    return less if op in ("<", ">") else test("not", less)


def _as_label(value: Typed, other: Typed) -> Typed:
    """Text is coded by its place among the labels of the column that it is compared with."""
    column = next((e.value for e in other.expr.walk() if e.op == "column"), None)
    if value.expr.op != "const" or other.type != Type.TEXT or column is None:
        return value
    text = str(value.expr.value)
    if text not in column.labels:
        raise value.place.error(f"no deal has {text} in its {column.name} column")
    return Typed(const(Type.TEXT, column.labels.index(text)), value.place)


def _unguarded(kind: str, tests: list[Expr]) -> Expr:
    """Unlike `and` and `or`, this looks at every part, so a mistake in any one is reported."""
    return test("fold", *(part for each in tests for part in (TRUE, each)), value=Fold(kind))


def _equal(a: Expr, b: Expr, where: Place) -> Expr:
    if a.type == Type.TUPLE:
        return _unguarded(
            "all", [_equal(*pair, where) for pair in zip(a.args, b.args, strict=True)]
        )
    if a.type in (Type.CARDS, Type.SET):
        raise where.error("cards do not compare", "Write hero is AK, or compare their ranks(...).")
    return test("==", a, b)


def _less(a: Expr, b: Expr, where: Place) -> Expr:
    if a.type == Type.TUPLE:
        pairs = list(zip(a.args, b.args, strict=True))
        ties = [_equal(*pair, where) for pair in pairs]
        wins = [_unguarded("all", [*ties[:i], _less(*p, where)]) for i, p in enumerate(pairs)]
        return _unguarded("any", wins)
    require_order(a.type, where)
    return test("<", a, b)


def require_order(type: Type, where: Place) -> None:
    if type in (Type.CARDS, Type.SET, Type.TUPLE, *_UNORDERED):
        hint = "Compare their strength(...), or high(...)." * (type in (Type.CARDS, Type.SEAT))
        raise where.error(f"{type.phrase} cannot be greater or less", hint or None)


def piles(cards: Expr) -> set[Expr]:
    """The zones and seats that the cards may come from."""
    if not cards.args:
        return {cards}
    sources = {"only": cards.args[:1], "if": cards.args[1:]}.get(cards.op, cards.args)
    return set().union(*map(piles, sources))


def card_count(cards: Expr, game: Game) -> tuple[int, int]:
    """The fewest and the most cards that there can be."""
    if cards.op == "zone":
        return game.zones[cards.value], game.zones[cards.value]
    if cards.op in ("seat", "each"):
        sizes = game.seats.cards if cards.op == "each" else [game.seats.cards[cards.value]]
        return min(sizes), max(sizes)
    most = sum(card_count(pile, game)[1] for pile in piles(cards))
    if cards.op == "if":
        counts = [card_count(branch, game) for branch in cards.args[1:]]
        return min(count[0] for count in counts), max(count[1] for count in counts)
    whole = [part for part in dict.fromkeys(cards.args) if cards.op == "union" and not part.args]
    # A seat variable may be any other seat here, and then adds nothing.
    seats = [part for part in whole if part.op == "seat"] or [p for p in whole if p.op == "each"][
        :1
    ]
    return sum(card_count(p, game)[0] for p in whole if p.op == "zone" or p in seats), most
