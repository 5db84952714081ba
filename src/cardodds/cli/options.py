"""The options that several commands share, as annotations: `game: options.Game = None`."""

import re
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any

import typer


class Formats(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


def option(name: str, metavar: str | None, about: str) -> Any:
    return typer.Option(name, metavar=metavar, help=about, show_default=False)


def count_option(*names: str, about: str) -> Any:
    return typer.Option(*names, metavar="N", help=about, show_default=False, parser=_count)


def _count(typed: str | int) -> int:
    """A number of deals, as people write a large one.

    >>> _count("1,000,000"), _count("1 000"), _count("1e6"), _count("2.5e3"), _count("12")
    (1000000, 1000, 1000000, 2500, 12)
    """
    text = str(typed).strip()
    if re.fullmatch(r"[1-9]\d{0,2}([,_' ])\d{3}(\1\d{3})*", text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch(r"[-+]?\d{1,100}|\d{1,20}(\.\d{1,20})?[eE]\+?\d\d?", text):
        count = Fraction(text)
        if count.denominator == 1:
            return int(count)
    raise typer.BadParameter(f"{text[:60]!r} is not a whole number, such as 5000, 5,000 or 5e3.")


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
    int | None, count_option("--sample", about="Estimate from N deals that meet the condition.")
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
