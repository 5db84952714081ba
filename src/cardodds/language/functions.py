"""The checker's rule for a call, and the built-in functions, each an entry of `FUNCTIONS`."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.errors import Error
from cardodds.language.arithmetic import times
from cardodds.language.coercion import (
    CARD_TYPES,
    Typed,
    card_count,
    coerce,
    conditional,
    extreme,
    union,
)
from cardodds.language.context import Context, Scope
from cardodds.language.names import unknown_function
from cardodds.language.place import Place
from cardodds.language.syntax import Syntax
from cardodds.language.tree import TRUE, Expr, Type, const, test
from cardodds.language.vocabulary import BUILT_INS, is_reserved
from cardodds.prose import plural


@dataclass(frozen=True)
class Call:
    """A call of a built-in function, whose arguments have been checked."""

    name: str
    args: list[Typed]
    place: Place
    game: Game

    def arg(self, position: int, type: Type) -> Expr:
        return coerce(self.args[position], type, self.game)

    def ranked_cards(self, position: int = 0) -> Expr:
        """An argument that is cards, for a function that looks at their ranks or suits."""
        cards = self.arg(position, Type.CARDS)
        if not self.game.deck.ranks:
            message = f"{self.name} needs ranks and suits, which this deck's cards do not have"
            raise self.place.error(message, "Use count(...) or has with the cards' names.")
        return cards


class Function(NamedTuple):
    """How to give a call its meaning, and the numbers of arguments that it may have."""

    meaning: Callable[[Call], Expr]
    arities: Container[int] = (1,)


def check_call(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """`name(a, b)`, where the name is a defined word or a built-in function."""
    function, _opening, *arguments, _closing = syntax.parts
    name, game = function.text, context.game
    if name == "points":
        # Its arguments, such as A=4, are not expressions.
        return _points(context, arguments, syntax.place, scope)
    if name == "subsets" and name not in game.words:
        return _subsets(context, arguments, syntax.place, scope)
    if name not in game.words and name not in BUILT_INS:
        raise unknown_function(function.place, [argument.text for argument in arguments], game)
    if name == "previous" and context.columns is None:
        raise function.place.error("previous is only for an audit, where deals have an order")
    args = [context.check(argument, scope) for argument in arguments]
    word = game.words.get(name)
    if word and (word.form(len(args)) or not is_reserved(name)):
        return context.expand(word, args, syntax.place)
    if name in _NOT_FUNCTIONS:
        raise _misused(name, _NOT_FUNCTIONS[name], syntax.place)
    if len(args) not in FUNCTIONS[name].arities:
        message = f"{name} cannot take {len(args)} {plural(len(args), 'value')}"
        raise _misused(name, message, syntax.place)
    return FUNCTIONS[name].meaning(Call(name, args, syntax.place, game))


def _misused(name: str, message: str, place: Place) -> Error:
    return place.error(message, f"Write {BUILT_INS[name].usage}.")


def _points(context: Context, arguments: list[Syntax], place: Place, scope: Scope) -> Expr:
    """`points(hand, A=4, K=3)` is `4 * count(hand, A) + 3 * count(hand, K)`."""
    if len(arguments) < 2:
        raise _misused("points", "points needs cards and what they score", place)
    hand, *scores = arguments
    cards = context.wanted(hand, Type.CARDS, scope)
    terms = []
    for scoring, worth in _scores(context, "points", scores, scope):
        terms.append(times(worth, Expr("count", Type.NUMBER, (cards, scoring))))
    return Expr("add", Type.NUMBER, tuple(terms))


def _scores(
    context: Context, function: str, scores: list[Syntax], scope: Scope
) -> Iterator[tuple[Expr, Expr]]:
    """Each `A=4` as its set and its number."""
    for score in scores:
        if score.kind != "comparison" or [op.text for op in score.operators] != ["="]:
            raise _misused(function, "a score is a rank or set, = and a number", score.place)
        scoring, worth = score.operands
        yield context.wanted(scoring, Type.SET, scope), context.wanted(worth, Type.NUMBER, scope)


def _subsets(context: Context, arguments: list[Syntax], place: Place, scope: Scope) -> Expr:
    """`subsets(hand, 15, A=1, 2=2, ...)`, as in cribbage's fifteens."""
    if len(arguments) < 3:
        raise _misused("subsets", "subsets needs cards, a total and what they score", place)
    hand, written_total, *written_scores = arguments
    cards = context.wanted(hand, Type.CARDS, scope)
    total = context.wanted(written_total, Type.NUMBER, scope)
    scores = list(_scores(context, "subsets", written_scores, scope))
    for whole in (total, *(worth for _, worth in scores)):
        if whole.op != "const" or whole.value not in range(1, limits.SUBSET_TOTAL + 1):
            message = f"these numbers must be written out, from 1 to {limits.SUBSET_TOTAL}"
            raise _misused("subsets", message, place)
    if any(scoring.op != "const" for scoring, _ in scores):
        raise _misused("subsets", "the cards that score cannot depend on the deal", place)
    worths = tuple((scoring.value, int(worth.value)) for scoring, worth in scores)
    return Expr("subsets", Type.NUMBER, (cards,), (int(total.value), worths))


