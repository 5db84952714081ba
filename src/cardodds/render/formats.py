"""The formats that a result can be written in. To add one, add an entry to `FORMATS`.

The command and the web server both read this table. Every command imports it as it starts, so it
imports nothing else of cardodds.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from cardodds.render.printable import Printable


class Format(NamedTuple):
    """`write(result, width)` gives the text. The width is in characters, and most ignore it.

    An audit's report is not one table, so it has only the formats that are `for_audits`.
    One with `only_figures` has no place for notes, so a command prints them on standard error.
    """

    suffix: str
    media_type: str
    write: Callable[["Printable", int], str]
    on_command_line: bool = True
    for_audits: bool = False
    only_figures: bool = False


FORMATS = {
    "text": Format(
        ".txt", "text/plain", lambda result, width: result.to_text(width), for_audits=True
    ),
    "json": Format(
        ".json", "application/json", lambda result, _: result.to_json(), for_audits=True
    ),
    "csv": Format(".csv", "text/csv", lambda result, _: result.to_csv(), only_figures=True),
    "markdown": Format(".md", "text/markdown", lambda result, _: result.to_markdown()),
    # This is a fragment of a page. The command writes whole pages, with --plot or -o.
    "html": Format(
        ".html",
        "text/html",
        lambda result, _: result.to_html(),
        on_command_line=False,
        for_audits=True,
    ),
}

COMMAND_FORMATS = {name: each for name, each in FORMATS.items() if each.on_command_line}
"""What `--format` offers."""

AUDIT_FORMATS = [name for name, each in FORMATS.items() if each.for_audits]


def formatted(result: "Printable", format: str, width: int = 80) -> str:
    """The result in the format of this name."""
    return FORMATS[format].write(result, width)
