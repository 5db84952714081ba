"""The JSON API. A route only hands its request to a task."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response

from cardodds.render.formats import FORMATS
from cardodds.web import bodies, reference, tasks
from cardodds.web.replies import Reply
from cardodds.web.tasks import STREAM, Form

# FastAPI checks a Literal and lists its choices, but mypy takes none that is built from a table.
if TYPE_CHECKING:
    Format = str
else:
    Format = Literal[*FORMATS, STREAM]

_FORMAT = "`stream` gives a line of JSON for each event: progress, then the page's parts."

router = APIRouter(
    prefix="/api",
    generate_unique_id_function=lambda route: route.name,
    responses={"4XX": {"model": bodies.Mistake}, "5XX": {"model": bodies.Mistake}},
)


async def _form(
    format: Annotated[Format, Query(description=_FORMAT)] = "json",
    width: Annotated[int | None, Query(ge=200, description="Pixels for a stream's plot.")] = None,
) -> Form:
    return Form(format, width)


Wanted = Annotated[Form, Depends(_form)]


def _reply(request: Request, task: Callable[..., Any], body: bodies.Body, form: Form) -> Response:
    return Reply(request.app.state.pools, partial(task, body, form), form.stream)


@router.post("/ask")
async def ask(request: Request, body: bodies.Ask, form: Wanted) -> Response:
    """Answer a question, as `cardodds ask --format json` does."""
    return _reply(request, tasks.ask, body, form)


@router.post("/check")
async def check(request: Request, body: bodies.Draft) -> Response:
    """Read a question without answering it. English also gives its translation."""
    return _reply(request, tasks.check, body, Form())


@router.post("/complete")
async def complete(request: Request, body: bodies.Draft) -> Response:
    """Longer texts that go on from unfinished English, or null for a formal question."""
    return _reply(request, tasks.complete, body, Form())


@router.post("/equity")
async def equity(request: Request, body: bodies.Equity, form: Wanted) -> Response:
    """Win, tie and equity for each seat, as `cardodds equity` gives them."""
    return _reply(request, tasks.equity, body, form)


@router.post("/outs")
async def outs(request: Request, body: bodies.Outs, form: Wanted) -> Response:
    """The cards that improve a hand, as `cardodds outs` gives them."""
    return _reply(request, tasks.outs, body, form)


@router.post("/draw")
async def draw(request: Request, body: bodies.Draw, form: Wanted) -> Response:
    """The 32 ways to discard, as `cardodds draw` ranks them."""
    return _reply(request, tasks.draw, body, form)


@router.post("/chart")
async def chart(request: Request, body: bodies.Chart, form: Wanted) -> Response:
    """One standard chart, as `cardodds chart NAME` gives it."""
    return _reply(request, tasks.chart, body, form)


@router.post("/book")
async def book(request: Request, form: Wanted) -> Response:
    """Every chart but the slow ones. With `format=html` it is the printable book."""
    return Reply(request.app.state.pools, partial(tasks.book, form), form.stream)


@router.get("/charts")
def charts() -> dict[str, Any]:
    """The standard charts and their questions. Nothing is computed."""
    return reference.catalogue()


@router.get("/games")
def games() -> dict[str, Any]:
    """The built-in games with their words, and example questions for each."""
    return reference.games()


@router.post("/game")
async def game(request: Request, body: bodies.Setting) -> Response:
    """The deck, zones and words of a game as these options change it."""
    return _reply(request, tasks.game, body, Form())


@router.get("/status")
async def status(request: Request) -> dict[str, Any]:
    """How many jobs are running or waiting, and the server's limits."""
    pool = request.app.state.pools.counting
    return {"jobs": pool.jobs, "limits": vars(pool.limits)}
