"""What a caller knows of a deal, as conditions on a question. No text is written or read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from cardodds.cards.deck import CardSet
from cardodds.cards.game import Game
from cardodds.cards.ranges import HandRange, Patterns
from cardodds.language.place import Place
from cardodds.language.tree import TRUE, Expr, Question, Type, const, joined, test

Holding = Sequence[int] | HandRange | Patterns
"""Some or all of a zone's cards, or the range that its hand is in."""

Known = Mapping[str, Holding]
"""By the name of a seat, a zone or a join of zones: `p1`, `hero`, `flop`, `board`."""


def given_known(question: Question, known: Known) -> Question:
    game = question.game
    tests = [] if question.given == TRUE else [question.given]
    seats = dict(question.seats)
    for name, holding in known.items():
        tests += _tests(_zone(name, game), holding)
        if name in game.seat_index:
            seats.setdefault(game.seat_index[name], Place(name, 0, len(name)))
    return replace(question, given=joined("and", tests or [TRUE]), seats=seats)


@lru_cache(maxsize=64)
def _zone(name: str, game: Game) -> Expr:
    if name in game.seat_index:
        return Expr("seat", Type.SEAT, value=game.seat_index[name])
    if name in game.unions:
        return Expr("union", Type.CARDS, tuple(_zone(part, game) for part in game.unions[name]))
    return Expr("zone", Type.CARDS, value=name)


def _tests(zone: Expr, holding: Holding) -> Iterator[Expr]:
    if isinstance(holding, HandRange):
        yield test("listed", zone, value=holding)
    elif isinstance(holding, Patterns):
        yield joined("or", [_has(zone, option) for option in holding.options])
    else:
        # A test for each card, since the graph of each is kept for the next call.
        for card, copies in Counter(holding).items():
            yield _has(zone, (1 << card,) * copies)


@lru_cache(maxsize=512)
def _has(zone: Expr, items: tuple[CardSet, ...]) -> Expr:
    return test("has", zone, *(const(Type.SET, cards) for cards in items))
