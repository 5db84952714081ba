"""`cardodds luck`."""

from pathlib import Path
from typing import Annotated

from cardodds.cli import options, terminal
from cardodds.cli.options import option
from cardodds.cli.output import show_notes, show_result
from cardodds.cli.progress import progress_bar
from cardodds.errors import OptionError
from cardodds.render.formats import FORMATS

Logs = Annotated[list[str], options.LOGS]
Player = Annotated[str | None, option("--player", "NAME", "Whose luck. [the logs' hero]")]
Html = Annotated[str | None, option("--html", "FILE", "Also write the report as a page.")]


def command(
    logs: Logs,
    player: Player = None,
    html: Html = None,
    plot: options.Plot = None,
    format: options.Format = "text",
) -> None:
    """What you won in poker hand histories, against what your all-ins were worth.

    \b
    cardodds luck hands/
    cardodds luck hands/ more.zip --player Ann --html luck.html
    cardodds luck hands/ --format csv
    """
    with progress_bar() as progress:
        from cardodds.allins.api import luck

        _check_outputs(logs, html, plot)
        result = luck(logs, player=player, progress=progress)
    # Neither a full disk nor a closed pipe may cost the other forms of the report.
    try:
        if html is not None:
            result.save_html(html)
        if plot is not None:
            result.save_plot(plot)
    finally:
        show_result(result, format)
    if FORMATS[format].only_figures:
        show_notes(result.notes)
    for path in filter(None, (html, plot)):
        terminal.note(f"wrote {path}")


def _check_outputs(logs: list[str], html: str | None, plot: str | None) -> None:
    """Refuse, before the work, a file that cannot be written or would take an input's place."""
    from cardodds.allins.report import TITLE
    from cardodds.files import check_output
    from cardodds.logs.readers.sources import check_report_path
    from cardodds.render.plots import check_plot_path

    if html is not None:
        check_report_path(html, logs, TITLE)
    if plot is not None:
        check_plot_path(plot)
        check_output(plot, logs)
        if html is not None and Path(html).resolve() == Path(plot).resolve():
            raise OptionError("--html and --plot name the same file")
