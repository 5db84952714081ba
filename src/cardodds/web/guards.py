"""Refuse other sites' requests and oversized bodies, and tell the browser to run only our code."""

import json
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardodds.web.limits import Limits, Refusal, size_text

UPLOAD_PATH = "/api/audit"

# Any port will do, as a tunnel changes it. It is the name that DNS rebinding cannot forge.
_LOCAL = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


def refused(refusal: Refusal) -> Response:
    headers = {"retry-after": "1"} if refusal.status == 503 else None
    return Response(json.dumps(refusal.body), refusal.status, headers, "application/json")


class Guards:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        uploading = scope["path"] == UPLOAD_PATH
        most = self._limits.upload_bytes if uploading else self._limits.body_bytes
        received = 0

        async def counted() -> Message:
            """A body that comes in chunks states no length, so it is measured as it arrives."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                # FastAPI turns any other exception into "an error parsing the body".
                raise HTTPException(413, _too_large(most))
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _check(Headers(scope=scope), most)
        responder = refused(refusal) if refusal else self._app
        return await responder(scope, counted, with_headers)


def _check(headers: Headers, most: int) -> Refusal | None:
    host = headers.get("host", "")
    if not _LOCAL.fullmatch(host):
        return Refusal(403, "the Host header must be 127.0.0.1 or localhost")
    own_origin = f"http://{host}".lower()
    # A program such as curl sends no Origin.
    if headers.get("origin", own_origin).lower() != own_origin:
        return Refusal(403, "the Origin header names another site, which may not use this server")
    length = headers.get("content-length", "")
    if length.isdecimal() and int(length) > most:
        return Refusal(413, _too_large(most))
    return None


def _too_large(most: int) -> str:
    return f"the request is over the limit of {size_text(most)}"
