"""The checker's rules for `==`, `<` and the like, and for `is` and `has`.

The text after `is` or `has` is read by `patterns` or `ranges` if the left side is cards, and by
`matching` if it is a value.
"""

from cardodds.language.coercion import CARD_TYPES, Typed, coerce, compare
from cardodds.language.context import Context, Scope
from cardodds.language.matching import GROUP_SIZES, match_value
from cardodds.language.patterns import match_cards
from cardodds.language.place import Place
from cardodds.language.ranges import match_listed
from cardodds.language.syntax import Syntax, parse_expression
from cardodds.language.tree import Expr, Range, Type, joined, test

_USUAL_SPELLING = {"=": "==", "≠": "!=", "≤": "<=", "≥": ">="}


def check_comparison(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """`a < b`, or a chain: `a < b <= c` is `a < b and b <= c`."""
    first, *others = syntax.operands
    left = context.check(first, scope)
    tests = []
    for operator, operand in zip(syntax.operators, others, strict=True):
        op = _USUAL_SPELLING.get(operator.text, operator.text)
        if op in ("==", "!=") and _is_literal(context, left, operand, scope):
            matched = _matches(context, left, "is", operand.place, scope)
            tests.append(matched if op == "==" else test("not", matched))
        else:
            right = context.check(operand, scope)
            tests.append(compare(op, left, right, context.game))
            left = right
    return joined("and", tests)


def check_match(context: Context, syntax: Syntax, scope: Scope) -> Expr:
    """`hero is AK`, `hero is not AK` or `flop has A`."""
    subject, operator, pattern = syntax.parts
    verb, *negated = operator.text.split()
    matched = _matches(context, context.check(subject, scope), verb, pattern.place, scope)
    return test("not", matched) if negated else matched


def _is_literal(context: Context, left: Typed, right: Syntax, scope: Scope) -> bool:
    """Whether `left == right` can only mean `left is right`, as in `ranks(hero) == AK`."""
    if left.type in (Type.PATTERN, Type.SHAPE):
        return GROUP_SIZES.fullmatch(right.text) is not None
    if right.kind not in ("word", "number") or context.named(right.place, scope) is not None:
        return False
    return left.type in (*CARD_TYPES, Type.RANKS, Type.STARTING_HAND)


def _matches(context: Context, left: Typed, verb: str, pattern: Place, scope: Scope) -> Expr:
    def evaluate(place: Place) -> Typed:
        return context.check(parse_expression(place), scope)

    def named(place: Place) -> Expr | None:
        if _is_call_or_list(place.text):
            return evaluate(place).expr
        return context.named(place, scope)

    if verb == "is":
        # `p is hero` asks which seat p is, not which cards it holds.
        other = context.named(pattern, scope)
        names_a_seat = other is not None and other.type == Type.SEAT
        if names_a_seat or left.type not in CARD_TYPES:
            return match_value(left, pattern, context.game, evaluate, named)
    coerce(left, Type.CARDS, context.game)  # Refuses `has` after anything but cards.
    matched = match_listed(context, left, verb, pattern)
    if matched is None:
        matched = match_cards(left, pattern, verb == "is", context.game, named)
    if verb == "is" and not context.inside_word:
        context.ranges.append(Range(left.place.brief, pattern.brief, matched))
    return matched


def _is_call_or_list(text: str) -> bool:
    """Whether an item of a pattern is an expression, such as `high(flop)` or `[K, A]`."""
    opened = text.count("(") + text.count("[")
    return opened == 1 and text.endswith((")", "]"))
