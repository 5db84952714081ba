"""What the page needs to know of a game's plays: their rules, and the sets that they lack."""

import re
from typing import Any

from cardodds.cards.game import Game, PlayText
from cardodds.games.plays import rules_of
from cardodds.language.names import game_name

_SET_READ = re.compile(r"\b(?:count|only)\([^(),]*,\s*([a-z]\w+)\s*\)")


def describe_plays(game: Game) -> list[dict[str, Any]]:
    return [_described(play, game) for play in game.plays.values()]


def _described(play: PlayText, game: Game) -> dict[str, Any]:
    rules = rules_of(play, game)
    sets = _SET_READ.findall(" ".join([play.steps, *(rule.body for rule in rules)]))
    return {
        "name": play.name,
        "about": play.about,
        "steps": play.steps.strip("\n"),
        "rules": [
            {"name": r.name, "value": " ".join(r.body.split()), "about": r.about} for r in rules
        ],
        "needs": [name for name in dict.fromkeys(sets) if game_name(name, game) is None],
    }
