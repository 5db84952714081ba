"""The routes of the page's range tab: study a range, and paint squares of its grid."""

from fractions import Fraction
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from cardodds.games import configure
from cardodds.poker.study.api import hand_range
from cardodds.poker.study.painting import painted
from cardodds.solving import Method
from cardodds.web import bodies, tasks
from cardodds.web.replies import Reply
from cardodds.web.routes import Wanted
from cardodds.web.worker import Channel

router = APIRouter(prefix="/api", responses={"4XX": {"model": bodies.Mistake}})

Percent = Annotated[int, Field(ge=0, le=100)]


class Study(bodies.GameChoice):
    range: str = Field(examples=["TT+, AQs+, KQs"])
    board: bodies.Texts | None = None
    against: bodies.Texts | None = None
    """A hand, a range or `random` for each opponent."""
    keep: str | None = None
    """A test of `hero` and `board`. The hands that pass are written as a range."""
    kinds: bodies.Texts | None = None
    """Keep only hands of these kinds, such as `top pair`."""
    dead: bodies.Texts | None = None
    define: bodies.Texts | None = None
    syntax: str | None = None
    """`ppt` for ProPokerTools' notation."""
    exact: bool = Method.exact
    sample: int | None = Method.sample
    seed: int = Method.seed
    max_seconds: float = Method.max_seconds


class Stroke(bodies.GameChoice):
    range: str = Field(examples=["TT+"])
    """It may be empty."""
    squares: dict[str, Percent] = Field(examples=[{"AKs": 50, "TT": 0}])
    """The new weight in percent of each of these starting hands."""


class Painted(BaseModel):
    range: str


@router.post("/range", operation_id="range")
async def study(request: Request, body: Study, form: Wanted) -> Response:
    """What a range holds, hits and wins, as `cardodds range` gives it."""
    return Reply(request.app.state.pools, partial(_study, body, form), form.stream)


def _study(body: Study, form: tasks.Form, channel: Channel) -> tasks.Output | None:
    options = body.model_dump(exclude={"range", "game", "game_text"})
    result = hand_range(body.range, game=body.rules(), progress=channel.progress, **options)
    if not form.stream:
        return tasks.written(result, form)
    channel.tell(view={"data": result.to_dict(), "csv": result.to_csv()})
    return None


# Painting counts nothing, so it does not wait in the pool behind a long job.
@router.post("/paint", operation_id="paint")
def paint(body: Stroke) -> Painted:
    """The text of a range once some squares of its grid have new weights."""
    weights = {square: Fraction(percent, 100) for square, percent in body.squares.items()}
    return Painted(range=painted(body.range, weights, configure(body.rules())))
