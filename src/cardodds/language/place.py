"""Where in a text something was written."""

from typing import NamedTuple

from cardodds.errors import Error, QuestionError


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
        return text if len(text) <= 40 else f"{text[:37]}..."

    def part(self, start: int, end: int) -> "Place":
        """The place of `self.text[start:end]`."""
        return Place(self.whole, self.start + start, self.start + end, self.source)

    def through(self, last: "Place") -> "Place":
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
