"""What each way to finish the board does for a hand.

To learn who leads before the river, the game is asked for its showdown with the later streets
left empty. So a game's own `share` decides, whatever hand it favours.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from cardodds.cards.game import Game, Seats
from cardodds.errors import OptionError
from cardodds.games.rules import check_room
from cardodds.language.tree import Expr, Type
from cardodds.poker.holdings import KnownSeat
from cardodds.poker.table import streets
from cardodds.solving import Holding, Method, Prepared, prepare
from cardodds.solving.values import Strength, Value


class Standing(StrEnum):
    """Whether the hand would take all of the pot, a part of it or none."""

    AHEAD = "ahead"
    TIED = "tie"
    BEHIND = "behind"

    @staticmethod
    def of(share: Fraction | int) -> "Standing":
        if share == 1:
            return Standing.AHEAD
        return Standing.TIED if share else Standing.BEHIND


class Gain(IntEnum):
    """Whether a hand improves, and if so whether its own cards help."""

    NONE = 0
    BOARD = 1
    OWN = 2


BOARD_ONLY = "board only"
NOT_OUTS = (BOARD_ONLY, Standing.TIED.value, Standing.BEHIND.value)
"""What a card can make that is worth a row, but is no out."""

LOW = "low"

_EXACTLY = Method(exact=True)
_RUNS = ("straight", "flush", "straight_flush")
_EMPTY = "no cards"


class Runout(NamedTuple):
    """The next card, what it makes, what the last card would make alone, and what both make.

    What is made is one of `kinds_of_out`, one of `NOT_OUTS`, or None for no change worth a row.
    """

    card: int
    first: str | None
    second: str | None
    end: str | None
    weight: int

    @property
    def missed(self) -> bool:
        """Whether the next card is no out."""
        return self.first is None or self.first in NOT_OUTS


class Prospects(NamedTuple):
    """The hand as it is, the weight of each standing if it has rivals, and the ways on from here,
    highest next card first."""

    strength: Strength
    standings: Counter[Standing]
    runouts: list[Runout]


def kinds_of_out(game: Game) -> Iterator[str]:
    """Best first. In a split pot, a card may also make a low."""
    for category in reversed(game.poker.order):
        yield f"{category}_and_{LOW}"
        yield category
    yield LOW


@dataclass(frozen=True)
class Spot:
    """A hand, its rivals and the board so far. A rival that is None has a random hand."""

    game: Game
    hand: Sequence[int]
    rivals: Sequence[KnownSeat | None]
    board: Sequence[int]

    @cached_property
    def seen(self) -> dict[str, Sequence[int]]:
        """The cards of each street so far, since a game's words may tell the flop from the turn."""
        cards, left = {}, self.board
        for street, size in streets(self.game).items():
            if left:
                cards[street], left = left[:size], left[size:]
        return cards

    @cached_property
    def to_come(self) -> tuple[str, ...]:
        """The streets still to be dealt, each of one card."""
        return tuple(street for street in streets(self.game) if street not in self.seen)

    @property
    def two_to_come(self) -> bool:
        return len(self.to_come) == 2

    @property
    def faces_a_range(self) -> bool:
        return not all(rival and rival.written.is_one_hand for rival in self.rivals)

    def prospects(self) -> Prospects:
        known: dict[str, Holding] = {"p1": self.hand, **self.seen}
        known |= {f"p{n}": rival.holding for n, rival in enumerate(self.rivals, 2) if rival}
        question = _stages_question(self.game, len(self.rivals), tuple(self.seen), self.to_come)
        (weighed,) = question.weigh(known, _EXACTLY)
        standings: Counter[Standing] = Counter()
        runouts = []
        for next_street, weights in reversed(weighed.weights.items()):
            (card,) = next_street.cards
            for (strength, share, *later), weight in weights.items():  # noqa: B007
                standing = Standing.of(share) if self.rivals else None
                if standing:
                    standings[standing] += weight
                stages = zip(later[0::3], later[1::3], later[2::3], strict=True)
                made = [_made(standing, *stage) for stage in stages]
                first, second, end = made if self.two_to_come else made * 3
                runouts.append(Runout(card, first, second, end, weight))
        runouts.sort(key=lambda runout: runout.card, reverse=True)
        self._check_settled(standings, runouts)
        return Prospects(strength, standings, runouts)

    def _check_settled(self, standings: Counter[Standing], runouts: Sequence[Runout]) -> None:
        """Against known hands, a card is an out or is not."""
        effects = {(runout.card, runout.first) for runout in runouts}
        is_open = len(standings) > 1 or len(effects) > len(dict(effects))
        if is_open and not self.faces_a_range:
            message = "in this game, cards other than the hands and the board decide who wins"
            raise OptionError(message, hint="Use `cardodds equity`.")

    def question(self) -> str:
        """The chance of any out by the river, as `ask` would take it."""
        seen, new = " + ".join(self.seen), " + ".join(self.to_come)
        asked = f"{_gain(self.game, seen, new)} == {Gain.OWN}"
        if self.rivals:
            asked = "share(p1) == 1"
        elif self.game.poker.is_split:
            asked += f" or {_makes_a_low(seen, new)}"
        spell = self.game.deck.spell
        conditions = [f"p1 is {spell(self.hand)}"]
        for number, rival in enumerate(self.rivals, 2):
            cards = rival.written.text if rival else "x" * len(self.hand)
            conditions.append(f"p{number} is {cards}")
        conditions += [f"{street} is {spell(cards)}" for street, cards in self.seen.items()]
        return f"{asked} given {' and '.join(conditions)}"


