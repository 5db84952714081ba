"""`cardodds ask`."""

from typing import Annotated

import typer

from cardodds.cli import options, terminal
from cardodds.cli.progress import progress_bar


def command(
    question: Annotated[str, typer.Argument(metavar="QUESTION")],
    game: options.Game = None,
    players: options.Players = None,
) -> None:
    """Answer a question about a deal: VALUE [given CONDITION] [by KEY]."""
    from cardodds.api import ask

    with progress_bar() as progress:
        answer = ask(question, game=game, players=players, progress=progress)
    terminal.show(str(answer))
