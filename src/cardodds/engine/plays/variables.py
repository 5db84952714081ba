"""Give each of a play's variables a numerator and a denominator, with bounds that hold."""

from collections.abc import Callable
from itertools import count

from cardodds import limits
from cardodds.engine.graph.algebra import YES
from cardodds.engine.graph.nodes import Op, node
from cardodds.engine.graph.rationals import Ratio
from cardodds.engine.lower.lowering import Lowering
from cardodds.language.plays.steps import Let, Play

_TIGHT_ROUNDS = 3


def bound_variables(play: Play, new_lowering: Callable[[], Lowering]) -> dict[str, Ratio]:
    """Widen each variable until it holds every value that any `let` could give it."""
    variables: dict[str, Ratio] = {}
    numbers = {name: number for number, name in enumerate(play.variables)}
    for round in count():
        before = dict(variables)
        for step in play.steps:
            if isinstance(step, Let):
                lowering = new_lowering()
                lowering.variables = variables
                value = lowering.ratio(step.value, ())
                # A counter in a loop would otherwise grow by one in every round.
                hurry = round >= _TIGHT_ROUNDS
                held = variables.get(step.name)
                variables[step.name] = _holding(value, held, numbers[step.name], hurry)
        if variables == before:
            break
    return variables


def _holding(value: Ratio, held: Ratio | None, number: int, hurry: bool) -> Ratio:
    top, bottom = (value.top.low, value.top.high), (1, value.bottom.high)
    if value.bottom is not YES:
        # It is kept in its lowest terms, which are nearer to 0.
        top = (min(top[0], 0), max(top[1], 0))
    halves = []
    for half, (low, high) in enumerate((top, bottom)):
        if held is not None:
            old = held[half]
            low = -limits.PLAY_NUMBER if hurry and low < old.low else min(low, old.low)
            high = limits.PLAY_NUMBER if hurry and high > old.high else max(high, old.high)
        low, high = (max(-limits.PLAY_NUMBER, min(end, limits.PLAY_NUMBER)) for end in (low, high))
        halves.append(node(Op.INPUT, (), 2 * number + half, low, high))
    return Ratio(*halves)
