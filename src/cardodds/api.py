"""`ask`: a question's answer, with its working, a verdict on a claim, and its repeats."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from cardodds.cards.game import Game, PlayText
from cardodds.errors import Error, OptionError
from cardodds.explain.cases import Working
from cardodds.explain.claims import Verdict, judge, read_claim
from cardodds.explain.repeats import Repeat, check_deals, over_all_deals, repeat
from cardodds.explain.streaks import AnyStreak, any_streaks, why_no_streaks
from cardodds.files import StrPath
from cardodds.games import GameOptions
from cardodds.games.plays import PlaySource, find_play
from cardodds.games.sizes import SizedGames, configure_sizes
from cardodds.language.question import read_question
from cardodds.render import data, followups, layout
from cardodds.render.blocks import Block, Lines, as_html
from cardodds.render.printable import Printable
from cardodds.render.working import working_data, working_of
from cardodds.solving import Method, Players, Progress, solve
from cardodds.solving.english import game_options_in, row_at_target, translated, with_reading
from cardodds.solving.results import Result
from cardodds.solving.sizes import Solver, solve_sizes

if TYPE_CHECKING:
    import altair

    from cardodds.english import Translation
    from cardodds.render.plots import Spec
    from cardodds.strategy.result import Strategy

_SLIP_SECONDS = 3
_NO_WORKING = "There is no working for a play, which has too many paths to write out."
_CLAIM_OF_ONE_DEAL = "the claim is checked against the chance in one deal, not over all of them"
_OF_ONE_DEAL = "This is the working for any one of the deals. The answer follows from its chance."


@dataclass(frozen=True, repr=False)
class Answer(Printable, Result):
    """The answer to a question.

    `claim` is the verdict on the `claim` given to `ask`. With `deals` or `streak`, `repeats` has
    an entry for each row. With `explain`, `working` shows how the figure comes about.
    With `streak`, `streaks` has the chance that any one value of a distribution comes so often.
    `play` has the `name`, `about` and `steps` of the play that followed the deal.
    With `strategy`, that has the best options, and it is what the CSV and the plot show.
    For a question in English, `english` has what was `asked` and what it was `read_as`.
    If that asks for a figure over many deals, `one_deal` is the result that the figure comes from.
    """

    claim: Verdict | None = None
    repeats: tuple[Repeat, ...] = ()
    working: Working | None = None
    streaks: tuple[AnyStreak, ...] = ()
    play: PlayText | None = None
    english: "Translation | None" = None
    strategy: "Strategy | None" = None
    one_deal: Result | None = None

    @property
    def leads_with_repeats(self) -> bool:
        """Whether the figure that the English asks for is among the `repeats`."""
        return bool(self.repeats and self.english and "deals" in self.english.options)

    def figures(self) -> list[Block]:
        return layout.figures_of(self, is_equity=bool(self.english and self.english.is_equity))

    def blocks(self) -> list[Block]:
        parts = self.figures()
        if self.working:
            parts += working_of(self.working, self.kind == "mean")
        if self.claim:
            parts.append(followups.verdict_of(self, self.claim))
        if self.repeats:
            repeats = followups.repeats_of(self, self.repeats)
            parts = repeats + parts if self.leads_with_repeats else parts + repeats
        if self.streaks:
            parts.append(followups.streaks_of(self, self.streaks, self.repeats[0]))
        if self.strategy:
            parts += self.strategy.blocks()
        if self.english and self.english.target:
            # How many are needed is the answer, so it goes above the table.
            needed, *reading = self.reading
            return [Lines([needed]), *parts, *layout.reading_of(replace(self, reading=(*reading,)))]
        return [*parts, *layout.reading_of(self)]

    def heading(self) -> list[Block]:
        return [Lines([self.question], "code")]

    def records(self) -> list[dict[str, Any]]:
        if self.strategy and self.strategy.choices:
            return self.strategy.records()
        claim = data.claim_columns(self.claim) if self.claim else {}
        return [row | claim for row in data.result_data(self, self.repeats, self.streaks)["rows"]]

    def to_dict(self) -> dict[str, Any]:
        fields = data.result_data(self, self.repeats, self.streaks)
        if self.english:
            fields |= {"asked": self.english.asked, "read_as": self.english.read_as}
        if self.play:
            fields["play"] = data.play_data(self.play)
        if self.strategy:
            fields["strategy"] = self.strategy.to_dict()
        if self.claim:
            fields["claim"] = data.claim_data(self.claim)
        if self.working:
            fields["working"] = working_data(self.working)
        return fields

    def plot(self, path: StrPath | None = None) -> "altair.TopLevelMixin":
        """An Altair chart, which a notebook shows. With a `path`, it is also saved there."""
        import altair

        if path is not None:
            self.save_plot(path)
        spec = self.plot_spec()
        del spec["$schema"]
        return altair.Chart.from_dict(spec)

    def save_plot(self, path: StrPath) -> None:
        """Write the chart as .svg, .png or .html, with no network."""
        from cardodds.render.plots import save_plot

        save_plot(self.plot_spec(), path, below=as_html(self.blocks()))

    def plot_spec(self) -> "Spec":
        """The chart as Vega-Lite, which is plain JSON."""
        from cardodds.render.plots import chart_spec

        if self.strategy and self.strategy.choices:
            return self.strategy.plot_spec(self.reading[0])
        return chart_spec(self)


def ask(
    question: str,
    *,
    players: Players = None,
    play: PlaySource | None = None,
    strategy: bool = False,
    explain: bool = False,
    claim: str | float | Fraction | None = None,
    deals: int | None = None,
    streak: int | None = None,
    times: int | None = None,
    exact: bool = False,
    sample: int | None = None,
    seed: int = 0,
    max_seconds: float = 60,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
    **game_options: Unpack[GameOptions],
) -> Answer:
    """Answer a question, formal or in English, exactly unless the count would take too long.

    The keywords are the options of `cardodds ask`; those for the game are `game`, `deck`, `deal`,
    `deck_size`, `decks`, `sets`, `dead`, `wild`, `jokers` and `define`. A range in place of a
    size gives a table. `syntax="ppt"` reads ranges of hands as ProPokerTools does.

    `play` says what follows the deal: its steps, the name of one of the game's plays, or a `Path`.
    `strategy` adds the best option at each of its choices.

    `progress(label, done)` is called on the caller's thread as long work goes on, with `done`
    from 0 to 1, or None when that is unknown. An exception that it raises stops the work.

    >>> ask("hero is AA", claim="1 in 220").claim.right
    False
    """
    if strategy and play is None:
        raise OptionError("--strategy tells a play's choices", hint="Give one with --play.")
    quoted = None if claim is None else read_claim(claim)
    stated = {"players": players, "deals": deals, "streak": streak, "times": times}
    if english := None if play else translated(question, **stated, **game_options):
        question = english.question
        players, deals, streak, times = (english.options.get(*each) for each in stated.items())
        game_options |= game_options_in(english.options)
        play = english.options.get("play")
    check_deals(deals, streak, times)
    games = configure_sizes(**game_options)
    method = Method(
        players=players,
        exact=exact,
        sample=sample,
        seed=seed,
        max_seconds=max_seconds,
        threads=threads,
        cluster=cluster,
        progress=progress,
    )
    game = games.largest  # A claim is about one figure, and so about one game.
    played = None if play is None else find_play(play, game)
    solver = partial(_solve_play, question, played) if played else partial(solve, question)
    best = None
    if played:
        result, best = _play_sizes(question, played, games, method, strategy)
    else:
        result = solve_sizes(solver, games, method)
    if english:
        result = with_reading(result, english, games, method)
    repeats = repeat(result, deals, streak, times)
    one_deal = None
    # A working is of one deal, so that figure stays with it, unless a claim needs the other.
    if english and "deals" in english.options and (quoted or not explain):
        once = result
        result, repeats = over_all_deals(once, repeats)
        one_deal = None if repeats else once
        if quoted and repeats:
            result = replace(result, notes=(*result.notes, _CLAIM_OF_ONE_DEAL))
    verdict = judge(quoted, result, partial(_chance_at, solver, game)) if quoted else None
    streaks = any_streaks(result, deals, streak)
    result = replace(result, notes=result.notes + why_no_streaks(result, streak))
    if explain and played:
        result = replace(result, notes=(*result.notes, _NO_WORKING))
    answer = Answer(
        **vars(result),
        claim=verdict,
        repeats=repeats,
        streaks=streaks,
        play=played,
        english=english,
        strategy=best,
        one_deal=one_deal,
    )
    if explain and not played:
        return replace(answer, working=working_for(games, answer, progress))
    return answer


def _play_sizes(
    question: str, play: PlayText, games: SizedGames, method: Method, strategy: bool
) -> "tuple[Result, Strategy | None]":
    from cardodds.solving.playing import counting_only

    if games.varied:
        method = counting_only(method, question, play, games.largest)
    if not strategy:
        return solve_sizes(partial(_solve_play, question, play), games, method), None
    from cardodds.strategy.solver import solve_with_strategy

    return solve_with_strategy(question, play, games, method)


def _solve_play(question: str, play: PlayText, game: Game, method: Method) -> Result:
    from cardodds.solving.playing import solve_play

    return solve_play(question, play, game, method).result


def working_for(games: SizedGames, answer: Answer, progress: Progress | None) -> Working:
    from cardodds.explain.explain import chosen_group, explain

    result = answer if answer.one_deal is None else answer.one_deal
    wanted = row_at_target(result, answer.english) if answer.english else None
    game = games.game_at(chosen_group(result, wanted)[0].sizes)
    working = explain(read_question(result.question, game), result, progress, wanted)
    return working if answer.one_deal is None else working.opening_with(_OF_ONE_DEAL)


def _chance_at(solver: Solver, game: Game, seats: int) -> Fraction | None:
    """The chance at a smaller table, even one too small for the game, if it is quick to count."""
    small = replace(game, seats=replace(game.seats, fewest=1))
    method = Method(players=seats, exact=True, max_seconds=_SLIP_SECONDS)
    try:
        result = solver(small, method)
    except Error:
        return None
    return result.rows[0].fraction
