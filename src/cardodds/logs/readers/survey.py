"""What the first rows of a deal log show about all of it: its game, and what it always logs."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.logs.cells import read_numbers
from cardodds.logs.deals import STREETS, Mask, table_size
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import times
from cardodds.logs.readers.card_languages import Language
from cardodds.logs.readers.columns import GAME, HERO, PLAYERS, PROBLEM, RESERVED, SHOWN, TABLE, TIME
from cardodds.logs.readers.grid import Grid, read_grid
from cardodds.logs.readers.number_styles import Styles
from cardodds.logs.readers.options import Options, built_in
from cardodds.logs.readers.sources import UnreadableError
from cardodds.logs.readers.zones import ENGLISH_CARD, is_nothing, parts_of, read_cell

SAMPLE_ROWS = 20_000
_ROWS_TO_TELL_THE_GAME = 100
_CARDS_TO_TELL_THE_DECK = 60
_DEALS_BETWEEN_CHANGES = 5
_CELLS_TO_TELL_CARDS = 200
_MOSTLY = 0.8
# These are chosen over rarer games that deal the same cards, as badugi does those of Omaha.
_USUAL_GAMES = ("holdem", "draw", "omaha", "sheepshead")


@dataclass(frozen=True)
class Habits:
    """How a log writes the deals of one game.

    players: the table size of rows that state none; None where it is the number of filled seats.
    logged: the zones that every row must fill; None where a filled column is always a logged one.
    skipped: the streets that have no column, though a later one has.
    """

    players: int | None
    logged: frozenset[str] | None
    skipped: tuple[str, ...] = ()


@dataclass(frozen=True)
class Survey:
    """What holds for a whole file.

    game: None where each row names its own.
    sized: whether `players` is the table size.
    counts_days: whether numeric times are a spreadsheet's dates.
    decimal_marks: those that columns are known to use, from rows outside the frame in hand.
    language: that of the cards, if they must be translated.
    """

    game: Game | None = None
    sized: bool = True
    day_first: bool = True
    counts_days: bool = False
    decimal_marks: dict[str, str] = field(default_factory=dict)
    habits: dict[str, Habits] = field(default_factory=dict)
    language: Language | None = None


def survey(sample: pl.DataFrame, name: str, options: Options, ledger: Ledger) -> Survey:
    sample = sample.head(SAMPLE_ROWS)
    game = None
    if not _names_games(sample, options):
        game = options.game or _detect(sample, options)
    if game and not options.game:
        ledger.note(f"A deal log names no game, and was read as {game.title}; --game names one.")
    # A `players` column might also hold their names.
    sized = PLAYERS in sample.columns and np.isfinite(read_numbers(sample[PLAYERS])).mean() >= 0.5
    found = Survey(game, bool(sized))
    for called, rows in split_by_game(sample, found):
        if rules := game or options.game_called(called):
            grid = read_grid(sample[rows], rules)
            if len(grid.problems) == SAMPLE_ROWS:
                raise UnreadableError(
                    f"none of its first {SAMPLE_ROWS:,} rows is a deal of {rules.title}: "
                    f"{grid.problems[0]}"
                )
            found.habits[rules.name] = habits_of(grid, found.sized, options)
            _note_gaps(grid, found.habits[rules.name], name, ledger)
    _note_unread_cards(sample, game, name, options, ledger)
    return found


def split_by_game(frame: pl.DataFrame, found: Survey) -> list[tuple[str, NDArray[np.int64]]]:
    """The rows of each game, by the name that the log gives it."""
    if found.game or GAME not in frame.columns:
        return [(found.game.name if found.game else "", np.arange(len(frame)))]
    names = frame.select(pl.col(GAME).fill_null("")).with_row_index()
    groups = names.group_by(GAME, maintain_order=True).agg("index")
    return [(name, rows.to_numpy().astype(np.int64)) for name, rows in zip(*groups, strict=True)]


def _names_games(sample: pl.DataFrame, options: Options) -> bool:
    """A `game` column might also number the games."""
    if GAME not in sample.columns:
        return False
    names = sample[GAME].drop_nulls().unique(maintain_order=True).head(20)
    return any(built_in(name) or options.game_called(name) for name in names)


class _Merit(NamedTuple):
    """How well a game explains a log. The earlier fields count for more."""

    columns_read: int
    no_card_twice: bool
    smallness_of_deck: int
    is_usual: bool
    is_holdem: bool
    most_seats: int


def _detect(sample: pl.DataFrame, options: Options) -> Game:
    """Of the games that read about as many rows as any, the one that explains them best."""
    rows = sample.filter(pl.col(PROBLEM).is_null()).head(_ROWS_TO_TELL_THE_GAME).to_dicts()
    fits = {game: _cards_read(rows, game) for game in options.candidates}
    most = max(fits.values())
    if not most:
        raise UnreadableError("its cards fit no built-in game; name the game with --game")

    def merit(game: Game) -> _Merit:
        # A few cards may fit a small deck by luck, so it takes many to speak for one.
        deck_is_proven = fits[game] >= max(_CARDS_TO_TELL_THE_DECK, 0.9 * most)
        deck_size = len(game.live) if deck_is_proven else 52
        return _Merit(
            columns_read=sum(bool(parts_of(column, game)) for column in sample.columns),
            no_card_twice=max(game.live) == 1,
            smallness_of_deck=-deck_size,
            is_usual=game.name in _USUAL_GAMES,
            is_holdem=game.name == "holdem",
            # Two cards from a shoe are blackjack, not baccarat, unless the headings say so.
            most_seats=game.seats.most,
        )

    return max((game for game, cards in fits.items() if cards >= 0.6 * most), key=merit)


def _cards_read(rows: list[dict[str, str | None]], game: Game) -> int:
    """How many cards are in the rows that the game could have dealt."""
    total = 0
    for row in rows:
        held = _cards_in(row, game)
        if all(held.count(card) <= game.live[card] for card in held):
            total += len(held)
    return total


def _cards_in(row: dict[str, str | None], game: Game) -> list[int]:
    """The cards of the row's zones, each zone once; none if any cell cannot be read."""
    zones: dict[str, tuple[int, ...]] = {}
    for column, text in row.items():
        parts = parts_of(column, game)
        if not parts:
            continue
        cards = read_cell(text or "", column, game)
        if isinstance(cards, str):
            return []
        for zone, size in parts.items():
            zones[zone] = zones.get(zone) or cards[:size]
            cards = cards[size:]
    return [card for cards in zones.values() for card in cards]


