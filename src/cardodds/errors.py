"""The one family of exceptions that a mistake in the input raises."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral

from cardodds.prose import visible_lines

_CONTEXT_WIDTH = 76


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
        self.message = message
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
    """A "Did you mean" sentence for the choice nearest to `word`, if one is near.

    >>> suggestion("top_piar", ["top_pair", "overpair"])
    'Did you mean top_pair?'
    """
    by_lower = {choice.lower(): choice for choice in choices}
    near = get_close_matches(word.lower(), by_lower, n=1, cutoff=0.6)
    return f"Did you mean {by_lower[near[0]]}?" if near else None
