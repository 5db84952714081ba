"""A table over sizes: one question solved in a game for each size, within one budget."""

from collections.abc import Callable
from dataclasses import replace

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.engine.count.budget import too_many_rows
from cardodds.errors import TooSlowError
from cardodds.games.sizes import SizedGames, check_cells, check_varied, naming_sizes
from cardodds.solving.method import FALLBACK_DEALS, Method
from cardodds.solving.results import Result
from cardodds.solving.tables import read_players
from cardodds.workers import COMPILING, Progress

Solver = Callable[[Game, Method], Result]

_FEWEST_DEALS = 10_000


def solve_sizes(solver: Solver, games: SizedGames, method: Method) -> Result:
    """Each cell has an equal share of the time. If one does not fit, all are estimated.

    The shares are fixed beforehand, so that every run chooses alike.
    """
    if not games.varied:
        return solver(games.largest, method)
    cells = len(games.cells)
    tables = 1 if method.players is None else len(read_players(method.players))
    if tables > 1:
        check_varied([*games.varied, "players"])
        check_cells(cells * tables)
    if method.sample is not None:
        return _table(solver, games, method)
    try:
        share = method.max_seconds / cells
        return _table(solver, games, replace(method, exact=True, max_seconds=share))
    except TooSlowError:
        reason = f"exact counts at every size would not fit in {method.max_seconds:g} seconds"
    if method.exact:
        hint = "Raise --max-seconds, narrow the ranges, or allow an estimate."
        raise TooSlowError(reason, hint=hint)
    deals = max(FALLBACK_DEALS // cells, _FEWEST_DEALS)
    table = _table(solver, games, method.estimating(deals, shares=cells))
    return replace(table, notes=(*table.notes, f"This is an estimate, because {reason}."))


def _table(solver: Solver, games: SizedGames, method: Method) -> Result:
    results: list[Result] = []
    rows = 0
    with method.connected() as connected:
        # The largest sizes are the likeliest not to fit, so they go first.
        for sizes, game in reversed(games.cells):
            progress = _of_whole(method.progress, len(results), len(games.cells))
            if progress:  # A small count tells of no progress itself.
                progress("counting" if method.sample is None else "sampling", 0)
            with naming_sizes(sizes):
                result = solver(game, replace(connected, progress=progress))
            results.append(replace(result, rows=[replace(r, sizes=sizes) for r in result.rows]))
            rows += len(result.rows)
            if rows > limits.RESULT_ROWS:
                raise too_many_rows()
    return _joined(results[::-1])


def _of_whole(progress: Progress | None, finished: int, cells: int) -> Progress | None:
    """One cell's progress, told as the whole table's."""
    if progress is None:
        return None

    def tell(label: str, done: float | None) -> None:
        progress(label, done if label == COMPILING else (finished + (done or 0)) / cells)

    return tell


def _joined(results: list[Result]) -> Result:
    """A line of the reading or a note is kept only if it is true at every size."""
    last = results[-1]
    setting, *lines = last.reading
    shared = [line for line in lines if all(line in each.reading for each in results)]
    units = {each.unit for each in results}
    return replace(
        last,
        rows=[row for each in results for row in each.rows],
        reading=(setting, *shared),
        notes=tuple(note for note in last.notes if all(note in each.notes for each in results)),
        unit=last.unit if len(units) == 1 else "deals",
    )
