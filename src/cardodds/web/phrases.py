"""The `phrases` of `/api/games`, from which a client can put formal questions together.

A `who` puts a phrase at {what}, with its `seat` at the phrase's {h}. A group with an `of` speaks of
that in place of a seat. The page uses English instead, but the key is a released one.
"""

from functools import cache
from typing import Any

from cardodds.cards.game import Game
from cardodds.games import game_names, load_game
from cardodds.language.question import read_question

_WHO = [
    {"says": "I", "seat": "hero", "asks": "{what}"},
    {"says": "any opponent", "seat": "p", "asks": "any({what} for p in opponents)"},
    {"says": "any player", "seat": "p", "asks": "any({what} for p in players)"},
]
_types: dict[str, str] = {}


@cache
def phrases() -> dict[str, Any]:
    groups = []
    for name in game_names():
        game = load_game(name)
        of_seat = _tests(game, "h", "{h}")
        if "flop" in game.zones:
            of_seat |= _tests(game, "h, b", "{h}, flop")
            groups.append({"games": [name], "of": "the flop", "phrases": _tests(game, "b", "flop")})
        groups.append({"games": [name], "phrases": of_seat})
    return {"who": _WHO, "what": groups}


def _tests(game: Game, parameters: str, arguments: str) -> dict[str, str]:
    """What people call each of the game's yes-or-no words that has these parameters."""
    tests = {}
    for word in game.definitions:
        if word.head == f"{word.name}({parameters})" and word.name in game.sayings:
            phrase = f"{word.name}({arguments})"
            # The games share most words, and reading each for every game would delay the page.
            if word.body not in _types:
                _types[word.body] = str(read_question(phrase.format(h="hero"), game).value.type)
            if _types[word.body] == "yes or no":
                tests[f"have {game.sayings[word.name][0]}"] = phrase
    return tests
