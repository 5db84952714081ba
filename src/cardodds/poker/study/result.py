"""The result of `hand_range`, in each of its forms."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardodds.files import StrPath
from cardodds.poker.study import layout
from cardodds.poker.study.groups import Study
from cardodds.render.blocks import Block
from cardodds.render.data import figure_data
from cardodds.render.printable import Printable

if TYPE_CHECKING:
    import altair


@dataclass(frozen=True, repr=False)
class RangeStudy(Study, Printable):
    """A study that prints itself. `Study` describes its fields."""

    def blocks(self) -> list[Block]:
        return list(layout.blocks(self))

    def to_dict(self) -> dict[str, Any]:
        data = {
            "game": self.game,
            "exact": self.exact,
            "board": list(self.board),
            "ranges": [each.to_dict() for each in self.ranges],
            "made": [kind.to_dict() for kind in self.made],
            "draws": [kind.to_dict() for kind in self.draws],
            "squares": [square.to_dict() for square in self.squares],
            "next_cards": [
                {"card": card, **figure_data("equity", equity)}
                for card, equity in self.next_cards.items()
            ],
            "kept": self.kept.to_dict() | {"text": self.kept_text} if self.kept else None,
            "reading": list(self.reading),
            "notes": list(self.notes),
        }
        return data if self.exact else data | {"samples": self.samples, "seed": self.seed}

    def records(self) -> list[dict[str, Any]]:
        """One table, whose `part` column says what each line is about."""
        return [line | {"exact": self.exact} for line in self._lines()]

    def _lines(self) -> Iterator[dict[str, Any]]:
        for number, each in enumerate(self.ranges, 1):
            yield {"part": "range", "range": number, **each.whole.to_dict()}
        for part, groups in {"made": self.made, "draw": self.draws, "square": self.squares}.items():
            for group in groups:
                yield {"part": part, "range": 1, **group.to_dict()}
        for card, equity in self.next_cards.items():
            yield {"part": "next card", "range": 1, "name": card, **figure_data("equity", equity)}
        if self.kept:
            yield {"part": "kept", "range": 1, **self.kept.to_dict(), "name": self.kept_text}
        for number, each in enumerate(self.ranges, 1):
            for combo in each.combos:
                fields = combo.to_dict() | {"draws": "; ".join(combo.draws)}
                yield {"part": "hand", "range": number, "name": fields.pop("hand"), **fields}

    def plot(self, path: StrPath | None = None) -> "altair.TopLevelMixin":
        """An Altair chart, which a notebook shows. With a `path`, it is also saved there."""
        import altair

        from cardodds.poker.study.plot import chart_spec

        if path is not None:
            self.save_plot(path)
        return altair.Chart.from_dict(chart_spec(self))

    def save_plot(self, path: StrPath) -> None:
        """Write the chart as .svg, .png or .html, with no network."""
        from cardodds.poker.study.plot import chart_spec
        from cardodds.render.plots import save_plot

        save_plot(chart_spec(self), path, below=self.to_html())
