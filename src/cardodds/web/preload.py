"""Imported once by the process that workers are forked from, so that each starts warm.

Nothing here may start a thread, which a fork would lose: so no Polars and no plots.
"""

from cardodds.english import translate
from cardodds.games import game_names, load_game
from cardodds.language.question import read_question
from cardodds.web import tasks as tasks

for name in game_names():
    read_question("true", load_game(name))
translate("odds of a pair")
