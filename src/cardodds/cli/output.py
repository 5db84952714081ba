"""Print a result in the format that was asked for."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardodds.cli import terminal
from cardodds.render.formats import formatted

if TYPE_CHECKING:
    from cardodds.render.printable import Printable


def show_result(result: "Printable", format: str) -> None:
    show = terminal.show if format == "text" else terminal.show_data
    show(formatted(result, format, terminal.width()))


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        terminal.note(f"note: {note}")
