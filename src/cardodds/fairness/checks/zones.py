"""Which cards land in each zone, and which land together."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds.fairness.checks.findings import (
    TOO_FEW,
    Cells,
    Check,
    Finding,
    Untested,
    pearson_check,
)
from cardodds.fairness.checks.pack import THIN_DEALS, Counts, Split, card_names
from cardodds.fairness.checks.slabs import zone_name
from cardodds.fairness.checks.tails import Floats, Pearson
from cardodds.logs.deals import Cards, Layout

FEWEST_DEALS = 20
WITH = " with "
_SIMULATED = 1_500
_LARGEST_SIMULATED_DECK = 64
_FEWEST_FOR_EACH_PAIR = 2


def split_of(group: Layout, zones: tuple[str, ...] | None = None) -> Split:
    """The deck as it is dealt to these zones, or else to all that are logged."""
    sizes = group.game.layout(group.players)
    return Split(sum(group.game.live), tuple(sizes[z] for z in zones or group.logged))


def _pair_families(group: Layout) -> dict[str, tuple[str, ...]]:
    """The seats are pooled; each other zone stands alone."""
    families = {"a hand": tuple(zone for zone in group.logged if zone in group.seats)}
    families |= {f"the {zone}": (zone,) for zone in group.logged if zone not in group.seats}
    return {name: zones for name, zones in families.items() if zones and _varies(group, zones)}


def _varies(group: Layout, zones: tuple[str, ...]) -> bool:
    split = split_of(group, zones)
    return split.size > 3 and _pair_variance(split) > 1e-12


def _pair_variance(split: Split) -> float:
    """What one deal adds to a pair's variance, beyond what single cards explain."""
    chance = split.together
    return chance.pair - 2 * chance.triple + chance.two_pairs


@dataclass
class ZoneTally:
    """`cards` is (zone, card); each of `pairs` is (card, card), in the order logged."""

    deals: int
    cards: Counts
    pairs: dict[str, Counts]

    @staticmethod
    def of(dealt: Cards, group: Layout) -> "ZoneTally":
        split = split_of(group)
        places = dict(zip(group.logged, split.places, strict=True))
        cards = [np.bincount(dealt[at].ravel(), minlength=split.size) for at in split.places]
        pairs = {
            name: _pair_counts(dealt, [places[zone] for zone in zones], split.size)
            for name, zones in _pair_families(group).items()
        }
        return ZoneTally(dealt.shape[1], np.array(cards), pairs)

    def add(self, later: "ZoneTally") -> None:
        self.deals += later.deals
        self.cards += later.cards
        for name, counts in later.pairs.items():
            self.pairs[name] += counts

    def findings(self, group: Layout) -> Iterator[Finding]:
        yield from self._cards(group)
        for name, zones in _pair_families(group).items():
            yield from self._pairs(name, split_of(group, zones), card_names(group.game))

    def _cards(self, group: Layout) -> Iterator[Finding]:
        split, n = split_of(group), self.deals
        if len(split.with_stub) < 2:
            return
        zones = [zone_name(group.game, zone) for zone in group.logged]
        chances = np.array(split.sizes)[:, None] / split.size
        cells = Cells.of(zones, n, self.cards, chances, card_names(group.game))
        p, detail = cells.farthest()
        yield Check("any one card in any one zone", "cards", n, p, detail=detail, cells=cells)
        parts = {"cards by zone": (split, self.cards)} if len(zones) > 1 else {}
        for zone, size, counts in zip(zones, split.sizes, self.cards, strict=True):
            parts[f"cards in {zone}"] = Split(split.size, (size,)), counts[None]
        thin = []
        for name, (part, counts) in parts.items():
            if n < FEWEST_DEALS or n * max(part.sizes) < part.size:
                thin.append(name)
                continue
            statistic = float((_whitened_cards(counts, n, part) ** 2).sum()) / n
            law = _cards_law(part, thin=n < THIN_DEALS)
            yield pearson_check(name, "cards", n, statistic, law)
        if thin:
            yield Untested(thin[0] if len(thin) == 1 else "cards in each zone", TOO_FEW)

    def _pairs(self, name: str, split: Split, cards: list[str]) -> Iterator[Finding]:
        n, counts = self.deals, self.pairs[name] + self.pairs[name].T
        labels = [WITH.join(pair) for pair in combinations(cards, 2)]
        cells = Cells.of(labels, n, counts[np.triu_indices(split.size, 1)], split.together.pair)
        p, detail = cells.farthest()
        yield Check(f"any one pair in {name}", "pairs", n, p, detail=detail, cells=cells)
        if n < FEWEST_DEALS or n * split.together.pair < _FEWEST_FOR_EACH_PAIR:
            yield Untested(f"all pairs in {name}", TOO_FEW)
            return
        statistic = float((_whitened_pairs(counts, split) ** 2).sum()) / n
        law = _pairs_law(split, thin=n < THIN_DEALS and split.size <= _LARGEST_SIMULATED_DECK)
        yield pearson_check(f"all pairs in {name}", "pairs", n, statistic, law)


