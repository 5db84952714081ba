"""Answer English: translate it if it is no formal question, and add its reading to the result."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from cardodds.errors import Error, QuestionError
from cardodds.games import GameOptions
from cardodds.games.sizes import SizedGames, configure_sizes
from cardodds.language.question import read_question
from cardodds.language.telling import could_be_english
from cardodds.solving.method import Method
from cardodds.solving.results import Result, Row
from cardodds.solving.sizes import solve_sizes
from cardodds.solving.solve import solve

if TYPE_CHECKING:
    from cardodds.english import Translation

_OTHER_WAY_SECONDS = 2


def game_options_in(options: Any) -> GameOptions:
    """Those of `ask`'s keywords that choose the game."""
    return {name: options[name] for name in GameOptions.__annotations__ if name in options}  # type: ignore[return-value]


def translated(text: str, **options: Any) -> "Translation | None":
    """The translation of English, or None for a formal question, even a mistaken one.

    `options` are the keywords of `ask`. Nothing is counted, so this can run as a text is typed.
    """
    if not could_be_english(text):
        return None
    game = configure_sizes(**game_options_in(options)).largest
    try:
        read_question(text, game)
    except QuestionError:
        from cardodds.english import translate

        return translate(text, **options)
    return None


def with_reading(
    result: Result, english: "Translation", games: SizedGames, method: Method
) -> Result:
    _check_is_uncertain(result, english)
    lines = [*_enough(result, english), f"Read as: {english.read_as}", english.command]
    notes = (*english.notes, *_other_way(result, english, games, method), *result.notes)
    return replace(result, reading=(*lines, *result.reading), notes=notes)


def _check_is_uncertain(result: Result, english: "Translation") -> None:
    """Hardly anyone asks the chance of what is certain, so it is likelier to have been misread."""
    is_one_chance = result.kind == "probability" and len(result.rows) == 1
    if is_one_chance and result.rows[0].fraction in (0, 1):
        happens = "always happens" if result.rows[0].fraction else "can never happen"
        hint = f"If you meant something else, say it another way. Read as: {english.read_as}"
        raise QuestionError(f"as it was read, this {happens}", hint=f"{hint}\n{english.command}")


def row_at_target(result: Result, english: "Translation") -> Row | None:
    """The row with the fewest copies that give the chance that a deck is being built for."""
    if english.target is None:
        return None
    target = Fraction(english.target) / 100
    return next((row for row in result.rows if row.figure >= target), None)


def _enough(result: Result, english: "Translation") -> list[str]:
    if english.target is None:
        return []
    row = row_at_target(result, english)
    if row is None:
        return [f"No number gives {english.target}%."]
    (copies,) = row.sizes.values()
    return [f"You need {copies}, which gives {row.decimal:.2%}."]


def _other_way(
    result: Result, english: "Translation", games: SizedGames, method: Method
) -> list[str]:
    """How a phrase with two readings was taken, and the other figure if it is quick to count."""
    way = english.other_way
    if way is None:
        return []
    if len(result.rows) > 1:
        return [way.taken]
    quick = replace(method, exact=True, sample=None, max_seconds=_OTHER_WAY_SECONDS)
    try:
        row = solve_sizes(partial(solve, way.question), games, quick).rows[0]
    except Error:
        return [way.taken]
    if row.figure == result.rows[0].figure:
        return []
    return [f"{way.taken}. With {way.other}, it is {row.decimal * 100:.4g}%"]
