"""Change a range by squares of the grid, for the page, which has no parser of its own."""

from collections.abc import Mapping
from fractions import Fraction

from cardodds.cards.game import Game
from cardodds.cards.ranges import RANDOM
from cardodds.errors import OptionError
from cardodds.poker.study.grid import by_square
from cardodds.poker.study.spot import Hand, as_text, read_spot


def painted(text: str, squares: Mapping[str, Fraction], game: Game) -> str:
    """The range with every hand of each square at that square's weight. 0 takes them out."""
    spot = read_spot(text if text.strip() else RANDOM, game)
    weights: dict[Hand, Fraction] = dict(spot.sides[0].hands.items()) if text.strip() else {}
    hands_of = by_square(spot.possible, game.deck)
    for square, weight in squares.items():
        if square not in hands_of:
            raise OptionError(f"the grid has no square {square[:20]}", source="squares")
        weights |= dict.fromkeys(hands_of[square], weight)
    return as_text(weights, game)
