"""A range as it was written, term by term, and the hands that it comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.cards.ranges import listing
from cardodds.cards.ranges.hands import HandRange, Patterns, whole_numbers
from cardodds.cards.ranges.items import Item, check_supply
from cardodds.cards.ranges.listing import Keys
from cardodds.cards.ranges.spelling import with_weight
from cardodds.cards.ranges.starting import StartingHand, card_pairs
from cardodds.cards.ranges.typed import Typed
from cardodds.errors import LimitError, QuestionError
from cardodds.prose import counted

RANDOM = "random"
FULL_WEIGHT = Fraction(1)


class HandSizeError(QuestionError):
    """A hand has `size` cards, which is not what the game deals."""

    size = 0


class Term(NamedTuple):
    """One hand, pattern or run of hands, such as `AhKd`, `AAxx` or `ATs+`, of `size` cards.

    It has `items`, `starting` hands or the `keys` of its hands, less the hands of any `removed`.
    `text` is its spelling, `is_plain` whether that is an ordinary pattern of the question language,
    and `start` and `end` its place in what was typed.
    """

    text: str
    size: int
    items: tuple[Item, ...] = ()
    starting: frozenset[StartingHand] = frozenset()
    keys: Sequence[int] | Keys | None = None
    removed: tuple["Term", ...] = ()
    is_plain: bool = True
    weight: Fraction = FULL_WEIGHT
    start: int = 0
    end: int = 0

    @property
    def cards(self) -> tuple[int, ...]:
        """The cards that it names."""
        return tuple(item.card for item in self.items if item.card is not None)

    @property
    def is_one_hand(self) -> bool:
        return len(self.cards) == self.size and not self.removed

    @property
    def label(self) -> str:
        """In full, with what is removed and its weight."""
        text = self.text
        for term in self.removed:
            text += f"!{term.text}"
        return with_weight(text, self.weight)

    def placed(self, weight: Fraction, start: int, end: int) -> "Term":
        # Several times as quick as `_replace`, which tells in a long export.
        return Term._make((*self[:-3], weight, start, end))

    def hand_keys(self, deck: Deck) -> Sequence[int] | Keys:
        """Its hands, each once. The deck may not have enough cards for some."""
        keys = self.keys
        if keys is None and self.starting:
            keys = _starting_keys(self.starting, deck)
        elif keys is None:
            keys = listing.pattern_keys([item.cards for item in self.items], deck)
        for term in self.removed:
            keys = np.setdiff1d(keys, term.hand_keys(deck))
        return keys


@lru_cache(maxsize=1024)
def _starting_keys(hands: frozenset[StartingHand], deck: Deck) -> list[int]:
    return list({listing.key_of(pair) for hand in hands for pair in card_pairs(hand, deck)})


class _Listed(NamedTuple):
    """`disputed` are the keys of the hands that were given different weights."""

    hands: HandRange
    disputed: Keys


@dataclass(frozen=True, eq=False)
class WrittenRange:
    """Any one of `terms`; with none, a random hand. `label` is how a result names it.

    `is_ppt` says that the terms are in ProPokerTools' notation.
    """

    typed: Typed
    game: Game
    size: int
    label: str
    terms: tuple[Term, ...] = ()
    is_ppt: bool = False

    @cached_property
    def text(self) -> str:
        """The range in the question language."""
        if self.is_ppt:
            return f"ppt({self.label})"
        listed = label_of(self.terms)
        return f"[{listed}]" if len(self.terms) > 1 else listed

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is only a list of the language's patterns, with no weights."""
        return all(term.is_plain and term.weight == FULL_WEIGHT for term in self.terms)

    @cached_property
    def is_one_hand(self) -> bool:
        return len(self.terms) == 1 and self.terms[0].is_one_hand and self.is_plain

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What the reader of an answer should know of how this was read."""
        if self.is_plain or not len(self._listed.disputed):
            return ()
        hands = listing.hands_of(self._listed.disputed, self.size)
        example = "".join(self.game.deck.cards[card].name for card in hands[-1, ::-1])
        rule = "largest, as in ProPokerTools" if self.is_ppt else "last"
        return (
            f"{self.typed.source} lists {counted(len(hands), 'hand')} again with another weight, "
            f"such as {example}. Each takes the {rule}.",
        )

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
        """Listed, unless it only leaves cards open in a big hand: `AAxx` is 6,961 hands."""
        return self._hands

    def listed(self) -> HandRange:
        """The hands that can be dealt and weigh something. A random hand is all of them."""
        return self._listed.hands

    @cached_property
    def _hands(self) -> HandRange | Patterns:
        self._check_supply()
        if self.is_plain and (self._open_patterns or self.size > limits.LISTED_CARDS):
            return Patterns(tuple(tuple(item.cards for item in term.items) for term in self.terms))
        if not self.is_plain and not len(self.listed()):
            hint = "Each of its hands weighs 0, is taken out, or needs a card that the deck lacks."
            raise self.typed.error("this range has no hands", hint)
        return self.listed()

    @cached_property
    def _open_patterns(self) -> int:
        """The patterns that can be listed only by a search of every hand."""
        if self.size <= 2:
            return 0
        parts = (part for term in self.terms for part in (term, *term.removed))
        return sum(part.keys is None and len(part.cards) < part.size for part in parts)

    @cached_property
    def _listed(self) -> _Listed:
        self._check_limits()
        deck = self.game.deck
        terms: Sequence[Term] = self.terms or [self._any_hand()]
        if self.is_ppt:
            terms = sorted(terms, key=lambda term: term.weight)
        # From the last term back, so that a hand's first mention here is the one that counts.
        each = [term.hand_keys(deck) for term in reversed(terms)]
        whole, scale = whole_numbers([term.weight for term in reversed(terms)])
        weights = np.repeat(whole, list(map(len, each)))
        mentions = np.concatenate(each).astype(np.int64)
        keys, first, hand_of = np.unique(mentions, return_index=True, return_inverse=True)
        final = weights[first]
        hands = listing.hands_of(keys, self.size)
        dealt = listing.can_be_dealt(hands, self.game.live)
        disputed = np.unique(mentions[(weights != final[hand_of]) & dealt[hand_of]])
        kept = dealt & (final > 0)
        return _Listed(HandRange(hands[kept], final[kept], scale), disputed)

    def _any_hand(self) -> Term:
        hands = listing.every_hand(self.game.deck, self.size)
        return Term(RANDOM, self.size, keys=listing.keys_of(hands))

    def _check_limits(self) -> None:
        with self.typed.errors_at(0, len(self.typed.text)):
            if self.size > limits.LISTED_CARDS:
                message = f"a range like this takes hands of up to {limits.LISTED_CARDS} cards"
                raise LimitError(message)
            if self._open_patterns or not self.terms:
                listing.check_search(self.game.deck, self.size, self._open_patterns)

    def _check_supply(self) -> None:
        # Dead cards may rule out one term of several, but not the only one.
        supply = self.game.live if len(self.terms) == 1 else self.game.deck.copies
        for term in self.terms:
            if term.keys is not None and len(self.terms) > 1:
                continue  # Different cards, as in each item of a long export.
            wanted = []
            with self.typed.errors_at(term.start, term.end):
                for item in term.items:
                    wanted.append(item.cards)
                    check_supply(item.name, wanted, supply)


def label_of(terms: Sequence[Term]) -> str:
    return ", ".join(term.label for term in terms)