def _pair_counts(dealt: Cards, zones: list[range], size: int) -> Counts:
    """How often each card came before each other card in one of these zones."""
    counts = np.zeros(size * size, np.int64)
    for places in zones:
        for place in places[:-1]:
            first = dealt[place].astype(np.intp)
            later = dealt[place + 1 : places.stop]
            counts += np.bincount((first * size + later).ravel(), minlength=size * size)
    return counts.reshape(size, size)


def _whitened_cards(counts: Counts, n: int, split: Split) -> Floats:
    """Counts (..., zone, card) of n deals, scaled so that their squares add to n X² (N-1)/N."""
    sizes = split.with_stub[:, None]
    if len(sizes) > len(split.sizes):
        in_stub = n - counts.sum(axis=-2, keepdims=True)
        counts = np.concatenate([counts, in_stub], axis=-2)
    scale = np.sqrt((split.size - 1) / sizes)
    return np.asarray((counts - n * sizes / split.size) * scale)


def _whitened_pairs(counts: Counts, split: Split) -> Floats:
    """Symmetric counts (..., card, card), less what the counts of single cards explain."""
    size = split.size
    a, b = np.triu_indices(size, 1)
    sums = counts.sum(axis=-1)
    mean = sums.sum(axis=-1, keepdims=True) / ((size - 1) * (size - 2))
    rest = counts[..., a, b] - (sums[..., a] + sums[..., b]) / (size - 2) + mean
    return np.asarray(rest / sqrt(_pair_variance(split)))


def _simulated_zones(split: Split) -> NDArray[Any]:
    """(deal, zone, card): 1 where the card is in the zone."""
    dealt = split.simulated(_SIMULATED)
    held = np.zeros((_SIMULATED, len(split.sizes), split.size), np.int8)
    for zone, places in enumerate(split.places):
        held[np.arange(_SIMULATED), zone, dealt[places]] = 1
    return held


@lru_cache(maxsize=256)
def _cards_law(split: Split, thin: bool) -> Pearson:
    freedom = (split.size - 1) * (len(split.with_stub) - 1)
    if not thin:
        return Pearson(freedom)
    vectors = _whitened_cards(_simulated_zones(split), 1, split)
    return Pearson.simulated(freedom, vectors.reshape(_SIMULATED, -1).astype(np.float32))


@lru_cache(maxsize=256)
def _pairs_law(split: Split, thin: bool) -> Pearson:
    freedom = split.size * (split.size - 3) // 2
    if not thin:
        return Pearson(freedom)
    held = _simulated_zones(split)
    # (deal, card, card): 1 where two different cards share a zone.
    counts = np.einsum("dza,dzb->dab", held, held) * (1 - np.eye(split.size, dtype=np.int8))
    return Pearson.simulated(freedom, _whitened_pairs(counts, split).astype(np.float32))
