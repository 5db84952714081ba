"""`charts`: which charts there are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from cardodds import limits
from cardodds.charts.schema import ChartError, Recipe, plain_name, read_recipes
from cardodds.errors import suggestion
from cardodds.files import StrPath, read_text
from cardodds.render.blocks import Block, Column, Lines, Table
from cardodds.render.printable import Printable

_FOLDER = Path(__file__).parent / "files"


@dataclass(frozen=True, repr=False)
class Catalogue(Printable):
    """The charts in order, each with its `name`, `title`, `about`, `section` and `slow`."""

    recipes: Sequence[Recipe]

    def __iter__(self) -> Iterator[Recipe]:
        return iter(self.recipes)

    def __len__(self) -> int:
        return len(self.recipes)

    def find(self, name: str) -> Recipe:
        wanted = plain_name(str(name))
        for recipe in self:
            if recipe.name == wanted:
                return recipe
        names = [recipe.name for recipe in self]
        alike = [other for other in names if wanted and wanted in other]
        hint = f"Did you mean {' or '.join(alike)}?" if alike else suggestion(wanted, names)
        message = f"there is no chart called {str(name)[:200]}"
        raise ChartError(message, hint=hint or "`cardodds chart` lists them.")

    def to_dict(self) -> dict[str, Any]:
        keys = ("name", "title", "about", "section", "slow")
        return {"rows": [{key: getattr(recipe, key) for key in keys} for recipe in self]}

    def blocks(self) -> list[Block]:
        parts: list[Block] = []
        width = max(len(recipe.name) for recipe in self)
        for section, run in groupby(self, lambda recipe: recipe.section):
            recipes = list(run)
            names = [recipe.name.ljust(width) for recipe in recipes]
            titles = [f"{each.title} (slow)" if each.slow else each.title for each in recipes]
            columns = [Column(section, names, words=True), Column("", titles, words=True)]
            parts.append(Table(columns))
        usage = [
            "`cardodds chart NAME` prints one.",
            "`cardodds chart --all -o odds.html` writes a book of all but the slow ones.",
        ]
        return [*parts, Lines(usage)]


def list_charts(file: StrPath | None = None) -> Catalogue:
    """The standard charts, or those of your own TOML `file`. Nothing is computed.

    >>> "top-pair" in [chart.name for chart in list_charts()]
    True
    """
    if file is None:
        return _standard()
    recipes = read_recipes(read_text(file, max_bytes=limits.GAME_FILE_BYTES), str(file))
    names = [recipe.name for recipe in recipes]
    if len(set(names)) < len(names):
        repeated = max(names, key=names.count)
        raise ChartError(f"two charts are called {repeated}", source=str(file))
    return Catalogue(recipes)


@cache
def _standard() -> Catalogue:
    recipes = []
    for path in sorted(_FOLDER.glob("*.toml")):
        recipes += read_recipes(path.read_text("utf-8"), path.name)
    return Catalogue(recipes)
