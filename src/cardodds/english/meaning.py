"""The parts that a question is made of: who, what, when and how many."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardodds.errors import QuestionError

STREETS = ("flop", "turn", "river")


class Unclear(Exception):
    """Why a text cannot be answered, and where. `translate` adds the text and the advice."""

    def __init__(self, message: str, at: "Token | Fact | None" = None) -> None:
        super().__init__(message)
        self.start, self.end = (at.start, at.end) if at else (0, 0)
        self.text = ""  # The text that the place is in, if its spelling was repaired.


class EnglishError(QuestionError):
    """English that was not understood in full. `nearest` are questions that can be answered."""

    nearest: tuple[str, ...] = ()


@dataclass(frozen=True)
class Token:
    """A phrase, or a part made of several. `article` is the `the` or `my` that came before it."""

    kind: str
    value: Any = None
    start: int = 0
    end: int = 0
    article: str = ""
    is_plural: bool = False


@dataclass(frozen=True)
class Amount:
    """From `least` to `most`. A `bare` number has no word to say if more would do."""

    least: int
    most: int | None = None
    bare: bool = False


ONE_OR_MORE = Amount(1)
NONE = Amount(0, 0)
AN = Amount(1, bare=True)
HOW_MANY = Amount(-1)


@dataclass(frozen=True)
class Kind:
    """A set of cards: its `members` in the formal language, and what one and many are called."""

    members: tuple[str, ...]
    one: str
    many: str
    is_named: bool = False

    @property
    def formal(self) -> str:
        return self.members[0] if len(self.members) == 1 else f"[{', '.join(self.members)}]"


# These stand for the kinds of card that the question puts in the deck: one by one, and together.
EACH = Kind((), "each", "each")
EITHER = Kind((), "either", "either")
WILD_CARDS = Kind((), "wild card", "wild cards")
MY_SUIT = Kind((), "card of your suit", "cards of your suit")


@dataclass(frozen=True)
class Word:
    """A game's word or a shared test, as a template of the formal language.

    `with_board` is its form for a hand and a board, if it has one.
    """

    name: str
    spoken: str
    alone: str = ""
    with_board: str = ""


LONGEST = Word("longest", "cards of one suit", alone="longest({cards})")


@dataclass(frozen=True)
class Count:
    """So many cards of a kind, or so much of a word that is a number.

    With no `of`, it is whatever was counted before. With no `amount`, it is every card.
    """

    of: Kind | Word | None
    amount: Amount | None
    is_further: bool = False
    is_whole_kind: bool = False


@dataclass(frozen=True)
class Cards:
    """Cards or a range, as a pattern of the formal language with so many items."""

    items: tuple[str, ...]
    is_range: bool = False

    @property
    def size(self) -> int:
        return 2 if self.is_range else len(self.items)

    @property
    def pattern(self) -> str:
        # Apart, an ace and the king of spades cannot be taken for ace-king suited.
        is_mixed = len({len(item) for item in self.items}) > 1
        return (" " if is_mixed else "").join(self.items)


@dataclass(frozen=True)
class Made:
    """A poker hand and its `lead` rank. `bound` is `exactly`, `least`, `over` or unsaid.

    `is_no_pair` marks high card that was called so, which among other things may be just that.
    """

    category: str
    bound: str = ""
    lead: str = ""
    is_no_pair: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Lengths:
    """The lengths of a hand's suits, or how a suit is split between two hands.

    `how` makes a split that or `worse` or `better`, or else `evenly` or all `together`.
    """

    lengths: tuple[int, ...]
    is_split: bool = False
    how: str = ""


@dataclass(frozen=True)
class Outcome:
    """`win`, `lose`, `tie`, `hit`, `miss` and the like."""

    name: str


What = Count | Cards | Made | Word | Lengths | Outcome


@dataclass(frozen=True)
class Who:
    """A person, a zone, a card's `place` in the order of drawing, or an `amount` of a group."""

    name: str
    amount: Amount | None = None
    place: int = 0
    is_zone: bool = False


ME = Who("me")
NEXT_PLACE, LAST_PLACE = -1, -2


class When(NamedTuple):
    """`on` a street, or `by` it."""

    how: str
    street: str


@dataclass
class Fact:
    """One thing that is known or asked. `joiner` ties it to the fact before.

    A fact that `continues` is one more item in that fact's list, and shares its subject.
    """

    start: int
    end: int
    joiner: str = ""
    is_asked: bool = False
    who: Who | None = None
    what: What | None = None
    when: When | None = None
    verb: str = ""
    article: str = ""
    denied: bool = False
    continues: bool = False
    is_in_hand: bool = False
    has_it: bool = False
    is_at_table: bool = False

    @property
    def is_of_zone(self) -> bool:
        return bool(self.who and self.who.is_zone)

    @property
    def is_mine(self) -> bool:
        return self.who in (None, ME)


@dataclass
class Meaning:
    """`wanted` is `chance`, `mean`, `spread`, `need` or `equity`.

    `setting` has what the text says of the game, the deck and the deal, and `stock` how many of
    each named card the deck holds.
    """

    wanted: str = "chance"
    known: list[Fact] = field(default_factory=list)
    asked: list[Fact] = field(default_factory=list)
    setting: dict[str, Any] = field(default_factory=dict)
    stock: dict[Kind, int] = field(default_factory=dict)
    places: dict[str, Token | Fact] = field(default_factory=dict)

    @property
    def facts(self) -> list[Fact]:
        return self.known + self.asked

    def asks_how_many(self) -> bool:
        parts = [part for fact in self.asked for part in (fact.what, fact.who)]
        return any(getattr(part, "amount", None) == HOW_MANY for part in parts)


def groups(facts: list[Fact]) -> list[list[Fact]]:
    """The facts, with those that share a subject together."""
    result: list[list[Fact]] = []
    for fact in facts:
        if fact.continues and result:
            result[-1].append(fact)
        else:
            result.append([fact])
    return result


class Said(NamedTuple):
    """One thing, in the formal language and in English."""

    formal: str
    english: str


def compared(number: str, amount: Amount) -> Said:
    least, most = amount.least, amount.most
    if most is None:
        return Said(f"{number} >= {least}", f"at least {least}")
    if least == most:
        return Said(f"{number} == {least}", f"exactly {least}" if least else "no")
    if least == 0:
        return Said(f"{number} <= {most}", f"at most {most}")
    return Said(f"{least} <= {number} <= {most}", f"{least} to {most}")
