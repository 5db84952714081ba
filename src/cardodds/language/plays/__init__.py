"""Plays: statements, over the question language's expressions, that say what follows the deal.

`parsing` finds the statements, `zones` adds the play's piles to the game, `checking` gives each
statement its meaning as flat `steps`, and `flow` checks every path through those. Start at `steps`.
"""

from cardodds.language.plays.checking import read_played

__all__ = ["read_played"]
