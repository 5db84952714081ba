"""The checker's rules for numbers, and for `+`, `-`, `*`, `/`, `//` and `%`."""

from fractions import Fraction

from cardodds import limits
from cardodds.errors import LimitError
from cardodds.language.coercion import CARD_TYPES, coerce, union
from cardodds.language.context import Context, Scope
from cardodds.language.syntax import Syntax
from cardodds.language.tree import Expr, Type, number

_DIVISIONS = {"/": "divide", "//": "quotient", "%": "remainder"}


def check_number(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    text = syntax.text
    if len(text) > limits.NUMBER_DIGITS:
        message = f"a number may have {limits.NUMBER_DIGITS} digits"
        raise syntax.place.error(message, kind=LimitError)
    return number(int(text) if text.isdigit() else Fraction(text))


def check_signed(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    sign, operand = syntax.parts
    return _with_sign(sign.text, context.wanted(operand, Type.NUMBER, scope))


def check_sum(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """Numbers add, and cards join: `hero + flop`."""
    terms = [context.check(operand, scope) for operand in syntax.operands]
    signs = [operator.text for operator in syntax.operators]
    if terms[0].type in CARD_TYPES and "-" not in signs:
        return union([coerce(term, Type.CARDS, context.game) for term in terms])
    # A rank is no number, but the distance between two is one: high(flop) - low(flop).
    is_distance = signs[0] == "-" and terms[0].type == terms[1].type == Type.RANK
    ranks = terms[:2] if is_distance else []
    values = [rank.expr for rank in ranks]
    values += [coerce(term, Type.NUMBER, context.game) for term in terms[len(ranks) :]]
    return Expr("add", Type.NUMBER, tuple(map(_with_sign, ["+", *signs], values)))


def check_product(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    first, *others = syntax.operands
    result = context.wanted(first, Type.NUMBER, scope)
    for operator, operand in zip(syntax.operators, others, strict=True):
        factor = context.wanted(operand, Type.NUMBER, scope)
        if operator.text == "*":
            result = times(result, factor)
        else:
            # The divisor's place is kept, to point at if some deal makes it zero.
            result = Expr(_DIVISIONS[operator.text], Type.NUMBER, (result, factor), operand.place)
    return result


def times(a: Expr, b: Expr) -> Expr:
    return Expr("multiply", Type.NUMBER, (a, b))


def _with_sign(sign: str, value: Expr) -> Expr:
    return times(number(-1), value) if sign == "-" else value
