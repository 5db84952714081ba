"""Listen on this machine alone, and stop the workers with the server."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn

from cardodds.errors import OptionError
from cardodds.files import why
from cardodds.web import tasks
from cardodds.web.app import create_app
from cardodds.web.limits import Limits, Refusal
from cardodds.web.pool import Job
from cardodds.web.replies import Pools

HOST = "127.0.0.1"
USUAL_PORT = 8052


class Server(uvicorn.Server):
    """With no `port`, the usual one or else any that is free. `on_ready` gets the address."""

    def __init__(
        self, port: int | None, limits: Limits, on_ready: Callable[[str], None] = lambda url: None
    ) -> None:
        self._socket = _listen(port)
        self._on_ready = on_ready
        self.url = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        self.pools = Pools.within(limits)
        app = create_app(self.pools)
        super().__init__(
            uvicorn.Config(
                app,
                log_level="warning",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
        )

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            super().run([self._socket])
        finally:
            self.pools.close()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.pools.counting.submit(Job(tasks.warm_up)).add_done_callback(self._warm_up_drawing)
        self._on_ready(self.url)

    def _warm_up_drawing(self, spec: Future[Any]) -> None:
        with suppress(Refusal):
            self.pools.drawing.submit(Job(partial(tasks.plot, spec.result())))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open requests, so their jobs must end first.
        await asyncio.to_thread(self.pools.close)
        await super().shutdown(sockets)


def _listen(port: int | None) -> socket.socket:
    # asyncio turns off Nagle's delay, 40 ms a reply, only where the protocol is named.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, USUAL_PORT if port is None else port))
        listener.listen()
    except OSError as error:
        listener.close()
        if port is None:
            return _listen(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else why(error)
        hint = "Choose another with --port, or leave --port out."
        raise OptionError(f"cannot listen on port {port}: {cause}", hint=hint) from None
    return listener
