"""`cardodds equity`."""

from typing import Annotated

import typer

from cardodds.cli import counting, options
from cardodds.cli.options import option
from cardodds.cli.output import show_notes, show_result
from cardodds.cli.progress import progress_bar
from cardodds.render.formats import FORMATS
from cardodds.solving.method import Method

Hands = Annotated[
    list[str],
    typer.Argument(
        metavar="HAND...", help='For each seat: AhKd, "QQ+, AK:0.5", 15%, @FILE or random.'
    ),
]
Board = Annotated[str | None, option("--board", "CARDS", "The board so far: 3, 4 or 5 cards.")]
Pot = Annotated[str | None, option("--pot", "AMOUNT", "The pot, with the bet to call in it.")]
Call = Annotated[str | None, option("--call", "AMOUNT", "What it costs seat 1 to call.")]

_VERSUS = ("v", "vs", "vs.")


def command(
    hands: Hands,
    board: Board = None,
    dead: options.Dead = None,
    players: options.Players = None,
    game: options.Game = None,
    decks: options.Decks = None,
    syntax: options.Syntax = None,
    pot: Pot = None,
    call: Call = None,
    format: options.Format = "text",
    exact: counting.Exact = Method.exact,
    sample: counting.Sample = Method.sample,
    seed: counting.Seed = Method.seed,
    max_seconds: counting.MaxSeconds = Method.max_seconds,
    threads: options.Threads = Method.threads,
    cluster: options.Cluster = Method.cluster,
) -> None:
    """Win, tie and equity at a showdown. Seats past the hands given are random.

    \b
    cardodds equity AhAs KdKc
    cardodds equity "QQ+,AK" "22+,ATs+" --board Qh9d3c
    cardodds equity AA --players 2..10
    cardodds equity AhKh @button.txt --pot 150 --call 50
    """
    with progress_bar() as progress:
        from cardodds.poker.equity import equity

        result = equity(
            *(options.range_text(hand) for hand in hands if hand.lower() not in _VERSUS),
            board=board,
            dead=dead,
            players=players,
            game=game,
            decks=decks,
            syntax=syntax,
            pot=pot,
            call=call,
            exact=exact,
            sample=sample,
            seed=seed,
            max_seconds=max_seconds,
            threads=threads,
            cluster=cluster,
            progress=progress,
        )
    show_result(result, format)
    if FORMATS[format].only_figures:
        show_notes(result.notes)
