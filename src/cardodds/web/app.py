"""Put the routes, the guards and the page's files together."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import cardodds
from cardodds.errors import Error
from cardodds.web import ranges, routes, study, uploads
from cardodds.web.guards import UPLOAD_PATH, Guards, refused
from cardodds.web.limits import Refusal
from cardodds.web.replies import Pools

_STATIC = Path(__file__).parent / "static"
_SEND_JSON = "Send one JSON object, with the header Content-Type: application/json."


def create_app(pools: Pools) -> FastAPI:
    # FastAPI's documentation pages load their scripts from the internet.
    app = FastAPI(title="cardodds", version=cardodds.__version__, docs_url=None, redoc_url=None)
    app.state.pools = pools
    app.include_router(routes.router)
    app.include_router(ranges.router)
    app.include_router(study.router)
    app.post(
        UPLOAD_PATH,
        operation_id="audit",
        responses=routes.router.responses,
        openapi_extra=uploads.form_schema(),
    )(uploads.audit)
    # Windows may register .js as plain text, which a browser refuses to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_api_route("/", _page, include_in_schema=False)
    for kind in (Refusal, Error, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guards, limits=pools.counting.limits)
    return app


async def _page() -> Response:
    return FileResponse(_STATIC / "index.html")


async def _refuse(request: Request, error: Exception) -> Response:
    return refused(_as_refusal(error))


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Error):
        return Refusal.of(error)
    if isinstance(error, HTTPException):
        return Refusal(error.status_code, str(error.detail))
    if isinstance(error, RequestValidationError):
        return _misshapen(error.errors()[0])
    return Refusal(400, "the request was cut off")


def _misshapen(fault: dict[str, Any]) -> Refusal:
    """One of Pydantic's faults in our words. Its `loc` is a path, such as ("body", "seed")."""
    where = fault["loc"]
    if fault["type"] == "json_invalid":
        message = f"the body is not valid JSON, at character {where[-1]}"
        return Refusal(422, message, _SEND_JSON)
    if len(where) < 2:
        return Refusal(422, "the body is not a JSON object", _SEND_JSON)
    name = str(where[1])[:200]
    if fault["type"] == "missing":
        message = f"{name} is missing"
    elif fault["type"] == "extra_forbidden":
        message = f"there is no field {name}"
    else:
        reason = fault["msg"]
        message = f"{name}: {reason[0].lower()}{reason[1:]}"
    return Refusal(422, message, "/openapi.json lists the fields.", {"source": name})
