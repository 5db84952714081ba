"""Pot odds: the equity that a call needs, and what it wins or loses."""

import re
from dataclasses import dataclass
from fractions import Fraction

from cardodds.errors import OptionError
from cardodds.poker.shares import Figure, Seat

Amount = int | float | str | Fraction

_AMOUNT = re.compile(
    r"\s*([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30}|[0-9]{1,30}/[1-9][0-9]{0,30})\s*"
)


@dataclass(frozen=True)
class PotOdds:
    """The first seat pays `call` to play for `pot`, which has every bet so far, and the call."""

    pot: Fraction
    call: Fraction

    @property
    def needed(self) -> Fraction:
        """The equity at which the call breaks even."""
        return self.call / (self.pot + self.call)

    def gain(self, equity: Figure) -> Figure:
        """What the call wins on average, next to folding."""
        return equity * (self.pot + self.call) - self.call

    def gain_interval(self, seat: Seat) -> tuple[float, float]:
        low, high = seat.intervals["equity"]
        return float(self.gain(low)), float(self.gain(high))


def read_pot_odds(pot: Amount | None, call: Amount | None) -> PotOdds | None:
    if pot is None and call is None:
        return None
    if pot is None or call is None:
        hint = "Give the pot with the bet in it, and the price: --pot 150 --call 50."
        raise OptionError("--pot and --call go together", hint=hint)
    odds = PotOdds(_amount(pot, "--pot"), _amount(call, "--call"))
    if not odds.pot:
        raise OptionError("--pot takes an amount above 0")
    return odds


def _amount(value: Amount, option: str) -> Fraction:
    # Through its text, so that 0.1 is a tenth.
    if not _AMOUNT.fullmatch(str(value)):
        raise OptionError(f"{option} takes an amount such as 100 or 2.5, not {value!r:.40}")
    return Fraction(str(value))
