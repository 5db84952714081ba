"""Give a question its meaning in a game: resolve names, expand words and check types."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from cardodds import limits
from cardodds.cards.game import Game, Word
from cardodds.errors import Error, LimitError, QuestionError, suggestion
from cardodds.language import names
from cardodds.language.coercion import (
    Typed,
    coerce,
    compare,
    conditional,
    require_order,
    unify,
)
from cardodds.language.functions import built_in, extreme, union, values
from cardodds.language.matching import GROUPS, match_value
from cardodds.language.patterns import match_cards
from cardodds.language.place import Place
from cardodds.language.syntax import Syntax, parse_expression
from cardodds.language.tree import (
    TRUE,
    Column,
    Expr,
    Fold,
    Range,
    Type,
    const,
    joined,
    number,
    test,
)
from cardodds.language.vocabulary import BUILT_INS

Scope = Mapping[str, Expr]

_OPERATORS = {"=": "==", "≠": "!=", "≤": "<=", "≥": ">="}
_QUANTIFIERS = ("any", "all", "count", "sum", "min", "max")
_CARDS = (Type.CARDS, Type.SEAT)


class Checker:
    """Checks the parts of one question, and notes the seats, words and ranges that they use.

    `columns` are a log's; with None, the question is not about a log and has no `previous`.
    """

    def __init__(self, game: Game, columns: Mapping[str, Column] | None = None) -> None:
        self.game = game
        self.columns = columns
        self.seats: dict[int, Place] = {}
        self.words: dict[str, Word] = {}
        self.ranges: list[Range] = []
        self._expanding: list[str] = []
        self._level = self._depth = self._steps = 0

    def check(self, syntax: Syntax, scope: Scope) -> Typed:
        self._depth += 1
        self._steps += 1
        if self._depth > limits.EXPANDED_DEPTH or self._steps > limits.EXPANDED_SIZE:
            raise self._too_big(syntax.place, self._depth)
        rule: Callable[[Syntax, Scope], Expr] = getattr(self, f"_{syntax.kind}")
        expr = rule(syntax, scope)
        if expr.depth > limits.EXPANDED_DEPTH or expr.size > limits.EXPANDED_SIZE:
            raise self._too_big(syntax.place, expr.depth)
        self._depth -= 1
        return Typed(expr, syntax.place)

    def wanted(self, syntax: Syntax, type: Type, scope: Scope) -> Expr:
        return coerce(self.check(syntax, scope), type, self.game)

    def _too_big(self, place: Place, depth: int) -> Error:
        deep = depth > limits.EXPANDED_DEPTH
        limit = f"{limits.EXPANDED_DEPTH} levels" if deep else f"{limits.EXPANDED_SIZE:,} parts"
        return place.error(f"written out, this is over the limit of {limit}", kind=LimitError)

    def _number(self, syntax: Syntax, scope: Scope) -> Expr:
        text = syntax.text
        if len(text) > limits.NUMBER_DIGITS:
            message = f"a number may have {limits.NUMBER_DIGITS} digits"
            raise syntax.place.error(message, kind=LimitError)
        return number(int(text) if text.isdigit() else Fraction(text))

    def _text(self, syntax: Syntax, scope: Scope) -> Expr:
        if self.columns is None:
            raise syntax.place.error("a question takes no quotes", f"Write {syntax.text[1:-1]}.")
        return const(Type.TEXT, syntax.text[1:-1])

    def _word(self, syntax: Syntax, scope: Scope) -> Expr:
        found = self._named(syntax.place, scope) or names.card_name(syntax.place, self.game)
        if found is None:
            raise names.unknown(syntax.place, self.game, [*scope, *(self.columns or ())])
        return found

    def _named(self, place: Place, scope: Scope) -> Expr | None:
        name = place.text
        if name in scope:
            return scope[name]
        if (found := names.game_name(name, self.game)) is not None:
            if found.op == "seat":
                self.seats.setdefault(found.value, place)
            return found
        if name in self.game.words and not self.game.words[name].parameters:
            return self._expand(self.game.words[name], [], place)
        column = (self.columns or {}).get(name)
        return column and Expr("column", column.type, value=column)

    def _group(self, syntax: Syntax, scope: Scope) -> Expr:
        inner = syntax.parts[1:-1]
        if len(inner) == 1:
            return self.check(inner[0], scope).expr
        return self._several(syntax._replace(parts=inner), scope)

    def _several(self, syntax: Syntax, scope: Scope) -> Expr:
        return Expr("tuple", Type.TUPLE, tuple(self.check(p, scope).expr for p in syntax.parts))

    def _list(self, syntax: Syntax, scope: Scope) -> Expr:
        sets = [self.wanted(part, Type.SET, scope) for part in syntax.parts[1:-1]]
        if any(member.op != "const" for member in sets):
            return Expr("set", Type.SET, tuple(sets))
        cards = 0
        for member in sets:
            cards |= member.value
        return const(Type.SET, cards)

    def _conditional(self, syntax: Syntax, scope: Scope) -> Expr:
        then, _, condition, otherwise = syntax.parts
        branches = unify([self.check(then, scope), self.check(otherwise, scope)], self.game)
        return conditional(self.wanted(condition, Type.BOOL, scope), *branches)

    def _either(self, syntax: Syntax, scope: Scope) -> Expr:
        return test("or", *(self.wanted(part, Type.BOOL, scope) for part in syntax.parts))

    def _both(self, syntax: Syntax, scope: Scope) -> Expr:
        return test("and", *(self.wanted(part, Type.BOOL, scope) for part in syntax.parts))

    def _negation(self, syntax: Syntax, scope: Scope) -> Expr:
        return test("not", self.wanted(syntax.parts[1], Type.BOOL, scope))

    def _comparison(self, syntax: Syntax, scope: Scope) -> Expr:
        left = self.check(syntax.parts[0], scope)
        tests = []
        for operator, operand in zip(syntax.parts[1::2], syntax.parts[2::2], strict=True):
            op = _OPERATORS.get(operator.text, operator.text)
            if op in ("==", "!=") and self._is_literal(left, operand, scope):
                matched = self._matches(left, "is", operand.place, scope)
                tests.append(matched if op == "==" else test("not", matched))
            else:
                right = self.check(operand, scope)
                tests.append(compare(op, left, right, self.game))
                left = right
        return joined("and", tests)

    def _is_literal(self, left: Typed, right: Syntax, scope: Scope) -> bool:
        """Whether `left == right` can only mean `left is right`, as in `ranks(hero) == AK`."""
        if left.type in (Type.PATTERN, Type.SHAPE):
            return GROUPS.fullmatch(right.text) is not None
        plain = right.kind in ("word", "number") and self._named(right.place, scope) is None
        return plain and left.type in (*_CARDS, Type.RANKS, Type.STARTING_HAND)

    def _match(self, syntax: Syntax, scope: Scope) -> Expr:
        subject, operator, pattern = syntax.parts
        verb, *negated = operator.text.split()
        matched = self._matches(self.check(subject, scope), verb, pattern.place, scope)
        return test("not", matched) if negated else matched

    def _matches(self, left: Typed, verb: str, pattern: Place, scope: Scope) -> Expr:
        def evaluate(place: Place) -> Typed:
            return self.check(parse_expression(place), scope)

        def named(place: Place) -> Expr | None:
            is_item = place.text[-1:] in ")]" and place.text.count("[") + place.text.count("(") == 1
            return evaluate(place).expr if is_item else self._named(place, scope)

        is_seat = (
            verb == "is" and (other := self._named(pattern, scope)) and other.type == Type.SEAT
        )
        if (left.type not in _CARDS and verb == "is") or is_seat:
            return match_value(left, pattern, self.game, evaluate, named)
        coerce(left, Type.CARDS, self.game)
        matched = match_cards(left, pattern, verb == "is", self.game, named)
        if verb == "is" and not self._expanding:
            self.ranges.append(Range(left.place.brief, pattern.brief, matched))
        return matched

    def _sum(self, syntax: Syntax, scope: Scope) -> Expr:
        terms = [self.check(part, scope) for part in syntax.parts[::2]]
        signs = ["+", *(part.text for part in syntax.parts[1::2])]
        if terms[0].type in _CARDS and "-" not in signs:
            return union([coerce(term, Type.CARDS, self.game) for term in terms])
        numbers = []
        for i, (sign, term) in enumerate(zip(signs, terms, strict=True)):
            is_distance = i < 2 and signs[1] == "-" and terms[0].type == terms[1].type == Type.RANK
            value = term.expr if is_distance else coerce(term, Type.NUMBER, self.game)
            numbers.append(value if sign == "+" else _times(number(-1), value))
        return Expr("add", Type.NUMBER, tuple(numbers))

    def _product(self, syntax: Syntax, scope: Scope) -> Expr:
        result = self.wanted(syntax.parts[0], Type.NUMBER, scope)
        for operator, operand in zip(syntax.parts[1::2], syntax.parts[2::2], strict=True):
            factor = self.wanted(operand, Type.NUMBER, scope)
            if operator.text == "*":
                result = _times(result, factor)
            else:
                result = Expr("divide", Type.NUMBER, (result, factor), operand.place)
        return result

    def _signed(self, syntax: Syntax, scope: Scope) -> Expr:
        value = self.wanted(syntax.parts[1], Type.NUMBER, scope)
        return _times(number(-1), value) if syntax.parts[0].text == "-" else value

    def _call(self, syntax: Syntax, scope: Scope) -> Expr:
        function, arguments = syntax.parts[0], syntax.parts[2:-1]
        name = function.text
        if name == "points":
            return self._points(syntax, scope)
        if name not in self.game.words and name not in BUILT_INS:
            raise names.unknown(function.place, self.game, (), called=True)
        if name == "previous" and self.columns is None:
            raise function.place.error("previous is only for an audit, where deals have an order")
        args = [self.check(argument, scope) for argument in arguments]
        if name in self.game.words:
            return self._expand(self.game.words[name], args, syntax.place)
        return built_in(name, args, syntax.place, self.game)

    def _points(self, syntax: Syntax, scope: Scope) -> Expr:
        usage = f"Write {BUILT_INS['points'].usage}."
        if len(syntax.parts) < 5:
            raise syntax.place.error("points needs cards and what they score", usage)
        cards = self.wanted(syntax.parts[2], Type.CARDS, scope)
        terms = []
        for score in syntax.parts[3:-1]:
            if score.kind != "comparison" or [p.text for p in score.parts[1::2]] != ["="]:
                raise score.place.error("a score is a rank or set, = and a number", usage)
            count = Expr(
                "count", Type.NUMBER, (cards, self.wanted(score.parts[0], Type.SET, scope))
            )
            terms.append(_times(self.wanted(score.parts[2], Type.NUMBER, scope), count))
        return Expr("add", Type.NUMBER, tuple(terms))

    def _expand(self, word: Word, args: list[Typed], place: Place) -> Expr:
        if word.name in self._expanding:
            message = f"{word.name} is defined in terms of itself"
            raise place.error(message, "A word can use only other words.")
        if len(args) != len(word.parameters):
            message = f"{word.name} takes {values(len(word.parameters))}, not {len(args)}"
            raise place.error(message, f"Write {word.head}.")
        if not self._expanding:
            self.words[word.name] = word
        scope = {name: arg.expr for name, arg in zip(word.parameters, args, strict=True)}
        self._expanding.append(word.name)
        try:
            body = parse_expression(Place(word.body, 0, len(word.body), word.source))
            return self.check(body, scope).expr
        except QuestionError as error:
            # The mistake may be in the call or in the definition, so show both.
            if len(self._expanding) > 1:
                raise
            inside = "".join(f"\n    {line}" for line in error.excerpt())
            hint = f"In {error.source}:{inside}\n{error.hint or f'Write {word.head}.'}"
            raise place.error(f"in {word.head}, {error.message}", hint) from None
        finally:
            self._expanding.pop()

    def _quantifier(self, syntax: Syntax, scope: Scope) -> Expr:
        function, _, body, loop, *inner, _ = syntax.parts
        kind = function.text
        if kind not in _QUANTIFIERS:
            hint = suggestion(kind, _QUANTIFIERS) or f"Use one of {', '.join(_QUANTIFIERS)}."
            raise function.place.error(f"{function.place.brief} cannot take a for", hint)
        if inner and kind in ("min", "max"):
            raise inner[0].place.error(f"{kind} takes one for", f"Put one {kind} inside another.")
        if inner:
            body = syntax._replace(parts=(*syntax.parts[:3], *syntax.parts[4:]))
        _, variable, group, *condition = loop.parts
        over_seats = group.text in ("players", "opponents")
        members = self._members(group, scope)
        self._level += over_seats
        tests, bodies = [], []
        for member in members:
            bound = {**scope, variable.text: member}
            tests.append(self.wanted(condition[1], Type.BOOL, bound) if condition else TRUE)
            bodies.append(self.check(body, bound))
        self._level -= over_seats
        folded = self._fold("sum" if inner and kind == "count" else kind, tests, bodies, syntax)
        if not over_seats:
            return folded
        fold = folded.value._replace(level=self._level, first=int(group.text == "opponents"))
        return Expr("seats", folded.type, folded.args, fold)

    def _fold(self, kind: str, tests: list[Expr], bodies: list[Typed], syntax: Syntax) -> Expr:
        if kind in ("min", "max"):
            require_order(bodies[0].type, bodies[0].place)
            return extreme(kind, tests, bodies, syntax.place, self.game)
        each = Type.NUMBER if kind == "sum" else Type.BOOL
        checked = [coerce(body, each, self.game) for body in bodies]
        args = tuple(part for pair in zip(tests, checked, strict=True) for part in pair)
        if kind in ("any", "all"):
            return Expr("fold", Type.BOOL, args, Fold(kind))
        return Expr("fold", Type.NUMBER, args, Fold("sum"))

    def _members(self, group: Syntax, scope: Scope) -> list[Expr]:
        deck = self.game.deck
        if group.kind == "list":
            return [self.check(part, scope).expr for part in group.parts[1:-1]]
        groups = {
            "players": [Expr("each", Type.SEAT, value=self._level)] * bool(self.game.seats.most),
            "suits": [const(Type.SUIT, suit) for suit in range(len(deck.suits))],
            "ranks": [const(Type.RANK, rank + 1) for rank in range(len(deck.ranks))],
        }
        groups["opponents"] = groups["players"]
        if group.text not in groups:
            hint = suggestion(group.text, groups) or f"Use {', '.join(groups)} or a [list]."
            raise group.place.error(f"for cannot run over {group.place.brief}", hint)
        if not groups[group.text]:
            raise group.place.error(f"{self.game.title} has no {group.text}")
        return groups[group.text]


def _times(a: Expr, b: Expr) -> Expr:
    return Expr("multiply", Type.NUMBER, (a, b))