@lru_cache(maxsize=16)
def _stages_question(
    game: Game, rivals: int, seen_streets: tuple[str, ...], to_come: tuple[str, ...]
) -> Prepared:
    """By the next card: the hand's strength and share now, and then three values for each stage.

    The stages are the next card, the last alone and both. The values are a share or a `Gain`, the
    category, and whether a low is made.
    """
    seats = rivals + 1
    table = replace(
        game,
        seats=Seats(game.seats.cards[:1] * seats, fewest=seats, default=seats),
        zones={**game.zones, _EMPTY: 0},
    )
    check_room(table, seats)
    seen = " + ".join(seen_streets)
    stages = list(dict.fromkeys([to_come[:1], to_come[-1:], to_come]))
    parts = [f"strength(p1, {seen})", "share(p1)" if rivals else "0"]
    for stage in stages:
        new = " + ".join(stage)
        parts.append("0" if rivals else _gain(game, seen, new))
        parts.append(f"category(p1, {seen} + {new})")
        parts.append(_makes_a_low(seen, new) if game.poker.is_split and not rivals else "false")
    question = prepare(f"({', '.join(parts)}) by {to_come[0]}", table).question
    if not rivals:
        return Prepared(question)
    strength, share, *later = question.value.args
    later[0::3] = [_dealing_only(share, stage, to_come) for stage in stages]
    values = (strength, _dealing_only(share, (), to_come), *later)
    return Prepared(replace(question, value=Expr("tuple", Type.TUPLE, values)))


def _dealing_only(expr: Expr, dealt: Sequence[str], to_come: Sequence[str]) -> Expr:
    """As if the cards of the `dealt` streets came next, and no more after them."""
    in_their_place = [*dealt, _EMPTY, _EMPTY]
    pairs = zip(to_come, in_their_place, strict=False)
    return expr.replace({_zone(street): _zone(instead) for street, instead in pairs})


def _zone(name: str) -> Expr:
    return Expr("zone", Type.CARDS, value=name)


def _made(before: Standing | None, mark: Value, category: Value, makes_a_low: bool) -> str | None:
    if before:
        return _made_against(before, Standing.of(mark), category.name)
    if makes_a_low:
        return f"{category.name}_and_{LOW}" if mark == Gain.OWN else LOW
    if mark == Gain.OWN:
        return str(category.name)
    return BOARD_ONLY if mark == Gain.BOARD else None


def _made_against(before: Standing, after: Standing, category: str) -> str | None:
    if after is Standing.AHEAD:
        return category
    if after is Standing.BEHIND and before is Standing.BEHIND:
        return None
    return after.value  # The card ties, or loses the lead.


def _makes_a_low(seen: str, new: str) -> str:
    return f"(qualifies(p1, {seen} + {new}) and not qualifies(p1, {seen}))"


def _gain(game: Game, seen: str, new: str) -> str:
    """The `Gain` that the `new` streets bring, in the question language."""
    board = f"{seen} + {new}"
    # Where no hole card has to play, the board may be the whole hand.
    beats_the_board = "true" if game.poker.use else f"strength(p1, {board}) > strength({board})"
    if game.poker.rankings[0].low:
        # Nearly every low is of one category, so any lower hand counts.
        improves = f"strength(p1, {board}) > strength(p1, {seen})"
        cards = sum(game.zones[street] for street in board.split(" + "))
        is_own = beats_the_board if cards >= game.poker.rankings[0].cards else "true"
    else:
        improves = f"category(p1, {board}) > category(p1, {seen})"
        is_own = _own_rise(game.poker.order, board, new, beats_the_board)
    return f"(({Gain.OWN} if {is_own} else {Gain.BOARD}) if {improves} else {Gain.NONE})"


def _own_rise(order: Sequence[str], board: str, new: str, beats_the_board: str) -> str:
    made = f"category(p1, {board})"
    matched = f"any(count(p1, r) > 0 and count({new}, r) > 0 for r in ranks)"
    if "trips" in order:
        matched = f"({made} > trips or {matched})"
    own_match = f"{made} > category({board}) and {matched}"
    if runs := [name for name in _RUNS if name in order]:
        return f"{made} is [{', '.join(runs)}] and {beats_the_board} or {own_match}"
    return own_match
