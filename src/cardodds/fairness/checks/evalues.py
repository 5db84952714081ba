"""Evidence that stays valid however often it is looked at.

Each count is a bet at fair odds, with stakes of many sizes. Under a fair shuffle the bettor's
wealth, the e-value, ever reaches 1/alpha with a chance of at most alpha. Wealth is kept as its log.
"""

import numpy as np
from scipy import special

from cardodds.fairness.checks.repeats import FORGIVEN, Repeats
from cardodds.fairness.checks.tails import Floats
from cardodds.logs.deals import Mask

# A bet at tilt t multiplies its money by exp(t) on a hit, and pays the fair price of that.
_TILTS = np.array([sign * 0.5**halvings for halvings in range(9) for sign in (1, -1)])
_REPEAT_TILTS = np.array([1 / 16, 1 / 8, 1 / 4, 1 / 2, *range(1, 40, 2)])
_FIRST_SHARE = 0.9


def share(earlier: int) -> float:
    """The part of a purse for bets that begin together, after `earlier` such beginnings.

    >>> round(sum(map(share, range(10_000))), 3)
    1.0
    """
    return (1 - _FIRST_SHARE) / (earlier * (earlier + 1)) if earlier else _FIRST_SHARE


def wealth(trials: Floats, hits: Floats, expected: Floats) -> Floats:
    """For each count. Where the chance differs from deal to deal, using its mean errs safe."""
    chances = (expected / trials)[:, None]
    winnings = hits[:, None] * _TILTS
    price = trials[:, None] * np.log1p(chances * np.expm1(_TILTS))
    return np.asarray(special.logsumexp(winnings - price, axis=1, b=1 / len(_TILTS)))


def too_many(hits: Floats, trials: Floats, chances: Floats, bars: Floats) -> Mask:
    """Whether each count is so far above its expectation that its wealth passes its bar."""
    expected = trials * chances
    return (hits > expected) & (wealth(trials, hits, expected) >= bars)


def repeat_wealth(found: Repeats) -> float:
    """The same bets, on a count that is Poisson."""
    blamed = max(0, found.seen - FORGIVEN)
    growth = blamed * _REPEAT_TILTS - found.expected * np.expm1(_REPEAT_TILTS)
    return float(special.logsumexp(growth, b=1 / len(_REPEAT_TILTS)))
