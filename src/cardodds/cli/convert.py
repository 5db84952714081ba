"""`cardodds convert`."""

import sys
from typing import Annotated

import typer

from cardodds.cli import terminal
from cardodds.cli.deal import LogOutput
from cardodds.cli.options import option
from cardodds.cli.progress import progress_bar


def command(
    logs: Annotated[
        list[str], typer.Argument(metavar="LOG...", help="Files, folders, zip or gzip archives.")
    ],
    output: LogOutput = None,
    game: Annotated[str | None, option("--game", "NAME", "Keep only this game. [detected]")] = None,
    players: Annotated[
        int | None, option("--players", "N", "The table size, if a deal log does not state it.")
    ] = None,
) -> None:
    """Turn hand histories and bridge records into one deal log, with a deal on each row."""
    from cardodds.logs.api import convert

    with progress_bar() as progress:
        target = sys.stdout if output is None else output
        ledger = convert(logs, target, game=game, players=players, progress=progress)
    written = f"Wrote {ledger.deals:,} of {ledger.records:,} records"
    terminal.note("\n".join([f"{written} to {output or 'standard output'}.", *ledger.set_aside()]))
