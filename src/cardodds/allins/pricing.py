"""What a player's share of the pots could have been, over every way to finish the board."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from cardodds.allins.matchups import Matchup, count_shares
from cardodds.cards.game import Game
from cardodds.cards.notation import read_cards
from cardodds.errors import Error
from cardodds.games import load_game
from cardodds.games.loader import GameText
from cardodds.logs.betting.hand import BOARD_SIZE, Showdown
from cardodds.logs.betting.settling import DAMAGED_CARDS
from cardodds.logs.readers.options import built_in
from cardodds.logs.readers.records import is_hidden

UNKNOWN_HAND = "a live hand was not shown"
_HI_LO_GAME = 'extends = "{}"\n[poker]\nranking = ["high", "eight_or_better"]'


class CannotPrice(Exception):
    """Why an all-in is left as it fell."""


@dataclass(frozen=True)
class Price:
    """`runouts` counts the boards that give the player each sum, and `at_stake` is the most.

    `hands` are spelled, with the player's first.
    """

    runouts: Counter[Fraction]
    at_stake: Fraction
    hands: list[str]
    board: list[str]

    @cached_property
    def mean(self) -> Fraction:
        total = sum(take * count for take, count in self.runouts.items())
        return Fraction(total, self.runouts.total())


def price(showdown: Showdown, player: str, board_seen: int) -> Price:
    """The player's takings, with the first `board_seen` cards of the board known."""
    if showdown.obstacle:
        raise CannotPrice(showdown.obstacle)
    game = _game(showdown.game, showdown.hi_lo)
    pots = [pot for pot in showdown.pots if player in pot.players]
    # The deepest come first, so each pot is between the first so many seats.
    depth = Counter(name for pot in pots for name in pot.players - {player})
    seats = [player, *sorted(depth, key=lambda name: (-depth[name], name))]
    if any(is_hidden(showdown.cards.get(name, "")) for name in seats):
        raise CannotPrice(UNKNOWN_HAND)
    hands = [_cards(showdown.cards[name], game) for name in seats]
    board, folded = _cards(showdown.board, game), _cards(showdown.folded, game)
    _check_cards(game, hands, board, folded)

    matchup = Matchup(tuple(hands), board[:board_seen], folded)
    contenders = tuple(len(pot.players) for pot in pots)
    runouts: Counter[Fraction] = Counter()
    for shares, count in count_shares(game, matchup, contenders).items():
        take = sum(
            (pot.amount * share for pot, share in zip(pots, shares, strict=True)), Fraction()
        )
        runouts[take] += count
    return Price(
        runouts,
        at_stake=sum((pot.amount for pot in pots), Fraction()),
        hands=[game.deck.spell(cards).replace(" ", "") for cards in hands],
        board=[game.deck.spell([card]) for card in board],
    )


@cache
def _game(name: str, hi_lo: bool) -> Game:
    game = built_in(name)
    if game is None:
        raise CannotPrice(f"{name} is not a game that can be priced")
    if "board" not in game.unions:
        raise CannotPrice("the game has no board")
    # Only games that play some cards from the hand are dealt hi-lo; in a title, it may be a name.
    if hi_lo and game.poker.use:
        return load_game(GameText(_HI_LO_GAME.format(game.name)))
    return game


def _cards(text: str, game: Game) -> tuple[int, ...]:
    try:
        return read_cards(text, game.deck) if text else ()
    except Error:
        raise CannotPrice(DAMAGED_CARDS) from None


def _check_cards(
    game: Game, hands: list[tuple[int, ...]], board: tuple[int, ...], folded: tuple[int, ...]
) -> None:
    if any(len(cards) != game.seats.cards[0] for cards in hands):
        raise CannotPrice(UNKNOWN_HAND)
    every = [card for cards in (*hands, board, folded) for card in cards]
    if len(board) != BOARD_SIZE or len(set(every)) < len(every):
        raise CannotPrice(DAMAGED_CARDS)
