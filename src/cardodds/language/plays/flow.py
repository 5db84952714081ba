"""The paths through a play, and the check that every one sets a variable before reading it."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from cardodds.language.coercion import piles
from cardodds.language.place import Place
from cardodds.language.plays.steps import Choose, Let, Pick, Piles, Play, Played
from cardodds.language.tree import Expr


def check(played: Played) -> None:
    play, question = played.play, played.question
    choices = [step for step in play.steps if isinstance(step, Choose | Pick)]
    if choices and play.goal is None:
        hint = "Add a line such as: maximise hand has A"
        raise choices[0].place.error("this choice has no goal to serve", hint)
    *before, at_end = _always_set(play)
    for step, are_set in zip(play.steps, before, strict=True):
        for read in step.reads:
            _check_read(read, are_set, play.piles, step.place)
    if play.goal:
        _check_read(play.goal.value, at_end, play.piles, play.goal.place)
    for name, expr in (("value", question.value), ("given", question.given), ("by", question.by)):
        if expr and name in question.places:
            _check_read(expr, at_end, play.piles, question.places[name])


def reachable(successors: Sequence[Iterable[int]]) -> list[frozenset[int]]:
    """For each point, those that can come after it, itself included."""
    found = [frozenset([point]) for point in range(len(successors))]
    is_growing = True
    while is_growing:
        is_growing = False
        for point in reversed(range(len(successors))):
            wider = found[point].union(*(found[after] for after in successors[point]))
            is_growing |= len(wider) > len(found[point])
            found[point] = wider
    return found


def successors(play: Play) -> list[tuple[int, ...]]:
    """For each step, and then the end."""
    return [*(step.after(number) for number, step in enumerate(play.steps)), ()]


def choice_follows(play: Play) -> list[bool]:
    """For each step, and then the end: whether it is a choice, or one can come after it."""
    choices = {n for n, step in enumerate(play.steps) if isinstance(step, Choose | Pick)}
    return [not choices.isdisjoint(later) for later in reachable(successors(play))]


def _always_set(play: Play) -> list[set[str]]:
    """For each step, and then the end, the variables that every path to it has set."""
    are_set = [set(), *(set(play.variables) for _ in play.steps)]
    is_shrinking = True
    while is_shrinking:
        is_shrinking = False
        for number, step in enumerate(play.steps):
            afterwards = are_set[number] | ({step.name} if isinstance(step, Let) else set())
            for after in step.after(number):
                is_shrinking |= not are_set[after] <= afterwards
                are_set[after] &= afterwards
    return are_set


def _check_read(expr: Expr, are_set: set[str], table: Piles, place: Place) -> None:
    for part in expr.walk():
        if part.op == "variable" and part.value not in are_set:
            hint = f"Give it a value at the top of the play: let {part.value} = ..."
            raise place.error(f"{part.value} is not always set before it is read here", hint)
        if part.op == "union" and _may_overlap(part, table):
            message = "a zone as dealt cannot be joined to one that the play changes"
            raise place.error(message, "They may hold the same card. Read them apart.")


def _may_overlap(union: Expr, table: Piles) -> bool:
    game = table.game

    def is_copy(pile: Expr) -> bool:
        return pile.op == "zone" and pile.value not in table.names

    def changes(pile: Expr) -> bool:
        if pile.op == "each":
            return not game.varying.isdisjoint(game.seat_index)
        return (f"p{pile.value + 1}" if pile.op == "seat" else pile.value) in game.varying

    pairs = permutations(map(piles, union.args), 2)
    return any(any(map(is_copy, a)) and any(map(changes, b)) for a, b in pairs)
