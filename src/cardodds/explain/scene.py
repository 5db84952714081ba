"""A deal part of the way through: the cards that are known, and the piles still to be dealt."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from typing import NamedTuple

from cardodds.cards.deck import CardSet, members
from cardodds.cards.game import Game
from cardodds.engine.inspection import (
    NO,
    WORK_PER_SECOND,
    YES,
    Node,
    Op,
    OverBudget,
    Pile,
    Posed,
    Problem,
    Query,
    Start,
    Tally,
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
from cardodds.explain.effort import Effort, NoDerivation
from cardodds.language.tree import Question
from cardodds.solving.rows import grouped

# Work, in the units of `Effort`.
_MOST_FOR_A_COUNT = 4e8
_PER_COUNT = 8e6
_PER_ROW = 4e3
_PER_SELECTION = 20

_MOST_SELECTIONS = 1e9
_MOST_ROWS = 25_000


class Known(NamedTuple):
    """A card that is known to be in these zones."""

    zones: Zones
    card: int


@dataclass(frozen=True, eq=False)
class Scene:
    """`room` is what each pile still takes. `labels` names piles otherwise than the game does."""

    game: Game
    room: Mapping[Zones, int]
    known: tuple[Known, ...]
    effort: Effort
    labels: Mapping[Zones, str] = field(default_factory=dict)

    @cached_property
    def live(self) -> tuple[int, ...]:
        """How many copies of each card are still in the deck."""
        gone = Counter(known.card for known in self.known)
        return tuple(copies - gone[card] for card, copies in enumerate(self.game.live))

    @cached_property
    def left(self) -> CardSet:
        """The cards of which the deck still has a copy."""
        return sum(1 << card for card, copies in enumerate(self.live) if copies)

    def size(self, cards: CardSet) -> int:
        return sum(self.live[card] for card in members(cards))

    def piles(self, *nodes: Node) -> tuple[Pile, ...]:
        """The piles that the nodes read."""
        return group_piles(nodes, self.room)

    def ways(self, piles: Iterable[Pile]) -> int:
        return deals(sum(self.live), (pile.size for pile in piles))

    def known_in(self, zones: Zones) -> list[int]:
        return [known.card for known in self.known if known.zones & zones]

    def dealt(self, cards: Sequence[Known]) -> "Scene":
        """The scene once these cards have filled their piles."""
        filled = _zones_of(cards)
        room = {zones: size for zones, size in self.room.items() if not zones & filled}
        return replace(self, room=room, known=(*self.known, *cards))

    def view(self, zones: Zones, weights: tuple[int, ...]) -> Node:
        """A sum over the zones' cards, the known ones included."""
        to_come = sum(size for pile, size in self.room.items() if pile & zones)
        size = to_come + len(self.known_in(zones))
        return view(zones, size, weights, self.game.deck.copies)

    def classes(self, zones: Zones, *nodes: Node) -> tuple[CardSet, ...]:
        """The cards that the nodes can still tell apart in these zones."""
        open_zones = sum(pile for pile, size in self.room.items() if size)

        def settle(node: Node) -> Node | None:
            """A view of full piles is a constant, and no longer tells any cards apart."""
            if node.op is not Op.VIEW or node.zones & open_zones:
                return None
            return const(sum(node.value.weights[card] for card in self.known_in(node.zones)))

        views = [found for found in views_in(substitute(nodes, settle)) if found.zones & zones]
        return partition(views, len(self.live))

    def selections(self, classes: Sequence[CardSet], piles: Iterable[Pile]) -> int:
        """At most how many ways there are to fill the piles, by class."""
        sizes = tuple(map(self.size, classes))
        return prod(selection_counts(sizes, pile.size)[pile.size] for pile in piles)

    def check_listable(self, classes: Sequence[CardSet], piles: Sequence[Pile], hits: int) -> None:
        """Raises `NoDerivation` unless so many deals are likely to fall into few selections."""
        selections = self.selections(classes, piles)
        if selections > _MOST_SELECTIONS:
            raise NoDerivation("the piles can be filled in too many ways")
        # About the same share of the selections will pass as of the deals.
        if selections * hits > _MOST_ROWS * self.ways(piles):
            raise NoDerivation("the deals that pass are too many to list")

    def tally(self, test: Node, keys: Sequence[Node], piles: Sequence[Pile]) -> Tally:
        """The ways to deal the piles that pass the test, by their keys."""
        if test is NO:
            return Counter()
        read = self.piles(test, *keys)
        pinned = _zones_of(self.known)
        problem = Problem(self.game.deck.copies, read, tuple(conjuncts(test)), tuple(keys), pinned)
        dead = [Known(0, card) for card in self.game.dead]
        undealt = sum(self.live) - sum(pile.size for pile in read)
        posed = Posed(problem, Start((*dead, *self.known)), self.ways(read), undealt)
        tally = self._cached_count(posed)
        # Piles that nothing reads can be dealt in the same number of ways after any of these.
        scale = self.ways(piles) // self.ways(read)
        return Counter({key: weight * scale for key, weight in tally.items()})

    def count(self, test: Node, piles: Sequence[Pile]) -> int:
        """The ways to deal the piles that pass the test."""
        if test is YES:
            return self.ways(piles)
        return self.tally(test, [NO], piles).total()

    def _cached_count(self, posed: Posed) -> Tally:
        tallies = self.effort.tallies
        if posed not in tallies:
            tallies[posed] = self._engine_count(posed)
        tally = tallies[posed]
        if tally is None:
            raise NoDerivation("a part of the question takes too long to count")
        return tally

    def _engine_count(self, posed: Posed) -> Tally | None:
        effort, problem = self.effort, posed.problem
        size = prod(self.selections(problem.classes(pile.zones), [pile]) for pile in problem.piles)
        effort.spend(_PER_COUNT + min(size * _PER_SELECTION, _MOST_FOR_A_COUNT / 8))
        effort.allow(_MOST_FOR_A_COUNT)
        deck, sizes = self.game.deck, self._full_sizes()
        try:
            (found,) = count(posed, deck, sizes, [0], _MOST_FOR_A_COUNT, effort)
        except (OverBudget, LimitError):
            effort.left -= _MOST_FOR_A_COUNT
            return None
        effort.left -= _PER_ROW * len(found.tally)
        return found.tally

    def _full_sizes(self) -> dict[Zones, int]:
        """The size of each pile, with its known cards."""
        sizes = dict(self.room)
        for known in self.known:
            place = next((pile for pile in sizes if pile & known.zones), known.zones)
            sizes[place] = sizes.get(place, 0) + 1
        return sizes


def _zones_of(cards: Iterable[Known]) -> Zones:
    zones = 0
    for known in cards:
        zones |= known.zones
    return zones


def weigh(
    question: Question, players: int, seconds: float, effort: Effort
) -> dict[Value, Counter[Value]]:
    """The engine's own count of a question: the weight of each value, for each key."""
    effort.allow(seconds * WORK_PER_SECOND)
    try:
        (weighed,) = count_tables(question, [players], seconds, effort)
        return grouped(weighed)
    except OverBudget as error:
        raise NoDerivation("the question takes too long to count again") from error
    except Error as error:
        # Too many rows; or a part of the question, outside its guard, divides by zero.
        raise NoDerivation(error.message) from error


def opening(query: Query, effort: Effort, labels: Mapping[Zones, str]) -> tuple[Scene, Node]:
    """The scene with each card in place that a condition names, and the rest of the condition."""
    posed = query.pose()
    room = dict(group_piles([*query.given, *query.keys], query.sizes))
    # A card in no zone is dead, and the game already leaves it out.
    known = tuple(Known(zones, card) for zones, card in posed.start.cards if zones)
    for each in known:
        room[each.zones] -= 1
    return Scene(query.question.game, room, known, effort, labels), least(posed.problem.given)
