"""Options with ranges, such as `--deck "land=22..26"`, as a game for each size."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import NamedTuple, Unpack

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.errors import Error, LimitError, OptionError
from cardodds.games.decklist import Size, read_deck, read_spans
from cardodds.games.loader import load_game
from cardodds.games.options import (
    DECK_SIZE,
    DECKS,
    GameOptions,
    configure,
    title_with_deal,
    unnamed_size,
)
from cardodds.prose import listed

_MOST_VARIED = 2


class Cell(NamedTuple):
    """One size for each range, and the game that they give."""

    sizes: dict[str, int]
    game: Game


@dataclass(frozen=True)
class SizedGames:
    """The cells run by the first range, then the second. With no range there is one cell."""

    cells: list[Cell]

    @property
    def varied(self) -> list[str]:
        """The names that have a range, the deck's first."""
        return list(self.cells[0].sizes)

    @property
    def largest(self) -> Game:
        """The game at the last size of each range. Its words and names are those of all."""
        return self.cells[-1].game

    def game_at(self, sizes: Mapping[str, int]) -> Game:
        return next(cell.game for cell in self.cells if cell.sizes == sizes)


def configure_sizes(**options: Unpack[GameOptions]) -> SizedGames:
    """As `configure`, but `deck`, `deck_size`, `decks` and `deal` may have ranges.

    >>> [cell.sizes for cell in configure_sizes(deck="land=23..24", deck_size=60).cells]
    [{'land': 23}, {'land': 24}]
    """
    deck, deal = options.get("deck"), options.get("deal")
    # With a game too, `configure` refuses the deck, and need not read it first.
    cards = None if deck is None or options.get("game") is not None else read_deck(deck)
    total = unnamed_size(DECK_SIZE, options.get("deck_size"))
    decks = unnamed_size(DECKS, options.get("decks"))
    zones = {} if deal is None else read_spans(deal, "--deal")
    ranges = _ranges(cards.ranges if cards else {}, total, decks, zones)
    if cards:
        options["deck"] = cards
    if not ranges:
        return SizedGames([Cell({}, configure(**options))])

    cells = []
    for numbers in product(*ranges.values()):
        sizes = dict(zip(ranges, numbers, strict=True))
        with naming_sizes(sizes):
            cells.append(Cell(sizes, configure(**options, at=sizes)))
    if cards:
        title = _title_of_deck(cells, cards.ranges)
    else:
        title = load_game(options.get("game") or "holdem").title
    if decks:
        number = _spelled(decks[DECKS])
        title += ", 1 deck" if number == "1" else f", {number} decks"
    if zones:
        title = title_with_deal(title, {name: _spelled(size) for name, size in zones.items()})
    most = tuple(map(max, zip(*(cell.game.live for cell in cells), strict=True))) if cards else ()
    return SizedGames(
        [Cell(sizes, replace(game, title=title, most_copies=most)) for sizes, game in cells]
    )


def _ranges(*groups: Mapping[str, Size]) -> dict[str, range]:
    ranges: dict[str, range] = {}
    for group in groups:
        for name, size in group.items():
            if not isinstance(size, range):
                continue
            if name in ranges:
                raise OptionError(f"two ranges are called {name}", hint="Rename one of them.")
            ranges[name] = size
    check_varied(list(ranges))
    check_cells(prod(map(len, ranges.values())))
    return ranges


def check_varied(names: list[str]) -> None:
    if len(names) > _MOST_VARIED:
        message = f"a table can vary two things, and this varies {listed(names)}"
        raise LimitError(message, hint="Give one number for the others.")


def check_cells(cells: int) -> None:
    if cells > limits.SIZE_CELLS:
        message = f"a table over sizes may have {limits.SIZE_CELLS:,} cells, and this has {cells:,}"
        raise LimitError(message, hint="Narrow the ranges.")


@contextmanager
def naming_sizes(sizes: Mapping[str, int]) -> Iterator[None]:
    """Add to any error the cell that it arose in, since the others may be sound."""
    try:
        yield
    except Error as error:
        cell = ", ".join(f"{name}={size}" for name, size in sizes.items())
        error.message += f" (at {cell})"
        raise


def _title_of_deck(cells: list[Cell], ranges: Mapping[str, range]) -> str:
    totals = [cell.game.deck.size for cell in cells]
    title = f"a deck of {_spelled(range(min(totals), max(totals) + 1))} cards"
    varied = [f"{_spelled(copies)} {name}" for name, copies in ranges.items()]
    return f"{title} with {listed(varied)}" if varied else title


def _spelled(size: Size) -> str:
    if isinstance(size, int):
        return str(size)
    return f"{size[0]} to {size[-1]}" if len(size) > 1 else str(size[0])
