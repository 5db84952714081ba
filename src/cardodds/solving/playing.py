"""The typed entry for a question about how a play ends."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardodds.cards.game import Game, PlayText
from cardodds.engine.count.budget import WORK_PER_SECOND, NoSampleMet, OverBudget, overrun
from cardodds.engine.plays.decisions import Decision as Decision
from cardodds.engine.plays.decisions import Held as Held
from cardodds.engine.plays.decisions import Option as Option
from cardodds.engine.plays.decisions import Situation as Situation
from cardodds.engine.plays.exploring import TooLarge
from cardodds.engine.plays.weighing import PlayedOut, count_play, estimate_play
from cardodds.engine.strategy import Tallied
from cardodds.errors import Error, OptionError, TooSlowError
from cardodds.games.plays import rules_of
from cardodds.language.plays import read_played
from cardodds.language.plays.flow import choice_follows
from cardodds.language.plays.steps import Play, Played
from cardodds.language.tree import Question
from cardodds.prose import counted
from cardodds.solving import prepared
from cardodds.solving.glimpse import with_first_estimate
from cardodds.solving.method import Method
from cardodds.solving.results import Result
from cardodds.solving.solve import result_of
from cardodds.solving.tables import table_sizes
from cardodds.solving.weighed import Weighed
from cardodds.workers import OutOfTime, Workers

_FALLBACK_DEALS = 1_000_000


def prepare_play(question: str, play: str, game: Game, source: str = "the play") -> "PreparedPlay":
    """Check a play's text, and a question about it. `source` is what messages call the play."""
    prepared.check_words(game)
    return PreparedPlay(*read_played(question, play, game, source))


@dataclass(frozen=True)
class PreparedPlay:
    """`question.game` has the play's piles too, and `play.piles.dealt` is the game as given."""

    question: Question
    play: Play

    def weigh(self, method: Method | None = None) -> list[tuple[Weighed, tuple[Decision, ...]]]:
        """For each table size, the weights under the best options, and those options.

        It raises what `Prepared.weigh` does. A play with choices is never estimated.
        """
        method = with_first_estimate(method or Method(), self._weights)
        tables = table_sizes(replace(self.question, game=self.play.piles.dealt), method.players)
        with method.workers() as workers:
            found, estimate = self._play_out(tables, method, workers)
        tallies = [Tallied(each.query, each.tally, each.deals) for each in found]
        weighed = prepared.read_tallies(self.question, tables, tallies, estimate)
        return [(own, each.decisions) for own, each in zip(weighed, found, strict=True)]

    def _weights(self, method: Method) -> list[Weighed]:
        return [weighed for weighed, _ in self.weigh(method)]

    def _play_out(
        self, tables: list[int], method: Method, workers: Workers
    ) -> tuple[list[PlayedOut], str | None]:
        played = Played(self.question, self.play)
        has_choices = choice_follows(self.play)[0]

        def sample(way: Method) -> list[PlayedOut]:
            deals = way.sample or 0
            budget = way.sample_seconds * WORK_PER_SECOND / len(tables)
            try:
                return [
                    estimate_play(played, n, deals, method.seed, budget, workers) for n in tables
                ]
            except NoSampleMet:
                raise prepared.too_rare(self.question) from None

        if method.sample is not None:
            if has_choices:
                message = "a play with choices cannot be sampled, since the best needs every deal"
                raise OptionError(message, hint="Leave out --sample, or write the choices as ifs.")
            return sample(method), prepared.ASKED_FOR
        budget = method.max_seconds * WORK_PER_SECOND / len(tables)
        try:
            with workers.within(overrun(method.max_seconds)):
                counted = [count_play(played, n, budget, workers, method.switches) for n in tables]
            return counted, None
        except (OverBudget, OutOfTime) as over:
            if has_choices or method.exact:
                raise _too_large(over, method, has_choices) from None
        return sample(method.estimating(_FALLBACK_DEALS)), prepared.too_slow(method)


class Solved(NamedTuple):
    """`decisions` has the best options for each table size."""

    result: Result
    asked: PreparedPlay
    decisions: dict[int, tuple[Decision, ...]]


def solve_play(question: str, play: PlayText, game: Game, method: Method | None = None) -> Solved:
    """As `solve`, with the best options too."""
    method = method or Method()
    asked = prepare_play(question, play.steps, game, play.source)
    found = asked.weigh(method)
    # The answer turns on every rule, even one that only another word reads.
    words = tuple(dict.fromkeys([*asked.question.words, *rules_of(play, game)]))
    told = replace(asked.question, words=words)
    result = result_of(told, [weighed for weighed, _ in found], method, dealt=game)
    decisions = {weighed.players or 0: own for weighed, own in found}
    setting, *rest = result.reading
    reading = (setting, _reading(play), *rest)
    return Solved(replace(result, reading=reading), asked, decisions)


def counting_only(method: Method, question: str, play: PlayText, game: Game) -> Method:
    """The method for a table over sizes, which must not fall back on sampling a play's choices."""
    steps = prepare_play(question, play.steps, game, play.source).play
    is_counted = method.sample is None and choice_follows(steps)[0]
    return replace(method, exact=True) if is_counted else method


def _reading(play: PlayText) -> str:
    if play.name:
        return f"play {play.name}: {play.about}" if play.about else f"play {play.name}"
    first, *others = [line.strip() for line in play.steps.splitlines() if line.strip()]
    return f"play: {first}, and {counted(len(others), 'more line')}" if others else f"play: {first}"


def _too_large(over: Exception, method: Method, has_choices: bool) -> Error:
    advice = "Fix some cards with given, read less of them, or raise --max-seconds."
    if has_choices:
        advice = f"A play with choices cannot be estimated. {advice}"
    if not isinstance(over, TooLarge):
        return TooSlowError(prepared.too_slow(method), hint=advice)
    if over.resource == "turns of a loop":
        cause = f"this loop has not ended within the limit of {over.limit:,} turns"
        return over.place.error(cause, "Bound any variable that it keeps raising.", TooSlowError)
    cause = (
        f"{prepared.too_slow(method)}: by this line the play has {counted(over.states, 'state')}, "
        f"and must tell {over.classes} kinds of card apart"
    )
    return over.place.error(cause, advice, TooSlowError)
