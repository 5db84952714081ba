"""The forms that every result can be printed in."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from cardodds.render import blocks, data


class Printable(ABC):
    """A result with text, Markdown, HTML, JSON and CSV forms."""

    @abstractmethod
    def blocks(self) -> Sequence[blocks.Block]:
        """What people are shown."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `to_json` writes."""

    def records(self) -> Sequence[Mapping[str, Any]]:
        """The lines of the CSV."""
        return [
            {key: " ".join(cell) if isinstance(cell, list) else cell for key, cell in row.items()}
            for row in self.to_dict()["rows"]
        ]

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return self.to_html()

    def to_text(self, width: int = 80) -> str:
        return blocks.as_text(self.blocks(), width)

    def to_markdown(self) -> str:
        return blocks.as_markdown(self.blocks())

    def to_html(self) -> str:
        """A fragment of a page."""
        return blocks.as_html(self.blocks())

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2)

    def to_csv(self) -> str:
        return data.as_csv(self.records())


def figure_data(name: str, figure: Fraction | float | None) -> dict[str, Any]:
    """A figure as a decimal, and as a fraction if it is exact.

    >>> figure_data("win", Fraction(1, 4))
    {'win': 0.25, 'win_fraction': '1/4'}
    """
    return {
        name: None if figure is None else float(figure),
        f"{name}_fraction": str(figure) if isinstance(figure, Fraction) else None,
    }


def chance_of(row_fraction: Fraction | None) -> Fraction:
    """The fraction of a row that was asked for with `exact=True`."""
    assert row_fraction is not None
    return row_fraction
