"""What each way to finish the board does for a hand.

To learn who leads before the river, the game is asked for its showdown with the later streets
left empty. So a game's own `share` decides, whatever hand it favours.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from cardodds.cards.game import Game, Seats
from cardodds.errors import OptionError
from cardodds.games.rules import check_room
from cardodds.poker.table import streets
from cardodds.solving import Holding, Method, Weighed, prepare
from cardodds.solving.values import Hand, Strength, Value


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
    """Whether a hand's category rises, and if so whether its own cards help."""

    NONE = 0
    BOARD = 1
    OWN = 2


BOARD_ONLY = "board only"
NOT_OUTS = (BOARD_ONLY, Standing.TIED.value, Standing.BEHIND.value)
"""What a card can make that is worth a row, but is no out."""

_EXACTLY = Method(exact=True)


class Runout(NamedTuple):
    """The next card, what it makes, what the last card would make alone, and what both make.

    What is made is a category, one of `NOT_OUTS`, or None for no change worth a row.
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


@dataclass(frozen=True)
class Spot:
    """A hand, its known rivals and the board so far. An unseen hand would change nothing."""

    game: Game
    hand: Sequence[int]
    rivals: Sequence[Sequence[int]]
    board: Sequence[int]

    @cached_property
    def to_come(self) -> tuple[str, ...]:
        """The streets still to be dealt, each of one card."""
        sizes = streets(self.game)
        cards_left = sum(sizes.values()) - len(self.board)
        return tuple(sizes)[-cards_left:]

    @property
    def two_to_come(self) -> bool:
        return len(self.to_come) == 2

    def now(self) -> tuple[Strength, Standing | None]:
        """The hand as it is, and its standing if it has rivals."""
        weighed = self._weigh(f"(strength(p1, seen), {'share(p1)' if self.rivals else 0})", ())
        strength, share = _only_value(weighed, None)
        return strength, Standing.of(share) if self.rivals else None

    def runouts(self, standing: Standing | None) -> list[Runout]:
        """Highest next card first."""
        singles = self._after(self.to_come[:1], standing)
        endings = self._after(self.to_come, standing) if self.two_to_come else singles
        alone = {cards[0]: outcome.made for cards, outcome in singles.items()}
        return [
            Runout(cards[0], alone[cards[0]], alone[cards[-1]], outcome.made, outcome.weight)
            for cards, outcome in sorted(endings.items(), reverse=True)
        ]

    def _after(
        self, dealt: Sequence[str], standing: Standing | None
    ) -> "dict[tuple[int, ...], _Outcome]":
        """For the cards of these streets, in order, what they make."""
        new = " + ".join(dealt)
        mark = "share(p1)" if self.rivals else _gain(self.game, new)
        question = f"({mark}, category(p1, seen + {new})) by ({', '.join(dealt)})"
        weighed = self._weigh(question, dealt)
        card_of = cache(_card_of)  # Some fifty cards come up in thousands of rows.
        outcomes = {}
        for key, weights in weighed.weights.items():
            marked, category = _only_value(weighed, key)
            if standing:
                made = _made_against(standing, Standing.of(marked), category.name)
            else:
                made = _made_alone(Gain(marked), category.name)
            each_street = key if isinstance(key, tuple) else (key,)
            cards = tuple(map(card_of, each_street))
            outcomes[cards] = _Outcome(made, weights.total())
        return outcomes

    def _weigh(self, question: str, dealt: Sequence[str]) -> Weighed:
        """Ask with only these streets dealt after the board so far, which is called `seen`."""
        hands = [self.hand, *self.rivals]
        empty = {street: 0 for street in self.to_come if street not in dealt}
        seen = tuple(street for street in streets(self.game) if street not in self.to_come)
        game = replace(
            self.game,
            seats=Seats(tuple(map(len, hands)), fewest=len(hands), default=len(hands)),
            zones={**self.game.zones, **empty},
            unions={**self.game.unions, "seen": seen},
        )
        check_room(game, len(hands))
        known: dict[str, Holding] = {f"p{seat}": hand for seat, hand in enumerate(hands, 1)}
        # A street at a time, since a game's words may tell the flop from the turn.
        start = 0
        for street in seen:
            end = start + game.zones[street]
            known[street] = self.board[start:end]
            start = end
        (weighed,) = prepare(question, game).weigh(known, _EXACTLY)
        return weighed

    def as_one_question(self) -> str:
        """The count as one question for `ask`, with its lead spelt out as the strongest hand."""
        coming = ["turn", "river"] if self.two_to_come else ["river"]
        next_card = coming[0]
        suits = enumerate(self.game.deck.suits)
        suit_number = " + ".join(f"{number} * count({next_card}, {suit})" for number, suit in suits)
        parts = ["strength(p1, seen)", _lead("seen") if self.rivals else "0"]
        parts += [f"high({next_card})", suit_number]
        for new in (next_card, coming[-1], " + ".join(coming)):
            board = f"seen + {new}"
            parts.append(_lead(board) if self.rivals else _gain(self.game, new))
            parts.append(f"category(p1, {board})")
        spell = self.game.deck.spell
        hands = enumerate([self.hand, *self.rivals], 1)
        conditions = [f"p{seat} is {spell(hand)}" for seat, hand in hands]
        conditions.append(f"seen is {spell(self.board)}")
        return f"({', '.join(parts)}) given {' and '.join(conditions)}"


class _Outcome(NamedTuple):
    made: str | None
    weight: int


def _card_of(street: Hand) -> int:
    (card,) = street.cards
    return card


def _only_value(weighed: Weighed, key: Value) -> Value:
    values = weighed.weights[key]
    if len(values) > 1:
        message = "in this game, cards other than the hands and the board decide who wins"
        raise OptionError(message, hint="Use `cardodds equity`.")
    return next(iter(values))


def _made_against(before: Standing, after: Standing, category: str) -> str | None:
    if after is Standing.AHEAD:
        return category
    if after is Standing.BEHIND and before is Standing.BEHIND:
        return None
    return after.value  # The card ties, or loses the lead.


def _made_alone(gain: Gain, category: str) -> str | None:
    if gain is Gain.OWN:
        return category
    return BOARD_ONLY if gain is Gain.BOARD else None


def _gain(game: Game, new: str) -> str:
    """The `Gain` that the `new` streets bring, in the question language."""
    board = f"seen + {new}"
    made = f"category(p1, {board})"
    own_run = f"{made} is [straight, flush, straight_flush]"
    if not game.poker.use:
        # Where no hole card has to play, the board may be the whole hand.
        own_run += f" and strength(p1, {board}) > strength({board})"
    matched = f"any(count(p1, r) > 0 and count({new}, r) > 0 for r in ranks)"
    own_match = f"{made} > category({board}) and ({made} > trips or {matched})"
    rise = f"{Gain.OWN} if {own_run} or {own_match} else {Gain.BOARD}"
    return f"({Gain.NONE} if {made} <= category(p1, seen) else {rise})"


def _lead(board: str) -> str:
    """2 if the hand is the strongest, 1 if tied for that, and otherwise 0."""
    mine = f"strength(p1, {board})"
    best = f"max(strength(p, {board}) for p in opponents)"
    return f"(2 if {mine} > {best} else 1 if {mine} == {best} else 0)"
