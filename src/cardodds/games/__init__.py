"""The built-in games, users' game files, and the options that change a game."""

from cardodds.games.loader import GameText, game_names, load_game
from cardodds.games.options import GameOptions, configure

__all__ = ["GameOptions", "GameText", "configure", "game_names", "load_game"]
