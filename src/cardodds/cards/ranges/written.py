"""A range as it was written, term by term, and the hands that it comes to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from cardodds.cards.deck import Deck, members
from cardodds.cards.game import Game
from cardodds.cards.ranges.hands import HandRange, Patterns
from cardodds.cards.ranges.items import Item, check_supply
from cardodds.cards.ranges.starting import StartingHand, card_pairs
from cardodds.cards.ranges.typed import Typed
from cardodds.errors import QuestionError

RANDOM = "random"
FULL_WEIGHT = Fraction(1)

_STARTING_SIZE = 2


class HandSizeError(QuestionError):
    """A hand has `size` cards, which is not what the game deals."""

    size = 0


class Term(NamedTuple):
    """One hand, pattern or run of starting hands, such as `AhKd`, `AAxx` or `ATs+`.

    It has either `items` or `starting`. `text` is its spelling in the question language, and
    `start` and `end` its place in what was typed.
    """

    text: str
    items: tuple[Item, ...] = ()
    starting: frozenset[StartingHand] = frozenset()
    weight: Fraction = FULL_WEIGHT
    start: int = 0
    end: int = 0

    @property
    def size(self) -> int:
        return _STARTING_SIZE if self.starting else len(self.items)

    @property
    def cards(self) -> tuple[int, ...]:
        """The cards that it names."""
        return tuple(item.card for item in self.items if item.card is not None)

    @property
    def is_one_hand(self) -> bool:
        return len(self.cards) == self.size

    def hands(self, game: Game) -> Iterator[tuple[int, ...]]:
        """The hands that can be dealt, each with its cards in rising order. Some may repeat."""
        for cards in self._choices(game.deck):
            if all(cards.count(card) <= game.live[card] for card in cards):
                yield tuple(sorted(cards))

    def _choices(self, deck: Deck) -> Iterator[tuple[int, ...]]:
        if self.starting:
            return (pair for hand in self.starting for pair in card_pairs(hand, deck))
        return product(*(members(item.cards) for item in self.items))


@dataclass(frozen=True)
class WrittenRange:
    """Any one of `terms`; with none, a random hand. `label` is how a result names it."""

    typed: Typed
    game: Game
    label: str
    terms: tuple[Term, ...] = ()

    @property
    def text(self) -> str:
        """The range in the question language."""
        listed = ", ".join(term.text for term in self.terms)
        return f"[{listed}]" if len(self.terms) > 1 else listed

    @property
    def is_one_hand(self) -> bool:
        return len(self.terms) == 1 and self.terms[0].is_one_hand

    def without_dead(self) -> "WrittenRange":
        """Without the terms that name a dead card."""
        if not self.game.dead or not self.terms:
            return self
        live = self.game.live
        terms = tuple(term for term in self.terms if all(live[card] for card in term.cards))
        if not terms:
            raise self.typed.error("every hand of this range has a dead card")
        return replace(self, terms=terms)

    def hands(self) -> HandRange | Patterns:
        """Listed, unless a term leaves cards open in a big hand: `AAxx` is 6,961 hands."""
        self._check_supply()
        is_short = all(term.size <= _STARTING_SIZE or term.is_one_hand for term in self.terms)
        is_weighted = any(term.weight != FULL_WEIGHT for term in self.terms)
        if is_short or is_weighted:
            return self.listed()
        return Patterns(tuple(tuple(item.cards for item in term.items) for term in self.terms))

    def listed(self) -> HandRange:
        """A hand that is written twice takes its last weight."""
        weights: dict[Sequence[int], Fraction] = {}
        for term in self.terms:
            weights |= dict.fromkeys(term.hands(self.game), term.weight)
        return HandRange.of(weights, self.game.seats.cards[0])

    def _check_supply(self) -> None:
        # Dead cards may rule out one term of several, but not the only one.
        supply = self.game.live if len(self.terms) == 1 else self.game.deck.copies
        for term in self.terms:
            wanted = []
            for item in term.items:
                wanted.append(item.cards)
                try:
                    check_supply(item.name, wanted, supply)
                except QuestionError as error:
                    raise self.typed.error(error.message, None, term.start, term.end) from None
