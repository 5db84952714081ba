"""`cardodds outs`."""

from typing import Annotated

import typer

from cardodds.cli import options
from cardodds.cli.options import option
from cardodds.cli.output import show_result

Hand = Annotated[str, typer.Argument(metavar="HAND", help="Your cards: AhKh.")]
Board = Annotated[
    list[str], typer.Argument(metavar="BOARD", help="The flop, or flop and turn: 9h5h2c.")
]
Against = Annotated[
    list[str] | None, option("--against", "RANGE", "Count the cards that beat this. Repeatable.")
]


def command(
    hand: Hand,
    board: Board,
    against: Against = None,
    dead: options.Dead = None,
    game: options.Game = None,
    decks: options.Decks = None,
    syntax: options.Syntax = None,
    format: options.Format = "text",
) -> None:
    """The cards that improve a hand, and the chance by the turn and the river.

    \b
    cardodds outs AhKh 9h5h2c
    cardodds outs AhKh 9h5h2c --against 9s9d
    """
    from cardodds.poker.outs import outs

    rivals = [options.range_text(rival) for rival in against or ()]
    show_result(
        outs(hand, board, against=rivals, dead=dead, game=game, decks=decks, syntax=syntax), format
    )
