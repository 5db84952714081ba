"""`cardodds range`."""

from typing import Annotated

import typer

from cardodds.cli import counting, options, terminal
from cardodds.cli.options import option
from cardodds.cli.output import show_notes, show_result
from cardodds.cli.progress import progress_bar
from cardodds.errors import OptionError
from cardodds.render.formats import FORMATS
from cardodds.solving.method import Method

Hands = Annotated[
    list[str], typer.Argument(metavar="RANGE", help='In quotes: "TT+, AQs+, KQs:0.5", or @FILE.')
]
Board = Annotated[str | None, option("--board", "CARDS", "The board so far: 3, 4 or 5 cards.")]
Against = Annotated[
    list[str] | None, option("--against", "RANGE", "An opponent's hand or range. Repeatable.")
]
Keep = Annotated[
    str | None, option("--keep", "TEST", 'Write out the hands that pass: "set(hero, board)".')
]
Kinds = Annotated[
    list[str] | None,
    option("--kind", "NAME", 'Write out the hands of this kind: "top pair". Repeatable.'),
]


def command(
    hands: Hands,
    board: Board = None,
    against: Against = None,
    keep: Keep = None,
    kinds: Kinds = None,
    dead: options.Dead = None,
    game: options.Game = None,
    define: options.Define = None,
    syntax: options.Syntax = None,
    plot: options.Plot = None,
    format: options.Format = "text",
    exact: counting.Exact = Method.exact,
    sample: counting.Sample = Method.sample,
    seed: counting.Seed = Method.seed,
    max_seconds: counting.MaxSeconds = Method.max_seconds,
    threads: options.Threads = Method.threads,
    cluster: options.Cluster = Method.cluster,
) -> None:
    """What a range holds, what it makes on a board, and its equity hand by hand.

    \b
    cardodds range "22+, ATs+, KQs"
    cardodds range "22+, ATs+, KQs" --board Kh7d2d --against "77+, AJ+"
    cardodds range "22+, ATs+, KQs" --board Kh7d2d --keep "flush_draw(hero + board)"
    """
    if len(hands) > 1:
        hint = "Put quotes round a range, and give an opponent's with --against."
        raise OptionError(f"range takes one range, and {hands[1][:200]} is extra", hint=hint)
    if plot is not None:
        from cardodds.render.plots import check_plot_path

        check_plot_path(plot)
    with progress_bar() as progress:
        from cardodds.poker.study.api import hand_range

        study = hand_range(
            options.range_text(hands[0]),
            board=board,
            against=[options.range_text(text) for text in against or ()],
            keep=keep,
            kinds=kinds,
            dead=dead,
            game=game,
            define=define,
            syntax=syntax,
            exact=exact,
            sample=sample,
            seed=seed,
            max_seconds=max_seconds,
            threads=threads,
            cluster=cluster,
            progress=progress,
        )
    show_result(study, format)
    if FORMATS[format].only_figures:
        show_notes(study.notes)
    if plot is not None:
        with progress_bar() as progress:
            progress("drawing", None)
            study.save_plot(plot)
        terminal.note(f"wrote {plot}")