def habits_of(grid: Grid, sized: bool, options: Options) -> Habits:
    """A zone counts as logged only if it is all but never empty, since gaps may be by choice."""
    game = grid.game
    seats = [f"p{seat + 1}" for seat in range(game.seats.most)]
    columns = [at + 1 for at, seat in enumerate(seats) if seat in grid.zones or seat in grid.shown]
    players: int | None = max([game.seats.default, *columns])
    if options.players:
        players = table_size(game, options.players)
    if SHOWN in grid.frame.columns:
        return Habits(players, None, _skipped_streets(grid))
    usable = grid.sound() & grid.any_card()
    if not sized and not options.players and _seats_come_and_go(grid, usable):
        players = None
    sizes = row_sizes(grid, sized, Habits(players, None))
    logged: list[str] = []
    for at, seat in enumerate(seats):
        seated = usable & (sizes > at)
        # A seat that is seldom taken gives too few rows to tell, and goes by the seat before it.
        enough = seated.sum() >= min(20, usable.sum()) or seats[at - 1] in logged
        if enough and _nearly_all(grid.filled(seat)[seated]):
            logged.append(seat)
    # Only a log of every hand may hold streets that the play did not reach.
    whole_table = set(seats[: int(sizes[usable].max(initial=0))]) <= set(logged)
    for zone in game.zones:
        if (whole_table or zone not in STREETS) and _nearly_all(grid.filled(zone)[usable]):
            logged.append(zone)
    return Habits(players, frozenset(logged), _skipped_streets(grid))


def _skipped_streets(grid: Grid) -> tuple[str, ...]:
    streets = [street for street in STREETS if street in grid.game.zones]
    written = {*grid.zones, *grid.shown}
    while streets and streets[-1] not in written:
        streets.pop()
    return tuple(street for street in streets if street not in written)


def row_sizes(grid: Grid, sized: bool, habits: Habits) -> NDArray[np.float64]:
    """Each row's table size, which may be one that the game does not have."""
    usual = np.maximum(grid.last_seat(), 2) if habits.players is None else habits.players
    stated = grid.stated_sizes() if sized else np.full(len(grid), np.nan)
    return np.where(np.isnan(stated), usual, stated)


