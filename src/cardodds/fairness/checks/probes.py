"""Decide how each question can be put to a group of deals, given what its log shows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from cardodds.cards.game import Game
from cardodds.errors import Error, GameError, ImpossibleError, OptionError, QuestionError
from cardodds.fairness.checks.expecting import ASKED_SECONDS, STANDARD_SECONDS, laws_of
from cardodds.fairness.checks.findings import Basis, Reading, Untested
from cardodds.fairness.checks.slabs import widest, zone_name
from cardodds.fairness.checks.splitting import (
    Parted,
    parts_of,
    reads_cards,
    seats_named,
    subtrees,
    this_deal,
    zones_read,
)
from cardodds.fairness.checks.standard import SEAT, Event, is_built_in, standard_of
from cardodds.fairness.checks.streets import follows_hidden_cards, open_streets, seen_before
from cardodds.language.place import Place
from cardodds.language.question import read_question
from cardodds.language.telling import could_be_english
from cardodds.language.tree import TRUE, Column, Expr, Question, Type
from cardodds.logs.deals import Layout

MOST_REDEALS = 9
_NAMED_SEAT = re.compile(r"\b(opponents|hero|villain|p\d+)\b")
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

    @property
    def banded(self) -> bool:
        """Whether its room for hidden hands is worked out. That is too slow for every check."""
        return self.asked and self.basis == "loose"


class UntestableError(Exception):
    """A question cannot be tested on a group. The message is the reason that the report gives."""


class _Variant(NamedTuple):
    """An event at one seat. `twin` has the same chances, and is counted in its place."""

    name: str
    question: Question
    twin: Question


def redeals(group: Layout, street: str) -> int:
    """How many other streets the unseen cards can make."""
    sizes = group.game.layout(group.players)
    unseen = sum(group.game.live) - sum(sizes[zone] for zone in seen_before(group, street))
    return min(MOST_REDEALS, unseen // sizes[street] - 1)


def read_check(
    text: str, game: Game, columns: Mapping[str, Column], settings: Sequence[str]
) -> tuple[Question, Reading | None]:
    """A user's question, and its reading if it is English.

    Only the `settings` among the columns may be read for this same deal.
    """
    question, reading = _read_formal_or_english(text, game, columns)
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
    return question, reading


def _read_formal_or_english(
    text: str, game: Game, columns: Mapping[str, Column]
) -> tuple[Question, Reading | None]:
    try:
        return read_question(text, game, columns), None
    except QuestionError:
        if not could_be_english(text):
            raise
    from cardodds.english import translate

    changes_the_deal = "a check is about the deals as they were logged, and this changes the deal"
    try:
        # Each logged deal has its own table, so the text need not give one.
        english = translate(text, game=game, players=game.seats.default)
    except OptionError:
        raise QuestionError(changes_the_deal, hint="Leave out the number of players.") from None
    if english.options:
        raise QuestionError(changes_the_deal, hint=f"It was read as: {english.read_as}")
    question = read_question(english.question, game, columns)
    notes = (*english.notes, english.other_way.taken) if english.other_way else english.notes
    return question, Reading(text, english.read_as, question.text, notes)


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
    try:
        return _probe(_Variant(question.text, question, question), group, asked=True)
    except UntestableError as reason:
        return Untested(question.text, str(reason), asked=True)


@lru_cache(maxsize=128)
def standard_probes(group: Layout, game: Game) -> list[Probe | Untested]:
    """`game` is the group's. Groups compare by its name alone, which is too little for a cache."""
    probes: list[Probe | Untested] = []
    for event in standard_of(game).events:
        try:
            variants = list(_variants(event, group))
        except Error as error:
            # A game may extend a built-in one so far that a check which it inherits makes no sense.
            if not is_built_in(event):
                raise
            probes.append(Untested(event.name, error.message))
            continue
        for variant in variants:
            try:
                probe = _probe(variant, group, asked=False)
            except UntestableError as reason:
                probes.append(Untested(variant.name, str(reason)))
            else:
                probes += _with_runs(probe, group) if event.streaks else [probe]
    return probes


