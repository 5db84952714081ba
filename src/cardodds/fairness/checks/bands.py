"""Where hands are hidden, put a user's check to every street that each deal could have had.

That gives its exact fair chance in the deals that were seen, and its band (see `hidden`).
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from cardodds.fairness.checks.hidden import Band, band_of, every_street, hidden_share
from cardodds.fairness.checks.pack import kinds_of
from cardodds.fairness.checks.slabs import PLAYERS, Rows, Slab, columns_of, widest
from cardodds.fairness.checks.streets import seen_before, sortings
from cardodds.logs.deals import Cards, Layout, Mask
from cardodds.solving.observing import Codes, Lowered, Observation

# For one check in one slab. There is room for every flop to every hold'em hand.
_MOST_STREETS_WEIGHED = 30_000_000
_MOST_SITUATIONS = 3_000
_MOST_STREETS = 100_000
_MOST_VALUES = 40

Code = tuple[int, ...]
Bands = Counter[tuple[Code, Band]]
"""For the code of each value, how many deals had each band for it."""


@dataclass(frozen=True)
class EveryStreet:
    """One street of one group's deals. `singles` are the slab's cards, with copies told apart."""

    observation: Observation
    slab: Slab
    singles: Cards
    group: Layout
    street: str

    def bands(self, question: Lowered, rows: Rows) -> Bands:
        """For as many of these deals as the limits allow. Each has the street and the condition."""
        found: Bands = Counter()
        game = self.group.game
        unseen = sum(game.live) - len(self._columns_before())
        streets = comb(unseen, game.zones[self.street])
        if streets > _MOST_STREETS:
            return found
        weighed = 0
        for row, deals in self._situations(question, rows):
            bands = self._bands_in_deal(question, row)
            for code, band in bands.items():
                found[code, band] += deals
            weighed += streets * max(1, len(bands) - 1)
            if weighed > _MOST_STREETS_WEIGHED:
                break
        return found

    def _columns_before(self) -> Rows:
        return columns_of(self.group.game, seen_before(self.group, self.street))

    def _situations(self, question: Lowered, rows: Rows) -> Iterator[tuple[int, int]]:
        """One row for all the deals that were alike before the street, and how many they are."""
        spans = widest(self.group.game).zones
        cards = self.slab.run.cards[rows]
        zones = seen_before(self.group, self.street)
        (codes,) = self.observation.codes([question], rows)
        players = self.slab.run.facts[PLAYERS].to_numpy()[rows]
        seen = [place for zone in zones for place in np.sort(cards[:, spans[zone]]).T]
        parts = (part.tolist() for part in (players, *seen, *codes.by, *codes.extras))
        alike: dict[Code, list[int]] = {}
        for row, situation in zip(rows.tolist(), zip(*parts, strict=True), strict=True):
            alike.setdefault(situation, []).append(row)
        for same in list(alike.values())[:_MOST_SITUATIONS]:
            yield same[0], len(same)

    def _bands_in_deal(self, question: Lowered, row: int) -> dict[Code, Band]:
        game = self.group.game
        kinds = kinds_of(game)
        unseen = np.delete(np.arange(len(kinds)), self.singles[row, self._columns_before()])
        streets = every_street(len(unseen), game.zones[self.street])
        # The real deal comes first, for its key.
        cards = np.tile(self.slab.run.cards[row], (1 + len(streets), 1))
        cards[1:, widest(game).zones[self.street]] = kinds[unseen][streets]
        (codes,) = self.observation.codes([question], np.full(len(cards), row), cards)
        compared = codes.met & (codes.fault == 0)
        for part in codes.by:
            compared &= part == part[0]
        compared[0] = False
        values = codes.tally(compared)
        if len(values) > _MOST_VALUES:
            return {}

        streets = streets.compress(compared[1:], axis=0)
        players = self.slab.run.facts[PLAYERS][row]
        hidden = round(len(unseen) * hidden_share(game, len(unseen), players))
        sets = [np.empty((len(unseen), 0), np.bool_)]
        sets += [sorting.members()[unseen] for sorting in sortings(game).values()]
        bands: dict[Code, Band] = {}
        for code in values:
            if len(values) == 2 and bands:
                (other,) = bands.values()
                bands[code] = Band(1 - other.fair, 1 - other.high, 1 - other.low)
            else:
                hit = _has_value(codes, code)[compared]
                bands[code] = band_of(streets, hit, np.hstack(sets), hidden)
        return bands


def _has_value(codes: Codes, code: Code) -> Mask:
    # A code begins with its fault and its key.
    value = code[1 + len(codes.by) :]
    agree = [part == wanted for part, wanted in zip(codes.value, value, strict=False)]
    return np.asarray(np.logical_and.reduce(agree))
