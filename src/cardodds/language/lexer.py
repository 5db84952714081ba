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
    |(?P<TIMES>//)
    |(?P<TEXT>"[^"]*"|'[^']*')
    |(?P<other>\S))""",
    re.VERBOSE,
)
_IS = re.compile(r"\bis\b(?:\s+not\b)?")
_STARRED_SUIT = re.compile(rf"\*{_LETTER}+")
_PERCENTAGE = re.compile(r"%\s*(?:$|[),<>=!]|(?:and|or|if|else|for|given|by|of)\b)")
_PATTERN_STOP = re.compile(
    rf"(?<!{_LETTER})(?:and|or|not|if|else|for|in|given|by|is|has)(?!{_LETTER})|[][(),]"
)
# The kinds are grammar.lark's. Lark leaves those that start with _ out of the tree.
_KIND_OF = {
    "and": "_AND",
    "or": "_OR",
    "else": "_ELSE",
    "in": "_IN",
    "not": "NOT",
    "if": "IF",
    "for": "FOR",
    "given": "CLAUSE",
    "by": "CLAUSE",
    "+": "SIGN",
    "-": "SIGN",
    "*": "TIMES",
    "/": "TIMES",
    "%": "TIMES",
    "(": "LPAR",
    ")": "RPAR",
    "[": "LSQB",
    "]": "RSQB",
    ",": "_COMMA",
}
_OPERAND_ENDS = frozenset({"WORD", "NUMBER", "TEXT", "PATTERN", "RPAR", "RSQB"})
_CLOSERS = {"(": ")", "[": "]"}
_INSTEAD = {"&": "and", "|": "or (or given)", "!": "not", "~": "not", "{": "[", "}": "]"}
_INSTEAD |= {"%": "a fraction, such as 5/100", "^": "a product, such as x * x", "×": "*", "÷": "/"}
_INSTEAD |= {"−": "-", "–": "-"}
_PUNCTUATION = "?."

DENIAL = "To deny a test, put not before it, as in: not hero has A."


def tokens(place: Place) -> Iterator[tuple[str, Place]]:
    """Each token's kind and place. Brackets are checked here, where their partners are known."""
    text, at = place.text, 0
    previous = ""
    opened: list[Place] = []
    while match := _TOKEN.match(text, at):
        kind = match.lastgroup or ""
        start, at = match.span(kind)
        # After a value, * multiplies. Anywhere else it starts a suit, such as *h.
        if previous not in _OPERAND_ENDS and (suit := _STARRED_SUIT.match(text, start)):
            kind, at = "WORD", suit.end()
        token = place.part(start, at)
        kind = _KIND_OF.get(token.text, kind)
        # With no value after it, % is a percentage and not a remainder.
        if kind == "other" or _PERCENTAGE.match(text, start):
            raise token.error(f"{token.text!r} has no meaning in a question", _advice(token.text))
        if kind in ("LPAR", "LSQB", "RPAR", "RSQB"):
            _track_bracket(token, opened)
        in_list = bool(opened) and opened[-1].text == "["
        if in_list and {previous, kind} <= {"WORD", "NUMBER"}:
            yield "_COMMA", token  # A list may leave out its commas: [Ah Kd].
        yield kind, token
        if kind == "MATCH":
            end = _pattern_end(place, at)
            pattern = place.part(at, end).stripped()
            if not pattern.text:
                denied = text.startswith("not", end)
                hint = DENIAL if denied else None
                raise token.error(f"nothing follows {token.text}", hint)
            kind, at = "PATTERN", end
            yield kind, pattern
        previous = kind
    if opened:
        raise _unclosed(opened[-1])


def check_length(place: Place) -> None:
    """A solver's export is long, so the text after `is` has a limit of its own."""
    outside = place.end - place.start
    if outside <= limits.QUESTION_LENGTH:
        return
    if outside > limits.QUESTION_WITH_RANGES_LENGTH:
        raise _too_long("the text", limits.QUESTION_WITH_RANGES_LENGTH, place)
    end = 0
    for verb in _IS.finditer(place.text):
        if verb.start() >= end:
            end = _pattern_end(place, verb.end())
            if end - verb.end() > limits.RANGE_LENGTH:
                raise _too_long("a range", limits.RANGE_LENGTH, place)
            outside -= end - verb.end()
        if verb.start() - (place.end - place.start - outside) > limits.QUESTION_LENGTH:
            break
    if outside > limits.QUESTION_LENGTH:
        raise _too_long("the text", limits.QUESTION_LENGTH, place)


def _too_long(what: str, limit: int, place: Place) -> LimitError:
    message = f"{what} is longer than the limit of {limit:,} characters"
    return LimitError(message, source=place.source)


def _advice(sign: str) -> str | None:
    """Only punctuation can be left out with no change of meaning."""
    if sign in _INSTEAD:
        return f"Write {_INSTEAD[sign]}."
    return "Leave it out." if sign in _PUNCTUATION else None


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
    """A pattern runs to the first keyword, comma or closing bracket outside its own brackets."""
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
    parts = []
    start = depth = 0
    # The separator is tried first, since it may be the empty place before a bracket.
    for mark in re.finditer(rf"{separator}|[][()]", place.text):
        if mark[0] in ("(", "["):
            depth += 1
        elif mark[0] in (")", "]"):
            depth -= 1
        elif depth == 0:
            parts.append(place.part(start, mark.start()).stripped())
            start = mark.end()
    return [*parts, place.part(start, len(place.text)).stripped()]
