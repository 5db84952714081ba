"""A deck: its kinds of card and how many copies of each it holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

SUITS = ("clubs", "diamonds", "hearts", "spades")
NO_RANK = 0
NO_SUIT = -1
JOKER = "joker"

CardSet = int
"""A set of kinds of card: bit i stands for `deck.cards[i]`."""


@dataclass(frozen=True)
class Card:
    """One kind of card. Ranks count up from 1 in the game's order, and suits from 0."""

    name: str
    rank: int = NO_RANK
    suit: int = NO_SUIT
    copies: int = 1


@dataclass(frozen=True)
class Deck:
    """Everywhere in the package, a card is its index in `cards`.

    >>> deck = Deck.build("QKA", copies=2)
    >>> deck.size, deck.cards[deck.index["Kh"]]
    (24, Card(name='Kh', rank=2, suit=2, copies=2))
    """

    ranks: tuple[str, ...]
    suits: tuple[str, ...]
    cards: tuple[Card, ...]

    @staticmethod
    def build(
        ranks: Sequence[str] = (),
        suits: Sequence[str] = SUITS,
        copies: int = 1,
        named: Mapping[str, int] | None = None,
    ) -> "Deck":
        """Every rank in every suit, lowest rank first, then the `named` cards with neither."""
        cards = [
            Card(rank_name + suit_name[0], rank, suit, copies)
            for rank, rank_name in enumerate(ranks, 1)
            for suit, suit_name in enumerate(suits)
        ]
        cards += [Card(name, copies=count) for name, count in (named or {}).items()]
        return Deck(tuple(ranks), tuple(suits) if ranks else (), tuple(cards))

    def __hash__(self) -> int:
        # Decks are keys of caches, and hashing every card at each look-up would be slow.
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.copies)

    @cached_property
    def copies(self) -> tuple[int, ...]:
        return tuple(card.copies for card in self.cards)

    @cached_property
    def size(self) -> int:
        return sum(self.copies)

    @cached_property
    def index(self) -> dict[str, int]:
        """Each card by its printed name: `Ah`, `Td`, `joker`."""
        return {card.name: i for i, card in enumerate(self.cards)}

    @cached_property
    def everything(self) -> CardSet:
        return (1 << len(self.cards)) - 1

    @cached_property
    def of_rank(self) -> tuple[CardSet, ...]:
        """The cards of each rank; entry 0, for "no rank", is empty."""
        # A rank's cards stand side by side, one for each suit.
        width = len(self.suits)
        lowest_rank = (1 << width) - 1
        return (0, *(lowest_rank << (below * width) for below in range(len(self.ranks))))

    @cached_property
    def of_suit(self) -> tuple[CardSet, ...]:
        return tuple(
            sum(1 << i for i, card in enumerate(self.cards) if card.suit == suit)
            for suit in range(len(self.suits))
        )

    def card(self, rank: int, suit: int) -> int:
        """The card of this rank and suit."""
        return (rank - 1) * len(self.suits) + suit

    def count(self, cards: CardSet) -> int:
        """How many cards of the deck are in the set, copies counted."""
        return sum(self.copies[card] for card in members(cards))

    def rank_name(self, rank: int) -> str:
        return self.ranks[rank - 1] if rank else "-"

    def spell(self, cards: Sequence[int]) -> str:
        return " ".join(self.cards[card].name for card in cards)


def members(bits: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
