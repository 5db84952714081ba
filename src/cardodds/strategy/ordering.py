"""For a choice of so many cards from a zone: one order in which to give cards up."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.solving.measuring import Counts
from cardodds.strategy.features import Codes
from cardodds.strategy.model import Grid


class Step(NamedTuple):
    """Give up the cards of one class, until no more than `left` of them are held."""

    kind: int
    left: int


class Best(NamedTuple):
    """Every best option of every situation: the cards that it `moves`, and whose option it is."""

    moves: Counts
    situations: Codes


def best_order(held: Counts, best: Best, chances: NDArray[np.float64]) -> tuple[list[Step], Counts]:
    """The order, with no step that it does as well without, and the cards that it moves."""
    wanted = np.zeros(len(held), np.int64)
    wanted[best.situations] = best.moves.sum(axis=1)

    def moves(steps: Sequence[Step]) -> Counts:
        moved = np.zeros_like(held)
        for kind, left in steps:
            spare = held[:, kind] - moved[:, kind] - left
            moved[:, kind] += spare.clip(0, wanted - moved.sum(axis=1))
        return moved

    def hits(steps: Sequence[Step]) -> set[int]:
        is_taken = (best.moves == moves(steps)[best.situations]).all(axis=1)
        return set(best.situations[is_taken].tolist())

    steps = _card_by_card(held, wanted, best, chances)
    for step in list(steps):
        shorter = [each for each in steps if each != step]
        if (moves(shorter).sum(axis=1) == wanted).all() and hits(shorter) >= hits(steps):
            steps = shorter
    return steps, moves(steps)


def _card_by_card(
    held: Counts, wanted: Counts, best: Best, chances: NDArray[np.float64]
) -> list[Step]:
    """The next card to go is the one that least often leaves no best option within reach."""
    moved = np.zeros_like(held)
    steps: list[Step] = []
    while (is_short := moved.sum(axis=1) < wanted).any():
        left = (held - moved) * is_short[:, None]
        most = left.max(axis=0)
        is_touched = (left == most) & (left > 0)
        room = best.moves - moved[best.situations]
        fits = (room > 0) & (room >= 0).all(axis=1, keepdims=True)
        is_right = np.zeros(held.shape, bool)
        np.logical_or.at(is_right, best.situations, fits)
        reach = chances @ is_touched
        misses = chances @ (is_touched & ~is_right)
        share = np.divide(misses, reach, out=np.full(len(most), np.inf), where=reach > 0)
        is_least = share == share.min()
        # Staying with one class makes the order shorter to say.
        stays = bool(steps) and is_least[steps[-1].kind]
        kind = steps[-1].kind if stays else int(np.where(is_least, reach, -1).argmax())
        moved[:, kind] += is_touched[:, kind]
        steps.append(Step(kind, int(most[kind]) - 1))
    return [list(run)[-1] for _, run in groupby(steps, lambda step: step.kind)]


def order_grid(steps: Sequence[Step], names: Sequence[str], zone: str) -> Grid:
    """A row for each step, and one sentence for them all."""
    said = [f"{names[s.kind]} beyond {s.left}" if s.left else names[s.kind] for s in steps]
    return Grid(
        when="",
        side="order",
        top="",
        rows=[str(place) for place in range(1, len(steps) + 1)],
        columns=[f"to {zone}"],
        cells=[[(each,)] for each in said],
        sentences=[f"Cards go to {zone} in this order: {'; '.join(said)}."],
    )
