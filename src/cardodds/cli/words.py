"""`cardodds words`."""

from typing import Annotated

import typer

from cardodds.cli import options, terminal
from cardodds.games import configure, game_names, load_game
from cardodds.render.reference import explain_word, list_words


def command(
    word: Annotated[
        str | None, typer.Argument(metavar="[WORD]", help="Such as top_pair or strength.")
    ] = None,
    game: options.Game = None,
    define: options.Define = None,
) -> None:
    """List the words that a question can use, or show what one means."""
    chosen = configure(game, define=define or ())
    if word is None:
        terminal.show(list_words(chosen, terminal.width()))
    else:
        terminal.show(explain_word(word, chosen, map(load_game, game_names()), terminal.width()))
