"""What the engine finds for one table size: integer weights, by typed key and value."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from cardodds.engine.lower.query import Query
from cardodds.engine.strategy import Tallied
from cardodds.solving.values import Value, reader


@dataclass(frozen=True)
class Weighed:
    """`weights[key][value]` weighs the deals that meet the conditions. With no `by`, the one key is
    None. Keys are in their own order.

    In a count, `deals` is the weight of every deal, whether or not it meets the conditions. In an
    estimate it is None, weights are numbers of sampled deals, and `estimate` says why it is one.
    """

    players: int | None
    weights: dict[Value, Counter[Value]]
    deals: int | None
    estimate: str | None
    query: Query = field(repr=False)

    @staticmethod
    def read(tallied: Tallied, players: int | None, estimate: str | None) -> "Weighed":
        query = tallied.query
        question = query.question
        read_key = reader(question.by, question.game)
        read_value = reader(question.value, question.game)
        groups: dict[Value, Counter[Value]] = defaultdict(Counter)
        for keys, weight in tallied.tally.items():
            key, value = query.read(keys)
            groups[read_key(key)][read_value(value)] += weight
        weights = {key: groups[key] for key in sorted(groups)}
        return Weighed(players, weights, tallied.deals, estimate, query)

    @property
    def exact(self) -> bool:
        return self.estimate is None

    def chance(self, value: Value = True, key: Value = None) -> Fraction:
        """The chance of the value; in an estimate, its share of the sample."""
        weights = self.weights[key]
        return Fraction(weights[value], weights.total())

    def mean(self, key: Value = None) -> Fraction:
        return mean_of_weights(self.weights[key])

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """A number that is asked for lies between these in every deal, sampled or not."""
        top, bottom = self.query.value[:2]
        bottoms = (max(bottom.low, 1), bottom.high)
        corners = [Fraction(above, below) for above in (top.low, top.high) for below in bottoms]
        return min(corners), max(corners)


def mean_of_weights(weights: Counter[Value]) -> Fraction:
    return Fraction(sum(value * weight for value, weight in weights.items()), weights.total())
