"""The first hand's share of each pot, over every way to finish the board.

Players go all in with the same few hands, so a count is kept for every matchup that is like it.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from cardodds.cards.deck import Deck
from cardodds.cards.game import Game
from cardodds.solving import Method, Prepared, prepare

_FOLDED = "folded_cards"

Cards = tuple[int, ...]
Shares = dict[tuple[Fraction, ...], int]
"""The number of runouts that give each share of the pots, from the least share up."""


class Matchup(NamedTuple):
    """The cards that are known when the betting ends."""

    hands: tuple[Cards, ...]
    board: Cards
    folded: Cards


def count_shares(game: Game, matchup: Matchup, contenders: tuple[int, ...]) -> Shares:
    """Each pot is between the first so many hands, as `contenders` gives them."""
    own = _in_standard_suits(matchup, game.deck)
    if contenders == (2,):
        # With two players and one pot, either player's count gives the other's.
        rival = _in_standard_suits(matchup._replace(hands=matchup.hands[::-1]), game.deck)
        if rival < own:
            theirs = _count(game, rival, contenders)
            return {(1 - share,): count for (share,), count in reversed(theirs.items())}
    return _count(game, own, contenders)


def _in_standard_suits(matchup: Matchup, deck: Deck) -> Matchup:
    """The same for all matchups that differ only in the order of cards and the names of suits."""
    zones = (*matchup.hands, matchup.board, matchup.folded)
    places: list[list[tuple[int, int]]] = [[] for _ in deck.suits]
    for zone, cards in enumerate(zones):
        for card in sorted(cards):
            face = deck.cards[card]
            places[face.suit].append((zone, face.rank))
    renamed: list[list[int]] = [[] for _ in zones]
    for suit, of_suit in enumerate(sorted(places, reverse=True)):
        for zone, rank in of_suit:
            renamed[zone].append(deck.card(rank, suit))
    *hands, board, folded = map(tuple, renamed)
    return Matchup(tuple(hands), board, folded)


@lru_cache(maxsize=2**13)
def _count(game: Game, matchup: Matchup, contenders: tuple[int, ...]) -> Shares:
    hands, board, folded = matchup
    known = {f"p{n}": cards for n, cards in enumerate(hands, 1)}
    known |= {"board": board} if board else {}
    known |= {_FOLDED: folded} if folded else {}
    question = _question(game, contenders, len(folded))
    (weighed,) = question.weigh(known, Method(players=len(hands), exact=True, threads=1))
    shares = {
        value if isinstance(value, tuple) else (value,): count
        for value, count in weighed.weights[None].items()
    }
    return dict(sorted(shares.items()))


@lru_cache(maxsize=256)
def _question(game: Game, contenders: tuple[int, ...], folded: int) -> Prepared:
    """The first seat's share of each pot, asked together since the same cards decide them all."""
    side_pots = [_share_among(seats, game.poker.is_split) for seats in contenders[1:]]
    text = f"(share(p1), {', '.join(side_pots)})" if side_pots else "share(p1)"
    return prepare(text, _with_folded(game, folded))


@cache
def _with_folded(game: Game, cards: int) -> Game:
    return replace(game, zones={**game.zones, _FOLDED: cards}) if cards else game


def _share_among(seats: int, hi_lo: bool) -> str:
    """As the word `share`, for a pot that only the first `seats` can win."""
    if seats == 1:
        return "1"
    rivals = [f"p{n}" for n in range(2, seats + 1)]
    high = _part("strength({}, board)", rivals)
    if not hi_lo:
        return high
    low = f"({_part('low_hand({})', rivals)} if has_low(p1) else 0)"
    any_low = " or ".join(f"has_low({seat})" for seat in ["p1", *rivals])
    return f"(({high} + {low}) / 2 if {any_low} else {high})"


def _part(strength: str, rivals: list[str]) -> str:
    own = strength.format("p1")
    best = " and ".join(f"{own} >= {strength.format(seat)}" for seat in rivals)
    ties = " + ".join(f"(1 if {own} == {strength.format(seat)} else 0)" for seat in rivals)
    return f"(1 / (1 + {ties}) if {best} else 0)"
