"""`chart` and `book`: put a chart's questions to `ask`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardodds.api import ask
from cardodds.charts.book import Book
from cardodds.charts.catalogue import list_charts
from cardodds.charts.cells import arrange
from cardodds.charts.checkpoint import Checkpoint
from cardodds.charts.result import Chart
from cardodds.charts.schema import ChartError, Query, Recipe
from cardodds.errors import Error, TooSlowError, suggestion
from cardodds.files import StrPath
from cardodds.solving import Method, Progress
from cardodds.solving.results import Result
from cardodds.workers import COMPILING

_SLOW_SECONDS = 3_600


def chart(
    name: str,
    *,
    rows: Sequence[str] | None = None,
    file: StrPath | None = None,
    resume: StrPath | None = None,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> Chart:
    """Compute one of the standard charts, or one of those in `file`, exactly.

    Each answer is saved in the file `resume`, and those already there are not counted again.
    `rows` limits the chart to those entries of its `each`.

    >>> chart("top-pair")["JT"]
    Fraction(24, 175)
    """
    recipe = list_charts(file).find(name)
    if rows is not None:
        recipe = _with_only(recipe, rows)
    method = Method(threads=threads, cluster=cluster, progress=progress)
    return _compute([recipe], resume, method)[0]


def _with_only(recipe: Recipe, rows: Sequence[str]) -> Recipe:
    wanted = [rows] if isinstance(rows, str) else [str(row) for row in rows]
    if not wanted:
        raise ChartError("rows names no row")
    items = [query.item for query in recipe.queries if query.item is not None]
    if not items:
        raise ChartError(f"{recipe.name} is counted whole, so its rows cannot be chosen")
    for row in wanted:
        if row not in items:
            raise ChartError(f"{recipe.name} has no row {row[:200]}", hint=suggestion(row, items))
    return replace(recipe, queries=[query for query in recipe.queries if query.item in wanted])


def book(
    *,
    file: StrPath | None = None,
    resume: StrPath | None = None,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> Book:
    """Compute every chart but the slow ones. `to_page()` gives the printable page."""
    catalogue = list_charts(file)
    recipes = [recipe for recipe in catalogue if not recipe.slow]
    if not recipes:
        raise ChartError("every chart is slow, so the book is empty", hint="Ask for one by name.")
    method = Method(threads=threads, cluster=cluster, progress=progress)
    slow = [recipe for recipe in catalogue if recipe.slow]
    return Book(_compute(recipes, resume, method), left_out=slow)


def _compute(recipes: Sequence[Recipe], resume: StrPath | None, method: Method) -> list[Chart]:
    with method.connected() as connected:
        saved = None if resume is None else Checkpoint(resume)
        to_count = [query for recipe in recipes for query in recipe.queries]
        if saved:
            to_count = [query for query in to_count if not saved.get(query)]
        run = _Run(connected, saved, len(to_count))
        return [run.chart(recipe) for recipe in recipes]


@dataclass
class _Run:
    """Many questions, which share one connection to a cluster and one measure of progress."""

    method: Method
    saved: Checkpoint | None
    to_count: int
    counted: int = 0

    def chart(self, recipe: Recipe) -> Chart:
        results = [self._answer(recipe, query) for query in recipe.queries]
        arrange(recipe, results)  # Figures that fit no table are refused now, not when shown.
        return Chart(recipe, results)

    def _answer(self, recipe: Recipe, query: Query) -> Result:
        if self.saved and (known := self.saved.get(query)):
            return known
        self._tell()
        try:
            result = ask(
                query.question,
                exact=True,
                max_seconds=_SLOW_SECONDS if recipe.slow else self.method.max_seconds,
                threads=self.method.threads,
                cluster=self.method.cluster,
                progress=self._tell,
                **query.options,
            )
        except Error as error:
            error.source = ", ".join(filter(None, [recipe.source, query.label, error.source]))
            if isinstance(error, TooSlowError):
                error.hint = "A chart is always exact. With slow = true, a count may take an hour."
            raise
        self.counted += 1
        if self.saved and not result.strategy:  # Saved progress holds only figures.
            self.saved.put(query, result)
        return result

    def _tell(self, label: str = "", done: float | None = None) -> None:
        """Report the whole run's progress in place of one question's, but explain a compile."""
        if self.method.progress is None:
            return
        if label == COMPILING:
            self.method.progress(label, done)
        else:
            self.method.progress("counting", self.counted / self.to_count)
