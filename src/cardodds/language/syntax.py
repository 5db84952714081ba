"""Parse text into a syntax tree, which knows nothing of games or types."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedToken
from lark.lexer import Lexer

from cardodds import limits
from cardodds.cards.game import CATEGORIES
from cardodds.errors import Error, LimitError, QuestionError, suggestion
from cardodds.language.lexer import tokens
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


def parse_question(text: str, source: str | None = None) -> Syntax:
    place = Place(text, 0, len(text), source)
    try:
        return _parse(place, "question")
    except QuestionError:
        if "(" in text or not _ENGLISH.search(text):
            raise
        raise place.error("a question is a formula, not a sentence", _EXAMPLE) from None


@lru_cache(maxsize=1024)
def parse_expression(place: Place) -> Syntax:
    return _parse(place, "several")


def _parse(place: Place, rule: str) -> Syntax:
    if place.end - place.start > limits.QUESTION_LENGTH:
        message = f"the text is longer than the limit of {limits.QUESTION_LENGTH:,} characters"
        raise LimitError(message, source=place.source)
    if not place.text.strip():
        raise place.error("the question is empty", "Try: paired(hero)")
    try:
        tree: Any = _parser().parse(place, start=rule)
    except UnexpectedToken as error:
        raise _unexpected(error, place) from None
    assert isinstance(tree, Syntax)
    return tree


def _unexpected(error: UnexpectedToken, whole: Place) -> Error:
    wanted = error.expected
    if error.token.type == "$END":
        end = whole.stripped().end
        what = "else and a value" if "_ELSE" in wanted else "a value"
        return whole._replace(start=end, end=end + 1).error(f"the question ends early: add {what}")
    place: Place = error.token.value
    word = place.brief
    if error.token.type == "_IN":
        return place.error("in belongs to for", "For one of several, write: high(flop) is [K, A].")
    if error.token.type == "FOR":
        return place.error("for needs a quantifier", "Write: any(paired(p) for p in players).")
    if "WORD" in wanted:
        hint = "Write <= or >=." if word in "<>" else None
        return place.error(f"a value is missing before {word}", hint)
    before = whole.whole[whole.start : place.start].split()
    if loud := next((w for w in before if w != w.lower() and w.lower() in _JOINERS), None):
        return place.error(f"{word} cannot follow here", f"Write {loud} as {loud.lower()}.")
    if before and (joined := f"{before[-1]}_{word}") in CATEGORIES:
        return place.error(f"{word} cannot follow here", f"Did you mean {joined}?")
    if error.token.type in ("MATCH", "COMPARE"):
        return place.error("is and has do not chain", "Join the two tests with and.")
    if error.token.type in ("WORD", "NUMBER"):
        hint = suggestion(_MEANT.get(word, word), _JOINERS)
        return place.error(f"{word} cannot follow here", hint or "Is an operator or comma missing?")
    hint = "A conditional needs its else; for a condition, write given." * ("_ELSE" in wanted)
    return place.error(f"{word} cannot follow here", hint or None)


class _Tokens(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, place: Place) -> Iterator[Token]:  # type: ignore[override]
        return (Token(kind, where) for kind, where in tokens(place))


class _Builder(Transformer[Token, Syntax]):
    def __default__(self, data: str, children: list[Any], meta: object) -> Any:
        if data.startswith("_"):
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        parts = tuple(c if isinstance(c, Syntax) else Syntax("token", c.value) for c in children)
        return Syntax(str(data), parts[0].place.through(parts[-1].place), parts)


@cache
def _parser() -> Lark:
    grammar = (Path(__file__).parent / "grammar.lark").read_text("utf-8")
    starts = ["question", "several"]
    return Lark(grammar, parser="lalr", lexer=_Tokens, start=starts, transformer=_Builder())
