"""A deal part of the way through: the cards that are known, and the piles still to be dealt."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod

from cardodds.cards.deck import CardSet, members
from cardodds.cards.game import Game
from cardodds.engine.inspection import (
    NO,
    WORK_PER_SECOND,
    YES,
    Accelerators,
    Node,
    Op,
    Pile,
    Posed,
    Problem,
    Query,
    Start,
    Tally,
    TooMuchWork,
    Value,
    Zones,
    conjuncts,
    const,
    count,
    count_tables,
    deals,
    group_piles,
    least,
    partition,
    selection_counts,
    substitute,
    view,
    views_in,
)
from cardodds.errors import Error, LimitError
from cardodds.language.tree import Question
from cardodds.solving.rows import grouped
from cardodds.workers.pool import Progress, Workers

_LABEL = "explaining"
_ONE_COUNT = 4e8
_BLOCK = 3e6
_SMALL_BLOCKS = 100
_CALL = 8e6
_ROW = 4e3
_SELECTION = 20
_MOST_SELECTIONS = 1e9
_MOST_ROWS = 25_000


class Effort(Workers):
    """The work left, in the engine's units of about a nanosecond, so that a result repeats.

    The planner can overrun a small budget, so each block that it reports is charged here as well.
    """

    def __init__(self, left: float, progress: Progress | None) -> None:
        super().__init__(1, None, progress)
        self.left = left
        self.tallies: dict[Posed, Tally | None] = {}
        self.nouns: dict[tuple[CardSet, CardSet], tuple[str, str]] = {}
        self._blocks = 0.0

    def spend(self, work: float) -> None:
        if self.left <= 0:
            raise TooMuchWork
        self.left -= work
        self.tick(_LABEL)

    def allow(self, work: float) -> None:
        """For the next count."""
        self._blocks = _SMALL_BLOCKS + work / _BLOCK

    def tick(self, label: str = "", done: float | None = None) -> None:
        super().tick(_LABEL)
        if not label:
            self._blocks -= 1
            if self._blocks < 0:
                raise TooMuchWork


@dataclass(frozen=True, eq=False)
class Scene:
    """`room` is what each pile still takes. `labels` names piles otherwise than the game does."""

    game: Game
    room: Mapping[Zones, int]
    known: tuple[tuple[Zones, int], ...]
    effort: Effort
    labels: Mapping[Zones, str] = field(default_factory=dict)

    @cached_property
    def live(self) -> tuple[int, ...]:
        gone = Counter(card for _, card in self.known)
        return tuple(copies - gone[card] for card, copies in enumerate(self.game.live))

    @cached_property
    def left(self) -> CardSet:
        return sum(1 << card for card, copies in enumerate(self.live) if copies)

    def size(self, cards: CardSet) -> int:
        return sum(self.live[card] for card in members(cards))

    def piles(self, *nodes: Node) -> tuple[Pile, ...]:
        return group_piles(nodes, self.room)

    def ways(self, piles: Iterable[Pile]) -> int:
        return deals(sum(self.live), (pile.size for pile in piles))

    def known_in(self, zones: Zones) -> list[int]:
        return [card for place, card in self.known if place & zones]

    def dealt(self, cards: Iterable[tuple[Zones, int]]) -> "Scene":
        """The scene once these cards have filled their piles."""
        cards = tuple(cards)
        room = {z: n for z, n in self.room.items() if not any(z & pile for pile, _ in cards)}
        return replace(self, room=room, known=self.known + cards)

    def view(self, zones: Zones, weights: tuple[int, ...]) -> Node:
        """A sum over the zones' cards, the known ones included."""
        size = sum(n for pile, n in self.room.items() if pile & zones) + len(self.known_in(zones))
        return view(zones, size, weights, self.game.deck.copies)

    def classes(self, zones: Zones, *nodes: Node) -> tuple[CardSet, ...]:
        """The cards that the nodes can still tell apart in these zones."""
        open_zones = sum(pile for pile, size in self.room.items() if size)

        def settle(old: Node) -> Node | None:
            if old.op is not Op.VIEW or old.zones & open_zones:
                return None
            return const(sum(old.value.weights[card] for card in self.known_in(old.zones)))

        views = [found for found in views_in(substitute(nodes, settle)) if found.zones & zones]
        return partition(views, len(self.live))

    def selections(self, classes: Sequence[CardSet], piles: Iterable[Pile]) -> int:
        """At most how many ways there are to fill the piles, by class."""
        sizes = tuple(map(self.size, classes))
        return prod(selection_counts(sizes, pile.size)[pile.size] for pile in piles)

    def check_listable(self, classes: Sequence[CardSet], piles: Sequence[Pile], hits: int) -> None:
        """Raises `TooMuchWork` unless so many deals are likely to fall into few selections."""
        selections = self.selections(classes, piles)
        if selections > _MOST_SELECTIONS or selections * hits > _MOST_ROWS * self.ways(piles):
            raise TooMuchWork

    def tally(self, test: Node, keys: Sequence[Node], piles: Sequence[Pile]) -> Tally:
        """The ways to deal the piles that pass the test, by their keys."""
        if test is NO:
            return Counter()
        read = self.piles(test, *keys)
        pinned = 0
        for zones, _ in self.known:
            pinned |= zones
        problem = Problem(self.game.deck.copies, read, tuple(conjuncts(test)), tuple(keys), pinned)
        start = Start((*((0, card) for card in self.game.dead), *self.known))
        left = sum(self.live) - sum(pile.size for pile in read)
        tally = self._count(Posed(problem, start, self.ways(read), left))
        scale = self.ways(piles) // self.ways(read)
        return Counter({keys: weight * scale for keys, weight in tally.items()})

    def count(self, test: Node, piles: Sequence[Pile]) -> int:
        return self.ways(piles) if test is YES else self.tally(test, [NO], piles).total()

    def _count(self, posed: Posed) -> Tally:
        effort, problem = self.effort, posed.problem
        if posed not in effort.tallies:
            size = prod(self.selections(problem.classes(p.zones), [p]) for p in problem.piles)
            effort.spend(_CALL + min(size * _SELECTION, _ONE_COUNT / 8))
            sizes = dict(self.room)
            for zones, _ in self.known:
                place = next((pile for pile in sizes if pile & zones), zones)
                sizes[place] = sizes.get(place, 0) + 1
            effort.allow(_ONE_COUNT)
            deck, switches = self.game.deck, Accelerators()
            try:
                (found,) = count(posed, deck, sizes, [0], _ONE_COUNT, effort, switches)
                effort.tallies[posed] = found.tally
                effort.left -= _ROW * len(found.tally)
            except (TooMuchWork, LimitError):
                effort.tallies[posed] = None
                effort.left -= _ONE_COUNT
        if (tally := effort.tallies[posed]) is None:
            raise TooMuchWork
        return tally


def weigh(
    question: Question, players: int, seconds: float, effort: Effort
) -> dict[Value, Counter[Value]]:
    """The engine's own count of a question: the weight of each value, for each key."""
    effort.allow(seconds * WORK_PER_SECOND)
    try:
        (weighed,) = count_tables(question, [players], seconds, effort)
        return grouped(weighed)
    except Error:
        # Too many rows; or a part of the question, outside its guard, divides by zero.
        raise TooMuchWork from None


def opening(query: Query, effort: Effort, labels: Mapping[Zones, str]) -> tuple[Scene, Node]:
    """The scene with each card in place that a condition names, and what is left of those."""
    posed = query.pose()
    room = dict(group_piles([*query.given, *query.keys], query.sizes))
    known = tuple((zones, card) for zones, card in posed.start.cards if zones)
    for zones, _ in known:
        room[zones] -= 1
    return Scene(query.question.game, room, known, effort, labels), least(posed.problem.given)
