"""Print a result in the format that was asked for."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardodds.cli import terminal
from cardodds.cli.options import Formats

if TYPE_CHECKING:
    from cardodds.render.printable import Printable


def formatted(result: "Printable", format: Formats, width: int = 80) -> str:
    match format:
        case Formats.TEXT:
            return result.to_text(width)
        case Formats.JSON:
            return result.to_json()
        case Formats.CSV:
            return result.to_csv()
        case Formats.MARKDOWN:
            return result.to_markdown()


def show_result(result: "Printable", format: Formats) -> None:
    terminal.show(formatted(result, format, terminal.width()))


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        terminal.note(f"note: {note}")
