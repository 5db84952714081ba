"""Solve a play in each game of a table, and keep what is needed to tell its strategy."""

from contextlib import suppress
from dataclasses import replace

from cardodds import limits
from cardodds.cards.game import Game, PlayText
from cardodds.errors import LimitError, TooSlowError
from cardodds.games.sizes import SizedGames
from cardodds.solving import Method
from cardodds.solving.playing import Solved, solve_play
from cardodds.solving.results import Result
from cardodds.solving.sizes import solve_sizes
from cardodds.strategy.model import Choice
from cardodds.strategy.result import Strategy
from cardodds.strategy.telling import choices_of

_MOST_UNFOLDED = 2_000
_UNFOLDING_SECONDS = 3


def solve_with_strategy(
    question: str, play: PlayText, games: SizedGames, method: Method
) -> tuple[Result, Strategy]:
    if len(games.cells) > limits.STRATEGY_SIZES:
        message = f"a strategy is told for {limits.STRATEGY_SIZES} sizes at most"
        raise LimitError(message, hint="Narrow the ranges, or leave out --strategy.")
    told: dict[Game, list[Choice]] = {}
    goals = []

    def solver(game: Game, method: Method) -> Result:
        solved = solve_play(question, play, game, method)
        sizes = next(cell.sizes for cell in games.cells if cell.game is game)
        told[game] = list(choices_of(_unfolded(solved, method), sizes, method.progress))
        goals.append(solved.asked.play.goal)
        return solved.result

    result = solve_sizes(solver, games, method)
    choices = [choice for cell in games.cells for choice in told[cell.game]]
    if (goal := goals[0]) is None:
        return result, Strategy("", True, choices)
    return result, Strategy(" ".join(goal.place.text.split()), goal.maximises, choices)


def _unfolded(solved: Solved, method: Method) -> Solved:
    """A player must know which card is which, so a small play is counted again, unfolded."""
    decisions = [each for own in solved.decisions.values() for each in own]
    is_small = sum(each.size for each in decisions) <= _MOST_UNFOLDED
    if is_small and any(each.is_folded for each in decisions):
        switches = method.switches.without("first_deal", "class_folding")
        with suppress(TooSlowError):
            plain = replace(method, switches=switches, max_seconds=_UNFOLDING_SECONDS)
            decided = {own.players or 0: each for own, each in solved.asked.weigh(plain)}
            return solved._replace(decisions=decided)
    return solved
