"""Runs of ranks, which give a name to sets of ranks that no product of choices can count."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import NO_RANK
from cardodds.engine.inspection import Array, Zones
from cardodds.explain.profiles import Profiles

_SHORTEST_RUN = 3
_BELOW_ALL = 0
"""The place of an ace that plays low."""


class Run(NamedTuple):
    """So many ranks in a row. The known cards of the `zones` take part."""

    length: int
    zones: Zones


def _ranks(profiles: Profiles) -> list[int]:
    """Each unit's rank. Single cards only have one here if they are all of a suit."""
    cards = profiles.scene.game.deck.cards
    suits = {cards[unit.which].suit for unit in profiles.units if unit.noun == "card"}
    ranks = []
    for unit in profiles.units:
        if unit.noun == "rank":
            ranks.append(unit.which)
        elif unit.noun == "card" and len(suits) == 1:
            ranks.append(cards[unit.which].rank)
        else:
            ranks.append(NO_RANK)
    return ranks


def run_of(profiles: Profiles, row: Array) -> list[int]:
    """The row's ranks, lowest first, if it is single cards in a run. Pools are left aside."""
    ranks = []
    for unit, rank, share in zip(profiles.units, _ranks(profiles), row.tolist(), strict=True):
        if not share or unit.noun == "pool":
            continue
        if rank == NO_RANK or share != 1:
            return []
        ranks.append(rank)
    if len(ranks) < _SHORTEST_RUN:
        return []
    ranks.sort()
    if _are_consecutive(ranks):
        return ranks
    game = profiles.scene.game
    *lower, highest = ranks
    has_ace = highest == len(game.deck.ranks)
    if has_ace and game.poker.ace_low and _are_consecutive([_BELOW_ALL, *lower]):
        return [highest, *lower]
    return []


def _are_consecutive(ranks: list[int]) -> bool:
    return all(high - low == 1 for low, high in pairwise(ranks))


def telling_run(profiles: Profiles, having: Array, lacking: Array) -> Run | None:
    """A run that the first rows all make and the others never do, alone or with known cards."""
    for zones in (0, profiles.test.zones):
        length = int(_longest_runs(profiles, having, zones).min())
        if length >= _SHORTEST_RUN and length > _longest_runs(profiles, lacking, zones).max():
            return Run(length, zones)
    return None


def _longest_runs(profiles: Profiles, rows: Array, zones: Zones) -> Array:
    scene = profiles.scene
    deck = scene.game.deck
    present = np.zeros((len(deck.ranks) + 1, len(rows)), bool)  # By rank and row.
    for rank, shares in zip(_ranks(profiles), rows.T, strict=True):
        present[rank] |= shares > 0
    for card in scene.known_in(zones):
        present[deck.cards[card].rank] = True
    # This also clears what cards with no rank have put there.
    present[_BELOW_ALL] = present[-1] & scene.game.poker.ace_low
    run = longest = np.zeros(len(rows), int)
    for has_rank in present:
        run = np.where(has_rank, run + 1, 0)
        longest = np.maximum(longest, run)
    return longest