def _nearly_all(filled: Mask) -> bool:
    """All but 1%, or all but two in a sample of fair size."""
    gaps_allowed = max(len(filled) // 100, 2) if len(filled) >= 50 else 0
    return bool((~filled).sum() <= gaps_allowed)


def _seats_come_and_go(grid: Grid, usable: Mask) -> bool:
    """Whether empty seats are empty chairs: the last ones, and so for many deals running."""
    seats = grid.game.seats
    if seats.fewest == seats.most or not usable.any():
        return False
    filled = np.array([grid.filled(f"p{seat + 1}") for seat in range(seats.most)])
    last = grid.last_seat()
    no_gaps = (filled.sum(axis=0) == last) & (last >= 2)
    if not _nearly_all(no_gaps[usable]):
        return False
    order = np.arange(len(grid))
    if TABLE in grid.frame.columns:
        order = np.argsort(grid.frame[TABLE].fill_null("").rank("dense").to_numpy(), kind="stable")
    filled = filled[:, order[usable[order]]]
    changes = (filled[:, 1:] != filled[:, :-1]).sum(axis=1)
    rarer_state = np.minimum(filled.sum(axis=1), (~filled).sum(axis=1))
    return bool((_DEALS_BETWEEN_CHANGES * changes <= rarer_state).all())


def _note_gaps(grid: Grid, habits: Habits, name: str, ledger: Ledger) -> None:
    if habits.logged is None:
        return
    exempt = {*habits.logged, *STREETS}
    if grid.hero.any():
        exempt.add("p1")
    if gappy := [zone for zone in grid.zones if zone not in exempt and grid.filled(zone).any()]:
        ledger.note(
            f"{name}: {', '.join(gappy)} may be empty, so those cards are taken as shown by choice "
            "and are not tested. If the table size varies, add a players column."
        )


def _note_unread_cards(
    sample: pl.DataFrame, game: Game | None, name: str, options: Options, ledger: Ledger
) -> None:
    def is_read(column: str) -> bool:
        is_zone = parts_of(column, game) if game else column in options.zone_names
        return bool(is_zone) or column in RESERVED or column.startswith("#")

    unread = [cells.name for cells in sample if not is_read(cells.name) and _holds_cards(cells)]
    if unread:
        zones = ", ".join([HERO, *game.zones]) if game and game.zones else "hero, p1, p2"
        ledger.note(
            f"{name}: the cards under {', '.join(unread)} were not read, and are not tested. "
            f"Each zone is read once, under a heading such as {zones}."
        )


def _holds_cards(column: pl.Series) -> bool:
    cells = column.drop_nulls().head(_CELLS_TO_TELL_CARDS).to_frame("cell")
    filled = cells.filter(~is_nothing(pl.col("cell")))["cell"]
    cards = filled.filter(filled.str.contains(rf"(?i)^\W*(?:{ENGLISH_CARD}\W*)+$"))
    if len(cards) <= _MOSTLY * len(filled):
        return False
    # 5s and 7s alone are more likely seconds than spades.
    return len(set("".join(cards).lower()) & set("cdhs♣♦♥♠")) > 1


def with_times(
    found: Survey, dates: Collection[str], numbers: NDArray[np.float64], name: str, ledger: Ledger
) -> Survey:
    """Settle how a file's times are read, from its `two_way_dates` and its numeric times."""
    order = times.day_order(dates)
    if order.guessed:
        how = "day before the month" if order.day_first else "month before the day"
        ledger.note(f"{name}: its dates read two ways, and were read with the {how}.")
    if counts_days := times.are_days(numbers):
        ledger.note("Times such as 45365 were read as a spreadsheet's dates: that is 2024-03-14.")
    return replace(found, day_first=order.day_first, counts_days=counts_days)


def with_styles(
    found: Survey,
    sample: pl.DataFrame,
    everything: Callable[[], Iterable[pl.DataFrame]],
    name: str,
    ledger: Ledger,
) -> Survey:
    """Settle 01/02/2024 and 50,625, by reading on through `everything` if need be."""
    style = Styles()
    style.add(sample)
    if style.in_doubt and len(sample) >= SAMPLE_ROWS:
        for frame in everything():
            style.add(frame)
    found = replace(found, decimal_marks=style.marks())
    if TIME not in sample.columns:
        return found
    dates = _dates(sample.head(SAMPLE_ROWS))
    if dates and not times.day_order(dates).proven:
        for frame in everything():
            dates |= _dates(frame)
    return with_times(found, dates, times.bare_numbers(sample[TIME]), name, ledger)


def _dates(frame: pl.DataFrame) -> set[str]:
    if TIME not in frame.columns:
        return set()
    return set(frame.select(times.two_way_dates(pl.col(TIME)).drop_nulls().unique())[TIME])
