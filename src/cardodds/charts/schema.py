"""Read a file of charts into `Recipe`s, checking each key."""

import re
import shlex
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from cardodds.errors import Error, LimitError, suggestion

FORMAT = 1
MOST_QUESTIONS = 1_000
SHOWS = ("percent", "odds", "count")

# The keys of each kind of table, with the type or types that each takes.
_OPTIONS = {
    "game": str,
    "deck": str,
    "deck_size": (int, str),
    "decks": (int, str),
    "deal": str,
    "dead": str,
    "wild": str,
    "players": (int, str),
    "jokers": int,
    "define": list,
    "play": str,
    "strategy": bool,
}
_LOOKS = {
    "rows": str,
    "columns": str,
    "measure": str,
    "show": str,
    "opponents": bool,
    "reverse": bool,
    "picture": bool,
    "slow": bool,
}
_CHART = {"name": str, "title": str, "about": str, "ask": (str, dict), "each": list}
_FILE = {"format": int, "section": str, "chart": list}
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class ChartError(Error):
    """A chart that does not exist, or a mistake in a chart's file or its saved progress."""


@dataclass(frozen=True)
class Query:
    """One call of `ask`. `item` is its entry of `each`, and `label` its name among the chart's."""

    question: str
    options: Mapping[str, Any]
    item: str | None
    label: str | None

    @property
    def command(self) -> str:
        """The command that gives the same answer."""
        words = ["cardodds ask", _quoted(self.question)]
        for name, value in self.options.items():
            values = value if isinstance(value, list) else [value]
            flag = name.replace("_", "-")
            if value is True:
                words.append(f"--{flag}")
            elif value is not False:
                words += [f"--{flag} {_quoted(str(each))}" for each in values]
        return " ".join(words)


def _quoted(text: str) -> str:
    """Double quotes where they are safe, since those also work on Windows."""
    needs_no_quotes = text == shlex.quote(text)
    shell_would_expand = re.search(r'["$`\\]|!(?!=)', text)
    if needs_no_quotes or shell_would_expand:
        return shlex.quote(text)
    return f'"{text}"'


@dataclass(frozen=True)
class Recipe:
    """A chart before it is computed. The manual's page on charts explains each key."""

    name: str
    title: str
    about: str
    section: str
    source: str
    queries: Sequence[Query]
    rows: str = ""
    columns: str = ""
    measure: str = "chance"
    show: str = "percent"
    opponents: bool = False
    reverse: bool = False
    picture: bool = False
    slow: bool = False


def read_recipes(text: str, source: str) -> list[Recipe]:
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ChartError(f"this is not valid TOML: {error}", source=source) from None
    if tables.get("format", FORMAT) != FORMAT:
        raise ChartError(f"this version reads only format {FORMAT}", source=source)
    _check(tables, _FILE, ["chart"], source)
    section = tables.get("section", "Charts")
    numbered = enumerate(tables["chart"], start=1)
    return [_recipe(table, section, source, number) for number, table in numbered]


def _check(table: object, keys: Mapping[str, Any], needed: Sequence[str], where: str) -> None:
    if not isinstance(table, dict):
        raise ChartError("this must be a table", source=where)
    for key, value in table.items():
        if key not in keys:
            hint = suggestion(key, keys) or f"The keys here are {', '.join(keys)}."
            raise ChartError(f"there is no key called {key[:60]}", hint=hint, source=where)
        kinds = keys[key] if isinstance(keys[key], tuple) else (keys[key],)
        if type(value) not in kinds:  # With isinstance, true would pass as a whole number.
            wanted = " or ".join(_KINDS[kind] for kind in kinds)
            raise ChartError(f"{key} must be {wanted}", source=where)
    if missing := [key for key in needed if not table.get(key)]:
        raise ChartError(f"{missing[0]} is missing", source=where)


def _recipe(table: Any, section: str, source: str, number: int) -> Recipe:
    _check(table, _CHART | _OPTIONS | _LOOKS, ["name", "title", "ask"], f"{source}, chart {number}")
    name = plain_name(table["name"])
    where = f"{source}, {name}"
    if table.get("show", "percent") not in SHOWS:
        raise ChartError(f"show must be one of {', '.join(SHOWS)}", source=where)
    looks = {key: table[key] for key in _LOOKS if key in table}
    about = " ".join(table.get("about", "").split())
    return Recipe(
        name=name,
        title=table["title"],
        about=about,
        section=section,
        source=where,
        queries=_queries(table, where),
        **looks,
    )


def plain_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", name.strip().lower())


def _queries(table: Mapping[str, Any], where: str) -> list[Query]:
    """A query for each question, for each entry of `each`. An entry's first part names it."""
    asks = {None: table["ask"]} if isinstance(table["ask"], str) else table["ask"]
    items = [_item(item, where) for item in table.get("each", ())]
    if len(asks) * max(len(items), 1) > MOST_QUESTIONS:
        raise LimitError(f"a chart may ask {MOST_QUESTIONS:,} questions", source=where)
    if len({item[0] for item in items}) < len(items):
        raise ChartError("each has an entry twice", source=where)
    shared = {key: table[key] for key in table if key in _OPTIONS}
    queries = []
    for item in items or [[]]:
        for label, entry in asks.items():
            own = {"ask": entry} if isinstance(entry, str) else entry
            _check(own, _OPTIONS | {"ask": str}, ["ask"], f"{where}, {label}")
            options = {
                key: _filled(_tidy(key, value), item, where)
                for key, value in (shared | own).items()
            }
            question = options.pop("ask")
            queries.append(Query(question, options, item[0] if item else None, label))
    return queries


def _item(entry: object, where: str) -> list[str]:
    parts = entry if isinstance(entry, list) else [entry]
    if not parts or any(type(part) not in (str, int) for part in parts):
        raise ChartError("an entry of each is text, a number or a list of these", source=where)
    return [str(part) for part in parts]


def _tidy(key: str, value: Any) -> Any:
    """Text on one line, unless it is a play, whose lines and indents have a meaning."""
    if isinstance(value, list):
        return [_tidy(key, each) for each in value]
    if not isinstance(value, str):
        return value
    return dedent(value).strip() if key == "play" else " ".join(value.split())


def _filled(value: Any, item: Sequence[str], where: str) -> Any:
    """The value with an entry's parts in place of `{0}`, `{1}`, ..."""

    def part(gap: re.Match[str]) -> str:
        index = int(gap[1] or 0)  # `{}` is `{0}`.
        if index >= len(item):
            message = f"each has nothing to put in {gap[0]}"
            raise ChartError(
                message, text=gap.string, start=gap.start(), end=gap.end(), source=where
            )
        return item[index]

    if isinstance(value, list):
        return [_filled(each, item, where) for each in value]
    if isinstance(value, str):
        return re.sub(r"\{(\d?)\}", part, value)
    return value
