"""What each hand of each range wins, and what the first range wins after each next card."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.errors import ImpossibleError, TooRareError
from cardodds.poker.shares import Figure
from cardodds.poker.study.spot import Hand, Spot, as_hand
from cardodds.solving import Method, Prepared, Weighed, prepare
from cardodds.solving.intervals import mean_interval


class Pot(NamedTuple):
    """Of all that was `staked` in some deals, the part that was `won`."""

    won: int
    staked: int


@dataclass(frozen=True)
class Pots:
    """One seat's pots, by the cards of a zone. A pot grows with the weight of its deals, so
    adding pots allows for weights, and for the hands that each card takes from the other ranges.
    """

    by_cards: dict[Hand, Pot] = field(default_factory=dict)
    weighed: Weighed | None = None

    @property
    def estimate(self) -> str | None:
        """Why the figures are estimates, if they are."""
        return self.weighed.estimate if self.weighed else None

    def equity(self, keys: Iterable[Hand]) -> Figure | None:
        """None if no deal has any of these."""
        pots = [self.by_cards[key] for key in keys if key in self.by_cards]
        if not pots:
            return None
        won = sum(pot.won for pot in pots)
        staked = sum(pot.staked for pot in pots)
        return won / staked if self.estimate else Fraction(won, staked)

    def sample(self) -> "Sample | None":
        if not self.weighed or not self.estimate:
            return None
        shares = sum(self.weighed.weights.values(), Counter())
        low, high = mean_interval(shares, (Fraction(0), Fraction(1)))
        return Sample(shares.total(), (float(low), float(high)))


class Sample(NamedTuple):
    """The size of an estimate's sample, and the 95% interval of the equity over all of it."""

    deals: int
    interval: tuple[float, float]


def by_hand(spot: Spot, method: Method) -> list[Pots]:
    """For each range. With one range alone, there are no pots."""
    if len(spot.sides) == 1:
        return [Pots()]
    return [_pots(spot, seat, seat, method) for seat in _seats(spot)]


def by_next_card(spot: Spot, method: Method) -> Pots:
    """There are none unless the next street is one card."""
    if len(spot.sides) == 1 or not spot.to_come or spot.game.zones[spot.to_come[0]] != 1:
        return Pots()
    return _pots(spot, "p1", spot.to_come[0], method)


def _seats(spot: Spot) -> list[str]:
    return [f"p{number}" for number in range(1, len(spot.sides) + 1)]


@lru_cache(maxsize=32)
def _question(game: Game, seat: str, zone: str) -> Prepared:
    return prepare(f"share({seat}) by {zone}", game)


def _pots(spot: Spot, seat: str, zone: str, method: Method) -> Pots:
    ranges = {name: side.before_board for name, side in zip(_seats(spot), spot.sides, strict=True)}
    method = replace(method, players=len(ranges))
    try:
        (weighed,) = _question(spot.game, seat, zone).weigh({**ranges, **spot.dealt}, method)
    except TooRareError:
        raise _not_dealt(spot, "cannot be dealt, or too rarely to estimate") from None
    except ImpossibleError:
        raise _not_dealt(spot, "cannot be dealt") from None
    # Chips so small that every share is a whole number of them keep the sums in integers.
    chips = lcm(*{share.denominator for shares in weighed.weights.values() for share in shares})
    pots = {as_hand(key): _pot(shares, chips) for key, shares in weighed.weights.items()}
    return Pots(pots, weighed)


def _pot(shares: Counter[Fraction], chips: int) -> Pot:
    won = sum(
        weight * chips * share.numerator // share.denominator for share, weight in shares.items()
    )
    return Pot(won, chips * shares.total())


def _not_dealt(spot: Spot, cause: str) -> ImpossibleError:
    ranges = " v ".join(side.label for side in spot.sides)
    return ImpossibleError(f"{ranges} {cause}", hint="They need more cards than are left.")
