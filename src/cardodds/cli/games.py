"""`cardodds games`."""

from typing import Annotated

import typer

from cardodds.cli import terminal
from cardodds.games import game_names, load_game
from cardodds.render.reference import describe_game, list_games


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="A game or a game file.")
    ] = None,
) -> None:
    """List the games, or describe one: its deck, seats, zones, card sets and words."""
    if name is None:
        terminal.show(list_games(map(load_game, game_names()), terminal.width()))
    else:
        terminal.show(describe_game(load_game(name), terminal.width()))
