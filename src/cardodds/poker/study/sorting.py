"""Sort hands into the game's kinds of made hand and draw, and by the test of `--keep`.

The tests are put to the game as far as it is dealt. On a flop, `board` is those three cards.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from cardodds.cards.game import Game, with_words
from cardodds.cards.ranges import Typed
from cardodds.errors import Error, QuestionError
from cardodds.language.arithmetic import times
from cardodds.language.tree import TRUE, Expr, Question, Type, number
from cardodds.poker.study.spot import Hand, Spot, as_hand
from cardodds.poker.table import streets
from cardodds.solving import Method, Prepared, Weighed, prepare

OTHER = "other"
"""The made hand of one that passes none of the game's tests."""

_HINT = 'Write a test of hero and board: "top_pair(hero, board) or flush_draw(hero + board)".'
_EACH_HAND = Expr("cards", Type.CARDS, (Expr("seat", Type.SEAT, value=0),))


class Sorted(NamedTuple):
    """The kinds of one hand on one board."""

    made: str | None = None
    draws: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.draws if self.made is None else (self.made, *self.draws)


class Sorter:
    """One question that finds every kind of a hand, once these streets are out."""

    def __init__(self, game: Game, dealt: tuple[str, ...]) -> None:
        has_cards_to_come = len(dealt) < len(streets(game))
        draws = game.kinds.draws if has_cards_to_come else ()
        self.made = [kind.name for kind in game.kinds.made]
        self.draws = [kind.name for kind in draws]
        so_far = _so_far(game, dealt)
        so_far = replace(so_far, words=with_words(game.words, game.kinds.words))
        tests = [_read_test(Typed(k.body, k.source), so_far) for k in [*game.kinds.made, *draws]]
        # The value is one number with a bit for each test, which is quicker to read than a tuple.
        bits = [times(number(1 << i), _sum([test.value])) for i, test in enumerate(tests)]
        self._question = Prepared(replace(tests[0], value=_sum(bits)))

    def each_hand(self, spot: Spot, method: Method) -> dict[Hand, Sorted]:
        values = _value_of_each_hand(self._question, spot, method)
        kinds = {bits: self._read(bits) for bits in set(values.values())}
        return {hand: kinds[bits] for hand, bits in values.items()}

    def chances(self, spot: Spot, method: Method) -> dict[str, Fraction]:
        """How often the range makes each kind, over all the ways to deal these streets."""
        weights = _weigh(self._question, spot, method).weights[None]
        by_kind: Counter[str] = Counter()
        for bits, weight in weights.items():
            for name in self._read(bits).names:
                by_kind[name] += weight
        total = weights.total()
        return {name: Fraction(weight, total) for name, weight in by_kind.items()}

    def _read(self, bits: int) -> Sorted:
        passed = [name for i, name in enumerate(self.made + self.draws) if int(bits) >> i & 1]
        made = next((name for name in passed if name in self.made), OTHER)
        return Sorted(made, tuple(name for name in passed if name in self.draws))


def _sum(terms: Iterable[Expr]) -> Expr:
    """Yes counts as 1."""
    return Expr("add", Type.NUMBER, tuple(terms))


@lru_cache(maxsize=16)
def sorter(game: Game, dealt: tuple[str, ...]) -> Sorter:
    return Sorter(game, dealt)


def passing(test: Typed, spot: Spot, method: Method) -> set[Hand]:
    """The hands of the range that pass a user's test."""
    try:
        question = _read_test(test, _so_far(spot.game, tuple(spot.dealt)))
    except QuestionError as error:
        raise _about_what_is_unseen(error, spot) from None
    passes = _value_of_each_hand(Prepared(question), spot, method)
    return {hand for hand in passes if passes[hand]}


def _read_test(test: Typed, game: Game) -> Question:
    try:
        question = prepare(test.text, game).question
    except Error as error:
        error.source = error.source or test.source
        raise
    is_plain = question.given == TRUE and question.by is None and not question.mean
    if question.value.type != Type.BOOL or not is_plain:
        raise test.error("this must be yes or no for each hand, with no given or by", _HINT)
    # With one seat at the table, `wins(hero)` would always hold.
    if any(part.op == "seats" for part in question.value.walk()):
        raise test.error("this test sees only hero and the board, not the other players", _HINT)
    return question


def _about_what_is_unseen(error: QuestionError, spot: Spot) -> QuestionError:
    """A street or a seat that the test cannot see would be called an unknown word."""
    name = (error.text or "")[error.start : error.end]
    if name in spot.to_come or (name == "board" and not spot.board):
        error.message = f"the {name} is not dealt yet"
        error.hint = "Give its cards with --board."
    elif spot.game.seat_index.get(name):
        error.message = f"this test sees only hero and the board, not {name}"
        error.hint = _HINT
    return error


def _so_far(game: Game, dealt: tuple[str, ...]) -> Game:
    """The game with one seat, and only these streets."""
    zones = {street: game.zones[street] for street in dealt}
    unions = {"board": dealt} if dealt and "board" not in zones else {}
    seats = replace(game.seats, cards=game.seats.cards[:1], fewest=1, default=1)
    return replace(game, seats=seats, zones=zones, unions=unions)


def _value_of_each_hand(prepared: Prepared, spot: Spot, method: Method) -> dict[Hand, int]:
    """The hand and the board decide the value, so each hand has just one."""
    weighed = _weigh(Prepared(replace(prepared.question, by=_EACH_HAND)), spot, method)
    return {as_hand(hand): value for hand, (value,) in weighed.weights.items()}


def _weigh(prepared: Prepared, spot: Spot, method: Method) -> Weighed:
    # A sample could miss a hand, and these counts are small.
    exactly = replace(method, exact=True, sample=None, max_seconds=Method.max_seconds)
    (weighed,) = prepared.weigh({"p1": spot.sides[0].before_board, **spot.dealt}, exactly)
    return weighed
