"""What the rest of cardodds calls: a text's translation, completions and the nearest questions."""

import re
from dataclasses import replace
from typing import Any

from cardodds import limits
from cardodds.cards.game import Game
from cardodds.english import lexicon
from cardodds.english.lexicon import DATA, words_of
from cardodds.english.meaning import EnglishError, Unclear
from cardodds.english.translation import Translation, understand
from cardodds.errors import LimitError, OptionError
from cardodds.games.sizes import configure_sizes

_NEAREST = 3
_LONGEST_OFFER = 200
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_COMPLETIONS = 8
_NOT_OFFERED = ("CHAT", "LOOSE", "FILLER", "UNREADABLE", "ADVICE", "PLAYED")
_GAME_KEYS = ("game", "deck", "deck_size", "decks", "jokers", "sets", "define")


def translate(text: str, **options: Any) -> Translation:
    """Read English, without answering it. `options` are the keywords that `ask` was given.

    The translation's own options are those that the text adds to them.

    >>> print(translate("I have kings, 9 players. How often does someone else have aces?").command)
    cardodds ask "any(p is AA for p in opponents) given hero is KK" --players 9
    """
    if len(text) > limits.ENGLISH_LENGTH:
        raise LimitError(f"a question in English may have {limits.ENGLISH_LENGTH} characters")
    stated = {name: value for name, value in options.items() if value not in (None, 0, (), [])}
    try:
        translation = understand(text, _chosen_game(stated), "players" in stated)
    except Unclear as unclear:
        raise _refusal(unclear, text, stated) from None
    added = dict(translation.options)
    if "game" in stated:
        added.pop("game", None)  # A different one has been refused.
    if "sets" in added:  # A list has been counted up as piles, which take its place.
        stated = {name: value for name, value in stated.items() if name not in ("deck", "sets")}
    for name in added.keys() & stated.keys():
        if _plain(added[name]) != _plain(stated[name]):
            flag = f"--{name.replace('_', '-')}"
            message = f"the question means {flag} {added[name]}, and the option says otherwise"
            raise OptionError(message, hint=f"Leave out {flag}.")
    return replace(translation, options=added, stated=stated)


def _plain(value: object) -> str:
    return "".join(str(value).split())


def _chosen_game(stated: dict[str, Any]) -> Game | None:
    if not stated.keys() & {"game", "deck", "sets", "define"}:
        return None
    keys = (*_GAME_KEYS, "deal") if "deck" in stated else _GAME_KEYS
    return configure_sizes(**{key: stated[key] for key in keys if key in stated}).largest


def _refusal(unclear: Unclear, text: str, stated: dict[str, Any]) -> EnglishError:
    questions = (*_without_the_story(text, stated), *nearest(text))[:_NEAREST]
    hint = "\n".join(["Questions like it that can be answered:", *(f"  {q}" for q in questions)])
    marked = (unclear.text or text) if unclear.end else None
    error = EnglishError(str(unclear), hint=hint, text=marked, start=unclear.start, end=unclear.end)
    error.nearest = questions
    return error


def _without_the_story(text: str, stated: dict[str, Any]) -> list[str]:
    """What follows the first sentence, if that can be answered. It is offered, never assumed."""
    _, *rest = _SENTENCE_END.split(" ".join(text.split()), maxsplit=1)
    if not rest or len(rest[0]) > _LONGEST_OFFER:
        return []
    try:
        understand(rest[0], _chosen_game(stated), "players" in stated)
    except Unclear:
        return []
    return rest


def nearest(text: str) -> tuple[str, ...]:
    """The examples that share the most, and the rarest, words with a text."""
    examples = {question: _stems(question) for question in DATA["examples"]["questions"]}

    def likeness(question: str) -> float:
        shared = examples[question] & _stems(text)
        return sum(1 / sum(word in each for each in examples.values()) for word in shared)

    return tuple(sorted(examples, key=likeness, reverse=True)[:_NEAREST])


def _stems(text: str) -> set[str]:
    meant = (word for word in words_of(text) if len(word) > len("the") or word.isdigit())
    return {word.removesuffix("s")[: len("flop")] for word in meant}


def complete(text: str, **options: Any) -> list[str]:
    """Longer texts that go on from what has been typed: whole examples, then single phrases.

    >>> complete("odds of flopping a full h")[0]
    'odds of flopping a full house'
    """
    text = text[: limits.ENGLISH_LENGTH]
    examples = DATA["examples"]["questions"]
    found = [each for each in examples if each.lower().startswith(text.lower()) and each != text]
    stated = {name: value for name, value in options.items() if value}
    words = lexicon.of_game(_chosen_game(stated) or configure_sizes().largest)
    offered = [
        " ".join(phrase) for phrase, entry in words.items() if entry.kind not in _NOT_OFFERED
    ]
    starts = [at for at in range(len(text)) if text[at] != " " and text[at - 1 : at] in ("", " ")]
    for start in starts[-3:]:
        typed = text[start:].lower()
        rests = [phrase[len(typed) :] for phrase in offered if phrase.startswith(typed)]
        found += [text + rest for rest in sorted(filter(None, rests), key=len)]
    return list(dict.fromkeys(found))[:_COMPLETIONS]