def _dealt(call: Call) -> Expr:
    game = call.game

    def first(cards: Expr) -> Expr:
        if cards.op == "union":
            # What a play draws to a join was no part of the deal.
            return union([first(part) for part in cards.args if was_dealt(part)])
        if cards.op == "each":
            each = cards
            for seat in range(game.seats.most):
                named = Expr("seat", Type.SEAT, value=seat)
                if first(named) != named:
                    cards = conditional(test("==", each, named), first(named), cards)
            return cards
        if cards.op not in ("zone", "seat") or not was_dealt(cards):
            raise _misused("dealt", "dealt takes a seat or a zone that the game deals", call.place)
        copy = game.as_dealt(pile_name(cards))
        return Expr("zone", Type.CARDS, value=copy) if copy in game.zones else cards

    def pile_name(cards: Expr) -> str:
        return f"p{cards.value + 1}" if cards.op == "seat" else str(cards.value)

    def was_dealt(cards: Expr) -> bool:
        name = pile_name(cards)
        return name not in game.varying or game.as_dealt(name) in game.zones

    return first(call.arg(0, Type.CARDS))


def _count(call: Call) -> Expr:
    first = call.args[0].expr
    if len(call.args) == 2 and (first.op, first.type) == ("const", Type.SET):
        second = call.arg(1, Type.SET)
        if second.op == "const":
            return const(Type.NUMBER, call.game.deck.count(first.value & second.value))
    cards = call.arg(0, Type.CARDS)
    everything = const(Type.SET, call.game.deck.everything)
    within = call.arg(1, Type.SET) if len(call.args) == 2 else everything
    return Expr("count", Type.NUMBER, (cards, within))


def _only(call: Call) -> Expr:
    return Expr("only", Type.CARDS, (call.arg(0, Type.CARDS), call.arg(1, Type.SET)))


def _rank_at(position: int, call: Call) -> Expr:
    return Expr("nth", Type.RANK, (call.ranked_cards(),), position)


def _nth(call: Call) -> Expr:
    cards = call.ranked_cards()
    position = call.args[1]
    n = position.expr.value
    is_constant = position.expr.op == "const" and position.type == Type.NUMBER
    if not is_constant or n < 1 or n.denominator != 1:
        message = "the position must be a whole number from 1"
        raise position.place.error(message, "Write nth(flop, 2).")
    return Expr("nth", Type.RANK, (cards,), int(n))


def _measure(type: Type, call: Call) -> Expr:
    """A function of cards that the engine knows by its name."""
    return Expr(call.name, type, (call.ranked_cards(),))


def _starting_hand(call: Call) -> Expr:
    cards = call.ranked_cards()
    size = card_count(cards, call.game)
    if not size.fewest == size.most == 2:
        place = call.args[0].place
        message = f"a starting hand is two cards, and {place.brief} is not"
        raise place.error(message, "Use ranks(...) for any number of cards.")
    return Expr("starting_hand", Type.STARTING_HAND, (cards,))


def _strength(call: Call, type: Type = Type.STRENGTH) -> Expr:
    parts = [call.ranked_cards(position) for position in range(len(call.args))]
    # Hand and board stay apart only where a rule, such as Omaha's, takes so many from each.
    if call.game.poker.use is None:
        parts = [union(parts)]
    return Expr("strength", type, tuple(parts))


