"""`cardodds ask`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from cardodds.cli import counting, options, terminal
from cardodds.cli.options import option
from cardodds.cli.output import show_notes, show_result
from cardodds.cli.progress import progress_bar
from cardodds.errors import OptionError
from cardodds.render.formats import FORMATS
from cardodds.solving.method import Method

if TYPE_CHECKING:
    from cardodds.api import Answer

_WRONG_CLAIM = 1

Question = Annotated[
    list[str],
    typer.Argument(
        metavar="QUESTION", help="In quotes. A formula is VALUE [given CONDITION] [by KEY]."
    ),
]
Decks = Annotated[str | None, option("--decks", "N|A..B", "The number of copies of each card.")]
Play = Annotated[
    str | None, option("--play", "PLAY", "What follows the deal: steps, a file or a game's play.")
]
Strategy = Annotated[bool, option("--strategy", None, "Show the play's best choices.")]
Explain = Annotated[bool, option("--explain", None, "Show the working.")]
Claim = Annotated[
    str | None, option("--claim", "FIGURE", 'Check a figure: 16.5%, "1 in 642", 220:1.')
]
Deals = Annotated[int | None, options.count_option("--deals", about="What to expect over N deals.")]
Streak = Annotated[int | None, option("--streak", "K", "The chance of K in a row in those deals.")]
Times = Annotated[int | None, option("--times", "K", "The chance of K or more in those deals.")]


def command(
    question: Question,
    game: options.Game = None,
    players: options.Players = None,
    dead: options.Dead = None,
    wild: options.Wild = None,
    jokers: options.Jokers = 0,
    define: options.Define = None,
    deck: options.Deck = None,
    deck_size: options.DeckSize = None,
    decks: Decks = None,
    deal: options.Deal = None,
    sets: options.Sets = None,
    syntax: options.Syntax = None,
    play: Play = None,
    strategy: Strategy = False,
    explain: Explain = False,
    claim: Claim = None,
    deals: Deals = None,
    times: Times = None,
    streak: Streak = None,
    plot: options.Plot = None,
    format: options.Format = "text",
    exact: counting.Exact = Method.exact,
    sample: counting.Sample = Method.sample,
    seed: counting.Seed = Method.seed,
    max_seconds: counting.MaxSeconds = Method.max_seconds,
    threads: options.Threads = Method.threads,
    cluster: options.Cluster = Method.cluster,
) -> None:
    """Answer a question about a deal, in English or as a formula.

    \b
    cardodds ask "odds of flopping a set"
    cardodds ask "I have kings. Odds someone else has aces?" --players 2..9
    cardodds ask "60 cards, 24 lands. Chance of at least 3 lands by turn 3?"
    cardodds ask "top_pair(hero, flop) by ranks(hero)"
    cardodds ask "category(hero)" --game draw
    cardodds ask "count(hand, land) >= 3" --deck "land=20..28" --deck-size 60
    cardodds ask "mean(net)" --game blackjack --play round --strategy

    The exit status is 0 for an answer, 1 for a wrong claim and 2 for a mistake in the input.
    """
    if len(question) > 1:
        hint = 'Put quotes round the question, and round any value with a space: --dead "Ah Kd".'
        raise OptionError(f"ask takes one question, and {question[1][:200]} is extra", hint=hint)
    if plot is not None:
        from cardodds.render.plots import check_plot_path

        check_plot_path(plot)
    with progress_bar() as progress:
        from cardodds.api import ask
        from cardodds.games.plays import typed_play

        answer = ask(
            question[0],
            game=game,
            players=players,
            dead=dead,
            wild=wild,
            jokers=jokers,
            define=define or (),
            deck=deck,
            deck_size=deck_size,
            decks=decks,
            deal=deal,
            sets=sets or (),
            syntax=syntax,
            play=None if play is None else typed_play(play),
            strategy=strategy,
            explain=explain,
            claim=claim,
            deals=deals,
            times=times,
            streak=streak,
            exact=exact,
            sample=sample,
            seed=seed,
            max_seconds=max_seconds,
            threads=threads,
            cluster=cluster,
            progress=progress,
        )
    _show(answer, format)
    if plot is not None:
        with progress_bar() as progress:
            progress("drawing", None)
            answer.save_plot(plot)
        terminal.note(f"wrote {plot}")
    if answer.claim and not answer.claim.right:
        raise typer.Exit(_WRONG_CLAIM)


def _show(answer: "Answer", format: str) -> None:
    """Print the answer, and on standard error its notes and whatever the format cannot hold."""
    from cardodds.render.blocks import as_text
    from cardodds.render.working import working_of

    # Text would hold the notes too, and a terminal would then show them twice.
    shown = replace(answer, notes=()) if format == "text" else answer
    show_result(shown, format)
    if FORMATS[format].only_figures:
        if answer.strategy and answer.strategy.choices:
            terminal.note(as_text(answer.figures()))
        if answer.working:
            terminal.note(as_text(working_of(answer.working, answer.kind == "mean")))
        for line in answer.reading:
            terminal.note(line)
    show_notes(answer.notes)
