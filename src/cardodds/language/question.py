"""Read a whole question: `VALUE [given CONDITION] [by KEY]`."""

from collections.abc import Mapping

from cardodds.cards.game import Game, Word
from cardodds.errors import QuestionError
from cardodds.language.checker import Checker
from cardodds.language.coercion import Typed, piles
from cardodds.language.place import Place
from cardodds.language.ranges import check_listed
from cardodds.language.syntax import Syntax, parse_expression, parse_question
from cardodds.language.tree import TRUE, Column, Expr, Question, Type

_FIVE_CARD_OPS = frozenset({"strength", "run", "straight_ranks", "open_ended"})


def read_question(
    text: str,
    game: Game,
    columns: Mapping[str, Column] | None = None,
    source: str | None = None,
) -> Question:
    """Parse and check a question. An audit passes its log's `columns`, which allows `previous`."""
    return check_question(text, Checker(game, columns), source)


def check_question(text: str, checker: Checker, source: str | None = None) -> Question:
    game = checker.game
    if not isinstance(text, str):
        raise QuestionError(f"a question is text, not {type(text).__name__}")
    value_syntax, *clauses = parse_question(text, source).parts
    parts = {"value": value_syntax}
    for clause in clauses:
        keyword, body = clause.parts
        if parts.setdefault(keyword.text, body) is not body:
            hint = "Join them with and." if keyword.text == "given" else "Write by (a, b)."
            raise keyword.place.error(f"a question has only one {keyword.text}", hint)
    mean = _is_mean(value_syntax)
    if mean:
        value = checker.wanted(value_syntax.parts[2], Type.NUMBER, {})
    else:
        value = _printable(checker.check(value_syntax, {}))
    given = checker.wanted(parts["given"], Type.BOOL, {}) if "given" in parts else TRUE
    by = _key(checker.check(parts["by"], {})) if "by" in parts else None
    question = Question(
        text=text,
        game=game,
        value=value,
        given=given,
        by=by,
        mean=mean,
        places={name: part.place for name, part in parts.items()},
        seats=checker.seats,
        words=tuple(checker.words.values()),
        ranges=tuple(dict.fromkeys(checker.ranges)),
        warnings=(*dict.fromkeys(checker.notes), *_warnings([value, given, by or TRUE], game)),
    )
    if checker.listed:
        check_listed(question, checker.listed, is_about_a_log=checker.columns is not None)
    return question


def check_definition(word: Word) -> None:
    """Types depend on the call, but a definition's syntax can be checked without one."""
    parse_expression(Place(word.body, 0, len(word.body), word.source))


def _is_mean(syntax: Syntax) -> bool:
    return syntax.kind == "call" and syntax.parts[0].text == "mean" and len(syntax.parts) == 4


def _key(key: Typed) -> Expr:
    """A key may also be cards: `by hero` answers for each hand, and `by turn` for each card."""
    expr = key.expr
    if expr.type == Type.TUPLE:
        parts = tuple(_key(Typed(part, key.place)) for part in expr.args)
        return Expr("tuple", Type.TUPLE, parts)
    if expr.type == Type.CARDS or expr.op == "seat":
        return Expr("cards", Type.CARDS, (expr,))
    return _printable(key)


def _printable(value: Typed) -> Expr:
    if value.type == Type.TUPLE:
        for part in value.expr.args:
            _printable(Typed(part, value.place))
    elif value.type in (Type.CARDS, Type.SET) or value.expr.op == "seat":
        name = value.place.brief if value.expr.op != "const" else "hero"
        raise value.place.error(
            "cards are not a value that an answer can list",
            f"Ask something about them: ranks({name}), {name} has A.",
        )
    return value.expr


def _warnings(exprs: list[Expr], game: Game) -> tuple[str, ...]:
    if game.poker.use is None:
        return ()
    for expr in (part for whole in exprs for part in whole.walk()):
        by_suit = expr.op == "count" and expr.args[1].value in game.deck.of_suit
        if expr.op in _FIVE_CARD_OPS or expr.op == "shape" or by_suit:
            kinds = {pile.op for pile in piles(expr.args[0])}
            if "zone" in kinds and len(kinds) > 1:
                hand, board = game.poker.use
                return (
                    f"hand + board ignores the rule of {game.title}: exactly {hand} cards from the "
                    f"hand and {board} from the board. category(hand, board) follows it.",
                )
    return ()
