"""A game: the deck, where its cards go, and the words that its players use."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cardodds.cards.deck import CardSet, Deck
from cardodds.cards.rankings import Ace, Ranking

SEAT_ALIASES = ("hero", "villain")


@dataclass(frozen=True)
class Word:
    """A word defined in the question language; `source` says where, for error messages.

    A name may have a form for each number of arguments. The usual one holds the `other_forms`.
    """

    name: str
    parameters: tuple[str, ...]
    body: str
    about: str = ""
    source: str = ""
    built_in: bool = False
    other_forms: tuple["Word", ...] = ()

    @property
    def head(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})" if self.parameters else self.name

    @property
    def forms(self) -> tuple["Word", ...]:
        return (self, *self.other_forms)

    @property
    def usage(self) -> str:
        """`royal(c) or royal(h, b)`."""
        return " or ".join(form.head for form in self.forms)

    def form(self, arguments: int) -> "Word | None":
        """The definition that takes so many arguments."""
        return next((form for form in self.forms if len(form.parameters) == arguments), None)


def with_words(words: Mapping[str, Word], definitions: Iterable[Word]) -> dict[str, Word]:
    """Each definition replaces the one of its name that takes as many arguments.

    The usual form of a name is a user's latest, or else the first that was built in.
    """
    merged = dict(words)
    for new in definitions:
        earlier = merged[new.name].forms if new.name in merged else ()
        forms = {len(form.parameters): replace(form, other_forms=()) for form in earlier}
        forms[len(new.parameters)] = new
        usual = next(iter(forms.values())) if new.built_in else new
        others = tuple(form for form in forms.values() if form is not usual)
        merged[new.name] = replace(usual, other_forms=others)
    return merged


@dataclass(frozen=True)
class PlayText:
    """A play as written, not yet checked. One given as bare text has no `name`."""

    steps: str
    name: str = ""
    about: str = ""
    source: str = "the play"


@dataclass(frozen=True)
class Kinds:
    """Named tests of `hero` and the `board` so far, and `words` that only those tests can use.

    A hand is the first of `made` that it passes, and has any number of `draws`.
    """

    made: tuple[Word, ...] = ()
    draws: tuple[Word, ...] = ()
    words: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Seats:
    """`cards[i]` is what seat i is dealt, so its length is the largest table."""

    cards: tuple[int, ...] = ()
    fewest: int = 0
    default: int = 0
    names: tuple[str, ...] = ()

    @property
    def most(self) -> int:
        return len(self.cards)


@dataclass(frozen=True)
class PokerRules:
    """A ranking for each share of the pot; `strength` follows the first.

    `use` is Omaha's rule: so many cards from the hand, and so many from the board.
    """

    rankings: tuple[Ranking, ...] = (Ranking(),)
    use: tuple[int, int] | None = None
    wild: CardSet = 0

    @property
    def order(self) -> tuple[str, ...]:
        """The categories, from the worst to the best."""
        return self.rankings[0].categories

    @property
    def ace_low(self) -> bool:
        return self.rankings[0].ace is not Ace.HIGH

    @property
    def is_split(self) -> bool:
        return len(self.rankings) > 1


@dataclass(frozen=True, eq=False)
class Game:
    """`zones` are the piles other than seats, with their sizes; `unions` name several at once.

    `audit` is the game file's `[audit]` table, which only the audit reads. `range_syntax` is the
    notation of the ranges in a question, if it is not our own. `left_out` says what a deck list
    holds besides the deck. In a table over sizes, `most_copies` has each card's most in any cell:
    a pattern may ask for that many, and is false in a cell that has fewer.
    `sayings` are what people call its words, sets and zones.
    """

    name: str
    title: str
    deck: Deck
    about: str = ""
    seats: Seats = field(default_factory=Seats)
    zones: Mapping[str, int] = field(default_factory=dict)
    unions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    sets: Mapping[str, CardSet] = field(default_factory=dict)
    words: Mapping[str, Word] = field(default_factory=dict)
    poker: PokerRules = field(default_factory=PokerRules)
    dead: tuple[int, ...] = ()
    audit: Mapping[str, Any] = field(default_factory=dict)
    # In a play, the piles that may hold any number of cards up to their size.
    varying: frozenset[str] = frozenset()

    @staticmethod
    def as_dealt(pile: str) -> str:
        """The zone in which a play keeps a varying pile's first cards."""
        return f"({pile} as dealt)"

    range_syntax: str | None = None
    kinds: Kinds = field(default_factory=Kinds)
    left_out: str = ""
    sayings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    most_copies: tuple[int, ...] = ()
    plays: Mapping[str, PlayText] = field(default_factory=dict)

    @cached_property
    def live(self) -> tuple[int, ...]:
        """The copies of each card that can be dealt."""
        return tuple(n - self.dead.count(card) for card, n in enumerate(self.deck.copies))

    @cached_property
    def definitions(self) -> tuple[Word, ...]:
        """Every form of every word."""
        return tuple(form for word in self.words.values() for form in word.forms)

    @cached_property
    def seat_index(self) -> dict[str, int]:
        """Every name of every seat, to its number from 0."""
        numbered = [f"p{i + 1}" for i in range(self.seats.most)]
        spellings = (numbered, SEAT_ALIASES[: self.seats.most], self.seats.names)
        return {name: i for names in spellings for i, name in enumerate(names)}

    def seat_name(self, seat: int) -> str:
        """What players call the seat: `north`, `hero`, `p3`."""
        names = self.seats.names or SEAT_ALIASES
        return names[seat] if seat < len(names) else f"p{seat + 1}"

    def layout(self, players: int) -> dict[str, int]:
        """Each pile of a deal to this many seats and its size: `p1`, `p2`, ..., then the rest."""
        return {f"p{i + 1}": n for i, n in enumerate(self.seats.cards[:players])} | dict(self.zones)
