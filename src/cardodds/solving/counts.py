"""The unreduced count that a person would give: "2,688 of 19,600 flops"."""

from collections import Counter
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.engine.graph.measures import pile_bits
from cardodds.engine.graph.multisets import deals
from cardodds.engine.graph.nodes import FIRST_ZONE, UNNAMED, Zones
from cardodds.engine.graph.problem import Pile, group_piles
from cardodds.engine.lower.query import Query
from cardodds.solving.values import Value

_LARGEST = 10**13
_MOST_PILES = 2


class NaturalCount(NamedTuple):
    """`ways` to deal the piles counted. With `whole`, those are all that the question reads, and
    the conditions leave only some of the ways."""

    unit: str
    ways: int
    whole: bool

    def total(self, weights: Counter[Value], all_deals: int) -> int | None:
        """What the rows of one key are out of, if every count is then a whole number."""
        weight = weights.total()
        total = self.ways
        if self.whole:
            total, remainder = divmod(self.ways * weight, all_deals)
            if remainder:
                return None
        if any(each * total % weight for each in weights.values()):
            return None
        return total


def natural_count(query: Query) -> NaturalCount | None:
    """Count the piles that only the value reads; failing any, all the piles."""
    if query.weights:
        return None  # Deals are not equally likely, so no count of them gives the chance.
    outputs = [*query.given, *query.keys]
    if any(output.zones & UNNAMED for output in outputs):
        return None
    piles = group_piles(outputs, query.sizes)
    free = [pile for pile in piles if not pile.zones & query.conditioned]
    counted = free or list(piles)
    game = query.question.game
    left = sum(game.live) - sum(pile.size for pile in piles if pile not in counted)
    ways = deals(left, (pile.size for pile in counted))
    if not 0 < len(counted) <= _MOST_PILES or ways > _LARGEST:
        return None
    return NaturalCount(_unit(counted, game), ways, not free)


def _unit(piles: list[Pile], game: Game) -> str:
    if len(piles) > 1:
        return "deals"
    zones, size = piles[0]
    bits = pile_bits(game)
    names: dict[Zones, str] = {bits[name]: name for name in game.zones}
    names |= {sum(bits[part] for part in parts): name for name, parts in game.unions.items()}
    if zones.bit_count() == 1 and zones < 1 << FIRST_ZONE:
        return "hands"
    name = names.get(zones)
    # "flops" and "boards" read well; "kittys", "turns" and "skats" do not.
    if name and not name.endswith(("s", "y", "n", "t")):
        return f"{name}s"
    return "cards" if size == 1 else f"combinations of {size} cards"
