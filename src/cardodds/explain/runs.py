"""Runs of ranks, which give a name to sets of ranks that no product of choices can count."""

from itertools import pairwise

import numpy as np

from cardodds.cards.deck import NO_RANK
from cardodds.engine.inspection import Array, Zones
from cardodds.explain.profiles import Profiles

_SHORTEST_RUN = 3


def _ranks(profiles: Profiles) -> list[int]:
    """Each unit's rank. Single cards only have one here if they are all of a suit."""
    cards = profiles.scene.game.deck.cards
    one_suit = len({cards[unit.which].suit for unit in profiles.units if unit.noun == "card"}) == 1
    return [
        cards[unit.which].rank
        if unit.noun == "card" and one_suit
        else (unit.which if unit.noun == "rank" else NO_RANK)
        for unit in profiles.units
    ]


def run_of(profiles: Profiles, row: Array) -> list[int]:
    """The row's ranks, lowest first, if it is single cards in a run. Pools are left aside."""
    held = zip(profiles.units, _ranks(profiles), row.tolist(), strict=True)
    shares = [(rank, share) for unit, rank, share in held if share and unit.noun != "pool"]
    if len(shares) < _SHORTEST_RUN or any(not rank or share != 1 for rank, share in shares):
        return []
    game, ranks = profiles.scene.game, sorted(rank for rank, _ in shares)
    top = len(game.deck.ranks)
    low_ace = [0 if rank == top else rank for rank in ranks] if game.poker.ace_low else ranks
    for order in (ranks, sorted(low_ace)):
        if all(b - a == 1 for a, b in pairwise(order)):
            return [rank or top for rank in order]
    return []


def telling_run(profiles: Profiles, having: Array, lacking: Array) -> tuple[int, Zones]:
    """A length of run that the first rows all make and the others never do, or 0; and the zones
    whose known cards take part."""
    for zones in (0, profiles.test.zones):
        length = int(_longest_runs(profiles, having, zones).min())
        if length >= _SHORTEST_RUN and length > _longest_runs(profiles, lacking, zones).max():
            return length, zones
    return 0, 0


def _longest_runs(profiles: Profiles, rows: Array, zones: Zones) -> Array:
    game = profiles.scene.game
    present = np.zeros((len(game.deck.ranks) + 1, len(rows)), bool)
    for rank, shares in zip(_ranks(profiles), rows.T, strict=True):
        present[rank] |= shares > 0
    present[[game.deck.cards[card].rank for card in profiles.scene.known_in(zones)]] = True
    present[0] = present[-1] & game.poker.ace_low
    run = longest = np.zeros(len(rows), int)
    for has in present:
        run = (run + 1) * has
        longest = np.maximum(longest, run)
    return longest
