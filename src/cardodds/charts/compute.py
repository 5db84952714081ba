"""`chart` and `book`: put a chart's questions to `ask`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardodds.api import ask
from cardodds.charts.book import Book
from cardodds.charts.catalogue import list_charts
from cardodds.charts.cells import arrange
from cardodds.charts.checkpoint import Checkpoint
from cardodds.charts.result import Chart
from cardodds.charts.schema import ChartError, Query, Recipe
from cardodds.errors import Error, LimitError
from cardodds.files import StrPath
from cardodds.solving import Progress
from cardodds.solving.results import Result
from cardodds.workers.pool import Workers

_SECONDS = 60
_SLOW_SECONDS = 3_600


def chart(
    name: str,
    *,
    file: StrPath | None = None,
    resume: StrPath | None = None,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> Chart:
    """Compute one of the standard charts, or one of those in `file`, exactly.

    Each answer is saved in the file `resume`, and those already there are not counted again.

    >>> chart("top-pair")["JT"]
    Fraction(24, 175)
    """
    return _compute([list_charts(file).find(name)], resume, threads, cluster, progress)[0]


def book(
    *,
    file: StrPath | None = None,
    resume: StrPath | None = None,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> Book:
    """Compute every chart but the slow ones. `to_page()` gives the printable page."""
    recipes = [recipe for recipe in list_charts(file) if not recipe.slow]
    if not recipes:
        raise ChartError("every chart is slow, so the book is empty", hint="Ask for one by name.")
    return Book(_compute(recipes, resume, threads, cluster, progress))


def _compute(
    recipes: Sequence[Recipe],
    resume: StrPath | None,
    threads: int | None,
    cluster: Any,
    progress: Progress | None,
) -> list[Chart]:
    with Workers(threads, cluster) as workers:
        saved = None if resume is None else Checkpoint(resume)
        left = sum(not (saved and saved.get(q)) for recipe in recipes for q in recipe.queries)
        run = _Run(saved, threads, workers.client, progress, left)
        return [run.chart(recipe) for recipe in recipes]


@dataclass
class _Run:
    saved: Checkpoint | None
    threads: int | None
    client: Any
    progress: Progress | None
    to_count: int
    counted: int = 0

    def chart(self, recipe: Recipe) -> Chart:
        results = [self._answer(recipe, query) for query in recipe.queries]
        arrange(recipe, results)
        return Chart(recipe, results)

    def _answer(self, recipe: Recipe, query: Query) -> Result:
        if self.saved and (known := self.saved.get(query)):
            return known

        def tell(label: str, done: float | None) -> None:
            if self.progress and "compil" in label.lower():
                self.progress(label, done)
            elif self.progress:
                self.progress("counting", self.counted / self.to_count)

        tell("", None)
        try:
            result = ask(
                query.question,
                exact=True,
                max_seconds=_SLOW_SECONDS if recipe.slow else _SECONDS,
                threads=self.threads,
                cluster=self.client,
                progress=tell,
                **query.options,
            )
        except Error as error:
            error.source = ", ".join(filter(None, [recipe.source, query.label, error.source]))
            if isinstance(error, LimitError) and "exact count" in error.message:
                error.hint = "A chart is always exact. With slow = true, a count may take an hour."
            raise
        self.counted += 1
        if self.saved:
            self.saved.put(query, result)
        return result
