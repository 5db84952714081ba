"""English on the page: its reading and completions, and a field that says otherwise than it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from cardodds.english import EnglishError, Translation, complete, translate
from cardodds.errors import Error, OptionError, QuestionError
from cardodds.games import load_game
from cardodds.language.telling import could_be_english
from cardodds.web.bodies import Draft
from cardodds.web.limits import Refusal

_TABLE_FIELDS = ("players", "decks", "deal", "wild", "jokers", "deals", "streak", "times")
_GAME_FIELDS = ("game", "deck", "deck_size", "sets")
_USUAL_GAME = "holdem"
_NO_ENGLISH = "With a play, a question cannot be in English."


def described(english: Translation) -> dict[str, Any]:
    return {
        "question": english.question,
        "options": dict(english.options),
        "read_as": english.read_as,
        "notes": list(english.notes),
    }


def completions(body: Draft) -> list[str] | None:
    """None for a formal question, whose words the page has already."""
    if not _may_be_english(body):
        return None
    text = body.question
    found = complete(text, **body.stated())
    # A plural reads as its singular does, and would only be in the way.
    plurals = {singular + ending for singular in (text, *found) for ending in ("s", "es")}
    return [longer for longer in found if longer not in plurals]


def _may_be_english(body: Draft) -> bool:
    return body.play is None and could_be_english(body.question)


@contextmanager
def refusing_helpfully(body: Draft) -> Iterator[None]:
    """Add to a refusal of English its `nearest` questions, or the fields to set `instead`."""
    try:
        yield
    except (QuestionError, OptionError) as error:
        if body.play and error.text == body.question and could_be_english(body.question):
            error.hint = f"{_NO_ENGLISH} {error.hint or ''}".strip()
        if _may_be_english(body) and (refusal := _contradiction(body.question, body.stated())):
            raise refusal from None
        if isinstance(error, EnglishError):
            raise Refusal.of(error, nearest=list(error.nearest)) from None
        raise


def _contradiction(text: str, stated: dict[str, Any]) -> Refusal | None:
    """A field contradicts the English if that is refused with it, and read without it."""
    if _reading(text, stated):
        return None
    return _other_table(text, stated) or _other_game(text, stated)


def _reading(text: str, stated: dict[str, Any], *left_out: str) -> Translation | None:
    with suppress(Error):
        return translate(text, **{name: stated[name] for name in stated if name not in left_out})
    return None


def _other_table(text: str, stated: dict[str, Any]) -> Refusal | None:
    english = _reading(text, stated, *_TABLE_FIELDS)
    if english is None:
        return None
    both = [name for name in _TABLE_FIELDS if stated.get(name) and name in english.options]
    for name in both:
        if str(english.options[name]) != str(stated[name]):
            message = f"--{name} says {stated[name]}, but the question says {english.options[name]}"
            return Refusal.of(OptionError(message), instead=dict.fromkeys(both))
    return None


def _other_game(text: str, stated: dict[str, Any]) -> Refusal | None:
    english = _reading(text, stated, *_TABLE_FIELDS, *_GAME_FIELDS)
    if english is None or "deck" in english.options:
        return None
    meant = load_game(english.options.get("game", _USUAL_GAME))
    if stated.get("game") and stated["game"].name != meant.name:
        chosen = stated["game"].title
    elif stated.get("deck") and "game" in english.options:
        chosen = "your own deck"
    else:
        return None
    message = f"--game says {chosen}, but the question fits {meant.title}"
    return Refusal.of(OptionError(message), instead={"game": meant.name})
