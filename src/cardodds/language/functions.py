"""Check a call of a built-in function."""

from cardodds.cards.game import Game
from cardodds.language.coercion import Typed, card_count, coerce, require_order, unify
from cardodds.language.place import Place
from cardodds.language.tree import TRUE, Expr, Fold, Type, const
from cardodds.language.vocabulary import BUILT_INS

POKER = {"strength": Type.STRENGTH, "category": Type.CATEGORY, "lead": Type.RANK}
_OF_RANKS = {
    "distinct": Type.NUMBER,
    "ranks": Type.RANKS,
    "starting_hand": Type.STARTING_HAND,
    "pattern": Type.PATTERN,
    "shape": Type.SHAPE,
    "run": Type.NUMBER,
    "straight_ranks": Type.NUMBER,
    "open_ended": Type.BOOL,
}
_ARITIES = {"count": (1, 2), "only": (2,), "nth": (2,), **dict.fromkeys(POKER, (1, 2))}
_NOT_PLAIN = {
    "mean": "mean(...) can only be the whole value of a question",
    **{name: f"{name} needs a for" for name in ("any", "all", "sum")},
}


def built_in(name: str, args: list[Typed], place: Place, game: Game) -> Expr:
    usage = f"Write {BUILT_INS[name].usage}."
    if name in _NOT_PLAIN:
        raise place.error(_NOT_PLAIN[name], usage)
    if name in ("min", "max") and len(args) >= 2:
        return extreme(name, [TRUE] * len(args), args, place, game)
    if len(args) not in _ARITIES.get(name, (1,)) or name in ("min", "max"):
        raise place.error(f"{name} cannot take {values(len(args))}", usage)
    if name == "abs":
        return Expr(name, Type.NUMBER, (coerce(args[0], Type.NUMBER, game),))
    if name == "previous":
        return _previous(args[0], game)
    cards = coerce(args[0], Type.CARDS, game)
    if name in ("count", "only"):
        within = (
            coerce(args[1], Type.SET, game) if args[1:] else const(Type.SET, game.deck.everything)
        )
        return Expr(name, Type.NUMBER if name == "count" else Type.CARDS, (cards, within))
    if not game.deck.ranks:
        message = f"{name} needs ranks and suits, which this deck's cards do not have"
        raise place.error(message, "Use count(...) or has with the cards' names.")
    if name in POKER:
        return _poker(name, [coerce(arg, Type.CARDS, game) for arg in args], game)
    if name in ("high", "low", "nth"):
        n = _position(args[1]) if name == "nth" else {"high": 1, "low": -1}[name]
        return Expr("nth", Type.RANK, (cards,), n)
    if name == "starting_hand" and card_count(cards, game) != (2, 2):
        message = f"a starting hand is two cards, and {args[0].place.brief} is not"
        raise args[0].place.error(message, "Use ranks(...) for any number of cards.")
    return Expr(name, _OF_RANKS[name], (cards,))


def values(count: int) -> str:
    return f"{count} value{'s' * (count != 1)}"


def _previous(value: Typed, game: Game) -> Expr:
    if value.type == Type.TUPLE:
        parts = (_previous(Typed(part, value.place), game) for part in value.expr.args)
        return Expr("tuple", Type.TUPLE, tuple(parts))
    if value.type in (Type.CARDS, Type.SEAT, Type.SET):
        raise value.place.error("previous takes a value, not cards", "Try previous(hero has A).")
    return Expr("previous", value.type, (value.expr,))


def _poker(name: str, parts: list[Expr], game: Game) -> Expr:
    if game.poker.use is None:
        parts = [union(parts)]
    strength = Expr("strength", Type.STRENGTH, tuple(parts))
    return strength if name == "strength" else Expr(name, POKER[name], (strength,))


def _position(n: Typed) -> int:
    value = n.expr.value
    if (n.expr.op, n.type) != ("const", Type.NUMBER) or value < 1 or value.denominator != 1:
        raise n.place.error("the position must be a whole number from 1", "Write nth(flop, 2).")
    return int(value)


def union(parts: list[Expr]) -> Expr:
    flat = [p for part in parts for p in (part.args if part.op == "union" else (part,))]
    return parts[0] if len(parts) == 1 else Expr("union", Type.CARDS, tuple(dict.fromkeys(flat)))


def extreme(kind: str, tests: list[Expr], bodies: list[Typed], place: Place, game: Game) -> Expr:
    """The `min` or `max` of the bodies whose tests hold."""
    unified = unify(bodies, game)
    require_order(unified[0].type, bodies[0].place)
    args = tuple(part for pair in zip(tests, unified, strict=True) for part in pair)
    return Expr("fold", unified[0].type, args, Fold(kind, place))
