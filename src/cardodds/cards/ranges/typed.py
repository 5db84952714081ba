"""Text as it was typed, so that an error can point into it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cardodds.errors import Error, QuestionError


class Typed(NamedTuple):
    """`source` is what a message calls the text: `hand 1`, `--board`."""

    text: str
    source: str

    def error(
        self,
        message: str,
        hint: str | None = None,
        start: int = 0,
        end: int | None = None,
    ) -> QuestionError:
        """An error that marks a part of the text, or all of it."""
        end = len(self.text) if end is None else end
        return QuestionError(
            message, hint=hint, text=self.text, start=start, end=end, source=self.source
        )

    @contextmanager
    def errors_at(self, start: int, end: int) -> Iterator[None]:
        """Give this place to an error from code that sees one word, and not where it stands."""
        try:
            yield
        except Error as error:
            error.text, error.source = self.text, self.source
            error.start, error.end = start, end
            raise