def _low_strength(call: Call) -> Expr:
    if not call.game.poker.is_split:
        message = f"{call.name} is for the low half of a split pot, and {call.game.title} has none"
        raise call.place.error(message, "Use strength(...), or a game such as omaha8.")
    return _strength(call, Type.LOW_STRENGTH)


def _qualifies(call: Call) -> Expr:
    """A hand that misses its ranking's qualifier has no strength at all."""
    type = Type.LOW_STRENGTH if call.game.poker.is_split else Type.STRENGTH
    return test("<", const(type, 0), _strength(call, type))


def _beaten_by(call: Call, size: int | None = None) -> Expr:
    hand, board = call.ranked_cards(0), call.ranked_cards(1)
    held = card_count(hand, call.game)
    if held.fewest != held.most:
        place = call.args[0].place
        raise place.error(f"{call.name} needs a whole hand, and {place.brief} varies in size")
    args = (_strength(call), union([hand, board]), board)
    return Expr("beaten_by", Type.NUMBER, args, size or held.most)


def _nuts(call: Call) -> Expr:
    # Where only so many of a hand's cards play, no hand wins unless some so many cards do.
    use = call.game.poker.use
    return test("<", _beaten_by(call, use[0] if use else None), const(Type.NUMBER, 1))


def _part_of_strength(type: Type, call: Call) -> Expr:
    return Expr(call.name, type, (_strength(call),))


def _extreme(call: Call) -> Expr:
    tests = [TRUE] * len(call.args)
    return extreme(call.name, tests, call.args, call.place, call.game)


def _abs(call: Call) -> Expr:
    return Expr("abs", Type.NUMBER, (call.arg(0, Type.NUMBER),))


def _previous(call: Call) -> Expr:
    value = call.args[0]

    def before(expr: Expr) -> Expr:
        if expr.type == Type.TUPLE:
            return Expr("tuple", Type.TUPLE, tuple(map(before, expr.args)))
        if expr.type in (*CARD_TYPES, Type.SET):
            message = "previous takes a value, not cards"
            raise value.place.error(message, "Try previous(hero has A).")
        return Expr("previous", expr.type, (expr,))

    return before(value.expr)


_TWO_OR_MORE = range(2, limits.QUESTION_LENGTH)

FUNCTIONS = {
    "count": Function(_count, arities=(1, 2)),
    "only": Function(_only, arities=(2,)),
    "high": Function(partial(_rank_at, 1)),
    "low": Function(partial(_rank_at, -1)),
    "nth": Function(_nth, arities=(2,)),
    "distinct": Function(partial(_measure, Type.NUMBER)),
    "ranks": Function(partial(_measure, Type.RANKS)),
    "starting_hand": Function(_starting_hand),
    "pattern": Function(partial(_measure, Type.PATTERN)),
    "shape": Function(partial(_measure, Type.SHAPE)),
    "run": Function(partial(_measure, Type.NUMBER)),
    "straight_ranks": Function(partial(_measure, Type.NUMBER)),
    "open_ended": Function(partial(_measure, Type.BOOL)),
    "strength": Function(_strength, arities=(1, 2)),
    "low_strength": Function(_low_strength, arities=(1, 2)),
    "qualifies": Function(_qualifies, arities=(1, 2)),
    "beaten_by": Function(_beaten_by, arities=(2,)),
    "nuts": Function(_nuts, arities=(2,)),
    "dealt": Function(_dealt),
    "category": Function(partial(_part_of_strength, Type.CATEGORY), arities=(1, 2)),
    "lead": Function(partial(_part_of_strength, Type.RANK), arities=(1, 2)),
    "min": Function(_extreme, arities=_TWO_OR_MORE),
    "max": Function(_extreme, arities=_TWO_OR_MORE),
    "abs": Function(_abs),
    "previous": Function(_previous),
}

# Built-in words that look like functions, and what to say when one is called as such.
_NOT_FUNCTIONS = {
    "mean": "mean(...) can only be the whole value of a question",
    "any": "any needs a for",
    "all": "all needs a for",
    "sum": "sum needs a for",
}
