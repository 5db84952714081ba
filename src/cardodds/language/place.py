"""Where in a text something was written."""

from typing import NamedTuple

from cardodds.errors import Error, QuestionError

_LONGEST_QUOTE = 40


class Place(NamedTuple):
    """`source` names the text when it is not the question: a definition or a game file's key."""

    whole: str
    start: int
    end: int
    source: str | None = None

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    @property
    def brief(self) -> str:
        """The text, short enough to quote in a message."""
        text = " ".join(self.text.split())
        if len(text) <= _LONGEST_QUOTE:
            return text
        return text[: _LONGEST_QUOTE - len("...")] + "..."

    def part(self, start: int, end: int) -> "Place":
        """The place of `self.text[start:end]`."""
        return Place(self.whole, self.start + start, self.start + end, self.source)

    def through(self, last: "Place") -> "Place":
        """From the start of this place to the end of a later one."""
        return Place(self.whole, self.start, last.end, self.source)

    def stripped(self) -> "Place":
        text = self.text
        start = len(text) - len(text.lstrip())
        return self.part(start, max(start, len(text.rstrip())))

    def error(
        self, message: str, hint: str | None = None, kind: type[Error] = QuestionError
    ) -> Error:
        return kind(
            message, hint=hint, text=self.whole, start=self.start, end=self.end, source=self.source
        )
