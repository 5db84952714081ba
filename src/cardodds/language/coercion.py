"""What may stand where a type is wanted, how values combine, and how many cards there can be."""

from collections.abc import Sequence
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.cards.notation import deck_hint, read_rank
from cardodds.language.place import Place
from cardodds.language.tree import TRUE, Expr, Fold, Type, const, test

CARD_TYPES = (Type.CARDS, Type.SEAT)
"""A seat stands for its cards wherever cards are wanted."""

_UNORDERED = (*CARD_TYPES, Type.SET, Type.TUPLE, Type.SUIT, Type.TEXT)
# Each type, and the others that turn into it when they are mixed with it.
_ABSORBS = {
    Type.CARDS: {Type.SEAT},
    Type.NUMBER: {Type.BOOL},
    Type.RANK: {Type.NUMBER},
    Type.SET: {Type.RANK, Type.SUIT, Type.NUMBER},
}
# By the type that was given and the type that was wanted.
_HINTS = {
    (
        Type.SET,
        Type.CARDS,
    ): "Name a seat or zone here, and say after given what it holds.",
    (Type.CARDS, Type.SET): "A set is a card, a rank, a suit, a named set, or a [list] of these.",
    (Type.RANK, Type.NUMBER): "Ranks only compare, or subtract from each other.",
    (Type.STRENGTH, Type.CATEGORY): "Use category(...) to compare with a kind of hand.",
    (Type.CATEGORY, Type.STRENGTH): "Use category(...) to compare with a kind of hand.",
    (Type.TUPLE, Type.BOOL): "Join tests with and; put alternatives in brackets: [AA, KK].",
}


class Typed(NamedTuple):
    """An expression, and the place to point at if it does not fit."""

    expr: Expr
    place: Place

    @property
    def type(self) -> Type:
        return self.expr.type


class CardCount(NamedTuple):
    fewest: int
    most: int


def coerce(given: Typed, wanted: Type, game: Game) -> Expr:
    """The expression as the type that is wanted, or an error that says what to write."""
    expr = given.expr
    if expr.type == wanted:
        return expr
    match expr.type, wanted:
        case Type.SEAT, Type.CARDS:
            return expr
        case Type.BOOL, Type.NUMBER:
            return Expr("add", wanted, (expr,))  # A sum of one test: 1 for yes, 0 for no.
        case ((Type.RANK | Type.SUIT), Type.SET):
            return _cards_of(expr, game)
        case Type.NUMBER, Type.SET:
            return _cards_of(coerce(given, Type.RANK, game), game)
        case Type.NUMBER, Type.RANK if expr.op == "const":
            return _written_rank(given, game)
        case Type.NUMBER, Type.RANK if expr.op == "if":
            condition, *branches = expr.args
            ranks = [coerce(Typed(branch, given.place), wanted, game) for branch in branches]
            return Expr("if", wanted, (condition, *ranks))
    message = f"{given.place.brief} is {expr.type.phrase}, but {wanted.phrase} is needed here"
    raise given.place.error(message, _hint(given, wanted))


def _cards_of(rank_or_suit: Expr, game: Game) -> Expr:
    if rank_or_suit.op != "const":
        return Expr("set", Type.SET, (rank_or_suit,))
    cards = game.deck.of_rank if rank_or_suit.type == Type.RANK else game.deck.of_suit
    return const(Type.SET, cards[rank_or_suit.value])


def _written_rank(digits: Typed, game: Game) -> Expr:
    """The 9 of `high(flop) > 9` is parsed as a number, but means the rank that is written so."""
    rank = read_rank(str(digits.expr.value), game.deck)
    if rank is None:
        message = f"{digits.expr.value} is not a rank of this deck"
        raise digits.place.error(message, deck_hint(game.deck))
    return const(Type.RANK, rank)


def _hint(given: Typed, wanted: Type) -> str | None:
    name = given.place.brief
    found = Type.CARDS if given.type in CARD_TYPES else given.type
    if (found, wanted) in _HINTS:
        return _HINTS[found, wanted]
    if (found, wanted) == (Type.CATEGORY, Type.SET):
        return f"Test the kind of hand: category(...) is {name}."
    if found == Type.CARDS:
        return f"Say what about them: count({name}), high({name}), {name} has A."
    if wanted == Type.BOOL:
        verb = "has" if found == Type.SET else "is"
        return f"Compare it with something: {name} {verb} ..."
    return None


def unify(values: Sequence[Typed], game: Game) -> list[Expr]:
    """The values as one type: the one that absorbs the others, or else the first value's."""
    types = {value.type for value in values}
    if types == {Type.TUPLE}:
        columns = [unify(column, game) for column in _columns(values)]
        return [Expr("tuple", Type.TUPLE, row) for row in zip(*columns, strict=True)]
    wanted = values[0].type
    for wider, narrower in _ABSORBS.items():
        if wider in types and types - {wider} <= narrower:
            wanted = wider
    return [coerce(value, wanted, game) for value in values]


