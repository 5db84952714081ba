"""The options that several commands share, as annotations: `game: options.Game = None`."""

from enum import StrEnum
from typing import Annotated, Any

import typer


class Formats(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


def option(name: str, metavar: str | None, about: str) -> Any:
    return typer.Option(name, metavar=metavar, help=about, show_default=False)


def format_option(about: str) -> Any:
    return typer.Option(
        "--format", case_sensitive=False, metavar="FORMAT", help=about, show_default=False
    )


Game = Annotated[
    str | None, option("--game", "NAME", "A game (see `cardodds games`) or a game file. [holdem]")
]
Players = Annotated[
    str | None, option("--players", "N|A..B", "The table size, or an answer for each size.")
]
Deck = Annotated[
    str | None, option("--deck", "CARDS|FILE", 'Your own deck: "land=24, other=36" or a deck list.')
]
Deal = Annotated[str | None, option("--deal", "ZONES", 'Your own deal: "hand=7, draws=3".')]
Sets = Annotated[
    list[str] | None,
    option("--set", "NAME=CARDS", 'Name a set of cards: "red = hearts, diamonds". Repeatable.'),
]
Dead = Annotated[
    list[str] | None, option("--dead", "CARDS", "Take these cards out of the deck first.")
]
Wild = Annotated[list[str] | None, option("--wild", "SET", "Make these cards wild.")]
Jokers = Annotated[int, option("--jokers", "N", "Add wild jokers to the deck.")]
Define = Annotated[
    list[str] | None, option("--define", "WORD", 'Add a word: "big(h) = low(h) >= T". Repeatable.')
]
Exact = Annotated[bool, option("--exact", None, "Refuse, with the reason, rather than estimate.")]
Sample = Annotated[
    int | None, option("--sample", "N", "Estimate from N deals that meet the condition.")
]
Seed = Annotated[int, option("--seed", "S", "One seed always gives the same estimate. [0]")]
MaxSeconds = Annotated[
    float, option("--max-seconds", "S", "Estimate if an exact count would take longer. [60]")
]
Threads = Annotated[int | None, option("--threads", "N", "Threads to use. [every core]")]
Cluster = Annotated[
    str | None, option("--cluster", "ADDRESS", "Spread the work over this Dask scheduler.")
]
Plot = Annotated[str | None, option("--plot", "FILE", "Also draw it, as .svg, .png or .html.")]
Format = Annotated[Formats, format_option("text, json, csv or markdown. [text]")]
