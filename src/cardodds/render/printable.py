"""The forms that every result can be printed in."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from cardodds.render import data
from cardodds.render.blocks import Block, as_html, as_markdown, as_text


class Shown(ABC):
    """A result that prints as text in a terminal and as HTML in a notebook, and has a JSON form."""

    @abstractmethod
    def to_text(self, width: int = 80) -> str: ...

    @abstractmethod
    def to_html(self) -> str: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `to_json` writes."""

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return self.to_html()


class Printable(Shown):
    """A result made of blocks and rows, which also has Markdown and CSV forms."""

    @abstractmethod
    def blocks(self) -> Sequence[Block]:
        """What people are shown."""

    def heading(self) -> Sequence[Block]:
        """What goes first in Markdown and HTML, which are read away from the command."""
        return ()

    def records(self) -> Sequence[Mapping[str, Any]]:
        """The lines of the CSV."""
        rows = self.to_dict()["rows"]
        return [{key: _one_cell(value) for key, value in row.items()} for row in rows]

    def to_text(self, width: int = 80) -> str:
        return as_text(self.blocks(), width)

    def to_markdown(self) -> str:
        return as_markdown([*self.heading(), *self.blocks()])

    def to_html(self) -> str:
        """A fragment of a page."""
        return as_html([*self.heading(), *self.blocks()])

    def to_csv(self) -> str:
        return data.as_csv(self.records())


def _one_cell(value: Any) -> Any:
    """A list, such as the cards of a hand, goes in one cell."""
    return " ".join(value) if isinstance(value, list) else value
