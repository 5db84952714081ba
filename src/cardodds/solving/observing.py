"""Evaluate questions on deals that really happened, from the same graphs that are counted.

`observe` does it for one question. For many, such as an audit's, a `Panel` lowers them together so
that they share their work, and an `Observation` puts the panel to one batch of `Dealt` cards.
Answers come back as `Codes`: arrays of integers, which are cheap to tally and to send between
workers. Only the few distinct ones are then decoded into values.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cards.game import Game
from cardodds.engine.graph.algebra import least
from cardodds.engine.graph.measures import pile_bits
from cardodds.engine.graph.nodes import Array, Node, Op, ordered
from cardodds.engine.lower.lowering import Lowering
from cardodds.engine.lower.query import Query, lower_with
from cardodds.engine.sample.observing import Observer, tally_of
from cardodds.language.tree import Column, Expr, Question
from cardodds.solving.values import Parts, Value, reader

Mask = NDArray[np.bool_]
Rows = NDArray[np.intp] | slice
EVERY_ROW = slice(None)

Filled = tuple[Array, Mask]
"""A value for each deal, and the deals in which it is really known."""


@dataclass(frozen=True, eq=False)
class Dealt:
    """A batch of real deals.

    cards: a row for each deal, holding indexes into the deck's cards. An unseen zone is negative.
    zones: where each zone lies in a row.
    previous: for `previous(...)`, the row of the deal before each deal, or -1 if it has none.
    column: reads one of the log's own columns.
    """

    cards: NDArray[np.int16]
    zones: Mapping[str, slice]
    previous: NDArray[np.intp] | None = None
    column: Callable[[Column], Filled] | None = None


class Codes(NamedTuple):
    """What one question came to. Each array has an entry for each deal.

    met: whether the deal meets the condition.
    fault: 0, or the number of a mistake that the deal made, such as dividing by zero.
    by, value, extras: a numerator and a denominator for each of their parts.
    """

    met: Mask
    fault: Array
    by: list[Array]
    value: list[Array]
    extras: list[Array]

    @staticmethod
    def stacked(layers: Sequence["Codes"]) -> "Codes":
        """Several runs over the same deals, as arrays with a row for each run."""

        def stack(parts: Sequence[list[Array]]) -> list[Array]:
            return [np.stack(arrays) for arrays in zip(*parts, strict=True)]

        return Codes(
            met=np.stack([layer.met for layer in layers]),
            fault=np.stack([layer.fault for layer in layers]),
            by=stack([layer.by for layer in layers]),
            value=stack([layer.value for layer in layers]),
            extras=stack([layer.extras for layer in layers]),
        )

    def tally(self, counted: Mask, *marks: Array) -> Counter[tuple[int, ...]]:
        """How many of the `counted` deals have each code. The caller's `marks` end each code."""
        arrays = (self.fault, *self.by, *self.value, *self.extras, *marks)
        return tally_of([array.ravel() for array in arrays], counted.ravel())


class Seen(NamedTuple):
    """One code of a tally, decoded. Key and value are typed as in a `Weighed`; extras are plain."""

    key: Value
    value: Value
    extras: Parts


@dataclass(frozen=True)
class Lowered:
    """A question as graph nodes. `extras` are other expressions to be noted beside its answer."""

    query: Query
    condition: Node
    extras: tuple[Node, ...]

    @property
    def nodes(self) -> tuple[Node, ...]:
        return (self.condition, *self.query.keys, *self.extras)

    def decode(self, codes: Iterable[Sequence[int]]) -> Iterator[Seen]:
        """If the deals with one of the codes made a mistake, it is raised here."""
        question = self.query.question
        read_key = reader(question.by, question.game)
        read_value = reader(question.value, question.game)
        width = len(self.query.keys)
        for code in codes:
            key, value = self.query.read(code[:width])
            extras = _numbers(code[width : width + len(self.extras)])
            yield Seen(read_key(key), read_value(value), extras)


def _numbers(halves: Sequence[int]) -> Parts:
    ratios = zip(halves[::2], halves[1::2], strict=True)
    # An extra may divide by zero in a deal where the question never uses it.
    return tuple(top if bottom in (0, 1) else Fraction(top, bottom) for top, bottom in ratios)


class Panel:
    """Questions about one table, lowered into one graph."""

    def __init__(
        self, game: Game, players: int, questions: Sequence[tuple[Question, Sequence[Expr]]]
    ) -> None:
        """Each question comes with its extras."""
        lowering = Lowering(game, range(players))
        self.game = game
        self.questions = [_lower(lowering, question, extras) for question, extras in questions]
        # For each input of the graph: a column, or the node to be read in the deal before.
        self.sources: dict[Node, Any] = lowering.outside


def _lower(lowering: Lowering, question: Question, extras: Sequence[Expr]) -> Lowered:
    lowering.faults = ()
    query = lower_with(lowering, question)
    halves = tuple(half for extra in extras for half in lowering.ratio(extra, ()))
    return Lowered(query, least(query.given), halves)