def _columns(tuples: Sequence[Typed]) -> list[list[Typed]]:
    """The first parts of all the tuples, then their second parts, and so on."""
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


def fold(how: Fold, type: Type, tests: Sequence[Expr], bodies: Sequence[Expr]) -> Expr:
    """One value from the bodies whose tests hold. Tests and bodies alternate in its args."""
    args: list[Expr] = []
    for guard, body in zip(tests, bodies, strict=True):
        args += [guard, body]
    return Expr("fold", type, tuple(args), how)


def extreme(kind: str, tests: list[Expr], bodies: list[Typed], place: Place, game: Game) -> Expr:
    """The `min` or `max` of the bodies whose tests hold."""
    unified = unify(bodies, game)
    require_order(unified[0].type, bodies[0].place)
    return fold(Fold(kind, place), unified[0].type, tests, unified)


def compare(op: str, left: Typed, right: Typed, game: Game) -> Expr:
    """Any comparison, in terms of `==` and `<`."""
    if Type.TEXT in (left.type, right.type) and op in ("==", "!="):
        left, right = _as_label(left, right), _as_label(right, left)
    a, b = unify([left, right], game)
    where = left.place.through(right.place)
    match op:
        case "==":
            return _equal(a, b, where)
        case "!=":
            return test("not", _equal(a, b, where))
        case "<":
            return _less(a, b, where)
        case ">":
            return _less(b, a, where)
        case "<=":
            return test("not", _less(b, a, where))
        case ">=":
            return test("not", _less(a, b, where))
    raise ValueError(f"{op} is not a comparison")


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
    return fold(Fold(kind), Type.BOOL, [TRUE] * len(tests), tests)


def _equal(a: Expr, b: Expr, where: Place) -> Expr:
    if a.type == Type.TUPLE:
        pairs = zip(a.args, b.args, strict=True)
        return _unguarded("all", [_equal(x, y, where) for x, y in pairs])
    if a.type in (Type.CARDS, Type.SET):
        raise where.error("cards do not compare", "Write hero is AK, or compare their ranks(...).")
    return test("==", a, b)


def _less(a: Expr, b: Expr, where: Place) -> Expr:
    if a.type != Type.TUPLE:
        require_order(a.type, where)
        return test("<", a, b)
    # As in a dictionary: some part is less, and all the parts before it are equal.
    pairs = list(zip(a.args, b.args, strict=True))
    ties = [_equal(x, y, where) for x, y in pairs]
    ways = []
    for position, (x, y) in enumerate(pairs):
        ways.append(_unguarded("all", [*ties[:position], _less(x, y, where)]))
    return _unguarded("any", ways)


def require_order(type: Type, where: Place) -> None:
    if type in _UNORDERED:
        hint = "Compare their strength(...), or high(...)." if type in CARD_TYPES else None
        raise where.error(f"{type.phrase} cannot be greater or less", hint)


def union(parts: list[Expr]) -> Expr:
    """The cards of all the parts, with a pile that is named twice taken once."""
    if len(parts) == 1:
        return parts[0]
    flat: list[Expr] = []
    for part in parts:
        flat += part.args if part.op == "union" else [part]
    return Expr("union", Type.CARDS, tuple(dict.fromkeys(flat)))


def piles(cards: Expr) -> set[Expr]:
    """The zones and seats that the cards may come from."""
    if not cards.args:
        return {cards}
    if cards.op == "only":
        source, _within = cards.args
        return piles(source)
    sources = cards.args[1:] if cards.op == "if" else cards.args
    return {pile for source in sources for pile in piles(source)}


def card_count(cards: Expr, game: Game) -> CardCount:
    """The fewest and the most cards that there can be."""
    match cards.op:
        case "zone":
            size = game.zones[cards.value]
            return CardCount(0 if cards.value in game.varying else size, size)
        case "seat":
            size = game.seats.cards[cards.value]
            return CardCount(0 if f"p{cards.value + 1}" in game.varying else size, size)
        case "each":
            fewest = min(game.seats.cards) if game.varying.isdisjoint(game.seat_index) else 0
            return CardCount(fewest, max(game.seats.cards))
        case "if":
            then, otherwise = (card_count(branch, game) for branch in cards.args[1:])
            return CardCount(min(then.fewest, otherwise.fewest), max(then.most, otherwise.most))
    fewest = sum(card_count(pile, game).fewest for pile in _sure_piles(cards))
    most = sum(card_count(pile, game).most for pile in piles(cards))
    return CardCount(fewest, most)


def _sure_piles(cards: Expr) -> list[Expr]:
    """Different piles whose every card is sure to be among the cards."""
    if cards.op != "union":
        return []
    zones = [part for part in cards.args if part.op == "zone"]
    seats = [part for part in cards.args if part.op == "seat"]
    variables = [part for part in cards.args if part.op == "each"]
    # A seat variable may be any other seat here, and then adds nothing.
    return zones + (seats or variables[:1])
