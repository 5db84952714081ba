"""Parse text into a syntax tree, which knows nothing of games or types."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedToken
from lark.lexer import Lexer

from cardodds.cards.rankings import CATEGORIES
from cardodds.errors import Error, QuestionError, suggestion
from cardodds.language.lexer import check_length, tokens
from cardodds.language.place import Place

_JOINERS = ("and", "or", "given", "by", "is", "has", "for", "if", "else")
_MEANT = {"when": "given", "where": "given", "with": "given", "have": "has", "are": "is"}
_ENGLISH = re.compile(r"\b(what|how|odds|chances?|probability)\b", re.IGNORECASE)
_EXAMPLE = (
    'For the chance of a flush in hold\'em, ask "category(hero, board) is flush". '
    "`cardodds words` lists the words."
)


class Syntax(NamedTuple):
    """`kind` is the grammar's rule; a token that the rule keeps is a part of kind `token`."""

    kind: str
    place: Place
    parts: tuple["Syntax", ...] = ()

    @property
    def text(self) -> str:
        return self.place.text

    @property
    def bracketed(self) -> tuple["Syntax", ...]:
        """The parts between the brackets of `(a, b)` or `[a, b]`."""
        return self.parts[1:-1]

    @property
    def operands(self) -> tuple["Syntax", ...]:
        """The a, b and c of a chain such as `a + b - c`."""
        return self.parts[::2]

    @property
    def operators(self) -> tuple["Syntax", ...]:
        """The + and - of a chain such as `a + b - c`."""
        return self.parts[1::2]


def parse_question(text: str, source: str | None = None) -> Syntax:
    place = Place(text, 0, len(text), source)
    try:
        return _parse(place, "question")
    except QuestionError:
        if "(" in text or not _ENGLISH.search(text):
            raise
        raise place.error("this needs a formula, not a sentence", _EXAMPLE) from None


@lru_cache(maxsize=1024)
def parse_expression(place: Place) -> Syntax:
    """Text with no clauses. It is cached since a word's body is parsed at every use."""
    return _parse(place, "several")


def _parse(place: Place, rule: str) -> Syntax:
    check_length(place)
    if not place.text.strip():
        raise place.error("the question is empty", "Try: paired(hero)")
    try:
        tree: Any = _parser().parse(place, start=rule)
    except UnexpectedToken as error:
        raise _unexpected(error, place) from None
    assert isinstance(tree, Syntax)
    return tree


def _unexpected(error: UnexpectedToken, whole: Place) -> Error:
    """Say what the parser could not take, and guess from the tokens that it expected why."""
    lacks_else = "_ELSE" in error.expected
    kind = error.token.type
    if kind == "$END":
        end = whole.stripped().end
        what = "else and a value" if lacks_else else "a value"
        return whole._replace(start=end, end=end + 1).error(f"the question ends early: add {what}")
    place: Place = error.token.value
    word = place.brief
    if kind == "_IN":
        return place.error("in belongs to for", "For one of several, write: high(flop) is [K, A].")
    if kind == "FOR":
        return place.error("for needs a quantifier", "Write: any(paired(p) for p in players).")
    if "WORD" in error.expected:
        hint = "Write <= or >=." if word in "<>" else None
        return place.error(f"a value is missing before {word}", hint)
    misplaced = f"{word} cannot follow here"
    if hint := _misspelling(whole.whole[whole.start : place.start].split(), word):
        return place.error(misplaced, hint)
    if kind in ("MATCH", "COMPARE"):
        return place.error("is and has do not chain", "Join the two tests with and.")
    if kind in ("WORD", "NUMBER"):
        hint = suggestion(_MEANT.get(word, word), _JOINERS)
        return place.error(misplaced, hint or "Is an operator or comma missing?")
    if lacks_else:
        return place.error(misplaced, "A conditional needs its else; for a condition, write given.")
    return place.error(misplaced)


def _misspelling(before: list[str], word: str) -> str | None:
    """A hint if the fault lies before the word: `AND` for `and`, or `two pair` for `two_pair`."""
    for earlier in before:
        if earlier not in _JOINERS and earlier.lower() in _JOINERS:
            return f"Write {earlier} as {earlier.lower()}."
    if before and (joined := f"{before[-1]}_{word}") in CATEGORIES:
        return f"Did you mean {joined}?"
    return None


class _Tokens(Lexer):
    """Hands our own tokens to Lark, each with its place as its value."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, place: Place) -> Iterator[Token]:  # type: ignore[override]
        return (Token(kind, where) for kind, where in tokens(place))


class _Builder(Transformer[Token, Syntax]):
    """Makes a `Syntax` of each rule as it is parsed."""

    def __default__(self, data: str, children: list[Any], meta: object) -> Any:
        if data.startswith("_"):  # Lark splices such a rule's parts into its parent.
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        parts = tuple(c if isinstance(c, Syntax) else Syntax("token", c.value) for c in children)
        return Syntax(str(data), parts[0].place.through(parts[-1].place), parts)


@cache
def _parser() -> Lark:
    grammar = (Path(__file__).parent / "grammar.lark").read_text("utf-8")
    starts = ["question", "several"]
    return Lark(grammar, parser="lalr", lexer=_Tokens, start=starts, transformer=_Builder())
