"""The checker's rule for `any(BODY for VARIABLE in GROUP if TEST)` and its like.

A loop over ranks, suits or a list is written out, with a test and a body for each member. A loop
over seats is not, since the table's size is not known yet: it has one body, about an `each` seat.
"""

from typing import NamedTuple

from cardodds.cards.deck import CardSet
from cardodds.cards.game import Game
from cardodds.cards.rankings import straight_windows
from cardodds.errors import suggestion
from cardodds.language.coercion import Typed, coerce, extreme, fold, require_order
from cardodds.language.context import Context, Scope
from cardodds.language.place import Place
from cardodds.language.syntax import Syntax
from cardodds.language.tree import TRUE, Expr, Fold, Type, const

_QUANTIFIERS = ("any", "all", "count", "sum", "min", "max")
_SEAT_GROUPS = ("players", "opponents")
_GROUPS = ("players", "suits", "ranks", "opponents", "straights")


class _Loop(NamedTuple):
    variable: str
    group: Syntax
    condition: Syntax | None


def check_quantifier(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    function, opening, body, outer, *inner, closing = syntax.parts
    kind = function.text
    if kind not in _QUANTIFIERS:
        hint = suggestion(kind, _QUANTIFIERS) or f"Use one of {', '.join(_QUANTIFIERS)}."
        raise function.place.error(f"{function.place.brief} cannot take a for", hint)
    if inner:
        if kind in ("min", "max"):
            raise inner[0].place.error(f"{kind} takes one for", f"Put one {kind} inside another.")
        # any(x for a in A for b in B) is any(any(x for b in B) for a in A).
        body = syntax._replace(parts=(function, opening, body, *inner, closing))
        if kind == "count":
            kind = "sum"  # The inner loops count, and this one adds up their counts.

    loop = _read_loop(outer)
    members = _members(context, loop.group, scope)
    over_seats = loop.group.text in _SEAT_GROUPS
    level = context.seat_loops
    if over_seats:
        context.seat_loops += 1
    tests, bodies = [], []
    for member in members:
        bound = {**scope, loop.variable: member}
        tests.append(context.wanted(loop.condition, Type.BOOL, bound) if loop.condition else TRUE)
        bodies.append(context.check(body, bound))
    context.seat_loops = level

    folded = _combine(kind, tests, bodies, syntax.place, context.game)
    if not over_seats:
        return folded
    first_seat = 1 if loop.group.text == "opponents" else 0
    how = folded.value._replace(level=level, first=first_seat)
    return Expr("seats", folded.type, folded.args, how)


def _read_loop(loop: Syntax) -> _Loop:
    _for, variable, group, *if_and_test = loop.parts
    return _Loop(variable.text, group, if_and_test[-1] if if_and_test else None)


def _members(context: Context, group: Syntax, scope: Scope) -> list[Expr]:
    """What the loop's variable stands for, in turn."""
    if group.kind == "list":
        return [context.check(part, scope).expr for part in group.bracketed]
    if group.text not in _GROUPS:
        hint = suggestion(group.text, _GROUPS) or f"Use {', '.join(_GROUPS)} or a [list]."
        raise group.place.error(f"for cannot run over {group.place.brief}", hint)
    game = context.game
    if group.text == "suits" and game.deck.suits:
        return [const(Type.SUIT, suit) for suit in range(len(game.deck.suits))]
    if group.text == "ranks" and game.deck.ranks:
        return [const(Type.RANK, rank + 1) for rank in range(len(game.deck.ranks))]
    if group.text == "straights" and (straights := _straights(game)):
        return [const(Type.SET, cards) for cards in straights]
    if group.text in _SEAT_GROUPS and game.seats.most:
        return [Expr("each", Type.SEAT, value=context.seat_loops)]
    raise group.place.error(f"{game.title} has no {group.text}")


def _straights(game: Game) -> list[CardSet]:
    """For each straight of the game, all the cards of its ranks."""
    deck, poker = game.deck, game.poker
    windows = straight_windows(len(deck.ranks), poker.ace_low, poker.rankings[0].cards)
    return [sum(deck.of_rank[rank] for rank in set(window)) for window in windows]


def _combine(kind: str, tests: list[Expr], bodies: list[Typed], place: Place, game: Game) -> Expr:
    """One value from the bodies whose tests hold."""
    if kind in ("min", "max"):
        require_order(bodies[0].type, bodies[0].place)
        return extreme(kind, tests, bodies, place, game)
    body_type = Type.NUMBER if kind == "sum" else Type.BOOL
    checked = [coerce(body, body_type, game) for body in bodies]
    if kind in ("any", "all"):
        return fold(Fold(kind), Type.BOOL, tests, checked)
    # A count is a sum in which each yes is 1.
    return fold(Fold("sum"), Type.NUMBER, tests, checked)
