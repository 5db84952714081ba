"""The options that several commands share, as annotations: `game: options.Game = None`."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Any

import typer

from cardodds.files import expand_wildcards, read_text
from cardodds.prose import listed
from cardodds.render.formats import COMMAND_FORMATS

_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,_' ])\d{3}(\1\d{3})*")
# The digits are limited, since 1e999999999 would take long to work out.
_NUMBER = re.compile(r"[-+]?\d{1,100}|\d{1,20}(\.\d{1,20})?[eE]\+?\d\d?")


def option(name: str, metavar: str | None, about: str) -> Any:
    """An option whose help gives any default itself, in square brackets."""
    return typer.Option(name, metavar=metavar, help=about, show_default=False)


def count_option(*names: str, about: str) -> Any:
    return typer.Option(*names, metavar="N", help=about, show_default=False, parser=_count)


def _count(typed: str | int) -> int:
    """A number of deals, as people write a large one.

    >>> _count("1,000,000"), _count("1 000"), _count("1e6"), _count("2.5e3"), _count("12")
    (1000000, 1000, 1000000, 2500, 12)
    """
    text = str(typed).strip()
    if _IN_THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if _NUMBER.fullmatch(text):
        count = Fraction(text)
        if count.denominator == 1:
            return int(count)
    raise typer.BadParameter(f"{text[:60]!r} is not a whole number, such as 5000, 5,000 or 5e3.")


def format_option(names: Collection[str]) -> Any:
    """`--format`, which takes one of these names in either case."""

    def choose(typed: str) -> str:
        if typed.lower() not in names:
            raise typer.BadParameter(f"{typed!r} is not one of {', '.join(map(repr, names))}.")
        return typed.lower()

    about = f"{listed(names, last='or')}. [text]"
    return typer.Option("--format", metavar="FORMAT", help=about, show_default=False, parser=choose)


def range_text(argument: str) -> str:
    """A range, or the text of the file that `@button.txt` names."""
    return read_text(argument[1:]) if argument.startswith("@") else argument


def output_option(about: str) -> Any:
    return typer.Option("-o", "--output", metavar="FILE", help=about)


Game = Annotated[
    str | None, option("--game", "NAME", "A game (see `cardodds games`) or a game file. [holdem]")
]
Syntax = Annotated[
    str | None, option("--syntax", "NAME", "ppt reads ranges in ProPokerTools' notation: AA:xxyy.")
]
Players = Annotated[
    str | None, option("--players", "N|A..B", "The table size, or an answer for each size.")
]
Deck = Annotated[
    str | None,
    option("--deck", "CARDS|FILE", 'Your own deck: "land=22..26, elf=4", or a list.'),
]
DeckSize = Annotated[
    str | None, option("--deck-size", "N|A..B", "Fill your deck to this size with `other`.")
]
Decks = Annotated[int | None, option("--decks", "N", "The number of copies of each card.")]
Deal = Annotated[
    str | None, option("--deal", "ZONES", 'Your own deal: "hand=7, draws=3", or "hand=7..12".')
]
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
Threads = Annotated[int | None, option("--threads", "N", "Threads to use. [every core]")]
Cluster = Annotated[
    str | None, option("--cluster", "ADDRESS", "Spread the work over this Dask scheduler.")
]
Plot = Annotated[str | None, option("--plot", "FILE", "Also draw it, as .svg, .png or .html.")]
Format = Annotated[str, format_option(COMMAND_FORMATS)]

LOGS = typer.Argument(
    metavar="LOG...", help="Files, folders, zip or gzip archives.", callback=expand_wildcards
)
LogOutput = Annotated[
    str | None, output_option("A name ending in .csv, .jsonl or .parquet. [CSV on standard output]")
]
