"""Counts and lists, written as a sentence would have them, and text that is safe to show."""

import re
from collections.abc import Iterable

_CONTROLS = re.compile(
    r"""[\x00-\x1f\x7f-\x9f]  # A terminal obeys these.
    | [\u2028-\u202e\u2066-\u2069]  # These break a line, or turn it round.
    | [\ud800-\udfff\ufffe\uffff]  # XML, and so a plot, cannot hold these.
    """,
    re.VERBOSE,
)


def visible(text: str) -> str:
    r"""One line, with a space for each control character.

    >>> visible("\x1b[2Jtable\n1")
    ' [2Jtable 1'
    """
    return _CONTROLS.sub(" ", text)


def spelled_out(text: str) -> str:
    r"""The lines with each control character named, for a message that is about one.

    >>> print(spelled_out("\x1b is not a card"))
    \x1b is not a card
    """
    lines = (_CONTROLS.sub(lambda found: ascii(found[0])[1:-1], line) for line in text.split("\n"))
    return "\n".join(lines)


def visible_lines(text: str) -> str:
    """As `visible`, but keeping the line breaks."""
    return "\n".join(map(visible, text.split("\n")))


def plural(n: float, noun: str, nouns: str | None = None) -> str:
    """The form of a noun that goes with a count. Give `nouns` if it does not just add an s.

    >>> plural(1, "card"), plural(0, "card"), plural(2, "copy", "copies")
    ('card', 'cards', 'copies')
    """
    if n == 1:
        return noun
    return nouns or f"{noun}s"


def counted(n: int, noun: str, nouns: str | None = None) -> str:
    """A count with its noun.

    >>> counted(1, "card"), counted(1326, "hand")
    ('1 card', '1,326 hands')
    """
    return f"{n:,} {plural(n, noun, nouns)}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items with commas between them, and a word before the last.

    >>> listed("abc"), listed([1, 2], last="or"), listed(["a"]), listed([])
    ('a, b and c', '1 or 2', 'a', '')
    """
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
