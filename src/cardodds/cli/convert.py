"""`cardodds convert`."""

from typing import Annotated

from cardodds.cli import options, terminal
from cardodds.cli.options import option
from cardodds.cli.progress import progress_bar

Logs = Annotated[list[str], options.LOGS]
Game = Annotated[str | None, option("--game", "NAME", "Keep only this game. [detected]")]
Players = Annotated[
    int | None, option("--players", "N", "The table size, if a deal log does not state it.")
]


def command(
    logs: Logs,
    output: options.LogOutput = None,
    game: Game = None,
    decks: options.Decks = None,
    players: Players = None,
) -> None:
    """Turn hand histories and bridge records into one deal log, with a deal on each row.

    \b
    cardodds convert hands/ more.zip -o deals.csv
    """
    from cardodds.logs.api import convert

    with progress_bar() as progress:
        target = terminal.data_output() if output is None else output
        ledger = convert(logs, target, game=game, decks=decks, players=players, progress=progress)
    destination = output or "standard output"
    terminal.note(f"Wrote {ledger.deals:,} of {ledger.records:,} records to {destination}.")
    for line in ledger.set_aside():
        terminal.note(line)
