"""The route through which the page's grid reads a range, so that the page needs no parser."""

from dataclasses import replace
from itertools import combinations
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cardodds import limits
from cardodds.cards.deck import Deck
from cardodds.cards.ranges import (
    HandRange,
    StartingHand,
    Typed,
    read_written,
    spell_hand,
    write_range,
)
from cardodds.cards.ranges.spelling import square_hands
from cardodds.cards.ranges.written import Term, WrittenRange
from cardodds.games import load_game
from cardodds.web import bodies

router = APIRouter(prefix="/api", responses={"4XX": {"model": bodies.Mistake}})

Rank = Annotated[str, Field(min_length=1, max_length=1)]


class RangeText(bodies.Body):
    text: str = Field(examples=["TT+, T9s-54s, AhKh"])
    """A range of two-card hands."""
    ranks: list[Rank] | None = Field(None, min_length=1, max_length=limits.RANKS)
    """The deck's ranks, lowest first. The default is the usual thirteen."""
    syntax: str | None = None
    """`ppt` for ProPokerTools' notation."""


class Grid(BaseModel):
    """`squares` are the starting hands that the range has whole, such as `AKs`. `rest` are its
    terms that those do not cover, such as `AhKh` and `AQs:0.75`. A random hand has neither."""

    squares: list[str]
    rest: list[str]


# Reading counts nothing, so it does not wait in the pool behind a long job.
@router.post("/grid", operation_id="grid")
def grid(body: RangeText) -> Grid:
    """A range as squares of the grid of starting hands."""
    game = load_game("holdem")
    if body.ranks:
        game = replace(game, deck=Deck.build(body.ranks))
    written = read_written(Typed(body.text, "the range"), game, body.syntax)
    hands = written.listed()
    weights = dict(hands.items()) if written.terms else {}
    in_full = {hand for hand, weight in weights.items() if weight == 1}
    whole = {name: its for name, its in _squares(game.deck).items() if its <= in_full}
    covered = set().union(*whole.values())
    if written.is_plain:
        rest = [term.text for term in written.terms if _adds_to(covered, written, term)]
    else:
        left = HandRange.of({hand: weights[hand] for hand in weights.keys() - covered}, hands.size)
        rest = write_range(left, game.deck).split(",") if len(left) else []
    return Grid(squares=list(whole), rest=list(dict.fromkeys(rest)))


def _adds_to(covered: set[tuple[int, ...]], written: WrittenRange, term: Term) -> bool:
    """A term that no deal fits is kept too, for the question to refuse."""
    hands = {hand for hand, _ in replace(written, terms=(term,)).listed().items()}
    return not hands or not hands <= covered


def _squares(deck: Deck) -> dict[str, set[tuple[int, ...]]]:
    """The hands of each square, by its name."""
    ranks = range(len(deck.ranks), 0, -1)
    squares = [StartingHand(rank, rank, None) for rank in ranks]
    for high, low in combinations(ranks, 2):
        squares += [StartingHand(high, low, True), StartingHand(high, low, False)]
    return {spell_hand(square, deck): square_hands(square, deck) for square in squares}
