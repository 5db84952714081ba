"""The route through which the page's grid reads a range, so that the page needs no parser."""

from dataclasses import replace
from itertools import combinations
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.cards.ranges import StartingHand, Typed, card_pairs, read_written, spell_hand
from cardodds.games import load_game
from cardodds.web import bodies

router = APIRouter(prefix="/api", responses={"4XX": {"model": bodies.Mistake}})

Rank = Annotated[str, Field(min_length=1, max_length=1)]


class RangeText(bodies.Body):
    text: str = Field(examples=["TT+, T9s-54s, AhKh"])
    """A range of two-card hands."""
    ranks: list[Rank] | None = Field(None, min_length=1, max_length=limits.RANKS)
    """The deck's ranks, lowest first. The default is the usual thirteen."""


class Grid(BaseModel):
    """`squares` are the starting hands that the range has whole, such as `AKs`. `rest` are its
    terms that those do not cover, such as `AhKh`. A random hand has neither."""

    squares: list[str]
    rest: list[str]


# Reading counts nothing, so it does not wait in the pool behind a long job.
@router.post("/grid", operation_id="grid")
def grid(body: RangeText) -> Grid:
    """A range as squares of the grid of starting hands."""
    game = load_game("holdem")
    if body.ranks:
        game = replace(game, deck=Deck.build(body.ranks))
    written = read_written(Typed(body.text, "the range"), game)
    terms = {term.text: term for term in written.terms}
    hands_of = {text: set(term.hands(game)) for text, term in terms.items()}
    in_range = set().union(*hands_of.values())
    whole = {name: hands for name, hands in _squares(game.deck).items() if hands <= in_range}
    covered = set().union(*whole.values())
    # A term that no deal fits is kept too, for the question to refuse.
    rest = [text for text, hands in hands_of.items() if not hands or not hands <= covered]
    return Grid(squares=list(whole), rest=rest)


def _squares(deck: Deck) -> dict[str, set[tuple[int, ...]]]:
    """The hands of each square, by its name."""
    ranks = range(len(deck.ranks), 0, -1)
    squares = [StartingHand(rank, rank, None) for rank in ranks]
    for high, low in combinations(ranks, 2):
        squares += [StartingHand(high, low, True), StartingHand(high, low, False)]
    return {spell_hand(square, deck): _hands(square, deck) for square in squares}


def _hands(square: StartingHand, deck: Deck) -> set[tuple[int, ...]]:
    return {tuple(sorted(pair)) for pair in card_pairs(square, deck) if len(set(pair)) == 2}
