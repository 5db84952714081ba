"""`cardodds audit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from cardodds.cli import options, terminal
from cardodds.cli.options import option
from cardodds.cli.progress import progress_bar
from cardodds.errors import OptionError
from cardodds.fairness.defaults import ALPHA, MOST_THREADS, SEQUENCE
from cardodds.render.formats import AUDIT_FORMATS, COMMAND_FORMATS, formatted

if TYPE_CHECKING:
    from cardodds.render.printable import Printable

_STATUS = {"consistent": 0, "inconsistent": 1, "inconclusive": 2}
_FORMATS = [name for name in AUDIT_FORMATS if name in COMMAND_FORMATS]

Logs = Annotated[list[str] | None, options.LOGS]
Game = Annotated[str | None, option("--game", "NAME", "Audit only this game. [detected]")]
Players = Annotated[int | None, option("--players", "N", "The table size, if no log states it.")]
Checks = Annotated[
    list[str] | None,
    option("--check", "QUESTION", "Also test a suspicion, in English or as a formula. Repeatable."),
]
Settings = Annotated[
    list[str] | None,
    option("--setting", "COLUMN", "This column is fixed before the cards are dealt. Repeatable."),
]
Sequence = Annotated[
    str, option("--sequence", "table|site", f"Where to find the deal before each one. [{SEQUENCE}]")
]
Counts = Annotated[str | None, option("--counts", "FILE", "Audit published totals, not logs.")]
Alpha = Annotated[float, option("--alpha", "A", f"The whole audit's false-alarm rate. [{ALPHA}]")]
State = Annotated[
    str | None, option("--monitor", "STATE", "Add new deals to the running audit in this file.")
]
Html = Annotated[
    str | None, option("--html", "FILE", "Also write the report as a page with plots.")
]
Everything = Annotated[bool, option("--all", None, "List every check.")]
Threads = Annotated[
    int | None, option("--threads", "N", f"Threads to use. [every core, up to {MOST_THREADS}]")
]
Format = Annotated[str, options.format_option(_FORMATS)]


def command(
    logs: Logs = None,
    game: Game = None,
    decks: options.Decks = None,
    players: Players = None,
    check: Checks = None,
    define: options.Define = None,
    setting: Settings = None,
    sequence: Sequence = SEQUENCE,
    counts: Counts = None,
    alpha: Alpha = ALPHA,
    monitor: State = None,
    html: Html = None,
    format: Format = "text",
    every_check: Everything = False,
    threads: Threads = None,
    cluster: options.Cluster = None,
) -> None:
    """Test real deals against a fair shuffle.

    \b
    cardodds audit hands/ more.zip --html report.html
    cardodds audit hands/ --check "An ace flops when I have kings"
    cardodds audit deals.csv --check "any(blitz(p) for p in players) given previous(all_passed)"
    cardodds audit --counts published.csv --game sheepshead

    The exit status is 0 if they are consistent with one, 1 if they are not, and 2 for a mistake
    in the input, no usable deal, or too many damaged records to tell.
    """
    with progress_bar() as progress:
        from cardodds.fairness.api import audit

        if html is not None:
            _check_page(html, logs or [], others=[counts, game], state=monitor)
        report = audit(
            logs or (),
            game=game,
            decks=decks,
            players=players,
            check=check or (),
            define=define or (),
            setting=setting or (),
            sequence=sequence.lower(),
            counts=counts,
            alpha=alpha,
            monitor=monitor,
            threads=threads,
            cluster=cluster,
            progress=progress,
        )
    # Neither a full disk nor a closed pipe may cost the other form of the report.
    try:
        if html is not None:
            with progress_bar() as progress:
                progress("drawing", None)
                report.save_html(html)
    finally:
        if format == "text":
            terminal.show(report.to_text(terminal.width(), every_check=every_check))
        else:
            # An audit's formats call only the methods that a report has.
            terminal.show(formatted(cast("Printable", report), format))
    if html is not None:
        terminal.note(f"wrote {html}")
    if status := _STATUS[report.verdict]:
        raise typer.Exit(status)


def _check_page(html: str, logs: list[str], others: list[str | None], state: str | None) -> None:
    """Refuse, before the work, a page that would take the place of an input."""
    from cardodds.logs.readers.sources import check_report_path

    if state is not None and Path(state).resolve() == Path(html).resolve():
        raise OptionError("--html and --monitor name the same file")
    check_report_path(html, logs, "Shuffle audit", others=filter(None, others))
