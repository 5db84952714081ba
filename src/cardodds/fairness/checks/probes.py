"""Decide how each question can be put to a group of deals, given what its log shows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from cardodds.cards.game import Game
from cardodds.errors import Error, GameError, ImpossibleError
from cardodds.fairness.checks.expecting import ASKED_SECONDS, STANDARD_SECONDS, laws_of
from cardodds.fairness.checks.findings import Basis, Untested
from cardodds.fairness.checks.slabs import zone_name
from cardodds.fairness.checks.splitting import (
    Parted,
    parts_of,
    reads_cards,
    seats_named,
    this_deal,
    zones_read,
)
from cardodds.fairness.checks.standard import SEAT, Event, is_built_in, standard_of
from cardodds.fairness.checks.streets import open_streets, seen_before
from cardodds.language.place import Place
from cardodds.language.question import read_question
from cardodds.language.tree import TRUE, Column, Expr, Question, Type
from cardodds.logs.deals import Layout

MOST_REDEALS = 9
TOO_LONG = "its exact chance would take too long to count, and an estimate will not do"


@dataclass(frozen=True, eq=False)
class Probe:
    """A question for one group.

    counted: what the engine is asked, which for any seat may be the same question about the first.
    street: the street that is redealt, if the question reads one that is not always reached.
    """

    name: str
    question: Question
    counted: Parted
    asked: bool = False
    streaks: bool = False
    street: str | None = None
    basis: Basis = "exact"

    @property
    def seconds(self) -> float:
        return ASKED_SECONDS if self.asked else STANDARD_SECONDS


def redeals(group: Layout, street: str) -> int:
    """How many other streets the unseen cards can make."""
    sizes = group.game.layout(group.players)
    unseen = sum(group.game.live) - sum(sizes[zone] for zone in seen_before(group, street))
    return min(MOST_REDEALS, unseen // sizes[street] - 1)


def read_check(
    text: str, game: Game, columns: Mapping[str, Column], settings: Sequence[str]
) -> Question:
    """A user's question. Only the `settings` among the columns may be read for this same deal."""
    question = read_question(text, game, columns)
    for name, place in _own_columns(question).items():
        if name not in settings:
            raise place.error(
                f"{name} may depend on this deal's cards, and then a fair shuffle would fail",
                f"Use previous({name}) for the deal before. If {name} is fixed before the cards "
                f"are dealt, say so with --setting {name}.",
            )
    if not reads_cards(question.value):
        raise question.places["value"].error(
            "a check must ask about this deal's cards",
            "Columns and previous(...) go after given or by.",
        )
    return question


def _own_columns(question: Question) -> dict[str, Place]:
    """The columns that are read for this same deal, and the clause that each is in."""
    clauses = zip(parts_of(question), ("value", "given", "by"), strict=False)
    return {
        part.value.name: question.places[clause]
        for whole, clause in clauses
        for part in this_deal(whole)
        if part.op == "column"
    }


def asked_probe(question: Question, group: Layout) -> Probe | Untested:
    found = _probe(question.text, question, question, group, asked=True)
    return found if isinstance(found, Probe) else Untested(question.text, found, asked=True)


@lru_cache(maxsize=128)
def standard_probes(group: Layout, game: Game) -> list[Probe | Untested]:
    """`game` is the group's. Groups compare by its name alone, which is too little for a cache."""
    probes: list[Probe | Untested] = []
    for event in standard_of(game).events:
        try:
            questions = list(_questions(event, group))
        except Error as error:
            # A game may extend a built-in one so far that a check which it inherits makes no sense.
            if not is_built_in(event):
                raise
            probes.append(Untested(event.name, error.message))
            continue
        for name, question, twin in questions:
            found = _probe(name, question, twin, group, asked=False)
            if isinstance(found, str):
                probes.append(Untested(name, found))
            else:
                probes += _with_runs(found, group) if event.streaks else [found]
    return probes


def _questions(event: Event, group: Layout) -> Iterator[tuple[str, Question, Question]]:
    """The event's name and question for each seat, and a twin of the same chances."""
    game = group.game
    columns = {flag: Column(flag, Type.BOOL) for flag in event.flags}

    def read(seat: str) -> Question:
        return read_question(SEAT.sub(seat, event.ask), game, columns, event.source)

    first = read("p1")
    if not reads_cards(first.value):
        raise GameError("a check must ask about this deal's cards", source=event.source)
    for name in _own_columns(first).keys() - standard_of(game).settings:
        raise GameError(
            f"{name} may depend on the cards: use previous({name})", source=event.source
        )
    if event.streaks and (first.value.type != Type.BOOL or first.by or first.given != TRUE):
        raise GameError(
            "streaks need a yes-or-no question with no given or by", source=event.source
        )
    if not SEAT.search(event.ask):
        yield event.name, first, first
        return
    seats = [zone for zone in group.logged if zone in group.seats]
    for seat in seats:
        question = read(seat)
        named = re.search(r"\b(opponents|hero|villain|p\d+)\b", event.ask) or len(first.seats) > 1
        alike = len(set(game.seats.cards)) == 1 and len(question.seats) == 1 and not named
        where = f" ({zone_name(game, seat)})" * (len(seats) > 1)
        yield event.name + where, question, first if alike and not event.flags else question


def _with_runs(probe: Probe, group: Layout) -> list[Probe]:
    """Runs are the event again straight after itself at its table."""
    if probe.street:
        return [probe]
    after = replace(probe.question, given=Expr("previous", Type.BOOL, (probe.question.value,)))
    again = replace(probe, name=f"{probe.name}, straight after one", question=after)
    return [replace(probe, streaks=True), *[again] * standard_of(group.game).reshuffled]


def _probe(
    name: str, question: Question, twin: Question, group: Layout, asked: bool
) -> Probe | str:
    """A probe, or why there can be none."""
    read = zones_read(parts_of(question), group, ever=True)
    if missing := sorted(read - set(group.zones)):
        return f"this table has no {missing[0]}"
    if read & set(group.shown):
        return "it reads cards that the log hides, or shows only when a player chooses to"
    question, twin = (seats_named(each, group.players) for each in (question, twin))
    probe = Probe(name, question, Parted.of(twin), asked)
    now = zones_read(parts_of(question), group)
    streets = [street for street in open_streets(group) if street in now]
    if not streets:
        return probe if probe.counted.context or _can_count(probe, group) else TOO_LONG
    # Whether a street is reached depends on the cards before it, so those are held as they were.
    if redeals(group, streets[-1]) < 1:
        return "too few cards are left unseen to compare the board with"
    basis: Basis = "redealt" if group.all_seats_logged else "loose"
    return replace(probe, street=streets[-1], basis=basis)


def _can_count(probe: Probe, group: Layout) -> bool:
    laws = laws_of(probe.counted.question, group.players, probe.seconds)
    if laws == {}:
        place = probe.question.places["given"]
        raise place.error("no deal meets this condition", None, ImpossibleError)
    return laws is not None
