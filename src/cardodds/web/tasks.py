"""What a worker does for each route: call the Python API, and put its result in the form wanted.

A task returns the reply's body. For a stream it tells the channel each part, and returns None.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardodds import api
from cardodds.charts.compute import book as compute_book
from cardodds.charts.compute import chart as compute_chart
from cardodds.errors import Error, LimitError
from cardodds.games.plays import find_play
from cardodds.games.sizes import configure_sizes
from cardodds.language.plays import read_played
from cardodds.language.question import check_definition, read_question
from cardodds.poker.draw import draw as rank_discards
from cardodds.poker.equity import equity as count_equity
from cardodds.poker.outs import outs as count_outs
from cardodds.render import plots
from cardodds.render.blocks import Lines, as_html
from cardodds.render.formats import FORMATS, formatted
from cardodds.render.printable import Printable
from cardodds.solving.english import game_options_in, translated
from cardodds.web import bodies, english, reference, views
from cardodds.web.plays import describe_plays
from cardodds.web.worker import Channel

STREAM = "stream"


class Output(NamedTuple):
    media_type: str
    body: bytes


@dataclass(frozen=True)
class Form:
    """How the result is wanted: in one of `FORMATS`, or as a stream.

    `width` is the room for a stream's plot, in pixels.
    """

    format: str = "json"
    width: int | None = None

    @property
    def stream(self) -> bool:
        return self.format == STREAM


def written(result: Any, form: Form) -> Output:
    return text_output(formatted(result, form.format), form.format)


def text_output(text: str, format: str) -> Output:
    return Output(FORMATS[format].media_type, text.encode(errors="replace"))


def _json(data: object) -> Output:
    return text_output(json.dumps(data), "json")


def ask(body: bodies.Ask, form: Form, channel: Channel) -> Output | None:
    """A stream gets the figures first, and the plot and the working when they are ready."""
    options = body.options()
    with english.refusing_helpfully(body):
        answer = api.ask(
            body.question,
            play=body.play,
            strategy=body.strategy,
            explain=body.explain and not form.stream,
            progress=channel.progress,
            **options,
            **body.keywords(bodies.Counting, bodies.FollowUps),
        )
    if not form.stream:
        return written(answer, form)
    channel.tell(view=views.of_answer(answer))
    if not answer.leads_with_repeats:  # The plot is of one deal, and would pass for the answer.
        with suppress(LimitError):  # An answer that is too large to plot stands without a plot.
            channel.tell(spec=views.fitted(answer.plot_spec(), form.width))
    if body.explain and not answer.play:
        options |= game_options_in(answer.english.options if answer.english else {})
        try:
            working = api.working_for(configure_sizes(**options), answer, channel.progress)
            channel.tell(working=views.of_working(working, answer.kind == "mean"))
        except Error as error:
            channel.tell(working=as_html([Lines([f"No working: {error.message}."])]))
    return None


def check(body: bodies.Draft, form: Form, channel: Channel) -> Output:
    game = body.largest_game()
    for word in game.definitions:
        if not word.built_in:
            check_definition(word)
    with english.refusing_helpfully(body):
        if body.play is not None:
            play = find_play(body.play, game)
            question = read_played(body.question, play.steps, game, play.source).question
        elif reading := translated(body.question, **body.stated()):
            return _json({"notes": [], "english": english.described(reading)})
        else:
            question = read_question(body.question, game)
    return _json({"notes": list(question.warnings)})


def complete(body: bodies.Draft, form: Form, channel: Channel) -> Output:
    return _json({"completions": english.completions(body)})


def game(body: bodies.Setting, form: Form, channel: Channel) -> Output:
    described = reference.describe(body.largest_game())
    if body.define:  # The plays' rules are told at their usual values.
        described["plays"] = describe_plays(body.model_copy(update={"define": []}).largest_game())
    return _json(described)


def equity(body: bodies.Equity, form: Form, channel: Channel) -> Output | None:
    result = count_equity(
        *body.hands,
        board=body.board,
        dead=body.dead,
        game=body.rules(),
        decks=body.decks,
        syntax=body.syntax,
        pot=body.pot,
        call=body.call,
        progress=channel.progress,
        **body.keywords(bodies.Counting),
    )
    return _report(result, form, channel)


def outs(body: bodies.Outs, form: Form, channel: Channel) -> Output | None:
    result = count_outs(
        body.hand,
        body.board,
        against=body.against,
        dead=body.dead,
        game=body.rules(),
        decks=body.decks,
        syntax=body.syntax,
    )
    return _report(result, form, channel)


def draw(body: bodies.Draw, form: Form, channel: Channel) -> Output | None:
    options = body.model_dump(exclude={"game", "game_text"})
    return _report(rank_discards(game=body.rules(), **options), form, channel)


def _report(report: Printable, form: Form, channel: Channel) -> Output | None:
    if not form.stream:
        return written(report, form)
    view = views.of_blocks(report.blocks())
    channel.tell(view=view | {"csv": report.to_csv(), "data": report.to_dict()})
    return None


def chart(body: bodies.Chart, form: Form, channel: Channel) -> Output | None:
    result = compute_chart(body.name, rows=body.rows, progress=channel.progress)
    if not form.stream:
        return written(result, form)
    view = views.of_blocks([*result.tables(), Lines(result.words(), "aside")])
    channel.tell(view=view | {"csv": result.to_csv()})
    with suppress(LimitError):
        channel.tell(spec=views.fitted(result.plot_spec(), form.width))
    return None


def book(form: Form, channel: Channel) -> Output | None:
    result = compute_book(progress=channel.progress)
    if form.format not in ("html", STREAM):
        return written(result, form)
    channel.tell(progress={"label": "drawing", "done": None})
    if not form.stream:
        return text_output(result.to_page(), "html")
    left_out = [{"name": recipe.name, "title": recipe.title} for recipe in result.left_out]
    channel.tell(view={"page": result.to_page(), "left_out": left_out})
    return None


def plot(spec: plots.Spec, channel: Channel) -> str:
    return plots.as_svg(spec)


def warm_up(channel: Channel) -> plots.Spec:
    """Fill a worker's caches, and give a plot with which to start the one that draws."""
    return plots.chart_spec(api.ask("category(hero + flop)"))
