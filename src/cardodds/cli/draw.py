"""`cardodds draw`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from cardodds.cli import options
from cardodds.cli.options import option
from cardodds.cli.output import show_result

Hand = Annotated[list[str], typer.Argument(metavar="HAND", help='Five cards: "9h 9d Kc 5s 2h".')]
Target = Annotated[
    str | None, option("--target", "HAND", "Rank by the chance of this or better. [the next up]")
]
Pay = Annotated[
    str | None, option("--pay", "TABLE|FILE", 'Rank by mean pay: "flush=6, jacks or better=1".')
]
Game = Annotated[str | None, option("--game", "NAME|FILE", "Such as deuce7 or badugi. [draw]")]

_ENDS_IN_AMOUNT = re.compile(r"[=:\s]-?[\d.,/]+[\s,;]*$")
_LIKE_A_PATH = re.compile(r"\.[A-Za-z]+$|/")
_LONGEST_NAME = 100


def command(
    hand: Hand,
    target: Target = None,
    pay: Pay = None,
    dead: options.Dead = None,
    wild: options.Wild = None,
    jokers: options.Jokers = 0,
    define: options.Define = None,
    game: Game = None,
    decks: options.Decks = None,
    format: options.Format = "text",
) -> None:
    """For five-card draw, the exact outcome of each of the 32 ways to discard.

    \b
    cardodds draw "9h 9d Kc 5s 2h" --target trips
    cardodds draw "Ah Kh Qh Jh 9h" --pay "royal=800, flush=6, straight=4, jacks or better=1"
    """
    from cardodds.poker.draw import draw

    result = draw(
        hand,
        target=target,
        pay=Path(pay) if pay and _names_a_file(pay) else pay,
        dead=dead,
        wild=wild,
        jokers=jokers,
        define=define or (),
        game=game,
        decks=decks,
    )
    show_result(result, format)


def _names_a_file(pay: str) -> bool:
    """A table ends with an amount; a file's name ends with an extension, or the file is there."""
    if _ENDS_IN_AMOUNT.search(pay):
        return False
    if _LIKE_A_PATH.search(pay):
        return True
    # Looking for a very long name is an error on some systems.
    return len(pay) < _LONGEST_NAME and Path(pay).exists()
