"""Split a play into statements and blocks. Expressions stay as places in the text."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from cardodds import limits
from cardodds.errors import LimitError, QuestionError, suggestion
from cardodds.language.lexer import split_outside_brackets
from cardodds.language.place import Place

_NAME = r"[^\W\d]\w*"
_TO = r"\s+to\s+(?P<zone>\S+)"
_FROM = rf"(?P<count>.+?)\s+of\s+(?P<cards>.+){_TO}"


class _Form(NamedTuple):
    kind: str
    pattern: str
    usage: str
    opens_block: bool = False


_GOAL = r"\s+(?P<value>.+)"
# By first word. Of one word's forms, the first that fits is taken.
_FORMS = {
    "draw": [_Form("draw", rf"\s+(?P<count>.+){_TO}", "draw 1 to hand")],
    "move": [
        _Form("move", rf"\s+{_FROM}", "move 2 of hand to discards"),
        _Form("move", rf"\s+(?P<cards>.+){_TO}", "move blind to hand"),
    ],
    "shuffle": [_Form("shuffle", r"\s+(?P<cards>.+)", "shuffle hand")],
    "let": [_Form("let", rf"\s+(?P<name>{_NAME})\s*=(?!=)\s*(?P<value>.+)", "let stake = 1")],
    "if": [_Form("if", r"\s*(?P<test>.+)", "if TEST:", True)],
    "elif": [_Form("elif", r"\s*(?P<test>.+)", "elif TEST:", True)],
    "else": [_Form("else", "", "else:", True)],
    "while": [_Form("while", r"\s*(?P<test>.+)", "while TEST:", True)],
    "repeat": [_Form("repeat", r"\s*(?P<count>.+)", "repeat 3:", True)],
    "break": [_Form("break", "", "break")],
    "stop": [_Form("stop", "", "stop")],
    "choose": [
        _Form("choose", "", "choose:", True),
        _Form("pick", rf"\s+(?P<up_to>up\s+to\s+)?{_FROM}", "choose 2 of hand to crib"),
    ],
    "see": [_Form("see", r"\s+(?P<zones>.+)", "see hero, upcard")],
    "maximise": [_Form("maximise", _GOAL, "maximise net")],
    "maximize": [_Form("maximise", _GOAL, "maximize net")],
    "minimise": [_Form("minimise", _GOAL, "minimise loss")],
    "minimize": [_Form("minimise", _GOAL, "minimize loss")],
}
_OPTION = _Form("option", r"(?P<name>\w[\w -]*?)(?:\s+if\b\s*(?P<test>.+))?", "NAME if TEST:", True)


@dataclass
class Statement:
    """`parts` are the named groups of its form's pattern that are written."""

    kind: str
    place: Place
    parts: dict[str, Place]
    body: list["Statement"] = field(default_factory=list)

    def walk(self) -> list["Statement"]:
        return [self, *(inner for each in self.body for inner in each.walk())]


class _Line(NamedTuple):
    indent: int
    place: Place


def parse_play(text: str, source: str) -> list[Statement]:
    if len(text) > limits.PLAY_LENGTH:
        raise LimitError(f"a play may have {limits.PLAY_LENGTH:,} characters", source=source)
    lines = _lines(text, source)
    if not lines:
        hint = "Try: while count(hand, A) == 0: draw 1 to hand"
        raise QuestionError("the play is empty", hint=hint, source=source)
    if len(lines) > limits.PLAY_LINES:
        raise LimitError(f"a play may have {limits.PLAY_LINES} lines", source=source)
    waiting = lines[::-1]
    statements = _block(waiting, depth=0)
    if waiting:
        raise _misaligned(waiting[-1])
    return statements


def _lines(text: str, source: str) -> list[_Line]:
    """The lines that say something. Each is a text of its own, so that an error can show it."""
    lines = []
    for number, written in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        line = written.expandtabs(4).partition("#")[0].rstrip()
        if said := line.lstrip():
            place = Place(said, 0, len(said), f"{source}, line {number}")
            lines.append(_Line(len(line) - len(said), place))
    return lines


def _block(waiting: list[_Line], depth: int, of_options: bool = False) -> list[Statement]:
    """Take the lines that line up with the next one, and what is indented under them."""
    indent = waiting[-1].indent
    statements = []
    while waiting and waiting[-1].indent >= indent:
        line = waiting.pop()
        if line.indent > indent:
            raise _misaligned(line)
        statements.append(_statement(line, waiting, depth, of_options))
    return statements


def _misaligned(line: _Line) -> Exception:
    hint = "Indent only after a colon, and line up the statements of a block."
    return line.place.error("this line does not line up with any before it", hint)


def _statement(line: _Line, waiting: list[_Line], depth: int, is_option: bool) -> Statement:
    place = line.place
    if depth > limits.PLAY_DEPTH:
        raise place.error(f"a play may nest {limits.PLAY_DEPTH} blocks deep", kind=LimitError)
    head, *more = split_outside_brackets(place, ":")
    form, parts = _option(head) if is_option else _form(head)
    statement = Statement(form.kind, head, parts)
    if not form.opens_block:
        if more:
            raise more[0].error(f"{form.usage.split()[0]} takes no colon", f"Write: {form.usage}")
        return statement
    if not more:
        raise head.error("this needs a colon after it", f"Write: {form.usage}")
    rest = more[0].through(place).stripped()
    has_options = form.kind == "choose"
    if rest.text:
        statement.body = [_statement(line._replace(place=rest), waiting, depth + 1, has_options)]
    elif waiting and waiting[-1].indent > line.indent:
        statement.body = _block(waiting, depth + 1, has_options)
    else:
        raise head.error("nothing follows this colon", "Indent the lines that belong to it.")
    return statement


def _form(head: Place) -> tuple[_Form, dict[str, Place]]:
    word = re.match(r"\w*", head.text)
    assert word is not None
    if word[0] not in _FORMS:
        hint = suggestion(word[0], _FORMS) or f"A statement starts with {', '.join(_FORMS)}."
        if re.match(rf"{_NAME}\s*=(?!=)", head.text):
            hint = f"Write: let {head.brief}"
        first = head.part(0, max(1, word.end()))
        raise first.error(f"no statement starts with {first.brief or 'a colon'}", hint)
    forms = _FORMS[word[0]]
    for form in forms:
        if (parts := _parts(form, head.part(word.end(), len(head.text)))) is not None:
            return form, parts
    usages = "\n   or: ".join(form.usage for form in forms)
    raise head.error(f"this is not how {word[0]} is written", f"Write: {usages}")


def _option(head: Place) -> tuple[_Form, dict[str, Place]]:
    parts = _parts(_OPTION, head)
    if parts is None:
        raise head.error("an option is a name and a colon", "Write: hit: draw 1 to hero")
    return _OPTION, parts


def _parts(form: _Form, place: Place) -> dict[str, Place] | None:
    match = re.fullmatch(form.pattern, place.text)
    if match is None:
        return None
    written = (name for name, text in match.groupdict().items() if text)
    return {name: place.part(*match.span(name)).stripped() for name in written}
