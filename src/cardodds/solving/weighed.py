"""What the engine finds for one table size: integer weights, by typed key and value."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from cardodds import limits
from cardodds.engine.count.budget import too_many_rows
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
        _check_keys(tallied)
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

    @cached_property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """A number that is asked for lies between these in every deal, sampled or not."""
        top, bottom = self.query.value[:2]
        bottoms = (max(bottom.low, 1), bottom.high)
        corners = [Fraction(above, below) for above in (top.low, top.high) for below in bottoms]
        return min(corners), max(corners)


def _check_keys(tallied: Tallied) -> None:
    """Reading a long tally takes seconds, so one with too many keys for an answer is not read."""
    by = tallied.query.by
    are_whole = all(denominator.high == 1 for denominator in by[1::2])
    if are_whole and len(tallied.tally) > limits.RESULT_ROWS:
        keys = {entry[1 : 1 + len(by)] for entry in tallied.tally}
        if len(keys) > limits.RESULT_ROWS:
            raise too_many_rows()


def mean_of_weights(weights: Counter[Value]) -> Fraction:
    return Fraction(sum(value * weight for value, weight in weights.items()), weights.total())
