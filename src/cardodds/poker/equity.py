"""`equity`: who wins a showdown, and how much of the pot."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

from cardodds.api import Answer, ask
from cardodds.cards.game import Game
from cardodds.errors import ImpossibleError, LimitError, OptionError, QuestionError
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.holdings import RANDOM, Holding, read_holding
from cardodds.poker.shares import FIGURES, Seat, Showdowns
from cardodds.poker.table import Cards, Table, check_poker, streets, typed
from cardodds.render import figures
from cardodds.render.blocks import Block, Column, Lines
from cardodds.render.blocks import Table as Grid
from cardodds.render.data import figure_data
from cardodds.render.printable import Printable
from cardodds.solving import Progress
from cardodds.solving.tables import read_players
from cardodds.workers.pool import Workers

_LONGEST_HAND = 28
_EXTRA_SECONDS = 5
_MOST_NAMED_RANDOM = 10
_MEANING = "win: the whole pot; tie: a part of it; equity: the mean share, with nobody folding"
_UNCOUNTED = (
    "With several random seats, their wins and ties are not counted. "
    "--sample 1000000 estimates them."
)


@dataclass(frozen=True, repr=False)
class Equity(Printable):
    """A `Seat` for each seat of each table size. `question` is what was put to `ask`."""

    seats: Sequence[Seat]
    game: str
    exact: bool
    board: tuple[str, ...]
    question: str
    reading: tuple[str, ...]
    notes: tuple[str, ...] = ()
    samples: int | None = None
    seed: int | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "game": self.game,
            "exact": self.exact,
            "board": list(self.board),
            "rows": [self._seat_data(seat) for seat in self.seats],
            "reading": list(self.reading),
            "notes": list(self.notes),
            **({} if self.exact else {"seed": self.seed}),
        }

    def _seat_data(self, seat: Seat) -> dict[str, Any]:
        data: dict[str, Any] = {"players": seat.players, "seat": seat.seat, "hand": seat.hand}
        for name in FIGURES:
            data |= figure_data(name, getattr(seat, name))
            if name in seat.intervals:
                data[f"{name}_low"], data[f"{name}_high"] = seat.intervals[name]
        return data if self.exact else data | {"samples": self.samples}

    def blocks(self) -> list[Block]:
        runs = [list(run) for _, run in groupby(self.seats, _alike)]
        seats = [run[0] for run in runs]
        numbers = [str(run[0].seat) + f"-{run[-1].seat}" * (len(run) > 1) for run in runs]
        hands = [_brief(run[0].hand) + ", each" * (len(run) > 1) for run in runs]
        columns = [Column("seat", numbers, words=True), Column("hand", hands, words=True)]
        if seats[0].players != seats[-1].players:
            sizes = [str(seat.players) if seat.seat == 1 else "" for seat in seats]
            columns.insert(0, Column("players", sizes))
        columns += [Column(name, [_cell(seat, name) for seat in seats]) for name in FIGURES]
        footer = "exact"
        if not self.exact:
            spans = (map(figures.percent, seat.intervals["equity"]) for seat in seats)
            columns.append(
                Column("equity's 95% interval", [" to ".join(s) for s in spans], words=True)
            )
            deals = figures.counted(self.samples or 0, "random deals")
            footer = f"Each figure is an estimate from {deals} (seed {self.seed})."
        return [
            Grid(columns, bars=[float(seat.equity) for seat in seats]),
            Lines([footer]),
            Lines([*self.reading, *(f"note: {note}" for note in self.notes)], "aside"),
        ]


def _alike(seat: Seat) -> tuple[int, int]:
    return seat.players, 0 if seat.hand == RANDOM else seat.seat


def _brief(hand: str) -> str:
    return hand if len(hand) <= _LONGEST_HAND else f"{hand[:_LONGEST_HAND].rpartition(' ')[0]} ..."


def _cell(seat: Seat, name: str) -> str:
    figure = getattr(seat, name)
    if figure is None:
        return "-"
    if name in seat.intervals and figure in (0, 1):
        bound = figures.percent(seat.intervals[name][not figure], 2)
        return f"{'>' if figure else '<'}{bound.lstrip('>')}"
    return figures.percent(figure)


def equity(
    *hands: Cards,
    board: Cards | None = None,
    dead: Cards | None = None,
    players: int | str | Iterable[int] | None = None,
    game: GameSource | None = None,
    exact: bool = False,
    sample: int | None = None,
    seed: int = 0,
    max_seconds: float = 60,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> Equity:
    """Win, tie and equity for each of `hands`: a hand, a range or `random`, or one list of these.

    Seats past the hands given, up to `players`, are random. The other keywords are `ask`'s.

    >>> equity("AhAs", "KdKc", board="2c7d9h").seats[0].equity
    Fraction(907, 990)
    """
    rules = configure(game, dead=dead)
    check_poker(rules, "equity")
    table = Table(rules)
    if len(hands) == 1 and isinstance(hands[0], list | tuple):
        hands = tuple(hands[0])
    sizes = _table_sizes(len(hands), players, rules)
    holdings = [read_holding(typed(h, f"hand {i}"), table) for i, h in enumerate(hands, 1)]
    shown = table.board(typed(board, "--board")) if board else ()
    known = [holding for holding in holdings if holding.patterns]
    with Workers(threads, cluster) as workers:
        put = partial(
            ask, game=rules, seed=seed, threads=threads, cluster=workers.client, progress=progress
        )
        asker = _Asker(put, known, shown, len(shown) == sum(streets(rules).values()) > 0)
        try:
            answers, notes = asker.answers(sizes, exact, sample, max_seconds)
        except QuestionError as error:
            raise _in_users_terms(error, known, shown, rules) from None
    return _result(answers, holdings, shown, notes)


@dataclass(frozen=True)
class _Asker:
    """The known hands take the first seats, so that the random ones can stay unnamed.

    Naming random seats too gives their wins and ties. A sample can afford that, and a count only
    once the board is full.
    """

    ask: Callable[..., Answer]
    known: Sequence[Holding]
    board: Sequence[str]
    full_board: bool

    def answers(
        self, sizes: Sequence[int], exact: bool, sample: int | None, seconds: float
    ) -> tuple[list[Answer], list[str]]:
        if sample is not None:
            return self._sample(sizes, exact=exact, sample=sample), []
        try:
            return self._count(sizes, seconds), []
        except LimitError as error:
            if exact:
                raise
            note = f"This is an estimate, because {error.message}."
        return self._sample(sizes, max_seconds=0), [note]

    def _count(self, sizes: Sequence[int], seconds: float) -> list[Answer]:
        ask = partial(self.ask, exact=True, max_seconds=seconds)
        crowded = [size for size in sizes if size > len(self.known) + 1]
        if self.full_board and self.known and crowded:
            with suppress(LimitError):
                quick = min(seconds, _EXTRA_SECONDS)
                more = ask(self._question(1), players=crowded, max_seconds=quick)
                rest = sizes[: -len(crowded)]
                return [ask(self._question(0), players=rest), more] if rest else [more]
        return [ask(self._question(0 if self.known else 1), players=sizes)]

    def _sample(self, sizes: Sequence[int], **options: Any) -> list[Answer]:
        randoms = (min(size - len(self.known), _MOST_NAMED_RANDOM) for size in sizes)
        questions = zip(map(self._question, randoms), sizes, strict=True)
        return [self.ask(question, players=size, **options) for question, size in questions]

    def _question(self, random_seats: int) -> str:
        named = len(self.known) + random_seats
        shares = ", ".join(f"share(p{seat})" for seat in range(1, named + 1))
        given = [holding.condition(f"p{seat}") for seat, holding in enumerate(self.known, 1)]
        given += [f"board has {' '.join(self.board)}"] if self.board else []
        value = f"({shares})" if named > 1 else shares
        return f"{value} given {' and '.join(given)}" if given else value


def _table_sizes(hands: int, players: int | str | Iterable[int] | None, game: Game) -> list[int]:
    if not hands:
        raise OptionError("equity needs a hand", hint='Try AhAs KdKc, or "QQ+, AK" random.')
    sizes = [max(hands, 2)] if players is None else read_players(players)
    if hands > game.seats.most:
        raise OptionError(
            f"{game.title} seats at most {game.seats.most}, and {hands} hands are given"
        )
    if sizes[0] < hands:
        message = f"a table of {sizes[0]} has no room for {figures.counted(hands, 'hands')}"
        raise OptionError(message, hint=f"Use --players {max(hands, 2)} or more.")
    return sizes


def _in_users_terms(
    error: QuestionError, known: Sequence[Holding], board: Sequence[str], game: Game
) -> QuestionError:
    for holding in known:
        holding.check(game)
    if not isinstance(error, ImpossibleError):
        return error
    hands = " v ".join(_brief(holding.label) for holding in known)
    beside = [f"the board {' '.join(board)}"] * bool(board) + ["the dead cards"] * bool(game.dead)
    where = f", with {' and '.join(beside)}" if beside else ""
    cause = "cannot be dealt" + ", or too rarely to estimate" * ("sampled" in error.message)
    return ImpossibleError(
        f"{hands} {cause}{where}", hint="They need more cards than the deck has."
    )


def _result(
    answers: Sequence[Answer],
    holdings: Sequence[Holding],
    board: tuple[str, ...],
    notes: Sequence[str],
) -> Equity:
    known = {i: holding for i, holding in enumerate(holdings, 1) if holding.patterns}
    answer = answers[-1]
    seats: list[Seat] = []
    for rows in (rows for each in answers for rows in each.groups()):
        showdowns = Showdowns(rows, len(known))
        places = range(1, showdowns.players + 1)
        found = {i: showdowns.known_seat(n, i, known[i].label) for n, i in enumerate(known)}
        if len(places) > len(known):
            random = showdowns.random_seat(RANDOM)
            found = {i: found.get(i) or replace(random, seat=i) for i in places}
        seats += found.values()
    setting = answer.reading[0] + f"; board {' '.join(board)}" * bool(board)
    if len(answers) > 1:
        setting = re.sub(r", \d[\d, toand]* players", "", setting, count=1)
    samples = [row.samples for each in answers for row in each.rows if row.samples]
    sizes = filter(None, (re.fullmatch(r"p(\d+) (is .*: .*)", line) for line in answer.reading))
    ranges = [f"seat {list(known)[int(found[1]) - 1]} {found[2]}" for found in sizes]
    return Equity(
        seats=seats,
        game=answer.game,
        exact=not samples,
        board=board,
        question=answer.question,
        reading=(setting, *ranges, _MEANING),
        notes=(
            *(notes if samples else ()),
            *[_UNCOUNTED] * any(seat.win is None for seat in seats),
        ),
        samples=min(samples, default=None),
        seed=answer.seed,
    )
