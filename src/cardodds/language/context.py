"""What the checker's rules share: the game, the names in reach, and what has been used so far."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from cardodds import limits
from cardodds.cards.game import Game, Word
from cardodds.errors import LimitError, QuestionError
from cardodds.language.coercion import Typed, coerce
from cardodds.language.names import game_name
from cardodds.language.place import Place
from cardodds.language.syntax import Syntax, parse_expression
from cardodds.language.tree import Column, Expr, Range, Type
from cardodds.prose import counted, listed

Scope = Mapping[str, Expr]
"""The parameters of a word and the variables of the enclosing `for`s."""

Rule = Callable[["Context", Syntax, Scope], Expr]
"""Gives one kind of syntax its meaning, calling back `Context.check` for its parts."""


class Context:
    """Checks the parts of one question, and notes the seats, words and ranges that they use.

    `columns` are a log's; with None, the question is not about a log and has no `previous`.
    """

    rules: ClassVar[Mapping[str, Rule]]

    def __init__(self, game: Game, columns: Mapping[str, Column] | None = None) -> None:
        self.game = game
        self.columns = columns
        self.seats: dict[int, Place] = {}
        self.words: dict[str, Word] = {}
        self.ranges: list[Range] = []
        self.listed: dict[Expr, Place] = {}
        self.notes: list[str] = []
        self.variables: dict[str, Expr] = {}  # A play's.
        self.seat_loops = 0  # How many `for`s over seats enclose the syntax being checked.
        self._expanding: list[str] = []
        self._expanded: dict[tuple[str, int, tuple[Expr, ...]], Expr] = {}
        self._depth = 0
        self._steps = 0

    @property
    def inside_word(self) -> bool:
        """Whether the syntax being checked is from a definition, not the question itself."""
        return bool(self._expanding)

    def check(self, syntax: Syntax, scope: Scope) -> Typed:
        """The meaning of the syntax, whatever its type."""
        self._depth += 1
        self._steps += 1
        # A few nested words or loops can stand for a huge tree: bound the work and its result.
        _check_size(self._depth, self._steps, syntax.place)
        expr = self.rules[syntax.kind](self, syntax, scope)
        _check_size(expr.depth, expr.size, syntax.place)
        self._depth -= 1
        return Typed(expr, syntax.place)

    def wanted(self, syntax: Syntax, type: Type, scope: Scope) -> Expr:
        """The meaning of syntax that must be of this type."""
        return coerce(self.check(syntax, scope), type, self.game)

    def named(self, place: Place, scope: Scope) -> Expr | None:
        """What a name stands for, if it is a variable, the game's or a log's, in that order."""
        name = place.text
        if name in scope:
            return scope[name]
        if (found := game_name(name, self.game)) is not None:
            if found.op == "seat":
                self.seats.setdefault(found.value, place)
            return found
        word = self.game.words.get(name)
        gives_way = word is not None and word.built_in and name in (self.columns or ())
        if word is not None and word.form(0) and not gives_way:
            return self.expand(word, [], place)
        if name in self.variables:
            return self.variables[name]
        if self.columns and name in self.columns:
            column = self.columns[name]
            return Expr("column", column.type, value=column)
        return None

    def expand(self, defined: Word, args: list[Typed], call: Place) -> Expr:
        """A defined word's body, with the arguments in place of its parameters."""
        word = defined.form(len(args))
        if word is None:
            *others, most = sorted(len(form.parameters) for form in defined.forms)
            takes = listed([*others, counted(most, "value")], "or")
            message = f"{defined.name} takes {takes}, not {len(args)}"
            raise call.error(message, f"Write {defined.usage}.")
        if word.head in self._expanding:
            message = f"{word.name} is defined in terms of itself"
            raise call.error(message, "A word can use only other words.")
        in_question = not self.inside_word
        if in_question:
            self.words[word.head] = word
        scope = {name: arg.expr for name, arg in zip(word.parameters, args, strict=True)}
        # A play may use one large word on many lines, and pays for it only once.
        use = (word.head, self.seat_loops, tuple(scope.values()))
        if use in self._expanded:
            return self._expanded[use]
        self._expanding.append(word.head)
        try:
            body = parse_expression(Place(word.body, 0, len(word.body), word.source))
            self._expanded[use] = self.check(body, scope).expr
            return self._expanded[use]
        except QuestionError as error:
            if not in_question:
                raise
            # The mistake may be in the call or in the definition, so show both.
            excerpt = [f"    {line}" for line in error.excerpt()]
            advice = error.hint or f"Write {word.head}."
            hint = "\n".join([f"In {error.source}:", *excerpt, advice])
            raise call.error(f"in {word.head}, {error.message}", hint) from None
        finally:
            self._expanding.pop()


def _check_size(depth: int, size: int, place: Place) -> None:
    if depth > limits.EXPANDED_DEPTH:
        limit = f"{limits.EXPANDED_DEPTH} levels"
    elif size > limits.EXPANDED_SIZE:
        limit = f"{limits.EXPANDED_SIZE:,} parts"
    else:
        return
    raise place.error(f"written out, this is over the limit of {limit}", kind=LimitError)