class Observation:
    """A panel's questions, put to one batch of deals."""

    def __init__(self, panel: Panel, dealt: Dealt) -> None:
        self._sources = panel.sources
        self._dealt = dealt
        self._piles = pile_bits(panel.game)
        self._inputs: dict[Node, Filled] = {}

    def codes(
        self,
        questions: Sequence[Lowered],
        rows: Rows = EVERY_ROW,
        cards: NDArray[np.int16] | None = None,
    ) -> list[Codes]:
        """Each question's codes in these rows, with other `cards` in place of theirs if given."""
        if cards is None:
            cards = self._dealt.cards[rows]
        nodes = dict.fromkeys(node for question in questions for node in question.nodes)
        values = self._evaluate(tuple(nodes), cards, rows)
        return [
            Codes(
                met=values[question.condition] != 0,
                fault=values[question.query.fault],
                by=[values[node] for node in question.query.by],
                value=[values[node] for node in question.query.value],
                extras=[values[node] for node in question.extras],
            )
            for question in questions
        ]

    def inputs_known(self, nodes: tuple[Node, ...]) -> Mask:
        """The deals that have every column and earlier deal that these nodes read."""
        known = np.ones(len(self._dealt.cards), np.bool_)
        for node in _inputs_of(nodes):
            _, has_input = self._input(node)
            known &= has_input
        return known

    def all_known(self, nodes: tuple[Node, ...]) -> Mask:
        """The deals that also show every zone that these nodes read."""
        known = self.inputs_known(nodes)
        for zone in self._zones_read(nodes):
            known &= self._dealt.cards[:, self._dealt.zones[zone].start] >= 0
        return known

    def _evaluate(
        self, nodes: tuple[Node, ...], cards: NDArray[np.int16], rows: Rows
    ) -> dict[Node, Array]:
        spans = self._dealt.zones
        sizes = tuple((self._piles[zone], span.stop - span.start) for zone, span in spans.items())
        piles = {
            self._piles[zone]: np.ascontiguousarray(cards[:, spans[zone]].T)
            for zone in self._zones_read(nodes)
        }
        inputs = {}
        for node in _inputs_of(nodes):
            values, _ = self._input(node)
            inputs[node] = values[rows]
        results = _observer(nodes, sizes).run(piles, inputs)
        # The engine gives a single value where it is the same in every deal.
        return {
            node: np.broadcast_to(result, len(cards))
            for node, result in zip(nodes, results, strict=True)
        }

    def _zones_read(self, nodes: Sequence[Node]) -> list[str]:
        return [zone for zone, bit in self._piles.items() if any(n.zones & bit for n in nodes)]

    def _input(self, node: Node) -> Filled:
        if node not in self._inputs:
            source = self._sources[node]
            if isinstance(source, Node):
                values, known = self._in_deal_before(source, blank=node.low)
            elif self._dealt.column:
                values, known = self._dealt.column(source)
            else:
                values, known = self._unknown(blank=node.low)
            self._inputs[node] = values.astype(node.dtype), known
        return self._inputs[node]

    def _in_deal_before(self, node: Node, blank: int) -> Filled:
        """Where it is unknown it is `blank`, since the graph relies on its inputs' bounds."""
        previous = self._dealt.previous
        if previous is None:
            return self._unknown(blank)
        values = self._evaluate((node,), self._dealt.cards, EVERY_ROW)[node]
        known = self.all_known((node,))[previous] & (previous >= 0)
        return np.where(known, values[previous], blank), known

    def _unknown(self, blank: int) -> Filled:
        deals = len(self._dealt.cards)
        return np.full(deals, blank), np.zeros(deals, np.bool_)


def observe(question: Question, players: int, dealt: Dealt) -> dict[Value, Counter[Value]]:
    """For each key, how many deals had each value. Deals that hide what it reads are left out."""
    panel = Panel(question.game, players, [(question, ())])
    (lowered,) = panel.questions
    observation = Observation(panel, dealt)
    (codes,) = observation.codes([lowered])
    counts: dict[Value, Counter[Value]] = defaultdict(Counter)
    tally = codes.tally(codes.met & observation.all_known(lowered.nodes))
    for seen, deals in zip(lowered.decode(tally), tally.values(), strict=True):
        counts[seen.key][seen.value] += deals
    return {key: counts[key] for key in sorted(counts)}


@lru_cache(maxsize=256)
def _observer(nodes: tuple[Node, ...], pile_sizes: tuple[tuple[int, int], ...]) -> Observer:
    return Observer(nodes, dict(pile_sizes))


@lru_cache(maxsize=1024)
def _inputs_of(nodes: tuple[Node, ...]) -> list[Node]:
    return [node for node in ordered(nodes) if node.op is Op.INPUT]
