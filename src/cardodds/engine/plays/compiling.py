"""Lower a play and its question together, and decide where each pile's cards are dealt."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial, reduce

from cardodds.cards.deck import members
from cardodds.engine.graph.algebra import NO, least, linear, product
from cardodds.engine.graph.measures import pile_bits
from cardodds.engine.graph.nodes import Node, Op, Zones, ordered, views_in
from cardodds.engine.graph.rationals import Ratio
from cardodds.engine.lower.lowering import Lowering
from cardodds.engine.lower.query import Query, lower_with
from cardodds.engine.plays import operations as ops
from cardodds.engine.plays.counters import tame_counters
from cardodds.engine.plays.operations import Operation, Script, is_choice
from cardodds.engine.plays.variables import bound_variables
from cardodds.language.place import Place
from cardodds.language.plays import flow, steps
from cardodds.language.plays.steps import Play, Played


def compile_play(played: Played, players: int) -> Script:
    question, play = played
    new_lowering = partial(Lowering, play.piles.game, range(players))
    lowering = new_lowering()
    lowering.variables = bound_variables(play, new_lowering)
    bits = pile_bits(play.piles.game)
    lowered = [_lowered(step, lowering, bits) for step in play.steps]
    query = lower_with(lowering, question)
    lowered.append(_finish(play, query, lowering))
    lowered = tame_counters(lowered)
    table = _Table(play, players, lowered)
    opening, late = table.opening(query)
    lowered[-1] = _finish(play, replace(query, given=late), lowering)
    operations = table.with_reveals(opening, [table.on_piles(each) for each in lowered])
    seen = {pile: table.name(pile) for pile in table.owed if table.is_seen(pile)}
    seen = {pile: name for pile, name in seen.items() if pile not in table.copies}
    game = play.piles.game
    return Script(operations, game, query, table.stock, table.owed, seen, lowering.variables)


def _lowered(step: steps.Step, lowering: Lowering, bits: dict[str, Zones]) -> Operation:
    def lower() -> Operation:
        place = step.place
        match step:
            case steps.Draw():
                return ops.Draw(place, lowering.ratio(step.count, ()), bits[step.pile])
            case steps.Move():
                sources = dict(lowering.cards(step.cards))
                count = lowering.ratio(step.count, ()) if step.count else None
                if isinstance(step, steps.Pick):
                    return ops.Pick(place, sources, bits[step.pile], count, step.up_to)
                return ops.Move(place, sources, bits[step.pile], count)
            case steps.Let():
                value = lowering.ratio(step.value, ())
                return ops.Let(place, lowering.variables[step.name], value, step.is_count)
            case steps.Branch():
                return ops.Branch(place, lowering.whole(step.test))
            case steps.Choose():
                names = tuple(option.name for option in step.options)
                return ops.Choose(place, names, tuple(map(lowering.whole, step.reads)))
        return Operation(place)

    operation, faults = lowering.apart(lower)
    assert isinstance(operation, Operation)
    return replace(operation, faults=faults)


def _finish(play: Play, query: Query, lowering: Lowering) -> ops.Finish:
    weight = reduce(product, query.weights, least(query.given))
    if play.goal is None:
        text = query.question.text
        return ops.Finish(Place(text, 0, len(text)), Ratio(NO), weight, query.keys)
    value = play.goal.value
    goal, faults = lowering.apart(lambda: lowering.ratio(value, ()))
    if not play.goal.maximises:
        goal = Ratio(linear([(-1, goal.top)]), goal.bottom)
    return ops.Finish(play.goal.place, goal, weight, query.keys, faults=faults)


class _Table:
    """The piles of a play. Zones that nothing tells apart, such as the flop and the turn, are one.

    `copies` maps each zone as dealt that is read to the pile that its cards also go to.
    """

    def __init__(self, play: Play, players: int, lowered: list[Operation]) -> None:
        self._play = play
        game, dealt = play.piles.game, play.piles.dealt.layout(players)
        bits = pile_bits(game)
        self._names = {bits[name]: name for name in game.layout(players)}
        self.stock = bits[play.piles.stock]
        self._choice_follows = flow.choice_follows(play)
        read = {view.zones for each in lowered for view in views_in(each.reads)}
        moves = [each for each in lowered if isinstance(each, ops.Move)]
        self._ever_read = reduce(int.__or__, [*read, *(s for m in moves for s in m.sources)], 0)
        copied = {bits.get(game.as_dealt(name), 0): bits[name] for name in dealt}
        copied = {copy: zone for copy, zone in copied.items() if copy & self._ever_read}

        alike: dict[object, Zones] = {}
        for bit, name in self._names.items():
            if bit in copied or (name in play.piles.names and bit != self.stock):
                readers = tuple(bool(bit & zones) for zones in read)
                movers = tuple(move.sources.get(bit) for move in moves)
                traits = bit if bit in copied else (readers, movers, name in play.seen)
                alike[traits] = alike.get(traits, 0) | bit
        self.owed = dict.fromkeys(alike.values(), 0)
        first_to = {zone: copy for copy, zone in copied.items()}
        for name, size in dealt.items():
            self.owed[self._pile(first_to.get(bits[name], bits[name]))] += size
        self.copies = {copy: self._pile(zone) for copy, zone in copied.items()}
        targets = (each.pile for each in lowered if isinstance(each, ops.Draw | ops.Move))
        self._changed = {
            self._pile(bit) for bit in (*targets, *(s for m in moves for s in m.sources))
        }

    def _pile(self, bit: Zones) -> Zones:
        return next((pile for pile in self.owed if pile & bit), self.stock)

    def name(self, pile: Zones) -> str:
        names = (self._names[1 << bit] for bit in members(self.copies.get(pile, pile)))
        return " + ".join(dict.fromkeys(self._play.piles.names[name] for name in names))

    def is_seen(self, pile: Zones) -> bool:
        return self._names[pile & -pile] in self._play.seen

    def on_piles(self, operation: Operation) -> Operation:
        """The operation, with its zones replaced by their piles."""
        if isinstance(operation, ops.Move):
            sources = {self._pile(bit): held for bit, held in operation.sources.items()}
            operation = replace(operation, sources=sources)
        if isinstance(operation, ops.Draw | ops.Move):
            operation = replace(operation, pile=self._pile(operation.pile))
        return operation

    def opening(self, query: Query) -> tuple[list[Operation], tuple[Node, ...]]:
        """Deal first each pile that has conditions of its own, and return the other conditions.

        A condition on what the chooser has seen cannot change a choice, so need not wait for one.
        """
        opening: list[Operation] = []
        late = list(query.given)
        place = self._play.steps[0].place if self._play.steps else Place("", 0, 0)
        for pile in self.owed:
            may_peek = self._choice_follows[0] and not self.is_seen(pile)
            tests = tuple(t for t in late if t.zones == pile and not _reads_variables(t))
            if tests and not (may_peek or query.faults or pile in self._changed):
                opening.append(ops.Reveal(place, pile, self.copies.get(pile, 0), tests))
                opening.append(ops.Reject(place, tests))
                late = [test for test in late if test not in tests]
        return opening, tuple(late)

    def with_reveals(self, opening: list[Operation], lowered: list[Operation]) -> list[Operation]:
        """The whole list of operations, each step having become a run of them."""
        successors = flow.successors(self._play)
        dealt = {each.pile for each in opening if isinstance(each, ops.Reveal)}
        may_be_owed = [set[Zones]() for _ in lowered]
        may_be_owed[0] = {pile for pile, size in self.owed.items() if size} - dealt
        needs = [self._needs(number, each) for number, each in enumerate(lowered)]
        waiting = list(range(len(lowered)))
        while waiting:
            number = waiting.pop()
            owed = (may_be_owed[number] - needs[number]) | self._left_owed(number, lowered[number])
            for after in successors[number]:
                if not owed <= may_be_owed[after]:
                    may_be_owed[after] |= owed
                    waiting.append(after)

        tops = {after for n, later in enumerate(successors) for after in later if after <= n}
        runs = []
        for number, operation in enumerate(lowered):
            run: list[Operation] = [ops.Turn(operation.place)] if number in tops else []
            run += self._before(number, operation, needs[number] & may_be_owed[number])
            run.append(operation)
            if isinstance(operation, ops.Draw) and not self._left_owed(number, operation):
                run.append(ops.Reveal(operation.place, operation.pile))
            runs.append(run)
        return _linked(opening, runs, successors)

    def _with_copies(self, piles: Iterable[Zones]) -> set[Zones]:
        wanted = set(piles)
        return wanted | {copy for copy, pile in self.copies.items() if pile in wanted}

    def _needs(self, number: int, operation: Operation) -> set[Zones]:
        """The piles that must be owed nothing when the operation is done."""
        views = views_in(operation.reads)
        zones = reduce(int.__or__, (view.zones for view in views), 0)
        reads_stock = any(v.zones & self.stock and len(set(v.value.weights)) > 1 for v in views)
        returns_cards = False
        if isinstance(operation, ops.Move):
            zones |= sum(operation.sources)
            reads_stock |= self.stock in operation.sources
            returns_cards = operation.pile == self.stock
        read = {pile for pile in self.owed if pile & zones}
        if self._choice_follows[number]:
            self._check_seen(operation, read, reads_stock)
        if reads_stock or returns_cards:
            # Cards that are owed came from the stock as it was before.
            return set(self.owed)
        if is_choice(operation):
            read |= set(filter(self.is_seen, self.owed))
        return self._with_copies(read)

    def _check_seen(self, operation: Operation, read: set[Zones], reads_stock: bool) -> None:
        for pile in sorted(read):
            if not self.is_seen(pile):
                message = f"this reads {self.name(pile)} before a choice, and it is not seen"
                hint = "Read it after the last choice, or name it in a line that starts with see."
                raise operation.place.error(message, hint)
        if reads_stock and not all(map(self.is_seen, self.owed)):
            message = "the stock's cards would tell the chooser what the unseen zones hold"
            raise operation.place.error(message, "Before a choice, read only count(stock).")

    def _left_owed(self, number: int, operation: Operation) -> set[Zones]:
        """A draw is dealt at once, unless it must stay unseen or nothing will ever read it."""
        if not isinstance(operation, ops.Draw):
            return set()
        is_hidden = self._choice_follows[number] and not self.is_seen(operation.pile)
        return {operation.pile} if is_hidden or not operation.pile & self._ever_read else set()

    def _before(self, number: int, operation: Operation, piles: set[Zones]) -> list[Operation]:
        found: list[Operation] = []
        for pile in sorted(piles):
            if self._choice_follows[number] and not self.is_seen(pile):
                found.append(ops.Forbid(operation.place, pile))
            else:
                found.append(ops.Reveal(operation.place, pile, self.copies.get(pile, 0)))
        return found


def _reads_variables(test: Node) -> bool:
    return any(each.op is Op.INPUT for each in ordered([test]))


def _linked(
    opening: list[Operation], runs: list[list[Operation]], successors: list[tuple[int, ...]]
) -> list[Operation]:
    operations = list(opening)
    starts = []
    for run in runs:
        starts.append(len(operations))
        operations += run
    for number, operation in enumerate(operations):
        operation.after = (number + 1,)
    for run, later in zip(runs, successors, strict=True):
        run[-1].after = tuple(starts[step] for step in later)
    _spare_turns(operations)
    return operations


def _spare_turns(operations: list[Operation]) -> None:
    def always_stops(number: int) -> bool:
        operation, before = operations[number], operations[number - 1]
        if isinstance(operation, ops.Reveal) and isinstance(before, ops.Draw):
            return (
                before.pile == operation.pile and before.count.top.low > 0 and is_only_way(number)
            )
        return is_choice(operation)

    def is_only_way(number: int) -> bool:
        return sum(number in each.after for each in operations) == 1

    unstopped = flow.reachable(
        [() if always_stops(n) else o.after for n, o in enumerate(operations)]
    )
    for number, operation in enumerate(operations):
        if isinstance(operation, ops.Turn):
            operation.stops = number in unstopped[number + 1]
