"""Answer a request from a job: with one body, or with a line of JSON for each event.

A client cancels by closing its connection.
"""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from cardodds.web import tasks
from cardodds.web.guards import refused
from cardodds.web.limits import Limits, Refusal
from cardodds.web.pool import Job, Pool
from cardodds.web.worker import Event, Task

_STREAM = [(b"content-type", b"application/x-ndjson")]


@dataclass(frozen=True)
class Pools:
    """Plots have a worker of their own, as the library that draws them is slow to start."""

    counting: Pool
    drawing: Pool

    @classmethod
    def within(cls, limits: Limits) -> Self:
        drawing = replace(limits, quick_jobs=1, quick_seconds=10, long_jobs=1, grace_seconds=5)
        return cls(Pool(limits), Pool(drawing))

    def close(self) -> None:
        self.counting.close()
        self.drawing.close()


class Reply(Response):
    """`clean_up` runs once no worker has the task any more, and before the reply ends."""

    def __init__(
        self, pools: Pools, task: Task, stream: bool, clean_up: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self._pools = pools
        self._stream = stream
        self._clean_up = clean_up
        self._loop = asyncio.get_running_loop()
        self._events: asyncio.Queue[Event | Future[Any]] = asyncio.Queue()
        self._job = Job(task, self._post)
        self._started = False

    def _post(self, item: Event | Future[Any]) -> None:
        """Hand an event, or a finished job, from a pool's thread to the event loop."""
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._events.put_nowait, item)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        watcher = asyncio.create_task(self._cancel_on_disconnect(receive))
        response = None
        last_event: Event = {"done": True}
        try:
            if output := await self._work(send):
                response = Response(output.body, media_type=output.media_type)
        except Refusal as refusal:
            response = refused(refusal)
            last_event = {"error": refusal.body}
        finally:
            watcher.cancel()
            self._job.cancelled.set()
            self._clean_up()
        # A stream that has begun has sent its status, so a refusal can only be its last line.
        if response and not self._started:
            await response(scope, receive, send)
        else:
            await self._line(last_event, send, more=False)

    async def _cancel_on_disconnect(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._job.cancelled.set()

    async def _work(self, send: Send) -> tasks.Output | None:
        """Run the job, and a second job to draw any plot that it describes, until both end."""
        work = self._pools.counting.submit(self._job)
        work.add_done_callback(self._post)
        running = 1
        while running:
            item = await self._events.get()
            if isinstance(item, Future):
                running -= 1
                if item is not work and not item.exception():
                    await self._line({"plot": item.result()}, send)
            elif "spec" in item:
                if drawing := self._draw(item["spec"]):
                    drawing.add_done_callback(self._post)
                    running += 1
            elif self._stream:
                await self._line(item, send)
        output: tasks.Output | None = work.result()
        return output

    def _draw(self, spec: dict[str, Any]) -> Future[Any] | None:
        """An answer stands without its plot, so a failure here is not the request's."""
        job = Job(partial(tasks.plot, spec), cancelled=self._job.cancelled)
        with suppress(Refusal):
            return self._pools.drawing.submit(job)
        return None

    async def _line(self, event: Event, send: Send, more: bool = True) -> None:
        try:
            if not self._started:
                self._started = True
                await send({"type": "http.response.start", "status": 200, "headers": [*_STREAM]})
            body = json.dumps(event).encode() + b"\n"
            await send({"type": "http.response.body", "body": body, "more_body": more})
        except OSError:
            self._job.cancelled.set()
