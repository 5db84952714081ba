"""The built-in games, users' game files, and the options that change a game.

A game is data: the built-in ones are the TOML files in `files/`. Start at `options.configure`.
It has `loader` find a file and those that it extends, `schema` build the `Game` from them, or
`decklist` read a deck in their place. `rules` has the checks that all of these share. `sizes` makes
a game for each size, where the options have ranges.
"""

from cardodds.games.loader import GameText, game_names, load_game
from cardodds.games.options import GameOptions, configure

__all__ = ["GameOptions", "GameText", "configure", "game_names", "load_game"]
