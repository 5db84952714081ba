"""`cardodds equity`."""

from typing import TYPE_CHECKING, Annotated

import typer

from cardodds.cli import options, terminal
from cardodds.cli.options import Formats, option
from cardodds.cli.progress import progress_bar

if TYPE_CHECKING:
    from cardodds.render.printable import Printable

Hands = Annotated[
    list[str],
    typer.Argument(metavar="HAND...", help='For each seat: AhKd, "QQ+, AK" or random.'),
]
Board = Annotated[str | None, option("--board", "CARDS", "The board so far: 3, 4 or 5 cards.")]


def command(
    hands: Hands,
    board: Board = None,
    dead: options.Dead = None,
    players: options.Players = None,
    game: options.Game = None,
    format: options.Format = Formats.TEXT,
    exact: options.Exact = False,
    sample: options.Sample = None,
    seed: options.Seed = 0,
    max_seconds: options.MaxSeconds = 60,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
) -> None:
    """Win, tie and equity at a showdown. Seats past the hands given are random.

    \b
    cardodds equity AhAs KdKc
    cardodds equity "QQ+,AK" "22+,ATs+" --board Qh9d3c
    cardodds equity AA --players 2..10
    """
    with progress_bar() as progress:
        from cardodds.play.equity import equity

        result = equity(
            *(hand for hand in hands if hand.lower() not in ("v", "vs", "vs.")),
            board=board,
            dead=dead,
            players=players,
            game=game,
            exact=exact,
            sample=sample,
            seed=seed,
            max_seconds=max_seconds,
            threads=threads,
            cluster=cluster,
            progress=progress,
        )
    show_report(result, format)
    if format == Formats.CSV:
        for note in result.notes:
            terminal.note(f"note: {note}")


def show_report(report: "Printable", format: Formats) -> None:
    terminal.show(report_text(report, format, terminal.width()))


def report_text(report: "Printable", format: Formats, width: int = 80) -> str:
    if format == Formats.TEXT:
        return report.to_text(width)
    forms = {Formats.JSON: report.to_json, Formats.CSV: report.to_csv}
    return forms.get(format, report.to_markdown)()
