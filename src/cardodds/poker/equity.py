"""`equity`: who wins a showdown, and how much of the pot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cardodds.cards.game import Game
from cardodds.cards.ranges.hands import Extent
from cardodds.errors import ImpossibleError, OptionError, TooRareError
from cardodds.games import configure
from cardodds.games.loader import GameSource
from cardodds.poker.equity_result import Equity, brief
from cardodds.poker.holdings import check_hands_left, extent_of, range_line, read_seat
from cardodds.poker.pot import Amount, PotOdds, read_pot_odds
from cardodds.poker.shares import Seat, Shares, SplitShares
from cardodds.poker.showdowns import Batch, Showdown
from cardodds.poker.table import check_poker
from cardodds.poker.taken import Cards, TakenCards, card_names, typed
from cardodds.prose import counted, listed
from cardodds.solving import Method, Players, Progress, Weighed
from cardodds.solving.reading import setting
from cardodds.solving.tables import read_players

_SEATS_DESCRIBED = 12
_MEANING = "win: the whole pot; tie: a part of it; equity: the mean share, with nobody folding"
_SPLIT_MEANING = (
    "scoop: the whole pot; part: some of it; equity: the mean share, with nobody folding",
    "high, low: the mean share of that half; with no qualifying low, the high takes all",
)
_UNCOUNTED = (
    "With several random seats, their wins and ties are not counted. "
    "--sample 1000000 estimates them."
)


def equity(
    *hands: Cards,
    board: Cards | None = None,
    dead: Cards | None = None,
    players: int | str | Iterable[int] | None = None,
    game: GameSource | None = None,
    decks: int | None = None,
    syntax: str | None = None,
    pot: Amount | None = None,
    call: Amount | None = None,
    exact: bool = Method.exact,
    sample: int | None = None,
    seed: int = Method.seed,
    max_seconds: float = Method.max_seconds,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> Equity:
    """Win, tie and equity for each of `hands`: a hand, a range or `random`, or one list of these.

    Seats past the hands given, up to `players`, are random. `pot` and `call` add the first seat's
    pot odds. The other keywords are `ask`'s.

    >>> equity("AhAs", "KdKc", board="2c7d9h").seats[0].equity
    Fraction(907, 990)
    """
    rules = configure(game, decks=decks, dead=dead)
    check_poker(rules, "equity")
    if len(hands) == 1 and isinstance(hands[0], list | tuple):
        hands = tuple(hands[0])
    sizes = _table_sizes(len(hands), players, rules)
    pot_odds = read_pot_odds(pot, call)
    showdown = _read_showdown(hands, board, rules, syntax)
    method = Method(
        exact=exact,
        sample=sample,
        seed=seed,
        max_seconds=max_seconds,
        threads=threads,
        cluster=cluster,
        progress=progress,
    )
    with method.connected() as method:
        try:
            batches, why_estimated = showdown.weigh(sizes, method)
        except TooRareError:
            raise _not_dealt(showdown, "cannot be dealt, or too rarely to estimate") from None
        except ImpossibleError:
            raise _not_dealt(showdown, "cannot be dealt") from None
    return _result(showdown, batches, why_estimated, method.seed, pot_odds)


def _table_sizes(hands: int, players: Players, game: Game) -> list[int]:
    if not hands:
        raise OptionError("equity needs a hand", hint='Try AhAs KdKc, or "QQ+, AK" random.')
    fewest = max(hands, 2)
    sizes = [fewest] if players is None else read_players(players)
    if hands > game.seats.most:
        message = f"{game.title} seats at most {game.seats.most}, and {hands} hands are given"
        raise OptionError(message)
    if sizes[0] < hands:
        message = f"a table of {sizes[0]} has no room for {counted(hands, 'hand')}"
        raise OptionError(message, hint=f"Use --players {fewest} or more.")
    return sizes


def _read_showdown(
    hands: Sequence[Cards], board: Cards | None, game: Game, syntax: str | None
) -> Showdown:
    taken = TakenCards(game)
    seats = []
    for number, hand in enumerate(hands, 1):
        if seat := read_seat(number, typed(hand, f"hand {number}"), taken, syntax):
            seats.append(seat)
    shown = taken.board(typed(board, "--board")) if board else ()
    return Showdown(game, seats, shown)


def _not_dealt(showdown: Showdown, cause: str) -> ImpossibleError:
    check_hands_left(showdown.seats, showdown.board, showdown.game)
    hands = " v ".join(brief(seat.written.label) for seat in showdown.seats)
    message = f"{hands} {cause}"
    beside = []
    if showdown.board:
        beside.append(f"the board {showdown.game.deck.spell(showdown.board)}")
    if showdown.game.dead:
        beside.append("the dead cards")
    if beside:
        message += f", with {listed(beside)}"
    return ImpossibleError(message, hint="They need more cards than the deck has.")


def _result(
    showdown: Showdown,
    batches: Sequence[Batch],
    why_estimated: str | None,
    seed: int,
    pot_odds: PotOdds | None,
) -> Equity:
    tables = [table for batch in batches for table in batch.tables]
    seats = [seat for table in tables for seat in _seats(table, showdown)]
    samples = [table.weights[None].total() for table in tables if not table.exact]
    ranges = {
        seat.number: extent
        for seat in showdown.seats
        if (extent := extent_of(seat.holding, showdown.game))
    }
    notes = [note for seat in showdown.seats for note in seat.written.notes]
    if samples and why_estimated:
        notes.append(f"This is an estimate, because {why_estimated}.")
    if any(seat.win is None for seat in seats):
        notes.append(_UNCOUNTED)
    return Equity(
        seats=seats,
        game=showdown.game.name,
        exact=not samples,
        board=card_names(showdown.board, showdown.game),
        question=showdown.question(batches[-1].named),
        reading=tuple(_reading(showdown, batches, ranges)),
        notes=tuple(notes),
        samples=min(samples, default=None),
        seed=seed if samples else None,
        ranges=ranges,
        pot_odds=pot_odds,
    )


def _seats(table: Weighed, showdown: Showdown) -> list[Seat]:
    """In the order that the hands were given."""
    known = showdown.seats
    shares = (SplitShares if showdown.has_halves else Shares)(table, len(known))
    by_number = {
        seat.number: shares.known_seat(index, seat.number, seat.written.label)
        for index, seat in enumerate(known)
    }
    if shares.players == len(known):
        return list(by_number.values())
    random = shares.random_seat()
    numbers = range(1, shares.players + 1)
    return [by_number.get(number) or replace(random, seat=number) for number in numbers]


def _reading(
    showdown: Showdown, batches: Sequence[Batch], ranges: Mapping[int, Extent]
) -> Iterator[str]:
    game = showdown.game
    # The line goes with `question`, so it names the table sizes only if that answers them all.
    sizes = [table.players or 0 for table in batches[0].tables] if len(batches) == 1 else []
    if showdown.board:
        yield f"{setting(game, sizes)}; board {game.deck.spell(showdown.board)}"
    else:
        yield setting(game, sizes)
    for seat in showdown.seats[:_SEATS_DESCRIBED]:
        if seat.number in ranges:
            yield range_line(f"seat {seat.number}", seat, ranges[seat.number])
    yield from _SPLIT_MEANING if showdown.has_halves else [_MEANING]
