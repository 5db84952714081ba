"""Once the ranks are chosen, which choices of suits pass the test? Find words for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import members
from cardodds.engine.inspection import Array, Observer, Start, cross
from cardodds.explain import names
from cardodds.explain.cases import COUNTED, PLAIN, Factor
from cardodds.explain.formulas import Formula, less, whole
from cardodds.explain.profiles import Profiles
from cardodds.prose import plural

_MOST_CHOICES = 20_000
_ROWS_TRIED = 8
_WORK_PER_ROW = 2e6
_WORK_PER_CHOICE = 400
_BURDEN_OF_MANY_CHOICES = 0.7
_OF_ONE_SUIT = names.CARD.followed("of one suit")


class Odds(NamedTuple):
    """A profile has so many `ways` to choose its suits, of which `hits` pass the test."""

    hits: int
    ways: int

    @property
    def misses(self) -> int:
        return self.ways - self.hits


class _Measure(NamedTuple):
    """The length of a `suit`, or of the longest, among so many `cards`, which are `where`."""

    suit: int | None
    cards: int
    where: str


@dataclass
class _Seen:
    """The values that a measure has in deals that pass, and in deals that fail."""

    passing: set[int] = field(default_factory=set)
    failing: set[int] = field(default_factory=set)


class Suits(NamedTuple):
    """The factor for the suits, what it adds to a case's title, and what to its burden."""

    factor: Factor
    remark: str
    burden: float


def suits_of(profiles: Profiles, rows: Array, odds: Odds, every: Formula) -> Suits:
    """For rows that all have these odds. `every` is the formula for all their choices of suits."""
    # Whichever side is the smaller gets described.
    by_misses = odds.hits > odds.misses
    what = _describe(profiles, rows, by_misses) if odds.ways <= _MOST_CHOICES else None
    if by_misses:
        which = f"with {what}" if what else "that fail, counted one by one"
        words = f"choices of suits, less the {odds.misses:,} {which}"
        factor = Factor(less(every, odds.misses), words)
    else:
        which = f"with {what}" if what else "that pass, counted one by one"
        factor = Factor(whole(odds.hits), f"{plural(odds.hits, 'choice')} of suits {which}")
    if not what:
        return Suits(factor, ", in certain suits", COUNTED - PLAIN)
    remark = f", and not {which}" if by_misses else f", {which}"
    # One choice for each suit, as in a flush, can be checked at a glance.
    is_plain = min(odds.hits, odds.misses) <= len(profiles.scene.game.deck.suits)
    return Suits(factor, remark, 0 if is_plain else _BURDEN_OF_MANY_CHOICES)


def _describe(profiles: Profiles, rows: Array, by_misses: bool) -> str | None:
    """Words for the suits of just the deals that pass, or of just those that fail."""
    for measure, seen in _observe(profiles, rows).items():
        if seen.passing & seen.failing:
            continue  # This measure does not decide the test.
        if by_misses:
            what = _phrase(profiles, measure, seen.failing, seen.passing)
        else:
            what = _phrase(profiles, measure, seen.passing, seen.failing)
        if what:
            return what + measure.where
    return None


def _observe(profiles: Profiles, rows: Array) -> dict[_Measure, _Seen]:
    """Put every deal of a few rows to the test, and measure its suits."""
    scene = profiles.scene
    observer = Observer([profiles.test], dict(profiles.piles), Start(scene.known))
    seen: dict[_Measure, _Seen] = {}
    spread = np.unique(np.linspace(0, len(rows) - 1, _ROWS_TRIED).astype(int))
    for row in rows[spread]:
        dealt = _deals(profiles, row)
        deal_count = dealt[0].shape[1]
        scene.effort.spend(_WORK_PER_ROW + _WORK_PER_CHOICE * deal_count)
        by_zones = {pile.zones: cards for pile, cards in zip(profiles.piles, dealt, strict=True)}
        (results,) = observer.run(by_zones)
        passes = np.broadcast_to(results != 0, deal_count)
        for measure, values in _measures(profiles, dealt):
            so_far = seen.setdefault(measure, _Seen())
            so_far.passing.update(np.unique(values[passes]).tolist())
            so_far.failing.update(np.unique(values[~passes]).tolist())
    return seen


def _deals(profiles: Profiles, row: Array) -> list[Array]:
    """Every deal with this profile: for each pile, a row for each card and a column a deal."""
    live = profiles.scene.live
    cards = np.zeros((0, 1), np.intp)
    owners = []  # The pile of each row of `cards`.
    for unit, share in zip(profiles.units, row, strict=True):
        if not share:
            continue
        taken = profiles.taken(share)
        copies = [card for card in members(unit.cards) for _ in range(live[card])]
        picks = np.array(list(_picks(range(len(copies)), taken)))
        cards = cross(cards, np.array(copies)[picks.T])
        owners += [pile for pile, count in enumerate(taken) for _ in range(count)]
    return [cards[np.array(owners) == pile] for pile in range(len(profiles.piles))]


def _picks(places: Sequence[int], taken: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way for each pile in turn to take its number of the places."""
    if not taken:
        yield ()
        return
    for first in combinations(places, taken[0]):
        rest = [place for place in places if place not in first]
        yield from (first + more for more in _picks(rest, taken[1:]))


def _measures(profiles: Profiles, dealt: list[Array]) -> Iterator[tuple[_Measure, Array]]:
    """Each measure of suits, over all the piles or one, with its value in each deal."""
    scene = profiles.scene
    deck = scene.game.deck
    every = np.concatenate(dealt)
    scopes = {"": every}
    if len(dealt) > 1:
        for pile, cards in zip(profiles.piles, dealt, strict=True):
            scopes[f" for {names.open_pile_name(scene, pile.zones)}"] = cards
    if known := scene.known_in(profiles.test.zones):
        fixed = np.repeat(np.array(known)[:, None], every.shape[1], axis=1)
        scopes[f", counting {deck.spell(known)}"] = np.concatenate([every, fixed])
    suit_of = np.array([card.suit for card in deck.cards])
    for where, cards in scopes.items():
        lengths = [(suit_of[cards] == suit).sum(axis=0) for suit in range(len(deck.suits))]
        yield _Measure(None, len(cards), where), np.max(lengths, axis=0)
        for suit, length in enumerate(lengths):
            yield _Measure(suit, len(cards), where), length


def _phrase(
    profiles: Profiles, measure: _Measure, values: set[int], others: set[int]
) -> str | None:
    """Words that hold of the measure's `values` and of none of the `others`, if there are any."""
    if not values or not others:
        return None
    low, high = min(values), max(values)
    suit, deck = measure.suit, profiles.scene.game.deck
    noun = _OF_ONE_SUIT if suit is None else names.suit_noun(deck, suit)
    least = names.number(low)
    if low == measure.cards:
        if low == 1:
            return names.suit_noun(deck, suit or 0).counted(1)
        return f"both {noun.many}" if low == 2 else f"all {least} {noun.many}"
    if low > max(others):
        return f"{least} or more {noun.many}" if high > low else f"{least} {noun.form(low)}"
    if high < min(others):
        return f"no {names.number(high + 1)} {noun.many}" if high else f"no {noun.many}"
    if low == high:
        where = "in the longest suit" if suit is None else noun.form(low)
        return f"exactly {least} {where}"
    return None
