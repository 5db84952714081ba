"""Give a question its meaning in a game: resolve names, expand words and check types.

Each kind of syntax in `grammar.lark` has one rule in `RULES`. The short rules are here, and the
longer ones have modules of their own. Every rule takes the same three arguments.
"""

from cardodds.language import arithmetic, comparisons, functions, names, quantifiers
from cardodds.language.coercion import conditional, unify
from cardodds.language.context import Context, Rule, Scope
from cardodds.language.syntax import Syntax
from cardodds.language.tree import Expr, Type, const, test


def _text(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """Text in quotes, which only a log's column can be compared with."""
    unquoted = syntax.text[1:-1]
    if context.columns is None:
        raise syntax.place.error("a question takes no quotes", f"Write {unquoted}.")
    return const(Type.TEXT, unquoted)


def _word(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """`hero`, `hearts`, `Ah`. A name wins over a card that is spelled alike."""
    found = context.named(syntax.place, scope) or names.card_name(syntax.place, context.game)
    if found is None:
        columns = context.columns or {}
        raise names.unknown_word(
            syntax.place, context.game, others=[*scope, *columns, *context.variables]
        )
    return found


def _several(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """`a, b`."""
    parts = tuple(context.check(part, scope).expr for part in syntax.parts)
    return Expr("tuple", Type.TUPLE, parts)


def _group(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """`(a)`, or the tuple `(a, b)`."""
    inside = syntax.bracketed
    if len(inside) == 1:
        return context.check(inside[0], scope).expr
    return _several(context, syntax._replace(parts=inside), scope)


def _list(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """`[A, hearts]`: the cards that are in any of the sets."""
    sets = [context.wanted(part, Type.SET, scope) for part in syntax.bracketed]
    if any(member.op != "const" for member in sets):
        return Expr("set", Type.SET, tuple(sets))
    cards = 0
    for member in sets:
        cards |= member.value
    return const(Type.SET, cards)


def _conditional(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """`a if test else b`."""
    then, _if, condition, otherwise = syntax.parts
    branches = unify([context.check(then, scope), context.check(otherwise, scope)], context.game)
    return conditional(context.wanted(condition, Type.BOOL, scope), *branches)


def _either(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    return test("or", *(context.wanted(part, Type.BOOL, scope) for part in syntax.parts))


def _both(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    return test("and", *(context.wanted(part, Type.BOOL, scope) for part in syntax.parts))


def _negation(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    _not, denied = syntax.parts
    return test("not", context.wanted(denied, Type.BOOL, scope))


RULES: dict[str, Rule] = {
    "text": _text,
    "word": _word,
    "several": _several,
    "group": _group,
    "list": _list,
    "conditional": _conditional,
    "either": _either,
    "both": _both,
    "negation": _negation,
    "number": arithmetic.check_number,
    "signed": arithmetic.check_signed,
    "sum": arithmetic.check_sum,
    "product": arithmetic.check_product,
    "comparison": comparisons.check_comparison,
    "match": comparisons.check_match,
    "call": functions.check_call,
    "quantifier": quantifiers.check_quantifier,
}


class Checker(Context):
    """A context that follows the language's rules. Each question needs a new one."""

    rules = RULES
