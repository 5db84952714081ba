"""What a scene works out about a clause before it can word it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class View:
    """The cards that a fact is about: a `hand`, and the `board` so far if that counts too.

    `when` is how the reading says so, and `more_will_do` makes a bare number mean at least.
    """

    hand: str
    size: int
    board: str = ""
    when: str = ""
    verb: str = "have"
    is_zone: bool = False
    more_will_do: bool = False

    @property
    def cards(self) -> str:
        return f"{self.hand} + {self.board}" if self.board else self.hand


@dataclass(frozen=True)
class Subject:
    """Who a clause is about. `frame` puts a test of one `hand` into the formal language."""

    english: str
    hand: str
    frame: str = "{}"
    is_plural: bool = False


@dataclass
class Doubt:
    """A phrase that players read two ways: how it was `taken`, and what the `other` way is."""

    taken: str
    other: str
