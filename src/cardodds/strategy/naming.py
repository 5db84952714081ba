"""Put classes of cards in words. A play cannot tell the cards of one class apart."""

from collections.abc import Sequence
from functools import cache

from cardodds.cards.deck import CardSet, Deck, members
from cardodds.cards.game import Game
from cardodds.solving.playing import Held

NOTHING = "nothing"
_MOST_PARTS = 4
_SHORTEST_RUN = 3


class Names:
    """`of[cards]` is the name of one of the classes."""

    def __init__(self, classes: Sequence[CardSet], game: Game) -> None:
        self._deck = game.deck
        self.of = {cards: _given_name(cards, game) for cards in classes}
        unnamed = [cards for cards, name in self.of.items() if not name]
        self.of |= {cards: "/".join(_parts(cards, game.deck)) for cards in unnamed}
        rest = max(unnamed, key=int.bit_count, default=0)
        if len(_parts(rest, game.deck)) > _MOST_PARTS:
            self.of[rest] = "the rest" if "other" in self.of.values() else "other"
        self.spell = cache(self._spell)

    def _spell(self, held: Held) -> str:
        """`A 6 6` for playing cards, and `3 land, 4 other` for cards with names."""
        if not held:
            return NOTHING
        if not self._deck.ranks:
            return ", ".join(f"{count} {self.of[cards]}" for cards, count in held)
        highest_first = sorted(held, key=lambda each: each[0], reverse=True)
        return " ".join(self.of[cards] for cards, count in highest_first for _ in range(count))


def _given_name(cards: CardSet, game: Game) -> str:
    deck = game.deck
    if cards.bit_count() == 1:
        return deck.cards[cards.bit_length() - 1].name
    if cards in deck.of_rank:
        return deck.rank_name(deck.of_rank.index(cards))
    if cards == deck.everything:
        return "card"
    known = {**game.sets, **dict(zip(deck.suits, deck.of_suit, strict=True))}
    return next((name for name, each in known.items() if each == cards), "")


def _parts(cards: CardSet, deck: Deck) -> list[str]:
    """Whole suits, then whole ranks, then the cards that are left."""
    parts = []
    left = cards
    for name, suit in zip(deck.suits, deck.of_suit, strict=True):
        if cards & suit == suit:
            parts.append(name)
            left &= ~suit
    ranks = [rank for rank, each in enumerate(deck.of_rank) if each & left and not each & ~cards]
    left &= ~sum(deck.of_rank[rank] for rank in ranks)
    if len(ranks) >= _SHORTEST_RUN and ranks[-1] - ranks[0] == len(ranks) - 1:
        parts.append(f"{deck.rank_name(ranks[0])}-{deck.rank_name(ranks[-1])}")
    else:
        parts += map(deck.rank_name, ranks)
    return parts + [deck.cards[card].name for card in members(left)]
