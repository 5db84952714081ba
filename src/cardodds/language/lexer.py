"""Split a question into tokens.

No grammar can tell `22-55` or `*h` from arithmetic, so the text after `is` or `has` stays one
token, which the checker reads by the type on its left.
"""

import re
from collections.abc import Iterator

from cardodds import limits
from cardodds.cards.notation import SUIT_SYMBOLS, VARIATION
from cardodds.errors import LimitError
from cardodds.language.place import Place

_LETTER = f"[\\w{''.join(SUIT_SYMBOLS)}{VARIATION}]"
_TOKEN = re.compile(
    rf"""\s*(?:(?P<NUMBER>(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?!{_LETTER}))
    |(?P<MATCH>(?:is\s+not|is|has)(?!{_LETTER}))
    |(?P<WORD>{_LETTER}+)
    |(?P<COMPARE>[=!<>]=|[=<>≠≤≥])
    |(?P<TEXT>"[^"]*"|'[^']*')
    |(?P<other>\S))""",
    re.VERBOSE,
)
_STARRED_SUIT = re.compile(rf"\*{_LETTER}+")
_PATTERN_STOP = re.compile(
    rf"(?<!{_LETTER})(?:and|or|not|if|else|for|in|given|by|is|has)(?!{_LETTER})|[][(),]"
)
_FIXED = {
    **{word: f"_{word.upper()}" for word in ("and", "or", "else", "in")},
    **{word: word.upper() for word in ("not", "if", "for")},
    **dict.fromkeys(("given", "by"), "CLAUSE"),
    **dict.fromkeys("+-", "SIGN"),
    **dict.fromkeys("*/", "TIMES"),
    **{"(": "LPAR", ")": "RPAR", "[": "LSQB", "]": "RSQB", ",": "_COMMA"},
}
_OPERAND_ENDS = frozenset({"WORD", "NUMBER", "TEXT", "PATTERN", "RPAR", "RSQB"})
_CLOSERS = {"(": ")", "[": "]"}
_INSTEAD = {"&": "and", "|": "or (or given)", "!": "not", "~": "not", "{": "[", "}": "]"}


def tokens(place: Place) -> Iterator[tuple[str, Place]]:
    """Each token's kind and place. Brackets are checked here, where their partners are known."""
    text, at = place.text, 0
    previous = ""
    opened: list[Place] = []
    while match := _TOKEN.match(text, at):
        kind = match.lastgroup or ""
        start, at = match.span(kind)
        if previous not in _OPERAND_ENDS and (suit := _STARRED_SUIT.match(text, start)):
            kind, at = "WORD", suit.end()
        token = place.part(start, at)
        kind = _FIXED.get(token.text, kind)
        if kind == "other":
            instead = _INSTEAD.get(token.text)
            advice = f"Write {instead}." if instead else "Leave it out."
            raise token.error(f"{token.text!r} has no meaning in a question", advice)
        if kind in ("LPAR", "LSQB", "RPAR", "RSQB"):
            _track_bracket(token, opened)
        listed = opened and opened[-1].text == "[" and {previous, kind} <= {"WORD", "NUMBER"}
        if listed:
            yield "_COMMA", token
        yield kind, token
        if kind == "MATCH":
            kind, start, at = "PATTERN", at, _pattern_end(place, at)
            if not text[start:at].strip():
                hint = "To deny it, write: not hero has A." if text.startswith("not", at) else None
                raise token.error(f"nothing follows {token.text}", hint)
            yield kind, place.part(start, at).stripped()
        previous = kind
    if opened:
        raise _unclosed(opened[-1])


def _track_bracket(bracket: Place, opened: list[Place]) -> None:
    if bracket.text in _CLOSERS:
        opened.append(bracket)
        if len(opened) > limits.NESTING:
            message = f"brackets nest deeper than the limit of {limits.NESTING}"
            raise bracket.error(message, kind=LimitError)
    elif not opened:
        raise bracket.error("this bracket closes nothing", "Remove it, or open one before it.")
    elif (wanted := _CLOSERS[opened.pop().text]) != bracket.text:
        raise bracket.error("this is the wrong kind of bracket", f"Write {wanted}.")


def _unclosed(bracket: Place) -> Exception:
    return bracket.error("this bracket is never closed", f"Add a {_CLOSERS[bracket.text]}.")


def _pattern_end(place: Place, start: int) -> int:
    opened: list[Place] = []
    for stop in _PATTERN_STOP.finditer(place.text, start):
        if stop[0] in "([" or (opened and stop[0] in ")]"):
            _track_bracket(place.part(*stop.span()), opened)
        elif not opened:
            return stop.start()
    if opened:
        raise _unclosed(opened[-1])
    return len(place.text)


def split_outside_brackets(place: Place, separator: str) -> list[Place]:
    """The parts between separators (a regular expression) that no bracket encloses."""
    parts, start, depth = [], 0, 0
    for mark in re.finditer(rf"[][()]|{separator}", place.text):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if not depth and mark[0] not in ")]":
            parts.append(place.part(start, mark.start()).stripped())
            start = mark.end()
    return [*parts, place.part(start, len(place.text)).stripped()]
