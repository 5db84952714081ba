"""Weigh the seats' shares of the pot, at each table size."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.errors import TooSlowError
from cardodds.poker.holdings import KnownSeat
from cardodds.poker.table import streets
from cardodds.solving import Holding, Method, Prepared, Weighed, prepare

_EXTRA_SECONDS = 5
_MOST_NAMED_RANDOM = 10


class Batch(NamedTuple):
    """The table sizes that one question answered. It asked for the shares of `named` seats."""

    named: int
    tables: list[Weighed]


@dataclass(frozen=True)
class Showdown:
    """The known hands take the first seats, so that the random ones can stay unnamed.

    Naming random seats too gives their wins and ties. A sample can afford that, and a count only
    once the board is full.
    """

    game: Game
    seats: Sequence[KnownSeat]
    board: Sequence[int]

    def weigh(self, sizes: list[int], method: Method) -> tuple[list[Batch], str | None]:
        """The batches, smallest tables first, and why a count gave way to a sample if it did."""
        if method.sample is not None:
            return self._sample(sizes, method), None
        try:
            return self._count(sizes, replace(method, exact=True)), None
        except TooSlowError as error:
            if method.exact:
                raise
            reason = error.message
        return self._sample(sizes, method.estimating(shares=len(sizes))), reason

    @property
    def has_halves(self) -> bool:
        return self.game.poker.is_split

    def question(self, named: int) -> str:
        """The same showdown, as `ask` would take it."""
        return self._question(named, self._listed_ranges())

    def _question(self, named: int, listed: Mapping[str, KnownSeat]) -> str:
        """With the plain ranges and the board, and then the `listed` ranges."""
        seats = enumerate(self.seats, 1)
        conditions = [f"p{n} is {seat.written.text}" for n, seat in seats if seat.written.is_plain]
        if self.board:
            conditions.append(f"board has {self.game.deck.spell(self.board)}")
        conditions += [f"{name} is {seat.written.text}" for name, seat in listed.items()]
        if not conditions:
            return _shares_text(named, self.has_halves)
        return f"{_shares_text(named, self.has_halves)} given {' and '.join(conditions)}"

    def _listed_ranges(self) -> dict[str, KnownSeat]:
        return {f"p{n}": seat for n, seat in enumerate(self.seats, 1) if not seat.written.is_plain}

    def _count(self, sizes: list[int], method: Method) -> list[Batch]:
        known = len(self.seats)
        if not known:
            return [self._batch(1, sizes, method)]
        crowded = [size for size in sizes if size > known + 1]
        if crowded and self._board_is_full():
            quickly = replace(method, max_seconds=min(method.max_seconds, _EXTRA_SECONDS))
            others = [size for size in sizes if size not in crowded]
            with suppress(TooSlowError):
                with_a_random_seat = self._batch(known + 1, crowded, quickly)
                if not others:
                    return [with_a_random_seat]
                return [self._batch(known, others, method), with_a_random_seat]
        return [self._batch(known, sizes, method)]

    def _sample(self, sizes: list[int], method: Method) -> list[Batch]:
        batches = []
        known = {name: seat.holding for name, seat in self._listed_ranges().items()}
        for size in sizes:
            named = min(size, len(self.seats) + _MOST_NAMED_RANDOM)
            # A seed's deals depend on how a range is given. Given so, they are `ask`'s too.
            prepared = prepare(self._question(named, listed={}), self.game)
            batches.append(Batch(named, prepared.weigh(known, replace(method, players=size))))
        return batches

    def _batch(self, named: int, sizes: list[int], method: Method) -> Batch:
        known: dict[str, Holding] = {f"p{n}": seat.holding for n, seat in enumerate(self.seats, 1)}
        if self.board:
            known["board"] = self.board
        shares = _shares_question(self.game, named)
        return Batch(named, shares.weigh(known, replace(method, players=sizes)))

    def _board_is_full(self) -> bool:
        return bool(self.board) and len(self.board) == sum(streets(self.game).values())


@lru_cache(maxsize=64)
def _shares_question(game: Game, named: int) -> Prepared:
    """Kept, because reading the question takes longer than counting hand against hand."""
    return prepare(_shares_text(named, game.poker.is_split), game)


@lru_cache(maxsize=64)
def _shares_text(named: int, has_halves: bool) -> str:
    words = ["share", "high_share", "low_share"] if has_halves else ["share"]
    parts = [f"{word}(p{seat})" for word in words for seat in range(1, named + 1)]
    if has_halves:
        parts.append("any(has_low(p) for p in players)")
    return f"({', '.join(parts)})" if len(parts) > 1 else parts[0]