def _variants(event: Event, group: Layout) -> Iterator[_Variant]:
    """The event at each logged seat, or just once if it does not say `seat`."""
    game = group.game
    columns = {flag: Column(flag, Type.BOOL) for flag in event.flags}

    def read(seat: str) -> Question:
        return read_question(SEAT.sub(seat, event.ask), game, columns, event.source)

    first = read("p1")
    _check_event(event, first, game)
    if not SEAT.search(event.ask):
        yield _Variant(event.name, first, first)
        return
    # Where nothing tells one seat from another, one count serves for them all.
    seats_alike = (
        len(set(game.seats.cards)) == 1
        and len(first.seats) <= 1
        and not _NAMED_SEAT.search(event.ask)
        and not event.flags
    )
    seats = [zone for zone in group.logged if zone in group.seats]
    for seat in seats:
        question = read(seat)
        name = f"{event.name} ({zone_name(game, seat)})" if len(seats) > 1 else event.name
        twin = first if seats_alike and len(question.seats) == 1 else question
        yield _Variant(name, question, twin)


def _check_event(event: Event, question: Question, game: Game) -> None:
    if not reads_cards(question.value):
        raise GameError("a check must ask about this deal's cards", source=event.source)
    for name in _own_columns(question):
        if name not in standard_of(game).settings:
            message = f"{name} may depend on the cards: use previous({name})"
            raise GameError(message, source=event.source)
    plain = question.value.type == Type.BOOL and not question.by and question.given == TRUE
    if event.streaks and not plain:
        message = "streaks need a yes-or-no question with no given or by"
        raise GameError(message, source=event.source)


def _with_runs(probe: Probe, group: Layout) -> list[Probe]:
    """Runs are the event again straight after itself at its table."""
    if probe.street:
        return [probe]
    probes = [replace(probe, streaks=True)]
    if standard_of(group.game).reshuffled:
        after = replace(probe.question, given=Expr("previous", Type.BOOL, (probe.question.value,)))
        probes.append(replace(probe, name=f"{probe.name}, straight after one", question=after))
    return probes


def reads_folded_hands(question: Question) -> bool:
    """Whether it goes over all the seats, in a game whose players may fold before the end."""
    over_seats = any(part.op == "seats" for part in subtrees(question))
    return over_seats and bool(widest(question.game).streets)


def _probe(variant: _Variant, group: Layout, asked: bool) -> Probe:
    read = zones_read(variant.question, group, ever=True)
    if missing := sorted(read - set(group.zones)):
        raise UntestableError(f"this table has no {missing[0]}")
    if read & set(group.shown):
        reason = "it reads cards that the log hides, or shows only when a player chooses to"
        if asked and reads_folded_hands(variant.question):
            reason += "; it needs every hand that was dealt, the folded ones too"
        raise UntestableError(reason)
    question = seats_named(variant.question, group.players)
    twin = seats_named(variant.twin, group.players)
    probe = Probe(variant.name, question, Parted.of(twin), asked)
    read_now = zones_read(question, group)
    if streets := [street for street in open_streets(group) if street in read_now]:
        return _redealt(probe, group, streets[-1])
    # With a context, the questions to count are not known until the deals have been read.
    if not probe.counted.context:
        _check_countable(probe, group)
    return probe


def _redealt(probe: Probe, group: Layout, street: str) -> Probe:
    """Whether a street is reached depends on the cards before it, so those stay as they were."""
    if redeals(group, street) < 1:
        raise UntestableError("too few cards are left unseen to compare the board with")
    basis: Basis = "loose" if follows_hidden_cards(group, street) else "redealt"
    return replace(probe, street=street, basis=basis)


def _check_countable(probe: Probe, group: Layout) -> None:
    laws = laws_of(probe.counted.question, group.players, probe.seconds)
    if laws is None:
        raise UntestableError(TOO_LONG)
    if not laws:
        place = probe.question.places["given"]
        raise place.error("no deal meets this condition", None, ImpossibleError)
