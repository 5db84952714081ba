"""The one family of exceptions that a mistake in the input raises."""

import re
from collections.abc import Iterable
from numbers import Integral

from cardodds.prose import listed, spelled_out, visible_lines

_CONTEXT_WIDTH = 76
_SHORT_WORD = 3


class Error(Exception):
    """A mistake in the input: its cause, its place if it has one, and what to try instead.

    `start` and `end` index `text`; `source` names where that text came from, such as a file
    and key.
    """

    def __init__(
        self,
        message: str,
        *,
        hint: str | None = None,
        text: str | None = None,
        start: int = 0,
        end: int | None = None,
        source: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = spelled_out(message)
        self.hint = hint
        self.text = text
        self.start = start
        self.end = max(start + 1, end or 0)
        self.source = source

    def __str__(self) -> str:
        lines = [f"{self.source}: {self.message}" if self.source else self.message]
        lines += [f"    {line}" for line in self.excerpt()]
        if self.hint:
            lines.append(self.hint)
        return visible_lines("\n".join(lines))

    def excerpt(self) -> list[str]:
        """The text around the mistake and a line of carets under it; empty with no text."""
        if not self.text or not self.text.strip():
            return []
        first = 0
        if len(self.text) > _CONTEXT_WIDTH:
            first = max(0, self.start - _CONTEXT_WIDTH // 2)
        last = first + _CONTEXT_WIDTH
        shown = "".join(c if c.isprintable() else " " for c in self.text[first:last])
        before = "..." if first else ""
        after = "..." if last < len(self.text) else ""
        carets = "^" * max(1, min(self.end, last) - self.start)
        return [before + shown + after, " " * (len(before) + self.start - first) + carets]


class QuestionError(Error):
    """A question, a definition or a list of cards that cannot be read or answered."""


class ImpossibleError(QuestionError):
    """No deal meets the question's condition."""


class TooRareError(ImpossibleError):
    """No sampled deal met the condition, which may be impossible or only rare."""


class GameError(Error):
    """A mistake in a game file, a deck or a deal."""


class OptionError(Error):
    """An option with a value that cannot be used."""


class LimitError(Error):
    """Input past a stated limit, or an exact count that would not finish."""


class TooSlowError(LimitError):
    """An exact count would not fit the time or the memory, and no estimate was allowed."""


class TooManyRowsError(LimitError):
    """The answer would have more rows than anyone could read."""


class LogError(Error):
    """A log, counts file or monitor state that cannot be used."""


def check_whole(option: str, value: object) -> None:
    """Refuse a value that is given and is not a whole number. NumPy's integers are whole."""
    if value is not None and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise OptionError(f"{option} takes a whole number, not {value!r:.60}")


def suggestion(word: str, choices: Iterable[str]) -> str | None:
    """A "Did you mean" sentence, if `word` is a choice with one slip of the fingers.

    A word that is merely like another may mean something else, so it gets no suggestion.

    >>> suggestion("top_piar", ["top_pair", "overpair"]), suggestion("top_pair", ["two_pair"])
    ('Did you mean top_pair?', None)
    """
    known = list(dict.fromkeys(choices))
    typed = _undoubled(word)
    same = [choice for choice in known if _letters(choice) == _letters(word)]
    near = same or [choice for choice in known if _is_slip(typed, _undoubled(choice))]
    return f"Did you mean {listed(near[:3], 'or')}?" if near else None


def _letters(word: str) -> str:
    """A word without its case or the marks that join its parts."""
    return re.sub(r"[\s_-]", "", word.lower())


def _undoubled(word: str) -> str:
    """Its letters, each double one once, since few are sure of the l in villain."""
    return _letters(re.sub(r"([a-z])\1", r"\1", word.lower()))


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _is_slip(typed: str, meant: str) -> bool:
    """Whether two neighbours are swapped, or one letter after the first is wrong."""
    start = _shared_start(typed, meant)
    end = _shared_start(typed[start:][::-1], meant[start:][::-1])
    wrong, right = typed[start : len(typed) - end], meant[start : len(meant) - end]
    if any(map(str.isdigit, wrong + right)):
        return False  # omaha7 is not omaha8.
    if len(wrong) == 2:
        return wrong == right[::-1]
    is_long = max(len(typed), len(meant)) > _SHORT_WORD
    return is_long and start > 0 and len(wrong) <= 1 and len(right) <= 1
