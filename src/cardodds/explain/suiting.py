"""Once the ranks are chosen, which choices of suits pass the test? Find words for them."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardodds.cards.deck import members
from cardodds.engine.inspection import Array, Observer, Start, cross
from cardodds.explain import names
from cardodds.explain.cases import Factor
from cardodds.explain.profiles import Profiles
from cardodds.explain.templates import COUNTED

_MOST_CHOICES = 20_000
_ROWS_TRIED = 8
_TRY, _CHOICE = 2e6, 400


class _Measure(NamedTuple):
    """The length of a `suit`, or of the longest, among so many `cards`, which are `where`."""

    suit: int | None
    cards: int
    where: str


class Suits(NamedTuple):
    """The factor for the suits, what it adds to a case's title, and what to its burden."""

    factor: Factor
    remark: str
    burden: float


def suits_of(profiles: Profiles, rows: Array, hits: int, ways: int, every: str) -> Suits:
    """Each row has `ways` choices of suits, which is the formula `every`; `hits` of them pass."""
    seen = _telling_measures(profiles, rows) if ways <= _MOST_CHOICES else {}
    less = 2 * hits > ways
    phrases = (_phrase(profiles, m, *(seen[m][::-1] if less else seen[m])) for m in seen)
    what = next(filter(None, phrases), "")
    which = f"with {what}" if what else f"that {'fail' if less else 'pass'}, counted one by one"
    factor = Factor(str(hits), f"choice{'s' * (hits > 1)} of suits {which}")
    if less:
        words = f"choices of suits, less the {ways - hits:,} {which}"
        factor = Factor(f"({every} - {ways - hits})", words)
    if not what:
        return Suits(factor, ", in certain suits", COUNTED - 1)
    plain = min(hits, ways - hits) <= len(profiles.scene.game.deck.suits)
    return Suits(factor, f", {'and not ' * less}with {what}", 0 if plain else 0.7)


def _telling_measures(profiles: Profiles, rows: Array) -> dict[_Measure, tuple[set[int], set[int]]]:
    """The measures that decide the test, with their values where it passes and where it fails."""
    scene = profiles.scene
    observer = Observer([profiles.test], dict(profiles.piles), Start(scene.known))
    seen: dict[_Measure, tuple[set[int], set[int]]] = {}
    for row in rows[np.unique(np.linspace(0, len(rows) - 1, _ROWS_TRIED).astype(int))]:
        dealt = _deals(profiles, row)
        scene.effort.spend(_TRY + _CHOICE * dealt[0].shape[1])
        (passes,) = observer.run({p.zones: c for p, c in zip(profiles.piles, dealt, strict=True)})
        passes = np.broadcast_to(passes != 0, dealt[0].shape[1])
        for measure, values in _measures(profiles, dealt):
            passing, failing = seen.setdefault(measure, (set(), set()))
            passing.update(np.unique(values[passes]).tolist())
            failing.update(np.unique(values[~passes]).tolist())
    return {measure: (a, b) for measure, (a, b) in seen.items() if not a & b}


def _deals(profiles: Profiles, row: Array) -> list[Array]:
    """Every deal with this profile: for each pile, a row for each card and a column a deal."""
    cards, owners = np.zeros((0, 1), np.intp), []
    for unit, share in zip(profiles.units, row, strict=True):
        if share:
            taken, live = profiles.taken(share), profiles.scene.live
            copies = [card for card in members(unit.cards) for _ in range(live[card])]
            picks = np.array(list(_picks(range(len(copies)), taken)))
            cards = cross(cards, np.array(copies)[picks.T])
            owners += [pile for pile, count in enumerate(taken) for _ in range(count)]
    return [cards[np.array(owners) == pile] for pile in range(len(profiles.piles))]


def _picks(places: Sequence[int], taken: Sequence[int]) -> Iterator[tuple[int, ...]]:
    if not taken:
        yield ()
        return
    for first in combinations(places, taken[0]):
        rest = [place for place in places if place not in first]
        yield from (first + more for more in _picks(rest, taken[1:]))


def _measures(profiles: Profiles, dealt: list[Array]) -> Iterator[tuple[_Measure, Array]]:
    scene = profiles.scene
    deck, every = scene.game.deck, np.concatenate(dealt)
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
        yield from ((_Measure(s, len(cards), where), found) for s, found in enumerate(lengths))


def _phrase(profiles: Profiles, measure: _Measure, values: set[int], others: set[int]) -> str:
    """Words that hold of the measure's `values` and of none of the `others`, if there are any."""
    if not values or not others:
        return ""
    low, high = min(values), max(values)
    suit, deck = measure.suit, profiles.scene.game.deck
    noun = "cards of one suit" if suit is None else deck.suits[suit]
    if low == measure.cards:
        both = "both" if low == 2 else f"all {names.number(low)}"
        what = f"{both} {noun}" if low > 1 else names.suit_noun(deck, suit or 0).counted(1)
    elif low > max(others):
        what = f"{names.number(low)}{' or more' * (high > low)} {noun}"
    elif high < min(others):
        what = f"no {noun}" if not high else f"no {names.number(high + 1)} {noun}"
    elif low == high:
        what = f"exactly {names.number(low)} {'in the longest suit' if suit is None else noun}"
    else:
        return ""
    return what + measure.where
